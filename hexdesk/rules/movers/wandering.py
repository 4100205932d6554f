"""Seeded wandering that can be read at any step without playing those before it.

It goes in rounds of one length, each out from home and back, and each with a seed of its own.
"""

import random
from collections.abc import Callable
from functools import lru_cache

from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, STEPS, Hex, disc, from_arrays

_ROUND = 4  # radii: enough to reach the rim by a crooked way, and to come back


def distances(start: Hex, can_go: Callable[[Hex, int], bool]) -> dict[Hex, int]:
    """The moves to each hex that can be reached, nearest first."""
    found, waiting = {start: 0}, [start]
    for place in waiting:
        for direction in DIRECTIONS:
            if (beside := place.step(direction)) not in found and can_go(place, direction):
                found[beside] = found[place] + 1
                waiting.append(beside)
    return found


class Range:
    """The hexes that can be wandered, as offsets from home. Get one from `range_of`."""

    def __init__(self, radius: int, barred: frozenset[Hex]) -> None:
        free = set(from_arrays(*disc(radius))) - barred
        self._far = distances(ORIGIN, lambda place, way: place.step(way) in free)
        self._choices: dict[Hex, tuple[list[Hex], list[Hex], list[Hex]]] = {}
        self.length = _ROUND * radius

    def _around(self, place: Hex) -> tuple[list[Hex], list[Hex], list[Hex]]:
        """The neighbours that are no nearer to home, those no further, and those nearer."""
        far, own = self._far, self._far[place]
        beside = [at for step in STEPS.values() if (at := place.plus(step)) in far]
        choices = self._choices[place] = (
            [at for at in beside if far[at] >= own] or [place],
            [at for at in beside if far[at] <= own] or [place],
            [at for at in beside if far[at] < own] or [place],
        )
        return choices

    def round(self, seed: int, number: int) -> list[Hex]:
        # `random()` is the one method whose results Python promises to keep between versions.
        draw = random.Random(seed * 1_000_003 + number).random
        outward = self.length * (0.35 + 0.4 * draw())
        hexes = [place := ORIGIN]
        for step in range(1, self.length):
            out, level, home = self._choices.get(place) or self._around(place)
            spare = self.length - step - self._far[place]
            choices = home if spare < 0 else out if step < outward and spare else level
            hexes.append(place := choices[int(draw() * len(choices))])
        return hexes


range_of = lru_cache(maxsize=1024)(Range)
