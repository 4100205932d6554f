"""Bends a name to the arcs that best fit stretches of a path, and sets it just clear of them."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexdesk.grid.hexes import Floats, Hex, to_arrays
from hexdesk.grid.layout import Layout
from hexdesk.render.annotations.lettered import boxes_over
from hexdesk.render.annotations.placement import reach_of
from hexdesk.render.annotations.sites import half_size
from hexdesk.render.geometry.hexagons import centres
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.text.lettering import TextStyle
from hexdesk.world.paths import runs_through

_REPEAT_PX = 900  # along a long path
_TRIES = 4  # stretches for each repeat
_CANDIDATES = np.linspace(-0.36, 0.36, 25)  # their middles, in shares of a repeat from its middle
_SAMPLES = np.linspace(-0.5, 0.5, 13)  # along a name
_SHORTEST = 0.7  # of a name's length, for the distance between the ends of its stretch
_MOST_CURVE = math.radians(75)
_CORNER = 0.52  # how far a curve's middle lies from a hex's centre toward the chord of its edges

# Each hex of a path, with the mask of its edges and that of other ways'.
Course = tuple[tuple[Hex, int, int], ...]


class NameStretch(NamedTuple):
    """These are fields of an `Annotation`."""

    anchor: complex
    half: complex
    reach: complex
    places: tuple[complex, ...]
    style: TextStyle
    parts: tuple[complex, ...]


class _Line(NamedTuple):
    """Points near those that the renderer's curves pass, in map units."""

    points: Points
    along: Floats  # how far each one is from the first
    met: Floats  # 1 in a hex that has another way too
    aside: Floats  # 1 where another way crosses the same edge, and this one may keep to a side


class _Arc(NamedTuple):
    middle: complex
    heading: complex  # never leftwards, so that nothing reads upside down
    bend: float  # radians; above 0 it arches up
    stray: float  # how far the line lies from it, to either side


def repeat_px(length: Floats | float) -> Floats:
    repeat: Floats = np.maximum(_REPEAT_PX, 3 * length)
    return repeat


@lru_cache(maxsize=1 << 10)  # each step of travel makes a new scene, with the same paths
def name_stretches(
    course: Course,
    layout: Layout,
    zoom: float,
    text: str,
    style: TextStyle,
    sway: float,
    lane: float,
) -> list[list[NameStretch]]:
    """For each repeat of the name, the best first. The last two are room to leave, in pixels."""
    half, repeats = half_size(text, style), []
    length = 2 * half.real
    for line in _lines(course, layout):
        if (whole := line.along[-1] * zoom) < _SHORTEST * length:
            continue
        count, spare = max(round(whole / float(repeat_px(length))), 1), max(whole - length, 0) / 2
        for number in range(count):
            middles = (number + 0.5 + _CANDIDATES) * whole / count
            middles = middles.clip(whole / 2 - spare, whole / 2 + spare)
            shares = (middles[:, None] + length * _SAMPLES) / zoom
            points = np.asarray(np.interp(shares, line.along, line.points * zoom), np.complex128)
            met, aside = (np.interp(shares, line.along, at) for at in (line.met, line.aside))
            tried: list[NameStretch] = []
            for at, arc in _best_arcs(points, middles, met.mean(axis=1), length, style.px):
                gap = sway + lane * float(aside[at].max()) + 0.75 * half.imag
                tried.append(_beside(arc, gap, text, style, tried))
            repeats.append(tried)
    return repeats


@lru_cache(maxsize=1 << 9)
def _lines(course: Course, layout: Layout) -> list[_Line]:
    edges, others = {at: own for at, own, _ in course}, {at: other for at, _, other in course}
    lines = []
    for run in runs_through(edges):
        hubs, points = centres(layout, *to_arrays(run)), np.empty(2 * len(run) - 1, np.complex128)
        points[::2], points[1::2] = hubs, (hubs[1:] + hubs[:-1]) / 2
        points[2:-1:2] += _CORNER * ((points[1:-2:2] + points[3::2]) / 2 - hubs[1:-1])
        own, other = (np.array([masks.get(at, 0) for at in run]) for masks in (edges, others))
        met, aside = ((at != 0).repeat(2)[:-1].astype(float) for at in (other, other & own))
        # On the players' map, an end may lie in the fog.
        known = slice(run[0] not in edges, len(points) - (run[-1] not in edges))
        along = np.append(0, np.abs(np.diff(points[known])).cumsum())
        lines.append(_Line(points[known], along, met[known], aside[known]))
    return lines


def _best_arcs(
    samples: Points, middles: Floats, crowding: Floats, length: float, px: int
) -> Iterator[tuple[int, _Arc]]:
    """For [stretch, sample]: smooth, clear, level and central ones first, each apart from those."""
    chords = samples[:, -1] - samples[:, 0]
    headings = np.exp(1j * np.angle(chords)) * np.where(chords.real < 0.05 * chords.imag, -1, 1)
    means = samples.mean(axis=1)
    local = (samples - means[:, None]) / headings[:, None]
    squares, y = local.real**2, local.imag
    centred = squares - squares.mean(axis=1, keepdims=True)
    bends = 2 * length * (centred * y).sum(axis=1) / ((centred**2).sum(axis=1) + 1e-9)
    bends = bends.clip(-_MOST_CURVE, _MOST_CURVE)
    strays = y - squares * (bends / 2 / length)[:, None]
    least, most = strays.min(axis=1), strays.max(axis=1)
    flaws = (most - least) / px + 0.4 * np.abs(bends) + 0.4 * headings.imag**2 + np.abs(_CANDIDATES)
    flaws += 1.2 * crowding
    flaws[np.abs(chords) < (_SHORTEST - 0.05) * length] = np.inf
    for _ in range(_TRIES):
        if flaws[at := int(flaws.round(6).argmin())] == np.inf:
            return
        level, stray = float(most[at] + least[at]) / 2, float(most[at] - least[at]) / 2
        middle = complex(means[at] + 1j * level * headings[at])
        yield at, _Arc(middle, complex(headings[at]), float(bends[at]), stray)
        flaws[np.abs(middles - middles[at]) < 0.4 * length] = np.inf


def _beside(
    arc: _Arc, gap: float, text: str, style: TextStyle, better: list[NameStretch]
) -> NameStretch:
    curve = 5 * round(math.degrees(arc.bend) / 5)
    style = style._replace(angle=round(math.degrees(cmath.phase(arc.heading))) % 360, curve=curve)
    parts, half = boxes_over(text, style, half_size(text, style))
    down = 1j * arc.heading * (gap + arc.stray)
    # It reaches the better stretches, since it depends on whether one of those has room.
    others = (at.anchor - arc.middle for at in better)
    reach = reach_of(0, (reach_of(half, (-down, down), parts), *others))
    return NameStretch(arc.middle, half, reach, (-down, down), style, parts)
