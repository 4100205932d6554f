"""What is drawn over the map and changes too often to cache: selection, trails and previews."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import DIRECTIONS, Hex
from hexdesk.grid.layout import Layout, Point
from hexdesk.render.camera import Camera
from hexdesk.render.fonts import Face, map_font
from hexdesk.render.palette import HALO, translucent

SEXTANTS_FROM = 14  # pixels per map unit; below it spokes are clutter
_NUMBERS_FROM = 30


class Overlay:
    """Draws in logical pixels, so lines keep their width at every zoom."""

    def __init__(self, painter: QPainter, camera: Camera, layout: Layout) -> None:
        self.painter, self.camera, self.layout = painter, camera, layout
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def point(self, at: Point) -> QPointF:
        return QPointF(*self.camera.to_screen(*at))

    def centre(self, place: Hex) -> QPointF:
        return self.point(self.layout.centre(*place))

    def _polygon(self, points: Iterable[Point]) -> QPolygonF:
        return QPolygonF([self.point(at) for at in points])

    def _pen(
        self, colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> None:
        round_cap, round_join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        self.painter.setPen(QPen(QColor(colour), width, style, round_cap, round_join))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def _wash(self, colour: str, opacity: float) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(translucent(colour, opacity))

    def fill(self, hexes: Iterable[Hex], colour: str, opacity: float, radius: float = 1) -> None:
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams show
        self._wash(colour, opacity)
        shape = self._polygon(self.layout.corners(Hex(0, 0), radius))
        shape.translate(-self.centre(Hex(0, 0)))
        for place in hexes:
            self.painter.drawConvexPolygon(shape.translated(self.centre(place)))
        self.painter.restore()

    def outline(self, hexes: Iterable[Hex], colour: str, width: float = 2) -> None:
        """The border of a set of hexes."""
        inside, ends = set(hexes), []
        for place in inside:
            outer = [side for side in DIRECTIONS if place.step(side) not in inside]
            corners = self.layout.corners(place) if outer else []
            ends += [self.point(corners[at % 6]) for side in outer for at in (side - 1, side)]
        for ink, extra in ((translucent(HALO, 0.7), 2), (QColor(colour), 0)):
            self._pen(ink, width + extra)
            self.painter.drawLines(ends)

    def ring(
        self, place: Hex, colour: str, radius: float, width: float, *, dashed: bool = False
    ) -> None:
        self._pen(translucent(HALO, 0.85), width + 2)
        self.painter.drawEllipse(self.centre(place), radius, radius)
        self._pen(colour, width, Qt.PenStyle.DotLine if dashed else Qt.PenStyle.SolidLine)
        self.painter.drawEllipse(self.centre(place), radius, radius)

    def sextants(self, place: Hex, colour: str, *, numbered: bool) -> None:
        if self.camera.scale < SEXTANTS_FROM:
            return
        self._pen(translucent(colour, 0.75), 1)
        for inner, outer in zip(
            self.layout.corners(place, 0.3), self.layout.corners(place), strict=True
        ):
            self.painter.drawLine(self.point(inner), self.point(outer))
        if numbered and self.camera.scale >= _NUMBERS_FROM:
            for sextant in DIRECTIONS:
                at = self.layout.toward(place, sextant, 0.87 + 4 / self.camera.scale)
                self.tag(self.point(at), str(sextant), colour)

    def wedge(self, place: Hex, sextant: int | None, colour: str, opacity: float) -> None:
        """Tint one sextant, or the centre."""
        self._wash(colour, opacity)
        inner = self.layout.corners(place, 0.3)
        if sextant is None:
            self.painter.drawPolygon(self._polygon(inner))
        else:
            outer, first, second = self.layout.corners(place), sextant - 1, sextant % 6
            self.painter.drawPolygon(
                self._polygon([inner[first], outer[first], outer[second], inner[second]])
            )

    def edge_marks(self, sextants: Iterable[tuple[Hex, int]], radius: float, colour: str) -> None:
        """A short bar across each sextant, `radius` from its hex's centre."""
        ends = [
            self.point(self.layout.toward(place, sextant + side, radius))
            for place, sextant in sextants
            for side in (-0.26, 0.26)
        ]
        for ink, width in ((HALO, 4), (colour, 2)):
            self._pen(ink, width)
            self.painter.drawLines(ends)

    def tick(self, at: QPointF, colour: str) -> None:
        self._pen(HALO, 1.3)
        self.painter.setBrush(QColor(colour))
        self.painter.drawEllipse(at, 4.8, 4.8)
        self.painter.drawPolyline([at + QPointF(*by) for by in ((-2, 0), (-0.6, 1.7), (2, -1.6))])

    def tag(self, at: QPointF, text: str, colour: str) -> None:
        """One character on a small disc."""
        self._pen(HALO, 1)
        self.painter.setBrush(QColor(colour))
        self.painter.drawEllipse(at, 7, 7)
        self.painter.setFont(map_font(Face.NUMBER, 10))
        self.painter.drawText(
            QRectF(at.x() - 7, at.y() - 7, 14, 14), Qt.AlignmentFlag.AlignCenter, text
        )

    def trail(
        self, hexes: Sequence[Hex], colour: str, width: float, *, dotted: bool = False
    ) -> None:
        """Segment by segment: Qt strokes one long, self-crossing line far more slowly."""
        view = QRectF(0, 0, self.camera.width, self.camera.height)
        margin = 2 * self.camera.scale
        view.adjust(-margin, -margin, margin, margin)
        points = [self.centre(place) for place in hexes]
        ends = [end for pair in pairwise(points) if view.contains(pair[0]) for end in pair]
        if not dotted:
            self._pen(HALO, width + 2)
            self.painter.drawLines(ends)
        self._pen(colour, width, Qt.PenStyle.DotLine if dotted else Qt.PenStyle.SolidLine)
        self.painter.drawLines(ends)

    def frame(self, box: Box, colour: str) -> None:
        rectangle = QRectF(self.point(box[:2]), self.point(box[2:]))
        for ink, width in ((HALO, 4), (colour, 2)):
            self._pen(ink, width)
            self.painter.drawRect(rectangle)
