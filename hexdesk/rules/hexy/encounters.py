"""Encounter checks, by day and on watch."""

from hexdesk.grid.hexes import Hex
from hexdesk.rules.hexy.conditions import is_dark
from hexdesk.rules.hexy.model import HexySituation, HexyTurn, Phase
from hexdesk.rules.journal import Kind
from hexdesk.rules.tables import chance_for, odds_of_rows
from hexdesk.rules.words import sentence
from hexdesk.world.tables import RandomTable, Role

_NOTHING = ("nothing", "no encounter", "none", "-", "–", "—")


def _table(now: HexySituation, place: Hex) -> RandomTable:
    return now.table(place, "night" if is_dark(now) else "day")


def _is_nothing(result: str) -> bool:
    words = result.strip().casefold().rstrip(".")
    return words in ("", *_NOTHING) or words.startswith(_NOTHING[:2])


def odds(now: HexySituation, place: Hex, role: Role) -> float:
    """Of a check in this hex ending in an encounter."""
    table, rules = now.table(place, role), now.rules.encounters
    if table.own_nothing:
        return 1 - odds_of_rows(table, _is_nothing)
    return min(chance_for(now.world, place, rules.chance) / rules.die, 1)


def _where(turn: HexyTurn) -> str:
    return "" if turn.target == turn.journey.hex else f" at {turn.grid.number(turn.target)}"


def check(turn: HexyTurn) -> bool:
    """Make one check for the step's hex. Did they meet something?"""
    place, rules = turn.target, turn.rules.encounters
    if not _table(turn, place).own_nothing:
        chance = chance_for(turn.world, place, rules.chance)
        if turn.roll("check", f"d{rules.die}").total > chance:
            turn.say(f"No encounter{_where(turn)} ({chance} in {rules.die}).", Kind.REASON)
            return False
    return meet(turn)


def meet(turn: HexyTurn) -> bool:
    if turn.step.quiet:
        turn.say("The GM dismisses the encounter.", Kind.REASON)
        return False
    table = _table(turn, turn.target)
    result = turn.roll_table(table)
    if table.own_nothing and _is_nothing(result):
        turn.say(f"No encounter{_where(turn)}, by the table {table.name}.", Kind.REASON)
        return False
    text, watcher = f"Encounter{_where(turn)}: {sentence(result)}", None
    if turn.journey.phase is Phase.NIGHT:
        watcher = _on_watch(turn)
        text += f" {watcher or 'Nobody'} is on watch."
    turn.say(text, Kind.ENCOUNTER, result=result, table=table.name, watch=watcher)
    return True


def watchers(now: HexySituation) -> list[str]:
    return [member.name for member in now.party.living.values() if member.watches]


def _on_watch(turn: HexyTurn) -> str | None:
    names = watchers(turn)
    if len(names) > 1:
        return names[turn.roll("watch", f"d{len(names)}").total - 1]
    return next(iter(names), None)
