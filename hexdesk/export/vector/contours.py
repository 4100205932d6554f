"""The outlines of where a field lies below a level."""

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

from hexdesk.base.checkpoints import checkpoint, on_another_thread
from hexdesk.grid.hexes import Floats, Ints
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.patches.fields import Texels

_TOLERANCE = 0.06  # pixels
_CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])  # row and column
_SIDES = np.array([(0, 1), (1, 3), (2, 3), (0, 2)])  # neighbouring cells run a side the same way


def outline_below(field: Texels, level: float, xs: Floats, ys: Floats) -> QPainterPath:
    """Marching squares. Shapes that leave the field are closed a little way beyond it."""
    checkpoint()
    values = np.pad(np.pad(field - np.float32(level), 2, "edge"), 1, constant_values=1)
    xs, ys = (np.pad(axis, 3, "reflect", reflect_type="odd") for axis in (xs, ys))
    below = (values < 0).view(np.uint8)
    count = below[:-1, :-1] + below[:-1, 1:] + below[1:, :-1] + below[1:, 1:]
    rows, columns = np.nonzero(count & 3)
    if not rows.size:
        return QPainterPath()
    rows, columns = rows[:, None] + _CORNERS[:, 0], columns[:, None] + _CORNERS[:, 1]
    ends, places = values[rows, columns][:, _SIDES], (xs[columns] + 1j * ys[rows])[:, _SIDES]
    # A cell has two crossed sides or four, so that they pair up in order.
    crossed = (ends[..., 0] < 0) != (ends[..., 1] < 0)
    (first, last), (start, end) = ends[crossed].T, places[crossed].T
    # Never quite at a corner, where several rings would meet.
    points = start + (end - start) * np.clip(first / (first - last), 0.001, 0.999)
    segments = shapely.multilinestrings(_pairs(points).reshape(-1, 2, 2))
    merged = on_another_thread(lambda: shapely.line_merge(segments))
    rings, ring_of = _points(shapely.get_parts(merged))
    rounded = [_rounded(_rounded(ring)) for ring in _split(rings, ring_of)]
    ring_of = np.repeat(np.arange(len(rounded)), [len(ring) for ring in rounded])
    lines = shapely.linestrings(_pairs(np.concatenate(rounded)), indices=ring_of)
    rings, ring_of = _points(shapely.simplify(lines, _TOLERANCE, preserve_topology=False))
    checkpoint()
    path = as_path(*(ring[None] for ring in _split(rings, ring_of)))
    path.setFillRule(Qt.FillRule.OddEvenFill)
    return path


def _rounded(ring: Points) -> Points:
    """With every corner cut off."""
    cut = (ring[:-1, None] + np.diff(ring)[:, None] * (0.25, 0.75)).ravel()
    return np.append(cut, cut[0])


def _pairs(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def _points(lines: np.ndarray | shapely.Geometry) -> tuple[Points, Ints]:
    pairs, line_of = shapely.get_coordinates(lines, return_index=True)
    return pairs[:, 0] + 1j * pairs[:, 1], line_of


def _split(points: Points, ring_of: Ints) -> list[Points]:
    return np.split(points, np.flatnonzero(np.diff(ring_of)) + 1)
