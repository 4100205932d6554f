"""Whether the numbers in front of lines are rolls, as in `2 Heron`, or words, as in `3 wolves`."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from hexdesk.formats.imported import on_line
from hexdesk.formats.tables.dice import fits, natural_dice, outcomes, without_outliers
from hexdesk.formats.tables.rolls import Span, chained, split_roll, totals_after
from hexdesk.formats.tables.titles import is_heading

_BULLET = re.compile(r"[-*•–—] +(?=\S)")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_RULE = re.compile(r"[-=_~*─]{3,}")
# What sets a roll off from its text. Nobody counts wolves with a nought or a `<` in front.
_MARKED = re.compile(r"[0<>≤≥(]|[-−]?\d[\d–—−-]*(?: ?[-–] ?\d+)?\+?(?:[.:)=]|  | [-–—=|] \D)")


class TextLine(NamedTuple):
    """A line that is not empty."""

    number: int
    raw: str  # without its bullet, and with the spaces inside it
    after_gap: bool
    underlined: bool
    span: Span | None  # if it starts with a number
    rest: str

    @property
    def text(self) -> str:
        return " ".join(self.raw.split())

    @property
    def marked(self) -> bool:
        return bool(self.span and _MARKED.match(self.raw))

    @property
    def like_a_count(self) -> bool:
        return bool(self.span) and self.rest[:1].islower() and not self.marked

    @property
    def mention(self) -> str:
        return on_line(self.number, self.text)


def lines_of(texts: Iterable[str]) -> list[TextLine]:
    lines: list[TextLine] = []
    gap, previous = False, None
    for number, text in enumerate(texts, 1):
        raw = _BOLD.sub(r"\1", text).strip().replace("\t", "  ")
        if text.endswith("  ") and " " not in raw and split_roll(raw):  # a row that says nothing
            raw += "  "
        if _RULE.fullmatch(raw):
            if lines and not gap and (lines[-1].after_gap or len(lines) == 1):
                lines[-1] = lines[-1]._replace(underlined=not lines[-1].span)
        elif raw:
            raw = raw[bullet.end() :] if (bullet := _BULLET.match(raw)) else raw
            span, rest = split_roll(raw, previous) or (None, "")
            lines.append(TextLine(number, raw, gap, False, span, rest))
            previous = span or previous
        gap = not raw
    return lines


def are_rolls(
    lines: Sequence[TextLine], named: Sequence[str], fixed: str = "", *, pasted: bool = True
) -> tuple[bool, bool]:
    """The answer, and whether it is sure. Rolls are set off from their text, or follow on.

    `named` are the dice that the text speaks of, and `fixed` any that the GM has chosen.
    """
    numbered = [line for line in lines if line.span]
    spans = [line.span for line in lines if line.span]
    if not spans or (not pasted and len(spans) * 8 <= len(lines)):
        return False, True
    if 2 * sum(line.marked for line in numbered) > len(spans):
        return True, True
    if not any(line.rest or not line.span for line in lines):  # sums of gold, say
        return False, True
    if any(re.match(r"0\d[-–]\d", line.raw) for line in numbered):
        return True, True
    first = lines.index(numbered[0])
    unnumbered = [line for line in lines[first:] if not line.span]
    lower_case = all(line.like_a_count for line in numbered)
    ranged = any(span.low < span.high for span in spans)
    # `1 ogre`, `2 wolves`, `A pedlar`: the numbers stand where other lines have their capital.
    counts = lower_case and not ranged and any(line.raw[0].isupper() for line in unnumbered)
    sound = set(without_outliers(spans))
    rising = all(one < other for one, other in pairwise(at.low for at in spans if at in sound))
    if counts and not rising and not named and spans.count(min(spans)) == 1:
        return False, False
    links = sum(chained(spans))
    if links > 0.7 * len(spans) and _dense(spans):
        starts = min(spans).low <= 1 or natural_dice(spans) is not None
        if (len(spans) > 3 and (starts or not counts)) or not lower_case or ranged:
            return True, starts and (len(spans) > 3 or not lower_case or not unnumbered)
        return starts and not counts, starts and not unnumbered
    if counts:
        return False, False
    if any(fits(dice, without_outliers(spans)) for dice in (*named, fixed)):
        return len(lines) - first not in map(len, map(outcomes, named)) or not lower_case, False
    titled = all(is_heading(line.text) or line.raw.endswith(":") for line in lines[:first])
    if titled and _follow_on(lines[first:], fixed):
        return True, False
    capitals = not any(line.like_a_count for line in numbered)
    opening = spans[0].low == 1 or ranged or bool(named and len(spans) > 2)
    return rising and capitals and opening and len(unnumbered) < len(spans), False


def _dense(spans: list[Span]) -> bool:
    """They cover most of the way from the lowest to the highest, or a d666's share of it."""
    sound = without_outliers(spans) if len(spans) > 3 else spans
    width = max(span.high for span in sound) - min(sound).low + 1
    return 3 * sum(span.high - span.low + 1 for span in sound) > width


def _follow_on(lines: Sequence[TextLine], fixed: str) -> bool:
    """Each number is the next total, where every line without one takes a total too."""
    totals, previous, waiting = outcomes(fixed), None, 0
    for line in lines:
        if not line.span:
            waiting += 1
            continue
        expected = next(islice(totals_after(previous, totals), waiting, None))
        if line.span.low != expected and (previous or line.span.low not in totals):
            return False
        previous, waiting = line.span, 0
    return True
