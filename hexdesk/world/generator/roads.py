"""Roads between neighbouring settlements."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from hexdesk.world.generator.lattice import Array, Lattice, Spread


class Network:
    """Remembers the edges in use, so that ways which run together are laid only once."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._edges: set[tuple[int, int]] = set()

    def join(self, reach: Spread, joined: int = 0) -> list[list[int]]:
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
            if not needless and max(one, other) >= joined:
                runs += self._lay([*reversed(reach.way(cell)), *reach.way(beyond)])
        return runs

    def _links(self, reach: Spread) -> Iterator[tuple[int, int, int, int, int]]:
        """The cheapest crossing between each two territories: cost, sources and the two cells."""
        source, sides = reach.source, []
        claimed = (source >= 0) & self._lattice.inside
        for direction, other in zip(range(3), self._lattice.around(source), strict=False):
            cells = np.flatnonzero(claimed & (other >= 0) & (other != source))
            sides.append((cells, self._lattice.neighbours(cells)[:, direction]))
        cells, beyond = np.concatenate(sides, axis=1)
        cost, one, other = reach.cost[cells] + reach.cost[beyond], source[cells], source[beyond]
        pairs: Array = np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other)
        order = np.argsort(cost, kind="stable")
        best = order[np.sort(np.unique(pairs[order], return_index=True)[1])]
        return zip(
            *(part[best].tolist() for part in (cost, one, other, cells, beyond)), strict=True
        )

    def _lay(self, way: list[int]) -> list[list[int]]:
        runs = []
        for laid, stretch in groupby(pairwise(way), self._edges.__contains__):
            if not laid:
                edges = list(stretch)
                runs.append([edges[0][0], *(end for _, end in edges)])
        self._edges.update(pairwise(way), pairwise(reversed(way)))
        return runs
