"""The Key's lists: the sites of the map, pages of one sort, or what a search has found."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QTableView

from hexdesk.campaign.pages.lists import LISTS, Listed, Listing, tagged
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.pages.search import Hit, Search, excerpt
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.ui.key.models import ResultRows, SiteRows
from hexdesk.ui.session import Session, touches
from hexdesk.ui.widgets.basics import BROWSING_KEYS, label
from hexdesk.ui.widgets.fields import Choice, Line
from hexdesk.ui.widgets.tables import table_view
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic

SITES, ALL_PAGES = "Sites", "All pages"
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_WITH_MAP_PX = 170
_SLICE_S = 0.01


class KeyLists(QStackedWidget):
    """Its `which`, `query` and `tally` are for its owner to place."""

    chosen = Signal(object)  # a PageId or a Spot
    opened = Signal(object)  # the same, by a double click
    table_chosen = Signal(str)
    finished = Signal()  # the keyboard can leave the search

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.which = Choice({name: name for name in (SITES, *LISTS)})
        self.which.setAccessibleName("What to list")
        self.which.setFixedWidth(132)
        self.query = Line("Search everything, a #tag or a hex number")
        self.query.setClearButtonEnabled(True)
        self.tally = label(role="muted")
        self.site_rows = SiteRows(session.campaign, self)
        self.result_rows = ResultRows(session.campaign, self)
        self.sites = table_view("Sites", self.site_rows)
        self.sites.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.sites.setSortingEnabled(True)
        self.results = table_view("Pages and search results", self.result_rows)
        self.results.horizontalHeader().setSectionsClickable(False)
        self._search = Search(session.campaign.wiki, session.campaign.map_id)
        self._listing: tuple[Listing, list[Listed]] | None = None  # while it is being made
        self._rows: list[Listed] = []
        self._open_page: PageId | None = None
        self._searched_all = False
        # A search of a large map can outlast a keystroke in the inspector.
        self._soon = deferred(self, 250, self._find)
        self._idle = deferred(self, 0, self._read_on)

        for table in (self.sites, self.results):
            self.addWidget(table)
            table.clicked.connect(partial(self._choose, self.chosen.emit))
            table.doubleClicked.connect(partial(self._choose, self.opened.emit))
            table.installEventFilter(self)
        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._start_afresh)
        self.which.edited.connect(lambda: self.show_list(self.which.get()))
        self.sites.horizontalHeader().sortIndicatorChanged.connect(self._follow_selection)
        session.map_shown.connect(self._open)
        session.settled.connect(self._follow_changes)
        session.selected.connect(self._follow_selection)

    @property
    def searching(self) -> bool:
        return bool(self.query.text().strip())

    @property
    def table(self) -> QTableView:
        return self.results if self.searching or self.which.get() != SITES else self.sites

    @property
    def _site_id(self) -> int | None:
        if page := self._open_page:
            return page.key if page.store is PageStore.SITE else None
        return self.session.site_id

    @property
    def busy(self) -> bool:
        return self._idle.isActive() or self._soon.isActive()

    def show_list(self, name: str) -> None:
        """One of `LISTS`, or a `#tag`."""
        self.which.offer({each: each for each in (SITES, *LISTS, name)})
        self.which.put(name)
        self.query.clear()
        self._start_afresh()

    def set_narrow(self, narrow: bool) -> None:
        """Beside a page there is room only for names and places."""
        self.result_rows.narrow = narrow
        for table in (self.sites, self.results):
            for at in range(table.model().columnCount()):
                table.setColumnHidden(at, narrow and at not in (0, 2))
            table.horizontalHeader().setVisible(not narrow)
            table.setColumnWidth(0, 54 if narrow else 66)

    def mark_page(self, page: PageId | None) -> None:
        """The open one, wherever a list has it."""
        self._open_page = page
        if page and self.table is self.sites:
            self._follow_selection()
        elif page and not self.searching:
            at = self.results.currentIndex().row()
            if not (0 <= at < len(self._rows) and self._rows[at].page == page):
                rows = (at for at, listed in enumerate(self._rows) if listed.page == page)
                _mark(self.results, next(rows, -1))

    def open_current(self) -> bool:
        """Is there a current row?"""
        if (index := self.table.currentIndex()).isValid():
            self._choose(self.opened.emit, index)
        return index.isValid()

    def wake(self) -> None:
        """When the Key is shown."""
        self._refresh()
        self._follow_selection()

    def _open(self) -> None:
        campaign = self.session.campaign
        if self._search.wiki is not campaign.wiki:
            self.query.clear()
        self._search = Search(campaign.wiki, campaign.map_id)
        self.site_rows.open(campaign)
        self._start_afresh()
        self._refresh()

    def _follow_changes(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.MAPS):  # the rows may be of a map that is gone
            self._start_afresh()
        self._refresh()

    def _refresh(self) -> None:
        self._listing = None
        if len(self.session.campaign.maps) > 1:  # a hex on another map comes with its name
            self.results.setColumnWidth(0, max(self.results.columnWidth(0), _WITH_MAP_PX))
        if self.query.isVisible():
            self.site_rows.catch_up()
            _mark(self.sites, self.site_rows.row_of(self._site_id), scroll=False)
            self._write_count()
            self._idle.start()
            if self.table is self.results:
                self._soon.start()

    def _follow_selection(self) -> None:
        if self.query.isVisible():
            _mark(self.sites, self.site_rows.row_of(self._site_id))

    def _start_afresh(self) -> None:
        self._rows = []
        self.result_rows.present(self.session.campaign, 0, None)
        self.setCurrentWidget(self.table)
        self._find()

    def _find(self) -> None:
        campaign, which = self.session.campaign, self.which.get()
        self._soon.stop()
        self._listing = None
        if self.searching:
            results = self._search.find(self.query.text())
            self._present(len(results), results.__getitem__)
            self._searched_all = not any(map(campaign.worlds.unread, campaign.maps))
        elif which != SITES and self.query.isVisible():
            make = LISTS.get(which) or partial(tagged, which.removeprefix("#"))
            self._listing = make(campaign.wiki, campaign.map_id), []
            self._list_on()
        self._write_count()
        self._idle.start()

    def _read_on(self) -> None:
        wiki = self.session.campaign.wiki
        if self.session.dragging or not self.query.isVisible():
            return
        if self._listing:
            self._list_on()
        elif not self._search.read_on(all_maps=self.searching) and not wiki.read_on():
            if self.searching and not self._searched_all:
                self._find()
            return
        self._idle.start()

    def _list_on(self) -> None:
        assert self._listing
        (listing, rows), until = self._listing, time.perf_counter() + _SLICE_S
        for listed in listing:
            rows += filter(None, [listed])
            if time.perf_counter() > until:
                return
        self._listing = None
        rows.sort(key=lambda listed: listed.rank)
        self._rows = rows
        self._present(len(rows), partial(_hit, self.session.campaign.wiki, rows))
        self.mark_page(self._open_page)

    def _present(self, count: int, hit: Callable[[int], Hit]) -> None:
        at, scrolled = self.results.currentIndex().row(), self.results.verticalScrollBar().value()
        self.result_rows.present(self.session.campaign, count, hit)
        _mark(self.results, max(at, 0) if self.searching else at, scroll=False)
        self.results.verticalScrollBar().setValue(scrolled)
        self._write_count()

    def _write_count(self) -> None:
        count, which = self.table.model().rowCount(), self.which.get()
        noun = {SITES: "site", "Tags": "tag", "Dead links": "dead link"}.get(which, "page")
        one, many = ("match", "matches") if self.searching else (noun, f"{noun}s")
        words = f"{count:,} {one if count == 1 else many}" if count else f"No {many}"
        self.tally.setText("Looking…" if self._listing and not count else words)

    def _choose(self, tell: Callable[[object], object], index: QModelIndex) -> None:
        campaign = self.session.campaign
        if self.table is self.sites:
            tell(campaign.wiki.site_page(campaign.map_id, self.site_rows.site_id(index.row())))
        elif (hit := self.result_rows.hit(index.row())).target:
            tell(hit.target)
        elif hit.kind == "Table":
            self.table_chosen.emit(hit.name)
        elif hit.kind == "Tag":
            self.show_list(hit.name.rpartition(" ")[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _ENTER and self.table.currentIndex().isValid():
                index = self.table.currentIndex()
                if watched is self.query:
                    self.finished.emit()
                self._choose(self.chosen.emit, index)
                return True
            if event.key() in BROWSING_KEYS and watched is self.query:
                QApplication.sendEvent(self.table, event)
                return True
        return False


def _hit(wiki: Wiki, rows: Sequence[Listed], row: int) -> Hit:
    _, page_id, remark = rows[row]
    if page_id is None:
        return Hit("Tag", remark)
    if (page := wiki.read(page_id)) is None:  # its row is about to go
        return Hit("")
    name = f"Hex {page.title}" if page.kind == "hex" else page.title
    if remark:
        return Hit(page.kind.capitalize(), remark, f"on {name}", page_id)
    return Hit(page.kind.capitalize(), name, excerpt([page.notes]), page_id)


def _mark(table: QTableView, at: int, *, scroll: bool = True) -> None:
    """Make a row the current one, or none if there is no such row."""
    table.setAutoScroll(scroll)
    table.setCurrentIndex(table.model().index(at, 0))
    table.setAutoScroll(True)
    if scroll:
        table.scrollTo(table.currentIndex())
