"""Writing the players' own notes and pins on their map. They show even while reveals are held."""

from collections.abc import Iterator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PLAYER_NOTE, MAX_PLAYER_NOTES
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.rules.state import Held, Play
from hexdesk.sight.knowledge import minute_of
from hexdesk.sight.player_notes import Pin, PlayerNote
from hexdesk.world.changes import Edit


def error_on(record: Play | Held, map_id: int) -> Hex:
    """How far out their reckoning is. It is right on any map but the one that they are on."""
    return record.journey.error if record.journey and record.journey.map == map_id else ORIGIN


def add_note(
    campaign: Campaign, place: Hex, text: str, pin: Pin = "", sextant: int | None = None
) -> Iterator[Edit]:
    """For the party and map in focus, wherever they have drawn a true hex, or would draw it."""
    play, map_id = campaign.play, campaign.map_id
    drawn = play.shown.knowledge.of(map_id).place_of(place, error_on(play.shown, map_id))
    note = PlayerNote(hex=place, error=drawn.minus(place), sextant=sextant)
    return _added(campaign, play, map_id, _worded(campaign, note, text, pin))


def add_offered_note(
    campaign: Campaign, map_id: int, place: Hex, text: str, pin: Pin = ""
) -> Iterator[Edit]:
    """For the audience, at a place on the map that they are shown."""
    play = campaign.audience_play
    true = play.shown.knowledge.of(map_id).hex_under(place, error_on(play.shown, map_id))
    note = PlayerNote(hex=true, error=place.minus(true))
    return _added(campaign, play, map_id, _worded(campaign, note, text, pin))


def reword_note(campaign: Campaign, key: int, text: str, pin: Pin) -> Iterator[Edit]:
    for knowledge in campaign.play.memories(campaign.map_id):
        if note := knowledge.notes.get(key):
            yield knowledge.notes.put(key, _worded(campaign, note, text, pin))


def remove_note(campaign: Campaign, key: int) -> Iterator[Edit]:
    return (at.notes.remove(key) for at in campaign.play.memories(campaign.map_id))


def _worded(campaign: Campaign, note: PlayerNote, text: str, pin: Pin) -> PlayerNote:
    text, now = " ".join(text.split()), campaign.now
    if not (text or pin):
        raise Refusal("a note needs some words or a pin")
    if len(text) > MAX_PLAYER_NOTE:
        raise Refusal(f"a note on the players' map can have {MAX_PLAYER_NOTE} letters")
    # Always later than its last wording, so that this one wins when maps are shared.
    minute = max(minute_of(now.moment if now else 0), note.seen_at + 1)
    return note.but(text=text, pin=pin, seen_at=minute)


def _added(campaign: Campaign, play: Play, map_id: int, note: PlayerNote) -> Iterator[Edit]:
    if len(play.knowledge.of(map_id).notes) >= MAX_PLAYER_NOTES:
        raise Refusal(f"a party can have {MAX_PLAYER_NOTES:,} notes on one map")
    # No two parties' notes share an id, so sharing maps keeps them all.
    key = max(knowledge.notes.next_id() for knowledge in campaign.memories(map_id))
    yield play.shown.knowledge.of(map_id).notes.put(key, note)
    if play.held:  # behind which they may since have fixed their position
        knowledge = play.knowledge.of(map_id)
        drawn = knowledge.place_of(note.hex, note.error)
        if not (knowledge.displaced or any(error_on(play, map_id))):
            drawn = note.hex
        yield knowledge.notes.put(key, note.but(error=drawn.minus(note.hex)))
