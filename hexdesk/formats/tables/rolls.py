"""The roll in front of a row, such as `2-4` or `10+`, and how rolls follow each other."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count, pairwise, takewhile
from typing import NamedTuple

from hexdesk.world.tables import Row

_NUMBER = r"[-−]?\d{1,9}"
_DASH = "[-‐‑‒–—−]"
# A dash that is set off on its left only is a minus: `1 -2 to all rolls`.
ROLL = (
    rf"(?:(?P<up_to><=?|≤)|(?P<from>>=?|≥))? ?(?P<low>{_NUMBER})"
    rf"(?:(?:{_DASH}\s?|\s(?:{_DASH}|to)\s)(?P<high>{_NUMBER})|(?P<plus>\+))?"
)
_ROW = re.compile(rf"(?:\((?=[\d–-]+\)))?{ROLL}(?:[.:)=]?(?:\s+|$)|[.:)=](?=[^\W\d]))(?P<text>.*)")
_SET_OFF = re.compile(r"[-–—=|] +(?=\S)")
_LOOKED_AHEAD = 3  # rows, to tell a new table from rows out of order


class Span(NamedTuple):
    """The totals of one row. An open end reaches as far as the dice do."""

    low: int
    high: int
    open_below: bool = False
    open_above: bool = False

    def row(self, outcomes: Sequence[int], text: str) -> Row:
        return Row(
            low=min([self.low, *outcomes[:1]]) if self.open_below else self.low,
            high=max([self.high, *outcomes[-1:]]) if self.open_above else self.high,
            text=text,
        )


RawRow = tuple[Span, str]


def span_of(roll: re.Match[str], previous: Span | None) -> Span:
    """From a match of `ROLL`. Dice show their highest number as noughts: 0, 00 or 000."""
    first, last = roll["low"], roll["high"] or roll["low"]
    low, high = (int(digits.replace("−", "-")) for digits in (first, last))
    before = low or (previous.high if previous else 0)
    if high == 0 and before > 0 and (low or before in (9, 99, 999) or len(last) > 1):
        high = 10 ** max(len(str(before)), len(last))
        low = low or high
    step = {"<": -1, ">": 1}.get(roll["up_to"] or roll["from"], 0)
    return Span(
        min(low, high) + step,
        max(low, high) + step,
        bool(roll["up_to"]),
        bool(roll["from"] or roll["plus"]),
    )


def split_roll(line: str, previous: Span | None = None) -> RawRow | None:
    """A line's roll, and its text without the dash that may follow the roll."""
    match = _ROW.fullmatch(line.lstrip())
    if not match:
        return None
    dash = _SET_OFF.match(match["text"])
    return span_of(match, previous), match["text"][dash.end() if dash else 0 :]


def weighted(weights: Iterable[int]) -> list[Span]:
    return [Span(start + 1, end) for start, end in pairwise(accumulate(weights, initial=0))]


def totals_after(previous: Span | None, outcomes: Sequence[int]) -> Iterator[int]:
    """Without end: those that the dice can still give, and then the numbers above."""
    last = previous.high if previous else outcomes[0] - 1 if outcomes else 0
    for at in range(bisect_right(outcomes, last), len(outcomes)):
        yield (last := outcomes[at])
    yield from count(last + 1)


def _next_totals(span: Span) -> tuple[int, ...]:
    """On a d66, 21 comes after 16; on a d666, 211 after 166."""
    high = span.high
    if high > 10 and high % 10 == 6:
        return high + 1, high + (45 if high % 100 == 66 else 5)
    return (high + 1,)


def follows(previous: Span, span: Span) -> bool:
    return span.low in _next_totals(previous)


def chained(spans: Sequence[Span]) -> list[bool]:
    """For each, whether any other comes right before or after it."""
    lows = {span.low for span in spans}
    reached = {total for span in spans for total in _next_totals(span)}
    return [span.low in reached or not lows.isdisjoint(_next_totals(span)) for span in spans]


def table_starts(rolls: Sequence[tuple[Span, bool]]) -> list[int]:
    """Where each table starts, in rolls that say whether a heading may stand before them.

    Rows may come in any order, so a new table shows in totals that come a second time.
    """
    starts: list[int] = [0]
    taken: list[Span] = []

    def is_taken(span: Span) -> bool:
        at = bisect_right(taken, span.high, key=lambda one: one.low)
        return at > 0 and taken[at - 1].high >= span.low

    for at, (span, headed) in enumerate(rolls):
        if taken and (span.low < rolls[at - 1][0].low or is_taken(span)):
            later = rolls[at + 1 : at + _LOOKED_AHEAD]
            rising = later and later[0][0].low > span.high
            coming = [span, *(one for one, _ in takewhile(lambda roll: not roll[1], later))]
            repeats = sum(map(is_taken, coming))
            falls = span.low < rolls[at - 1][0].low
            restarts = falls and rising and span.low <= taken[0].low
            if (repeats and restarts) or (headed and (repeats > 1 or (repeats and falls))):
                starts.append(at)
                taken = []
        insort(taken, span)
    return starts
