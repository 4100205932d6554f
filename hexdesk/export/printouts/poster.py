"""A map at a chosen size, tiled over pages that are trimmed and glued. Lengths are millimetres.

A page loses its left and top margins, and is laid on its neighbours up to their dashed lines.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from hexdesk.base.errors import Refusal
from hexdesk.export.furniture import Arrangement
from hexdesk.export.furniture.picture_layout import PictureLayout
from hexdesk.export.furniture.text import moved, write
from hexdesk.export.job import Options, Progress
from hexdesk.export.paper import MM_PER_INCH, printable_mm
from hexdesk.export.vector.drawing import MapDrawing, draw_map, print_zoom
from hexdesk.export.vector.symbols import Symbol, stamp
from hexdesk.export.vector.text import draw_text
from hexdesk.grid.layout import SQRT3
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import TextStyle

MAX_PAGES = 200
SMALLEST_HEX_MM = 1
_FINE = 100  # a `PictureLayout`'s pixels to the millimetre
_INK = "#222222"
_PAGE_NAME = TextStyle(Face.NUMBER, 40, _INK, 0.2, halo_colour="#ffffff")
_RULER = 100
_STEPS = (
    "1. Print at 100% or “actual size”. The bar below should be 100 mm long.",
    "2. Cut along the solid marks, to take off a page's left and top margins.",
    "3. Start with A1, row by row. Glue each cut edge up to the dashed line beneath it.",
)


class Poster:
    """A `Printout` of an overview, then the tiles. `hex_mm` is from flat to flat."""

    def __init__(
        self, scene: Scene, options: Options, hex_mm: float, papers: Sequence[QSizeF]
    ) -> None:
        if hex_mm < SMALLEST_HEX_MM:
            raise Refusal(f"a poster's hexes must be at least {SMALLEST_HEX_MM} mm across")
        self._scale = hex_mm / SQRT3
        hex_size = min(self._scale * scene.world.grid.hex_size[0] * _FINE, 1e12)
        self._layout = layout = PictureLayout(
            scene, options.but(width=None, hex_size=hex_size), _FINE
        )
        self._scene, self._overlap = scene, options.overlap_mm
        self._size = QSizeF(layout.width / _FINE, layout.height / _FINE)
        self._map = QTransform.fromScale(1 / _FINE, 1 / _FINE).mapRect(layout.map)
        self.paper = min(papers, key=lambda paper: math.prod(self._tiling(paper)))
        self._room = printable_mm(self.paper)
        self._columns, self._rows = self._tiling(self.paper)
        tiles = self._columns * self._rows
        if tiles > MAX_PAGES:
            raise Refusal(
                f"the poster would take {tiles:,} pages, and the limit is {MAX_PAGES}; "
                "choose smaller hexes or a part of the map"
            )
        self.count = tiles + (tiles > 1)
        scene = replace(scene, covered=layout.covered())
        self.drawing = MapDrawing(scene, layout.box, print_zoom(self._scale / MM_PER_INCH))

    def _tiling(self, paper: QSizeF) -> tuple[int, int]:
        room, overlap = printable_mm(paper), self._overlap
        if min(room.width(), room.height()) < overlap + 20:
            raise Refusal(f"this paper is too small for pages that overlap by {overlap:g} mm")
        sides = (self._size.width(), room.width()), (self._size.height(), room.height())
        columns, rows = (math.ceil((whole - overlap) / (page - overlap)) for whole, page in sides)
        return max(columns, 1), max(rows, 1)

    def _tile(self, row: int, column: int) -> QRectF:
        """The part of the poster that a page shows."""
        room, overlap = self._room, self._overlap
        corner = QPointF(column * (room.width() - overlap), row * (room.height() - overlap))
        return QRectF(corner, room.size()) & QRectF(QPointF(), self._size)

    def draw_page(self, painter: QPainter, index: int, progress: Progress) -> None:
        if self.count > 1 and not index:
            self._draw_overview(painter, progress)
            return
        row, column = divmod(max(index - 1, 0), self._columns)
        tile = self._tile(row, column)
        painter.save()
        try:
            painter.translate(self._room.topLeft() - tile.topLeft())
            painter.setClipRect(tile)
            if not self._map.contains(tile):
                self._draw_furniture(painter)
            self.drawing.draw(painter, self._map, tile, progress)
            self._draw_ornaments(painter)
        finally:
            painter.restore()
        if self.count > 1:
            self._draw_marks(painter, row, column, QRectF(self._room.topLeft(), tile.size()))

    def _draw_furniture(self, painter: QPainter) -> None:
        """As a symbol, so that a PDF holds the legend once and not on every page."""
        if (layout := self._layout).furnished:
            reach = max(layout.width, layout.height)
            symbol = Symbol(layout, "furniture", reach, layout.draw_furniture)
            stamp(painter, [(symbol, 1 / _FINE, 0)])

    def _draw_ornaments(self, painter: QPainter) -> None:
        if (layout := self._layout).has_ornaments_on_map:
            reach = max(layout.width, layout.height)
            symbol = Symbol((layout, "on the map"), "ornaments", reach, layout.draw_ornaments)
            stamp(painter, [(symbol, 1 / _FINE, 0)])

    def arrangement(self) -> Arrangement:
        whole = self._overview if self.count > 1 else QRectF(self._room.topLeft(), self._size)
        shown = self._layout.arrangement().scaled(whole.width() / self._layout.width)
        shift = QTransform.fromTranslate(whole.x(), whole.y())
        return shown._replace(transform=shown.transform * shift)

    @property
    def _overview(self) -> QRectF:
        """Where the first page shows the whole poster."""
        free = self._room.adjusted(0, 20, 0, -30)
        small = QRectF(
            QPointF(), self._size.scaled(free.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        small.moveCenter(free.center())
        return small

    def _draw_marks(self, painter: QPainter, row: int, column: int, shown: QRectF) -> None:
        """Only the dashed lines are on the map, where the next page will hide them."""
        left, top, right, bottom = shown.left(), shown.top(), shown.right(), shown.bottom()
        painter.setPen(QPen(QColor(_INK), 0.15))
        for near, far in ((top - 1, top - 6), (bottom + 1, bottom + 6)) if column else ():
            painter.drawLine(QLineF(left, near, left, far))
        for near, far in ((left - 1, left - 6), (right + 1, right + 6)) if row else ():
            painter.drawLine(QLineF(near, top, far, top))

        joins, notes = [], [f"Page {_name(row, column)}"]
        if column + 1 < self._columns:
            x = right - self._overlap + 0.15
            joins.append(QLineF(x, top, x, bottom + 6))
            notes.append(f"{_name(row, column + 1)} goes to the right")
        if row + 1 < self._rows:
            y = bottom - self._overlap + 0.15
            joins.append(QLineF(left, y, right + 6, y))
            notes.append(f"{_name(row + 1, column)} goes below")
        for colour, dashes in (("#ffffff", Qt.PenStyle.SolidLine), (_INK, Qt.PenStyle.DashLine)):
            painter.setPen(QPen(QColor(colour), 0.25, dashes, Qt.PenCapStyle.FlatCap))
            for line in joins:
                painter.drawLine(line)
        _write(painter, "  ·  ".join(notes), left + 3, self._room.bottom() + 3, 2.6)

    def _draw_overview(self, painter: QPainter, progress: Progress) -> None:
        room, size = self._room, self._size
        _write(painter, "How the pages fit together", room.left(), room.top() + 4, 7, Face.PLACE)
        wide, high = (side * self._scale for side in self._scene.world.grid.hex_size)
        facts = (
            f"{self.count - 1} pages, {self._columns} across and {self._rows} down, make "
            f"{size.width():,.0f} × {size.height():,.0f} mm. "
            f"A hex is {wide:.1f} mm wide and {high:.1f} mm high."
        )
        _write(painter, facts, room.left(), room.top() + 13, 3.2)
        for line, step in enumerate(_STEPS):
            _write(painter, step, room.left(), room.bottom() - 22 + 5.5 * line, 3.2)
        painter.setPen(QPen(QColor(_INK), 0.15))
        for part in range(10):
            painter.setBrush(QColor("#ffffff" if part % 2 else _INK))
            length = _RULER / 10
            painter.drawRect(QRectF(room.left() + part * length, room.bottom() - 4, length, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)

        small = self._overview
        shrink = small.width() / size.width()
        painter.translate(small.topLeft())
        painter.scale(shrink, shrink)
        self._draw_furniture(painter)
        hidden = self._scene.hidden | {"names", "grid"}
        plain = replace(self._scene, numbers=False, hidden=hidden)
        draw_map(painter, plain, self._layout.box, self._map, progress)
        self._draw_ornaments(painter)
        painter.setPen(QPen(QColor(_INK), 0.35 / shrink))
        em = min(6 / shrink, room.width() / 4)
        for row in range(self._rows):
            for column in range(self._columns):
                # What the next pages leave in view.
                hidden_x = self._overlap * (column + 1 < self._columns)
                hidden_y = self._overlap * (row + 1 < self._rows)
                tile = self._tile(row, column).adjusted(0, 0, -hidden_x, -hidden_y)
                painter.drawRect(tile)
                with moved(painter, tile.center().x(), tile.center().y(), em / _PAGE_NAME.px):
                    draw_text(painter, _name(row, column), _PAGE_NAME, 0)


def _name(row: int, column: int) -> str:
    """Rows run from A to Z, then from AA."""
    lap, letter = divmod(row, len(ascii_uppercase))
    return f"{ascii_uppercase[lap - 1] if lap else ''}{ascii_uppercase[letter]}{column + 1}"


def _write(
    painter: QPainter, text: str, x: float, y: float, em: float, face: Face = Face.FINE_NUMBER
) -> None:
    write(painter, text, face, em, complex(x, y), _INK, centred=False)
