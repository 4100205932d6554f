"""A file of named pieces, to which only the changed ones are added.

It is a row of records, each its length and then a zlib stream: one line of JSON with the pieces'
sizes, and the pieces. An empty piece removes its name. The first record holds everything, so
wherever a crash or damage cuts the row, the records before the cut make a whole state.
"""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hexdesk.base.files import atomic_write, flush_to_disk

_LENGTH_BYTES = 8
_SLACK_BYTES = 8 << 20  # how far it may outgrow twice its first record before it starts afresh


class _Record(NamedTuple):
    packed: bytes
    size: int  # once unpacked


class Piece:
    """Unchanging bytes. The log moves them into a packed record, where they take little memory."""

    __slots__ = ("held",)

    def __init__(self, data: bytes) -> None:
        self.held: bytes | _Record = data


class PieceLog:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._pieces: dict[str, Piece] = {}
        self._size = self._largest = 0

    @property
    def begun(self) -> bool:
        """False also if somebody has removed the file since."""
        return self._size > 0 and self.path.is_file() and self.path.stat().st_size >= self._size

    def write(self, pieces: Mapping[str, Piece]) -> None:
        """Make the file hold these pieces. After a failure it still holds the last ones."""
        pieces = {name: piece for name, piece in pieces.items() if piece.held}
        if not self.begun or self._size > self._largest:
            record = _record(pieces)
            with atomic_write(self.path) as stream:
                stream.write(framed := _framed(record))
            self._size, self._largest = len(framed), 2 * len(framed) + _SLACK_BYTES
            for piece in pieces.values():
                piece.held = record
        elif changed := self._changes(pieces):
            framed = _framed(_record(changed))
            with self.path.open("r+b") as stream:
                stream.seek(self._size)  # over whatever a failed write has left
                stream.write(framed)
                stream.truncate()
                flush_to_disk(stream)
            self._size += len(framed)
        self._pieces = pieces

    def _changes(self, pieces: Mapping[str, Piece]) -> dict[str, Piece]:
        old = self._pieces
        changed = {name: at for name, at in pieces.items() if _differ(old.get(name), at)}
        return changed | dict.fromkeys(old.keys() - pieces.keys(), Piece(b""))


def _differ(old: Piece | None, new: Piece) -> bool:
    return old is not new and (old is None or old.held != new.held)


def _record(pieces: Mapping[str, Piece]) -> _Record:
    """In a few long calls, since each one has to wait for the GIL afterwards."""
    within = cache(_contents)
    contents = {
        name: at.held if isinstance(at.held, bytes) else within(*at.held)[name]
        for name, at in pieces.items()
    }
    sizes = json.dumps({name: len(data) for name, data in contents.items()}).encode()
    whole = b"".join([sizes, b"\n", *contents.values()])
    return _Record(zlib.compress(whole, 1), len(whole))


def _framed(record: _Record) -> bytes:
    return len(record.packed).to_bytes(_LENGTH_BYTES, "little") + record.packed


def _contents(packed: bytes | memoryview, size: int = zlib.DEF_BUF_SIZE) -> dict[str, bytes]:
    """With the right size, zlib does not hold the GIL to copy its result."""
    whole = zlib.decompress(packed, bufsize=size)
    start, contents = whole.index(b"\n") + 1, {}
    for name, length in json.loads(whole[:start]).items():
        contents[name], start = whole[start : start + length], start + length
    return contents


def read_pieces(path: Path) -> dict[str, bytes]:
    """As of the last whole record; empty if there is none."""
    pieces: dict[str, bytes] = {}
    rest = memoryview(path.read_bytes())
    with suppress(zlib.error):
        while rest:
            end = _LENGTH_BYTES + int.from_bytes(rest[:_LENGTH_BYTES], "little")
            pieces |= _contents(rest[_LENGTH_BYTES:end])
            rest = rest[end:]
    return {name: data for name, data in pieces.items() if data}
