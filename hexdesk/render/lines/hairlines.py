"""Ways from far off, as straight lines one pixel wide."""

from functools import cache

import numpy as np
from PySide6.QtGui import QPainter, QPen

from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.hexagons import LINKED, edge_middles
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.lines.own_kinds import own_ink
from hexdesk.render.patches.patch import Patch
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind

_COLOURS = {  # the field of a style's `WayStyle` that colours each; trails are left out
    PathKind.CANYON: "rock",
    PathKind.RIVER: "stream",
    PathKind.BORDER: "border",
    PathKind.ROAD: "road_edge",
}
_LINKS = LINKED.sum(axis=1, keepdims=True)
# A way that only passes through is one stroke, from the first of its two edges to the other.
_STROKED = LINKED & ((_LINKS != 2) | (LINKED.cumsum(axis=1) == 1))


def has_hairline(way: Way) -> bool:
    """Of the GM's own kinds, those that are at least as wide as a road."""
    return way.own.width >= 1 if way.own else way.kind in _COLOURS


def draw_hairlines(painter: QPainter, patch: Patch, window: Window) -> None:
    style, opacity = patch.style, min(0.45 + 0.12 * window.scale, 1)
    for way in sorted(name for name in patch.planes if isinstance(name, Way)):
        if not has_hairline(way):
            continue
        masks = patch[way] * ~patch.water if way.is_river else patch[way]
        cells = np.flatnonzero(masks.astype(bool))
        masks = masks.take(cells)
        owner, edge = _STROKED[masks].nonzero()
        lines = patch.centres(cells)[owner, None] + _strokes(patch.layout)[masks[owner], edge]
        colour = own_ink(way.own, style) if way.own else getattr(style.ways, _COLOURS[way.kind])
        pen = QPen(translucent(style.secrets.ink if way.gm_only else colour, opacity), 0)
        if way.gm_only and style.secrets.shaped:  # broken, by leaving out half of every stroke
            lines[:, 0] = lines.mean(axis=1)
        painter.strokePath(as_path(lines * window.scale - window.corner), pen)


@cache
def _strokes(layout: Layout) -> Points:
    """[mask, edge]: from the edge to the mean of the mask's edges, which cuts corners."""
    middles = edge_middles(layout)
    hubs = np.where(_LINKS > 1, (LINKED @ middles)[:, None] / np.maximum(_LINKS, 1), 0)
    ends = np.where(_LINKS == 2, 2 * hubs - middles, hubs)
    return np.stack(np.broadcast_arrays(middles, ends), axis=-1)
