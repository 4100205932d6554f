"""A calendar as the GM defines it. `dates.py` does the arithmetic."""

from collections.abc import Sequence
from math import lcm
from typing import Annotated, Literal, NamedTuple, Self, get_args

import numpy as np
from pydantic import Field, StringConstraints, model_validator

from hexdesk.base import limits
from hexdesk.base.model import Model

SeasonKind = Literal["spring", "summer", "autumn", "winter"]
SEASON_KINDS: tuple[SeasonKind, ...] = get_args(SeasonKind)
MINUTES_A_DAY = 24 * 60

Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.MAX_NAME)]
Index = Annotated[int, Field(ge=0)]
Year = Annotated[int, Field(ge=-limits.MAX_YEAR, le=limits.MAX_YEAR)]
TimeOfDay = Annotated[int, Field(ge=0, le=MINUTES_A_DAY)]  # minutes since midnight


class Date(NamedTuple):
    """The year is as people write it. The month counts from 0, and the day from 1."""

    year: Year
    month: int
    day: int


class Month(Model):
    """A month, or a run of festival days, which belong to no week."""

    name: Title
    days: int = Field(ge=0, le=limits.MAX_MONTH_DAYS)
    festival: bool = False
    first_weekday: Index | None = None  # None: the week runs on from the month before


class Leap(Model):
    """A month gains days, or loses them, in `year` and every so many years before and after.

    Leaps add up: ours are one more day every 4 years, one less every 100 and one more every 400.
    Year 0 is the one before year 1, even where people call it -1.
    """

    month: Index
    days: int = Field(1, ge=-limits.MAX_MONTH_DAYS, le=limits.MAX_MONTH_DAYS)
    every: int = Field(ge=1, le=limits.MAX_YEAR)
    year: Year = 0


class Season(Model):
    """It lasts until the next one begins. The sun's times are those of its first day."""

    name: Title
    plays_as: SeasonKind
    month: Index
    day: int = Field(1, ge=1, le=limits.MAX_MONTH_DAYS)
    sunrise: TimeOfDay = 6 * 60
    sunset: TimeOfDay = 18 * 60


class Moon(Model):
    """It is new `new_at` days after year 1 begins, and every `cycle` days before and after."""

    name: Title
    cycle: float = Field(ge=1, le=limits.MAX_DAY)
    new_at: float = Field(0, ge=-1e12, le=1e12)


_MONTHS = (
    *("Thaw", "Seedtime", "Blossom", "Haymow", "Highsun", "Harvest"),
    *("Vintage", "Leaffall", "Mist", "Frost", "Longnight", "Lastsnow"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAYLIGHT_HOURS = (12, 15, 12, 9)


def _months() -> tuple[Month, ...]:
    return tuple(Month.model_construct(name=name, days=30) for name in _MONTHS)


def _seasons() -> tuple[Season, ...]:
    return tuple(
        Season.model_construct(
            name=kind.title(),
            plays_as=kind,
            month=3 * at,
            sunrise=12 * 60 - 30 * hours,
            sunset=12 * 60 + 30 * hours,
        )
        for at, (kind, hours) in enumerate(zip(SEASON_KINDS, _DAYLIGHT_HOURS, strict=True))
    )


class Calendar(Model):
    """Gives each numbered day of the campaign a date. By default, day 1 begins a spring."""

    named: bool = False  # until the GM names a date, days are shown by their numbers
    start: Date = Date(1, 0, 1)  # of day 1
    months: tuple[Month, ...] = _months()
    leaps: tuple[Leap, ...] = ()
    weekdays: tuple[Title, ...] = _WEEKDAYS
    first_weekday: Index = 0  # on which year 1 begins
    seasons: tuple[Season, ...] = _seasons()
    moons: tuple[Moon, ...] = (Moon.model_construct(name="Moon", cycle=30.0),)
    year_zero: bool = False  # without one, year 1 follows year -1
    era: Title = ""  # written after the year

    def counted(self, year: int) -> int:
        """A written year on the unbroken count, in which 0 comes before 1."""
        return year + (year < 0 and not self.year_zero)

    def written(self, year: int) -> int:
        return year - (year <= 0 and not self.year_zero)

    def month_length(self, year: int, month: int) -> int:
        counted = self.counted(year)
        leaps = (at for at in self.leaps if at.month == month)
        extra = sum(at.days for at in leaps if (counted - at.year) % at.every == 0)
        return self.months[month].days + extra

    def flaw_in(self, date: Date) -> str | None:
        """Why there is no such date."""
        if not 0 <= date.month < len(self.months):
            return f"there is no month {date.month + 1}"
        if date.year == 0 and not self.year_zero:
            return "there is no year 0"
        if not 1 <= date.day <= self.month_length(date.year, date.month):
            return f"{self.months[date.month].name} has no day {date.day} in the year {date.year}"
        return None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        self._check_counts()
        if not self.months:
            raise ValueError("a calendar needs a month")
        named: Sequence[Month | Season | Moon] = (*self.months, *self.seasons, *self.moons)
        if not all((*self.weekdays, *(part.name for part in named))):
            raise ValueError("every month, weekday, season and moon needs a name")
        dated: Sequence[Leap | Season] = (*self.leaps, *self.seasons)
        if any(part.month >= len(self.months) for part in dated):
            raise ValueError("a season or a leap rule names a month that the calendar lacks")
        firsts = (self.first_weekday, *(month.first_weekday or 0 for month in self.months))
        if max(firsts) >= max(len(self.weekdays), 1):
            raise ValueError("a month or the year begins on a weekday that the calendar lacks")
        if max(self._fewest_days(at) for at in range(len(self.months))) < 1:
            raise ValueError("a calendar needs a month that has days in every year")
        if flaw := self.flaw_in(self.start):
            raise ValueError(flaw)
        return self

    def _check_counts(self) -> None:
        for what, parts, most in (
            ("months", self.months, limits.MAX_MONTHS),
            ("leap rules", self.leaps, limits.MAX_LEAP_RULES),
            ("weekdays", self.weekdays, limits.MAX_WEEKDAYS),
            ("seasons", self.seasons, limits.MAX_SEASONS),
            ("moons", self.moons, limits.MAX_MOONS),
        ):
            if len(parts) > most:
                raise ValueError(f"a calendar can have {most} {what}")

    def _fewest_days(self, index: int) -> int:
        """Raises if the leaps could make the month too short or too long."""
        month, leaps = self.months[index], [at for at in self.leaps if at.month == index]
        if month.days + sum(max(at.days, 0) for at in leaps) > limits.MAX_MONTH_DAYS:
            raise ValueError(f"a month can have {limits.MAX_MONTH_DAYS:,} days")
        if all(at.days >= 0 for at in leaps):
            return month.days
        if (cycle := lcm(*(at.every for at in leaps))) > limits.MAX_YEAR:
            raise ValueError(
                f"the leap rules of {month.name} must repeat within {limits.MAX_YEAR:,} years"
            )
        lengths = np.full(cycle, month.days, np.int32)
        for leap in leaps:
            lengths[leap.year % leap.every :: leap.every] += leap.days
        if lengths.min() < 0:
            raise ValueError(f"{month.name} would lose more days than it has")
        return int(lengths.min())
