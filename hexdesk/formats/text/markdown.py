"""The headings, tables, list items and paragraphs of a Markdown text, in one flat list.

Their text is still Markdown, as notes in hexdesk are; `plain` takes the markup off.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from hexdesk.base.markdown.parser import HIDDEN_BAR, new_parser, parse_inline, plain_words
from hexdesk.formats.text.csv_rows import Row
from hexdesk.formats.text.front_matter import front_matter_end
from hexdesk.formats.text.html_to_markdown import LINE_BREAK

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_MARKUP = re.compile(r"[\\`*_~\[<&\n]")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[\s|:]*+(?:---|[-–—][-–—\s|:]*+\Z)")  # under a table's header
_NUMBERED_ROW = re.compile(r"\|[\s*]*+[A-Z]{0,2}-?\d")  # by a roll or a hex
# No name or cell needs more, and a file full of them would take minutes to parse.
_MOST_MARKS = 400


@dataclass(frozen=True, slots=True)
class MarkdownBlock:
    """Where a block lies in its text."""

    line: int  # its first, from 1
    last_line: int


@dataclass(frozen=True, slots=True)
class MarkdownHeading(MarkdownBlock):
    """A heading of level 1 to 6."""

    level: int
    text: str


@dataclass(frozen=True, slots=True)
class MarkdownParagraph(MarkdownBlock):
    """A paragraph that is not the first of a list item."""

    text: str


@dataclass(frozen=True, slots=True)
class ListItem(MarkdownBlock):
    """The first paragraph of a list item. Whatever else the item holds follows as blocks."""

    text: str
    number: int | None  # as written; None for a bullet
    depth: int  # 0 in a list that is inside no other
    first: bool  # of its list


@dataclass(frozen=True, slots=True)
class MarkdownTable(MarkdownBlock):
    """A table, whose cells are still Markdown."""

    rows: list[Row]  # the header first, even if empty; as wide as they were written


@dataclass(frozen=True, slots=True)
class CodeBlock(MarkdownBlock):
    """Fenced or indented code. Its text is not kept."""

    language: str


def blocks(text: str) -> list[MarkdownBlock]:
    """Front matter is left out. What stands in a block quote is listed like the rest."""
    if end := front_matter_end(text):
        text = "\n" * text.count("\n", 0, end) + text[end:]
    return list(_blocks(_block_parser().parse(text)))


def _keeping_links(tokens: "Sequence[Token]") -> str:
    return "".join(at.content if at.type == "wiki_link" else plain_words([at]) for at in tokens)


def plain(text: str, words: "Callable[[Sequence[Token]], str]" = _keeping_links) -> str:
    """A name or a cell without markup other than `[[links]]`. `words` writes its inline tokens."""
    if not _MARKUP.search(text):
        return text
    if len(_MARKUP.findall(text)) > _MOST_MARKS:
        from markdown_it.common.utils import unescapeAll

        return unescapeAll(text)
    return words(parse_inline(text))


def _blocks(tokens: "list[Token]") -> Iterator[MarkdownBlock]:
    depth = -1
    for at, token in enumerate(tokens):
        if token.type.endswith(("_list_open", "_list_close")):
            depth += token.nesting
        if not token.map:
            continue
        line, last = token.map[0] + 1, token.map[1]
        if token.type == "heading_open":
            yield MarkdownHeading(line, last, int(token.tag[1]), tokens[at + 1].content)
        elif token.type == "list_item_open":
            lead = tokens[at + 2] if tokens[at + 1].type == "paragraph_open" else None
            yield ListItem(
                line,
                lead.map[1] if lead and lead.map else line,
                lead.content if lead else "",
                int(token.info) if token.info else None,
                depth,
                tokens[at - 1].type.endswith("_list_open"),
            )
        elif token.type == "paragraph_open" and tokens[at - 1].type != "list_item_open":
            yield MarkdownParagraph(line, last, tokens[at + 1].content)
        elif token.type == "table":
            yield MarkdownTable(line, last, token.meta["rows"])
        elif token.type in ("fence", "code_block"):
            yield CodeBlock(line, last, token.info.strip())


@cache
def _block_parser() -> "MarkdownIt":
    """Link definitions are no part of a key or a table, so here they are recognised and dropped."""
    parser = new_parser().enable("reference").disable(["inline", "text_join"])
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    return parser


def _table(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """The library's rule finds a table, but drops surplus cells and makes three tokens a cell.

    A typed one may also lack its rule, have one of the wrong width, or have gaps between its rows.
    """
    from markdown_it.rules_block import table

    second = state.skipEmptyLines(start + 1)
    barred = _text(state, start, end).startswith("|") and _text(state, second, end).startswith("|")
    ruled = barred and bool(_RULE.match(_text(state, second, end)))
    typed = barred and (ruled or _goes_on(state, second, end)) and not state.is_code_block(start)
    if not (typed or table(state, start, end, True)):
        return False
    if silent:
        return True
    enders = state.md.block.ruler.getRules("blockquote")
    rows = [_row(state, start)]
    line = start + 1 if typed and not ruled else second + 1
    while text := _text(state, at := state.skipEmptyLines(line), end):
        if at > line and not _goes_on(state, at, end):
            break
        if not text.startswith("|") and any(ends(state, at, end, True) for ends in enders):
            break
        rows.append(_row(state, at))
        line = at + 1
    token = state.push("table", "table", 0)
    token.map, token.meta = [start, line], {"rows": rows}
    state.line = line
    return True


def _text(state: "StateBlock", line: int, end: int) -> str:
    """Empty outside the list item or quotation that is being read."""
    if line >= end or state.sCount[line] < state.blkIndent:
        return ""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _goes_on(state: "StateBlock", line: int, end: int) -> bool:
    """Whether a line is plainly a row, and not the header of another table."""
    below = _text(state, state.skipEmptyLines(line + 1), end)
    return bool(_NUMBERED_ROW.match(_text(state, line, end))) and not (
        "|" in below and _RULE.match(below)
    )


def _row(state: "StateBlock", line: int) -> Row:
    text = state.src[state.bMarks[line] : state.eMarks[line]].strip().removeprefix("|")
    cells = _CELL_BORDER.split(LINE_BREAK.sub("\n", text))
    if not cells[-1]:
        cells.pop()
    return line + 1, [cell.strip().replace("\\|", "|").replace(HIDDEN_BAR, "|") for cell in cells]
