"""Fantasy Calendar: an export or a preset. Its months count from 0, and its days from 1."""

from math import ceil
from typing import Any

from pydantic import Field

from hexdesk.base.errors import Refusal
from hexdesk.formats.calendars import imported
from hexdesk.formats.calendars.fantasy_events import EventReader, FantasyEvent
from hexdesk.formats.calendars.imported import ForeignSeason, ImportedCalendar, Remarks, title
from hexdesk.formats.calendars.leaps import leaps
from hexdesk.formats.files.records import Many, Record, Text, checked
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.model import Calendar, Date, Leap, Month, Moon, Year


class _Timespan(Record):
    name: Text = ""
    type: Text = "month"
    length: int
    interval: int = 1  # in years
    offset: int = 0
    week: Many[Any] = Field(default_factory=list)


class _LeapDay(Record):
    name: Text = ""
    timespan: int
    interval: Text = "1"
    offset: int = 0
    intercalary: bool = False
    day: int = 0  # an intercalary one comes after this day
    adds_week_day: bool = False


class _YearData(Record):
    timespans: Many[_Timespan]
    global_week: Many[Text] = Field(default_factory=list)
    leap_days: Many[_LeapDay] = Field(default_factory=list)
    first_day: int = 1
    overflow: bool = True  # weeks run on from month to month


class _FantasyMoon(Record):
    name: Text = ""
    cycle: float = 0
    shift: float = 0
    granularity: int = Field(24, ge=1, le=1000)  # the number of phases
    custom_phase: bool = False
    custom_cycle: Text = ""  # a phase for each day


class _Hour(Record):
    hour: float
    minute: float = 0


class _Daylight(Record):
    sunrise: _Hour = _Hour(hour=6)
    sunset: _Hour = _Hour(hour=18)


class _FantasySeason(Record):
    name: Text = ""
    type: Text = ""
    time: _Daylight = _Daylight()
    timespan: int | None = None
    day: int = 1
    transition_length: float = Field(0, ge=0, le=1e9)
    duration: float = Field(0, ge=0, le=1e9)


class _SeasonSettings(Record):
    periodic_seasons: bool = True
    season_offset: float = Field(0, ge=-1e9, le=1e9)


class _Seasons(Record):
    data: Many[_FantasySeason] = Field(default_factory=list)
    global_settings: _SeasonSettings = _SeasonSettings()


class _Clock(Record):
    hours: float = Field(24, ge=1)
    minutes: float = Field(60, ge=1)


class _FantasySettings(Record):
    year_zero_exists: bool = False


class _Era(Record):
    name: Text = ""


class _StaticData(Record):
    year_data: _YearData
    moons: Many[_FantasyMoon] = Field(default_factory=list)
    seasons: _Seasons = _Seasons()
    clock: _Clock = _Clock()
    settings: _FantasySettings = _FantasySettings()
    eras: Many[_Era] = Field(default_factory=list)


class _DynamicData(Record):
    year: Year = 1
    timespan: int = 0
    day: int = 1


class _FantasyFile(Record):
    static_data: _StaticData
    dynamic_data: _DynamicData = _DynamicData()
    events: Many[FantasyEvent] = Field(default_factory=list)


def read(content: Any) -> ImportedCalendar:
    file, remarks = checked(_FantasyFile, content, "Fantasy Calendar file"), Remarks()
    static, today = file.static_data, file.dynamic_data
    year = _YearBuilder(static.year_data, remarks)
    if today.timespan not in year.month_of:
        raise Refusal(f"its current date is in month {today.timespan + 1}, which it does not have")
    week = static.year_data.global_week
    calendar = Calendar(
        named=True,
        start=Date(today.year, year.month_of[today.timespan], today.day),
        months=tuple(year.months),
        leaps=tuple(year.leaps),
        weekdays=tuple(title(name, str(at)) for at, name in enumerate(week, 1)),
        seasons=(),
        year_zero=static.settings.year_zero_exists,
    )
    dates, first_year = Dates(calendar), 0 if calendar.year_zero else 1
    epoch = dates.day(Date(first_year, 0, 1))  # the day from which it counts everything
    first_weekday = static.year_data.first_day - 1 - dates.weekdays_before(first_year, 0)
    moons = [_moon(moon, epoch - dates.origin, remarks) for moon in static.moons]
    seasons = _seasons(static, dates, epoch, year.month_of, remarks)
    calendar = calendar.but(
        first_weekday=first_weekday % (len(week) or 1),
        seasons=imported.seasons(seasons, len(calendar.months), remarks),
        moons=moons,
    )
    imported.note_day_length(static.clock.hours, remarks)
    if static.eras:
        names = (title(era.name, "an era") for era in static.eras)
        remarks.add("Years are counted straight through, without the eras", *names)
    phases = [moon.granularity for moon in static.moons]
    reader = EventReader(Dates(calendar), epoch, year.month_of, phases)
    events = imported.events(map(reader.event, file.events), remarks)
    return ImportedCalendar(calendar, events, remarks.lines())


