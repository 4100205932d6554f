"""One look at a panorama: its strips, with names, a compass, a caption and the inset."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from hexdesk.base.checkpoints import on_another_thread
from hexdesk.campaign.vista import InsetHex, Vista
from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import COMPASS_POINTS, Layout, point_words
from hexdesk.render.graphics.canvas import OPAQUE, clear_image, painting, smooth_scaling
from hexdesk.render.graphics.colours import packed, translucent
from hexdesk.render.landscape.landmarks import PlacedLandmark
from hexdesk.render.landscape.names import Plates, draw_names
from hexdesk.render.landscape.panorama import STRIPS, LandscapePainter
from hexdesk.render.landscape.projection import DESIGN_HEIGHT, DESIGN_WIDTH, Projection
from hexdesk.render.style.loading import map_style
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.palette import washed
from hexdesk.render.text.fonts import Face

_BAR = 58  # design pixels, as are all sizes here
_INSET = 112
_MARGIN = 44


@dataclass
class Panorama:
    """A vista's strips, as far as they are painted."""

    vista: Vista
    projection: Projection
    landmarks: Sequence[PlacedLandmark]
    strips: dict[int, QImage] = field(default_factory=dict)

    def covers(self, facing: float, shape: float) -> bool:
        return all(at % STRIPS in self.strips for at in strips_in_view(facing, shape))


def _span(shape: float) -> float:
    """The degrees that a screen shows, by its width over its height."""
    return shape * DESIGN_HEIGHT / DESIGN_WIDTH * 360


def strips_in_view(facing: float, shape: float) -> range:
    """To be taken modulo STRIPS."""
    first, last = ((facing + side * _span(shape) / 2) / 360 * STRIPS for side in (-1, 1))
    return range(math.floor(first + 1e-6), math.ceil(last - 1e-6))


class ViewPictures:
    """Pictures of one vista at one size. Each strip is painted once, when it is first needed.

    A facing is in degrees, clockwise from north. Only `picture` needs the main thread.
    """

    def __init__(self, vista: Vista, width: int, height: int) -> None:
        self._size, self._landscape = QSize(width, height), LandscapePainter(vista, height)
        self._panorama = Panorama(vista, self._landscape.projection, self._landscape.landmarks)

    def prepare(
        self, facing: float, progress: Callable[[float], None] = lambda share: None
    ) -> Self:
        strips = self._panorama.strips
        wanted = strips_in_view(facing, self._size.width() / self._size.height())
        for at in wanted:
            progress(wanted.index(at) / len(wanted))
            if at % STRIPS not in strips:
                strips[at % STRIPS] = on_another_thread(partial(self._landscape.strip, at % STRIPS))
        return self

    def picture(self, facing: float) -> QImage:
        self.prepare(facing)
        image = QImage(self._size, OPAQUE)
        with QPainter(image) as painter:
            draw_panorama(painter, QSizeF(self._size), self._panorama, facing)
        return image


def view_picture(
    vista: Vista,
    facing: float,
    width: int,
    height: int,
    progress: Callable[[float], None] = lambda share: None,
) -> QImage:
    pictures = on_another_thread(partial(ViewPictures, vista, width, height))
    return pictures.prepare(facing, progress).picture(facing)


def draw_panorama(painter: QPainter, size: QSizeF, panorama: Panorama, facing: float) -> None:
    """On the main thread. A strip that is not yet painted is left as fog."""
    vista, view, unit = panorama.vista, panorama.projection, size.height() / DESIGN_HEIGHT
    style, shape, ratio = (
        map_style(vista.style),
        size.width() / size.height(),
        painter.device().devicePixelRatioF(),
    )
    across = DESIGN_WIDTH * unit / STRIPS
    start = size.width() / 2 - facing / 360 * STRIPS * across
    with smooth_scaling(painter):
        for at in strips_in_view(facing, shape):
            left, right = (round((start + edge * across) * ratio) / ratio for edge in (at, at + 1))
            area = QRectF(left, 0, right - left, size.height())
            if strip := panorama.strips.get(at % STRIPS):
                painter.drawImage(area, strip)
            else:
                painter.fillRect(area, QColor(style.knowledge.fog))
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.scale(unit, unit)
    screen, plates = QRectF(0, 0, size.width() / unit, DESIGN_HEIGHT), Plates(painter, style)
    taken = [_draw_caption(plates, screen, vista, facing)]
    if vista.inset:
        taken.append(_draw_inset(plates, screen, vista, facing))
    in_view = []
    for placed in panorama.landmarks:
        aside = view.apart(placed.foot.real, facing / 360 * view.width) * DESIGN_WIDTH / view.width
        if abs(aside) < screen.width() / 2:
            foot = complex(screen.width() / 2 + aside, placed.foot.imag / view.px)
            in_view.append(placed._replace(foot=foot, height=placed.height / view.px))
    draw_names(plates, screen.adjusted(16, _BAR + 12, -16, -16), in_view, taken)
    _draw_compass(plates, screen, facing)
    painter.restore()


