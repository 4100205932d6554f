"""What the readers of calendars give, and the guesses that they share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY, MAX_EVENT_TEXT, MAX_EVENTS, MAX_MONTH_DAYS, MAX_NAME
from hexdesk.base.text import folded
from hexdesk.formats.text.html_to_markdown import unescaped, without_html
from hexdesk.rules.calendar.events import DatedEvent
from hexdesk.rules.calendar.model import (
    MINUTES_A_DAY,
    SEASON_KINDS,
    Calendar,
    Moon,
    Season,
    SeasonKind,
)
from hexdesk.rules.words import listed

_MOST_NAMED = 8
_SEASON_WORDS: dict[SeasonKind, tuple[str, ...]] = {
    "spring": ("spring", "vernal", "thaw", "fruhling", "printemps", "primavera"),
    "summer": ("summer", "sommer", "verano", "estate", "ete"),
    "autumn": ("autumn", "fall", "harvest", "herbst", "automne", "otono", "autunno"),
    "winter": ("winter", "frost", "hiver", "invierno", "inverno"),
}


@dataclass
class ImportedCalendar:
    """Day 1, for the calendar and its events, is the date that the file has as today."""

    calendar: Calendar
    events: list[DatedEvent]
    remarks: list[str]


class Remarks:
    """Lines of the report, each with the names of the things that it concerns."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, line: str, *names: str) -> None:
        self._names[line].update(dict.fromkeys(name[:MAX_NAME] for name in names))

    def lines(self) -> list[str]:
        return [f"{line}: {_some(list(at))}" if at else line for line, at in self._names.items()]


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED:,} more"] if names[_MOST_NAMED:] else []
    return listed([*names[:_MOST_NAMED], *more])


def title(text: str, otherwise: str) -> str:
    """Fantasy Calendar writes an apostrophe as &#39;."""
    return " ".join(unescaped(text).split())[:MAX_NAME] or otherwise


def check_month(name: str, days: int) -> None:
    if not 0 <= days <= MAX_MONTH_DAYS:
        raise Refusal(f"{name} has {days:,} days; a month has from 0 to {MAX_MONTH_DAYS:,}")


def moon(name: str, cycle: float, new_at: float) -> Moon:
    if not 1 <= cycle <= MAX_DAY:
        raise Refusal(f"{name} has a cycle of {cycle:g} days; a moon's is from 1 to {MAX_DAY:,}")
    return Moon(name=name, cycle=cycle, new_at=new_at)


class ForeignSeason(NamedTuple):
    name: str
    hint: str  # the other program's word for its kind, if it has one
    month: int
    day: int
    sunrise: float  # as a share of the day
    sunset: float


def seasons(found: Sequence[ForeignSeason], months: int, remarks: Remarks) -> list[Season]:
    """One whose name does not say how it plays is taken to follow the one before it."""
    if lost := [at.name for at in found if not 0 <= at.month < months]:
        remarks.add("Seasons that begin in no month of the calendar were left out", *lost)
    kept = sorted((at for at in found if 0 <= at.month < months), key=lambda at: (at.month, at.day))
    kinds = [_kind_named(at.hint) or _kind_named(at.name) for at in kept]
    anchor, first = next(((at, kind) for at, kind in enumerate(kinds) if kind), (0, "spring"))
    made = []
    for at, (season, kind) in enumerate(zip(kept, kinds, strict=True)):
        if kind is None:
            quarters = (at - anchor) % len(kept) * 4 // len(kept)
            kind = SEASON_KINDS[(SEASON_KINDS.index(first) + quarters) % 4]
            remarks.add("How these seasons play was guessed", f"{season.name} as {kind}")
        sunrise, sunset = (
            round(min(max(share, 0), 1) * MINUTES_A_DAY)
            for share in (season.sunrise, season.sunset)
        )
        made.append(
            Season(
                name=season.name,
                plays_as=kind,
                month=season.month,
                day=max(season.day, 1),
                sunrise=sunrise,
                sunset=sunset,
            )
        )
    if not made:
        remarks.add("It has no seasons, so the whole year plays as spring")
    return made


def _kind_named(name: str) -> SeasonKind | None:
    words = folded(name).split()
    for kind, stems in _SEASON_WORDS.items():
        if any(word == stem or (stem[3:] and stem in word) for stem in stems for word in words):
            return kind
    return None


def note_day_length(hours: float, remarks: Remarks) -> None:
    if hours != 24:
        remarks.add(f"Its day of {hours:g} hours is played as one of 24")


class ForeignEvent(NamedTuple):
    name: str
    html: str
    timing: dict[str, object] | None  # fields of a DatedEvent; None if they cannot say it
    lasts: bool  # for more than a day


def events(found: Iterable[ForeignEvent], remarks: Remarks) -> list[DatedEvent]:
    made = []
    for event in found:
        day = event.timing["day"] if event.timing else None
        if event.timing is None or not isinstance(day, int):
            remarks.add("Events whose days hexdesk cannot work out were left out", event.name)
        elif abs(day) > MAX_DAY // 2:
            remarks.add("Events that lie too far from today were left out", event.name)
        else:
            notes = without_html(without_html(event.html))[:MAX_EVENT_TEXT]  # some escape it twice
            fields = {**event.timing, "text": event.name, "notes": notes}
            made.append(DatedEvent.model_validate(fields))
            if event.lasts:
                remarks.add("Events of several days come due on their first", event.name)
        if len(made) > MAX_EVENTS:
            raise Refusal(f"a campaign can have {MAX_EVENTS:,} dated events")
    if made:
        remarks.add("Its events are kept from the players until you choose to show them")
    return made