class _YearBuilder:
    """A leap day outside the week becomes a festival, so the months' numbers may shift."""

    def __init__(self, data: _YearData, remarks: Remarks) -> None:
        self.months: list[Month] = []
        self.leaps: list[Leap] = []
        self.month_of: dict[int, int] = {}  # by the index of the timespan
        self._data, self._remarks = data, remarks
        leap_days: dict[int, list[_LeapDay]] = {}
        for day in data.leap_days:
            leap_days.setdefault(day.timespan, []).append(day)
        for index, timespan in enumerate(data.timespans):
            self._add(index, timespan, leap_days.pop(index, []))
        for day in (day for days in leap_days.values() for day in days):
            remarks.add("Leap days in no month were left out", title(day.name, "a leap day"))

    def _add(self, index: int, timespan: _Timespan, leap_days: list[_LeapDay]) -> None:
        name, leaping = title(timespan.name, f"Month {index + 1}"), timespan.interval > 1
        imported.check_month(name, timespan.length)
        if leaping and leap_days:
            self._remarks.add("Leap days were left out of months that some years lack", name)
            leap_days = []
        if timespan.week or any(day.adds_week_day for day in leap_days):
            self._remarks.add("The usual week is kept in", name)
        for day in leap_days:
            if day.intercalary and day.day <= 0:
                self._add_festival(day)
        at = self.month_of[index] = len(self.months)
        restarts = self._data.global_week and not self._data.overflow
        self.months.append(
            Month(
                name=name,
                days=0 if leaping else timespan.length,
                festival=timespan.type.lower() == "intercalary",
                first_weekday=0 if restarts else None,
            )
        )
        if leaping:
            self.leaps += leaps(str(timespan.interval), timespan.offset, at, timespan.length)
        for day in leap_days:
            if not day.intercalary:
                self.leaps += leaps(day.interval, day.offset, at)
            elif day.day > 0:
                self._add_festival(day)
                if day.day < timespan.length:
                    line = "Festival days within a month were moved to its end"
                    self._remarks.add(line, self.months[-1].name)

    def _add_festival(self, day: _LeapDay) -> None:
        yearly = day.interval == "1"
        if not yearly:
            self.leaps += leaps(day.interval, day.offset, len(self.months))
        self.months.append(Month(name=title(day.name, "Leap day"), days=yearly, festival=True))


def _moon(moon: _FantasyMoon, epoch: int, remarks: Remarks) -> Moon:
    name, cycle, shift = title(moon.name, "Moon"), moon.cycle, moon.shift
    if moon.custom_phase:
        phases = [phase.strip() for phase in moon.custom_cycle.split(",")]
        cycle, shift = len(phases), phases.index("0") if "0" in phases else 0
        remarks.add("Moons with phases of their own wax and wane evenly", name)
    return imported.moon(name, cycle, epoch + shift - 0.5)  # it rounds to the nearest day


def _seasons(
    static: _StaticData, dates: Dates, epoch: int, month_of: dict[int, int], remarks: Remarks
) -> list[ForeignSeason]:
    """Those that are given by their lengths get the dates that they have this year."""
    seasons, settings, clock = static.seasons.data, static.seasons.global_settings, static.clock
    lengths = [at.transition_length + at.duration for at in seasons]
    period = sum(lengths) if settings.periodic_seasons else 0
    if period and abs(period - dates.mean_year) > 0.05:
        remarks.add("Its seasons drift through the years, and were fixed where they now are")
    found, begins = [], epoch + settings.season_offset
    for season, length in zip(seasons, lengths, strict=True):
        if period:
            date = dates.date(ceil(1 - (1 - begins) % period))
            month, day, begins = date.month, date.day, begins + length
        else:
            month, day = month_of.get(season.timespan or 0, -1), season.day
        sunrise, sunset = (
            (at.hour + at.minute / clock.minutes) / clock.hours
            for at in (season.time.sunrise, season.time.sunset)
        )
        name = title(season.name, "Season")
        found.append(ForeignSeason(name, season.type, month, day, sunrise, sunset))
    return found
