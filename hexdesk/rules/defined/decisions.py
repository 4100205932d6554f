"""Saves and choices, which wait for the GM without holding up play."""

from dataclasses import replace
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.rules.defined.checks import Referee
from hexdesk.rules.defined.clock import Timekeeper
from hexdesk.rules.defined.model import CheckRule
from hexdesk.rules.defined.parts import OfferChoice
from hexdesk.rules.defined.reading import JourneyReader, Scope
from hexdesk.rules.defined.state import Decision
from hexdesk.rules.defined.tallies import named_characters
from hexdesk.rules.journal import Action, Step
from hexdesk.rules.status import Question

ROLL, FAILED = "roll", "failed"


def _scope(reader: JourneyReader[Any], decision: Decision) -> Scope:
    return replace(reader.here(), who=decision.who, numbers=decision.numbers)


def _oldest(reader: JourneyReader[Any], kind: type) -> tuple[Decision | None, int]:
    """And how many more of its kind wait."""
    alike = [each for each in reader.now.journey.decisions if isinstance(each.rule, kind)]
    return next(iter(alike), None), len(alike) - 1


def _take(referee: Referee, decision: Decision) -> Scope:
    waiting = list(referee.turn.journey.decisions)
    waiting.remove(decision)
    referee.turn.update(decisions=tuple(waiting))
    return _scope(referee, decision)


def _end(referee: Referee) -> None:
    Timekeeper(referee).pay_what_is_owed()
    referee.outcomes.end_step()


def save(referee: Referee) -> None:
    """Settle the oldest: by a roll, or as failed by those whose places, from 1, it names."""
    turn, (decision, _) = referee.turn, _oldest(referee, CheckRule)
    if not (decision and isinstance(check := decision.rule, CheckRule) and check.test):
        raise Refusal("No save is waiting")
    scope, fails = _take(referee, decision), FAILED in turn.step.words
    if ROLL in turn.step.words:
        referee.make_test(check, check.test, scope)
    elif scope.who is None:
        turn.say(f"{check.name}: the party {'fails' if fails else 'passes'}.")
        referee.apply(check.otherwise if fails else check.then, scope)
    else:
        failed = [at for at in referee.concerned(scope) if fails or at + 1 in turn.step.numbers]
        turn.say(f"{check.name}: failed by {named_characters(turn.party, failed) or 'nobody'}.")
        referee.settle(check, scope, failed)
    _end(referee)


def choose(referee: Referee) -> None:
    """Answer the oldest choice, by the step's number, from 1."""
    turn, (decision, _) = referee.turn, _oldest(referee, OfferChoice)
    if not (decision and isinstance(choice := decision.rule, OfferChoice)):
        raise Refusal("No choice is waiting")
    if not 1 <= (number := next(iter(turn.step.numbers), 0)) <= len(choice.answers):
        answers = ", ".join(f"{at} {each.label}" for at, each in enumerate(choice.answers, 1))
        raise Refusal(f"Choose by its number: {answers}")
    turn.say(f"They choose: {choice.answers[number - 1].label}.")
    referee.apply(choice.answers[number - 1].then, _take(referee, decision))
    _end(referee)


def questions(reader: JourneyReader[Any]) -> list[Question]:
    asked = []
    for decision, more in (_oldest(reader, kind) for kind in (CheckRule, OfferChoice)):
        others = f" ({more} more to settle)" if more > 0 else ""
        if decision and isinstance(rule := decision.rule, OfferChoice):
            answers = [
                Action(label=each.label, step=Step(verb="choose", numbers=(at,)))
                for at, each in enumerate(rule.answers, 1)
            ]
            asked.append(Question(rule.text + others, answers))
        elif decision and isinstance(rule := decision.rule, CheckRule):
            asked.append(_save_question(reader, rule, _scope(reader, decision), others))
    return asked


def _save_question(
    reader: JourneyReader[Any], check: CheckRule, scope: Scope, others: str
) -> Question:
    text, step = reader.save_words(check, scope), Step(verb="save")
    rolled = Action(label="Roll it", step=step.but(words=(ROLL,)), key="R")
    if scope.who is None:
        failed = Action(label="Failed", step=step.but(words=(FAILED,)))
        return Question(f"{text}.{others}", [rolled, Action(label="Passed", step=step), failed])
    answers = [rolled.but(label="Roll for each"), Action(label="Only the ticked", step=step)]
    boxes = {at + 1: member.name for at, member in reader.concerned(scope).items()}
    return Question(f"{text}: who fails?{others}", answers, boxes)
