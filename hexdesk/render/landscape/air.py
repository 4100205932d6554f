"""Rain, snow, dust, fog and lightning, between the party and all that it sees."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.landscape.facets import blobs, draw_glow
from hexdesk.render.landscape.land import SeenLand
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.shading import mix, qt_colour, rgb
from hexdesk.render.style.loading import map_style
from hexdesk.rules.weather import Air

_LAYERS = ((1, 0.6, 0.22), (0.35, 1.1, 0.3), (0.06, 2, 0.36))  # far to near: number, size, opacity


class FallingWeather:
    def __init__(self, land: SeenLand, lighting: Lighting) -> None:
        self._view, self._lighting, rng = land.projection, lighting, land.rng(5)
        weather, view = lighting.ambience.weather, land.projection
        self._colour = np.minimum(lighting.cloud_lit * 1.15 + 0.08, 1)
        style = map_style(land.vista.style)
        self._pen = style.landscape.hatching
        if self._pen and weather.air is not Air.SNOW:
            self._colour = rgb(style.ink)
        self._layers: list[tuple[Points, float]] = []
        falls = weather.air not in (Air.CLEAR, Air.FOG)
        for share, size, opacity in _LAYERS * falls:
            count = round(8000 * weather.strength * share)
            places = rng.random(count) * view.width + 1j * rng.random(count) * view.height
            sizes = rng.uniform(0.6, 1.3, count) * size * view.px
            if weather.air is Air.SNOW:
                flakes = blobs(np.zeros(count), sizes * 3, 1 - 0.4 * weather.wind)[:, ::2] * (
                    0.8 + 0.6j
                )
                self._layers.append((places[:, None] + flakes, 0.35 + opacity * 1.6))
            else:
                way = 1 + 0.08j if weather.air is Air.DUST else 0.55 * weather.wind + 1j
                streak = np.array([0, 34 + 0.9j, 46, 34 - 0.9j]) * way
                self._layers.append(
                    (places[:, None] + sizes[:, None] * streak, opacity * (1.15 + self._pen))
                )
        banks = round(26 * min(lighting.murk, 2))
        self._banks = rng.random((banks, 3)).tolist()
        self._bolts = [
            self._bolt(rng, (land.vista.facing + turn) / 360 * view.width)
            for turn in (24, 150, 265) * (weather.air is Air.STORM and weather.strength > 0.45)
        ]

    def _bolt(self, rng: np.random.Generator, column: float) -> Points:
        """Its main stroke and two forks."""
        horizon = self._view.horizon
        steps = (rng.normal(0, 0.03, (3, 22)) + 1j * rng.uniform(0.02, 0.065, (3, 22))) * horizon
        main = column + 0.16j * horizon + steps[0].cumsum()
        forks = main[[4, 9], None] + (
            (steps[1:] + np.array([[-0.02], [0.025]]) * horizon) * 0.36
        ).cumsum(1)
        return np.vstack([main, forks])

    def draw_lightning(self, painter: QPainter, middle: float) -> None:
        view, white = self._view, rgb("#f2f0ff")
        for bolt in self._bolts:
            moved = bolt + middle + view.apart(bolt[0, 0].real, middle) - bolt[0, 0].real
            if abs(moved[0, 0].real - middle) < view.width / 8:
                draw_glow(painter, moved[0, 0], 480 * view.px, rgb("#c8c8f8"), 0.7, 0.45)
                for lines, width, opacity in (
                    (moved, 11, 0.13),
                    (moved, 1.5, 0.9),
                    (moved[:1], 3.4, 1),
                ):
                    pen = QPen(
                        qt_colour(white, opacity), width * view.px, j=Qt.PenJoinStyle.RoundJoin
                    )
                    painter.strokePath(as_path(lines), pen)

    def draw_banks(self, painter: QPainter, middle: float) -> None:
        """Of fog or dust, low over the ground."""
        view = self._view
        for along, down, size in self._banks:
            aside, radius = view.apart(along * view.width, middle), (260 + 420 * size) * view.px
            if abs(aside) < radius + view.width / 40:
                colour = self._lighting.haze(np.array([view.bearing(along * view.width)]))[:, 0]
                centre = complex(middle + aside, view.horizon + down**2 * 330 * view.px)
                draw_glow(
                    painter,
                    centre,
                    radius,
                    mix(colour, self._lighting.cloud_lit, 0.3),
                    0.34 * (1 - self._pen),
                    0.2,
                )

    def draw(self, painter: QPainter, left: int, right: int) -> None:
        view, middle = self._view, (left + right) / 2
        for shapes, opacity in self._layers:
            aside = view.apart(shapes[:, :1].real, middle)
            near = np.abs(aside[:, 0]) < (right - left) / 2 + 120 * view.px
            moved = (shapes + middle + aside - shapes[:, :1].real)[near]
            colour = qt_colour(self._colour, opacity)
            for batch in np.array_split(moved, len(moved) // 40 + 1):
                painter.fillPath(as_path(batch), colour)
