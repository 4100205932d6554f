"""Rows of cells from XLSX workbooks. Every cell is text."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.formats.files.amounts import check_foreign_xml
from hexdesk.formats.files.source import Source
from hexdesk.formats.text.csv_rows import Row

MAX_COLUMNS = 1024
_LAST_ROW = 2**20  # of an Excel sheet
_MAX_CELLS = 50_000_000
# Real workbooks unpack to some twenty times their size. Small ones are not checked.
_MAX_UNPACK_RATIO, _HARMLESS_BYTES = 150, 8 * 2**20
_SMALL_PART = 2**19  # bytes
_UNREAD_PART = re.compile(r"^xl/(media|embeddings|pivotCache|externalLinks)/|\.(vml|bin)$")
_PREFIX = re.compile(rb"<(\w{1,8}:)(?:worksheet|sst)\b")
# How those of rows, cells, comments and their text begin, which a large workbook has many of.
_CELL_TAGS = b"c,v,f>,f ,r,t,si,is,sz,b/,i/,u/,family,scheme,merge,hyperlink".split(b",")
_PADDED = re.compile(r"(0+)(?:\.(0+))?")
_UNCALCULATED = re.compile(
    rb'<c (?![^<>]{0,80}t="str")[^<>]{0,80}><f[^<>]{0,80}>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_LAYOUT_TAG = re.compile(
    rb"<(?:\w{1,8}:)?(mergeCell|(?:row|col)(?=[^<>]*\shidden=.[1t]))\s([^<>]*)>"
)
_ATTRIBUTE = re.compile(r"""\b(\w{1,20})=["']([^"']*)""")
# What Excel puts before a comment with replies, for programs that do not know them.
_THREAD_PREAMBLE = re.compile(r"\A\[[^\]\n]+\]\s.*?linkid=870924\s+[^\n:]*:", re.DOTALL)
_CHARACTER_CODE = re.compile(r"_x(00[01][0-9A-F])_")


class WorksheetExtras(NamedTuple):
    """What a sheet holds besides the text of its cells. Lines count from 1, and columns from 0."""

    merged: list[tuple[int, int, int]]  # the first line, last line and first column of each
    comments: dict[int, list[str]]  # by line
    hidden_lines: set[int]
    hidden_columns: list[range]


class Worksheet(NamedTuple):
    """One sheet of a workbook. Its rows can be read once."""

    name: str
    rows: Iterator[Row]  # only those that hold anything; read as they are asked for
    hidden: bool
    extras: Callable[[], WorksheetExtras]


def workbook_sheets(source: Source) -> list[Worksheet]:
    """A formula gives its last result, a number looks as it was typed, a date is `2024-03-04`."""
    import zipfile

    from openpyxl import load_workbook

    with _refusing_damage():
        archive = zipfile.ZipFile(io.BytesIO(source.data))
        unpacked = sum(member.file_size for member in archive.infolist())
        limit = min(MAX_FILE_BYTES, max(_HARMLESS_BYTES, _MAX_UNPACK_RATIO * len(source.data)))
        if unpacked > limit:
            raise Refusal(
                f"this workbook unpacks to {unpacked // 2**20:,} MB; the limit for a file of its "
                f"size is {limit // 2**20} MB"
            )
        for member in archive.infolist():
            if member.file_size > _SMALL_PART and not _UNREAD_PART.search(member.filename):
                _check_part(archive.read(member))
        with warnings.catch_warnings(action="ignore"):  # about styles and other unread parts
            book: Any = load_workbook(
                io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False
            )
        return [
            Worksheet(
                sheet.title,
                _sheet_rows(sheet),
                sheet.sheet_state != "visible",
                partial(_extras, source, sheet._worksheet_path),
            )
            for sheet in book.worksheets
        ]


def _check_part(xml: bytes) -> None:
    """openpyxl lets go of each row and text once it is read, but keeps all else, and slowly."""
    prefix = found[1] if (found := _PREFIX.search(xml, 0, 2000)) else b""
    marks = sum(xml.count(b"<" + prefix + tag) for tag in _CELL_TAGS)
    check_foreign_xml(xml.count(b"<") - xml.count(b"</"), xml.count(b"="), marks)


def with_merged_cells(rows: Iterable[Row], extras: WorksheetExtras) -> Iterator[Row]:
    """A merged cell's text is put in each of its rows, in its first column."""
    starting: dict[int, list[tuple[int, int]]] = {}
    for first, last, column in extras.merged:
        if last > first and column < MAX_COLUMNS:
            starting.setdefault(first, []).append((last, column))
    running: dict[int, tuple[int, str]] = {}
    for line, cells in rows:
        running = {column: held for column, held in running.items() if held[0] >= line}
        for column, (_, text) in running.items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        for last, column in starting.get(line, ()):
            if column < len(cells) and cells[column]:
                running[column] = last, cells[column]
        yield line, cells


def uncalculated_formulas(source: Source) -> int:
    """How many have no stored result, and read as blanks. Call `workbook_sheets` first."""
    import zipfile

    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        parts = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        return sum(len(_UNCALCULATED.findall(archive.read(part))) for part in parts)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to cause
        raise Refusal("this workbook is damaged or cut short") from error


def _extras(source: Source, part: str) -> WorksheetExtras:
    """openpyxl gives none of these where it reads row by row, as a large workbook needs."""
    import zipfile

    from openpyxl.comments.comment_sheet import CommentSheet
    from openpyxl.packaging.relationship import get_dependents
    from openpyxl.utils.cell import coordinate_to_tuple
    from openpyxl.xml.constants import COMMENTS_NS
    from openpyxl.xml.functions import fromstring

    extras = WorksheetExtras([], {}, set(), [])
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        for tag, text in _LAYOUT_TAG.findall(archive.read(part)):
            given = dict(_ATTRIBUTE.findall(text.decode("latin-1")))
            if tag == b"mergeCell":
                corners = list(map(coordinate_to_tuple, given["ref"].split(":")))
                extras.merged.append((corners[0][0], corners[-1][0], corners[0][1] - 1))
            elif tag == b"col":
                extras.hidden_columns.append(range(int(given["min"]) - 1, int(given["max"])))
            elif "r" in given:
                extras.hidden_lines.add(int(given["r"]))
        links = "{}/_rels/{}.rels".format(*part.rsplit("/", 1))
        linked = get_dependents(archive, links) if links in archive.namelist() else None
        for link in linked.find(COMMENTS_NS) if linked else ():
            tree: Any = fromstring(archive.read(link.target))
            comments: Any = CommentSheet.from_tree(tree)
            for cell, comment in comments.comments:
                words = _THREAD_PREAMBLE.sub("", comment.text).removeprefix(f"{comment.author}:")
                if words := "\n".join(filter(None, map(str.strip, words.splitlines()))):
                    line, _ = coordinate_to_tuple(cell.split(":")[0])
                    extras.comments.setdefault(line, []).append(words)
    return extras


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    rows, count = sheet.iter_rows(), 0
    for start in range(1, _LAST_ROW + 2, 256):
        with _refusing_damage(), warnings.catch_warnings(action="ignore"):
            batch = list(islice(rows, 256))
            count += sum(map(len, batch))
            if count > _MAX_CELLS:
                raise Refusal(f"a sheet has too many cells; the limit is {_MAX_CELLS:,}")
            texts = [["" if cell.value is None else _text(cell) for cell in row] for row in batch]
        if not batch:
            return
        for line, cells in enumerate(texts, start):
            if any(cells) and any(map(str.strip, cells)):
                while not cells[-1]:
                    cells.pop()
                yield line, cells
    raise Refusal(f"a sheet has too many rows; the limit is {_LAST_ROW:,}")


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        text = _CHARACTER_CODE.sub(lambda code: chr(int(code[1], 16)), value)
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date) else str(value)


def _number(value: float, number_format: str) -> str:
    """The format `0000` shows 101 as 0101, and `0.00` shows 3.1 as 3.10."""
    if padded := _PADDED.fullmatch(number_format):
        decimals = len(padded[2] or "")
        if round(value, decimals) == value:
            return f"{value:0{len(number_format)}.{decimals}f}"
    return f"{value * 100:.15g}%" if number_format.endswith("%") else f"{value:.15g}"
