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
_MOST_BRACKETS = 4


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
    keys = set()
    for text in texts:
        for link in LINK_SYNTAX.finditer(text) if "[[" in text else ():
            for name, qualifier in readings(link["target"]):
                keys.add(name)
                if qualifier:
                    keys.add(QUALIFIED)
                elif _NUMBER.fullmatch(name):
                    keys.add(NUMBERED)
    return keys
