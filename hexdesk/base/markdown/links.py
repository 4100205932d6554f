"""Finding and changing the `[[links]]` of a text. Brackets in code, or escaped, are no link."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from hexdesk.base.markdown.parser import LINK_SYNTAX, WikiLink, parse

if TYPE_CHECKING:
    from markdown_it.token import Token

# Code, an escape, a web address or a table: all that can keep brackets from being a link.
_MAY_HIDE_LINKS = re.compile(r"[`\\<\t\r]|~~~|    |\]\(|-[ :]*\||\|[ :]*-")
_UNFINISHED = re.compile(r"\[\[.*?(?:\]\]|$)", re.MULTILINE)
UNNAMED = "(unknown)"  # what players read for a link that has no words of its own


def find_links(text: str) -> list[WikiLink]:
    return [WikiLink.of(match) for match in _matches(text)]


def split_at_links(text: str) -> Iterator[str | WikiLink]:
    """The whole text, in order, as links and what lies between them."""
    done = 0
    for match in _matches(text):
        yield text[done : match.start()]
        yield WikiLink.of(match)
        done = match.end()
    yield text[done:]


def for_players(text: str) -> str:
    """A link gives only its own words, so nothing depends on the page that it leads to.

    That holds in code too, and for a link that is still being typed.
    """
    if "[[" not in text:
        return text
    worded = LINK_SYNTAX.sub(lambda link: (link["alias"] or "").strip() or UNNAMED, text)
    return _UNFINISHED.sub(UNNAMED, worded)


def retarget_links(text: str, new_target: Callable[[str], str]) -> str:
    """Nothing else in the text changes."""
    return "".join(
        part.source.replace(part.target, new_target(part.target), 1)
        if isinstance(part, WikiLink)
        else part
        for part in split_at_links(text)
    )


def _matches(text: str) -> list[re.Match[str]]:
    matches = list(LINK_SYNTAX.finditer(text))
    if not (matches and _MAY_HIDE_LINKS.search(text)):  # parsing is a hundred times slower
        return matches
    # Inline tokens have no positions, so each candidate carries its own through the parser.
    tagged = LINK_SYNTAX.sub(lambda match: f"[[{match.start()}:{match[0][2:]}", text)
    starts = {link.target.partition(":")[0] for link in _links_in(parse(tagged))}
    return [match for match in matches if str(match.start()) in starts]


def _links_in(tokens: "Iterable[Token]") -> Iterator[WikiLink]:
    for token in tokens:
        if token.type == "wiki_link":
            yield token.meta["link"]
        yield from _links_in(token.children or ())
