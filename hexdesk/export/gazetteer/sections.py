"""Which sections a gazetteer has, and how they follow each other."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.export.extent import map_box, shown_area
from hexdesk.export.gazetteer.articles import KINDS, article_blocks, pages_of_book
from hexdesk.export.gazetteer.atlas import Atlas
from hexdesk.export.gazetteer.cover import cover
from hexdesk.export.gazetteer.entries import SHORT_NAME, EntryWriter, Indexed, anchor_of
from hexdesk.export.gazetteer.key import KeySection, map_anchor
from hexdesk.export.gazetteer.lists import table_blocks, terrain_blocks
from hexdesk.export.gazetteer.reference import alphabetical, index_blocks, leader, opening
from hexdesk.export.gazetteer.regions import RegionSection
from hexdesk.export.job import KEY_ORDERS, PLAYERS_SECTIONS, SECTIONS, Job, Progress
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.book import Book
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Grid
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face
from hexdesk.rules.words import counted
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.world.catalogue import site_title
from hexdesk.world.maps import children, with_descendants
from hexdesk.world.world import REGION_LAYERS

_TITLES = SECTIONS | {"pages": "Notes", "movers": "On the move"}
_WRITTEN = 0.4  # the share of the layout's time at which all is written
_TITLE_HEIGHT, _OPENING_HEIGHT, _CONTENTS_LINE = 150, 80, 22
# The most of a page for a plan or a detail map: with a key of its own, and without.
_INNER_HEIGHT, _LONE_HEIGHT = 0.62, 0.78


class _Run(NamedTuple):
    blocks: list[Block]
    columns: int = 2


@dataclass
class _Section:
    title: str
    runs: list[_Run]
    about: str = ""
    headed: bool = True
    least_room: float = 0.22  # the share of a page that it needs to begin there
    anchor: str = ""


class Gazetteer:
    """Writes every entry, and then lays out the sections in the order that was asked for."""

    def __init__(self, job: Job, campaign: Campaign | None, progress: Progress) -> None:
        self._job, self._campaign, self._progress = job, campaign, progress
        scene, options = job.scene, job.options
        self._wanted, self._area = options.sections, shown_area(scene, options.area)
        named = campaign.maps[campaign.map_id].name if campaign else ""
        unnamed = "Untitled map" if scene.for_gm else "The known lands"
        titles = options.title, scene.world.settings.title, named, unnamed
        self._book = book = Book(
            next(filter(None, map(one_line, titles))), options.paper, style.ICON_CREDIT
        )
        self._writer = writer = EntryWriter(scene, campaign, book.column_width(2))
        self._key = KeySection(scene, self._area, writer, options.key_order)
        self._inner = [
            (inner, KeySection(inner, inner.world.grid.area, writer, options.key_order))
            for inner in self._inner_scenes()
        ]
        self._regions = [RegionSection(scene.world, self._area, writer, at) for at in REGION_LAYERS]
        regions = {page for section in self._regions for page in section.pages.values()}
        places = writer.printed | regions
        whole = not options.area and not (campaign and campaign.maps[campaign.map_id].parent)
        self._articles = pages_of_book(campaign, places, whole=whole) if campaign else []
        if "key" not in self._wanted:
            writer.printed -= self._key.pages
        if "regions" in self._wanted:
            writer.printed.update(regions)
        if campaign:
            kinds = {KINDS.get(name) for name in self._wanted}
            writer.printed.update(at for at in self._articles if campaign.wiki.kind(at) in kinds)
        self._entries = count()
        height, sheets = self._map_height(), "atlas" in self._wanted
        self.atlas = Atlas(scene, options.area, book, self._key, height, sheets=sheets)

    def _map_height(self) -> float:
        """It shares a page with the contents, unless they are long."""
        wanted, page = self._wanted, self._book.body.height() - 20
        usual = SECTIONS if self._campaign else PLAYERS_SECTIONS
        lines = len({*wanted} & {*usual} - {"cover", "contents", "within"}) + len(self._inner)
        above = _TITLE_HEIGHT * ("cover" not in wanted)
        above += (_OPENING_HEIGHT + _CONTENTS_LINE * math.ceil(lines / 3)) * ("contents" in wanted)
        return page - above if above < 0.4 * page else page

    def _inner_scenes(self) -> Iterator[Scene]:
        """The plans and detail maps that hang from the part that is shown."""
        campaign, world = self._campaign, self._job.scene.world
        if campaign is None or "within" not in self._wanted:
            return
        part = Grid.covering(world.grid, self._area)
        for child in children(campaign.maps, world.id):
            entry = campaign.maps[child]
            site = world.sites.get(entry.site or 0)
            hexes = entry.detail.hexes if entry.detail else [site.hex] if site else []
            if not self._job.options.area or any(map(part.contains, hexes)):
                yield from (
                    Scene(campaign.worlds[at]) for at in with_descendants(campaign.maps, child)
                )

    def laid_out(self) -> Book:
        book, wanted = self._book, self._wanted
        # The index and the contents list what the others hold.
        written = {name: self._sections(name) for name in wanted}
        if "index" in wanted:
            index = _Run(index_blocks(book, self._writer.index), 3)
            written["index"] = [_Section("Index", [index])]
        for name, sections in written.items():
            written[name] = [at for at in sections if any(run.blocks for run in at.runs)]
            for section in written[name]:
                section.anchor = section.anchor or name
        listed = [section for name in wanted for section in written[name]]
        if not listed and "cover" not in wanted:
            raise Refusal("the book would be empty; choose more of its sections")
        if "contents" in wanted and listed:
            lines = (Indexed(at.title, "", at.anchor) for at in listed)
            run = _Run([leader(book, line, Face.PLACE, 16) for line in lines], 3)
            written["contents"] = [_Section("Contents", [run], anchor="contents")]
        total, done = sum(len(run.blocks) for at in listed for run in at.runs) + 1, count()

        def tick() -> None:
            self._progress(_WRITTEN + (1 - _WRITTEN) * min(next(done) / total, 1))

        if "cover" not in wanted:
            book.add(style.title(self._kicker, book.title, self._subtitle))
        for name in wanted:
            if name == "cover":
                scene, box = self._job.scene, map_box(self._job.scene, self._job.options.area)
                book.add_leaf(cover(scene, box, self._kicker, book.title, self._subtitle))
            for section in written[name]:
                self._set(section, tick)
        return book

    def _set(self, section: _Section, tick: Callable[[], None]) -> None:
        book, runs = self._book, [run for run in section.runs if run.blocks]
        if book.room < section.least_room * book.body.height():
            book.new_page()
        heading = opening(section.title, section.about) if section.headed else None
        first = heading or runs[0].blocks[0]
        first.anchors += (section.anchor,)
        first.bookmark = 0, section.title
        for run in runs:
            book.add(run.blocks, run.columns, heading, section.title, tick)
            heading = None

    def _sections(self, name: str) -> list[_Section]:
        scene, title, campaign = self._job.scene, _TITLES[name], self._campaign
        world, with_tables = scene.world, scene.for_gm and not scene.is_plan
        match name:
            case "map":
                return [_Section(title, [_Run([self.atlas.overview()], 1)], "", False, 0)]
            case "atlas":
                return [_Section(title, [_Run(self.atlas.sheets(), 1)], "", False, 1)]
            case "regions":
                blocks = [block for section in self._regions for block in section.blocks()]
                return [_Section(title, [_Run(blocks)], least_room=0.4)]
            case "key":
                order = KEY_ORDERS[self._job.options.key_order] * (not scene.is_plan)
                entries = _Run(self._keyed(self._key, self.atlas))
                return [_Section(title, [entries], order, least_room=0.42)]
            case "within" if campaign:
                return [self._inner_map(campaign, *inner) for inner in self._inner]
            case "terrain" if with_tables:
                return [_Section(title, [_Run(terrain_blocks(world, self._area), 3)])]
            case "tables" if with_tables:
                return [_Section(title, [_Run(table_blocks(world, self._area))], least_room=0.45)]
            case _ if campaign and name in KINDS:
                blocks = []
                for page in self._articles:
                    if campaign.wiki.kind(page) == KINDS[name]:
                        blocks += article_blocks(campaign, page, self._writer)
                        self._count_entry()
                return [_Section(title, [_Run(blocks)], least_room=0.3)]
        return []

    def _count_entry(self) -> None:
        total = len(self._writer.printed) + len(self._key.hexes)
        self._progress(_WRITTEN * min(next(self._entries) / total, 1))

    def _keyed(self, key: KeySection, atlas: Atlas) -> list[Block]:
        blocks = []
        for place in key.hexes:
            blocks += key.entry(place, atlas.sheet_of(place))
            self._count_entry()
        return blocks

    def _inner_map(self, campaign: Campaign, scene: Scene, key: KeySection) -> _Section:
        """Its map, a list of the sites that are keyed on an outer one, and its own key."""
        book, entry = self._book, campaign.maps[scene.world.id]
        height = book.body.height() * (_INNER_HEIGHT if key.hexes else _LONE_HEIGHT)
        atlas = Atlas(scene, None, book, key, height, sheets=False)
        outer = campaign.worlds[entry.parent or campaign.map_id]
        about = f"{counted(scene.world.settings.miles_per_hex, 'mile')} to a hex"
        if site := outer.sites.get(entry.site or 0):
            where = "" if outer.settings.plan else f", in hex {outer.grid.number(site.hex)}"
            about = f"Inside {one_line(site_title(site), SHORT_NAME)}{where}"
        elif scene.is_plan:
            about = ""
        lines = [
            Indexed(one_line(site_title(at), SHORT_NAME), key.number(at), anchor_of(page), secret)
            for page, at in key.elsewhere
            for secret in [scene.is_secret(at)]
        ]
        sites = [leader(book, at) for at in sorted(lines, key=lambda at: alphabetical(at.name))]
        if sites:
            sites[0].above = 18
        overview = atlas.overview()
        runs = [_Run([overview], 1), _Run(sites, 3), _Run(self._keyed(key, atlas))]
        room = (overview.least_height + 3 * _OPENING_HEIGHT) / book.body.height()
        name = one_line(campaign.map_name(scene.world.id), SHORT_NAME)
        return _Section(name, runs, about, least_room=room, anchor=map_anchor(scene.world.id))

    @property
    def _kicker(self) -> str:
        scene = self._job.scene
        if scene.for_gm:
            return "The game master’s gazetteer"
        return "A gazetteer for the players" if scene.for_players else "A gazetteer"

    @property
    def _subtitle(self) -> str:
        scene = self._job.scene
        sites = (site for here in self._key.sites.values() for _, site in here)
        known = counted(sum(site.kind != UNKNOWN_KIND for site in sites), "site")
        scale = f" · {counted(scene.world.settings.miles_per_hex, 'mile')} to a hex"
        return known if scene.is_plan else known + scale
