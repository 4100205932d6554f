"""Time passing in a defined game, with the triggers of its days, periods and overtime."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hexdesk.rules.defined.checks import Referee
from hexdesk.rules.defined.model import DAY, GO, PUSH
from hexdesk.rules.defined.parts import HOURS_OVER
from hexdesk.rules.defined.prices import hours_left, travel_hours
from hexdesk.rules.defined.reading import MOMENT, JourneyReader, Rulebook, Scope
from hexdesk.rules.defined.state import DefinedTurn, Work
from hexdesk.rules.words import hours_and_minutes

_NEW_WATCH = {"period_begun": None, "watch": (), "made_in_watch": ()}
_NEW_DAY = _NEW_WATCH | {
    "day_begun": False,
    "today": (),
    "made_today": (),
    "hexes_today": 0,
    "stopped": False,
    "veer_today": 0,
}


def jump_to(turn: DefinedTurn, book: Rulebook, day: int, hour: float) -> None:
    """With no triggers. The day or period that it comes to begins with the next step."""
    journey = turn.journey
    fresh = _NEW_WATCH if book.period_at(hour) != journey.period_begun else {}
    if journey.set_out and journey.veer == 0:  # a leg that has begun keeps its veer overnight
        turn.update(veer=journey.veer_today)
    turn.update(day=day, hour=hour, **(_NEW_DAY if day != journey.day else fresh))


class Timekeeper:
    """While `holding`, a day that ends is left for a stay to turn."""

    def __init__(self, referee: Referee, *, holding: bool = False) -> None:
        self.referee, self.turn, self.book = referee, referee.turn, referee.book
        self._holding = holding

    def begin_day(self) -> None:
        if not self.turn.journey.day_begun:
            self.turn.update(day_begun=True)
            self.turn.note_climate()
            self.referee.count_down("days")
            self.referee.fire("a day starts")

    def begin_period(self) -> None:
        self.begin_day()
        period = self.book.period_at(self.turn.journey.hour)
        if self.turn.journey.period_begun != period:
            self.turn.update(period_begun=period)
            self.referee.count_down("periods")
            self.referee.fire("a period starts")

    def mark(self, words: tuple[str, ...]) -> None:
        """Note what they are doing, for the conditions `today` and `watch`."""
        journey = self.turn.journey
        if not set(words) <= set(journey.watch):
            today, watch = (dict.fromkeys((*old, *words)) for old in (journey.today, journey.watch))
            self.turn.update(today=tuple(today), watch=tuple(watch))

    def spend(
        self, hours: float, doing: tuple[str, ...] = (), finish: Callable[[], None] | None = None
    ) -> None:
        """What is finished at the very end of a period is finished within it."""
        turn = self.turn
        while hours > MOMENT and turn.journey.hour < DAY:
            self.begin_period()
            self.mark(doing)
            end = self.book.ends[self.book.period_at(turn.journey.hour)]
            reached = turn.journey.hour + hours
            hours = reached - end
            # Just short of a period's end, so that its rules see the period that is ending.
            turn.update(hour=end - 2 * MOMENT if hours > -MOMENT else reached)
            if hours <= MOMENT and finish:
                finish()
                finish = None
            if hours > -MOMENT:
                self._end_period(end)
        if finish:
            self.mark(doing)
            finish()

    def _end_period(self, end: float) -> None:
        turn, referee = self.turn, self.referee
        referee.fire("a period ends")
        if end == DAY:
            referee.count_down("hexes", wholly=True)
            referee.count_down("nights")
            referee.fire("a day ends")
        if end < DAY or self._holding:
            turn.update(hour=end, **_NEW_WATCH)
        else:
            jump_to(turn, self.book, turn.journey.day + 1, 0)

    def has_time(self, step: tuple[str, ...]) -> bool:
        return PUSH in step or hours_left(self.referee, *step) > 0

    def pay(self, work: Work, scope: Scope, finish: Callable[[], None]) -> bool:
        """Spend what today allows on some work, and carry the rest over. Is it done?"""
        turn, hour, spent = self.turn, self.turn.journey.hour, work.left
        if self.book.clock.travel_hours:
            limit = DAY - hour if PUSH in scope.step else hours_left(self.referee, *scope.step)
            spent = spent if spent < limit + MOMENT else limit
            if PUSH in scope.step:
                self._overtime(hour, spent, scope)
        left = work.left - spent
        others = tuple(other for other in turn.journey.work if other.verb != work.verb)
        turn.update(work=(*others, work.but(left=left)) if left else others)
        self.spend(spent, scope.step, None if left else finish)
        turn.update(just_travelled=work.verb == GO and spent > 0)
        if left:
            to_go = f"{hours_and_minutes(left)} of {work_name(self.referee, work)} to go"
            turn.say(f"The day ends, with {to_go}.")
        return not left

    def _overtime(self, hour: float, spent: float, scope: Scope) -> None:
        limit = travel_hours(self.referee, *scope.step)
        first, last = (max(math.ceil(at - limit - MOMENT), 0) for at in (hour, hour + spent))
        for count in range(first + 1, last + 1):
            counted = replace(scope, numbers={**scope.numbers, HOURS_OVER: count})
            self.referee.fire("an hour of overtime begins", counted)

    def pay_what_is_owed(self) -> None:
        """Once a step. Hours that are lost meanwhile wait for the next, so this always ends."""
        journey = self.turn.journey
        if journey.owed:
            capped = self.book.clock.travel_hours
            spent = min(journey.owed, hours_left(self.referee)) if capped else journey.owed
            self.turn.update(owed=journey.owed - spent)
            self.spend(spent)


def work_name(reader: JourneyReader[Any], work: Work) -> str:
    if work.direction:
        return f"the move {reader.now.grid.heading(work.direction)}"
    action = reader.book.actions.get(work.verb)
    return f"“{action.label if action else work.verb}”"
