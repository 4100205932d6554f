"""Where a world's stamps lie, as arrays."""

import zlib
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

    def __init__(self, world: World) -> None:
        self._layout: Layout = world.grid
        stamps = list(world.stamps.values())
        rows = _row_cache.rows(world.grid, stamps)
        feet = rows["point"].imag + _FOOT * SQRT3 * rows["size"]
        order = np.lexsort((rows["digest"], feet, rows["depth"]))
        order = order[~np.isin(rows["group"][order], list(world.hidden_groups))]
        shown = rows.take(order)
        self.keys: Ints = np.fromiter(world.stamps, np.int64)[order]
        self.stamps: NDArray[np.object_] = np.fromiter(stamps, object)[order]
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
        *(("address", "i8"), ("point", "c16"), ("digest", "u8")),
        *(("size", "f8"), ("depth", "i1"), ("gm_only", "?"), ("group", "i8")),
    ]
)


class _RowCache:
    """The rows that were last read. After an edit or a step, nearly all stamps are the same."""

    def __init__(self) -> None:
        # The stamps are held so that no other object can take the address of one.
        self._last: tuple[bool, list[Stamp], NDArray[Any]] = True, [], np.empty(0, _ROW)

    def rows(self, layout: Layout, stamps: list[Stamp]) -> NDArray[Any]:
        flat, _held, known = self._last
        addresses = np.fromiter(map(id, stamps), np.int64)
        if flat == layout.flat and len(known):
            rows = known.take(known["address"].searchsorted(addresses), mode="clip")
        else:
            rows = np.zeros(len(stamps), _ROW)
        new = np.flatnonzero(rows["address"] != addresses)
        rows[new] = _rows(layout, [stamps[at] for at in new.tolist()])
        self._last = layout.flat, stamps, rows.take(addresses.argsort())
        return rows


_row_cache = _RowCache()
_tables: WeakKeyDictionary[World, tuple[object, StampTable]] = WeakKeyDictionary()


def stamp_table(world: World) -> StampTable:
    """Shared by all who draw or pick, until the world's stamps change."""
    state, held = (world.grid, world.stamps.revision, world.groups.revision), _tables.get(world)
    if held is None or held[0] != state:
        held = _tables[world] = state, StampTable(world)
    return held[1]


def _rows(layout: Layout, stamps: list[Stamp]) -> NDArray[Any]:
    rows = np.empty(len(stamps), _ROW)
    numbers = {name: np.fromiter(map(attrgetter(name), stamps), float) for name in _NUMBERS}
    offsets = np.fromiter((complex(*stamp.offset) for stamp in stamps), complex)
    points = centres(layout, *to_arrays(map(attrgetter("hex"), stamps))) + offsets
    rows["address"], rows["point"] = list(map(id, stamps)), points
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
