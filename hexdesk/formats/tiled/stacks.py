"""Several layers as one: each different pile of tiles in a hex gets a number."""

from collections.abc import Callable

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.formats.imported import Report
from hexdesk.formats.tiled.art import LayerTile
from hexdesk.formats.tiled.cells import Gids

Stack = tuple[LayerTile, ...]  # bottom first

MOST_MIXTURES = 500
_MOST_COMPARED = 20_000
_TALLEST = 14  # tiles between the bottom one and the top


class TileStacks:
    """Flattens layers: `cells` holds each hex's index into `stacks`, the distinct piles."""

    def __init__(
        self, size: int, hides: Callable[[LayerTile, LayerTile], bool], report: Report
    ) -> None:
        self.cells = np.zeros(size, np.int64)
        self.stacks: list[Stack] = [()]
        self._hides, self._report = hides, report

    def add(self, gids: Gids, layer_tile_of: Callable[[int], LayerTile]) -> None:
        """Add a layer on top.

        Past `MOST_MIXTURES`, a rare pile becomes a common one with its top.
        """
        filled = np.flatnonzero(gids)
        keys = self.cells[filled] << 32 | gids.take(filled)
        pairs, counts = np.unique(keys, return_counts=True)
        tops, top_of = np.unique(pairs & 0xFFFFFFFF, return_inverse=True)
        layer_tiles = [layer_tile_of(gid) for gid in tops.tolist()]

        numbers = {stack: number for number, stack in enumerate(self.stacks)}
        room = MOST_MIXTURES
        commonest = np.full(len(tops), -1)  # by top tile
        results = np.full(len(pairs), -1)
        order = np.argsort(-counts, kind="stable")
        firsts = np.unique(top_of[order], return_index=True)[1]
        for index in order[np.union1d(firsts, np.arange(len(pairs))[:_MOST_COMPARED])].tolist():
            top, below = top_of[index], self.stacks[pairs[index] >> 32]
            layer_tile = layer_tiles[top]
            showing = [one for one in below if not self._hides(layer_tile, one)]
            stack = (*showing[:1], *showing[1:][-_TALLEST:], layer_tile)
            if stack not in numbers and len(stack) > 1:
                if room <= 0 and commonest[top] >= 0:
                    continue
                room -= 1
            results[index] = numbers.setdefault(stack, len(numbers))
            if commonest[top] < 0:
                commonest[top] = results[index]
        if (rare := results < 0).any():
            results[rare] = commonest[top_of[rare]]
            self._report.add(
                f"There are over {MOST_MIXTURES} different piles of tiles, so in the rarest ones "
                "the top tile lies on what it usually lies on"
            )
        self.cells[filled] = results[np.searchsorted(pairs, keys)]
        self._keep_used(list(numbers))

    def _keep_used(self, stacks: list[Stack]) -> None:
        used = np.bincount(self.cells, minlength=len(stacks)) > 0
        used[0] = True
        self.stacks = [stack for stack, kept in zip(stacks, used.tolist(), strict=True) if kept]
        self.cells = (np.cumsum(used) - 1)[self.cells]
        check_variety(len(self.stacks))


def check_variety(count: int) -> None:
    if count > MAX_LAYER_ID:
        raise Refusal(f"there are too many different tiles; the limit is {MAX_LAYER_ID:,}")
