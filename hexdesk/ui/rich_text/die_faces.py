"""Pictures of dice."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexdesk.render.text.fonts import Face, map_font

DIE_SIZE = 18
_PIPS = {1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi"}  # cells of a 3 x 3 grid


@lru_cache(maxsize=256)
def die_face(dark: bool, sides: int, face: int, ratio: float) -> QImage:
    body, ink = ("#3a332b", "#fffaf0") if dark else ("#fffaf0", "#2b2620")
    width = max(DIE_SIZE, 7 * len(str(face)) + 6)
    image = QImage(
        round(width * ratio), round(DIE_SIZE * ratio), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    outline = QRectF(0.5, 0.5, width - 1, DIE_SIZE - 1)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#857b6b"), 1))
        painter.setBrush(QColor(body))
        painter.drawRoundedRect(outline, 4, 4)
        if sides == 6:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
            for cell in _PIPS[face]:
                down, across = divmod(ord(cell) - ord("a"), 3)
                painter.drawEllipse(QPointF(5 + 4 * across, 5 + 4 * down), 1.6, 1.6)
        else:
            painter.setPen(QColor(ink))
            painter.setFont(map_font(Face.NUMBER, 11))
            painter.drawText(outline, Qt.AlignmentFlag.AlignCenter, str(face))
    return image
