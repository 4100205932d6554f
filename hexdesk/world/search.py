"""One search over everything that is written on a map, without regard to case or accents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from hexdesk.base.markdown.parser import plain_text
from hexdesk.base.text import folded
from hexdesk.grid.hexes import Hex
from hexdesk.world.catalogue import kind_of, site_title
from hexdesk.world.links import Spot, numbered_hex
from hexdesk.world.store import K, Store, V
from hexdesk.world.things import Path, Site
from hexdesk.world.tracker import Tracker
from hexdesk.world.world import Layer, World

_LEAD_IN = 24  # characters of an excerpt before its match
_EXCERPT = 240
_READ_AT_A_TIME = 150  # items, which takes a part of a frame even for saved journal entries


class Hit(NamedTuple):
    kind: str
    name: str = ""
    excerpt: str = ""
    spot: Spot | None = None  # None for what lies nowhere, such as a table


class Shelf(Generic[K, V]):
    """One store's searchable words. `words` gives an item's name, then its other texts."""

    def __init__(
        self,
        kind: str,
        store: Store[K, V],
        words: Callable[[V], Sequence[str]],
        spot: Callable[[K, V], Spot | None],
    ) -> None:
        self.kind, self.tracker, self._words, self._spot = kind, Tracker(store), words, spot
        self._names: dict[K, str] = {}
        self._texts: dict[K, str] = {}

    def read_on(self) -> bool:
        """Index a few more items. Are there others still to read?"""
        self._catch_up(_READ_AT_A_TIME)
        return self.tracker.behind

    def _catch_up(self, most: int | None = None) -> None:
        for key, _, value in self.tracker.catch_up(most):
            if value is None:
                del self._names[key], self._texts[key]
            else:
                words = self._words(value)
                self._names[key], self._texts[key] = folded(words[0]), folded("\n".join(words))

    def holding(self, terms: Sequence[str]) -> list[K]:
        """The items with every one of these folded terms, of which there is at least one."""
        self._catch_up()
        texts = self._texts
        keys = [key for key, text in texts.items() if terms[0] in text]
        for term in terms[1:]:
            keys = [key for key in keys if term in texts[key]]
        return keys

    def matches(self, terms: Sequence[str]) -> tuple[list[K], list[K], list[K]]:
        """Those named just so, those with every term in their name, and the rest."""
        named = keys = self.holding(terms)
        names, phrase = self._names, " ".join(terms)
        for term in terms:
            named = [key for key in named if term in names[key]]
        among_named = set(named)
        return (
            [key for key in named if names[key] == phrase],
            [key for key in named if names[key] != phrase],
            [key for key in keys if key not in among_named],
        )

    def hit(self, key: K, terms: Sequence[str]) -> Hit:
        value = self.tracker.seen[key]
        name, *texts = self._words(value)
        wanted = [term for term in terms if term not in self._names[key]]
        return Hit(self.kind, name, _excerpt(texts, wanted), self._spot(key, value))


def _excerpt(texts: Sequence[str], terms: Sequence[str]) -> str:
    """One line, from just before the first match. Only texts that may be shown are parsed."""
    for term in terms:
        for line in (_plain_line(text) for text in texts if term in folded(text)):
            if (at := folded(line).find(term)) >= 0:
                start = line.rfind(" ", 0, max(at - _LEAD_IN, 0)) + 1
                return "…" * bool(start) + line[start : start + _EXCERPT]
    return _plain_line(next(filter(None, texts), ""))[:_EXCERPT]


def _plain_line(text: str) -> str:
    return " ".join(plain_text(text).split())


@dataclass(frozen=True)
class Results:
    """Best first. A hit is put into words only when it is asked for."""

    terms: Sequence[str] = ()
    runs: Sequence[tuple[Shelf[Any, Any], list[Any]]] = ()
    numbered: Sequence[Hit] = ()  # the hex whose number was typed

    def __len__(self) -> int:
        return len(self.numbered) + sum(len(keys) for _, keys in self.runs)

    def __getitem__(self, index: int) -> Hit:
        if index < len(self.numbered):
            return self.numbered[index]
        index -= len(self.numbered)
        for shelf, keys in self.runs:
            if index < len(keys):
                return shelf.hit(keys[index], self.terms)
            index -= len(keys)
        raise IndexError(index)


class Search:
    """Results hold until the next change."""

    def __init__(self, world: World, *others: Shelf[Any, Any]) -> None:
        self.world = world
        self.shelves: list[Shelf[Any, Any]] = [
            Shelf("Site", world.sites, _site_words, lambda key, site: Spot(site.hex, key)),
            Shelf("Hex notes", world.key, lambda key: ("", key.notes), lambda at, _: Spot(at)),
            Shelf("Label", world.labels, lambda at: [at.text], lambda _, at: Spot(at.hex)),
            Shelf(
                "Region",
                world.regions,
                lambda region: [region.name],
                lambda key, _: self._amid(Layer.REGION, key),
            ),
            Shelf("Path", world.paths, lambda path: (path.name, path.kind), self._along),
            Shelf(
                "Terrain",
                world.terrains,
                lambda terrain: [terrain.name],
                lambda key, _: self._amid(Layer.TERRAIN, key),
            ),
            Shelf(
                "Table",
                world.tables,
                lambda table: (table.name, *(row.text for row in table.rows)),
                lambda *_: None,
            ),
            *others,
        ]

    def read_on(self) -> bool:
        """Call it in idle moments until it is false, and the first search will not wait."""
        return any(shelf.read_on() for shelf in self.shelves)

    def find(self, query: str) -> Results:
        """Whatever holds every word of the query."""
        terms = folded(query).split()
        if not terms:
            return Results()
        by_shelf = [shelf.matches(terms) for shelf in self.shelves]
        runs = [
            run
            for rank in zip(*by_shelf, strict=True)
            for run in zip(self.shelves, rank, strict=True)
        ]
        place = numbered_hex(self.world, query)
        return Results(terms, runs, [self._go_to(place)] if place else [])

    def _go_to(self, place: Hex) -> Hit:
        terrain, sites = self.world.terrain_at(place), self.world.sites.at(place).values()
        there = [terrain.name if terrain else "Unpainted", *map(site_title, sites)]
        return Hit("Hex", f"Go to {self.world.grid.number(place)}", ", ".join(there), Spot(place))

    def _amid(self, layer: Layer, value: int) -> Spot | None:
        middle = self.world.middle_of(layer, value)
        return middle and Spot(middle)

    def _along(self, _key: int, path: Path) -> Spot | None:
        on_map = list(filter(self.world.grid.contains, path.hexes))
        return Spot(on_map[len(on_map) // 2]) if on_map else None


def _site_words(site: Site) -> Sequence[str]:
    kind = kind_of(site).title
    return site.name or kind, site.notes, site.hook, site.player_text, site.player_name, kind
