"""One search over everything that is written in a campaign, without regard to case or accents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple

from hexdesk.base.markdown.parser import plain_text
from hexdesk.base.text import folded
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.grid.hexes import Hex
from hexdesk.world.catalogue import kind_of, site_title
from hexdesk.world.index import title_of
from hexdesk.world.links import Spot, numbered_hex
from hexdesk.world.store import K, Store, V
from hexdesk.world.things import Path, Site
from hexdesk.world.tracker import Tracker
from hexdesk.world.world import Layer

_LEAD_IN = 24  # characters of an excerpt before its match
_EXCERPT = 240
_READ_AT_A_TIME = 150  # items, which takes a part of a frame even for saved journal entries
_KINDS = {
    PageStore.SITE: "Site",
    PageStore.HEX: "Hex notes",
    PageStore.REGION: "",
    PageStore.ARTICLE: "",
    PageStore.MOVER: "Mover",
    PageStore.EVENT: "Event",
}


class Hit(NamedTuple):
    kind: str
    name: str = ""
    excerpt: str = ""
    target: PageId | Spot | None = None  # a table has neither a page nor a place


class Shelf(Generic[K, V]):
    """One store's searchable words. `words` gives an item's name, then its other texts.

    Without a `kind`, each item has its own.
    """

    def __init__(
        self,
        kind: str,
        store: Store[K, V],
        words: Callable[[V], Sequence[str]],
        target: Callable[[K, V], PageId | Spot | None],
    ) -> None:
        self.kind, self.tracker, self._words, self._target = kind, Tracker(store), words, target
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
        kind = self.kind or getattr(value, "kind", "").capitalize()
        return Hit(kind, name, excerpt(texts, wanted), self._target(key, value))


def excerpt(texts: Sequence[str], terms: Sequence[str] = ()) -> str:
    """One line, from just before the first match. Only texts that may be shown are parsed."""
    for term in terms:
        for line in (_plain_line(text) for text in texts if term in folded(text)):
            if (at := folded(line).find(term)) >= 0:
                start = line.rfind(" ", 0, max(at - _LEAD_IN, 0)) + 1
                return "…" * bool(start) + line[start : start + _EXCERPT]
    return _plain_line(next(filter(None, texts), "")[: 4 * _EXCERPT])[:_EXCERPT]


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
    """Of all pages, and of the rest of one map. Results hold until the next change."""

    def __init__(self, wiki: Wiki, map_id: int) -> None:
        self.wiki, contents = wiki, wiki.contents
        self.world = world = contents.worlds[map_id]
        self._pages: dict[tuple[PageStore, int], Shelf[Any, Any]] = {}
        self._others: list[Shelf[Any, Any]] = [
            Shelf("Label", world.labels, lambda at: [at.text], lambda _, at: self._hex(at.hex)),
            Shelf("Path", world.paths, lambda path: (path.name, path.kind_name), self._along),
            Shelf(
                "Terrain",
                world.terrains,
                lambda terrain: [terrain.name],
                lambda key, _: self._hex(world.middle_of(Layer.TERRAIN, key)),
            ),
            Shelf(
                "Table",
                world.tables,
                lambda table: (table.name, *(row.text for row in table.rows)),
                lambda *_: None,
            ),
            Shelf(
                "Journal",
                contents.journal,
                lambda at: (f"Day {at.day}, {at.when}", *(event.text for event in at.events)),
                lambda _, entry: entry.spot,
            ),
        ]

    @property
    def shelves(self) -> list[Shelf[Any, Any]]:
        """Of the maps that have been read, this one first."""
        wiki, shelves = self.wiki, []
        for store, map_id in sorted(wiki.stores(), key=lambda at: at[1] != self.world.id):
            if not wiki.contents.worlds.unread(map_id):
                items, shelf = wiki.store(store, map_id), self._pages.get((store, map_id))
                if shelf is None or shelf.tracker.store is not items:
                    page = partial(self._page, store, map_id)
                    shelf = Shelf(_KINDS[store], items, _page_words, page)
                    self._pages[store, map_id] = shelf
                shelves.append(shelf)
        return shelves + self._others

    def read_on(self, *, all_maps: bool = False) -> bool:
        """Call it in idle moments until it is false, and the first search will not wait."""
        if any(shelf.read_on() for shelf in self.shelves):
            return True
        worlds = self.wiki.contents.worlds
        unread = next(filter(worlds.unread, worlds), None) if all_maps else None
        return unread is not None and bool(worlds[unread])

    def find(self, query: str) -> Results:
        """Whatever holds every word of the query."""
        terms = folded(query).split()
        if not terms:
            return Results()
        shelves = self.shelves
        by_shelf = [shelf.matches(terms) for shelf in shelves]
        runs = [
            run for rank in zip(*by_shelf, strict=True) for run in zip(shelves, rank, strict=True)
        ]
        place = numbered_hex(self.world, query)
        return Results(terms, runs, [self._go_to(place)] if place else [])

    def _go_to(self, place: Hex) -> Hit:
        terrain, sites = self.world.terrain_at(place), self.world.sites.at(place).values()
        there = [terrain.name if terrain else "Unpainted", *map(site_title, sites)]
        return Hit(
            "Hex", f"Go to {self.world.grid.number(place)}", ", ".join(there), self._hex(place)
        )

    def _page(self, store: PageStore, map_id: int, key: Any, _item: Any) -> PageId:
        return self.wiki.page_at(store, key, map_id)

    def _hex(self, place: Hex | None) -> PageId | None:
        return place and PageId.of_hex(self.world.id, place)

    def _along(self, _key: int, path: Path) -> PageId | None:
        on_map = list(filter(self.world.grid.contains, path.hexes))
        return self._hex(on_map[len(on_map) // 2]) if on_map else None


def _page_words(item: Any) -> Sequence[str]:
    fields = vars(item)
    words = [title_of(item) if "name" in fields else fields.get("text", "")]
    words += [fields.get(name, "") for name in ("notes", "hook", "player_text", "player_name")]
    if tags := fields.get("tags"):
        words.append(" ".join(f"#{tag}" for tag in tags))
    return [*words, kind_of(item).title] if isinstance(item, Site) else words
