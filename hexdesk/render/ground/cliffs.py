"""Cliffs along hex edges."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.hexagons import EDGE_BITS, edge_middles, normals
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.patches.patch import Patch


def draw_cliffs(painter: QPainter, patch: Patch, window: Window) -> None:
    """A ragged brink along the edge, with hachures and a shadow falling to the lower hex."""
    cliffs = patch["cliffs"]
    cells, _ = patch.near(window, cliffs, 1.3 * window.scale)
    owner, edge = np.nonzero(cliffs.take(cells)[:, None] & EDGE_BITS)
    cells = cells[owner]
    if not cells.size:
        return
    middles = (patch.centres(cells) + edge_middles(patch.layout)[edge]) * window.scale
    outward = normals(patch.layout)[edge, None] * window.scale
    count = 8 if window.scale >= 18 else 4
    q, r = (part[:, None] for part in patch.hexes(cells))
    rand = fractions(hash_hexes(q, r, edge[:, None] * 16 + np.arange(count + 1)))
    along = np.linspace(-0.5, 0.5, count + 1)
    bulge = np.cos(np.pi * along) ** 2
    brink = (rand[0] - 0.75) * 0.09 * np.sqrt(bulge) + 1j * (along + (rand[2] - 0.5) * 0.04 * bulge)
    foot = brink + (0.11 + 0.1 * rand[1]) * (0.55 + 0.45 * np.sqrt(bulge))

    def place(shape: Points) -> Points:
        flat = shape.reshape(len(cells), -1) * outward + middles[:, None] - window.corner
        return flat.reshape(-1, shape.shape[-1])

    def fill(colour: QColor, shape: Points) -> None:
        painter.fillPath(as_path(place(shape)), colour)

    ways = patch.style.ways
    fill(translucent(ways.rock, patch.style.shadow), np.hstack([brink, foot[:, ::-1] + 0.06]))
    fill(translucent(ways.scree, 0.85), np.hstack([brink, foot[:, ::-1]]))
    teeth = np.stack([brink - 0.026j, brink + 0.026j, foot], axis=-1)
    fill(translucent(ways.rock, 0.9), teeth)
    rim = max(0.032, 1 / window.scale)
    fill(QColor(ways.rock), np.hstack([brink - rim / 2, brink[:, ::-1] + rim / 2]))
