"""Choosing the dice that fit a table's rows."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, starmap

from hexdesk.base.errors import Refusal
from hexdesk.formats.tables.raw_table import RawTable
from hexdesk.formats.tables.rolls import Span, follows
from hexdesk.rules.dice import MAX_SIDES, parse_dice

USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
# W is German. `d12+d8` and `d6+1` are dice, but of `d6+Terrain` only the d6 is.
_NAMED = re.compile(
    r"(?<![^\W_])\d{0,3}[dw](?:\d{1,5}|%)(?:k[hl]?\d{1,3})?"
    r"(?: ?[+-] ?\d{0,3}d\d{1,5}|[+-]\d{1,4}| \+ \d{1,4}){0,4}(?![^\W_])",
    re.IGNORECASE,
)
_MODIFIED = re.compile(r"\d ?[+±] ?[^\W\d]{2}|modif|bonus", re.IGNORECASE)
_MOST_NAMED = 12
_OUTLIER = 4  # times as high as the rest: a digit too many


def dice_named(text: str) -> list[str]:
    return list(dict.fromkeys(islice(_rollable(text[-4000:]), _MOST_NAMED)))


def without_dice(title: str) -> str:
    """`Forest encounters (1d8)` and `d6 Rumours` are called by their words alone."""
    bare = re.sub(r"\( ?(?:roll)? ?\)", "", _NAMED.sub("", title), flags=re.IGNORECASE)
    return bare.strip(" :-–—,.") if re.search(r"\w", bare) else ""


def _rollable(text: str) -> Iterator[str]:
    for match in _NAMED.finditer(text):
        dice = match[0].lower().replace("w", "d").replace(" ", "").replace("d%", "d100")
        dice = re.sub(r"\Ad00\Z", "d100", re.sub(r"\A1d", "d", dice))
        if outcomes(dice):
            yield dice


@lru_cache(maxsize=64)
def outcomes(dice: str) -> list[int]:
    """Empty for dice that cannot be rolled, or are too large for any table."""
    try:
        parsed = parse_dice(dice)
        return parsed.outcomes() if sum(parsed.sides) <= MAX_SIDES else []
    except Refusal:
        return []


def fits(dice: str, spans: Sequence[Span]) -> bool:
    """The rows start and end where the dice do. Gaps between them are reported elsewhere."""
    totals = outcomes(dice)
    first, last = min(spans), max(spans, key=lambda span: span.high)
    if not totals or (_has_digits(dice) and not _in_digits(spans)):
        return False
    return (first.low == totals[0] or (first.open_below and first.low < totals[-1])) and (
        last.high == totals[-1] or (last.open_above and totals[0] < last.high < totals[-1])
    )


def natural_dice(spans: Sequence[Span]) -> str | None:
    """The dice that a GM would reach for, told only the rows."""
    low, high = min(spans).low, max(span.high for span in spans)
    candidates = ["d66", "d666"]
    if any(span.open_above or span.open_below for span in spans):
        counts = (1, 2, 3) if low <= 1 or min(spans).open_below else (low,)
        usual = (f"{count}d{sides}" for count in counts for sides in USUAL_SIDES[2:])
        candidates += sorted(usual, key=lambda dice: outcomes(dice)[-1:])
    elif low == 1 and high > 1:
        candidates.append(_one_die(high))
    elif 1 < low <= 6 and high % low == 0 and high // low in USUAL_SIDES[1:]:
        candidates.append(f"{low}d{high // low}")
    elif low == 0 and high in (9, 99):
        candidates.append(f"d{high + 1}-1")
    return next((dice.removeprefix("1") for dice in candidates if fits(dice, spans)), None)


def without_outliers(spans: Sequence[Span]) -> list[Span]:
    """Without the few rows that lie far beyond the rest, such as 3466 for 34-66."""
    ordered = sorted(spans, key=lambda span: span.high)
    for at in range(max(len(ordered) - 1 - len(ordered) // 10, 2), len(ordered)):
        if ordered[at].low > _OUTLIER * max(ordered[at - 1].high, 1):
            return ordered[:at]
    return ordered


def dice_for(raw: RawTable, given: str = "") -> tuple[str | None, str]:
    """Dice, unless the rows lie too far apart for any; and a remark if they are a surprise.

    Stated dice stand unless other dice fit the rows without a gap: one mistyped row is a fault
    of that row. The `given` dice count as stated where the text states none.
    """
    spans, context = without_outliers([span for span, _ in raw.entries]), raw.context
    titled = [] if raw.exact_title else dice_named(context.title)
    stated = dice_named(raw.dice_heading) or titled or ([given] if outcomes(given) else [])
    for dice in (*stated, *reversed(dice_named(context.prose))):
        if fits(dice, spans):
            return dice, ""
    low, high = min(spans).low, spans[-1].high
    natural = natural_dice(spans)
    if stated:
        totals = outcomes(stated[0])
        covered = low <= totals[0] and totals[-1] <= high
        modified = _MODIFIED.search(f"{raw.dice_heading} {context.title} {context.prose[-2000:]}")
        opened = any(span.open_above or span.open_below for span in spans)
        if covered and (modified or opened or not natural):
            return stated[0], f"takes {stated[0]}; add any modifier to that, as in {stated[0]}+2"
        within = sum(totals[0] <= span.low <= totals[-1] for span in spans)
        whole = len(spans) == len(raw.entries) and all(starmap(follows, pairwise(spans)))
        overlong = high > totals[-1] * (_OUTLIER if _is_usual(natural) else 1)
        if within == len(spans) and overlong:
            return stated[0], f"has a row that runs to {high}, beyond its {stated[0]}"
        if 2 * within > len(spans) and not (natural and whole):
            return stated[0], ""
    if high - low >= MAX_SIDES:
        return None, ""
    dice = natural or _one_die(high - low + 1) + (f"{low - 1:+}" if low != 1 else "")
    if stated:
        return dice, f"says {stated[0]}, but its rows run from {low} to {high}, so it takes {dice}"
    plain = low == 1 or _is_usual(natural)
    return dice, "" if plain else f"names no dice; {dice} fits its rows, from {low} to {high}"


def _is_usual(dice: str | None) -> bool:
    return dice is not None and dice.partition("d")[2] in (*map(str, USUAL_SIDES), "66", "666")


def _one_die(sides: int) -> str:
    """A plain `d66` would be two six-sided digits."""
    return f"d{sides}k1" if sides in (66, 666) else f"d{sides}"


def _has_digits(dice: str) -> bool:
    return dice in ("d66", "d666")


def _in_digits(spans: Sequence[Span]) -> bool:
    """Most rows start and end on numbers that six-sided digits can make."""
    sound = sum(set(f"{span.low}{span.high}") <= set("123456") for span in spans)
    return sound >= 0.75 * len(spans)
