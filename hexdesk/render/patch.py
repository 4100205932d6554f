"""Everything that the ground's picture depends on, for one rectangle of hexes.

A patch holds no ids and knows nothing of the map's extent. Painters read only patches, so two
scenes whose patches are equal look the same there.
"""

import cmath
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import DIRECTIONS, STEPS, Bools, Ints
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.canvas import Points
from hexdesk.world.paths import Way

Plane = NDArray[Any]
EDGE_BITS = 1 << np.arange(6)


class Cover(IntEnum):
    OUTSIDE = 0  # the desk, or the players' fog
    BLANK = 1
    LAND = 2
    WATER = 3


@dataclass(frozen=True)
class Patch:
    layout: Layout
    area: Area
    # Indexed [row, column]. A plane that would be all zeros may be left out.
    planes: dict[str | Way, Plane]

    def __getitem__(self, name: str | Way) -> Plane:
        plane = self.planes.get(name)
        return np.zeros(self.shape, np.uint8) if plane is None else plane

    @property
    def shape(self) -> tuple[int, int]:
        return self.area.bottom - self.area.top + 1, self.area.right - self.area.left + 1

    def cropped(self, area: Area) -> "Patch":
        """A part of this patch, without the planes that are empty there."""
        rows = slice(area.top - self.area.top, area.bottom - self.area.top + 1)
        columns = slice(area.left - self.area.left, area.right - self.area.left + 1)
        parts = ((name, plane[rows, columns].copy()) for name, plane in self.planes.items())
        return Patch(
            self.layout, area, {name: part for name, part in parts if np.count_nonzero(part)}
        )

    def fingerprint(self) -> dict[str | Way, bytes]:
        return {name: plane.tobytes() for name, plane in self.planes.items()}

    @cached_property
    def painted(self) -> Bools:
        painted: Bools = self["cover"] >= Cover.LAND.value
        return painted

    @cached_property
    def water(self) -> Bools:
        water: Bools = self["cover"] == Cover.WATER.value
        return water

    def offsets(self, cells: Ints) -> tuple[Ints, Ints]:
        """The printed columns and rows of flat indices."""
        row, column = np.divmod(cells, self.shape[1])
        return column + self.area.left, row + self.area.top

    def hexes(self, cells: Ints) -> tuple[Ints, Ints]:
        return self.layout.to_axial(*self.offsets(cells))

    def centres(self, cells: Ints) -> Points:
        return centres(self.layout, *self.hexes(cells))

    def neighbours(self, cells: Ints) -> Ints:
        """Flat indices, six to a cell. Those of the outermost cells are in range but arbitrary."""
        line = self.offsets(cells)[0 if self.layout.flat else 1]
        steps = _offset_steps(self.layout) @ (1, self.shape[1])
        around: Ints = (cells[:, None] + steps[line & 1]) % (self.shape[0] * self.shape[1])
        return around


def centres(layout: Layout, q: Ints, r: Ints) -> Points:
    x, y = layout.centre(q, r)
    points: Points = x + 1j * y
    return points


@cache
def normals(layout: Layout) -> Points:
    """Unit vectors from a hex's centre through its six edges."""
    return np.array([cmath.rect(1, layout.angle(direction)) for direction in DIRECTIONS])


def edge_middles(layout: Layout) -> Points:
    return normals(layout) * (SQRT3 / 2)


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
