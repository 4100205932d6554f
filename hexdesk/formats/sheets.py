"""Rows of cells from CSV and TSV files, and what workbooks share with them. Every cell is text."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES

SEPARATORS = ",;\t|"
MAX_COLUMNS = 1024

# A row's line in the file, from 1, and its cells, which may have spaces around them.
Row = tuple[int, list[str]]


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]  # only those that hold anything; read as they are asked for
    hidden: bool


def line_cells(line: str, separator: str) -> list[str]:
    """The cells of one line, for trying out a separator."""
    return next(csv.reader([line[: 2**16]], delimiter=separator, skipinitialspace=True), [])


def text_rows(lines: Sequence[str], separator: str, start: int = 0) -> Iterator[Row]:
    """The rows that hold anything, from `lines[start]` on."""
    csv.field_size_limit(MAX_FILE_BYTES)
    ended = (line + "\n" for line in islice(lines, start, None))
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    last = start
    for cells in reader:
        first, last = last + 1, start + reader.line_num
        if last > first:
            _check_quotes(lines[first - 1 : last], first, separator)
        if any(cells):
            yield first, cells


def _check_quotes(lines: Sequence[str], number: int, separator: str) -> None:
    """A cell may run over several lines, but a stray quotation mark would swallow whole rows."""
    try:
        trimmed = (line.rstrip() for line in lines)
        list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise Refusal(f"line {number} opens a quotation mark that is never closed") from None
