"""The picture under the map, and what the players get of it."""

import random
from dataclasses import replace

import numpy as np
import pytest

from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign
from hexdesk.export.job import Job, Options
from hexdesk.export.raster.picture import write_picture
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, Hex, disc, from_arrays, to_arrays
from hexdesk.render.backdrop import cutter, pyramid
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import CLEAR, as_pixels
from hexdesk.render.graphics.images import decode
from hexdesk.render.players import (
    handout_with_backdrop,
    players_cutouts,
    players_scene,
    view_with_backdrop,
)
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.sight.level import Level
from hexdesk.sight.seeing import Standpoint, see_hexes
from hexdesk.world.changes import Transaction
from hexdesk.world.things import Terrain
from hexdesk.world.world import Layer, World
from tests.support import LAYOUTS, fingerprint, noise, put_backdrop, repainted

RED, GREEN, BLUE = 0xFFFF0000, 0xFF00FF00, 0xFF0000FF
BOX = -8.3, -7.9, 8.1, 8.6
KNOWN = [*from_arrays(*disc(1)), Hex(2, 0), Hex(-3, 1)]
CAMERA = Camera(0, 0, 20, 240, 200)


def pictured(pixels, box=BOX, players_pixels=None, known=KNOWN, error=ORIGIN, **layout):
    grid = Grid(columns=9, rows=9, first_column=-4, first_row=-4, **layout)
    campaign = Campaign(World.new(grid, "forest"))
    put_backdrop(campaign.world, pixels, box, players_pixels)
    learn(campaign, known, error)
    return campaign


def learn(campaign, hexes, error):
    world, knowledge = campaign.world, campaign.knowledge
    campaign.edit(
        "learn", see_hexes(world, knowledge, *to_arrays(hexes), Level.VISITED, Standpoint(error))
    )


def plain(colour):
    return np.full((90, 90), colour, np.uint32)


def theirs(campaign):
    return players_scene(view_with_backdrop(campaign))


def colour_at(pixels, grid, place=ORIGIN, camera=CAMERA):
    x, y = camera.to_screen(*grid.centre(*place))
    return int(pixels[round(y), round(x)])


@pytest.mark.parametrize(
    ("layout", "side"), list(zip(LAYOUTS, (23, 130, 301, 520), strict=True)), ids=str
)
def test_nothing_outside_the_known_hexes_reaches_the_players(frame, tmp_path, layout, side):
    rng = random.Random(side)
    pixels = noise(rng, side, side + 7)
    first = pictured(pixels, **layout)
    second = pictured(*repainted(rng, first.world.grid, pixels, BOX, KNOWN), **layout)
    for scale in (1.5, 5, 24, 110):
        camera = replace(CAMERA, x=1.1, y=-1.5, scale=scale)
        seen = frame(theirs(first), camera)
        assert np.array_equal(seen, frame(theirs(second), camera))
        assert not np.array_equal(seen, frame(players_scene(fog.players_view(first)), camera))
    assert fingerprint(handout_with_backdrop(first)) == fingerprint(handout_with_backdrop(second))
    for name, campaign in (("a.png", first), ("b.png", second)):
        write_picture(Job(theirs(campaign), tmp_path / name, Options(hex_size=30)))
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_cutouts_that_are_halved_to_save_memory_leak_nothing(monkeypatch):
    monkeypatch.setattr(cutter, "_MOST_PIXELS", 900)
    rng = random.Random(1)
    first = pictured(pixels := noise(rng, 300, 300))
    second = pictured(*repainted(rng, first.world.grid, pixels, BOX, KNOWN))
    assert players_cutouts(first).joined()[0].width() < 100
    assert fingerprint(handout_with_backdrop(first)) == fingerprint(handout_with_backdrop(second))


@pytest.mark.parametrize("layout", LAYOUTS[1:3], ids=str)
def test_the_handout_holds_the_known_hexes_without_gaps_and_no_more(layout):
    world = handout_with_backdrop(pictured(plain(RED), BOX, plain(GREEN), **layout)).world
    backdrop = world.settings.backdrop
    assert list(world.pictures) == [backdrop.picture]
    image = decode(world.pictures[backdrop.picture]).convertToFormat(CLEAR)
    pixels, (left, top, right, _) = as_pixels(image), backdrop.box
    y, x = (np.indices(pixels.shape) + 0.5) * (right - left) / image.width()
    known = [
        np.isin(q * 99 + r, [at.q * 99 + at.r for at in KNOWN])
        for nudge in 0.02 * 1j ** np.arange(4)
        for q, r in [world.grid.hexes_at(left + x + nudge.real, top + y + nudge.imag)]
    ]
    assert np.all(pixels[np.all(known, axis=0)] == GREEN)
    assert not pixels[~np.any(known, axis=0)].any()


