"""Surprise, distance and reaction, which every game shares."""

import pytest

from hexdesk.rules.journal import Step
from hexdesk.rules.roller import faces_by_name
from tests.support import brighter, hexy

MEET = Step(verb="encounter")


@pytest.mark.parametrize("game", [hexy, brighter])
@pytest.mark.parametrize(
    ("surprise", "who", "distance"),
    [([3, 3], "nobody", 100), ([2, 3], "party", 40), ([6, 1], "others", 40), ([1, 2], "both", 40)],
)
def test_surprise_brings_them_closer(game, surprise, who, distance):
    report = game().step(MEET, surprise=surprise, distance=[4, 3, 2, 1], reaction=[4, 5])
    assert report["meeting"] == {
        "surprise": who,
        "distance": distance,
        "reaction": "willing to talk",
    }
    assert not {"surprise", "distance", "reaction"} & set(report["rolls"])
    assert not [line for line in report["aloud"] if "Reaction" in line]


def test_signs_have_no_surprise_distance_or_reaction():
    report = brighter()("go N light=3 dark=1")
    assert (report["encounter"]["signs_only"], report["meeting"]) == (True, {})


def test_new_surprise_keeps_the_reaction_though_the_distance_dice_shrink():
    trip = hexy()
    trip.step(MEET, surprise=[6, 6], distance=[6, 6, 6, 6], reaction=[1, 1])
    key = len(trip.campaign.journal) - 1
    given = faces_by_name(trip.campaign.journal[key].rolls) | {"surprise": [1, 6]}
    trip.campaign.amend(key, MEET, given)
    surprise, distance, reaction = (at.text for at in trip.campaign.journal[key].events[-3:])
    assert (surprise, reaction) == ("The party is surprised.", "Reaction: hostile.")
    assert distance in [f"Distance: {yards} yards." for yards in (10, 20, 30, 40)]
