"""The polygons of a world, each known by the point that it surrounds.

The generator starts from a grid of points. It then drops most of the sea's and adds some along the
coasts, and calls the result the pack. A saved map has values for the pack but only the grid's
points, so the pack has to be worked out again in the same order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_SOURCE_CELLS
from hexdesk.grid.hexes import Bools, Floats, Ints

SEA_LEVEL = 20  # of heights from 0 to 100
COASTAL_WATER = -1  # of `CellTable.shore`


@dataclass
class CellTable:
    """One value for each cell."""

    points: Floats
    height: Ints
    shore: Ints  # steps from the coast, which are negative on water
    feature: Ints  # the same for all of one island, lake or ocean
    lake: Bools
    biome: Ints
    state: Ints
    spacing: float  # between the points of the grid
    numbered: bool = True  # whether they are in the order by which the file refers to them

    @cached_property
    def land(self) -> Bools:
        return self.height >= SEA_LEVEL

    def nearest(self, points: Floats, *, on_land: bool = False) -> Ints:
        among, tree = self._of_land if on_land and self.land.any() else self._of_all
        nearest: Ints = among[tree.nearest(shapely.points(points))]
        return nearest

    @cached_property
    def _of_all(self) -> tuple[Ints, Any]:
        return np.arange(len(self.points)), _tree(self.points)

    @cached_property
    def _of_land(self) -> tuple[Ints, Any]:
        return np.flatnonzero(self.land), _tree(self.points[self.land])


def _tree(points: Floats) -> shapely.STRtree:
    return shapely.STRtree(np.asarray(shapely.points(points)), node_capacity=4)


def whole_numbers(values: Sequence[Any]) -> Ints:
    """Raises ValueError or TypeError if they are not numbers."""
    numbers = np.array(values, float).reshape(len(values))
    whole: Ints = np.nan_to_num(numbers).clip(-1e6, 1e6).astype(np.int64)
    return whole


def check_count(cells: int) -> None:
    if cells > MAX_SOURCE_CELLS:
        raise Refusal(f"the world has {cells:,} cells; the limit is {MAX_SOURCE_CELLS:,}")


def pack_of(grid: CellTable, boundary: Floats) -> tuple[Floats, Ints]:
    """The pack's points, and the cell of the grid that each comes from."""
    count, shore = len(grid.points), grid.shore
    offshore = (shore == -2) & (np.arange(count) % 4 != 0) & ~grid.lake
    kept = np.flatnonzero((grid.land & (shore != -2)) | (shore == COASTAL_WATER) | offshore)
    low, high = _neighbours(np.vstack([grid.points, boundary]))
    at_rim = np.zeros(count, bool)
    at_rim[low[(low < count) & (high >= count)]] = True
    low, high = low[high < count], high[high < count]
    apart = grid.points[high] - grid.points[low]
    added = (np.abs(shore[low]) == 1) & (shore[low] == shore[high]) & ~at_rim[low]
    added &= np.isin(low, kept) & (apart[:, 1] ** 2 + apart[:, 0] ** 2 >= grid.spacing**2)
    low, apart = low[added], apart[added]
    # The file does not say at which neighbour a cell's added points start, so up to three of them
    # may trade places. They go round it clockwise.
    turn = np.arctan2(apart[:, 0], -apart[:, 1]) % (2 * np.pi)
    sources = np.concatenate([kept, low])
    order = np.lexsort((np.concatenate([np.full(len(kept), -1), turn]), sources))
    return np.vstack([grid.points[kept], grid.points[low] + apart / 2])[order], sources[order]


def _neighbours(points: Floats) -> NDArray[Any]:
    """[lower, higher]: the indices at the ends of each edge of the Delaunay triangulation."""
    edges = shapely.delaunay_triangles(shapely.multipoints(points), only_edges=True)
    known, ends = points @ (1, 1j), shapely.get_coordinates(edges) @ (1, 1j)
    order = np.argsort(known)
    return np.sort(order[np.searchsorted(known[order], ends)].reshape(-1, 2), axis=1).T


def matched(expected: Bools, saved: Bools) -> Ints | None:
    """For each expected cell, the saved one. Both say which cells are land.

    Rounding can give the generator a few more cells or fewer, so each run of land or water is
    paired with its like. None if they are too unlike for that.
    """
    if len(expected) == len(saved):
        return np.arange(len(saved))
    ours, theirs = (
        np.flatnonzero(np.r_[True, at[1:] != at[:-1], True]) for at in (expected, saved)
    )
    if len(ours) != len(theirs) or not len(saved):
        return None
    return np.interp(np.arange(len(expected)), ours, theirs).astype(np.int64)


def biomes_by_climate(heat: Ints, rain: Ints) -> Ints:
    """A guess, by the generator's usual numbers, for a file whose own biomes cannot be had."""
    rules = (
        (heat < -5, 11),
        ((heat < 3) & (rain < 8), 10),
        (heat < 5, 9),
        ((heat > 22) & (rain < 4), 1),
        (rain < 3, 2),
        ((heat > 18) & (rain < 8), 3),
        (rain < 8, 4),
        ((heat > 19) & (rain < 16), 5),
        (heat > 19, 7),
        (rain < 16, 6),
    )
    return np.select([where for where, _ in rules], [biome for _, biome in rules], 8)
