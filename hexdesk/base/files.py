"""Writing a file so that it is either whole or untouched."""

import errno
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hexdesk.base.errors import FileProblem

_SCRATCH = ".hexdesk-{}.tmp"
# Windows cannot replace a file while a virus scanner or a sync service is looking at it.
_PAUSES_S = (0.01, 0.03, 0.1, 0.3, 0.6, 0)
_FORGOTTEN_S = 3600


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a scratch file that replaces `path` only if the block succeeds."""
    target = path.resolve()  # write through a link, not over it
    scratch = target.parent / _SCRATCH.format(secrets.token_hex(6))
    try:
        if target.is_file() and not target.stat().st_mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "the file is read-only")  # a rename would not mind
        with _created(scratch) as stream:
            yield stream
            flush_to_disk(stream)
        with suppress(OSError):  # a new file has no mode to keep, and some drives keep none
            shutil.copymode(target, scratch)
        replace_file(scratch, target)
        _sync_folder(target.parent)
    except OSError as error:
        raise FileProblem(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def flush_to_disk(stream: BinaryIO) -> None:
    """So that what has been written outlasts a power cut."""
    stream.flush()
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # network drives do not offer this
            fcntl.fcntl(stream.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(stream.fileno())


def reachable(path: Path) -> bool:
    """Unlike `Path.exists`, it does not raise for a forbidden folder or a lost network drive."""
    return os.access(path, os.F_OK)


def sweep_scratch(folder: Path) -> None:
    """Remove the scratch files of writes that a crash cut short."""
    with suppress(OSError):
        for scratch in folder.glob(_SCRATCH.format("[0-9a-f]" * 12)):
            if time.time() - scratch.stat().st_mtime > _FORGOTTEN_S:
                scratch.unlink()


def _created(scratch: Path) -> BinaryIO:
    try:
        return scratch.open("xb")
    except FileNotFoundError:
        if not scratch.parent.is_dir():
            raise
    # Windows says "not found" of a folder that it guards.
    raise OSError("no file can be made in its folder; Controlled folder access may be guarding it")


def replace_file(scratch: Path, target: Path) -> None:
    for pause in _PAUSES_S:
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(pause)
    if target.is_dir():  # which Windows reports as a lack of permission
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    raise PermissionError(errno.EACCES, "the file is locked, or open in another program")


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows and some drives do not offer it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
