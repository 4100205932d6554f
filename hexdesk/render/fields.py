"""Smooth per-pixel values made from per-hex ones.

Every hex spreads a Gaussian weight. Gaussians separate into an x part and a y part, and hex centres
lie on straight lines, so a whole window's weighted sum is two small matrix products. The logarithm
of the ratio of two such sums is a signed distance to a boundary whose corners are rounded.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.hexes import Bools, Floats
from hexdesk.grid.layout import SQRT3
from hexdesk.render.canvas import CLEAR, as_image, painting, stretching
from hexdesk.render.chance import fractions, scramble
from hexdesk.render.palette import Pixels
from hexdesk.render.patch import Patch, Plane
from hexdesk.render.styles import Paint
from hexdesk.render.window import Window

Field = NDArray[np.float32]
Drawing = Callable[[QPainter], None]

FARTHEST = 0.9  # distances are known up to this many map units either side of a boundary
ROUND, SOFT, CRISP = 0.55, 0.2, 0.09  # how widely a hex spreads its weight
_STEPS = 2047
_NOISE_PERIOD = 128
_BAND_LINES = 14


def weight_reach(spread: float) -> float:
    """How far from its centre a hex has any weight, in map units."""
    return math.sqrt(1.3 + 7 * spread)


def texel_size(scale: float, ratio: float = 1.0) -> int:
    """A dense screen gets sharper lines, but has no need of finer washes."""
    if ratio >= 2:
        return 2 * texel_size(scale / 2) if scale < 144 else 8
    return 2 if scale < 4.8 else 3 if scale < 14 else 4 if scale < 72 else 8


class Fields:
    """Values are worked out on a coarse grid of texels, with one spare all round the window."""

    def __init__(self, patch: Patch, window: Window) -> None:
        self.patch, self.window = patch, window
        self.texel = texel_size(window.scale, window.ratio)
        self._columns = _Axis(window.left, window.width, self.texel, window.scale)
        self._rows = _Axis(window.top, window.height, self.texel, window.scale)

    def sums(self, values: Field, spread: float) -> Field:
        """[channel, row, column] of hexes becomes [channel, y, x] of texels."""
        layout, (left, top, right, bottom) = self.patch.layout, self.patch.area
        if layout.flat:
            lines, cells = (self._columns, left, right), (self._rows, top, bottom)
        else:
            lines, cells = (self._rows, top, bottom), (self._columns, left, right)
            values = values.swapaxes(1, 2)
        along = np.empty((len(values), cells[0].texels, values.shape[2]), np.float32)
        for first in (0, 1):
            odd = (lines[1] + first) % 2
            shift = odd * (-0.5 if layout.shifted == "even" else 0.5)
            weights = _weights(*cells, SQRT3, shift, spread)
            along[:, :, first::2] = weights @ np.ascontiguousarray(values[:, :, first::2])
        sums = np.empty((len(values), self._rows.texels, self._columns.texels), np.float32)
        for texels, near, weights in _banded_weights(*lines, spread):
            if layout.flat:
                np.matmul(along[:, :, near], weights.T, out=sums[:, :, texels])
            else:
                np.matmul(weights, along[:, :, near].swapaxes(1, 2), out=sums[:, texels])
        return sums

    def means(self, values: list[Plane], among: Bools, spread: float) -> Field:
        """Blends of the chosen hexes only, so that no other hex's values bleed in."""
        stacked = np.array([*values, among], np.float32)
        chosen = stacked[:-1].reshape(len(values), -1).compress(among.ravel(), axis=1)
        if (chosen == chosen[:, :1]).all():  # as on open sea
            return np.tile(chosen[:, :1, None], (1, self._rows.texels, self._columns.texels))
        stacked *= among
        sums = self.sums(stacked, spread)
        means: Field = sums[:-1] * (1 / (sums[-1] + 1e-30))
        return means

    def distance(self, inside: Bools, outside: Bools, spread: float) -> Field:
        """Map units from the boundary between two sets of hexes; positive inside."""
        sums = self.sums(np.array([inside, outside], np.float32), spread)
        sums += np.float32(math.exp(-(1.3 + 8 * spread) / spread))
        distance: Field = np.log(sums[0] / sums[1])
        distance *= spread / (2 * SQRT3)
        return distance

    def noise(self, wavelength: float) -> Field:
        """Smooth, from about -1 to 1, and fixed to the map."""
        (down, rows), (across, columns) = (
            _noise_weights(axis, wavelength) for axis in (self._rows, self._columns)
        )
        noise: Field = down @ _noise_table()[rows[:, None], columns] @ across.T
        return noise

    def draw_colours(self, painter: QPainter, colours: Pixels) -> None:
        """Fill the window with texels' colours, blended smoothly."""
        height, width = (side * self.texel for side in colours.shape)
        with stretching(painter):
            painter.drawImage(
                QRectF(-self._columns.lead, -self._rows.lead, width, height), as_image(colours)
            )

    def steps(self, distance: Field) -> NDArray[np.int16]:
        """For every pixel, its place in a `Ramp`."""
        coarse = (np.clip(distance, -FARTHEST, FARTHEST) + FARTHEST) * (_STEPS / 2 / FARTHEST)
        return self._rows.stretched(self._columns.stretched(coarse.T).T).astype(np.int16)

    def lay(
        self, painter: QPainter, ramp: "Ramp", distance: Field, atop: Drawing | None = None
    ) -> None:
        """Cover the window with a ramp's colours. `atop` shows only on that cover."""
        cover = ramp.image(self.steps(distance))
        if atop:
            with painting(cover) as on_cover:
                on_cover.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
                atop(on_cover)
        painter.drawImage(0, 0, cover)

    def texel_centres(self) -> tuple[Floats, Floats]:
        """Their x and y, in the window's pixels."""
        left, top, scale = self.window.left, self.window.top, self.window.scale
        return self._columns.positions() * scale - left, self._rows.positions() * scale - top


