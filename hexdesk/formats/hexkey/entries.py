"""The sites and notes in a hex key's rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.headings import Field, field_of, in_metres
from hexdesk.formats.hexkey.names import without_comments, without_tags
from hexdesk.formats.hexkey.prose import is_short
from hexdesk.formats.hexkey.sheet import Sheet, names_terrain
from hexdesk.formats.hexkey.verbatim import is_marked, name_in, unmarked
from hexdesk.formats.vocabulary import vocabulary, words_of
from hexdesk.grid.hexes import DIRECTIONS, Bools
from hexdesk.grid.layout import Layout
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Cue, Site, Visibility

_FLAGS = {Field.HIDDEN: Visibility.HIDDEN, Field.SECRET: Visibility.SECRET}
_TEXTS = {
    Field.HOOK: "hook",
    Field.PLAYER_NAME: "player_name",
    Field.PLAYER_TEXT: "player_text",
}
_WRITTEN = (
    *(Field.SITE, Field.LEAD, Field.KIND, Field.NOTES, Field.EXTRA, Field.LANDMARK),
    *(Field.VISIBILITY, Field.SITE_HEIGHT, Field.CUES, *_FLAGS, *_TEXTS),
)
_ASIDE = re.compile(r" [(\[]|[.;:] | [-–] |—")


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
    namesake: int = 1
    details: dict[str, object] = field(default_factory=dict)  # further fields of a `Site`
    # The name was picked out of free text, and nothing says that players may see it.
    unsure: bool = False


@lru_cache(maxsize=4096)
def is_filled(cell: str) -> bool:
    return bool(cell) and not vocabulary().is_blank(cell)


def written_rows(sheet: Sheet) -> Bools:
    """Which rows of the table say more than terrain and elevation."""
    written = np.zeros(len(sheet.table.lines), bool)
    for kind in _WRITTEN:
        for column in sheet.columns.get(kind, ()):
            filled = set(filter(is_filled, set(column.cells)))
            written |= np.fromiter(map(filled.__contains__, column.cells), bool, len(written))
    written[[row for row, surplus in sheet.table.overflow.items() if any(surplus)]] = True
    return written


def entry_of(sheet: Sheet, row: int, layout: Layout, *, leads: bool, known: Site | None) -> Entry:
    """`leads` makes sites of names in free text. `known` is a site that the row's number marks."""
    return _RowReader(sheet, row).read(layout, leads, known)


