"""Map furniture: title, legend, scale bar and compass, which lie above and below the map."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.export.furniture.legend import LegendEntry, legend_of
from hexdesk.export.furniture.scale_and_compass import (
    COMPASS_SIDE,
    SCALE_HEIGHT,
    SCALE_WIDTH,
    draw_compass,
    draw_scale,
)
from hexdesk.export.furniture.text import advance, moved, write
from hexdesk.export.job import Options
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Box
from hexdesk.grid.layout import SQRT3
from hexdesk.render.annotations.sites import ALL_MARKERS_ZOOM
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face

# Lengths are in ems of the legend's text.
LEAST_WIDTH = 26
_TITLE_HEIGHT = 4.0
_GAP = 1.2
_ROW = 2.5
_LONGEST_NAME = 14


class Furniture:
    """Laid out for a `width`, with text `em` high, both in the painter's units.

    It needs `above` and `below` of room around the map, and a width of `LEAST_WIDTH` ems. What
    stands below is set smaller if it would need more than `most_below`. The legend leaves out
    what the map is too small to show at its `zoom`.
    """

    def __init__(
        self,
        scene: Scene,
        options: Options,
        box: Box,
        width: float,
        em: float,
        zoom: float = ALL_MARKERS_ZOOM,
        most_below: float = math.inf,
    ) -> None:
        self._ink, self._box, self._em, self._width = scene.style.ink, box, em, width
        if scene.is_plan:  # nothing is known of its scale, or of what its signs mean
            options = options.but(legend=False, scale=False, compass=False)
        self._title = one_line(options.title)
        self.above = _TITLE_HEIGHT * em if self._title else 0.0
        entries = legend_of(scene, box, zoom) if options.legend else []
        gap = min(_GAP * em, most_below / 4)
        while (footer := _Footer(scene, options, entries, width, em, gap)).height > most_below:
            em *= 0.92
        self._footer, self.below = footer, footer.height

    def draw(self, painter: QPainter, on_map: QRectF) -> None:
        """Centred on the rectangle in which the box of map is drawn, which gets a frame."""
        if not (self.above or self.below):
            return
        em, width = self._em, self._width
        with moved(painter, on_map.center().x(), on_map.top()):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            with moved(painter, -on_map.width() / 2, 0, em):
                self._draw_frame(painter, QRectF(0, 0, on_map.width() / em, on_map.height() / em))
            if self._title:
                size = min(2.3 * em, max(width / max(advance(self._title, Face.REGION), 1), em))
                at = -0.62j * self.above
                write(painter, self._title, Face.REGION, size, at, self._ink, room=width)
            painter.translate(-width / 2, on_map.height())
            self._footer.draw(painter, SQRT3 * on_map.width() / (self._box.right - self._box.left))

    def _draw_frame(self, painter: QPainter, inside: QRectF) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for out, weight in ((0.03, 0.06), (0.34, 0.16)):
            painter.setPen(QPen(QColor(self._ink), weight, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(inside.adjusted(-out, -out, out, out))


class _Footer:
    """The legend in columns. On a wide sheet scale and compass stand beside it, or else below."""

    def __init__(
        self,
        scene: Scene,
        options: Options,
        entries: list[LegendEntry],
        width: float,
        em: float,
        gap: float,
    ) -> None:
        self._scene, self._options, self._entries = scene, options, entries
        self._em, self._width, self._gap = em, width / em, gap
        scale, compass = options.scale * SCALE_HEIGHT, options.compass * COMPASS_SIDE
        self._stacked = scale + compass
        beside = entries and self._stacked and self._width >= 48
        self._side = (SCALE_WIDTH if scale else COMPASS_SIDE) + 2 * _GAP if beside else 0
        room = self._width - self._side
        names = (advance(entry.name, Face.PLACE) for entry in entries)
        least = min(max(names, default=0), _LONGEST_NAME) + _ROW + _GAP
        self._rows = math.ceil(len(entries) / max(room // least, 1))
        columns = math.ceil(len(entries) / max(self._rows, 1))
        self._column = min(room / max(columns, 1), least * 1.5)
        legend = self._rows * _ROW
        self._depth = max(legend, self._stacked) if beside else legend + max(scale, compass)
        self.height = self._depth and self._depth * em + gap

    def draw(self, painter: QPainter, hex_length: float) -> None:
        """From the origin. `hex_length` is from one hex's centre to the next, on the map."""
        painter.translate(0, self._gap)
        painter.scale(self._em, self._em)
        self._draw_legend(painter)
        style, miles = self._scene.style, self._scene.world.settings.miles_per_hex
        if self._side:
            left = self._width - self._side + _GAP
            painter.setPen(QPen(QColor(style.ink), 0.04))
            painter.drawLine(QPointF(left, 0.2), QPointF(left, self._depth))
            top, middle = (self._depth - self._stacked) / 2, (left + _GAP + self._width) / 2
            compass = middle, top + COMPASS_SIDE / 2
            scale = middle, top + self._stacked - SCALE_HEIGHT / 2
        else:
            level = (self._rows * _ROW + self._depth) / 2
            compass, scale = (self._width - COMPASS_SIDE / 2, level), (SCALE_WIDTH / 2, level)
        if self._options.compass:
            with moved(painter, *compass):
                draw_compass(painter, style)
        if self._options.scale:
            with moved(painter, *scale):
                draw_scale(painter, style, miles, hex_length / self._em)

    def _draw_legend(self, painter: QPainter) -> None:
        ink, room = self._scene.style.ink, self._column - _ROW - 0.6
        for index, entry in enumerate(self._entries):
            column, row = divmod(index, self._rows)
            x, y = column * self._column, (row + 0.5) * _ROW
            cell = QRectF(x, y - _ROW, self._column, 2 * _ROW)
            if painter.hasClipping() and not painter.clipBoundingRect().intersects(cell):
                continue  # on another band or page
            with moved(painter, x + 1.15, y, 1.15):
                entry.sample(painter)
            at = complex(x + _ROW + 0.3, y)
            size = min(max(room / max(advance(entry.name, Face.PLACE), 1), 0.75), 1)
            write(painter, entry.name, Face.PLACE, size, at, ink, room=room, centred=False)
