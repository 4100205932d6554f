"""From the campaign's day numbers to dates and back, in a time that does not grow with the day."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hexdesk.rules.calendar.model import Calendar, Date, Leap, Season, SeasonKind

_YEARS_KEPT = 64


class MonthSpan(NamedTuple):
    """One month of one year, which has at least a day."""

    year: int
    month: int
    first: int  # the campaign's number for its first day
    days: int


class SeasonSpan(NamedTuple):
    """One season of one year, as day numbers, and the season that follows it."""

    season: Season
    first: int
    after: int
    following: Season


class Dates:
    """A calendar's arithmetic. Any whole number is a day: day 0 is the eve of the campaign."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self._common_year = sum(month.days for month in calendar.months)
        self.mean_year = self._common_year + sum(at.days / at.every for at in calendar.leaps)
        self._months_of = lru_cache(_YEARS_KEPT)(self._lay_out)
        self._seasons_of = lru_cache(_YEARS_KEPT)(self._season_starts)
        year, month, day = calendar.start
        before = sum(calendar.month_length(year, at) for at in range(month))
        # The day number on which year 1 begins.
        self.origin = 2 - day - before - self._days_before(calendar.counted(year))

    def __reduce__(self) -> tuple[object, ...]:
        """Its caches cannot be pickled."""
        return Dates, (self.calendar,)

    def _days_before(self, counted: int) -> int:
        """From the start of year 1 to the start of a year."""
        leaps = sum(at.days * _leap_years_before(at, counted) for at in self.calendar.leaps)
        return (counted - 1) * self._common_year + leaps

    def _lay_out(self, counted: int) -> list[MonthSpan]:
        """With the months that have no days in this year, so that an index finds its month."""
        year, first = self.calendar.written(counted), self.origin + self._days_before(counted)
        spans = []
        for month in range(len(self.calendar.months)):
            spans.append(MonthSpan(year, month, first, self.calendar.month_length(year, month)))
            first += spans[-1].days
        return spans

    def _year_of(self, day: int) -> int:
        """The mean year gives a near guess. Doubling steps and then halving ones mend it."""
        days = day - self.origin
        low = int(days // self.mean_year) + 1
        high, step = low + 1, 1
        while self._days_before(low) > days:
            low, high, step = low - step, low, step * 2
        while self._days_before(high) <= days:
            low, high, step = high, high + step, step * 2
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._days_before(middle) <= days else (low, middle)
        return low

    def month_of(self, day: int) -> MonthSpan:
        return next(at for at in self._months_of(self._year_of(day)) if day < at.first + at.days)

    def months_from(self, day: int) -> Iterator[MonthSpan]:
        """Without end, from the one that holds this day."""
        counted = self._year_of(day)
        while True:
            yield from (
                at for at in self._months_of(counted) if at.days and day < at.first + at.days
            )
            counted += 1

    def date(self, day: int) -> Date:
        span = self.month_of(day)
        return Date(span.year, span.month, day - span.first + 1)

    def day(self, date: Date) -> int:
        """A date past the end of its month runs on into the next."""
        return self._months_of(self.calendar.counted(date.year))[date.month].first + date.day - 1

    def weekday(self, day: int) -> int | None:
        """None for a festival day, and in a calendar without weeks."""
        calendar, span = self.calendar, self.month_of(day)
        month = calendar.months[span.month]
        if month.festival or not calendar.weekdays:
            return None
        first = month.first_weekday
        if first is None:
            first = calendar.first_weekday + self.weekdays_before(span.year, span.month)
        return (first + day - span.first) % len(calendar.weekdays)

    def weekdays_before(self, year: int, month: int) -> int:
        """The days that belong to a week, from the start of year 1 to the start of a month."""
        months, counted = self.calendar.months, self.calendar.counted(year)
        leaps = (at for at in self.calendar.leaps if not months[at.month].festival)
        earlier = self._months_of(counted)[:month]
        return (
            (counted - 1) * sum(at.days for at in months if not at.festival)
            + sum(at.days * _leap_years_before(at, counted) for at in leaps)
            + sum(at.days for at in earlier if not months[at.month].festival)
        )

    def _season_starts(self, counted: int) -> list[tuple[int, Season]]:
        """A season whose first day this year lacks begins on the day after that month."""
        months = self._months_of(counted)
        return [
            (months[at.month].first + min(at.day - 1, months[at.month].days), at)
            for at in sorted(self.calendar.seasons, key=lambda at: (at.month, at.day))
        ]

    def season_span(self, day: int) -> SeasonSpan | None:
        """None in a calendar without seasons."""
        if not self.calendar.seasons:
            return None
        year = self._year_of(day)
        starts = [at for each in (year - 1, year, year + 1) for at in self._seasons_of(each)]
        after = next(index for index, (first, _) in enumerate(starts) if first > day)
        (first, season), (end, following) = starts[after - 1 : after + 1]
        return SeasonSpan(season, first, end, following)

    def season(self, day: int) -> SeasonKind:
        """What the day plays as."""
        span = self.season_span(day)
        return span.season.plays_as if span else "spring"

    def words(self, day: int, *, weekday: bool = True, year: bool = True) -> str:
        """Tuesday 29 March 2022; or Day 12, until the GM has named a date."""
        if not self.calendar.named:
            return f"Day {day}"
        span, index = self.month_of(day), self.weekday(day) if weekday else None
        parts = (
            "" if index is None else self.calendar.weekdays[index],
            str(day - span.first + 1) if span.days > 1 else "",
            self.calendar.months[span.month].name,
            self.year_words(span.year) if year else "",
        )
        return " ".join(filter(None, parts))

    def range_words(self, first: int, last: int, *, year: bool = True) -> str:
        """Days 3 to 9; or 28 March to 4 April 2022."""
        end = self.words(last, weekday=False, year=year)
        if first == last:
            return end
        joint = "and" if last == first + 1 else "to"
        if not self.calendar.named:
            return f"Days {first} {joint} {last}"
        start, stop = self.date(first), self.date(last)
        if start[:2] == stop[:2]:
            return f"{start.day} {joint} {end}"
        year = year and start.year != stop.year
        return f"{self.words(first, weekday=False, year=year)} {joint} {end}"

    def within_sentence(self, day: int) -> str:
        """29 March 2022; or day 12."""
        return self.words(day, weekday=False) if self.calendar.named else f"day {day}"

    def year_words(self, year: int) -> str:
        return f"{year} {self.calendar.era}".strip()


def _leap_years_before(leap: Leap, counted: int) -> int:
    """From year 1 on; negative for a year before it."""
    return (counted - 1 - leap.year) // leap.every - -leap.year // leap.every


def starting(calendar: Calendar, day: int, date: Date) -> Calendar:
    """The calendar, named and moved so that a day of the campaign has this date."""
    dates = Dates(calendar.but(start=date))
    return calendar.but(named=True, start=dates.date(2 - day))
