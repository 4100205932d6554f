"""Moves that take a fraction of a game's unit of time, be that an hour or a watch.

The clock counts whole units. What a move leaves over is carried on the journey and added to the
next, so two moves of half a watch take one watch, and three of 4/3 hours take four hours.
"""

import math
from typing import Any

from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.travel.ways import WayOfTravel

_ROUNDING = 1e-9  # thirds must add up to a whole


def time_share(now: Situation[Any, Any], way: WayOfTravel | None = None) -> float:
    """What multiplies the game's own price of a move, by this way or else by the party's."""
    way = way or now.way
    return way.path_share / (now.scale * (1 if way.counts_as in now.game.own_ways else way.speed))


def whole_units(carried: float, cost: float) -> tuple[int, float]:
    """The units that a move puts on the clock, and the fraction that is carried after it."""
    whole = math.floor(carried + cost + _ROUNDING)
    left = carried + cost - whole
    return whole, left if left > _ROUNDING else 0


def charge_move(turn: Turn[Any, Any], cost: float) -> int:
    """Carry the fraction on the journey. The game must pass the whole units, which may be none."""
    whole, left = whole_units(turn.journey.fraction, cost)
    turn.update(fraction=left)
    return whole
