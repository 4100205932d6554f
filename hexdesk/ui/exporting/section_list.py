"""The list in which a gazetteer's sections are ticked and put in order."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexdesk.ui.widgets.basics import tip

_KEY = Qt.ItemDataRole.UserRole
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_LEFT_OUT = "-"


class SectionList(QListWidget):
    """A field. Its value names every section in order, with a minus before those left out."""

    edited = Signal()

    def __init__(self, titles: Mapping[str, str]) -> None:
        super().__init__()
        self._titles = titles
        self.setAccessibleName("Sections of the book")
        self.setToolTip(tip("Drag a section to move it, or hold Shift with Up and Down"))
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.put("")
        self.itemChanged.connect(self.edited)
        self.model().rowsMoved.connect(self.edited)

    def _items(self) -> list[QListWidgetItem]:
        return list(map(self.item, range(self.count())))

    def get(self) -> str:
        return ",".join(
            _LEFT_OUT * (item.checkState() != Qt.CheckState.Checked) + item.data(_KEY)
            for item in self._items()
        )

    def put(self, value: Any) -> None:
        given = {at.removeprefix(_LEFT_OUT): at[:1] != _LEFT_OUT for at in str(value).split(",")}
        with QSignalBlocker(self):
            self.clear()
            for key in dict.fromkeys([*filter(self._titles.get, given), *self._titles]):
                item, ticked = QListWidgetItem(self._titles[key], self), given.get(key, True)
                item.setData(_KEY, key)
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(key for key in self.get().split(",") if key in self._titles)

    def offer_only(self, keys: tuple[str, ...]) -> None:
        for item in self._items():
            item.setHidden(item.data(_KEY) not in keys)

    def sizeHint(self) -> QSize:
        rows = self.count() * self.sizeHintForRow(0) + 2 * self.frameWidth()
        return QSize(super().sizeHint().width(), rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, row = _STEPS.get(Qt.Key(event.key())), self.currentRow()
        if not (step and row >= 0 and event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            super().keyPressEvent(event)
            return
        onward = range(row + step, self.count() if step > 0 else -1, step)
        if (to := next((at for at in onward if not self.isRowHidden(at)), None)) is not None:
            self.insertItem(to, self.takeItem(row))
            self.setCurrentRow(to)
            self.edited.emit()
