"""The edits that give pages and tables what their notes say."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from hexdesk.base.markdown.links import find_links, retarget_links
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.hexkey.names import has_gm_part
from hexdesk.formats.hexkey.secrecy import strictest
from hexdesk.formats.tables.titles import free_name
from hexdesk.formats.vault.differences import Keep, NoteChange, NoteDifference, field_words
from hexdesk.formats.vault.folder import Progress
from hexdesk.formats.vault.names import name_key
from hexdesk.formats.vault.pairing import NoteLinks, Pairing
from hexdesk.formats.vault.sorting import hex_of
from hexdesk.formats.vault.subjects import LINKING, PROSE, Fields, Resolver
from hexdesk.formats.vault.texts import NotePictures, joined, with_wiki_links
from hexdesk.formats.vault.values import rows_in
from hexdesk.rules.tables import table_name
from hexdesk.world.articles import Article
from hexdesk.world.changes import Edit
from hexdesk.world.links import numbered_hex
from hexdesk.world.maps import outermost
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import HexKey, Region, Site, Visibility, checked_tags
from hexdesk.world.world import REGION_LAYERS, Layer


class PageEdits:
    """Names and places change first, so that links are written for the pages as they will be."""

    def __init__(self, pairing: Pairing, pictures: NotePictures) -> None:
        self._pairing, self._pictures, self._report = pairing, pictures, pairing.folder.report
        self._campaign, self._subjects = pairing.campaign, pairing.subjects
        self._wiki = self._campaign.wiki
        self._items: dict[PageId, Any] = {}  # changed, and not yet put

    def edits(self, chosen: list[NoteDifference], progress: Progress) -> Iterator[Edit]:
        pages = [one for one in chosen if one.sort != "table"]
        our_links = {one.subject: self._our_links(one) for one in pages if one.keep is Keep.BOTH}
        yield from self._tables([one for one in chosen if one.sort == "table"])
        yield from self._additions([one for one in pages if one.change is NoteChange.NEW])
        written = [
            (one, page)
            for one in pages
            if one.change is not NoteChange.DELETED and (page := self._subjects.page(one.subject))
        ]
        for done, (one, page) in enumerate(written):
            progress(done / len(written) / 2)
            for name, text in self._taken(one).items():
                if name == "terrain":
                    yield from self._paint(page, text)
                elif name not in LINKING:
                    self._change(page, **self._fields(page, name, text, one.path))
        yield from self._put()
        for one in (at for at in pages if at.change is NoteChange.DELETED):
            yield from self._delete(one.subject)
        yield from self._put()
        for done, (one, page) in enumerate(written, len(written)):
            progress(done / len(written) / 2)
            self._write_texts(one, page, our_links.get(one.subject, {}).get)
        yield from self._put()

    def brought_in(self, text: str, path: str, origin: PageId | None) -> str:
        """A note's text, with its pictures and links as the campaign writes them."""
        text = self._pictures.within(text, path, self._campaign.world.add_picture)
        return self._relinked(with_wiki_links(text), origin, self._resolve)

    @cached_property
    def _links(self) -> NoteLinks:
        return self._pairing.links_now()

    @cached_property
    def _hex_notes(self) -> dict[str, str]:
        """The hexes of other people's notes, by the names that links call them."""
        found = {}
        for note in self._pairing.loose.values():
            map_id = self._pairing.map_of(note)
            if place := numbered_hex(self._campaign.worlds[map_id], hex_of(note)):
                found[name_key(note.stem)] = self._subjects.id_of(PageId.of_hex(map_id, place))
        return found

    def _resolve(self, target: str) -> tuple[str, str] | None:
        subject = self._hex_notes.get(name_key(target.rpartition("/")[2]))
        return self._links.resolve(target) or ((subject, "") if subject else None)

    def _relinked(self, text: str, origin: PageId | None, resolve: Resolver) -> str:
        def target(old: str) -> str:
            subject, heading = resolve(old) or ("", "")
            page = self._subjects.page(subject)
            if not page or self._wiki.follow(old, origin) == page:
                return old
            return self._wiki.target_for(page, origin) + heading

        return retarget_links(text, target) if "[[" in text else text

    def _our_links(self, one: NoteDifference) -> dict[str, tuple[str, str] | None]:
        resolve, ours = self._subjects.resolver(one.subject), self._pairing.pairs[one.subject].ours
        links = (link for text in (ours or {}).values() for link in find_links(text))
        return {link.target: resolve(link.target) for link in links}

    def _taken(self, one: NoteDifference) -> Fields:
        """Where both are kept, only tags and visibility can be made one."""
        if one.keep is Keep.VAULT:
            return one.theirs
        if "tags" in one.theirs:
            return {"tags": f"{one.ours['tags']},{one.theirs['tags']}"}
        levels = (
            Visibility(at["visibility"]) for at in (one.ours, one.theirs) if "visibility" in at
        )
        return {"visibility": level} if (level := strictest(*levels)) else {}

    def _write_texts(self, one: NoteDifference, page: PageId, our_links: Resolver) -> None:
        aside: Fields = {}
        for name, text in one.theirs.items():
            if name in LINKING:
                text = self.brought_in(text, one.path, page)
            if name.startswith("player") and has_gm_part(text):
                self._report.add(
                    "Comments in text for players, which went into the notes", one.path
                )
                aside[name] = text
            elif one.keep is Keep.BOTH and name in PROSE:
                ours = self._relinked(getattr(self._item(page), name), page, our_links)
                self._change(page, **{name: joined(ours, text)})
            elif one.keep is Keep.BOTH and not self._taken(one):
                aside[name] = text
            elif name == "home":
                self._move_home(page, text, one.path)
            elif name in LINKING:
                self._change(page, **{name: text})
        for name, text in aside.items():
            line = f"In the vault, {field_words(name)}: {text or 'none'}"
            self._change(page, notes=f"{self._item(page).notes}\n\n{line}".strip())

    def _move_home(self, page: PageId, text: str, path: str) -> None:
        links = find_links(text)
        home = self._wiki.follow(links[0].target, page) if links else None
        if home and home.store in (PageStore.SITE, PageStore.HEX):
            self._change(page, home=self._wiki.home_at(home))
        elif text:
            self._report.add("Homes that are no site or hex, left out", f"{text} in {path}")
        else:
            self._change(page, home=None)

    def _fields(self, page: PageId, name: str, text: str, path: str) -> dict[str, Any]:
        world = self._campaign.worlds[page.map or self._campaign.map_id]
        match name:
            case "hex":
                return {name: world.grid.parse(text)} if not world.settings.plan else {}
            case "sextant":
                return {name: world.grid.parse_direction(text) if text else None}
            case "visibility" if page.store is PageStore.REGION:
                return {"gm_only": text != Visibility.ORDINARY}
            case "landmark":
                return {name: bool(text)}
            case "height":
                return {name: int(text or 0)}
            case "tags":
                return {name: checked_tags(text.split(","))}
            case "cues":
                return {name: text.split(", ") if text else ()}
            case "climate":
                return {name: text or None}
            case "type":
                return {"kind": text}
            case "picture" if text:
                key = world.add_picture(data) if (data := self._pictures.data(text, path)) else text
                return {name: key} if key in world.pictures else {}
            case "picture":
                return {name: None}
        return {name: text}

    def _item(self, page: PageId) -> Any:
        return self._items.get(page) or self._wiki.item(page)

    def _change(self, page: PageId, **fields: Any) -> None:
        self._items[page] = self._item(page).but(**fields)

    def _put(self) -> Iterator[Edit]:
        by_store: dict[tuple[PageStore, int], dict[Any, Any]] = defaultdict(dict)
        for page, item in self._items.items():
            by_store[page.store, page.map][page.key] = None if item == HexKey() else item
        self._items = {}
        return (self._wiki.store(*store).put_many(items) for store, items in by_store.items())

    def _additions(self, new: list[NoteDifference]) -> Iterator[Edit]:
        """Blank pages, which are then filled in like any that has changed."""
        campaign, articles = self._campaign, [one for one in new if one.sort == "article"]
        first = campaign.articles.next_id()
        yield self._wiki.add(*(Article() for _ in articles))
        for key, one in enumerate(articles, first):
            self._adopt(one, self._subjects.id_of(PageId.of_article(key)))
        for one in (at for at in new if at.sort != "article"):
            world = campaign.worlds[one.map]
            if one.sort == "region":
                page = PageId(PageStore.REGION, world.regions.next_id(), one.map)
                yield world.regions.put(page.key, Region(name=one.title))
            elif outermost(campaign.maps, one.map) == one.map:
                page = PageId(PageStore.SITE, world.sites.next_id(), one.map)
                yield world.sites.put(page.key, Site(hex=world.grid.parse(one.theirs["hex"])))
            else:
                self._report.add("New sites on detail maps, left out", one.path)
                continue
            self._adopt(one, self._subjects.id_of(page))

    def _adopt(self, one: NoteDifference, subject: str) -> None:
        pairing = self._pairing
        note = pairing.loose.pop(one.path, None) or pairing.notes.pop(one.subject)
        pairing.notes[subject], one.subject = note, subject
        pairing.pairs.pop(subject, None)

    def _delete(self, subject: str) -> Iterator[Edit]:
        if page := self._subjects.page(subject):
            if page.store is PageStore.HEX:
                self._change(page, notes="", tags=())
                return
            self._items[page] = None
            if page.store is PageStore.REGION:
                world = self._campaign.worlds[page.map]
                for layer in REGION_LAYERS:
                    yield world.set_cells(layer, np.flatnonzero(world.layers[layer] == page.key), 0)

    def _paint(self, page: PageId, name: str) -> Iterator[Edit]:
        world = self._campaign.worlds[page.map]
        palette = PaletteBuilder(self._report, world.terrains)
        key = palette.id_of(name)
        yield world.terrains.put(key, palette.terrains[key])
        yield world.set_value(Layer.TERRAIN, page.key, key)

    def _tables(self, chosen: list[NoteDifference]) -> Iterator[Edit]:
        tables = self._campaign.tables
        for one in chosen:
            old, said = self._subjects.table(one.subject), one.theirs
            if old and one.change is NoteChange.DELETED:
                yield tables.remove(old.name.casefold())
                continue
            if not old or one.keep is Keep.BOTH:
                name = f"{old.name} (vault)" if old else table_name(one.title)
                name = free_name(name, dict.fromkeys(tables))
                if not old:
                    self._adopt(one, f"table {name.casefold()}")
                old = RandomTable(name=name)
            new = old.but(dice=said.get("dice", old.dice))
            if "own_nothing" in said:
                new = new.but(own_nothing=bool(said["own_nothing"]))
            if "rows" in said:
                new = new.but(rows=rows_in(f"| | |\n| - | - |\n{said['rows']}"))
            yield tables.put(new.name.casefold(), new)
