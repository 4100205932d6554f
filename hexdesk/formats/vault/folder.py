"""Reading a vault's folder: its notes, and the records that hexdesk keeps in it."""

import hashlib
import os
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.limits import MAX_FILE_BYTES, MAX_NOTE_BYTES, MAX_VAULT_FILES
from hexdesk.base.model import Model
from hexdesk.base.sources import note_source
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Report
from hexdesk.formats.vault.names import name_key
from hexdesk.formats.vault.note import Note
from hexdesk.world.vault_link import NoteRecord

# Is told the share that is done, and may raise to cancel.
Progress = Callable[[float], None]

OWN_FOLDER = ".hexdesk"
RECORDS, MAPS = f"{OWN_FOLDER}/notes.json", f"{OWN_FOLDER}/maps.hexdesk"
GM = "GM"
_SUFFIXES = (".md", ".markdown")


class PastWrite(Model):
    """How the records stood before a write, for a copy of the campaign that did not make it."""

    stamp: str = ""
    noted: bool = False  # whether the campaign that made it took note, as only the window can
    saved: str = ""  # the stamp of that campaign's file, if it had one
    notes: dict[str, NoteRecord | None] = {}  # those that it changed


class VaultRecords(Model):
    """What was last written, by the id of each page, table and map."""

    id: str = ""
    version: str = GM
    writes: int = 0
    maps: str = ""  # the digest of what `MAPS` holds
    notes: dict[str, NoteRecord] = {}
    past: tuple[PastWrite, ...] = ()  # the latest first

    @property
    def stamp(self) -> str:
        return digest(self.model_dump_json())


def digest(text: str | bytes) -> str:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return hashlib.blake2b(data, digest_size=6).hexdigest()


def no_progress(share: float) -> None:
    """For callers that show none."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))


def is_link(path: Path) -> bool:
    """A symbolic link, or on Windows a junction."""
    return path.is_symlink() or bool(getattr(path, "is_junction", lambda: False)())


def records_in(root: Path) -> VaultRecords | None:
    """None if there are none that can be read."""
    file = root / RECORDS
    try:
        if is_link(file.parent) or is_link(file) or not file.is_file():
            return None
        if file.stat().st_size > MAX_FILE_BYTES:
            return None
        return VaultRecords.model_validate_json(file.read_bytes())
    except (OSError, ValidationError):
        return None


class VaultFolder:
    """All that is in a folder, but for hidden files and what lies behind links."""

    def __init__(self, root: Path, progress: Progress = no_progress) -> None:
        self.root, self.report = root, Report()
        self.notes: dict[str, Note] = {}
        self.unread: dict[str, str] = {}  # why, by the path of a note or a folder
        self.raw: dict[str, bytes] = {}  # of the notes
        self.files: list[str] = []
        self.records = records_in(root)
        self.stamp = self.records.stamp if self.records else ""
        if root.exists() and not root.is_dir():
            raise FileProblem(root, "this is a file, not a folder")
        for count, path in enumerate(self._walk("") if root.exists() else ()):
            if count == MAX_VAULT_FILES:
                raise FileProblem(root, f"this folder has too many files; the limit is {count:,}")
            self.files.append(path)
            progress(0)
        self.files.sort()
        self.note_paths = [at for at in self.files if at.lower().endswith(_SUFFIXES)]
        for done, path in enumerate(self.note_paths):
            progress(done / len(self.note_paths))
            try:
                if path not in self.unread:
                    self.notes[path] = Note(path, self._text(path))
            except (Refusal, OSError) as problem:
                self.unread[path] = getattr(problem, "strerror", None) or str(problem)

    @property
    def remarks(self) -> list[str]:
        named = (f"{path} is left out: {cause}" for path, cause in sorted(self.unread.items()))
        return [*named, *self.report.lines()]

    def hides(self, path: str) -> bool:
        """Whether a note that was at this path may still be there, though it was not read."""
        key = name_key(path)
        return any(key == at or key.startswith(f"{at}/") for at in self._unread_keys)

    def file_named(self, name: str, beside: str) -> Path | None:
        """What a link in the note `beside` means: by its path, or else by its name alone."""
        near = os.path.normpath(f"{beside}/../{name}").replace(os.sep, "/")
        tried = (self._by_key.get(name_key(at)) for at in (near, name, name.rpartition("/")[2]))
        return next((self.root / at for at in tried if at and at not in self.unread), None)

    @cached_property
    def _written(self) -> set[str]:
        return {at.path for at in self.records.notes.values() if at.mark} if self.records else set()

    @cached_property
    def _unread_keys(self) -> list[str]:
        return list(map(name_key, self.unread))

    @cached_property
    def _by_key(self) -> dict[str, str]:
        by_name = {name_key(at.rpartition("/")[2]): at for at in self.files}
        return by_name | {name_key(at): at for at in self.files}

    def _walk(self, top: str) -> Iterator[str]:
        waiting = [top]
        while waiting:
            folder = waiting.pop()
            try:
                entries = sorted(os.scandir(self.root / folder), key=lambda entry: entry.name)
            except OSError as error:
                if not folder:
                    raise FileProblem(self.root, error) from error
                self.unread[folder.rstrip("/")] = error.strerror or "it cannot be opened"
                continue
            for entry in entries:
                path = folder + entry.name
                if entry.name.startswith(".") and entry.name.endswith(".md.icloud"):
                    path = folder + entry.name[1:].removesuffix(".icloud")
                    self.unread[path] = "iCloud has not downloaded it"
                    yield path
                elif entry.name.startswith("."):
                    continue
                elif not path.isprintable() and path != path.encode(errors="replace").decode():
                    self.unread[path.encode(errors="replace").decode()] = "its name is garbled"
                elif is_link(Path(entry)):
                    self.unread[path] = "it is a link"
                    yield path
                elif self.records and entry.is_dir() and os.path.lexists(Path(entry, RECORDS)):
                    self.unread[path] = "it is a vault of its own"
                elif entry.is_dir():
                    waiting.append(f"{path}/")
                else:
                    yield path

    def _text(self, path: str) -> str:
        file = self.root / path
        if not file.is_file():
            raise Refusal("this is not a file")
        if file.stat().st_size > MAX_NOTE_BYTES:
            raise Refusal(f"it is too big; the limit for a note is {MAX_NOTE_BYTES >> 20} MB")
        note_source(file)
        self.raw[path] = data = file.read_bytes()
        source = Source(file, data)
        if not source.text and data.strip(b"\xef\xbb\xbf"):
            raise Refusal("this is not plain text; if it is meant to be, save it as UTF-8")
        if path in self._written and not source.text.strip():
            raise Refusal("it is empty, as a failed sync leaves a note; restore or delete it")
        if source.remarks:
            self.report.add("Notes that are not in UTF-8, read as Western European", path)
        return source.text
