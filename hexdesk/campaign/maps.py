"""Adding a map to a campaign, joining it to another, renaming it and removing it."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import TYPE_CHECKING

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_MAPS, MAX_NAME
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.movers import movers_of
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.rules.contents import checked_name, id_by_name
from hexdesk.rules.maps.shared_sites import findings_for_new_detail
from hexdesk.rules.words import counted, listed
from hexdesk.sight.knowledge import Knowledge
from hexdesk.world.catalogue import kind_of
from hexdesk.world.changes import Edit, Transaction
from hexdesk.world.maps import (
    Detail,
    MapEntry,
    SiteOnMap,
    lineage,
    outermost,
    refinements,
    with_descendants,
)
from hexdesk.world.things import Site
from hexdesk.world.world import World

if TYPE_CHECKING:
    from hexdesk.world.detail.differences import Comparison

_MOST_NAMED = 8


def check_new_map(campaign: Campaign, name: str) -> str:
    """The name that it would have, or a refusal."""
    if len(campaign.maps) >= MAX_MAPS:
        raise Refusal(f"a campaign can have {MAX_MAPS} maps")
    return checked_name(name, campaign.map_names.values(), "map")


def left_behind(campaign: Campaign, other: Campaign) -> list[str]:
    """In words: what adding the maps of another campaign does not bring along."""
    remarks = [
        f"The campaign keeps its own table '{table.name}'."
        for key, table in other.tables.items()
        if campaign.tables.get(key, table) != table
    ]
    others = {
        "parties and journal": other.journal,
        "people, factions and free pages": other.articles,
        "movers": other.movers,
        "dated events": other.events,
        "prepared maps": other.prepared_maps,
    }
    if kinds := [kind for kind, there in others.items() if there]:
        remarks.append(f"Only its maps and tables were added. Left behind: {'; '.join(kinds)}.")
    return remarks


def add_map(
    campaign: Campaign, world: World, entry: MapEntry, *, keep_site_ids: bool = False
) -> Iterator[Edit]:
    """The map gets the id `campaign.maps.next_id()`. Its tables join the campaign's by name."""
    name = check_new_map(campaign, entry.name)
    if entry.detail and entry.parent and campaign.worlds[entry.parent].settings.plan:
        raise Refusal("a plan has no hexes to make a detail map of")
    map_id = campaign.maps.next_id()
    lineage({**campaign.maps, map_id: entry}, map_id)
    if not keep_site_ids:
        sites = dict(enumerate(world.sites.ordered().values(), campaign.site_ids.last + 1))
        _renumber_sites(world, sites)
    tables = {key: table for key, table in world.tables.items() if key not in campaign.tables}
    campaign.pictures.update(world.pictures)
    yield campaign.tables.put_many(tables)
    yield campaign.worlds.put(map_id, campaign.attached(world, map_id))
    yield campaign.maps.put(map_id, entry.but(name=name))


def add_maps_of(campaign: Campaign, other: Campaign, name: str) -> Iterator[Edit]:
    """All of them, with their joins. The first gets this name and `campaign.maps.next_id()`."""
    shift, ids = campaign.site_ids.last, dict[int, int]()
    campaign.site_ids.reserve(other.site_ids.last + shift)  # a plan may name a site that is gone
    for key in sorted(other.maps, key=lambda at: (len(lineage(other.maps, at)), at)):
        world, entry = other.worlds[key], other.maps[key]
        _renumber_sites(world, {old + shift: site for old, site in world.sites.items()})
        entry = entry.but(
            name=unused_name(campaign, other.map_name(key))
            if ids
            else check_new_map(campaign, name),
            parent=entry.parent and ids[entry.parent],
            site=entry.site and entry.site + shift,
        )
        ids[key] = campaign.maps.next_id()
        yield from add_map(campaign, world, entry, keep_site_ids=True)
    ends = other.joins.items()
    yield campaign.joins.put_many(
        {key + shift: SiteOnMap(map=ids[far.map], site=far.site + shift) for key, far in ends}
    )


def name_of_added(campaign: Campaign, other: Campaign, fallback: str) -> str:
    """A suggestion, for the first map of another campaign."""
    first = min(other.maps)
    name = other.maps[first].name or other.worlds[first].settings.title
    return unused_name(campaign, name or fallback)


def _renumber_sites(world: World, sites: dict[int, Site]) -> None:
    Transaction().apply(world.sites.remove_many(list(world.sites)), world.sites.put_many(sites))


def unused_name(campaign: Campaign, name: str) -> str:
    """With a number after it, if a map has that name."""
    name, taken = " ".join(name.split())[: MAX_NAME - 4] or "New map", campaign.map_names
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if id_by_name(taken, each) is None)


