"""Long work shows progress and can be cancelled."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from hexdesk.ui.widgets.basics import label

T = TypeVar("T")
_PATIENCE_S = 0.3
_STEPS = 1000


class Cancelled(Exception):
    pass


@contextmanager
def _dialog(parent: QWidget, text: str, steps: int) -> Iterator[QProgressDialog]:
    dialog = QProgressDialog("", "Cancel", 0, steps, parent)
    dialog.setLabel(label(text))
    dialog.setWindowTitle("hexdesk")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumDuration(round(_PATIENCE_S * 1000))
    try:
        yield dialog
    finally:
        dialog.reset()
        dialog.deleteLater()


@contextmanager
def waiting_cursor() -> Iterator[None]:
    """For an edit that cannot be left half done, and may take seconds on a huge map."""
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


def in_background(parent: QWidget, text: str, work: Callable[[], T]) -> T:
    """For work that changes nothing, so that cancelling can simply walk away from it."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    if not wait([result], _PATIENCE_S).done:
        with _dialog(parent, text, 0) as dialog:
            dialog.show()
            while not wait([result], 0.03).done:
                QApplication.processEvents()
                if dialog.wasCanceled():
                    raise Cancelled
    return result.result()


@contextmanager
def progress(parent: QWidget, text: str) -> Iterator[Callable[[float], None]]:
    """For work on this thread. Report the share done; that call raises Cancelled."""
    with _dialog(parent, text, _STEPS) as dialog:

        def report(share: float) -> None:
            dialog.setValue(min(round(share * _STEPS), _STEPS - 1))
            if dialog.wasCanceled():
                raise Cancelled

        yield report
