"""Finding the table in a text file: its separator, its heading row and its cells."""

import csv
import re
import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.formats.hexkey.headings import Field, field_of, places_hexes
from hexdesk.formats.source import Source

_SEPARATORS = ",;\t|"
_LINES_SEARCHED = 50
_MAX_COLUMNS = 1024
_BATCH = 500  # rows; small, so that the garbage collector never has many to look through
_NUMBER_LIKE = re.compile(r"\W{0,3}\d[\d.,]{0,9}\W{0,3}")
_HEX_NUMBER = re.compile(r"\d{3,4}|\d+\.\d\d+")


@dataclass
class Table:
    """Stored by column, so that a million rows are a few lists."""

    headings: list[str]  # all empty if the file has none
    separator: str
    columns: list[list[str]]
    lines: "array[int]" = field(default_factory=lambda: array("i"))
    # The cells past the last heading, by row.
    overflow: dict[int, list[str]] = field(default_factory=dict)
    preamble: list[tuple[int, str]] = field(default_factory=list)


def find_table(source: Source) -> Table | None:
    """None if the text has no column of hexes."""
    head = source.text.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    if found := _heading_row(head):
        index, separator = found
        headings = [heading.strip() for heading in _cells(head[index], separator)]
        start = index + 1
    elif found := _first_row(head, source):
        index, separator = found
        headings = [""] * max(len(_cells(line, separator)) for line in head[index:])
        start = index
    else:
        return None
    if head[index].startswith("|"):
        raise Refusal("this is a Markdown table, which hexdesk cannot import yet; save it as CSV")
    if len(headings) > _MAX_COLUMNS:
        raise Refusal(f"line {index + 1} has too many columns; the limit is {_MAX_COLUMNS:,}")
    table = Table(headings, separator, [[] for _ in headings])
    table.preamble = [
        (number, text)
        for number, line in enumerate(head[:index], 1)
        if (text := line.strip(_SEPARATORS + ' "')) and not text.casefold().startswith("sep=")
    ]
    _fill(table, _rows(source.text.split("\n"), start, table))
    return table


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[: 2**16]], delimiter=separator, skipinitialspace=True), [])


def _heading_row(head: list[str]) -> tuple[int, str] | None:
    """The line and separator that give the most known headings. A title may hold some too."""
    best, most = None, 0
    for index, line in enumerate(head):
        for separator in _SEPARATORS:
            fields = [field_of(cell) for cell in _cells(line, separator)]
            if not places_hexes(fields) or line[:1].isdigit():
                continue
            known = len(set(fields) - {Field.UNKNOWN})
            # Comments and prose say "hex" too, but have no hex numbers below the word.
            at = fields.index(Field.HEX if Field.HEX in fields else Field.COLUMN)
            below = (cell for row in head[index + 1 :] for cell in _cells(row, separator)[at:][:1])
            evident = (known > 1 or index == 0) and not line.startswith("#")
            score = 2 * known + (len(fields) > 1)
            if score > most and (evident or any(map(_NUMBER_LIKE.fullmatch, below))):
                best, most = (index, separator), score
    return best


def _first_row(head: list[str], source: Source) -> tuple[int, str] | None:
    """Where a table without headings starts."""
    # Tabs also part the words of a Text Mapper line, so there only the file's name can tell.
    separators = ",;\t" if source.path.suffix.lower() in (".csv", ".tsv") else ",;"
    for separator in separators:
        rows = [_cells(line, separator) for line in head]
        keyed = [
            index
            for index, cells in enumerate(rows)
            if len(cells) > 1 and any(_HEX_NUMBER.fullmatch(cell.strip()) for cell in cells)
        ]
        if 2 * len(keyed) > sum(map(any, rows)):
            return keyed[0], separator
    return None


def _rows(lines: list[str], start: int, table: Table) -> Iterator[list[str]]:
    """The rows that hold anything. Notes their line numbers and surplus cells in the table."""
    csv.field_size_limit(MAX_FILE_BYTES)
    width = len(table.headings)
    ended = (line + "\n" for line in islice(lines, start, None))
    reader = csv.reader(ended, delimiter=table.separator, skipinitialspace=True)
    last = start
    for cells in reader:
        first, last = last + 1, start + reader.line_num
        if last > first:
            _check_quotes(lines[first - 1 : last], first, table.separator)
        if any(cells):
            if len(cells) > width:
                table.overflow[len(table.lines)] = cells[width:]
                del cells[width:]
            table.lines.append(first)
            yield cells


def _check_quotes(lines: list[str], number: int, separator: str) -> None:
    """A cell may run over several lines, but a stray quotation mark would swallow whole rows."""
    try:
        trimmed = (line.rstrip() for line in lines)
        list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise Refusal(f"line {number} opens a quotation mark that is never closed") from None


def _fill(table: Table, rows: Iterator[list[str]]) -> None:
    blank = [""] * len(table.columns)  # makes every batch as wide as the table
    while batch := list(islice(rows, _BATCH)):
        transposed = zip_longest(blank, *batch, fillvalue="")
        for column, cells in zip(table.columns, transposed, strict=True):
            texts = map(str.strip, cells[1:])
            repeats = len(set(cells)) < len(batch)  # equal cells then share their memory
            column.extend(map(sys.intern, texts) if repeats else texts)
