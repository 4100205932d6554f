"""Where hexdesk keeps its own data: in the user's data folder, away from any sync service."""

import hashlib
import os
import unicodedata
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path


def data_folder(name: Literal["recovery", "backups", "locks", "logs"]) -> Path:
    """It may not exist yet."""
    return Path(os.environ.get("HEXDESK_DATA") or user_data_path("hexdesk", appauthor=False)) / name


def composed(path: Path) -> Path:
    """With each accented letter as one character. macOS gives one file's name either way."""
    return Path(unicodedata.normalize("NFC", str(path)))


def file_key(path: Path) -> str:
    """The same for every spelling of a file's path: by links, letter case or accents' form."""
    return spelling_key(composed(path.resolve()))


def spelling_key(path: Path) -> str:
    """Without letter case, which Windows and macOS ignore."""
    return hashlib.sha256(os.fsencode(str(path).casefold())).hexdigest()[:12]
