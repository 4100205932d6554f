"""A recovery folder: snapshots go in as small pieces, and a campaign comes out.

The pieces are parts of a .hexdesk file's members, so the one reader checks both.
"""

import json
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from hexdesk.base.errors import FileProblem
from hexdesk.base.model import Model
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.journal import Entry
from hexdesk.storage.format.archive import ZIP_ERRORS
from hexdesk.storage.format.journal import journal_lines
from hexdesk.storage.format.schema import ContentsFile, KnowledgeFile, WorldFile, as_field
from hexdesk.storage.reading import campaign_of
from hexdesk.storage.recovery.assembling import assembled
from hexdesk.storage.recovery.piece_log import Piece, PieceLog, read_pieces
from hexdesk.storage.recovery.snapshots import Snapshot
from hexdesk.storage.stamps import saves_in
from hexdesk.storage.writing import write_archive

LOG = "work.log"
_BATCH = "pictures-{}.zip"
_DAMAGED = "what was kept of it is damaged"

_OWNERS: dict[str, type[Model]] = {
    "campaign": ContentsFile,
    "map": WorldFile,
    "knowledge": KnowledgeFile,
}
Items = Mapping[Any, Any]


@dataclass(frozen=True)
class About:
    """What the window knew of the campaign at the time of a snapshot."""

    name: str
    path: str | None
    stamp: str | None  # of that file, when it was last opened or saved
    modified: bool
    time: float
    day: int | None  # of the journey
    sources: tuple[str, ...] = ()  # the files that it was made from

    def saves(self) -> tuple[str, ...]:
        """Those that led to the snapshot, if its file still tells."""
        saves = saves_in(Path(self.path)) if self.path else ()
        return saves[: saves.index(self.stamp) + 1] if self.stamp in saves else ()


class Recorder:
    """Make it on the main thread. After that, any one thread at a time may write."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._log = PieceLog(folder / LOG)
        self._files: set[str] = set()
        self._batches = 0
        self._encoded: dict[str, tuple[Items, Piece]] = {}  # by piece: a chunk, and its JSON
        for model in (WorldFile, ContentsFile, KnowledgeFile, Entry):
            model.model_rebuild()  # pydantic's building on first use is not thread-safe

    def write(self, snapshot: Snapshot, about: About, breathe: Callable[[], None]) -> None:
        """`breathe` is called between small stretches of work."""
        pieces = {"about": Piece(json.dumps(asdict(about)).encode())}
        for member, outline in snapshot.outlines.items():
            pieces[member] = Piece(outline.model_dump_json(exclude_defaults=True).encode())
        for name, chunks in snapshot.stores.items():
            for number, chunk in chunks.items():
                piece = f"{name}/{number}"
                if piece not in self._encoded or self._encoded[piece][0] is not chunk:
                    self._encoded[piece] = chunk, Piece(_fragment(name, chunk) if chunk else b"")
                pieces[piece] = self._encoded[piece][1]
                breathe()
        for name, bands in snapshot.arrays.items():
            pieces |= {f"{name}/{number}": band for number, band in bands.items()}
        self._encoded = {name: at for name, at in self._encoded.items() if name in pieces}
        if not self._log.begun:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._files, self._batches = set(), 0
        self._write_files(snapshot.files)  # first, so that the log never names a missing one
        self._log.write(pieces)

    def _write_files(self, files: Mapping[str, bytes]) -> None:
        if new := files.keys() - self._files:
            batch = self.folder / _BATCH.format(self._batches)
            write_archive(batch, ((name, files[name]) for name in new))
            self._files |= new
            self._batches += 1


def _fragment(name: str, items: Items) -> bytes:
    """Some lines of the journal, or a JSON object with part of one field."""
    owner, field = name.split("/")
    if field == "journal":
        return journal_lines(items[key] for key in sorted(items))
    model = _OWNERS[owner.rstrip("0123456789")]
    return (
        model.model_construct(**{field: as_field(field, items)})
        .model_dump_json(exclude_defaults=True, include={field})
        .encode()
    )


def read_about(folder: Path) -> About:
    try:
        about = About(**json.loads(read_pieces(folder / LOG)["about"]))
        return replace(about, sources=tuple(about.sources))
    except OSError as error:
        raise FileProblem(folder, error) from error
    except (KeyError, TypeError, ValueError) as error:
        raise FileProblem(folder, _DAMAGED) from error


def recover(folder: Path) -> Campaign:
    try:
        members = dict(assembled(read_pieces(folder / LOG)))
        for batch in folder.glob(_BATCH.format("*")):
            with zipfile.ZipFile(batch) as archive:
                members |= {name: archive.read(name) for name in archive.namelist()}
    except OSError as error:
        raise FileProblem(folder, error) from error
    except (KeyError, TypeError, *ZIP_ERRORS) as error:
        raise FileProblem(folder, _DAMAGED) from error
    return campaign_of(members, folder)
