"""A stamp changes with a file's contents, but not when a sync service only touches the file."""

import hashlib
import zipfile
from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.storage.format.archive import ZIP_ERRORS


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


def _short(marks: bytes) -> str:
    return hashlib.sha256(marks).hexdigest()[:12]
