"""A table's rows as lines of text, such as `2-4 Wolves (2d6)`."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from hexdesk.base.errors import Refusal
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.tables import range_text
from hexdesk.world.tables import Row

_NUMBER = r"-?\d{1,9}"
_ROW = re.compile(
    rf"(?P<low>{_NUMBER})(?:\s*[-–—]\s*(?P<high>{_NUMBER})|(?P<open>\+))?[.:)]?(?:\s+|$)(?P<text>.*)"
)


def rows_to_text(rows: Iterable[Row]) -> str:
    return "\n".join(f"{range_text(row)}  {' '.join(row.text.splitlines())}" for row in rows)


def range_length(line: str) -> int:
    """How many characters at the start of a line are its roll."""
    match = _ROW.fullmatch(line.lstrip())
    return len(line) - len(match["text"]) if match else 0


def rows_from_text(text: str, dice: str) -> list[Row]:
    """Nothing typed is lost: a line without a number takes the next result of the dice."""
    try:
        outcomes = parse_dice(dice).outcomes()
    except Refusal:
        outcomes = [1]
    rows: list[Row] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if match := _ROW.fullmatch(line):
            low = _total(match["low"])
            high = (
                max(outcomes[-1], low) if match["open"] else _total(match["high"] or match["low"])
            )
            rows.append(Row(low=min(low, high), high=max(low, high), text=match["text"]))
        else:
            last = rows[-1].high if rows else outcomes[0] - 1
            after = bisect_right(outcomes, last)
            total = outcomes[after] if after < len(outcomes) else last + 1
            rows.append(Row(low=total, high=total, text=line))
    return rows


def _total(digits: str) -> int:
    return 100 if digits == "00" else int(digits)
