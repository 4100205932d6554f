"""The height, light and kind of the ground, on a grid of bearings and distances."""

import math
from typing import Any

import numpy as np

from hexdesk.render.landscape import noise
from hexdesk.render.landscape.land import SeenLand
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.mounds import Landform, Mound, mounds_of
from hexdesk.render.landscape.shading import F, Floats, ease, mix
from hexdesk.render.style.loading import map_style

BEARINGS, DISTANCES = 1080, 264


class PolarGround:
    """Every grid has a row for each bearing, along which distance grows."""

    def __init__(self, land: SeenLand, lighting: Lighting) -> None:
        self.land, self.mounds, view = land, mounds_of(land), land.projection
        self.distances = self._spaced()
        self._bearings = np.arange(BEARINGS, dtype=F)[:, None] * F(math.tau / BEARINGS)
        x, y = np.sin(self._bearings) * self.distances, -np.cos(self._bearings) * self.distances
        self.grain = 1.0 if view.raised else 0.22  # the size of patches of ground
        self.patches = land.noise(noise.rough(), x, y, 1.1 * self.grain)
        rolling = land.noise(noise.soft(), y, x, 1.5 * self.grain)
        wander = np.minimum(self.distances, 1) / land.shrink**0.5
        cells = land.cells(x + 0.07 * wander * self.patches, y + 0.09 * wander * rolling)
        self.terrain = land.terrain_at(cells)
        self.water = land.smooth([at.water for at in land.vista.terrains], cells)
        dry = ease(0.48, 0.15, self.water)
        hills, self.crags = self._heaped(x, y, dry)
        self.heights = np.maximum(hills, self.crags)
        unseen = land.unseen(cells) * (
            1 - 0.85 * land.smooth([at.sea for at in land.covers], cells)
        )
        self.mist = ease(0.3, 1, unseen) * ease(0.4, 0.04, self.heights)
        if not view.raised:
            self.mist *= ease(0.7, 2, self.distances)
        self.heights += self._swell(x, y, cells, rolling) * dry
        self.rows = view.row(self.distances) - self.heights * view.scale(self.distances)
        self.skyline = np.minimum.accumulate(self.rows, axis=1)
        self.light, self.steepness = self._lit(lighting)
        # A darker foreground leads the eye outwards.
        self.light *= mix(
            0.5 if view.raised else 0.72, 1, ease(view.near, view.near * 2.2, self.distances)
        )
        shadows = ease(0.45, 0.9, rolling) * ease(0.5, 0.1, self.crags)
        self.light *= 1 - min(1.5 * lighting.ambience.weather.cloud, 0.5) * shadows

    def _spaced(self) -> Floats:
        """Distances lie closest together where the ground climbs most of the picture."""
        view = self.land.projection
        fine = np.geomspace(view.near * 0.75, view.far, 1000)
        tallest = np.zeros(len(fine))
        for mound in self.mounds:
            span = np.searchsorted(fine, abs(mound.centre) + np.array([-1, 0.3]) * mound.radius)
            steepness = mound.height / mound.radius * (4 if mound.form is Landform.CLIFF else 1)
            np.maximum(tallest[slice(*span)], steepness, out=tallest[slice(*span)])
        climb = tallest * view.scale(fine) * np.gradient(fine)
        total = np.cumsum(climb * 0.6 - np.gradient(view.row(fine)) * 0.7 + 0.12 * view.px)
        return np.interp(np.linspace(total[0], total[-1], DISTANCES), total, fine).astype(F)

    def _heaped(self, x: Floats, y: Floats, dry: Floats) -> tuple[Floats, Floats]:
        hills, crags, cliffs = np.zeros((3, *x.shape), F)
        if not self.mounds:
            return hills, crags
        land, view = self.land, self.land.projection
        size = 1.7 if view.raised or not land.rise[0] else 0.7
        ridges = land.noise(noise.ridged(), x, y, size)
        x, y = x + 0.012 * size * ridges, y + 0.018 * self.grain * self.patches
        for mound in self.mounds:
            for part in self._window(mound):
                centre, radius = mound.centre, mound.radius
                share = mound.profile(
                    (x[part] - centre.real) / radius, (y[part] - centre.imag) / radius
                )
                share *= mound.height
                if mound.form is Landform.HILL:  # summed as cubes, they run softly together
                    hills[part] += share * share * share
                elif mound.form is Landform.PLATEAU:
                    hills[part] = np.maximum(hills[part], share * share * share)
                else:
                    rock = cliffs if mound.form is Landform.CLIFF else crags
                    np.maximum(rock[part], share, out=rock[part])
        crags += 0.05 * size * (ridges - 0.6) * ease(0, 0.35 * size, crags)
        clearing = ease(view.near, view.near + 0.45, self.distances)
        hills = np.cbrt(hills) * (1 + 0.045 * ridges) * dry * clearing
        crags *= dry * clearing
        # A cliff stands on whatever is there already.
        return hills, np.maximum(
            crags,
            (cliffs + hills * ease(0, 0.03, cliffs))
            * ease(view.near * 0.8, view.near * 1.1, self.distances),
        )

    def _window(self, mound: Mound) -> list[tuple[slice, slice]]:
        """The parts of the grid that it covers: two, if it lies across north."""
        distance, radius = abs(mound.centre), mound.radius * 1.05
        along = slice(*np.searchsorted(self.distances, (distance - radius, distance + radius)))
        half = math.asin(radius / distance) / math.tau if radius < distance else 0.499
        middle = math.atan2(mound.centre.real, -mound.centre.imag) / math.tau
        first, last = (round((middle + side) * BEARINGS) % BEARINGS for side in (-half, half))
        spans = [slice(first, last)] if first <= last else [slice(first, None), slice(last)]
        return [(span, along) for span in spans]

    def _swell(self, x: Floats, y: Floats, cells: tuple[Floats, Floats], rolling: Floats) -> Floats:
        """The roll of level ground, as a share of its depth below the horizon."""
        land, view = self.land, self.land.projection
        share = land.smooth([at.swell for at in land.covers], cells) * (0.3 + 0.15 * rolling)
        if any(at.dunes for at in land.covers):
            crests = 1 - np.abs(land.noise(noise.soft(), x, y * 0.6, 2.3 * self.grain)) * 0.6
            share += land.smooth([at.dunes for at in land.covers], cells) * 0.38 * crests
        depth = view.row(self.distances) - view.horizon + 45 * view.px * (not view.raised)
        depth = np.minimum(depth, 170 * view.px) * ease(
            view.near * 0.8, view.near * 2, self.distances
        )
        depth *= ease(view.edge * 0.7, view.edge * 0.2, self.distances) * (
            0.3 if view.raised else 1.15
        )
        swell: Floats = np.maximum(share, 0) * (depth / view.scale(self.distances))
        return swell

    def _lit(self, lighting: Lighting) -> tuple[Floats, Floats]:
        heights = self.heights
        outward = np.gradient(heights, axis=1) / np.gradient(self.distances)
        sideways = np.roll(heights, -1, 0) - np.roll(heights, 1, 0)
        sideways /= self.distances * (2 * math.tau / BEARINGS)
        steepness = np.sqrt(outward * outward + sideways * sideways)
        # Gentle slopes are lit as steeper ones would be, or they would not show.
        boost = mix(2.6 if self.land.projection.raised else 1.5, 1.35, ease(0, 0.3, self.crags))
        turn, altitude = lighting.bearing - self._bearings, np.clip(lighting.altitude, 22, 34)
        # The light comes a little from the side even when it is behind them, which would be flat.
        to_sun = outward * np.cos(turn) * 0.22 + sideways * np.tanh(14 * np.sin(turn))
        facing = math.sin(math.radians(altitude)) - to_sun * boost * math.cos(
            math.radians(altitude)
        )
        facing /= np.sqrt(1 + (steepness * boost) ** 2)
        return ease(-0.15, 0.88, facing), steepness

    def cell(self, points: Any) -> tuple[Any, Any]:
        """The nearest to each point."""
        view = self.land.projection
        bearing = np.rint(view.column(points) / view.width * BEARINGS).astype(np.intp) % BEARINGS
        return bearing, np.minimum(np.searchsorted(self.distances, np.abs(points)), DISTANCES - 1)

    def rows_at(self, points: Any) -> Floats:
        view, distances = self.land.projection, np.abs(points)
        rows: Floats = view.row(distances) - self.heights[self.cell(points)] * view.scale(distances)
        return rows

    def hidden_below(self, points: Any) -> Floats:
        """The row below which nearer ground hides what stands at each point."""
        rows: Floats = self.skyline[self.cell(points * 0.94)]
        return rows

    def across(self, grid: Floats, columns: Floats) -> Floats:
        """A grid with a row for each of these columns of the picture."""
        place = columns * F(BEARINGS / self.land.projection.width)
        before = np.floor(place)
        rows = before.astype(np.intp)
        return mix(grid[rows % BEARINGS], grid[(rows + 1) % BEARINGS], (place - before)[:, None])


def haziness(land: SeenLand, lighting: Lighting, distances: Any) -> Floats:
    """How much of a thing's colour the air takes. What is in sight is never wholly lost."""
    view = land.projection
    thickness = 0.062 + 0.05 * lighting.ambience.darkness + 0.2 * lighting.murk
    path = distances - view.near
    if view.raised:  # so that the edge of sight looks far, however near it is
        path = path * max(11 / view.edge, 1) ** 0.6
    else:  # their own hex fills the picture, and needs depth too
        path = path + np.minimum(path, 1) * (5 + 2 * lighting.night)
    most = 0.9 - 0.55 * map_style(land.vista.style).landscape.hatching  # a pen cannot fade far
    share: Floats = (1 - np.exp(np.maximum(path, 0) * -thickness)) * most
    return share
