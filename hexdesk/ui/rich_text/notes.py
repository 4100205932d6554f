"""Notes as rich text, with working links."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QCursor

from hexdesk.base.markdown.parser import WikiLink
from hexdesk.base.markdown.rich_text import linked_html
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.rules.free_roll import roll_freely
from hexdesk.rules.tables import all_tables
from hexdesk.ui import theme
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.session import Session

_MOST_BACKLINKS = 12


class NoteWriter(QObject):
    """Writes notes onto a page of `Prose`. Their links are read from `page`, or the selection."""

    followed = Signal(object)  # a PageId, to go to
    opened = Signal(object)  # a PageId, to write in

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.page: PageId | None = None

    def origin(self, words: str = "") -> PageId | None:
        """Of a selected hex's pages, the one that these words are on."""
        session, campaign = self.session, self.session.campaign
        if self.page or not session.hex:
            return self.page
        for key, site in session.world.sites.at(session.hex).items() if words else ():
            if words in (site.notes, site.hook, site.player_text):
                return campaign.wiki.site_page(campaign.map_id, key)
        return PageId.of_hex(campaign.map_id, session.hex)

    def notes(self, prose: Prose, notes: str, colour: str = "") -> str:
        if not notes:
            return ""
        from hexdesk.ui.rich_text.live_notes import LiveNotes  # to keep it out of the launch

        link_html = partial(self._link, prose, self.origin(notes))
        world, show = self.session.world, self.session.card_wanted.emit
        return LiveNotes(prose, link_html, colour, world, self._roll, show).render(notes)

    def line(self, prose: Prose, words: str) -> str:
        return linked_html(words, partial(self._link, prose, self.origin(words)))

    def _roll(self, asked: str) -> str:
        campaign = self.session.campaign
        season = campaign.dates.season(campaign.play.today.day)
        return roll_freely(asked, all_tables(campaign.world), season).result

    def _link(self, prose: Prose, origin: PageId | None, link: WikiLink) -> str:
        wiki = self.session.campaign.wiki
        if page := wiki.follow(link.target, origin):
            return self.link_to(prose, page, wiki.words(link, page))
        offer = partial(self._offer_page, prose, link.target)
        return prose.link(link.source, offer, text(link.source, theme.current().warning))

    def _offer_page(self, prose: Prose, name: str) -> None:
        from hexdesk.ui.rich_text.new_pages import new_page_menu

        new_page_menu(prose, self.session, name, self.opened.emit).popup(QCursor.pos())

    def link_to(self, prose: Prose, page: PageId, words: str = "") -> str:
        """By default in the words of its title, with a site's number."""
        wiki = self.session.campaign.wiki
        if not words and page.store is PageStore.SITE and (where := wiki.locate(page)):
            words = f"{self.session.campaign.number_of(where)}\xa0{wiki.title(page)}"
        elif not words and page.store is PageStore.HEX and (where := wiki.locate(page)):
            words = self.session.campaign.number_of(where)
        words = words or wiki.title(page)
        go = partial(self.followed.emit, page)
        return prose.link(words, go, text(words, theme.current().accent))

    def backlinks(self, prose: Prose) -> str:
        """Paragraphs of who is at home in the selected hex, and of the pages that link to it."""
        session, wiki, muted = self.session, self.session.campaign.wiki, theme.current().muted
        if not session.hex:
            return ""
        map_id, sites = session.world.id, session.world.sites.at(session.hex)
        here = [PageId.of_hex(map_id, session.hex), *(wiki.site_page(map_id, at) for at in sites)]
        residents = sorted({page for at in here for page in wiki.residents(at)})
        sources = {page for at in here for page in wiki.leading_to(at)} - {*here, *residents}
        html = ""
        for lead, pages in (("Here", residents), ("Linked from", sorted(sources))):
            parts = [self.link_to(prose, page) for page in pages[:_MOST_BACKLINKS]]
            if more := pages[_MOST_BACKLINKS:]:
                parts.append(text(f"and {len(more):,} more", muted))
            html += paragraph(text(lead, muted), text(", ", muted).join(parts)) if parts else ""
        return html
