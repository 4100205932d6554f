"""What all pages have in common, wherever they are kept."""

from enum import StrEnum
from typing import Any, NamedTuple

from hexdesk.grid.hexes import Hex
from hexdesk.world.articles import Home


class PageStore(StrEnum):
    """Each is the name of a store: the first three a map's, and the rest the campaign's."""

    SITE = "sites"
    HEX = "key"
    REGION = "regions"
    ARTICLE = "articles"
    MOVER = "movers"
    EVENT = "events"  # their notes hold links, but no link leads to one


MAP_STORES = (PageStore.SITE, PageStore.HEX, PageStore.REGION)
CAMPAIGN_STORES = tuple(store for store in PageStore if store not in MAP_STORES)


class PageId(NamedTuple):
    """Lasts through renaming and moving. Make a site's or a region's with the `Wiki`."""

    store: PageStore
    key: Any  # a `Hex`, or an id
    map: int = 0  # none for what is the whole campaign's

    @classmethod
    def of_hex(cls, map_id: int, place: Hex) -> "PageId":
        return cls(PageStore.HEX, place, map_id)

    @classmethod
    def of_article(cls, key: int) -> "PageId":
        return cls(PageStore.ARTICLE, key)


class WikiPage(NamedTuple):
    """A page as it is now. The fields from `name` on are None where its kind has no such field."""

    id: PageId
    kind: str  # hex, site, region, realm, person, faction, page, mover or event
    title: str  # never empty: a hex's number, or a nameless site's kind
    notes: str
    name: str | None = None
    tags: tuple[str, ...] | None = None
    hook: str | None = None
    player_name: str | None = None
    player_text: str | None = None
    picture: str | None = None  # also None if it has none yet, as is `home`
    home: Home | None = None
