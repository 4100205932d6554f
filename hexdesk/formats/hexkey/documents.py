"""Finding the key in Markdown or plain text: its tables, and the entries that start with a hex."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import call

from hexdesk.formats.hexkey import prose
from hexdesk.formats.hexkey.cells import layout_of
from hexdesk.formats.hexkey.headings import Field, field_of, placing_column
from hexdesk.formats.hexkey.inherited_secrecy import document_levels
from hexdesk.formats.hexkey.openings import (
    EntryOpening,
    NumberStyle,
    chosen_openings,
    heading_opening,
    is_hex_number,
    opening_of,
)
from hexdesk.formats.hexkey.properties import properties_of
from hexdesk.formats.hexkey.secrecy import Secrecy, strictest, visibility
from hexdesk.formats.hexkey.table import KeyTable
from hexdesk.formats.hexkey.terrain_leads import TerrainLead, terrain_leads
from hexdesk.formats.imported import on_line, quoted
from hexdesk.formats.text import markdown
from hexdesk.formats.text.front_matter import FrontMatter, front_matter
from hexdesk.world.things import Visibility

_FIELD_PARTS = re.compile(r" [|·] ")
_TERRAIN_LINE = re.compile(r"(?:terrain|biome)[*_ ]{0,3}[:：]", re.IGNORECASE)
_WHOLE_NOTE = -1  # in place of a heading's level
_SITE_FACTS = (Field.KIND, Field.SEXTANT, Field.VISIBILITY)


def document_table(
    text: str, *, exported: bool = False, front: FrontMatter | None = None
) -> KeyTable | None:
    """A key that hexdesk has `exported` states every visibility, and its names imply none.

    With `front` in place of its own, the whole text is about the hex that this names.
    """
    return _Document(text, exported, front).table()


class _Document:
    def __init__(self, text: str, exported: bool, given: FrontMatter | None) -> None:
        front, self.one_hex = given or front_matter(text), given is not None
        self.properties, self.exported = properties_of(front), exported
        self.lines = text.split("\n")
        if not front.damaged:  # or else its lines are reported
            self.lines[: front.lines] = [""] * front.lines
        self.top = front.lines
        # What is quoted is never an entry's start, and is slow to parse.
        blocks = markdown.blocks(re.sub(r"(?m)^>.*", ">", text))
        self.headings = {
            block.line - 1: block
            for block in blocks
            if isinstance(block, markdown.MarkdownHeading) and "\n" not in block.text
        }
        self.tables = [block for block in blocks if isinstance(block, markdown.MarkdownTable)]
        self.in_table_or_code = {  # so they start no entry
            at
            for block in blocks
            if isinstance(block, markdown.MarkdownTable)
            or (isinstance(block, markdown.CodeBlock) and block.language)
            for at in range(block.line - 1, block.last_line)
        }
        self.taken = bytearray(len(self.lines))

    def table(self) -> KeyTable | None:
        table = KeyTable(from_spreadsheet=False)
        openings, heading = (self._whole_note(), "hex") if self.one_hex else self._find_key(table)
        ends = self._ends(openings)
        levels: list[Visibility | None] = [None] * len(self.lines)
        if not self.exported:
            levels = document_levels(self.lines, self.headings, ends)
        around = [levels[line - 1] for line in table.lines]
        if entries := list(self._entries(openings, ends, heading, levels)):
            self.properties.add_to(entries, heading, one_hex=len(ends) == 1 and not table.lines)
            around += (visibility(row.pop(prose.AROUND, "")) for _, row in entries)
            used = list(dict.fromkeys(key for _, row in entries for key in row if row[key]))
            table.add(used, ((line, [row.get(key, "") for key in used]) for line, row in entries))
        if not table.starts:
            return None
        self._conceal(table, around)
        self._add_the_rest(table)
        return table

    def _find_key(self, table: KeyTable) -> tuple[dict[int, EntryOpening], str]:
        """Adds the rows of its tables, and gives the openings of its entries and their heading."""
        self._add_tables(table, (Field.HEX, Field.COLUMN))
        openings, heading = self._openings(serials=not table.lines)
        if heading != "hex" and not table.lines and not any(o.level for o in openings.values()):
            self._add_tables(table, (Field.MARK,))
            openings = {} if table.lines else openings
        headed = heading == "hex" and any(one.level for one in openings.values())
        if self.properties.hex and not headed and not table.lines:
            return self._whole_note(), "hex"
        return openings, heading

    def _conceal(self, table: KeyTable, around: list[Visibility | None]) -> None:
        """`around` is what the lines around each row say."""
        # `GM notes` over a whole key says little about any one hex.
        certain = len(around) == 1 or not all(around)
        for row, level in enumerate(around):
            if level:
                cause = "a heading, tag or comment around them"
                table.conceal(row, Secrecy(certain, level is Visibility.SECRET, cause))
            if self.properties.secrecy:
                table.conceal(row, self.properties.secrecy)

    def _add_tables(self, table: KeyTable, placed_by: tuple[Field, ...]) -> None:
        for block in self.tables:
            rows = [row for row in block.rows if any(row[1])]  # the header may be empty
            headings = list(map(markdown.plain, rows[0][1])) if rows else []
            fields = list(map(field_of, headings))
            at = placing_column(fields)
            if at is None or fields[at] not in placed_by:
                continue
            read = [str if field in prose.PROSE_FIELDS else markdown.plain for field in fields]
            for _, cells in rows[1:]:
                cells[: len(read)] = map(call, read, cells)
            table.add(headings, rows[1:])
            self._take(block.line - 1, block.last_line)

    def _openings(self, *, serials: bool) -> tuple[dict[int, EntryOpening], str]:
        """By index, the lines that start entries, in the one style that the document uses."""
        found: dict[NumberStyle, dict[int, EntryOpening]] = defaultdict(dict)
        for at, line in enumerate(self.lines):
            heading = self.headings.get(at)
            if heading:
                opening = heading_opening(heading) or self._hex_below(heading)
            else:
                free = line and at not in self.in_table_or_code and not self.taken[at]
                opening = opening_of(line, 0) if free else None
            if opening:
                found[opening[0]][at] = opening[1]
        return chosen_openings(found, serials=serials)

    def _hex_below(
        self, heading: markdown.MarkdownHeading
    ) -> tuple[NumberStyle, EntryOpening] | None:
        """A heading whose first line is `**Hex:** 0304`."""
        at = self._first_line(heading)
        field, _, value = prose.labelled(self.lines[at]) or (None, "", "")
        name = markdown.plain(value)
        if field is not Field.HEX or not is_hex_number(name):
            return None
        self._take(at, at + 1)
        return NumberStyle.HEX, EntryOpening(name, heading.text, heading.level)

    def _first_line(self, heading: markdown.MarkdownHeading) -> int:
        below = range(heading.last_line, min(heading.last_line + 2, len(self.lines)))
        return next((at for at in below if self.lines[at]), heading.line - 1)

    def _whole_note(self) -> dict[int, EntryOpening]:
        """Its front matter names the hex, so its first heading, if it starts so, is a name."""
        first = next((at for at in range(self.top, len(self.lines)) if self.lines[at].strip()), 0)
        section = self.one_hex and first in self.headings and self.headings[first].level > 1
        if first in self.headings and not section:
            return {
                first: EntryOpening(self.properties.hex, self.headings[first].text, _WHOLE_NOTE)
            }
        return {self.top - 1: EntryOpening(self.properties.hex, "", _WHOLE_NOTE)}

    def _ends(self, openings: dict[int, EntryOpening]) -> dict[int, int]:
        """By its first line, where each entry ends."""
        ends, end = {}, 0
        for start in sorted(openings):
            if start >= end:  # or else it is a line of the entry above
                ends[start] = end = self._end(start, openings[start].level, openings)
        return ends

    def _entries(
        self,
        openings: dict[int, EntryOpening],
        ends: dict[int, int],
        heading: str,
        levels: list[Visibility | None],
    ) -> Iterator[prose.ProseRow]:
        led = self._terrain_leads(openings, ends)
        for start, end in ends.items():
            name, rest, level = openings[start]
            first = self.headings[start].last_line if start in self.headings else start + 1
            parts = [first, *(at for at in range(first, end) if self._heads_a_site(at)), end]
            cells = {heading: name}
            if start in led:
                cells["terrain"], rest, after_name = led[start]
                lead, body = _split(rest, level) if after_name else ("", _parts(rest))
            else:
                lead, body = _split(rest, level)
            if lead:
                cells[prose.LEAD] = lead
            lines = [at for at in range(first, parts[1]) if not self.taken[at]]
            around = [levels[start]] * len(body) + [levels[at] for at in lines]
            rows = list(prose.entry_rows(start + 1, cells, body + self._text(lines), around))
            shared = None if self.exported else prose.entry_level(cells)
            for at, stop in pairwise(parts[1:]):
                site = {heading: name, "site": markdown.plain(self.headings[at].text)}
                prose.conceal(site, levels[at])
                lines = [below for below in range(at + 1, stop) if not self.taken[below]]
                rows += prose.entry_rows(
                    at + 1, site, self._text(lines), [levels[i] for i in lines]
                )
            for _, row in rows:
                prose.conceal(row, strictest(levels[start], None if row is cells else shared))
            yield from rows
            self._take(start, end)

    def _terrain_leads(
        self, openings: dict[int, EntryOpening], ends: dict[int, int]
    ) -> dict[int, TerrainLead]:
        """Of the entries whose terrain is not stated in so many words."""
        if any(field_of(label) is Field.TERRAIN for label, _ in self.properties.facts):
            return {}
        stated = (any(map(_TERRAIN_LINE.search, self.lines[at:end])) for at, end in ends.items())
        bare = (at for at, has_one in zip(ends, stated, strict=True) if not has_one)
        return terrain_leads({at: openings[at].rest for at in bare})

    def _end(self, start: int, level: int, openings: dict[int, EntryOpening]) -> int:
        """A heading's entry runs to the next of its rank; a bullet's, to the end of its list."""
        if level == _WHOLE_NOTE:
            return len(self.lines)
        bullet = self.lines[start][:2] in ("- ", "* ", "+ ")
        for at in range(start + 1, len(self.lines)):
            if heading := self.headings.get(at):
                if not level or heading.level <= level or at in openings:
                    return at
            elif not level and (at in openings or (bullet and self._starts_a_paragraph(at))):
                return at
        return len(self.lines)

    def _starts_a_paragraph(self, at: int) -> bool:
        return bool(self.lines[at][:1].strip()) and not self.lines[at - 1].strip()

    def _heads_a_site(self, at: int) -> bool:
        if at not in self.headings:
            return False
        below = self.lines[self._first_line(self.headings[at])]
        return (prose.labelled(below) or (None,))[0] in _SITE_FACTS

    def _text(self, lines: list[int]) -> list[str]:
        return [self.lines[at] for at in lines]

    def _take(self, start: int, end: int) -> None:
        self.taken[start:end] = b"\1" * (end - start)

    def _add_the_rest(self, table: KeyTable) -> None:
        for label, value in self.properties.facts:
            table.left_out.append(("Front matter, left out", quoted(f"{label}: {value}")))
        for at, line in enumerate(self.lines):
            if self.taken[at] or at in self.headings or not line.strip(" \t-=*_>"):
                continue
            field, _, value = prose.labelled(line) or (None, "", "")
            if field is Field.GRID and layout_of(value):
                table.layout = value
            else:
                table.left_out.append(("Lines about no hex, left out", on_line(at + 1, line)))


def _split(rest: str, level: int) -> tuple[str, list[str]]:
    """What follows the number, as a name and lines of the body."""
    if level and prose.is_short(title := markdown.plain(rest)):
        return title, []
    lead, rest = prose.split_lead(rest)
    return lead, _parts(rest)


def _parts(line: str) -> list[str]:
    """`Terrain: hills | Site: Mill` is two lines."""
    parts = _FIELD_PARTS.split(line)
    return parts if any(map(prose.labelled, parts)) else [line]
