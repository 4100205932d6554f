"""The Window menu of macOS. Its commands act on whichever window has the keyboard."""

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.ui.commands.command import Command, Item, Reach


def window_commands() -> list[Item]:
    return [
        Command("minimise", "Minimise", _minimise, ("Ctrl+M",), reach=Reach.EVERY_WINDOW),
        Command("zoom_window", "Zoom", _zoom, reach=Reach.EVERY_WINDOW),
        None,
        Command("close_window", "Close window", _close, ("Ctrl+W",), reach=Reach.EVERY_WINDOW),
    ]


def _close() -> None:
    """As its red button would. `close` would make a form drop its changes unasked."""
    if window := QApplication.activeWindow():
        QCoreApplication.sendEvent(window.windowHandle(), QCloseEvent())


def _with_title_bar() -> QWidget | None:
    """A form hangs from its parent's title bar. The players' map over a whole screen has none."""
    window = QApplication.activeWindow()
    while window and window.isModal() and (parent := window.parentWidget()):
        window = parent.window()
    return None if window and window.windowFlags() & Qt.WindowType.FramelessWindowHint else window


def _minimise() -> None:
    if window := _with_title_bar():
        window.showMinimized()


def _zoom() -> None:
    if window := _with_title_bar():
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowMaximized)
