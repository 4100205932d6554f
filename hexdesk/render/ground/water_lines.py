"""Horizontal lines on distant water, for a style whose sea is as white as its paper."""

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.render.geometry.hexagons import pitch
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, as_image
from hexdesk.render.graphics.colours import premultiplied
from hexdesk.render.patches.patch import Patch, beside

_SPACING = 4  # in thicknesses of a line


def draw_water_lines(painter: QPainter, patch: Patch, window: Window, stride: int = 1) -> None:
    """They stop a hex short of the shore. The patch holds every `stride`th hex of its area."""
    distant = patch.style.ground.distant
    water_lines = distant.water_lines if distant and window.zoom < distant.zoom else None
    thickness = round(window.ratio)  # 0 in a draft, which is painted smaller
    if not (water_lines and thickness and patch.water.any()):
        return
    rows = np.flatnonzero((np.arange(window.height) + window.top) // thickness % _SPACING == 0)
    across, down = pitch(patch.layout)
    column, row = (
        (np.rint((pixels + 0.5) / window.scale / step).astype(int) - first) // stride
        for pixels, step, first in (
            (np.arange(window.width) + window.left, across, patch.area.left),
            (rows + window.top, down, patch.area.top),
        )
    )
    offshore = (patch.water & ~beside(~patch.water)) * premultiplied(*water_lines)
    levels = rows.tolist()
    pixels = offshore.take(row, axis=0, mode="clip").take(column, axis=1, mode="clip")
    lines = as_image(pixels, CLEAR)
    for line in np.flatnonzero(pixels.any(axis=1)).tolist():
        painter.drawImage(0, levels[line], lines, 0, line, window.width, 1)
