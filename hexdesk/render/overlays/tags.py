"""The small discs that overlays mark things with. A frame may have hundreds, so they are cached."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.style.palette import HALO
from hexdesk.render.text.fonts import Face, map_font

_SIDE = 16  # logical pixels


@lru_cache(maxsize=64)
def tag_image(text: str, colour: str, ratio: float) -> QImage:
    with _disc(colour, 7, 1, ratio) as (image, painter):
        painter.setFont(map_font(Face.NUMBER, 10))
        painter.drawText(QRectF(-7, -7, 14, 14), Qt.AlignmentFlag.AlignCenter, text)
    return image


@lru_cache(maxsize=4)
def tick_image(colour: str, ratio: float) -> QImage:
    with _disc(colour, 4.8, 1.3, ratio) as (image, painter):
        painter.drawPolyline([QPointF(-2, 0), QPointF(-0.6, 1.7), QPointF(2, -1.6)])
    return image


@contextmanager
def _disc(
    colour: str, radius: float, rim: float, ratio: float
) -> Iterator[tuple[QImage, QPainter]]:
    """A new image of a disc, and a painter on it that is centred and has the rim's pen."""
    side = math.ceil(_SIDE * ratio)
    image = clear_image(side, side)
    image.setDevicePixelRatio(ratio)
    with painting(image) as painter:
        painter.translate(side / ratio / 2, side / ratio / 2)
        painter.setPen(
            QPen(QColor(HALO), rim, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        )
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QPointF(), radius, radius)
        yield image, painter
