"""Cliffs and borders, which run along the edges of hexes from corner to corner."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.hexes import DIRECTIONS, STEPS, Hex, Ints, edge_bit, opposite, to_arrays, turned
from hexdesk.grid.layout import Layout, Point
from hexdesk.world.changes import Edit
from hexdesk.world.world import Layer, World

EDGE_LAYERS = (Layer.CLIFFS, Layer.BORDERS)
# From a hex's centre to the corner that ends each edge, going clockwise, in thirds of a hex.
# The same six vectors lead from corner to corner.
_SPOKES = {direction: STEPS[direction].plus(STEPS[turned(direction, 1)]) for direction in STEPS}
_SPOKE_DIRECTIONS = {spoke: direction for direction, spoke in _SPOKES.items()}


class Corner(NamedTuple):
    """The sum of the coordinates of the three hexes that meet there."""

    q: int
    r: int

    @classmethod
    def nearest(cls, layout: Layout, point: Point) -> "Corner":
        edge = Edge.nearest(layout, point)
        return min(edge.ends, key=lambda corner: math.dist(corner.point(layout), point))

    def point(self, layout: Layout) -> Point:
        return layout.centre(self.q / 3, self.r / 3)

    def neighbours(self) -> list["Corner"]:
        around = (Corner(self.q + q, self.r + r) for q, r in _SPOKES.values())
        return [corner for corner in around if corner.q % 3]  # the rest are centres


class Edge(NamedTuple):
    """One side of a hex. For a cliff, this is the high hex."""

    hex: Hex
    direction: int

    @classmethod
    def nearest(cls, layout: Layout, point: Point) -> "Edge":
        place = layout.hex_at(*point)
        return cls(
            place, min(DIRECTIONS, key=lambda at: math.dist(layout.toward(place, at, 1), point))
        )

    @classmethod
    def between(cls, start: Corner, end: Corner) -> "Edge":
        """As a side of the hex on the right hand, going from one corner to its neighbour."""
        direction = turned(_SPOKE_DIRECTIONS[Hex(end.q - start.q, end.r - start.r)], -1)
        q, r = _SPOKES[direction]
        return cls(Hex((end.q - q) // 3, (end.r - r) // 3), direction)

    @property
    def flipped(self) -> "Edge":
        return Edge(self.hex.step(self.direction), opposite(self.direction))

    @property
    def ends(self) -> list[Corner]:
        spokes = _SPOKES[turned(self.direction, -1)], _SPOKES[self.direction]
        return [Corner(3 * self.hex.q + q, 3 * self.hex.r + r) for q, r in spokes]


def led_on(layout: Layout, run: Sequence[Corner], goal: Corner) -> list[Corner]:
    """A run of corners continued as straight as edges allow. Going back takes steps away."""
    corners = list(run)
    start, end = (complex(*corner.point(layout)) for corner in (run[-1], goal))

    def detour(corner: Corner) -> float:
        left = end - complex(*corner.point(layout))
        astray = abs((left / (end - start)).imag * (end - start))
        return round(abs(left) + 0.2 * astray, 6)

    while corners[-1] != goal:
        step = min(corners[-1].neighbours(), key=detour)
        if corners[-2:-1] == [step]:
            corners.pop()
        else:
            corners.append(step)
    return corners


def edges_along(run: Sequence[Corner]) -> list[Edge]:
    return [Edge.between(start, end) for start, end in pairwise(run)]


def from_higher_ground(world: World, edges: Sequence[Edge]) -> list[Edge]:
    """Each edge as a side of its higher hex. Level ones follow most of the others."""
    near, far = (
        world.elevations(*to_arrays(edge.hex for edge in side))
        for side in (edges, [edge.flipped for edge in edges])
    )
    rise = np.sign(far - near)
    flips = np.where(rise, rise, rise.sum()) > 0
    return [edge.flipped if flip else edge for edge, flip in zip(edges, flips, strict=True)]


def draw_edges(world: World, layer: Layer, edges: Sequence[Edge]) -> Iterator[Edit]:
    """Like all here, each edit is to be applied before the next is taken."""
    far_sides = (edge.flipped for edge in edges)
    yield from _switch_edges(world, layer, far_sides, on=layer is Layer.BORDERS)
    yield from _switch_edges(world, layer, edges, on=True)


def erase_edges(world: World, layer: Layer, edges: Sequence[Edge]) -> Iterator[Edit]:
    return _switch_edges(world, layer, [*edges, *(edge.flipped for edge in edges)], on=False)


def erase_edges_around(world: World, cells: Ints) -> Iterator[Edit]:
    """Every cliff and border that touches these hexes, whichever side it belongs to."""
    q, r = world.grid.hexes(cells)
    for layer in EDGE_LAYERS:
        yield world.set_cells(layer, cells, 0)
        for direction in DIRECTIONS:
            yield _switch_far_side(world, layer, q, r, direction, on=False)


def set_edge_masks(world: World, layer: Layer, cells: Ints, masks: NDArray[Any]) -> Iterator[Edit]:
    """Replace whole hexes' masks, and bring their neighbours into agreement."""
    old = world.layers[layer].take(cells)
    marked = np.flatnonzero(old | masks)
    cells, old, masks = cells[marked], old[marked], masks[marked]
    q, r = world.grid.hexes(cells)
    yield world.set_cells(layer, cells, masks)
    border = layer is Layer.BORDERS
    for direction in DIRECTIONS:
        has = (masks & edge_bit(direction)) > 0
        yield _switch_far_side(world, layer, q[has], r[has], direction, on=border)
        if border:
            yield _switch_far_side(world, layer, q[~has], r[~has], direction, on=False)


def _switch_edges(world: World, layer: Layer, edges: Iterable[Edge], *, on: bool) -> Iterator[Edit]:
    by_direction: dict[int, list[Hex]] = {}
    for place, direction in edges:
        by_direction.setdefault(direction, []).append(place)
    for direction, hexes in by_direction.items():
        yield _switch(world, layer, world.grid.indices_inside(*to_arrays(hexes)), direction, on)


def _switch_far_side(
    world: World, layer: Layer, q: Ints, r: Ints, direction: int, *, on: bool
) -> Edit:
    step = STEPS[direction]
    beyond = world.grid.indices_inside(q + step.q, r + step.r)
    return _switch(world, layer, beyond, opposite(direction), on)


def _switch(world: World, layer: Layer, cells: Ints, direction: int, on: bool) -> Edit:
    masks, bit = world.layers[layer].take(cells), np.uint8(edge_bit(direction))
    return world.set_cells(layer, cells, masks | bit if on else masks & ~bit)
