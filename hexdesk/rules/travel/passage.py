"""Where a party can go by its way of travel, and the ways out when it cannot."""

from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex, edge_bit
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.journal import Action, Overrulable
from hexdesk.rules.maps.entering import leave_action
from hexdesk.rules.travel.changing import change_way, within_reach
from hexdesk.rules.travel.ways import FOOT, GUIDES, PathShares, WayOfTravel, afloat, way_with_id
from hexdesk.rules.words import ground
from hexdesk.world.catalogue import players_title
from hexdesk.world.things import PathKind
from hexdesk.world.world import World

# The words of a move that overrule a refusal: any open water, or the very hex that it declares.
BOATS, ANYWAY = "boats", "anyway"


def followed(now: Situation[Any, Any], place: Hex, direction: int) -> PathKind | None:
    """The road or river that joins a hex to its neighbour."""
    edges = now.world.paths.edges
    return next((kind for kind in GUIDES if edges(place, kind) & edge_bit(direction)), None)


def followed_name(now: Situation[Any, Any], place: Hex, direction: int) -> str:
    """What the GM calls the kind of path that is `followed`, or nothing."""
    kind, bit = followed(now, place, direction), edge_bit(direction)
    masks = now.world.paths.open_masks(kind) if kind else {}
    ways = sorted(way for way, mask in masks.items() if mask[now.grid.cell(place)] & bit)
    return ways[-1].name.lower() if ways else ""


def walking(now: Situation[Any, Any]) -> WayOfTravel:
    return way_with_id(now.contents.ways, FOOT)


def way_for(now: Situation[Any, Any], place: Hex, direction: int) -> WayOfTravel:
    """What prices a move. Where their own way cannot go, they are no quicker than on foot."""
    way = now.way if now.way.can_go(now.world, place, direction) else walking(now)
    share = PathShares(now.world, way).of(place, direction)
    return way if share == 1 else way.but(path_share=share)


def barred_ground(world: World, way: WayOfTravel, place: Hex) -> str:
    if afloat(world, place) and not way.floats:
        return "open water"
    return f"{ground(world, place)}, which their way of travel ({way.name}) cannot use"


def off_the_map(now: Situation[Any, Any], place: Hex) -> bool:
    """So is what lies beyond the hexes that a detail map refines, unless the GM has painted it."""
    detail = now.contents.maps[now.journey.map].detail
    return not now.grid.contains(place) or bool(
        detail
        and not now.world.terrain_at(place)
        and detail.parts.parent(place) not in detail.refined
    )


def barred_words(now: Situation[Any, Any], place: Hex) -> str:
    """into open water"""
    if off_the_map(now, place):
        return "off the map"
    return f"into {barred_ground(now.world, now.way, place)}"


def barrier(now: Situation[Any, Any], direction: int, words: tuple[str, ...] = ()) -> str | None:
    """What keeps the party out of a neighbouring hex."""
    world, place = now.world, now.journey.hex.step(direction)
    if not off_the_map(now, place) and (
        now.way.can_go(world, now.journey.hex, direction)
        or (BOATS in words and afloat(world, place))
    ):
        return None
    return barred_words(now, place)


def change_before_move(turn: Turn[Any, Any]) -> None:
    """A move's text names a way of travel to change to first."""
    if turn.step.text:
        change_way(turn)


def check_passage(turn: Turn[Any, Any], direction: int) -> Hex:
    """The neighbour that a declared move leads to, or a refusal."""
    place: Hex = turn.journey.hex.step(direction)
    if problem := barrier(turn, direction, turn.step.words):
        message = f"Going {turn.grid.heading(direction)} leads {problem}"
        if off_the_map(turn, place):
            if leave := leave_action(turn):
                raise Overrulable(f"{message}: they must leave it first", leave)
            raise Refusal(message)
        if ANYWAY not in turn.step.words:
            raise Overrulable(message, *_ways_out(turn, direction))
    return place


def _ways_out(turn: Turn[Any, Any], direction: int) -> list[Action]:
    step, world, here = turn.step, turn.world, turn.journey.hex
    changes = {way: f"Take {players_title(site)} and go" for _, site, way in within_reach(turn)}
    changes[walking(turn)] = "Land and go on foot" if turn.way.floats else "Go on foot"
    offers = [
        Action(label=label, step=step.but(text=way.name))
        for way, label in changes.items()
        if way.can_go(world, here, direction)
    ]
    if afloat(world, here.step(direction)) and not turn.way.floats:
        return [*offers, Action(label="Go by boat", step=step.but(words=(*step.words, BOATS)))]
    return [*offers, Action(label="Go anyway", step=step.but(words=(*step.words, ANYWAY)))]
