"""Adding tables to a campaign without replacing or repeating any that it has."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hexdesk.formats.tables.titles import free_name
from hexdesk.rules.rows import CALL
from hexdesk.rules.tables import Tables, built_in_tables, calls_of, renamed_calls
from hexdesk.world.changes import Edit
from hexdesk.world.tables import RandomTable
from hexdesk.world.world import World

_COPY_NUMBER = re.compile(r"(?: \(\d{1,9}\)){1,3}\Z")


@dataclass(frozen=True)
class TableAddition:
    """What adding some tables to a campaign would do."""

    tables: list[RandomTable]  # the new ones, under their final names
    remarks: list[str]


def add_tables(world: World, tables: Iterable[RandomTable]) -> tuple[list[Edit], list[str]]:
    """The edits, and remarks on the tables that were renamed or already there."""
    added = addition(world.tables, tables)
    return [world.tables.put(table.name.casefold(), table) for table in added.tables], added.remarks


def addition(own: Tables, tables: Iterable[RandomTable]) -> TableAddition:
    """A table whose name is taken gets a number after it, and calls to it follow."""
    new = {table.name.casefold(): table for table in tables}
    old = {**built_in_tables(), **own}
    namesakes = defaultdict(list)
    for key in old:
        namesakes[_COPY_NUMBER.sub("", key)].append(key)
    names, fresh, remarks = {}, [], []
    taken = set(old) | set(new)
    proven: set[tuple[str, str]] = set()
    for key, table in new.items():
        candidates = namesakes[_COPY_NUMBER.sub("", key)]
        if twin := next((at for at in candidates if _same(key, at, new, old, proven)), None):
            names[key] = old[twin].name
            remarks.append(f"{old[twin].name} is already in the campaign.")
            continue
        fresh.append(key)
        names[key] = free_name(table.name, taken) if key in old else table.name
        taken.add(names[key].casefold())
        if key in old:
            remarks.append(f"Another table is called {table.name}, so this one is {names[key]}.")
    return TableAddition(
        [renamed_calls(new[key], names).but(name=names[key]) for key in fresh], remarks
    )


def _same(key: str, other: str, new: Tables, old: Tables, proven: set[tuple[str, str]]) -> bool:
    """Whether two tables roll alike, with all that they call, whatever those are named."""
    pairs, seen = [(key, other)], {(key, other)}
    for ours, theirs in pairs:
        if (ours, theirs) in proven:
            continue
        if ours not in new or theirs not in old:
            if ours != theirs:
                return False
            continue
        if _outline(new[ours]) != _outline(old[theirs]):
            return False
        calls = set(zip(calls_of(new[ours]), calls_of(old[theirs]), strict=True)) - seen
        pairs += calls
        seen |= calls
    proven |= seen
    return True


def _outline(table: RandomTable) -> tuple[object, ...]:
    return table.dice, [(row.low, row.high, CALL.split(row.text)[::2]) for row in table.rows]
