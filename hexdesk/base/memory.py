"""Keeping the garbage collector out of the way, and freed memory out of the process."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading makes many objects and no garbage; looking for some would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def lasting() -> Iterator[None]:
    """For making what lives to the end, which the collector need never walk."""
    with collector_paused():
        yield
        gc.freeze()


def give_back() -> None:
    """Return freed memory to the system. Unasked, glibc keeps all that lies below a live block."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