def test_a_lost_partys_hexes_are_drawn_where_they_think(frame):
    pixels = plain(RED)
    pixels[:, 60:] = BLUE
    campaign = pictured(pixels, known=[Hex(3, 0)], error=Hex(-3, 0))
    assert colour_at(frame(theirs(campaign), CAMERA), campaign.world.grid) == BLUE


def test_a_hex_charted_anew_is_repainted_and_only_new_hexes_are_cut(frame, monkeypatch):
    campaign = pictured(noise(random.Random(2), 200, 200))
    renderer, cut, cut_one = MapRenderer(theirs(campaign)), [], cutter.HexCutter._cut
    before = frame(renderer, CAMERA)
    monkeypatch.setattr(
        cutter.HexCutter, "_cut", lambda *both: cut.append(both[1]) or cut_one(*both)
    )
    campaign.edit("hide", campaign.knowledge.forget(*to_arrays([ORIGIN])))
    learn(campaign, [Hex(3, -1)], Hex(-3, 1))
    renderer.set_scene(theirs(campaign))
    assert cut == [Hex(3, -1)]
    assert not np.array_equal(frame(renderer, CAMERA), before)
    assert np.array_equal(frame(renderer, CAMERA), frame(theirs(campaign), CAMERA))


def test_a_damaged_players_picture_is_not_replaced_by_the_gms(frame):
    campaign = pictured(plain(RED), BOX, plain(GREEN))
    world = campaign.world
    world.pictures[world.settings.backdrop.players_picture] = b"damaged"
    assert players_cutouts(campaign) is None and not handout_with_backdrop(campaign).world.pictures
    world.pictures[world.settings.backdrop.picture] = b"damaged too"
    stock = Scene(world, hidden=frozenset(["backdrop"]))
    assert np.array_equal(frame(Scene(world), CAMERA), frame(stock, CAMERA))


@pytest.mark.parametrize("scale", [2.5, 20])
def test_the_picture_lies_in_its_box_and_takes_a_terrains_tint(frame, scale):
    world, camera = pictured(plain(RED), (-8, -8, 3, 8)).world, replace(CAMERA, scale=scale)
    edits, left = Transaction(), Hex(-3, 1)
    edits.apply(world.terrains.put(99, Terrain(name="", colour="#0000ff", look="none")))
    for place in from_arrays(*disc(1)):
        edits.apply(world.set_value(Layer.TERRAIN, left.plus(place), 99))
    renderer = MapRenderer(Scene(world))

    def is_red():
        pixels = frame(renderer, camera)
        return [
            colour_at(pixels, world.grid, at, camera) == RED for at in (left, ORIGIN, Hex(3, 0))
        ]

    assert is_red() == [True, True, False]
    renderer.set_scene(Scene(world, terrain_tint=True))
    assert is_red() == [True, False, False]
    edits.apply(world.set_settings(world.settings.but(backdrop=None)))
    renderer.invalidate(edits.take_changes())
    assert RED not in frame(renderer, camera, budget_ms=0)


@pytest.mark.parametrize("box", [(0, 0, 0.01, 0.01), (-1e5, -1e5, 1e5, 1e5), (-9, 0, 9, 0.01)])
def test_any_box_can_be_drawn(frame, box):
    campaign = pictured(plain(RED), box)
    for scale in (0.04, 9, 300):
        for scene in (Scene(campaign.world), theirs(campaign)):
            frame(scene, replace(CAMERA, scale=scale))
    handout_with_backdrop(campaign)


def test_large_levels_are_kept_outside_memory(frame, monkeypatch):
    world = pictured(noise(random.Random(3), 150, 150)).world
    in_memory = frame(Scene(world), CAMERA)
    pyramid.pyramid_of.cache_clear()
    monkeypatch.setattr(pyramid, "_MOST_PIXELS_IN_MEMORY", 100)
    assert np.array_equal(frame(Scene(world), CAMERA), in_memory)
