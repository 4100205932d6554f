"""Finding, rolling and checking random tables."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby, islice
from math import fsum

from pydantic import TypeAdapter

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DICE, MAX_TABLE_DEPTH
from hexdesk.grid.hexes import Hex
from hexdesk.rules.calendar.model import SeasonKind
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.rows import CALL, RowPiece, Use, is_dice, pieces
from hexdesk.world.tables import RandomTable, Role, Row, Stocking
from hexdesk.world.things import Family
from hexdesk.world.world import World

_MOST_FOLLOWED = 100  # tables, in search of a cycle; the roller stops at any that is missed
_FAMILY_TITLES = {"open": "Open country", "cold": "Cold lands"}
_ROLE_WORDS = {"day": "by day", "night": "by night"}
# In a hex's own table, a call to this goes to the built-in one for its terrain and the hour.
THIS_TERRAIN = "This terrain"

Tables = Mapping[str, RandomTable]
# Takes a roll's name and its dice, and gives the total.
RollDice = Callable[[str, str], int]


@cache
def built_in_tables() -> dict[str, RandomTable]:
    adapter = TypeAdapter(list[RandomTable])
    files = sorted((RESOURCES / "tables").glob("*.json"))
    tables = (table for file in files for table in adapter.validate_json(file.read_bytes()))
    return {table.name.casefold(): table for table in tables}


def all_tables(world: World) -> dict[str, RandomTable]:
    """A campaign's table replaces the built-in one of the same name."""
    return {**built_in_tables(), **world.tables}


def built_in_name(family: Family, role: Role) -> str:
    return f"{_FAMILY_TITLES.get(family, family.capitalize())} {_ROLE_WORDS.get(role, role)}"


def stockings(world: World, place: Hex) -> Iterator[Stocking]:
    """From the most particular to the most general."""
    for owner in (world.key.get(place), world.region_at(place), world.terrain_at(place)):
        if owner:
            yield owner.stocking
    yield world.settings.stocking


def table_for(world: World, place: Hex, role: Role) -> RandomTable:
    tables = all_tables(world)
    terrain = world.terrain_at(place)
    usual = built_in_name(terrain.family if terrain else "open", role)
    for stocking in stockings(world, place):
        if table := tables.get(stocking.tables.get(role, "").casefold()):
            key = THIS_TERRAIN.casefold()
            return renamed_calls(table, {key: usual}) if key in calls_of(table) else table
    return tables[usual.casefold()]


def seasonal_name(name: str, season: SeasonKind) -> str:
    return f"{name} ({season})"


def in_season(tables: Tables, table: RandomTable, season: SeasonKind) -> RandomTable:
    """A table called “Marsh (winter)” stands in for “Marsh” in winter."""
    return tables.get(seasonal_name(table.name, season).casefold(), table)


def chance_for(world: World, place: Hex, default: int) -> int:
    chances = (stocking.chance for stocking in stockings(world, place))
    return next((chance for chance in chances if chance is not None), default)


@lru_cache(maxsize=64)
def odds_of_rows(table: RandomTable, wanted: Callable[[str], bool]) -> float:
    """Of a roll coming to a row whose text is wanted."""
    try:
        chances = parse_dice(table.dice).chances()
    except Refusal:
        return 0
    rows = ((_row_for(table, total), chance) for total, chance in chances.items())
    return min(fsum(chance for row, chance in rows if row and wanted(row.text)), 1)


def _row_for(table: RandomTable, total: int) -> Row | None:
    return next((row for row in table.rows if row.low <= total <= row.high), None)


