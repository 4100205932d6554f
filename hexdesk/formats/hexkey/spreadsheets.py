"""Finding the key in a CSV, TSV or XLSX file: its separator, its heading row and its cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

from hexdesk.formats.hexkey.cells import like_a_hex
from hexdesk.formats.hexkey.headings import Field, field_of, placing_column
from hexdesk.formats.hexkey.secrecy import Secrecy, strictest, title_level
from hexdesk.formats.hexkey.table import KeyTable
from hexdesk.formats.imported import on_line, quoted
from hexdesk.formats.text.csv_rows import STRAY_QUOTES, Row, find_separator, text_rows
from hexdesk.formats.text.workbooks import Worksheet, WorksheetExtras, with_merged_cells
from hexdesk.world.things import Visibility

_ROWS_SEARCHED, _LINES_SEARCHED = 50, 1000
_REFERENCE = re.compile(r"\W{0,3}(?:hex\W*)?[A-Z]{0,3}\d[\d.,_-]{0,9}\W{0,3}", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\s*\|?\s*:?-+:?\s*\|[-:|\s]*")


@dataclass(frozen=True, order=True)
class TableStart:
    """Where a table begins. Of two, the greater is the likelier."""

    evident: bool  # several columns, and hex numbers in one
    score: int  # 0 without headings
    row: int = field(compare=False)


def start_in_text(text: str, *, tabs: bool) -> tuple[TableStart, str] | None:
    """With the separator. Tabs also part the words of a Text Mapper line, so that a table without
    headings may use them only where `tabs` allows it.
    """
    lines = text[: 2**20].split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    separator = find_separator(lines, _is_expected) or ","
    if separator == "|" and any(_MARKDOWN_RULE.fullmatch(line[:200]) for line in lines):
        return None
    rows = [cells for _, cells in islice(text_rows(lines, separator), _ROWS_SEARCHED)]
    bare = separator in (",;\t" if tabs else ",;")
    start = _heading_row(rows) or (_first_row(rows) if bare else None)
    return (start, separator) if start else None


def text_table(text: str, start: TableStart, separator: str) -> KeyTable:
    lines = text.split("\n")
    table = KeyTable(from_spreadsheet=True, separator=separator)

    strays = set()

    def stray(line: int) -> None:
        strays.add(line)
        table.left_out.append((STRAY_QUOTES, on_line(line, lines[line - 1])))

    rows = text_rows(lines, separator, stray)
    _add_part(table, list(islice(rows, _ROWS_SEARCHED)), rows, start)
    for row, line in table.last_part() if strays else ():
        if line in strays:  # its cells may have slid into other columns
            table.conceal(row, Secrecy.presumed("a stray quotation mark"))
    return table


def workbook_table(sheets: list[Worksheet], most_rows: int | None = None) -> KeyTable | None:
    """Every visible sheet that holds a key. One without headings counts only if all are so."""
    extras = [None if sheet.hidden else sheet.extras() for sheet in sheets]
    bodies = [
        with_merged_cells(sheet.rows, more) if more else iter(())
        for sheet, more in zip(sheets, extras, strict=True)
    ]
    heads = [list(islice(body, _ROWS_SEARCHED)) for body in bodies]
    cells = [[row for _, row in head] for head in heads]
    starts = list(map(_heading_row, cells))
    if not any(starts):
        starts = list(map(_first_row, cells))
    table = KeyTable(from_spreadsheet=True)
    for sheet, more, head, body, start in zip(sheets, extras, heads, bodies, starts, strict=True):
        if start and more:
            name = sheet.name if len(sheets) > 1 else ""
            _add_part(table, head, islice(body, most_rows), start, name)
            _add_extras(table, more, head[start.row][1] if start.score else [], sheet.name)
        elif head or sheet.hidden:
            cause = "Hidden sheets" if sheet.hidden else "Sheets without a column of hexes"
            table.left_out.append((f"{cause}, left out", quoted(sheet.name)))
    return table if any(starts) else None


def _is_expected(cell: str) -> bool:
    return bool(_REFERENCE.fullmatch(cell)) or field_of(cell) is not Field.UNKNOWN


def _add_part(
    table: KeyTable, head: list[Row], rest: Iterable[Row], start: TableStart, sheet: str = ""
) -> None:
    """`head` holds the rows among which `start` was found."""
    level = None
    for line, cells in head[: start.row]:
        if text := " ".join(cells).strip():
            level = strictest(level, title_level(text))
            table.left_out.append(("Lines above the table, left out", on_line(line, text)))
    body = head[start.row :]
    if start.score:
        headings = [heading.strip() for heading in body.pop(0)[1]]
    else:
        headings = [""] * max(len(cells) for _, cells in body)
    table.add(headings, chain(body, rest), sheet)
    if level:
        for row, _ in table.last_part():
            table.conceal(row, Secrecy.presumed("a title above them", level))


def _add_extras(table: KeyTable, extras: WorksheetExtras, headings: list[str], name: str) -> None:
    """To the part that was added last, from the sheet of this name."""
    whole = []
    if level := title_level(name):
        # On the first sheet, `GM notes` may only be what the whole key is called.
        certain = len(table.starts) > 1
        whole.append(Secrecy(certain, level is Visibility.SECRET, "their sheet's name"))
    for at, heading in enumerate(headings):
        named = field_of(heading) in (Field.SITE, Field.NAME)
        if named and any(at in columns for columns in extras.hidden_columns):
            whole.append(Secrecy.presumed("a hidden column"))
    comments = dict(extras.comments)
    for row, line in table.last_part() if whole or comments or extras.hidden_lines else ():
        for secrecy in whole:
            table.conceal(row, secrecy)
        if line in extras.hidden_lines:
            table.conceal(row, Secrecy.presumed("a hidden row"))
        if line in comments:
            table.comments[row] = comments.pop(line)
            if level := strictest(*map(title_level, table.comments[row])):
                table.conceal(row, Secrecy.stated(level, "a comment"))
    for line, texts in comments.items():
        table.left_out.append(("Comments on no row of the key, left out", on_line(line, texts[0])))


def _heading_row(rows: list[list[str]]) -> TableStart | None:
    """The row with the most known headings. A title may hold some too."""
    starts = []
    for index, cells in enumerate(rows):
        if not cells or cells[0][:1].isdigit():
            continue
        fields = list(map(field_of, cells))
        at = placing_column(fields)
        if at is None:
            continue
        known = len(set(fields) - {Field.UNKNOWN})
        # Comments and prose say "hex" too, but have no hex numbers below the word.
        below = (cell.strip() for row in rows[index + 1 :] for cell in row[at : at + 1])
        numbered = any(map(_REFERENCE.fullmatch, below))
        if fields[at] is Field.MARK:
            if numbered and known > 1:
                starts.append(TableStart(True, 1, index))
        elif numbered or ((known > 1 or index == 0) and not cells[0].startswith("#")):
            wide = len(cells) > 1
            starts.append(TableStart(numbered and wide, 2 * known + wide, index))
    return max(starts, default=None)


def _first_row(rows: list[list[str]]) -> TableStart | None:
    """Where a table starts that has no headings, or none for its hexes."""
    keyed = [
        index
        for index, cells in enumerate(rows)
        if len(cells) > 1 and any(like_a_hex(cell.strip()) for cell in cells)
    ]
    if 2 * len(keyed) <= sum(map(any, rows)):
        return None
    above = rows[keyed[0] - 1] if keyed[0] else []
    if len(set(map(field_of, above)) - {Field.UNKNOWN}) > 1:
        return TableStart(True, 1, keyed[0] - 1)
    return TableStart(True, 0, keyed[0])
