"""Notes as rich text, with working links."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from hexdesk.base.markdown.parser import WikiLink
from hexdesk.base.markdown.rich_text import linked_html, notes_html
from hexdesk.grid.hexes import ORIGIN
from hexdesk.ui import theme
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.session import Session
from hexdesk.world.catalogue import site_title
from hexdesk.world.links import Links, Spot

_MOST_BACKLINKS = 12


class NoteWriter(QObject):
    """Writes notes onto a page of `Prose`. Their links are read from the selected hex."""

    followed = Signal(object)  # a Spot

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self._links = Links(session.world)

    @property
    def links(self) -> Links:
        if self._links.world is not self.session.world:
            self._links = Links(self.session.world)
        return self._links

    def notes(self, prose: Prose, notes: str, colour: str = "") -> str:
        link_html = partial(self._link, prose)
        return notes_html(notes, link_html, colour, theme.current().border) if notes else ""

    def line(self, prose: Prose, words: str) -> str:
        return linked_html(words, partial(self._link, prose))

    def _link(self, prose: Prose, link: WikiLink) -> str:
        if spot := self.links.follow(link.target, self.session.hex or ORIGIN):
            return self._leading_to(prose, spot, link.words)
        return text(link.source, theme.current().warning)

    def _leading_to(self, prose: Prose, spot: Spot, words: str) -> str:
        go = partial(self.followed.emit, spot)
        return prose.link(words, go, text(words, theme.current().accent))

    def backlinks(self, prose: Prose) -> str:
        """A paragraph of the hexes that link here, if any do."""
        world, muted = self.session.world, theme.current().muted
        sources = self.links.leading_to(self.session.hex) if self.session.hex else []
        parts = []
        for spot in sources[:_MOST_BACKLINKS]:
            site = f"\xa0{site_title(world.sites[spot.site_id])}" if spot.site_id else ""
            parts.append(self._leading_to(prose, spot, world.grid.number(spot.hex) + site))
        if more := sources[_MOST_BACKLINKS:]:
            parts.append(text(f"and {len(more):,} more", muted))
        return paragraph(text("Linked from", muted), text(", ", muted).join(parts)) if parts else ""
