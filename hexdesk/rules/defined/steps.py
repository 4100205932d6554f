"""The steps of a defined game that take time: moves, actions, and the days of a stay."""

from dataclasses import replace
from functools import partial

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_TASK_HOURS
from hexdesk.grid.hexes import turned
from hexdesk.rules.defined.checks import Referee
from hexdesk.rules.defined.clock import Timekeeper, work_name
from hexdesk.rules.defined.model import DAY, GO, ActionRule
from hexdesk.rules.defined.prices import hours_left, move_scope, price
from hexdesk.rules.defined.reading import Scope
from hexdesk.rules.defined.state import DefinedJourney, Work
from hexdesk.rules.journal import Kind, Step
from hexdesk.rules.maps.legs import move_length, walk_leg
from hexdesk.rules.travel.passage import barrier, change_before_move, check_passage, followed_name
from hexdesk.rules.words import hours_and_minutes, listed, sentence

JOIN = "+"  # between options that the dock offers as one choice
_NO_TIME = "No time is left today: they must make camp first."


def step_words(step: Step) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for word in step.words for part in word.split(JOIN)))


def under_way(journey: DefinedJourney, verb: str) -> Work | None:
    return next((work for work in journey.work if work.verb == verb), None)


def give_up_move(referee: Referee) -> None:
    turn = referee.turn
    if work := under_way(turn.journey, GO):
        turn.say(f"They give up {work_name(referee, work)}.", Kind.ROUTINE)
        turn.update(work=tuple(at for at in turn.journey.work if at.verb != GO), set_out=(), veer=0)


def go(referee: Referee) -> None:
    turn, clock, words = referee.turn, Timekeeper(referee), step_words(referee.turn.step)
    direction = turn.step.direction or 0
    if len({pace.word for pace in referee.book.paces} & set(words)) > 1:
        raise Refusal("A move has one pace")
    change_before_move(turn)
    work = under_way(turn.journey, GO)
    if not work or work.direction != direction:
        work = None
        check_passage(turn, direction)
    elif work.heading and not turn.grid.contains(turn.journey.hex.step(work.heading)):
        raise Refusal("The move under way leads off the map: go another way")
    clock.begin_day()
    intended = price(referee, move_scope(referee, turn.journey.hex, direction, words))
    if intended.barred or turn.journey.stopped:
        why = f": {intended.barred}" if intended.barred else " any further today"
        turn.say(sentence(f"They cannot travel{why}"), Kind.WARNING, barred=True)
    elif not clock.has_time((GO, *words)):
        turn.say(_NO_TIME, Kind.WARNING)
    else:
        clock.begin_period()
        if work:
            turn.say("Nothing is rolled to set out: the move is under way.", Kind.REASON)
        _walk(clock, work or _set_out(referee, intended.scope, direction), words, more=bool(work))
        clock.pay_what_is_owed()
    referee.outcomes.end_step()


def _set_out(referee: Referee, intended: Scope, direction: int) -> Work:
    turn, here, words = referee.turn, referee.turn.journey.hex, intended.step[1:]
    give_up_move(referee)
    turning = direction != turn.journey.last_direction
    turn.update(last_direction=direction, climb=0)
    if fresh := not {intended.guided, False} & set(turn.journey.set_out):
        turn.update(set_out=(*turn.journey.set_out, intended.guided))
        referee.fire("they set out", intended)
        if turning:
            referee.fire("the course changes", intended)
    journey = turn.journey
    veer = journey.veer_today if journey.veer == 0 else journey.veer
    heading = direction if intended.guided else None if veer is None else turned(direction, veer)
    if intended.guided:
        name = followed_name(turn, journey.hex, direction)
        guide = f"follow the {name}" if name else "are guided"
        turn.say(f"They {guide}, and cannot get lost.", Kind.REASON)
    elif heading and heading != direction:
        if problem := barrier(turn, heading, turn.step.words):
            turn.say(f"Straying would lead {problem}, and so they circle back.", Kind.SECRET)
            turn.update(veer=0)
            heading = None
        else:
            turn.say(f"They go {turn.grid.heading(heading)} without knowing it.", Kind.SECRET)
    cost = price(referee, move_scope(referee, here, heading or direction, words))
    if cost.reasons:
        turn.say(sentence(listed(cost.reasons)), Kind.REASON)
    # A circle that the dice bring is as long as on the outermost map.
    length = turn.scale if fresh and veer is None and not heading else move_length(turn, direction)
    return Work(
        verb=GO,
        left=min(cost.hours * length, MAX_TASK_HOURS),
        direction=direction,
        heading=heading,
        pace=cost.scope.pace,
        length=length,
    )


