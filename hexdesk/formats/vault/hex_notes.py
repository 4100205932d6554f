"""Other people's notes about one hex each, put into the form that the reader of keys knows."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.line_kinds import kind_named
from hexdesk.formats.hexkey.documents import document_table
from hexdesk.formats.hexkey.headings import Field, field_of
from hexdesk.formats.hexkey.secrecy import concealment, mentioned, strictest, title_level
from hexdesk.formats.hexkey.sheet import names_terrain
from hexdesk.formats.hexkey.table import KeyTable
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.text.front_matter import FrontMatter
from hexdesk.formats.vault.note import Note
from hexdesk.formats.vault.sorting import hex_in_heading, hex_in_name, hex_of
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex, line
from hexdesk.world.courses import on_map
from hexdesk.world.things import Path, PathKind

_RENAMED = {"hex-terrain": "terrain", "terrain.type": "terrain", "hex-icon": "icon"}
_PLACING = ("hex-q", "hex-r", "hexmaker-map")
_SIDES = {"roads": PathKind.ROAD, "rivers": PathKind.RIVER}  # Hex Chronicle's, as in `SO NE`
_MIRRORED = {"N": "W", "S": "E", "NE": "SW", "SW": "NE"}  # once rows and columns are swapped
# What Hexmaker's template leaves in a note that has not been filled in.
_UNFILLED = re.compile(r"(?m)^(?:\*\*[\w &]{1,30}:\*\*[ \t]*(?:\*\(.*\)\*)?|---)[ \t]*(?:\n|\Z)")
_EMPTY_SECTION = re.compile(r"(?m)^### .*\s*(?=^#{1,3} |\Z)")


def key_table(notes: Iterable[Note]) -> KeyTable:
    """One table of them all. Its remarks name each row's note."""
    whole = KeyTable(from_spreadsheet=False)
    for note in notes:
        front, body = _as_entry(note)
        table = document_table("\n" * front.lines + body, front=front)
        if table is None:
            whole.left_out.append(("Notes that could not be read, left out", note.path))
            continue
        first = len(whole.lines)
        rows = ((number, table.cells(row)) for row, number in enumerate(table.lines))
        whole.add(table.headings, rows, note.path)
        for row, secrecy in table.secrecy.items():
            whole.conceal(first + row, secrecy)
        whole.left_out += ((cause, f"{what} of {note.path}") for cause, what in table.left_out)
    return whole


def _as_entry(note: Note) -> tuple[FrontMatter, str]:
    body, title = note.body, hex_in_name(note)[1]
    if note.get("hexmaker-map") or re.fullmatch(r"-?\d+_-?\d+", note.stem):
        body, title = _EMPTY_SECTION.sub("", _UNFILLED.sub("", body)), ""
    # `0304-heavy_wood` is only a reminder, and `0304 Old Mill` a name.
    if title.islower() and (" " not in title or names_terrain(title)):
        title = ""
    _, headed, body = hex_in_heading(body)
    properties = [("hex", hex_of(note)), ("name", headed or title)]
    mixed = note.properties.get("terrain.mixed.type", ())
    for written, value in note.front.properties:
        name = _RENAMED.get(written.casefold(), written)
        if name == "alt" and not value[0].isdigit():  # Hex Chronicle's caption, and no altitude
            properties.append(("name", value))
        elif not (name in (*_PLACING, *_SIDES) or name.startswith("terrain.")):
            properties += [(name, value)] * (field_of(name) is not Field.HEX)
    if mixed:
        body = f"{body}\n\nPartly {' and '.join(dict.fromkeys(mixed))}.".strip()
    if level := strictest(*(concealment(at) or title_level(at) for at in note.folders)):
        properties.append(("visibility", level))
    return FrontMatter(note.front.lines or 1, tuple(at for at in properties if at[1])), body


def paths_of(note: Note, grid: Grid, report: Report) -> Iterator[Path]:
    """That of a path's note, or those that a hex's note has running from side to side."""
    try:
        if numbers := note.properties.get("path-hexes"):
            pairs = zip(numbers[::2], numbers[1::2], strict=False)
            name = note.get("path-name") or note.stem
            yield from paths_along(grid, pairs, note.get("path-type") or name, name, report)
        for name, kind in _SIDES.items():
            for sides in note.properties.get(name, ()):
                place = grid.parse(hex_of(note))
                ends = [side.replace("O", "W") for side in sides.upper().split()[:2] if side != "C"]
                ends = ends if grid.flat else [_MIRRORED.get(side, side) for side in ends]
                hexes = [place.step(grid.parse_direction(side)) for side in ends]
                if hexes:
                    yield Path(kind=kind, hexes=(hexes[0], place, *hexes[1:]))
    except Refusal as refusal:
        report.add("Paths that could not be read, left out", f"{note.path} ({refusal})")


def paths_along(
    grid: Grid, numbers: Iterable[tuple[str, str]], kind_words: str, name: str, report: Report
) -> Iterator[Path]:
    """Through these columns and rows, and straight between those that do not touch."""
    stops = [grid.hex(*grid.numbering.parse(f"{column},{row}")) for column, row in numbers]
    hexes: list[Hex] = stops[:1]
    for start, end in pairwise(stops):
        if start.distance(end) > grid.columns + grid.rows + 10:
            raise Refusal("it runs far off the map")
        hexes += line(start, end)[1:] if start != end else []
    if not (kind := kind_named(kind_words)):
        report.add("Paths of an unknown type, kept as trails for the GM only", quoted(kind_words))
    secret = not kind or bool(mentioned(f"{kind_words} {name}"))
    courses = on_map(grid, hexes) if len(hexes) > 1 else []
    if not courses:
        report.add("Paths off the map or within one hex, left out", quoted(name or kind_words))
    for course in courses:
        yield Path(kind=kind or PathKind.TRAIL, hexes=course, name=name, gm_only=secret)
