"""Printed hex numbers: column, then row.

A number depends only on its own hex, so it stays put when the map grows.
"""

import re

from hexdesk.base.errors import Refusal

_SEPARATED = re.compile(r"(-?\d{1,4})\s*[.,/:]\s*(-?\d{1,4})")
_SIGNED = re.compile(r"(-?\d\d)(-?\d\d)")
_RUN = re.compile(r"\d{3,8}")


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
