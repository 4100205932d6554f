"""The thread that writes the latest snapshot to a recovery folder."""

import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.storage.recovery.folder import About, Recorder
from hexdesk.storage.recovery.snapshots import Snapshot

GATHER_S = 0.4  # edits within this time share one write
# Serialising holds the GIL, which the window wants back after nearly every call into Qt or numpy.
# So the thread keeps out of its way for two thirds of the time.
_STRETCH_S, _REST_S = 0.001, 0.002
_TRIES = 3  # a virus scanner may spoil one or two


class Autosave:
    def __init__(self, folder: Path, failed: Callable[[FileProblem], None]) -> None:
        """`failed` is called once when writing stops working, on any thread."""
        self._recorder, self._failed = Recorder(folder), failed
        self._latest: tuple[Snapshot, About] | None = None
        self._written: tuple[Snapshot, About] | None = None
        self._writing = threading.Lock()
        self._wanted, self._stopped = threading.Event(), threading.Event()
        self._hurried = False
        self._failures = 0
        self._rested = 0.0
        threading.Thread(target=self._run, name="autosave", daemon=True).start()

    def submit(self, snapshot: Snapshot, about: About) -> None:
        self._latest = snapshot, about
        self._wanted.set()

    def flush(self) -> bool:
        """Write now, on this thread. True if the latest snapshot is on the disk."""
        self._hurried = True
        with self._writing:
            self._write()
            self._hurried = False
        return self._written is self._latest

    def stop(self) -> None:
        """Nothing is written once this returns."""
        self._hurried = True
        with self._writing:
            self._stopped.set()
        self._wanted.set()

    def _run(self) -> None:
        while self._wanted.wait() and not self._stopped.wait(self._pause):
            self._wanted.clear()
            with self._writing:
                if self._stopped.is_set():  # its call to wake may just have been cleared
                    return
                self._write()

    @property
    def _pause(self) -> float:
        return GATHER_S if self._failures < _TRIES else 10 * GATHER_S

    def _write(self) -> None:
        latest, folder = self._latest, self._recorder.folder
        if latest is None or latest is self._written:
            return
        self._rested = time.perf_counter()
        try:
            self._recorder.write(*latest, self._breathe)
        except Exception as error:  # the thread must outlive it, for the next edit may cure it
            self._failures += 1
            self._wanted.set()
            if self._failures == _TRIES:
                self._failed(_as_problem(folder, error))
        else:
            self._written, self._failures = latest, 0

    def _breathe(self) -> None:
        if not self._hurried and time.perf_counter() - self._rested > _STRETCH_S:
            time.sleep(_REST_S)
            self._rested = time.perf_counter()


def _as_problem(folder: Path, error: Exception) -> FileProblem:
    if isinstance(error, FileProblem):
        return error
    if isinstance(error, OSError | MemoryError):
        return FileProblem(folder, error if isinstance(error, OSError) else "memory has run out")
    sys.excepthook(type(error), error, error.__traceback__)
    return FileProblem(folder, "hexdesk has a fault")
