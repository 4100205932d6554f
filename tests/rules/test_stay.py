"""Stays, and the seasons that pass during them."""

import random

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign.calendar import set_event
from hexdesk.rules import passing
from hexdesk.rules.calendar.events import DatedEvent
from hexdesk.rules.journal import Kind
from hexdesk.rules.roller import faces_by_name
from hexdesk.rules.stay import stay_step
from hexdesk.world.tables import Stocking
from tests.support import (
    ALL_GAMES,
    Trip,
    add_table,
    brighter,
    even_world,
    fingerprint,
    hexy,
    random_campaign,
    seeded_games,
)

QUIET = "check=" + ",".join("6" * 30)


@pytest.mark.parametrize(("game", "seed"), seeded_games(10))
def test_a_stay_is_whole_days_one_entry_and_one_undo_step(game, seed):
    rng = random.Random(seed)
    campaign = random_campaign(rng, game, steps=2 * seed)
    campaign.edit("clear", [campaign.events.remove_many(list(campaign.events))])
    before, entries, start = fingerprint(campaign), len(campaign.journal), campaign.now
    days = rng.choice((1, 2, 45))
    campaign.step(stay_step(days, *rng.choice(((), ("lodged",)))))
    now = campaign.now
    assert (now.journey.day, len(campaign.journal)) == (start.journey.day + days, entries + 1)
    assert now.game.before_move(now, plotted=False) == now.game.before_move(start, plotted=False)
    if start.game.hour(start) <= 12:
        assert now.moment == start.moment + 24 * days
    campaign.undo()
    assert fingerprint(campaign) == before


@pytest.mark.parametrize("lead", [(), ("morning",), ("morning", "night check=6")])
def test_living_off_supplies_costs_two_meals_and_a_check_a_day(lead):
    trip = Trip("hexy")
    trip(*lead)
    food = trip.play.party.food
    report = trip(f"stay 3 {QUIET}")
    assert report["food"] == food - 3 * 4
    assert report["rolls"]["check"] == [6, 6, 6]


def test_lodging_feeds_and_cures_them_and_nothing_meets_them():
    trip = hexy(encounters={"chance": 6})
    trip.equip(food=0, water=0)
    trip.afflict(0, fatigue=3)
    report = trip("stay 365 lodged watchful")
    assert (report["day"], report["encounter"], report["fatigue_risks"]) == (366, None, [])
    assert (report["food"], report["water"], trip.play.party.characters[0].fatigue) == (0, 28, 0)
    assert report["text"][0] == "They lodge at 1616 for 365 days, until day 366."
    assert len(report["text"]) < 12


def test_a_night_is_no_day_of_rest():
    trip = hexy(fatigue={"cure_all": False})
    trip.afflict(0, fatigue=3)
    report = trip("hunt check=6", "stay 3 lodged dawn")
    assert (report["day"], report["time"], trip.play.party.characters[0].fatigue) == (4, 0, 1)


def test_a_watchful_stay_ends_in_the_night_of_an_encounter_and_offers_the_rest():
    trip = hexy()
    report = trip("stay 5 watchful check=6,6,1")
    assert (report["day"], trip.journey.phase) == (3, "night")
    assert report["encounter"]
    assert any(line.startswith("Day 3: Encounter") for line in report["text"])
    assert trip.step(trip.offers["Stay on for 3 days"], check=[6, 6, 6])["day"] == 6


def test_a_watchful_stay_ends_before_they_go_hungry():
    trip = hexy()
    trip.equip(food=10)
    report = trip(f"stay 9 watchful {QUIET}")
    assert (report["day"], report["food"], report["fatigue_risks"]) == (3, 0, [])
    assert "Day 3: Their food will not last another day." in report["text"]


def test_with_no_gm_to_ask_a_hungry_year_passes_and_leaves_few_risks():
    trip = hexy()
    report = trip("stay 365")
    assert (report["day"], sorted(report["fatigue_risks"])) == (366, ["no food", "no water"])
    assert len(trip.journey.risks) <= 12


