"""The map, with the Key or another panel beneath it once that has been asked for."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from hexdesk.base.markdown.parser import shared_parser
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.map.view import MapView
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.links import Spot

if TYPE_CHECKING:
    from hexdesk.ui.key.panel import KeyPanel

_REST_MS, _BETWEEN_MS = 500, 15  # after a campaign changes, and between two slices of indexing


class KeyDrawer(QSplitter):
    """While a page is open, the Key takes the map's place."""

    toggled = Signal()
    page_turned = Signal()  # a page has taken the map's place, or given it back
    table_wanted = Signal(str)

    def __init__(self, view: MapView) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.view = view
        self.panel: KeyPanel | None = None
        self.panel_height = 240
        self.splitterMoved.connect(self._note_height)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.addWidget(view)
        self.setStretchFactor(0, 1)
        self._was_open = False  # before a page took the map's place
        view.session.mode_changed.connect(self.close_page)
        self._idle = deferred(self, _REST_MS, self._read_ahead)
        for signal in (view.session.replaced, view.session.settled):
            signal.connect(lambda: self._idle.start(_REST_MS))

    def _read_ahead(self) -> None:
        """So that the first page, and the first list of what links to a hex, need not wait."""
        campaign = self.view.session.campaign
        if campaign.wiki.read_on():
            self._idle.start(_BETWEEN_MS)
        elif campaign.articles:
            shared_parser()

    def commands(self) -> list[Item]:
        icon = "book-marked"
        return [
            Command(
                "key",
                "Key",
                self.toggle,
                ("Ctrl+Shift+K",),
                icon,
                self.is_open,
                hint="Lists all sites, people, factions and other pages",
            ),
            Command("find", "Search, or go to a hex…", self.search, ("Ctrl+K",), "search"),
            Command(
                "pages",
                "Pages",
                self.toggle_page,
                ("Ctrl+Shift+E",),
                "notebook-pen",
                lambda: self.page_open,
                hint="Write about the selected site or hex, or about people and factions",
            ),
        ]

    def is_open(self) -> bool:
        return self.panel is not None and not self.panel.isHidden()

    @property
    def page_open(self) -> bool:
        return self.view.isHidden()

    def toggle(self) -> None:
        if self.page_open:
            self._was_open = True
            self.close_page()
        elif self.panel and self.is_open():
            self.put_away(self.panel)
        else:
            self._open().lists.query.clear()

    def search(self) -> None:
        self._open().start_search()

    def go_to(self, target: PageId | Spot) -> None:
        """A hex or a site is shown on the map. Any other page opens."""
        if isinstance(target, PageId) and target.store not in (PageStore.HEX, PageStore.SITE):
            self.open_page(target)
        else:
            self.locate(target)

    def locate(self, target: PageId | Spot) -> None:
        session, campaign = self.view.session, self.view.session.campaign
        spot = campaign.whereabouts(target) if isinstance(target, PageId) else target
        if spot is None or (spot.map and spot.map not in campaign.maps):
            return
        self.close_page()
        if spot.site_id not in session.world.sites:  # a detail map may have it too
            campaign.focus(spot.map)
        site = session.world.sites.get(spot.site_id or 0)
        if site or session.world.grid.contains(spot.hex):
            self.view.go_to(site.hex if site else spot.hex)
        if site and spot.site_id:
            session.select_site(spot.site_id)

    def toggle_page(self) -> None:
        session = self.view.session
        if self.page_open:
            self.close_page()
        elif page := session.page or (self.panel and self.panel.last_page):
            self.open_page(page)
        else:
            grid, pages = session.world.grid, session.campaign.wiki.pages(session.world.id)
            first = PageId.of_hex(session.world.id, grid.hex(grid.area.left, grid.area.top))
            self.open_page(next(pages, first))

    def open_page(self, page: PageId | Spot) -> None:
        if isinstance(page, Spot):
            page = PageId.of_hex(page.map, page.hex)
        if self.view.session.campaign.wiki.item(page) is None:
            return
        if not self.page_open:
            self._was_open = self.is_open()
            panel = self._open()
            if not self._was_open and panel.lists.table is panel.lists.sites:
                panel.lists.show_list("All pages")
            self.view.hide()
            self.page_turned.emit()
        panel = self._open()
        panel.show_page(page)
        self.view.setFocusProxy(panel)  # for whatever gives the keyboard back to the map
        self.toggled.emit()

    def close_page(self) -> None:
        if self.panel and self.page_open:
            self.panel.hide_page()
            self.view.setFocusProxy(None)  # type: ignore[arg-type]
            self.view.show()
            self.page_turned.emit()
            self._share_height()
            self.view.setFocus()
            if not self._was_open:
                self.panel.lists.show_list("Sites")
                self.panel.hide()
            self.toggled.emit()

    def follow_theme(self) -> None:
        if self.panel and self.panel.view and self.page_open:
            self.panel.view.editor.highlighter.rehighlight()
            self.panel.view.refresh(afresh=True)

    def _open(self) -> "KeyPanel":
        if self.panel is None:
            from hexdesk.ui.key.panel import KeyPanel  # to keep it out of the launch

            self.panel = KeyPanel(self.view.session)
            self.panel.chosen.connect(self.go_to)
            self.panel.opened.connect(self.open_page)
            self.panel.page_wanted.connect(self.toggle_page)
            self.panel.located.connect(self.locate)
            self.panel.page_closed.connect(self.close_page)
            self.panel.lists.table_chosen.connect(self.table_wanted)
            self.panel.lists.finished.connect(self.view.setFocus)
            self.panel.dismissed.connect(self.toggle)
        self.pull_out(self.panel)
        return self.panel

    def _share_height(self) -> None:
        self.setSizes([max(self.height() - self.panel_height, 1), self.panel_height])

    def pull_out(self, panel: QWidget) -> None:
        """Show a panel beneath the map, in place of any other."""
        if panel.parent() is not self or panel.isHidden():
            self.close_page()
            for at in range(1, self.count()):
                self.widget(at).hide()
            self.insertWidget(1, panel)
            panel.show()
            self._share_height()
        self.toggled.emit()

    def put_away(self, panel: QWidget) -> None:
        if not panel.isHidden():
            self.view.setFocus()
            panel.hide()
            self.toggled.emit()

    def _note_height(self) -> None:
        self.panel_height = self.widget(1).height()
