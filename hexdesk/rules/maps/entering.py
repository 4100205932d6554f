"""The steps `enter` and `leave`. They take no time, and players never hear a map's name.

`enter` carries the id of a map as its first number, and may name the site to go by as its second.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.rules import discovery
from hexdesk.rules.contents import Contents
from hexdesk.rules.discovery import AnyTurn
from hexdesk.rules.game import Situation
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.maps.outer_maps import MapPosition, last_inside, outer_positions
from hexdesk.rules.maps.plans import read_room, way_in
from hexdesk.rules.words import listed, named
from hexdesk.sight.seeing import see_sites
from hexdesk.world.catalogue import players_title, site_title
from hexdesk.world.maps import details_of, outermost

AnySituation = Situation[Any, Any]


class Entrance(NamedTuple):
    """A way from a hex into another map: a detail map, or else by one of the hex's sites."""

    map: int
    site: int | None = None


def maps_from_site(contents: Contents, site_id: int) -> list[int]:
    """Those of its inside, then the one that it is joined to."""
    inside = sorted(key for key, entry in contents.maps.items() if entry.site == site_id)
    return [*inside, *([far.map] if (far := contents.joins.get(site_id)) else [])]


def entrances(contents: Contents, map_id: int, place: Hex) -> Iterator[Entrance]:
    details = details_of(contents.maps, map_id).items()
    yield from (Entrance(key) for key, detail in details if place in detail.refined)
    for site_id in contents.worlds[map_id].sites.at(place):
        yield from (Entrance(key, site_id) for key in maps_from_site(contents, site_id))


def _open_to(now: AnySituation) -> list[Entrance]:
    """On a plan they can take any stair or door, wherever their marker has been left."""
    contents = now.contents
    if not now.world.settings.plan:
        return list(entrances(contents, now.journey.map, now.journey.hex))
    leading = {*contents.joins, *(entry.site or 0 for entry in contents.maps.values())}
    pins = sorted(leading & now.world.sites.keys())
    return [Entrance(key, pin) for pin in pins for key in maps_from_site(contents, pin)]


def leave_action(now: AnySituation) -> Action | None:
    if (parent := now.contents.maps[now.journey.map].parent) is None:
        return None
    hint = f"Back to {now.contents.map_name(parent)}. It takes no time"
    return Action(label="Leave", step=Step(verb="leave"), hint=hint, icon="log-out")


def map_actions(now: AnySituation) -> list[Action]:
    """For the GM's eyes: they name maps, and sites that may be unfound."""
    choices = []
    for map_id, site_id in _open_to(now):
        way = f" by {site_title(now.world.sites[site_id])}" if site_id is not None else ""
        label = f"Enter {now.contents.map_name(map_id)}{way}"
        step = Step(verb="enter", numbers=(map_id,) if site_id is None else (map_id, site_id))
        choices.append(Action(label=label, step=step, hint=label, icon="log-in"))
    if choices:
        several = {"choices": tuple(choices), "hint": "Into another map"} if choices[1:] else {}
        choices = [choices[0].but(label="Enter", **several)]
    return [*choices, *filter(None, [leave_action(now)])]


def enter_map(turn: AnyTurn) -> None:
    contents, wanted = turn.contents, turn.step.numbers
    here = _open_to(turn)
    if not wanted or wanted[0] not in contents.maps:
        raise Refusal("Say which map they enter")
    if entrance := next((at for at in here if at[: len(wanted)] == wanted), None):
        _go_in(turn, entrance)
    elif wanted[0] == contents.maps[turn.journey.map].parent:
        leave_map(turn)
    elif wanted[0] == turn.journey.map:
        raise Refusal(f"They are on {contents.map_name(wanted[0])} already")
    else:
        others = listed(dict.fromkeys(contents.map_name(at.map) for at in here))
        where = "here" if turn.world.settings.plan else f"at {turn.grid.number(turn.journey.hex)}"
        raise Refusal(
            f"Nothing {where} leads to "
            f"{contents.map_name(wanted[0])}" + (f", only to {others}" if others else "")
        )


def leave_map(turn: AnyTurn) -> None:
    """For the parent. On a map that has none, by the site here that is joined to another."""
    contents, entry = turn.contents, turn.contents.maps[turn.journey.map]
    if entry.parent is None:
        sites = turn.world.sites.at(turn.journey.hex)
        if not (joined := [key for key in sites if key in contents.joins]):
            raise Refusal("This map lies within no other, and no site here is joined to one")
        _go_in(turn, Entrance(contents.joins[joined[0]].map, joined[0]))
    elif entry.site is None:
        _come_to(turn, next(outer_positions(turn)), "They take the wider view again.")
    else:
        _come_to(turn, _outside(turn, entry.parent, entry.site), "They come out again.")


