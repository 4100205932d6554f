"""Scatters glyphs over the terrain.

Each scatter rule has slots on a finer lattice that repeats from hex to hex, so a forest runs on
across edges without a gap. A hash of the hex and slot then moves, picks and sizes every glyph.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.grid.hexes import Bools, Floats, Ints, disc
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.hexagons import edge_middles, normals
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.clearance import clearance
from hexdesk.render.glyphs.library import (
    Glyph,
    ScatterRule,
    glyph_sprite,
    look_numbers,
    scatter_rules,
)
from hexdesk.render.graphics.canvas import Points, runs, stamp, whole_pixels
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.patches.patch import Patch

GLYPH_ZOOM = 7.0  # logical pixels per map unit below which only hills and mountains are drawn
GLYPH_REACH = 1.75  # no part of a glyph is further from its hex's centre, along either axis

_SIZES = (0.66, 0.86, 1.0, 1.13)  # the first is only for squeezing in beside a road or river
_SIZE_TABLE = np.array(_SIZES)
# A hex holds a² + ab + b² slots of the lattice that is finer by a + bω.
_LATTICES = {1: (1, 0), 3: (1, 1), 4: (2, 0), 7: (2, 1), 9: (3, 0), 12: (2, 2), 13: (3, 1)}
# Further out there are fewer, larger glyphs. Below each zoom: {a rule's slots: the slots used}.
_THINNINGS = (
    (GLYPH_ZOOM, {3: 1}),
    (12.0, {3: 1, 4: 1, 7: 1, 9: 3, 12: 3, 13: 3}),
    (21.0, {4: 3, 7: 3, 9: 4, 12: 4, 13: 4}),
    (30.0, {9: 7, 12: 7, 13: 7}),
)


class _Slots(NamedTuple):
    """Every slot of every look, in one table."""

    first: Ints  # by look number
    total: Ints
    place: Points  # the rest by slot
    stray: Floats
    fill: Floats
    radius: Floats
    rise: Floats
    first_glyph: Ints
    glyph_count: Ints
    glyphs: list[tuple[Glyph, float]]  # with their sizes

    def glyph_of(self, kind: int) -> tuple[Glyph, float]:
        """A kind is one number for a glyph and one of `_SIZES`."""
        glyph, size = self.glyphs[kind // len(_SIZES)]
        return glyph, size * _SIZES[kind % len(_SIZES)]


def draw_glyphs(painter: QPainter, patch: Patch, window: Window) -> None:
    slots = _slots(patch.layout, _thinning(window), patch.style.glyphs.looks)

    def sprite_of(kind: int) -> Sprite:
        glyph, size = slots.glyph_of(kind)
        return glyph_sprite(glyph, window.scale * size, patch.style)

    if scattered := _scattered(patch, window, slots):
        kinds, (x, y) = scattered[0], whole_pixels(scattered[1])
        order = np.lexsort((kinds, x, y))  # nearer things hide those behind them
        stamp(painter, sprite_of, kinds[order], x[order], y[order])


def placed_glyphs(patch: Patch, window: Window) -> Iterator[tuple[Glyph, float, complex]]:
    """For vector output: each glyph with its size and its foot in the window, from the back."""
    slots = _slots(patch.layout, _thinning(window), patch.style.glyphs.looks)
    if scattered := _scattered(patch, window, slots):
        order = np.argsort(scattered[1].imag, kind="stable")
        for kind, foot in zip(*(part[order].tolist() for part in scattered), strict=True):
            yield *slots.glyph_of(kind), foot


def _thinning(window: Window) -> int:
    return sum(window.zoom >= zoom for zoom, _ in _THINNINGS)


def _scattered(patch: Patch, window: Window, slots: _Slots) -> tuple[Ints, Points] | None:
    """The kinds and feet of the glyphs that can touch a window."""
    cells, centres = patch.near(window, slots.total.take(patch["look"]), GLYPH_REACH * window.scale)
    if not cells.size:
        return None
    looks = patch["look"].take(cells)
    counts = slots.total[looks]
    owner, rank = runs(counts)
    slot = slots.first[looks][owner] + rank
    q, r = patch.hexes(cells)
    rand = fractions(hash_hexes(q[owner], r[owner], rank))
    middles = slots.place[slot] + slots.stray[slot] * (rand[0] - 0.5 + 1j * (rand[1] - 0.5))
    size = 1 + (rand[2] * 3).astype(int)
    keep = rand[3] < slots.fill[slot]
    if patch.style.glyphs.centred:
        size[:], keep = _SIZES.index(1), patch["spots"].take(cells)[owner] == 0
    elif window.zoom >= GLYPH_ZOOM:
        middles, size, fits = _make_room(patch, cells, owner, middles, size, slots.radius[slot])
        keep &= fits
    sizes = _SIZE_TABLE[size]
    feet = centres[owner] + (middles + 1j * slots.rise[slot] * sizes) * window.scale
    keep &= window.touches(feet, (2.6 * slots.radius[slot] + 0.25) * window.scale)
    glyph = slots.first_glyph[slot] + (rand[4] * slots.glyph_count[slot]).astype(int)
    kinds = glyph * len(_SIZES) + size
    return kinds[keep], feet[keep]


def _make_room(
    patch: Patch, cells: Ints, owner: Ints, middles: Points, size: Ints, radius: Floats
) -> tuple[Points, Ints, Bools]:
    """Glyphs in the way of something step aside, then shrink, and at last are left out."""
    room_at = clearance(patch, cells)
    fits = np.ones(len(owner), bool)
    if room_at is None:
        return middles, size, fits
    tight = (room_at(owner, middles) < radius * _SIZE_TABLE[size]).nonzero()[0]
    steps, radius = _side_steps(patch.layout), radius[tight, None]
    tries = middles[tight, None] + steps * radius
    room = room_at(owner[tight, None], tries) / radius
    room *= _well_inside(patch.layout, tries)
    best = (np.minimum(room, 1) - 0.2 * np.abs(steps)).argmax(axis=1)
    chosen = np.arange(len(tight)), best
    largest = _SIZE_TABLE.searchsorted(room[chosen] + 0.05) - 1
    middles[tight], fits[tight] = tries[chosen], largest >= 0
    size[tight] = np.minimum(np.maximum(largest, 0), size[tight])
    return middles, size, fits


@cache
def _side_steps(layout: Layout) -> Points:
    steps: Points = np.append(0, np.outer((0.5, 1), normals(layout)))
    return steps


def _well_inside(layout: Layout, points: Points) -> Bools:
    """Which points, measured from a hex's centre, keep clear of its edges."""
    x, y = np.abs(points.real), np.abs(points.imag)
    to_edge, to_corner = (y, x) if layout.flat else (x, y)
    inside: Bools = np.maximum(to_edge, to_edge / 2 + to_corner * (SQRT3 / 2)) < 0.8
    return inside


