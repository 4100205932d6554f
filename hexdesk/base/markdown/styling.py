"""Which parts of a line of Markdown are what, so that an editor can style it as it is typed."""

from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.base.markdown.parser import parse, parse_inline


class Stretch(NamedTuple):
    """`role` is a tag (h1, blockquote, strong, em, s, code, img), or link, table or mark."""

    start: int
    end: int
    role: str


def stretches(line: str) -> Iterator[Stretch]:
    """Later ones lie within or over earlier ones."""
    if line.lstrip().startswith("|"):
        yield Stretch(0, len(line), "table")
        yield from (Stretch(at, at + 1, "mark") for at, letter in enumerate(line) if letter == "|")
        yield from _inline(line, 0)
        return
    start = len(line)
    for token in parse(line.lstrip()):
        if token.type in ("heading_open", "blockquote_open"):
            yield Stretch(0, len(line), token.tag)
        elif token.type == "inline" and token.content:
            start = max(line.rfind(token.content), 0)
    yield Stretch(0, start, "mark")
    yield from _inline(line, start)


def _inline(line: str, at: int) -> Iterator[Stretch]:
    """Tokens have no positions, so each is looked for from where the one before it ended."""
    opened: list[int] = []
    for token in parse_inline(line[at:]):
        if token.type == "text":
            at += len(token.content)
            continue
        first, last = {
            "wiki_link": (token.content, ""),
            "image": ("![", ")"),
            "code_inline": (token.markup, token.markup),
        }.get(token.type, (token.markup if token.tag != "a" else "", ""))
        if not first or (start := line.find(first, at)) < 0:
            continue
        at = max(line.find(last, start + len(first)), start) + len(last)
        if token.nesting > 0:
            opened.append(at)
        elif token.nesting < 0 and opened:
            yield Stretch(opened.pop(), start, token.tag)
        yield Stretch(start, at, "mark" if token.nesting else token.tag or "link")