class Edge(NamedTuple):
    """A coat that is even and sharp, so that it can also be drawn as a shape."""

    opacity: float
    distance: float
    pixels: float | None = None  # a line's width; None covers all that lies below the distance


class Ramp:
    """Colours by signed distance, built up like coats of paint."""

    distances: Floats = np.linspace(-FARTHEST, FARTHEST, _STEPS + 1)

    def __init__(self, scale: float) -> None:
        self.coats: list[tuple[str, Floats | Edge]] = []
        self._scale = scale
        self._channels = np.zeros((_STEPS + 1, 4), np.float32)
        self._table: Pixels = np.zeros(_STEPS + 1, np.uint32)

    def coat(self, colour: str, opacity: Floats | Edge) -> "Ramp":
        self.coats.append((colour, opacity))
        if isinstance(opacity, Edge):
            full, distance, pixels = opacity
            opacity = full * (self._line(distance, pixels) if pixels else self.below(distance))
        paint = QColor(colour)
        self._channels += opacity[:, None] * (
            (paint.blue(), paint.green(), paint.red(), 255) - self._channels
        )
        self._table = np.rint(self._channels).astype(np.uint8).view("<u4")[:, 0]
        return self

    def paint(self, paint: Paint, share: Floats) -> "Ramp":
        return self.coat(paint.colour, paint.opacity * share) if paint.opacity else self

    def below(self, distance: float) -> Floats:
        """Full up to a distance, with an antialiased edge."""
        return np.clip((distance - self.distances) * self._scale + 0.5, 0, 1)

    def _line(self, distance: float, pixels: float) -> Floats:
        half = pixels / 2 / self._scale
        return self.below(distance + half) - self.below(distance - half)

    def fade(self, full: float, gone: float) -> Floats:
        share: Floats = np.clip((self.distances - gone) / (full - gone), 0, 1)
        return share * share * (3 - 2 * share)

    def shows_beyond(self, distance: float) -> bool:
        first = np.searchsorted(self.distances, distance, side="right") - 1
        return bool(self._table[max(first, 0) :].any())

    def pixels(self, steps: NDArray[np.int16]) -> Pixels:
        return self._table.take(steps, mode="clip")

    def image(self, steps: NDArray[np.int16]) -> QImage:
        return as_image(self.pixels(steps), CLEAR)


