"""A full search for garbage takes longer as the undo history grows, so it waits for a lull."""

import gc
import time

from PySide6.QtCore import QObject, QTimer

from hexdesk.ui.session import Session

_LOOK_MS = 5000
_IDLE_CPU_S = 0.02  # between two looks: a blinking cursor, but no input
_PATIENCE = 50  # times as long as Python would wait, should no lull ever come


class Collector(QObject):
    """Runs the full garbage collection only while the window is idle."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        young, middle, self._due_after = gc.get_threshold()
        gc.set_threshold(young, middle, _PATIENCE * self._due_after)
        self._cpu, self._thaw = time.process_time(), False
        session.replaced.connect(self._replaced)
        timer = QTimer(self)
        timer.timeout.connect(self._look)
        timer.start(_LOOK_MS)

    def _replaced(self) -> None:
        """The last campaign was frozen, and its views hold it in cycles."""
        self._thaw = True

    def _look(self) -> None:
        if time.process_time() - self._cpu < _IDLE_CPU_S:
            self._collect()
        self._cpu = time.process_time()

    def _collect(self) -> None:
        if self._thaw:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            self._thaw = False
        elif gc.get_count()[2] > self._due_after:
            gc.collect()
