"""Lines with rolls in front, such as `2-4 Wolves (2d6)`, and the lines between them."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, takewhile

from hexdesk.formats.tables.dice import dice_named, fits, natural_dice, outcomes, without_dice
from hexdesk.formats.tables.leading_numbers import TextLine
from hexdesk.formats.tables.raw_table import Findings, RawTable, TableContext, heading_key
from hexdesk.formats.tables.rolls import (
    RawRow,
    Span,
    chained,
    follows,
    split_roll,
    table_starts,
    totals_after,
)
from hexdesk.formats.tables.titles import TITLE_LENGTH, is_column_heading, is_heading

REPEATED = "Repeated headings and page numbers, left out"
_DIE_FIRST = re.compile(r"(?:roll|die|dice) |1?[dw](?:\d+|%)", re.IGNORECASE)
_BROKEN_OFF = re.compile(r"(?:[,;:(]|\w-|\s(?:a|an|the|of|and|or|with|by|to|in|for|from))\Z")
_PAGE = re.compile(r"(?:page|p\.) ?\d+(?: of \d+)?", re.IGNORECASE)
_LONGEST_HALF, _TALLEST_HALF = 200, 500  # in letters, and in rows
_SHORTEST_WRAPPED = 30
_LOWEST_HEX_NUMBER = 100


@dataclass
class _Row:
    """A line with a roll, and the lines without one that come after it."""

    span: Span
    line: TextLine
    below: list[TextLine] = field(default_factory=list)


def read_numbered(
    lines: list[TextLine], outer: TableContext, findings: Findings, *, pasted: bool
) -> None:
    above, rows = _rows(lines, outcomes(findings.given_dice))
    headed = [False, *(bool(row.below) for row in rows)]
    starts = table_starts([(row.span, at) for row, at in zip(rows, headed, strict=False)])
    for start, end in pairwise([*starts, len(rows)]):
        between = rows[end - 1].below
        cut = _title_start(between) if end < len(rows) else len(between)
        rows[end - 1].below = between[:cut]
        _Table(above, rows[start:end], findings).read(outer, pasted=pasted)
        above = between[cut:]


def _rows(lines: list[TextLine], totals: list[int]) -> tuple[list[TextLine], list[_Row]]:
    """The lines before the first roll, and the rows."""
    numbered = [(line, line.span) for line in lines if line.span]
    spans = [span for _, span in numbered]
    # Where the dice give no 0, a first row of 00 is their highest.
    if spans[0] == Span(0, 0) and totals[-1:] in ([10], [100], [1000]) and totals[0] > 0:
        spans[0] = Span(totals[-1], totals[-1])
    uses = Counter(span.low for span in spans)
    plain_style = 2 * sum(line.like_a_count for line, _ in numbered) >= len(spans)
    rolls = iter(zip(spans, chained(spans), [*spans[1:], None], strict=True))
    above: list[TextLine] = []
    rows: list[_Row] = []
    for line in lines:
        span, linked, following = next(rolls) if line.span else (None, False, None)
        if span and rows and not line.marked and not follows(rows[-1].span, span):
            # A line of words may start with a number too: then the next roll skips over it.
            skipped = following and follows(rows[-1].span, following)
            odd = line.like_a_count and not plain_style
            wrapped = odd or _BROKEN_OFF.search(rows[-1].line.rest[-10:]) or not linked
            twice = uses[span.low] > 1 and line.like_a_count and span != rows[-1].span
            if (skipped and (wrapped or twice or not line.rest)) or (odd and not linked):
                span = None
        if span:
            rows.append(_Row(span, line))
        else:
            (rows[-1].below if rows else above).append(line)
    return above, rows


def _title_start(between: list[TextLine]) -> int:
    """Of the lines between two tables, those after a gap are the title, or else the last one."""
    gap = next((at for at, line in enumerate(between) if line.after_gap), None)
    if gap is not None:
        return gap
    headed = len(between) > 1 and is_column_heading(between[-1].text)
    return max(len(between) - 1 - headed, 0)


class _Table:
    """A line without a roll takes the next total if that is free, or else is part of a row."""

    def __init__(self, above: list[TextLine], rows: list[_Row], findings: Findings) -> None:
        self.above, self.rows, self.findings = above, rows, findings
        self.entries: list[RawRow] = []
        self.wraps = False  # whether any row has run over several lines
        self.named = dice_named(" ".join(line.text for line in above))
        spans = [row.span for row in rows]
        known = [*self.named[::-1], findings.given_dice]
        self.full = any(fits(dice, spans) for dice in self.named)
        self.natural = natural_dice(spans)
        fitting = (dice for dice in known if fits(dice, spans))
        fixed = findings.given_dice if findings.fixed else ""
        self.dice = fixed or next(fitting, "") or self.natural or next(filter(None, known), "")
        self.totals = outcomes(self.dice)

    def read(self, outer: TableContext, *, pasted: bool) -> None:
        self._take_first_rows()
        headings = {heading_key(line.text) for line in self.above}
        lows = sorted(row.span.low for row in self.rows)
        following = dict(pairwise(lows))
        for row in self.rows:
            self.entries.append((row.span, " ".join(row.line.rest.split())))
            below = [line for line in row.below if not self._is_repeated(line, headings)]
            if below and row is self.rows[-1] and row.span.low == lows[-1]:
                self._take_last_lines(below)
            elif below:
                self._take_lines(below, following.get(row.span.low, 0))
        self._split_halves()

        short = [line.text for line in self.above if len(line.text) <= TITLE_LENGTH]
        titles = [title for title in short if without_dice(title)]
        # Under the title there may be a heading such as `d6 Result`.
        better = [at for at in titles if not (_DIE_FIRST.match(at) or is_column_heading(at))]
        title = (better or titles or [outer.title])[-1].rstrip(":")
        prose = " ".join([outer.prose, *(line.text for line in self.above)])
        context = replace(outer, title=title, prose=prose, line=self.rows[0].line.number)
        spans = [span for span, _ in self.entries]
        given = self.findings.given_dice
        meant = dice_named(prose) or given or (pasted and min(spans).low < _LOWEST_HEX_NUMBER)
        worded = given or any(text for _, text in self.entries)
        if (worded and (meant or natural_dice(spans))) or self.findings.wanted(context):
            self.findings.add(RawTable(context, self.entries, " ".join(short[-2:])))
            for line in self.above:
                if line.text.rstrip(":") != title and not dice_named(line.text):
                    self.findings.report.add("Words above a table, left out", line.mention)

    def _is_repeated(self, line: TextLine, headings: set[str]) -> bool:
        text = line.text
        page = text.isdecimal() or _PAGE.fullmatch(text)
        if repeated := heading_key(text) in headings or is_column_heading(text) or bool(page):
            self.findings.report.add(REPEATED, line.mention)
        return repeated

    def _take_first_rows(self) -> None:
        lowest = min(row.span for row in self.rows)
        if lowest.open_below or self.full or not self.above:
            return
        free = self._free(None, lowest.low, len(self.above) + 1)
        lines = self.above[len(self.above) - len(free) :]
        if 0 < len(free) <= len(self.above) and not any(map(_is_title, lines)):
            del self.above[-len(free) :]
            self._take_as_rows(lines, free)

    def _take_lines(self, lines: list[TextLine], following: int) -> None:
        free = self._free(self.entries[-1][0], following, len(lines))
        first, goes_on = lines[0], self._goes_on(lines[0])
        if len(free) == len(lines) and not goes_on:
            self._take_as_rows(lines, free)
        elif len(lines) == 1 and not goes_on and first.raw[0].isupper() and is_heading(first.text):
            self.findings.report.add(REPEATED, first.mention)
        else:
            self._join(lines)

    def _take_last_lines(self, lines: list[TextLine]) -> None:
        adjoining = list(takewhile(lambda line: not line.after_gap, lines))
        if adjoining and (self.wraps or self._goes_on(lines[0])):
            self._join(adjoining)
            lines = lines[len(adjoining) :]
        if not lines:
            return
        set_off = lines[0].after_gap and not self.rows[-1].line.after_gap
        afterword = self.full or bool(self.natural and set_off and len(lines[0].text.split()) > 4)
        if afterword and not self.findings.ask(f"{lines[0].mention} is a row", guess=False):
            self.findings.report.add("Words below a table, left out", lines[0].mention, len(lines))
        else:
            totals = totals_after(self.entries[-1][0], self.totals)
            self._take_as_rows(lines, list(islice(totals, len(lines))))

    def _free(self, previous: Span | None, following: int, most: int) -> list[int]:
        totals = totals_after(previous, self.totals)
        return list(islice(takewhile(lambda total: total < following, totals), most))

    def _goes_on(self, line: TextLine) -> bool:
        text = self.entries[-1][1]
        wrapped = len(text) >= _SHORTEST_WRAPPED and line.raw[0].islower()
        return not text or wrapped or line.raw[0] == "(" or bool(_BROKEN_OFF.search(text[-10:]))

    def _take_as_rows(self, lines: list[TextLine], totals: list[int]) -> None:
        for line, total in zip(lines, totals, strict=True):
            self.entries.append((Span(total, total), line.text))
            self.findings.report.add("Lines without a roll, given the next total", line.mention)

    def _join(self, lines: list[TextLine]) -> None:
        span, text = self.entries[-1]
        if not self._goes_on(lines[0]):
            self.findings.report.add("Lines joined to the row above", lines[0].mention)
        self.entries[-1] = span, " ".join([text, *(line.text for line in lines)]).strip()
        self.wraps = True

    def _split_halves(self) -> None:
        """A table printed in two halves pastes as `1 Wolves 4 Orcs`, `2 Bears 5 Elves`."""
        spans = [span for span, _ in self.entries]
        known = [*self.named, self.findings.given_dice]
        if not 3 <= len(spans) <= _TALLEST_HALF or any(fits(dice, spans) for dice in known):
            return
        left, right = [], []
        for span, text in self.entries:
            if not (cut := _cut_at_next(text, spans[-1])):
                return
            left.append((span, cut[0]))
            right.append(cut[1])
            spans.append(cut[1][0])
        if natural_dice(spans):
            self.entries = left + right


def _is_title(line: TextLine) -> bool:
    text = line.text
    return line.underlined or text.endswith(":") or is_heading(text) or bool(dice_named(text))


def _cut_at_next(text: str, previous: Span) -> tuple[str, RawRow] | None:
    """The text before the roll that comes after `previous`, and that roll's entry."""
    for gap in re.finditer(r" (?=\d)", text[:_LONGEST_HALF]):
        entry = split_roll(text[gap.end() :], previous)
        if entry and entry[0].low == previous.high + 1 and entry[1]:
            return text[: gap.start()], entry
    return None
