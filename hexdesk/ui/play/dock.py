"""The dock: the GM's next sentence at the top, and beneath it what waits and how things stand.

It builds itself from what the game offers. Only its page gives way as cards come and go, so no
control moves.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QTabWidget, QWidget

from hexdesk.base.markdown.parser import shared_parser
from hexdesk.grid.hexes import Hex
from hexdesk.ui.play.date_line import DateLine
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.hex_notes import HexNotes
from hexdesk.ui.play.hex_panel import HexPanel
from hexdesk.ui.play.journal import JournalPanel
from hexdesk.ui.play.moves import Moves
from hexdesk.ui.play.prompts import DicePrompt, QuestionPrompt
from hexdesk.ui.play.quests import QuestPanel
from hexdesk.ui.play.reasons import Reasons
from hexdesk.ui.play.result import ResultView, last_said
from hexdesk.ui.play.roll_box import RollBox
from hexdesk.ui.play.start import StartPanel
from hexdesk.ui.play.status import StatusBoard
from hexdesk.ui.play.text_size import TextSize
from hexdesk.ui.play.waiting import WaitingCard
from hexdesk.ui.roster.party_list import PartyRoster
from hexdesk.ui.widgets.basics import column, panel, row, scrolling
from hexdesk.ui.widgets.timers import deferred

_LEAST_WIDTH, _ROLL_BOX_PX = 420, 140
_WRITING = ("note", "quest")  # steps that leave the GM on the page where they were made


class PlayDock(QWidget):
    """The window puts `moves` beneath the map. The dock shows and hides it."""

    def __init__(self, driver: Driver, text_size: TextSize) -> None:
        super().__init__()
        self.driver, self.session = driver, driver.session
        self.notes = HexNotes(driver, self)
        self.start, self.status, self.moves = StartPanel(driver), StatusBoard(driver), Moves(driver)
        self.dice, self.question = DicePrompt(driver), QuestionPrompt(driver)
        self.date, self.hex_panel = DateLine(), HexPanel(driver, self.notes)
        self.result, self.waiting = ResultView(driver, self.notes), WaitingCard(driver, self.notes)
        self.reasons, self.roll_box = Reasons(driver), RollBox(driver)
        self.journal, self.quests = JournalPanel(driver), QuestPanel(driver)
        self.parties = PartyRoster(self.session)
        self.parties.setContentsMargins(8, 8, 8, 0)
        self._text_size = text_size
        self._party_was: Hex | None = None
        self._first_frame = deferred(self, 0, self._show_notes)
        self._lay_out()
        self._size_text()
        driver.updated.connect(self.refresh)
        driver.stepped.connect(self._turn_to_result)
        text_size.changed.connect(self._size_text)
        self.session.keys.changed.connect(self.refresh)
        self.session.selected.connect(self._follow_selection)

    def _lay_out(self) -> None:
        self.tabs = QTabWidget()
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        pages = self.result, self.hex_panel, self.journal, self.quests
        for page, title in zip(pages, ("Now", "Hex", "Journal", "Quests"), strict=True):
            self.tabs.addTab(page, title)
        self.tabs.setCornerWidget(panel(row(self._text_size.button(), margin=1)))
        self.tabs.setMinimumHeight(90)
        self._pages = QStackedWidget()
        self._pages.addWidget(scrolling(panel(column(self.start, margin=8))))
        self._pages.addWidget(self.tabs)
        self._pages.setMinimumHeight(90)
        self.roll_box.setFixedWidth(_ROLL_BOX_PX)
        self._dice_line = row(self.reasons.line, self.roll_box)
        self._dice_line.setAlignment(self.roll_box, Qt.AlignmentFlag.AlignRight)
        self._dice_line.setStretch(0, 1)
        self._standing = panel(column(self.date, self.status, spacing=0))
        cards = self.waiting, self.roll_box.card, self.reasons, self.question, self.dice
        foot = column(self._dice_line, self._standing, margin=4, spacing=0)
        whole = column(self.parties, self._pages, *cards, panel(foot, "moves"), spacing=0)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.setMinimumWidth(_LEAST_WIDTH)
        self.moves.hide()

    def _size_text(self) -> None:
        self.setStyleSheet(self._text_size.style_sheet())
        self.result.ensurePolished()
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as when the window is minimised
            self.moves.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.notes.ready:
            self._first_frame.start()

    def _show_notes(self) -> None:
        shared_parser()  # or the first step onto a hex with notes would wait for it to load
        self.notes.ready = True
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
        for part in (self.moves, self._standing, self.reasons.line):
            part.setVisible(now is not None)
        self.dice.refresh()
        asking = now.game.questions(now) if now and not self.driver.asked else []
        self.question.ask(next(iter(asking), None))
        if now is None:
            self.waiting.finish("")
            self.reasons.finish("")
            return
        said = last_said(self.driver)
        self.date.refresh(now)
        self.status.refresh(now)
        self.moves.refresh(now)
        self.result.refresh(now, said)
        self.waiting.refresh(now, said)
        self.reasons.refresh(said)
        self.journal.refresh()
        self.quests.refresh()

    def _show_selection(self) -> None:
        if self.isVisible():
            title = "Pin" if self.session.on_plan else "Hex"
            self.tabs.setTabText(self.tabs.indexOf(self.hex_panel), title)
            self.start.refresh()
            self.hex_panel.refresh()

    def _follow_selection(self) -> None:
        """Another hex than the party's turns to its page, and theirs turns back."""
        shown, journey = self.hex_panel.isVisible(), self.session.campaign.journey_here
        if journey and self.tabs.currentWidget() in (self.result, self.hex_panel):
            elsewhere = self.session.hex not in (None, journey.hex)
            self.tabs.setCurrentWidget(self.hex_panel if elsewhere else self.result)
        if shown or not self.hex_panel.isVisible():  # or else it has just refreshed itself
            self._show_selection()

    def _turn_to_result(self) -> None:
        journal = self.session.campaign.journal
        if journal[len(journal) - 1].step.verb not in _WRITING:
            self.tabs.setCurrentWidget(self.result)

    def travel(self) -> None:
        self.hex_panel.start_travel()

    def look(self) -> None:
        self.tabs.setCurrentWidget(self.hex_panel)
        self.hex_panel.look.click()

    def hex_buttons(self) -> list[QPushButton]:
        """What can be done in the selected hex."""
        return [made for made in self.hex_panel.buttons if not made.isHidden()]

    def jot_note(self) -> None:
        self.tabs.setCurrentWidget(self.journal)
        self.journal.note.setFocus()

    def search_journal(self) -> None:
        self.tabs.setCurrentWidget(self.journal)
        self.journal.search.setFocus()

    def add_quest(self) -> None:
        self.tabs.setCurrentWidget(self.quests)
        self.quests.words.setFocus()
