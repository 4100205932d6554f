"""The unit of painting: a tile, a view and a band of an export are all windows."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF

from hexdesk.grid.grid import Area, Box
from hexdesk.grid.hexes import Bools, Floats
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.hexagons import pitch
from hexdesk.render.graphics.canvas import Points


class Window(NamedTuple):
    """A rectangle of device pixels within the unbounded picture of a map at one scale."""

    left: int  # the map's origin is pixel 0, 0
    top: int
    width: int
    height: int
    scale: float  # device pixels per map unit
    ratio: float = 1.0

    @classmethod
    def of(cls, camera: Camera) -> "Window":
        """What a camera shows, snapped to whole pixels so that panning never resamples anything."""
        scale, box = camera.scale * camera.ratio, camera.box
        width, height = (math.ceil(side * camera.ratio) for side in (camera.width, camera.height))
        left, top = round(box.left * scale), round(box.top * scale)
        return cls(left, top, width, height, scale, camera.ratio)

    @property
    def zoom(self) -> float:
        """Logical pixels per map unit, which decide what is large enough to show."""
        return self.scale / self.ratio

    @property
    def bounds(self) -> QRect:
        return QRect(self.left, self.top, self.width, self.height)

    @property
    def corner(self) -> complex:
        return complex(self.left, self.top)

    @property
    def box(self) -> Box:
        left, top, scale = self.left, self.top, self.scale
        return Box(
            left / scale, top / scale, (left + self.width) / scale, (top + self.height) / scale
        )

    def showing(self, rect: QRect) -> "Window":
        """Another part of the same picture."""
        return Window(rect.x(), rect.y(), rect.width(), rect.height(), self.scale, self.ratio)

    def part(self, rect: QRect) -> "Window":
        """Like `showing`, for a rectangle that is measured from this window's corner."""
        return self.showing(rect.translated(self.left, self.top))

    def pixels(self, box: Box, margin: float) -> QRect:
        """The part of the window that is within a margin of a box, in the picture's pixels."""
        left, top = (math.floor((side - margin) * self.scale) for side in box[:2])
        right, bottom = (math.ceil((side + margin) * self.scale) for side in box[2:])
        return QRect(left, top, right - left, bottom - top) & self.bounds

    def rect(self, box: Box) -> QRectF:
        """Where a box lies, in pixels from the corner."""
        left, top, right, bottom = (side * self.scale for side in box)
        return QRectF(left - self.left, top - self.top, right - left, bottom - top)

    def holds(self, other: "Window") -> bool:
        return self[4:] == other[4:] and self.bounds.contains(other.bounds)

    def overlaps(self, box: Box, margin: float) -> bool:
        left, top, right, bottom = self.box
        across = left - margin < box.right and box.left < right + margin
        return across and top - margin < box.bottom and box.top < bottom + margin

    def touches(self, points: Points, margin: Floats | float) -> Bools:
        """Which points, in pixels from the corner, are in the window or within a margin of it."""
        across = np.abs(points.real - self.width / 2) < self.width / 2 + margin
        touching: Bools = across & (
            np.abs(points.imag - self.height / 2) < self.height / 2 + margin
        )
        return touching

    def area(self, layout: Layout, reach: float) -> Area:
        """The columns and rows of every hex whose centre is within `reach` map units of it."""
        across, down = pitch(layout)
        # Shifted lines lie half a step either way, depending on the layout.
        slack = -0.5 if layout.shifted == "even" else 0.0
        slack_x, slack_y = ((0, 0), (slack, slack + 0.5))[:: 1 if layout.flat else -1]
        left, top, right, bottom = self.box
        left, top, right, bottom = left - reach, top - reach, right + reach, bottom + reach
        return Area(
            math.ceil(left / across - slack_x[1]),
            math.ceil(top / down - slack_y[1]),
            math.floor(right / across - slack_x[0]),
            math.floor(bottom / down - slack_y[0]),
        )
