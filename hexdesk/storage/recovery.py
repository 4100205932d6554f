"""A recovery folder: snapshots go in as small pieces, and a campaign comes out.

The pieces are parts of a .hexdesk file's members, so the one reader checks both.
"""

import json
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from hexdesk.base.errors import FileProblem
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.journal import Entry
from hexdesk.sight.hextable import HexTable
from hexdesk.sight.knowledge import Knowledge
from hexdesk.storage.journal import journal_lines
from hexdesk.storage.piece_log import Piece, PieceLog, read_pieces
from hexdesk.storage.reading import ZIP_ERRORS, campaign_of
from hexdesk.storage.schema import (
    JOURNAL,
    KNOWLEDGE_FOLDERS,
    PICTURES,
    KnowledgeFile,
    PlayFile,
    WorldFile,
)
from hexdesk.storage.snapshots import Snapshot
from hexdesk.storage.writing import as_field, table_members, write_archive
from hexdesk.world.world import Layer

LOG = "work.log"
_PICTURES = "pictures-{}.zip"
_DAMAGED = "what was kept of it is damaged"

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


class Recorder:
    """Make it on the main thread. After that, any one thread at a time may write."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._log = PieceLog(folder / LOG)
        self._pictures: set[str] = set()
        self._batches = 0
        self._encoded: dict[str, tuple[Items, Piece]] = {}  # by piece: a share, and its JSON
        for model in (WorldFile, PlayFile, KnowledgeFile, Entry):
            model.model_rebuild()  # pydantic's building on first use is not thread-safe

    def write(self, snapshot: Snapshot, about: About, breathe: Callable[[], None]) -> None:
        """`breathe` is called between small stretches of work."""
        pieces = {"about": Piece(json.dumps(asdict(about)).encode())}
        for member, outline in snapshot.outlines.items():
            pieces[member] = Piece(outline.model_dump_json(exclude_defaults=True).encode())
        for name, shares in snapshot.stores.items():
            for number, share in shares.items():
                piece = f"{name}/{number}"
                if piece not in self._encoded or self._encoded[piece][0] is not share:
                    self._encoded[piece] = share, Piece(_fragment(name, share) if share else b"")
                pieces[piece] = self._encoded[piece][1]
                breathe()
        for name, bands in snapshot.arrays.items():
            pieces |= {f"{name}/{number}": band for number, band in bands.items()}
        if not self._log.begun:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._pictures, self._batches = set(), 0
        self._write_pictures(snapshot.pictures)  # first, so that the log never names a missing one
        self._log.write(pieces)

    def _write_pictures(self, pictures: Mapping[str, bytes]) -> None:
        if new := pictures.keys() - self._pictures:
            batch = self.folder / _PICTURES.format(self._batches)
            write_archive(batch, ((PICTURES + key, pictures[key]) for key in new))
            self._pictures |= new
            self._batches += 1


def _fragment(name: str, items: Items) -> bytes:
    """Some lines of the journal, or a JSON object with part of one field."""
    owner, field = name.split("/")
    if field == "journal":
        return journal_lines(items[key] for key in sorted(items))
    model = WorldFile if owner == "world" else KnowledgeFile
    return (
        model.model_construct(**{field: as_field(field, items)})
        .model_dump_json(exclude_defaults=True)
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
        members = dict(_assembled(read_pieces(folder / LOG)))
        for batch in folder.glob(_PICTURES.format("*")):
            with zipfile.ZipFile(batch) as archive:
                members |= {name: archive.read(name) for name in archive.namelist()}
    except OSError as error:
        raise FileProblem(folder, error) from error
    except (KeyError, TypeError, *ZIP_ERRORS) as error:
        raise FileProblem(folder, _DAMAGED) from error
    return campaign_of(members, folder)


def _assembled(pieces: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    groups: dict[str, dict[int, bytes]] = defaultdict(dict)
    for name, data in pieces.items():
        if "/" in name:
            group, number = name.rsplit("/", 1)
            groups[group][int(number)] = data

    def in_order(group: str) -> list[bytes]:
        return [data for _, data in sorted(groups[group].items())]

    def fill(content: dict[str, Any], owner: str) -> None:
        for field, whole in content.items():
            for data in in_order(f"{owner}/{field}"):
                part = json.loads(data)[field]
                (whole.update if isinstance(whole, dict) else whole.extend)(part)

    def table(group: str) -> HexTable:
        bands = [np.frombuffer(data, np.int64).reshape(2, -1) for data in in_order(group)]
        return HexTable(*np.hstack(bands)) if bands else HexTable()

    world, play = json.loads(pieces["world.json"]), json.loads(pieces["play.json"])
    fill(world, "world")
    for layer in Layer:
        cells = np.full(world["grid"]["rows"] * world["grid"]["columns"], layer.blank, layer.dtype)
        for start, data in groups[f"layers/{layer}"].items():
            band = np.frombuffer(data, layer.dtype)
            cells[start : start + len(band)] = band
        yield f"layers/{layer}.bin", cells.tobytes()
    for folder in filter(play.get, KNOWLEDGE_FOLDERS):
        fill(play[folder], folder)
        knowledge = Knowledge()
        for name, empty in knowledge.tables.items():
            empty.share(table(f"{folder}/{name}"))
        yield from table_members(folder, knowledge)
    yield "manifest.json", pieces["manifest.json"]
    yield "world.json", json.dumps(world).encode()
    yield "play.json", json.dumps(play).encode()
    yield JOURNAL, b"".join(in_order("play/journal"))
