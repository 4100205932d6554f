"""What is drawn over the map and changes too often to cache: selection, trails and previews."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from hexdesk.grid.grid import Box, Grid
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Hex, Ints
from hexdesk.grid.layout import Layout, Point
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import CLEAR, as_image, as_path
from hexdesk.render.graphics.colours import Pixels, premultiplied, translucent
from hexdesk.render.overlays.tags import tag_image, tick_image
from hexdesk.render.style.palette import HALO, INK
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.world.shapes import Shape, sampled

SELECTED = "#1769d1"  # no terrain, path or marker is this blue
SEXTANTS_FROM = 14  # pixels per map unit; below it spokes are clutter
_NUMBERS_FROM = 30
# Below this zoom, or with more edges, a shape's outline is found from its pixels, which is quicker.
_STROKED_FROM, _MOST_EDGES_STROKED = 8, 500
_MOST_SAMPLES = 900_000  # a larger view is tinted in blocks of pixels


class Overlay:
    """Draws on a view by map coordinates. Widths are logical pixels, the same at every zoom."""

    def __init__(self, painter: QPainter, camera: Camera, layout: Layout) -> None:
        self.painter, self.camera, self.layout = painter, camera, layout
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def point(self, at: Point) -> QPointF:
        return QPointF(*self.camera.to_screen(*at))

    def centre(self, place: Hex) -> QPointF:
        return self.point(self.layout.centre(*place))

    def reach(self) -> tuple[Hex, int]:
        """A hex, and a distance from it within which lies all that is in view."""
        box = self.camera.box
        middle = self.layout.hex_at((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        return middle, middle.distance(self.layout.hex_at(box.left, box.top)) + 3

    def shifted(self, offset: Hex) -> "Overlay":
        """An overlay that draws everything this many hexes away."""
        x, y = self.layout.centre(*offset)
        camera = self.camera.centred(self.camera.x - x, self.camera.y - y)
        return Overlay(self.painter, camera, self.layout)

    def _polygon(self, points: Iterable[Point]) -> QPolygonF:
        return QPolygonF([self.point(at) for at in points])

    def _pen(
        self, colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> None:
        round_cap, round_join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        self.painter.setPen(QPen(QColor(colour), width, style, round_cap, round_join))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def _tint(self, colour: str, opacity: float) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(translucent(colour, opacity))

    def fill(self, hexes: Iterable[Hex], colour: str, opacity: float, radius: float = 1) -> None:
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams show
        self._tint(colour, opacity)
        corners = self.layout.corners(ORIGIN, radius * self.camera.scale)
        shape = QPolygonF([QPointF(*corner) for corner in corners])
        for place in hexes:
            self.painter.drawConvexPolygon(shape.translated(self.centre(place)))
        self.painter.restore()

    def outline(self, hexes: Iterable[Hex], colour: str, width: float = 2) -> None:
        """The border of a set of hexes."""
        self.segments(_rim_ends(self.layout, set(hexes)), colour, width)

    def segments(self, ends: Iterable[Point], colour: str, width: float) -> None:
        """A haloed line between each two points."""
        points = [self.point(at) for at in ends]
        for ink, extra in ((translucent(HALO, 0.7), 2), (QColor(colour), 0)):
            self._pen(ink, width + extra)
            self.painter.drawLines(points)

    def loop(self, points: Sequence[Point], colour: str, width: float) -> None:
        self.segments(chain.from_iterable(pairwise([*points, points[0]])), colour, width)

    def badge(self, at: Point, icon: QIcon, opacity: float) -> None:
        """An icon, about as large as a site's marker."""
        side = min(max(0.62 * self.camera.scale, 18), 52)
        target = QRectF(0, 0, side, side)
        target.moveCenter(self.point(at))
        self.painter.setOpacity(opacity)
        icon.paint(self.painter, target.toRect())
        self.painter.setOpacity(1)

    def hairline(self, points: Sequence[Point], colour: str) -> None:
        """An open line, which stays quick however long it grows."""
        self._pen(colour, 0)
        self.painter.drawPolyline(self._polygon(points))

    def dot(self, at: Point, colour: str, radius: float = 4.5) -> None:
        self._pen(HALO, 1.5)
        self.painter.setBrush(QColor(colour))
        self.painter.drawEllipse(self.point(at), radius, radius)

    def shape(self, shape: Shape, colour: str, opacity: float, rim: str = "") -> None:
        """Tint and outline any number of hexes, at a cost that depends only on the view."""
        edges = shape.rim(self.camera.box) if self.camera.scale >= _STROKED_FROM else None
        stroked = edges is not None and len(edges[0]) <= _MOST_EDGES_STROKED
        if (opacity or not stroked) and (raster := self._raster(shape.grid, shape.mask)):
            inside, target = raster
            pixels = inside * premultiplied(colour, opacity)
            if not stroked:
                outer = _outermost(inside)
                pixels[_outermost(~inside)] = premultiplied(HALO, 0.9)
                pixels[outer | _outermost(inside & ~outer)] = premultiplied(rim or colour, 1)
            self.painter.drawImage(target, as_image(pixels, CLEAR))
        if edges and stroked:
            self.stroke(rim_path(self.layout, *edges), rim or colour)

    def stroke(self, path: QPainterPath, colour: str) -> None:
        """A haloed outline, from a path in map units."""
        scale = self.camera.scale
        path = QTransform(scale, 0, 0, scale, *self.camera.to_screen(0, 0)).map(path)
        for ink, width in ((translucent(HALO, 0.8), 4), (QColor(colour), 2)):
            self.painter.strokePath(path, QPen(ink, width, c=Qt.PenCapStyle.FlatCap))

    def fill_grid(self, grid: Grid, pixels: Pixels) -> None:
        """Fill each hex of a grid with its own premultiplied colour."""
        if raster := self._raster(grid, pixels):
            self.painter.drawImage(raster[1], as_image(raster[0], CLEAR))

    def _raster(self, grid: Grid, plane: NDArray[Any]) -> tuple[NDArray[Any], QRectF] | None:
        """The part of a per-hex array that is in view, and where it goes on the screen."""
        camera, box = self.camera, grid.box()
        margin = 4  # keeps a shape's cut edge out of sight, and its true edge in the raster
        view = QRectF(0, 0, camera.width, camera.height) & QRectF(
            self.point(box[:2]), self.point(box[2:])
        )
        if view.isEmpty():
            return None
        target = view.toAlignedRect().adjusted(-margin, -margin, margin, margin)
        step = math.ceil(math.sqrt(target.width() * target.height() / _MOST_SAMPLES))
        across = np.arange(target.left(), target.right(), step) + step / 2
        down = np.arange(target.top(), target.bottom(), step) + step / 2
        left, top = camera.to_map(0, 0)
        values = sampled(grid, plane, left + across / camera.scale, top + down / camera.scale)
        return values, QRectF(target.left(), target.top(), len(across) * step, len(down) * step)

    def callout(self, at: Point, text: str) -> None:
        """Plain words beside a point, kept within the view."""
        self.painter.setFont(map_font(Face.NUMBER, 13))
        words = QRectF(self.painter.fontMetrics().boundingRect(0, 0, 0, 0, 0, text))
        plate, anchor = words.adjusted(-9, -5, 9, 5), self.point(at)
        plate.moveTo(
            max(min(anchor.x() + 16, self.camera.width - plate.width() - 4), 4),
            max(min(anchor.y() - 14, self.camera.height - 4) - plate.height(), 4),
        )
        self._pen(HALO, 1)
        self.painter.setBrush(translucent(INK, 0.92))
        self.painter.drawRoundedRect(plate, 6, 6)
        self.painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

    def plate(self, at: QPointF, text: str, colour: str, widest: float) -> None:
        """A name on a small plate, centred on a point of the view and cut to a width."""
        self.painter.setFont(map_font(Face.NUMBER, 11))
        metrics = self.painter.fontMetrics()
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(widest))
        plate = QRectF(0, 0, metrics.horizontalAdvance(text) + 12, 17)
        plate.moveCenter(at)
        self._pen(HALO, 1)
        self.painter.setBrush(QColor(colour))
        self.painter.drawRoundedRect(plate, 8, 8)
        self.painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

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
        self._tint(colour, opacity)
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
        self._stamp(at, tick_image(colour, self.painter.device().devicePixelRatioF()))

    def tag(self, at: QPointF, text: str, colour: str) -> None:
        """One character on a small disc."""
        self._stamp(at, tag_image(text, colour, self.painter.device().devicePixelRatioF()))

    def _stamp(self, at: QPointF, image: QImage) -> None:
        ratio, half = image.devicePixelRatio(), image.width() / 2
        left, top = (round(along * ratio - half) / ratio for along in (at.x(), at.y()))
        self.painter.drawImage(QPointF(left, top), image)

    def trail(
        self, hexes: Sequence[Hex], colour: str, width: float, *, dotted: bool = False
    ) -> None:
        """A line through hexes, in segments: Qt strokes one long, self-crossing line slowly."""
        view = QRectF(0, 0, self.camera.width, self.camera.height)
        margin = 2 * self.camera.scale
        view.adjust(-margin, -margin, margin, margin)
        points = {place: self.centre(place) for place in hexes}
        steps = {(min(step), max(step)) for step in pairwise(hexes)}  # a way back is drawn once
        ends = [
            points[at] for step in sorted(steps) if view.contains(points[step[0]]) for at in step
        ]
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


def rim_path(layout: Layout, q: Ints, r: Ints, directions: Ints) -> QPainterPath:
    """The edges that `Shape.rim` gives, in map units."""
    x, y = layout.centre(q, r)
    angles = layout.angle(0) + (directions[:, None] + (-0.5, 0.5)) * math.tau / 6
    return as_path(np.add(x, 1j * y)[:, None] + np.exp(1j * angles))


def _rim_ends(layout: Layout, inside: set[Hex]) -> Iterator[Point]:
    """The two ends of each outer edge of a set of hexes."""
    for place in inside:
        outer = [side for side in DIRECTIONS if place.step(side) not in inside]
        corners = layout.corners(place) if outer else []
        yield from (corners[at % 6] for side in outer for at in (side - 1, side))


def _outermost(inside: NDArray[np.bool_]) -> NDArray[np.bool_]:
    rim = np.zeros_like(inside)
    rim[1:-1, 1:-1] = inside[1:-1, 1:-1] & ~(
        inside[:-2, 1:-1] & inside[2:, 1:-1] & inside[1:-1, :-2] & inside[1:-1, 2:]
    )
    return rim
