"""Simple Calendar and Fantasy Calendar files."""

import json
import random
from contextlib import suppress
from itertools import product

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.formats.calendars import holds_calendar, read_calendar
from hexdesk.formats.calendars.leaps import leaps
from hexdesk.formats.registry import import_map
from hexdesk.rules.calendar import sky
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.events import next_day
from hexdesk.rules.calendar.model import Date
from tests.formats.fuzzing import ROUNDS, swapped
from tests.support import DATA

SIMPLE, FANTASY = DATA / "calendars" / "simple.json", DATA / "calendars" / "fantasy.json"


def next_falls(found):
    dates = Dates(found.calendar)
    return {at.text: (at.repeat, dates.words(next_day(dates, at, 1))) for at in found.events}


def test_simple_calendar():
    found = read_calendar(SIMPLE)
    dates = Dates(found.calendar)
    assert [dates.words(day) for day in (-49, -9, 1, 32)] == [
        *("Crow 1 Sowing 411 VR", "Lantern Night 411 VR"),
        *("Hare 10 Réaping 411 VR", "Crow 1 Dark 411 VR"),
    ]
    assert dates.words(152) == "Kingsday 412 VR"
    assert [dates.season(day) for day in (10, 11, 41)] == ["spring", "autumn", "winter"]
    assert sky.sun(dates, 41) == (9 * 60, 15 * 60)
    assert sky.phase(dates, found.calendar.moons[0], 2) == sky.FULL
    assert next_falls(found) == {
        "The reeve's trial": ("once", "Hare 15 Réaping 411 VR"),
        "Lanterns": ("yearly", "Lantern Night 412 VR"),
        "Market": ("weekly", "Pike 12 Réaping 411 VR"),
        "Rent": ("monthly", "Hare 40 Réaping 411 VR"),
    }
    assert found.events[0].notes == "He **lied**."
    assert not any(event.player_text for event in found.events)
    assert found.remarks[:2] == [
        "Only the first calendar in the file was taken, and not: Elvish count",
        "Events of several days come due on their first: The reeve's trial",
    ]


def test_fantasy_calendar():
    found = read_calendar(FANTASY)
    calendar, dates = found.calendar, Dates(found.calendar)
    assert [dates.words(day) for day in (-35, -5, 1)] == [
        *("Slack 1 Netting 1", "1 Gull's Rest 1", "Spring 5 Salting 1")
    ]
    lengths = {
        year: [calendar.month_length(year, at) for at in range(len(calendar.months))]
        for year in (1, 2, 10)
    }
    assert lengths == {
        1: [30, 0, 2, 30, 10, 29],
        2: [30, 0, 2, 30, 0, 30],
        10: [30, 1, 2, 30, 10, 29],
    }
    assert [at.plays_as for at in calendar.seasons] == ["summer", "winter"]
    assert next_falls(found) == {
        "The fleet sails": ("once", "Flood 8 Salting 1"),
        "Gull feast": ("yearly", "2 Gull's Rest 2"),
        "Fish market": ("weekly", "Flood 8 Salting 1"),
        "Tithe": ("monthly", "Slack 1 Drowned 1"),
        "Selkies": ("moon", "Flood 12 Salting 1"),
        "Ferry": ("days", "Slack 7 Salting 1"),
    }
    assert found.events[0].notes == "Forty ships."
    assert found.remarks[:2] == [
        "How these seasons play was guessed: Gales as winter",
        "Events whose days hexdesk cannot work out were left out: Longest day",
    ]


@pytest.mark.parametrize(
    ("name", "today", "season", "full_moon"),
    [
        ("simple", "Tuesday 29 March 2022", "spring", Date(2022, 3, 16)),
        ("fantasy", "Sunday 20 September 2020", "summer", Date(2020, 9, 1)),
    ],
)
def test_the_programs_own_gregorian_calendars(samples, name, today, season, full_moon):
    calendar = read_calendar(samples / "calendars" / f"{name}-calendar-gregorian.json").calendar
    dates = Dates(calendar)
    assert (dates.words(1), dates.season(1)) == (today, season)
    assert [calendar.month_length(at, 1) for at in (1900, 2000, 2023, 2024)] == [28, 29, 28, 29]
    assert abs(sky.next_phase(dates, calendar.moons[0], sky.FULL, 1) - dates.day(full_moon)) <= 1


@pytest.mark.parametrize("rule", ["400,!100,4", "4,!100,400", "!6,4", "+9,!6,4,!35", "1,!3"])
def test_leaps_add_up_to_what_the_longest_fitting_interval_says(rule):
    clauses = sorted(rule.split(","), key=lambda at: -int(at.strip("!+")))
    for offset, year in product((0, 3), range(-420, 420)):
        fitting = (
            at for at in clauses if (year - offset * ("+" not in at)) % int(at.strip("!+")) == 0
        )
        added = sum(at.days for at in leaps(rule, offset, 0) if (year - at.year) % at.every == 0)
        assert added == ("!" not in next(fitting, "!"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("hex,terrain", "not a calendar file"),
        ("[1]", "not a calendar file"),
        (SIMPLE.read_text("utf-8")[:300], "cut short"),
        ('{"exportVersion": 2, "calendars": []}', "holds no calendar"),
        ('{"monthSettings": []}', "Simple Calendar 1"),
        ('{"calendar": {"months": []}}', "needs a month"),
        ('{"calendar": {"months": [{"numberOfDays": "many"}]}}', "numberOfDays"),
        ('{"calendar": {"months": [{"name": "A", "numberOfDays": -3}]}}', "A has -3 days"),
        (SIMPLE.read_text("utf-8").replace('"day": 9,', '"day": 77,'), "Réaping has no day 78"),
        (SIMPLE.read_text("utf-8").replace('Length": 20', 'Length": 0'), "Pale Lady has a cycle"),
        (FANTASY.read_text("utf-8").replace("!10,2", "often"), "leap rule 'often'"),
        ('{"static_data": {}}', "yearData"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(write, content, cause):
    with pytest.raises(FileProblem, match=cause):
        read_calendar(write(content, "bad.json"))


@pytest.mark.parametrize("path", [SIMPLE, FANTASY])
def test_a_calendar_is_told_from_a_map(path, write):
    assert holds_calendar(write(path.read_text("utf-8").encode("utf-16")))
    assert not holds_calendar(DATA / "vale.txt")
    with pytest.raises(FileProblem, match="this is a calendar"):
        import_map(path)


@pytest.mark.parametrize("path", [SIMPLE, FANTASY])
def test_damage_is_refused_or_gives_a_calendar_that_works(path, write):
    rng, content = random.Random(1), json.loads(path.read_bytes())
    for _ in range(ROUNDS):
        with suppress(FileProblem):
            found = read_calendar(write(json.dumps(swapped(rng, content))))
            dates = Dates(found.calendar)
            assert dates.date(1) == found.calendar.start
            assert sky.describe(dates, 1000)
            assert all(next_day(dates, at, at.day) >= at.day for at in found.events)
