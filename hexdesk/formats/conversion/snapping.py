"""From other programs' free drawing to hexes. Points are in map units (see `Layout.centre`)."""

from collections.abc import Container, Iterator
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from hexdesk.base.errors import Refusal
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, Floats, Hex, edge_bit, from_arrays
from hexdesk.grid.layout import Point
from hexdesk.world.courses import Course, on_map
from hexdesk.world.edges import Corner, edges_along, led_on

LABEL_EMS = {"place": 0.38, "region": 0.52, "water": 0.52}  # by style, in map units at size 1
_FAR = 1e6
_STEP = 0.25  # between the samples of a line: short enough that none skips a hex
# A line exactly on an edge always falls to the same side of it, whichever way it was drawn.
_NUDGE = 0.02
_OPTIONAL_BEYOND = 0.55  # a hex further than this from a line may be skipped
_SNAPPED = 0.3  # from a corner
_LABEL_MARGIN = 2  # hexes
_MOST_SAMPLES = 2_000_000


def site_place(grid: Grid, x: float, y: float) -> tuple[Hex, int | None] | None:
    """The hex and sextant under a point. None off the map."""
    if abs(x) < _FAR and abs(y) < _FAR and grid.contains(place := grid.hex_at(x, y)):
        return place, grid.sextant_at(x, y)
    return None


def label_place(grid: Grid, x: float, y: float) -> tuple[Hex, Point] | None:
    """The anchor and offset of a label centred here. In the margin, its hex is on the rim."""
    if not (abs(x) < _FAR and abs(y) < _FAR):
        return None
    under = grid.hex_at(x, y)
    (column, row), (left, top, right, bottom) = grid.to_offset(*under), grid.area
    place = grid.hex(min(max(column, left), right), min(max(row, top), bottom))
    if place.distance(under) > _LABEL_MARGIN:
        return None
    across, down = np.clip(np.subtract((x, y), grid.centre(*place)), -2, 2).round(3).tolist()
    return place, (across, down)


def courses_along(grid: Grid, points: ArrayLike, pinned: Container[Hex] = ()) -> list[Course]:
    """The runs of neighbouring hexes that a polyline of (x, y) points follows on the map.

    Hexes that it only grazes are cut out where the run stays whole, unless they are `pinned`,
    so a line along hex edges does not hop from bank to bank.
    """
    return [
        course
        for x, y in _samples(grid, points)
        for course in on_map(grid, _hexes_along(grid, x, y, pinned))
    ]


def end_hexes(grid: Grid, points: Floats) -> list[Hex]:
    """Where a polyline's course starts and ends. Pin these, and other lines still meet it."""
    return from_arrays(*grid.hexes_at(*_nudged(grid, points[[0, -1]]).T))


def _hexes_along(grid: Grid, x: Floats, y: Floats, pinned: Container[Hex]) -> list[Hex]:
    q, r = grid.hexes_at(x, y)
    centre_x, centre_y = grid.centre(q, r)
    entries = _changes(q, r)
    nearest = np.minimum.reduceat(np.hypot(x - centre_x, y - centre_y), entries)
    run: list[Hex] = []
    required: list[bool] = []
    for place, miss in zip(from_arrays(q[entries], r[entries]), nearest.tolist(), strict=True):
        while (
            len(run) > 1 and not required[-1] and run[-1] != place and run[-2].distance(place) <= 1
        ):
            del run[-1], required[-1]
        if run[-1:] != [place]:
            run.append(place)
            required.append(place in pinned)
        required[-1] |= miss < _OPTIONAL_BEYOND
    return run


def mark_border(grid: Grid, borders: NDArray[Any], points: ArrayLike) -> bool:
    """Set the edges nearest to a polyline in a BORDERS layer. False if none is on the map."""
    marked = False
    for x, y in _samples(grid, points):
        q, r = _nearest_corners(grid, x, y)
        entries = _changes(q, r)
        first, *rest = map(Corner, q[entries].tolist(), r[entries].tolist())
        run = [first]
        for corner in rest:
            run[-2:] = led_on(grid, run[-2:], corner)
        for edge in edges_along(run):
            for place, direction in (edge, edge.flipped):
                if grid.contains(place):
                    borders[grid.cell(place)] |= edge_bit(direction)
                    marked = True
    return marked


def follows_edges(grid: Grid, points: Floats) -> bool:
    """Whether a polyline was drawn from corner to corner, and not through hexes."""
    misses = np.hypot(*(points - on_corners(grid, points)).T)
    return bool(np.mean(misses < _SNAPPED) >= 0.75)


def on_corners(grid: Grid, points: Floats) -> Floats:
    """Each point moved to the nearest corner of a hex."""
    q, r = _nearest_corners(grid, *points.T)
    return np.column_stack(grid.centre(q / 3, r / 3))


def _nearest_corners(grid: Grid, x: Floats, y: Floats) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each corner is the middle of a triangle of hex centres."""
    q, r = np.linalg.solve(np.transpose([grid.centre(1, 0), grid.centre(0, 1)]), [x, y])
    thirds = 1 + (q % 1 + r % 1 > 1)
    return 3 * np.floor(q).astype(int) + thirds, 3 * np.floor(r).astype(int) + thirds


def _changes(q: NDArray[Any], r: NDArray[Any]) -> NDArray[Any]:
    """The indices at which a new pair of coordinates starts."""
    return np.flatnonzero(np.r_[True, (q[1:] != q[:-1]) | (r[1:] != r[:-1])])


def _nudged(grid: Grid, points: Floats) -> Floats:
    nudged: Floats = points + np.array(grid.toward(ORIGIN, 2, _NUDGE))
    return nudged


def _samples(grid: Grid, points: ArrayLike) -> Iterator[tuple[Floats, Floats]]:
    """Close points along each piece of a polyline that is on or near the map."""
    corners = np.asarray(points, float).reshape(-1, 2)
    corners = corners[(np.abs(corners) < _FAR).all(axis=1)]
    if len(corners) < 2:
        return
    line = shapely.LineString(_nudged(grid, corners))
    left, top, right, bottom = grid.box()
    near = shapely.clip_by_rect(line, left - 2, top - 2, right + 2, bottom + 2)
    if near.length > _MOST_SAMPLES * _STEP:
        raise Refusal("a line on the map is too long to follow")
    for piece in shapely.get_parts(near):
        if piece.length:
            x, y = shapely.get_coordinates(shapely.segmentize(piece, _STEP)).T
            yield x, y
