"""Long random journeys, with rulings, fog edits, amendments, undo and redo mixed in."""

import random
from contextlib import suppress

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.rules.engine import GAMES
from hexdesk.rules.roller import faces_by_name
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.changes import Topic
from hexdesk.world.store import Store
from tests.support import (
    ALL_GAMES,
    fingerprint,
    random_campaign,
    random_fog_edit,
    random_step,
    seeded_games,
    share,
    wander,
)


def amend_at_random(rng, campaign):
    journal = campaign.journal
    key = max(len(journal) - rng.randint(1, 4), 0)
    dice = faces_by_name(journal[key].rolls)
    for name in rng.sample(list(dice), min(len(dice), 1)):
        dice[name][0] = rng.randint(1, 7)
    campaign.amend(key, journal[key].step.but(quiet=rng.random() < 0.2), dice)


@pytest.mark.parametrize(("game", "seed"), seeded_games(4))
def test_every_point_of_a_journey_can_be_returned_to(game, seed):
    rng = random.Random(seed)
    campaign = random_campaign(rng, game)
    campaign.undo()
    start = fingerprint(campaign)
    campaign.redo()
    history, states, refusals = campaign.history, {None: start}, 0
    for _ in range(share(game, 250)):
        before = fingerprint(campaign)
        assert states.setdefault(history.last, before) == before
        luck, last = rng.random(), history.last
        try:
            if luck < 0.1 and len(history.done) > 1:
                campaign.undo()
            elif luck < 0.17:
                campaign.redo()
            elif luck < 0.27:
                amend_at_random(rng, campaign)
            elif luck < 0.34:
                campaign.edit("fog", random_fog_edit(rng, campaign))
            else:
                impossible = {"check": [7], "dark": [0]} if luck > 0.93 else {}
                campaign.step(random_step(rng, campaign), impossible)
        except Refusal:
            refusals += 1
            assert (fingerprint(campaign), history.last) == (before, last)
    assert (refusals or game not in GAMES) and campaign.play.journey.steps > share(game, 50)
    end, depth = fingerprint(campaign), len(history.done)
    while campaign.undo():
        if history.last in states:
            assert fingerprint(campaign) == states[history.last]
    assert fingerprint(campaign) == start
    for _ in range(depth):
        campaign.redo()
    assert fingerprint(campaign) == end


@pytest.mark.parametrize(("game", "seed"), seeded_games(2))
def test_saving_and_reopening_at_every_step_changes_nothing(game, seed, tmp_path):
    rngs = random.Random(seed), random.Random(seed)
    kept, reopened = (random_campaign(rng, game) for rng in rngs)
    for _ in range(share(game, 60)):
        save_campaign(reopened, tmp_path / "trip.hexdesk")
        reopened = load_campaign(tmp_path / "trip.hexdesk")
        assert reopened.play.journey == kept.play.journey
        wander(rngs[0], kept, 1)
        wander(rngs[1], reopened, 1)
        assert fingerprint(reopened) == fingerprint(kept)


@pytest.mark.parametrize("game", ALL_GAMES)
def test_the_journal_holds_every_die_that_a_step_rolled(game):
    """In ask mode no die comes from the seed, so the journal's must be enough to replay it."""
    rng = random.Random(1)
    campaign = random_campaign(rng, game)
    for _ in range(share(game, 200)):
        try:
            entry = campaign.step(random_step(rng, campaign))
        except Refusal:
            continue
        campaign.undo()
        assert campaign.step(entry.step, faces_by_name(entry.rolls), ask=True) == entry


@pytest.mark.parametrize("game", ALL_GAMES)
def test_nothing_that_is_drawn_changes_while_the_party_stays_lost(game):
    rng = random.Random(2)
    campaign = random_campaign(rng, game)
    for _ in range(share(game, 300)):
        before = fog.players_view(campaign).map
        with suppress(Refusal):
            campaign.step(random_step(rng, campaign))
        view, true = fog.players_view(campaign), campaign.play.journey.hex
        if campaign.play.journey.lost:
            marks = Store(Topic.SITES, {k: s for k, s in before.world.sites.items() if s.name})
            before.world.sites = marks  # a "?" does give way to its site
            assert view.map.holds(before)
        elif not campaign.knowledge.displaced:
            terrain = campaign.world.terrain_at(true)
            drawn = view.map.world.terrain_at(view.party)
            assert drawn.look == (terrain.look if terrain else "blank")
