"""The sites and notes in a hex key's rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.entry import KeyEntry, kind_in
from hexdesk.formats.hexkey.headings import Field, field_of, in_metres
from hexdesk.formats.hexkey.names import (
    before_brackets,
    described_level,
    has_gm_part,
    without_comments,
    without_tags,
)
from hexdesk.formats.hexkey.prose import is_short
from hexdesk.formats.hexkey.secrecy import (
    Secrecy,
    concealment,
    mentioned,
    strictest,
    title_level,
    visibility,
)
from hexdesk.formats.hexkey.sheet import KeySheet, names_terrain
from hexdesk.formats.hexkey.terrain_cell import TerrainCell
from hexdesk.formats.hexkey.verbatim import is_marked, name_in, unmarked
from hexdesk.formats.text.html_to_markdown import without_html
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
    *(Field.SITE, Field.LEAD, Field.KIND, Field.NOTES, Field.EXTRA, Field.LANDMARK, Field.TAGS),
    *(Field.VISIBILITY, Field.SITE_HEIGHT, Field.CUES, *_FLAGS, *_TEXTS),
)
_ASIDE = re.compile(r" [(\[]|[.;:] | [-–] |—")


@lru_cache(maxsize=4096)
def is_filled(cell: str) -> bool:
    return bool(cell) and not vocabulary().is_blank(cell)


def written_rows(sheet: KeySheet) -> Bools:
    """Which rows of the table say more than terrain and elevation."""
    written = np.zeros(len(sheet.table.lines), bool)
    for kind in _WRITTEN:
        for column in sheet.columns.get(kind, ()):
            filled = set(filter(is_filled, set(column.cells)))
            written |= np.fromiter(map(filled.__contains__, column.cells), bool, len(written))
    written[list(sheet.table.comments)] = True
    written[[row for row, surplus in sheet.table.overflow.items() if any(surplus)]] = True
    return written


class RowReader:
    """Reads one row into a `KeyEntry`. `secrecy` is what the row inherits from around it."""

    def __init__(
        self, sheet: KeySheet, row: int, terrain_cell: TerrainCell | None, secrecy: Secrecy | None
    ) -> None:
        self.sheet, self.row, self._terrain_cell = sheet, row, terrain_cell
        self.entry = KeyEntry(secrecy=secrecy)

    def read(self, layout: Layout, *, leads: bool, known: Site | None) -> KeyEntry:
        """`leads` makes sites of names in free text. `known` is the site that the row marks."""
        entry = self.entry
        self._read_names()
        kept_as_note = self._read_lead(leads)
        if known and not entry.names:
            entry.names[known.name] = known.kind
        self._read_kind()
        self._read_notes()
        self._read_flags()
        self._read_details()
        self._read_visibility()
        self._read_stray_visibility()
        if entry.names:
            self._read_sextant(layout)
        if entry.secrecy and entry.secrecy.certain:
            self._conceal(entry.secrecy.level)
        if terrain_cell := self._terrain_cell:
            entry.notes += terrain_cell.notes
            entry.implied_kinds = terrain_cell.site_kinds
            self._conceal(terrain_cell.level)
            concealed = entry.visibility not in (None, Visibility.ORDINARY)
            about_a_site = entry.names or kept_as_note or terrain_cell.site_kinds
            entry.hides_hex = concealed and not about_a_site
        return entry

    def _filled(self, kind: Field) -> Iterator[tuple[str, str]]:
        for heading, column in self.sheet.columns.get(kind, ()):
            if is_filled(column[self.row]):
                yield heading, column[self.row]

    def _remark(self, cause: str, text: str) -> None:
        self.sheet.remark(cause, self.row, text)

    def _conceal(self, level: Visibility | None) -> None:
        self.entry.visibility = strictest(self.entry.visibility, level)

    def _read_names(self) -> None:
        for heading, cell in self._filled(Field.SITE):
            name = self._add_name(cell, heading)
            self._conceal(mentioned(heading))
            if heading.casefold().startswith("feature"):
                # "Bandit camp: main hideout": a feature's remarks are for the GM.
                public = _ASIDE.split(name, 1)[0]
                if not is_short(public):
                    self.entry.unsure = True
                elif public != name:
                    self.entry.public_name = public

    def _add_name(self, cell: str, heading: str) -> str:
        entry, name = self.entry, name_in(cell)
        if not is_marked(cell):
            name, comments = without_comments(name)
            entry.notes += comments
            name, level = without_tags(name)
            self._conceal(strictest(level, *map(concealment, comments)))
            if (public := before_brackets(name)) != name:
                entry.public_name = public
                entry.unsure |= not public
            if (level := described_level(name)) and not entry.secrecy:
                entry.secrecy = Secrecy.presumed("their names", level)
        entry.names[name] = kind_in(name) or kind_in(heading) or "place"
        return name

    def _read_lead(self, leads: bool) -> bool:
        """Whether a name that might have been a site's went into the notes."""
        cell = self.sheet.cell(Field.LEAD, self.row)
        said = self.sheet.cell(Field.TERRAIN, self.row), *self.entry.names
        if not is_filled(cell) or cell.casefold() in map(str.casefold, said):
            return False
        if level := concealment(cell):
            self._conceal(level)
            return False
        landscape = len(cell.split()) <= 2 and names_terrain(cell) and not kind_in(cell)
        if self.entry.names or landscape or not leads:
            self.entry.notes.append(cell)
            self._conceal(without_tags(cell)[1])
            return not landscape
        self._add_name(cell, "")
        self.entry.unsure = True
        return False

    def _read_kind(self) -> None:
        for _, cell in self._filled(Field.KIND):
            key = cell.casefold().replace(" ", "-")
            self._conceal(None if is_marked(cell) else mentioned(cell))
            self.entry.kind = key if key in site_kinds() or key == UNKNOWN_KIND else kind_in(cell)
            if not self.entry.kind:
                self._remark("Unknown kinds of site, guessed from the name instead", cell)
            elif not self.entry.names:
                self.entry.names[""] = self.entry.kind

    def _read_details(self) -> None:
        """What has no site to go to, or cannot be read, is kept in the notes."""
        for kind in (Field.SITE_HEIGHT, Field.CUES, *_TEXTS):
            for heading, cell in self._filled(kind):
                name, value = _detail(kind, cell, heading, self._text(cell))
                public = kind in (Field.PLAYER_NAME, Field.PLAYER_TEXT) and not is_marked(cell)
                if public and (has_gm_part(cell) or title_level(heading)):
                    self._remark("Players' texts with a part for the GM, put in the notes", cell)
                    value = None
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
        for heading, cell in self._filled(Field.EXTRA):
            notes.append(f"{heading}: {cell}" if heading else cell)
            if heading.casefold() in ("theme", "themes"):
                self._conceal(mentioned(cell))
        for heading, cell in self._filled(Field.TAGS):
            self.entry.tags += (tags := cells.hashtags(unmarked(cell)))
            notes += [] if tags else [f"{heading}: {cell}"]
            if not is_marked(cell):
                self._conceal(mentioned(cell))
        self.entry.notes += (*map(self._text, notes), *table.comments.get(self.row, ()))

    def _text(self, cell: str) -> str:
        """A spreadsheet that a web page has filled holds HTML. Markdown shows HTML as typed."""
        tagged = self.sheet.table.from_spreadsheet and not is_marked(cell)
        return unmarked(without_html(cell) if tagged else cell)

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
        sited = bool(self.entry.names)
        for column in self.sheet.columns.get(Field.VISIBILITY, ()):
            cell = column.cells[self.row]
            if (ticked := cells.tick(cell)) is not None and not (cell.isdigit() and sited):
                self._conceal(Visibility.ORDINARY if ticked else Visibility.SECRET)
            elif not cell and sited and self.sheet.only_ticked_show:
                self._conceal(Visibility.SECRET)
            # Beside a site, "none" is no blank: it may mean "not visible".
            elif cell.strip("-–—") and (sited or is_filled(cell)):
                level = visibility(cell) or concealment(cell)
                if level is None:
                    self._remark("Unknown visibilities, made secret to be safe", cell)
                self._conceal(level or Visibility.SECRET)
                if cell.casefold() == "landmark":
                    self.entry.landmark = True

    def _read_stray_visibility(self) -> None:
        """A separator too many or too few moves the word into a neighbouring column."""
        table = self.sheet.table
        for cell in table.cells(self.row) + table.overflow.get(self.row, []):
            level = None if is_marked(cell) or cell in self.entry.names else concealment(cell)
            if not table.from_spreadsheet and not cell.isalpha():
                continue  # a title in a written entry's notes
            before = self.entry.visibility
            if level and strictest(before, level) != before and cell.casefold() not in ("gm", "dm"):
                self._conceal(level)
                self._remark("Visibilities found in another column, applied to be safe", cell)


def _is_prose(cell: str) -> bool:
    """Not so `yes, until the comet comes`."""
    first = "".join(words_of(cell)[:1])
    if cells.tick(first) or first in ("until", "till", "unless") or concealment(cell):
        return False
    return len(cell.split()) > 2 or bool(kind_in(cell))


def _detail(kind: Field, cell: str, heading: str, text: str) -> tuple[str, object]:
    """A field of `Site` and its value, which is None if the cell cannot be read."""
    if kind is Field.CUES:
        words = words_of(cell)
        return "cues", tuple(map(Cue, words)) if words and set(words) <= set(Cue) else None
    if kind is Field.SITE_HEIGHT:
        with suppress(Refusal):
            if (feet := cells.feet(cell, metres=in_metres(heading))) >= 0:
                return "height", feet
        return "height", None
    return _TEXTS[kind], name_in(cell) if kind is Field.PLAYER_NAME else text
