"""Moves on a detail map add up to legs, each as long as one hex of the outermost map.

A game makes its checks for a hex of travel once in each leg. Elsewhere, each move is a whole leg.
"""

from typing import Any

from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.maps.outer_maps import last_inside
from hexdesk.rules.travel.move_time import whole_units
from hexdesk.world.maps import details_of


def move_length(now: Situation[Any, Any], direction: int) -> float:
    """In hexes of this map: 1, unless it sets out from where they have just left a detail map.

    It goes by where they believe they are, since the players hear how long it takes.
    """
    if not (left := last_inside(now)):
        return 1
    parts = details_of(now.contents.maps, now.journey.map)[left.map].parts
    goal = parts.centre(now.journey.believed.step(direction))
    return max(left.hex.plus(left.error).distance(goal), 1) / parts.scale


def walk_leg(turn: Turn[Any, Any], length: float) -> int:
    """Count a move of so many of this map's hexes. Returns how many legs it completes."""
    legs, walked = whole_units(turn.journey.leg, length / turn.scale)
    turn.update(leg=walked)
    return legs


def legs_along(now: Situation[Any, Any], moves: int) -> list[int]:
    """Which of the next moves would each complete a leg, counted from 1."""
    done = [whole_units(now.journey.leg, count / now.scale)[0] for count in range(moves + 1)]
    return [count for count in range(1, moves + 1) if done[count] > done[count - 1]]
