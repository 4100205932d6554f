"""Starting the application."""

import os
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from hexdesk import __version__
from hexdesk.ui.dialogs.messages import show_problem
from hexdesk.ui.main_window import MainWindow


def launch(file: Path | None) -> int:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        print(
            "hexdesk: there is no display to open a window on; see hexdesk --help", file=sys.stderr
        )
        return 1
    application = QApplication(["hexdesk"])
    application.setApplicationName("hexdesk")
    application.setApplicationVersion(__version__)
    window = MainWindow(QSettings("hexdesk", "hexdesk"))
    sys.excepthook = lambda kind, error, trace: report_fault(window, kind, error, trace)
    window.documents.open_at_start(file)
    window.show()
    return application.exec()


def report_fault(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An unexpected exception draws the curtain, and leaves the campaign open to be saved."""
    if issubclass(kind, KeyboardInterrupt):
        window.close()
        return
    window.projector.set_curtain(True)
    lines = traceback.format_exception(kind, error, trace)
    print(*lines, sep="", file=sys.stderr)
    if window.cover.covering and not QApplication.activeModalWidget():  # it hides the banner
        show_problem(window, "Something went wrong in hexdesk.", lines[-1])
    window.banner.tell(
        "Something went wrong in hexdesk, so the players' curtain is drawn (B lifts it). "
        "Your work is still open: save it.",
        "".join(lines).splitlines(),
    )
