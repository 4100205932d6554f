"""Columns of weights: in place of rolls, or beside the rolls that were made from them."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.tables.dice import natural_dice
from hexdesk.formats.tables.rolls import Span, weighted
from hexdesk.formats.tables.titles import word_set
from hexdesk.formats.text.csv_rows import Row
from hexdesk.rules.dice import parse_dice

WEIGHT_WORDS = word_set("weight weights weighting wt frequency freq odds chance probability prob")
_GOODS_WORDS = word_set("item name weapon armour armor cost price value")  # a weight in pounds
_SUM_WORDS = word_set("total totals sum summe")
_NUMBER = r"\d{1,9}(?:[.,]\d{1,20})?(?:[eE][-+]?\d\d?)?"
_SHARE = re.compile(rf"[~x×]?({_NUMBER}) ?(?:%|[x×]|(?:/|in) ?\d+)?")
_HEADING_WITHIN = 8  # rows from the top
_MOST_WEIGHED = 1_000_000  # rows times totals


def weight_in(cell: str) -> Fraction:
    """0 for a cell that holds none."""
    share = _SHARE.fullmatch(cell)
    return Fraction(share[1].replace(",", ".")) if share else Fraction(0)


def with_rolls_for_weights(rows: list[Row]) -> list[Row]:
    """A first column of rolls in place of the weights. Empty if there are none."""
    headings = (
        (top, at)
        for top, (_, cells) in enumerate(rows[:_HEADING_WITHIN])
        for at, cell in enumerate(cells)
        if cell.casefold() in WEIGHT_WORDS
    )
    top, at = next(headings, (len(rows), 0))
    if top == len(rows) or any(cell.casefold() in _GOODS_WORDS for cell in rows[top][1]):
        return []
    weights = {
        line: round(weight, 3)
        for line, cells in rows[top + 1 :]
        if round(weight := weight_in(cells[at]), 3)
        and _SUM_WORDS.isdisjoint(cell.casefold().rstrip(":") for cell in cells)
    }
    scale = math.lcm(*(weight.denominator for weight in weights.values()))
    spans = weighted(int(weight * scale) for weight in weights.values())
    rolls = {line: f"{span.low}-{span.high}" for line, span in zip(weights, spans, strict=True)}
    rolls[rows[top][0]] = "Roll"
    # A row without a weight gets a mark that is no roll, so that it is reported.
    return rows[:top] + [
        (line, [rolls.get(line, "?"), *cells[:at], *cells[at + 1 :]])
        for line, cells in rows[top:]
        if line in rolls or cells != rows[top][1]
    ]


def repeats_rolls(head: str, cells: Sequence[str], spans: list[Span]) -> bool:
    """A column of weights that says what the rolls say, unlike the weight of a sword."""
    if head != "%" and WEIGHT_WORDS.isdisjoint(words_of(head[:80])):
        return False
    weights = [weight_in(cell) for cell in cells]
    if set(weights) == {1}:  # as a program leaves them, once the rows have ranges
        return True
    dice, total = natural_dice(spans), sum(weights)
    if not dice or not all(weights) or len(spans) * max(spans).high > _MOST_WEIGHED:
        return False
    chances = parse_dice(dice).chances()
    odds = [sum(p for at, p in chances.items() if span.low <= at <= span.high) for span in spans]
    if math.isclose(max(odds), min(odds)):
        return len(set(weights)) == 1
    # Ranges that were made from weights are up to one face off.
    leeway = max(min(chances.values()), 0.011)
    return all(abs(at / total - chance) < leeway for at, chance in zip(weights, odds, strict=True))
