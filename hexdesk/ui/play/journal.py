"""Everything that has happened, by day and searchable, newest first."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hexdesk.base.text import folded
from hexdesk.campaign.pages.search import Shelf
from hexdesk.rules.journal import Entry, Event, Kind, Step
from hexdesk.rules.parties import journal_keys
from hexdesk.ui import theme
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.widgets.basics import column, row, tip
from hexdesk.ui.widgets.fields import Check, Line
from hexdesk.ui.widgets.timers import deferred

_PAGE = 25
_PAUSE_MS = 80  # the step's own frame comes first, since the table is waiting for it


class JournalPanel(QWidget):
    hex_clicked = Signal(object)
    noted = Signal()

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver, self.session = driver, driver.session
        self.prose = Prose("Journal")
        self.brief = Check("What mattered")
        self.brief.setToolTip(tip("Only finds, meetings, notes and events"))
        self.search, self.note = Line("Search, or “day 3”"), Line("Jot a note")
        self.everyone = Check("All parties")
        self.everyone.edited.connect(self._search_changed)
        self.search.setClearButtonEnabled(True)
        self.setLayout(
            column(
                row(self.search, self.brief),
                row(self.note, self.everyone),
                self.prose,
                margin=6,
                spacing=4,
            )
        )
        self._skipped = 0
        self._shelf: Shelf[int, Entry] | None = None
        self._grid = self.session.world.grid  # whose numbers are on the shelf
        self._soon = deferred(self, _PAUSE_MS, self._lay_out)
        self._ahead = deferred(self, 0, self._read_ahead)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._search_changed)
        self.brief.toggled.connect(self._search_changed)
        self.note.returnPressed.connect(self._jot)

    def showEvent(self, event: QShowEvent) -> None:
        self._turn_to(0)

    def refresh(self) -> None:
        self._skipped = 0
        if self.isVisible():
            self._soon.start(_PAUSE_MS)

    def _search_changed(self) -> None:
        self._skipped = 0
        self._soon.start(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._ahead.start()
        return False

    def _read_ahead(self) -> None:
        """While the GM is about to type, so that the first search need not wait."""
        if self.search.hasFocus() and self._index().read_on():
            self._ahead.start()

    def _jot(self) -> None:
        if words := self.note.get().strip():
            self.note.clear()
            self.driver.follow_up(Step(verb="note", text=words))
        self.noted.emit()

    def _index(self) -> Shelf[int, Entry]:
        journal, grid = self.session.campaign.journal, self.session.world.grid
        if self._shelf is None or self._shelf.tracker.store is not journal or self._grid != grid:
            self._grid, number = grid, self.session.campaign.number_of
            self._shelf = Shelf(
                "Journal",
                journal,
                lambda entry: (number(entry.spot), *(event.text for event in entry.events)),
                lambda *_: None,
            )
        return self._shelf

    def _matches(self) -> Iterator[Entry]:
        journal, words = self.session.campaign.journal, folded(self.search.get()).split()
        day = None
        if words[:1] == ["day"] and words[1:] and words[1].isdecimal():
            day, words = words[1], words[2:]
        campaign, found = (
            self.session.campaign,
            set(self._index().holding(words)) if words else None,
        )
        own = journal_keys(campaign, campaign.party_id)
        keys = reversed(range(len(journal))) if self.everyone.get() else own
        entries = (journal[key] for key in keys if found is None or key in found)
        return (
            entry
            for entry in entries
            if day in (None, str(entry.day)) and any(map(self._shows, entry.events))
        )

    def _shows(self, event: Event) -> bool:
        return event.kind.matters if self.brief.get() else event.kind is not Kind.KEY

    def _turn_to(self, skipped: int) -> None:
        self._skipped = skipped
        self._lay_out()

    def _lay_out(self) -> None:
        if self.search.get().strip() and self._index().read_on():
            self._soon.start(0)  # a long journal is read between frames
            return
        prose, colours, day = self.prose, theme.current(), None
        entries = list(islice(self._matches(), self._skipped, self._skipped + _PAGE + 1))
        dates, names = self.session.campaign.dates, self.session.campaign.party_names
        self.everyone.setVisible(len(names) > 1)
        write = prose.event_words if self.brief.get() else prose.event_text
        prose.begin()
        parts = []
        if self._skipped:
            parts.append(
                paragraph(prose.link("Later", partial(self._turn_to, self._skipped - _PAGE)))
            )
        for entry in entries[:_PAGE]:
            if entry.day != day:
                number = text(f"day {entry.day}", colours.muted) * dates.calendar.named
                date = text(dates.words(entry.day), bold=True)
                parts.append(paragraph(date, number, above=6 * bool(day)))
                day = entry.day
            number = self.session.campaign.number_of(entry.spot)
            link = prose.link(number, partial(self.hex_clicked.emit, entry.spot))
            if entry.party != self.session.campaign.party_id:
                link += " " + text(names.get(entry.party, ""), colours.muted, bold=True)
            said = map(write, filter(self._shows, entry.events))
            parts.append(
                paragraph(text(entry.when, colours.muted, bold=True), link, *said, above=2)
            )
        if entries[_PAGE:]:
            parts.append(
                paragraph(prose.link("Earlier", partial(self._turn_to, self._skipped + _PAGE)))
            )
        prose.finish("".join(parts) or paragraph(text("Nothing matches.", colours.muted)))
