"""A box that rolls any dice or table at any time. The step in hand, and undo, are left alone."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QCompleter

from hexdesk.base.errors import Refusal
from hexdesk.rules.free_roll import roll_freely
from hexdesk.rules.journal import Event, Step
from hexdesk.rules.rows import is_dice
from hexdesk.rules.tables import all_tables
from hexdesk.rules.words import sentence
from hexdesk.ui import theme
from hexdesk.ui.play.card import DockCard
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.rich_text.prose import paragraph, text
from hexdesk.ui.widgets.fields import Line


class RollBox(Line):
    """Its `card` shows the result until it is closed or the party takes a step."""

    rolled = Signal()

    def __init__(self, driver: Driver) -> None:
        super().__init__("Roll 2d6, or a table")
        self.driver = driver
        self.card = DockCard("Roll", "reasons", 0.2)
        self._names, self._last = QStringListModel(self), ""
        self._completer = QCompleter(self._names, self)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self._completer.popup().setMinimumWidth(260)
        self._completer.setWidget(self)
        self._completer.activated.connect(self.roll)
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(lambda: self.roll(self.text().strip() or self._last))
        driver.stepped.connect(self.put_away)
        driver.session.replaced.connect(self.put_away)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            tables = all_tables(self.driver.session.world).values()
            self._names.setStringList(sorted((at.name for at in tables), key=str.casefold))

    def _suggest(self, typed: str) -> None:
        self._completer.setCompletionPrefix(typed.strip())
        if len(typed.strip()) > 1 and not is_dice(typed.strip()):
            self._completer.complete()
        else:
            self._completer.popup().hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup()
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and popup.isVisible() and popup.currentIndex().isValid():
            event.ignore()  # the completer then gives the chosen name
        else:
            super().keyPressEvent(event)

    def put_away(self) -> None:
        self.card.finish("")

    def roll(self, asked: str) -> None:
        campaign, card = self.driver.session.campaign, self.card
        if not asked:
            return
        card.begin()
        close = card.link("Close", self.put_away)
        try:
            season = campaign.dates.season(campaign.play.today.day)
            title, result, rolls = roll_freely(asked, all_tables(campaign.world), season)
        except Refusal as refusal:
            card.finish(paragraph(text(sentence(str(refusal)), theme.current().warning), close))
            return
        self._last = asked
        links = [card.link("Again", partial(self.roll, asked)), close]
        if campaign.play.journey:
            note = Step(verb="note", text=f"{title}: {result}")
            links.insert(1, card.link("Note it", partial(self.driver.follow_up, note)))
        dice = card.event_dice(Event(text="", rolls=tuple(rolls[:1])))
        said = text(f"{title}:", theme.current().muted), text(result, bold=True)
        card.finish(paragraph(*said) + paragraph(dice, " · ".join(links)))
        self.clear()
        self._completer.popup().hide()
        self.rolled.emit()
