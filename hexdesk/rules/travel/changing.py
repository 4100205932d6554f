"""Changing the way of travel. A mount or boat that is not in use is a site on the map."""

from collections.abc import Iterator
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.rules.contents import Contents
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.maps.entering import outdoors
from hexdesk.rules.party import Vehicle
from hexdesk.rules.travel.ways import (
    FOOT,
    STANDARD_WAYS,
    WayOfTravel,
    afloat,
    check_names,
    way_named,
    way_of_site,
)
from hexdesk.sight.seeing import see_gone, see_sites
from hexdesk.world.catalogue import players_title
from hexdesk.world.changes import Assign, Edit, Topic
from hexdesk.world.maps import outermost
from hexdesk.world.things import Site, Visibility


def set_ways(contents: Contents, ways: tuple[WayOfTravel, ...]) -> Edit:
    check_names(ways)
    for party_id, play in contents.parties.items():
        if all(way.id != play.party.way for way in ways):
            raise Refusal(f"{contents.party_names[party_id]} must first travel another way")
    return Assign(contents, "ways", ways, Topic.WAYS_OF_TRAVEL)


def within_reach(now: Situation[Any, Any]) -> Iterator[tuple[int, Site, WayOfTravel]]:
    """Mounts and boats in the party's hex, and then boats that lie off its shore."""
    here, world = now.journey.hex, now.world
    for place in (here, *map(here.step, DIRECTIONS)):
        for site_id, site in world.sites.at(place).items():
            way = way_of_site(now.contents.ways, site)
            plain = site.visibility is Visibility.ORDINARY or now.knowledge.knows(site_id, site)
            if way and plain and (place == here or afloat(world, place)):
                yield site_id, site, way


def by_step(way: WayOfTravel) -> Step:
    return Step(verb="by", text=way.name)


def way_actions(now: Situation[Any, Any]) -> list[Action]:
    """None for a party on foot with nothing to pick up."""
    # Of several alike, the step takes the first.
    waiting = {way.id: (site, way) for _, site, way in reversed([*within_reach(now)])}
    offered = [
        Action(
            label=f"Take {players_title(site)}",
            step=by_step(way),
            hint=f"Their way of travel becomes: {way.name}",
            icon="route",
        )
        for site, way in waiting.values()
        if way != now.way
    ]
    if now.way.id == FOOT:
        return offered
    others = tuple(
        Action(label=way.name, step=by_step(way)) for way in now.contents.ways if way != now.way
    )
    hint = "Change their way of travel. What they leave stays on the map"
    change = Action(label=now.way.name, step=by_step(now.way), hint=hint, icon="route")
    return [change.but(choices=others), *offered]


def change_way(turn: Turn[Any, Any]) -> None:
    """To the one that the step's text names. It takes no time."""
    way = way_named(turn.contents.ways, turn.step.text.strip())
    if way == turn.way:
        turn.say(f"Their way of travel is already: {way.name}.", Kind.REASON)
        return
    with outdoors(turn):
        waiting = next((at[:2] for at in within_reach(turn) if at[2] == way), None)
        leave_vehicle(turn)
        turn.update_party(way=way.id, vehicle=_take(turn, *waiting) if waiting else None)
    turn.say(f"Way of travel: {way.name}.")
    # A move that was partly made at the old speed cannot go on at the new one.
    turn.game.give_up_move(turn)


def leave_vehicle(turn: Turn[Any, Any]) -> None:
    """Put their mounts or boat, if they have any, on the map. Call it `outdoors`."""
    way, vehicle, sites = turn.way, turn.party.vehicle, turn.world.sites
    if not (vehicle or way.left_as):
        return
    site_id = sites.next_id()
    if vehicle is None:
        standard = any((way.id, way.name) == (each.id, each.name) for each in STANDARD_WAYS)
        site = Site(hex=turn.journey.hex, kind=way.left_as, name="" if standard else way.name)
    else:
        site = vehicle.site
        land = outermost(turn.contents.maps, turn.journey.map)
        if vehicle.map == land and vehicle.id not in turn.contents.worlds[land].sites:
            site_id = vehicle.id
    # The party's marker covers the centre. Avoiding an unfound site would give it away.
    taken = {known.site.sextant for known in turn.knowledge.found.at(turn.journey.hex).values()}
    wanted = (turn.step.direction, *DIRECTIONS)
    sextant = next((at for at in wanted if at and at not in taken), None)
    site = site.but(hex=turn.journey.hex, sextant=sextant, way=way.id)
    turn.apply([sites.put(site_id, site)])
    turn.apply(see_sites(turn.knowledge, {site_id: site}, turn.standpoint, reached=True))
    turn.say(f"They leave {_named(site)} at {turn.grid.number(turn.journey.believed)}.")


def _take(turn: Turn[Any, Any], site_id: int, site: Site) -> Vehicle:
    turn.apply([turn.world.sites.remove(site_id)])
    for marks in (turn.knowledge.found, turn.knowledge.cues):
        # If it is drawn elsewhere, its going would tell them that they are lost.
        if site_id in marks and marks[site_id].error == turn.journey.error:
            turn.apply(see_gone(turn.knowledge, marks, [site_id], turn.standpoint))
    turn.say(f"They take {_named(site)}.")
    return Vehicle(id=site_id, map=outermost(turn.contents.maps, turn.journey.map), site=site)


def _named(site: Site) -> str:
    return (
        players_title(site)
        if site.player_name or site.name
        else f"the {players_title(site).lower()}"
    )
