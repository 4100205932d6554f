"""A key in the making. It lies over a campaign, which it only reads until its edits are applied."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ARTICLES, MAX_LAYER_ID, MAX_PAGE_NAME
from hexdesk.base.markdown.links import retarget_links
from hexdesk.base.markdown.parser import LINK_SYNTAX
from hexdesk.base.markdown.targets import comparable, linkable
from hexdesk.campaign.pages.bearings import BEARING, way_in_miles
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.grid.hexes import Hex, Ints
from hexdesk.rules.contents import Contents
from hexdesk.rules.words import whereabouts
from hexdesk.world.articles import Article
from hexdesk.world.catalogue import kind_of
from hexdesk.world.changes import Edit
from hexdesk.world.index import LINKING_FIELDS
from hexdesk.world.stocked import StockRecord
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import Region, Site
from hexdesk.world.world import Layer, World

_FIELDS = {"title": "name", "see": "player_text", "sign": "player_text", "hook": "hook"}
_NOTES = (
    *("ground", "now", "who", "find", "lead", "trade", "ruler", "inn", "trouble", "factions"),
    *("rumour1", "rumour2", "rumour3"),
)
_PLAIN = re.compile(r"[A-Za-z' -]*")
_TRIES = 8


def mark_of(text: str) -> int:
    """The same after links and their bearings are rewritten, which is no edit of the GM's."""
    return zlib.crc32(
        (LINK_SYNTAX.sub("", BEARING.sub("", text)) if "[[" in text else text).strip().encode()
    )


def link(name: str) -> str:
    """For the middle of a sentence. Links pay no heed to case."""
    return f"[[the {name[4:]}]]" if name.startswith("The ") else f"[[{name}]]"


@dataclass
class SiteDraft:
    """A stocked site as named lines. Once the GM has edited a line, writing it does nothing."""

    id: int
    site: Site
    record: StockRecord
    lines: dict[str, str] = field(default_factory=dict)  # those that stand as they were written
    _stood: dict[str, str] = field(default_factory=dict)  # the same, as `site` has them

    def __post_init__(self) -> None:
        record = self.record
        self.marks, self.rows = dict(record.marks), dict(record.rows)
        self.words, self.ids = dict(record.words), dict(record.ids)
        for name, mark in self.marks.items():
            for text in getattr(self.site, _FIELDS.get(name, "notes")).split("\n"):
                if text.strip() and mark_of(text) == mark:
                    self.lines[name] = self._stood[name] = text

    @property
    def name(self) -> str:
        return self.lines.get("title", self.site.name)

    def edited(self, line: str) -> bool:
        return line in self.marks and line not in self.lines

    def write(self, line: str, text: str) -> None:
        if self.edited(line):
            return
        if text:
            self.lines[line], self.marks[line] = text, mark_of(text)
        elif line in self.lines:
            del self.lines[line], self.marks[line]

    def relink(self, relinked: Callable[[str], str], holding: str = "[[") -> None:
        """Rewrite the texts that hold these letters, the GM's own too."""
        texts = {name: getattr(self.site, name) for name in LINKING_FIELDS}
        for each in (texts, self.lines, self._stood):
            each.update({name: relinked(text) for name, text in each.items() if holding in text})
        if any(text is not getattr(self.site, name) for name, text in texts.items()):
            self.site = self.site.model_copy(update=texts)

    def finished(self) -> Site:
        texts = {name: getattr(self.site, name) for name in ("notes", *_FIELDS.values())}
        for line in (*_FIELDS, *_NOTES):
            old, new, name = self._stood.get(line), self.lines.get(line), _FIELDS.get(line, "notes")
            if old and old != new:
                replaced = texts[name].replace(old if new else f"\n\n{old}", new or "", 1)
                texts[name] = replaced if new or old not in replaced else replaced.replace(old, "")
            elif new and not old:
                texts[name] += f"\n\n{new}" if texts[name] else new
        return self.site.model_copy(update=texts)

    def recorded(self) -> StockRecord:
        parts = {"marks": self.marks, "rows": self.rows, "words": self.words, "ids": self.ids}
        return self.record.model_copy(update=parts)


