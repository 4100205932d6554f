"""The first line of an entry in a written key: its hex number, in the document's own style."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from hexdesk.formats.text import markdown

_REFERENCE = r"(-?\d{1,4}[.,]-?\d{1,4}|\d{1,8}|[A-Z]{1,3}-?\d{1,4})"
# After a space, only a number that starts like the first is a hex: `0304, 2000 orcs` is one.
_SEVERAL = r"(?P<several>(?P<tens>\d)\d{3}(?:[-–/]\d{4}|(?:, ?| & | and )(?P=tens)\d{3}){1,50})"
# `3, 4`, but not `12, 40 orcs`.
_SPACED = r"-?\d{1,3} ?, -?\d{1,3}(?!\d| [a-z]+(?: |\.|$))"
_OPENING = re.compile(
    r"(?:[-*+•] +)?(?P<bold>\*\*|__)?[\[(#]{0,2}(?P<hex>(?i:hex)[ #:(\[]{0,3})?"
    rf"(?P<name>{_SEVERAL}|(?(hex)\d\d?[-x×/]\d\d?|(?!))|{_SPACED}|{_REFERENCE})"
    r"(?![^\W_]|[-–/'’]\w|[.,]\d|%)(?P<gap>[\])*_\s.:：、,|–—-]{0,40})"
)
_CLOSING = re.compile(rf"(.{{1,80}}?) *[(\[](?:(?i:hex) )?({_SPACED}|{_REFERENCE})[)\]]")
_AMOUNT = re.compile(r"(?:[gscxep]p|gold|silver|copper|coins|ft|feet|yards|miles|years|lbs?)\b")
_FULL_NUMBER = re.compile(r"\d{4}|\d{6}|-?\d\d+\.-?\d\d+")
_PAIR = re.compile(r"-?\d{1,3} ?, ?-?\d\d?")
_LONG_SERIES = 50  # this many short numbers, and 101 is the next of them


class NumberStyle(Enum):
    """The ways to number entries. One document keeps to one."""

    HEX = auto()  # 0304, 03.04, Hex 12
    SHORT_HEX = auto()  # 304
    PAIR = auto()  # 3,4
    LETTERED = auto()
    SERIAL_HEADING = auto()
    SERIAL = auto()


class EntryOpening(NamedTuple):
    """The first line of an entry."""

    name: str
    rest: str
    level: int  # of a heading, or 0


def is_hex_number(text: str) -> bool:
    return bool(_FULL_NUMBER.fullmatch(text) or _PAIR.fullmatch(text))


def opening_words(line: str) -> str | None:
    """What follows the hex number on a line that starts with one."""
    opening = opening_of(line, 0)
    return opening[1].rest if opening and opening[0] is NumberStyle.HEX else None


def chosen_openings(
    found: Mapping[NumberStyle, dict[int, EntryOpening]], *, serials: bool
) -> tuple[dict[int, EntryOpening], str]:
    """Those in the one style that the document uses, and the heading for their numbers."""
    series = found[NumberStyle.SERIAL_HEADING] or found[NumberStyle.SERIAL]
    short = found[NumberStyle.SHORT_HEX]
    numbered = found[NumberStyle.HEX]
    if sure := [entry for entry in numbered.values() if entry.name[0] == "0" or entry.level]:
        if not any(entry.rest[:1].islower() for entry in sure):  # "2000 orcs camp here"
            numbered = {at: one for at, one in numbered.items() if not one.rest[:1].islower()}
        headed = {at: entry for at, entry in short.items() if entry.level}
        return numbered | headed, "hex"
    if found[NumberStyle.SERIAL_HEADING] and not any(entry.level for entry in short.values()):
        numbered = short = {}
    if (numbered or short) and len(series) < _LONG_SERIES:
        return numbered | short, "hex"
    if found[NumberStyle.PAIR] and not _are_rolls(
        found[NumberStyle.PAIR], among_serials=bool(series)
    ):
        return found[NumberStyle.PAIR], "hex"
    if found[NumberStyle.LETTERED]:
        return found[NumberStyle.LETTERED], "hex"
    return (series | short if serials else {}), "key"


def _are_rolls(openings: dict[int, EntryOpening], *, among_serials: bool) -> bool:
    """`1,2 Owls` and `3,4 Bats` are rows of a random table."""
    pairs = [tuple(map(int, one.name.split(","))) for one in openings.values()]
    if any(one.level for one in openings.values()) or any(b != a + 1 for a, b in pairs):
        return False
    return among_serials or pairs[0][0] <= 2


def opening_of(text: str, level: int) -> tuple[NumberStyle, EntryOpening] | None:
    match = _OPENING.match(text)
    if not match:
        return None
    name, gap, rest = match["name"], match["gap"], text[match.end() :].rstrip()
    if not match["hex"] and gap == " " and name[0] != "0" and _AMOUNT.match(rest):
        return None
    bold = match["bold"] or ""
    if mark := re.search(r"[*_]+$", gap if gap.count(bold or "\n") != 1 else ""):
        rest = mark[0] + rest  # the name's own emphasis
    elif bold and bold not in gap:  # **0304 Toll house**
        rest = bold + rest
    if _FULL_NUMBER.fullmatch(name) or match["several"] or (match["hex"] and not name.isdigit()):
        style = NumberStyle.HEX
    elif _PAIR.fullmatch(name):
        style = NumberStyle.PAIR
    elif name[0].isalpha():
        style = NumberStyle.LETTERED
    elif not name.isdigit() or len(name) > 3:
        return None
    elif len(name) == 3:
        style = NumberStyle.SHORT_HEX
    else:
        style = NumberStyle.SERIAL_HEADING if level else NumberStyle.SERIAL
    return style, EntryOpening(re.sub(r"(?<=\d)[x×](?=\d)", ",", name), rest, level)


def heading_opening(heading: markdown.MarkdownHeading) -> tuple[NumberStyle, EntryOpening] | None:
    """`0304 Toll house`, or `Toll house (0304)`."""
    if opening := opening_of(heading.text, heading.level):
        return opening
    match = _CLOSING.fullmatch(heading.text)
    if match and is_hex_number(match[2]):
        return NumberStyle.HEX, EntryOpening(match[2], match[1], heading.level)
    return None
