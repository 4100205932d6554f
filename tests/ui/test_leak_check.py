import threading

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QLabel
from shiboken6 import delete

from hexdesk.ui.widgets.timers import deferred
from tests.ui import leaks


def test_each_kind_of_leak_is_noticed(monkeypatch, qtbot):
    monkeypatch.setattr(leaks, "_THREAD_ENDS_WITHIN_S", 0)
    owner, done = QObject(), threading.Event()
    with leaks.watching(monkeypatch) as found:
        widget = QLabel()
        deferred(owner, 60_000, list).start()
        threading.Thread(target=done.wait, name="worker").start()
        QTimer.singleShot(1, done.set)
    assert sorted(found) == ["QLabel", f"timer of {owner}", "timer of None", "worker"]
    qtbot.waitUntil(done.is_set)
    delete(widget)
    delete(owner)
