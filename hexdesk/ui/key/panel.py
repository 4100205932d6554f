"""The Key: a list of all sites, which a search replaces with its results."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QTableView, QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.ui.key.models import ResultRows, SiteRows
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import BROWSING_KEYS, column, icon_button, label, row
from hexdesk.ui.widgets.fields import Line
from hexdesk.ui.widgets.tables import table_view
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.search import Search, Shelf

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def campaign_search(campaign: Campaign) -> Search:
    journal = Shelf(
        "Journal",
        campaign.journal,
        lambda entry: (f"Day {entry.day}, {entry.when}", *(event.text for event in entry.events)),
        lambda _, entry: entry.spot,
    )
    return Search(campaign.world, journal)


class KeyPanel(QWidget):
    """A part of the main window, never a window of its own: it holds the GM's secrets."""

    chosen = Signal(object)  # a Spot
    table_chosen = Signal(str)
    finished = Signal()  # the keyboard can go back to the map
    dismissed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.query = Line("Search everything, or type a hex number")
        self.query.setClearButtonEnabled(True)
        self.count = label(role="muted")
        self.site_rows = SiteRows(session.campaign, self)
        self.result_rows = ResultRows(session.campaign, self)
        self.sites = table_view("Sites", self.site_rows)
        self.sites.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.sites.setSortingEnabled(True)
        self.results = table_view("Search results", self.result_rows)
        self.results.horizontalHeader().setSectionsClickable(False)
        self._search = campaign_search(session.campaign)
        # A search of a large map can outlast a keystroke in the inspector.
        self._soon = deferred(self, 250, self._find_again)
        self._idle = deferred(self, 0, self._read_on)

        self._tables = QStackedWidget()
        for table in (self.sites, self.results):
            self._tables.addWidget(table)
            table.clicked.connect(self._choose)
            table.installEventFilter(self)
        close = icon_button("x", "Close the key", self.dismissed.emit)
        top = row(label("Key", "title"), self.query, self.count, close, spacing=10)
        top.setContentsMargins(10, 5, 6, 5)
        self.setLayout(column(top, self._tables, spacing=0))
        self.setMinimumHeight(120)

        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._find)
        self.sites.horizontalHeader().sortIndicatorChanged.connect(self._follow_selection)
        session.map_shown.connect(self._open)
        session.settled.connect(self._refresh)
        session.selected.connect(self._follow_selection)

    @property
    def table(self) -> QTableView:
        return self.results if self.query.text().strip() else self.sites

    def start_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._follow_selection()

    def _open(self) -> None:
        self._search = campaign_search(self.session.campaign)
        self.site_rows.open(self.session.campaign)
        self.query.clear()
        self._refresh()

    def _read_on(self) -> None:
        if self.isVisible() and self._search.read_on():
            self._idle.start()

    def _refresh(self) -> None:
        if self.isVisible():
            self.site_rows.catch_up()
            _mark(self.sites, self.site_rows.row_of(self.session.site_id), scroll=False)
            self._write_count()
            self._idle.start()
            if self.table is self.results:
                self._soon.start()

    def _follow_selection(self) -> None:
        if self.isVisible():
            _mark(self.sites, self.site_rows.row_of(self.session.site_id))

    def _find(self) -> None:
        self._soon.stop()
        query = self.query.text()
        results = self._search.find(query)
        self.result_rows.present(self.session.campaign, results)
        self._tables.setCurrentWidget(self.table)
        _mark(self.results, 0)
        self._write_count()

    def _find_again(self) -> None:
        at, scrolled = self.results.currentIndex().row(), self.results.verticalScrollBar().value()
        self._find()
        _mark(self.results, at)
        self.results.verticalScrollBar().setValue(scrolled)

    def _write_count(self) -> None:
        count = self.table.model().rowCount()
        one, many = ("site", "sites") if self.table is self.sites else ("match", "matches")
        self.count.setText(f"{count:,} {one if count == 1 else many}" if count else f"No {many}")

    def _choose(self, index: QModelIndex) -> None:
        if self.table is self.sites:
            self.chosen.emit(self.site_rows.spot(index.row()))
        elif (hit := self.result_rows.hit(index.row())).spot:
            self.chosen.emit(hit.spot)
        elif hit.kind == "Table":
            self.table_chosen.emit(hit.name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _ENTER and self.table.currentIndex().isValid():
                index = self.table.currentIndex()
                if watched is self.query:
                    self.finished.emit()
                self._choose(index)
                return True
            if event.key() in BROWSING_KEYS and watched is self.query:
                QApplication.sendEvent(self.table, event)
                return True
        return False


def _mark(table: QTableView, at: int, *, scroll: bool = True) -> None:
    """Make a row the current one, or none if there is no such row."""
    table.setAutoScroll(scroll)
    table.setCurrentIndex(table.model().index(at, 0))
    table.setAutoScroll(True)
    if scroll:
        table.scrollTo(table.currentIndex())
