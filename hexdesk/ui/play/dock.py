"""The procedure dock. It builds itself from what the game offers."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedLayout, QTabWidget, QWidget

from hexdesk.grid.hexes import Hex
from hexdesk.ui.play.date_line import DateLine
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.hex_panel import HexPanel
from hexdesk.ui.play.journal import JournalPanel
from hexdesk.ui.play.moves import Moves
from hexdesk.ui.play.prompts import DicePrompt, QuestionPrompt
from hexdesk.ui.play.result import ResultView
from hexdesk.ui.play.start import StartPanel
from hexdesk.ui.play.status import StatusBoard
from hexdesk.ui.roster.party_list import PartyRoster
from hexdesk.ui.widgets.basics import column, label, panel


class PlayDock(QWidget):
    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver, self.session = driver, driver.session
        self.start, self.status, self.moves = StartPanel(driver), StatusBoard(driver), Moves(driver)
        self.dice, self.question = DicePrompt(driver), QuestionPrompt(driver)
        self.date, self.hex_panel = DateLine(), HexPanel(driver)
        self.result = ResultView(driver, self.hex_panel.writer)
        self.journal = JournalPanel(driver)
        self.reminders = label(role="warning", wrap=True)
        self._party_was: Hex | None = None

        self.tabs = QTabWidget()
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.addTab(self.hex_panel, "Hex")
        self.tabs.setCornerWidget(self.hex_panel.beside_tabs)
        self.tabs.addTab(self.journal, "Journal")
        playing = column(
            column(self.date, self.status, spacing=0),
            self.moves,
            self.reminders,
            self.question,
            self.dice,
            margin=8,
        )
        playing.addWidget(self.result, 1000)  # first call on spare height, up to its size hint
        playing.addWidget(self.tabs, 1)
        self.parties, self._pages = PartyRoster(self.session), QStackedLayout()
        self.parties.setContentsMargins(8, 8, 8, 0)
        self.setLayout(column(self.parties, self._pages, spacing=0))
        self._pages.addWidget(panel(column(self.start, margin=8)))
        self._pages.addWidget(panel(playing))
        self.setMinimumWidth(372)

        driver.updated.connect(self.refresh)
        self.session.keys.changed.connect(self.refresh)
        self.session.selected.connect(self._show_selection)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        now = self.session.campaign.now
        # A selection on the party's hex goes along with it.
        was, self._party_was = self._party_was, now.journey.hex if now else None
        if (
            now
            and self.session.campaign.journey_here
            and self.session.hex == was != now.journey.hex
        ):
            self.session.select(now.journey.hex)
        else:
            self._show_selection()
        self._pages.setCurrentIndex(now is not None)
        if now:
            self.date.refresh(now)
            self.status.refresh(now)
            self.moves.refresh(now)
            reminders = now.game.reminders(now)
            self.reminders.setText("\n".join(reminders))
            # While a die is asked for, the rest can wait, and the dock still fits a small screen.
            free = self.driver.wanted is None
            self.reminders.setVisible(free and bool(reminders))
            self.question.ask(next(iter(now.game.questions(now)), None) if free else None)
            self.dice.refresh()
            self.result.refresh()
            self.journal.refresh()

    def _show_selection(self) -> None:
        if self.isVisible():
            self.start.refresh()
            self.hex_panel.refresh()

    def travel(self) -> None:
        self.hex_panel.start_travel()

    def look(self) -> None:
        self.hex_panel.look.click()

    def hex_buttons(self) -> list[QPushButton]:
        """What can be done in the selected hex."""
        return [made for made in self.hex_panel.hex_actions.buttons if not made.isHidden()]

    def jot_note(self) -> None:
        self.tabs.setCurrentWidget(self.journal)
        self.journal.note.setFocus()

    def search_journal(self) -> None:
        self.tabs.setCurrentWidget(self.journal)
        self.journal.search.setFocus()
