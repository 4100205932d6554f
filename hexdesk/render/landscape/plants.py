"""The shapes of trees, undergrowth and stones. Each call gives another specimen."""

import cmath
import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from hexdesk.render.graphics.canvas import Points
from hexdesk.render.landscape.facets import (
    HALF_LIT,
    LIT,
    SHADE,
    SNOW,
    Facet,
    Figure,
    blades,
    blobs,
    box,
    moved,
    polygon,
)
from hexdesk.render.landscape.shading import Floats, mix, rgb

_BARK, _STALK, _SUNLIT = rgb("#5e4a3a"), rgb("#62903f"), rgb("#e8ec8c")


def _scatter(rng: Generator, count: int, across: float, up: float) -> Points:
    """Evenly over an ellipse."""
    order = np.arange(count)
    disc = np.sqrt((order + 0.5) / count) * np.exp(1j * (order * 2.4 + rng.random(count)))
    points: Points = across * disc.real + 1j * up * disc.imag
    return points


def _crown(
    rng: Generator, clumps: Points, size: float, colour: Floats, snowy: bool, squash: float = 0.85
) -> Figure:
    radii = size * rng.uniform(0.8, 1.2, len(clumps))
    height = clumps.imag - clumps.real * 0.7
    middle, upper = (np.argsort(height)[len(height) // part :] for part in (5, 2))
    light = SNOW if snowy else mix(colour, _SUNLIT, 0.2)
    leaves = (clumps[:, None] + size * _scatter(rng, 7, 1.15, 1.05 * squash)).ravel()
    leaves += rng.normal(0, size * 0.16, 2 * len(leaves)).view(complex)
    fine = (leaves[:, None] + size * _scatter(rng, 5, 0.36, 0.3)).ravel()
    sunny = leaves.imag - leaves.real * 0.7 > height.mean()
    return [
        Facet(blobs(clumps, radii, squash, 7), colour * 0.72, SHADE),
        Facet(blobs(leaves[~sunny], size * 0.13, 0.6), colour * 0.88, 0.2, 90),
        Facet(
            blobs((clumps + size * (-0.16 + 0.24j))[middle], radii[middle] * 0.8, squash, 6),
            colour,
            0.45,
            1,
        ),
        Facet(
            blobs((clumps + size * (-0.32 + 0.46j))[upper], radii[upper] * 0.5, squash, 5),
            light,
            0.85,
            18,
        ),
        Facet(blobs(leaves[sunny], size * 0.11, 0.6), mix(colour, light, 0.7), 0.75, 90),
        Facet(blobs(fine[::2], size * 0.05, 0.6), colour * 0.95, 0.5, 380),
        Facet(blobs(fine[1::6], size * 0.05, 0.6), light, 0.8, 380),
    ]


def _trunk(tips: Points, fork: float, half: float) -> Figure:
    stem = blades(np.array([0, 0]), np.array([fork * 2.2j, 0.14j]), np.array([half, half * 1.7]))
    limbs = blades(fork * 1j, tips, half * 0.55, -0.12)
    lit = blades(-half * 0.5, fork * 1.5j - half * 0.2, half * 0.4)
    return [Facet(np.concatenate([stem, limbs]), _BARK, SHADE), Facet(lit, _BARK * 1.25, LIT, 50)]


def oak(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    clumps = _scatter(rng, 15, rng.uniform(0.3, 0.4), 0.27) + 0.6j
    return _trunk(clumps[-5:], 0.22, 0.036) + _crown(rng, clumps, 0.15, colour, snowy)


def willow(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    clumps = _scatter(rng, 11, 0.38, 0.15) + 0.76j
    tops = _scatter(rng, 34, 0.5, 0.08) + 0.68j
    hanging = blades(tops, tops - 1j * rng.uniform(0.2, 0.5, len(tops)), 0.018)
    trunk = _trunk(clumps[-4:], 0.3, 0.055)
    return [*trunk, Facet(hanging, colour, 0.3), *_crown(rng, clumps, 0.14, colour, snowy)]


def acacia(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    clumps = _scatter(rng, 13, 0.6, 0.07) + 0.85j
    return _trunk(clumps[-6:], 0.25, 0.026) + _crown(rng, clumps, 0.19, colour, snowy, 0.36)


def bush(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    return _crown(rng, _scatter(rng, 7, 0.6, 0.2) + 0.42j, 0.36, colour, snowy)


def bare(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    figure, feet, ways = [], np.array([0j]), np.array([cmath.rect(0.42, rng.normal(1.57, 0.06))])
    for half, least in ((0.04, 0), (0.022, 0), (0.012, 0), (0.006, 34)):
        figure.append(Facet(blades(feet, feet + ways * 1.35, half, 0.06), colour, 0.3, least))
        feet = (feet[:, None] + ways[:, None] * np.array([0.62, 0.8, 1])).ravel()
        turns = np.array([-0.75, 0.7, 0]) + rng.normal(0, 0.2, (len(ways), 3))
        ways = (ways[:, None] * 0.64 * np.exp(1j * turns)).ravel()
    return figure


def fir(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    tiers = np.linspace(0, 1, 7)[:, None]
    feet, halves = 0.1 + 0.74 * tiers, (0.25 - 0.19 * tiers) * rng.uniform(0.85, 1.12, (7, 1))
    across = np.array([1, 0.62, 0.5, 0.2, 0, -0.24, -0.5, -0.64, -1, -0.4, 0, 0.4])
    up = np.array([0, 0.03, -0.015, 0.02, -0.025, 0.02, -0.015, 0.03, 0, 0.11, 0.25, 0.11])
    boughs = across * halves + 1j * (feet + up * (1 - 0.3 * tiers))
    lit = np.minimum(boughs.real, halves * 0.1) + 1j * (boughs.imag + 0.012)
    tips = (lit - lit[:, 10:11]) * 0.62 + lit[:, 10:11] - halves * 0.3 - 0.05j
    return [
        Facet(box(-0.02, 0.02, 0.2), _BARK, SHADE),
        Facet(boughs, colour * 0.7, SHADE),
        Facet(lit, colour, 0.6, 1),
        Facet(tips, SNOW if snowy else mix(colour, _SUNLIT, 0.16), 0.85, 1 if snowy else 45),
    ]


def palm(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    top = rng.uniform(-0.2, 0.2) + 0.8j
    tips = (
        top
        + np.exp(1j * (np.linspace(-0.8, math.pi + 0.8, 11) + rng.normal(0, 0.1, 11))).real * 0.4
    )
    tips = tips + 1j * np.sin(np.linspace(-0.8, math.pi + 0.8, 11)) * 0.2
    fronds = blades(top, tips, 0.045, 0.22, leafy=True)
    return [
        Facet(blades(0, top + 0.08j, 0.022, -0.15), _BARK * 1.4, 0.3),
        Facet(fronds[::2], colour * 0.75, SHADE),
        Facet(fronds[1::2], colour, 0.8),
    ]


def fern(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    turns = np.linspace(0.35, math.pi - 0.35, 8) + rng.normal(0, 0.12, 8)
    fronds = blades(0, np.exp(1j * turns) * rng.uniform(0.7, 1.05, 8), 0.11, 0.22, leafy=True)
    return [
        Facet(fronds[::2], colour * 0.75, 0.1),
        Facet(fronds[1::2], SNOW if snowy else colour, 0.7),
    ]


def _stalks(rng: Generator, count: int, spread: float, lean: float) -> tuple[Floats, Floats]:
    feet = rng.uniform(-spread, spread, count) + 0j
    return feet, feet * 1.6 + rng.normal(0.1, lean, count) + 1j * rng.uniform(0.5, 1, count)


def tuft(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    grass = blades(*_stalks(rng, 15, 0.42, 0.22), 0.036, 0.16)
    return [
        Facet(grass[:6], colour * 0.74, 0.35),
        Facet(grass[6:11], colour, HALF_LIT, 1),
        Facet(grass[11:], mix(colour, _SUNLIT, 0.25), 0.8, 1),
    ]


def _headed(
    rng: Generator, stalk: Floats, head: Floats, count: int, size: float, squash: float
) -> Figure:
    feet, tips = _stalks(rng, count, 0.3, 0.1)
    heads = blobs(tips[: count * 2 // 3], size, squash)
    return [
        Facet(blades(feet, tips + 0.12j * (squash > 1), 0.02, 0.1), stalk, 0.45),
        Facet(heads, head, 0.8, 1),
    ]


def flower(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    return _headed(rng, _STALK, colour, 6, 0.095, 0.75)


def wheat(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    return _headed(rng, colour * 0.85, colour, 15, 0.032, 3.4)


def reeds(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    leaves = Facet(blades(*_stalks(rng, 9, 0.2, 0.16), 0.022, 0.16), colour * 0.8, 0.3)
    return [leaves, *_headed(rng, colour, _BARK, 5, 0.022, 3.6)]


def heather(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    sprigs = _scatter(rng, 26, 0.75, 0.28) + 0.5j
    return [
        Facet(blades(sprigs.real * 0.5, sprigs, 0.06, 0.1), rgb("#57603e"), 0.3),
        Facet(blobs(sprigs[::2], 0.07, 2), colour * 0.8, 0.3, 1),
        Facet(blobs(sprigs[1::2], 0.06, 2), SNOW if snowy else colour, 0.9, 1),
    ]


def _crag(rng: Generator, colour: Floats, cap: Floats, half: float, corners: int) -> Figure:
    turns = np.linspace(math.pi, 0, corners)
    rim = np.cos(turns) * half + 1j * np.abs(np.sin(turns)) ** 0.7 * (0.85 - 0.2 * np.cos(turns))
    rim *= rng.uniform(0.86, 1.1, corners)
    inner = rim * rng.uniform(0.4, 0.65, corners) + 0.12j
    third, most = corners // 3, corners * 2 // 3
    return [
        Facet(polygon(*rim, 0.4 * half - 0.1j, -0.5 * half - 0.08j), colour * 0.82, 0.05),
        Facet(
            polygon(*rim[:most], inner[most], inner[-2] - 0.25j, -0.5 * half - 0.08j),
            colour * 0.88,
            0.4,
            1,
        ),
        Facet(polygon(*rim[1 : most + 1], *inner[most:third:-1], inner[1]), cap * 0.95, 0.7, 1),
    ]


def rock(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    cap = SNOW if snowy else colour
    lesser = moved(_crag(rng, colour, cap, 1.1, 8), rng.choice((-0.85, 0.9)) - 0.08j, 0.42)
    return _crag(rng, colour, cap, rng.uniform(0.8, 1.1), 10) + lesser


def ice(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    shards = ((-0.35, 0.6, 0.9 + 0.35j), (0.4, 0.7, 0.9 - 0.3j), (-0.05j, 1, 1))
    faces = (
        Facet(polygon(-0.25, -0.17 + 0.7j, 1j, 0.2 + 0.6j, 0.27), colour * 0.8, SHADE),
        Facet(polygon(-0.25, -0.17 + 0.7j, 1j, 0.03 + 0.55j, 0.05), colour * 0.9, 0.7, 1),
    )
    return [
        face._replace(polygons=face.polygons * size * lean * rng.uniform(0.95, 1.05) + foot)
        for foot, size, lean in shards
        for face in faces
    ]


def spire(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    """Weathered rock, in layers."""
    up = np.linspace(0, 1, 9)
    half = (0.1 + 0.22 * (1 - up) ** 3) * rng.uniform(0.75, 1.25, 9)
    left, right, middle = (half * side + 1j * up for side in (-1, 1, 0.15))
    bands = np.stack([left[1:-1:2], right[1:-1:2], right[1:-1:2] + 0.04j, left[1:-1:2] + 0.04j], 1)
    return [
        Facet(polygon(*left, *right[::-1]), colour * 0.85, SHADE),
        Facet(polygon(*left, *middle[::-1]), colour, 0.9, 1),
        Facet(bands * 0.98, colour * 0.75, 0.4, 30),
    ]


def cactus(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    low, high = rng.uniform(0.3, 0.55, 2)
    limbs = [(-0.07, 0.07, 0.95, 0), (-0.28, -0.18, low + 0.3, low), (0.18, 0.28, high + 0.3, high)]
    elbows = box(-0.24, 0, low + 0.05, low - 0.05), box(0, 0.24, high + 0.05, high - 0.05)
    ends = blobs(
        [
            0.95j,
            -0.23 + 1j * low,
            0.23 + 1j * high,
            -0.23 + (low + 0.3) * 1j,
            0.23 + (high + 0.3) * 1j,
        ],
        [0.07] + [0.05] * 4,
    )
    lit = [box(left, left + 0.045, top, foot) for left, _, top, foot in limbs]
    return [
        Facet(np.concatenate([*(box(*at) for at in limbs), *elbows]), colour, 0.1),
        Facet(ends, colour, 0.1),
        Facet(np.concatenate(lit), colour, LIT, 1),
    ]


def mushroom(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    top, half = rng.uniform(-0.1, 0.1) + 0.68j, rng.uniform(0.34, 0.5)
    dome = np.exp(1j * np.linspace(0, math.pi, 16))
    cap, pale = dome.real * half + dome.imag * 0.3j, rgb("#e4dccc")
    spots = _scatter(rng, 7, half * 0.68, 0.08) + top + 0.13j
    return [
        Facet(blobs(top, half, 0.16), colour * 0.5, SHADE),
        Facet(polygon(-0.09, top - 0.045, top + 0.045, 0.09), pale, 0.3),
        Facet(polygon(*(top + cap)), colour, 0.25),
        Facet(polygon(*(top + cap * 0.8 - half * 0.12 + 0.045j)), colour, 0.9, 1),
        Facet(blobs(spots, 0.04, 0.6), pale, LIT, 22),
    ]


def stook(rng: Generator, colour: Floats, snowy: bool) -> Figure:
    side = np.array([0.55, 0.52 + 0.4j, 0.33 + 0.78j, 1j])
    return [
        Facet(polygon(*side, *-side.conj()[::-1]), colour * 0.85, 0.1),
        Facet(polygon(*(side.real * 0.2 + 1j * side.imag), *-side.conj()[::-1]), colour, 0.9, 1),
    ]


SHAPES: dict[str, Callable[[Generator, Floats, bool], Figure]] = {
    shape.__name__: shape
    for shape in (
        *(oak, willow, acacia, bush, bare, fir, palm, fern, tuft, flower, wheat, reeds, heather),
        *(rock, ice, spire, cactus, mushroom, stook),
    )
}
# How far they reach to either side, as a share of their height.
USUAL_REACH = 1.7
PLANT_REACH = {"oak": 0.7, "willow": 0.7, "fir": 0.35, "bare": 0.8, "palm": 0.75, "acacia": 0.95}
