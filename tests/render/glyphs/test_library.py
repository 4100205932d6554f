import numpy as np
import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, Hex, line
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.library import glyph_sprite, scatter_rules
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.lines.curves import CurveStyle, Junctions, curves_of, evenly
from hexdesk.render.lines.river_flow import FULL_FLOW
from hexdesk.render.markers.icons import site_icon
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.scene import Scene
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.changes import Transaction
from hexdesk.world.paths import Way
from hexdesk.world.things import Path, PathKind
from hexdesk.world.world import Layer, World


@pytest.mark.parametrize("look", stock_terrains())
def test_every_look_has_glyphs_with_variants(look):
    for planting in scatter_rules()[look]:
        assert len(planting.glyphs) > 1
        for glyph in planting.glyphs:
            assert as_pixels(glyph_sprite(glyph, 40).image).any()


def test_an_unknown_look_is_only_a_colour():
    forest = stock_terrains()["forest"]
    wooded, bare = (terrain_swatch(t, Layout(), 48) for t in (forest, forest.but(look="cheese")))
    assert len(np.unique(as_pixels(bare)[14:34, 14:34])) == 1
    assert len(np.unique(as_pixels(wooded)[14:34, 14:34])) > 20


def test_every_kind_of_site_has_an_icon():
    for kind in [*site_kinds(), "party", "unknown", "../no such kind"]:
        icon = site_icon(kind, "#ff0000", 32)
        assert np.any(as_pixels(icon) == 0xFFFF0000), kind


def test_a_river_swells_from_its_spring_to_the_sea():
    world = World.new(Grid(columns=1, rows=16, first_column=0, first_row=0), "plains")
    river = Path(kind=PathKind.RIVER, hexes=line(Hex(0, 0), Hex(0, 15)))
    Transaction().apply(world.paths.put(1, river), world.set_value(Layer.TERRAIN, Hex(0, 15), 32))
    patch = SceneReader(Scene(world)).patch(world.grid.area, detailed=True).cropped(world.grid.area)
    assert patch["flow"].ravel().tolist() == [min(order, FULL_FLOW) for order in range(1, 17)]


@pytest.mark.parametrize("onward", [(), (5,)])
def test_a_trail_joins_a_road_that_bends_away(onward):
    world = World.new(Grid(columns=5, rows=5, first_column=-2, first_row=-2), "plains")
    for key, (kind, first, *rest) in enumerate([("road", 1, 2), ("trail", 4, *onward)], 1):
        hexes = ORIGIN.step(first), ORIGIN, *map(ORIGIN.step, rest)
        Transaction().apply(world.paths.put(key, Path(kind=kind, hexes=hexes)))
    patch = SceneReader(Scene(world)).patch(world.grid.area, detailed=False)
    window, junctions = Window(-300, -300, 600, 600, 100), Junctions(patch)
    courses = []
    for masks in (patch[Way(PathKind.ROAD)], patch[Way(PathKind.TRAIL)]):
        curves = curves_of(patch, window, masks, CurveStyle(3, 0.1, 0), patch["none"], junctions)
        junctions.add(curves, masks)
        courses.append(curves.points(evenly(41)).ravel())
    assert np.abs(courses[0][:, None] - courses[1]).min() < 1
