"""A hex key's table, with its columns understood and its rows placed on hexes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.headings import Field, field_of, misspelt_field
from hexdesk.formats.hexkey.table import Table
from hexdesk.formats.imported import Report, on_line, quoted
from hexdesk.formats.vocabulary import vocabulary
from hexdesk.grid.hexes import Bools, Ints

_Reader = Callable[[str], tuple[int, int]]

_SAMPLE = 200
_ONE_COLUMN_ONLY = (
    *(Field.HEX, Field.COLUMN, Field.ROW, Field.TERRAIN),
    *(Field.ELEVATION, Field.KIND, Field.SEXTANT),
)


class Column(NamedTuple):
    heading: str
    cells: list[str]

    def mostly(self, test: Callable[[str], object]) -> bool:
        sample = [cell for cell in self.cells[:_SAMPLE] if cell]
        return 2 * sum(bool(test(cell)) for cell in sample) > len(sample)


class Sheet:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.report = Report()
        self.columns: dict[Field, list[Column]] = {}
        for line, text in table.preamble:
            self.report.add("Lines above the table, left out", on_line(line, text))
        if any(table.headings):
            self._sort_by_heading()
        else:
            self._sort_by_content()
        # The rows of the table that name a hex, and that hex's printed column and row.
        self.rows, self.hex_columns, self.hex_rows = self._place_rows()

    def column(self, field: Field) -> Column | None:
        return self.columns[field][0] if field in self.columns else None

    def remark(self, cause: str, row: int, text: str) -> None:
        self.report.add(cause, on_line(self.table.lines[row], text))

    def _all_columns(self) -> list[Column]:
        return list(map(Column, self.table.headings, self.table.columns))

    def _sort_by_heading(self) -> None:
        for column in self._all_columns():
            field = field_of(column.heading)
            if field is Field.UNKNOWN and (field := _guessed_field(column)) is not Field.UNKNOWN:
                guess = f"{quoted(column.heading)} as {field.name.lower()}"
                self.report.add("Columns whose meaning was guessed", guess)
            if field is Field.UNKNOWN or (field in _ONE_COLUMN_ONLY and field in self.columns):
                if any(column.cells):
                    self.report.add(
                        "Columns left out (head one 'notes' to keep it)", quoted(column.heading)
                    )
            else:
                self.columns.setdefault(field, []).append(column)
        if names := self.columns.pop(Field.NAME, None):
            home = Field.EXTRA if Field.SITE in self.columns else Field.SITE
            self.columns.setdefault(home, []).extend(names)

    def _sort_by_content(self) -> None:
        """Without headings nothing says what players may see, so no sites are made."""
        self.report.add(
            "The table has no headings that hexdesk knows: hexes and terrain were found by "
            "their look, and all else became notes"
        )
        tests: dict[Field, Callable[[str], object]] = {
            Field.HEX: lambda cell: len(cell) > 2 and cell.replace(".", "").isdigit(),
            Field.TERRAIN: _names_terrain,
        }
        for column in self._all_columns():
            fitting = (f for f in tests if f not in self.columns and column.mostly(tests[f]))
            self.columns.setdefault(next(fitting, Field.NOTES), []).append(column)
        if Field.HEX not in self.columns:
            raise Refusal("no column holds hex numbers; head one of them 'hex'")

    def _place_rows(self) -> tuple[Ints, Ints, Ints]:
        names, read, (columns, rows, placed) = self._hex_names()
        for row in np.flatnonzero(~placed).tolist():
            if names[row]:
                try:
                    columns[row], rows[row] = read(names[row])
                    placed[row] = True
                except Refusal:
                    self._report_unplaced(row, names[row])
            elif row and placed[row - 1]:  # as a spreadsheet saves merged cells
                columns[row], rows[row], placed[row] = columns[row - 1], rows[row - 1], True
                if text := self._text_of(row):
                    self.remark("Rows with no hex, given to the hex above", row, text)
            else:
                self._report_unplaced(row, self._text_of(row))
        return np.flatnonzero(placed), columns[placed], rows[placed]

    def _hex_names(self) -> tuple[list[str], _Reader, tuple[Ints, Ints, Bools]]:
        """Each row's hex as written, how to read one, and those that could be read in bulk."""
        if column := self.column(Field.HEX):
            numbers = cells.HexNumbers(column.cells)
            return column.cells, numbers.read, numbers.read_usual(column.cells)
        across, down = self.columns[Field.COLUMN][0], self.columns[Field.ROW][0]
        if across.heading.casefold() == "q":
            self.report.add("q and r were read as column and row, not as axial coordinates")
        pairs = zip(across.cells, down.cells, strict=True)
        names = [f"{x} / {y}" if x or y else "" for x, y in pairs]
        columns, rows = np.zeros((2, len(names)), np.int64)
        return names, _read_pair, (columns, rows, np.zeros(len(names), bool))

    def _text_of(self, row: int) -> str:
        return " ".join(filter(None, (column[row] for column in self.table.columns)))

    def _report_unplaced(self, row: int, text: str) -> None:
        repeats_headings = [column[row] for column in self.table.columns] == self.table.headings
        if text and not repeats_headings:
            self.remark("Rows without a hex number such as 0304, left out", row, text)


def _read_pair(name: str) -> tuple[int, int]:
    across, _, down = name.partition(" / ")
    return cells.whole_number(across), cells.whole_number(down)


def _names_terrain(cell: str) -> bool:
    return len(cell.split()) <= 3 and vocabulary().look(cell) is not None


def _guessed_field(column: Column) -> Field:
    # Overlooking the column that says "secret", whatever it is called, would show too much.
    if column.mostly(cells.visibility) and any(map(cells.concealment, set(column.cells))):
        return Field.VISIBILITY
    if column.heading.casefold() == "type":
        return Field.TERRAIN if column.mostly(_names_terrain) else Field.KIND
    return misspelt_field(column.heading)
