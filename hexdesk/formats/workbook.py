"""The sheets of an XLSX file. Every cell is text.

openpyxl finds the parts and knows dates. The cells are read here, since it takes five times as long
over them.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import cache
from string import digits
from xml.etree.ElementTree import Element

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS, SHEET_MAIN_NS

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.formats.parsing import xml_elements
from hexdesk.formats.sheets import Row, Sheet
from hexdesk.formats.source import Source

_LAST_ROW = 2**20  # of an Excel sheet
_MAX_CELLS = 50_000_000
# Real workbooks unpack to some twenty times their size. Small ones need no suspicion.
_MAX_SWELLING, _HARMLESS_BYTES = 150, 8 * 2**20
_PADDED = re.compile(r"(0+)(?:\.(0+))?")
_UNCALCULATED = re.compile(
    rb'<c (?![^<>]{0,80}t="str")[^<>]{0,80}><f[^<>]{0,80}>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_CHARACTER_CODE = re.compile(r"_x(00[01][0-9A-F])_")
_MAIN = f"{{{SHEET_MAIN_NS}}}"
_VALUE, _INLINE, _RUN, _TEXT = (_MAIN + tag for tag in ("v", "is", "r", "t"))


def workbook_sheets(source: Source) -> list[Sheet]:
    """A formula gives its last result, a number looks as it was typed, a date is `2024-03-04`."""
    with _plain_refusals():
        return _Workbook(source.data).sheets()


def uncalculated_formulas(source: Source) -> int:
    """How many have no stored result, and read as blanks. Call `workbook_sheets` first."""
    with _plain_refusals(), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        parts = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        return sum(len(_UNCALCULATED.findall(archive.read(part))) for part in parts)


@contextmanager
def _plain_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # a damaged part may cause any, here or in openpyxl
        raise Refusal("this workbook is damaged or cut short") from error


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._reader = reader = ExcelReader(io.BytesIO(data), keep_links=False)
        unpacked = sum(member.file_size for member in reader.archive.infolist())
        limit = min(MAX_FILE_BYTES, max(_HARMLESS_BYTES, _MAX_SWELLING * len(data)))
        if unpacked > limit:
            raise Refusal(
                f"this workbook unpacks to {unpacked // 2**20:,} MB; the limit for a file of its "
                f"size is {limit // 2**20} MB"
            )
        reader.read_manifest()
        reader.read_workbook()
        shared = reader.package.find(SHARED_STRINGS)  # type: ignore[no-untyped-call]
        strings = self._elements(shared.PartName[1:], "si") if shared else ()
        self._strings = [_cleaned(_words(one).replace("x005F_", "")) for one in strings]
        self._formats = self._number_formats() if ARC_STYLE in reader.valid_files else {}
        self._is_date = cache(is_date_format)

    def sheets(self) -> list[Sheet]:
        with warnings.catch_warnings(action="ignore"):  # about sheets that lead nowhere
            found = list(self._reader.parser.find_sheets())
        return [
            Sheet(sheet.name, self._rows(link.target), sheet.state != "visible")
            for sheet, link in found
            if link.target in self._reader.valid_files and "chartsheet" not in link.Type
        ]

    def _elements(self, part: str, tag: str) -> Iterator[Element]:
        with self._reader.archive.open(part) as stream:
            yield from xml_elements(stream, _MAIN + tag)

    def _number_formats(self) -> dict[int, str]:
        """By the number of a cell's style."""
        codes = dict(BUILTIN_FORMATS)
        for listed in self._elements(ARC_STYLE, "numFmts"):
            codes |= {int(one.attrib["numFmtId"]): one.get("formatCode", "") for one in listed}
        styles = (style for listed in self._elements(ARC_STYLE, "cellXfs") for style in listed)
        return dict(enumerate(codes.get(int(one.get("numFmtId", 0)), "") for one in styles))

    def _rows(self, part: str) -> Iterator[Row]:
        line = count = 0
        with _plain_refusals():
            for row in self._elements(part, "row"):
                line = int(float(row.get("r", line + 1)))
                cells = self._cells(row)
                count += max(len(cells), len(row), 1)
                if line > _LAST_ROW:
                    raise Refusal(f"a sheet has too many rows; the limit is {_LAST_ROW - 1:,}")
                if count > _MAX_CELLS:
                    raise Refusal(f"a sheet has too many cells; the limit is {_MAX_CELLS:,}")
                if cells:
                    yield line, cells

    def _cells(self, row: Element) -> list[str]:
        """Up to the last that holds anything."""
        cells: list[str] = []
        column = 0
        for cell in row:
            name = cell.get("r")
            column = column_index_from_string(name.rstrip(digits)) if name else column + 1
            if text := self._text(cell):
                cells += [""] * (column - len(cells))
                cells[column - 1] = text
        return cells

    def _text(self, cell: Element) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            inline = cell.find(_INLINE)
            return "" if inline is None else _cleaned(_words(inline))
        if not (value := cell.findtext(_VALUE)):
            return ""
        match kind:
            case "s":
                return self._strings[int(value)]
            case "n":
                return self._shown(float(value), self._formats.get(int(cell.get("s") or 0), ""))
            case "b":
                return "yes" if int(value) else "no"
            case "d":
                return _moment(from_ISO8601(value))
        return _cleaned(value)

    def _shown(self, value: float, number_format: str) -> str:
        if not self._is_date(number_format):
            return _number(value, number_format)
        epoch = self._reader.wb.epoch
        try:
            return _moment(from_excel(value, epoch, is_timedelta_format(number_format)))
        except (OverflowError, ValueError):
            return "#VALUE!"


def _words(string: Element) -> str:
    """Plain, or in runs with a style each. Hints at pronunciation are left out."""
    runs = (run.findtext(_TEXT, "") for run in string.findall(_RUN))
    return string.findtext(_TEXT, "") + "".join(runs)


def _cleaned(text: str) -> str:
    if "_x" in text:
        text = _CHARACTER_CODE.sub(lambda code: chr(int(code[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def _moment(value: object) -> str:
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
