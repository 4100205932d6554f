"""Plotting a route from where the party believes it is, and walking it step by step."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex, line, turned
from hexdesk.rules.game import Situation
from hexdesk.rules.journal import Step
from hexdesk.rules.maps.plans import NO_TRAVEL
from hexdesk.rules.travel.passage import barred_words, off_the_map, walking
from hexdesk.rules.travel.search import RouteSearch
from hexdesk.rules.travel.ways import class_of


def plot(now: Situation[Any, Any], goal: Hex, pace: str = "") -> list[Hex]:
    """The quickest run of hexes from the believed position to the goal, both included.

    Its last move may be one that they can only make on foot, such as a landing.
    """
    if now.world.settings.plan:
        raise Refusal(NO_TRAVEL)
    game, usable = now.game, (*now.way.terrain, *walking(now).terrain)
    if off_the_map(now, goal) or class_of(now.world.terrain_at(goal)) not in usable:
        raise Refusal(f"That route leads {barred_words(now, goal)}")
    # A lost party may believe that it is off the map, and then heads straight back.
    straight = line(now.journey.believed, goal)
    outside = next(at for at, place in enumerate(straight) if now.grid.contains(place))
    begin = max(outside - 1, 0)
    search = RouteSearch(
        now.world,
        now.way,
        lambda terrain: game.move_cost(now, terrain, pace),
        game.guided_share(now),
        None if begin else game.move_under_way(now),
    )
    return straight[:begin] + search.quickest(straight[begin], goal)


def directions(route: Sequence[Hex]) -> list[int]:
    return [here.direction_to(there) or 0 for here, there in pairwise(route)]


def straight_course(ahead: Sequence[int]) -> tuple[int, ...]:
    """The one or two neighbouring directions in which a route's first straight stretch runs."""
    first = ahead[0]
    other = next((direction for direction in ahead if direction != first), None)
    return (first, other) if other in (turned(first, -1), turned(first, 1)) else (first,)


def step_along(now: Situation[Any, Any], route: Sequence[Hex], pace: str = "") -> Step | None:
    """The next step on a plotted route. None once they have arrived, or have left it."""
    if now.journey.believed not in route[:-1]:
        return None
    ahead = directions(route[route.index(now.journey.believed) :])
    words = (pace,) if pace else ()
    move = Step(verb="go", direction=ahead[0], words=words, course=straight_course(ahead))
    return now.game.before_route_move(now, move) or move
