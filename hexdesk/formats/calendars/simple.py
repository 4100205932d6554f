"""Simple Calendar 2: an export or a preset. Its months and days count from 0."""

from typing import Any

from pydantic import Field

from hexdesk.base.errors import Refusal
from hexdesk.formats.calendars import imported
from hexdesk.formats.calendars.imported import (
    ForeignEvent,
    ForeignSeason,
    ImportedCalendar,
    Remarks,
    title,
)
from hexdesk.formats.calendars.leaps import leaps
from hexdesk.formats.files.records import Many, Record, Text, checked
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.events import Pattern, Repeat
from hexdesk.rules.calendar.model import Calendar, Date, Leap, Month, Moon, Year

_KIND = "Simple Calendar file"
_REPEATS: tuple[Repeat, ...] = ("once", "weekly", "monthly", "yearly")


class _SimpleDate(Record):
    year: Year = 0
    month: int = 0
    day: int = 0

    @property
    def date(self) -> Date:
        return Date(self.year, self.month, self.day + 1)


class _SimpleMonth(Record):
    name: Text = ""
    number_of_days: int
    number_of_leap_year_days: int | None = None
    numeric_representation_offset: int = 0
    intercalary: bool = False
    intercalary_include: bool = False  # in the week, that is
    starting_weekday: int | None = None  # from 1


class _SimpleWeekday(Record):
    name: Text = ""


class _SimpleLeapYear(Record):
    rule: Text = "none"
    custom_mod: int = 0


class _SimpleSeason(Record):
    name: Text = ""
    icon: Text = ""
    starting_month: int = 0
    starting_day: int = 0
    sunrise_time: float = 0  # in seconds
    sunset_time: float = 0


class _FirstNewMoon(_SimpleDate):
    year_reset: Text = "none"
    year_x: int = 0


class _SimpleMoon(Record):
    name: Text = ""
    cycle_length: float
    cycle_day_adjust: float = 0
    first_new_moon: _FirstNewMoon = _FirstNewMoon()


class _SimpleYear(Record):
    numeric_representation: Year = 1
    prefix: Text = ""
    postfix: Text = ""
    first_weekday: int = 0  # of the year `year_zero`
    year_zero: Year = 0
    year_names: Many[Any] = Field(default_factory=list)


class _SimpleTime(Record):
    hours_in_day: float = Field(24, ge=1)
    minutes_in_hour: float = Field(60, ge=1)
    seconds_in_minute: float = Field(60, ge=1)


class _SimpleCalendar(Record):
    id: Text = ""
    name: Text = ""
    months: Many[_SimpleMonth]
    weekdays: Many[_SimpleWeekday] = Field(default_factory=list)
    seasons: Many[_SimpleSeason] = Field(default_factory=list)
    moons: Many[_SimpleMoon] = Field(default_factory=list)
    leap_year: _SimpleLeapYear = _SimpleLeapYear()
    year: _SimpleYear = _SimpleYear()
    time: _SimpleTime = _SimpleTime()
    current_date: _SimpleDate | None = None


class _NoteData(Record):
    start_date: _SimpleDate
    end_date: _SimpleDate | None = None
    repeats: int = Field(0, ge=0, lt=len(_REPEATS))


class _PageText(Record):
    content: Text = ""


class _NotePage(Record):
    text: _PageText = _PageText()


class _SimpleNote(Record):
    name: Text = ""
    content: Text = ""
    pages: Many[_NotePage] = Field(default_factory=list)
    flags: dict[str, Any] = Field(default_factory=dict)


class _SimpleFile(Record):
    calendar: _SimpleCalendar | None = None
    calendars: Many[_SimpleCalendar] = Field(default_factory=list)
    notes: Any = ()  # a list in a preset; in an export, lists by the calendar's id


def read(content: Any) -> ImportedCalendar:
    file, remarks = checked(_SimpleFile, content, _KIND), Remarks()
    if not (calendars := [file.calendar] if file.calendar else file.calendars):
        raise Refusal("this export holds no calendar: tick one when you export")
    source, *others = calendars
    if others:
        names = (title(at.name, at.id) for at in others)
        remarks.add("Only the first calendar in the file was taken, and not", *names)
    calendar = _year(source, remarks)
    dates = Dates(calendar)
    week, weeks_began = len(calendar.weekdays) or 1, dates.weekdays_before(source.year.year_zero, 0)
    calendar = calendar.but(
        first_weekday=(source.year.first_weekday - weeks_began) % week,
        seasons=imported.seasons(_seasons(source), len(calendar.months), remarks),
        moons=[_moon(moon, source, dates, remarks) for moon in source.moons],
    )
    notes = file.notes.get(source.id) if isinstance(file.notes, dict) else file.notes
    found = (_event(note, dates) for note in (notes if isinstance(notes, list) else ()))
    events = imported.events(found, remarks)
    return ImportedCalendar(calendar, events, remarks.lines())