class TableRoller:
    """Rolls one table with all that it calls. A faulty table says so, and never stops play."""

    def __init__(self, tables: Tables, roll: RollDice, season: SeasonKind | None = None) -> None:
        self._tables, self._roll, self._season = tables, roll, season
        self._dice_left = MAX_DICE
        # Once a limit is named, the rest stays as written: a cycle would fill pages.
        self._stopped = False

    def result(self, table: RandomTable, depth: int = 1) -> str:
        if depth > MAX_TABLE_DEPTH:
            self._stopped = True
            return f"({table.name}: tables nest more than {MAX_TABLE_DEPTH} deep)"
        try:
            total = self._total(table.name, table.dice)
        except _Unrollable as problem:
            return f"({table.name}: {problem})"
        row = _row_for(table, total)
        if row is None:
            return f"({table.name} has no row for {total})"
        parts, done = [], 0
        for piece in pieces(row.text):
            filled = self._filled(piece, row.text[piece.start : piece.end], table, depth)
            parts += [row.text[done : piece.start], filled]
            done = piece.end
        return "".join([*parts, row.text[done:]])

    def _filled(self, piece: RowPiece, written: str, caller: RandomTable, depth: int) -> str:
        if piece.use is Use.ESCAPE:
            return piece.text
        if self._stopped:
            return written
        if piece.use is Use.CALL and (called := self._tables.get(piece.text.casefold())):
            # A season's table may call the usual one that it stands in for.
            seasonal = in_season(self._tables, called, self._season) if self._season else called
            return self.result(called if seasonal is caller else seasonal, depth + 1)
        if not is_dice(piece.text):
            return written
        try:
            return str(self._total(piece.text.lower(), piece.text))
        except _Unrollable as problem:
            return f"{written} ({problem})"

    def _total(self, name: str, dice: str) -> int:
        try:
            self._dice_left -= max(len(parse_dice(dice).sides), 1)
        except Refusal as refusal:
            raise _Unrollable(refusal) from refusal
        if self._dice_left < 0:
            self._stopped = True
            raise _Unrollable(f"past the limit of {MAX_DICE:,} dice in a roll")
        return self._roll(name, dice)


class _Unrollable(Exception):
    """The table is at fault, unlike a Refusal of a face that the GM gave."""


def table_problems(table: RandomTable, tables: Tables) -> list[str]:
    """Gaps, overlaps, rows that never come up, and calls that are missing or circular."""
    try:
        outcomes = parse_dice(table.dice).outcomes()
    except Refusal as refusal:
        return [f"Dice: {refusal}."]
    problems = []
    steps = [0] * (len(outcomes) + 1)  # how many more rows cover each total than the one before
    for row in table.rows:
        start, end = bisect_left(outcomes, row.low), bisect_right(outcomes, row.high)
        if start < end:
            steps[start] += 1
            steps[end] -= 1
        else:
            problems.append(f"Row {range_text(row)} never comes up on {table.dice}.")
        problems += _text_problems(row, tables)
    covers = dict(zip(outcomes, accumulate(steps), strict=False))
    if gaps := _runs(covers, lambda count: count == 0):
        problems.append(f"Gap: no row for {gaps}.")
    if overlaps := _runs(covers, lambda count: count > 1):
        problems.append(f"Overlap: more than one row for {overlaps}.")
    if cycle := _cycle(tables, table):
        problems.append(f"Cycle: {' → '.join(cycle)}.")
    return problems


def range_text(row: Row) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def calls_of(table: RandomTable) -> list[str]:
    """The names that a table calls, in folded case and in order."""
    return [name.strip().casefold() for row in table.rows for name in CALL.findall(row.text)]


def table_name(text: str) -> str:
    """Square brackets would end a call."""
    return " ".join(text.replace("[", "(").replace("]", ")").split())


def renamed_calls(table: RandomTable, names: Mapping[str, str]) -> RandomTable:
    return table.but(rows=[row.but(text=renamed_in(row.text, names)) for row in table.rows])


def renamed_in(text: str, names: Mapping[str, str]) -> str:
    """`names` has the new names by the old, in folded case."""

    def renamed(match: re.Match[str]) -> str:
        new = names.get(match[1].strip().casefold())
        return f"[{new}]" if new else match[0]

    return CALL.sub(renamed, text)


def _text_problems(row: Row, tables: Tables) -> Iterator[str]:
    for piece in pieces(row.text):
        if piece.use is Use.ESCAPE or (piece.use is Use.CALL and piece.text.casefold() in tables):
            continue
        if not is_dice(piece.text):
            yield f"Row {range_text(row)} calls [{piece.text}], but no table has that name."
            continue
        try:
            parse_dice(piece.text)
        except Refusal as refusal:
            yield f"Row {range_text(row)}: {refusal}."


def _runs(covers: Mapping[int, int], faulty: Callable[[int], bool]) -> str:
    groups = groupby(covers, lambda total: faulty(covers[total]))
    runs = [list(totals) for is_faulty, totals in groups if is_faulty]
    return ", ".join(range_text(Row(low=run[0], high=run[-1], text="")) for run in runs)


def _cycle(tables: Tables, start: RandomTable) -> Sequence[str]:
    """The shortest chain of calls from a table back to itself, if there is one."""
    chains, reached = [[start]], set()
    for chain in islice(chains, _MOST_FOLLOWED):
        for key in calls_of(chain[-1]):
            if key == start.name.casefold():
                return [table.name for table in (*chain, start)]
            if key in tables and key not in reached:
                reached.add(key)
                chains.append([*chain, tables[key]])
    return []
