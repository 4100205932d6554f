"""The journal as it is saved: one entry a line, parsed when somebody looks at it."""

import hashlib
import io
from collections.abc import Iterable

from pydantic import ValidationError

from hexdesk.grid.hexes import ORIGIN
from hexdesk.rules.journal import Entry, Event, Kind, Step
from hexdesk.world.changes import Topic
from hexdesk.world.store import Store


def digest(lines: bytes) -> str:
    return hashlib.sha256(lines).hexdigest()


def journal_lines(entries: Iterable[Entry | bytes]) -> bytes:
    """For the values of a journal's `snapshot`, in which unread entries are still lines."""
    return b"".join(
        entry if isinstance(entry, bytes) else _line(entry).encode() for entry in entries
    )


def _line(entry: Entry) -> str:
    return entry.model_dump_json(exclude_defaults=True) + "\n"


def read_journal(lines: bytes, saved_digest: str) -> Store[int, Entry]:
    """Lines that are just as hexdesk wrote them can wait. Any others are checked now."""
    if digest(lines) == saved_digest:
        return _SavedJournal(io.BytesIO(lines))
    entries = (Entry.model_validate_json(line) for line in io.BytesIO(lines) if line.strip())
    return Store(Topic.JOURNAL, dict(enumerate(entries)))


class _SavedJournal(Store[int, Entry]):
    def __init__(self, lines: Iterable[bytes]) -> None:
        super().__init__(Topic.JOURNAL, dict(enumerate(lines)))  # type: ignore[arg-type]
        self._parsed: dict[int, Entry] = {}

    def __getitem__(self, key: int) -> Entry:
        item: Entry | bytes = super().__getitem__(key)
        if not isinstance(item, bytes):
            return item
        if key not in self._parsed:
            self._parsed[key] = _parse(item)
        return self._parsed[key]


def _parse(line: bytes) -> Entry:
    try:
        return Entry.model_validate_json(line)
    except ValidationError:  # a wrong line under a right digest: too late to refuse the file
        event = Event(kind=Kind.WARNING, text="This entry cannot be read.")
        return Entry(
            day=1, when="", hex=ORIGIN, believed=ORIGIN, step=Step(verb="note"), events=(event,)
        )