def _year(source: _SimpleCalendar, remarks: Remarks) -> Calendar:
    """Its months, weeks and today."""
    week = len(source.weekdays)
    for month in source.months:
        for days in (month.number_of_days, month.number_of_leap_year_days or 0):
            imported.check_month(title(month.name, "a month"), days)
    months = [
        Month(
            name=title(month.name, f"Month {at}"),
            days=month.number_of_days,
            festival=month.intercalary and not month.intercalary_include,
            first_weekday=None
            if month.starting_weekday is None or not week
            else (month.starting_weekday - 1) % week,
        )
        for at, month in enumerate(source.months, 1)
    ]
    if shifted := [at.name for at in source.months if at.numeric_representation_offset]:
        remarks.add("Days are numbered from 1, also in", *shifted)
    if source.year.year_names:
        remarks.add("The names of its years were left out")
    if source.year.prefix:
        remarks.add(f"'{title(source.year.prefix, '')}' is written after the year, not before it")
    imported.note_day_length(source.time.hours_in_day, remarks)
    today = source.current_date or _SimpleDate(year=source.year.numeric_representation)
    return Calendar(
        named=True,
        start=today.date,
        months=tuple(months),
        leaps=tuple(_leaps(source)),
        weekdays=tuple(title(day.name, str(at)) for at, day in enumerate(source.weekdays, 1)),
        seasons=(),
        year_zero=True,
        era=title(f"{source.year.prefix} {source.year.postfix}", ""),
    )


def _leaps(source: _SimpleCalendar) -> list[Leap]:
    kind, every = source.leap_year.rule.lower(), source.leap_year.custom_mod
    rules = {"none": "", "gregorian": "400,!100,4", "custom": str(every or "")}
    if kind not in rules:
        raise Refusal(f"the leap year rule '{kind[:40]}' is not none, gregorian or custom")
    made = []
    for at, month in enumerate(source.months):
        days = month.number_of_leap_year_days
        if rules[kind] and days is not None and days != month.number_of_days:
            made += leaps(rules[kind], 0, at, days - month.number_of_days)
    return made


def _seasons(source: _SimpleCalendar) -> list[ForeignSeason]:
    day = source.time.hours_in_day * source.time.minutes_in_hour * source.time.seconds_in_minute
    return [
        ForeignSeason(
            title(at.name, "Season"),
            at.icon,
            at.starting_month,
            at.starting_day + 1,
            *((at.sunrise_time / day, at.sunset_time / day) if at.sunset_time else (0.25, 0.75)),
        )
        for at in source.seasons
    ]


def _moon(moon: _SimpleMoon, source: _SimpleCalendar, dates: Dates, remarks: Remarks) -> Moon:
    first, name, calendar = moon.first_new_moon, title(moon.name, "Moon"), dates.calendar
    leap_years = 4 if source.leap_year.rule == "gregorian" else source.leap_year.custom_mod
    year = first.year
    if (every := {"leap-year": leap_years, "x-years": first.year_x}.get(first.year_reset, 0)) > 0:
        year = calendar.start.year - calendar.start.year % every
        remarks.add("Moons run on from their last reset, and are not reset again", name)
    date = Date(year, min(max(first.month, 0), len(calendar.months) - 1), first.day + 1)
    new_at = dates.day(date) - dates.origin - moon.cycle_day_adjust
    return imported.moon(name, moon.cycle_length, new_at)


def _event(content: Any, dates: Dates) -> ForeignEvent:
    note = checked(_SimpleNote, content, _KIND)
    name = title(note.name, "A note")
    html = "\n".join((note.content, *(page.text.content for page in note.pages))).strip()
    # Forks of the module keep the same data under names of their own.
    flags = (at for key, at in note.flags.items() if "simple-calendar" in key)
    found = next((at.get("noteData") for at in flags if isinstance(at, dict)), None)
    if found is None:
        return ForeignEvent(name, html, None, False)
    data = checked(_NoteData, found, _KIND)
    start = data.start_date.date
    if dates.calendar.flaw_in(start):
        return ForeignEvent(name, html, None, False)
    lasts = data.end_date is not None and data.end_date.date > start
    if data.repeats == 0:
        return ForeignEvent(name, html, {"day": dates.day(start)}, lasts)
    # A note that repeats does so before its own date too.
    repeat = _REPEATS[data.repeats]
    day = Pattern.of(dates, repeat, dates.day(start)).first_from(dates, 1)
    return ForeignEvent(name, html, {"day": day, "repeat": repeat}, lasts)
