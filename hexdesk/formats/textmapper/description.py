"""What the words and labels after a hex number mean."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.grid.hexes import edge_bit

# Text Mapper counts edges, and breaks ties between neighbours, clockwise from the north-west.
EDGE_ORDER = (5, 6, 1, 2, 3, 4)
_USUAL_FONT_SIZE = 20

_LABEL = re.compile(
    r"""(?:(?<![\w-])(?P<key>[\w-]+)=)?  ["“„] (?P<text>[^"“”]*) (?:["”“]|$)
        (?:\s*(?P<size>\d{1,4})(?![\d%]))?  (?P<transforms>(?:\s*[a-z]+\([^()]*\))*)""",
    re.VERBOSE,
)
_ROTATION = re.compile(r"rotate\(\s*(-?\d{1,4}(?:\.\d+)?)")
_CLIFF = re.compile(r"cliff([0-5])", re.IGNORECASE)
_SENTENCE = re.compile(
    r"\w[.:;!?](?:\s|$)|(?<!\S)(?:the|an?|of|in|on|is|are|has|with|by|to|here)(?!\S)", re.IGNORECASE
)
_COMMENT = re.compile(r"(^|\s)#.*")


class QuotedLabel(NamedTuple):
    """A label in quotation marks, with its relative size and its angle in degrees."""

    text: str
    size: float
    angle: float


@dataclass
class LineText:
    """The quoted parts of a line, and the words that remain."""

    words: tuple[str, ...] = ()
    labels: list[QuotedLabel] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    prose: str = ""  # also among the notes


@dataclass
class HexSymbols:
    """A hex's words, sorted by what they draw."""

    terrain: str = ""
    look: str | None = None  # None for a terrain that the vocabulary lacks
    background: str | None = None  # the look of the background colour
    features: list[str] = field(default_factory=list)  # kinds of site
    cliffs: int = 0
    unused: list[str] = field(default_factory=list)


def line_text(description: str) -> LineText:
    bare = _COMMENT.sub("", _LABEL.sub(lambda label: " " * len(label[0]), description))
    end = _prose_start(bare)
    text_parts = LineText(tuple(bare[:end].split()))
    if end is not None:
        # In `Forest of Doom`, the terrain word is part of the phrase.
        text_parts.prose = description[0 if description[end].islower() else end :].strip()
        text_parts.notes.append(text_parts.prose)
    for match in _LABEL.finditer(description[:end]):
        if match["key"] not in (None, "name"):
            text_parts.notes.append(f"{match['key']}: {match['text']}")
            continue
        link, _, text = match["text"].rpartition("|")
        if link:
            text_parts.links.append(link)
        if text.strip():
            size = min(int(match["size"] or 0) / _USUAL_FONT_SIZE, 10) or 1
            rotation = _ROTATION.search(match["transforms"])
            text_parts.labels.append(
                QuotedLabel(text.strip(), size, float(rotation[1]) if rotation else 0)
            )
    return text_parts


@lru_cache(maxsize=4096)
def _prose_start(text: str) -> int | None:
    """Where a GM's own words begin. Taken for symbols, they would make a terrain's public name."""
    known = vocabulary()
    for word in re.finditer(r"\S+", text):
        if not (known.look(word[0]) or known.colour_look(word[0])) or word[0][-1] in ".,:;":
            rest = text[word.start() :]
            words = rest.split()
            titled = len(words) > 1 and not known.look(rest)
            titled = titled and any(one.istitle() and _is_unknown(one) for one in words)
            return word.start() if titled or _SENTENCE.search(rest) else None
    return None


def _is_unknown(word: str) -> bool:
    known = vocabulary()
    return not (known.site_kind(word) or known.is_marker(word) or _CLIFF.fullmatch(word))


@lru_cache(maxsize=4096)
def hex_symbols(words: tuple[str, ...]) -> HexSymbols:
    known = vocabulary()
    symbols = HexSymbols()
    colour = ""
    terrains, unknown, markers = [], [], []
    for word in dict.fromkeys(words):
        if cliff := _CLIFF.fullmatch(word):
            symbols.cliffs |= edge_bit(EDGE_ORDER[int(cliff[1])])
        elif known.is_marker(word):
            markers.append(word)
        elif background := known.colour_look(word):
            colour, symbols.background = word, background
        elif not known.is_blank(word):
            look, kind = known.look(word), known.site_kind(word)  # `hill_caves` is both
            if kind:
                symbols.features.append(kind)
            if look:
                terrains.append(word)
            if not look and not kind:
                unknown.append(word)

    symbols.unused = markers
    if terrains:
        symbols.unused += unknown
        symbols.terrain, symbols.look = _terrain_on(colour, " ".join(terrains))
    elif unknown:
        symbols.terrain = " ".join([colour, *unknown]).strip()
    elif colour:
        symbols.terrain, symbols.look = colour, symbols.background
    elif markers and not symbols.features:
        symbols.terrain, symbols.unused = " ".join(markers), []
    return symbols


def _terrain_on(colour: str, terrain: str) -> tuple[str, str | None]:
    """A terrain's name and look. The colour counts only where it makes a difference."""
    look, tinted = vocabulary().look(terrain), f"{colour} {terrain}"
    if colour.casefold() in ("white", "poisoned") and vocabulary().look(tinted) != look:
        return tinted, vocabulary().look(tinted)
    return terrain, look
