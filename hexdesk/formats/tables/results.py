"""Which columns beside the rolls are tables of their own, and which only tell more."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.tables.cells import cell_span
from hexdesk.formats.tables.dice import dice_named, without_dice
from hexdesk.formats.tables.raw_table import DASHES, LINK, PASTED, Findings, RawTable, TableContext
from hexdesk.formats.tables.rolls import RawRow, Span
from hexdesk.formats.tables.titles import word_set
from hexdesk.formats.tables.weights import repeats_rolls
from hexdesk.rules.dice import DICE

# A column under one of these tells more about the result before it.
_PROSE_WORDS = word_set("description desc effect effects detail details note notes meaning text")
_FACT_WORDS = word_set(
    "no number appearing qty quantity count amount hd hp ac morale page pg source stats cost price "
    "value weight damage duration example examples cr xp level comment comments "
    "type kind category danger threat difficulty rarity reward disposition attitude"
)
_PLAIN_HEADS = word_set("result results entry outcome text item name") | _PROSE_WORDS
_FIGURE = re.compile(rf"{DICE}|[\d.,/%+–-]+ ?\w{{0,3}}")
_EACH_COLUMN = re.compile(
    r"\b(?:each|every|per|both|all|either) (?:of the )?columns?|\broll (?:twice|separately)",
    re.IGNORECASE,
)

_Column = tuple[str, Sequence[str]]  # its heading, and its cells


def head_words(cell: str) -> set[str]:
    return set(words_of(cell[:80]))


def read_results(
    heads: list[str],
    found: list[tuple[Span, list[str]]],
    context: TableContext,
    findings: Findings,
    *,
    alone: bool,
) -> None:
    """A table for each column of results, with the columns that only tell more about it."""
    spans = [span for span, _ in found]
    roll, *heads = (LINK.sub(r"\2", head) for head in heads)
    cells = list(zip_longest(*(cells for _, cells in found), fillvalue=""))
    heads += [""] * (len(cells) - len(heads))
    faces = [Span(face, face) for face in range(1, 7)]
    if spans == faces == [cell_span(head) for head in heads]:
        entries: list[RawRow] = [
            (Span(10 * tens + units, 10 * tens + units), cell)
            for tens, (_, row) in enumerate(found, 1)
            for units, cell in enumerate(row, 1)
        ]
        findings.add(RawTable(context, entries, "d66"))
        return
    columns: list[_Column] = [at for at in zip(heads, cells, strict=True) if any(at[1])]
    columns = [at for at in columns if not repeats_rolls(*at, spans)] or columns
    results = _results(columns, context, findings)
    if len(results) > 1:
        findings.report.add("Tables split into one for each column", context.mention)
    heads = [head for head, _ in results]
    for at, (head, texts) in enumerate(results):
        if len(results) > 1 and (heads.count(head) > 1 or not head):
            head = f"{head or 'Column'} {heads[: at + 1].count(head) if head else at + 1}"
        named = head and (head.casefold() not in _PLAIN_HEADS or len(results) > 1)
        title = context.title
        if named and (len(results) > 1 or not alone):
            bare = without_dice(title) if title != PASTED else ""
            title = f"{bare}: {head}" if bare else head
        rows = [row for row in zip(spans, texts, strict=True) if row[1] or len(results) == 1]
        dice = roll if dice_named(roll) else " ".join(dice_named(context.title))
        findings.add(RawTable(replace(context, title=title), rows, dice, head if named else ""))


def _results(columns: list[_Column], context: TableContext, findings: Findings) -> list[_Column]:
    if len(columns) > 1 and _is_figures(columns[0][1]) and not _is_figures(columns[1][1]):
        columns[:2] = columns[1::-1]  # `2d6 | Wolves`
    each = bool(_EACH_COLUMN.search(context.prose[-500:]))
    guessed = _joined(columns, apart=each or None)
    if sum(not _is_figures(cells) for _, cells in columns) < 2:
        return guessed
    statement = f"{context.mention} has columns to roll separately"
    apart = findings.ask(statement, guess=len(guessed) > 1)
    return guessed if apart == (len(guessed) > 1) else _joined(columns, apart=apart)


def _joined(columns: list[_Column], *, apart: bool | None) -> list[_Column]:
    """Columns of words are all kept `apart`, or all joined; or for None, each as it looks."""
    results: list[_Column] = []
    for head, cells in columns:
        if not results:
            joins = False
        elif apart is None:
            last_head, last = results[-1]
            words = _stem(head)
            joins = not (words and words == _stem(last_head)) and _tells_more(head, cells, last)
        else:
            joins = not apart or _is_figures(cells)
        if joins:
            last_head, last = results.pop()
            cells = [_with(text, head, cell) for text, cell in zip(last, cells, strict=True)]
            head = last_head
        results.append((head, cells))
    return results


def _stem(head: str) -> list[str]:
    """The same for `Detail 1` and `Detail 2`, or `Result A` and `Result B`."""
    return [word for word in words_of(re.sub(r"\d", " ", head[:80])) if len(word) > 1]


def _tells_more(head: str, cells: Sequence[str], before: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return (
        (not head_words(head) and not cell_span(head))
        or bool(head_words(head) & (_PROSE_WORDS | _FACT_WORDS))
        or len(filled) <= len(cells) / 2
        or _is_figures(filled)
        or (len(filled) > 2 and len(set(filled)) == 1)
        or sum(map(len, filled)) > max(3 * sum(map(len, before)), 40 * len(filled))
    )


def _is_figures(cells: Sequence[str]) -> bool:
    return sum(len(cell) < 30 and bool(_FIGURE.fullmatch(cell)) for cell in cells) > len(cells) / 2


def _with(text: str, head: str, cell: str) -> str:
    if not text or cell in DASHES:
        return text or cell
    if _FIGURE.fullmatch(cell[:30]) or head_words(head) & _FACT_WORDS:
        return f"{text} ({f'{head}: ' if head else ''}{cell})"
    return f"{text} {cell}" if text[-1] in ".!?:" else f"{text}: {cell}"
