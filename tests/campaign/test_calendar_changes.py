"""Changing and importing the calendar of a campaign under way."""

import json
from zipfile import ZipFile

import pytest

from hexdesk.campaign.calendar import adopt_calendar, change_calendar, set_event
from hexdesk.export.recap import recap_of
from hexdesk.formats.calendars import read_calendar
from hexdesk.rules.calendar.dates import starting
from hexdesk.rules.calendar.events import DatedEvent, next_day
from hexdesk.rules.calendar.model import Date, Month, Moon
from hexdesk.rules.engine import GAMES
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from tests.support import DATA, begin, brighter, fingerprint


def adopt(campaign):
    found = read_calendar(DATA / "calendars" / "simple.json")
    campaign.edit("import", adopt_calendar(campaign, found.calendar, found.events))


def falls(campaign):
    dates, today = campaign.dates, campaign.play.today.day
    days = {at.text: next_day(dates, at, today) for at in campaign.events.values()}
    return {text: day and dates.words(day, weekday=False) for text, day in days.items()}


def test_the_files_date_becomes_today_and_is_saved_and_undone(tmp_path):
    trip = brighter()
    trip("stay 39")
    before = fingerprint(trip.campaign)
    adopt(trip.campaign)
    assert trip.players.caption.startswith("Hare 10 Réaping 411 VR · morning")
    save_campaign(trip.campaign, tmp_path / "a.hexdesk")
    assert fingerprint(open_file(tmp_path / "a.hexdesk").campaign) == fingerprint(trip.campaign)
    begin(trip.campaign)
    report = trip("stay 9")
    assert (report["date"], report["due"]) == ("Pike 12 Réaping 411 VR", ["Market"])
    assert recap_of(trip.campaign).title == "10 to 12 Réaping 411 VR"
    for _ in range(3):
        trip.campaign.undo()
    assert fingerprint(trip.campaign) == before


def test_importing_again_doubles_no_event():
    trip = brighter()
    adopt(trip.campaign)
    first = falls(trip.campaign)
    trip("stay 1")
    adopt(trip.campaign)
    assert (len(trip.campaign.events), falls(trip.campaign)) == (4, first)


@pytest.mark.parametrize(
    ("keep", "trial"), [(True, "15 Réaping 411 VR"), (False, "6 Sowing 300 VR")]
)
def test_events_when_today_gets_another_date(keep, trial):
    campaign = brighter().campaign
    adopt(campaign)
    moved = starting(campaign.calendar, 1, Date(300, 0, 1))
    campaign.edit("calendar", change_calendar(campaign, moved, keep_dates=keep))
    now = falls(campaign)
    assert (now["The reeve's trial"], now["Lanterns"], now["Rent"]) == (
        *(trial, "Lantern Night 300 VR", "40 Sowing 300 VR"),
    )
    market = next_day(campaign.dates, campaign.events[3], 1)
    assert market <= 5
    assert campaign.dates.words(market).startswith("Pike")


def test_events_follow_their_month_and_moon_when_others_are_put_before_them():
    campaign = brighter().campaign
    adopt(campaign)
    set_event(campaign, DatedEvent(day=2, text="Wolves", repeat="moon"))
    old, before = campaign.calendar, falls(campaign)
    new = old.but(
        months=(Month(name="New", days=5), *old.months),
        start=Date(411, 3, 10),
        moons=(Moon(name="Red", cycle=9), *old.moons),
    )
    campaign.edit("calendar", change_calendar(campaign, new, keep_dates=True))
    assert falls(campaign)["Lanterns"] == before["Lanterns"]
    assert campaign.events[5].moon == 1


def test_weather_words_from_an_older_campaign_hold_all_year(tmp_path):
    with ZipFile(DATA / "format-2.hexdesk") as old, ZipFile(tmp_path / "a.hexdesk", "w") as new:
        play = json.loads(old.read("play.json"))
        play["house_rules"] = {"hexy": {"climates": {"temperate": {"wet": "ash"}}}}
        for name in old.namelist():
            new.writestr(name, json.dumps(play) if name == "play.json" else old.read(name))
    rules = GAMES["hexy"].rules(open_file(tmp_path / "a.hexdesk").campaign.house_rules)
    assert {at["temperate"].wet for at in (rules.climates, *rules.seasons.values())} == {"ash"}
