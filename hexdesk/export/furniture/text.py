"""Plain lines of text at any size, on any paint device."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from hexdesk.render.text.fonts import Face, map_font
from hexdesk.render.text.shaping import reset_subpixel_offset

_FONT_PIXELS = 64  # text is set at this size and scaled, as fonts come only in whole pixels


def write(
    painter: QPainter,
    text: str,
    face: Face,
    size: float,
    at: complex,
    ink: str,
    *,
    room: float = 1000,
    centred: bool = True,
) -> None:
    """`at` is level with the middle of its capitals. It is shortened to fit its `room`."""
    font, shrink = map_font(face.suited_to(text), _FONT_PIXELS), size / _FONT_PIXELS
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room / shrink + 1)
    with moved(painter, at.real, at.imag, shrink):
        painter.setFont(font)
        painter.setPen(QColor(ink))
        left = -metrics.horizontalAdvance(text) / 2 if centred else 0
        reset_subpixel_offset(text, font)
        painter.drawText(QPointF(left, metrics.capHeight() / 2), text)


def advance(text: str, face: Face) -> float:
    """In ems."""
    font = map_font(face.suited_to(text), _FONT_PIXELS)
    return QFontMetricsF(font).horizontalAdvance(text) / _FONT_PIXELS


@contextmanager
def moved(painter: QPainter, x: float, y: float, scale: float = 1) -> Iterator[None]:
    painter.save()
    painter.translate(x, y)
    painter.scale(scale, scale)
    try:
        yield
    finally:
        painter.restore()
