"""Quick pictures of the present scene, shown until the finished tiles are ready."""

import math

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage

from hexdesk.render.overview import Overview
from hexdesk.render.survey import Survey
from hexdesk.render.tile import is_near, near_tile, survey_patch
from hexdesk.render.window import Window

# About as much as can be painted in full detail in a third of a frame.
_MOST_PIXELS = 300_000
_MOST_SQUARE_UNITS = 400
_FEW_PIXELS = 70_000  # affordable however many hexes they show
_COARSE = 4
_ROUGH_SCALE = 20


class Draft:
    """A window painted `shrink` times smaller: in full detail, or as a blur of its colours."""

    @classmethod
    def fine(cls, survey: Survey, window: Window) -> "Draft":
        """For an affordable window. Unless that is large, this looks like the real thing."""
        excess = window.width * window.height / _MOST_PIXELS
        return cls(survey, window, 2 ** max(math.ceil(math.log(excess, 4)), 0), is_near(window))

    @classmethod
    def rough(cls, survey: Survey, window: Window) -> "Draft":
        """For a frame whose time has run out. Only the players' close-ups are worth more."""
        if window.scale <= _COARSE * _ROUGH_SCALE or not survey.scene.for_players:
            return cls(survey, window, _COARSE, detailed=False)
        shrink = 2 ** math.ceil(math.log2(window.scale / _ROUGH_SCALE))
        return cls(survey, window, shrink, detailed=True)

    def __init__(self, survey: Survey, window: Window, shrink: int, detailed: bool) -> None:
        self._shrink = shrink
        bounds = self._shrunk(window.bounds).toAlignedRect()
        self._corner = bounds.topLeft()
        place = bounds.x(), bounds.y(), bounds.width(), bounds.height()
        small = Window(*place, window.scale / shrink, window.ratio / shrink)
        if detailed:
            self._image = near_tile(survey, survey_patch(survey, small), small)
        else:
            self._image = Overview(survey, small).image(small)

    def part(self, rect: QRect) -> tuple[QImage, QRectF]:
        """The image, and where in it a rectangle of the full-sized picture lies."""
        return self._image, self._shrunk(rect).translated(-self._corner)

    def _shrunk(self, rect: QRect) -> QRectF:
        sides = rect.x(), rect.y(), rect.width(), rect.height()
        return QRectF(*(side / self._shrink for side in sides))


def is_affordable(window: Window) -> bool:
    pixels = window.width * window.height
    return pixels <= max(_FEW_PIXELS, _MOST_SQUARE_UNITS * window.scale**2)
