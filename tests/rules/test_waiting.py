"""`Game.wait_until`, in every game."""

import random

import pytest

from hexdesk.rules.game import Turn
from hexdesk.rules.journal import Step
from hexdesk.rules.roller import Roller
from hexdesk.world.changes import Transaction
from tests.support import hexy, random_campaign, seeded_games


def waited(campaign, moment):
    turn = Turn(campaign.now, Step(verb="wait"), Roller("", {}, ask=True), Transaction())
    turn.game.wait_until(turn, moment)
    return turn


@pytest.mark.parametrize(("game", "seed"), seeded_games(6))
def test_waiting_reaches_the_moment_and_costs_nothing(game, seed):
    campaign = random_campaign(random.Random(seed), game, steps=3 * seed)
    now = campaign.now
    for hours in (0.2, 1, 5.5, 13, 24, 31, 2400):
        turn = waited(campaign, now.moment + hours)
        assert 0 <= turn.moment - (now.moment + hours) < 6
        assert (turn.party, turn.events) == (now.party, [])
        assert turn.journey.but() == turn.journey
    for hours in (0, -30):
        assert waited(campaign, now.moment + hours).journey == now.journey


@pytest.mark.parametrize(("moment", "when"), [(48, "dawn"), (52, "10:00"), (66, "night")])
def test_a_hexy_party_can_play_on_after_waiting(moment, when):
    trip = hexy()
    trip.play.journey = waited(trip.campaign, moment).journey
    assert (trip.journey.day, trip.now.game.when(trip.now)) == (3, when)
    assert trip("go n" if when == "10:00" else "morning")["day"] == 3 + (when == "night")
