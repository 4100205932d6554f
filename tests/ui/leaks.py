"""What a test leaves behind would pile up in the real program, and disturb the tests after it."""

import threading
import weakref
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

_THREAD_ENDS_WITHIN_S = 10


def _windows():
    """And widgets with no parent."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return set(QApplication.topLevelWidgets())


@contextmanager
def watching(patch):
    """Gives a list, which at the end names the widgets, running timers and threads left behind."""
    timers, make = weakref.WeakSet(), QTimer.__init__

    def note(timer, *arguments, **properties):
        make(timer, *arguments, **properties)
        timers.add(timer)

    patch.setattr(QTimer, "__init__", note)
    leaks, windows, threads = [], _windows(), set(threading.enumerate())
    yield leaks
    for thread in set(threading.enumerate()) - threads:
        thread.join(_THREAD_ENDS_WITHIN_S)
        leaks += [thread.name] * thread.is_alive()
    leaks += (at.metaObject().className() for at in _windows() - windows)
    leaks += (f"timer of {at.parent()}" for at in timers if isValid(at) and at.isActive())
