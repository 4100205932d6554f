"""Work that is put off, and done once however often it is asked for."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def deferred(owner: QObject, milliseconds: int, work: Callable[[], object]) -> QTimer:
    timer = QTimer(owner)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(work)
    return timer
