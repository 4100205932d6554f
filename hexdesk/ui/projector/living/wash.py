"""Colour laid over a finished map. It is worked out on a coarse lattice, and stretched."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.hexes import Floats
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import OPAQUE, as_image, smooth_scaling

Field = NDArray[np.floating]

# However foul the night, this much of the ground's contrast is left, for a weak projector.
_LEAST_CONTRAST = 0.44
_SAMPLES = 9000
_SMOOTH_ROWS = 540  # it is filtered up to about this height; beyond that, plain stretching will do
_NOISE_SIDE = 32
_LUMA = np.array([0.3, 0.59, 0.11], np.float32)
_Mode = QPainter.CompositionMode


class LightWash:
    """Multiplies what is beneath it by one colour, and adds another.

    Its lattice, `x` by `y`, is fixed to the map, so that a pan does not shimmer.
    """

    def __init__(self, camera: Camera) -> None:
        self.camera, box = camera, camera.box
        self.step = step = math.sqrt(camera.width * camera.height / _SAMPLES) / camera.scale
        self.x: Floats
        self.y: Floats
        self.x, self.y = (
            np.arange(math.floor(low / step) - 1, math.ceil(high / step) + 2, dtype=np.float64)
            * step
            for low, high in ((box.left, box.right), (box.top, box.bottom))
        )
        self._kept = np.ones((3, len(self.y), len(self.x)), np.float32)
        self._added = np.zeros_like(self._kept)

    def tint(self, colour: str, share: Field | float) -> None:
        """As coloured light does: lines stay dark."""
        factor = 1 - (1 - _channels(colour)) * share
        self._kept *= factor
        self._added *= factor

    def veil(self, colour: str, opacity: Field | float) -> None:
        self._kept *= 1 - opacity
        self._added += (_channels(colour) - self._added) * opacity

    def shine(self, colour: str, strength: Field | float) -> None:
        self._added += _channels(colour) * strength

    def softened(self, mask: NDArray[np.generic], reach: float) -> Field:
        """Blurred over about `reach` map units."""
        field = mask.astype(np.float32)
        for _ in range(min(max(round((reach / self.step) ** 2), 1), 6)):
            field[1:-1] = (field[:-2] + field[1:-1] + field[2:]) / 3
            field[:, 1:-1] = (field[:, :-2] + field[:, 1:-1] + field[:, 2:]) / 3
        return field

    def glow(self, x: float, y: float, radius: float) -> Field:
        across, down = (np.exp(-((at / radius) ** 2)) for at in (self.x - x, self.y - y))
        return np.outer(down, across).astype(np.float32)

    def noise(self, width: float, height: float, drift: float) -> Field:
        """Soft patches of about this size in map units, from 0 to 1."""
        total = np.zeros_like(self._kept[0])
        for octave, weight in ((1, 0.62), (2.3, 0.26), (5.1, 0.12)):
            rows = _blended(_random_lattice(), self.y * octave / height + 7 * octave)
            total += weight * _blended(rows.T, (self.x + drift) * octave / width).T
        patches: Field = ((total - 0.5) * 2.4 + 0.5).clip(0, 1)
        return patches

    def draw(self, painter: QPainter) -> None:
        contrast = np.einsum("c,cyx->yx", _LUMA, self._kept)
        eased = np.minimum(1, (1 - _LEAST_CONTRAST) / np.maximum(1 - contrast, 1e-3))
        self._blend(painter, 1 - (1 - self._kept) * eased, _Mode.CompositionMode_Multiply, 0xFFFFFF)
        self._blend(painter, self._added * eased, _Mode.CompositionMode_Plus, 0)

    def _blend(self, painter: QPainter, colours: Field, mode: _Mode, idle: int) -> None:
        """Only where the colours are not `idle`, since blending is most of a frame's cost."""
        red, green, blue = (colours.clip(0, 1) * 255 + 0.5).astype(np.uint32)
        pixels = red << 16 | green << 8 | blue
        rows, columns = (np.flatnonzero((pixels != idle).any(axis)) for axis in (1, 0))
        if not len(rows):
            return
        down, across = (slice(max(at[0] - 1, 0), at[-1] + 2) for at in (rows, columns))
        coarse = as_image(pixels[down, across] | np.uint32(0xFF000000))
        camera, side = self.camera, self.step * self.camera.scale
        zoom = max(side * min(_SMOOTH_ROWS / camera.height, camera.ratio / 2), 1)
        fine = QImage(coarse.size() * zoom, OPAQUE)
        with QPainter(fine) as stretching, smooth_scaling(stretching):
            stretching.drawImage(fine.rect(), coarse)
        left, top = camera.to_screen(self.x[across][0], self.y[down][0])
        size = coarse.width() * side, coarse.height() * side
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setCompositionMode(mode)
        painter.drawImage(QRectF(left - side / 2, top - side / 2, *size), fine)
        painter.restore()


@cache
def _channels(colour: str) -> Field:
    shade = QColor(colour)
    return np.array([shade.redF(), shade.greenF(), shade.blueF()], np.float32)[:, None, None]


@cache
def _random_lattice() -> Field:
    return np.random.default_rng(4).random((_NOISE_SIDE, _NOISE_SIDE), np.float32)


def _blended(rows: Field, at: Field) -> Field:
    """Rows that lie smoothly between those of a repeating lattice."""
    before = np.floor(at).astype(np.int64)
    share = (at - before).astype(np.float32)[:, None]
    share = share * share * (3 - 2 * share)
    between: Field = (1 - share) * rows[before % len(rows)] + share * rows[(before + 1) % len(rows)]
    return between
