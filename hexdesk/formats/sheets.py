"""Rows of cells from XLSX workbooks. Every cell is text."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from itertools import islice
from typing import Any, NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.formats.separated import Row
from hexdesk.formats.source import Source

MAX_COLUMNS = 1024
_LAST_ROW = 2**20  # of an Excel sheet
_MAX_CELLS = 50_000_000
# Real workbooks unpack to some twenty times their size. Small ones need no suspicion.
_MAX_SWELLING, _HARMLESS_BYTES = 150, 8 * 2**20
_PADDED = re.compile(r"(0+)(?:\.(0+))?")
_UNCALCULATED = re.compile(
    rb'<c (?![^<>]{0,80}t="str")[^<>]{0,80}><f[^<>]{0,80}>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_CHARACTER_CODE = re.compile(r"_x(00[01][0-9A-F])_")


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]  # only those that hold anything; read as they are asked for
    hidden: bool


def workbook_sheets(source: Source) -> list[Sheet]:
    """A formula gives its last result, a number looks as it was typed, a date is `2024-03-04`."""
    import zipfile

    from openpyxl import load_workbook

    with _plain_refusals():
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        limit = min(MAX_FILE_BYTES, max(_HARMLESS_BYTES, _MAX_SWELLING * len(source.data)))
        if unpacked > limit:
            raise Refusal(
                f"this workbook unpacks to {unpacked // 2**20:,} MB; the limit for a file of its "
                f"size is {limit // 2**20} MB"
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and other trimmings
            book = load_workbook(
                io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False
            )
        return [
            Sheet(sheet.title, _sheet_rows(sheet), sheet.sheet_state != "visible")
            for sheet in book.worksheets
        ]


def uncalculated_formulas(source: Source) -> int:
    """How many have no stored result, and read as blanks. Call `workbook_sheets` first."""
    import zipfile

    with _plain_refusals(), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        parts = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        return sum(len(_UNCALCULATED.findall(archive.read(part))) for part in parts)


@contextmanager
def _plain_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to cause
        raise Refusal("this workbook is damaged or cut short") from error


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    rows, count = sheet.iter_rows(), 0
    for start in range(1, _LAST_ROW + 1, 256):
        with _plain_refusals(), warnings.catch_warnings(action="ignore"):
            batch = list(islice(rows, 256))
            count += sum(map(len, batch))
            if count > _MAX_CELLS:
                raise Refusal(f"a sheet has too many cells; the limit is {_MAX_CELLS:,}")
            texts = [["" if cell.value is None else _text(cell) for cell in row] for row in batch]
        if not batch:
            return
        for line, cells in enumerate(texts, start):
            if any(cells):
                while not cells[-1]:
                    cells.pop()
                yield line, cells
    raise Refusal(f"a sheet has too many rows; the limit is {_LAST_ROW - 1:,}")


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
