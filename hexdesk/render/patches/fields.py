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
from PySide6.QtGui import QPainter

from hexdesk.grid.hexes import Bools, Floats
from hexdesk.grid.layout import SQRT3
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import as_image, painting, smooth_scaling
from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.patches.patch import Patch, Plane
from hexdesk.render.patches.ramp import FARTHEST, RAMP_STEPS, ColourRamp

Texels = NDArray[np.float32]
Drawing = Callable[[QPainter], None]
ROUND, SOFT, CRISP = 0.55, 0.2, 0.09  # how widely a hex spreads its weight
_NOISE_PERIOD = 128
_BAND_LINES = 14


def weight_reach(spread: float) -> float:
    """How far from its centre a hex has any weight, in map units."""
    return math.sqrt(1.3 + 7 * spread)


def texel_size(scale: float, ratio: float = 1.0) -> int:
    """Pixels a side. A dense screen gets sharper lines, but has no need of finer gradients."""
    if ratio >= 2:
        return 2 * texel_size(scale / 2) if scale < 144 else 8
    return 2 if scale < 4.8 else 3 if scale < 14 else 4 if scale < 72 else 8


class HexFields:
    """Smooths a patch's values onto a window's texels: a coarse grid, with one spare all round."""

    def __init__(self, patch: Patch, window: Window) -> None:
        self.patch, self.window = patch, window
        self.texel = texel_size(window.scale, window.ratio)
        self._columns = _Axis(window.left, window.width, self.texel, window.scale)
        self._rows = _Axis(window.top, window.height, self.texel, window.scale)

    def sums(self, values: Texels, spread: float) -> Texels:
        """Weighted sums: [channel, row, column] of hexes becomes [channel, y, x] of texels."""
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

    def means(self, values: list[Plane], among: Bools, spread: float) -> Texels:
        """Blends of the chosen hexes only, so that no other hex's values bleed in."""
        stacked = np.array([*values, among], np.float32)
        chosen = stacked[:-1].reshape(len(values), -1).compress(among.ravel(), axis=1)
        if (chosen == chosen[:, :1]).all():  # as on open sea
            return np.tile(chosen[:, :1, None], (1, self._rows.texels, self._columns.texels))
        stacked *= among
        sums = self.sums(stacked, spread)
        means: Texels = sums[:-1] * (1 / (sums[-1] + 1e-30))
        return means

    def distance(self, inside: Bools, outside: Bools, spread: float) -> Texels:
        """Map units from the boundary between two sets of hexes; positive inside."""
        sums = self.sums(np.array([inside, outside], np.float32), spread)
        sums += np.float32(math.exp(-(1.3 + 8 * spread) / spread))
        distance: Texels = np.log(sums[0] / sums[1])
        distance *= spread / (2 * SQRT3)
        return distance

    def noise(self, wavelength: float) -> Texels:
        """Smooth noise from about -1 to 1, which depends only on the place on the map."""
        (down, rows), (across, columns) = (
            _noise_weights(axis, wavelength) for axis in (self._rows, self._columns)
        )
        noise: Texels = down @ _noise_table()[rows[:, None], columns] @ across.T
        return noise

    def draw_colours(self, painter: QPainter, colours: Pixels) -> None:
        """Fill the window with texels' colours, blended smoothly."""
        height, width = (side * self.texel for side in colours.shape)
        with smooth_scaling(painter):
            painter.drawImage(
                QRectF(-self._columns.lead, -self._rows.lead, width, height), as_image(colours)
            )

    def steps(self, distance: Texels) -> NDArray[np.int16]:
        """For every pixel, the index of its distance in a `ColourRamp`."""
        coarse = (np.clip(distance, -FARTHEST, FARTHEST) + FARTHEST) * (RAMP_STEPS / 2 / FARTHEST)
        return self._rows.stretched(self._columns.stretched(coarse.T).T).astype(np.int16)

    def draw_ramp(
        self, painter: QPainter, ramp: "ColourRamp", distance: Texels, atop: Drawing | None = None
    ) -> None:
        """Draw a ramp's colours over the window. What `atop` draws shows only on those."""
        cover = ramp.image(self.steps(distance))
        if atop:
            with painting(cover) as on_cover:
                on_cover.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
                atop(on_cover)
        painter.drawImage(0, 0, cover)

    def texel_centres(self) -> tuple[Floats, Floats]:
        """The x of each column of texels and the y of each row, in the window's pixels."""
        left, top, scale = self.window.left, self.window.top, self.window.scale
        return self._columns.positions() * scale - left, self._rows.positions() * scale - top


class _Axis(NamedTuple):
    """A window's texels along x or y. All windows share one lattice, so that they agree."""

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

    def stretched(self, coarse: Texels) -> Texels:
        """Linear interpolation down the first axis, from texels to the window's pixels."""
        coarse = np.ascontiguousarray(coarse)
        first = 0.0 if self.texel % 2 else 0.5  # from a texel's centre to the next pixel's
        shares = (np.arange(self.texel, dtype=np.float32) + first) / self.texel
        fine: Texels = (coarse[1:] - coarse[:-1])[:, None] * shares[:, None]
        fine += coarse[:-1, None]
        return fine.reshape(-1, coarse.shape[1])[self.lead - self.texel // 2 :][: self.length]


@lru_cache(maxsize=32)  # tiles in one row or column share them
def _weights(
    axis: _Axis, first: int, last: int, step: float, shift: float, spread: float
) -> Texels:
    centres = (np.arange(first, last + 1) + shift) * step
    squares = np.minimum((axis.positions()[:, None] - centres) ** 2, weight_reach(spread) ** 2)
    weights = np.exp(-squares / spread) - math.exp(-(weight_reach(spread) ** 2) / spread)
    return np.where(weights > 1e-15, weights, 0).astype(np.float32)


@lru_cache(maxsize=32)
def _banded_weights(
    axis: _Axis, first: int, last: int, spread: float
) -> list[tuple[slice, slice, Texels]]:
    """`_weights` across lines of hexes, cut into bands that leave out most of its zeros."""
    weights = _weights(axis, first, last, 1.5, 0.0, spread)
    bands, step = [], math.ceil(_BAND_LINES * 1.5 * axis.scale / axis.texel)
    for start in range(0, axis.texels, step):
        texels = slice(start, start + step)
        reaching = np.flatnonzero(weights[texels].any(axis=0))
        near = slice(reaching[0], reaching[-1] + 1)
        bands.append((texels, near, weights[texels, near].copy()))
    return bands


@lru_cache(maxsize=32)
def _noise_weights(axis: _Axis, wavelength: float) -> tuple[Texels, NDArray[np.int64]]:
    positions = axis.positions() / wavelength
    knots = np.arange(math.floor(positions[0]) - 1, math.ceil(positions[-1]) + 2)
    gap = np.abs(positions[:, None] - knots)
    spline = np.maximum(2 - gap, 0) ** 3 - 4 * np.maximum(1 - gap, 0) ** 3
    return (spline / 4.5).astype(np.float32), knots % _NOISE_PERIOD


@cache
def _noise_table() -> Texels:
    hashes = hash_hexes(*np.indices((_NOISE_PERIOD, _NOISE_PERIOD), np.int64))
    table: Texels = (fractions(hashes)[0] * 2 - 1).astype(np.float32)
    return table
