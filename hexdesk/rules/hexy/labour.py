"""Paying for work out of the day's hours, and the work that keeps the party in its hex."""

from hexdesk.base.errors import Refusal
from hexdesk.rules import common
from hexdesk.rules.discovery import (
    WHOLE_HEX,
    cover,
    fix_position,
    look_around,
    mention_unfound,
    stand,
)
from hexdesk.rules.hexy import encounters, fatigue, supplies
from hexdesk.rules.hexy.camp import need_day
from hexdesk.rules.hexy.conditions import hours_left
from hexdesk.rules.hexy.model import HexySituation, HexyTurn, Task
from hexdesk.rules.words import hours_and_minutes, part_of_hex
from hexdesk.sight.level import Level

_HOURS_TO_DAWN = 24


def carried(now: HexySituation, verb: str, direction: int | None = None) -> Task | None:
    tasks = now.journey.tasks
    return next((task for task in tasks if (task.verb, task.direction) == (verb, direction)), None)


def task_name(now: HexySituation, task: Task) -> str:
    if task.verb == "go" and task.direction:
        return f"the move {now.grid.heading(task.direction)}"
    if task.verb == "explore":
        return f"exploring sextant {task.direction}" if task.direction else "exploring"
    return {"hunt": "the hunt", "map": "mapping", "climb": "the climb"}[task.verb]


def can_work(turn: HexyTurn) -> bool:
    """Is there time to begin something today?"""
    need_day(turn)
    if turn.journey.time >= _HOURS_TO_DAWN:
        raise Refusal("They have been up all night: make camp")
    return hours_left(turn) > 0 or "push" in turn.step.words


def pay(turn: HexyTurn, task: Task) -> bool:
    """Spend today's hours on a task, and push on or carry the rest over. Is it done?"""
    spent = task.left if "push" in turn.step.words else min(task.left, hours_left(turn))
    pushed = spent > hours_left(turn)
    # Only one move can be under way, but other work waits for them until they leave the hex.
    others = tuple(
        other
        for other in turn.journey.tasks
        if other.verb != task.verb or (other.direction != task.direction and task.verb != "go")
    )
    left = task.left - spent
    turn.update(
        time=turn.journey.time + spent,
        tasks=(*others, task.but(left=left, begun=task.begun or spent > 0)) if left else others,
        resting=turn.journey.resting and not spent,
    )
    if pushed:
        fatigue.risk(turn, "pushing")
    if left:
        lead = "The day ends" if spent else "No time is left today"
        turn.say(f"{lead}, with {hours_and_minutes(left)} of {task_name(turn, task)} to go.")
    return not left


def _work(turn: HexyTurn, ticks: int, direction: int | None = None) -> bool:
    can_work(turn)
    verb = turn.step.verb
    task = carried(turn, verb, direction) or Task(verb=verb, direction=direction, left=ticks)
    return pay(turn, task)


def _finish(turn: HexyTurn) -> None:
    encounters.check(turn)
    look_around(turn)


def explore(turn: HexyTurn) -> None:
    whole = turn.rules.encounters.explore_whole_hex
    sextant = None if whole else turn.step.direction
    if not whole and sextant is None:
        raise Refusal("Say which sextant they explore, from 1 to 6")
    if _work(turn, turn.rules.time.explore, sextant):
        turn.say(f"They explore {'the hex' if whole else part_of_hex(turn.world, sextant)}.")
        if not cover(turn, WHOLE_HEX if whole else (sextant, None), searching=True):
            turn.say("They find nothing new.")
        mention_unfound(turn, "Still unfound here:")
        _finish(turn)


def hunt(turn: HexyTurn) -> None:
    if _work(turn, turn.rules.time.hunt):
        supplies.gather(turn, "hunt", turn.rules.supplies.hunt, "The hunt")
        _finish(turn)


def map_hex(turn: HexyTurn) -> None:
    if _work(turn, turn.rules.time.map):
        corrected = ", and put their map right" if fix_position(turn) else ""
        turn.say(f"They finish mapping {turn.grid.number(turn.journey.hex)}{corrected}.")
        stand(turn, Level.MAPPED)
        cover(turn, WHOLE_HEX)
        _finish(turn)


def climb(turn: HexyTurn) -> None:
    common.need_vantage(turn)
    if _work(turn, turn.rules.time.climb):
        common.climb(turn)
