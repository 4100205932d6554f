"""The map as square pictures at several zooms, each half of the last."""

import io
import math
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from PIL import Image
from PySide6.QtGui import QColor, QImage

from hexdesk.export.extent import known_hexes, map_box
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Ints
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import OPAQUE, as_pixels, painting
from hexdesk.render.renderer import Imprint, MapRenderer
from hexdesk.render.scene import Scene

TILE_PIXELS, RATIO = 512, 2
CLOSEST_ZOOM = 80  # of level 0, in logical pixels to a map unit
_PLAN_LEVEL = 2  # any closer would only enlarge the pixels of a plan's picture
_OVERVIEW_PIXELS = 400  # logical ones, into which the farthest level fits the whole map
_KEPT = 1500  # tiles of some 40 KB
# For Pillow. A step must show soon, and a file must be small enough to send.
QUICK = {"format": "JPEG", "quality": 85}
SMALL = {"format": "WEBP", "quality": 72, "method": 2}

TileKey = tuple[int, int, int]  # level, column and row


@dataclass
class _Painted:
    data: bytes
    imprint: Imprint | None
    scene: int  # the number of the last scene for which it was right


def span(level: int) -> float:
    """The side of a tile, in map units."""
    return TILE_PIXELS / RATIO / CLOSEST_ZOOM * 2.0**level


class Ladder:
    """The levels of one scene, and the tiles that have anything on them."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self.box = scene, map_box(scene)
        self.closest = _PLAN_LEVEL if scene.is_plan else 0
        longest = max(self.box.right - self.box.left, self.box.bottom - self.box.top)
        halvings = math.ceil(math.log2(longest * CLOSEST_ZOOM / _OVERVIEW_PIXELS))
        self.farthest = max(halvings, self.closest)

    def reaches(self, key: TileKey) -> bool:
        """Within a tile of the map, since a name may stick out."""
        level, column, row = key
        if not self.closest <= level <= self.farthest:
            return False
        left, top, right, bottom = _cells(self.box, level)
        return left - 1 <= column <= right + 1 and top - 1 <= row <= bottom + 1

    @cached_property
    def _occupied(self) -> Ints:
        """The columns and rows of level 0 that hold some of the map."""
        scene = self._scene
        if scene.for_players and not scene.is_plan:
            centres = np.array(scene.world.grid.centre(*known_hexes(scene)))
            return np.unique(np.floor(centres / span(0)).astype(np.int64), axis=1)
        left, top, right, bottom = _cells(self.box, 0)
        return np.mgrid[left : right + 1, top : bottom + 1].reshape(2, -1)

    def _occupied_at(self, level: int) -> list[complex]:
        columns, rows = self._occupied >> level
        cells: list[complex] = np.unique(columns + 1j * rows).tolist()
        return cells

    def count(self, level: int) -> int:
        return len(self._occupied_at(level))

    def keys(self, level: int) -> list[TileKey]:
        near = product(self._occupied_at(level), (-1, 0, 1), (-1, 0, 1))
        return sorted({(level, int(at.real) + x, int(at.imag) + y) for at, x, y in near})


class TilePainter:
    """Paints and encodes tiles. After a new scene, it repaints only those that may differ."""

    def __init__(self, scene: Scene, encoding: Mapping[str, Any] = QUICK) -> None:
        self._encoding = encoding
        self.ladder, self._renderer = Ladder(scene), MapRenderer(scene)
        self._painted: OrderedDict[TileKey, _Painted] = OrderedDict()
        self._scenes = 0

    def set_scene(self, scene: Scene) -> None:
        self.ladder, self._scenes = Ladder(scene), self._scenes + 1
        self._renderer.set_scene(scene)

    def tile(self, key: TileKey) -> bytes:
        """Empty if it would show only fog or desk, which the page draws itself."""
        if not self.ladder.reaches(key):
            return b""
        last = self._painted.pop(key, None)
        self._painted[key] = tile = (
            last if last and last.scene == self._scenes else self._renewed(key, last)
        )
        if len(self._painted) > _KEPT:
            self._painted.popitem(last=False)
        return tile.data

    def _renewed(self, key: TileKey, last: _Painted | None) -> _Painted:
        level, column, row = key
        corner, scale = (column * TILE_PIXELS, row * TILE_PIXELS), TILE_PIXELS / span(level)
        window = Window(*corner, TILE_PIXELS, TILE_PIXELS, scale, RATIO)
        imprint = self._renderer.imprint(window)
        if imprint and imprint.is_bare:
            return _Painted(b"", None, self._scenes)
        if last and last.imprint and imprint and imprint.matches(last.imprint):
            return _Painted(last.data, imprint, self._scenes)
        image = QImage(TILE_PIXELS, TILE_PIXELS, OPAQUE)
        with painting(image) as painter:
            self._renderer.paint_once(painter, window)
        background = QColor(self._renderer.scene.background).rgb()
        if imprint is None and (as_pixels(image) == background).all():
            return _Painted(b"", None, self._scenes)
        return _Painted(_encoded(image, self._encoding), imprint, self._scenes)


def _cells(box: Box, level: int) -> list[int]:
    return [math.floor(side / span(level)) for side in box]


def _encoded(image: QImage, encoding: Mapping[str, Any]) -> bytes:
    stream, size = io.BytesIO(), (image.width(), image.height())
    pixels = as_pixels(image).data.cast("B")
    Image.frombytes("RGB", size, pixels, "raw", "BGRX").save(stream, **encoding)
    return stream.getvalue()
