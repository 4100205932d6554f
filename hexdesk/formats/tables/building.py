"""Turning raw tables into tables that roll: dice, names of their own, and calls to each other."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import Any

from hexdesk.campaign.stocking.tables import stock_tables
from hexdesk.formats.imported import quoted
from hexdesk.formats.tables.dice import dice_for, outcomes
from hexdesk.formats.tables.inline import inline_tables
from hexdesk.formats.tables.links import LinkResolver
from hexdesk.formats.tables.raw_table import IS_ROLLED_ON, Answers, Findings, RawTable
from hexdesk.formats.tables.titles import free_name, names_for
from hexdesk.rules.rows import CALL, is_dice
from hexdesk.rules.tables import built_in_tables, range_text, table_problems
from hexdesk.rules.words import listed
from hexdesk.world.tables import RandomTable, Row

_PROBLEMS_SHOWN, _PROBLEM_LENGTH = 3, 200


@dataclass(frozen=True)
class FoundTables:
    """The tables of a text or of some files, with an account of how they were read."""

    tables: list[RandomTable]
    remarks: list[str]
    # For each table that was written inside a row, by name: the table of that row.
    owners: dict[str, str]
    # What could be read either way. Read again with some of them turned, to overrule those.
    guesses: Answers = field(default_factory=dict)


def finish(findings: Findings) -> FoundTables:
    """With remarks on the dice, on the faults of each table, and on what was left out."""
    found = tables_of(findings, names_for(findings.raw_tables))
    new = {table.name.casefold(): table for table in found.tables}
    known = built_in_tables() | stock_tables() | new
    for table in found.tables:
        found.remarks.extend(_problems(table, known))
    found.remarks.extend(findings.report.lines())
    return found


def tables_of(findings: Findings, names: Sequence[str], taken: Collection[str] = ()) -> FoundTables:
    """With remarks on the dice alone. No table gets one of the names `taken`, in folded case."""
    remarks: list[str] = []
    used: dict[str, Any] = dict.fromkeys(taken)
    named: list[tuple[str, str, RawTable]] = []
    for wanted, raw in zip(names, findings.raw_tables, strict=True):
        given = findings.dice if raw is findings.raw_tables[0] else ""
        dice, remark = (given, "") if given and findings.fixed else dice_for(raw, given)
        if dice is None:
            findings.report.add("Tables whose rows no dice fit, left out", quoted(wanted))
            continue
        name = free_name(wanted, used)
        used[name.casefold()] = None
        named.append((name, dice, raw))
        remarks += [f"{name} {said}." for said in (remark, raw.remark) if said]
    links = LinkResolver([(name, raw) for name, _, raw in named])
    tables: list[RandomTable] = []
    owners: dict[str, str] = {}
    for name, dice, raw in named:
        totals = outcomes(dice)
        rows = [at.row(totals, links.linked(text, name, raw.file)) for at, text in raw.entries]
        table = RandomTable(name=name, dice=dice, rows=_in_order(rows))
        table, *parts = _with_inline_tables(table, used)
        tables += [table, *parts]
        owners |= {part.name: name for part in parts}
    guesses = sorted(findings.guesses.items(), key=lambda guess: guess[0].endswith(IS_ROLLED_ON))
    return FoundTables(tables, remarks, owners, dict(guesses))


def _in_order(rows: list[Row]) -> tuple[Row, ...]:
    """Rows that overlap stay as they were written, since the first of them counts."""
    ordered = sorted(rows, key=attrgetter("low"))
    return tuple(rows if any(one.high >= two.low for one, two in pairwise(ordered)) else ordered)


def _with_inline_tables(table: RandomTable, used: dict[str, Any]) -> list[RandomTable]:
    rows, parts = [], []
    for row in table.rows:
        pieces, done = [], 0
        for start, end, die, entries in inline_tables(row.text):
            name = free_name(f"{table.name}, row {range_text(row)}", used)
            used[name.casefold()] = None
            inner = tuple(span.row(outcomes(die), text) for span, text in entries)
            parts.append(RandomTable(name=name, dice=die, rows=inner))
            pieces += [row.text[done:start], f"[{name}]"]
            done = end
        rows.append(row.but(text="".join([*pieces, row.text[done:]])) if pieces else row)
    return [table.but(rows=rows) if parts else table, *parts]


def _problems(table: RandomTable, known: dict[str, RandomTable]) -> Iterator[str]:
    calls = {name.strip(): None for row in table.rows for name in CALL.findall(row.text)}
    missing = {
        name.casefold(): RandomTable(name=name)
        for name in calls
        if name.casefold() not in known and not is_dice(name)
    }
    problems = table_problems(table, ChainMap(missing, known))
    if missing:
        names = listed(f"[{absent.name}]" for absent in missing.values())
        problems.insert(0, f"No table here answers to {names}.")
    for problem in problems[:_PROBLEMS_SHOWN]:
        cut = "…" * (len(problem) > _PROBLEM_LENGTH)
        yield f"{table.name}: {problem[:_PROBLEM_LENGTH]}{cut}"
    if len(problems) > _PROBLEMS_SHOWN:
        yield f"{table.name}: {len(problems) - _PROBLEMS_SHOWN:,} more faults."
