"""After an unexpected exception: keep the work, draw the curtain, log it and carry on."""

import sys
import threading
import traceback
from collections.abc import Callable, Hashable
from types import TracebackType
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from hexdesk.ui.forms.messages import message_box
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.safety.autosaver import Autosaver
from hexdesk.ui.safety.log import log_fault, log_path, show_log
from hexdesk.ui.widgets.banner import Banner

_HEADLINE = "Something went wrong in hexdesk"
_IGNORE = "Ignore this fault"


class _Fault(NamedTuple):
    lines: tuple[str, ...]  # of its traceback
    logged: bool


class FaultHandler(QObject):
    """Handles every thread's uncaught exceptions.

    A fault in drawing comes again with every frame. So each is logged once, and the GM may ignore
    one that has come back.
    """

    _caught = Signal(object)
    _interrupted = Signal()

    def __init__(
        self,
        window: QWidget,
        projector: Projector,
        banner: Banner,
        autosaver: Autosaver,
        covered: Callable[[], bool],
    ) -> None:
        super().__init__(window)
        self._window, self._projector, self._banner = window, projector, banner
        self._autosaver, self._covered = autosaver, covered
        self._known: dict[Hashable, _Fault] = {}
        self._reported: set[_Fault] = set()
        self._ignored: set[_Fault] = set()
        self._message = ""
        self._box: QMessageBox | None = None
        # Queued, since a fault may fall in the middle of a paint or of an edit.
        self._caught.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self._interrupted.connect(window.close, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._catch
        threading.excepthook = self._catch_in_thread

    def _catch_in_thread(self, fault: threading.ExceptHookArgs) -> None:
        self._catch(fault.exc_type, fault.exc_value or fault.exc_type(), fault.exc_traceback)

    def _catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if issubclass(kind, KeyboardInterrupt):
            self._interrupted.emit()
        else:
            self._caught.emit(self._logged(error))

    def _logged(self, error: BaseException) -> _Fault:
        kind, trace = type(error), error.__traceback__
        place = kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace))
        if place not in self._known:
            lines = "".join(traceback.format_exception(error)).splitlines()
            self._known[place] = _Fault(tuple(lines), log_fault(kind, error, trace))
        return self._known[place]

    def _report(self, fault: _Fault) -> None:
        if fault in self._ignored:
            return
        again = fault in self._reported
        self._reported.add(fault)
        try:
            if not self._projector.curtained:
                self._projector.set_curtain(True)
            elif again and self._showing:
                return
            self._tell(fault, again)
        except Exception as second:  # reporting that one too could go on for ever
            self._logged(second)

    @property
    def _showing(self) -> bool:
        if self._covered():
            return self._box is not None
        return not self._banner.isHidden() and self._banner.message.text() == self._message

    def _tell(self, fault: _Fault, again: bool) -> None:
        work = "still open, and a copy is kept" if self._keep_work() else "still open"
        where = f"The log is {log_path()}" if fault.logged else "The log could not be written."
        self._message = (
            f"{_HEADLINE}, so the players' curtain is drawn (B lifts it). Your work is {work}: "
            f"save it. {where}"
        )
        offers = [("Show the log", show_log)] * fault.logged + [(_IGNORE, self._ignore)] * again
        self._banner.tell(self._message, fault.lines, *offers)
        if self._covered() and not self._box:  # the cover hides the banner
            detail, icon = f"{fault.lines[-1]}\n\n{where}", QMessageBox.Icon.Warning
            self._box = box = message_box(self._window, f"{_HEADLINE}.", detail, icon)
            box.addButton(QMessageBox.StandardButton.Ok)
            if again:
                ignore = box.addButton(_IGNORE, QMessageBox.ButtonRole.ActionRole)
                ignore.clicked.connect(self._ignore)
            box.finished.connect(self._box_closed)
            box.open()

    def _keep_work(self) -> bool:
        try:
            return self._autosaver.flush()
        except Exception as second:  # what went wrong may be the campaign itself
            self._logged(second)
            return False

    def _box_closed(self) -> None:
        if self._box:
            self._box.deleteLater()
        self._box = None

    def _ignore(self) -> None:
        self._ignored |= self._reported
        self._banner.hide()
