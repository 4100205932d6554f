"""A second process, which draws and compresses some bands of a large PNG.

Qt holds the interpreter's lock while it paints, so a thread could not share the work. A third
process would break the target for memory.
"""

import os
import pickle
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QGuiApplication

from hexdesk.base.processes import start_part
from hexdesk.export.headless import PLATFORM
from hexdesk.export.job import Job
from hexdesk.export.raster import WORKER_FLAG
from hexdesk.export.raster.png import CompressedBand

_FEWEST_PIXELS = 40_000_000  # for fewer, it would not make up for its start
_MOST_BYTES = 32_000_000  # of a map's layers and pictures, since it gets a copy


def is_worthwhile(job: Job, pixels: int) -> bool:
    scene, world = job.scene, job.scene.world
    size = sum(at.nbytes for at in world.layers.values()) + sum(map(len, world.pictures.values()))
    heavy = size > _MOST_BYTES or world.settings.backdrop or scene.cutouts or scene.is_plan
    # Another of Qt's platforms may letter differently, which would show where bands meet.
    alike = QGuiApplication.platformName() == PLATFORM
    return pixels >= _FEWEST_PIXELS and (os.cpu_count() or 1) > 1 and alike and not heavy


class SecondProcess:
    """It works up from the last band until it meets the caller, so few names are placed twice.

    Its bands wait in files. Through a pipe, every 64 kB would have to wait for the caller's lock.
    """

    def __init__(self, job: Job, bands: int) -> None:
        self._folder = TemporaryDirectory(prefix="hexdesk-", ignore_cleanup_errors=True)
        self._process = start_part("hexdesk.export.raster.worker", WORKER_FLAG)
        self._free, self._lock = deque(range(bands)), threading.Lock()
        self._drawn = bands  # this band and all below it are in their files
        order = pickle.dumps((job.scene, job.options, self._folder.name))
        self._thread = threading.Thread(target=self._employ, args=(order,), daemon=True)
        self._thread.start()

    def band(self, index: int) -> CompressedBand | None:
        """Ask for each in turn. None if it is left to the caller, or the process has failed."""
        with self._lock:
            if self._free:
                self._free.popleft()
                return None
        self.wait()
        if index < self._drawn:
            return None
        band: CompressedBand = pickle.loads(Path(self._folder.name, str(index)).read_bytes())
        return band

    def wait(self) -> None:
        """Until it has drawn all that the caller has left to it, and ended."""
        self._thread.join()

    def close(self) -> None:
        self._process.kill()
        self._thread.join()
        self._folder.cleanup()

    def _take(self) -> int | None:
        with self._lock:
            return self._free.pop() if self._free else None

    def _employ(self, order: bytes) -> None:
        orders, answers = self._process.stdin, self._process.stdout
        assert orders
        assert answers

        def carried_out(order: bytes) -> bool:
            orders.write(order)
            orders.flush()
            return bool(answers.read(1))

        with suppress(OSError), self._process:
            if carried_out(order):
                while (index := self._take()) is not None and carried_out(pickle.dumps(index)):
                    self._drawn = index
            self._process.kill()  # which is quicker than its own way of ending
