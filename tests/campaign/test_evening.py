"""Where an evening begins, and that its record follows every edit of the fog and the map."""

import random
from contextlib import suppress

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import evening, fog
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.extent import resize_map
from hexdesk.grid.grid import Area, Grid
from hexdesk.rules.journal import Step
from hexdesk.rules.state import TRAIL_LENGTH
from hexdesk.sight.level import Level
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from tests.support import (
    HOME,
    NW,
    N,
    S,
    away,
    begin,
    cells,
    even_world,
    fingerprint,
    hexy,
    random_campaign,
    random_step,
    wander,
)

HOUR = 3600
NORTH = Step(verb="go", direction=N)
STRAIGHT = {"navigation": [6]}


def play(campaign, hours, step=NORTH):
    campaign.clock = lambda: hours * HOUR
    campaign.step(step, STRAIGHT)


def recapped(campaign):
    return evening.players_evening(campaign.world, campaign.play, campaign.dates)


def walked(campaign):
    return [footfall.hex for footfall in recapped(campaign).trail]


def test_an_evening_runs_from_step_to_step_until_a_break_even_across_a_restart(tmp_path):
    campaign = hexy().campaign
    play(campaign, 0)
    play(campaign, 5)
    save_campaign(campaign, tmp_path / "trip.hexdesk")
    campaign = load_campaign(tmp_path / "trip.hexdesk")
    play(campaign, 10)
    assert walked(campaign) == [HOME, away(N), away(N, N), away(N, N, N)]
    play(campaign, 16, Step(verb="put", hex=HOME))
    assert walked(campaign) == [away(N, N, N), HOME]


def test_one_undo_takes_back_the_step_and_the_evening_that_it_began():
    campaign = hexy().campaign
    play(campaign, 0)
    before = fingerprint(campaign)
    play(campaign, 100)
    after = fingerprint(campaign)
    campaign.undo()
    assert fingerprint(campaign) == before
    campaign.redo()
    assert fingerprint(campaign) == after


def test_a_note_or_a_refused_step_begins_no_evening():
    campaign = hexy().campaign
    play(campaign, 0)
    play(campaign, 14, Step(verb="note", text="Send the recap"))
    with pytest.raises(Refusal):
        play(campaign, 15, Step(verb="fly"))
    assert walked(campaign) == [HOME, away(N)]


def test_an_evening_begun_by_hand_waits_for_its_first_step():
    campaign = hexy().campaign
    play(campaign, 0)
    begin(campaign)
    campaign.edit("rumour", fog.set_rumour(campaign, away(S), "Gold"))
    play(campaign, 200)
    assert not campaign.play.evening.knowledge[1].rumours
    assert walked(campaign) == [away(N), away(N, N)]


def test_what_is_revealed_between_evenings_belongs_to_the_next(tmp_path):
    campaign = hexy().campaign
    play(campaign, 0)
    campaign.edit("rumour", fog.set_rumour(campaign, away(S), "That same night"))
    campaign.clock = lambda: 50 * HOUR
    campaign.edit("rumour", fog.set_rumour(campaign, away(NW), "In prep"))
    assert walked(campaign) == [HOME, away(N)]  # the last recap can still be had
    save_campaign(campaign, tmp_path / "trip.hexdesk")
    campaign = load_campaign(tmp_path / "trip.hexdesk")
    campaign.clock = lambda: 168 * HOUR
    campaign.edit("reveal", fog.reveal_hexes(campaign, cells(campaign.world, away(S, S))))
    play(campaign, 168.1)
    before = recapped(campaign).before.world
    assert [site.name for site in before.sites.values()] == ["That same night"]
    assert before.terrain_at(away(S, S)) is None
    assert walked(campaign) == [away(N), away(N, N)]


