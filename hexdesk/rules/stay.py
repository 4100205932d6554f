"""Passing whole days in one place, as one step of any game."""

from typing import Any

from hexdesk.base.checkpoints import checkpoint
from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY, MAX_STAY
from hexdesk.rules.discovery import AnyTurn, look_around
from hexdesk.rules.due import set_for_today
from hexdesk.rules.game import Stay, Verb
from hexdesk.rules.journal import Action, Event, Kind, Step
from hexdesk.rules.passing import catch_up
from hexdesk.rules.roller import Roll
from hexdesk.rules.words import counted

LODGED = "lodged"
WATCHFUL = "watchful"  # an encounter or failing supplies end it, as a dated event always does
TO_DAWN = "dawn"
_NEVER_REPEATS = (Kind.ENCOUNTER, Kind.DETAIL, Kind.DUE)


def stay_step(days: int, *words: str) -> Step:
    return Step(verb="stay", numbers=(days,), words=words)


def stay(turn: AnyTurn) -> None:
    days, words, first = next(iter(turn.step.numbers), 0), turn.step.words, turn.journey.day
    if not 1 <= days <= MAX_STAY:
        raise Refusal(f"A stay lasts from 1 to {MAX_STAY:,} days")
    if first + days > MAX_DAY:
        raise Refusal(f"A campaign can last {MAX_DAY:,} days")
    terms = Stay(turn.journey, LODGED in words, TO_DAWN in words)
    end = 24 * (first - 1 + days) + (0 if terms.to_dawn else turn.game.hour(turn))
    summary = _Summary(turn)
    turn.update(climb=0)
    catch_up(turn)  # an event that was set for today since their last step
    stopped = summary.take()
    while not stopped and turn.journey.day < first + days:
        checkpoint()
        turn.game.spend_day(turn, terms)
        stopped = summary.take(dated=True) and WATCHFUL in words
        if not stopped:
            turn.game.wait_until(turn, 24 * turn.journey.day)
            catch_up(turn)
            stopped = summary.take()
    turn.events = summary.lines()
    turn.game.end_stay(turn, terms, None if stopped else end)
    look_around(turn)
    turn.events.insert(0, _headline(turn, terms, first + days - turn.journey.day))


def _headline(turn: AnyTurn, terms: Stay[Any], left: int) -> Event:
    dates, journey = turn.contents.dates, turn.journey
    where = "here" if turn.world.settings.plan else f"at {turn.grid.number(journey.believed)}"
    text = f"They {'lodge' if terms.lodged else 'camp'} {where}"
    if days := journey.day - terms.before.day:
        text += f" for {counted(days, 'day')}, until {dates.within_sentence(journey.day)}"
    if not left:
        return Event(text=f"{text}.")
    onward = turn.step.but(numbers=(left,), quiet=False)
    offer = Action(label=f"Stay on for {counted(left, 'day')}", step=onward)
    return Event(text=f"{text}.", offers=(offer,))


class _Summary:
    """Boils down what a stay's days say. It keeps every roll in order, for replaying."""

    def __init__(self, turn: AnyTurn) -> None:
        self._turn = turn
        self._lines: list[Event] = []
        self._said: set[object] = set()
        self._idle_rolls: list[Roll] = []

    def take(self, *, dated: bool = False) -> bool:
        """Take over what the turn has said. Does any of it halt travel?"""
        events, self._turn.events = self._turn.events, []
        for event in events:
            subject = event.kind, event.facts.get("due", event.text)
            again = subject in self._said and event.kind not in _NEVER_REPEATS
            if again or event.kind in (Kind.ROUTINE, Kind.REASON):
                self._idle_rolls += event.rolls
                continue
            self._said.add(subject)
            if event.rolls:
                self._report_idle_rolls()
            date = self._turn.contents.dates.words(
                self._turn.journey.day, weekday=False, year=False
            )
            bare = not dated or event.kind is Kind.DETAIL
            self._lines.append(event if bare else event.but(text=f"{date}: {event.text}"))
        return any(event.kind.halts_travel for event in events)

    def _report_idle_rolls(self) -> None:
        if rolls := tuple(self._idle_rolls):
            text = f"Nothing comes of {counted(len(rolls), 'roll')}."
            self._lines.append(Event(kind=Kind.REASON, text=text, rolls=rolls))
        self._idle_rolls = []

    def lines(self) -> list[Event]:
        self._report_idle_rolls()
        return self._lines


TIME_VERBS: dict[str, Verb[Any, Any]] = {
    "event": Verb(set_for_today),
    "stay": Verb(stay, words=(LODGED, WATCHFUL, TO_DAWN), by_hand=False),
}
