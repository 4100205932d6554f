"""Finding the random tables in rows of cells, from a sheet or a Markdown table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from hexdesk.base.errors import Refusal
from hexdesk.formats.imported import on_line
from hexdesk.formats.tables.cells import cell_span, cell_spans
from hexdesk.formats.tables.dice import dice_named, fits, natural_dice, outcomes, without_dice
from hexdesk.formats.tables.raw_table import DASHES, PASTED, Findings, TableContext, heading_key
from hexdesk.formats.tables.results import head_words, read_results
from hexdesk.formats.tables.rolls import Span, chained, table_starts
from hexdesk.formats.tables.titles import word_set
from hexdesk.formats.tables.weights import WEIGHT_WORDS, with_rolls_for_weights
from hexdesk.formats.text.csv_rows import Row
from hexdesk.formats.text.workbooks import MAX_COLUMNS

_ROLL_WORDS = word_set("roll rolls rolled die dice d wurf würfel jet dé dés dado dados tirada tiro")
_COUNT_WORDS = word_set("no nr n num number result range total")
_NOT_ROLL_WORDS = word_set("level lvl tier cr hd hp score age day days hex rank year distance size")
_LOW_WORDS, _HIGH_WORDS = word_set("min from low"), word_set("max to high")
_ABOUT_THE_FILE = re.compile(r"# \w+: ")  # as in `# Exported: 2024-05-01`
_MOST_CELLS = 600_000
_WIDEST_SHARED = 40


def read_cells(rows: Sequence[Row], context: TableContext, findings: Findings) -> None:
    """The rows may hold several tables, one under another or side by side."""
    rows = _trimmed(rows, findings)
    if not rows:
        return
    if _read_shared_results(rows, context, findings):
        return
    shapes = (_joined_bounds(rows), with_rolls_for_weights(rows), _transposed(rows))
    parts = next(filter(None, (list(_parts(shaped, context)) for shaped in shapes)), [])
    for own_context, head, body in parts:
        _read_part(head, body, own_context, findings)
    if not parts and len(rows) > 2:
        _read_without_rolls(rows, context, findings)


def _read_without_rolls(rows: list[Row], context: TableContext, findings: Findings) -> None:
    """Under a heading, rows that are equally likely, or that number the totals of named dice."""
    head = rows[0][1]
    body = [cells for _, cells in rows[1:] if cells != head]
    dice = next((at for at in dice_named(context.title) if len(outcomes(at)) == len(body)), "")
    if body and (dice or findings.wanted(context)):
        totals = outcomes(dice) or range(1, len(body) + 1)
        found = [(Span(total, total), cells) for total, cells in zip(totals, body, strict=True)]
        read_results([dice, *head], found, context, findings, alone=True)


def _trimmed(rows: Sequence[Row], findings: Findings) -> list[Row]:
    """Without empty rows and columns, and all of one width."""
    rows = [(line, cells) for line, cells in rows if any(cells)]
    used = sorted({at for _, cells in rows for at, cell in enumerate(cells[:MAX_COLUMNS]) if cell})
    findings.check_rows(len(rows))
    if len(rows) * len(used) > _MOST_CELLS:
        raise Refusal(f"a table has too many cells; the limit is {_MOST_CELLS:,}")
    return [(line, [cells[at] if at < len(cells) else "" for at in used]) for line, cells in rows]


def _says_roll(cell: str) -> bool:
    short = len(cell) <= 60
    return short and bool(dice_named(cell) or cell == "%" or head_words(cell) & _ROLL_WORDS)


def _read_shared_results(rows: list[Row], context: TableContext, findings: Findings) -> bool:
    """Neighbouring columns of rolls, such as one for each terrain, that share their results."""
    top = next((top for top, (_, cells) in enumerate(rows[:5]) if sum(map(bool, cells)) > 2), None)
    if top is None or len(rows[0][1]) > _WIDEST_SHARED:
        return False
    head, body = rows[top][1], rows[top + 1 :]
    roll_columns = {
        at: rolls_by_row
        for at in range(len(head))
        if (rolls_by_row := _consecutive_rolls(body, at))
    }
    dice = {natural_dice(list(rolls_by_row.values())) for rolls_by_row in roll_columns.values()}
    if (
        not 1
        < len(roll_columns)
        == max(roll_columns, default=0) - min(roll_columns, default=0) + 1
        < len(head)
    ):
        return False
    if None in dice or (len(dice) > 1 and not all(_says_roll(head[at]) for at in roll_columns)):
        return False
    if len({tuple(rolls_by_row.items()) for rolls_by_row in roll_columns.values()}) == 1:
        return False  # a figure that happens to equal the roll
    results = [at for at in range(len(head)) if at not in roll_columns]
    for at, rolls_by_row in roll_columns.items():
        titles = (
            without_dice(context.title) if context.title != PASTED else "",
            without_dice(head[at]),
        )
        own = replace(context, title=": ".join(filter(None, titles)) or context.title)
        found = [
            (span, [body[row][1][one] for one in results]) for row, span in rolls_by_row.items()
        ]
        read_results([head[at], *(head[one] for one in results)], found, own, findings, alone=True)
    for row, (line, cells) in enumerate(body):
        if not any(row in rolls_by_row for rolls_by_row in roll_columns.values()):
            findings.report.add("Rows without a roll, left out", on_line(line, " ".join(cells)))
    findings.report.add("Tables split into one for each column", context.mention)
    return True


def _consecutive_rolls(body: list[Row], at: int) -> dict[int, Span]:
    """By row, a column's rolls. Empty unless each follows on from the last, but for dashes."""
    spans: dict[int, Span] = {}
    previous = None
    for row, (_, cells) in enumerate(body):
        if cells[at] not in DASHES:
            span = cell_span(cells[at], previous)
            if not span or (previous and span.low != previous.high + 1):
                return {}
            spans[row] = previous = span
    return spans if len(spans) > 1 else {}