def detail_name(campaign: Campaign, hexes: Sequence[Hex]) -> str:
    """A suggestion, for hexes of the map in focus: after the greatest named site among them."""
    world = campaign.world
    sites = [site for _, site in sorted(world.sites.among(*to_arrays(hexes)).items()) if site.name]
    chief = max(sites, key=lambda site: kind_of(site).rank, default=None)
    return unused_name(campaign, f"Around {chief.name if chief else world.grid.number(hexes[0])}")


def add_detail(
    campaign: Campaign, parent: int, detail: Detail, name: str, world: World
) -> Iterator[Edit]:
    """`world` is what `generate_detail` has made of the parent."""
    map_id = campaign.maps.next_id()
    entry = MapEntry(name=checked_name(name, (), "map"), parent=parent, detail=detail)
    yield from add_map(campaign, world, entry, keep_site_ids=True)
    yield from findings_for_new_detail(campaign, parent, map_id)


def compare_with_parent(campaign: Campaign, detail_map: int) -> "Comparison":
    from hexdesk.world.detail.differences import Comparison  # to keep it out of the launch

    detail, parent = refinements(campaign.maps, detail_map)[0]
    return Comparison(campaign.worlds[parent], campaign.worlds[detail_map], detail)


def join_sites(campaign: Campaign, one: SiteOnMap, other: SiteOnMap) -> Iterator[Edit]:
    """Each then leads to the other, and no longer to wherever it led."""
    if one.site == other.site:
        raise Refusal("a site cannot lead to itself")
    one, other = (end.but(map=outermost(campaign.maps, end.map)) for end in (one, other))
    yield campaign.unjoin(one.site)
    yield campaign.unjoin(other.site)
    yield campaign.joins.put_many({one.site: other, other.site: one})


def rename_map(campaign: Campaign, map_id: int, name: str) -> Edit:
    others = (taken for key, taken in campaign.map_names.items() if key != map_id)
    return campaign.maps.put(
        map_id, campaign.maps[map_id].but(name=checked_name(name, others, "map"))
    )


def check_removable(campaign: Campaign, map_id: int) -> list[int]:
    """The maps that would go, or a refusal."""
    doomed = with_descendants(campaign.maps, map_id)
    if len(campaign.maps) == len(doomed):
        raise Refusal("a campaign keeps at least one map")
    for party_id, play in campaign.parties.items():
        for journey in (at.journey for at in play.records):
            if journey and journey.map in doomed:
                where = "that map" if journey.map == map_id else campaign.map_name(journey.map)
                unshown = "" if journey is play.journey else ", and the players be shown it"
                raise Refusal(f"{campaign.party_names[party_id]} must first leave {where}{unshown}")
    return doomed


def lost_with(campaign: Campaign, map_id: int) -> list[str]:
    """In words: what deleting a map takes along."""
    doomed, joins = with_descendants(campaign.maps, map_id), campaign.joins
    names = [campaign.map_name(key) for key in doomed[1:]]
    if names[_MOST_NAMED:]:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    # A detail map's sites are its parent's too, and stay there.
    sites = sum(len(campaign.worlds[at].sites) for at in doomed if not campaign.maps[at].detail)
    notes = sum(bool(key.notes) for at in doomed for key in campaign.worlds[at].key.values())
    rooms = sum(len(campaign.worlds[at].rooms) for at in doomed)
    marks = "pin" if campaign.worlds[map_id].settings.plan else "site"
    joined = {joins[far.site].map for far in joins.values() if far.map in doomed} - {*doomed}
    knowing = [
        name
        for party_id, name in campaign.names_of_parties.items()
        if any(
            not known.empty for at in doomed for known in campaign.parties[party_id].memories(at)
        )
    ]
    movers = movers_of(campaign, doomed)
    losses = {
        f"the maps within it: {listed(names)}": names,
        counted(sites, marks): sites,
        counted(rooms, "room"): rooms,
        counted(len(movers), "mover"): movers,
        f"your notes on {counted(notes, 'hex', 'hexes')}": notes,
        f"the way there from {listed(map(campaign.map_name, sorted(joined)))}": joined,
        f"what is known of it to {listed(knowing)}": knowing,
    }
    return [words for words, there in losses.items() if there]


def remove_map(campaign: Campaign, map_id: int) -> Iterator[Edit]:
    """With the maps within it, their joins and prepared maps, and all that parties know of them."""
    for doomed in reversed(check_removable(campaign, map_id)):
        for knowledge in campaign.memories(doomed):
            yield from knowledge.become(Knowledge())
        yield from (play.set_frame(doomed, None) for play in campaign.parties.values())
        for site_id in [key for key, far in campaign.joins.items() if far.map == doomed]:
            yield campaign.unjoin(site_id)
        prepared = campaign.prepared_maps
        yield prepared.remove_many([key for key, at in prepared.items() if at.map == doomed])
        yield campaign.movers.remove_many(movers_of(campaign, [doomed]))
        yield campaign.maps.remove(doomed)
        yield campaign.worlds.remove(doomed)
