"""Where trees, undergrowth and stones stand."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from hexdesk.render.graphics.canvas import Points
from hexdesk.render.landscape.covers import Growth
from hexdesk.render.landscape.facets import Figure
from hexdesk.render.landscape.landmarks import PlacedLandmark
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.plants import PLANT_REACH, SHAPES, USUAL_REACH
from hexdesk.render.landscape.projection import point_at
from hexdesk.render.landscape.relief import PolarGround, haziness
from hexdesk.render.landscape.shading import Floats, rgb
from hexdesk.render.landscape.standing import StandingThings
from hexdesk.render.landscape.ways import GroundWays
from hexdesk.render.style.loading import map_style

_SPECIMENS = (
    (1, 1, 1),
    (1.16, 1.08, 0.92),
    (0.8, 0.85, 0.92),
)  # the tint of each; the last is shaded
_FEW = 300
_TUFT = 0.0105  # map units
_MASK = 0.25  # of the picture's size, for finding what stands on a road


def _specimen(shape: str, colour: str, snowy: bool, number: int) -> Figure:
    tinted = rgb(colour) * np.array(_SPECIMENS[number], np.float32)
    return SHAPES[shape](np.random.default_rng([number, int(colour[1:], 16)]), tinted, snowy)


class Planter:
    def __init__(
        self, ground: PolarGround, ways: GroundWays, lighting: Lighting, things: StandingThings
    ) -> None:
        self._ground, self._lighting, self._things = ground, lighting, things
        self._land, self._view = ground.land, ground.land.projection
        self._rng = ground.land.rng(3)
        self._ways = ways.sheet(0, round(self._view.width * _MASK), _MASK, _MASK * 2)
        self._known: dict[tuple[str, str, bool], int] = {}

    def choose(
        self, growths: Sequence[Sequence[Growth]], terrain: Any, luck: Floats
    ) -> tuple[Any, Any]:
        """For each place, the first figure of what grows there and its height, which may be 0."""
        figures, heights = np.zeros(len(terrain), int), np.zeros(len(terrain))
        for number, kinds in enumerate(growths):
            here, least = terrain == number, 0.0
            for kind in kinds:
                chosen = here & (luck >= least) & (luck < least + kind.share)
                least += kind.share
                if chosen.any():
                    figures[chosen], heights[chosen] = self._figure(kind), kind.height
        return figures, heights * self._rng.uniform(0.7, 1.25, len(terrain))

    def _figure(self, kind: Growth) -> int:
        key = kind.shape, kind.colour, kind.snowy
        if key not in self._known:
            reach = PLANT_REACH.get(kind.shape, USUAL_REACH)
            self._known[key] = min(
                self._things.learn(partial(_specimen, *key, at), reach)
                for at in range(len(_SPECIMENS))
            )
        return self._known[key]

    def plant_trees(self, landmarks: Sequence[PlacedLandmark]) -> None:
        view, ground = self._view, self._ground
        rings = np.geomspace(view.near * (1 if view.raised else 1.7), view.far, 200)
        # To a square map unit. Far woods need fewer, since the rows of trees close up.
        density = (
            190 * np.minimum(2.4 / rings, 1) ** 1.35 if view.raised else 330 / (1 + rings**2 * 1.6)
        )
        if not view.raised:
            density = np.where(
                rings > 1, np.maximum(density, 150 * np.minimum(2.4 / rings, 1) ** 1.35), density
            )
        points = self._scattered(rings, density)
        cell = ground.cell(points)
        # Trees gather where the ground is dark, and leave glades where it is light.
        luck = self._rng.random(len(points)) * np.exp(
            np.clip(ground.patches[cell] * 0.75, -1.5, 0.7)
        )
        figures, heights = self.choose(
            [at.stands for at in self._land.covers], ground.terrain[cell], luck
        )
        heights *= (ground.crags[cell] * 0.9 + ground.steepness[cell] * 0.3 < 0.8) | (
            ground.crags[cell] < 0.02
        )
        heights *= np.maximum(np.abs(points) / 5, 1) ** 0.3 * (1 if view.raised else 1.15)
        if not view.raised:  # or the heights of their own hex would look like molehills
            heights /= 1 + np.where(np.abs(points) < 1.2, 9, 0) * ground.heights[cell]
        self._plant(points, figures, heights, self._in_the_way(landmarks))

    def plant_nearest_trees(self, landmarks: Sequence[PlacedLandmark]) -> None:
        """In a wood, a few tower over the party, but not straight ahead."""
        turns = np.radians(self._land.vista.facing + np.array([-53, 56, -72, 92, -118, 140, 187]))
        points = point_at(turns, self._rng.uniform(0.115, 0.14, len(turns)))
        trees = [[at for at in cover.stands if at.height >= 0.09] for cover in self._land.covers]
        luck = self._rng.random(len(turns)) * 0.55
        figures, heights = self.choose(trees, np.full(len(turns), self._land.terrain[0]), luck)
        self._plant(points, figures, np.minimum(heights * 2.3, 0.27), self._in_the_way(landmarks))

    def plant_undergrowth(self) -> None:
        thickness = 520 - 330 * map_style(self._land.vista.style).landscape.hatching
        rings = np.geomspace(self._view.near * 0.9, 0.6, 100)
        points = self._scattered(rings, thickness / rings**2 * np.minimum(0.2 / rings, 1))
        cell, under = self._ground.cell(points), [at.under for at in self._land.covers]
        luck = (self._rng.random(len(points)) + 0.16 * self._ground.patches[cell]) % 1
        figures, heights = self.choose(under, self._ground.terrain[cell], luck)
        self._plant(points, figures, heights * _TUFT * (0.1 / np.abs(points)) ** 0.25, [])

    def _scattered(self, rings: Floats, density: Floats) -> Points:
        total = np.cumsum(math.tau * rings * density * np.gradient(rings))
        count = int(total[-1])
        turns = (np.arange(count) * 0.381966 + self._rng.random(count) * 0.02) * math.tau
        points: Points = point_at(turns, np.interp(np.arange(count), total, rings))
        return points

    def _in_the_way(
        self, landmarks: Sequence[PlacedLandmark]
    ) -> list[tuple[complex, float, float]]:
        """What no tree may cover: a point of the picture, a half width, and its distance."""
        view, ground = self._view, self._ground
        clear = [(at.foot - at.height * 0.2j, at.height * 0.75, at.distance) for at in landmarks]
        if not view.raised:  # the woods open towards whatever rises beyond them
            points = self._land.centres[1:]
            for point in points[np.argsort(ground.rows_at(points))[:40]]:
                summit = complex(view.column(point), ground.rows_at(point) + 25 * view.px)
                clear.append((summit, 40 * view.px, min(abs(point), 1) - 0.1))
        return clear

    def _plant(
        self,
        points: Points,
        figures: Any,
        heights: Floats,
        clear: list[tuple[complex, float, float]],
    ) -> None:
        view, ground = self._view, self._ground
        points, figures, heights = points[heights > 0], figures[heights > 0], heights[heights > 0]
        cell, distances, first = ground.cell(points), np.abs(points), figures
        columns, rows, cut = (
            view.column(points),
            ground.rows_at(points),
            ground.hidden_below(points),
        )
        heights = heights * view.scale(distances)
        pools = np.array([at.pools for at in self._land.covers])[ground.terrain[cell]]
        kept = (ground.water[cell] < 0.34) & (ground.mist[cell] < 0.62) & (rows - heights < cut)
        kept &= (pools == 0) | (ground.patches[cell] > pools * 1.5 - 1.85)
        if self._ways is not None:
            for behind in (0, 0.3) if view.raised else (0,):
                depths = (view.row(distances) - view.horizon - behind * heights) * _MASK * 2
                at = (
                    np.clip(depths, 0, len(self._ways) - 1).astype(int),
                    (columns * _MASK).astype(int) % self._ways.shape[1],
                )
                kept &= self._ways[at] & 0xFFFFFF == 0
        for point, half, distance in clear:
            across = np.abs(view.apart(columns, point.real)) < half + heights * 0.3
            kept &= ~(across & (rows - heights < point.imag) & (distances < distance + 0.03))
        figures = figures + np.where(
            ground.light[cell] < 0.42, 2, self._rng.integers(0, 5, len(cut)) % 3
        )
        # Each specimen at each size is painted once, so rare ones are dear and add little.
        figures -= (figures - first) * (np.bincount(first, kept)[first] < _FEW) * view.raised
        haze = 1 - (1 - haziness(self._land, self._lighting, distances)) * (1 - ground.mist[cell])
        cut = np.where(cut < rows - 1, cut, view.height)
        self._things.add(
            *(at[kept] for at in (figures, columns + 1j * rows, heights, distances, haze, cut))
        )
