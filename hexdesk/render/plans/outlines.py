"""Outlines on a plan as Qt's paths, and the glow around the opened part."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainterPath

from hexdesk.grid.grid import Box
from hexdesk.render.graphics.canvas import (
    CLEAR,
    as_image,
    as_path,
    as_pixels,
    clear_image,
    painting,
)
from hexdesk.world.outlines import Outline

_GLOW_DOTS = 200  # along the longer side of the opened part
_GLOW_SPREAD = 3  # dots, in each of three passes


def path_of(outline: Outline, scale: float, corner: complex) -> QPainterPath:
    """In pixels, of which `corner` is the first in the view."""
    rings = (np.array([*ring, ring[0]]) @ (1, 1j) for ring in outline.rings)
    path = as_path(*((ring * scale - corner)[None] for ring in rings))
    path.setFillRule(Qt.FillRule.OddEvenFill)
    return path


def glow_around(opened: Outline, colour: QColor) -> tuple[QImage, Box]:
    """Light that spills into the fog, and where it lies. It is made from the outline alone."""
    box, margin = opened.box, 3 * _GLOW_SPREAD + 2
    across, down = box.right - box.left, box.bottom - box.top
    scale = _GLOW_DOTS / max(across, down)
    width, height = (math.ceil(side * scale) + 2 * margin for side in (across, down))
    mask = clear_image(width, height)
    with painting(mask) as painter:
        painter.translate(QPointF(margin, margin))
        corner = complex(box.left, box.top) * scale
        painter.fillPath(path_of(opened, scale, corner), Qt.GlobalColor.white)
    light, span = (as_pixels(mask) >> 24).astype(np.int64), 2 * _GLOW_SPREAD + 1
    for _ in range(6):  # three box blurs each way are nearly a Gaussian one
        sums = np.pad(light, ((_GLOW_SPREAD + 1, _GLOW_SPREAD), (0, 0))).cumsum(axis=0)
        light = ((sums[span:] - sums[:-span]) // span).T
    opacity = light * colour.alpha() // 255
    channels = colour.blue(), colour.green(), colour.red(), 255
    pixels = sum(opacity * value // 255 << 8 * at for at, value in enumerate(channels))
    left, top = box.left - margin / scale, box.top - margin / scale
    place = Box(left, top, left + width / scale, top + height / scale)
    return as_image(np.asarray(pixels, np.uint32), CLEAR), place
