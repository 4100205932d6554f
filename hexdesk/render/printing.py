"""What is printed in every hex: numbers, heights, sextants and region outlines."""

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.grid.hexes import DIRECTIONS, Bools, Ints
from hexdesk.grid.layout import SQRT3
from hexdesk.grid.numbers import format_number
from hexdesk.render.canvas import Points, as_path
from hexdesk.render.fonts import Face
from hexdesk.render.lettering import Style, text_sprite
from hexdesk.render.palette import INK, translucent
from hexdesk.render.patch import NEXT_CORNER, Cover, Patch, edge_middles, normals
from hexdesk.render.window import Window

# Logical pixels per map unit from which each thing is drawn.
_SPOKE_ZOOM, _NUMBER_ZOOM, _SEXTANT_NUMBER_ZOOM = 12, 25, 56


def draw_sextants(painter: QPainter, patch: Patch, window: Window) -> None:
    if window.zoom < _SPOKE_ZOOM:
        return
    at = _places(patch, window, patch["cover"] != Cover.OUTSIDE.value)[1]
    corners = normals(patch.layout)[:3, None] * NEXT_CORNER * (window.scale, -window.scale)
    spokes = as_path((at[:, None, None] + corners).reshape(-1, 2))
    painter.strokePath(spokes, QPen(translucent(INK, min(0.16 * window.ratio, 0.3)), 0))
    if window.zoom >= _SEXTANT_NUMBER_ZOOM:
        style = _style(window, 0.13)
        for direction, normal in zip(DIRECTIONS, normals(patch.layout), strict=True):
            aside = normal * 0.36 * window.scale  # between the sextant's site and the centre's
            _print(painter, [str(direction)] * len(at), at + aside, style)


def draw_numbers(painter: QPainter, patch: Patch, window: Window) -> None:
    if window.zoom < _NUMBER_ZOOM:
        return
    cells, at = _places(patch, window, patch["cover"] != Cover.OUTSIDE.value)
    style = _style(window, 0.19)
    at = at - 1j * ((SQRT3 / 2 if patch.layout.flat else 0.78) * window.scale - style.px * 0.85)
    numbers = map(format_number, *(part.tolist() for part in patch.offsets(cells)))
    # Columns and rows are lettered apart, so that a few hundred sprites number any view.
    for number, x, y in zip(numbers, *_whole(at), strict=True):
        cut = number.find(".") + 1 or 2
        column, row = text_sprite(number[:cut], style), text_sprite(number[cut:], style)
        # A sprite is centred on its text, with the same margin on both sides.
        column_width = column.image.width() - 2 * style.margin
        left = x - (column_width + row.image.width()) // 2
        painter.drawImage(left, y + column.top, column.image)
        painter.drawImage(left + column_width, y + row.top, row.image)


def draw_heights(painter: QPainter, patch: Patch, window: Window) -> None:
    if window.zoom >= 16:
        cells, at = _places(patch, window, patch["cover"] != Cover.OUTSIDE.value)
        style = _style(window, 0.3)._replace(ink=INK, opacity=1)
        feet = [f"{height:,}" for height in patch["elevation"].take(cells).tolist()]
        _print(painter, feet, at + 0.5j * window.scale, style)


def draw_region_outlines(painter: QPainter, patch: Patch, window: Window) -> None:
    cells, at = _places(patch, window, patch["region"] != 0)
    tints = patch["region"].take(cells)
    rim, edge = np.nonzero(patch["region"].take(patch.neighbours(cells)) != tints[:, None])
    width = min(max(0.07 * window.scale, 1), 4 * window.ratio)
    middles = at[rim] + edge_middles(patch.layout)[edge] * window.scale
    strip = np.array([-0.5j, 0.5j, 0.5j - width / window.scale, -0.5j - width / window.scale])
    strips = middles[:, None] + normals(patch.layout)[edge, None] * strip * window.scale
    for tint in np.unique(tints).tolist():
        painter.fillPath(as_path(strips[tints[rim] == tint]), QColor.fromRgb(tint).darker(150))


def _places(patch: Patch, window: Window, chosen: Bools) -> tuple[Ints, Points]:
    """The chosen hexes that touch the window, and their centres in it."""
    cells = np.flatnonzero(chosen)
    at = patch.centres(cells) * window.scale - window.corner
    touching = window.touches(at, window.scale)
    return cells[touching], at[touching]


def _style(window: Window, size: float) -> Style:
    logical = min(max(size * window.zoom, 8.4), 11 + 24 * size)
    opacity = 0.56 if window.zoom < 36 else 0.7  # quieter where the numbers crowd together
    return Style(Face.NUMBER, round(logical * window.ratio), "#40382c", 0.11, opacity)


def _print(painter: QPainter, texts: list[str], at: Points, style: Style) -> None:
    for text, x, y in zip(texts, *_whole(at), strict=True):
        sprite = text_sprite(text, style)
        painter.drawImage(x + sprite.left, y + sprite.top, sprite.image)


def _whole(at: Points) -> tuple[list[int], list[int]]:
    x, y = (np.floor(part + 0.5001).astype(int).tolist() for part in (at.real, at.imag))
    return x, y
