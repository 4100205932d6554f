"""Reading the rows of the stocking tables, and drawing those that suit a place.

A row is `Label: text // Label: text`. In a text, `{one/other}` is a choice, `[Table]` a call, and
`{label}` another field or a word that stocking supplies. `If: a/b, not c` says where the row fits.
"""

import random
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_STOCK_CALLS, MAX_TABLE_DEPTH
from hexdesk.campaign.stocking.tables import LABEL, PREFIX, stock_tables
from hexdesk.rules.tables import built_in_tables
from hexdesk.world.tables import RandomTable, Row

Features = frozenset[str]
Lookup = Callable[[str], str]
TEXT = "text"  # the label of a field that has none

# A row that names one of these pages fits only where there is one.
_PAGES = re.compile(r"\{(other|faction)\}")
# However it is spaced, or a secret would run on in the players' field. Not so in a web address.
_FIELD_BREAK = re.compile(r"\s//\s|(?<!:)//(?=\s*[A-Za-z]+\s?:)")
_TOKEN = re.compile(r"(\[\[.*?\]\]|\[[^\[\]]+\]|\{[A-Za-z]+\}|[{}/])")
_ARTICLE = re.compile(
    r" ([Aa]) (?![\[*“]*(?:on[ec]e?\b|[Ee]u|[Ee]we|[Uu]ni|[Uu]s[eu]))"
    r"(?=[\[*“]*(?:[aeiouAEIOU]|hon[eo]|hour|heir))"
)
_SENTENCE = re.compile(r"[.?!](?:\** |” (?=\[))[\[*“]*(?:(?<=\[\[)[^\[\]|]*\|)?([a-z])")


class _Slot(NamedTuple):
    name: str


class _TableCall(NamedTuple):
    key: str
    written: str


# A list is a choice among templates.
Template = tuple["str | _Slot | _TableCall | list[Template]", ...]


@lru_cache(maxsize=1 << 13)
def template_of(text: str) -> Template:
    """A brace that is left open closes at the end."""
    return _sequence(iter(filter(None, _TOKEN.split(text))), 0)[0]


def _sequence(tokens: Iterator[str], depth: int) -> tuple[Template, str]:
    """And the token that ended it."""
    parts: list[str | _Slot | _TableCall | list[Template]] = []
    for token in tokens:
        if depth and token in ("/", "}"):
            return tuple(parts), token
        if token == "{" and depth < MAX_TABLE_DEPTH:
            options, end = [], "/"
            while end == "/":
                option, end = _sequence(tokens, depth + 1)
                options.append(option)
            parts.append(options)
        elif token[0] + token[-1] == "{}":
            parts.append(_Slot(token[1:-1].lower()))
        elif token[0] + token[-1] == "[]" and token[1] != "[":
            parts.append(_TableCall(token[1:-1].strip().casefold(), token))
        else:
            parts.append(token)
    return tuple(parts), ""


def polished(text: str) -> str:
    """With `an` before a vowel, and a capital at the start of each sentence."""
    # Set after a full stop, its start needs no pattern of its own, which would be slow.
    text = _ARTICLE.sub(r" \1n ", f". {text}").replace('.".', '."').replace('?".', '?"')
    return _SENTENCE.sub(lambda at: at[0][:-1] + at[1].upper(), text)[2:]


class Phrase:
    """One row. Its `key` finds it again for as long as its text is unchanged."""

    def __init__(self, row: Row) -> None:
        self.key, self.weight = zlib.crc32(row.text.encode()), max(row.high - row.low + 1, 1)
        self.fields: dict[str, str] = {}
        for piece in _FIELD_BREAK.split(row.text):
            label = LABEL.match(piece)
            text = piece[label.end() if label else 0 :]
            self.fields[label[1].lower() if label else TEXT] = " ".join(text.split())
        self.tone = self.fields.pop("tone", "").lower()
        conditions = [
            *self.fields.pop("if", "").lower().split(","),
            *(f"has {at}" for at in _PAGES.findall(row.text)),
        ]
        self._needs = {
            (
                need.startswith("not "),
                frozenset(map(str.strip, need.removeprefix("not ").split("/"))),
            )
            for need in filter(None, map(str.strip, conditions))
        }
        self.features = frozenset().union(*(options for _, options in self._needs))

    def fits(self, features: Features) -> bool:
        for barred, options in self._needs:  # noqa: SIM110 - thrice as quick as `all`
            if features.isdisjoint(options) != barred:
                return False
        return True


