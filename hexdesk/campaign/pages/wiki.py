"""Where a link leads, how to write one, and what links to a page."""

from collections.abc import Iterable, Iterator, Set
from heapq import nsmallest
from typing import Any

from hexdesk.base.checkpoints import checkpoint
from hexdesk.base.markdown.links import find_links
from hexdesk.base.markdown.parser import WikiLink
from hexdesk.base.markdown.targets import comparable, linkable, qualified, readings
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.pages.shelves import PageShelves
from hexdesk.grid.hexes import Hex
from hexdesk.rules.contents import Contents
from hexdesk.world.index import (
    FILED_AT_A_TIME,
    LINKING_FIELDS,
    Keys,
    StoreIndex,
    in_saved_index,
    links_in,
    names_in,
    number_key,
    pin_number,
)
from hexdesk.world.links import numbered_hex
from hexdesk.world.maps import outermost

_NAMELESS = (PageStore.HEX, PageStore.EVENT)


class Wiki(PageShelves):
    """A link is read from the page that it is on, its `origin`. With none, from the first map.

    A name means a page of the origin's own land or of no map, and failing that one of another map.
    Of several sites it means the nearest. A qualifier picks among namesakes: `Ash (0304)`,
    `Ash (person)`, `0304 (Underworld)`.
    """

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self._indexes: dict[tuple[PageStore, int, Keys], StoreIndex[Any, Any]] = {}

    def follow(self, target: str, origin: PageId | None = None) -> PageId | None:
        meant = self._meant(target, origin)
        if len(meant) < 2:
            return meant[0] if meant else None
        return min(meant, key=lambda page: (self._remoteness(page, origin), page))

    def target_for(self, page: PageId, origin: PageId | None = None) -> str:
        """The shortest that can mean no other page."""
        forms = self.forms(page)
        return next((at for at in forms if self._meant(at, origin) == [page]), forms[-1])

    def link_to(self, page: PageId, origin: PageId | None = None, words: str = "") -> str:
        shown = f"|{linkable(words)}" if words.strip() else ""
        return f"[[{self.target_for(page, origin)}{shown}]]"

    def words(self, link: WikiLink, page: PageId) -> str:
        """What a link to this page shows: its own words, or its target without the qualifier."""
        name, _, qualifier = link.target.strip().rpartition(" (")
        plain = name and comparable(qualifier[:-1]) in map(comparable, self._qualifiers(page))
        return link.alias.strip() or (name if plain else link.words)

    def forms(self, page: PageId) -> list[str]:
        """Every target that names a page, the shortest first. The last names no other."""
        title = self.title(page)
        nameless = page.store not in _NAMELESS and not self.item(page).name.strip()
        return [qualified(title, at) for at in (*[""] * (not nameless), *self._qualifiers(page))]

    def links_on(self, page: PageId) -> list[WikiLink]:
        fields = vars(self.item(page))
        return [link for name in LINKING_FIELDS for link in find_links(fields.get(name, ""))]

    def leading_to(self, page: PageId) -> list[PageId]:
        """The other pages that link to this one."""
        if self.item(page) is None:  # a detail map's new site has yet to reach the parent
            return []
        keys = {comparable(self.title(page)), *pin_number(self.item(page))}
        if page.store is PageStore.HEX:
            grid = self.contents.worlds[page.map].grid
            keys.add(number_key(grid.numbering.but(style="3,4").format(*grid.to_offset(*page.key))))
        candidates = set(self.mentioning(keys))
        return sorted(
            source
            for source in candidates - {page}
            if any(self.follow(link.target, source) == page for link in self.links_on(source))
        )

    def dead_links(self, page: PageId) -> list[WikiLink]:
        return [link for link in self.links_on(page) if not self.follow(link.target, page)]

    def mentioning(self, keys: Set[str], map_id: int | None = None) -> list[PageId]:
        """The pages with what looks like a link under one of these `link_keys`."""
        return self._under(self.stores(map_id), links_in, keys) if keys else []

    def has_links(self) -> bool:
        """False only if no page has any."""
        return any(
            ">" in unread.index
            if (unread := self.contents.worlds.unread(map_id))
            else self._index(store, map_id, links_in).words()
            for store, map_id in self.stores()
        )

    def named_like(self, typed: str, origin: PageId | None, most: int) -> list[PageId]:
        """For completing a link: a hex with that number, then pages with those words as a name."""
        own, wanted = self.map_of(origin), comparable(typed)
        terms, found = wanted.split(), []
        for tier, stores in enumerate(self._nearest_first(own)):
            for store, map_id in stores:
                unread = self.contents.worlds.unread(map_id)
                if unread and not (len(wanted) > 2 and all(at in unread.index for at in terms)):
                    continue
                names = list(self._index(store, map_id, names_in).words())
                for term in terms:
                    names = [name for name in names if term in name]
                found += [(f" {wanted}" not in f" {at}", tier, at, store, map_id) for at in names]
        best = nsmallest(most, found, lambda at: (at[2] != wanted, at))
        pages = [place] if wanted and (place := self._hex(wanted, "", own)) else []
        for *_, name, store, map_id in best:
            pages += sorted(self._under([(store, map_id)], names_in, {name}))[:most]
        return list(dict.fromkeys(pages))[:most]

    def map_of(self, origin: PageId | None) -> int:
        """The map whose hexes the plain numbers on a page mean."""
        if origin and origin.map:
            return origin.map
        item = origin and self.item(origin)
        map_id: int = getattr(getattr(item, "home", item), "map", 0)  # a home's or a mover's
        return map_id if map_id in self.contents.maps else min(self.contents.maps)

    def read_on(self) -> bool:
        """Index a little of the maps that have been read. In idle moments, until it is false."""
        room = FILED_AT_A_TIME
        for store, map_id in self.stores():
            for words in () if self.contents.worlds.unread(map_id) else (names_in, links_in):
                if (index := self._index(store, map_id, words)).tracker.behind:
                    room -= index.catch_up(room)
                    if index.tracker.behind or room <= 0:
                        return True
        return False

    def _index(self, store: PageStore, map_id: int, words: Keys) -> StoreIndex[Any, Any]:
        items, index = self.store(store, map_id), self._indexes.get((store, map_id, words))
        if index is None or index.tracker.store is not items:
            index = self._indexes[store, map_id, words] = StoreIndex(items, words)
        return index

    def _under(
        self, stores: Iterable[tuple[PageStore, int]], words: Keys, keys: Set[str]
    ) -> list[PageId]:
        pages = []
        for store, map_id in stores:
            unread = self.contents.worlds.unread(map_id)
            if not unread or in_saved_index(unread.index, store, words, keys):
                if unread:
                    checkpoint()
                found = self._index(store, map_id, words).under(keys)
                pages += [self.page_at(store, each, map_id) for each in found]
        return pages

    def _meant(self, target: str, origin: PageId | None) -> list[PageId]:
        own = self.map_of(origin)
        for name, qualifier in readings(target):
            if place := self._hex(name, qualifier, own):
                return [place]
            for stores in self._nearest_first(own):
                named = set(self._under(stores, names_in, {name}))
                if fitting := [page for page in named if self._fits(page, qualifier)]:
                    return fitting
        return []

    def _nearest_first(self, own: int) -> Iterator[list[tuple[PageStore, int]]]:
        land = dict.fromkeys((own, outermost(self.contents.maps, own), 0))
        yield [at for each in land for at in self.stores(each) if at[0] not in _NAMELESS]
        yield [at for at in self.stores() if at[1] not in land and at[0] not in _NAMELESS]

    def _hex(self, number: str, qualifier: str, own: int) -> PageId | None:
        """Or on a plan, the pin with that number."""
        if not number[-1].isdigit():
            return None
        names = self.contents.map_names.items() if qualifier else [(own, "")]
        for map_id in (key for key, name in names if comparable(name) == qualifier):
            world = self.contents.worlds[map_id]
            if place := numbered_hex(world, number):
                for key, pin in world.sites.at(place).items() if world.settings.plan else ():
                    if str(pin.number) == number:
                        return self.site_page(map_id, key)
                return PageId.of_hex(map_id, place)
        return None

    def _fits(self, page: PageId, qualifier: str) -> bool:
        if not qualifier:
            return bool(self.item(page).name.strip())
        return qualifier in map(comparable, self._qualifiers(page))

    def _qualifiers(self, page: PageId) -> list[str]:
        kind = self.kind(page)
        if not page.map:
            return [kind, f"{kind} {page.key}"]
        map_name = self.contents.map_name(page.map)
        if page.store is PageStore.HEX:
            return [map_name]
        if page.store is PageStore.REGION:
            return [kind, map_name, f"{map_name} {kind} {page.key}"]
        world, site = self.contents.worlds[page.map], self.item(page)
        number = f"pin {site.number or ''}" if world.settings.plan else world.grid.number(site.hex)
        return [number, kind, map_name, f"{map_name} {number}", f"{kind} {page.key}"]

    def _remoteness(self, page: PageId, origin: PageId | None) -> tuple[bool, int]:
        """Sites come before other namesakes."""
        if page.store is not PageStore.SITE:
            return True, 0
        if origin and origin.store in (PageStore.SITE, PageStore.HEX):
            start: Hex = origin.key if origin.store is PageStore.HEX else self.item(origin).hex
            if site := self.contents.worlds[origin.map].sites.get(page.key):
                return False, start.distance(site.hex)
        return False, 1 << 30
