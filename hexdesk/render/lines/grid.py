"""The hex grid. Every hex draws three of its edges."""

import math

from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.grid.grid import Area
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.geometry.hexagons import NEXT_CORNER, centres_in, normals
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import (
    Points,
    as_path,
    clear_image,
    painting,
    stamp,
    whole_pixels,
)
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.lines.curves import ribbons

_FIRST_ZOOM = 8
_SMALL_SCALE = 21  # below which lines are thin, and a sprite holds a block of hexes
_BLOCK = 4  # columns and rows; even, so that every block is staggered alike

# enough for the largest hex of an export
_sprites: SpriteCache[tuple[object, ...]] = SpriteCache(11)


def draw_grid(
    painter: QPainter, layout: Layout, window: Window, colour: str, opacity: float, weight: float
) -> None:
    """Draw the grid from sprites, one for each subpixel offset: Qt strokes faint lines slowly."""
    if window.zoom < _FIRST_ZOOM:
        return
    ink, small = _ink(window, colour, opacity), window.scale < _SMALL_SCALE
    side, thickness = (_BLOCK, 0.9) if small else (1, _thickness(window))
    thickness *= weight
    phases = 3 if window.scale < 100 else 1
    left, top, right, bottom = window.area(layout, 1.1)
    area = Area(left - left % side, top - top % side, right, bottom)
    firsts = centres_in(layout, area, side) * window.scale
    x, y = whole_pixels(firsts * phases)
    style = layout.flat, layout.shifted, window.scale, thickness, ink.rgba()

    def sprite_at(phase: int) -> Sprite:
        if sprite := _sprites.get((style, phase)):
            return sprite
        edges, shift = _three_edges(layout), complex(*divmod(phase, phases)) / phases
        outline = ribbons(edges * window.scale + shift, edges * thickness / SQRT3)
        middles = centres_in(layout, Area(0, 0, side - 1, side - 1)) * window.scale
        return _sprites.add((style, phase), _filled(middles[:, None] + outline, ink))

    kinds = x % phases * phases + y % phases
    stamp(painter, sprite_at, kinds, x // phases - window.left, y // phases - window.top)


def stroke_grid(
    painter: QPainter, layout: Layout, window: Window, colour: str, opacity: float, weight: float
) -> None:
    """The same grid as one path, for a device that has no pixels."""
    if window.zoom >= _FIRST_ZOOM:
        middles = centres_in(layout, window.area(layout, 1.1))
        lines = (middles[:, None] + _three_edges(layout)) * window.scale - window.corner
        pen = QPen(_ink(window, colour, opacity), _thickness(window) * weight)
        painter.strokePath(as_path(lines), pen)


def _ink(window: Window, colour: str, opacity: float) -> QColor:
    return translucent(colour, opacity * min(math.log(window.zoom / 6) / 1.5, 1))


def _thickness(window: Window) -> float:
    return min(max(window.zoom / 32, 1), 1.6) * window.ratio


def _filled(outlines: Points, ink: QColor) -> Sprite:
    path = as_path(outlines)
    bounds = path.boundingRect().toAlignedRect()
    image = clear_image(bounds.width(), bounds.height())
    with painting(image) as painter:
        painter.translate(-bounds.topLeft())
        painter.fillPath(path, ink)
    return Sprite(image, bounds.x(), bounds.y())


def _three_edges(layout: Layout) -> Points:
    return normals(layout)[:4] * NEXT_CORNER
