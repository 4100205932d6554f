"""The month view, from which events are set and the calendar is changed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialogButtonBox, QListWidget, QListWidgetItem, QTabBar, QWidget

from hexdesk.rules.calendar import sky
from hexdesk.rules.calendar.events import next_day, repeat_words
from hexdesk.rules.words import capital, counted
from hexdesk.ui import theme
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode, touches
from hexdesk.ui.time.editor import CalendarEditor
from hexdesk.ui.time.event_form import EventForm
from hexdesk.ui.time.month_grid import MonthGrid
from hexdesk.ui.time.stay_form import LONGEST, StayForm
from hexdesk.ui.widgets.basics import button, column, icon_button, label, panel, row, scrolling
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.changes import Change, Topic

_KEY, _DAY = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_SHOWN_TOPICS = (Topic.CALENDAR, Topic.EVENTS, Topic.JOURNEY, Topic.FOCUS, Topic.PARTIES)


class MonthView(FormDialog):
    """Whatever is done here takes effect at once, as an undo step of its own."""

    def __init__(self, parent: QWidget, driver: Driver, import_file: Callable[[], None]) -> None:
        super().__init__(parent, "Calendar")
        self._driver, self._session, self._campaign = (
            driver,
            driver.session,
            driver.session.campaign,
        )
        self.grid, self.title, self.party = (
            MonthGrid(self._campaign),
            label(role="display"),
            Choice(),
        )
        self.date, self.facts = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.tabs, self.events = QTabBar(), QListWidget()
        self.edit = button("Edit…", self._edit, "pencil")
        self.delete = button("Delete", self._delete, "trash-2")
        self.stay = button("Stay until then…", self._stay, "bed")
        self._sheet = scrolling(self.grid)
        self.party.setAccessibleName("Go to a party's day")
        self.party.setFixedWidth(220)
        self.title.setMinimumWidth(1)
        top = row(
            icon_button("chevron-left", "Earlier month", partial(self.grid.turn, -1)),
            icon_button("chevron-right", "Later month", partial(self.grid.turn, 1)),
            self.title,
            self.party,
            button("Today", lambda: self.grid.choose(self._today)),
        )
        top.setStretchFactor(self.title, 1)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        self.resize(1040, 620)
        self._connect()
        self._show_parties()
        self._show_day()
        self.present(
            row(column(top, self._sheet), self._side(), spacing=14),
            button("Edit the calendar…", lambda: CalendarEditor(self, self._campaign), "pencil"),
            button("Import a calendar…", partial(self._leave_for, import_file), "folder-open"),
        )
        self.grid.setFocus()

    def _side(self) -> QWidget:
        for title in ("On this day", "All events"):
            self.tabs.addTab(title)
        self.tabs.setDrawBase(False)
        self.events.setAccessibleName("Events")
        self.events.setSpacing(2)
        self.events.setUniformItemSizes(True)
        self.events.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        actions = row(button("Add…", self._add, "plus"), self.edit, self.delete, spacing=4)
        side = panel(column(self.date, self.facts, self.tabs, self.events, actions, self.stay))
        side.setFixedWidth(280)
        return side

    def _connect(self) -> None:
        self.grid.chosen.connect(self._show_day)
        self.grid.opened.connect(self._add)
        self.party.edited.connect(self._go_to_party)
        self.tabs.currentChanged.connect(self._list_events)
        self.events.currentItemChanged.connect(self._follow_list)
        self.events.itemActivated.connect(self._edit)
        self._session.settled.connect(self._heard)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._campaign.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, self._campaign.redo)

    @property
    def _today(self) -> int:
        return self._campaign.play.today.day

    def _heard(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.JOURNAL):  # an event has come due, and the dock tells of it
            self.reject()
        elif touches(changes, *_SHOWN_TOPICS):
            self._show_parties()
            self.grid.choose(self.grid.day)
            self._list_events()

    def _show_parties(self) -> None:
        campaign = self._campaign
        self.party.setHidden(len(campaign.parties) == 1)
        self.party.offer(
            {
                key: f"{name}: {campaign.dates.within_sentence(campaign.parties[key].today.day)}"
                for key, name in campaign.names_of_parties.items()
            }
        )
        self.party.put(campaign.party_id)

    def _go_to_party(self) -> None:
        self.grid.choose(self._campaign.parties[self.party.get()].today.day)

    def _show_day(self) -> None:
        dates, span, day = self._campaign.dates, self.grid.span, self.grid.day
        month = f"{dates.calendar.months[span.month].name} {dates.year_words(span.year)}"
        days = dates.range_words(span.first, span.first + span.days - 1)
        self.title.setText(month if dates.calendar.named else days)
        self.date.setText(dates.words(day))
        ahead = day - self._today
        distance = counted(abs(ahead), "day")
        when = f"in {distance}" if ahead > 0 else f"{distance} ago" if ahead else "today"
        numbered = f"Day {day}, {when}" if dates.calendar.named else when
        self.facts.setText("\n".join(map(capital, (numbered, *sky.describe(dates, day)))))
        playing = self._campaign.play.journey is not None and self._session.mode is Mode.PLAY
        self.stay.setEnabled(playing and 0 < ahead <= LONGEST)
        centre = self.grid.cell(day).center().toPoint()
        self._sheet.ensureVisible(centre.x(), centre.y(), 30, 30)
        if self.tabs.currentIndex() <= 0:
            self._list_events()

    def _list_events(self) -> None:
        """Of all events, each is listed on its next day, and those that are over come last."""
        dates, events, every = (
            self._campaign.dates,
            self._campaign.events,
            self.tabs.currentIndex() > 0,
        )
        falls = [(self.grid.day, key) for key in self.grid.events.get(self.grid.day, ())]
        if every:
            coming = {key: next_day(dates, event, self._today) for key, event in events.items()}
            falls = [(events[key].day if day is None else day, key) for key, day in coming.items()]
            falls.sort(key=lambda fall: (fall[0] < self._today, fall))
        self.events.clear()
        for day, key in falls:
            event = events[key]
            told = "told to the players" if event.player_text else "secret"
            facts = dates.within_sentence(day) * every, repeat_words(dates, event), told
            text = " ".join(event.text[:100].split())
            item = QListWidgetItem(
                f"{text}\n{capital(' · '.join(filter(None, facts)))}", self.events
            )
            if not event.player_text:
                item.setForeground(QColor(theme.current().secret))
            item.setData(_KEY, key)
            item.setData(_DAY, day)
        if not every:
            self.events.setCurrentRow(0)
        self._follow_list()

    def _follow_list(self) -> None:
        item = self.events.currentItem()
        self.edit.setEnabled(item is not None)
        self.delete.setEnabled(item is not None)
        if item and self.tabs.currentIndex() > 0:
            self.grid.choose(item.data(_DAY))

    def _add(self) -> None:
        EventForm(self, self._session, self.grid.day)

    def _edit(self) -> None:
        if item := self.events.currentItem():
            EventForm(self, self._session, self.grid.day, item.data(_KEY))

    def _delete(self) -> None:
        if item := self.events.currentItem():
            self._campaign.edit("delete an event", [self._campaign.events.remove(item.data(_KEY))])

    def _stay(self) -> None:
        days = self.grid.day - self._today
        self._leave_for(partial(StayForm, self.parentWidget(), self._driver, days))

    def _leave_for(self, next_form: Callable[[], object]) -> None:
        self.reject()
        next_form()
