"""What all of a gazetteer's entries share: their heads, their texts and the links between them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.base.markdown.parser import WikiLink
from hexdesk.base.markdown.rich_text import linked_html
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.export.gazetteer.prose import PrintedNotes, box, lead, paragraphs, prose
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.lines import RULE
from hexdesk.export.typeset.style import ACCENT, GAP, MUTED, paragraph, span
from hexdesk.export.words import one_line
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import GM_ONLY, INK
from hexdesk.render.text.fonts import Face
from hexdesk.rules.tables import all_tables
from hexdesk.world.things import Site

SHORT_NAME = 60  # the most letters of a name that is given in full elsewhere
_SHORT_ENTRY, _ONE_LINE = 210, 30  # dots
_BADGE_RADIUS, _BADGE_SIDE = 44, 25  # pixels, and dots


class Indexed(NamedTuple):
    """A line of the index. `aside` is a hex's number, or what kind of thing it is."""

    name: str
    aside: str
    anchor: str
    secret: bool = False


def anchor_of(page: PageId) -> str:
    key = "{},{}".format(*page.key) if page.store is PageStore.HEX else page.key
    return f"{page.store}:{page.map}:{key}"


def link(page: PageId, html: str) -> str:
    return f'<a href="{anchor_of(page)}">{html}</a>'


def facts(*parts: str) -> str:
    """A line of small print, from pieces of HTML."""
    line = "\xa0· ".join(filter(None, parts))
    return paragraph(f'<span style="color:{MUTED};font-size:10px">{line}</span>') if line else ""


def tags_of(item: Any) -> str:
    return span(" ".join(f"#{tag}" for tag in item.tags)) if item.tags else ""


def marked(words: str) -> str:
    """Of what the players must not learn."""
    return span(words, GM_ONLY, Face.NUMBER)


def guide_word(name: str) -> str:
    """For the top of a page, as in a dictionary."""
    words = one_line(name).split()
    return one_line(words[len(words) > 1 and words[0].lower() == "the"], 18) if words else ""


def entry_head(
    title: str, number: str = "", *, secret: bool = False, badge: QImage | None = None
) -> Block:
    line = [span(number, ACCENT, Face.NUMBER, 16), GAP] if number else []
    line.append(span(title, GM_ONLY if secret else "", Face.PLACE, 19))
    head = Block(paragraph(*line, tight=True), above=18, keep=True, least_height=27)
    head.inset, head.drawing = _BADGE_SIDE + 4 if badge else 0, partial(_draw_head, badge)
    return head


def _draw_head(badge: QImage | None, painter: QPainter, area: QRectF) -> None:
    style.underline(RULE, 0.9, painter, area)
    if badge:
        style.badge(badge, _BADGE_SIDE)(painter, area.translated(QPointF(area.width() - 24, 1)))


