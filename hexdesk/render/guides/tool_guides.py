"""What the editing tools show in every hex: sextants, heights and the edges of regions."""

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.render.geometry.hexagons import corners, edge_middles, normals
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, as_path, whole_pixels
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.guides.numbers import number_style
from hexdesk.render.patches.patch import Patch
from hexdesk.render.text.lettering import TextStyle, text_sprite

# Logical pixels per map unit from which each thing is drawn.
_SPOKE_ZOOM, _SEXTANT_NUMBER_ZOOM = 12, 56


def draw_sextants(painter: QPainter, patch: Patch, window: Window) -> None:
    if window.zoom < _SPOKE_ZOOM:
        return
    at = patch.near(window, patch.on_map, window.scale)[1]
    tips = corners(patch.layout)[:3, None] * (window.scale, -window.scale)
    spokes = as_path((at[:, None, None] + tips).reshape(-1, 2))
    painter.strokePath(spokes, QPen(translucent(patch.style.ink, min(0.16 * window.ratio, 0.3)), 0))
    if window.zoom >= _SEXTANT_NUMBER_ZOOM:
        style = number_style(patch, window, 0.13)
        for direction, normal in zip(DIRECTIONS, normals(patch.layout), strict=True):
            aside = normal * 0.36 * window.scale  # between the sextant's site and the centre's
            _draw_texts(painter, [str(direction)] * len(at), at + aside, style)


def draw_heights(painter: QPainter, patch: Patch, window: Window) -> None:
    if window.zoom >= 16:
        cells, at = patch.near(window, patch.on_map, window.scale)
        style = number_style(patch, window, 0.3)._replace(ink=patch.style.ink, opacity=1)
        feet = [f"{height:,}" for height in patch["elevation"].take(cells).tolist()]
        _draw_texts(painter, feet, at + 0.5j * window.scale, style)


def draw_region_edges(painter: QPainter, patch: Patch, window: Window) -> None:
    cells, at = patch.near(window, patch["region_tint"], window.scale)
    tints = patch["region_tint"].take(cells)
    rim, edge = np.nonzero(patch["region_tint"].take(patch.neighbours(cells)) != tints[:, None])
    width = min(max(0.07 * window.scale, 1), 4 * window.ratio)
    middles = at[rim] + edge_middles(patch.layout)[edge] * window.scale
    strip = np.array([-0.5j, 0.5j, 0.5j - width / window.scale, -0.5j - width / window.scale])
    strips = middles[:, None] + normals(patch.layout)[edge, None] * strip * window.scale
    for tint in np.unique(tints).tolist():
        painter.fillPath(as_path(strips[tints[rim] == tint]), QColor.fromRgb(tint).darker(150))


def _draw_texts(painter: QPainter, texts: list[str], at: Points, style: TextStyle) -> None:
    for text, x, y in zip(texts, *(part.tolist() for part in whole_pixels(at)), strict=True):
        sprite = text_sprite(text, style)
        painter.drawImage(x + sprite.left, y + sprite.top, sprite.image)
