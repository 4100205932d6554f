"""The random tables of a Markdown document: its tables, and its numbered lists and headings."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from hexdesk.formats.tables.columns import read_cells
from hexdesk.formats.tables.dice import (
    USUAL_SIDES,
    dice_named,
    fits,
    natural_dice,
    outcomes,
    without_dice,
)
from hexdesk.formats.tables.leading_numbers import are_rolls, lines_of
from hexdesk.formats.tables.lines import read_lines
from hexdesk.formats.tables.markup import from_markdown, title_from_markdown
from hexdesk.formats.tables.raw_table import DASHES, Findings, RawTable, TableContext
from hexdesk.formats.tables.rolls import RawRow, Span, split_roll, table_starts
from hexdesk.formats.text.markdown import (
    ListItem,
    MarkdownBlock,
    MarkdownHeading,
    MarkdownParagraph,
    MarkdownTable,
    blocks,
)

_BLOCK_ID = re.compile(r"(?:\A|\s)\^([\w-]+)\Z")
_TABLE_WORDS = re.compile(
    r"random|(?<!\w)tables?\b(?! of)|encounter|rumou?r|events|names|treasure|loot|weather|hooks",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"\*\*[^*\n]{1,80}\*\*:?(?: \([^()\n]{1,20}\))?|[^\n.,]{1,50}:")
_POINTER = re.compile(r"\broll [^.]{1,20} for a random", re.IGNORECASE)
_STEP_WORDS = re.compile(r"steps|procedure|sequence|cycle|contents|how to", re.IGNORECASE)


@dataclass
class _List:
    """Entries in the making. Whatever follows an entry, up to the next, tells more about it."""

    form: tuple[str, int]  # heading, paragraph, item or bullet; and its level or depth
    context: TableContext
    spans: list[Span] = field(default_factory=list)
    parts: list[list[str]] = field(default_factory=list)
    numbers: set[int] = field(default_factory=set)  # of its items so far

    def takes_as_detail(self, item: ListItem) -> bool:
        kind, depth = self.form
        if kind == "paragraph":
            return item.number is None
        return kind == "heading" or item.depth > depth


def read_markdown(text: str, title: str, findings: Findings) -> None:
    _Reader(title, findings).read(blocks(text))


class _Reader:
    def __init__(self, title: str, findings: Findings) -> None:
        self.findings = findings
        self.section = self.title = title
        self.outline = {0: title}  # the headings above this place, by level
        self.prose = self.earlier_prose = ""
        self.open: _List | None = None

    def read(self, found: list[MarkdownBlock]) -> None:
        for block, following in pairwise([*found, None]):
            if isinstance(block, MarkdownTable):
                self._table(
                    block, following.text if isinstance(following, MarkdownParagraph) else ""
                )
            elif isinstance(block, MarkdownHeading):
                self._heading(block)
            elif isinstance(block, ListItem):
                self._item(block)
            elif isinstance(block, MarkdownParagraph):
                self._paragraph(block)
        self._close()

    def _context(self, title: str, prose: str, line: int) -> TableContext:
        headings = tuple(name for level, name in reversed(self.outline.items()) if level)
        return TableContext(title, prose, line, headings=headings)

    def _table(self, table: MarkdownTable, after: str) -> None:
        if self.open and self.open.form[0] == "heading":
            self.title = self.open.parts[-1][0]  # a numbered chapter, not a result
            self.open = None
        self._close()
        rows, marked = [], _BLOCK_ID.match(after.partition("\n")[0].strip())
        for line, cells in table.rows:
            if len(cells) == 1 and (own := _BLOCK_ID.match(cells[0])):
                marked = own
            else:
                rows.append((line, [from_markdown(cell) for cell in cells]))
        context = self._context(self.title, self.prose, table.line)
        context = replace(context, block=marked[1] if marked else "")
        if all(sum(map(bool, cells)) <= 1 for _, cells in rows):
            self._one_column(["".join(cells) for _, cells in rows], context)
        else:
            read_cells(rows, context, self.findings)
        self.title, self.prose = self.section, ""

    def _one_column(self, cells: list[str], context: TableContext) -> None:
        head, *body = cells
        body = [cell for cell in body if cell and cell != head]
        if len(body) > 1:
            before = len(self.findings.raw_tables)
            context = replace(context, prose=f"{context.title} {head}")
            read_lines("\n".join(body), context, self.findings, pasted=True, titled=True)
            for raw in self.findings.raw_tables[before:]:
                raw.guessed = False
                raw.column = without_dice(re.sub("(?i)^dice:", "", head))

    def _heading(self, heading: MarkdownHeading) -> None:
        text = title_from_markdown(heading.text)
        if self.open and self.open.form[0] == "heading" and heading.level > self.open.form[1]:
            self.open.parts[-1].append(text)
        elif not self._entry(("heading", heading.level), text, heading.line):
            self._close()
            self.section = self.title = text or self.title
            self.outline = {at: name for at, name in self.outline.items() if at < heading.level}
            self.outline[heading.level] = self.title
            self.prose, self.earlier_prose = "", self.prose

    def _item(self, item: ListItem) -> None:
        lines = [from_markdown(_BLOCK_ID.sub("", line)) for line in item.text.split("\n")]
        text, held = " ".join(lines), self.open
        if held and held.takes_as_detail(item):
            held.parts[-1].append(text)
            return
        form = ("bullet" if item.number is None else "item"), item.depth
        if not held or held.form != form or (item.first and item.number != held.spans[-1].high + 1):
            held = self._start(form, item.line)
        number = item.number or 0
        if number in held.numbers:  # every item may be written as `1.`
            number = held.spans[-1].high + 1
        held.numbers |= {number, item.number or 0}
        held.spans.append(Span(number, number))
        held.parts.append(lines[:1])
        for line in lines[1:]:  # to Markdown, `2-3. Wolves` only goes on from the item above
            entry = split_roll(line)
            if entry and item.number is not None and entry[0].low == held.spans[-1].high + 1:
                self._entry(form, line, item.line)
            else:
                held.parts[-1][-1] += f" {line}"
        self._note_id(item.text)

    def _paragraph(self, paragraph: MarkdownParagraph) -> None:
        lines = paragraph.text.split("\n")
        if not self.open and any(len(outcomes(at)) == len(lines) for at in dice_named(self.title)):
            texts = [from_markdown(line) for line in lines]
            if not are_rolls(lines_of(texts), [])[0]:  # a line for each total
                self._start(("bullet", 0), paragraph.line).parts = [[text] for text in texts]
                self._close()
                return
        for number, line in enumerate(lines, paragraph.line):
            text = from_markdown(_BLOCK_ID.sub("", line))
            within = self.open and self.open.form[0] == "heading"
            if text and (within or not self._entry(("paragraph", 0), text, number)):
                held = self.open
                caption = _CAPTION.fullmatch(line.strip())
                if held and (within or (held.form[0] == "paragraph" and not caption)):
                    held.parts[-1].append(text)
                else:
                    self._close()
                    self.prose = f"{self.prose[-2000:]} {text}"
                    if caption and not re.search(r"\broll\b", text, re.IGNORECASE):
                        self.title = title_from_markdown(line).rstrip(":")
            self._note_id(line)

    def _note_id(self, text: str) -> None:
        if marked := _BLOCK_ID.search(text[-100:]):
            if self.open:
                self.open.context = replace(self.open.context, block=marked[1])
            self._close()

    def _entry(self, form: tuple[str, int], text: str, line: int) -> bool:
        """Take a text that starts with a roll as the next entry, or the first of a new list."""
        held = self.open if self.open and self.open.form == form else None
        entry = split_roll(text, held.spans[-1] if held else None)
        if not entry:
            return False
        held = held or self._start(form, line)
        held.spans.append(entry[0])
        held.parts.append([entry[1]])
        return True

    def _start(self, form: tuple[str, int], line: int) -> _List:
        self._close()
        title, prose = self.title, self.prose
        if form[0] == "heading":
            title = self.outline[max(level for level in self.outline if level < form[1])]
        elif not dice_named(prose) and (pointer := _POINTER.search(self.earlier_prose[-2000:])):
            # The section before says how to roll, so the list belongs to the chapter of both.
            title, prose = [title, *self.outline.values()][-2], pointer[0]
        self.open = _List(form, self._context(title, prose, line))
        return self.open

    def _close(self) -> None:
        held, self.open = self.open, None
        if held is None:
            return
        texts, kind = list(map(_joined, held.parts)), held.form[0]
        entries = _bullets(texts) if kind == "bullet" else list(zip(held.spans, texts, strict=True))
        if entries is None:
            taken = [self._take_unnumbered(texts, held.context)]
        else:
            starts = table_starts([(span, False) for span, _ in entries])
            ends = pairwise([*starts, len(entries)])
            taken = [self._take(entries[start:end], kind, held.context) for start, end in ends]
        if any(taken):
            self.title, self.prose = self.section, ""
        else:
            self.prose = " ".join([self.prose, *texts])[-4000:]

    def _take(self, entries: list[RawRow], kind: str, context: TableContext) -> bool:
        while entries and entries[0][1] in DASHES:  # a list for 2d6 must still start at 1
            del entries[0]
        spans = [span for span, _ in entries]
        rolled = len(spans) > 1 and (
            _is_rolled(spans, kind, context) or self.findings.wanted(context)
        )
        if rolled:
            self.findings.add(RawTable(context, entries))
        return rolled

    def _take_unnumbered(self, texts: list[str], context: TableContext) -> bool:
        dice = next((at for at in dice_named(context.title) if len(outcomes(at)) == len(texts)), "")
        rolled = len(texts) > 1 and bool(dice or self.findings.wanted(context, quietly=True))
        if rolled:
            totals = outcomes(dice) or range(1, len(texts) + 1)
            entries = [(Span(at, at), text) for at, text in zip(totals, texts, strict=True)]
            self.findings.add(RawTable(context, entries, dice))
        return rolled


def _bullets(texts: list[str]) -> list[RawRow] | None:
    """None unless each starts with a roll, as in `- 1-3: Wolves`."""
    lines = lines_of(texts)
    entries = [(line.span, line.rest) for line in lines if line.span]
    return entries if len(entries) == len(lines) and are_rolls(lines, [])[0] else None


def _is_rolled(spans: list[Span], kind: str, context: TableContext) -> bool:
    """Something must say so: most numbered lists are steps or chapters."""
    title = context.title
    if _STEP_WORDS.search(title):
        return False
    if dice_named(title):
        return True
    if any(fits(dice, spans) for dice in dice_named(context.prose)):
        return True
    dice = natural_dice(spans)
    ranged = any(span.low < span.high for span in spans)
    usual = max(spans).high in USUAL_SIDES[2:] and kind != "heading"
    telling = dice and (not dice.startswith("d") or dice in ("d66", "d666")) and len(spans) > 6
    return bool(dice and (ranged or telling or (usual and _TABLE_WORDS.search(title))))


def _joined(parts: list[str]) -> str:
    pieces: list[str] = []
    for at, part in enumerate(filter(None, parts)):
        if at:
            pieces.append(" " if pieces[-1][-1] in ".!?:;," else ": " if at == 1 else "; ")
        pieces.append(part)
    return "".join(pieces)
