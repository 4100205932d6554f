"""The small hexes that are being made, and how each lies among the parent's hexes."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, STEPS, Bools, Hex, edge_bit, from_arrays, opposite, to_arrays
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.grid.subdivision import subdivision
from hexdesk.world.detail.noise import Array, noise
from hexdesk.world.world import UNPAINTED, Layer, World

_AROUND = to_arrays([ORIGIN, *STEPS.values()])


def _points(q: Any, r: Any) -> Array:
    """As complex numbers, with neighbours 1 apart."""
    x, y = Layout().centre(q, r)
    return np.asarray((x + 1j * y) / SQRT3)


class DetailArea:
    """Some hexes of the parent, and a ring around them for what reaches over the rim.

    An array "by cell" has a row for each of these hexes and a column for each of its small ones.
    One "by source" has a row for each hex, and columns for itself and its six neighbours.
    """

    def __init__(self, parent: World, hexes: Collection[Hex], scale: int) -> None:
        self.parent, self.scale, self.parts = parent, scale, subdivision(scale)
        ring = {place.plus(step) for place in hexes for step in STEPS.values()}.difference(hexes)
        self.hexes = [*hexes, *filter(parent.grid.contains, sorted(ring))]
        self.rows = {place: row for row, place in enumerate(self.hexes)}
        q, r = to_arrays(self.hexes)
        self._sources = q[:, None] + _AROUND[0], r[:, None] + _AROUND[1]
        self.q, self.r = self.parts.children(q, r)
        self.offsets = from_arrays(*self.parts.offsets)
        self.columns = {offset: column for column, offset in enumerate(self.offsets)}
        self.points = _points(self.q, self.r) / scale  # the parent's centres are 1 apart
        self._grid = Grid.covering(parent.grid, parent.grid.area_of(self.q, self.r).grown(1))

    def cell(self, place: Hex) -> tuple[int, int]:
        """The row and column of a small hex."""
        parent = self.parts.parent(place)
        return self.rows[parent], self.columns[place.minus(self.parts.centre(parent))]

    def place(self, row: int, column: int) -> Hex:
        return Hex(self.q.item(row, column), self.r.item(row, column))

    def point(self, place: Hex) -> complex:
        return complex(_points(*place)) / self.scale

    def noise(self, stream: int, longest: float) -> Array:
        """By cell. The longest features are given in the parent's hexes."""
        return noise(self.points, stream, longest, 1.2 / self.scale)

    def by_source(self, layer: Layer) -> Array:
        return self.parent.values(layer, *self._sources)

    @cached_property
    def source_heights(self) -> Array:
        return self.parent.elevations(*self._sources)

    @cached_property
    def weights(self) -> Array:
        """By cell and source: how much the source counts there. A centre has only its own."""
        apart = abs(_points(*self.parts.offsets)[:, None] / self.scale - _points(*_AROUND))
        pull = np.maximum(1 - apart**2, 0).astype(np.float32) ** 2
        heeded = (self.by_source(Layer.TERRAIN) != UNPAINTED) & (self.by_source(Layer.GM_ONLY) == 0)
        cliffs = self.by_source(Layer.CLIFFS)
        for direction in STEPS:  # nothing blends across a cliff
            facing = edge_bit(opposite(direction))
            heeded[:, direction] &= (cliffs[:, 0] & edge_bit(direction)) == 0
            heeded[:, direction] &= (cliffs[:, direction] & facing) == 0
        heeded &= heeded[:, :1]
        heeded[:, 0] = True
        weights: Array = np.where(pull > 1e-6, pull, 0) * heeded[:, None, :]
        weights /= weights.sum(axis=2, keepdims=True)
        return weights

    def blend(self, values: Array) -> Array:
        """From values by source to their weighted mean by cell."""
        blended: Array = (self.weights @ values[:, :, None].astype(np.float32))[:, :, 0]
        return blended

    @cached_property
    def on_spoke(self) -> Bools:
        """By column: does it lie on the straight way from the centre to a neighbour's?"""
        q, r = self.parts.offsets
        straight: Bools = (q == 0) | (r == 0) | (q == -r)
        return straight

    @cached_property
    def _beside(self) -> list[Array]:
        steps = [ORIGIN, *STEPS.values()]
        return [self._grid.indices(self.q + step.q, self.r + step.r)[0] for step in steps]

    def most_beside(self, values: Array) -> Array:
        """By cell: the greatest value among its six neighbours. Off the area, all are 0."""
        laid = np.zeros(self._grid.columns * self._grid.rows, values.dtype)
        laid[self._beside[0]] = values
        most: Array = np.maximum.reduce([laid[cells] for cells in self._beside[1:]])
        return most
