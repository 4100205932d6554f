import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog, player_notes
from hexdesk.campaign.player_notes import add_note, add_offered_note, reword_note
from hexdesk.rules.journal import Step
from hexdesk.rules.state import Play
from hexdesk.sight.sharing import share_maps
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from tests.support import HOME, NE, N, away, cells, hexy


def written(campaign):
    labels = fog.players_view(campaign).map.world.labels.values()
    return {(label.text, label.hex) for label in labels}


def lost():
    trip = hexy(weather="1,3")
    trip.play.journey = trip.journey.but(believed=away(NE))
    return trip


def test_notes_are_written_changed_saved_and_undone(tmp_path):
    trip = hexy()
    campaign, far = trip.campaign, away(*[N] * 12)
    trip(f"pin {trip.world.grid.number(far)} Warning:  Trolls,  maybe")
    assert written(campaign) == {("!", far), ("Trolls, maybe", far)}
    assert fog.players_view(campaign).map.world.grid.contains(far)
    campaign.edit("hide", fog.hide_hexes(campaign, cells(trip.world, far)))
    campaign.edit("change", reword_note(campaign, 1, "Ogres", ""))
    save_campaign(campaign, tmp_path / "notes.hexdesk")
    assert written(open_file(tmp_path / "notes.hexdesk").campaign) == {("Ogres", far)}
    trip(f"unpin {trip.world.grid.number(far)}")
    assert written(campaign) == set()
    campaign.undo()
    assert written(campaign) == {("Ogres", far)}


def test_a_lost_partys_note_lies_where_they_think_and_moves_with_a_fix():
    trip = lost()
    campaign, far = trip.campaign, away(*[N] * 9)
    campaign.edit("note", add_note(campaign, far, "told"))
    campaign.edit("note", add_offered_note(campaign, 1, far.step(NE), "offered"))
    campaign.edit("note", add_offered_note(campaign, 1, HOME, "drawn"))
    assert written(campaign) == {("told", far.step(NE)), ("offered", far.step(NE)), ("drawn", HOME)}
    trip.step(Step(verb="fix"))
    assert written(campaign) == {("told", far), ("offered", far), ("drawn", HOME)}


def test_a_note_shows_while_a_fix_is_held_back_and_does_not_betray_it():
    trip = lost()
    campaign, far = trip.campaign, away(*[N] * 9)
    campaign.edit("hold", fog.confirm_reveals(campaign))
    trip.step(Step(verb="fix"))
    campaign.edit("note", add_note(campaign, far, "here"))
    assert written(campaign) == {("here", far.step(NE))}
    campaign.edit("confirm", fog.confirm_reveals(campaign))
    assert written(campaign) == {("here", far)}


def test_sharing_keeps_both_parties_notes_and_the_later_wording():
    campaign = hexy().campaign
    campaign.edit("note", add_note(campaign, HOME, "old"))
    first, second = campaign.play, Play(knowledge=campaign.play.knowledge.copy())
    campaign.parties.put(2, second).apply()
    campaign.party_names.put(2, "Scouts").apply()
    campaign.edit("note", add_note(campaign, HOME, "ours"))
    campaign.focus(party_id=2)
    campaign.edit("note", add_note(campaign, HOME, "theirs"))
    campaign.edit("note", reword_note(campaign, 1, "new", ""))
    campaign.edit("share", share_maps(campaign.worlds, second.knowledge, first.knowledge))
    assert {text for text, _ in written(campaign)} == {"new", "ours", "theirs"}


def test_empty_long_and_too_many_notes_are_refused(monkeypatch):
    campaign = hexy().campaign
    monkeypatch.setattr(player_notes, "MAX_PLAYER_NOTES", 1)
    campaign.edit("note", add_note(campaign, HOME, "", "ring"))
    for text, complaint in ((" ", "some words"), ("x" * 101, "100 letters"), ("x", "1 notes")):
        with pytest.raises(Refusal, match=complaint):
            campaign.edit("note", add_note(campaign, HOME, text))
