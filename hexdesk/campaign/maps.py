"""Adding a map to a campaign, renaming it and removing it."""

from collections.abc import Iterator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_MAPS
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.contents import checked_name
from hexdesk.sight.knowledge import Knowledge
from hexdesk.world.changes import Edit, Transaction
from hexdesk.world.maps import MapEntry
from hexdesk.world.world import World


def add_map(
    campaign: Campaign, world: World, entry: MapEntry, *, keep_site_ids: bool = False
) -> Iterator[Edit]:
    """The map gets the id `campaign.maps.next_id()`. Its tables join the campaign's by name."""
    if len(campaign.maps) >= MAX_MAPS:
        raise Refusal(f"a campaign can have {MAX_MAPS} maps")
    name = checked_name(entry.name, campaign.map_names.values(), "map")
    if not keep_site_ids:
        sites = dict(enumerate(world.sites.ordered().values(), campaign.site_ids.last + 1))
        Transaction().apply(world.sites.remove_many(list(world.sites)), world.sites.put_many(sites))
    tables = {key: table for key, table in world.tables.items() if key not in campaign.tables}
    campaign.pictures.update(world.pictures)
    map_id = campaign.maps.next_id()
    yield campaign.tables.put_many(tables)
    yield campaign.worlds.put(map_id, campaign.attached(world, map_id))
    yield campaign.maps.put(map_id, entry.but(name=name))


def rename_map(campaign: Campaign, map_id: int, name: str) -> Edit:
    others = (taken for key, taken in campaign.map_names.items() if key != map_id)
    return campaign.maps.put(
        map_id, campaign.maps[map_id].but(name=checked_name(name, others, "map"))
    )


def remove_map(campaign: Campaign, map_id: int) -> Iterator[Edit]:
    """With all that parties know of it. Their journal entries stay."""
    if len(campaign.maps) == 1:
        raise Refusal("a campaign keeps at least one map")
    for party_id, play in campaign.parties.items():
        if any(at.journey and at.journey.map == map_id for at in play.records):
            raise Refusal(f"{campaign.party_names[party_id]} must first leave that map")
    for knowledge in campaign.memories(map_id):
        yield from knowledge.become(Knowledge())
    yield from (play.set_frame(map_id, None) for play in campaign.parties.values())
    yield campaign.maps.remove(map_id)
    yield campaign.worlds.remove(map_id)
