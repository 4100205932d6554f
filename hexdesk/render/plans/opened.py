"""The players' part of a plan's picture.

Only pixels that lie wholly within the opened part are read, straight from the picture as it was
decoded. Every scaled version is made from those, so no filter ever sees another pixel.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import product

import numpy as np
import shapely
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from hexdesk.grid.grid import Box
from hexdesk.render.backdrop.pyramid import Pyramid, decoding, halvings
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import (
    CLEAR,
    as_image,
    as_path,
    as_pixels,
    clear_image,
    painting,
    smooth_scaling,
)
from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.graphics.images import resized
from hexdesk.world.outlines import PIXELS_PER_UNIT, Outline

_SIDE = 256  # of the squares that the picture is cut in, so that opening a room cuts only a few
_MOST_HALVINGS = 8


class OpenedPicture:
    """Gives out the opened pixels of a picture, and nothing else of it."""

    def __init__(self, data: bytes, box: Box, opened: Outline) -> None:
        self._data, self._box, self._opened = data, box, opened
        self._squares: _Squares | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """Another process cuts its own squares."""
        return OpenedPicture, (self._data, self._box, self._opened)

    def draw(
        self, painter: QPainter, window: Window, has_time: Callable[[], bool] | None = None
    ) -> bool:
        """False if some of it had to wait, which only `has_time` allows."""
        if has_time and not decoding(self._data).done():
            return False
        image, place, complete = self.cut(window.box, window.scale, has_time)
        if image:
            with smooth_scaling(painter):
                painter.drawImage(window.rect(place), image)
        return complete

    def cut(
        self, within: Box, scale: float, has_time: Callable[[], bool] | None = None
    ) -> tuple[QImage | None, Box, bool]:
        """An image fit for a scale, where it lies, and whether it is complete."""
        pyramid, box, known = decoding(self._data).result(), self._box, self._opened.box
        part = Box(*map(max, within[:2], known[:2]), *map(min, within[2:], known[2:]))
        if pyramid is None or part.left >= part.right or part.top >= part.bottom:
            return None, part, True
        height, width = pyramid.levels[0].shape
        # Rounded, or the last digits would tell the size of the whole picture.
        across = float(f"{width / (box.right - box.left):.9g}")
        down = float(f"{height / (box.bottom - box.top):.9g}")
        level = min(halvings(max(across / scale, down / scale, 1)), _MOST_HALVINGS)
        side, dots_x, dots_y = _SIDE >> level, across / 2**level, down / 2**level
        # With two dots to spare, so that neighbouring windows filter their edges alike.
        left = math.floor((part.left - box.left) * dots_x) - 2
        top = math.floor((part.top - box.top) * dots_y) - 2
        right = math.ceil((part.right - box.left) * dots_x) + 2
        bottom = math.ceil((part.bottom - box.top) * dots_y) + 2
        image, complete = clear_image(right - left, bottom - top), True
        squares = self._squares = self._squares or _Squares(pyramid, self._stretched(across, down))
        rows = range(max(top // side, 0), bottom // side + 1)
        columns = range(max(left // side, 0), right // side + 1)
        with painting(image) as painter:
            cut_any = False  # every frame gets a little further, however late it is
            for row, column in product(rows, columns):
                pixels, final = squares.square(column, row, level, has_time)
                if not (final or cut_any):
                    (pixels, final), cut_any = squares.square(column, row, level, None), True
                complete &= final
                if pixels is not None:
                    place = QRect(column * side - left, row * side - top, side, side)
                    painter.drawImage(place, as_image(pixels, CLEAR))
        xs = [box.left + dot / dots_x for dot in (left, right)]
        ys = [box.top + dot / dots_y for dot in (top, bottom)]
        return image, Box(xs[0], ys[0], xs[1], ys[1]), complete

    def _stretched(self, across: float, down: float) -> BaseGeometry:
        """A separate players' picture may have more or fewer pixels than the GM's."""
        corner = np.multiply(self._box[:2], PIXELS_PER_UNIT)
        stretch = np.divide((across, down), PIXELS_PER_UNIT)
        return shapely.transform(self._opened.geometry, lambda at: (at - corner) * stretch)


class _Squares:
    """Cuts a picture's squares. `opened` is in the pixels of that picture."""

    def __init__(self, pyramid: Pyramid, opened: BaseGeometry) -> None:
        self._source, self._kept, self._opened = pyramid.levels[0], _kept_of(pyramid), opened
        self._parts: dict[tuple[int, int], BaseGeometry | None] = {}
        shapely.prepare(opened)

    def _part(self, column: int, row: int) -> BaseGeometry | None:
        if (column, row) not in self._parts:
            whole, opened = _around(column, row), self._opened
            part = whole if opened.intersects(whole) else None
            if part and not opened.covers(whole):
                part = (opened & whole).normalize()
            self._parts[column, row] = part if part and part.area else None
        return self._parts[column, row]

    def square(
        self, column: int, row: int, level: int, has_time: Callable[[], bool] | None
    ) -> tuple[Pixels | None, bool]:
        """Its pixels, and whether they are final. Out of time, those of another scale will do."""
        part, kept = self._part(column, row), self._kept.get((column, row))
        if part is None:
            return None, True
        kept = kept if kept and (kept[0] is part or kept[0] == part) else None
        if kept is None or kept[1] != level:
            if has_time and not has_time():
                return kept[2] if kept else None, False
            kept = self._kept[column, row] = part, level, self._cut(part, column, row, level)
        return kept[2], True

    def _cut(self, part: BaseGeometry, column: int, row: int, level: int) -> Pixels:
        left, top, mask = column * _SIDE, row * _SIDE, clear_image(_SIDE, _SIDE)
        with painting(mask) as painter:
            painter.translate(-left, -top)
            painter.fillPath(_path_of(part), Qt.GlobalColor.white)
        source = self._source[top : top + _SIDE, left : left + _SIDE]
        pixels, there = np.zeros((_SIDE, _SIDE), np.uint32), tuple(map(slice, source.shape))
        np.copyto(pixels[there], source, where=as_pixels(mask)[there] == 0xFFFFFFFF)
        if level == 0:
            return pixels
        small = resized(as_image(pixels, CLEAR), _SIDE >> level, _SIDE >> level)
        return as_pixels(small).copy()


@lru_cache(maxsize=1)
def _kept_of(_pyramid: Pyramid) -> dict[tuple[int, int], tuple[BaseGeometry, int, Pixels]]:
    """By column and row: the part that a square was last cut to, its halvings, and its pixels."""
    return {}


@lru_cache(maxsize=4096)
def _around(column: int, row: int) -> BaseGeometry:
    left, top = column * _SIDE, row * _SIDE
    return shapely.box(left - 1, top - 1, left + _SIDE + 1, top + _SIDE + 1)


def _path_of(part: BaseGeometry) -> QPainterPath:
    rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(part)))
    path = as_path(*((ring[:, 0] + 1j * ring[:, 1])[None] for ring in rings))
    path.setFillRule(Qt.FillRule.OddEvenFill)
    return path
