"""Where a world's sites lie, as arrays."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Ints, to_arrays
from hexdesk.render.geometry.hexagons import centres
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Site
from hexdesk.world.world import World

CENTRE = 6  # the spot after the six sextants
_HEX_BITS = 25  # for either coordinate, within a site's sort key


class SiteTable:
    """Each array has one entry for each of `sites`, in the same order."""

    def __init__(self, world: World, sites: list[Site], earlier: "SiteTable | None" = None) -> None:
        """Given an earlier table of the same grid, it reads only the sites that differ."""
        self.sites = sites
        head, tail = _common_ends(sites, earlier.sites) if earlier else (0, 0)
        arrays = _read(world, sites[head : len(sites) - tail])
        if earlier:
            rest = len(earlier.sites) - tail
            pairs = zip(earlier._arrays, arrays, strict=True)
            arrays = [np.concatenate([old[:head], new, old[rest:]]) for old, new in pairs]
        self._arrays: list[NDArray[Any]] = arrays
        self.columns, self.rows, self.spots, self.ranks, self.sort_keys, self.points = arrays[:-1]
        self.has_placed_name = arrays[-1]

    def crowds(self, indices: Ints) -> Ints:
        """For some sites, how many there are in the hex of each."""
        rows = self.rows[indices]
        level = (self.rows >= rows.min(initial=2**62)) & (self.rows <= rows.max(initial=-(2**62)))
        hexes = np.sort(self.columns[level] << _HEX_BITS | self.rows[level] % 2**_HEX_BITS)
        own = self.columns[indices] << _HEX_BITS | rows % 2**_HEX_BITS
        crowds: Ints = hexes.searchsorted(own, "right") - hexes.searchsorted(own)
        return crowds


def differences(old: Sequence[object], new: Sequence[object]) -> tuple[list[int], list[int]]:
    """For each list, the indices of the objects that the other does not hold just as often."""
    head, tail = _common_ends(old, new)
    before, after = (Counter(map(id, of[head : len(of) - tail])) for of in (old, new))
    gone, come = (
        [i for i in range(head, len(of) - tail) if before[id(of[i])] != after[id(of[i])]]
        for of in (old, new)
    )
    return gone, come


def _common_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How many objects two lists share at their heads, and then at their tails."""
    both = min(len(one), len(other))
    head = next(compress(count(), map(is_not, one, other)), both)
    tail = next(compress(range(both - head), map(is_not, reversed(one), reversed(other))), None)
    return head, both - head if tail is None else tail


def _read(world: World, sites: list[Site]) -> list[NDArray[Any]]:
    q, r = to_arrays(map(attrgetter("hex"), sites))
    sextants = np.array([site.sextant or 0 for site in sites], np.int64)
    by_kind = {key: kind.rank for key, kind in site_kinds().items()}
    ranks = np.array([by_kind.get(site.kind, 1) for site in sites], np.int64)
    # The lowest is placed first. The hash keeps chains of annotations that wait on others short.
    sort_keys = (3 - ranks) * 101 + (q * 7919 + r * 6271) % 101
    sort_keys = (((sort_keys << _HEX_BITS) + q << _HEX_BITS) + r << 3) + sextants
    spots = (sextants - 1) % 7
    offsets = [complex(*world.grid.spot(ORIGIN, sextant)) for sextant in (*DIRECTIONS, None)]
    points = centres(world.grid, q, r) + np.take(offsets, spots)
    if world.settings.plan:
        points += [complex(*site.offset) for site in sites]
    placed = np.array([bool(site.lettering and site.lettering.offset) for site in sites], bool)
    return [*world.grid.to_offset(q, r), spots, ranks, sort_keys, points, placed]
