"""How the target of a link is read: a name, perhaps with a qualifier, as in `Old Mill (0304)`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hexdesk.base.markdown.parser import LINK_SYNTAX
from hexdesk.base.text import folded

# Besides under its names, a link is indexed under these. No name is equal to either.
QUALIFIED, NUMBERED = "[qualified]", "[numbered]"

_UNLINKABLE = str.maketrans("[]|\\`", "()/ '")
_NUMBER = re.compile(r"[a-z]{0,4}[-\d .,/:]*\d")
_PLAIN = re.compile(r"[^#/(.]*")
_MOST_BRACKETS = 4


@lru_cache(1 << 10)
def linkable(name: str) -> str:
    """A name as it can stand within a link."""
    return " ".join(name.translate(_UNLINKABLE).split())


def comparable(name: str) -> str:
    return folded(linkable(name))


def qualified(name: str, qualifier: str) -> str:
    return f"{linkable(name)} ({linkable(qualifier)})" if qualifier else linkable(name)


@lru_cache(1 << 14)
def readings(target: str) -> tuple[tuple[str, str], ...]:
    """Each name and qualifier that a target could be, comparable, the most literal first.

    Notes apps also write `Folder/Name#Heading`, which is read as the name.
    """
    whole = comparable(target)
    if whole and _PLAIN.fullmatch(whole):
        return ((whole, ""),)
    page = whole.rpartition("#")[0].strip() or whole
    forms = dict.fromkeys((whole, page, page.rpartition("/")[2].strip().removesuffix(".md")))
    return tuple(reading for form in forms if form for reading in _splits(form))


def _splits(form: str) -> Iterator[tuple[str, str]]:
    yield form, ""
    if form.endswith(")"):
        for bracket in reversed(list(re.finditer(r" \(", form))[-_MOST_BRACKETS:]):
            yield form[: bracket.start()], form[bracket.end() : -1]


def link_keys(*texts: str) -> set[str]:
    """What to index texts under. It takes whatever looks like a link, and so parses nothing."""
    links = LINK_SYNTAX.findall("\n".join(texts))
    return {key for target, _ in links for key in _keys(target)}


@lru_cache(1 << 14)
def _keys(target: str) -> tuple[str, ...]:
    keys = []
    for name, qualifier in readings(target):
        keys.append(name)
        if qualifier or _NUMBER.fullmatch(name):
            keys.append(QUALIFIED if qualifier else NUMBERED)
    return tuple(keys)
