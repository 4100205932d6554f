"""Paints a form's picture of the view from the party's hex on another thread."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from hexdesk.campaign.vista import Vista
from hexdesk.export.landscape import facing_of, view_size
from hexdesk.render.landscape.frame import ViewPictures
from hexdesk.ui.widgets.timers import deferred

_POLL_MS = 15


def _stop(worker: ThreadPoolExecutor, _owner: object = None) -> None:
    worker.shutdown(wait=False, cancel_futures=True)


class LandscapePreview(QObject):
    """It keeps the picture that was last asked for."""

    painted = Signal()

    def __init__(self, parent: QObject, width: int) -> None:
        super().__init__(parent)
        self._size, self._worker = view_size(width), ThreadPoolExecutor(1, "landscape")
        self.destroyed.connect(partial(_stop, self._worker))
        self._wanted: tuple[Vista, float] | None = None
        self._job: Future[ViewPictures] | None = None
        self._image: QImage | None = None
        self._poll = deferred(self, _POLL_MS, self._collect)

    def picture(self, vista: Vista, direction: str) -> QImage | None:
        """None until it is painted: ask again after `painted`."""
        facing, size = facing_of(vista, direction), self._size
        if (vista, facing) != self._wanted:
            if self._job:
                self._job.cancel()
            self._wanted, self._image = (vista, facing), None
            self._job = self._worker.submit(lambda: ViewPictures(vista, *size).prepare(facing))
            self._poll.start()
        return self._image

    def finish(self) -> None:
        """Waits for the picture, if one is being painted."""
        job, self._job = self._job, None
        if job and self._wanted:
            self._image = job.result().picture(self._wanted[1])
            self.painted.emit()

    def _collect(self) -> None:
        if self._job and not self._job.done():
            self._poll.start()
        else:
            self.finish()
