"""From other people's words to stock looks, kinds of site and kinds of path.

A name is split into words, and each word stands for a trait (`firs` for conifer, `icy` for snow).
The first look whose traits are all there wins, so `Hills Forest Evergreen`, `fir-hill` and
`PineHills` need no entries of their own.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TypeVar

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.model import Model
from hexdesk.world.things import PathKind

Meaning = TypeVar("Meaning")

_LONGEST_NAME, _LONGEST_PART = 1000, 12
_LANDS = ("land", "lands", "side", "country")
_LAND = re.compile(f"(?:{'|'.join(_LANDS)})$")
_ELSEWHERE = {"no", "not", "without", "off", "former", "near"}
_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# The parts of a name that tell whose it is or where it lies.
_QUALIFIER = re.compile(r"\b\w+['’]s\b|\s(?:of|at|by|in|on|near|under)\s.*", re.IGNORECASE)


def words_of(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", name[:_LONGEST_NAME])
    return _WORD.findall(_CAMEL_HUMP.sub(" ", plain).casefold())


class Vocabulary(Model):
    """`resources/vocabulary.json`. Lists of words are strings, parted by spaces."""

    traits: dict[str, str]
    looks: tuple[tuple[str, str], ...]
    # The traits of open water, and the words that may describe it. Any other word for terrain
    # beside it names land: a coastal sea is water, and sea cliffs are not.
    waters: str
    of_water: str
    beside_water: str  # words that are no terrain themselves, but name land in the same way
    # What may pass through a terrain, besides the trait `river`.
    passing: dict[PathKind, str]
    # Text Mapper's backgrounds, by the look that each has when nothing is drawn on it.
    colours: dict[str, str]
    blanks: str
    markers: str
    # In order of precedence: a ruined tower is a ruin. `a+b` needs both words, and comes first.
    sites: dict[str, str]
    # Wares, beasts and troops. These count last: a brick bridge is no mill.
    symbols: dict[str, str]
    # The look under a kind of site whose hex names no terrain.
    grounds: dict[str, str]
    paths: dict[PathKind, str]

    def look(self, name: str) -> str | None:
        """The stock look that the terrain words in a name describe."""
        return self._look({word: _look_up(word, self._trait_of) for word in words_of(name)})

    def likely_look(self, name: str) -> str | None:
        """For a name that is known to be a terrain's: Gloomwood is forest, and Ashlands waste."""
        return self._look({word: self._inner_trait(word) for word in words_of(name)})

    def is_terrain(self, name: str) -> bool:
        """Whether every word is one for terrain, as in `dense` but not in `Black Forest`."""
        words = words_of(name)
        return bool(words) and all(_look_up(word, self._trait_of) for word in words)

    def path_in(self, name: str) -> PathKind | None:
        """The road, trail or river that a terrain's name puts in its hex. The last word counts."""
        words = words_of(name)
        traits = [_look_up(word, self._trait_of) for word in words]
        kinds = [
            PathKind.RIVER if trait == "river" else _look_up(word, self._passing_of)
            for word, trait in zip(words, traits, strict=True)
        ]
        kind = next(filter(None, reversed(kinds)), None)
        if not kind or _ELSEWHERE.intersection(words):
            return None
        if kind is PathKind.RIVER:
            return None if "dry" in traits else kind
        return None if {"sea", "ocean", "water"}.intersection(traits) else kind  # a sea route

    def _look(self, trait_of: Mapping[str, str | None]) -> str | None:
        traits, waters = set(filter(None, trait_of.values())), set(self.waters.split())
        if traits & waters and not traits & {"kelp", "undersea"}:
            others = {word for word, trait in trait_of.items() if trait and trait not in waters}
            if not others.issubset(self.of_water.split()):
                traits -= waters
            elif any(_look_up(word, self._beside_water) for word in trait_of):
                traits = traits - waters | {"coast"}
        return next((look for needed, look in self._look_rules if needed <= traits), None)

    def _inner_trait(self, word: str) -> str | None:
        """Of the word, or of a compound's last part. Water is never guessed: it stops a party."""
        for stem in (word, _LAND.sub("", word)):
            for start in range(max(0, len(stem) - _LONGEST_PART), len(stem)):
                part = stem[start:]
                whole = not start or len(part) > 3 or unicodedata.east_asian_width(part[0]) == "W"
                trait = _look_up(part, self._trait_of) if whole and part not in _LANDS else None
                if trait and trait not in self.waters.split():
                    return trait
        return None

    def colour_look(self, word: str) -> str | None:
        return self._look_of_colour.get("-".join(words_of(word)))

    def is_blank(self, name: str) -> bool:
        return "-".join(name.casefold().split()) in self.blanks.split()

    def is_marker(self, word: str) -> bool:
        return word.casefold().rstrip("0123456789") in self.markers.split()

    def site_kind(self, name: str) -> str | None:
        """A dragon's tower is a tower, and so is the tower by the cave."""
        kind = self._site_kind(_QUALIFIER.sub("", name[:_LONGEST_NAME])) or self._site_kind(name)
        shown = (_look_up(word, self._kind_of_symbol) for word in words_of(name))
        return kind or next(filter(None, shown), None)

    def _site_kind(self, name: str) -> str | None:
        words = {_look_up(word, self._site_words) for word in words_of(name)}
        ranks = sorted(rank for word in words if word for rank in self._rules_with[word])
        rules = map(self._site_rules.__getitem__, ranks)
        return next((kind for needed, kind in rules if needed <= words), None)

    def ground(self, kind: str) -> str:
        return self.grounds.get(kind, "plains")

    def path_kind(self, name: str) -> PathKind | None:
        """A colour counts last: the Red River is no border."""
        words = sorted(words_of(name), key=lambda word: word in ("red", "blue"))
        return next(filter(None, (_look_up(word, self._path_of) for word in words)), None)

    @cached_property
    def _trait_of(self) -> dict[str, str]:
        return _inverted(self.traits)

    @cached_property
    def _look_of_colour(self) -> dict[str, str]:
        return _inverted(self.colours)

    @cached_property
    def _kind_of_symbol(self) -> dict[str, str]:
        return _inverted(self.symbols)

    @cached_property
    def _beside_water(self) -> dict[str, str]:
        return _inverted({"coast": self.beside_water})

    @cached_property
    def _passing_of(self) -> dict[str, PathKind]:
        return _inverted(self.passing)

    @cached_property
    def _path_of(self) -> dict[str, PathKind]:
        return _inverted(self.paths)

    @cached_property
    def _look_rules(self) -> list[tuple[set[str], str]]:
        return [(set(needed.split()), look) for needed, look in self.looks]

    @cached_property
    def _site_rules(self) -> list[tuple[set[str], str]]:
        rules = [(set(entry.split("+")), kind) for entry, kind in _inverted(self.sites).items()]
        return sorted(rules, key=lambda rule: -len(rule[0]))

    @cached_property
    def _site_words(self) -> dict[str, str]:
        return {word: word for word in self._rules_with}

    @cached_property
    def _rules_with(self) -> dict[str, list[int]]:
        """For each word, the places in `_site_rules` of those that need it."""
        ranks: dict[str, list[int]] = {}
        for rank, (needed, _) in enumerate(self._site_rules):
            for word in needed:
                ranks.setdefault(word, []).append(rank)
        return ranks


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary.model_validate_json((RESOURCES / "vocabulary.json").read_bytes())


def _inverted(lists: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in lists.items() for word in words.split()}


def _look_up(word: str, meanings: Mapping[str, Meaning]) -> Meaning | None:
    """The meaning of a word, or of its singular."""
    if word in meanings or not word.endswith("s"):
        return meanings.get(word)
    forms = word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word)
    return next((meanings[form] for form in forms if form in meanings), None)
