"""Draws all that stands on the ground, from the back, each cut off by the ridge in front of it."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QTransform

from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.landscape.facets import Figure, FigurePainter, TracedFigure
from hexdesk.render.landscape.projection import Projection
from hexdesk.render.landscape.shading import qt_colour

WIDEST = 2.5  # times its height: how far any figure reaches to either side
_GROWTH = 1.25  # from one size of sprite to the next
_HAZES = 10
_SIDES = 4  # of the horizon, in each of which the sun falls alike
_MIRROR = QTransform.fromScale(-1, 1)


class StandingThings:
    """Figures are built, and painted at each size, only when a strip first shows them."""

    def __init__(self, view: Projection, figures: FigurePainter) -> None:
        self._view, self._painter = view, figures
        self._builders: list[Callable[[], Figure]] = []
        self._reaches: list[float] = []
        self._traced: dict[int, TracedFigure] = {}
        self._things = np.empty((7, 0))
        self._sprites: SpriteCache[tuple[int, ...]] = SpriteCache(round(4 + 14 * view.px**2))
        bearings = figures.lighting.bearing + (np.arange(_SIDES) + 0.5) * math.tau / _SIDES
        self._hazes = figures.lighting.haze(bearings).T

    def learn(self, build: Callable[[], Figure], reach: float = WIDEST) -> int:
        """Gives the number by which to add it."""
        self._builders.append(build)
        self._reaches.append(reach)
        return len(self._builders) - 1

    def add(
        self, figures: Any, feet: Any, heights: Any, distances: Any, haze: Any, cut: Any
    ) -> None:
        """Feet and heights are in pixels. Nothing is drawn below the row `cut`."""
        sizes = np.rint(np.log(np.maximum(heights, 2)) / math.log(_GROWTH))
        rows = (distances, feet.real, feet.imag, cut, figures, sizes, np.rint(haze * _HAZES))
        things = np.hstack([self._things, np.broadcast_arrays(*map(np.atleast_1d, rows))])
        self._things = things[:, np.argsort(-things[0], kind="stable")]

    def draw(self, painter: QPainter, left: int, right: int, within: tuple[float, float]) -> None:
        """Those that reach into some columns, at distances `within` two bounds."""
        view, middle = self._view, (left + right) / 2
        first, last = np.searchsorted(-self._things[0], (-within[1], -within[0]))
        things = self._things[:, first:last]
        _, columns, _, _, figures, sizes, _ = things
        aside = view.apart(columns, middle)
        reaches = np.take(self._reaches, figures.astype(int)) * _GROWTH**sizes + 5
        shown = np.abs(aside) < (right - left) / 2 + reaches
        turns = (columns[shown] / view.width - self._painter.lighting.bearing / math.tau) % 1
        places = np.floor([aside[shown] + middle + 0.01, *things[2:4, shown]]).astype(int)
        keys = np.vstack([things[4:, shown], turns * _SIDES % _SIDES]).astype(int)
        met: dict[tuple[int, ...], Sprite] = {}
        for x, y, cut, key in zip(*places.tolist(), zip(*keys.tolist(), strict=True), strict=True):
            image, across, down = met.get(key) or met.setdefault(key, self._hazy(key))
            if (visible := cut - y - down) > 0:
                painter.drawImage(x + across, y + down, image, 0, 0, -1, visible)

    def _plain(self, figure: int, size: int) -> Sprite:
        if sprite := self._sprites.get((figure, size)):
            return sprite
        if figure not in self._traced:
            tallest = _GROWTH ** self._things[5, self._things[4] == figure].max()
            self._traced[figure] = self._painter.traced(self._builders[figure](), tallest)
        sprite = self._painter.sprite(self._traced[figure], _GROWTH**size)
        return self._sprites.add((figure, size), sprite)

    def _hazy(self, key: tuple[int, ...]) -> Sprite:
        if sprite := self._sprites.get(key):
            return sprite
        figure, size, haze, side = key
        image, left, top = self._plain(figure, size)
        # Figures are drawn lit from the left, which is where the sun is in the first half turn.
        image = image.copy() if side < _SIDES / 2 else image.transformed(_MIRROR)
        if haze:
            with QPainter(image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
                painter.fillRect(image.rect(), qt_colour(self._hazes[side], haze / _HAZES))
        return self._sprites.add(key, Sprite(image, left, top))
