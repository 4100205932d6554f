"""The legend's columns, and the panel under the map. Lengths are ems."""

import math
from collections.abc import Set

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.export.furniture.cartouches import PANEL_MARGIN, draw_panel
from hexdesk.export.furniture.compass import COMPASS_SIDE, draw_compass
from hexdesk.export.furniture.legend import LegendEntry
from hexdesk.export.furniture.scale_bar import SCALE_HEIGHT, SCALE_WIDTH, draw_scale
from hexdesk.export.furniture.shapes import around, both_sides, lines, paint, polygon
from hexdesk.export.furniture.text import advance, moved, write
from hexdesk.render.scene import Scene
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.palette import is_light_on_dark
from hexdesk.render.text.fonts import Face

_GAP = 1.2
_ROW = 2.4
_HEADING = 2.2
_LONGEST_NAME = 14
_WIDE = 48  # a footer in which scale and compass stand beside the legend


class LegendColumns:
    """Entries under a heading, in as many columns as fit a width."""

    def __init__(self, entries: list[LegendEntry], style: MapStyle, width: float) -> None:
        self._entries, self._style, self._face = entries, style, Face.PLACE.in_style(style)
        least = _column_width(entries, style)
        self._rows = math.ceil(len(entries) / max((width + 1e-6) // least, 1))
        self._column = width / math.ceil(len(entries) / self._rows)
        self.size = complex(width, self._rows * _ROW + _HEADING)

    @classmethod
    def upright(cls, entries: list[LegendEntry], style: MapStyle, shape: float) -> "LegendColumns":
        """A good deal narrower than a map whose width is `shape` times its height."""
        column = _column_width(entries, style)
        columns = max(round(math.sqrt(len(entries) * _ROW * shape / 2.4 / column)), 1)
        return cls(entries, style, columns * column)

    def draw(self, painter: QPainter) -> None:
        """Around the origin."""
        half, room = self.size / 2, self._column - _ROW - 1
        with moved(painter, 0, _HEADING * 0.36 - half.imag):
            self._draw_heading(painter, half.real)
        for index, entry in enumerate(self._entries):
            column, row = divmod(index, self._rows)
            x, y = column * self._column - half.real, (row + 0.5) * _ROW + _HEADING - half.imag
            cell = QRectF(x, y - _ROW, self._column, 2 * _ROW)
            if painter.hasClipping() and not painter.clipBoundingRect().intersects(cell):
                continue  # on another band or page
            with moved(painter, x + 1.3, y, 1.15):
                entry.sample(painter)
            at, ink = complex(x + _ROW + 0.45, y), self._style.ink
            size = min(max(room / max(advance(entry.name, self._face), 1), 0.75), 1)
            write(painter, entry.name, self._face, size, at, ink, room=room, centred=False)

    def _draw_heading(self, painter: QPainter, half: float) -> None:
        face, ornaments = Face.REGION.in_style(self._style), self._style.ornaments
        write(painter, "Legend", face, 1.1, face.spacing / 2, ornaments.accent)
        if (start := advance("Legend", face) * 0.55 + 0.7) < half - 0.5:
            for _ in both_sides(painter):
                paint(painter, lines((start, half - 0.2)), None, ornaments.trim, 0.06)
                paint(painter, polygon(*around(4, 0.22, 0, start)), ornaments.accent)


def _column_width(entries: list[LegendEntry], style: MapStyle) -> float:
    names = (advance(entry.name, Face.PLACE.in_style(style)) for entry in entries)
    # The longest names are set a little smaller, so that they do not widen every column.
    return min(max(*names, 5), _LONGEST_NAME) * 0.85 + _ROW + 1.2


class Footer:
    """On a wide sheet scale and compass stand beside the legend, or else below it.

    `names` are the ornaments in the margin, and `boxes` says where they are from its corner.
    """

    def __init__(
        self, scene: Scene, entries: list[LegendEntry], names: Set[str], width: float
    ) -> None:
        self._scene, self._width = scene, width
        self.boxes: dict[str, QRectF] = {}
        sizes = {"compass": COMPASS_SIDE * (1 + 1j), "scale": complex(SCALE_WIDTH, SCALE_HEIGHT)}
        sizes = {name: size for name, size in sizes.items() if name in names}
        # Light ink needs a ground of its own on a printed page.
        self._panelled = bool(entries or (sizes and is_light_on_dark(scene.style)))
        margin = PANEL_MARGIN * self._panelled
        beside = bool(entries and sizes and width >= _WIDE)
        side = max(size.real for size in sizes.values()) + 2 * _GAP if beside else 0
        room = width - 2 * margin - side
        self._legend = LegendColumns(entries, scene.style, room) if entries else None
        depth = self._legend.size.imag if self._legend else 0
        if self._legend:
            self.boxes["legend"] = QRectF(margin, margin, room, depth)
        if beside:
            stacked = sum(size.imag for size in sizes.values())
            depth = max(depth, stacked)
            top = margin + (depth - stacked) / 2
            for name, size in sizes.items():
                left = width - margin - (side + size.real) / 2
                self.boxes[name] = QRectF(left, top, size.real, size.imag)
                top += size.imag
        elif sizes:
            row = max(size.imag for size in sizes.values())
            left = (width + sum(size.real + _GAP for size in sizes.values()) - _GAP) / 2
            for name, size in sizes.items():
                top, left = margin + depth + (row - size.imag) / 2, left - size.real
                self.boxes[name] = QRectF(left, top, size.real, size.imag)
                left -= _GAP
            depth += row
        self.height = depth + 2 * margin

    def draw(self, painter: QPainter, hex_ems: float) -> None:
        """From the origin. `hex_ems` is from one hex's centre to the next, on the map."""
        style, miles = self._scene.style, self._scene.world.settings.miles_per_hex
        if self._panelled:
            with moved(painter, self._width / 2, self.height / 2):
                draw_panel(painter, style, complex(self._width, self.height))
        for name, box in self.boxes.items():
            with moved(painter, box.center().x(), box.center().y()):
                if name == "compass":
                    draw_compass(painter, style)
                elif name == "scale":
                    draw_scale(painter, style, miles, hex_ems)
                elif self._legend:
                    self._legend.draw(painter)
