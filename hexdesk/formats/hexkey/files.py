"""Hex key files and pasted text: what is one, and reading it as a merge or as a map."""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from textwrap import dedent

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.detection import program_of, refuse_foreign, require_text
from hexdesk.formats.files.source import Source, opened
from hexdesk.formats.hexkey.documents import document_table
from hexdesk.formats.hexkey.headings import Field
from hexdesk.formats.hexkey.merge import KeyMerge
from hexdesk.formats.hexkey.openings import opening_words
from hexdesk.formats.hexkey.row_hexes import RowHexes
from hexdesk.formats.hexkey.sheet import KeySheet, names_terrain
from hexdesk.formats.hexkey.spreadsheets import start_in_text, text_table, workbook_table
from hexdesk.formats.hexkey.table import KeyTable
from hexdesk.formats.imported import NO_TERRAIN, Imported
from hexdesk.formats.tables.hex_describe import is_hex_describe
from hexdesk.formats.text.workbooks import uncalculated_formulas, workbook_sheets
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.numbers import Numbering
from hexdesk.world.changes import Edit
from hexdesk.world.world import World

SUFFIXES = (".csv", ".tsv", ".xlsx", ".md", ".markdown", ".txt")

_SAMPLE_LENGTH = 2**16
_NO_KEY = (
    "this is not a hex key: no column is headed 'hex', nor two 'x' and 'y', and no line starts "
    "with a hex number such as 0304"
)
_OWN_MARKDOWN = re.compile(r"# Hex key.*\n\n\*\*Grid:\*\* ")
_TEXT_MAPPER_FENCE = re.compile(r"(?:```|~~~) ?text-mapper", re.IGNORECASE)
# What a Markdown key has and a Text Mapper file lacks.
_MARKDOWN_KEY = re.compile(
    r"\n[-*_+ \t]{0,8}(?:terrain|biome)[*_ ]{0,3}[:：]|\| {0,40}:?--|--:? ?\|", re.IGNORECASE
)
_TERRAIN_LEAD = re.compile(r"[a-z ]{3,30}(?::| [-–—]) ")
_KEY_LINE = re.compile(r"\n(?:\||[-*_+ \t]{0,8}terrain[*_ ]{0,3}:)", re.IGNORECASE)


class KeyUse(Enum):
    """What a dropped hex key can be used for."""

    MERGE = auto()
    MERGE_OR_OPEN = auto()  # it has terrain, so it is a map too


def merge_key(world: World, path: Path) -> tuple[list[Edit], list[str]]:
    """The unapplied edits that bring a key into a map, and what was left out or guessed."""
    with opened(path) as source:
        sheet = KeySheet(file_table(source))
        places = RowHexes(sheet, world)
        _require_hexes(sheet, places, ", or matches a label or site on the map")
        return KeyMerge(world, sheet, places).edits, source.remarks + sheet.report.lines()


def file_table(source: Source) -> KeyTable:
    if source.is_workbook:
        table = _with_rows(workbook_table(workbook_sheets(source)))
        if count := uncalculated_formulas(source):
            cause = f"Formulas without a stored result were read as blanks ({count:,})"
            table.left_out.append((f"{cause}; save the workbook from a spreadsheet program", ""))
        return table
    refuse_foreign(source)
    if opening := source.opening:
        file_table(opening)
    require_text(source)
    mapped = _most_lines(source.text, lambda words: words[0].islower() and _is_bare_terrain(words))
    if mapped and not start_in_text(source.text, tabs=True):
        raise Refusal("this is a Text Mapper map and not a hex key; open it as a map")
    return pasted_table(source.text)


def pasted_table(text: str) -> KeyTable:
    return _with_rows(_table_in(text, tabs=True))


def read_map(source: Source) -> Imported | None:
    if source.is_workbook:
        table: KeyTable | None = file_table(source)
    else:
        tabs = source.path.suffix.lower() in (".csv", ".tsv")
        table = _table_in(source.text, tabs=tabs, documents=_may_be_a_map(source.text))
    if table is None:
        return None
    sheet = KeySheet(_with_rows(table))
    places = RowHexes(sheet, None)
    if Field.MARK in sheet.columns and not len(places.rows) and not source.is_workbook:
        return None  # a numbered list or a random table
    _require_hexes(sheet, places)
    if not _is_a_map(sheet):
        raise Refusal(NO_TERRAIN)
    layout = sheet.layout
    if places.lettered:
        layout = layout.but(numbering=Numbering(style="C4"))
    area = Area.around(places.hex_columns, places.hex_rows)
    world = World(Grid.covering(layout, area).within_limits(), {})
    for edit in KeyMerge(world, sheet, places, with_stock=True).edits:
        edit.apply()
    return Imported(world, sheet.report.lines())


