"""Ground of one flat colour a hex, whose coast follows the edges of the hexes."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.grid.hexes import Floats, Ints
from hexdesk.grid.layout import SQRT3
from hexdesk.render.geometry.hexagons import corners
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import as_image, as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.patches.patch import Patch


def draw_flat_hexes(painter: QPainter, patch: Patch, window: Window) -> None:
    """Even and odd lines of hexes are two rectangular lattices. A pixel takes the nearer."""
    layout, area = patch.layout, patch.area
    xs = (np.arange(window.width) + window.left + 0.5) / window.scale
    ys = (np.arange(window.height) + window.top + 0.5) / window.scale
    colours, squares = [], []
    for odd in (0, 1):
        shift = odd * (-0.5 if layout.shifted == "even" else 0.5)
        line, across = _nearest(xs if layout.flat else ys, 3, odd / 2)
        cell, along = _nearest(ys if layout.flat else xs, SQRT3, shift)
        lines, cells = (2 * line + odd, across), (cell, along)
        (column, dx), (row, dy) = (lines, cells) if layout.flat else (cells, lines)
        rows = patch["colour"].take(column - area.left, axis=1, mode="clip")
        colours.append(rows.take(row - area.top, axis=0, mode="clip"))
        squares.append((dx**2, dy**2))
    to_pixels = window.scale / (2 * SQRT3)
    dx, dy = (((b - a) * to_pixels).astype(np.float32) for a, b in zip(*squares, strict=True))
    inside = dy[:, None] + dx  # pixels into the even hex
    pixels = np.where(inside > 0, *colours)
    edge = np.flatnonzero((np.abs(inside) < 0.5) & (colours[0] != colours[1]))
    first, second = (one.take(edge).view(np.uint8).reshape(-1, 4) for one in colours)
    share = inside.take(edge)[:, None] + 0.5
    blend = (first * share + second * (1 - share) + 0.5).astype(np.uint8)
    pixels.put(edge, blend.view(np.uint32))
    painter.drawImage(0, 0, as_image(pixels))


def fill_flat_hexes(painter: QPainter, patch: Patch, window: Window) -> None:
    """The same as a shape for each colour, outlined so that viewers show no seams."""
    painter.fillRect(0, 0, window.width, window.height, QColor(patch.style.paper))
    cells, centres = patch.near(window, patch.painted, window.scale)
    colours, outline = patch["colour"].take(cells), corners(patch.layout)[[*range(6), 0]]
    for colour in np.unique(colours).tolist():
        hexes = centres[colours == colour, None] + outline * (window.scale + 0.3)
        painter.fillPath(as_path(hexes), QColor.fromRgb(colour))


def draw_flat_coast(painter: QPainter, patch: Patch, window: Window) -> None:
    coast = patch.style.coast
    width = coast.weight * max(0.04 * window.scale, min(window.scale / 7, 1.25 * window.ratio))
    cells, centres = patch.near(window, patch.painted & ~patch.water, window.scale + width)
    owner, edge = np.nonzero(patch.water.take(patch.neighbours(cells)))
    ends = corners(patch.layout)[np.stack([edge - 1, edge], axis=1)] * window.scale
    pen = QPen(translucent(*coast.line), width, c=Qt.PenCapStyle.RoundCap)
    painter.strokePath(as_path(centres[owner, None] + ends), pen)


def _nearest(positions: Floats, step: float, shift: float) -> tuple[Ints, Floats]:
    """The nearest of the points (index + shift) * step, and how far away it is."""
    index = np.floor(positions / step - shift + 0.5).astype(np.int64)
    return index, positions - (index + shift) * step
