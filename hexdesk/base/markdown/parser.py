"""markdown-it, with a plugin for `[[links]]`. HTML is not parsed, so it stays as typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# [[target]] or [[target|alias]]. In tables, other editors escape the bar.
LINK_SYNTAX = re.compile(r"\[\[(?P<target>[^\[\]|\n]+?)(?:\\?\|(?P<alias>[^\[\]\n]*))?\]\]")
# Stands for a link's bar while blocks are parsed. markdown-it has removed any NUL by then.
HIDDEN_BAR = "\0"

_BAR = re.compile(r"(?<!\\)\|")
_CALLOUT = re.compile(r"\[!(?P<kind>[\w-]+)\][+-]?(?P<title>.*)\n?")
_TIMES = re.compile(r"(?<=\d)\*(?=d?\d)")
_STRAY_BRACKET = re.compile(rf"({LINK_SYNTAX.pattern}|\\.)|\[")
_MOST_BRACKETS = 400  # in a paragraph; markdown-it takes a second over 10,000 unclosed ones


class WikiLink(NamedTuple):
    """A `[[target|alias]]`. A token of type `wiki_link` has one as `meta["link"]`."""

    source: str
    target: str
    alias: str

    @classmethod
    def of(cls, match: re.Match[str]) -> "WikiLink":
        return cls(match[0], match["target"], match["alias"] or "")

    @property
    def words(self) -> str:
        return (self.alias or self.target).strip()


def new_parser() -> "MarkdownIt":
    """Without link definitions, which would make a line such as `[GM]: trap` disappear."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default").disable("reference")
    parser.core.ruler.before("block", "hide_link_bars", _hide_link_bars)
    parser.core.ruler.after("block", "prepare_inline", _prepare_inline)
    parser.core.ruler.after("block", "callouts", _callouts)
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.add_render_rule(
        "wiki_link", lambda renderer, *token_and_more: renderer.text(*token_and_more)
    )
    return parser


shared_parser = cache(new_parser)


@lru_cache(64)  # the selected hex's notes are shown again after every step
def parse(text: str) -> "Sequence[Token]":
    """The tokens are shared between callers: do not change them."""
    return shared_parser().parse(text)


def parse_inline(text: str) -> "Sequence[Token]":
    """For a name or a cell, in which `#` or `1.` starts no block."""
    return shared_parser().parseInline(text)[0].children or ()


def inline_texts(text: str) -> Iterator[str]:
    """Of each paragraph, heading and cell, for `parse_inline`. Code blocks have none."""
    return (token.content for token in _block_parser().parse(text) if token.type == "inline")


@cache
def _block_parser() -> "MarkdownIt":
    return new_parser().disable(["inline", "text_join"])


def plain_text(text: str) -> str:
    """The words that a reader sees, one block to a line."""
    return "\n".join(
        plain_words(token.children or [token]).rstrip("\n")
        for token in parse(text)
        if token.content
    )


def plain_words(tokens: "Iterable[Token]") -> str:
    """Inline tokens without their markup. A link or a picture gives its words."""
    return "".join(map(_words, tokens))


def _words(token: "Token") -> str:
    if token.type == "wiki_link":
        return str(token.meta["link"].words)
    if token.type == "image":
        return plain_words(token.children or ())
    return "\n" if token.type.endswith("break") else token.content


def _hide_link_bars(state: "StateCore") -> None:
    """A table would take the bar of `[[target|alias]]` for the end of a cell."""
    state.src = LINK_SYNTAX.sub(lambda link: _BAR.sub(HIDDEN_BAR, link[0]), state.src)


def _callouts(state: "StateCore") -> None:
    """Notes apps start a box with `> [!kind] Title`. The kind becomes the quotation's `info`."""
    for quote, _, first in zip(state.tokens, state.tokens[1:], state.tokens[2:], strict=False):
        if quote.type == "blockquote_open" and (mark := _CALLOUT.match(first.content)):
            title = f"**{mark['title'].strip()}**\n" if mark["title"].strip() else ""
            quote.info = mark["kind"].lower()
            first.content = (title + first.content[mark.end() :]).strip()


def _prepare_inline(state: "StateCore") -> None:
    for token in state.tokens:
        token.content = token.content.replace(HIDDEN_BAR, "|")
        if token.type == "inline" and token.content.count("[") > _MOST_BRACKETS:
            token.content = _STRAY_BRACKET.sub(lambda found: found[1] or r"\[", token.content)


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    match = LINK_SYNTAX.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.content, token.meta = match[0], {"link": WikiLink.of(match)}
    state.pos = match.end()
    return True


def _times(state: "StateInline", silent: bool) -> bool:
    """In `2d6*10 or 1d4*100` the stars multiply. CommonMark would take them for emphasis."""
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True
