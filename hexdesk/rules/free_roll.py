"""Any dice or table, rolled outside the steps of a journey. It changes nothing."""

import secrets
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.text import folded
from hexdesk.rules.calendar.model import SeasonKind
from hexdesk.rules.roller import Roll, Roller
from hexdesk.rules.rows import is_dice
from hexdesk.rules.tables import TableRoller, Tables, in_season
from hexdesk.rules.words import listed
from hexdesk.world.tables import RandomTable

_MOST_NAMED = 4


class FreeRoll(NamedTuple):
    title: str  # the dice, or the table's name
    result: str
    rolls: list[Roll]


def roll_freely(asked: str, tables: Tables, season: SeasonKind, seed: str = "") -> FreeRoll:
    """`asked` is dice, a table's name, or words that only one table's name holds."""
    asked, rolls = asked.strip(), []
    roller = Roller(seed or secrets.token_hex(8), {})

    def total(name: str, dice: str) -> int:
        rolls.append(roller.roll(name, dice, from_table=True))
        return rolls[-1].total

    if asked.casefold() not in tables and is_dice(asked):
        return FreeRoll(asked, str(total(asked, asked)), rolls)
    table = in_season(tables, _table_called(asked, tables), season)
    return FreeRoll(table.name, TableRoller(tables, total, season).result(table), rolls)


def _table_called(asked: str, tables: Tables) -> RandomTable:
    if table := tables.get(asked.casefold()):
        return table
    words = folded(asked).split()
    found = [at for at in tables.values() if all(word in folded(at.name) for word in words)]
    if not (words and found):
        raise Refusal(f"“{asked}” is neither dice, such as 2d6+1, nor the name of a table")
    if found[1:]:
        names = [at.name for at in found[:_MOST_NAMED]]
        names += [f"{len(found) - _MOST_NAMED} more"] * (len(found) > _MOST_NAMED)
        raise Refusal(f"Several tables have those words: {listed(names)}")
    return found[0]
