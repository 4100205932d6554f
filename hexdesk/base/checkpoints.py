"""Places in long work at which it can pause for input, or be cancelled."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

T = TypeVar("T")
_attend: ContextVar[Callable[[], object] | None] = ContextVar("attend", default=None)
_WAIT_S = 0.005


class Cancelled(Exception):
    pass


def checkpoint() -> None:
    """It may raise, so call it only where the work can be left. Mostly it does nothing."""
    if attend := _attend.get():
        attend()


def with_checkpoints(items: Iterable[T]) -> Iterator[T]:
    """One before each item."""
    for item in items:
        checkpoint()
        yield item


@contextmanager
def at_checkpoints(attend: Callable[[], object] | None) -> Iterator[None]:
    """What this thread calls at each one within the block. None shields the block from them."""
    token = _attend.set(attend)
    try:
        yield
    finally:
        _attend.reset(token)


def on_another_thread(work: Callable[[], T]) -> T:
    """For work that changes nothing and has few checkpoints: this thread makes them meanwhile.

    If one raises, the work is abandoned, and ends at a checkpoint of its own.
    """
    if _attend.get() is None:
        return work()
    result: Future[T] = Future()
    abandoned = threading.Event()

    def stop_if_abandoned() -> None:
        if abandoned.is_set():
            raise Cancelled

    def run() -> None:
        try:
            with at_checkpoints(stop_if_abandoned):
                result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    try:
        while not wait([result], _WAIT_S).done:
            checkpoint()
    finally:
        abandoned.set()
    return result.result()
