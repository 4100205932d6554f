"""The sites and notes in a hex key's rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.headings import Field, field_of
from hexdesk.formats.hexkey.sheet import Sheet
from hexdesk.formats.vocabulary import vocabulary
from hexdesk.grid.hexes import DIRECTIONS, Bools
from hexdesk.grid.layout import Layout
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Visibility

_FLAGS = {Field.HIDDEN: Visibility.HIDDEN, Field.SECRET: Visibility.SECRET}
_WRITTEN = (Field.SITE, Field.KIND, Field.NOTES, Field.EXTRA, Field.LANDMARK, *_FLAGS)
_TAGGED_NAME = re.compile(r"(.*)[(\[](\w+)[)\]]")


@dataclass
class Entry:
    """What one row says. None stands for a blank cell, which leaves a site as it is."""

    # Each site's name, with the kind that its name or heading suggests.
    names: dict[str, str] = field(default_factory=dict)
    kind: str | None = None
    sextant: int | None = None  # 0 is the centre
    visibility: Visibility | None = None
    landmark: bool | None = None
    notes: list[str] = field(default_factory=list)


def is_filled(cell: str) -> bool:
    return bool(cell) and not vocabulary().is_blank(cell)


def written_rows(sheet: Sheet) -> Bools:
    """Which rows of the table say more than terrain and elevation."""
    written = np.zeros(len(sheet.table.lines), bool)
    for kind in (*_WRITTEN, Field.VISIBILITY):
        for column in sheet.columns.get(kind, ()):
            filled = set(filter(is_filled, set(column.cells)))
            written |= np.fromiter(map(filled.__contains__, column.cells), bool, len(written))
    written[[row for row, surplus in sheet.table.overflow.items() if any(surplus)]] = True
    return written


def entry_of(sheet: Sheet, row: int, layout: Layout) -> Entry:
    return _RowReader(sheet, row).read(layout)


class _RowReader:
    def __init__(self, sheet: Sheet, row: int) -> None:
        self.sheet, self.row = sheet, row
        self.entry = Entry()

    def read(self, layout: Layout) -> Entry:
        self._read_names()
        self._read_notes()
        self._read_flags()
        if self.entry.names:
            self._read_sextant(layout)
            self._read_visibility()
            self._read_stray_visibility()
        else:
            for _, cell in self._filled(Field.VISIBILITY):
                self._conceal(cells.visibility(cell) or Visibility.SECRET)
            if self.entry.visibility not in (None, Visibility.ORDINARY):
                self._remark(
                    "Rows with a visibility but no site (players never see notes, "
                    "but they can see the terrain)",
                    self.entry.visibility or "",
                )
        return self.entry

    def _filled(self, kind: Field) -> Iterator[tuple[str, str]]:
        for heading, column in self.sheet.columns.get(kind, ()):
            if is_filled(column[self.row]):
                yield heading, column[self.row]

    def _remark(self, cause: str, text: str) -> None:
        self.sheet.remark(cause, self.row, text)

    def _conceal(self, level: Visibility | None) -> None:
        self.entry.visibility = cells.strictest(self.entry.visibility, level)

    def _read_names(self) -> None:
        for heading, cell in self._filled(Field.SITE):
            name = " ".join(cell.split())
            tagged = _TAGGED_NAME.fullmatch(name)
            if tagged and (level := cells.concealment(tagged[2])):  # "Cave (secret)"
                self._conceal(level)
                name = tagged[1].strip()
            guesses = map(vocabulary().site_kind, (name, heading))
            self.entry.names[name] = next(filter(None, guesses), "place")
        for _, cell in self._filled(Field.KIND):
            key = cell.casefold().replace(" ", "-")
            self.entry.kind = key if key in site_kinds() else vocabulary().site_kind(cell)
            if not self.entry.kind:
                self._remark("Unknown kinds of site, guessed from the name instead", cell)
            elif not self.entry.names:
                self.entry.names[""] = self.entry.kind

    def _read_notes(self) -> None:
        table = self.sheet.table
        notes = [cell for _, cell in self._filled(Field.NOTES)]
        surplus = [cell.strip() for cell in table.overflow.get(self.row, ()) if cell.strip()]
        if surplus:
            self._remark("Cells past the last heading, added to the notes", surplus[0])
            if notes and field_of(table.headings[-1]) is Field.NOTES:  # an unquoted comma
                surplus.insert(0, notes.pop())
            notes.append(f"{table.separator.strip()} ".join(surplus))
        self.entry.notes = notes + [f"{head}: {cell}" for head, cell in self._filled(Field.EXTRA)]

    def _read_flags(self) -> None:
        """Columns headed Landmark, Hidden or Secret hold either ticks or prose."""
        for kind in (Field.LANDMARK, *_FLAGS):
            for heading, cell in self._filled(kind):
                ticked = cells.tick(cell)
                if ticked is None:
                    self.entry.notes.append(f"{heading}: {cell}")
                if kind is Field.LANDMARK:
                    self.entry.landmark = ticked
                elif ticked:
                    self._conceal(_FLAGS[kind])
                elif ticked is None and self.entry.names and len(cell.split()) <= 2:
                    self._conceal(Visibility.SECRET)  # too short for prose: some other "yes"
                    self._remark("Unknown visibilities, made secret to be safe", cell)

    def _read_sextant(self, layout: Layout) -> None:
        for _, cell in self._filled(Field.SEXTANT):
            try:
                self.entry.sextant = cells.sextant(cell, layout) or 0
            except Refusal:
                names = ", ".join(map(layout.compass, DIRECTIONS))
                self._remark(f"Sextants that are not 1-6, {names} or centre, left out", cell)

    def _read_visibility(self) -> None:
        for column in self.sheet.columns.get(Field.VISIBILITY, ()):
            cell = column.cells[self.row]
            if cell.strip("-–—"):  # "none" is no blank here: it may mean "not visible"
                level = cells.visibility(cell)
                if level is None:
                    self._remark("Unknown visibilities, made secret to be safe", cell)
                self._conceal(level or Visibility.SECRET)
                if cell.casefold() == "landmark":
                    self.entry.landmark = True

    def _read_stray_visibility(self) -> None:
        """A separator too many or too few moves the word into a neighbouring column."""
        table = self.sheet.table
        row = [column[self.row] for column in table.columns] + table.overflow.get(self.row, [])
        for cell in row:
            if cell.casefold() in _FLAGS.values() and cell not in self.entry.names:
                before = self.entry.visibility
                self._conceal(cells.visibility(cell))
                if self.entry.visibility != before:
                    self._remark("Visibilities found in another column, applied to be safe", cell)
