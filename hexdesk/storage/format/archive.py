"""Zip archives of named members: the campaign's file, and each part within it."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from hexdesk.base.errors import Refusal, first_complaint
from hexdesk.base.limits import MAX_FILE_BYTES

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
PICTURES, PARTS = "pictures/", "parts/"
Member = tuple[str, bytes | str]
# Real campaigns have under one value for each packed byte, but for short, repetitive parts.
_HARMLESS_VALUES, _VALUES_PER_BYTE = 1_000_000, 4
_CHUNK_BYTES = 2**18


class Damage(Refusal):
    """The file is a campaign, but not a sound one."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"the campaign is damaged: {cause}")


@contextmanager
def as_damage() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Damage(first_complaint(error)) from error
    except (OSError, *ZIP_ERRORS) as error:
        raise Damage(f"it is cut short or its contents are corrupt ({error})") from error


class Members:
    """Reads members by name, and refuses those that are missing or misshapen."""

    def __init__(self, read: Callable[[str], bytes], size: int = 0) -> None:
        """`read` raises KeyError for a member that is not there. `size` is all, unpacked."""
        self._read, self.size = read, size

    @classmethod
    def of_zip(cls, stream: IO[bytes]) -> "Members":
        archive = zipfile.ZipFile(stream)

        def unpacked(name: str) -> bytes:
            member = archive.getinfo(name)
            # Only these two can be stopped in the middle of a bomb.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(f"{name} is packed by a method other than Deflate")
            with archive.open(member) as opened:
                data = opened.read(member.file_size + 1)  # bounded, whatever it unpacks to
            if (count := _values(name, data)) > (limit := _most_values(member.compress_size)):
                raise Refusal(
                    f"{name} unpacks to {count:,} values; the limit for its size is {limit:,}"
                )
            return data

        return cls(unpacked, checked_size(sum(at.file_size for at in archive.infolist())))

    @classmethod
    def of_part(cls, data: bytes) -> "Members":
        return cls.of_zip(io.BytesIO(data))

    def overlaid(self, replacing: Mapping[str, bytes]) -> "Members":
        return Members(lambda at: replacing[at] if at in replacing else self._read(at), self.size)

    def __contains__(self, name: str) -> bool:
        try:
            self._read(name)
        except KeyError:
            return False
        return True

    def read(self, name: str) -> bytes:
        try:
            return self._read(name)
        except KeyError:
            raise Damage(f"{name} is missing") from None

    def array(self, name: str, dtype: Any, shape: tuple[int, ...]) -> NDArray[Any]:
        data = self.read(name)
        try:
            return np.frombuffer(data, dtype).reshape(shape).copy()
        except ValueError:
            raise Damage(f"{name} has the wrong size") from None


def _values(name: str, data: bytes) -> int:
    """Roughly. Each takes a hundred bytes or more to read, however little it takes packed."""
    if len(data) <= _HARMLESS_VALUES or not name.endswith((".json", ".jsonl")):
        return 0
    lines = data.count(b"\n") if name.endswith(".jsonl") else 0
    return lines + data.count(b",")


def _most_values(packed_size: int) -> int:
    return _HARMLESS_VALUES + _VALUES_PER_BYTE * packed_size


def _is_too_tight(name: str, data: bytes) -> bool:
    """Whether it must be left unpacked, so that it is never taken for a bomb."""
    count = _values(name, data)
    if count <= _HARMLESS_VALUES:
        return False
    packer, size = zlib.compressobj(1, wbits=-15), 0
    for start in range(0, len(data), _CHUNK_BYTES):  # the first part mostly settles it
        size += len(packer.compress(data[start : start + _CHUNK_BYTES]))
        if count <= _most_values(size // 2):
            return False
    return True


def checked_size(size: int) -> int:
    if size > MAX_FILE_BYTES:
        raise Refusal(f"it unpacks to more than the limit of {MAX_FILE_BYTES >> 20} MB")
    return size


def unpacked_size(name: str, data: bytes | str) -> int:
    """What a member counts toward the limit."""
    if isinstance(data, str):
        return len(data.encode())
    return Members.of_part(data).size if name.startswith(PARTS) else len(data)


def write_members(archive: zipfile.ZipFile, members: Iterable[Member]) -> None:
    """The same members always give the same bytes."""
    for name, content in members:
        data = content.encode() if isinstance(content, str) else content
        stored = name.startswith((PICTURES, PARTS)) or _is_too_tight(name, data)
        method = zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED
        archive.writestr(zipfile.ZipInfo(name), data, method, compresslevel=1)


def packed_part(members: Iterable[Member]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        write_members(archive, members)
    return stream.getvalue()


def part_name(data: bytes) -> str:
    """Equal parts share one member, and a part that was edited elsewhere does not fit its name."""
    return f"{PARTS}{hashlib.sha256(data).hexdigest()[:32]}.zip"
