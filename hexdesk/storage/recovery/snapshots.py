"""Unchanging copies of a campaign, cheap enough to take after every edit.

A snapshot is complete, but shares with the one before it whatever has not changed. Stores are
copied in small chunks and arrays in bands, and only where an edit fell.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import BaseModel

from hexdesk.campaign.campaign import Campaign
from hexdesk.sight.hextable import BAND_BITS, HexTable
from hexdesk.sight.knowledge import Knowledge
from hexdesk.storage.format.archive import PICTURES
from hexdesk.storage.format.maps import world_outline
from hexdesk.storage.format.packing import Part, campaign_outline, campaign_stores, manifest
from hexdesk.storage.format.schema import CAMPAIGN, MANIFEST, WORLD, PartFile
from hexdesk.storage.recovery.piece_log import Piece
from hexdesk.world.lazy import Packed
from hexdesk.world.store import Store
from hexdesk.world.world import ROWS_IN_BAND, Layer, World

_IDS_PER_CHUNK = 32
_CHUNKS_PER_STORE = 512  # where its keys are hexes or names
FIRST_MAP_FOLDER = "map0"

Bands = Mapping[int, Piece]
Chunks = Mapping[int, Mapping[Any, Any]]


@dataclass(frozen=True)
class Snapshot:
    """Each part that has been read has a folder, such as map3 or knowledge7."""

    outlines: dict[str, BaseModel] = field(default_factory=dict)  # such as map3:world.json
    stores: dict[str, Chunks] = field(default_factory=dict)  # such as map3/sites, campaign/journal
    # Such as map3/terrain, by first cell, and knowledge7/chart, as keys and then values.
    arrays: dict[str, Bands] = field(default_factory=dict)
    # Members that never change: pictures, and parts that have not been read.
    files: dict[str, bytes] = field(default_factory=dict)


class SnapshotTaker:
    """Takes one campaign's snapshots, and remembers the last so as to copy little."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._folders: WeakKeyDictionary[Part, str] = WeakKeyDictionary()
        self._numbers = count(1)
        # By name: what was copied, its revision then, and the copy.
        self._last: dict[str, tuple[object, int, Any]] = {}
        self._taken: dict[str, tuple[object, int, Any]] = {}

    def take(self) -> Snapshot:
        campaign, snapshot = self._campaign, Snapshot()

        def store(part: Part) -> PartFile:
            if part not in self._folders:
                kind = "map" if isinstance(part, World) else "knowledge"
                self._folders[part] = f"{kind}{next(self._numbers)}"
            self._add_part(snapshot, self._folders[part], part)
            return PartFile.model_construct(name=self._folders[part])

        def keep(part: Packed[Any]) -> None:
            snapshot.files[part.name] = part.data

        self._add_part(snapshot, FIRST_MAP_FOLDER, campaign.worlds[min(campaign.maps)])
        snapshot.outlines[MANIFEST] = manifest()
        snapshot.outlines[CAMPAIGN] = campaign_outline(campaign, store, keep)
        self._add_stores(
            snapshot, "campaign", {**campaign_stores(campaign), "journal": campaign.journal}
        )
        snapshot.files.update(
            (PICTURES + key, data) for key, data in campaign.pictures.copy().items()
        )
        self._last, self._taken = self._taken, {}
        return snapshot

    def _add_part(self, snapshot: Snapshot, folder: str, part: World | Knowledge) -> None:
        self._add_stores(snapshot, folder, part.stores)
        if isinstance(part, World):
            snapshot.outlines[f"{folder}:{WORLD}"] = world_outline(part, Layer)
            for layer, cells in part.layers.items():
                name, copy = f"{folder}/{layer}", partial(_layer_bands, part, layer)
                snapshot.arrays[name] = self._copy(name, cells, part.revision, copy)
        else:
            for field_name, table in part.tables.items():
                name, copy = f"{folder}/{field_name}", partial(_table_bands, table)
                snapshot.arrays[name] = self._copy(name, table, table.revision, copy)

    def _add_stores(
        self, snapshot: Snapshot, folder: str, stores: Mapping[str, Store[Any, Any]]
    ) -> None:
        for field_name, store in stores.items():
            name = f"{folder}/{field_name}"
            snapshot.stores[name] = self._copy(name, store, store.revision, partial(_chunks, store))

    def _copy(
        self, name: str, source: object, revision: int, copy: Callable[[Any, int | None], Any]
    ) -> Any:
        """`copy` gets the last copy and its revision, or None if all must be copied."""
        copied, then, last = self._last.get(name, (None, 0, {}))
        if copied is not source:
            last = copy({}, None)
        elif then != revision:
            last = {**last, **copy(last, then)}
        self._taken[name] = source, revision, last
        return last


def _chunks(store: Store[Any, Any], last: Chunks, since: int | None) -> Chunks:
    fresh: dict[int, dict[Any, Any]] = defaultdict(dict)
    if since is None:
        for key, item in store.snapshot().items():
            fresh[_chunk_of(key)][key] = item
        return dict(fresh)
    for key in store.changed_since(since):
        if (number := _chunk_of(key)) not in fresh:
            fresh[number].update(last.get(number, {}))
        if key in store:
            fresh[number][key] = store[key]
        else:
            fresh[number].pop(key, None)
    return fresh


def _chunk_of(key: object) -> int:
    return key // _IDS_PER_CHUNK if isinstance(key, int) else hash(key) % _CHUNKS_PER_STORE


def _table_bands(table: HexTable, _last: Bands, since: int | None) -> Bands:
    bands = [band for band, revision in table.changed_at.items() if revision > (since or 0)]
    if since is None and len(table.keys):
        bands = list(range(table.keys[0] >> BAND_BITS, (table.keys[-1] >> BAND_BITS) + 1))
    fresh = {}
    for band in bands:
        part = slice(*np.searchsorted(table.keys, (band << BAND_BITS, band + 1 << BAND_BITS)))
        fresh[band] = Piece(b"".join((table.keys[part].data, table.values[part].data)))
    return fresh


def _layer_bands(world: World, layer: Layer, _last: Bands, since: int | None) -> Bands:
    rows, columns = world.grid.shape
    fresh = {}
    for band, top in enumerate(range(0, rows, ROWS_IN_BAND)):
        if since is None or world.rows_changed_at.get(band, 0) > since:
            cells = world.layers[layer][top : top + ROWS_IN_BAND]
            fresh[top * columns] = Piece(cells.tobytes() if (cells != layer.blank).any() else b"")
    return fresh
