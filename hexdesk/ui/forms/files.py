"""Asking for files, and reporting what is wrong with them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.pictures.files import picture_suffixes, read_picture
from hexdesk.rules.words import sentence
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.forms.messages import show_problem

Kinds = Mapping[str, tuple[str, ...]]
# Gives a picture as the campaign will hold it, or refuses it. It runs on another thread.
Fitting = Callable[[bytes], bytes]
_UNFIT_FOR_NAMES = re.compile(r'[\0-\x1f\\/:*?"<>|]')  # on Windows, which forbids the most


@contextmanager
def reporting(parent: QWidget, headline: str) -> Iterator[None]:
    """A refusal in the block becomes a message, and a cancellation just ends it."""
    try:
        yield
    except Cancelled:
        pass
    except Refusal as refusal:
        show_problem(parent.window(), headline, cause_of(refusal))


def cause_of(refusal: Refusal) -> str:
    """As a sentence, without the file's path."""
    return sentence(refusal.cause if isinstance(refusal, FileProblem) else str(refusal))


def dropped_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def accept_as_copy(event: QDropEvent) -> None:
    """Never as the move that Shift proposes, after which a file manager may delete the file."""
    if dropped_files(event):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()


def _ask_several(dialog: QFileDialog, kinds: Kinds) -> list[Path]:
    dialog.setNameFilters([f"{kind} (*{' *'.join(ends)})" for kind, ends in kinds.items()])
    chosen = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    return chosen


def _ask(dialog: QFileDialog, kinds: Kinds) -> Path | None:
    return next(iter(_ask_several(dialog, kinds)), None)


def ask_for_files(parent: QWidget, title: str, kinds: Kinds) -> list[Path]:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _ask_several(dialog, {**kinds, "All files": ("",)})


def ask_to_open(
    parent: QWidget, title: str, kinds: Kinds, folder: Path | None = None
) -> Path | None:
    """Without a folder, Qt starts where the last dialog ended."""
    dialog = QFileDialog(parent, title, str(folder or ""))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _ask(dialog, {**kinds, "All files": ("",)})


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _ask(dialog, {})


def ask_to_save(
    parent: QWidget, title: str, kind: str, name: str, folder: Path | None
) -> Path | None:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog, suffix = QFileDialog(parent, title, str(folder or documents)), Path(name).suffix
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(_UNFIT_FOR_NAMES.sub("-", name))  # it may come from a map's title
    path = _ask(dialog, {kind: (suffix,)})
    if path is None or path.suffix.lower() == suffix:
        return path
    # `vale.txt` becomes a new file beside it, since nobody was asked about replacing that one.
    names = (f"{path.name}{f' {at}' if at > 1 else ''}{suffix}" for at in count(1))
    return next(free for free in map(path.with_name, names) if not free.exists())


def ask_for_picture(
    parent: QWidget, title: str, longest: int | None = None, fit: Fitting = bytes
) -> bytes | None:
    """None if the GM cancels, or has been told why the file will not do."""
    path = ask_to_open(parent, title, {"Pictures": picture_suffixes()})
    return picture_in(parent, path, longest, fit) if path else None


def picture_in(
    parent: QWidget, path: Path, longest: int | None = None, fit: Fitting = bytes
) -> bytes | None:
    with reporting(parent, f"{path.name} could not be used."):
        doing = f"Reading {path.name}…"
        return in_background(parent, doing, lambda: fit(read_picture(path, longest)))
    return None
