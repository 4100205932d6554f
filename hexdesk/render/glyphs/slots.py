"""The places in a hex where each look's glyphs may stand, at each level of detail.

Each scatter rule has slots on a finer lattice that repeats from hex to hex, so a forest runs on
across edges without a gap.
"""

import math
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from hexdesk.grid.hexes import Bools, Floats, Ints, disc
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.geometry.hexagons import LINKED, edge_middles
from hexdesk.render.glyphs.library import Clump, ScatterRule, look_numbers, scatter_rules
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.patches.patch import Mass

GLYPH_ZOOM = 7.0  # logical pixels per map unit below which only hills, ranges and woods are drawn
# The first is only for squeezing in beside a road or river, and the last three only for summits.
SIZES = np.array([0.66, 0.86, 1.0, 1.13, 1.45, 1.75, 2.05])
USUAL_SIZES = 3

_FAR_ZOOM = 12.0
# By thinning: the most that a summit's whole size may be, which keeps it within `glyph_reach`,
# and its tip within its neighbours.
_LARGEST = (3.6, 3.3, 2.4, 2.4, 2.4)
# A hex holds a² + ab + b² slots of the lattice that is finer by a + bω.
_LATTICES = {1: (1, 0), 3: (1, 1), 4: (2, 0), 7: (2, 1), 9: (3, 0), 12: (2, 2), 13: (3, 1)}
# Further out there are fewer, larger glyphs. Below each zoom: {a rule's slots: the slots used}.
_THINNINGS = (
    (GLYPH_ZOOM, dict.fromkeys(_LATTICES, 1)),
    (_FAR_ZOOM, {3: 1, 4: 1, 7: 1, 9: 3, 12: 3, 13: 3}),
    (21.0, {4: 3, 7: 3, 9: 4, 12: 4, 13: 4}),
    (30.0, {9: 7, 12: 7, 13: 7}),
)
_TRIO = (-0.15j, 0.08j - 0.16, 0.12j + 0.15)
_STAND = (-0.2j - 0.12, -0.17j + 0.2, 0.03j - 0.25, 0.05j + 0.05, 0.22j - 0.1, 0.2j + 0.24)
# A wood stays closed as its slots thin out. By thinning: the trees of a slot, and their growth.
_CLUMPS = ((_STAND, 2.7), (_TRIO, 1.45), (_TRIO, 1.1))
_CLUMP_VARIANTS = 3


