"""The size of a picture, which unlike a page grows to fit its map and furniture."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QTransform

from hexdesk.export.extent import map_box
from hexdesk.export.furniture import LEAST_WIDTH, Furniture
from hexdesk.export.job import Options
from hexdesk.export.words import one_line
from hexdesk.render.scene import Scene
from hexdesk.world.outlines import PIXELS_PER_UNIT

_USUAL_HEX_PIXELS = 128
_USUAL_LONGEST_SIDE = 6000
_LEAST_PLAN_SIDE = 2000
_SMALLEST_EM = 0.3  # map units, about the size of a site's name
_SMALL_MAP, _GROWTH = 23, 0.8  # past that many units text grows, but more slowly than the map
_MARGIN, _PRINTED_MARGIN = 1.8, 0.5  # ems; paper has margins of its own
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
        self.furnished = any(
            (one_line(options.title), options.legend, options.scale, options.compass)
        )
        margin, room = 0.0, across
        if self.furnished:
            margin, room = (
                (_PRINTED_MARGIN if per_mm else _MARGIN) * em,
                max(across, LEAST_WIDTH * em),
            )
        wide, hex_width = room + 2 * margin, scene.world.grid.hex_size[0]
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
        furniture = Furniture(scene, options, box, room, em, scale, most_below)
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
            painter.save()
            painter.scale(self.scale, self.scale)
            on_map = QTransform.fromScale(1 / self.scale, 1 / self.scale).mapRect(self.map)
            self._furniture.draw(painter, on_map)
            painter.restore()
