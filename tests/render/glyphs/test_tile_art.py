"""The GM's own tiles and site icons."""

import numpy as np
import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.graphics.colours import packed
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.world.changes import Transaction
from hexdesk.world.things import Site, TileArt
from hexdesk.world.world import Layer, World
from tests.support import TERRAIN_IDS, add, png

RED, BLUE = 0xFFFF0000, 0xFF0000FF
CAMERA = Camera(0, 0, 20, 240, 240)
BARE = {"numbers": False, "hidden": frozenset(["grid"])}


def plains():
    return World.new(Grid(columns=11, rows=11, first_column=-5, first_row=-5), "plains")


def picture(world, colour, height=8):
    return world.add_picture(png(np.full((height, 8), colour)))


def give_art(world, look, *keys, **shape):
    terrain = world.terrains[TERRAIN_IDS[look]].but(art=TileArt(pictures=keys, **shape))
    world.terrains.put(TERRAIN_IDS[look], terrain).apply()
    return terrain


def test_a_tall_tile_overhangs_the_hex_behind_and_goes_at_once(frame):
    world, edits = plains(), Transaction()
    give_art(world, "plains", picture(world, BLUE))
    give_art(world, "hills", picture(world, RED, height=40), width=0.5)
    renderer = MapRenderer(Scene(world, **BARE))
    edits.apply(world.set_value(Layer.TERRAIN, ORIGIN, TERRAIN_IDS["hills"]))
    rows, columns = np.nonzero(frame(renderer, CAMERA) == RED)
    assert rows.min() == pytest.approx(120 + 20 * (0.87 - 5), abs=2)
    assert np.ptp(columns) == pytest.approx(20, abs=2)
    edits.reverse()
    renderer.invalidate(edits.take_changes())
    assert RED not in frame(renderer, CAMERA, budget_ms=0)


def test_hexes_show_every_variant_but_from_afar_only_the_colour(frame):
    world = plains()
    terrain = give_art(world, "plains", picture(world, RED), picture(world, BLUE))
    near = frame(Scene(world), CAMERA)
    assert RED in near and BLUE in near
    assert frame(Scene(world), CAMERA.zoomed(0.1))[120, 120] == packed(terrain.colour)
    swatch = terrain_swatch(terrain, world.grid, 32, pictures=world.pictures)
    assert RED in as_pixels(swatch)


def test_damaged_pictures_fall_back_to_the_stock_look(frame):
    world = plains()
    site = add(world.sites, Site(hex=Hex(1, 0), kind="city"))
    stock, key = frame(Scene(world), CAMERA), world.add_picture(png(np.full((9, 9), RED))[:45])
    terrain = give_art(world, "plains", key)
    world.sites.put(site, world.sites[site].but(icon=key)).apply()
    assert np.array_equal(frame(Scene(world), CAMERA), stock)
    swatch = terrain_swatch(terrain, world.grid, 32, pictures=world.pictures)
    assert swatch == terrain_swatch(terrain, world.grid, 32)


@pytest.mark.parametrize("gm_only", [False, True])
def test_an_icon_is_the_marker_and_has_a_ring_if_gm_only(frame, gm_only):
    world = plains()
    key = picture(world, RED)
    add(world.sites, Site(hex=ORIGIN, icon=key, visibility="secret" if gm_only else "ordinary"))
    assert frame(Scene(world), CAMERA)[120, 120] == RED
    badge = site_badge("city", 20, gm_only, icon=world.pictures[key]).image
    assert (packed(GM_ONLY) in as_pixels(badge)) == gm_only