class Slots(NamedTuple):
    """Every slot of every look, in one table."""

    first: Ints  # by look number
    total: Ints
    place: Points  # the rest by slot
    stray: Floats
    fill: Floats
    radius: Floats
    rise: Floats
    first_clump: Ints
    clump_count: Ints
    summit: Ints  # the largest of `SIZES` for the main peak of a hex, and 0 for other slots
    in_wood: Bools
    exposure: Floats  # [slot, edges of the mass]: from 0 deep inside to over a half at a corner
    clumps: list[tuple[Clump, float]]  # with their sizes

    def clump_of(self, kind: int) -> tuple[Clump, float]:
        """A kind is one number for a clump and one of `SIZES`."""
        clump, size = self.clumps[kind // len(SIZES)]
        return clump, size * float(SIZES[kind % len(SIZES)])


def glyph_reach(zoom: float) -> float:
    """No part of a glyph is further from its hex's centre, along either axis."""
    return 3.2 if zoom < _FAR_ZOOM else 1.76


def slots_at(layout: Layout, zoom: float, looks: str) -> Slots:
    return _slots(layout, sum(zoom >= least for least, _ in _THINNINGS), looks)


@lru_cache(maxsize=16)
def _slots(layout: Layout, thinning: int, looks: str) -> Slots:
    first, count = np.zeros((2, len(look_numbers()) + 1), np.int64)
    rows: list[tuple[Any, ...]] = []
    clumps: list[tuple[Clump, float]] = []
    for look, number in look_numbers().items():
        first[number] = len(rows)
        for layer, full in enumerate(scatter_rules(looks).get(look, ())):
            if (full.minor and thinning < 3) or not (full.is_relief or full.mass or thinning):
                continue
            rule, own = _thinned(full, thinning)
            stray = rule.jitter * SQRT3 / math.sqrt(rule.slots)
            reach = rule.radius * rule.size, rule.rise * rule.size
            # A look's second rule is turned half round, into the gaps of the first.
            places = _places(layout, rule.slots) * (-1) ** layer
            summits = np.zeros(len(places), np.int64)
            if (
                rule.mass is Mass.RANGE
            ):  # the slot furthest back, so that the others stand before it
                back = places.imag.argmin()
                summits[back] = SIZES.searchsorted(_LARGEST[thinning] / rule.size) - 1
                places[back] = 0.4j * places[back].imag + (0 if thinning else 0.2j)
            choice, wooded = (len(clumps), len(own)), rule.mass is Mass.WOOD
            rows += [
                (place, stray, rule.fill, *reach, *choice, summit, wooded)
                for place, summit in zip(places, summits, strict=True)
            ]
            clumps += [(clump, rule.size) for clump in own]
        count[number] = len(rows) - first[number]
    columns = [*map(np.array, zip(*rows, strict=True))]
    return Slots._make([first, count, *columns, _exposure(layout, columns[0]), clumps])


def _thinned(rule: ScatterRule, thinning: int) -> tuple[ScatterRule, list[Clump]]:
    """The rule for a level of detail, and what its slots choose from."""
    singles: list[Clump] = [((glyph, 0j),) for glyph in rule.glyphs]
    if thinning == len(_THINNINGS):
        return rule, singles
    slots = _THINNINGS[thinning][1].get(rule.slots, rule.slots)
    if rule.mass is Mass.HILLS and thinning < 3:  # or they would be taken for noise round a range
        slots = 1
    jitter = rule.jitter * (0.75 if slots == 1 else 1)  # a lone glyph keeps to its own hex
    if rule.mass is Mass.WOOD and thinning < len(_CLUMPS):
        feet, growth = _CLUMPS[thinning]
        glyphs = rule.glyphs
        clumps = [
            tuple((glyphs[(turn * 7 + at * 5) % len(glyphs)], foot) for at, foot in enumerate(feet))
            for turn in range(_CLUMP_VARIANTS)
        ]
        size, radius = rule.size * growth, rule.radius * 1.4
        return rule._replace(slots=slots, size=size, jitter=jitter, radius=radius), clumps
    if rule.sparse and thinning < 3:
        fill, size = 0.1 * thinning * rule.fill, rule.size * (2.5 - thinning / 2)
        return rule._replace(fill=fill, size=size), singles
    growth = min((rule.slots / slots) ** 0.42, 0.62 / (rule.radius * rule.size), 1.8)
    if rule.mass and not thinning:
        growth *= 1.5 if rule.mass is Mass.HILLS else 1.17
    if (
        not (rule.mass or rule.is_relief or rule.slots == 1) and thinning < 3
    ):  # open land stays open
        rule = rule._replace(fill=0.7 * rule.fill)
    return rule._replace(slots=slots, size=rule.size * max(growth, 1), jitter=jitter), singles


def _exposure(layout: Layout, places: Points) -> Floats:
    """The share of the weight at each place that comes from beyond the edges in each mask."""
    beyond = np.exp(-(np.abs(places[:, None] - 2 * edge_middles(layout)) ** 2) / 0.8)
    whole = beyond.sum(axis=1) + np.exp(-(np.abs(places) ** 2) / 0.8)
    exposure: Floats = beyond @ LINKED[:64].T / whole[:, None]
    return exposure


@cache
def _places(layout: Layout, slots: int) -> Points:
    sixth = np.exp(1j * np.pi / 3)
    a, b = _LATTICES[slots]
    q, r = disc(6)
    # Off centre where the lattice would otherwise put slots on the hex's edges.
    offset = 0.5 if slots == 4 else (1 + sixth) / 3 if slots % 3 == 0 else 0
    points = (q + r * sixth + offset) / (a + b * sixth) * 2 * edge_middles(layout)[0]
    points *= 1j if slots == 3 and layout.flat else 1
    places: Points = points[np.argsort(np.round(np.abs(points), 6), kind="stable")[:slots]]
    return places
