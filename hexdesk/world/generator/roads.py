"""Roads between neighbouring settlements."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from hexdesk.grid.hexes import edge_bit
from hexdesk.world.generator.lattice import Array, CheapestPaths, Lattice


class RoadNetwork:
    """Lays roads between settlements. Where two run together, the shared edges are laid once."""

    def __init__(self, lattice: Lattice, laid: Array) -> None:
        """`laid` has each cell's mask of the edges that roads already cross."""
        self._lattice = lattice
        self._edges = {
            _edge(cell, other)
            for cell in np.flatnonzero(laid).tolist()
            for direction, other in enumerate(lattice.adjacent(cell), 1)
            if laid.item(cell) & edge_bit(direction)
        }

    def join(self, reach: CheapestPaths, joined: int = 0) -> list[list[int]]:
        """New ways between the sources. The first `joined` of them need none among themselves."""
        links = list(self._links(reach))
        costs: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for cost, one, other, _, _ in links:
            costs[one][other] = costs[other][one] = cost
        runs: list[list[int]] = []
        for cost, one, other, cell, beyond in links:
            # A link is needless where a third place is nearer to both of its ends.
            needless = any(
                first < cost and costs[third].get(other, cost) < cost
                for third, first in costs[one].items()
            )
            if not needless and other >= joined:
                runs += self._lay(
                    [*reversed(reach.path_to_source(cell)), *reach.path_to_source(beyond)]
                )
        return runs

    def _links(self, reach: CheapestPaths) -> Iterator[tuple[int, int, int, int, int]]:
        """The cheapest crossing between each two territories: cost, sources and the two cells."""
        source = reach.source
        border = np.flatnonzero((source >= 0) & (self._lattice.dilated(source + 1) > source + 1))
        around = self._lattice.neighbours(border)
        at, side = np.nonzero(source[around] > source[border, None])
        cells, beyond = border[at], around[at, side]
        cost, one, other = reach.cost[cells] + reach.cost[beyond], source[cells], source[beyond]
        pairs: Array = one.astype(np.int64) << 32 | other
        order = np.argsort(cost, kind="stable")
        best = order[np.sort(np.unique(pairs[order], return_index=True)[1])]
        return zip(
            *(part[best].tolist() for part in (cost, one, other, cells, beyond)), strict=True
        )

    def _lay(self, path: list[int]) -> list[list[int]]:
        runs: list[list[int]] = []
        for cell, onward in pairwise(path):
            if (edge := _edge(cell, onward)) not in self._edges:
                self._edges.add(edge)
                if not runs or runs[-1][-1] != cell:
                    runs.append([cell])
                runs[-1].append(onward)
        return runs


def _edge(one: int, other: int) -> int:
    return one << 32 | other if one < other else other << 32 | one
