"""The plates that name landmarks, and the banners of those that have no shape."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from hexdesk.grid.hexes import ORIGIN
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.graphics.images import decoded
from hexdesk.render.landscape.landmarks import PlacedLandmark
from hexdesk.render.markers.icons import draw_site_icon
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.rules.words import counted

_NAME, _WIDEST = 28, 430  # design pixels, as are all sizes here
_NOTE = 0.82  # of the size of the name above it
_GAP = 8
# Where a plate may go, from the best: how many tiers up, and how many of its widths aside.
_PLACES = sorted(
    product(range(7), (0, -0.45, 0.45, -1.05, 1.05)), key=lambda at: at[0] + 2.6 * abs(at[1])
)


class Plate(NamedTuple):
    title: str
    note: str
    px: int
    size: QSizeF


class Plates:
    """Lettering on plates, in a style's colours."""

    def __init__(self, painter: QPainter, style: MapStyle) -> None:
        self.painter, self.style = painter, style
        ground, text, trim = style.landscape.plates
        self.ground, self.text, self.trim = (
            translucent(ground, 1 if style.landscape.hatching else 0.9),
            QColor(text),
            QColor(trim),
        )

    def write(
        self, area: QRectF, text: str, face: Face, px: int, colour: QColor | None = None
    ) -> None:
        self.painter.setFont(map_font(face.suited_to(text), px))
        self.painter.setPen(colour or self.text)
        self.painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def plate(self, title: str, note: str, px: int, widest: float) -> Plate:
        lines, widths = [], []
        for text, face, size in (
            (title, Face.UNSPACED_REGION, px),
            (note, Face.SECRET, round(px * _NOTE)),
        ):
            metrics = QFontMetricsF(map_font(face.suited_to(text), size))
            line = " ".join(text[:200].split())
            lines.append(metrics.elidedText(line, Qt.TextElideMode.ElideRight, widest - px * 1.2))
            widths.append(metrics.horizontalAdvance(lines[-1]))
        return Plate(lines[0], lines[1], px, QSizeF(max(widths) + px * 1.2, px * 2.5))

    def draw(self, plate: Plate, area: QRectF) -> None:
        self.painter.setBrush(self.ground)
        self.painter.setPen(QPen(self.trim, 1.5))
        self.painter.drawRoundedRect(area, 7, 7)
        px = plate.px
        self.write(
            area.adjusted(0, px * 0.15, 0, -px * 1.05), plate.title, Face.UNSPACED_REGION, px
        )
        self.write(
            area.adjusted(0, px * 1.25, 0, -px * 0.2),
            plate.note,
            Face.SECRET,
            round(px * _NOTE),
            self.trim,
        )


def draw_names(
    plates: Plates, room: QRectF, landmarks: Sequence[PlacedLandmark], taken: Sequence[QRectF]
) -> None:
    for at in sorted(landmarks, key=lambda at: -at.distance):
        if at.bannered:
            _draw_banner(plates, at)
    named = place_names(plates, room, landmarks, taken)
    for anchor, _, area in named:
        end = QPointF(min(max(anchor.x(), area.left() + 12), area.right() - 12), area.bottom())
        for colour, width in ((translucent(plates.ground.name(), 0.45), 4.5), (plates.text, 1.8)):
            plates.painter.setPen(QPen(colour, width))
            plates.painter.setBrush(colour)
            plates.painter.drawLine(anchor, end)
            plates.painter.drawEllipse(anchor, 2.5, 2.5)
    for _, plate, area in named:
        plates.draw(plate, area)


def place_names(
    plates: Plates, room: QRectF, landmarks: Sequence[PlacedLandmark], taken: Sequence[QRectF]
) -> list[tuple[QPointF, Plate, QRectF]]:
    """The nearest choose first. A name for which there is no room waits until they turn."""
    bodies = (
        QRectF(at.foot.real - at.height / 2, at.foot.imag - at.height, at.height, at.height)
        for at in landmarks
    )
    used, named = [*taken, *bodies], []
    for landmark, foot, height, _ in sorted(landmarks, key=lambda at: at.distance):
        if not landmark.name:
            continue
        distance = ORIGIN.distance(landmark.hex)
        plate = plates.plate(
            landmark.name, counted(distance, "hex", "hexes") if distance else "here", _NAME, _WIDEST
        )
        anchor, (width, tall) = (
            QPointF(foot.real, foot.imag - height - 8),
            (plate.size.width(), plate.size.height()),
        )
        first = anchor.y() - (20 if height > 150 else 44)
        for tier, shift in _PLACES:
            left = anchor.x() - width / 2 + shift * width
            top = max(first - tall - tier * (tall + _GAP + 1), room.top())
            area = QRectF(min(max(left, room.left()), room.right() - width), top, width, tall)
            if not any(map(area.adjusted(-_GAP, -_GAP, _GAP, _GAP).intersects, used)):
                used.append(area)
                named.append((anchor, plate, area))
                break
    return named


def _draw_banner(plates: Plates, placed: PlacedLandmark) -> None:
    painter, style = plates.painter, plates.style
    painter.save()
    painter.translate(placed.foot.real, placed.foot.imag)
    painter.scale(placed.height / 100, placed.height / 100)
    painter.setPen(QPen(QColor(style.ink), 3.5, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(0, 0, 0, -100)
    painter.drawLine(-31, -94, 31, -94)
    painter.setPen(QPen(QColor(style.ink), 1.5))
    painter.setBrush(QColor(style.party))
    cloth = (-27, -93), (27, -93), (27, -24), (0, -37), (-27, -24)
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in cloth]))
    square = QRect(-22, -87, 44, 44)
    if placed.landmark.icon and (icon := decoded(placed.landmark.icon)):
        area = QRectF(
            QPointF(), icon.size().toSizeF().scaled(44, 44, Qt.AspectRatioMode.KeepAspectRatio)
        )
        area.moveCenter(QRectF(square).center())
        painter.drawImage(area, icon)
    else:
        draw_site_icon(painter, placed.landmark.kind, style.halo, square)
    painter.restore()
