"""Small tables inside a row, such as `1d4: 1=rats, 2=bats, 3-4=nothing`."""

import re
from collections.abc import Iterator
from itertools import islice

from hexdesk.formats.tables.dice import outcomes
from hexdesk.formats.tables.rolls import RawRow, Span

_START = re.compile(r"(?:\broll (?:an? )?)?(?<![\w\\])1?(d\d{1,2})[:.]? (?=\(?1\b)", re.IGNORECASE)
_MARK = re.compile(r"\(?(\d{1,2})(?:[-–](\d{1,2}))?(?: ?= ?|[:)] | (?=[^\W\d]))")
_LONGEST = 2000
_MOST_TRIED = 8


def inline_tables(text: str) -> Iterator[tuple[int, int, str, list[RawRow]]]:
    """The start, end, die and entries of each that gives a result for every face."""
    done = 0
    for start in islice(_START.finditer(text[:_LONGEST]), _MOST_TRIED):
        die = start[1].lower()
        if start.start() >= done and (found := _entries(text, start.end(), len(outcomes(die)))):
            entries, done = found
            yield start.start(), done, die, entries


def _entries(text: str, at: int, faces: int) -> tuple[list[RawRow], int] | None:
    entries: list[RawRow] = []
    while mark := _MARK.match(text, at):
        span = Span(int(mark[1]), int(mark[2] or mark[1]))
        if span.low != (entries[-1][0].high if entries else 0) + 1 or span.high < span.low:
            return None
        end, at = _end(text, mark.end(), None if span.high == faces else span.high + 1)
        entries.append((span, text[mark.end() : end].strip()))
        if span.high == faces:
            return (entries, end) if len(entries) > 1 else None
    return None


def _end(text: str, start: int, following: int | None) -> tuple[int, int]:
    """Where a result ends and the next starts. The last runs to the end of its sentence."""
    depth = 0
    for at in range(start, min(len(text), start + _LONGEST)):
        letter = text[at]
        depth += (letter == "(") - (letter == ")")
        if depth < 0:
            return at, at
        if depth == 0 and letter in ",;." and text[at + 1 : at + 2] in ("", " "):
            mark = _MARK.match(text, at + 2)
            if int(mark[1]) == following if mark else following is None and letter != ",":
                return at, at + 2
    return len(text), len(text)
