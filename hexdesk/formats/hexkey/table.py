"""A hex key as one table, whichever sheets, tables and paragraphs it was gathered from."""

import sys
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice, zip_longest

from hexdesk.base.errors import Refusal
from hexdesk.formats.hexkey.headings import ONE_COLUMN_ONLY, Field, field_of, in_metres
from hexdesk.formats.hexkey.secrecy import Secrecy
from hexdesk.formats.hexkey.verbatim import DITTOS
from hexdesk.formats.imported import on_line, quoted
from hexdesk.formats.text.csv_rows import Row
from hexdesk.formats.text.workbooks import MAX_COLUMNS

_BATCH = 500  # rows; small, so that the garbage collector never has many to look through
_MAX_CELLS = 100_000_000


class KeyTable:
    """A key's cells as text, stored by column so that a million rows are a few lists."""

    def __init__(self, *, from_spreadsheet: bool, separator: str = ",") -> None:
        self.from_spreadsheet = from_spreadsheet  # which may have mangled the hex numbers
        self.separator = separator
        self.headings: list[str] = []  # all empty if the file has none
        self.columns: list[list[str]] = []
        self.lines = array("i")
        self.overflow: dict[int, list[str]] = {}  # the cells past the last heading, by row
        self.left_out: list[tuple[str, str]] = []  # causes, each with an example
        self.secrecy: dict[int, Secrecy] = {}  # by row, where it comes from outside the row
        self.comments: dict[int, list[str]] = {}  # on a workbook's cells, by row
        self.layout = ""  # in words, where a document states it
        self.starts: list[int] = []  # the first row of each part
        self._sheets: list[str] = []
        self._slots: dict[Hashable, int] = {}

    def add(self, headings: list[str], rows: Iterable[Row], sheet: str = "") -> None:
        """Append a part. Its columns continue those of earlier parts that mean the same."""
        self.starts.append(len(self.lines))
        self._sheets.append(sheet)
        columns = self._columns_for(headings)
        blank = [""] * len(columns)  # makes every batch as wide as the part
        cut = self._cut_to(len(columns), rows)
        while batch := list(islice(cut, _BATCH)):
            if len(self.lines) * len(self.columns) > _MAX_CELLS:
                raise Refusal(f"this key has too many cells; the limit is {_MAX_CELLS:,}")
            transposed = zip_longest(blank, *batch, fillvalue="")
            for column, cells in zip(columns, transposed, strict=True):
                texts = map(str.strip, cells[1:])
                repeats = len(set(cells)) < len(batch)  # equal cells then share their memory
                column.extend(map(sys.intern, texts) if repeats else texts)
        for column in columns:
            _resolve_dittos(column, self.starts[-1])
        for column in self.columns:
            column.extend([""] * (len(self.lines) - len(column)))

    def conceal(self, row: int, secrecy: Secrecy) -> None:
        self.secrecy[row] = max(self.secrecy.get(row, secrecy), secrecy)

    def last_part(self) -> Iterator[tuple[int, int]]:
        """Its rows, each with its line."""
        return enumerate(self.lines[self.starts[-1] :], self.starts[-1])

    def cite(self, row: int, text: str) -> str:
        """Some text of a row, and where the row is in the file."""
        sheet = self._sheets[bisect_right(self.starts, row) - 1]
        return on_line(self.lines[row], text) + (f" of {quoted(sheet)}" if sheet else "")

    def cells(self, row: int) -> list[str]:
        return [column[row] for column in self.columns]

    def _columns_for(self, headings: list[str]) -> list[list[str]]:
        has_sites = Field.SITE in map(field_of, headings[: MAX_COLUMNS + 1])
        seen: Counter[Hashable] = Counter()
        columns = []
        for heading in headings:
            field = field_of(heading)
            meaning: Hashable = heading.casefold()
            if field in ONE_COLUMN_ONLY:
                meaning = field, in_metres(heading)
            elif field is Field.NAME and not has_sites:
                meaning = "site"
            seen[meaning] += 1
            slot = self._slots.setdefault((meaning, seen[meaning]), len(self.columns))
            if slot == MAX_COLUMNS:
                raise Refusal(f"this key has too many columns; the limit is {MAX_COLUMNS:,}")
            if slot == len(self.columns):
                self.headings.append(heading)
                self.columns.append([""] * len(self.lines))
            columns.append(self.columns[slot])
        return columns

    def _cut_to(self, width: int, rows: Iterable[Row]) -> Iterator[list[str]]:
        for line, cells in rows:
            if len(cells) > width:
                self.overflow[len(self.lines)] = cells[width:]
                del cells[width:]
            self.lines.append(line)
            yield cells


def _resolve_dittos(column: list[str], first: int) -> None:
    """They are how a typed table merges its cells."""
    if not DITTOS.isdisjoint(column[first:]):
        for row in range(first + 1, len(column)):
            if column[row] in DITTOS:
                column[row] = column[row - 1]
