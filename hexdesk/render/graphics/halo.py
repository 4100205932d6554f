"""The pale outline that keeps text and icons legible over the ground."""

import cmath
import math
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.render.graphics.canvas import CLEAR, as_image, as_pixels
from hexdesk.render.graphics.colours import Pixels


def haloed(shapes: QImage, width: float, colour: QColor, opacity: float = 1) -> QImage:
    """Put a halo behind shapes, which must keep `width` from the image's edges.

    Summing shifted copies of their alpha is many times quicker than stroking their outlines.
    """
    pixels = as_pixels(shapes)
    cover, across = (pixels.ravel() >> 24).astype(np.uint16), shapes.width()
    margin = math.ceil(width) * (across + 1)
    total = np.zeros(len(cover) + 2 * margin, np.uint16)
    for x, y in _stamps(width):
        start = margin + y * across + x
        total[start : start + len(cover)] += cover
    halo = _shades(colour.rgba()).take(total[margin:-margin], mode="clip")
    image = as_image(halo.reshape(pixels.shape), CLEAR)
    with QPainter(image) as painter:
        painter.setOpacity(opacity)
        painter.drawImage(0, 0, shapes)
    return image


@lru_cache(maxsize=32)
def _shades(rgba: int) -> Pixels:
    """A halo's premultiplied colour, by the sum of the alphas that fall on a pixel."""
    cover = 1 - (1 - np.arange(384) / 383) ** 1.5  # as if they were laid over each other
    channels = np.array([*rgba.to_bytes(4, "little")[:3], 255]) * (rgba >> 24) / 255
    shades: Pixels = np.rint(cover[:, None] * channels).astype(np.uint8).view("<u4").ravel()
    return shades


@lru_cache(maxsize=64)
def _stamps(radius: float) -> list[tuple[int, int]]:
    rings = [(radius, 8 if radius < 2.5 else 16), *([(radius / 2, 8)] if radius >= 2 else [])]
    if radius >= 7:  # or thin strokes leave streaks
        rings = [(radius, 28), (radius * 2 / 3, 16), (radius / 3, 8)]
    points = [cmath.rect(ring, math.tau * i / count) for ring, count in rings for i in range(count)]
    return sorted({(round(point.real), round(point.imag)) for point in points})