def _joined_bounds(rows: list[Row]) -> list[Row]:
    """Columns headed From and To become one."""
    for top, (_, head) in enumerate(rows[:5]):
        for at, (low, high) in enumerate(pairwise(head)):
            if low.casefold() in _LOW_WORDS and high.casefold() in _HIGH_WORDS:
                rolls = ["-".join(filter(None, cells[at : at + 2])) for _, cells in rows]
                rolls[top] = "Roll"
                return [
                    (line, [*cells[:at], roll, *cells[at + 2 :]])
                    for (line, cells), roll in zip(rows, rolls, strict=True)
                ]
    return rows


def _transposed(rows: list[Row]) -> list[Row]:
    """For rolls that run along the top."""
    if len(rows) > 12:
        return []
    return [(rows[0][0], list(cells)) for cells in zip(*(cells for _, cells in rows), strict=True)]


def _roll_column(rows: list[Row]) -> int | None:
    """The column of rolls under the highest heading that says so, or else one at the left."""
    headed, unheaded = [], []
    for at in range(len(rows[0][1])):
        filled = [(top, cells[at]) for top, (_, cells) in enumerate(rows[:400]) if cells[at]]
        spans = cell_spans(cell for _, cell in filled)
        rolls = [index for index, span in enumerate(spans) if span]
        if rolls and len(rolls) >= len(filled) * 0.3:
            top, head = filled[rolls[0] - 1] if rolls[0] else (0, "")
            above = {cell.casefold() for _, cell in filled[: rolls[0]]}
            if _says_roll(head):
                headed.append((top, at))
            elif at <= 1 and len(rolls) > 1 and above.isdisjoint(WEIGHT_WORDS):
                linked = sum(chained([span for span in spans if span]))
                if at == 0 or 2 * linked > len(rolls):  # not so in `Wolves, 3` and `Bears, 12`
                    unheaded.append((0, at))
    return min(headed or unheaded)[1] if headed or unheaded else None


def _parts(
    rows: list[Row], context: TableContext
) -> Iterator[tuple[TableContext, list[str], list[Row]]]:
    """A new table starts where, after a heading, the rolls start again."""
    at = _roll_column(rows) if rows else None
    if at is None:
        return
    starts = list(_starts(cell_spans(cells[at] for _, cells in rows)))
    for (top, first), end in zip(starts, [*(top for top, _ in starts[1:]), len(rows)], strict=True):
        above, head = rows[top:first], [""] * len(rows[0][1])
        if above and (sum(map(bool, above[-1][1])) > 1 or not without_dice(above[-1][1][at][:200])):
            head = above.pop()[1]
        lines = (" ".join(filter(None, cells)) for _, cells in above)
        titles = [line for line in lines if not _ABOUT_THE_FILE.match(line)]
        own = replace(context, line=rows[top][0])
        if titles:
            title = next((title for title in titles if len(title) <= 80), context.title)
            own = replace(own, title=title, prose=" ".join([context.prose, *titles]))
        yield own, head, rows[first:end]


