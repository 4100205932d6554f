"""The only glyphs of the overview: a few large peaks along each range."""

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.library import clump_sprite
from hexdesk.render.glyphs.slots import slots_at
from hexdesk.render.graphics.canvas import stamp, whole_pixels
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.patches.patch import Patch

_SPARSE_ZOOM = 2.5  # below it one hex in seven has a peak, and above it one in four
_SPARSE_SIZE, _SIZE = 6.4, 4.8


def draw_distant_peaks(painter: QPainter, patch: Patch, window: Window) -> None:
    """The "peak" plane has the look of each hex that belongs to a range."""
    cells = np.flatnonzero(patch["peak"])
    q, r = patch.hexes(cells)
    sparse = window.zoom < _SPARSE_ZOOM
    chosen = (q + 3 * r) % 7 == 0 if sparse else (q | r) & 1 == 0
    if not chosen.any():
        return
    cells, rand = cells[chosen], fractions(hash_hexes(q[chosen], r[chosen]))
    slots = slots_at(patch.layout, window.zoom, patch.style.glyphs.looks)
    slot, size = slots.first[patch["peak"].take(cells)], _SPARSE_SIZE if sparse else _SIZE
    kinds = slots.first_clump[slot] + (rand[2] * slots.clump_count[slot]).astype(int)
    feet = patch.centres(cells) + 1.2 * (rand[0] - 0.5 + 1j * (rand[1] - 0.5)) + 0.25j * size
    x, y = whole_pixels(feet * window.scale - window.corner)
    order = np.lexsort((x, y))

    def sprite_of(kind: int) -> Sprite:
        return clump_sprite(slots.clumps[kind][0], window.scale * size, patch.style)

    stamp(painter, sprite_of, kinds[order], x[order], y[order])
