"""Printed hex numbers: column, then row.

A number depends only on its own hex, so it stays put when the map grows.
"""

import re
from string import ascii_uppercase
from typing import Literal

from pydantic import Field

from hexdesk.base.errors import Refusal
from hexdesk.base.model import Model

_SEPARATED = re.compile(r"(-?\d{1,5})\s*[.,/:]\s*(-?\d{1,5})")
_SIGNED = re.compile(r"(-?\d\d)(-?\d\d)")
_RUN = re.compile(r"\d{3,8}")
_LETTERED = re.compile(r"([A-Z]{1,4})\s*(-?\d{1,5})")


def format_number(column: int, row: int) -> str:
    """`0304`, or `120.04` where two digits will not do."""
    if 0 <= column < 100 and 0 <= row < 100:
        return f"{column:02}{row:02}"
    return ".".join(f"{part:0{2 + (part < 0)}}" for part in (column, row))


def parse_number(text: str) -> tuple[int, int]:
    """Read `0304`, `03.04`, `003004`, or `304` as a spreadsheet leaves it."""
    text = text.strip()
    if match := _SEPARATED.fullmatch(text) or _SIGNED.fullmatch(text):
        return int(match[1]), int(match[2])
    if _RUN.fullmatch(text):
        half = len(text) // 2
        return int(text[:half]), int(text[half:])
    raise Refusal(f"'{text}' is not a hex number such as 0304 or 120.04")


class Numbering(Model):
    """How a column and row of the lattice are printed. The shifts are added to them."""

    column_shift: int = Field(0, ge=-20_000, le=20_000)
    row_shift: int = Field(0, ge=-20_000, le=20_000)
    style: Literal["0304", "03.04", "3,4", "C4"] = "0304"

    def format(self, column: int, row: int) -> str:
        column, row = column + self.column_shift, row + self.row_shift
        if self.style == "03.04":
            return f"{column:02}.{row:02}"
        if self.style == "0304":
            return format_number(column, row)
        return (
            f"{_letters(column)}{row}" if self.style == "C4" and column > 0 else f"{column},{row}"
        )

    def parse(self, text: str) -> tuple[int, int]:
        """Numbers in digits are read in every style."""
        match = _LETTERED.fullmatch(text.strip().upper())
        if match and self.style == "C4":
            column, row = 0, int(match[2])
            for letter in match[1]:
                column = column * 26 + ascii_uppercase.index(letter) + 1
        else:
            column, row = parse_number(text)
        return column - self.column_shift, row - self.row_shift


def _letters(column: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + ascii_uppercase[last]