def _starts(spans: list[Span | None]) -> Iterator[tuple[int, int]]:
    """For each table in a column, the first row after the table before, and its first roll."""
    rolls = [(index, span) for index, span in enumerate(spans) if span]
    tops = [0, *(index + 1 for index, _ in rolls)]
    headed = [(span, index > top) for (index, span), top in zip(rolls, tops, strict=False)]
    for at in table_starts(headed):
        yield tops[at], rolls[at][0]


def _read_part(head: list[str], body: list[Row], context: TableContext, findings: Findings) -> None:
    headings = {heading_key(" ".join(filter(None, head))), heading_key(context.title)}
    body = [
        (line, cells)
        for line, cells in body
        if any(map(cell_span, cells)) or heading_key(" ".join(filter(None, cells))) not in headings
    ]
    columns = [list(cells) for cells in zip(*(cells for _, cells in body), strict=True)]
    first = _roll_column([(0, head), *body])
    if first is None:
        _read_without_rolls([(0, head), *body], context, findings)
        return
    starts = [first]
    for at in range(first + 2, len(head) - 1):
        if at > starts[-1] + 1 and _is_another_roll(
            head[at], head[first], columns[at], columns[first]
        ):
            starts.append(at)
    lines = [line for line, _ in body]
    groups: list[tuple[list[str], list[tuple[Span, list[str]]]]] = []
    strays = []
    for start, end in pairwise([*starts, len(head)]):
        results = [*range(start if start == first else 0), *range(start + 1, end)]
        heads = [head[start], *(head[at] for at in results)]
        found: list[tuple[Span, list[str]]] = []
        for index, span in enumerate(cell_spans(columns[start])):
            cells = [columns[at][index] for at in results]
            if span:
                found.append((span, cells))
            elif found and not columns[start][index]:  # a cell that spans several rows
                found[-1][1][:] = [
                    f"{a} {b}".strip() for a, b in zip(found[-1][1], cells, strict=True)
                ]
            elif columns[start][index] not in ("", head[start]):
                strays.append(on_line(lines[index], f"{columns[start][index]} {' '.join(cells)}"))
        if groups and found and found[0][0].low > groups[-1][1][-1][0].high:  # a second half
            groups[-1][1].extend(found)
        elif found and results:
            groups.append((heads, found))
    groups = [group for group in groups if any(any(cells) for _, cells in group[1])]
    rolled = [group for group in groups if _is_rolled(group[0][0], group[1], context)]
    if groups and not rolled and findings.wanted(context):
        rolled = groups
    for heads, found in rolled:
        read_results(heads, found, context, findings, alone=len(rolled) == 1)
    for stray in strays if rolled else ():
        findings.report.add("Rows without a roll, left out", stray)


def _is_another_roll(head: str, first_head: str, cells: list[str], first: list[str]) -> bool:
    spans = cell_spans(filter(None, cells))
    if not spans or sum(map(bool, spans)) < 0.8 * len(spans):
        return False
    highest = max((span.high for span in cell_spans(first) if span), default=0)
    goes_on = spans[0] is not None and 0 < spans[0].low - highest <= 5
    return _says_roll(head) or (head == first_head and (bool(head) or goes_on))


def _is_rolled(head: str, found: list[tuple[Span, list[str]]], context: TableContext) -> bool:
    spans, words = [span for span, _ in found], head_words(head)
    if _says_roll(head):
        return True
    if words & _NOT_ROLL_WORDS:
        return False
    if any(fits(dice, spans) for dice in dice_named(f"{context.prose} {context.title}")):
        return True
    ranged = any(span.low < span.high for span in spans)
    return (words <= _COUNT_WORDS or ranged) and natural_dice(spans) is not None
