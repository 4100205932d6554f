"""Dividing each hex into small ones, `scale` of them from one centre to the next.

The hex (q, r) has the small hex (scale * q, scale * r) at its centre. Every small hex belongs to
one large hex, its parent, and every parent has `scale` squared of them.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Hex, Ints, disc, from_arrays, nearest
from hexdesk.grid.layout import Layout

_LAYOUT = Layout()  # sextants have the same numbers in both orientations


@dataclass(frozen=True)
class Subdivision:
    """Converts places between the two sizes. Get one from `subdivision`, which keeps its tables."""

    scale: int

    def centre(self, parent: Hex) -> Hex:
        return Hex(parent.q * self.scale, parent.r * self.scale)

    @cached_property
    def _carries(self) -> tuple[Ints, Ints]:
        """By remainders. The nudge gives a small hex on an edge to the same side everywhere."""
        q, r = np.indices((self.scale, self.scale)) / self.scale
        return nearest(q - 2e-6, r - 1e-6)

    def parents(self, q: Ints, r: Ints) -> tuple[Ints, Ints]:
        rest = q % self.scale, r % self.scale
        return q // self.scale + self._carries[0][rest], r // self.scale + self._carries[1][rest]

    def parent(self, place: Hex) -> Hex:
        (q, rest_q), (r, rest_r) = divmod(place.q, self.scale), divmod(place.r, self.scale)
        more_q, more_r = (carry.item(rest_q, rest_r) for carry in self._carries)
        return Hex(q + more_q, r + more_r)

    @cached_property
    def offsets(self) -> tuple[Ints, Ints]:
        """From a parent's centre to each of its small hexes, nearest first."""
        q, r = np.indices((self.scale, self.scale), np.int64).reshape(2, -1)
        q, r = (
            at - self.scale * carry.ravel() for at, carry in zip((q, r), self._carries, strict=True)
        )
        order = np.argsort(q * q + q * r + r * r, kind="stable")
        return q[order], r[order]

    def children(self, q: Ints, r: Ints) -> tuple[Ints, Ints]:
        """A row for each parent, in the order of `offsets`."""
        across, down = self.offsets
        return q[:, None] * self.scale + across, r[:, None] * self.scale + down

    def covering(self, q: Ints, r: Ints) -> tuple[Ints, Ints]:
        """As `children`, with the neighbours' small hexes that lie across the edges."""
        across, down = disc(self.scale)
        reach = np.abs([2 * across + down, across + 2 * down, across - down]).max(axis=0)
        across, down = across[reach <= self.scale], down[reach <= self.scale]
        return q[:, None] * self.scale + across, r[:, None] * self.scale + down

    def sextant(self, offset: Hex, sextant: int | None = None) -> int | None:
        """The part of a parent that holds the small hex at this offset, or one of its sextants."""
        if offset == ORIGIN and self.scale == 2:  # too few small hexes for each sextant to have one
            return sextant
        x, y = _LAYOUT.centre(*offset)
        return _LAYOUT.sextant_at(x / self.scale, y / self.scale, ORIGIN)

    @cached_property
    def offsets_by_sextant(self) -> dict[int | None, list[Hex]]:
        """Those nearest to where a site is drawn come first."""
        parts: dict[int | None, list[Hex]] = {sextant: [] for sextant in (None, *DIRECTIONS)}
        for offset in from_arrays(*self.offsets):
            parts[self.sextant(offset)].append(offset)
        for sextant, offsets in parts.items():
            spot = [self.scale * part for part in _LAYOUT.spot(ORIGIN, sextant)]
            offsets.sort(key=lambda offset: round(math.dist(_LAYOUT.centre(*offset), spot), 6))
        return parts

    def crossing(self, parent: Hex, direction: int) -> tuple[Hex, Hex]:
        """The last small hex on the straight way to a neighbour's centre, and the first beyond."""
        last = self.centre(parent)
        while self.parent(last.step(direction)) == parent:
            last = last.step(direction)
        return last, last.step(direction)


subdivision = cache(Subdivision)


def scaled_down(distance: int, scale: int) -> int:
    """A distance in small hexes as one in large hexes. Halves round down."""
    return (distance + (scale - 1) // 2) // scale


def scaled_up(distance: int, scale: int) -> int:
    """The most small hexes that `scaled_down` makes this distance."""
    return distance * scale + scale // 2