def _walk(clock: Timekeeper, work: Work, words: tuple[str, ...], *, more: bool) -> None:
    referee, turn, direction = clock.referee, clock.turn, work.direction or 0
    scope = price(
        referee, move_scope(referee, turn.journey.hex, work.heading or direction, words)
    ).scope
    scope = replace(scope, pace=work.pace)
    headline = len(turn.events)

    def finish() -> None:
        journey, took = turn.journey, hours_and_minutes(work.left) + " more" * more
        if work.heading is None:
            turn.say(f"After {took} they are back where they began, and know it.", Kind.WARNING)
        else:
            place, believed = journey.hex.step(work.heading), journey.believed.step(direction)
            land = referee.outcomes.land_words(place, believed)
            time = f" in {took}" if work.left else ""
            turn.say(f"They travel {turn.grid.heading(direction)} to {land}{time}.")
            # It is told before whatever the hours on the way have brought.
            turn.events.insert(headline, turn.events.pop())
            if believed != place:
                truly, thought = turn.grid.number(place), turn.grid.number(believed)
                turn.say(f"They believe they are at {thought}, but are at {truly}.", Kind.SECRET)
            turn.update(work=())
            referee.outcomes.enter(place, believed)
        for _ in range(walk_leg(turn, work.length)):
            turn.update(set_out=(), veer=0)
            if work.heading:
                turn.update(hexes_today=turn.journey.hexes_today + 1)
                referee.count_down("hexes", scope)
                referee.fire("a hex is entered", scope)

    turn.update(last_direction=direction, climb=0)
    referee.fire("they travel", scope)
    clock.pay(work, scope, finish)


def act(referee: Referee, action: ActionRule) -> None:
    turn, clock = referee.turn, Timekeeper(referee)
    step = (action.word, *turn.step.words)
    number = min(max(next(iter(turn.step.numbers), 0), 0), action.asks_up_to)
    work = under_way(turn.journey, action.word)
    if action.takes != "hours" or action.hours:
        if action.takes != "the rest of the day" and not clock.has_time(step):
            turn.say(_NO_TIME, Kind.WARNING)
            return
        clock.begin_period()
    turn.say(sentence(action.says or action.label))
    hours = action.hours if action.takes == "hours" else _open_hours(referee, action)
    work = work or Work(verb=action.word, left=hours, number=number)
    scope = replace(referee.here(*step), numbers={action.asks.casefold(): work.number})
    if action.takes == "the rest of the day":
        clock.spend(hours, step, lambda: _done(referee, action, scope))
        turn.update(just_travelled=False)
    else:
        clock.pay(work, scope, lambda: _done(referee, action, scope))
        clock.pay_what_is_owed()
    referee.outcomes.end_step()


def _open_hours(referee: Referee, action: ActionRule) -> float:
    whole_day = action.takes == "the rest of the day"
    return DAY - referee.turn.journey.hour if whole_day else hours_left(referee, action.word)


def _done(referee: Referee, action: ActionRule, scope: Scope) -> None:
    referee.apply(action.then, scope)
    referee.fire("an action is done", scope, action.word)


def spend_day(referee: Referee) -> None:
    """Do what is done on each day of a stay, and let the rest of the day pass."""
    turn, clock = referee.turn, Timekeeper(referee, holding=True)
    actions = (action for action in referee.book.definition.actions if action.in_stays)
    for action in sorted(actions, key=lambda action: action.takes == "the rest of the day"):
        if turn.journey.hour < DAY:
            hours = action.hours if action.takes == "hours" else _open_hours(referee, action)
            scope = referee.here(action.word)
            clock.spend(hours, scope.step, partial(_done, referee, action, scope))
    clock.spend(DAY - turn.journey.hour)
    turn.update(owed=0, just_travelled=False)
    referee.outcomes.play_meetings()
