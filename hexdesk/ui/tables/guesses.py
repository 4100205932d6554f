"""What the reader of tables had to guess, for the GM to tick or untick."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexdesk.formats.tables import Answers
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.timers import deferred

_MOST_SHOWN = 500


class Guesses(QListWidget):
    """Keeps the GM's `answers`, and says `answered` when the text should be read again."""

    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.answers: dict[str, bool] = {}
        self._shown: Answers = {}
        self.setAccessibleName("Guesses")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        # Reading again replaces the items, which Qt is still using while it reports a tick.
        self._later = deferred(self, 0, self.answered.emit)
        self.itemChanged.connect(self._answer)

    def put(self, guesses: Answers) -> None:
        if list(guesses.items()) == list(self._shown.items()):
            return
        self._shown = dict(guesses)
        current, scrolled = self.currentRow(), self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            for statement, true in list(guesses.items())[:_MOST_SHOWN]:
                item = QListWidgetItem(statement, self)
                item.setToolTip(tip(statement))
                item.setCheckState(Qt.CheckState.Checked if true else Qt.CheckState.Unchecked)
            self.setCurrentRow(current)
        self.verticalScrollBar().setValue(scrolled)

    def _answer(self, item: QListWidgetItem) -> None:
        self.answers[item.text()] = item.checkState() == Qt.CheckState.Checked
        self._later.start()
