"""The Key's lists of pages. Each is made a little at a time, since it may read every map."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from hexdesk.base.text import folded
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.grid.hexes import from_arrays
from hexdesk.world.index import LINKING_FIELDS
from hexdesk.world.world import Layer

MOST_EMPTY_HEXES = 10_000  # in the list of what is unkeyed


class Listed(NamedTuple):
    """A page, or with none a tag. They sort as they are to be shown."""

    rank: tuple[bool, str]
    page: PageId | None
    remark: str = ""  # in place of the start of its notes


# None stands for whatever was looked at and left out, so that the caller can pause.
Listing = Iterator[Listed | None]


def _listed(wiki: Wiki, page: PageId, remark: str = "") -> Listed:
    title = folded(wiki.title(page)).removeprefix("the ")
    return Listed((page.store is PageStore.HEX, title), page, remark)


def pages_where(
    wanted: Callable[[Wiki, PageId], object], wiki: Wiki, map_id: int | None
) -> Listing:
    for page in wiki.pages(map_id):
        yield _listed(wiki, page) if wanted(wiki, page) else None


def all_pages(wiki: Wiki, _map_id: int) -> Listing:
    return pages_where(lambda *_: True, wiki, None)


def of_kind(kind: str, wiki: Wiki, _map_id: int) -> Listing:
    on = None if kind in ("region", "realm") else 0
    return pages_where(lambda _, page: wiki.kind(page) == kind, wiki, on)


def tagged(tag: str, wiki: Wiki, _map_id: int) -> Listing:
    return pages_where(lambda _, at: folded(tag) in map(folded, wiki.item(at).tags), wiki, None)


def tags(wiki: Wiki, _map_id: int) -> Listing:
    """The rank of each is its name."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for page in wiki.pages():
        counts.update(spellings.setdefault(folded(at), at) for at in wiki.item(page).tags)
        yield None
    for tag, count in counts.items():
        yield Listed((False, folded(tag)), None, f"#{tag} ({count:,})")


def unkeyed(wiki: Wiki, map_id: int) -> Listing:
    """What has no notes, on one map or on none. Then its painted hexes that hold nothing."""

    def blank(_: Wiki, page: PageId) -> bool:
        return page.store is not PageStore.HEX and not wiki.item(page).notes.strip()

    for each in (map_id, 0):
        yield from pages_where(blank, wiki, each)
    world = wiki.contents.worlds[map_id]
    enough = MOST_EMPTY_HEXES + len(world.key) + len(world.sites)
    columns, rows = np.divmod(
        np.flatnonzero(world.layers[Layer.TERRAIN].T)[:enough], world.grid.rows
    )
    painted = from_arrays(*world.grid.hexes(rows * world.grid.columns + columns))
    empty = (at for at in painted if not (world.sites.at(at) or world.key_at(at).notes.strip()))
    for order, place in enumerate(islice(empty, MOST_EMPTY_HEXES)):
        yield Listed((True, f"{order:05}"), PageId.of_hex(map_id, place))


def dead_links(wiki: Wiki, _map_id: int) -> Listing:
    """A page comes once for each target that leads nowhere."""
    for store, map_id in wiki.stores():
        for key, item in wiki.store(store, map_id).snapshot().items():
            yield None
            if any("[[" in getattr(item, field, "") for field in LINKING_FIELDS):
                page = PageId(store, key, map_id)
                for target in dict.fromkeys(link.target.strip() for link in wiki.dead_links(page)):
                    yield Listed((False, folded(target)), page, f"[[{target}]]")


LISTS: dict[str, Callable[[Wiki, int], Listing]] = {
    "All pages": all_pages,
    "People": partial(of_kind, "person"),
    "Factions": partial(of_kind, "faction"),
    "Regions": partial(of_kind, "region"),
    "Realms": partial(of_kind, "realm"),
    "Free pages": partial(of_kind, "page"),
    "Tags": tags,
    "Still unkeyed": unkeyed,
    "Dead links": dead_links,
}