class EntryWriter:
    """Sets pages' texts. Only the GM's book has a campaign; the others have no notes or links."""

    def __init__(self, scene: Scene, campaign: Campaign | None, width: float) -> None:
        self.campaign, self.width, self._scene = campaign, width, scene
        self._tables = all_tables(scene.world) if campaign else {}
        self.index: list[Indexed] = []
        self.printed: set[PageId] = set()  # those that have an entry, or are to have one
        self._badges: dict[tuple[object, ...], QImage] = {}

    def site_page(self, map_id: int, key: int) -> PageId:
        if self.campaign:
            return self.campaign.wiki.site_page(map_id, key)
        return PageId(PageStore.SITE, key, map_id)

    def badge(self, scene: Scene, site: Site) -> QImage:
        """Each is kept, so that the PDF holds it once."""
        kind, secret = str(site.number or site.kind), scene.is_secret(site)
        if (look := (kind, secret, site.icon, scene.world.settings.style)) not in self._badges:
            data = scene.world.pictures.get(site.icon or "")
            sprite = site_badge(kind, _BADGE_RADIUS, secret, scene.style, data)
            self._badges[look] = sprite.image.copy()
        return self._badges[look]

    def body(self, page: PageId, item: Any) -> list[Block]:
        """Whichever it has of a picture, words for players, notes, a hook and other residents."""
        fields, pictures = vars(item), self._scene.world.pictures
        blocks = style.picture(pictures.get(fields.get("picture") or ""), self.width, 0)
        words = fields.get("player_text", "").strip()
        if words and self.campaign:
            blocks.append(box(paragraphs(self.campaign.as_read(words, page), Face.SECRET)))
        elif words:
            blocks.append(Block(paragraphs(words), above=5))
        linked: set[PageId] = set()
        link_html = partial(self._link, page, linked)
        if item.notes:
            blocks += PrintedNotes(link_html, pictures, self.width, self._tables).blocks(item.notes)
        if hook := fields.get("hook", "").strip():
            blocks.append(Block(prose(lead("Hook") + linked_html(hook, link_html)), above=5))
        unnamed = (at for at in self.residents.get(page, ()) if at not in linked)
        return blocks + self.named("Here", unnamed, page)

    def whole(self, entry: list[Block]) -> list[Block]:
        """A short entry stays in one column, and a long one leaves no last line to the next."""
        for block in entry:
            block.measure(self.width)
        if sum(block.height for block in entry) < _SHORT_ENTRY:
            for block in entry:
                block.keep = True
        elif entry[-1].height < _ONE_LINE and entry[-2].height < _SHORT_ENTRY / 2:
            entry[-2].keep = True
        entry[-1].keep = False
        return entry

    def named(self, label: str, pages: Iterable[PageId], origin: PageId) -> list[Block]:
        names = ", ".join(self.reference(page, origin) for page in pages)
        return [Block(prose(lead(label) + names), above=5)] if names else []

    @cached_property
    def residents(self) -> dict[PageId, list[PageId]]:
        """By the page of their home."""
        found = defaultdict(list)
        if self.campaign:
            for page in map(PageId.of_article, sorted(self.campaign.articles)):
                if home := self.campaign.wiki.home_of(page):
                    found[home].append(page)
        return dict(found)

    def _link(self, origin: PageId, linked: set[PageId], written: WikiLink) -> str:
        if self.campaign and (page := self.campaign.wiki.follow(written.target, origin)):
            linked.add(page)
            return self.reference(page, origin, self.campaign.wiki.words(written, page))
        return span(written.words)

    def reference(self, page: PageId, origin: PageId, words: str = "") -> str:
        """Paper cannot be clicked, so a place comes with its number."""
        assert self.campaign is not None
        words = words or one_line(self.campaign.wiki.title(page), SHORT_NAME)
        number = "" if page == origin else self._number(page, origin)
        numbered = page.store is PageStore.HEX and words == self.campaign.wiki.title(page)
        if numbered or f"pin {words}" == number:
            return link(page, span(number or words, ACCENT, Face.NUMBER, 12))
        html = span(words, ACCENT if page in self.printed and page != origin else INK)
        if number and number not in words:
            html += "\xa0" + span(f"({number})", ACCENT, Face.FINE_NUMBER, 11)
        return link(page, html)

    def _number(self, page: PageId, origin: PageId) -> str:
        """With its map's name, where a reader might take it for another map's."""
        campaign = self.campaign
        if not campaign or page.store not in (PageStore.SITE, PageStore.HEX):
            return ""
        world, item = campaign.worlds[page.map], campaign.wiki.item(page)
        if (
            page.store is PageStore.SITE
            and campaign.wiki.site_page(campaign.map_id, page.key) == page
        ):
            world = campaign.world if page.key in campaign.world.sites else world
            item = world.sites[page.key]
        number = world.grid.number(page.key if page.store is PageStore.HEX else item.hex)
        if world.settings.plan:
            number = f"pin {item.number}" if getattr(item, "number", None) else ""
        same_land = origin.map in (0, page.map) or campaign.worlds[origin.map].settings.plan
        if world.id == origin.map or (world.id == campaign.map_id and same_land):
            return number
        return ", ".join(filter(None, (number, one_line(campaign.map_name(world.id), SHORT_NAME))))
