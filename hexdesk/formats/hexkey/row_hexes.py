"""The hex that each row of a key is about: by its number, or by a label or site on the map."""

import re
from functools import cached_property

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.headings import Field
from hexdesk.formats.hexkey.sheet import KeySheet
from hexdesk.formats.hexkey.verbatim import name_in
from hexdesk.grid.hexes import Hex
from hexdesk.grid.numbers import Numbering
from hexdesk.world.world import World

_LETTERED = re.compile(r"[A-Z]{1,3} ?-?\d{1,4}", re.IGNORECASE)
_LEADING_MARK = re.compile(r"([a-z]{0,2}\d{1,3})[.:)\s]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*")
_LETTERS = Numbering(style="C4")
_MOST_FURTHER_HEXES = 100_000
_NO_HEX = "Rows without a hex number such as 0304, left out"
_NO_MATCH = "Rows that match no hex number, label or site on the map, left out"


class RowHexes:
    """Finds each row's hex, or reports why not. Without a world, the key becomes a new map."""

    def __init__(self, sheet: KeySheet, world: World | None) -> None:
        self._sheet, self._world = sheet, world
        self.sites: dict[int, int] = {}  # by row, where a row is about a site of the map
        count = len(sheet.table.lines)
        self._named = sheet.column(Field.HEX) or sheet.column(Field.MARK)
        self._paired = Field.COLUMN in sheet.columns and Field.ROW in sheet.columns
        if self._named:
            mangled = sheet.table.from_spreadsheet
            self._numbers = cells.HexNumbers(self._named.cells, mangled=mangled)
            columns, rows, placed = self._numbers.read_usual(self._named.cells)
        elif self._paired:
            if sheet.cube_axis is not None:
                sheet.report.add("q, r and s were read as cube coordinates")
            elif sheet.columns[Field.COLUMN][0].heading.casefold() == "q":
                sheet.report.add("q and r were read as column and row, not as axial coordinates")
            (columns, rows), placed = np.zeros((2, count), np.int64), np.zeros(count, bool)
        else:
            raise Refusal("no column holds hex numbers; head one of them 'hex'")
        starts = set(sheet.table.starts)
        further: dict[int, list[tuple[int, int]]] = {}  # where a row is about several hexes
        budget = _MOST_FURTHER_HEXES
        for row in np.flatnonzero(~placed).tolist():
            if name := self.name(row):
                try:
                    (columns[row], rows[row]), *others = self._hexes(row, name)
                    if others:
                        further[row] = others
                    placed[row] = True
                except Refusal as refusal:
                    self._leave_out(row, str(refusal), name)
            elif row not in starts and placed[row - 1]:  # as a spreadsheet saves merged cells
                columns[row], rows[row], placed[row] = columns[row - 1], rows[row - 1], True
                if row - 1 in further:
                    further[row] = further[row - 1]
                if text := self._text_of(row):
                    sheet.remark("Rows with no hex, given to the hex above", row, text)
            else:
                self._leave_out(row, _NO_HEX, self._text_of(row))
            if (budget := budget - len(further.get(row, ()))) < 0:
                raise Refusal(
                    f"the ranges of hexes are too long; the limit is {_MOST_FURTHER_HEXES:,} hexes"
                )
        # The rows of the table that name a hex, and that hex's printed column and row.
        self.rows = np.flatnonzero(placed)
        self.hex_columns, self.hex_rows = columns[placed], rows[placed]
        if further:
            self._repeat(further)

    def _repeat(self, further: dict[int, list[tuple[int, int]]]) -> None:
        """List a row once more for each of its other hexes."""
        rows, across, down = np.transpose([(row, *at) for row in further for at in further[row]])
        after = np.searchsorted(self.rows, rows, "right")
        self.rows = np.insert(self.rows, after, rows)
        self.hex_columns = np.insert(self.hex_columns, after, across)
        self.hex_rows = np.insert(self.hex_rows, after, down)

    def name(self, row: int) -> str:
        """A row's hex as written."""
        if self._named and self._named.cells[row]:
            return self._named.cells[row]
        x, y = self._sheet.cell(Field.COLUMN, row), self._sheet.cell(Field.ROW, row)
        return f"{x} / {y}" if self._paired and (x or y) else ""

    @cached_property
    def lettered(self) -> bool:
        """Whether `C4` is column 3, row 4."""
        if self._world:
            return self._world.grid.numbering.style == "C4"
        named = self._sheet.column(Field.HEX)
        if not named or not any(map(_letters_in, named.sample())):
            return False
        # Left of column A, the style C4 prints 0,4.
        return named.mostly(lambda cell: _letters_in(cell) or "," in cell)

    def _hexes(self, row: int, name: str) -> list[tuple[int, int]]:
        """Refuses with the cause to report."""
        if Field.HEX in self._sheet.columns and self._named and self._named.cells[row]:
            if pair := cells.dashed(name):
                return [pair]
            if hexes := cells.several(name):
                return hexes
        return [self._read(row, name)]

    def _read(self, row: int, name: str) -> tuple[int, int]:
        try:
            if not self._named or not self._named.cells[row]:
                across, _, down = name.partition(" / ")
                pair = cells.whole_number(across), cells.whole_number(down)
                return pair if self._sheet.cube_axis is None else self._printed(Hex(*pair))
            if (letters := _letters_in(name)) and self.lettered and not self._serial:
                return _LETTERS.parse(letters)
            # A spreadsheet makes 12 of 0012, but nothing else does.
            short = len(cells.mark(name)) < 3 and not self._sheet.table.from_spreadsheet
            if not short and not (self._serial and len(cells.mark(name)) < 4):
                return self._numbers.read(name)
        except Refusal:
            pass
        return self._on_the_map(row, name)

    def _on_the_map(self, row: int, name: str) -> tuple[int, int]:
        found = self._marks.get(cells.mark(name))
        if not found and self._serial:
            title = self._sheet.cell(Field.SITE, row) or self._sheet.cell(Field.LEAD, row)
            found = self._marks.get(cells.mark(name_in(title)))
        if not found or not self._world:
            if (letters := _letters_in(name)) and self.lettered:
                return _LETTERS.parse(letters)
            if _DATE.fullmatch(name):
                raise Refusal("Hex numbers that the spreadsheet has made dates of, left out")
            raise Refusal(_NO_MATCH if self._world else _NO_HEX)
        if len(found) > 1:
            raise Refusal("Rows that match labels or sites in several hexes, left out")
        [(place, site_id)] = found.items()
        if site_id is None and len(here := self._world.sites.by_hex.get(place, ())) == 1:
            site_id = min(here)  # the label stands beside its icon
        if site_id is not None:
            self.sites[row] = site_id
        return self._printed(place)

    def _printed(self, place: Hex) -> tuple[int, int]:
        layout = self._world.grid if self._world else self._sheet.layout
        across, down = layout.to_offset(*place)
        return across + layout.numbering.column_shift, down + layout.numbering.row_shift

    @cached_property
    def _serial(self) -> bool:
        """Whether the key goes by the map's labels, so that 101 is the 101st and not a hex."""
        named = self._sheet.column(Field.HEX)
        if named is None:
            return bool(self._named and not self._named.mostly(_is_long_number))
        return not self.lettered and named.mostly(lambda cell: cells.mark(cell) in self._marks)

    @cached_property
    def _marks(self) -> dict[str, dict[Hex, int | None]]:
        """The hexes, and in them the site, that bear each text or start with each number."""
        marks: dict[str, dict[Hex, int | None]] = {}
        if world := self._world:
            labels = ((label.text, label.hex, None) for label in world.labels.values())
            sites = ((site.name, site.hex, key) for key, site in world.sites.items())
            for text, place, site_id in (*labels, *sites):
                whole = cells.mark(text)
                leading = _LEADING_MARK.match(whole)
                for mark in (whole, cells.mark(leading[1]) if leading else ""):
                    if mark and not (len(mark) > 3 and _is_long_number(mark)):
                        marks.setdefault(mark, {})[place] = site_id
        return marks

    def _text_of(self, row: int) -> str:
        return " ".join(filter(None, self._sheet.table.cells(row)))

    def _leave_out(self, row: int, cause: str, text: str) -> None:
        if text and self._sheet.table.cells(row) != self._sheet.table.headings:
            self._sheet.remark(cause, row, text)


def _is_long_number(cell: str) -> bool:
    return len(cell) > 2 and not cell.strip("0123456789.,-")


def _letters_in(cell: str) -> str:
    cell = cell.removeprefix("'")
    return cell if _LETTERED.fullmatch(cell) and not cell.casefold().startswith("hex") else ""
