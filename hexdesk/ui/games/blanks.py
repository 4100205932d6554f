"""The widgets that stand in a sentence's blanks."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QMenu, QPushButton, QWidget

from hexdesk.ui.games.wording.lines import Pick, Run
from hexdesk.ui.widgets.basics import literal
from hexdesk.ui.widgets.fields import Paragraph

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def _is_undo(event: QKeyEvent) -> bool:
    """That is the editor's, since one letter may change many rules."""
    return any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))


class TypedBlank(QLineEdit):
    """A click, or the down arrow, lists the names that it takes."""

    entered = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.names: Sequence[str] = ()

    def _list_names(self) -> None:
        if not self.names:
            return
        if not self.completer():
            self.setCompleter(QCompleter(self))
            self.completer().setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self.completer().setMaxVisibleItems(12)
            self.completer().activated.connect(self.textEdited)
        completer = self.completer()
        completer.setModel(QStringListModel(list(self.names), completer))
        completer.popup().setMinimumWidth(completer.popup().sizeHintForColumn(0) + 32)
        completer.setCompletionPrefix("")
        completer.complete()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.names and not self.hasSelectedText():
            self.selectAll()
            self._list_names()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        listing = bool(self.completer()) and self.completer().popup().isVisible()
        if _is_undo(event) or (listing and event.key() in (*_ENTER, Qt.Key.Key_Escape)):
            event.ignore()
        elif event.key() in _ENTER:
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Down and not listing:
            self._list_names()
        else:
            super().keyPressEvent(event)


class LongBlank(Paragraph):
    """For text of several lines."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_undo(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class MenuBlank(QPushButton):
    """Enter and the down arrow open its menu, as Space does."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*_ENTER, Qt.Key.Key_Down):
            self.click()
        else:
            super().keyPressEvent(event)


def fill_menu(menu: QMenu, picks: Sequence[Pick | None], chosen: Callable[[Run], None]) -> None:
    for pick in picks:
        if pick is None:
            menu.addSeparator()
        elif pick.more:
            fill_menu(menu.addMenu(literal(pick.label)), pick.more, chosen)
        else:
            action = menu.addAction(literal(pick.label))
            action.setEnabled(pick.run is not None)
            action.setCheckable(pick.ticked is not None)
            action.setChecked(bool(pick.ticked))
            action.triggered.connect(lambda _=False, run=pick.run: chosen(run))
