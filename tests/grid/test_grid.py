import math
import random
from itertools import pairwise

import numpy as np
import pytest

from hexdesk.base.errors import Refusal
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Hex, disc, from_arrays, line, turned
from hexdesk.grid.layout import Layout
from hexdesk.grid.numbers import format_number, parse_number
from tests.support import LAYOUTS


@pytest.fixture(params=LAYOUTS, ids=lambda layout: "-".join(layout.values()))
def grid(request):
    return Grid(columns=7, rows=6, first_column=-2, first_row=-1, **request.param)


def all_hexes(grid):
    return from_arrays(*grid.hexes(np.arange(grid.columns * grid.rows)))


def test_a_new_map_starts_at_0101_with_flat_tops_and_even_columns_lower():
    grid = Grid(columns=3, rows=3)
    assert grid.number(all_hexes(grid)[0]) == "0101"
    heights = [grid.centre(*grid.parse(number))[1] for number in ("0101", "0201", "0301")]
    assert heights[1] > heights[0] == heights[2]
    assert grid.hex_size[0] > grid.hex_size[1]


@pytest.mark.parametrize(
    ("layout", "names", "neighbours"),
    [
        (LAYOUTS[0], "NE SE S SW NW N", "0504 0505 0405 0305 0304 0403"),
        (LAYOUTS[1], "NE SE S SW NW N", "0503 0504 0405 0304 0303 0403"),
        (LAYOUTS[2], "NE E SE SW W NW", "0503 0504 0505 0405 0304 0403"),
        (LAYOUTS[3], "NE E SE SW W NW", "0403 0504 0405 0305 0304 0303"),
    ],
)
def test_sextants_run_clockwise_from_north_east(layout, names, neighbours):
    grid = Grid(columns=9, rows=9, **layout)
    assert [grid.compass(direction) for direction in DIRECTIONS] == names.split()
    around = map(grid.parse("0404").step, DIRECTIONS)
    assert [grid.number(place) for place in around] == neighbours.split()


def test_a_sextant_faces_its_neighbour(grid):
    place = grid.hex(1, 2)
    x, y = grid.centre(*place)
    assert grid.sextant_at(x, y) is None
    for direction in DIRECTIONS:
        far_x, far_y = grid.centre(*place.step(direction))
        assert grid.sextant_at(x + 0.45 * (far_x - x), y + 0.45 * (far_y - y)) == direction
        assert grid.sextant_at(*grid.spot(place, direction)) == direction
        assert grid.bearing(place, place.step(direction)) == grid.heading(direction)
        for spelling in (grid.compass(direction), grid.heading(direction), str(direction)):
            assert grid.parse_direction(spelling) == direction


def test_left_of_north_is_north_west():
    assert Layout().compass(turned(Layout().parse_direction("N"), -1)) == "NW"


def test_a_direction_of_the_other_orientation_is_refused():
    with pytest.raises(Refusal, match="NE, SE, S, SW, NW, N"):
        Layout().parse_direction("E")


def test_cells_numbers_and_hexes_agree(grid):
    for index, place in enumerate(all_hexes(grid)):
        assert grid.cell(place) == divmod(index, grid.columns)
        assert grid.parse(grid.number(place)) == place
    inside = set(all_hexes(grid))
    around = from_arrays(*disc(12))
    expected = [place in inside for place in around]
    assert [grid.contains(place) for place in around] == expected
    assert grid.indices(*disc(12))[1].tolist() == expected


def test_a_point_lies_in_the_hex_with_the_nearest_centre(grid):
    rng, around = random.Random(1), from_arrays(*disc(6))
    for _ in range(100):
        point = rng.uniform(-5, 5), rng.uniform(-5, 5)
        nearest = min(around, key=lambda place: math.dist(point, grid.centre(*place)))
        assert grid.hex_at(*point) == nearest


def test_the_box_touches_the_outermost_corners(grid):
    x, y = np.array([corner for place in all_hexes(grid) for corner in grid.corners(place)]).T
    assert grid.box() == pytest.approx((x.min(), y.min(), x.max(), y.max()))


def test_a_line_is_a_shortest_run_of_neighbours():
    for end in from_arrays(*disc(7)):
        for side in (-1, 1):
            run = line(ORIGIN, end, side)
            assert (run[0], run[-1], len(run)) == (ORIGIN, end, ORIGIN.distance(end) + 1)
            assert all(here.direction_to(there) for here, there in pairwise(run))
    assert [line(ORIGIN, Hex(1, -2), side)[1] for side in (-1, 1)] == [Hex(0, -1), Hex(1, -1)]


@pytest.mark.parametrize(
    ("text", "number"),
    [("0304", (3, 4)), ("304", (3, 4)), ("003004", (3, 4)), (" 120.04 ", (120, 4))],
)
def test_numbers_are_column_then_row(text, number):
    assert parse_number(text) == number == parse_number(format_number(*number))


@pytest.mark.parametrize("text", ["", "12", "A4", "03 04 05", "0909"])
def test_a_number_that_is_not_on_the_map_is_refused(text):
    with pytest.raises(Refusal):
        Grid(columns=8, rows=8).parse(text)


def test_the_limit_of_a_side_is_named():
    assert Grid(columns=4096, rows=4096).within_limits()
    with pytest.raises(Refusal, match="4,096"):
        Grid(columns=1, rows=4097).within_limits()
