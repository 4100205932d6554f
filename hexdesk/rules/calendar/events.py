"""Dated events, and the days on which they fall. `rules/due.py` plays them."""

from itertools import islice
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StringConstraints

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY, MAX_EVENT_TEXT, MAX_EVENTS
from hexdesk.base.model import Model
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.model import Index
from hexdesk.rules.calendar.sky import FULL, PHASES, next_phase
from hexdesk.rules.words import counted
from hexdesk.world.changes import Topic
from hexdesk.world.store import LargeStore
from hexdesk.world.things import Visibility

Repeat = Literal["once", "days", "weekly", "monthly", "yearly", "moon"]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_EVENT_TEXT)]
_MONTHS_SEARCHED = 20_000  # enough to find the rarest leap day


class SiteEffect(Model):
    """What an event does to a site. A change leaves alone the fields that are None."""

    action: Literal["reveal", "change", "remove"]
    map: int = Field(ge=1)
    site: int = Field(ge=1)
    name: str | None = None
    kind: str | None = None
    visibility: Visibility | None = None
    player_text: str | None = None

    @property
    def changes(self) -> dict[str, object]:
        return self.model_dump(exclude={"action", "map", "site"}, exclude_none=True)


class MoverEffect(Model):
    """What an event does to a mover, as the event's first day begins."""

    action: Literal["start", "stop"]
    mover: int = Field(ge=1)


class DatedEvent(Model):
    """It falls on `day`. Weekly, monthly and yearly repeats keep that day's place in the calendar.

    One that follows a moon falls on the first such phase from that day on.
    """

    day: int = Field(ge=-MAX_DAY, le=MAX_DAY)
    text: Words = Field(min_length=1)  # for the GM
    notes: Words = ""  # the GM's too, in Markdown
    player_text: Words = ""  # what a party is told on the day; with none, it is a secret
    stops: bool = True  # a plotted route or a stay
    repeat: Repeat = "once"
    every: int = Field(1, ge=1, le=MAX_DAY)  # for the repeat "days"
    moon: Index = 0
    phase: int = Field(FULL, ge=0, lt=len(PHASES))
    site: SiteEffect | None = None
    mover: MoverEffect | None = None
    happened: bool = False  # its change to the world has been made

    @property
    def changes_world(self) -> bool:
        return bool(self.mover or (self.site and self.site.action != "reveal"))


class Pattern(NamedTuple):
    """A weekday, a day of every month, or a day of one month. With no field set, it never falls."""

    weekday: int | None = None
    number: int | None = None
    month: int | None = None

    @classmethod
    def of(cls, dates: Dates, repeat: Repeat, day: int) -> "Pattern":
        if repeat == "weekly":
            return cls(dates.weekday(day))
        date = dates.date(day)
        return cls(None, date.day, date.month if repeat == "yearly" else None)

    def next_from(self, dates: Dates, day: int) -> int | None:
        """Monthly, a shorter month has it on its last day. Yearly, a year may lack it."""
        return self._search(dates, day, exactly=self.month is not None)

    def first_from(self, dates: Dates, day: int) -> int | None:
        """A day from which `of` gives this pattern back."""
        return self._search(dates, day, exactly=True)

    def _search(self, dates: Dates, day: int, *, exactly: bool) -> int | None:
        if self == Pattern():
            return None
        for span in islice(dates.months_from(day), _MONTHS_SEARCHED):
            festival, start = dates.calendar.months[span.month].festival, max(day, span.first)
            if span.month != self.month and (festival or self.month is not None):
                continue
            if self.number is not None:
                found = span.first + (self.number if exactly else min(self.number, span.days)) - 1
            elif (there := dates.weekday(start)) is not None:
                found = start + ((self.weekday or 0) - there) % len(dates.calendar.weekdays)
            else:
                return None
            if day <= found < span.first + span.days:
                return found
        return None


def next_day(dates: Dates, event: DatedEvent, day: int) -> int | None:
    """The first day from this one on which an event falls, if it ever does again."""
    moons, day = dates.calendar.moons[event.moon :], max(day, event.day)
    if event.repeat == "moon":
        return next_phase(dates, moons[0], event.phase, day) if moons else None
    if day == event.day:
        return day
    if event.repeat == "once":
        return None
    if event.repeat == "days":
        return day + (event.day - day) % event.every
    return Pattern.of(dates, event.repeat, event.day).next_from(dates, day)


def repeat_words(dates: Dates, event: DatedEvent) -> str:
    """Empty for one that does not repeat."""
    if event.repeat == "days":
        return "every day" if event.every == 1 else f"every {counted(event.every, 'day')}"
    if event.repeat == "moon":
        moons = dates.calendar.moons[event.moon :]
        return f"{moons[0].name}: every {PHASES[event.phase]}" if moons else "on a lost moon"
    return "" if event.repeat == "once" else event.repeat


class Events(LargeStore[int, DatedEvent]):
    """The campaign's events by id. It remembers when each next falls, since every step asks."""

    def __init__(self) -> None:
        super().__init__(Topic.EVENTS)
        self._dates: Dates | None = None
        # By id: the event, the day from which it was sought, and the day found.
        self._next: dict[int, tuple[DatedEvent, int, int | None]] = {}

    def falling(self, dates: Dates, first: int, last: int) -> list[tuple[int, int]]:
        """The day and id of each event's first fall within these days, in order."""
        if dates is not self._dates:
            self._dates, self._next = dates, {}
        falls = []
        for key, event in self.items():
            known, since, day = self._next.get(key, (None, 0, None))
            if known is not event or first < since or (day is not None and day < first):
                day = next_day(dates, event, first)
                self._next[key] = event, first, day
            if day is not None and day <= last:
                falls.append((day, key))
        return sorted(falls)

    def check_room(self, more: int) -> None:
        if len(self) + more > MAX_EVENTS:
            raise Refusal(f"a campaign can have {MAX_EVENTS:,} dated events")