def key_use(path: Path, world: World | None = None) -> KeyUse | None:
    """What a dropped file is good for, judged by its start. None if it is no hex key.

    Only the open map's labels can tell a key with serial numbers from any other numbered list.
    """
    if path.suffix.lower() not in SUFFIXES:
        return None
    with suppress(Refusal), opened(path) as source:
        if table := _first_rows(source):
            sheet = KeySheet(table)
            if len(RowHexes(sheet, None).rows):
                return KeyUse.MERGE_OR_OPEN if _is_a_map(sheet) else KeyUse.MERGE
            if world and len(RowHexes(sheet, world).rows):
                return KeyUse.MERGE
    return None


def _first_rows(source: Source) -> KeyTable | None:
    if source.is_workbook:
        return workbook_table(workbook_sheets(source), most_rows=100)
    text = source.text[:_SAMPLE_LENGTH]
    unquoted = text.replace('"', "")  # the cut may fall inside a cell
    foreign = program_of(source) or _is_text_mapper(text) or is_hex_describe(text.split("\n"))
    return None if foreign else _table_in(unquoted, tabs=True)


def _table_in(text: str, *, tabs: bool, documents: bool = True) -> KeyTable | None:
    if _OWN_MARKDOWN.match(text):
        return document_table(text, exported=True)
    found = start_in_text(text, tabs=tabs)
    if documents and not (found and found[0].evident):
        # Text from a web page has no-break spaces, after which # and - mean nothing.
        spaced = text.replace("\u00a0", " ")
        table = document_table(dedent(spaced) if spaced[:1].isspace() else spaced)
        if table:
            return table
    return text_table(text, *found) if found else None


def _may_be_a_map(text: str) -> bool:
    if _is_text_mapper(text):
        return False
    if _MARKDOWN_KEY.search(text, 0, 2**20):
        return True
    start = document_table(text[:_SAMPLE_LENGTH])
    return start is not None and "terrain" in start.headings


def _is_text_mapper(text: str) -> bool:
    """Its hex numbers are followed by words in lower case, and a key's by names and sentences."""
    if _OWN_MARKDOWN.match(text):
        return False
    if _TEXT_MAPPER_FENCE.search(text):
        return True
    return _most_lines(text, _are_symbols)


def _are_symbols(words: str) -> bool:
    """Not so `forest: charcoal burners`."""
    return (words[0].islower() and not _TERRAIN_LEAD.match(words)) or _is_bare_terrain(words)


def _is_bare_terrain(words: str) -> bool:
    """`forest` or `Hills "Ely"`, but not `Hills. Sheep.`"""
    bare = words.partition('"')[0]
    return names_terrain(bare) and not set(bare) & set(".,:;")


def _most_lines(text: str, test: Callable[[str], bool]) -> bool:
    """Of those that are about a hex. `test` gets what follows a hex number and a space."""
    lines = (line for line in text[:_SAMPLE_LENGTH].split("\n") if line[:1].isdigit())
    rests = [rest for line in lines if " " in line[:10] and (rest := opening_words(line))]
    return 2 * sum(map(test, rests)) > len(rests) + len(_KEY_LINE.findall(text, 0, _SAMPLE_LENGTH))


def _is_a_map(sheet: KeySheet) -> bool:
    return Field.TERRAIN in sheet.columns or bool(sheet.table.layout)


def _with_rows(table: KeyTable | None) -> KeyTable:
    if table is None:
        raise Refusal(_NO_KEY)
    if not table.lines:
        raise Refusal("this hex key has headings but no rows")
    return table


def _require_hexes(sheet: KeySheet, places: RowHexes, or_else: str = "") -> None:
    if not len(places.rows):
        line = sheet.table.lines[0]
        raise Refusal(f"no row has a hex number such as 0304{or_else}; see line {line}")
