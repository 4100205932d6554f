"""Which dice are asked for together, and how what is typed for them is read."""

import random

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.engine import game_ids
from hexdesk.rules.journal import Step
from hexdesk.rules.physical_dice import read_answers, sure_dice
from hexdesk.rules.roller import DiceWanted, faces_by_name
from tests.support import N, Trip, brighter, fingerprint, hexy, random_step

GO = Step(verb="go", direction=N)
ASKED = [
    DiceWanted("weather", parse_dice("2d6"), apart=True),
    DiceWanted("reaction", parse_dice("2d6"), apart=False),
    DiceWanted("check", parse_dice("d6"), apart=False),
]


def sure(trip, step, **given):
    return [at.name for at in sure_dice(trip.campaign, 1, [step], given)]


def test_dice_that_hang_on_others_wait_for_them():
    assert sure(hexy(), GO) == ["navigation", "check"]
    assert sure(brighter(), GO) == ["light", "dark"]
    met = sure(brighter(), GO, light=[2], dark=[2])
    assert met == ["who", "doing", "surprise", "reaction"]


@pytest.mark.parametrize("game", game_ids())
def test_sure_dice_are_all_used_and_finding_them_changes_nothing(game):
    trip, rng = Trip(game), random.Random(game)
    for _ in range(15):
        step, before = random_step(rng, trip.campaign), fingerprint(trip.campaign)
        asked = sure_dice(trip.campaign, 1, [step], {})
        assert fingerprint(trip.campaign) == before
        try:
            used = faces_by_name(trip.campaign.step(step).rolls)
        except Refusal:
            continue
        assert [at.name for at in asked if len(used.get(at.name, ())) <= at.first] == []


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("1 2 3 4 5", [[1, 2], [3, 4], [5]]),
        ("12345", [[1, 2], [3, 4], [5]]),
        ("1 2, 12, 5", [[1, 2], [6, 6], [5]]),
        ("1 2 2 5", [[1, 2], [1, 1], [5]]),
        ("- 12 ?", [None, [6, 6], None]),
        ("1 2", [[1, 2]]),
        (" ", [None, None, None]),
    ],
)
def test_faces_totals_and_dashes_are_read_in_order(typed, answers):
    assert read_answers(typed, ASKED) == answers


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7", "total will not do"),
        ("1 2 3 4 7", "d6 cannot show 7"),
        ("1 1 1 1 1 1", "more numbers"),
    ],
)
def test_what_the_dice_cannot_show_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_answers(typed, ASKED)
