"""The size of a picture, which unlike a page grows to fit its map and furniture."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QTransform

from hexdesk.export.extent import map_box
from hexdesk.export.furniture import FRAME, LEAST_WIDTH, Arrangement, Furniture
from hexdesk.export.furniture.text import moved
from hexdesk.export.job import Options
from hexdesk.grid.grid import Box
from hexdesk.render.scene import Scene
from hexdesk.world.outlines import PIXELS_PER_UNIT

_USUAL_HEX_PIXELS = 128
_USUAL_LONGEST_SIDE = 6000
_LEAST_PLAN_SIDE = 2000
_SMALLEST_EM = 0.3  # map units, about the size of a site's name
_SMALL_MAP, _GROWTH = 23, 0.8  # past that many units text grows, but more slowly than the map
_MARGIN, _PRINTED_MARGIN = 1.3, 0.1  # ems; paper has margins of its own
_PRINTED_FRAME = 8  # millimetres, at most
_PRINTED_FOOTER = 90  # millimetres of legend, scale and compass, however large the map


class PictureLayout:
    """Where the map and its furniture lie in a picture. `scale` is pixels per map unit.

    `per_mm` is the pixels in a millimetre, if it is to be printed.
    """

    def __init__(self, scene: Scene, options: Options, per_mm: float | None = None) -> None:
        self.box = box = map_box(scene, options.area)
        across, down = box.right - box.left, box.bottom - box.top
        em = _SMALLEST_EM * max(across / _SMALL_MAP, down / _SMALL_MAP, 1) ** _GROWTH
        self._paper = QColor(scene.style.paper)
        self.furnished = options.is_furnished
        margin, frame, room = 0.0, FRAME * em * self.furnished, across
        if per_mm and options.hex_size:
            unit = options.hex_size / scene.world.grid.hex_size[0]
            frame = min(frame, _PRINTED_FRAME * per_mm / unit)
        if self.furnished:
            margin, room = (
                (_PRINTED_MARGIN if per_mm else _MARGIN) * em,
                max(across, LEAST_WIDTH * em),
            )
        wide, hex_width = room + 2 * (margin + frame), scene.world.grid.hex_size[0]
        if options.width:
            scale = min(options.width, 10**12) / wide
        elif options.hex_size:
            scale = max(min(options.hex_size, 10**12) / hex_width, 1 / max(wide, down))
        elif scene.is_plan:  # pixel for pixel, unless that is very small
            scale = PIXELS_PER_UNIT * min(
                max(_LEAST_PLAN_SIDE / max(wide, down) // PIXELS_PER_UNIT, 1), 4
            )
        else:
            scale = min(_USUAL_HEX_PIXELS / hex_width, _USUAL_LONGEST_SIDE / max(wide, down))
        most_below = _PRINTED_FOOTER * per_mm / scale if per_mm else math.inf
        furniture = Furniture(scene, options, box, room, em, frame, scale, most_below)
        high = furniture.above + down + furniture.below + 2 * margin
        self.scale, self._furniture = scale, furniture
        self.width, self.height = (max(round(side * scale), 1) for side in (wide, high))
        corner = round((wide - across) / 2 * scale), round((margin + furniture.above) * scale)
        # Where the box of map goes, in whole pixels.
        self.map = QRectF(*corner, *(max(round(side * scale), 1) for side in (across, down)))

    def draw_furniture(self, painter: QPainter) -> None:
        """All that lies around the map, paper included. Draw the map afterwards."""
        if self.furnished:
            painter.fillRect(0, 0, self.width, self.height, self._paper)
            with moved(painter, 0, 0, self.scale):
                self._furniture.draw(painter, self._map_in_units)

    @property
    def has_ornaments_on_map(self) -> bool:
        return self._furniture.lies_on_map

    def draw_ornaments(self, painter: QPainter) -> None:
        """Those that lie on the map. Draw the map first."""
        with moved(painter, 0, 0, self.scale):
            self._furniture.draw_on_map(painter, self._map_in_units)

    def covered(self) -> tuple[Box, ...]:
        """For `Scene.covered`."""
        return self._furniture.covered(self._map_in_units)

    def arrangement(self) -> Arrangement:
        return self._furniture.arrangement(self._map_in_units).scaled(self.scale)

    @property
    def _map_in_units(self) -> QRectF:
        return QTransform.fromScale(1 / self.scale, 1 / self.scale).mapRect(self.map)
