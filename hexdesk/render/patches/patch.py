"""The per-hex data that a window is painted from.

A patch holds no ids and knows nothing of the map's extent. Layers are drawn only from patches, so
two scenes whose patches are equal look the same there.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.grid import Area, Box
from hexdesk.grid.hexes import STEPS, Bools, Ints
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.hexagons import centres, centres_in
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.style.loading import ATLAS
from hexdesk.render.style.map_style import MapStyle
from hexdesk.world.paths import Way

Plane = NDArray[Any]


class Surface(IntEnum):
    """What a hex is, in a patch's "surface" plane."""

    OUTSIDE = 0  # the desk, or the players' fog
    BLANK = 1
    LAND = 2
    WATER = 3


class Mass(IntEnum):
    """What a hex forms together with neighbours of its kind, in a patch's "mass" plane."""

    NONE = 0
    HILLS = 1
    RANGE = 2
    WOOD = 3


@dataclass(frozen=True)
class Patch:
    """Named arrays for a rectangle of hexes. A cell is a flat index into them."""

    layout: Layout
    area: Area
    # Indexed [row, column]. A plane that would be all zeros may be left out.
    planes: dict[str | Way, Plane]
    style: MapStyle = ATLAS

    def __getitem__(self, name: str | Way) -> Plane:
        plane = self.planes.get(name)
        return np.zeros(self.shape, np.uint8) if plane is None else plane

    @cached_property
    def shape(self) -> tuple[int, int]:
        return self.area.bottom - self.area.top + 1, self.area.right - self.area.left + 1

    def cropped(self, area: Area) -> "Patch":
        """A part of this patch, without the planes that are empty there."""
        left, top, right, bottom = shifted(area, self.area)
        rows, columns = slice(top, bottom + 1), slice(left, right + 1)
        parts = ((name, plane[rows, columns].copy()) for name, plane in self.planes.items())
        planes = {name: part for name, part in parts if np.count_nonzero(part)}
        return Patch(self.layout, area, planes, self.style)

    def differences(self, other: "Patch") -> Box | None:
        """A box around the centres of the hexes that differ in another patch of the same area."""
        differs = None
        for name in self.planes.keys() | other.planes.keys():
            if self[name].tobytes() != other[name].tobytes():
                differs = (self[name] != other[name]) | (False if differs is None else differs)
        if differs is None:
            return None
        points = centres(self.layout, *self.hexes(np.flatnonzero(differs)))
        return Box(points.real.min(), points.imag.min(), points.real.max(), points.imag.max())

    @cached_property
    def on_map(self) -> Bools:
        on_map: Bools = self["surface"] != Surface.OUTSIDE.value
        return on_map

    @cached_property
    def painted(self) -> Bools:
        painted: Bools = self["surface"] >= Surface.LAND.value
        return painted

    @cached_property
    def water(self) -> Bools:
        water: Bools = self["surface"] == Surface.WATER.value
        return water

    def offsets(self, cells: Ints) -> tuple[Ints, Ints]:
        """The printed columns and rows of flat indices."""
        row, column = np.divmod(cells, self.shape[1])
        return column + self.area.left, row + self.area.top

    def hexes(self, cells: Ints) -> tuple[Ints, Ints]:
        return self.layout.to_axial(*self.offsets(cells))

    def centres(self, cells: Ints) -> Points:
        return self._centres.take(cells)

    def near(self, window: Window, chosen: Plane, margin: float) -> tuple[Ints, Points]:
        """The chosen cells within `margin` pixels of a window, and their centres in it."""
        cells = np.flatnonzero(chosen)
        at = self.centres(cells) * window.scale - window.corner
        near = window.touches(at, margin)
        return cells[near], at[near]

    @cached_property
    def _centres(self) -> Points:
        return centres_in(self.layout, self.area)

    def neighbours(self, cells: Ints) -> Ints:
        """Flat indices, six to a cell. Those of the outermost cells are in range but arbitrary."""
        rows, columns = self.shape
        line = cells % columns if self.layout.flat else cells // columns
        around: Ints = (cells[:, None] + self._steps.take(line & 1, axis=0)) % (rows * columns)
        return around

    @cached_property
    def _steps(self) -> Ints:
        """[parity of a line within the patch, direction] gives the change of flat index."""
        first = self.area.left if self.layout.flat else self.area.top
        steps: Ints = _offset_steps(self.layout) @ (1, self.shape[1])
        return steps[::-1] if first & 1 else steps


def shifted(area: Area, origin: Area) -> Area:
    """An area's bounds, counted from another's first column and row."""
    left, top = origin.left, origin.top
    return Area(area.left - left, area.top - top, area.right - left, area.bottom - top)


def beside(chosen: Bools) -> Bools:
    """The cells above, below, left or right of a chosen one, except on the rim."""
    near = np.zeros_like(chosen)
    near[1:-1, 1:-1] = chosen[:-2, 1:-1] | chosen[2:, 1:-1] | chosen[1:-1, :-2] | chosen[1:-1, 2:]
    return near


def cut(plane: Plane, area: Area, outside: int = 0, stride: int = 1) -> Plane:
    """A copy of every `stride`th cell in a range of indices, which may reach beyond the array."""
    rows = _overlap(area.top, area.bottom, plane.shape[0], stride)
    columns = _overlap(area.left, area.right, plane.shape[1], stride)
    cells = np.full((rows[0], columns[0]), outside, plane.dtype)
    cells[rows[1], columns[1]] = plane[rows[2], columns[2]]
    return cells


def _overlap(start: int, end: int, size: int, stride: int) -> tuple[int, slice, slice]:
    """Of the samples start, start + stride...: how many, which lie in range(size), and where."""
    count = (end - start) // stride + 1
    first = min(max(-(start // stride), 0), count)
    last = max(min(-((start - size) // stride), count), first)
    source = slice(start + first * stride, start + last * stride, stride)
    return count, slice(first, last), source if last > first else slice(0, 0)


@cache
def _offset_steps(layout: Layout) -> Ints:
    """[parity of the line, direction] gives the change of column and row."""
    starts = [(parity, parity) for parity in (0, 1)]
    return np.array(
        [
            [
                np.subtract(layout.to_offset(*layout.hex(*at).plus(step)), at)
                for step in STEPS.values()
            ]
            for at in starts
        ]
    )
