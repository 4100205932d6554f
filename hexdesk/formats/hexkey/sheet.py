"""A hex key's table, with its columns understood."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.headings import (
    ONE_COLUMN_ONLY,
    Field,
    field_of,
    flag_in,
    misspelt_field,
    placing_column,
)
from hexdesk.formats.hexkey.secrecy import concealment, visibility
from hexdesk.formats.hexkey.table import KeyTable
from hexdesk.formats.hexkey.terrain_cell import parse_terrain
from hexdesk.formats.imported import Report, quoted
from hexdesk.grid.layout import Layout

_SAMPLE = 200
_FIGURES = re.compile(r"[\d\W]*(?:[eET][\d\W]+Z?)?")  # numbers and dates


class KeyColumn(NamedTuple):
    """A column's heading, and its cell in every row."""

    heading: str
    cells: list[str]

    def sample(self) -> list[str]:
        return list(islice(filter(None, self.cells), _SAMPLE))

    def mostly(self, test: Callable[[str], object]) -> bool:
        sample = self.sample()
        return 2 * sum(bool(test(cell)) for cell in sample) > len(sample)


class KeySheet:
    """A `KeyTable` with a `Field` for each column, guessed or chosen, and the report on it."""

    def __init__(self, table: KeyTable, chosen: Mapping[int, Field] | None = None) -> None:
        """`chosen` is what the GM says that some columns hold, by their index."""
        self.table, self._chosen = table, chosen or {}
        self.report = Report()
        for cause, example in table.left_out:
            self.report.add(cause, example)
        every = list(map(KeyColumn, table.headings, table.columns))
        guess = self._by_heading if any(table.headings) else self._by_content
        # What each column of the table is taken for.
        self.fields = [self._chosen.get(at, Field.UNKNOWN) for at in range(len(every))]
        for at, column in sorted(enumerate(every), key=lambda pair: _precedence(pair[1])):
            if at not in self._chosen:
                field = guess(column)
                if field not in ONE_COLUMN_ONLY or field not in self.fields:
                    self.fields[at] = field
        self._find_hexes(every)
        self._resolve_overlaps()
        self.cube_axis = _cube_axis(every)
        self.columns: dict[Field, list[KeyColumn]] = {}
        for at, (field, column) in enumerate(zip(self.fields, every, strict=True)):
            self.columns.setdefault(field, []).append(column)
            if (
                field is Field.UNKNOWN
                and at not in (*self._chosen, self.cube_axis)
                and any(column.cells)
            ):
                cause = "Columns left out (head one 'notes' to keep it)"
                self.report.add(cause, quoted(column.heading or column.sample()[0]))

    @cached_property
    def layout(self) -> Layout:
        """Of the key as a map of its own."""
        stated = self.column(Field.GRID)
        return cells.layout_of(stated.sample()[0] if stated else self.table.layout) or Layout()

    @cached_property
    def only_ticked_show(self) -> bool:
        """In a column `Visible` that holds nothing but ticks, a blank says no."""
        marks = {cell for column in self.columns[Field.VISIBILITY] for cell in column.cells}
        return set(map(cells.tick, marks - {""})) == {True}

    def column(self, field: Field) -> KeyColumn | None:
        return self.columns[field][0] if field in self.columns else None

    def cell(self, field: Field, row: int) -> str:
        """The first that holds anything, of the columns for a field."""
        return next(filter(None, (column.cells[row] for column in self.columns.get(field, ()))), "")

    def remark(self, cause: str, row: int, text: str) -> None:
        self.report.add(cause, self.table.cite(row, text))

    def _by_heading(self, column: KeyColumn) -> Field:
        field = field_of(column.heading)
        if field is Field.UNKNOWN and (field := _guessed_field(column)) is not Field.UNKNOWN:
            self._guessed(column, field)
        if field is Field.GRID and not column.mostly(cells.layout_of):
            return Field.UNKNOWN
        return field

    def _by_content(self, column: KeyColumn) -> Field:
        """Without headings nothing says what players may see, so no sites are made."""
        if not self._chosen:
            self.report.add(
                "The table has no headings that hexdesk knows: hexes and terrain were found by "
                "their look, and all other words became notes"
            )
        tests: dict[Field, Callable[[str], object]] = {
            Field.HEX: cells.like_a_hex,
            Field.TERRAIN: _holds_ground,
            # Harmless without sites, and there when the GM says which column holds them.
            Field.VISIBILITY: lambda cell: self._chosen and visibility(cell),
        }
        fitting = (f for f in tests if f not in self.fields and column.mostly(tests[f]))
        worded = not all(map(_FIGURES.fullmatch, filter(None, column.cells)))
        return next(fitting, Field.NOTES if worded else Field.UNKNOWN)

    def _find_hexes(self, every: list[KeyColumn]) -> None:
        """They may stand under `Location`, or under a word of another language."""
        if placing_column(self.fields) is None:
            for at, column in enumerate(every):
                free = at not in self._chosen and self.fields[at] in (Field.UNKNOWN, Field.SITE)
                if free and column.mostly(cells.like_a_hex):
                    self.fields[at] = Field.HEX
                    self._guessed(column, Field.HEX)
                    return

    def _guessed(self, column: KeyColumn, field: Field) -> None:
        meaning = "notes" if field is Field.EXTRA else field.name.lower().replace("_", " ")
        guess = f"{quoted(column.heading)} as {meaning}"
        self.report.add("Columns whose meaning was guessed", guess)

    def _resolve_overlaps(self) -> None:
        present = set(self.fields)
        becomes = {Field.NAME: Field.EXTRA if Field.SITE in present else Field.SITE}
        if Field.HEX in present or {Field.COLUMN, Field.ROW} <= present:
            becomes[Field.MARK] = Field.UNKNOWN
        self.fields = [becomes.get(field, field) for field in self.fields]


