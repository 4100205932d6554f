"""The roll in a cell, as people write it and as spreadsheets mangle it."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from hexdesk.formats.tables.rolls import ROLL, Span, span_of

_CELL = re.compile(
    rf"{ROLL}(?:\.0+)?%?[.:)]?"
    r"(?: ?(?:or|and|&) (?:(?P<less>less|lower|under|below|fewer)|(?P<more>[a-z]+))|(?P<minus>-))?"
)
_TO = re.compile(r"(?<=\d) ?(?:to|\.\.|--|~|[-‐‑‒–—−]) ?(?=\d)")
_LISTED = re.compile(r"\d{1,4}(?:(?:, ?| or |/)\d{1,4})+")
# English, and where they differ German, French, Spanish and Italian.
_MONTHS = (
    "jan ene gen|feb fév fev|mar mär mrz|apr avr abr|may mai mag|jun juin giu|jul juil lug|"
    "aug aoû ago|sep set|oct okt ott|nov|dec dez déc dic"
)
_MONTH_OF = {name: at for at, names in enumerate(_MONTHS.split("|"), 1) for name in names.split()}
_DAY_AND_MONTH = re.compile(
    r"(?:(\d\d?)[-./ ]{1,2})?([^\W\d]{3,9})\.?(?:[-./ ](\d\d?))?(?:[-./, ]{1,2}(?:\d\d){1,2})?"
)
_DATE = re.compile(r"(\d{1,4})([-./])(\d\d?)\2(\d{1,4})(?:[ t][\d:]+)?")
_DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's serial numbers
_SERIALS = range(36_526, 55_000)  # from 2000 to 2050


def cell_spans(cells: Iterable[str]) -> list[Span | None]:
    """For a column from the top down, since `00` and dates depend on what comes before."""
    spans: list[Span | None] = []
    previous = None
    for cell in cells:
        spans.append(span := cell_span(cell, previous))
        previous = span or previous
    return spans


@lru_cache(maxsize=2**14)
def cell_span(cell: str, previous: Span | None = None) -> Span | None:
    if not 0 < len(cell) <= 40:
        return None
    text = " ".join(cell.casefold().split()).strip("'\"=*_`")
    if dated := _span_from_date(text, previous):
        return dated
    if _LISTED.fullmatch(text):
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        unbroken = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        return Span(numbers[0], numbers[-1]) if unbroken else None
    match = _CELL.fullmatch(_TO.sub("-", text))
    if not match:
        return None
    span = span_of(match, previous)
    if match["less"] or match["minus"]:
        return span._replace(open_below=True)
    return span._replace(open_above=True) if match["more"] else span


def _span_from_date(text: str, previous: Span | None) -> Span | None:
    """`2-4` becomes 4 February or 2 April, and `11-35` the first of November 1935."""
    year = None
    if match := _DATE.fullmatch(text):
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        if len(match[1]) == 4:
            one, year = year, one
    elif (match := _DAY_AND_MONTH.fullmatch(text)) and (match[1] or match[3]):
        month = _MONTH_OF.get(match[2][:4]) or _MONTH_OF.get(match[2][:3])
        if not month:
            return None
        one, other = month, int(match[1] or match[3]) or 100
    elif text.isdecimal() and int(text) in _SERIALS and (not previous or previous.high < 31):
        day = _DAY_ZERO + timedelta(int(text))
        one, other, year = day.month, day.day, day.year
    else:
        return None
    low, high = sorted((one, other))
    if low == 1 and year is not None and (high == 1 or (previous and previous.high >= 1)):
        low, high = high, year % 100 or 100
    return Span(low, high) if low <= high else None
