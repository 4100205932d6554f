"""Unchanging copies of a campaign, cheap enough to take after every edit.

A snapshot is complete, but shares with the one before it whatever has not changed. Stores are
copied in small shares and arrays in bands, and only where an edit fell.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex, Ints
from hexdesk.sight.hextable import HexTable, pack
from hexdesk.storage.piece_log import Piece
from hexdesk.storage.schema import WORLD_STORES
from hexdesk.storage.writing import knowledge_by_folder, manifest, play_outline, world_outline
from hexdesk.world.changes import Change, Topic
from hexdesk.world.store import Store
from hexdesk.world.world import Layer

_IDS_PER_SHARE = 32
_SHARES_PER_STORE = 512  # where its keys are hexes or names
_BAND_CELLS = 1 << 15
_BAND_BITS = 18  # of a packed hex: a table's band is four values of q

Bands = Mapping[int, Piece]
Shares = Mapping[int, Mapping[Any, Any]]


@dataclass(frozen=True)
class Snapshot:
    outlines: Mapping[str, BaseModel]  # by member
    stores: Mapping[str, Shares]  # such as world/sites, held/found and play/journal
    # Such as layers/terrain, by first cell, and held/chart, as keys and then values.
    arrays: Mapping[str, Bands]
    pictures: Mapping[str, bytes]


class Photographer:
    """Tell it of every change with `note`."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._changes: list[Change] = []
        # By name: what was copied, how to tell whether that has changed since, and the copy.
        self._stores: dict[str, tuple[Store[Any, Any], int, Shares]] = {}
        self._tables: dict[str, tuple[HexTable, Ints, Bands]] = {}
        self._layers: dict[Layer, Bands] = {}

    def note(self, changes: Sequence[Change]) -> None:
        self._changes += changes

    def take(self) -> Snapshot:
        world, play = self._campaign.world, self._campaign.play
        stores = {f"world/{name}": getattr(world, name) for name in WORLD_STORES}
        stores["play/journal"] = play.journal
        tables: dict[str, HexTable] = {}
        for folder, at in knowledge_by_folder(play).items():
            stores |= {f"{folder}/{name}": store for name, store in at.stores.items()}
            tables |= {f"{folder}/{name}": table for name, table in at.tables.items()}
        self._stores = {
            name: (store, store.revision, self._shares(name, store))
            for name, store in stores.items()
        }
        self._tables = {
            name: (table, table.keys, self._table(name, table)) for name, table in tables.items()
        }
        self._copy_layers()
        self._changes = []
        return Snapshot(
            outlines={
                "manifest.json": manifest(),
                "world.json": world_outline(world, Layer),
                "play.json": play_outline(play),
            },
            stores={name: shares for name, (_, _, shares) in self._stores.items()},
            arrays={name: bands for name, (_, _, bands) in self._tables.items()}
            | {f"layers/{layer}": bands for layer, bands in self._layers.items()},
            pictures=world.pictures.copy(),
        )

    def _shares(self, name: str, store: Store[Any, Any]) -> Shares:
        copied, revision, shares = self._stores.get(name, (None, 0, {}))
        fresh: dict[int, dict[Any, Any]] = defaultdict(dict)
        if copied is not store:
            for key, item in store.snapshot().items():
                fresh[_share_of(key)][key] = item
            return dict(fresh)
        for key in store.changed_since(revision):
            if (number := _share_of(key)) not in fresh:
                fresh[number].update(shares.get(number, {}))
            if key in store:
                fresh[number][key] = store[key]
            else:
                fresh[number].pop(key, None)
        return {**shares, **fresh} if fresh else shares

    def _corners(self, *topics: Topic) -> Iterator[tuple[Hex, Hex]]:
        """For each change of these topics, its least q and r, and its greatest."""
        for topic, hexes in self._changes:
            if topic in topics and hexes and len(hexes[0]):
                q, r = hexes
                yield Hex(int(q.min()), int(r.min())), Hex(int(q.max()), int(r.max()))

    def _table(self, name: str, table: HexTable) -> Bands:
        copied, keys, bands = self._tables.get(name, (None, None, {}))
        if copied is not table:
            ends = table.keys[[0, -1]].tolist() if len(table.keys) else (0, 0)
            bands, spans = {}, [ends]
        elif keys is table.keys:  # every edit of a table gives it new keys
            return bands
        else:
            spans = [pack(*np.array(ends).T).tolist() for ends in self._corners(Topic.KNOWLEDGE)]
        fresh = {}
        for band in _covering(spans, 1 << _BAND_BITS):
            part = slice(*np.searchsorted(table.keys, (band, band + (1 << _BAND_BITS))))
            fresh[band] = Piece(b"".join((table.keys[part].data, table.values[part].data)))
        return {**bands, **fresh}

    def _copy_layers(self) -> None:
        world = self._campaign.world
        rows, columns = world.grid.shape
        if not self._layers or any(change.topic is Topic.GRID for change in self._changes):
            self._layers = {layer: {} for layer in Layer}
            spans = [(0, rows * columns - 1)]
        else:
            spans = []
            for least, greatest in self._corners(Topic.GROUND, Topic.REGIONS):
                top, bottom = world.grid.cell(least)[0], world.grid.cell(greatest)[0]
                spans.append((max(top, 0) * columns, min(bottom + 1, rows) * columns - 1))
        if starts := _covering(spans, _BAND_CELLS):
            for layer, cells in world.layers.items():
                bands, flat = dict(self._layers[layer]), cells.reshape(-1)
                for start in starts:
                    part = flat[start : start + _BAND_CELLS]
                    bands[start] = Piece(part.tobytes() if (part != layer.blank).any() else b"")
                self._layers[layer] = bands


def _share_of(key: object) -> int:
    return key // _IDS_PER_SHARE if isinstance(key, int) else hash(key) % _SHARES_PER_STORE


def _covering(spans: Iterable[Sequence[int]], size: int) -> set[int]:
    """Where the bands of this size begin that these spans, ends included, reach into."""
    return {start for low, high in spans for start in range(low - low % size, high + 1, size)}
