"""The key of one map: every hex that has a site or notes."""

from collections import defaultdict
from collections.abc import Iterator

from hexdesk.campaign.pages.page import PageId
from hexdesk.export.gazetteer.entries import (
    SHORT_NAME,
    EntryWriter,
    Indexed,
    anchor_of,
    entry_head,
    facts,
    guide_word,
    marked,
    tags_of,
)
from hexdesk.export.gazetteer.lists import stocking_blocks
from hexdesk.export.gazetteer.prose import lead, prose
from hexdesk.export.gazetteer.reference import alphabetical, banner
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.style import ACCENT, HANG, paragraph, span
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.render.text.fonts import Face
from hexdesk.rules.words import capital, ground, listed, part_of_hex
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.world.catalogue import kind_of
from hexdesk.world.things import Path, Site
from hexdesk.world.world import Layer

_NO_REGION = "Elsewhere"


def map_anchor(map_id: int) -> str:
    return f"map:{map_id}"


class KeySection:
    """Makes the entries of `hexes`. A site that an earlier key of the book has is left to that."""

    def __init__(self, scene: Scene, area: Area, writer: EntryWriter, order: str) -> None:
        self._scene, self._writer = scene, writer
        self._world = world = scene.world
        self._order = "number" if scene.is_plan else order
        part = Grid.covering(world.grid, area)
        self.sites: dict[Hex, list[tuple[PageId, Site]]] = defaultdict(list)
        self.elsewhere: list[tuple[PageId, Site]] = []
        for key, site in sorted(world.sites.items(), key=lambda at: (at[1].sextant or 0, at[0])):
            if part.contains(site.hex):
                page = writer.site_page(world.id, key)
                (self.elsewhere if page in writer.printed else self.sites[site.hex]).append(
                    (page, site)
                )
        homes = (at.key for at in writer.residents if at == PageId.of_hex(world.id, at.key))
        keyed = set(self.sites) if scene.is_plan else {*world.key, *self.sites, *homes}
        self.hexes = sorted(filter(part.contains, keyed), key=self._rank)
        self.pages = {page for here in self.sites.values() for page, _ in here}
        self.pages.update(PageId.of_hex(world.id, place) for place in self.hexes)
        writer.printed |= self.pages
        q, r = to_arrays(self.hexes)
        self._feet = dict(zip(self.hexes, world.elevations(q, r).tolist(), strict=True))
        self._paths: dict[Hex, list[Path]] = defaultdict(list)
        for path in world.paths.among(q, r).values():
            for place in keyed.intersection(path.hexes):
                self._paths[place].append(path)
        self._insides: dict[PageId, list[int]] = defaultdict(list)
        maps = writer.campaign.maps if writer.campaign else {}
        for key, entry in sorted(maps.items()):
            if entry.site and entry.parent:
                self._insides[writer.site_page(entry.parent, entry.site)].append(key)
        self._group = ""

    def _rank(self, place: Hex) -> tuple[object, ...]:
        here, position = self.sites.get(place), self._world.grid.to_offset(*place)
        if here and self._scene.is_plan:
            return min(site.number or 0 for _, site in here), position
        if self._order == "name":
            return not here, alphabetical(_title(here[0][1]) if here else ""), position
        if self._order == "region":
            region = self._world.region_at(place)
            return not region, alphabetical(region.name if region else ""), position
        return position

    def number(self, site: Site) -> str:
        """On a plan, that of its pin. The players' pins have none."""
        return str(site.number or "") if self._scene.is_plan else self._world.grid.number(site.hex)

    def entry(self, place: Hex, sheet: int | None) -> list[Block]:
        """Call it for each of `hexes` in turn. A hex goes by its first site's name."""
        here = self.sites.get(place, [])
        if self._scene.is_plan:
            pins = (self._writer.whole(self._site(*pin, self._head(pin[1]))) for pin in here)
            return [block for pin in pins for block in pin]
        world, page = self._world, PageId.of_hex(self._world.id, place)
        number, key = world.grid.number(place), world.key_at(place)
        unseen = self._scene.for_players and world.terrain_at(place) is None
        land = "Unknown ground" if unseen else capital(one_line(ground(world, place), SHORT_NAME))
        about = [*self._hex_facts(place), f"map\xa0{sheet}" if sheet else "", tags_of(key)]
        own = [*self._writer.body(page, key), *stocking_blocks(key.stocking)]
        if here:
            blocks = self._site(*here[0], self._head(here[0][1]), facts(span(land), *about))
            for other in here[1:]:
                blocks += self._site(*other, self._subhead(other[1]))
            if own:
                blocks += Block(prose(lead("In the hex")), above=8, keep=True), *own
                own[0].above = 1
        else:
            blocks = [entry_head(land, number), Block(facts(*about), above=3, keep=True), *own]
            blocks[0].bookmark = self._depth, f"{number} {land}"
        named = self._order == "name" and here
        blocks[0].running_head = guide_word(_title(here[0][1])) if named else number
        blocks[0].anchors += (anchor_of(page),)
        opening = self._banner(place)
        blocks[0].running_head = guide_word(self._group) or blocks[0].running_head
        return [*opening, *self._writer.whole(blocks)]

    @property
    def _depth(self) -> int:
        """Of an entry's bookmark."""
        return 1 + (self._order == "region")

    def _banner(self, place: Hex) -> list[Block]:
        region = self._world.region_at(place)
        name = one_line(region.name, SHORT_NAME) if region else _NO_REGION
        if self._order != "region" or name == self._group:
            return []
        self._group = name
        return [banner(name, self._depth - 1)]

    def _hex_facts(self, place: Hex) -> Iterator[str]:
        world = self._world
        if world.value(Layer.GM_ONLY, place):
            yield marked("GM-only")
        if self._feet[place] and world.terrain_at(place):
            yield f"{self._feet[place]:,}\xa0ft"
        if region := world.region_at(place):
            yield span(one_line(region.name, SHORT_NAME))
        ways = {
            (one_line(path.name, SHORT_NAME) or one_line(path.kind_name, SHORT_NAME), path.gm_only)
            for path in self._paths[place]
        }
        for name, gm_only in sorted(ways):
            yield span(f"{name} (GM-only)", GM_ONLY) if gm_only else span(name)

    def _head(self, site: Site) -> Block:
        badge = None if site.number else self._writer.badge(self._scene, site)
        secret = self._scene.is_secret(site)
        return entry_head(_title(site), self.number(site), secret=secret, badge=badge)

    def _subhead(self, site: Site) -> Block:
        name = span(_title(site), GM_ONLY * self._scene.is_secret(site), Face.PLACE, 17)
        badge = style.badge(self._writer.badge(self._scene, site), 22)
        return Block(paragraph(name, tight=True), above=10, indent=HANG, keep=True, drawing=badge)

    def _site(self, page: PageId, site: Site, head: Block, of_hex: str = "") -> list[Block]:
        name, number = one_line(_title(site), SHORT_NAME), self.number(site)
        head.anchors, head.bookmark = (anchor_of(page),), (self._depth, f"{number} {name}".strip())
        if site.kind != UNKNOWN_KIND:
            aside = f"pin\xa0{number}" if self._scene.is_plan and number else number
            self._writer.index.append(
                Indexed(name, aside, head.anchors[0], self._scene.is_secret(site))
            )
        about = Block(facts(*self._site_facts(site)) + of_hex, above=3, keep=True)
        blocks = [head, about, *self._writer.body(page, site), *self._inside(page)]
        blocks[-1].keep = False
        return blocks

    def _inside(self, page: PageId) -> Iterator[Block]:
        for map_id in self._insides.get(page, ()):
            assert self._writer.campaign is not None
            name = span(one_line(self._writer.campaign.map_name(map_id), SHORT_NAME), ACCENT)
            yield Block(
                prose(f'{lead("Inside")}<a href="{map_anchor(map_id)}">{name}</a>'), above=5
            )

    def _site_facts(self, site: Site) -> Iterator[str]:
        if site.kind == UNKNOWN_KIND:
            yield "Rumour" if site.name else ""
        elif site.name and not self._scene.is_plan:
            yield span(kind_of(site).title, "", Face.NUMBER)
        if self._scene.is_secret(site):
            yield marked(site.visibility.value)
        if site.sextant:
            yield part_of_hex(self._world, site.sextant)
        if site.landmark:
            yield "landmark"
        if site.height:
            yield f"{site.height:,} ft high"
        yield listed(cue.value for cue in site.cues)
        if site.player_name:
            yield span(f"to players, “{site.player_name}”")
        yield tags_of(site)


def _title(site: Site) -> str:
    unknown = site.kind == UNKNOWN_KIND
    return site.name.strip() or ("Something unexplained" if unknown else kind_of(site).title)