def names_terrain(cell: str) -> bool:
    return len(cell.split()) <= 3 and vocabulary().look(cell) is not None


def _holds_ground(cell: str) -> bool:
    """A terrain, with perhaps a road or a town, but no sentence."""
    terrain_cell = parse_terrain(cell[:80])
    return names_terrain(cell) or (
        not (terrain_cell.guessed or terrain_cell.notes) and names_terrain(terrain_cell.terrain)
    )


def _precedence(column: KeyColumn) -> tuple[bool, bool]:
    """A known heading comes before a guessed one, and `0101` before a serial number like 1001."""
    padded = not column.heading and any(cell[0] == "0" for cell in column.sample())
    return field_of(column.heading) is Field.UNKNOWN, not padded


def _guessed_field(column: KeyColumn) -> Field:
    # Overlooking the column that says "secret", whatever it is called, would show too much.
    if column.mostly(visibility) and any(map(concealment, set(column.cells))):
        return Field.VISIBILITY
    if column.heading.casefold() == "type":
        return Field.TERRAIN if column.mostly(names_terrain) else Field.KIND
    field = _by_words(column) or misspelt_field(column.heading)
    # "Player notes" is as likely to be about the players as for them.
    return Field.EXTRA if field in (Field.PLAYER_NAME, Field.PLAYER_TEXT) else field


def _by_words(column: KeyColumn) -> Field | None:
    """For longer headings, such as `Main terrain`, `Site description` or `GM eyes only`."""
    words = words_of(column.heading[:60])
    if flag := flag_in(column.heading):
        ticks = column.mostly(lambda cell: cells.tick(cell) is not None)
        # Under `Geheim` or `Known?` a word may be some other yes or no. Under `Secret door` or
        # `Known rumours` it tells what is there.
        bare = len(words) == 1 and words[0] not in ("player", "players")
        return flag if ticks or bare else Field.EXTRA
    last = field_of(words[-1]) if len(words) > 1 else None
    if last is Field.TERRAIN and column.mostly(names_terrain):
        return last
    return Field.EXTRA if last in (Field.NOTES, Field.EXTRA) else None


def _cube_axis(every: list[KeyColumn]) -> int | None:
    """The column `s`, if q, r and s add up to zero as cube coordinates do."""
    at = {column.heading.casefold(): at for at, column in enumerate(every)}
    if not at.keys() >= set("qrs"):
        return None
    rows = filter(all, zip(*(every[at[axis]].cells for axis in "qrs"), strict=True))
    try:
        sums = {sum(map(cells.whole_number, row)) for row in islice(rows, _SAMPLE)}
    except Refusal:
        return None
    return at["s"] if sums == {0} else None
