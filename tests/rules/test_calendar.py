"""Date arithmetic, against Python's own calendar and against counting day by day."""

import datetime
import random
from calendar import day_name, mdays, month_name
from itertools import pairwise

import pytest
from pydantic import ValidationError

from hexdesk.rules.calendar import sky
from hexdesk.rules.calendar.dates import Dates, starting
from hexdesk.rules.calendar.events import DatedEvent, Events, next_day
from hexdesk.rules.calendar.model import Calendar, Date, Leap, Month, Moon, Season

GREGORIAN = Calendar(
    named=True,
    start=Date(2024, 0, 31),
    months=[Month(name=month_name[at], days=mdays[at]) for at in range(1, 13)],
    leaps=[Leap(month=1, days=days, every=n) for days, n in ((1, 4), (-1, 100), (1, 400))],
    weekdays=list(day_name),
)


def random_calendar(rng):
    months = [Month(name="Always", days=rng.randint(1, 9))]
    for at in range(rng.randint(0, 4)):
        week = rng.choice(({}, {}, {"festival": True}))
        months.append(Month(name=f"M{at}", days=rng.randint(0, 9), **week))
    rng.shuffle(months)
    leaps = []
    for _ in range(rng.randint(0, 3)):
        leap = Leap(
            month=rng.randrange(len(months)),
            days=rng.choice((1, 2, 40)),
            every=rng.randint(1, 6),
            year=rng.randint(-9, 9),
        )
        leaps += [leap, leap.but(days=-1, every=leap.every * 3)][: rng.randint(1, 2)]
    week = rng.randint(1, 5)
    return Calendar(
        start=Date(rng.choice((-3, -1, 1, 2)), [at.name for at in months].index("Always"), 1),
        months=months,
        leaps=leaps,
        weekdays=list("abcde"[:week]),
        first_weekday=rng.randrange(week),
        seasons=[],
        year_zero=rng.random() < 0.5,
    )


def test_the_gregorian_calendar_agrees_with_python():
    dates, rng = Dates(GREGORIAN), random.Random(1)
    for day in (*range(-40, 800), *(rng.randint(-738_000, 2_900_000) for _ in range(500))):
        real = datetime.date(2024, 1, 31) + datetime.timedelta(day - 1)
        assert dates.date(day) == (real.year, real.month - 1, real.day)
        assert dates.weekday(day) == real.weekday()
        assert dates.day(dates.date(day)) == day


@pytest.mark.parametrize("seed", range(40))
def test_any_calendar_agrees_with_counting_its_days_through_year_zero(seed):
    calendar = random_calendar(random.Random(seed))
    counted = [
        Date(year, month, day + 1)
        for year in range(-14, 15)
        if year or calendar.year_zero
        for month in range(len(calendar.months))
        for day in range(calendar.month_length(year, month))
    ]
    dates, first = Dates(calendar), 1 - counted.index(calendar.start)
    days = range(first, first + len(counted))
    assert [dates.date(day) for day in days] == counted
    assert [dates.day(date) for date in counted] == list(days)
    weekdays = [dates.weekday(day) for day in days]
    assert [at is None for at in weekdays] == [calendar.months[at.month].festival for at in counted]
    in_weeks = [at for at in weekdays if at is not None]
    assert all(b == (a + 1) % len(calendar.weekdays) for a, b in pairwise(in_weeks))


def test_without_a_year_zero_the_year_before_1_is_the_leap_year():
    assert [GREGORIAN.month_length(year, 1) for year in (-5, -4, -1, 1, 4)] == [29, 28, 29, 28, 29]
    with_zero = GREGORIAN.but(year_zero=True)
    assert [with_zero.month_length(year, 1) for year in (-4, -1, 0, 1)] == [29, 28, 29, 28]


def test_a_month_may_restart_the_week():
    dates = Dates(Calendar(months=[Month(name="A", days=9, first_weekday=2)], seasons=[]))
    assert [dates.weekday(day) for day in (1, 9, 10)] == [2, 3, 2]