@lru_cache(maxsize=256)
def _phrases(table: RandomTable) -> tuple[Phrase, ...]:
    return tuple(Phrase(row) for row in table.rows if row.text.strip())


class _Deck:
    """Deals the row that has waited longest, so none returns while another would fit."""

    def __init__(self, table: RandomTable | None, rng: random.Random, tone: str) -> None:
        self._rng, self._tone = rng, tone
        self.by_key = {phrase.key: phrase for phrase in (_phrases(table) if table else ())}
        self._features = frozenset().union(*(at.features for at in self.by_key.values()))
        self._due = {phrase: self._wait(phrase) for phrase in self.by_key.values()}
        self._fitting: dict[Features, list[Phrase]] = {}

    def _wait(self, phrase: Phrase) -> float:
        off_tone = bool(self._tone and phrase.tone and phrase.tone != self._tone)
        return self._rng.random() / phrase.weight + 0.9 * off_tone

    def deal(self, features: Features) -> Phrase | None:
        features &= self._features
        if (fitting := self._fitting.get(features)) is None:
            fitting = self._fitting[features] = [at for at in self._due if at.fits(features)]
        if not fitting:
            return None
        phrase = min(fitting, key=self._due.__getitem__)
        self.put_back(phrase)
        return phrase

    def put_back(self, phrase: Phrase) -> None:
        self._due[phrase] = self._due[phrase] // 2 * 2 + 2 + self._wait(phrase)


class Phrasebook:
    """The campaign's own tables come before the built-in ones. A tone's rows are dealt first."""

    def __init__(self, own: Mapping[str, RandomTable], rng: random.Random, tone: str) -> None:
        self._tables = {**built_in_tables(), **stock_tables(), **own}
        self.rng, self._tone = rng, tone
        self._decks: dict[str, _Deck] = {}
        self._calls = self._depth = 0

    def _deck(self, key: str) -> _Deck:
        if key not in self._decks:
            self._decks[key] = _Deck(self._tables.get(key), self.rng, self._tone)
        return self._decks[key]

    def draw(self, table: str, features: Features) -> Phrase | None:
        return self._deck(PREFIX.casefold() + table).deal(features)

    def find(self, table: str, key: int) -> Phrase | None:
        return self._deck(PREFIX.casefold() + table).by_key.get(key)

    def mark_used(self, table: str, key: int) -> None:
        if phrase := self.find(table, key):
            self._deck(PREFIX.casefold() + table).put_back(phrase)

    def fill(self, text: str, lookup: Lookup, features: Features) -> str:
        if "{" not in text and "[" not in text:
            return text
        self._calls = self._calls + 1 if self._depth else 0
        if self._depth > MAX_TABLE_DEPTH or self._calls > MAX_STOCK_CALLS:
            raise Refusal(
                f"the stocking tables call each other without end, at “{text[:60]}”; the limit is "
                f"{MAX_STOCK_CALLS:,} calls for a line, {MAX_TABLE_DEPTH} deep"
            )
        self._depth += 1
        try:
            return self._filled(template_of(text), lookup, features)
        finally:
            self._depth -= 1

    def _filled(self, template: Template, lookup: Lookup, features: Features) -> str:
        text = ""
        for part in template:
            if isinstance(part, str):
                text += part
            elif isinstance(part, _Slot):
                text += lookup(part.name)
            elif isinstance(part, list):
                text += self._filled(part[int(self.rng.random() * len(part))], lookup, features)
            elif part.key not in self._tables:
                text += part.written
            elif phrase := self._deck(part.key).deal(features):
                text += self.fill(phrase.fields.get(TEXT, ""), lookup, features)
        return text
