"""Risks of fatigue, their settling by the GM, and the cure."""

from collections.abc import Iterable

from hexdesk.base.errors import Refusal
from hexdesk.rules.hexy.model import HexySituation, HexyTurn, Risk
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.party import DEAD, Character
from hexdesk.rules.status import Question
from hexdesk.rules.words import listed

MISERABLE = "miserable weather"
CURE_ANYWAY = Action(label="Cure it anyway", step=Step(verb="cure"))


def risk(turn: HexyTurn, cause: str, who: Iterable[int] | None = None) -> None:
    """Raise a risk for some characters or for all, once per cause per day."""
    at_risk = tuple(turn.party.living if who is None else who)
    if not at_risk or cause in turn.journey.risked:
        return
    risks = (*turn.journey.risks, Risk(cause=cause, who=at_risk))
    turn.update(risks=risks, risked=(*turn.journey.risked, cause))
    turn.say(f"They risk fatigue: {cause}.", Kind.RISK, cause=cause)


def withdraw(turn: HexyTurn, cause: str) -> None:
    """Drop the oldest unsettled risk with this cause. Today's may then arise again."""
    risks = list(turn.journey.risks)
    if waiting := [each for each in risks if each.cause == cause]:
        risks.remove(waiting[0])
        turn.update(risks=tuple(risks))
    if len(waiting) == 1:
        turn.update(risked=tuple(each for each in turn.journey.risked if each != cause))


def risk_of_travel(turn: HexyTurn) -> None:
    walkers = {at: member for at, member in turn.party.living.items() if not member.carried}
    risk(turn, "heavy burden", (at for at, member in walkers.items() if member.burdened))
    risk(turn, "injury", (at for at, member in walkers.items() if member.injured))


def slowest(now: HexySituation) -> Character | None:
    walkers = (member for member in now.party.living.values() if not member.carried)
    return max(walkers, key=lambda member: member.fatigue, default=None)


def slowdown(now: HexySituation) -> int:
    member, rules = slowest(now), now.rules.fatigue
    return rules.slowdown if member and member.fatigue >= rules.slowed_at else 1


def effects(now: HexySituation, member: Character) -> str:
    """They add up."""
    names = now.rules.fatigue.effects
    return "; ".join(names[: member.fatigue]) if member.alive else names[-1]


def settle(turn: HexyTurn) -> None:
    """Settle the oldest risk: by a roll for each, or for those whom the step names."""
    if not turn.journey.risks:
        raise Refusal("No risk of fatigue is waiting")
    pending, *later = turn.journey.risks
    turn.update(risks=tuple(later))
    rules = turn.rules.fatigue
    tired = False
    for index in (index for index in pending.who if index in turn.party.living):
        if "roll" in turn.step.words:
            if turn.roll("fatigue", f"d{rules.die}").total > rules.fails_on:
                turn.say(f"{turn.party.characters[index].name} bears up.")
                continue
        elif index not in turn.step.numbers:
            continue
        _tire(turn, index, pending.cause)
        tired = True
    if not tired:
        turn.say(f"Nobody tires from {pending.cause}.")


def _tire(turn: HexyTurn, index: int, cause: str) -> None:
    member = turn.party.characters[index]
    if member.fatigue + 1 == DEAD:
        turn.party = turn.party.with_character(index, dying=True)
        turn.say(f"{member.name} is at the point of death from {cause}.", Kind.WARNING)
        return
    turn.party = turn.party.with_character(index, fatigue=member.fatigue + 1, dying=False)
    effect = turn.rules.fatigue.effects[member.fatigue]
    turn.say(
        f"{member.name} tires from {cause}: level {member.fatigue + 1}, {effect}.", Kind.WARNING
    )


def decide_fate(turn: HexyTurn) -> None:
    index = _first_dying(turn)
    if index is None:
        raise Refusal("Nobody is at the point of death")
    name, dies = turn.party.characters[index].name, "dies" in turn.step.words
    turn.party = turn.party.with_character(index, dying=False, fatigue=DEAD if dies else DEAD - 1)
    turn.say(f"{name} dies of exhaustion." if dies else f"{name} clings to life.", Kind.WARNING)


def _first_dying(now: HexySituation) -> int | None:
    # The GM may have lowered their fatigue in the meantime.
    at_worst = (at for at, member in now.party.living.items() if member.fatigue == DEAD - 1)
    return next((at for at in at_worst if now.party.characters[at].dying), None)


def cure(turn: HexyTurn) -> None:
    tired = {at: member for at, member in turn.party.living.items() if member.fatigue}
    for index, member in tired.items():
        level = 0 if turn.rules.fatigue.cure_all else member.fatigue - 1
        walks_again = level < turn.rules.fatigue.halted_at <= member.fatigue
        turn.party = turn.party.with_character(
            index, fatigue=level, dying=False, carried=member.carried and not walks_again
        )
    if tired:
        result = "cures" if turn.rules.fatigue.cure_all else "eases"
        names = listed(member.name for member in tired.values())
        turn.say(f"The day of rest {result} the fatigue of {names}.")
    elif turn.step.verb == "cure":
        raise Refusal("Nobody is fatigued")


def questions(now: HexySituation) -> list[Question]:
    if (index := _first_dying(now)) is not None:
        answers = [
            Action(label="Confirm death", step=Step(verb="fate", words=("dies",))),
            Action(label="Spare", step=Step(verb="fate")),
        ]
        return [Question(f"{now.party.characters[index].name} reaches fatigue {DEAD}.", answers)]
    if not now.journey.risks:
        return []
    pending, rules = now.journey.risks[0], now.rules.fatigue
    roll = Step(verb="fatigue", words=("roll",))
    answers = [
        Action(label=f"Roll {rules.fails_on} in {rules.die} for each", step=roll, key="R"),
        Action(label="Only the ticked", step=Step(verb="fatigue")),
    ]
    if pending.cause == MISERABLE:
        answers.append(Action(label="Sheltered", step=Step(verb="shelter")))
    more = f" ({len(now.journey.risks) - 1} more to settle)" if now.journey.risks[1:] else ""
    boxes = {at: member.name for at, member in now.party.living.items() if at in pending.who}
    return [Question(f"Who tires from {pending.cause}?{more}", answers, boxes)]