def test_the_default_counts_days_and_starts_in_spring():
    dates = Dates(Calendar())
    assert dates.words(1) == "Day 1"
    assert [dates.season(day) for day in (0, 1, 90, 91, 181, 271, 360, 361)] == [
        *("winter", "spring", "spring", "summer", "autumn", "winter", "winter", "spring")
    ]
    assert [sky.sun(dates, day) for day in (1, 46, 91)] == [(360, 1080), (315, 1125), (270, 1170)]
    assert Calendar.model_validate_json(Calendar().model_dump_json()) == Calendar()


def test_naming_today_moves_the_start_and_leaves_weekdays_with_their_dates():
    dates = Dates(starting(GREGORIAN, 40, Date(2000, 2, 1)))
    assert dates.words(40) == "Wednesday 1 March 2000"
    assert dates.words(39, weekday=False, year=False) == "29 February"


@pytest.mark.parametrize("cycle", [4, 7.3, 29.53059, 30, 400])
def test_each_quarter_of_a_moon_lasts_one_day_and_the_phases_come_in_order(cycle):
    moon, dates = Moon(name="M", cycle=cycle, new_at=-3.2), Dates(GREGORIAN)
    phases = [sky.phase(dates, moon, day) for day in range(-500, 500)]
    assert all((b - a) % 8 in ((1, 2) if a % 2 == 0 else (0, 1)) for a, b in pairwise(phases))
    assert abs(phases.count(sky.FULL) - 1000 / cycle) < 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"months": []}, "needs a month"),
        ({"months": [Month(name="A", days=0)], "seasons": []}, "days in every year"),
        ({"leaps": [Leap(month=0, days=-31, every=7)]}, "Thaw would lose more days"),
        ({"leaps": [Leap(month=12, every=4)]}, "a month that the calendar lacks"),
        ({"seasons": [Season(name=" ", plays_as="spring", month=0)]}, "needs a name"),
        ({"start": Date(0, 0, 1)}, "no year 0"),
        ({"start": Date(1, 0, 31)}, "Thaw has no day 31"),
        ({"first_weekday": 7}, "a weekday that the calendar lacks"),
        ({"weekdays": ["x"] * 101}, "100 weekdays"),
    ],
)
def test_a_calendar_that_cannot_work_says_why(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        Calendar(**fields)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"day": 1, "repeat": "days", "every": 10}, ["31 January", "10 February", "20 February"]),
        ({"day": 1, "repeat": "weekly"}, ["31 January", "7 February", "14 February"]),
        ({"day": 1, "repeat": "monthly"}, ["31 January", "29 February", "31 March"]),
        ({"day": 30, "repeat": "yearly"}, ["29 February"] * 3),
    ],
)
def test_repeats(fields, expected):
    dates, event, days = Dates(GREGORIAN), DatedEvent(text="x", **fields), [-5]
    for _ in expected:
        days.append(next_day(dates, event, days[-1] + 1))
    assert [dates.words(day, weekday=False, year=False) for day in days[1:]] == expected


def test_remembered_days_are_those_that_a_fresh_search_finds():
    rng, events = random.Random(3), Events()
    calendars = [Dates(GREGORIAN), Dates(Calendar())]
    for _ in range(300):
        repeat = rng.choice(("once", "days", "weekly", "monthly", "yearly", "moon"))
        event = DatedEvent(day=rng.randint(1, 90), text="x", repeat=repeat, every=9)
        events.put(rng.randint(1, 8), event).apply()
        dates, first = calendars[rng.random() < 0.1], rng.randint(1, 120)
        fresh = ((next_day(dates, at, first), key) for key, at in events.items())
        within = sorted(at for at in fresh if at[0] is not None and at[0] <= first + 3)
        assert events.falling(dates, first, first + 3) == within
