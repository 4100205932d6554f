"""Recording which files a reader opens, so that no export replaces one of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_record: ContextVar[set[Path] | None] = ContextVar("sources", default=None)


@contextmanager
def recording_sources(into: set[Path]) -> Iterator[None]:
    """Add every file that the block reads, also through `in_background`, to a set."""
    token = _record.set(into)
    try:
        yield
    finally:
        _record.reset(token)


def record_sources(into: set[Path]) -> None:
    """Likewise from now on, until the next call. The window does so for the open campaign."""
    _record.set(into)


def note_source(path: Path) -> None:
    """Whatever reads a user's file calls this."""
    if (record := _record.get()) is not None:
        record.add(path.absolute())
