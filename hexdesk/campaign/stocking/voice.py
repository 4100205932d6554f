"""Filling in a row's text for one site, as told at that site or at another."""

from collections.abc import Mapping, Sequence

from hexdesk.campaign.stocking.draft import KeyDraft, link
from hexdesk.campaign.stocking.phrases import TEXT, Features, Phrase, Phrasebook, polished
from hexdesk.grid.hexes import Hex

_PRONOUNS = {
    "she": {"he": "she", "him": "her", "his": "her", "himself": "herself", "man": "woman"},
    "he": {"he": "he", "him": "him", "his": "his", "himself": "himself", "man": "man"},
}
_SITES = ("site", "town", "other")
_ARTICLES = ("person", "faction")
_UNSTATED = {"inner": "the heart of the place", "door": "the way in"}


class Voice:
    """The words of a site or a faction. A field that another quotes is filled once, into `words`.

    `ids` are the pages that it can name. A site's first mention says where that is from `origin`,
    unless it is among those `told`.
    """

    def __init__(
        self,
        draft: KeyDraft,
        book: Phrasebook,
        features: Features,
        phrases: Sequence[Phrase | None],
        words: dict[str, str],
        ids: Mapping[str, int],
        origin: Hex | None,
        told: set[int],
    ) -> None:
        self._draft, self._book, self._features = draft, book, features
        self._fields = [phrase.fields for phrase in phrases if phrase]
        self._words, self._ids, self._origin, self._told = words, ids, origin, told

    def has(self, label: str) -> bool:
        return any(label in fields for fields in self._fields)

    def field(self, label: str, *, main: bool = False) -> str:
        """Empty if no row has it. A text with no label serves as the row's `main` field."""
        for fields in self._fields:
            if text := fields.get(label) or (main and fields.get(TEXT)):
                return self.fill(text)
        return ""

    def say(self, label: str, lead: str = "", *, main: bool = False) -> str:
        text = self.field(label, main=main)
        return text and polished(f"**{lead}.** {text}" if lead else text)

    def fill(self, text: str) -> str:
        return self._book.fill(text, self._word, self._features)

    def _word(self, name: str) -> str:
        if word := self._words.get(name):
            return word
        if name == "town" and not self._draft.site(self._ids.get(name, 0)):
            return "the nearest town"
        if name in _SITES:
            return self._site(self._ids.get(name, 0))
        if name in _ARTICLES:
            article = self._draft.article(self._ids.get(name, 0))
            return link(article.name) if article else "a stranger"
        if name in _PRONOUNS["he"]:
            return _PRONOUNS.get(self._words.get("sex", ""), _PRONOUNS["he"])[name]
        if word := self.field(name):
            if "[[" not in word:
                self._words[name] = word
            return word
        return _UNSTATED.get(name, f"{{{name}}}")

    def _site(self, key: int) -> str:
        if not (site := self._draft.site(key)):
            return "a place that is gone"
        named = self._draft.link_to_site(key)
        if key in self._told or self._origin is None:
            return named
        self._told.add(key)
        return f"{named} ({self._draft.way(self._origin, site.hex)})"
