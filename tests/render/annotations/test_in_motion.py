"""Annotations while the view zooms and the map is edited, with next to no time in a frame."""

import random
from itertools import count

import numpy as np
import pytest

from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Hex
from hexdesk.render.annotations import layer, placement_cache
from hexdesk.render.annotations.labels import LabelAnnotator, LabelTable
from hexdesk.render.annotations.layer import AnnotationLayer
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.sprites import SpriteCache
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.reader.site_table import SiteTable
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import TextStyle, text_sprites
from hexdesk.world.changes import Topic, Transaction
from hexdesk.world.things import Label, Region, Site
from hexdesk.world.world import Layer
from tests.render.annotations.test_placement import crowded, sprites, with_things
from tests.support import random_lettering


@pytest.fixture(autouse=True)
def _no_time(monkeypatch):
    """Every look at the clock finds that a second has gone."""
    monkeypatch.setattr(layer, "perf_counter", count().__next__)


class Viewer:
    def __init__(self, world):
        self.reader = SceneReader(Scene(world))
        self.items = AnnotationLayer(self.reader)

    def look(self, camera):
        return self.items.sprites(Window.of(camera), None)[0]

    def glance(self, camera):
        drawn, self.complete = self.items.sprites(Window.of(camera), lambda: False)
        return drawn

    def edit(self, edit):
        edits = Transaction()
        edits.apply(edit)
        topics = {change.topic for change in edits.take_changes()}
        self.reader.refresh(topics)
        self.items.refresh(topics)

    def move_party(self, place):
        self.reader.scene = Scene(self.reader.scene.world, party=place)
        self.items.refresh({Topic.LABELS})


def seen(drawn):
    return [(sprite.item.text, sprite.x, sprite.y, sprite.item.half) for sprite in drawn]


def random_edit(world, rng):
    key, place = rng.choice(list(world.sites)), Hex(rng.randint(-9, 9), rng.randint(-9, 9))
    site, sites = world.sites[key], world.sites
    return rng.choice(
        [
            sites.remove(key),
            sites.put(key, site.but(name="Long " * rng.randint(0, 5))),
            sites.put(key, site.but(hex=place, sextant=rng.choice([None, *DIRECTIONS]))),
            sites.put(sites.next_id(), site.but(kind="city")),
            sites.put(sites.next_id(), Site(hex=place, name="New", kind="village")),
            sites.put(key, site.but(lettering=random_lettering(rng, reach=12))),
            world.regions.put(1, Region(name="Placed", lettering=random_lettering(rng, reach=9))),
            world.labels.put(1, Label(text="Moved", hex=place)),
            world.labels.remove(rng.choice(list(world.labels))),
            world.regions.put(1, Region(name="The Vale of " + "Long " * rng.randint(0, 5))),
            world.set_cells(
                Layer.REGION, np.arange(90) + rng.randint(600, 1000), rng.randint(0, 1)
            ),
        ]
    )


@pytest.mark.parametrize("scale", [6, 15, 33])
def test_mending_gives_what_placing_afresh_would(scale):
    world, camera, rng = crowded(), Camera(0, 0, scale, 500, 400), random.Random(scale)
    viewer, party = Viewer(world), None
    for step in range(36):
        viewer.glance(camera.panned(300, 0)) if step % 4 == 3 else viewer.look(camera)
        if step % 3:
            viewer.edit(random_edit(world, rng))
        else:
            viewer.move_party(party := Hex(rng.randint(-3, 3), rng.randint(-3, 3)))
        assert seen(viewer.look(camera)) == seen(sprites(world, camera, party=party))


@pytest.mark.parametrize("factor", [1.25, 0.8])
def test_no_sign_blinks_or_doubles_during_a_zoom(factor):
    world, before = crowded(), Camera(0, 0, 26, 700, 500)
    viewer, after = Viewer(world), before.zoomed(factor)

    def named(drawn):
        return [(id(sprite.item.subject), sprite.item.text) for sprite in drawn]

    final = sprites(world, after)
    lasting = set(named(viewer.look(before))) & set(named(final))
    frames = [viewer.glance(after)]
    while not viewer.complete:
        frames.append(viewer.glance(after))
    assert len(frames) > 10 and len(lasting) > 50
    for drawn in map(named, frames):
        assert lasting <= set(drawn) and len(set(drawn)) == len(drawn)
    assert seen(frames[-1]) == seen(final)


@pytest.mark.parametrize("store", ["sites", "labels"])
def test_what_is_removed_never_stands_in(store):
    world = with_things(
        [Site(hex=ORIGIN, name="Keep"), Site(hex=Hex(3, 0), name="Ford")],
        [Label(text="Fen", hex=Hex(0, 3)), Label(text="Moor", hex=Hex(0, -3))],
    )
    viewer, camera = Viewer(world), Camera(0, 0, 30, 900, 700)
    removed, before = getattr(world, store)[1], viewer.look(camera)
    viewer.edit(getattr(world, store).remove(1))
    drawn = viewer.glance(camera.zoomed(1.3))
    assert not viewer.complete
    left = [sprite.item.text for sprite in before if sprite.item.subject is not removed]
    assert [sprite.item.text for sprite in drawn] == left


def test_a_placement_that_is_begun_again_shows_the_same(monkeypatch):
    monkeypatch.setattr(placement_cache, "_MOST_ITEMS_KEPT", 10)
    world, camera = crowded(), Camera(-14, 0, 120, 200, 200)
    viewer = Viewer(world)
    for _ in range(20):
        camera = camera.panned(-170, 0)
        assert seen(viewer.look(camera)) == seen(sprites(world, camera))


def test_a_table_made_from_an_earlier_one_equals_a_fresh_one():
    world, rng = crowded(), random.Random(1)
    table = SiteTable(world, list(world.sites.values()))
    for edits in (0, 1, 1, 1, 1, 2, 5, 30):
        Transaction().apply_all(random_edit(world, rng) for _ in range(edits))
        sites = list(world.sites.values())
        table, fresh = SiteTable(world, sites, table), SiteTable(world, sites)
        for name in ("columns", "rows", "spots", "ranks", "sort_keys", "points"):
            assert np.array_equal(getattr(table, name), getattr(fresh, name))


@pytest.mark.parametrize("zoom", [3, 20, 300])
@pytest.mark.parametrize("angle", [0, 45, 90])
def test_a_label_is_fetched_wherever_it_can_reach(zoom, angle):
    label = Label(text=("W" * 36 + "\n") * 5, hex=ORIGIN, size=5, angle=angle, curve=angle)
    scene = Scene(with_things(labels=[label]))
    maker = LabelAnnotator(scene, LabelTable(scene, []), zoom)
    item = maker.annotation(0)
    assert maker.near((item.right, item.bottom, item.right + 1, item.bottom + 1)) == [0]


def test_a_sprite_is_the_same_whatever_is_lettered_beside_it(monkeypatch):
    style = TextStyle(Face.WATER, 17, "#204060")
    keys = [(text, style) for text in ("fjord", "Qf", "a" + "\u0301\u0316" * 9, "two\nlines", "j")]
    monkeypatch.setattr("hexdesk.render.text.lettering._sprites", SpriteCache(0))
    together = text_sprites(keys)
    assert all(text_sprites([key])[key] == together[key] for key in keys)
