"""The scale bar, around the painter's origin. Lengths are ems."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.export.furniture.text import advance, write
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.text.fonts import Face

SCALE_WIDTH, SCALE_HEIGHT = 13.0, 4.2


def draw_scale(painter: QPainter, style: MapStyle, miles: float, hex_ems: float) -> None:
    """From one hex's centre to the next is `miles`, and `hex_ems` on the map."""
    hexes, parts = _bar_length((SCALE_WIDTH - 1.5) / hex_ems)
    length = hexes * hex_ems
    painter.setPen(QPen(QColor(style.ink), 0.05, j=Qt.PenJoinStyle.MiterJoin))
    for part in range(parts):
        for rail, top in enumerate((-0.22, 0.02)):
            painter.setBrush(QColor(style.halo if (part + rail) % 2 else style.ornaments.accent))
            painter.drawRect(QRectF(length * (part / parts - 0.5), top, length / parts, 0.24))
    roomy = length / parts > 0.8 * advance(_number(hexes * miles), Face.FINE_NUMBER) + 0.6
    for part in range(0, parts + 1, 1 if roomy else parts):
        at = complex(length * (part / parts - 0.5), -0.9)
        write(painter, _number(hexes * miles * part / parts), Face.FINE_NUMBER, 0.8, at, style.ink)
    caption = f"Miles, at {_number(miles)} to a hex"
    write(painter, caption, Face.SECRET, 1, 1.15j, style.ink, room=SCALE_WIDTH)


def _bar_length(most: float) -> tuple[float, int]:
    """The largest round number of hexes that fits, and into how many parts it divides."""
    power = 10.0 ** math.floor(math.log10(most))
    leading = max(step for step in (1, 2, 3, 4, 5) if step * power <= most * 1.000001)
    return leading * power, 2 if leading == 1 else leading


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"
