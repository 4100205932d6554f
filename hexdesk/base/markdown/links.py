"""Finding and changing the `[[links]]` of a text. Brackets in code, or escaped, are no link."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from hexdesk.base.markdown.parser import LINK_SYNTAX, WikiLink, inline_texts, parse_inline

if TYPE_CHECKING:
    from markdown_it.token import Token

# Code, an escape, a web address or a table: all that can keep brackets from being a link.
_MAY_HIDE_LINKS = re.compile(r"[`\\<\t\r]|~~~|    |\]\(|-[ :]*\||\|[ :]*-")
# A link, even in code, or one that is broken or still being typed.
_BRACKETED = re.compile(
    rf"{LINK_SYNTAX.pattern}|\[\[(?:\[\[[^\[\]\n]*\]\]|.)*?(?:\]\]|$)", re.MULTILINE
)
_SENTENCE_START = re.compile(r"(?:\A|[.!?][\"'”’]?\s|\n)\s*[\"“‘]?\Z")
_AFTER_ARTICLE = re.compile(r"\b(?:the|an?) \Z", re.IGNORECASE)
_ARTICLE = re.compile(r"\A(?:the|an?|some) ", re.IGNORECASE)
_BLANK_LINK = "[[?]]"
SOMEWHERE = "a place"  # what players read for a link that has no words, unless they have a name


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


def for_players(text: str, names: Iterable[str] = ()) -> str:
    """A link gives its own words. Those without any take `names` in turn, never their targets."""
    if "[[" not in text:
        return text
    rest = iter(names)

    def worded(link: re.Match[str]) -> str:
        if own := _own_words(link):
            return own
        words = next(rest, SOMEWHERE) if link["target"] else SOMEWHERE
        lead = max(link.start() - 8, 0), link.start()
        if _AFTER_ARTICLE.search(text, *lead):
            return _ARTICLE.sub("", words)
        return words[:1].upper() + words[1:] if _SENTENCE_START.search(text, *lead) else words

    return _BRACKETED.sub(worded, text)


def without_targets(text: str) -> str:
    """For a copy that the party keeps. Each link without words leaves a blank for `for_players`."""
    if "[[" not in text:
        return text
    return _BRACKETED.sub(
        lambda link: _own_words(link) or (_BLANK_LINK if link["target"] else SOMEWHERE), text
    )


def wordless_targets(text: str) -> list[str]:
    """Of the links for which `for_players` takes names."""
    return [at["target"] for at in _BRACKETED.finditer(text) if at["target"] and not _own_words(at)]


def _own_words(link: re.Match[str]) -> str:
    return (link["alias"] or "").strip()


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
    starts = _link_starts(text)
    return [match for match in matches if str(match.start()) in starts]


@lru_cache(64)
def _link_starts(text: str) -> frozenset[str]:
    # Inline tokens have no positions, so each candidate carries its own through the parser.
    tagged = LINK_SYNTAX.sub(lambda match: f"[[{match.start()}:{match[0][2:]}", text)
    # One paragraph at a time, since its tokens take a hundred times its size.
    parts = (parse_inline(part) for part in inline_texts(tagged) if "[[" in part)
    return frozenset(link.target.partition(":")[0] for part in parts for link in _links_in(part))


def _links_in(tokens: "Iterable[Token]") -> Iterator[WikiLink]:
    for token in tokens:
        if token.type == "wiki_link":
            yield token.meta["link"]
        yield from _links_in(token.children or ())
