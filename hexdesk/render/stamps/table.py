"""Where a world's stamps lie, as arrays."""

import zlib
from collections.abc import Mapping
from operator import attrgetter
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import Bools, Floats, Ints, to_arrays
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.geometry.hashing import Hashes, hash_hexes
from hexdesk.render.geometry.hexagons import centres, pitch
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.stamps.art import ART_EXTENT
from hexdesk.world.stamps import Stamp
from hexdesk.world.world import World

STAMP_REACH = SQRT3 * ART_EXTENT * 2**0.5  # map units from its middle, for each hex of its size
_FOOT = 0.35  # about how far below its middle a drawing stands, as a share of its size
_NUMBERS = "size", "angle", "flipped", "depth", "gm_only", "variant", "group"


class StampTable:
    """The stamps that are not hidden. Each array has an entry for each, from back to front."""

    def __init__(self, world: World, rows: NDArray[Any]) -> None:
        self._layout: Layout = world.grid
        shown = rows[~np.isin(rows["group"], list(world.hidden_groups))]
        feet = shown["point"].imag + _FOOT * SQRT3 * shown["size"]
        shown = shown[np.lexsort((shown["digest"], feet, shown["depth"]))]
        self.keys: Ints = shown["key"]
        self.stamps: NDArray[np.object_] = shown["stamp"]
        self.points: Points = shown["point"].copy()
        self.sides: Floats = shown["size"] * SQRT3  # the longer of each, in map units
        self.reaches: Floats = shown["size"] * STAMP_REACH
        self._secret: Bools = shown["gm_only"].copy()
        self._digests: Hashes = shown["digest"]

    def touching(self, window: Window, smallest_px: float, *, secrets: bool) -> Ints:
        """The indices of those that may show in a window."""
        near = window.touches(
            self.points * window.scale - window.corner, self.reaches * window.scale + 2
        )
        large = self.sides * window.zoom >= smallest_px
        return np.flatnonzero(near & large & (secrets | ~self._secret))

    def digests(self, area: Area) -> Hashes:
        """For each hex, the sum of the hashes of the stamps that may reach it."""
        rows, columns = area.bottom - area.top + 1, area.right - area.left + 1
        across, down = pitch(self._layout)
        left, right = self._spans(self.points.real, across, area.left, columns)
        top, bottom = self._spans(self.points.imag, down, area.top, rows)
        near = np.flatnonzero((left < right) & (top < bottom))
        # Only the corners of each stamp's block are marked, and running sums fill it in.
        sums, own = np.zeros((rows + 1, columns + 1), np.uint64), self._digests[near]
        for row, column in ((top, left), (bottom, right)):
            np.add.at(sums, (row[near], column[near]), own)
        for row, column in ((top, right), (bottom, left)):
            np.subtract.at(sums, (row[near], column[near]), own)
        return sums.cumsum(0).cumsum(1)[:-1, :-1]

    def _spans(self, middles: Floats, step: float, first: int, count: int) -> tuple[Ints, Ints]:
        """Where each begins and ends among `count` columns or rows."""
        start = np.floor((middles - self.reaches) / step) - first
        stop = np.ceil((middles + self.reaches) / step) + 1 - first
        return start.clip(0, count).astype(np.int64), stop.clip(0, count).astype(np.int64)


_ROW = np.dtype(
    [
        *(("key", "i8"), ("stamp", "O"), ("point", "c16"), ("digest", "u8")),
        *(("size", "f8"), ("depth", "i1"), ("gm_only", "?"), ("group", "i8")),
    ]
)
# By world: the state that a table was made for, with the rows of all its stamps.
_tables: WeakKeyDictionary[World, tuple[tuple[Any, ...], NDArray[Any], StampTable]]
_tables = WeakKeyDictionary()


def stamp_table(world: World) -> StampTable:
    """Shared by all who draw or pick. After an edit, it reads only the stamps that changed."""
    stamps, held = world.stamps, _tables.get(world)
    state = world.grid, stamps.revision, world.groups.revision
    if held and held[0] == state:
        return held[2]
    if held and held[0][0] == world.grid:
        changed = list(stamps.changed_since(held[0][1]))
        fresh = _rows(world.grid, {key: stamps[key] for key in changed if key in stamps})
        rows = np.concatenate([held[1][~np.isin(held[1]["key"], changed)], fresh])
    else:
        rows = _rows(world.grid, stamps.snapshot())
    _tables[world] = state, rows, (table := StampTable(world, rows))
    return table


def _rows(layout: Layout, by_key: Mapping[int, Stamp]) -> NDArray[Any]:
    stamps, rows = list(by_key.values()), np.empty(len(by_key), _ROW)
    numbers = {name: np.fromiter(map(attrgetter(name), stamps), float) for name in _NUMBERS}
    offsets = np.fromiter((complex(*stamp.offset) for stamp in stamps), complex)
    points = centres(layout, *to_arrays(map(attrgetter("hex"), stamps))) + offsets
    rows["key"], rows["stamp"], rows["point"] = list(by_key), np.fromiter(stamps, object), points
    for name in ("size", "depth", "gm_only", "group"):
        rows[name] = numbers[name]
    # Of all that shows, and so of no id.
    del numbers["group"]
    shown = (stamp.picture or stamp.art for stamp in stamps)
    digests = np.fromiter((zlib.crc32(name.encode(errors="replace")) for name in shown), np.int64)
    for salt, values in enumerate((points.real, points.imag, *numbers.values())):
        digests = hash_hexes(digests, (values + 0.0).view(np.int64), salt).view(np.int64)
    rows["digest"] = digests.view(np.uint64)
    return rows
