"""Putting the pieces of a recovery log together as the members of a campaign's file."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from hexdesk.sight.hextable import HexTable, unpack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Knowledge
from hexdesk.storage.format.archive import packed_part
from hexdesk.storage.format.knowledge import table_members
from hexdesk.storage.format.migrations import OLD_PLAY, OLD_RECORDS
from hexdesk.storage.format.schema import CAMPAIGN, JOURNAL, KNOWLEDGE, MANIFEST, WORLD
from hexdesk.storage.recovery.snapshots import FIRST_MAP_FOLDER
from hexdesk.world.world import Layer

_Members = Iterator[tuple[str, bytes]]


class _Pieces:
    """Those named folder/field/number, grouped."""

    def __init__(self, pieces: Mapping[str, bytes]) -> None:
        self.whole = pieces
        self._folders: dict[str, dict[str, dict[int, bytes]]] = defaultdict(
            lambda: defaultdict(dict)
        )
        for name, data in pieces.items():
            if "/" in name:
                folder, field, number = name.split("/")
                self._folders[folder][field][int(number)] = data

    def folders(self, kind: str) -> list[str]:
        return [folder for folder in self._folders if folder.startswith(kind)]

    def in_order(self, folder: str, field: str) -> list[bytes]:
        return [data for _, data in sorted(self._folders[folder].get(field, {}).items())]

    def filled(self, content: dict[str, Any], folder: str, but: Iterable[str] = ()) -> bytes:
        """An outline with the items of its stores. `but` are the fields that are not stores."""
        for field in self._folders[folder].keys() - set(but):
            for data in self.in_order(folder, field):
                part = json.loads(data)[field]
                whole = content.setdefault(field, type(part)())
                (whole.update if isinstance(whole, dict) else whole.extend)(part)
        return json.dumps(content).encode()

    def table(self, folder: str, field: str) -> HexTable:
        bands = [np.frombuffer(at, np.int64).reshape(2, -1) for at in self.in_order(folder, field)]
        return HexTable(*np.hstack(bands)) if bands else HexTable()

    def layers(self, folder: str, grid: Mapping[str, int]) -> _Members:
        for layer in Layer:
            cells = np.full(grid["rows"] * grid["columns"], layer.blank, layer.dtype)
            for start, data in self._folders[folder].get(layer, {}).items():
                band = np.frombuffer(data, layer.dtype)
                cells[start : start + len(band)] = band
            yield f"layers/{layer}.bin", cells.tobytes()


def assembled(whole: Mapping[str, bytes]) -> _Members:
    pieces = _Pieces(whole)
    yield MANIFEST, whole[MANIFEST]
    if OLD_PLAY in whole:
        yield from _of_format_2(pieces)
        return
    yield CAMPAIGN, pieces.filled(json.loads(whole[CAMPAIGN]), "campaign", ["journal"])
    yield JOURNAL, b"".join(pieces.in_order("campaign", "journal"))
    for folder in (name.removesuffix(f":{WORLD}") for name in whole if name.endswith(WORLD)):
        if folder == FIRST_MAP_FOLDER:
            yield from _map(pieces, folder)
        else:
            yield folder, packed_part(_map(pieces, folder))
    for folder in pieces.folders("knowledge"):
        knowledge = Knowledge()
        for name, table in knowledge.tables.items():
            table.share(pieces.table(folder, name))
        stores = pieces.filled({}, folder, knowledge.tables)
        yield folder, packed_part([(KNOWLEDGE, stores), *table_members(knowledge)])


def _map(pieces: _Pieces, folder: str) -> _Members:
    world = json.loads(pieces.whole[f"{folder}:{WORLD}"])
    yield WORLD, pieces.filled(world, folder, Layer)
    yield from pieces.layers(folder, world["grid"])


def _of_format_2(pieces: _Pieces) -> _Members:
    """Work that a crash left behind just before an upgrade."""
    world, play = json.loads(pieces.whole[WORLD]), json.loads(pieces.whole[OLD_PLAY])
    yield WORLD, pieces.filled(world, "world")
    yield from pieces.layers("layers", world["grid"])
    for folder in filter(play.get, OLD_RECORDS):
        pieces.filled(play[folder], folder, ["known", "chart"])
        known, chart = pieces.table(folder, "known"), pieces.table(folder, "chart")
        drawn = *unpack(chart.values >> LEVEL_BITS), chart.values & LEVEL_MASK
        for name, table, values in (("known", known, [known.values]), ("chart", chart, drawn)):
            yield f"{folder}/{name}.bin", np.array([*unpack(table.keys), *values], "<i4").tobytes()
    yield OLD_PLAY, json.dumps(play).encode()
    yield JOURNAL, b"".join(pieces.in_order("play", "journal"))
