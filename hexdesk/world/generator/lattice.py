"""A map's hexes as flat arrays with a rim one hex wide, so that no step needs a bounds check."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, Bools, Hex, Ints, from_arrays

Array = NDArray[Any]
NOWHERE = -1
_BAND_BYTES = 1 << 18


def bands(start: int, stop: int, bytes_each: int) -> Iterator[slice]:
    """Slices small enough for the processor's cache, which is quicker than whole arrays."""
    step = max(_BAND_BYTES // bytes_each, 1)
    return (slice(at, min(at + step, stop)) for at in range(start, stop, step))


class CheapestPaths(NamedTuple):
    """For each cell, the cheapest path to any of several sources; NOWHERE where there is none."""

    cost: Array
    back: Array  # the next cell on the way, which is strictly cheaper
    source: Array  # the position of that source among those given

    def path_to_source(self, cell: int) -> list[int]:
        """From a cell that was reached to its source, both included."""
        run = [cell]
        while (cell := self.back.item(cell)) != NOWHERE:
            run.append(cell)
        return run


class Lattice:
    """Neighbours, dilation and path search over flat arrays. A cell is an index into them."""

    def __init__(self, inner: Grid) -> None:
        self.grid = grid = Grid.covering(inner, inner.area.grown(1))
        self.size = grid.columns * grid.rows
        self.inside: Bools = np.pad(np.ones(inner.shape, bool), 1).reshape(-1)
        row, column = np.indices(grid.shape, sparse=True)
        self._odd: Bools = np.broadcast_to(
            (column if grid.flat else row) % 2 == 1, grid.shape
        ).ravel()
        self._even_lines, self._odd_lines = self.inside & ~self._odd, self.inside & self._odd
        self._steps = [self._steps_from(parity) for parity in (0, 1)]
        self._step_table = np.array(self._steps)

    def _steps_from(self, parity: int) -> list[int]:
        grid = self.grid
        place = grid.hex(grid.first_column + parity, grid.first_row + parity)
        cells = (grid.cell(place.step(direction)) for direction in DIRECTIONS)
        return [(row - parity) * grid.columns + column - parity for row, column in cells]

    def cropped(self, field: Array) -> Array:
        """Without the rim, shaped like a layer."""
        return field.reshape(self.grid.shape)[1:-1, 1:-1].copy()

    def places(self, cells: Sequence[int] | Ints) -> list[Hex]:
        return from_arrays(*self.grid.hexes(np.asarray(cells, np.int64)))

    def points(self, cells: Sequence[int] | Ints) -> Array:
        """The centres in map units, as complex numbers."""
        x, y = self.grid.centre(*self.grid.hexes(np.asarray(cells, np.int64)))
        return np.asarray(x + 1j * y, np.complex64)

    def mask(self, cells: Sequence[int] | Ints) -> Bools:
        marked = np.zeros(self.size, bool)
        marked[np.asarray(cells, np.int64)] = True
        return marked

    def adjacent(self, cell: int) -> list[int]:
        """One cell's neighbours, in the order of the directions."""
        return [cell + step for step in self._steps[self._odd.item(cell)]]

    def neighbours(self, cells: Ints) -> Ints:
        """A row of six for each cell."""
        around: Ints = self._step_table.take(self._odd.take(cells), axis=0)
        around += cells[:, None]
        return around

    def dilated(self, field: Array) -> Array:
        """The greatest of each cell and its neighbours, which grows a mask by one hex."""
        return self._combined(field, np.maximum)

    def count_around(self, mask: Bools) -> Array:
        ones = mask.view(np.uint8)
        counts: Array = self._combined(ones, np.add) - ones
        return counts

    def _combined(self, field: Array, combine: np.ufunc) -> Array:
        """Each cell combined with its neighbours; 0 must be neutral. The rim is unchanged."""
        rim = self.grid.columns + 1
        even, odd = map(set, self._steps)
        combined = field.copy()
        for band in bands(rim, self.size - rim, field.itemsize):
            for steps, whose in (
                (even & odd, self.inside),
                (even - odd, self._even_lines),
                (odd - even, self._odd_lines),
            ):
                others = reduce(combine, (field[band.start + by : band.stop + by] for by in steps))
                combine(combined[band], others * whose[band], out=combined[band])
        return combined

    def nearness(self, mask: Bools, reach: int) -> Array:
        """1 in the mask, falling evenly to 0 just beyond `reach` hexes from it."""
        total = mask.astype(np.uint8)
        for _ in range(reach):
            mask = self.dilated(mask)
            total += mask
        return total / np.float32(reach + 1)

    def cheapest_paths(
        self,
        sources: Ints,
        entry_costs: Array,
        limit: int | None = None,
        kinds: Array | None = None,
    ) -> CheapestPaths:
        """Dijkstra's search, a whole wavefront at a time. An entry cost of 0 closes a cell.

        Costs belong to cells, not edges, so the first wave to touch a cell is its cheapest. With
        `kinds`, a path keeps to cells of its source's kind.
        """
        cost, back, source = (np.full(self.size, NOWHERE, np.int32) for _ in range(3))
        cost[sources], source[sources] = 0, np.arange(len(sources))
        unseen = (entry_costs > 0) & self.inside
        unseen[sources] = False
        waiting, due = sources, np.zeros(len(sources), np.int32)
        while len(waiting):
            now = due.min()
            if limit is not None and now > limit:
                break
            is_due = due == now
            front, later = waiting[is_due], ~is_due
            around = self.neighbours(front).reshape(-1)
            hits = np.flatnonzero(unseen.take(around, mode="clip"))
            cells, parents = around[hits], front[hits // 6]
            if kinds is not None:
                alike = kinds.take(cells) == kinds.take(parents)
                cells, parents = cells[alike], parents[alike]
            back[cells] = parents
            won = back.take(cells) == parents  # several may touch a cell at once
            cells = cells[won]
            unseen[cells] = False
            source[cells] = source.take(parents[won])
            cost[cells] = arrivals = now + entry_costs.take(cells)
            waiting = np.concatenate([waiting[later], cells])
            due = np.concatenate([due[later], arrivals])
        return CheapestPaths(cost, back, source)
