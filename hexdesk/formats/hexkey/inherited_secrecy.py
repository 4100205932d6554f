"""Secrecy that a row gets from what stands around it: a heading, a comment, the row above."""

import re
from collections.abc import Mapping, Sequence

from hexdesk.formats.hexkey.cells import tick
from hexdesk.formats.hexkey.headings import Field, field_of, flag_in
from hexdesk.formats.hexkey.secrecy import (
    Secrecy,
    concealment,
    mentioned,
    strictest,
    title_level,
    visibility,
)
from hexdesk.formats.hexkey.sheet import KeySheet
from hexdesk.formats.text.markdown import MarkdownHeading
from hexdesk.world.things import Visibility

_FOLDED_AWAY = re.compile(
    r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|<details\b.*?(?:</details>|\Z)"
    r"|<(div|section)\b[^<>]{0,80}(?:secret|spoiler|gm)[^<>]{0,80}>.*?(?:</\1>|\Z)"
    r"|^(:::|```) ?(?:ad-)?(?:secret|spoiler|gm|dm).*?(?:^\2|\Z)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_LABELLED = re.compile(r"[-*+_>%<! \t]*([^\W\d][\w -]{0,30})[*_ ]*[:：=]+[*_ ]*(\S.*)")
_HASHTAG = re.compile(r"(?<!\S)#[^\W\d][\w/-]*")
_LONGEST_MARK = 120


def document_levels(
    lines: Sequence[str], headings: Mapping[int, MarkdownHeading], entries: Mapping[int, int]
) -> list[Visibility | None]:
    """What conceals each line. `entries` gives the end of each, by its start."""
    levels: list[Visibility | None] = [None] * len(lines)
    reached = dict.fromkeys(Visibility, (0, 0))

    def cover(start: int, end: int, level: Visibility) -> None:
        first, last = reached[level]  # so that many marks in one section take no longer than one
        if not first <= start <= end <= last:
            levels[start:end] = [
                level if old is None else strictest(old, level) for old in levels[start:end]
            ]
            reached[level] = start, end

    text, line, counted = "\n".join(lines), 0, 0
    for found in _FOLDED_AWAY.finditer(text):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        cover(line + 1, line + 1 + found[0].count("\n"), Visibility.SECRET)

    ends = _section_ends(headings, len(lines))
    section_end, entry = len(lines), range(0)
    for at, words in enumerate(lines):
        if at in entries:
            entry = range(at, entries[at])
        if at in headings:
            section_end = ends[at]
            if level := title_level(headings[at].text):
                cover(at, section_end, level)
        elif at in entry and (level := _tag_level(words)):
            cover(entry.start, entry.stop, level)
        elif at in entry and (level := concealment(words)) and not words.startswith(">"):
            # A title such as SECRET SITES is for what follows it; a lone word, for its entry.
            next_filled = (i for i in range(at + 1, len(lines)) if lines[i].strip(" -=_*"))
            apart = not lines[at - 1].strip()
            if entry.start not in headings and apart and next(next_filled, None) in entries:
                cover(at, section_end, level)
            else:
                titles = words.rstrip().endswith((":", "**", "__"))
                titles |= apart and at + 1 < entry.stop and bool(lines[at + 1].strip())
                cover(at if titles else entry.start, min(entry.stop, section_end), level)
        elif at not in entry and (level := _tag_level(words) or _line_level(words)):
            cover(at, section_end, level)
    return levels


def _section_ends(headings: Mapping[int, MarkdownHeading], count: int) -> dict[int, int]:
    ends, next_of_rank = {}, [count] * 7
    for at in sorted(headings, reverse=True):
        rank = headings[at].level
        ends[at], next_of_rank[rank] = min(next_of_rank[: rank + 1]), at
    return ends


def _tag_level(line: str) -> Visibility | None:
    """`#secret`, `(GM only)` or `Status: secret`. `Visibility:` is read with its own site."""
    if "#" in line and (level := mentioned(" ".join(_HASHTAG.findall(line)))):
        return level
    if len(line) > _LONGEST_MARK or not mentioned(line):
        return None
    if labelled := _LABELLED.match(line):
        label, value = labelled.groups()
        if label.casefold() in ("tag", "tags"):
            return mentioned(value)
        if field_of(label) is Field.UNKNOWN:
            return concealment(value) or (mentioned(label) if tick(value) else None)
    return concealment(line) if line.lstrip("*_ ").startswith(("(", "[", "%%", "<!--")) else None


def _line_level(line: str) -> Visibility | None:
    """Of a line outside any entry."""
    if len(line) > _LONGEST_MARK or "|" in line:
        return None
    labelled = _LABELLED.match(line)
    if labelled and flag_in(labelled[1]) is Field.VISIBILITY:
        level = visibility(labelled[2]) or Visibility.SECRET
        return None if level is Visibility.ORDINARY else level
    return None if labelled and tick(labelled[2]) is False else title_level(line)


def row_secrecy(sheet: KeySheet) -> dict[int, Secrecy]:
    """The table's own, and what rows get from a dividing title or from cells once merged."""
    table = sheet.table
    found = dict(table.secrecy)

    def add(row: int, secrecy: Secrecy) -> None:
        found[row] = max(found.get(row, secrecy), secrecy)

    starts = set(table.starts)
    divided: Visibility | None = None
    if any(map(title_level, {cell for cell in table.columns[0] if not cell[:1].isdigit()})):
        for row, cell in enumerate(table.columns[0]):
            divided = None if row in starts else divided
            if cell and not cell[0].isdigit() and not any(table.cells(row)[1:]):
                divided = title_level(cell)
            elif divided:
                add(row, Secrecy.stated(divided, "a title above them"))

    # Saved as CSV, a merged cell keeps its text in the first row only.
    hexes, terrains = sheet.column(Field.HEX), sheet.column(Field.TERRAIN)
    for kind in (Field.VISIBILITY, Field.HIDDEN, Field.SECRET) if hexes else ():
        for _, cells in sheet.columns.get(kind, ()):
            assert hexes
            above: Visibility | None = None
            for row, cell in enumerate(cells):
                if cell or row in starts:
                    above = _cell_level(kind, cell)
                elif above:
                    moved_on = hexes.cells[row] != hexes.cells[row - 1]
                    if not hexes.cells[row] or (terrains and moved_on and not terrains.cells[row]):
                        add(row, Secrecy.presumed("blank cells that may have been merged", above))
                    else:
                        above = None
    return found


def _cell_level(kind: Field, cell: str) -> Visibility | None:
    if kind is Field.VISIBILITY:
        return Visibility.SECRET if tick(cell) is False else concealment(cell)
    return Visibility[kind.name] if tick(cell) else None
