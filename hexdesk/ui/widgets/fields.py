"""Input widgets with one interface: `get`, `put`, and `edited` for the user's changes only.

`edited` comes with every keystroke, and a panel writes it to the campaign at once, so that leaving
a field, saving or closing can lose nothing. What has no place there yet stays in its field.
"""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
)


class Check(QCheckBox):
    edited = Signal()

    def __init__(self, text: str = "", checked: bool = False) -> None:
        super().__init__(text)
        self.setChecked(checked)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self.edited)

    def get(self) -> bool:
        return self.isChecked()

    def put(self, value: Any) -> None:
        self.setChecked(bool(value))


class Number(QDoubleSpinBox):
    edited = Signal()

    def __init__(
        self,
        low: float,
        high: float,
        value: float = 0,
        *,
        suffix: str = "",
        step: float = 1,
        whole: bool = True,
    ) -> None:
        super().__init__()
        self.setDecimals(0 if whole else 2)
        self.setRange(low, high)
        self.setValue(value)
        self.setSuffix(suffix)
        self.setSingleStep(step)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self.edited)

    def get(self) -> Any:
        return self.value() if self.decimals() else round(self.value())

    def put(self, value: Any) -> None:
        if value != self.get():
            with QSignalBlocker(self):
                self.setValue(value)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Typing replaces the number, also in a form that has only just opened."""
        super().focusInEvent(event)
        self.selectAll()

    def textFromValue(self, value: float) -> str:
        return f"{value:.9g}".replace(".", self.locale().decimalPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a panel must not change the values that pass under the pointer."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Line(QLineEdit):
    edited = Signal()

    def __init__(self, placeholder: str = "") -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.textEdited.connect(self.edited)

    def get(self) -> Any:
        return self.text()

    def put(self, value: Any) -> None:
        if value != self.text():
            self.setText(value)
            self.setCursorPosition(0)


class Paragraph(QPlainTextEdit):
    edited = Signal()

    def __init__(self, placeholder: str = "", lines: int = 0) -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.setTabChangesFocus(True)
        if lines:
            self.setFixedHeight(lines * 17 + 12)
        self._text = ""
        self.textChanged.connect(self._report)

    def _report(self) -> None:
        if self._text != self.get():  # Qt also reports changes of format
            self._text = self.get()
            self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt would copy HTML, Markdown and OpenDocument too, which makes a long paste slow."""
        cutting, cursor = event.matches(QKeySequence.StandardKey.Cut), self.textCursor()
        if (cutting or event.matches(QKeySequence.StandardKey.Copy)) and cursor.hasSelection():
            QApplication.clipboard().setText(cursor.selection().toPlainText())
            if cutting and not self.isReadOnly():
                cursor.removeSelectedText()
        else:
            super().keyPressEvent(event)

    def get(self) -> str:
        return self.toPlainText()

    def put(self, value: Any) -> None:
        if value != self.get():
            with QSignalBlocker(self):
                self.setPlainText(value)
            self._text = self.get()


class Choice(QComboBox):
    edited = Signal()

    def __init__(self, options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(20)
        self.offer(options or {})
        self.activated.connect(self.edited)

    def offer(self, options: Mapping[Any, str], icons: Mapping[Any, QIcon] | None = None) -> None:
        """Replace the options, and keep the chosen one if it is still among them."""
        chosen = self.get()
        self.clear()
        self._values = list(options)
        for value, text in options.items():
            self.addItem(icons[value] if icons else QIcon(), text)
        self.put(chosen)

    def get(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def put(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


Field = Check | Number | Line | Paragraph | Choice
