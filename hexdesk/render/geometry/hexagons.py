"""Centres, corners and edges of hexes, as arrays of complex points in map units."""

import cmath
from functools import cache

import numpy as np

from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import DIRECTIONS, Ints
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.graphics.canvas import Points


def pitch(layout: Layout) -> tuple[float, float]:
    """The distance from one column to the next, and from one row to the next."""
    return (1.5, SQRT3) if layout.flat else (SQRT3, 1.5)


EDGE_BITS = 1 << np.arange(6)
LINKED = np.arange(64)[:, None] & EDGE_BITS != 0  # [mask, edge]: whether a mask has that edge
NEXT_CORNER = cmath.rect(1, cmath.pi / 6)  # turns an edge's normal to the corner after it


def centres(layout: Layout, q: Ints, r: Ints) -> Points:
    x, y = layout.centre(q, r)
    points: Points = x + 1j * y
    return points


def centres_in(layout: Layout, area: Area, stride: int = 1) -> Points:
    """The centres of every `stride`th column and row of an area, row by row."""
    columns = np.arange(area.left, area.right + 1, stride)
    rows = np.arange(area.top, area.bottom + 1, stride)
    return centres(layout, *layout.to_axial(columns, rows[:, None])).ravel()


@cache
def normals(layout: Layout) -> Points:
    """Unit vectors from a hex's centre through its six edges."""
    return np.array([cmath.rect(1, layout.angle(direction)) for direction in DIRECTIONS])


@cache
def corners(layout: Layout) -> Points:
    """From a hex's centre to the corner after each edge."""
    return normals(layout) * NEXT_CORNER


@cache
def edge_middles(layout: Layout) -> Points:
    return normals(layout) * (SQRT3 / 2)
