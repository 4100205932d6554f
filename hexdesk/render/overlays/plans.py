"""What is drawn over a plan: rooms, and a brush's stroke."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen, QPolygonF

from hexdesk.grid.layout import Point
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.plans.outlines import path_of
from hexdesk.render.style.palette import HALO
from hexdesk.world.outlines import Outline


def draw_outline(
    overlay: Overlay, outline: Outline, colour: str, width: float, opacity: float
) -> None:
    camera, painter = overlay.camera, overlay.painter
    path = path_of(outline, camera.scale, -complex(*camera.to_screen(0, 0)))
    painter.fillPath(path, translucent(colour, opacity))
    painter.strokePath(path, QPen(translucent(HALO, 0.7), width + 2))
    painter.strokePath(path, QPen(QColor(colour), width))


def draw_stroke(overlay: Overlay, points: Sequence[Point], colour: str, radius: float) -> None:
    """What a round brush has covered so far, and its rim at the last point."""
    painter, line = overlay.painter, QPolygonF([overlay.point(at) for at in points])
    round_cap, round_join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.setPen(QPen(translucent(colour, 0.35), 2 * radius, c=round_cap, j=round_join))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolyline(line)
    for ink, width in ((translucent(HALO, 0.8), 3.5), (QColor(colour), 1.5)):
        painter.setPen(QPen(ink, width))
        painter.drawEllipse(overlay.point(points[-1]), radius, radius)