def test_the_first_evening_takes_in_what_was_revealed_before_the_journey():
    campaign = Campaign(even_world())
    campaign.clock = lambda: 0
    campaign.edit("reveal", fog.reveal_hexes(campaign, cells(campaign.world, away(S))))
    play(campaign, 100, start_step("hexy", HOME))
    assert not recapped(campaign).before.levels.any()


def test_a_fix_puts_the_evenings_trail_right():
    trip = hexy()
    trip("go N navigation=2")
    begin(trip.campaign)
    trip("go S navigation=6", "fix")
    assert walked(trip.campaign) == [away(NW), away(NW, S)]


def test_changing_a_die_of_the_first_step_keeps_the_evening():
    campaign = hexy().campaign
    play(campaign, 0)
    play(campaign, 100)
    key = len(campaign.journal) - 1
    play(campaign, 101)
    campaign.amend(key, NORTH, {"navigation": [2]})
    campaign.undo()
    assert walked(campaign) == [away(N), away(N, N)]
    campaign.undo()
    assert walked(campaign) == [HOME, away(N)]


def test_the_trail_is_the_believed_one_and_waits_with_held_reveals():
    trip = hexy()
    trip("go N navigation=2")
    assert (trip.journey.hex, walked(trip.campaign)) == (away(NW), [HOME, away(N)])
    trip.campaign.edit("hold", fog.confirm_reveals(trip.campaign))
    trip("go N navigation=6")
    assert walked(trip.campaign) == [HOME, away(N)]
    begin(trip.campaign)
    trip.campaign.edit("confirm", fog.confirm_reveals(trip.campaign))
    assert walked(trip.campaign) == [away(N), away(N, N)]


def test_the_trail_does_not_grow_for_ever():
    journey = hexy().journey
    for at in range(TRAIL_LENGTH + 5):
        journey = journey.model_copy(update={"believed": away(N if at % 2 else S)}).tracked()
    assert len(journey.trail) == TRAIL_LENGTH


def test_what_the_gm_takes_away_is_gone_from_the_evening_too():
    trip = hexy()
    campaign, well = trip.campaign, trip.site("Well", away(S))
    campaign.edit("show", fog.show_site(campaign, well, shown=True))
    trip("go N navigation=6")
    begin(campaign)
    then = trip.play.evening.knowledge[1]
    campaign.edit("remove", fog.show_site(campaign, well, shown=False))
    campaign.edit("hide", fog.hide_hexes(campaign, cells(trip.world, HOME)))
    assert (well in then.found, then.level(HOME)) == (False, Level.UNKNOWN)
    assert then.level(away(N)) == Level.VISITED
    campaign.edit("reset", fog.reset_fog(campaign))
    assert not len(then.chart.keys)


def test_the_map_can_be_cropped_past_where_the_evening_began(tmp_path):
    trip = hexy()
    begin(trip.campaign)
    trip.step(Step(verb="put", hex=trip.world.grid.hex(3, 3)))
    small = Grid.covering(trip.world.grid, Area(1, 1, 6, 6))
    trip.campaign.edit("crop", resize_map(trip.campaign, small))
    save_campaign(trip.campaign, tmp_path / "small.hexdesk")
    assert not recapped(load_campaign(tmp_path / "small.hexdesk")).before.levels.any()


@pytest.mark.parametrize("seed", range(8))
def test_evenings_are_saved_and_undone_like_everything_else(seed, tmp_path):
    rng = random.Random(seed)
    campaign = random_campaign(rng, steps=3)
    start, depth = fingerprint(campaign), len(campaign.history.done)
    for hours in range(0, 60, 5):
        wander(rng, campaign, 2)
        with suppress(Refusal):
            play(campaign, hours + rng.random() * 3, random_step(rng, campaign))
    save_campaign(campaign, tmp_path / "trip.hexdesk")
    assert campaign.play.evening
    assert fingerprint(load_campaign(tmp_path / "trip.hexdesk")) == fingerprint(campaign)
    while len(campaign.history.done) > depth:
        campaign.undo()
    assert fingerprint(campaign) == start
