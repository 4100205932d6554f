import pytest

from hexdesk.base.errors import Refusal
from tests.support import N, Trip, away


def test_a_landmarks_notes_are_read_when_they_first_reach_it():
    trip = Trip("hexy")
    trip.site("Spire", away(N), landmark=True, height=50, notes="A hermit lives on top.")
    assert trip("morning weather=6,6")["found"] == ["Spire"]
    assert "hermit" not in trip.said
    assert trip("go N check=6")["found"] == []
    assert "They reach Spire" in trip.said
    assert "hermit" in trip.said
    trip("go S navigation=6 check=6", "go N check=6")
    assert "hermit" not in trip.said


def test_the_night_after_a_day_of_rest_is_spoiled_before_it_cures():
    trip = Trip("hexy")
    trip.afflict(0, fatigue=1)
    trip("morning weather=6,6", "rest", "night check=6")
    with pytest.raises(Refusal, match="undo the night"):
        trip("spoil")
    trip("undo")
    spoil = next(at for at in trip.now.game.actions(trip.now) if at.label == "Spoil the night")
    assert trip.step(spoil.step, check=[6])["fatigue_risks"] == ["no sleep"]
    assert trip.play.party.characters[0].fatigue == 1
