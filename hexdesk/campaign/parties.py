"""The GM's commands on whole parties, and on the maps that are prepared for them."""

from collections.abc import Iterable, Iterator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PREPARED_MAPS
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import confirm_reveals
from hexdesk.rules.contents import checked_name
from hexdesk.rules.journal import Entry
from hexdesk.rules.parties import add_party
from hexdesk.rules.sketches import receive_step
from hexdesk.rules.state import Play, Today
from hexdesk.sight.prepared import PreparedMap, hand_over
from hexdesk.world.changes import Edit


def add_group(campaign: Campaign, name: str, day: int = 1, maps: Iterable[int] = ()) -> int:
    """Add a party that knows only these prepared maps, and turn to it. Returns its id."""
    party_id, play = campaign.party_names.next_id(), Play(ended=Today(day=day))

    def edits() -> Iterator[Edit]:
        yield from add_party(campaign, name, play)
        for key in maps:
            yield from _copy_map(campaign, play, key)

    campaign.edit("add a party", edits())
    campaign.focus(party_id=party_id)
    return party_id


def _copy_map(campaign: Campaign, play: Play, prepared_id: int) -> Iterator[Edit]:
    prepared = campaign.prepared_maps[prepared_id]
    world, knowledge = campaign.worlds[prepared.map], play.knowledge.of(prepared.map)
    return hand_over(world, knowledge, prepared, (play.today.day - 1) * 24)


def give_map(campaign: Campaign, prepared_id: int) -> Entry | None:
    """To the party in focus. On a journey it is a step, and has an entry in the journal."""
    if campaign.play.journey:
        return campaign.step(receive_step(prepared_id))
    campaign.edit("hand over a map", _copy_map(campaign, campaign.play, prepared_id))
    return None


def rename_party(campaign: Campaign, party_id: int, name: str) -> Edit:
    others = (taken for key, taken in campaign.names_of_parties.items() if key != party_id)
    return campaign.party_names.put(party_id, checked_name(name, others, "party"))


def successor(campaign: Campaign, party_id: int) -> int:
    """The party that the players would be shown if this one were deleted, or a refusal."""
    others = sorted(campaign.parties.keys() - {party_id})
    if not others:
        raise Refusal("a campaign keeps at least one party")
    return next(key for key in (campaign.audience, campaign.party_id, *others) if key in others)


def remove_party(campaign: Campaign, party_id: int) -> Iterator[Edit]:
    """With its characters, journey and knowledge. Its name and its entries stay in the journal."""
    yield from show_party(campaign, successor(campaign, party_id))
    yield campaign.parties.remove(party_id)


def show_party(campaign: Campaign, party_id: int) -> Iterator[Edit]:
    """Make it the audience. If reveals are being held, its own will be from now on."""
    play = campaign.parties[party_id]
    if campaign.audience_play.held and not play.held:
        yield from confirm_reveals(campaign, play)
    yield campaign.set_audience(party_id)


def show_party_in_play(campaign: Campaign) -> None:
    campaign.edit("show the players another party", show_party(campaign, campaign.party_id))


def keep_prepared_map(campaign: Campaign, key: int | None, prepared: PreparedMap) -> Edit:
    """Add one to the library, or replace the one with this key."""
    store = campaign.prepared_maps
    if key is None and len(store) >= MAX_PREPARED_MAPS:
        raise Refusal(f"a campaign can have {MAX_PREPARED_MAPS:,} prepared maps")
    others = (each.name for at, each in store.items() if at != key)
    prepared = prepared.but(name=checked_name(prepared.name, others, "prepared map"))
    campaign.site_ids.reserve(prepared.last_ids()["sites"])
    return store.put(store.next_id() if key is None else key, prepared)
