"""A second process, which draws and compresses some bands of a large PNG.

Qt holds the interpreter's lock while it paints, so a thread could not share the work. A third
process would take more memory than the picture itself.
"""

import os
import pickle
import threading
from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtGui import QGuiApplication

from hexdesk.base.processes import start_part
from hexdesk.export.headless import PLATFORM
from hexdesk.export.job import Job
from hexdesk.export.raster import WORKER_FLAG
from hexdesk.export.raster.png import CompressedBand

_FEWEST_PIXELS = 40_000_000  # for fewer, it would not make up for its start
_MOST_BYTES = 32_000_000  # of a map's layers and pictures, since it gets a copy
_RUN = 24  # bands; no more than these are done out of turn, and so wait in memory


def is_worthwhile(job: Job, pixels: int) -> bool:
    scene, world = job.scene, job.scene.world
    size = sum(at.nbytes for at in world.layers.values()) + sum(map(len, world.pictures.values()))
    heavy = size > _MOST_BYTES or world.settings.backdrop or scene.cutouts or scene.is_plan
    # Another of Qt's platforms may letter differently, which would show where bands meet.
    alike = QGuiApplication.platformName() == PLATFORM
    return pixels >= _FEWEST_PIXELS and (os.cpu_count() or 1) > 1 and alike and not heavy


class SecondProcess:
    """The caller goes down each run of bands and this goes up it, so few names are placed twice."""

    def __init__(self, job: Job, bands: int) -> None:
        self._process = start_part("hexdesk.export.raster.worker", WORKER_FLAG)
        self._free, self._lock = list(range(bands)), threading.Lock()
        self._taken: dict[int, Future[CompressedBand | None]] = {}
        order = pickle.dumps((job.scene, job.options))
        self._thread = threading.Thread(target=self._employ, args=(order,), daemon=True)
        self._thread.start()

    def band(self, index: int) -> CompressedBand | None:
        """None if the caller must draw it: the process has not taken it, or has failed."""
        with self._lock:
            if index in self._free:
                self._free.remove(index)
                return None
        return self._taken.pop(index).result()

    def close(self) -> None:
        self._process.kill()
        self.wait()

    def wait(self) -> None:
        """Until it has drawn all that the caller has left to it, and ended."""
        self._thread.join()

    def _take(self) -> tuple[int, Future[CompressedBand | None]] | None:
        with self._lock:
            if not self._free:
                return None
            index = max(at for at in self._free if at // _RUN == self._free[0] // _RUN)
            self._free.remove(index)
            return index, self._taken.setdefault(index, Future())

    def _employ(self, order: bytes) -> None:
        orders, answers = self._process.stdin, self._process.stdout
        assert orders
        assert answers
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
            orders.write(order)
            orders.flush()
            pickle.load(answers)  # it is ready
            while taken := self._take():
                (index, future), band = taken, None
                try:
                    pickle.dump(index, orders)
                    orders.flush()
                    band = pickle.load(answers)
                finally:
                    future.set_result(band)
