"""The hills, peaks and cliffs that the hexes in sight are drawn as."""

import cmath
import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, edge_bit
from hexdesk.render.landscape.land import SeenLand
from hexdesk.render.landscape.projection import point_at
from hexdesk.render.landscape.shading import Floats, ease

_FEET, _HEIGHTS = (0, 100, 200, 300, 400, 1000, 10_000), (0, 0.23, 0.7, 1.65, 2.3, 2.7, 3.1)
_MOUNTAINOUS = 200  # feet of a terrain's own height
_LEAST_CLIFF = 0.08  # map units: too low to hide a whole hex
_HEADROOM = 185  # design pixels above the highest summit


class Landform(Enum):
    HILL = auto()
    PLATEAU = auto()
    PEAK = auto()
    CRATER = auto()
    MESA = auto()
    CLIFF = auto()


class Mound(NamedTuple):
    form: Landform
    centre: complex
    radius: float
    height: float
    turn: float  # radians; a cliff faces this way
    hex: int

    def profile(self, x: Floats, y: Floats) -> Floats:
        """The share of its height at points that are given from its centre, in radii."""
        if self.form is Landform.CLIFF:
            cos, sin = math.cos(self.turn), math.sin(self.turn)
            out, along = x * cos + y * sin, np.abs(y * cos - x * sin)
            face: Floats = (
                ease(0.025, -0.025, out) * ease(-0.85, -0.1, out) * ease(0.75, 0.42, along)
            )
            return face
        out = np.sqrt(x * x + y * y)
        if self.form is Landform.HILL:
            return ease(1, 0, out)
        if self.form is Landform.PLATEAU:
            return ease(1, 0.4, out)
        if self.form is Landform.MESA:
            return 0.35 * ease(1, 0.4, out) + 0.65 * ease(0.56, 0.47, out)
        around = (np.arctan2(y, x) + self.turn + out * math.sin(self.turn * 5) * 0.6) * (
            5 / math.tau
        )
        spur = np.abs(around - np.floor(around) - 0.5) * 2
        if self.form is Landform.CRATER:
            slope = np.clip(1 - out / (0.93 + 0.07 * spur), 0, 1)
            rim: Floats = np.minimum(slope * (0.5 + 0.9 * slope), 1.9 - slope)
            return rim
        slope = np.clip(1 - out / (0.62 + 0.38 * spur), 0, 1)
        cone: Floats = slope * (0.8 + 0.2 * slope)
        return cone


def mounds_of(land: SeenLand) -> list[Mound]:
    """Far to near, each low enough to leave in view whatever the rules show behind it."""
    return list(_lowered(land, sorted(_natural(land), key=lambda at: -abs(at.centre))))


def _natural(land: SeenLand) -> Iterator[Mound]:
    rng, step = land.rng(1), max(round(land.shrink), 1)
    # From a summit, the others do not tower.
    heights = np.interp(land.feet, _FEET, _HEIGHTS) * np.interp(land.eye, (100, 400), (1, 0.5))
    chosen = (land.feet > 0) & ~land.water & (land.q % step == 0) & (land.r % step == 0)
    for at in np.flatnonzero(chosen).tolist():
        centre, height, rise = complex(land.centres[at]), float(heights[at]), land.rise[at]
        relief = land.covers[land.terrain[at]].relief
        form = Landform.PEAK if rise >= _MOUNTAINOUS else Landform.HILL
        form = Landform.MESA if relief == "mesa" else form
        luck = rng.random((12, 4)).tolist()
        if at == 0:
            if rise and not land.projection.raised:
                yield from _around_the_party(form, luck)
        elif not rise:
            yield Mound(Landform.PLATEAU, centre, 1.45, min(height * 0.45, 0.4), 0, at)
        elif relief == "crater":
            yield Mound(Landform.CRATER, centre, 1.5 + 0.5 * height, height, 6 * luck[0][0], at)
        else:
            height = min(height, 0.7) if form is Landform.MESA else height
            yield from _cluster(Mound(form, centre, 0, height, 0, at), luck[:4])
    for at in np.flatnonzero(land.cliffs).tolist():
        for direction in DIRECTIONS:
            if land.cliffs[at] & edge_bit(direction):
                turn = land.vista.layout.angle(direction)
                lip = land.centres[at] + cmath.rect(0.8 / land.shrink, turn)
                yield Mound(Landform.CLIFF, complex(lip), 1.1 / land.shrink**0.5, 0.17, turn, at)


def _cluster(whole: Mound, luck: list[list[float]]) -> Iterator[Mound]:
    """A summit, and lesser ones around it."""
    radius = {Landform.PEAK: 1.15 + 0.3 * whole.height, Landform.MESA: 0.7}.get(whole.form, 1.0)
    for number, (way, off, size, turn) in enumerate(luck):
        shift = cmath.rect(0.5 + 0.25 * off if number else 0.15, 2.1 * number + 1.4 * way)
        share = 0.45 + 0.25 * size if number else 0.82 + 0.26 * size
        yield whole._replace(
            centre=whole.centre + shift,
            radius=radius * (0.62 if number else 1),
            height=whole.height * share,
            turn=math.tau * turn,
        )


def _around_the_party(form: Landform, luck: list[list[float]]) -> Iterator[Mound]:
    tallest = {Landform.PEAK: 0.46, Landform.MESA: 0.2}.get(form, 0.15)
    for number, (way, off, size, turn) in enumerate(luck):
        centre = complex(point_at((number + way) * math.tau / len(luck), 0.62 + 0.3 * off))
        radius = 0.2 + 0.1 * size if form is Landform.MESA else 0.3 + 0.14 * size
        yield Mound(form, centre, radius, tallest * (0.4 + 0.6 * size), math.tau * turn, 0)


def _lowered(land: SeenLand, mounds: list[Mound]) -> Iterator[Mound]:
    view = land.projection
    spots = [land.spot(landmark) for landmark in land.vista.landmarks]
    step = max(round(land.shrink), 1)
    hexes = np.flatnonzero((land.q % step == 0) & (land.r % step == 0))[1:]
    points = np.append(land.centres[hexes], spots)
    distances, bearings = np.abs(points), np.angle(points)
    # The row that must stay in view: of the ground at first, then of whatever stands there.
    rows, scales = view.row(distances), view.scale(distances)
    tops = rows - np.append(np.zeros(len(hexes)), np.full(len(spots), 0.05)) * scales
    for mound in mounds:
        distance = max(abs(mound.centre), view.near)
        row, scale = float(view.row(distance)), float(view.scale(distance))
        height = min(mound.height, (row - _HEADROOM * view.px) / scale)
        aside = np.abs((bearings - cmath.phase(mound.centre) + math.pi) % math.tau - math.pi)
        aside *= distance / mound.radius
        behind = np.flatnonzero((aside < 0.9) & (distances > distance + 0.9))
        if len(behind):
            breadth = {Landform.HILL: 1.1, Landform.PEAK: 0.95}.get(mound.form, 2.2)
            share = np.minimum(breadth * (1 - aside[behind]), 1)
            room = (row - tops[behind] - 3 * view.px) / scale / share
            height = min(
                height, max(float(room.min()), _LEAST_CLIFF * (mound.form is Landform.CLIFF))
            )
        within = np.flatnonzero(np.abs(points - mound.centre) < 0.4 * mound.radius)
        tops[within] = np.minimum(tops[within], rows[within] - 0.8 * height * scales[within])
        if height > 0.005:
            yield mound._replace(height=height)
