"""The key: every hex that has a site or notes, by number, and the index of its sites."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.base.markdown.links import for_players
from hexdesk.base.markdown.parser import WikiLink
from hexdesk.base.markdown.rich_text import linked_html, notes_html
from hexdesk.base.text import folded
from hexdesk.export.gazetteer.lists import facts, stocking_blocks
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.lines import RULE
from hexdesk.export.typeset.style import ACCENT, GAP, HANG, MUTED, paragraph, span
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.render.text.fonts import Face
from hexdesk.rules.words import capital, ground, listed, part_of_hex
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.world.catalogue import kind_of
from hexdesk.world.links import Links
from hexdesk.world.things import Path, Site
from hexdesk.world.world import Layer

_BADGE_RADIUS = 44  # pixels
_SHORT_NAME = 60  # the most letters of a name that is given in full elsewhere


class KeySection:
    """Makes the blocks of each entry in `hexes`, and then those of the index."""

    def __init__(self, scene: Scene, area: Area, column_width: float) -> None:
        self._scene, self._world, self._width = scene, scene.world, column_width
        self._links = Links(scene.world)
        self._badges: dict[tuple[str, bool, str | None], QImage] = {}
        self._unlinked: dict[str, str] = {}  # notes that read the same from any hex, as HTML
        self._listed: list[tuple[Site, Block]] = []
        part = Grid.covering(scene.world.grid, area)
        keyed = {*scene.world.key, *(site.hex for site in scene.world.sites.values())}
        self.hexes = sorted(filter(part.contains, keyed), key=lambda place: part.to_offset(*place))
        if scene.is_plan:
            self.hexes.sort(key=lambda place: self._number(place).zfill(3))
        q, r = to_arrays(self.hexes)
        self._feet = dict(zip(self.hexes, scene.world.elevations(q, r).tolist(), strict=True))
        self._paths: dict[Hex, list[Path]] = defaultdict(list)
        for path in scene.world.paths.among(q, r).values():
            for place in keyed.intersection(path.hexes):
                self._paths[place].append(path)

    def _number(self, place: Hex) -> str:
        """On a plan, that of its pin. The players' pins have none."""
        if not self._scene.is_plan:
            return self._world.grid.number(place)
        return next(
            (str(at.number) for at in self._world.sites.at(place).values() if at.number), ""
        )

    def entry(self, place: Hex, sheet: int | None) -> list[Block]:
        world = self._world
        if self._scene.is_plan:
            return [block for pin in world.sites.at(place).values() for block in self._site(pin)]
        number, key = world.grid.number(place), world.key_at(place)
        unseen = self._scene.for_players and world.terrain_at(place) is None
        name = "Unknown ground" if unseen else capital(one_line(ground(world, place), _SHORT_NAME))
        line = [span(number, ACCENT, Face.NUMBER, 17), GAP, span(name, "", Face.PLACE, 18)]
        height = f"{self._feet[place]:,}\xa0ft" if world.terrain_at(place) else ""
        aside = " · ".join(filter(None, (height, f"map\xa0{sheet}" if sheet else "")))
        line += GAP, span(aside, MUTED, px=11)
        rule = partial(style.underline, RULE, 0.9)
        blocks = [
            Block(
                paragraph(*line, tight=True), above=14, keep=True, drawing=rule, running_head=number
            ),
            Block(facts(*self._hex_facts(place)), above=2, keep=True),
            *self._notes(key.notes, place),
            *stocking_blocks(key.stocking),
        ]
        for site in sorted(world.sites.at(place).values(), key=lambda site: site.sextant or 0):
            blocks += self._site(site)
        blocks[-1].keep = False
        return blocks

    def _hex_facts(self, place: Hex) -> Iterator[str]:
        world = self._world
        if world.value(Layer.GM_ONLY, place):
            yield span("GM only", GM_ONLY, Face.NUMBER)
        if region := world.region_at(place):
            yield span(one_line(region.name, _SHORT_NAME))
        ways = {
            (one_line(path.name, _SHORT_NAME) or path.kind.value, path.gm_only)
            for path in self._paths[place]
        }
        for name, gm_only in sorted(ways):
            yield span(f"{name} (GM only)", GM_ONLY) if gm_only else span(name)

    def _site(self, site: Site) -> list[Block]:
        unknown = site.kind == UNKNOWN_KIND
        title = site.name.strip() or ("Something unexplained" if unknown else kind_of(site).title)
        secret = self._scene.is_secret(site)
        name = paragraph(span(title, GM_ONLY if secret else "", Face.PLACE, 16), tight=True)
        head = Block(name + facts(*self._site_facts(site)), above=6, indent=HANG, keep=True)
        head.drawing = style.badge(self._badge(site), 24)
        if not unknown:
            self._listed.append((site, head))
        blocks = [head, *style.picture(self._world.pictures.get(site.picture or ""), self._width)]
        if words := for_players(site.player_text).strip():
            plain = Block(style.read_aloud(words), indent=HANG)
            aloud = Block(plain.html, above=5, indent=HANG + 9, padding=2, drawing=_draw_bar)
            blocks.append(aloud if self._scene.for_gm else plain)
        blocks += self._notes(site.notes, site.hex, HANG)
        if hook := site.hook.strip():
            lead = span("Hook", ACCENT, Face.NUMBER)
            words = linked_html(hook, partial(self._link, site.hex))
            blocks.append(Block(paragraph(lead, GAP, words), indent=HANG))
        blocks[-1].keep = False
        return blocks

    def _site_facts(self, site: Site) -> Iterator[str]:
        if site.kind == UNKNOWN_KIND:
            yield "Rumour" if site.name else ""
        elif site.name:
            yield span(kind_of(site).title)
        if self._scene.is_secret(site):
            yield span(site.visibility.value, GM_ONLY, Face.NUMBER)
        if site.sextant:
            yield part_of_hex(self._world, site.sextant)
        if site.landmark:
            yield "landmark"
        if site.height:
            yield f"{site.height:,} ft high"
        yield listed(cue.value for cue in site.cues)
        if site.player_name:
            yield span(f"to players, “{site.player_name}”")

    def _badge(self, site: Site) -> QImage:
        """Each is kept, so that the PDF holds it once."""
        scene = self._scene
        kind, secret, icon = look = str(site.number or site.kind), scene.is_secret(site), site.icon
        if look not in self._badges:
            data = self._world.pictures.get(icon or "")
            sprite = site_badge(kind, _BADGE_RADIUS, secret, scene.style, data)
            self._badges[look] = sprite.image.copy()
        return self._badges[look]

    def _notes(self, notes: str, place: Hex, indent: float = 0) -> list[Block]:
        if not notes:
            return []
        html = self._unlinked.get(notes) or notes_html(notes, partial(self._link, place))
        if "[[" not in notes:
            self._unlinked[notes] = html
        return [Block(html, above=5, indent=indent)] if html else []

    def _link(self, origin: Hex, link: WikiLink) -> str:
        """Paper cannot be clicked, so a link gives the hex's number."""
        if (meant := self._links.follow(link.target, origin)) is None:
            return span(link.words)
        words, place = link.alias.strip() or meant[0], meant[1]
        number = self._number(place)
        if number in words:
            return span(words, ACCENT)
        return span(words) + ("" if place == origin else span(f" ({number})", ACCENT))

    def index(self) -> list[Block]:
        """Once the entries have their pages."""
        named = [(folded(_listed_as(site)), site, head) for site, head in self._listed]
        named = [(name.removeprefix("the "), site, head) for name, site, head in named]
        named.sort(key=lambda item: (item[0][:1].isalpha(), item[0]))
        blocks = []
        for initial, items in groupby(named, lambda item: _initial(item[0])):
            letter = paragraph(span(initial, ACCENT, Face.PLACE, 17), tight=True)
            blocks.append(Block(letter, above=7, keep=True))
            for _, site, head in items:
                colour = GM_ONLY if self._scene.is_secret(site) else ""
                where = f"{self._number(site.hex)},\xa0p.\xa0{head.page}".lstrip(",\xa0")
                line = span(_listed_as(site), colour, px=12), GAP, span(where, MUTED, px=11)
                blocks.append(Block(paragraph(*line), above=0))
        return blocks


def _listed_as(site: Site) -> str:
    return one_line(site.name, _SHORT_NAME) or kind_of(site).title


def _initial(name: str) -> str:
    return name[:1].upper() if name[:1].isalpha() else "#"


def _draw_bar(painter: QPainter, box: QRectF) -> None:
    """Marks what is read aloud."""
    style.shade(painter, box.adjusted(HANG, 0, 0, 0))
    painter.fillRect(QRectF(box.left() + HANG, box.top(), 2, box.height()), QColor(ACCENT))
