from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, Hex, line
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.glyphs.library import scatter_rules
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import LAYERS, Scene
from hexdesk.render.style.loading import map_style
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.changes import Transaction
from hexdesk.world.stamps import Stamp
from hexdesk.world.styles import StyleName
from hexdesk.world.things import Label, MapSettings, Path, PathKind, Region, Site
from hexdesk.world.world import Layer, World
from tests.benchmarks.maps import realistic_world
from tests.support import put_backdrop

STYLES = get_args(StyleName)
CAMERA = Camera(0, 0, 30, 400, 280)


def plains(style="atlas"):
    world = World.new(Grid(columns=13, rows=9, first_column=-6, first_row=-4), "plains")
    world.settings = MapSettings(style=style)
    return world


def things(world, gm_only):
    """Edits that each add one thing, by the layer that it is on."""
    path = Path(kind=PathKind.ROAD, hexes=line(Hex(-3, 1), Hex(3, 1)), gm_only=gm_only)
    site = Site(hex=ORIGIN, name="Lair", visibility="secret" if gm_only else "ordinary")
    return {
        "paths": world.paths.put(1, path),
        "sites": world.sites.put(1, site),
        "names": world.labels.put(1, Label(text="Here", hex=Hex(2, -2), gm_only=gm_only)),
        "stamps": world.stamps.put(1, Stamp(hex=Hex(-2, 0), art="cross", gm_only=gm_only)),
    }


@pytest.mark.parametrize("style", STYLES)
def test_every_terrain_has_a_swatch_of_its_own(style):
    assert scatter_rules(map_style(style).glyphs.looks).keys() == stock_terrains().keys()
    swatches = [terrain_swatch(one, Layout(), 48, style) for one in stock_terrains().values()]
    assert all(one != other for one, other in combinations(swatches, 2))


def test_in_ink_every_look_keeps_glyphs_of_its_own_from_afar():
    looks = scatter_rules(map_style("ink").glyphs.looks).values()
    distant = {tuple((one.glyphs, one.slots) for one in look if not one.minor) for look in looks}
    assert len(distant) == len(looks) and () not in distant


@pytest.mark.parametrize("scale", [1, 5, 12, 30])
@pytest.mark.parametrize("for_players", [False, True])
def test_ink_has_no_colour(frame, scale, for_players):
    world = realistic_world(30, 30, first_column=-15, first_row=-15)
    world.settings = MapSettings(style="ink")
    Transaction().apply(*things(world, True).values(), world.set_value(Layer.GM_ONLY, ORIGIN, 1))
    levels = (world.layers[Layer.TERRAIN] % 4).astype(np.uint8)
    pixels = frame(Scene(world, for_players, levels), replace(CAMERA, scale=scale))
    assert np.array_equal(pixels & 0xFFFFFF, (pixels & 0xFF) * 0x010101)


@pytest.mark.parametrize("layer", ["paths", "sites", "names"])
def test_in_ink_a_gm_only_thing_still_looks_different(frame, layer):
    pictures = []
    for gm_only in (False, True):
        world = plains("ink")
        Transaction().apply(things(world, gm_only)[layer])
        pictures.append(frame(Scene(world), CAMERA))
    assert np.count_nonzero(pictures[0] != pictures[1]) > 100


@pytest.mark.parametrize("scale", [2, 30])
@pytest.mark.parametrize("swap", [False, True])
def test_a_change_of_style_repaints(frame, scale, swap):
    world, camera = plains(), replace(CAMERA, scale=scale)
    Transaction().apply(*things(world, False).values())
    renderer, edits = MapRenderer(Scene(world)), Transaction()
    for style in ("parchment", "ink", "atlas"):
        before = frame(renderer, camera)
        edits.apply(world.set_settings(MapSettings(style=style)))
        if swap:
            renderer.set_scene(Scene(world))
        else:
            renderer.invalidate(edits.take_changes())
        assert not np.array_equal(frame(renderer, camera), before)
        assert np.array_equal(frame(renderer, camera), frame(Scene(world), camera))


@pytest.mark.parametrize("layer", ["paths", "sites", "names"])
def test_a_hidden_layer_leaves_no_trace(frame, layer):
    world = plains()
    Transaction().apply(things(world, False)[layer])
    hidden = frame(Scene(world, hidden=frozenset([layer])), CAMERA)
    assert np.array_equal(hidden, frame(Scene(plains()), CAMERA))


@pytest.mark.parametrize("scale", [2.5, 30])
def test_hidden_gm_only_things_leave_no_trace(frame, scale):
    world, camera = plains(), replace(CAMERA, scale=scale)
    world.layers[Layer.REGION][:] = 1
    Transaction().apply(
        *things(world, True).values(),
        world.set_value(Layer.GM_ONLY, ORIGIN, 1),
        world.regions.put(1, Region(name="Hush", gm_only=True)),
    )
    hidden = frame(Scene(world, hidden=frozenset(["gm_only"])), camera)
    assert np.array_equal(hidden, frame(Scene(plains()), camera))


@pytest.mark.parametrize("layer", LAYERS)
def test_hiding_any_layer_repaints(frame, layer):
    world = plains()
    Transaction().apply(*things(world, True).values(), world.regions.put(1, Region(name="")))
    world.layers[Layer.REGION][:4] = 1
    Transaction().apply(world.regions.put(2, Region(name="Realm", colour="#c03030")))
    world.layers[Layer.REALM][5:] = 2
    put_backdrop(world, np.full((2, 2), 0xFF804020), (2, 2, 4, 4))
    renderer, scene = MapRenderer(Scene(world)), Scene(world, hidden=frozenset([layer]))
    before = frame(renderer, CAMERA)
    renderer.set_scene(scene)
    assert not np.array_equal(frame(renderer, CAMERA), before)
    assert np.array_equal(frame(renderer, CAMERA), frame(scene, CAMERA))


@pytest.mark.parametrize("scale", [5, 12, 60])
@pytest.mark.parametrize("shifted", ["even", "odd"])
@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_a_classic_hex_is_one_colour_out_to_its_corners(frame, orientation, shifted, scale):
    grid = Grid(columns=9, rows=9, first_column=-4, first_row=-4)
    world = World.new(grid.but(orientation=orientation, shifted=shifted), "plains")
    world.settings = MapSettings(style="classic")
    sea, hills = (
        next(key for key, one in world.terrains.items() if one.look == look)
        for look in ("sea", "hills")
    )
    spots = {ORIGIN: sea, Hex(-1, 0): hills}
    Transaction().apply(*(world.set_value(Layer.TERRAIN, at, key) for at, key in spots.items()))
    scene = Scene(world, numbers=False, hidden=frozenset(["glyphs", "grid"]))
    camera = replace(CAMERA, scale=scale)
    pixels, colours = frame(scene, camera), []
    reach = 0.96 - 3 / scale  # clear of the coast's line
    for at in (*spots, Hex(1, 0)):
        centre = complex(*world.grid.centre(*at))
        points = [centre, *(centre + complex(*to) for to in world.grid.corners(ORIGIN, reach))]
        seen = (camera.to_screen(point.real, point.imag) for point in points)
        colours.append({int(pixels[int(y), int(x)]) for x, y in seen})
    assert [len(one) for one in colours] == [1, 1, 1] and len(set.union(*colours)) == 3
