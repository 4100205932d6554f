"""Reading, writing and locating pages."""

from collections.abc import Iterator
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ARTICLES, MAX_PAGE_NAME
from hexdesk.campaign.pages.page import (
    CAMPAIGN_STORES,
    MAP_STORES,
    PageId,
    PageStore,
    WikiPage,
)
from hexdesk.rules.contents import Contents
from hexdesk.world.articles import Article, Home
from hexdesk.world.changes import Edit
from hexdesk.world.index import title_of
from hexdesk.world.links import Spot
from hexdesk.world.maps import outermost
from hexdesk.world.store import Store
from hexdesk.world.things import checked_tags
from hexdesk.world.world import layer_of

_KINDS = {
    PageStore.SITE: "site",
    PageStore.HEX: "hex",
    PageStore.MOVER: "mover",
    PageStore.EVENT: "event",
}
_OPTIONAL = tuple(WikiPage._field_defaults)


class PageShelves:
    """Every page of a campaign, by its id. Only the maps that are asked about are read."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents

    def site_page(self, map_id: int, site_id: int) -> PageId:
        """A site has one page, though detail maps show it too."""
        return PageId(PageStore.SITE, site_id, outermost(self.contents.maps, map_id))

    def region_page(self, map_id: int, region_id: int) -> PageId:
        """A region that a detail map took from its parent has the parent's page."""
        entry, worlds = self.contents.maps[map_id], self.contents.worlds
        if entry.detail and entry.parent:
            own, outer = (worlds[at].regions.get(region_id) for at in (map_id, entry.parent))
            if own and outer and own.name == outer.name and not (own.notes or own.tags):
                return self.region_page(entry.parent, region_id)
        return PageId(PageStore.REGION, region_id, map_id)

    def page_at(self, store: PageStore, key: Any, map_id: int) -> PageId:
        if store is PageStore.SITE:
            return self.site_page(map_id, key)
        if store is PageStore.REGION:
            return self.region_page(map_id, key)
        return PageId(store, key, map_id)

    def store(self, store: PageStore, map_id: int) -> Store[Any, Any]:
        owner = self.contents.worlds[map_id] if map_id else self.contents
        found: Store[Any, Any] = getattr(owner, store)
        return found

    def stores(self, map_id: int | None = None) -> Iterator[tuple[PageStore, int]]:
        """With the map that each is on: of all maps, of one, or with 0 of none."""
        maps = self.contents.maps
        if not map_id:
            yield from ((store, 0) for store in CAMPAIGN_STORES)
        for each in sorted(maps) if map_id is None else filter(None, [map_id]):
            copied = PageStore.SITE if maps[each].detail else None
            yield from ((store, each) for store in MAP_STORES if store is not copied)

    def pages(self, map_id: int | None = None) -> Iterator[PageId]:
        """Of hexes, only those with something written. Without a map, it reads them all."""
        for store, each in self.stores(map_id):
            for key in sorted(self.store(store, each)) if store is not PageStore.EVENT else ():
                if (page := self.page_at(store, key, each)).map == each:
                    yield page

    def item(self, page: PageId) -> Any:
        """The `Site`, `HexKey`, `Region` or `Article`, or None if it is gone."""
        if page.map and page.map not in self.contents.maps:
            return None
        if page.store is PageStore.HEX:
            world = self.contents.worlds[page.map]
            return world.key_at(page.key) if world.grid.contains(page.key) else None
        return self.store(page.store, page.map).get(page.key)

    def title(self, page: PageId) -> str:
        if page.store is PageStore.HEX:
            return self.contents.worlds[page.map].grid.number(page.key)
        item = self.item(page)
        return str(item.text) if page.store is PageStore.EVENT else title_of(item)

    def kind(self, page: PageId) -> str:
        return _KINDS.get(page.store) or str(self.item(page).kind)

    def read(self, page: PageId) -> WikiPage | None:
        if (item := self.item(page)) is None:
            return None
        fields = map(vars(item).get, _OPTIONAL)
        return WikiPage(page, self.kind(page), self.title(page), item.notes, *fields)

    def write(self, page: PageId, **fields: Any) -> Edit:
        """Change fields that the page has. Links follow once the command is committed."""
        if (item := self.item(page)) is None:
            raise Refusal("that page is no longer there")
        if "tags" in fields:
            fields["tags"] = checked_tags(fields["tags"])
        if page.store is PageStore.ARTICLE:
            check_page_names(fields.get("name", ""), fields.get("player_name", ""))
        if page.store is PageStore.HEX:
            return self.contents.worlds[page.map].set_key(page.key, item.but(**fields))
        return self.store(page.store, page.map).put(page.key, item.but(**fields))

    def add(self, *articles: Article) -> Edit:
        """Their ids count on from `articles.next_id()`."""
        if len(self.contents.articles) + len(articles) > MAX_ARTICLES:
            raise Refusal(f"a campaign can have {MAX_ARTICLES:,} people, factions and free pages")
        return self.contents.articles.add_many(articles)

    def home_at(self, page: PageId) -> Home:
        """A site or a hex, as a home."""
        if page.store is PageStore.SITE:
            return Home(map=page.map, site=page.key)
        return Home(map=page.map, hex=page.key)

    def home_of(self, page: PageId) -> PageId | None:
        """The page of the site or hex that is an article's home, if that is still there."""
        home: Home | None = getattr(self.item(page), "home", None)
        if home is None or home.map not in self.contents.maps:
            return None
        at = PageId.of_hex(home.map, home.hex) if home.hex else None
        at = at or self.site_page(home.map, home.site or 0)
        return at if self.item(at) else None

    def capital_of(self, page: PageId) -> PageId | None:
        """The page of a realm's capital."""
        if page.store is not PageStore.REGION:
            return None
        site = self.contents.worlds[page.map].capital_of(page.key)
        return self.site_page(page.map, site) if site else None

    def residents(self, page: PageId) -> list[PageId]:
        """The articles whose home is this site or hex."""
        articles = (
            PageId.of_article(key)
            for key, at in self.contents.articles.items()
            if at.home and page.key in (at.home.site, at.home.hex)
        )
        return sorted(article for article in articles if self.home_of(article) == page)

    def locate(self, page: PageId, moment: float = 0) -> Spot | None:
        """A region lies at its middle, an article at its home, and a mover where it is then."""
        if (item := self.item(page)) is None:
            return None
        match page.store:
            case PageStore.HEX:
                return Spot(page.key, map=page.map)
            case PageStore.SITE:
                return Spot(item.hex, page.key, map=page.map)
            case PageStore.REGION:
                middle = self.contents.worlds[page.map].middle_of(layer_of(item), page.key)
                return middle and Spot(middle, map=page.map)
            case PageStore.MOVER:
                contents = self.contents
                place = contents.movers.tracks(contents.events, contents.dates)[page.key].hex_at(
                    moment
                )
                return place and Spot(place, map=item.map)
        home = self.home_of(page)
        return home and self.locate(home)


def check_page_names(*names: str) -> None:
    if max(map(len, names)) > MAX_PAGE_NAME:
        raise Refusal(f"a page's name can have {MAX_PAGE_NAME} letters")
