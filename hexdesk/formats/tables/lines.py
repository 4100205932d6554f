"""Plain lines, as typed in the editor or pasted from a book: with rolls in front, or without."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexdesk.campaign.stocking.tables import stock_tables
from hexdesk.formats.imported import quoted
from hexdesk.formats.tables.dice import USUAL_SIDES, dice_named, outcomes, without_dice
from hexdesk.formats.tables.leading_numbers import TextLine, are_rolls, lines_of
from hexdesk.formats.tables.numbered import REPEATED, read_numbered
from hexdesk.formats.tables.raw_table import Findings, RawTable, TableContext, heading_key
from hexdesk.formats.tables.rolls import Span, totals_after
from hexdesk.formats.tables.titles import TITLE_LENGTH, is_column_heading, is_heading

_PROSE_LENGTH = 60  # of a line, on average
_ROWS_COMPARED = 20
_DICE_FIRST = re.compile(r"\d*d\d", re.IGNORECASE)


def read_lines(
    text: str, context: TableContext, findings: Findings, *, pasted: bool, titled: bool = False
) -> None:
    """What is pasted is meant as a table. In a file, lines must look like one.

    Where the text is `titled` from outside, its first line is no title.
    """
    lines = lines_of(text.split("\n"))
    findings.check_rows(len(lines))
    for section in _sections(lines):
        numbered = [line for line in section if line.span]
        named = dice_named(" ".join(line.text for line in section[:3] if not line.span))
        rolls, sure = are_rolls(
            section, named, findings.given_dice if findings.fixed else "", pasted=pasted
        )
        if not sure:
            statement = f"Numbers in front are rolls, as in {quoted(numbered[0].text)}"
            rolls = findings.ask(statement, guess=rolls)
        if rolls:
            read_numbered(section, context, findings, pasted=pasted)
        else:
            _read_list(section, context, findings, pasted=pasted, titled=titled)


def _sections(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """A new one starts at a clear title after a gap, unless the rolls go on or start there."""
    start, numbered = 0, False
    for at, line in enumerate(lines):
        if line.after_gap and at > start + 1 and not line.span and len(lines) > at + 2:
            coming = [one for one in lines[at + 1 : at + 4] if one.span]
            # Between two numbered tables, `read_numbered` knows better where the title starts.
            again = heading_key(line.text) == heading_key(lines[start].text)
            if not (numbered and coming) and not again and _is_clear_title(lines, at):
                yield lines[start:at]
                start, numbered = at, False
        numbered |= bool(line.span) and not line.rest[:1].islower()
    if lines:
        yield lines[start:]


def _is_clear_title(lines: Sequence[TextLine], at: int) -> bool:
    line, below = lines[at], lines[at + 1 : at + 3]
    if len(line.text) > TITLE_LENGTH:
        return False
    if line.text.endswith(":") or line.underlined:
        return True
    spaced = all(one.after_gap for one in below)
    return not spaced and (is_heading(line.text) or bool(dice_named(line.text)))


def _read_list(
    lines: list[TextLine], context: TableContext, findings: Findings, *, pasted: bool, titled: bool
) -> None:
    """Lines without rolls are equally likely, unless they number the totals of known dice."""
    above, doubtful = ([], False) if titled else _take_titles(lines, findings)
    headings = {heading_key(title) for title in above}
    texts = []
    for line in lines[len(above) :]:
        if heading_key(line.text) in headings:
            findings.report.add(REPEATED, line.mention)
        else:
            texts.append(line.text)
    named = [*dice_named(" ".join(above)), *dice_named(context.prose), findings.given_dice]
    dice = next((one for one in named if len(outcomes(one)) == len(texts)), "")
    like_prose = sum(map(len, texts)) > _PROSE_LENGTH * len(texts) or len(texts) < 2
    title = next((title for title in above if without_dice(title)), context.title).rstrip(":")
    own = replace(context, title=title, line=lines[0].number)
    evident = pasted or dice or not like_prose or title.casefold() in stock_tables()
    if not texts or not (evident or (above and len(texts) > 1 and findings.wanted(own))):
        return
    totals = outcomes(findings.given_dice if findings.fixed and findings.given_dice else dice)
    entries = [
        (Span(total, total), text)
        for total, text in zip(totals_after(None, totals), texts, strict=False)
    ]
    raw = RawTable(own, entries, dice, guessed=not dice)
    if doubtful and not dice:
        raw.remark = f"counts its first line, {quoted(texts[0])}, as a row; a title ends in ':'"
    findings.add(raw)


def _take_titles(lines: list[TextLine], findings: Findings) -> tuple[list[str], bool]:
    """The lines above the rows; and whether a first line that is taken as a row may be a title."""
    first, rest = lines[0], lines[1:]
    if not rest or len(first.text) > TITLE_LENGTH:
        return [], False
    above = [first.text]
    if len(rest) > 1 and is_column_heading(rest[0].text):
        above.append(rest.pop(0).text)
    if first.text.endswith(":") or first.underlined:
        return above, False
    guess = len(above) > 1 or _is_title(first, rest)
    if findings.ask(f"{quoted(first.text)} is a title, not a row", guess=guess):
        findings.report.add("First lines taken as titles", quoted(first.text))
        return above, False
    return [], len(lines) not in USUAL_SIDES and len(rest) in USUAL_SIDES[1:]


def _is_title(first: TextLine, rest: list[TextLine]) -> bool:
    """It is set off from the rows, names their dice, or reads like a heading, unlike them."""
    rows = [line.text for line in rest if heading_key(line.text) != heading_key(first.text)]
    sample = rows[:_ROWS_COMPARED]
    if len(rows) < 2:
        return False
    if rest[0].after_gap and not any(line.after_gap for line in rest[1:]):
        return True
    if any(len(outcomes(dice)) == len(rows) for dice in dice_named(first.text)):
        # Among rows with dice, `d6 Smells` is a title, but `d6 wolves` and `Wolves (d6)` are not.
        leads = _DICE_FIRST.match(first.text) and not without_dice(first.text)[:1].islower()
        if leads or len(rows) in USUAL_SIDES[2:] or not any(map(dice_named, sample)):
            return True
    if first.text.isupper() and len(first.text) > 3 and not any(map(str.isupper, sample)):
        return True
    if first.text.endswith("?") and not any(row.endswith("?") for row in sample):
        return True
    short = (row for row in sample if len(row.split()) == 1)
    return is_heading(first.text, likely=len(rows) + 1 not in USUAL_SIDES[2:]) and not any(
        is_heading(row, likely=True) for row in short
    )
