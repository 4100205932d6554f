"""Scatters glyphs over the terrain.

A hash of the hex and slot moves, picks and sizes every glyph. The six neighbours decide how tall a
range grows and where a wood ends.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.grid.hexes import Bools, Floats, Ints
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.hexagons import EDGE_BITS, normals
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.clearance import clearance
from hexdesk.render.glyphs.library import Glyph, clump_sprite
from hexdesk.render.glyphs.slots import GLYPH_ZOOM, SIZES, USUAL_SIZES, Slots, glyph_reach, slots_at
from hexdesk.render.graphics.canvas import Points, runs, stamp, whole_pixels
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.patches.patch import Mass, Patch
from hexdesk.render.style.map_style import MapStyle

_MOST_HELD_SCALE = 64  # larger sprites are left to the library's cache, which has a limit
_WOOD_RIM, _WOOD_END = 0.2, 0.42  # exposures at which trees get smaller, and stop

_TALL = 0.25  # map units from a glyph's foot to its middle
_TIP = 2.3  # from a peak's middle to its tip, in those rises
_INSIDE, _MOST_DROP = 0.8, 0.4  # map units: from a hex's centre to near its edge, and a step back


def draw_glyphs(painter: QPainter, patch: Patch, window: Window) -> None:
    slots = slots_at(patch.layout, window.zoom, patch.style.glyphs.looks)
    source = _sprites_at if window.scale <= _MOST_HELD_SCALE else _sprites_at.__wrapped__
    sprite_of = source(patch.layout, window.zoom, window.scale, patch.style)
    if scattered := _scattered(patch, window, slots):
        kinds, (x, y) = scattered[0], whole_pixels(scattered[1])
        order = np.lexsort((kinds, x, y))  # nearer things hide those behind them
        stamp(painter, sprite_of, kinds[order], x[order], y[order])


@lru_cache(maxsize=4)  # the GM's view, a zoom step either way, and the players' view
def _sprites_at(
    layout: Layout, zoom: float, scale: float, style: MapStyle
) -> Callable[[int], Sprite]:
    """The sprite of each kind. Every tile of a view asks for much the same ones."""
    slots = slots_at(layout, zoom, style.glyphs.looks)

    @cache
    def sprite_of(kind: int) -> Sprite:
        clump, size = slots.clump_of(kind)
        return clump_sprite(clump, scale * size, style)

    return sprite_of


def placed_glyphs(patch: Patch, window: Window) -> Iterator[tuple[Glyph, float, complex]]:
    """For vector output: each glyph with its size and its foot in the window, from the back."""
    slots = slots_at(patch.layout, window.zoom, patch.style.glyphs.looks)
    if scattered := _scattered(patch, window, slots):
        order = np.argsort(scattered[1].imag, kind="stable")
        for kind, foot in zip(*(part[order].tolist() for part in scattered), strict=True):
            clump, size = slots.clump_of(kind)
            for glyph, aside in clump:
                yield glyph, size, foot + aside * size * window.scale


def _scattered(patch: Patch, window: Window, slots: Slots) -> tuple[Ints, Points] | None:
    """The kinds and feet of the glyphs that can touch a window."""
    reach = glyph_reach(window.zoom) * window.scale
    cells, centres = patch.near(window, slots.total.take(patch["look"]), reach)
    if not cells.size:
        return None
    q, r = patch.hexes(cells)
    rims = _rims(patch, cells)
    kin, third = 6 - np.bitwise_count(rims), (q - r) % 3 == 0
    looks = patch["look"].take(cells)
    counts = slots.total[looks]
    if window.zoom < GLYPH_ZOOM:  # one hex in three stands for a mass, and a thin range for itself
        mass = patch["mass"].take(cells)
        counts *= (mass == 0) | third & (kin >= 2) | (mass == Mass.RANGE) & (kin <= 4)
    owner, rank = runs(counts)
    slot = slots.first[looks][owner] + rank
    rand = fractions(hash_hexes(q[owner], r[owner], rank))
    middles = slots.place[slot] + slots.stray[slot] * (rand[0] - 0.5 + 1j * (rand[1] - 0.5))
    size = 1 + (rand[2] * USUAL_SIZES).astype(int)
    keep = rand[3] < slots.fill[slot]
    if (summit := slots.summit[slot]).any():
        # Highest in the heart of a range, and on every third hex, so that summits stand apart.
        height = (kin * 0.5 + third * 2)[owner] + 1.5 * rand[2] + 1
        size = np.where(summit, np.minimum(height.astype(int), summit), size)
    if (wooded := slots.in_wood[slot]).any():
        exposure = slots.exposure[slot, rims[owner]] * wooded
        keep &= exposure < _WOOD_END
        size[exposure > _WOOD_RIM] = 1
    if patch.style.glyphs.centred:
        size[:], keep = SIZES.searchsorted(1), patch["spots"].take(cells)[owner] == 0
    else:
        if not patch.on_map.all():
            _keep_tips_on_map(patch, cells[owner], middles, size, slots.rise[slot])
        if window.zoom >= GLYPH_ZOOM:
            middles, size, fits = _make_room(patch, cells, owner, middles, size, slots.radius[slot])
            keep &= fits
    sizes = SIZES[size]
    feet = centres[owner] + (middles + 1j * slots.rise[slot] * sizes) * window.scale
    keep &= window.touches(feet, (2.6 * slots.radius[slot] * sizes + 0.25) * window.scale)
    clump = slots.first_clump[slot] + (rand[4] * slots.clump_count[slot]).astype(int)
    kinds = clump * len(SIZES) + size
    return kinds[keep], feet[keep]


def _rims(patch: Patch, cells: Ints) -> Ints:
    """The edges at which each hex's mass ends. It is taken to run on into fog and off the map."""
    if "mass" not in patch.planes:
        return np.zeros(len(cells), np.int64)
    around, mass = patch.neighbours(cells), patch["mass"]
    ends = (mass.take(around) != mass.take(cells)[:, None]) & patch.on_map.take(around)
    rims: Ints = ends @ EDGE_BITS
    return rims


