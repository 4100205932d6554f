"""The scale bar and the compass, each around the painter's origin. Lengths are ems."""

import cmath
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hexdesk.export.furniture.text import advance, write
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.text.fonts import Face

SCALE_WIDTH, SCALE_HEIGHT = 13.0, 4.2
COMPASS_SIDE = 6.4


def draw_scale(painter: QPainter, style: MapStyle, miles: float, hex_ems: float) -> None:
    """From one hex's centre to the next is `miles`, and `hex_ems` on the map."""
    hexes, parts = _bar_length((SCALE_WIDTH - 1.5) / hex_ems)
    length = hexes * hex_ems
    painter.setPen(QPen(QColor(style.ink), 0.06, j=Qt.PenJoinStyle.MiterJoin))
    for part in range(parts):
        painter.setBrush(QColor(style.paper if part % 2 else style.ink))
        painter.drawRect(QRectF(length * (part / parts - 0.5), -0.2, length / parts, 0.42))
    roomy = length / parts > 0.8 * advance(_number(hexes * miles), Face.FINE_NUMBER) + 0.6
    for part in range(0, parts + 1, 1 if roomy else parts):
        at = complex(length * (part / parts - 0.5), -0.9)
        write(painter, _number(hexes * miles * part / parts), Face.FINE_NUMBER, 0.8, at, style.ink)
    caption = f"Miles, at {_number(miles)} to a hex"
    write(painter, caption, Face.SECRET, 1, 1.15j, style.ink, room=SCALE_WIDTH)


def draw_compass(painter: QPainter, style: MapStyle) -> None:
    write(painter, "N", Face.REGION, 1.15, complex(0.09, -2.5), style.ink)
    painter.translate(0, 0.6)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for radius, weight in ((1.62, 0.09), (1.42, 0.04)):
        painter.setPen(QPen(QColor(style.ink), weight))
        painter.drawEllipse(QPointF(), radius, radius)
    painter.setPen(QPen(QColor(style.ink), 0.05, j=Qt.PenJoinStyle.RoundJoin))
    for eighth in (1, 3, 5, 7, 0, 2, 4, 6):
        way = cmath.rect(1, eighth * math.pi / 4)
        tip, waist = (1.42, 0.4) if eighth % 2 else (2.4, 0.52)
        for side, colour in ((-1, style.ink), (1, style.paper)):
            corners = 0j, way * tip, way * cmath.rect(waist, side * math.pi / 4)
            painter.setBrush(QColor(colour))
            painter.drawPolygon(QPolygonF([QPointF(at.real, at.imag) for at in corners]))


def _bar_length(most: float) -> tuple[float, int]:
    """The largest round number of hexes that fits, and into how many parts it divides."""
    power = 10.0 ** math.floor(math.log10(most))
    leading = max(step for step in (1, 2, 3, 4, 5) if step * power <= most * 1.000001)
    return leading * power, 2 if leading == 1 else leading


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"
