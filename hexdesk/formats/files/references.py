"""Files that an untrusted file names. Every reader finds them through `file_named`.

On Windows, merely asking whether `//host/share` exists contacts that host and offers it the user's
login. So a name is judged as text, by the same rules on every system, before any file system call.
"""

import os
import re
from pathlib import Path

# A URL, a network share, or one of Windows' prefixes for devices and shares. C: is no scheme.
_REMOTE = re.compile(r"[a-z][a-z0-9+.-]+:|//|/\?\?/", re.IGNORECASE)
# Windows has these in every folder, with any extension.
_DEVICE = re.compile(r"(con|prn|aux|nul|con(in|out)\$|(com|lpt)[0-9¹²³]) *([.:].*)?", re.IGNORECASE)
_ROOTED = re.compile(r"/|[a-z]:", re.IGNORECASE)
_AUTOMOUNTS = ("/net", "/Network")  # where macOS and Linux may mount any host that is named


class UnusableFile(Exception):
    """A named file that the import must do without. The message finishes "Pictures that…"."""


class NotLocal(UnusableFile):
    """The name is not that of a file on this computer."""


def file_named(folder: Path, reference: str, *, anywhere: bool = False) -> Path:
    """The existing file that a reference means, seen from a folder whose path is resolved.

    It must lie in that folder or below it, unless it may be `anywhere` on this computer.
    """
    name = reference.replace("\\", "/").strip()
    if _REMOTE.match(name):
        raise NotLocal("are web or network addresses")
    # Not joined with `/`, which lets a drive in the name take the place of the folder.
    joined = name if _ROOTED.match(name) else f"{folder.as_posix().rstrip('/')}/{name}"
    path = Path(os.path.normpath(joined))
    if _DEVICE.fullmatch(path.name):
        raise NotLocal("are devices")
    if not path.is_relative_to(folder):
        if any(path.is_relative_to(at) and not folder.is_relative_to(at) for at in _AUTOMOUNTS):
            raise NotLocal("are web or network addresses")
        if not anywhere:
            raise UnusableFile("lie outside the map's folder")
    try:
        if not anywhere and _leaves_by_link(folder, path):
            raise UnusableFile("lie outside the map's folder")
        # Files of the system that never end claim to be empty.
        if path.is_absolute() and path.is_file() and path.stat().st_size:
            return path.resolve()
    except (OSError, ValueError):
        pass  # forbidden, too long, or no file name at all
    raise UnusableFile("were not found")


def _leaves_by_link(folder: Path, path: Path) -> bool:
    """A symbolic link may name a host too, so none is followed. Junctions are only local."""
    # Cut from the whole path, since joining a part such as `Z:a` would lead to another drive.
    steps = [at for at in (path, *path.parents) if folder in at.parents]
    linked = any(step.is_symlink() for step in reversed(steps))
    return linked or not path.resolve().is_relative_to(folder)
