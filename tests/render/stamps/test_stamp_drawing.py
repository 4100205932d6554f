"""Stamps in tiles: under the fog, in order, and never out of date."""

import numpy as np
import pytest

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import as_pixels, clear_image, painting
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.stamps.art import ART_EXTENT, Motif, art_of, stock_titles, variant_count
from hexdesk.render.style.loading import map_style
from hexdesk.world.groups import Group
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, Path
from hexdesk.world.world import Layer
from tests.support import HOME, add, away, even_world, png

RED, BLUE = 0xFFFF0000, 0xFF0000FF


def square(world, colour, **fields):
    picture = world.add_picture(png(np.full((4, 4), colour, np.uint32)))
    return Stamp(**{"hex": HOME, "picture": picture} | fields)


def over(world, zoom, side=200):
    return Camera(*world.grid.centre(*HOME), zoom, side, side)


@pytest.mark.parametrize("name", ["atlas", "ink", "classic"])
def test_every_drawing_shows_and_keeps_within_its_reach(name):
    style, margin = map_style(name), round(40 * (1 - ART_EXTENT))
    for family in stock_titles():
        for variant in range(variant_count(family, style)):
            with painting(image := clear_image(80, 80)) as painter:
                painter.translate(40, 40)
                art_of(Motif(family, variant=variant), style, {}).draw(painter, 40)
            pixels = as_pixels(image)
            inside = np.count_nonzero(pixels[margin:-margin, margin:-margin])
            assert 0 < inside == np.count_nonzero(pixels), (family, variant)


@pytest.mark.parametrize("zoom", [2, 12])
def test_a_huge_stamp_stays_under_the_fog(frame, zoom):
    world = even_world()
    q, r = world.grid.hexes(np.arange(31 * 31))
    far = [Hex(*at).distance(HOME) > 2 for at in zip(q.tolist(), r.tolist(), strict=True)]
    world.layers[Layer.TERRAIN].flat[np.flatnonzero(far)] = 0
    scene, camera = Scene(world, for_players=True), over(world, zoom)
    bare = frame(scene, camera)
    add(world.stamps, square(world, RED, size=30))
    y, x = np.nonzero(frame(scene, camera) != bare)
    assert 3 < np.hypot(x - 100, y - 100).max() / zoom < 6.5


def test_the_lower_stamp_is_in_front_unless_the_gm_says_otherwise(frame):
    world = even_world()
    add(world.stamps, square(world, RED, offset=(0, 0.2)))
    upper = add(world.stamps, square(world, BLUE))
    assert frame(Scene(world), over(world, 30))[100, 100] == RED
    world.stamps.put(upper, world.stamps[upper].but(depth=1)).apply()
    assert frame(Scene(world), over(world, 30))[100, 100] == BLUE


@pytest.mark.parametrize("zoom", [3, 20])
def test_tiles_follow_every_edit(frame, zoom):
    campaign = Campaign(even_world(size=15))
    world, renderer = campaign.world, MapRenderer(Scene(campaign.world))
    campaign.listeners.append(renderer.invalidate)
    camera = over(world, zoom, 500)
    stamp = Stamp(hex=HOME, art="ship", size=25, angle=-1)
    before = frame(renderer, camera)
    for new in (stamp, stamp.but(angle=-2), stamp.but(flipped=True), None):
        campaign.edit("stamp", [world.stamps.put_many({1: new})])
        now = frame(renderer, camera)
        assert (now != before).any()
        assert (now == frame(Scene(world), camera)).all()
        before = now


def test_a_hidden_layer_is_drawn_as_if_it_were_empty(frame):
    campaign = Campaign(world := even_world())
    renderer, camera = MapRenderer(Scene(world)), over(world, 30, 300)
    campaign.listeners.append(renderer.invalidate)
    bare = frame(renderer, camera)
    road = Path(kind="road", hexes=(away(1), HOME, away(4)), name="Way", lettered=True, group=1)
    things = [
        world.stamps.put(1, Stamp(hex=HOME, art="ship", group=1)),
        world.labels.put(1, Label(hex=away(2), text="Here", group=1)),
        world.paths.put(1, road),
    ]
    campaign.edit("draw", [world.groups.put(1, Group(name="Notes")), *things])
    shown = frame(renderer, camera)
    assert (shown != bare).any()
    campaign.edit("hide", [world.groups.put(1, Group(name="Notes", hidden=True))])
    assert (frame(renderer, camera) == bare).all()
    campaign.undo()
    assert (frame(renderer, camera) == shown).all()


def test_a_damaged_picture_or_an_unknown_drawing_gets_a_stand_in(frame):
    world = even_world()
    bare = frame(Scene(world), over(world, 30))
    for shows in ({"picture": world.add_picture(b"not a picture")}, {"art": "zeppelin"}):
        world.stamps.put(1, Stamp(hex=HOME, **shows)).apply()
        assert (frame(Scene(world), over(world, 30)) != bare).any()
