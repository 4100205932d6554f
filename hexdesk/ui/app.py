"""Starting the application."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from hexdesk import __version__
from hexdesk.base.memory import Collector, lasting, share_one_heap
from hexdesk.ui.files.documents import Documents
from hexdesk.ui.main_window import MainWindow
from hexdesk.ui.safety.log import begin_log
from hexdesk.ui.safety.overrides import guard_overrides
from hexdesk.ui.session import Session
from hexdesk.ui.system.display import has_display
from hexdesk.ui.widgets.timers import deferred

_RETRY_MS = 200
_LULL_MS = 5000


class _Application(QApplication):
    file_named = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_named.emit(event.file())
            return True
        return super().event(event)


class FinderFiles(QObject):
    """macOS names a double-clicked file in an event, which may come before there is a window."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: Path | None = None  # the window holds one campaign, so the last one wins
        self._documents: Documents | None = None
        self._soon = deferred(self, 0, self._open)

    def receive(self, file: str) -> None:
        self._waiting = Path(file)
        self._soon.start(0)

    def start(self, documents: Documents, file: Path | None) -> None:
        file, self._waiting = self._waiting or file, None
        try:
            documents.open_at_start(file)
        except Exception as error:  # or a campaign that hexdesk chokes on would end every start
            documents.welcome_wanted.emit()
            sys.excepthook(type(error), error, error.__traceback__)
        self._documents = documents

    def _open(self) -> None:
        if self._documents is None or QApplication.activeModalWidget():
            self._soon.start(_RETRY_MS)  # a form that is open belongs to the old campaign
        elif self._waiting:
            file, self._waiting = self._waiting, None
            self._documents.open(file)


def collect_in_lulls(session: Session) -> None:
    collector, timer = Collector(), QTimer(session)
    session.replaced.connect(lambda: collector.note_closed_campaign())
    timer.timeout.connect(lambda: collector.look())  # a bound method would not keep it alive
    timer.start(_LULL_MS)


def launch(file: Path | None) -> int:
    if not has_display():
        print(
            "hexdesk: there is no display to open a window on; see hexdesk --help", file=sys.stderr
        )
        return 1
    share_one_heap()
    begin_log()
    guard_overrides()
    application = _Application(["hexdesk"])
    application.setApplicationName("hexdesk")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("hexdesk")
    files = FinderFiles()
    application.file_named.connect(files.receive)
    with lasting():
        window = MainWindow(QSettings("hexdesk", "hexdesk"))
        window.catch_faults()
        collect_in_lulls(window.session)
        files.start(window.documents, file)
        window.show()
    status = application.exec()
    window.documents.close()  # the system may end the loop without closing the window
    return status
