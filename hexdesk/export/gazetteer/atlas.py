"""The gazetteer's maps: the whole on one page, then sheets on which numbers can be read."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.campaign.pages.page import PageId
from hexdesk.export.extent import cut_out, map_box, shown_area
from hexdesk.export.furniture import Furniture
from hexdesk.export.gazetteer.entries import anchor_of
from hexdesk.export.gazetteer.key import KeySection
from hexdesk.export.job import Options
from hexdesk.export.paper import on_paper
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.book import Book
from hexdesk.export.vector.drawing import FULL_ZOOM, MapDrawing, draw_map
from hexdesk.grid.grid import Area, Box, Grid
from hexdesk.grid.hexes import Hex
from hexdesk.render.geometry.hexagons import pitch
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import HALO, INK
from hexdesk.render.text.fonts import Face
from hexdesk.world.plans import point_of
from hexdesk.world.world import Layer

MOST_SHEETS = 250

# Dots to a map unit. At the least, a hex is 11 mm across.
_LEAST_SCALE, _MOST_SCALE = 23.5, 70
_SURROUND = 1.1  # map units of the next sheet that each one shows
_CAPTION, _FOOTNOTE = 34, 26
_FURNISHED = Options(legend=True, scale=True, compass=True)
_LEGEND_EM, _LEGEND_SHARE = 11, 0.4
_RIGHT, _CENTRE = Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter

Cell = tuple[int, int]  # a sheet's row and column in the atlas


class Atlas:
    """Divides the map into sheets. `height` is the whole map's room. A keyed hex is a link."""

    def __init__(
        self,
        scene: Scene,
        part: Area | None,
        book: Book,
        key: KeySection,
        height: float,
        *,
        sheets: bool,
    ) -> None:
        self._scene, self._grid = on_paper(scene), scene.world.grid
        self._box = box = map_box(scene, part)
        self._page, width = book.body.size(), book.body.width()
        most = height * _LEGEND_SHARE
        self._furniture = Furniture(
            self._scene, _FURNISHED, box, width - 10, _LEGEND_EM, 5, most_below=most
        )
        self._height, self._key = height, key
        self._scale = _fit(box, width - 10, height - self._furniture.below - 10)
        self._room = QSizeF(width, book.body.height() - _CAPTION - _FOOTNOTE - 1)
        self._keyed = sorted(key.hexes)

        area = shown_area(scene, part)
        across, down = pitch(self._grid)
        self._lefts = _starts(area.left, area.right, self._room.width(), across)
        self._tops = _starts(area.top, area.bottom, self._room.height(), down)
        in_sheets = sheets and self._scale < _LEAST_SCALE and not scene.is_plan
        self._areas = self._worth_printing() if in_sheets else {}
        self.too_large = len(self._areas) > MOST_SHEETS
        if self.too_large:
            self._areas = {}
        self._numbers = {cell: number for number, cell in enumerate(self._areas, 1)}

    def _worth_printing(self) -> dict[Cell, Area]:
        """Those with land, or with a hex of the key. A map without land gets every painted one."""
        world, keyed = self._scene.world, set(map(self._cell, self._keyed))
        terrain = world.layers[Layer.TERRAIN]
        land = (terrain > 0) & (world.terrain_table("water")[terrain] == 0)
        ground = land if land.any() else terrain
        rows, columns = (enumerate(pairwise(starts)) for starts in (self._tops, self._lefts))
        areas = {
            (row, column): Area(left, top, beyond - 1, below - 1)
            for (row, (top, below)), (column, (left, beyond)) in product(rows, columns)
        }
        return {
            cell: area
            for cell, area in areas.items()
            if cell in keyed or cut_out(world, ground, area).any()
        }

    def _cell(self, place: Hex) -> Cell:
        column, row = self._grid.to_offset(*place)
        return bisect_right(self._tops, row) - 1, bisect_right(self._lefts, column) - 1

    def sheet_of(self, place: Hex) -> int | None:
        return self._numbers.get(self._cell(place))

    def overview(self) -> Block:
        down = (self._box.bottom - self._box.top) * self._scale + self._furniture.below + 10
        block = Block(above=16, least_height=min(down, self._height), drawing=self._draw_overview)
        block.links = self._overview_links
        return block

    def _overview_links(self, room: QRectF) -> Iterator[tuple[QRectF, str]]:
        """Hexes too small to read lead to their sheet."""
        target = _target(self._box, self._scale, _under(room, 5))
        if not self._areas:
            return self._links(self._box, self._scale, 5, self._keyed, room)
        return ((self._frame(target, cell), self._anchor(cell)) for cell in self._areas)

    def _anchor(self, cell: Cell) -> str:
        return f"sheet:{self._scene.world.id}:{self._numbers[cell]}"

    def _links(
        self, box: Box, scale: float, down: float, keyed: Sequence[Hex], room: QRectF
    ) -> Iterator[tuple[QRectF, str]]:
        target, world = _target(box, scale, _under(room, down)), self._scene.world
        marks = [(point_of(self._grid, site), page) for page, site in self._key.elsewhere]
        if self._scene.is_plan:
            pins = (pin for place in keyed for pin in self._key.sites[place])
            marks += ((point_of(self._grid, site), page) for page, site in pins)
        else:
            marks += ((self._grid.centre(*at), PageId.of_hex(world.id, at)) for at in keyed)
        reach = QPointF(1, 1) * (11 if self._scene.is_plan else 0.75 * scale)
        for (x, y), page in marks:
            if target.contains(at := target.topLeft() + QPointF(x - box.left, y - box.top) * scale):
                yield QRectF(at - reach, at + reach), anchor_of(page)

    def sheets(self) -> list[Block]:
        """All at one scale, so that they can be laid side by side."""
        boxes = {cell: _grown(self._grid.box(area)) for cell, area in self._areas.items()}
        room = self._room.width(), self._room.height()
        scale = min((_fit(box, *room) for box in boxes.values()), default=0)
        keyed: dict[Cell, list[Hex]] = {cell: [] for cell in boxes}
        for place in self._keyed if boxes else ():
            keyed[self._cell(place)].append(place)
        return [
            Block(
                least_height=self._page.height() - 1,
                drawing=partial(self._draw_sheet, cell, box, scale, keyed[cell]),
                running_head=f"Map {self._numbers[cell]}",
                anchors=(self._anchor(cell),),
                links=partial(self._links, box, scale, _CAPTION, keyed[cell]),
            )
            for cell, box in boxes.items()
        ]

    def _draw_map(
        self, painter: QPainter, box: Box, scale: float, top: QPointF, keyed: Sequence[Hex]
    ) -> QRectF:
        """`top` is the middle of its top edge."""
        target = _target(box, scale, top)
        if scale < _LEAST_SCALE:
            draw_map(painter, self._scene, box, target)
        else:  # with less detail than the paper could take, and so with larger hex numbers
            MapDrawing(self._scene, box, min(scale, FULL_ZOOM)).draw(painter, target)
        if (
            self._scene.for_players and not self._scene.is_plan
        ):  # their map has no numbers, and the key needs some
            for place in keyed:
                x, y = self._grid.centre(*place)
                at = target.topLeft() + QPointF(x - box.left, y - box.top - 0.72) * scale
                number = self._grid.number(place)
                _draw_plate(painter, at, number, 9, INK, translucent(HALO, 0.85))
        return target

    def _draw_overview(self, painter: QPainter, room: QRectF) -> None:
        box, top = self._box, _under(room, 5)
        keyed = self._keyed if self._scale >= _LEAST_SCALE else ()
        target = self._draw_map(painter, box, self._scale, top, keyed)
        self._furniture.draw(painter, target)
        painter.setClipRect(target)
        for cell in self._areas:
            frame = self._frame(target, cell)
            painter.setPen(QPen(translucent(style.ACCENT, 0.8), 0.9))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(frame)
            px = 12 if frame.width() > 70 else 8
            at = (frame & target).topLeft() + QPointF(1.3, 1) * px
            _draw_plate(painter, at, str(self._numbers[cell]), px, "white", QColor(style.ACCENT))

    def _frame(self, target: QRectF, cell: Cell) -> QRectF:
        """On the whole map: up to the corner of the next sheet, so that neighbours share a line."""
        area, box = self._areas[cell], self._box
        left, high = self._grid.box(area)[:2]
        onward = Area(area.right + 1, area.bottom + 1, area.right + 2, area.bottom + 2)
        right, low = self._grid.box(onward)[:2]
        corners = (QPointF(x - box.left, y - box.top) for x, y in ((left, high), (right, low)))
        return QRectF(*(target.topLeft() + corner * self._scale for corner in corners))

    def _draw_sheet(
        self, cell: Cell, box: Box, scale: float, keyed: list[Hex], painter: QPainter, room: QRectF
    ) -> None:
        top = _under(room, _CAPTION)
        target = self._draw_map(painter, box, scale, top, keyed)
        style.frame(painter, target)
        wide = max(target.width(), 460)
        head = QRectF(top.x() - wide / 2, room.top(), wide, _CAPTION - 8)
        style.write(painter, head, f"Map {self._numbers[cell]}", Face.PLACE, 23, style.ACCENT)
        hexes = f"Hexes {Grid.covering(self._grid, self._areas[cell]).span}"
        style.write(painter, head, hexes, Face.FINE_NUMBER, 12, style.MUTED, _RIGHT)
        row, column = cell
        beside = {
            "north": (row - 1, column),
            "west": (row, column - 1),
            "east": (row, column + 1),
            "south": (row + 1, column),
        }
        onward = (
            f"To the {side}, map {self._numbers[other]}."
            for side, other in beside.items()
            if other in self._numbers
        )
        foot = QRectF(head.left(), target.bottom() + 4, wide, _FOOTNOTE - 4)
        style.write(painter, foot, "  ".join(onward), Face.SECRET, 15, style.MUTED, _CENTRE)