@lru_cache(maxsize=16)
def _slots(layout: Layout, thinning: int, looks: str) -> _Slots:
    first, count = np.zeros((2, len(look_numbers()) + 1), np.int64)
    rows: list[tuple[complex, float, float, float, float, int, int]] = []
    glyphs: list[tuple[Glyph, float]] = []
    for look, number in look_numbers().items():
        first[number] = len(rows)
        for layer, full in enumerate(scatter_rules(looks).get(look, ())):
            if (full.minor and thinning < 3) or (not full.is_relief and thinning < 1):
                continue
            rule = _thinned(full, thinning)
            stray = rule.jitter * SQRT3 / math.sqrt(rule.slots)
            reach = rule.radius * rule.size, rule.rise * rule.size
            rows += [
                (place, stray, rule.fill, *reach, len(glyphs), len(rule.glyphs))
                # A look's second rule is turned half round, into the gaps of the first.
                for place in _places(layout, rule.slots) * (-1) ** layer
            ]
            glyphs += [(glyph, rule.size) for glyph in rule.glyphs]
        count[number] = len(rows) - first[number]
    return _Slots._make([first, count, *map(np.array, zip(*rows, strict=True)), glyphs])


def _thinned(rule: ScatterRule, thinning: int) -> ScatterRule:
    if thinning == len(_THINNINGS):
        return rule
    slots = _THINNINGS[thinning][1].get(rule.slots, rule.slots)
    growth = min((rule.slots / slots) ** 0.42, 0.62 / (rule.radius * rule.size), 1.8)
    jitter = rule.jitter * (0.75 if slots == 1 else 1)  # a lone glyph keeps to its own hex
    return rule._replace(slots=slots, size=rule.size * max(growth, 1), jitter=jitter)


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
