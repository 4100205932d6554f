"""The only glyphs of the overview: a few large peaks along each range.

They keep about the same size on screen, so from further off they stand on a coarser grid, whose
hexes are every so many of the map's.
"""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.grid.hexes import Bools, Ints
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.hexagons import centres
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.library import CROWDED_LINE, glyph_sprite
from hexdesk.render.glyphs.slots import slots_at
from hexdesk.render.graphics.canvas import stamp, whole_pixels
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.patches.patch import Patch

PEAK_ZOOM = 0.3  # further out, one peak would be wider than a range
PEAK_REACH = 10.0  # in units of the coarse grid, from any hex that a peak depends on
_USUAL_ZOOM = 2.5  # of the coarse grid
_SPARSE_ZOOM = 3.2  # below it one hex in seven has a peak, and above it one in four
_SPARSE_SIZE, _SIZE = 6.4, 4.8
_VARIANTS = 2  # more could not be told apart, and each takes a while to draw at first
_GROWTH = (0.7, 0.9, 1.25)  # at the edge of a range, within it, and for a summit


class DistantPeaks(NamedTuple):
    """From the back, with their feet in the picture's pixels."""

    kinds: Ints
    x: Ints
    y: Ints
    sprites: dict[int, Sprite]
    reach: int  # of the largest, from its foot


def peak_stride(zoom: float) -> int:
    """Hexes of the map to one of the coarse grid."""
    return max(round(_USUAL_ZOOM / max(zoom, PEAK_ZOOM)), 1)


def distant_peaks(patch: Patch, window: Window) -> DistantPeaks | None:
    """Both are of the coarse grid. The "peak" plane has the look of each hex of a range."""
    looks = patch["peak"]
    cells = np.flatnonzero(looks != 0)
    q, r = patch.hexes(cells)
    sparse = window.zoom < _SPARSE_ZOOM
    chosen = (q + 3 * r) % 7 == 0 if sparse else (q | r) & 1 == 0
    cells, q, r = cells[chosen], q[chosen], r[chosen]
    kin = np.count_nonzero(looks.take(patch.neighbours(cells)), axis=1)

    def has_headroom(rows: int) -> Bools:
        above: Bools = patch.on_map.take(cells - rows * looks.shape[1], mode="clip")
        return above

    # A stray mountain would be drawn many times its size, and none may stand out of the map.
    if not (ranged := (kin >= 2) & has_headroom(2)).any():
        return None
    cells, q, r, kin = cells[ranged], q[ranged], r[ranged], kin[ranged]
    rand, size = fractions(hash_hexes(q, r)), _SPARSE_SIZE if sparse else _SIZE
    slots = slots_at(patch.layout, window.zoom, patch.style.glyphs.looks)
    slot = slots.first[looks.take(cells)]
    variant = (rand[2] * np.minimum(slots.clump_count[slot], _VARIANTS)).astype(int)
    clumps = slots.first_clump[slot] + variant
    growth = (kin >= 4).astype(int) + ((kin == 6) & (rand[3] < 0.4) & has_headroom(3))
    feet = centres(patch.layout, q, r) + 1.8 * (rand[0] - 0.5 + 1j * (rand[1] - 0.5)) + 0.22j * size
    x, y = whole_pixels(feet * window.scale)
    order, kinds = np.lexsort((x, y)), clumps * len(_GROWTH) + growth

    def sprite_of(kind: int) -> Sprite:
        clump, grown = divmod(kind, len(_GROWTH))
        glyph = slots.clumps[clump][0][0][0]
        return glyph_sprite(glyph, window.scale * size * _GROWTH[grown], patch.style, CROWDED_LINE)

    sprites = {kind: sprite_of(kind) for kind in set(kinds.tolist())}
    reach = max(max(sprite.image.width(), sprite.image.height()) for sprite in sprites.values())
    return DistantPeaks(kinds[order], x[order], y[order], sprites, reach)


def draw_distant_peaks(painter: QPainter, peaks: DistantPeaks, window: Window) -> None:
    x, y = peaks.x - window.left, peaks.y - window.top
    near = (x > -peaks.reach) & (x < window.width + peaks.reach)
    near &= (y > -peaks.reach) & (y < window.height + peaks.reach)
    stamp(painter, peaks.sprites.__getitem__, peaks.kinds[near], x[near], y[near])
