"""The one module that steers the garbage collector, and gives freed memory back."""

import ctypes
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_IDLE_CPU_S = 0.02  # between two looks: a blinking cursor, but no input
_PATIENCE = 50  # times as long as Python would wait, should no lull ever come
_M_ARENA_MAX = -8  # from glibc's malloc.h


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading makes many objects and no garbage; looking for some adds a third to its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def lasting() -> Iterator[None]:
    """For making what lives long, such as modules and campaigns, which the collector then skips."""
    with collector_paused():
        yield
        gc.freeze()


class Collector:
    """Puts off full collections, which walk the whole undo history, until the program is idle."""

    def __init__(self) -> None:
        young, middle, self._due_after = gc.get_threshold()
        gc.set_threshold(young, middle, _PATIENCE * self._due_after)
        self._cpu, self._thaw = time.process_time(), False

    def note_closed_campaign(self) -> None:
        """It was `lasting`, and its views hold it in cycles."""
        self._thaw = True

    def look(self) -> None:
        """Call every few seconds."""
        idle = time.process_time() - self._cpu < _IDLE_CPU_S
        if idle and self._thaw:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            self._thaw = False
        elif idle and gc.get_count()[2] > self._due_after:
            gc.collect()
        self._cpu = time.process_time()


def share_one_heap() -> None:
    """Or glibc gives each thread a heap of its own, whose free end `give_back` cannot return."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    """Return freed memory to the system. Unasked, glibc keeps all that lies below a live block."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
