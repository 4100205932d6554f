"""Growing and cropping the map of a campaign that may be under way."""

from collections.abc import Iterator
from itertools import filterfalse

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.movers import cropped_movers
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import to_arrays
from hexdesk.sight.hextable import pack, unpack
from hexdesk.world.changes import Edit
from hexdesk.world.maps import details_of
from hexdesk.world.reshape import reshape


def resize_map(campaign: Campaign, grid: Grid, terrain_id: int = 0) -> Iterator[Edit]:
    """What is cropped away is forgotten too."""
    world = campaign.world
    for party_id, play in campaign.parties.items():
        for journey in (record.journey for record in play.records):
            if journey and journey.map == world.id and not grid.contains(journey.hex):
                name = campaign.party_names[party_id] if len(campaign.parties) > 1 else "the party"
                raise Refusal(f"{name}, at {world.grid.number(journey.hex)}, would be off the map")
    _spare_details(campaign, grid)
    for knowledge in campaign.memories(world.id):
        sites = pack(
            *to_arrays([*knowledge.found.by_hex, *knowledge.cues.by_hex, *knowledge.movers.by_hex])
        )
        q, r = unpack(np.concatenate([knowledge.known.keys, knowledge.sketch.land.keys, sites]))
        outside = ~grid.indices(q, r)[1]
        yield from knowledge.forget(q[outside], r[outside])
        yield knowledge.rumours.remove_many(filterfalse(grid.contains, knowledge.rumours))
    yield campaign.movers.put_many(cropped_movers(campaign, grid))
    yield from reshape(world, grid, terrain_id)


def set_miles(campaign: Campaign, map_id: int, miles: float) -> Iterator[Edit]:
    """Across a hex. Its detail maps follow."""
    world = campaign.worlds[map_id]
    if miles != world.settings.miles_per_hex:
        yield world.set_settings(world.settings.but(miles_per_hex=miles))
        for key, detail in details_of(campaign.maps, map_id).items():
            yield from set_miles(campaign, key, miles / detail.scale)


def _spare_details(campaign: Campaign, grid: Grid) -> None:
    """A detail map and its parent must both keep the hexes that they share."""
    for map_id, detail in details_of(campaign.maps, campaign.map_id).items():
        if not grid.indices(*to_arrays(detail.hexes))[1].all():
            raise Refusal(f"that would cut into {campaign.map_name(map_id)}; delete that map first")
    own = campaign.maps[campaign.map_id].detail
    if own and not grid.indices(*own.parts.children(*to_arrays(own.hexes)))[1].all():
        raise Refusal("a detail map cannot be made smaller than the hexes that it refines")
