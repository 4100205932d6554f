"""Puts sites, movers, bridges, smoke and lights into the landscape."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.campaign.vista import Landmark
from hexdesk.grid.hexes import ORIGIN
from hexdesk.render.landscape.buildings import BUILDINGS
from hexdesk.render.landscape.facets import GLOWING, Figure, draw_glow
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.masonry import Mason
from hexdesk.render.landscape.mounds import Landform
from hexdesk.render.landscape.props import bridge
from hexdesk.render.landscape.relief import PolarGround, haziness
from hexdesk.render.landscape.shading import mix, rgb
from hexdesk.render.landscape.standing import StandingThings
from hexdesk.render.landscape.ways import GroundWays
from hexdesk.world.things import Cue

LEDGE_ROW = 1000  # in design pixels: where what is in the party's own hex stands, from a height
_BANNER = 0.2  # map units
_LEAST, _MOST = 72, 430  # design pixels of height, for the tallest kinds


class PlacedLandmark(NamedTuple):
    """In the pixels of the panorama."""

    landmark: Landmark
    foot: complex
    height: float
    distance: float

    @property
    def bannered(self) -> bool:
        """Whether its icon stands for it."""
        return self.landmark.kind not in (*BUILDINGS, Cue.SMOKE, Cue.LIGHT)


class LandmarkLayer:
    def __init__(
        self, ground: PolarGround, ways: GroundWays, lighting: Lighting, things: StandingThings
    ) -> None:
        self._ground, self._lighting, self._things = ground, lighting, things
        self._land, self._view = ground.land, ground.land.projection
        self._mason = Mason(lighting.lamps, lighting.ambience.weather.frost)
        self._glows: list[tuple[complex, float, float]] = []
        self._built: dict[str, tuple[int, Figure]] = {}
        self.placed = [self._place(at) for at in self._land.vista.landmarks]
        if points := ways.bridges():
            figure = things.learn(bridge(self._mason).copy)
            for point in points:
                foot = complex(self._view.column(point), ground.rows_at(point))
                height = float(self._view.scale(abs(point))) * (
                    0.045 if self._view.raised else 0.03
                )
                haze = haziness(self._land, lighting, abs(point))
                things.add(
                    figure,
                    foot + height * 0.3j,
                    height,
                    abs(point),
                    haze,
                    ground.hidden_below(point) + height,
                )
        self._craters = [
            (
                complex(
                    self._view.column(at.centre), self._view.row(abs(at.centre)) - at.height * scale
                ),
                scale,
            )
            for at in ground.mounds
            if at.form is Landform.CRATER
            and at.hex
            and (scale := float(self._view.scale(abs(at.centre))))
        ]

    def _place(self, landmark: Landmark) -> PlacedLandmark:
        view, ground, point = self._view, self._ground, self._land.spot(landmark)
        size, build = BUILDINGS.get(landmark.kind, (_BANNER, None))
        distance, row = abs(point), float(ground.rows_at(point))
        height = (
            float(np.clip(view.scale(distance) * 0.3, _LEAST * view.px, _MOST * view.px))
            * size
            / 0.3
        )
        height = max(height, (30 if build else 74) * view.px)
        if landmark.hex == ORIGIN and view.raised:
            distance, row, height = 0.02, LEDGE_ROW * view.px, min(size * 1250, _MOST) * view.px
        else:  # never behind a ridge, since the rules say that it is seen
            row = min(row, float(ground.hidden_below(point)) + height * 0.1)
        if landmark.kind == "waterfall" and landmark.hex != ORIGIN:  # it hangs from a summit
            row += min(height, float(view.row(distance)) - row)
        foot = complex(view.column(point), row)
        if build:
            if landmark.kind not in self._built:
                figure = build(self._mason)
                self._built[landmark.kind] = self._things.learn(figure.copy), figure
            number, figure = self._built[landmark.kind]
            haze = min(float(haziness(self._land, self._lighting, distance)) * 0.6, 0.55)
            self._things.add(
                number, foot + height * 0.03j, height, distance * 0.97, haze, view.height
            )
            if self._lighting.lamps and any(at.light == GLOWING for at in figure):
                self._glows.append(
                    (foot - height * 0.3j, height * 1.5, 0.3 * self._lighting.ambience.darkness)
                )
        return PlacedLandmark(landmark, foot, height, distance)

    def draw_glows(self, painter: QPainter, middle: float) -> None:
        """Those near a column."""
        view, fire = self._view, rgb("#ff9038")

        def near(point: complex) -> complex:
            return complex(middle + view.apart(point.real, middle), point.imag)

        for centre, radius, opacity in self._glows:
            draw_glow(painter, near(centre), radius, fire, opacity, 0.6)
        for summit, scale in self._craters:
            self._draw_smoke(painter, near(summit), middle, scale * 1.1, 0.45)
            draw_glow(painter, near(summit), scale * 0.4, rgb("#ff5a1c"), 0.85, 0.45)
        for landmark, foot, height, _ in self.placed:
            if landmark.kind == Cue.SMOKE:
                self._draw_smoke(painter, near(foot), middle, max(height * 3, 150 * view.px), 1)
            elif landmark.kind == Cue.LIGHT:
                for radius, colour, opacity in (
                    (110, fire, 0.4),
                    (30, fire, 0.9),
                    (11, rgb("#fff4d0"), 1),
                ):
                    draw_glow(
                        painter, near(foot) - 5j * view.px, radius * view.px, colour, opacity, 0.8
                    )

    def _draw_smoke(
        self, painter: QPainter, foot: complex, middle: float, height: float, paleness: float
    ) -> None:
        if abs(foot.real - middle) > height + self._view.width / 24:
            return
        lighting = self._lighting
        colour = mix(lighting.cloud_shade, lighting.cloud_lit, 0.8) * paleness
        lean = 0.2 + 0.5 * lighting.ambience.weather.wind
        for share in np.linspace(0, 1, 36).tolist():
            drift = lean * share**2 + 0.05 * share * math.sin(share * 13)
            centre, radius = foot + height * (drift - 1j * share), height * (0.04 + 0.2 * share)
            draw_glow(painter, centre, radius, colour, 0.8 * (1 - share) + 0.04)
