"""The clock behind weather and finds."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

_FRAME_MS = 40


class Motion(QObject):
    """Asks for frames for some seconds after `start`, and then costs nothing."""

    ticked = Signal()
    ended = Signal()

    def __init__(self, parent: QObject, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(parent)
        self.clock = clock
        self._began = self._seconds = 0.0
        self._timer = QTimer(self)
        self._timer.setInterval(_FRAME_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def elapsed(self) -> float:
        """Seconds since it started; at rest, infinite."""
        return self.clock() - self._began if self.running else math.inf

    def start(self, seconds: float) -> None:
        self._began, self._seconds = self.clock(), seconds
        if seconds:
            self._timer.start()
        else:
            self._timer.stop()

    def stop(self) -> None:
        if self.running:
            self._timer.stop()
            self.ended.emit()

    def _tick(self) -> None:
        if self.elapsed >= self._seconds:
            self.stop()
        else:
            self.ticked.emit()
