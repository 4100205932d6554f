"""Waiting for the GM to press a new key."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame

from hexdesk.ui.keyboard.keymap import Keymap
from hexdesk.ui.widgets.basics import button, label, row

_Key = Qt.Key
_ONLY_HELD = (
    *(_Key.Key_Shift, _Key.Key_Control, _Key.Key_Meta, _Key.Key_Alt, _Key.Key_AltGr),
    *(_Key.Key_Super_L, _Key.Key_Super_R, _Key.Key_CapsLock, _Key.Key_NumLock),
)


class KeyPrompt(QFrame):
    """While it shows it takes every key press, shortcuts too. Esc cancels it."""

    pressed = Signal(object)  # a Keystroke
    confirmed = Signal()
    cancelled = Signal()

    def __init__(self, keys: Keymap) -> None:
        super().__init__()
        self._keys = keys
        self.text = label(wrap=True)
        self._confirm = button("Use it here instead", self.confirmed.emit, primary=True)
        cancel = button("Leave as it was", self.cancelled.emit)
        for made in (self._confirm, cancel):
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(self.text, self._confirm, cancel, margin=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setProperty("role", "prompt")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hide()

    def ask(self, text: str, *, confirmable: bool = False) -> None:
        """Enter confirms, if there is something to confirm."""
        self.text.setText(text)
        self.setAccessibleName(text)
        self._confirm.setVisible(confirmable)
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Escape:
            self.cancelled.emit()
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter) and self._confirm.isVisible():
            self.confirmed.emit()
        elif event.key() not in _ONLY_HELD and not event.isAutoRepeat():
            stroke = self._keys.stroke_of(event)
            if stroke.cap:
                self.pressed.emit(stroke)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.isVisible() and event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self.hide()