def ramp_cache(build: Callable[..., Ramp]) -> Callable[..., Ramp]:
    """For functions that build the ramp of one zoom. A coast has five, and there are two views."""
    return lru_cache(maxsize=12)(build)


class _Axis(NamedTuple):
    """Texels lie on one lattice for the whole picture, so that windows agree where they meet."""

    start: int  # pixels
    length: int
    texel: int
    scale: float

    @property
    def lead(self) -> int:
        """Pixels from the edge of the first, spare texel to the window."""
        return self.texel + self.start % self.texel

    @property
    def texels(self) -> int:
        return -(-(self.lead + self.length) // self.texel) + 1

    def positions(self) -> Floats:
        """Of the texels' centres, in map units."""
        middles = (np.arange(self.texels, dtype=np.float64) + 0.5) * self.texel
        return (self.start - self.lead + middles) / self.scale

    def stretched(self, coarse: Field) -> Field:
        """Linear interpolation down the first axis, from texels to the window's pixels."""
        coarse = np.ascontiguousarray(coarse)
        first = 0.0 if self.texel % 2 else 0.5  # from a texel's centre to the next pixel's
        shares = (np.arange(self.texel, dtype=np.float32) + first) / self.texel
        fine: Field = (coarse[1:] - coarse[:-1])[:, None] * shares[:, None]
        fine += coarse[:-1, None]
        return fine.reshape(-1, coarse.shape[1])[self.lead - self.texel // 2 :][: self.length]


@lru_cache(maxsize=32)  # tiles in one row or column share them
def _weights(axis: _Axis, first: int, last: int, step: float, shift: float, spread: float) -> Field:
    centres = (np.arange(first, last + 1) + shift) * step
    squares = np.minimum((axis.positions()[:, None] - centres) ** 2, weight_reach(spread) ** 2)
    weights = np.exp(-squares / spread) - math.exp(-(weight_reach(spread) ** 2) / spread)
    return np.where(weights > 1e-15, weights, 0).astype(np.float32)


@lru_cache(maxsize=32)
def _banded_weights(
    axis: _Axis, first: int, last: int, spread: float
) -> list[tuple[slice, slice, Field]]:
    """Of lines of hexes: for each run of texels, the few lines that reach it, and how strongly."""
    weights = _weights(axis, first, last, 1.5, 0.0, spread)
    bands, step = [], math.ceil(_BAND_LINES * 1.5 * axis.scale / axis.texel)
    for start in range(0, axis.texels, step):
        texels = slice(start, start + step)
        reaching = np.flatnonzero(weights[texels].any(axis=0))
        near = slice(reaching[0], reaching[-1] + 1)
        bands.append((texels, near, weights[texels, near].copy()))
    return bands


@lru_cache(maxsize=32)
def _noise_weights(axis: _Axis, wavelength: float) -> tuple[Field, NDArray[np.int64]]:
    positions = axis.positions() / wavelength
    knots = np.arange(math.floor(positions[0]) - 1, math.ceil(positions[-1]) + 2)
    gap = np.abs(positions[:, None] - knots)
    spline = np.maximum(2 - gap, 0) ** 3 - 4 * np.maximum(1 - gap, 0) ** 3
    return (spline / 4.5).astype(np.float32), knots % _NOISE_PERIOD


@cache
def _noise_table() -> Field:
    hashes = scramble(*np.indices((_NOISE_PERIOD, _NOISE_PERIOD), np.int64))
    table: Field = (fractions(hashes)[0] * 2 - 1).astype(np.float32)
    return table
