"""The picture under the players' map: a separate cutout for each hex that they know."""

import hashlib
import math
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from hexdesk.grid.grid import Area, Box, Grid
from hexdesk.grid.hexes import Ints
from hexdesk.grid.layout import Layout
from hexdesk.render.backdrop.pyramid import halved, halvings
from hexdesk.render.geometry.hexagons import centres, corners
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import as_path, as_pixels, clear_image, painting, smooth_scaling
from hexdesk.render.graphics.images import resized
from hexdesk.render.patches.patch import Plane, cut, shifted

_MOST_JOINED_PIXELS, _LONGEST_JOINED_SIDE = 64_000_000, 30_000
_OVERSAMPLING = 1.5  # joining moves pixels by fractions, which would blur them at their own size


class HexCutout:
    """One hex's pixels. `box` is in map units from its centre, so it cannot betray the hex."""

    def __init__(self, image: QImage, box: Box, hides_ground: bool) -> None:
        self.box, self.hides_ground = box, hides_ground
        self.density = image.width() / (box.right - box.left)
        digest = hashlib.sha1(image.constBits(), usedforsecurity=False)
        digest.update(repr(box).encode())
        self.digest = int.from_bytes(digest.digest()[:8]) | 1
        dot = resized(image, 1, 1)
        self.colour = int(as_pixels(dot)[0, 0])
        self._levels = [image]

    def image(self, scale: float) -> QImage:
        level = halvings(self.density / scale)
        while len(self._levels) <= level:
            self._levels.append(halved(self._levels[-1]))
        return self._levels[level]


class Cutouts:
    """Cutouts at the hexes where the players' map shows them. It holds no other pixels."""

    def __init__(self, layout: Layout, q: Ints, r: Ints, pieces: Sequence[HexCutout]) -> None:
        self._grid = Grid.covering(layout, Area.around(*layout.to_offset(q, r)))
        self._pieces = pieces
        self._numbers = np.zeros(self._grid.shape, np.int32)  # from 1; 0 is none
        self._numbers.put(self._grid.indices_inside(q, r), np.arange(len(pieces)) + 1)
        self._digests = np.array([0, *(piece.digest for piece in pieces)], np.uint64)
        self._colours = np.array([0, *(piece.colour for piece in pieces)], np.uint32)
        self._hiding = np.array([False, *(piece.hides_ground for piece in pieces)])

    def digests(self, area: Area) -> Plane:
        """A hash of each hex's cutout, or 0 where it has none."""
        return self._digests.take(self._numbers_in(area))

    def colours(self, area: Area, stride: int) -> Plane:
        """Each hex's mean colour, which is transparent where there is no cutout."""
        return self._colours.take(self._numbers_in(area, stride))

    def hiding(self, area: Area) -> Plane:
        """The hexes whose ground cannot be seen at all."""
        return self._hiding.take(self._numbers_in(area))

    def draw(self, painter: QPainter, window: Window) -> None:
        outline = as_path(corners(self._grid)[None] * window.scale)
        # Without antialiasing, every pixel belongs to exactly one hex.
        with smooth_scaling(painter):
            for piece, centre in self._placed(window):
                at = centre * window.scale - window.corner
                painter.setClipPath(outline.translated(QPointF(at.real, at.imag)))
                target = window.rect(piece.box).translated(
                    centre.real * window.scale, centre.imag * window.scale
                )
                painter.drawImage(target, piece.image(window.scale))

    def joined(self) -> tuple[QImage, Box]:
        """One picture, transparent between the cutouts, and where it lies."""
        box = self._grid.box()
        across, down = box.right - box.left, box.bottom - box.top
        scale = min(
            max(piece.density for piece in self._pieces) * _OVERSAMPLING,
            math.sqrt(_MOST_JOINED_PIXELS / (across * down)),
            _LONGEST_JOINED_SIDE / max(across, down),
        )
        corner = math.floor(box.left * scale), math.floor(box.top * scale)
        window = Window(*corner, math.ceil(across * scale) + 1, math.ceil(down * scale) + 1, scale)
        image = clear_image(window.width, window.height)
        with painting(image) as painter:
            self.draw(painter, window)
        return image, window.box

    def _numbers_in(self, area: Area, stride: int = 1) -> Plane:
        return cut(self._numbers, shifted(area, self._grid.area), 0, stride)

    def _placed(self, window: Window) -> Iterator[tuple[HexCutout, complex]]:
        area = window.area(self._grid, 1)
        numbers = self._numbers_in(area)
        rows, columns = np.nonzero(numbers)
        points = centres(self._grid, *self._grid.to_axial(columns + area.left, rows + area.top))
        for number, point in zip(numbers[rows, columns].tolist(), points.tolist(), strict=True):
            yield self._pieces[number - 1], point