def _draw_compass(plates: Plates, screen: QRectF, facing: float) -> None:
    painter = plates.painter
    painter.fillRect(QRectF(0, 0, screen.width(), _BAR), plates.ground)
    painter.setPen(QPen(plates.trim, 2))
    painter.drawLine(QPointF(0, _BAR), QPointF(screen.width(), _BAR))
    for degrees in range(0, 360, 5):
        x = screen.width() / 2 + ((degrees - facing + 180) % 360 - 180) * DESIGN_WIDTH / 360
        if -60 < x < screen.width() + 60:
            painter.setPen(QPen(plates.trim, 1.5 if degrees % 45 else 3))
            painter.drawLine(QPointF(x, _BAR), QPointF(x, _BAR - (7 if degrees % 15 else 12)))
            if degrees % 45 == 0:
                plates.write(
                    QRectF(x - 60, 3, 120, _BAR - 14),
                    COMPASS_POINTS[degrees // 45],
                    Face.UNSPACED_REGION,
                    34,
                )


def _draw_caption(plates: Plates, screen: QRectF, vista: Vista, facing: float) -> QRectF:
    way = point_words(COMPASS_POINTS[round(facing / 45) % 8])
    looking = " · ".join(filter(None, (f"Looking {way}", vista.caption)))
    room = screen.width() - 2 * _INSET - 3 * _MARGIN
    plate = plates.plate(vista.title, looking, 38, room)
    area = QRectF(QPointF(_MARGIN, screen.height() - plate.size.height() - 28), plate.size)
    plates.draw(plate, area)
    return area


def _draw_inset(plates: Plates, screen: QRectF, vista: Vista, facing: float) -> QRectF:
    """Their own map, with north at the top and the part that they face lit."""
    painter = plates.painter
    centre = QPointF(screen.width() - _MARGIN - _INSET, screen.height() - 28 - _INSET)
    ring = QRectF(centre - QPointF(_INSET, _INSET), QSizeF(2 * _INSET, 2 * _INSET))
    span = _span(screen.width() / screen.height())
    painter.setPen(QPen(plates.trim, 2))
    painter.setBrush(plates.ground)
    painter.drawEllipse(ring)
    painter.setPen(Qt.PenStyle.NoPen)
    side = round(ring.width() * painter.deviceTransform().m11())
    painter.drawImage(ring, _inset_hexes(vista.inset, vista.layout, plates.style, side))
    painter.setBrush(translucent(plates.ground.name(), 0.45))
    painter.drawPie(
        ring.adjusted(1, 1, -1, -1), round((90 - facing + span / 2) * 16), round((360 - span) * 16)
    )
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(plates.text, 2))
    painter.drawPie(ring, round((90 - facing - span / 2) * 16), round(span * 16))
    painter.setBrush(QColor(plates.style.party))
    painter.drawEllipse(centre, 6, 6)
    north = QRectF(centre.x() - 17, ring.top() - 17, 34, 34)
    painter.setBrush(QColor(plates.ground.name()))
    painter.setPen(QPen(plates.trim, 2))
    painter.drawEllipse(north)
    plates.write(north, "N", Face.UNSPACED_REGION, 22)
    return ring.united(north)


@lru_cache(maxsize=3)  # for the player window, the GM's copy and the thumbnail
def _inset_hexes(hexes: tuple[InsetHex, ...], layout: Layout, style: MapStyle, side: int) -> QImage:
    centres = [QPointF(*layout.centre(*at.hex)) for at in hexes]
    scale = side / 2 / (max(*(math.hypot(at.x(), at.y()) for at in centres), 3) + 1.5)
    shape = QPolygonF([QPointF(*corner) for corner in layout.corners(ORIGIN, 0.95)])
    wash = style.ground.distant.land if style.ground.distant else style.ground.land
    colours = washed(np.array([packed(at.colour) for at in hexes]), wash).tolist()
    image = clear_image(side, side)
    with painting(image) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.translate(side / 2, side / 2)
        painter.scale(scale, scale)
        for at, centre, colour in zip(hexes, centres, colours, strict=True):
            painter.setOpacity(1 if at.in_sight else 0.35)
            # On paper, a wash would hardly show.
            painter.setBrush(QColor(colour).darker(125 if style.landscape.hatching else 100))
            painter.drawPolygon(shape.translated(centre))
    return image