def _under(room: QRectF, down: float) -> QPointF:
    return QPointF(room.center().x(), room.top() + down)


def _target(box: Box, scale: float, top: QPointF) -> QRectF:
    size = QSizeF(box.right - box.left, box.bottom - box.top) * scale
    return QRectF(top - QPointF(size.width() / 2, 0), size)


def _starts(first: int, last: int, dots: float, step: float) -> list[int]:
    """The first line of each sheet, and one past the end. Sheets come out equal."""
    lines, most = last - first + 1, int((dots / _LEAST_SCALE - 2 * _SURROUND - 1) / step)
    sheets = math.ceil(lines / most)
    return [first + lines * at // sheets for at in range(sheets + 1)]


def _grown(box: Box) -> Box:
    left, top, right, bottom = box
    return Box(left - _SURROUND, top - _SURROUND, right + _SURROUND, bottom + _SURROUND)


def _fit(box: Box, width: float, height: float) -> float:
    return min(width / (box.right - box.left), height / (box.bottom - box.top), _MOST_SCALE)


def _draw_plate(
    painter: QPainter, centre: QPointF, words: str, px: int, ink: str, plate: QColor
) -> None:
    box = QRectF(0, 0, (0.68 * len(words) + 0.8) * px, 1.35 * px)
    box.moveCenter(centre)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(plate)
    painter.drawRoundedRect(box, 2.5, 2.5)
    style.write(painter, box, words, Face.NUMBER, px, ink, _CENTRE)
