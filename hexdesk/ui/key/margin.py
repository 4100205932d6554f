"""What stands beside a page: where it lies, what players get of it, and what leads to it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hexdesk.campaign.cards import has_card
from hexdesk.campaign.pages.page import PageId, PageStore, WikiPage
from hexdesk.render.graphics.images import CARD_SIZE
from hexdesk.rules.words import capital, ground
from hexdesk.ui import theme
from hexdesk.ui.forms.files import ask_for_picture
from hexdesk.ui.key.locator import Locator
from hexdesk.ui.rich_text.completion import HomeCompleter, LinkCompleter
from hexdesk.ui.rich_text.note_fields import SizedProse
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.rich_text.pasting import fitting
from hexdesk.ui.rich_text.prose import paragraph, text
from hexdesk.ui.stocking.rerolling import campaign_reroll_button
from hexdesk.ui.widgets.basics import button, column, heading, label, panel, tip
from hexdesk.ui.widgets.fields import Line, Paragraph
from hexdesk.ui.widgets.timers import deferred

_MOST_LISTED = 60
_PLACES = (PageStore.SITE, PageStore.HEX)


class PageMargin(QWidget):
    """`write` is given the name of a field of the writer's page, and its new value."""

    map_wanted = Signal()

    def __init__(self, writer: NoteWriter, write: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._writer, self._session, self._write = writer, writer.session, write
        self._page: WikiPage | None = None
        self.locator, self.place = Locator(), SizedProse("Where it lies", bare=True)
        self.home = Line("A site, or a hex's number")
        self._home = panel(column(heading("Home"), self.home))
        self.fields: dict[str, Line | Paragraph] = {
            "hook": Paragraph("Quest hook or rumour", 3),
            "player_name": Line("Their name for it, if different"),
            "player_text": Paragraph("Text for its card", 4),
        }
        self.reading = label(role="muted", wrap=True)
        self._picture = button("", self._choose_picture, "image")
        self._card = button("Show the card", self._show_card, "monitor")
        self.related = SizedProse("Pages that lead here", bare=True)
        self._relate_soon = deferred(self, 300, self._relate)
        self._relate_next = deferred(self, 0, self._relate)
        fields = self.fields
        self._hook = panel(column(heading("Hook"), fields["hook"]))
        theirs = fields["player_name"], fields["player_text"], self.reading, self._picture
        self._theirs = panel(column(heading("For the players"), *theirs, self._card))
        self.reroll = campaign_reroll_button(
            self._session, lambda: self._page and self._page.id.key
        )
        parts = (
            self.locator,
            self.place,
            self.reroll,
            self._home,
            self._hook,
            self._theirs,
            self.related,
        )
        self.setLayout(layout := column(*parts, None, margin=12))
        layout.setStretch(len(parts), 1)

        for name, field in fields.items():
            field.edited.connect(partial(self._write_field, name))
        LinkCompleter(fields["hook"], self._session, writer.origin)
        LinkCompleter(fields["player_text"], self._session, writer.origin, for_players=True)
        self.home.edited.connect(self._write_home)
        HomeCompleter(self.home, self._session, writer.origin)
        self.locator.clicked.connect(self.map_wanted)

    def present(self, page: WikiPage, *, afresh: bool) -> None:
        self._page, wiki = page, self._session.campaign.wiki
        for name, field in self.fields.items():
            field.put(getattr(page, name) or "")
            if afresh and isinstance(field, Paragraph):
                field.document().clearUndoRedoStacks()
        self.reroll.setVisible(page.kind == "site" and page.id.key in wiki.contents.stocked)
        self._hook.setVisible(page.hook is not None)
        self._theirs.setVisible(page.player_name is not None)
        self.reading.setVisible("[[" in (page.player_text or ""))
        read = self._session.campaign.as_read(page.player_text or "", page.id)
        self.reading.setText(f"They read now: {read}")
        self._picture.setVisible(page.id.store in (PageStore.SITE, PageStore.ARTICLE))
        self._picture.setText("Remove the picture" if page.picture else "Choose a picture…")
        self._card.setEnabled(has_card(self._session.campaign, page.id))
        self._card.setToolTip(tip("" if self._card.isEnabled() else "They have yet to see it."))
        self._home.setVisible(page.id.store is PageStore.ARTICLE)
        if afresh or not self.home.hasFocus():
            home = wiki.home_of(page.id)
            self.home.put(wiki.target_for(home, page.id) if home else "")
        self._locate(page.id, afresh)
        (self._relate if afresh else self._relate_soon.start)()

    def _locate(self, page: PageId, afresh: bool) -> None:
        campaign, wiki, prose = self._session.campaign, self._session.campaign.wiki, self.place
        where = campaign.whereabouts(page)
        self.locator.setVisible(where is not None)
        prose.begin()
        parts = []
        if where:
            world = campaign.worlds[where.map]
            self.locator.point_at(world, where.hex, afresh=afresh)
            pages = [PageId.of_hex(where.map, where.hex)]
            pages += [wiki.site_page(where.map, where.site_id)] if where.site_id else []
            pages += (wiki.region_page(where.map, key) for key in world.regions_at(where.hex))
            parts = [
                self._writer.link_to(prose, at, "" if at is pages[0] else wiki.title(at))
                for at in pages
                if at != page
            ]
            about = text(capital(ground(world, where.hex)), theme.current().muted)
            pin = text(campaign.number_of(where), theme.current().muted)
            parts = [pin, *parts[1:]] if world.settings.plan else [*parts, about]
        prose.show_page(paragraph(" · ".join(parts)) if parts else "")

    def _relate(self) -> None:
        wiki, page = self._session.campaign.wiki, self._writer.page
        if page is None or wiki.item(page) is None:
            return
        if wiki.read_on():  # thousands are indexed between frames
            self.related.show_page("")
            self._relate_next.start()
            return
        here = wiki.residents(page) if page.store in _PLACES else []
        if page.store is PageStore.HEX:
            sites = self._session.campaign.worlds[page.map].sites.at(page.key)
            here[:0] = (wiki.site_page(page.map, key) for key in sites)
        self.related.begin()
        lists = self._listed("HERE", here), self._listed("LINKED FROM", wiki.leading_to(page))
        seat = self._listed("CAPITAL", list(filter(None, [wiki.capital_of(page)])))
        self.related.show_page(seat + "".join(lists))

    def _listed(self, title: str, pages: Sequence[PageId]) -> str:
        muted = theme.current().muted
        lines = [self._writer.link_to(self.related, page) for page in pages[:_MOST_LISTED]]
        if more := pages[_MOST_LISTED:]:
            lines.append(text(f"and {len(more):,} more", muted))
        head = f'<span style="font-size:11px">{text(title, muted, bold=True)}</span>'
        return paragraph(head, above=10) + "".join(map(paragraph, lines)) if lines else ""

    def _write_field(self, name: str) -> None:
        self._write(name, self.fields[name].get())

    def _write_home(self) -> None:
        """What is not yet a place stays in the field."""
        wiki, typed = self._session.campaign.wiki, self.home.get().strip()
        page = wiki.follow(typed, self._writer.page)
        if not typed or (page and page.store in _PLACES):
            self._write("home", page and wiki.home_at(page))

    def _show_card(self) -> None:
        self._session.card_wanted.emit(self._writer.page)

    def _choose_picture(self) -> None:
        campaign = self._session.campaign
        if self._page and self._page.picture:
            self._write("picture", None)
        elif data := ask_for_picture(
            self, "Choose a picture", CARD_SIZE, partial(fitting, campaign)
        ):
            self._write("picture", campaign.world.add_picture(data))
