"""The steps of `hexdesk play` that name a party or a prepared map."""

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.parties import add_group, give_map
from hexdesk.rules.contents import id_by_name
from hexdesk.rules.journal import Entry, Step
from hexdesk.rules.regrouping import percent_by_heads, second_half, split_step

PARTY_VERBS = ("party", "split", "join", "share", "receive")


def party_line(campaign: Campaign, verb: str, name: str) -> Entry | str:
    if not name:
        raise Refusal(f"write '{verb} NAME'")
    if verb == "party":
        return _turn_to(campaign, name)
    if verb == "receive":
        return _receive(campaign, campaign.prepared_map_named(name))
    if campaign.play.journey is None:
        raise Refusal("the journey has not started: begin with 'start HEX GAME'")
    if verb == "split":
        who = second_half(party := campaign.play.party)
        return campaign.step(split_step(campaign, name, who, percent_by_heads(party, who)))
    return campaign.step(Step(verb=verb, party=campaign.party_named(name)))


def _turn_to(campaign: Campaign, name: str) -> str:
    party_id = id_by_name(campaign.names_of_parties, name)
    if party_id is None:
        name = campaign.party_names[add_group(campaign, name)]
        return f"{name} is a new party: place it with 'start HEX GAME'."
    campaign.remember_focus()
    campaign.focus(party_id=party_id)
    return f"{campaign.party_names[party_id]} is now in play."


def _receive(campaign: Campaign, prepared_id: int) -> Entry | str:
    depth = len(campaign.history.done)
    if entry := give_map(campaign, prepared_id):
        return entry
    if len(campaign.history.done) == depth:
        campaign.remember_focus()  # it added nothing, and `undo` must not take back the line before
    return "They get a map."