def _keep_tips_on_map(patch: Patch, cells: Ints, middles: Points, size: Ints, rise: Floats) -> None:
    """Tall glyphs step back and shrink, in place, where the desk or the fog would cut them off."""
    tall = np.flatnonzero(rise * SIZES[size] > _TALL)
    outward = normals(patch.layout)
    ends = ~patch.on_map.take(patch.neighbours(cells[tall])) & (outward.imag < -0.1)
    if not (at_end := ends.any(axis=1)).any():
        return
    tall, ends = tall[at_end], ends[at_end]
    tips = middles[tall, None] - 1j * _TIP * rise[tall, None] * SIZES
    # [glyph, size, edge]: how far down it would have to go.
    drops = ((tips[..., None] * outward.conj()).real - _INSIDE) / np.maximum(-outward.imag, 0.1)
    drop = (drops * ends[:, None]).max(axis=2)
    size[tall] = np.clip((drop <= _MOST_DROP).sum(axis=1) - 1, 0, size[tall])
    middles[tall] += 1j * np.minimum(drop[np.arange(len(tall)), size[tall]], _MOST_DROP)


def _make_room(
    patch: Patch, cells: Ints, owner: Ints, middles: Points, size: Ints, radius: Floats
) -> tuple[Points, Ints, Bools]:
    """Glyphs in the way of something step aside, then shrink, and at last are left out."""
    room_at = clearance(patch, cells)
    fits = np.ones(len(owner), bool)
    if room_at is None:
        return middles, size, fits
    tight = (room_at(owner, middles) < radius * SIZES[size]).nonzero()[0]
    steps, radius = _side_steps(patch.layout), radius[tight, None]
    tries = middles[tight, None] + steps * radius
    room = room_at(owner[tight, None], tries) / radius
    room *= _well_inside(patch.layout, tries)
    best = (np.minimum(room, 1) - 0.2 * np.abs(steps)).argmax(axis=1)
    chosen = np.arange(len(tight)), best
    largest = SIZES.searchsorted(room[chosen] + 0.05) - 1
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