def test_every_die_of_a_stay_can_be_changed_afterwards():
    trip = hexy()
    trip("stay 5 check=6,5,1,4,3")
    key = len(trip.campaign.journal) - 1
    entry = trip.campaign.journal[key]
    faces = faces_by_name(entry.rolls)
    assert faces["check"] == [6, 5, 1, 4, 3]
    trip.campaign.amend(key, entry.step, faces)
    assert trip.campaign.journal[key] == entry


def test_the_gm_is_not_asked_for_a_stays_dice():
    assert hexy().campaign.step(stay_step(5), ask=True).rolls


def test_brighter_worlds_rests():
    trip = brighter()
    assert trip(*["explore"] * 5)["deprived"]
    report = trip("stay 2")
    assert (report["day"], report["time"], report["deprived"], report["rolls"]) == (4, 1, False, {})


@pytest.mark.parametrize("game", ALL_GAMES)
def test_an_event_stops_it_unless_it_is_only_a_reminder(game):
    trip = Trip(game)
    set_event(
        trip.campaign,
        DatedEvent(day=2, text="Market", player_text="Market", repeat="weekly", stops=False),
    )
    report = trip("event 20 Siege", "stay 90 lodged")
    assert report["aloud"].count("Market") == 1
    assert (report["day"], report["time"], report["due"]) == (20, 0, ["Market", "Siege"])
    assert trip.step(trip.offers["Stay on for 71 days"])["day"] == 91


@pytest.mark.parametrize("game", ALL_GAMES)
def test_whatever_meets_a_waiting_party_ends_the_stay(game, monkeypatch):
    def dragon(turn, since):
        if since.moment < 100 <= turn.moment:
            turn.say("A dragon", Kind.ENCOUNTER, name="dragon")

    monkeypatch.setattr(passing, "HAPPENINGS", (dragon,))
    report = Trip(game)("stay 30 lodged")
    assert (report["day"], report["text"].count("A dragon")) == (6, 1)


@pytest.mark.parametrize(
    "line", ["stay", "stay 0", "stay -1", "stay 1.5", "stay 40001", "stay 2 3"]
)
def test_a_bad_stay_is_refused(line):
    with pytest.raises(Refusal, match="stay"):
        hexy()(line)


@pytest.mark.parametrize(
    ("climate", "day", "season", "words"),
    [
        ("temperate", 1, "spring", "Fierce rain"),
        ("temperate", 271, "winter", "Fierce snow"),
        ("tropical", 271, "winter", "Fierce rain"),
        ("cold", 91, "summer", "Fierce rain"),
        ("cold", 181, "autumn", "Fierce snow"),
    ],
)
def test_the_season_and_the_climate_choose_the_weather_words(climate, day, season, words):
    world = even_world()
    world.settings = world.settings.but(climate=climate)
    report = Trip("hexy", world)(f"start 1616 hexy day {day}", "morning weather=1,2")
    assert (report["season"], report["text"][0].partition(":")[0]) == (season, words)


def test_a_seasons_table_stands_in_for_the_usual_one_and_may_call_it():
    world = even_world()
    add_table(world, "Local", "[Beasts]")
    add_table(world, "Beasts", "deer")
    add_table(world, "Beasts (Winter)", "wolves after [Beasts]")
    add_table(world, "Local (summer)", "pilgrims")
    world.settings = world.settings.but(stocking=Stocking(tables={"day": "Local"}))
    trip = hexy(world)
    met = [trip("encounter")["encounter"]["result"]]
    for season in ("Summer", "Autumn", "Winter"):
        assert f"{season} has come." in trip("stay 90 lodged")["aloud"]
        met.append(trip("encounter")["encounter"]["result"])
    assert met == ["deer", "pilgrims", "deer", "wolves after deer"]