class _RowReader:
    def __init__(self, sheet: Sheet, row: int) -> None:
        self.sheet, self.row = sheet, row
        self.entry = Entry()

    def read(self, layout: Layout, leads: bool, known: Site | None) -> Entry:
        self._read_names()
        self._read_lead(leads)
        if known and not self.entry.names:
            self.entry.names[known.name] = known.kind
        self._read_kind()
        self._read_notes()
        self._read_flags()
        self._read_details()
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
            name = self._add_name(cell, heading)
            if heading.casefold().startswith("feature"):
                # "Bandit camp (main hideout)": a feature's remarks are for the GM.
                public = _ASIDE.split(name, 1)[0]
                if not is_short(public):
                    self.entry.unsure = True
                elif public != name:
                    self.entry.details["player_name"] = public

    def _add_name(self, cell: str, heading: str) -> str:
        name = name_in(cell)
        if not is_marked(cell):
            if not self.sheet.table.from_spreadsheet:
                name, comments = without_comments(name)
                self.entry.notes += comments
            name, level = without_tags(name)
            self._conceal(level)
        self.entry.names[name] = _kind_in(name) or _kind_in(heading) or "place"
        return name

    def _read_lead(self, leads: bool) -> None:
        for _, cell in self._filled(Field.LEAD):
            said = self.sheet.cell(Field.TERRAIN, self.row), *self.entry.names
            if cell.casefold() in map(str.casefold, said):
                continue
            landscape = len(cell.split()) <= 2 and names_terrain(cell) and not _kind_in(cell)
            if self.entry.names or landscape or not leads:
                self.entry.notes.append(cell)
            else:
                self._add_name(cell, "")
                self.entry.unsure = True

    def _read_kind(self) -> None:
        for _, cell in self._filled(Field.KIND):
            key = cell.casefold().replace(" ", "-")
            self.entry.kind = key if key in site_kinds() or key == UNKNOWN_KIND else _kind_in(cell)
            if not self.entry.kind:
                self._remark("Unknown kinds of site, guessed from the name instead", cell)
            elif not self.entry.names:
                self.entry.names[""] = self.entry.kind

    def _read_details(self) -> None:
        """What has no site to go to, or cannot be read, is kept in the notes."""
        for kind in (Field.SITE_HEIGHT, Field.CUES, *_TEXTS):
            for heading, cell in self._filled(kind):
                name, value = _detail(kind, cell, heading)
                if self.entry.names and value is not None:
                    if kind is Field.HOOK and name in self.entry.details:
                        value = f"{self.entry.details[name]}\n{value}"
                    self.entry.details[name] = value
                else:
                    self.entry.notes.append(f"{heading}: {unmarked(cell)}")
        for _, cell in self._filled(Field.NAMESAKE):
            with suppress(Refusal):
                self.entry.namesake = max(1, cells.whole_number(cell))

    def _read_notes(self) -> None:
        table = self.sheet.table
        notes = [cell for _, cell in self._filled(Field.NOTES)]
        surplus = [cell.strip() for cell in table.overflow.get(self.row, ()) if cell.strip()]
        if surplus:
            self._remark("Cells past the last heading, added to the notes", surplus[0])
            if notes and field_of(table.headings[-1]) is Field.NOTES:  # an unquoted comma
                surplus.insert(0, notes.pop())
            notes.append(f"{table.separator.strip()} ".join(surplus))
        notes += (f"{head}: {cell}" if head else cell for head, cell in self._filled(Field.EXTRA))
        self.entry.notes += map(unmarked, notes)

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
                elif ticked is None and self.entry.names and not _is_prose(cell):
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
            if (ticked := cells.tick(cell)) is not None and not cell.isdigit():
                self._conceal(Visibility.ORDINARY if ticked else Visibility.SECRET)
            elif not cell and self.sheet.only_ticked_show:
                self._conceal(Visibility.SECRET)
            elif cell.strip("-–—"):  # "none" is no blank here: it may mean "not visible"
                level = cells.visibility(cell)
                if level is None:
                    self._remark("Unknown visibilities, made secret to be safe", cell)
                self._conceal(level or Visibility.SECRET)
                if cell.casefold() == "landmark":
                    self.entry.landmark = True

    def _read_stray_visibility(self) -> None:
        """A separator too many or too few moves the word into a neighbouring column."""
        table = self.sheet.table
        for cell in table.cells(self.row) + table.overflow.get(self.row, []):
            if cell.casefold() in ("hidden", "secret") and cell not in self.entry.names:
                before = self.entry.visibility
                self._conceal(cells.visibility(cell))
                if self.entry.visibility != before:
                    self._remark("Visibilities found in another column, applied to be safe", cell)


def _is_prose(cell: str) -> bool:
    return len(cell.split()) > 2 or bool(_kind_in(cell))


@lru_cache(maxsize=4096)
def _kind_in(name: str) -> str | None:
    return vocabulary().site_kind(name[:200])


def _detail(kind: Field, cell: str, heading: str) -> tuple[str, object]:
    """A field of `Site` and its value, which is None if the cell cannot be read."""
    if kind is Field.CUES:
        words = words_of(cell)
        return "cues", tuple(map(Cue, words)) if words and set(words) <= set(Cue) else None
    if kind is Field.SITE_HEIGHT:
        with suppress(Refusal):
            if (feet := cells.feet(cell, metres=in_metres(heading))) >= 0:
                return "height", feet
        return "height", None
    return _TEXTS[kind], name_in(cell) if kind is Field.PLAYER_NAME else unmarked(cell)
