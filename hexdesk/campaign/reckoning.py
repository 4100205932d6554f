"""What the players' own reckoning adds to their map: their sight, their trail and their sextants.

All of it is worked out on their map, at the place where they believe they are. It never reads
the GM's, so it can tell them nothing of a veer or of unknown ground.
"""

from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.hexes import Bools, Hex, to_arrays
from hexdesk.rules.game import Situation
from hexdesk.rules.state import Journey
from hexdesk.rules.view import View
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.players import PlayersMap

TRAIL_SHOWN = 60  # hexes


@dataclass(frozen=True, eq=False)
class Reckoning:
    """Both arrays are shaped like the layers of the players' map."""

    in_sight: Bools
    sextants: NDArray[np.uint16]  # with the bits of `CROSSED` and `SEARCHED`
    trail: tuple[tuple[Hex, Hex], ...]  # their latest moves, the oldest first

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Reckoning)
            and self.trail == other.trail
            and np.array_equal(self.in_sight, other.in_sight)
            and np.array_equal(self.sextants, other.sextants)
        )

    __hash__ = None  # type: ignore[assignment]


def reckoning_of(now: Situation[Any, Any], built: PlayersMap, knowledge: Knowledge) -> Reckoning:
    grid, known = built.world.grid, built.levels > 0
    sextants = np.zeros(grid.shape, np.uint16)
    cells, inside = grid.indices(*unpack(knowledge.covered.keys))
    sextants.put(cells[inside], knowledge.covered.values[inside])
    return Reckoning(_in_sight(now, built) & known, sextants * known, _trail(now.journey, built))


def _in_sight(now: Situation[Any, Any], built: PlayersMap) -> Bools:
    world, journey = built.world, now.journey
    seen = np.zeros(world.grid.shape, bool)
    if world.grid.contains(journey.believed):
        supposed = copy(now)
        supposed.world, supposed.grid = world, world.grid
        supposed.journey = journey.model_copy(update={"hex": journey.believed})
        sky, rules = now.game.sky(supposed), now.rules.sight
        view = View(world, Knowledge(), rules, journey.believed, sky, journey.climb, now.scale)
        seen.put(world.grid.indices_inside(*view.hexes), True)
    return seen


def _trail(journey: Journey, built: PlayersMap) -> tuple[tuple[Hex, Hex], ...]:
    """A move is left out if the GM has since hidden either of its hexes."""
    footfalls = journey.trail[-TRAIL_SHOWN - 1 :]
    cells, inside = built.world.grid.indices(*to_arrays(at.hex for at in footfalls))
    walked = (inside & (built.levels.take(cells) >= Level.VISITED)).tolist()
    places = [
        at.hex if shown and at.map == journey.map else None
        for at, shown in zip(footfalls, walked, strict=True)
    ]
    moves = pairwise(places)
    return tuple((one, other) for one, other in moves if one and other and one.distance(other) == 1)
