"""Writing a file so that it is either whole or untouched."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hexdesk.base.errors import FileProblem


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a scratch file that replaces `path` only if the block succeeds."""
    target = path.resolve()  # write through a link, not over it
    scratch = target.parent / f".hexdesk-{secrets.token_hex(6)}.tmp"
    try:
        with scratch.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # a new file has no mode to keep, and some drives keep none
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise FileProblem(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