def _go_in(turn: AnyTurn, entrance: Entrance) -> None:
    contents, (map_id, site_id) = turn.contents, entrance
    if site_id is None:
        _come_to(turn, _within_detail(turn, map_id), "They take a closer look at the land.")
        return
    _pass_through(turn, site_id)
    site = turn.world.sites[site_id]
    title = (
        "another part" if turn.world.settings.plan and not site.player_name else players_title(site)
    )
    if contents.maps[map_id].site == site_id:
        grid, is_plan = contents.worlds[map_id].grid, contents.worlds[map_id].settings.plan
        middle = grid.hex(grid.first_column + grid.columns // 2, grid.first_row + grid.rows // 2)
        place = way_in(turn, map_id) if is_plan else middle
        _come_to(turn, MapPosition(map_id, place), f"They go into {title}.")
        return
    far = contents.joins[site_id].site
    if far not in contents.worlds[map_id].sites:
        raise Refusal(f"The site that {title} led to is gone")
    _come_to(turn, _at_site(turn, map_id, far), f"They go through {title}.")
    _pass_through(turn, far)
    turn.game.arrive(turn)


def _pass_through(turn: AnyTurn, site_id: int) -> None:
    if turn.world.settings.plan:  # a pin is the GM's own
        return
    site = turn.world.sites[site_id]
    if turn.knowledge.knows(site_id, site):
        turn.apply(see_sites(turn.knowledge, {site_id: site}, turn.standpoint, reached=True))
    else:
        discovery.find(turn, site_id, f"They come to {players_title(site)}.")


def _come_to(turn: AnyTurn, position: MapPosition, words: str) -> None:
    world = turn.contents.worlds[position.map]
    if not world.grid.contains(position.hex):
        raise Refusal(f"That would be off the edge of {turn.contents.map_name(position.map)}")
    turn.game.halt(turn)
    believed = position.hex.plus(position.error)
    turn.update(map=position.map, hex=position.hex, believed=believed, climb=0)
    turn.say(words)
    name = turn.contents.map_name(position.map)
    where = f"in {name}" if world.settings.plan else f"on {name}, at {named(world, position.hex)}"
    turn.say(f"They are {where}.", Kind.SECRET)
    if world.settings.plan:
        read_room(turn, None)
    discovery.stand(turn)
    discovery.look_around(turn)


def _within_detail(now: AnySituation, map_id: int) -> MapPosition:
    if (left := last_inside(now)) and left.map == map_id:
        return left
    parts = details_of(now.contents.maps, now.journey.map)[map_id].parts
    return MapPosition(map_id, parts.centre(now.journey.hex), parts.centre(now.journey.error))


def _outside(now: AnySituation, parent: int, site_id: int) -> MapPosition:
    """On whichever map of that land they went in from. If the site is gone, where it was."""
    maps, worlds = now.contents.maps, now.contents.worlds
    land = outermost(maps, parent)
    there = [at for at in now.journey.trail if at.map in maps and outermost(maps, at.map) == land]
    for map_id in (*(at.map for at in there[-1:]), parent):
        if site_id in worlds[map_id].sites:
            return _at_site(now, map_id, site_id)
    if not there:
        raise Refusal("The site that led here is gone: put the party on another map")
    return MapPosition(there[-1].map, there[-1].hex.minus(there[-1].error), there[-1].error)


@contextmanager
def outdoors(turn: AnyTurn) -> Iterator[None]:
    """Meanwhile a party on a plan counts as standing at its site, where mounts and boats wait."""
    inside = turn.journey
    while turn.world.settings.plan and (entry := turn.contents.maps[turn.journey.map]).parent:
        map_id, place, error = _outside(turn, entry.parent, entry.site or 0)
        turn.update(map=map_id, hex=place, believed=place.plus(error))
    yield
    turn.update(map=inside.map, hex=inside.hex, believed=inside.believed)


def _at_site(now: AnySituation, map_id: int, site_id: int) -> MapPosition:
    """As lost as when they last stood there, so that the marker comes back where it left."""
    site, knowledge = now.contents.worlds[map_id].sites[site_id], now.play.knowledge.of(map_id)
    trail = reversed(now.journey.trail)
    errors = (at.error for at in trail if (at.map, at.hex.minus(at.error)) == (map_id, site.hex))
    drawn = knowledge.found[site_id].error if knowledge.knows(site_id, site) else ORIGIN
    return MapPosition(map_id, site.hex, next(errors, drawn))
