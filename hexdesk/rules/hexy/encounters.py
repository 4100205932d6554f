"""Encounter checks, by day and on watch."""

from hexdesk.grid.hexes import Hex
from hexdesk.rules.encounters import (
    at_hex,
    dismissed,
    draw_encounter,
    meet,
    odds_of_something,
)
from hexdesk.rules.hexy.conditions import is_dark
from hexdesk.rules.hexy.model import HexySituation, HexyTurn, Phase
from hexdesk.rules.journal import Kind
from hexdesk.rules.tables import chance_for
from hexdesk.rules.words import sentence
from hexdesk.world.tables import RandomTable, Role


def _table(now: HexySituation, place: Hex) -> RandomTable:
    return now.table(place, "night" if is_dark(now) else "day")


def odds(now: HexySituation, place: Hex, role: Role) -> float:
    """Of a check in this hex ending in an encounter."""
    table, rules = now.table(place, role), now.rules.encounters
    if table.own_nothing:
        return odds_of_something(table)
    return min(chance_for(now.world, place, rules.chance) / rules.die, 1)


def check(turn: HexyTurn) -> bool:
    """Make one check for the step's hex. Did they meet something?"""
    place, rules = turn.target, turn.rules.encounters
    if not _table(turn, place).own_nothing:
        chance = chance_for(turn.world, place, rules.chance)
        if turn.roll("check", f"d{rules.die}").total > chance:
            turn.say(f"No encounter{at_hex(turn)} ({chance} in {rules.die}).", Kind.REASON)
            return False
    return encounter(turn)


def encounter(turn: HexyTurn) -> bool:
    if dismissed(turn):
        return False
    table = _table(turn, turn.target)
    if not (result := draw_encounter(turn, table)):
        return False
    text, watcher = sentence(result), None
    if turn.journey.phase is Phase.NIGHT:
        watcher = _on_watch(turn)
        text += f" {watcher or 'Nobody'} is on watch."
    return meet(turn, text, facts={"result": result, "table": table.name, "watch": watcher})


def watchers(now: HexySituation) -> list[str]:
    return [member.name for member in now.party.living.values() if member.watches]


def _on_watch(turn: HexyTurn) -> str | None:
    names = watchers(turn)
    if len(names) > 1:
        return names[turn.roll("watch", f"d{len(names)}").total - 1]
    return next(iter(names), None)
