"""Adding and deleting movers, and what changes to a map mean for them."""

import secrets
from collections.abc import Iterable, Iterator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_MOVERS
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, Hex
from hexdesk.rules.movers.model import WALKING_SPEED, Leg, Mover
from hexdesk.rules.movers.orders import within
from hexdesk.rules.movers.places import places_on
from hexdesk.rules.travel.ways import way_with_id
from hexdesk.world.changes import Assign, Edit, Topic
from hexdesk.world.cropping import Loss
from hexdesk.world.maps import outermost, with_descendants
from hexdesk.world.things import Cue, Site

# What each icon suggests, until the GM says otherwise: a way of travel, a height and cues.
_USUAL = {
    "dragon": ("flying", 300, ()),
    "winged-mounts": ("flying", 300, ()),
    "storm": ("flying", 1000, ()),
    "army": ("foot", 0, (Cue.SMOKE, Cue.LIGHT)),
    "horses": ("mounted", 0, ()),
    "wagon": ("cart", 0, ()),
    "boat": ("river-boat", 0, ()),
    "ship": ("ship", 100, ()),
}


def present(campaign: Campaign) -> float:
    """The moment at which the GM sees and moves movers: that of the party in focus."""
    now = campaign.now
    return now.moment if now else (campaign.play.today.day - 1) * 24


def new_mover(campaign: Campaign, kind: str, place: Hex) -> Mover:
    """In a hex of the outermost map of the land in focus."""
    way_id, height, cues = _USUAL.get(kind, ("foot", 0, ()))
    way = way_with_id(campaign.ways, way_id)
    speed, seed = WALKING_SPEED * way.speed, secrets.randbits(32)
    leg = Leg(begins=present(campaign), hexes=(place,), speed=speed, seed=seed)
    land = outermost(campaign.maps, campaign.map_id)
    return Mover(kind=kind, way=way.id, height=height, cues=cues, map=land, legs=(leg,))


def next_mover_id(campaign: Campaign) -> int:
    return max(campaign.movers.next_id(), campaign.last_mover + 1)


def add_mover(campaign: Campaign, mover: Mover) -> Iterator[Edit]:
    """It gets the id `next_mover_id`."""
    if len(campaign.movers) >= MAX_MOVERS:
        raise Refusal(f"a campaign can have {MAX_MOVERS:,} movers")
    key = next_mover_id(campaign)
    yield campaign.movers.put(key, mover)
    yield Assign(campaign, "last_mover", key, Topic.MOVER_IDS)


def movers_of(campaign: Campaign, maps: Iterable[int]) -> list[int]:
    """Those that would go with these maps. A detail map has none of its own."""
    doomed = set(maps)
    return sorted(key for key, mover in campaign.movers.items() if mover.map in doomed)


def cropped_movers(campaign: Campaign, grid: Grid) -> dict[int, Mover | None]:
    """Those that this new extent of the map in focus would change. None removes."""
    old, moment = campaign.world.grid.area, present(campaign)
    if old.shared_with(grid.area) == old:
        return {}
    movers = {key: campaign.movers[key] for key in movers_of(campaign, [campaign.map_id])}
    cropped = {key: within(mover, moment, grid) for key, mover in movers.items()}
    return {key: mover for key, mover in cropped.items() if mover is not movers[key]}


def mover_losses(campaign: Campaign, grid: Grid) -> list[Loss]:
    cropped = cropped_movers(campaign, grid).items()
    gone = [campaign.movers[key].title for key, mover in cropped if mover is None]
    cut = [mover.title for _, mover in cropped if mover]
    losses = (
        Loss(len(gone), "mover", "movers", gone[:3]),
        Loss(len(cut), "mover's route in part", "movers' routes in part", cut[:3]),
    )
    return [loss for loss in losses if loss.number]


def forget_last_seen(campaign: Campaign, keys: Iterable[int] | None = None) -> Iterator[Edit]:
    """Take these marks, or else all faded ones, off the party's maps of the land in focus."""
    land, keys = outermost(campaign.maps, campaign.map_id), keys and list(keys)
    for map_id in with_descendants(campaign.maps, land):
        for knowledge in campaign.play.memories(map_id):
            faded = [key for key, mark in knowledge.movers.items() if not mark.in_sight]
            yield knowledge.movers.remove_many(keys or faded)


def movers_in_focus(campaign: Campaign) -> dict[int, Hex]:
    """Where they are now on the map in focus, by id."""
    return places_on(campaign, campaign.map_id, present(campaign))


def movers_as_sites(campaign: Campaign) -> Iterator[Site]:
    """For the GM's pictures of the map in focus. Each keeps off the spots that sites have."""
    for key, place in movers_in_focus(campaign).items():
        taken = {site.sextant for site in campaign.world.sites.at(place).values()}
        sextant = next((at for at in (None, *DIRECTIONS) if at not in taken), None)
        yield campaign.movers[key].as_site(place).but(sextant=sextant, sighting="in sight")
