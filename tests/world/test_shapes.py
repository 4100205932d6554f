import random

import numpy as np
import pytest
import shapely

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, from_arrays
from hexdesk.world.shapes import Shape, encircled, rectangle, same_terrain, sampled
from tests.support import HOME, LAYOUTS, N, away, even_world, paint

pytestmark = pytest.mark.parametrize("layout", LAYOUTS)


def odd_grid(layout):
    return Grid(columns=13, rows=9, first_column=-4, first_row=3, **layout)


def test_a_raster_shows_the_hex_under_each_point(layout):
    grid = odd_grid(layout)
    plane = np.arange(1, 118, dtype=np.uint32).reshape(grid.shape)
    x, y = np.arange(-12.013, 20, 0.171), np.arange(-2.007, 25, 0.193)
    expected = grid.gather(plane, *grid.hexes_at(*np.meshgrid(x, y)))
    assert np.array_equal(sampled(grid, plane, x, y), expected)


def test_a_loop_takes_the_centres_inside_it(layout):
    grid, rng = odd_grid(layout), random.Random(1)
    centres = grid.centre(*grid.hexes(np.arange(117)))
    for _ in range(30):
        angles = sorted(rng.uniform(0, 6.28) for _ in range(12))
        loop = [(3 + (r := rng.uniform(1, 16)) * np.cos(a), 12 + r * np.sin(a)) for a in angles]
        inside = shapely.contains_xy(shapely.Polygon(loop), *centres).reshape(grid.shape)
        assert np.array_equal(encircled(grid, loop), inside)
        assert np.array_equal(encircled(grid, loop[::-1] * 2), inside)
    assert not encircled(grid, [(1, 9)]).any()


def test_a_rectangle_stops_at_the_edge_of_the_map(layout):
    grid = odd_grid(layout)
    assert rectangle(grid, grid.hex(-3, 5), grid.hex(-40, -40)).sum() == 6
    assert not rectangle(grid, grid.hex(-9, 0), grid.hex(-6, 5)).any()


def test_the_rim_is_every_edge_that_faces_out(layout):
    grid = odd_grid(layout)
    shape = Shape(grid, np.random.default_rng(1).random(grid.shape) < 0.6)
    q, r, directions = shape.rim(grid.box())
    assert set(zip(from_arrays(q, r), directions.tolist(), strict=True)) == {
        (place, direction)
        for place in from_arrays(*shape.hexes())
        for direction in DIRECTIONS
        if not shape.holds(place.step(direction))
    }


def test_same_terrain_is_joined_or_everywhere(layout):
    world = even_world(**layout)
    for place in (HOME, away(N), away(N, N, N)):
        paint(world, place, "forest")
    assert same_terrain(world, HOME, joined=True).sum() == 2
    assert same_terrain(world, HOME, joined=False).sum() == 3
    assert not same_terrain(world, away(*[N] * 40), joined=False).any()