class KeyDraft:
    """What is new or changed, by id. `world` is the map `map_id`, or what it is about to be."""

    def __init__(self, contents: Contents, world: World, map_id: int, first_site: int = 0) -> None:
        self.contents, self.world, self.map_id = contents, world, map_id
        self.sites: dict[int, SiteDraft] = {}
        self.articles: dict[int, Article] = {}
        self.regions: dict[int, Region] = {}
        self.tables: dict[str, RandomTable] = {}
        self.region_cells: tuple[Ints, Ints] | None = None  # cells, and their regions' ids
        self.site_ids = count(first_site or contents.site_ids.last + 1)
        self._article_ids = count(contents.articles.next_id())
        self.wiki = Wiki(contents)  # its own, since the window's is not for other threads
        self._renamed: dict[str, str] = {}
        self._links: dict[int, str] = {}
        entry = contents.maps.get(map_id)
        self.is_detail = bool(entry and entry.detail)
        self.home_map = self.wiki.site_page(map_id, 0).map if self.is_detail else map_id
        outer = [contents.worlds[self.home_map]] if self.is_detail else []
        stores = [at for each in (world, *outer) for at in (each.sites, each.regions)]
        named: Iterable[Any] = chain(
            *(at.values() for at in (*stores, contents.articles, contents.movers))
        )
        self._taken = {_folded(item.name) for item in named}

    def site(self, key: int) -> Site | None:
        """Only its place and kind are up to date."""
        return self.sites[key].site if key in self.sites else self.world.sites.get(key)

    def article(self, key: int) -> Article | None:
        return self.articles.get(key) or self.contents.articles.get(key)

    def region(self, key: int) -> Region | None:
        return self.regions.get(key) or self.world.regions.get(key)

    def opened(self, key: int) -> SiteDraft | None:
        """None for a site of the GM's."""
        if key not in self.sites and key in self.contents.stocked and key in self.world.sites:
            self.sites[key] = SiteDraft(key, self.world.sites[key], self.contents.stocked[key])
            if self._renamed:
                self.sites[key].relink(self._relinked)
        return self.sites.get(key)

    def add_article(self, article: Article) -> int:
        if len(self.contents.articles) + len(self.articles) >= MAX_ARTICLES:
            raise Refusal(f"a campaign can have {MAX_ARTICLES:,} people, factions and free pages")
        self.articles[key := next(self._article_ids)] = article
        return key

    def claim(self, *ways: Callable[[], str]) -> str:
        """A name that no page has. Each way to make one is tried a few times."""
        name = ""
        for way in ways:
            for _ in range(_TRIES):
                name = linkable(way())[: MAX_PAGE_NAME - 8].strip() or name
                if name and (folded := _folded(name)) not in self._taken:
                    self._taken.add(folded)
                    return name
        stem = name[: MAX_PAGE_NAME // 2] or "Nameless"  # or the number might be cut off
        numbered = (f"{stem} {at}" for at in count(len(self._taken)))
        return self.claim(lambda: next(numbered))

    def link_to_site(self, key: int) -> str:
        if key in self.sites and (name := self.sites[key].lines.get("title")):
            return link(name)
        if key not in self._links:
            target, site = (
                self.wiki.target_for(self.wiki.site_page(self.map_id, key)),
                self.site(key),
            )
            if site and not site.name.strip():
                target += f"|the {kind_of(site).title.lower()}"
            self._links[key] = link(target)
        return self._links[key]

    def way(self, origin: Hex, target: Hex) -> str:
        return (way_in_miles if self.is_detail else whereabouts)(self.world, origin, target)

    def rename(self, old: str, new: str) -> None:
        """In the draft's own texts. The campaign mends the others when the edits are applied."""
        self._renamed[comparable(old)] = new
        for site in self.sites.values():
            site.relink(self._relinked, old[4:])
        for key, article in self.articles.items():
            if old[4:] in article.notes:
                self.articles[key] = article.but(notes=self._relinked(article.notes))

    def _relinked(self, text: str) -> str:
        def target(old: str) -> str:
            name, mark, heading = old.partition("#")
            new = self._renamed.get(comparable(name))
            return (link(new)[2:-2] if old[0].islower() else new) + mark + heading if new else old

        return retarget_links(text, target)

    def edits(self, world: World | None, contents: Contents | None) -> Iterator[Edit]:
        """For the map, for the rest of the campaign, or for both."""
        if world:
            if max(self.regions, default=0) > MAX_LAYER_ID:
                raise Refusal(f"there are too many regions; the limit is {MAX_LAYER_ID:,}")
            yield world.regions.put_many(self.regions)
            if self.region_cells:
                yield world.set_cells(Layer.REGION, *self.region_cells)
            yield world.sites.put_many({key: at.finished() for key, at in self.sites.items()})
        if contents:
            yield contents.stocked.put_many({key: at.recorded() for key, at in self.sites.items()})
            yield contents.articles.put_many(self.articles)
            yield contents.tables.put_many(self.tables)


def _folded(name: str) -> str:
    """`comparable`, but quick for plain names."""
    return " ".join(name.lower().split()) if _PLAIN.fullmatch(name) else comparable(name)
