"""Leap rules such as Fantasy Calendar's "400,!100,4", as the leaps of a hexdesk calendar."""

import re
from collections import Counter
from collections.abc import Sequence
from math import gcd

from hexdesk.base.errors import Refusal
from hexdesk.rules.calendar.model import Leap

_CLAUSE = re.compile(r"([!+]*)0*([1-9]\d{0,6})")
_MOST_CLAUSES = 10


def leaps(rule: str, offset: int, month: int, days: int = 1) -> list[Leap]:
    """The longest interval that fits a year decides. "!" denies it, and "+" ignores the offset."""
    parts = [_CLAUSE.fullmatch(part) for part in "".join(rule.split()).split(",") if part]
    if not 0 < len(parts) <= _MOST_CLAUSES or not all(parts):
        raise Refusal(f"the leap rule '{rule[:40]}' is not one such as '400,!100,4'")
    clauses = [
        (int(part[2]), 0 if "+" in part[1] else offset, "!" not in part[1])
        for part in filter(None, parts)
    ]
    return [
        Leap(month=month, days=days * times, every=every, year=year)
        for (every, year), times in _adding_up(sorted(clauses, reverse=True)).items()
    ]


def _adding_up(clauses: Sequence[tuple[int, int, bool]]) -> dict[tuple[int, int], int]:
    """Turn clauses of which the first to match decides into ones that add up.

    A clause is (every, year, gains). The result has the days gained, by (every, year).
    """
    terms: Counter[tuple[int, int]] = Counter()
    for every, year, gains in reversed(clauses):
        for other, days in list(terms.items()):
            if shared := _coinciding((every, year), other):
                terms[shared] -= days
        terms[every, year % every] += gains
    return {term: days for term, days in sorted(terms.items()) if days}


def _coinciding(one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int] | None:
    """The years that two cycles share, by the Chinese remainder theorem."""
    (every, year), (other_every, other_year) = one, other
    common = gcd(every, other_every)
    if (other_year - year) % common:
        return None
    rest = other_every // common
    turns = (other_year - year) // common * pow(every // common, -1, rest) % rest
    return every * rest, (year + turns * every) % (every * rest)
