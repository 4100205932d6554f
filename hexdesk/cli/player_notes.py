"""The lines of `hexdesk play` that write on the players' map, and choose its strip."""

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.player_notes import add_note, remove_note
from hexdesk.campaign.strip import show_on_strip
from hexdesk.cli.plans import place_on_plan
from hexdesk.rules.contents import STRIP_PARTS
from hexdesk.sight.player_notes import PIN_LETTERS, Pin


def note_line(campaign: Campaign, verb: str, rest: str) -> str:
    """`pin HEX [PIN:] [WORDS]` or `unpin HEX`. Returns what to say of it."""
    if not rest.strip():
        raise Refusal("write 'pin HEX WORDS' or 'unpin HEX'")
    number, *words = rest.split(maxsplit=1)
    world, text = campaign.world, "".join(words)
    place = place_on_plan(world, number) if world.settings.plan else world.grid.parse(number)
    if verb == "unpin":
        if not (keys := campaign.knowledge.notes.at(place)):
            raise Refusal(f"they have no note at {number}")
        removals = (edit for key in keys for edit in remove_note(campaign, key))
        campaign.edit("rub out their note", removals)
        return "Their notes there are rubbed out."
    pins: dict[str, Pin] = {"none": "", **{pin: pin for pin in PIN_LETTERS}}
    lead, colon, after = text.partition(":")
    pin = pins.get(lead.strip().lower()) if colon else None
    edits = add_note(campaign, place, *((text, "cross") if pin is None else (after, pin)))
    campaign.edit("write on their map", edits)
    return "It is on their map."


def strip_line(campaign: Campaign, words: list[str]) -> str:
    parts = {part for part in STRIP_PARTS if part in words}
    if words != ["none"] and (not words or set(words) - parts):
        raise Refusal(f"write 'strip none', or 'strip' and any of {', '.join(STRIP_PARTS)}")
    campaign.edit("change the strip", [show_on_strip(campaign, parts)])
    return f"The strip shows {', '.join(campaign.strip) or 'nothing'}."
