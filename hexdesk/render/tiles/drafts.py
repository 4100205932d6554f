"""Quick pictures of the present scene, shown until the finished tiles are ready."""

import math

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage

from hexdesk.render.geometry.window import Window
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.tiles.layers import is_near, paint_near_tile, read_patch
from hexdesk.render.tiles.overview import OverviewImage

# About as much as can be painted in full detail in a third of a frame.
_MOST_PIXELS = 300_000
_MOST_SQUARE_UNITS = 400
_FEW_PIXELS = 70_000  # a draft this small is quick, however many hexes it shows
_COARSE = 4
_ROUGH_SCALE = 20


class DraftImage:
    """A window painted `shrink` times smaller: in full detail, or as a blur of its colours."""

    @classmethod
    def fine(cls, reader: SceneReader, window: Window) -> "DraftImage":
        """Close to the finished picture, for a window that passes `is_affordable`."""
        excess = window.width * window.height / _MOST_PIXELS
        return cls(reader, window, 2 ** max(math.ceil(math.log(excess, 4)), 0), is_near(window))

    @classmethod
    def rough(cls, reader: SceneReader, window: Window) -> "DraftImage":
        """A blur, for a frame that is out of time. Only the players' close-ups get any detail."""
        if window.scale <= _COARSE * _ROUGH_SCALE or not reader.scene.for_players:
            return cls(reader, window, _COARSE, detailed=False)
        shrink = 2 ** math.ceil(math.log2(window.scale / _ROUGH_SCALE))
        return cls(reader, window, shrink, detailed=True)

    def __init__(self, reader: SceneReader, window: Window, shrink: int, detailed: bool) -> None:
        self._shrink = shrink
        bounds = self._shrunk(window.bounds).toAlignedRect()
        self._corner = bounds.topLeft()
        place = bounds.x(), bounds.y(), bounds.width(), bounds.height()
        small = Window(*place, window.scale / shrink, window.ratio / shrink)
        if detailed:
            self._image = paint_near_tile(reader, read_patch(reader, small), small)
        else:
            self._image = OverviewImage(reader, small).image(small)

    def part(self, rect: QRect) -> tuple[QImage, QRectF]:
        """The image, and where in it a rectangle of the full-sized picture lies."""
        return self._image, self._shrunk(rect).translated(-self._corner)

    def _shrunk(self, rect: QRect) -> QRectF:
        sides = rect.x(), rect.y(), rect.width(), rect.height()
        return QRectF(*(side / self._shrink for side in sides))


def is_affordable(window: Window) -> bool:
    pixels = window.width * window.height
    return pixels <= max(_FEW_PIXELS, _MOST_SQUARE_UNITS * window.scale**2)
