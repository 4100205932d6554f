"""Long work shows progress and can be cancelled. See "Long work" in architecture.md."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QProgressDialog,
    QPushButton,
    QWidget,
)
from shiboken6 import isValid

from hexdesk.base.checkpoints import Cancelled, at_checkpoints, on_another_thread
from hexdesk.ui.widgets.basics import label

T = TypeVar("T")
Report = Callable[[float], None]  # is told the share that is done, and may raise Cancelled
PATIENCE_S = 0.05  # quicker work shows nothing
_TURN_S = 0.015  # between turns of the event loop
# Many calls to Qt give up the GIL, and each then waits this long for a busy thread to return it.
_SWITCH_S = 0.0002
_STEPS = 1000


class _Pacer:
    """Calls `turn` now and then, once the work has proved long."""

    def __init__(self, turn: Callable[[], None], patience: float) -> None:
        self._turn, self._due = turn, time.perf_counter() + patience

    def __call__(self) -> None:
        if time.perf_counter() >= self._due:
            usual = sys.getswitchinterval()
            sys.setswitchinterval(_SWITCH_S)
            try:
                with at_checkpoints(None):  # what the event loop runs is no part of the work
                    self._turn()
            finally:
                sys.setswitchinterval(usual)
            self._due = time.perf_counter() + _TURN_S


class _Dialog(QProgressDialog):
    """It gives the keyboard back, with whatever was typed ahead for a field."""

    def __init__(self, parent: QWidget | None, text: str) -> None:
        window, field = QApplication.activeWindow(), QApplication.focusWidget()
        parent = parent or window
        while parent and not parent.isVisible():  # a form that is still being built
            parent = parent.parentWidget()
        super().__init__("", "Cancel", 0, 0, parent)
        self._window, self._field = window, field
        self._typed: list[QKeyEvent] = []
        buttons: Iterable[QPushButton] = self.findChildren(QPushButton)
        for cancel in buttons:  # a space or Enter must not press it
            cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            cancel.setAutoDefault(False)
        self.setLabel(label(text))
        self.setWindowTitle("hexdesk")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(320)
        self.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() and event.text().isprintable():
            self._typed.append(
                QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
            )
        else:
            super().keyPressEvent(event)

    def end(self) -> None:
        had_keyboard, window, field = self.isActiveWindow(), self._window, self._field
        self.reset()
        self.deleteLater()
        if had_keyboard and window and isValid(window):  # not every system hands it back
            window.activateWindow()
        if isinstance(field, QLineEdit | QPlainTextEdit | QAbstractSpinBox) and isValid(field):
            for event in self._typed:
                QApplication.postEvent(field, event)


class _Progress:
    """A dialog, which is made when it is first needed."""

    def __init__(self, parent: QWidget | None, text: str) -> None:
        self._parent, self._text = parent, text
        self.dialog: _Dialog | None = None
        self.share: float | None = None

    def turn(self) -> None:
        dialog = self.dialog = self.dialog or _Dialog(self._parent, self._text)
        if self.share is not None and not dialog.wasCanceled():
            dialog.setMaximum(_STEPS)
            dialog.setValue(min(round(self.share * _STEPS), _STEPS - 1))
        QApplication.processEvents()
        if dialog.wasCanceled():
            raise Cancelled


class _Standstill(QObject):
    """Keeps the windows from reading or changing a campaign that is half changed."""

    _HELD = (
        QEvent.Type.Timer,  # it fires again later
        QEvent.Type.Shortcut,
        QEvent.Type.FocusOut,  # at which fields and tools finish their edits
        QEvent.Type.Close,
        QEvent.Type.Quit,
    )

    def __init__(self, turn: Callable[[], None]) -> None:
        super().__init__()
        self._turn = turn
        self._stopped: list[QWidget] = []

    def turn(self) -> None:
        for window in QApplication.topLevelWidgets():
            drawn = window.isVisible() and window.updatesEnabled()
            if drawn and not isinstance(window, QProgressDialog):
                window.setUpdatesEnabled(False)
                self._stopped.append(window)
        application = QApplication.instance()
        assert application
        application.installEventFilter(self)
        try:
            self._turn()
        finally:
            application.removeEventFilter(self)

    def end(self) -> None:
        for window in self._stopped:
            window.setUpdatesEnabled(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in self._HELD:
            return False
        if "AnimationDriver" in str(watched.metaObject().className()):  # it moves the dialog's bar
            return False
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QProgressDialog) and (
            dialog in (watched, watched.parent()) or watched is dialog.windowHandle()
        ):
            return False
        event.ignore()
        return True


@contextmanager
def progress(parent: QWidget | None, text: str, *, still: bool = False) -> Iterator[Report]:
    """For work on this thread. A checkpoint, or reporting the share done, raises Cancelled."""
    shown = _Progress(parent, text)
    standstill = _Standstill(shown.turn)
    pacer = _Pacer(standstill.turn if still else shown.turn, PATIENCE_S)

    def report(share: float) -> None:
        shown.share = share
        pacer()

    try:
        with at_checkpoints(pacer):
            yield report
    finally:
        standstill.end()
        if shown.dialog:
            shown.dialog.end()


def in_background(parent: QWidget, text: str, work: Callable[[], T]) -> T:
    """For work that changes nothing, so that cancelling can simply walk away from it."""
    with progress(parent, text):
        return on_another_thread(work)


def loaded(parent: QWidget, *modules: str) -> bool:
    """Ask before the `import` of a form that brings much with it. False if the GM cancels."""
    with suppress(Cancelled):
        if wanted := [name for name in modules if name not in sys.modules]:
            in_background(parent, "Getting ready…", lambda: list(map(import_module, wanted)))
        return True
    return False


def changing(parent: QWidget | None, text: str) -> AbstractContextManager[Report]:
    """`progress` for one edit or step, which is taken back if it is cancelled."""
    return progress(parent, text, still=True)


class IdleTask(QTimer):
    """Work that is put off, such as a preview, and shows no dialog however long it takes.

    Input goes on at its checkpoints. If that starts or stops the task, the work ends there.
    """

    def __init__(self, owner: QObject, milliseconds: int, work: Callable[[], object]) -> None:
        super().__init__(owner)
        self._work = work
        self._running: object = None
        self.setSingleShot(True)
        self.setInterval(milliseconds)
        self.timeout.connect(self._run)

    @property
    def pending(self) -> bool:
        return self.isActive() or self._running is not None

    def restart(self) -> None:
        self.abandon()
        self.start()

    def abandon(self) -> None:
        self.stop()
        self._running = None

    def _run(self) -> None:
        self._running = run = object()

        def turn() -> None:
            QApplication.processEvents()
            if self._running is not run or not isValid(self):  # its form may be gone
                raise Cancelled

        try:
            with suppress(Cancelled), at_checkpoints(_Pacer(turn, PATIENCE_S / 2)):
                self._work()
        finally:
            if self._running is run:
                self._running = None
