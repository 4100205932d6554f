import math
import random

import pytest

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, edge_bit
from hexdesk.world.edges import (
    Corner,
    Edge,
    draw_edges,
    edges_along,
    erase_edges,
    erase_edges_around,
    from_higher_ground,
    led_on,
)
from hexdesk.world.world import Layer
from tests.support import HOME, LAYOUTS, N, S, away, cells, even_world, paint


@pytest.mark.parametrize("layout", LAYOUTS)
def test_corners_and_edges_agree_with_the_drawn_hex(layout):
    grid = Grid(columns=1, rows=1, **layout)
    for direction in DIRECTIONS:
        edge = Edge(HOME, direction)
        start, end = edge.ends
        assert end.point(grid) == pytest.approx(grid.corners(HOME)[direction % 6])
        assert (Edge.between(start, end), Edge.between(end, start)) == (edge, edge.flipped)
        assert Corner.nearest(grid, grid.toward(HOME, direction + 0.4, 0.7)) == end
        assert Edge.nearest(grid, grid.toward(HOME, direction, 0.5)) == edge


def test_a_run_keeps_near_the_straight_line_and_can_be_taken_back():
    grid, rng = Grid(columns=1, rows=1), random.Random(1)
    for _ in range(60):
        start, goal = (
            Corner.nearest(grid, (rng.uniform(-20, 20), rng.uniform(-20, 20))) for _ in "ab"
        )
        run = led_on(grid, [start], goal)
        assert len(edges_along(run)) <= 1.34 * math.dist(start.point(grid), goal.point(grid)) + 1
        assert start == goal or led_on(grid, run, run[-2]) == run[:-1]


def test_a_cliff_is_on_its_high_hex_and_a_border_on_both():
    campaign, edge = Campaign(world := even_world()), Edge(HOME, N)

    def sides(layer):
        return [world.value(layer, at) for at in (HOME, away(N))]

    campaign.edit("", draw_edges(world, Layer.CLIFFS, [edge]))
    assert sides(Layer.CLIFFS) == [edge_bit(N), 0]
    paint(world, away(N), feet=500)
    campaign.edit("", draw_edges(world, Layer.CLIFFS, from_higher_ground(world, [edge])))
    campaign.edit("", draw_edges(world, Layer.BORDERS, [edge]))
    assert sides(Layer.CLIFFS) == [0, edge_bit(S)]
    assert sides(Layer.BORDERS) == [edge_bit(N), edge_bit(S)]
    campaign.edit("", erase_edges(world, Layer.CLIFFS, [edge]))
    assert sides(Layer.CLIFFS) == [0, 0] != sides(Layer.BORDERS)
    campaign.undo()
    campaign.edit("", erase_edges_around(world, cells(world, HOME)))
    assert sides(Layer.CLIFFS) == sides(Layer.BORDERS) == [0, 0]


def test_level_edges_drop_the_same_way_as_their_neighbours():
    world, ring = even_world(), [Edge(HOME, direction) for direction in DIRECTIONS]
    paint(world, away(N), feet=500)
    assert from_higher_ground(world, ring) == [edge.flipped for edge in ring]
