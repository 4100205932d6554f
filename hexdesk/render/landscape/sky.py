"""The sky: its colours, the sun, moons and stars, and clouds."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexdesk.render.graphics.canvas import as_path, smooth_scaling
from hexdesk.render.landscape import noise
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.projection import DESIGN_WIDTH
from hexdesk.render.landscape.relief import BEARINGS, PolarGround
from hexdesk.render.landscape.shading import (
    F,
    Floats,
    ease,
    mix,
    overlay,
    picture_of,
    qt_colour,
    rgb,
    stepped,
)

COARSE = 2  # pixels to a side of one of the sky's
_DEGREE = DESIGN_WIDTH / 360
_MOST_MOONS = 4


class SkyDome:
    """Positions are in design pixels: along the horizon from north, and up from it."""

    def __init__(self, ground: PolarGround, lighting: Lighting) -> None:
        land = ground.land
        self._view, self._lighting, rng = land.projection, lighting, land.rng(2)
        self._cloud = cloud = lighting.ambience.weather.cloud
        self._sun = complex(math.degrees(lighting.bearing), lighting.altitude) * _DEGREE
        self._top = self._view.horizon / self._view.px
        # From the hour too, so that the clouds have moved when they look again.
        self._shift = float(rng.random()) * noise.SIDE + 7 * lighting.ambience.hour
        count = round(
            (16 + 70 * min(cloud, 0.6))
            * (lighting.overcast < 0.5 and lighting.murk < 1)
            * (1 - 0.7 * lighting.night)
        )
        nearness = np.sort(rng.random(count)) ** 2.2
        along = (np.arange(count) * 0.618 + rng.random(count) * 0.05 + self._shift / 99) % 1
        half = (85 + 190 * nearness) * rng.uniform(0.7, 1.35, count) * (0.8 + cloud)
        tall = half * rng.uniform(0.36, 0.72, count)
        base = 12 + nearness * self._top * 0.55
        # White peaks would be lost against them, and a low sun behind them.
        peaks = self._top - ground.skyline[:, -1] / self._view.px
        around = (along[:, None] * BEARINGS + np.arange(-30, 31)).astype(int) % BEARINGS
        clear = peaks[around].max(axis=1) < np.maximum(base, 110)
        clear &= (np.abs(_apart(along * DESIGN_WIDTH, self._sun.real)) > half + 40) | (
            base > self._sun.imag + 50
        )
        self._heaps = np.c_[along * DESIGN_WIDTH, base, half, tall][clear].tolist()
        self._stars = rng.random((2600, 3))

    def colours(self, columns: Floats) -> tuple[Floats, Floats, Floats]:
        """For coarse pixels at these columns: the clear sky, the clouds, and their opacity."""
        view, lighting = self._view, self._lighting
        x = (columns * F(DESIGN_WIDTH / view.width))[:, None]
        up = (view.horizon - (np.arange(view.horizon // COARSE, dtype=F) + 0.5) * COARSE) / view.px
        sky = lighting.sky(view.bearing(columns), up / self._top)
        aside = _apart(x, self._sun.real)
        from_sun = np.sqrt((aside * 0.7) ** 2 + (up - self._sun.imag) ** 2)
        glow = 0.55 / (1 + (from_sun / 75) ** 2) + 0.3 / (1 + (from_sun / 330) ** 2)
        glow *= 1 - lighting.overcast
        sky += lighting.glow[:, None, None] * glow * (1.06 - sky)
        if lighting.night:
            band = (up - 300 - 330 * np.sin(x * F(2 * math.tau / DESIGN_WIDTH))) / 110
            dust = noise.sample(noise.rough(), x * (noise.SIDE * 8 / DESIGN_WIDTH), up * 0.36)
            milky = (0.6 + 0.22 * dust) / (1 + band * band) ** 2 * ease(0, 250, up)
            sky += rgb("#24243a")[:, None, None] * milky
        light, opacity = self._sheets(x, up)
        self._heap(x, up, light, opacity)
        clouds = mix(
            lighting.cloud_shade[:, None, None],
            lighting.cloud_lit[:, None, None],
            np.clip(light + glow * 0.9, 0, 1.1),
        )
        overlay(clouds, sky, ease(170, -30, up) * 0.75)
        thick = min(lighting.murk / 2.5, 1) * ease(self._top * (0.5 + lighting.murk / 3), 0, up)
        overlay(
            clouds, lighting.haze(view.bearing(columns))[..., None], np.maximum(thick, opacity * 0)
        )
        return sky, clouds, np.maximum(opacity, thick)

    def _sheets(self, x: Floats, up: Floats) -> tuple[Floats, Floats]:
        """Streaks in fair weather, and the whole sky in foul."""
        overcast = self._lighting.overcast
        across = x * (noise.SIDE * 2 / DESIGN_WIDTH) + self._shift
        down = np.log(up + 70) * mix(165, 85, overcast) + self._shift
        body, above = (noise.sample(noise.rough(), across, down + at) for at in (0, 2.5))
        least = float(mix(1.15 - 1.3 * self._cloud, -3.2, overcast))
        opacity = ease(least, least + 1.5, body) * ease(0, 90, up) * mix(0.7, 0.95, overcast)
        light = (
            mix(0.62, 0.56 - 0.36 * up / self._top, overcast) + (above - body) * 0.2 - body * 0.13
        )
        return light, opacity

    def _heap(self, x: Floats, up: Floats, light: Floats, opacity: Floats) -> None:
        """Add heaped clouds with flat bases, far ones first."""
        for middle, base, half, tall in self._heaps:
            aside = _apart(x, middle)
            columns = np.flatnonzero(np.abs(aside) < half * 1.3)
            rows = np.flatnonzero((up > base - tall * 0.2) & (up < base + tall * 1.5))
            if not (len(columns) and len(rows)):
                continue
            part = slice(columns[0], columns[-1] + 1), slice(rows[0], rows[-1] + 1)
            across, above = aside[part[0]] / half, (up[part[1]] - base) / tall
            u, v = across * 52 + middle, above * (60 * tall / half) + base
            side = math.copysign(2.2, _apart(self._sun.real, middle))
            puff, beside = (
                noise.sample(noise.billows(), u + at * side, v + at * 3) for at in (0, 1)
            )
            body = (
                1
                - np.sqrt(across * across + above * above) * 0.92
                - 0.2 * np.abs(across)
                + 0.115 * puff
            )
            cover = ease(0, 0.05, body) * ease(-0.1, 0.02, above + 0.03 * puff)
            tone = 0.3 + 0.72 * above + 0.26 * (puff - beside) + 0.07 * across * side + 0.05 * puff
            if self._lighting.altitude < 12:  # a low sun lights them from below
                tone = 0.95 - tone * 0.8
            tone = mix(tone, stepped(tone, 3, 0.2), 0.55)
            opacity[part] += (1 - opacity[part]) * cover
            light[part] = mix(light[part], tone, cover / np.maximum(opacity[part], 1e-3))

    def draw(
        self, painter: QPainter, columns: Floats, layers: tuple[Floats, Floats, Floats]
    ) -> None:
        view, (sky, clouds, opacity) = self._view, layers
        area = QRectF(float(columns[0]) - COARSE / 2, 0, len(columns) * COARSE, view.horizon)
        with smooth_scaling(painter):
            painter.drawImage(area, picture_of(sky))
        middle = area.center().x() * DESIGN_WIDTH / view.width
        painter.save()
        painter.translate(area.center().x(), view.horizon)
        painter.scale(view.width / DESIGN_WIDTH, -view.px)
        self._draw_lights(painter, middle)
        painter.restore()
        with smooth_scaling(painter):
            painter.drawImage(area, picture_of(clouds, opacity))

    def _draw_lights(self, painter: QPainter, middle: float) -> None:
        lighting, ambience = self._lighting, self._lighting.ambience
        clear = 1 - lighting.overcast
        if ambience.darkness > 0.35:
            x = _apart(self._stars[:, 0] * DESIGN_WIDTH, middle)
            for at in np.flatnonzero(np.abs(x) < 140).tolist():
                _, height, size = self._stars[at].tolist()
                strength = clear * (0.3 + size**3) * min(height * 3, 1) * ambience.darkness**2
                painter.setBrush(qt_colour(rgb("#f4f4ff"), strength))
                radius = 0.8 + 1.5 * size**12
                painter.drawEllipse(QPointF(x[at], height * self._top), radius, radius)
        if not lighting.night:
            painter.setBrush(qt_colour(rgb("#fffef2"), clear))
            painter.drawEllipse(QPointF(_apart(self._sun.real, middle), self._sun.imag), 30, 30)
            return
        fullest = sorted(ambience.moons, key=lambda age: abs(age - 0.5))[:_MOST_MOONS]
        for number, age in enumerate(fullest):
            centre = complex(_apart(self._sun.real + 270 * number, middle), self._sun.imag)
            _draw_moon(painter, centre - 70j * (number % 2), 36 / (1 + 0.5 * number), age, clear)


def _draw_moon(painter: QPainter, centre: complex, radius: float, age: float, clear: float) -> None:
    rim = np.exp(1j * np.linspace(-math.pi / 2, math.pi / 2, 24))
    lit = np.append(rim, (rim.real * math.cos(math.tau * age) + 1j * rim.imag)[::-1])
    lit = (lit if age < 0.5 else -lit) * np.exp(-0.3j)
    disc = np.append(rim, -rim)
    painter.fillPath(
        as_path((centre + radius * disc)[None]), qt_colour(rgb("#34466c"), clear * 0.6)
    )
    face = as_path((centre + radius * lit)[None])
    painter.fillPath(face, qt_colour(rgb("#f6f4e4"), clear))
    seas = np.array([-0.3 + 0.35j, 0.2 + 0.4j, 0.42 + 0.05j, -0.45 - 0.1j, -0.1 - 0.42j])[:, None]
    marks = as_path(
        centre + radius * (seas + disc * np.array([0.28, 0.2, 0.17, 0.2, 0.13])[:, None])
    )
    painter.fillPath(marks.intersected(face), qt_colour(rgb("#8890a8"), clear * 0.25))


def _apart(x: Any, origin: float) -> Any:
    return (x - origin + DESIGN_WIDTH / 2) % DESIGN_WIDTH - DESIGN_WIDTH / 2
