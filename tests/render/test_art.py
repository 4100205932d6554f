import numpy as np
import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex, line
from hexdesk.grid.layout import Layout
from hexdesk.render.canvas import as_pixels
from hexdesk.render.flow import FULL_FLOW
from hexdesk.render.glyphs import glyph_sprite, plantings
from hexdesk.render.icons import site_icon, terrain_swatch
from hexdesk.render.scene import Scene
from hexdesk.render.survey import Survey
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.changes import Transaction
from hexdesk.world.things import Path, PathKind
from hexdesk.world.world import Layer, World


@pytest.mark.parametrize("look", stock_terrains())
def test_every_look_has_glyphs_with_variants(look):
    for planting in plantings()[look]:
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
    patch = Survey(Scene(world)).patch(world.grid.area, detailed=True).cropped(world.grid.area)
    assert patch["flow"].ravel().tolist() == [min(order, FULL_FLOW) for order in range(1, 17)]
