"""Where a party on a detail map is on the maps around it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from hexdesk.grid.hexes import ORIGIN, Hex, to_arrays
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.journal import Kind
from hexdesk.sight.level import Level
from hexdesk.sight.seeing import Standpoint, see_hexes
from hexdesk.world.maps import details_of, outermost, refinements


class MapPosition(NamedTuple):
    """A true hex of a map, and how far from it the party believes itself."""

    map: int
    hex: Hex
    error: Hex = ORIGIN


def outer_positions(now: Situation[Any, Any], place: Hex | None = None) -> Iterator[MapPosition]:
    """Of the party, or of another of its map's hexes: on the parent first. Most maps have none."""
    place, error = place or now.journey.hex, now.journey.error
    for detail, parent in refinements(now.contents.maps, now.journey.map):
        place, error = detail.parent_hex(place), detail.error_on_parent(place, error)
        yield MapPosition(parent, place, error)


def visit_outer_hexes(turn: Turn[Any, Any]) -> None:
    for map_id, place, error in outer_positions(turn):
        world, knowledge = turn.contents.worlds[map_id], turn.play.knowledge.of(map_id)
        standpoint = Standpoint(error, turn.moment)
        turn.apply(see_hexes(world, knowledge, *to_arrays([place]), Level.VISITED, standpoint))


def read_outer_notes(turn: Turn[Any, Any], came_from: Hex) -> None:
    """The GM's notes on a larger hex, as the party crosses into it."""
    for old, new in zip(outer_positions(turn, came_from), outer_positions(turn), strict=True):
        if old.hex != new.hex and (notes := turn.contents.worlds[new.map].key_at(new.hex).notes):
            turn.say(notes, Kind.KEY)


def last_inside(now: Situation[Any, Any]) -> MapPosition | None:
    """Where they left a detail map of their hex, if they have not moved since."""
    journey, details = now.journey, details_of(now.contents.maps, now.journey.map)
    if len(journey.trail) < 2 or (last := journey.trail[-2]).map not in details:
        return None
    place = last.hex.minus(last.error)
    there = details[last.map].parent_hex(place) == journey.hex
    return MapPosition(last.map, place, last.error) if there else None


def maps_to_fix(now: Situation[Any, Any]) -> list[int]:
    """The party's own, those around it, and others of the same land on which it has been lost."""
    maps, here = now.contents.maps, now.journey.map
    strayed = sorted({at.map for at in now.journey.trail if at.error != ORIGIN} & maps.keys())
    alike = (key for key in strayed if outermost(maps, key) == outermost(maps, here))
    return list(dict.fromkeys([here, *(parent for _, parent in refinements(maps, here)), *alike]))
