"""Fantasy Calendar's events, whose days are given by conditions such as ["Month", "0", ["11"]]."""

from contextlib import suppress
from typing import Any

from pydantic import Field

from hexdesk.base.limits import MAX_DAY, MAX_YEAR
from hexdesk.formats.calendars.imported import ForeignEvent, title
from hexdesk.formats.files.records import Many, Record, Text
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.events import Pattern
from hexdesk.rules.calendar.model import Date
from hexdesk.rules.calendar.sky import PHASES

# By a condition's subject and the index of its test. Any other is beyond hexdesk.
_TESTS = {
    ("Date", "0"): "date",
    ("Date", "2"): "from date",
    ("Year", "0"): "year",
    ("Year", "2"): "from year",
    ("Month", "0"): "month",
    ("Day", "0"): "day",
    ("Day", "7"): "day of year",
    ("Weekday", "0"): "weekday",
    ("Epoch", "0"): "epoch",
    ("Epoch", "6"): "every",
    ("Moons", "0"): "moon",
}
Timing = dict[str, object]


class _EventData(Record):
    conditions: Many[Any] = Field(default_factory=list)
    date: Many[Any] = Field(default_factory=list)  # year, month and day, if it falls once
    has_duration: bool = False


class FantasyEvent(Record):
    name: Text = ""
    description: Text = ""
    data: _EventData = _EventData()


class EventReader:
    """Carries the events whose conditions, all joined by "and", amount to a date or a repeat."""

    def __init__(
        self, dates: Dates, epoch: int, month_of: dict[int, int], phases: list[int]
    ) -> None:
        self._dates, self._epoch, self._month_of, self._phases = dates, epoch, month_of, phases

    def event(self, event: FantasyEvent) -> ForeignEvent:
        timing = None
        with suppress(LookupError, TypeError, ValueError, OverflowError):  # any other condition
            timing = self._timing(event.data)
        name = title(event.name, "An event")
        return ForeignEvent(name, event.description, timing, event.data.has_duration)

    def _day(self, year: Any, month: Any, day: Any) -> int:
        date = Date(int(year), self._month_of[int(month)], int(day))
        if abs(date.year) > MAX_YEAR or self._dates.calendar.flaw_in(date):
            raise ValueError
        return self._dates.day(date)

    def _timing(self, data: _EventData) -> Timing | None:
        if data.date:
            return {"day": self._day(*data.date)}
        conditions = [at for at in data.conditions if at != ["&&"]]
        tests = {_TESTS[subject, str(test)]: values for subject, test, values in conditions}
        if len(tests) < len(conditions):
            return None
        since = 1
        if date := tests.pop("from date", None):
            since = max(since, self._day(*date))
        if year := tests.pop("from year", None):
            since = max(since, self._dates.day(Date(int(year[0]), 0, 1)))
        match sorted(tests):
            case ["date"]:
                return {"day": self._day(*tests["date"])}
            case ["day", "month", "year"]:
                return {"day": self._day(*(tests[name][0] for name in ("year", "month", "day")))}
            case ["epoch"]:
                return {"day": self._epoch + int(tests["epoch"][0])}
            case ["every"]:
                every, offset = map(int, tests["every"])
                if 0 < every <= MAX_DAY:
                    day = since + (self._epoch + offset - since) % every
                    return {"day": day, "repeat": "days", "every": every}
            case ["moon"]:
                moon, number = map(int, tests["moon"][:2])
                phase, between = divmod(number * len(PHASES), self._phases[moon])
                if moon >= 0 and 0 <= phase < len(PHASES) and not between:
                    return {"day": since, "repeat": "moon", "moon": moon, "phase": phase}
            case _:
                if pattern := self._pattern(tests):
                    weekly, yearly = pattern.number is None, pattern.month is not None
                    repeat = "weekly" if weekly else "yearly" if yearly else "monthly"
                    return {"day": pattern.first_from(self._dates, since), "repeat": repeat}
        return None

    def _pattern(self, tests: dict[str, Any]) -> Pattern | None:
        calendar = self._dates.calendar
        match sorted(tests):
            case ["day", "month"]:
                return Pattern(None, int(tests["day"][0]), self._month_of[int(tests["month"][0])])
            case ["day"]:
                return Pattern(None, int(tests["day"][0]))
            case ["day of year"]:
                new_year = self._dates.day(Date(calendar.start.year, 0, 1))
                date = self._dates.date(new_year + int(tests["day of year"][0]) - 1)
                moves = any(leap.month < date.month for leap in calendar.leaps)
                if date.year == calendar.start.year and not moves:
                    return Pattern(None, date.day, date.month)
            case ["weekday"]:
                name = title(str(tests["weekday"][0]), "")
                return Pattern(calendar.weekdays.index(name))
        return None
