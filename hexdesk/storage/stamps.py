"""A stamp changes with a file's contents, but not when a sync service only touches the file."""

import hashlib
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.storage.format.archive import ZIP_ERRORS

_KEPT_SAVES = 1000


def stamp_of(path: Path) -> str | None:
    """None if there is no file."""
    try:
        with path.open("rb") as stream:
            try:
                with zipfile.ZipFile(stream) as archive:
                    return archive_stamp(archive)
            except (OSError, *ZIP_ERRORS):
                stream.seek(0)
                return _short(stream.read(1 << 20))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise FileProblem(path, error) from error


def archive_stamp(archive: zipfile.ZipFile) -> str:
    """Quick, since an archive lists its members' checksums."""
    return _short(repr([(at.filename, at.CRC) for at in archive.infolist()]).encode())


def note_saves(archive: zipfile.ZipFile, earlier: tuple[str, ...]) -> tuple[str, ...]:
    """The comment lists the saves that led to this one. Being no member, it changes no stamp."""
    stamp = archive_stamp(archive)
    earlier = tuple(at for at in earlier if at != stamp)[-_KEPT_SAVES:]
    archive.comment = " ".join(earlier).encode()
    return (*earlier, stamp)


def saves_in(path: Path) -> tuple[str, ...]:
    """The stamps of the saves that led to a file, and last its own."""
    with suppress(OSError, *ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return (
            *re.findall("[0-9a-f]{12}", str(archive.comment, "latin-1")),
            archive_stamp(archive),
        )
    return ()


def _short(marks: bytes) -> str:
    return hashlib.sha256(marks).hexdigest()[:12]
