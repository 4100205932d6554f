"""Hex numbers, which make way for markers and names."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.grid.layout import SQRT3
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, runs, whole_pixels
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.patches.patch import Patch, Plane
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import TextStyle, text_sprite

NUMBER_ZOOM = 20.5  # logical pixels per map unit
_SIZE = 0.19  # map units
_HALF_BOX = 1.3 + 0.3j  # of four figures, in ems
_COLUMN = re.compile(r"[A-Z]+|.*[.,]")  # the column's part of a number, unless that is two digits


def covered_numbers(patch: Patch, zoom: float, middles: Points, halves: Points) -> Plane:
    """1 for each hex whose number would touch one of some boxes, which are in map units."""
    rows, columns = patch.shape
    centres = patch.centres(np.arange(rows * columns))
    room = halves + _HALF_BOX * _hex_number_px(patch, zoom) / zoom
    # Every box is tried only against the hexes level with it, as a wide view has thousands.
    order = np.argsort(centres.imag)
    first, last = (
        np.searchsorted(centres.imag[order], middles.imag + side * (room.imag + 1))
        for side in (-1, 1)
    )
    box, rank = runs(last - first)
    cell = order[first[box] + rank]
    gap = centres[cell] - middles[box]
    beside = np.abs(gap.real) < room.real[box]
    level = np.abs(gap.imag - _rise(patch, zoom)) < room.imag[box]
    covered: Plane = np.zeros((rows, columns), np.uint8)
    covered.put(cell[beside & level], 1)
    return covered


def hex_numbers(patch: Patch, window: Window) -> tuple[Iterator[str], Points, TextStyle]:
    """The numbers that show in a window, their middles there, and their style."""
    numbered = patch.on_map & (patch["covered"] == 0)
    cells, at = patch.near(window, numbered, window.scale)
    px = round(_hex_number_px(patch, window.zoom) * window.ratio)
    style = number_style(patch, window, _SIZE)._replace(px=px)
    at = at - 1j * _rise(patch, window.zoom) * window.scale
    numbers = map(patch.layout.numbering.format, *(part.tolist() for part in patch.offsets(cells)))
    return numbers, at, style


def draw_numbers(painter: QPainter, patch: Patch, window: Window) -> None:
    numbers, at, style = hex_numbers(patch, window)
    lettered, margin = _lettered(style), style.margin
    # Column and row are separate sprites, so that a few hundred sprites number any view.
    for number, x, y in zip(numbers, *(part.tolist() for part in whole_pixels(at)), strict=True):
        cut = match.end() if (match := _COLUMN.match(number)) else 2
        (column, column_width), (row, row_width) = lettered(number[:cut]), lettered(number[cut:])
        left = x - (column_width + row_width) // 2 - margin
        painter.drawImage(left, y + column.top, column.image)
        painter.drawImage(left + column_width, y + row.top, row.image)


@lru_cache(maxsize=4)
def _lettered(style: TextStyle) -> Callable[[str], tuple[Sprite, int]]:
    """Gives a text's sprite and its width within the margins. Hashing a style per hex is slow."""

    @lru_cache(maxsize=512)
    def lettered(text: str) -> tuple[Sprite, int]:
        sprite = text_sprite(text, style)
        return sprite, sprite.image.width() - 2 * style.margin

    return lettered


def _rise(patch: Patch, zoom: float) -> float:
    """From a hex's centre up to its number, in map units."""
    rise = (SQRT3 / 2 if patch.layout.flat else 0.78) - 0.75 * _hex_number_px(patch, zoom) / zoom
    return -rise if patch.style.text.numbers_below else rise


def _hex_number_px(patch: Patch, zoom: float) -> float:
    return number_px(zoom, _SIZE) * patch.style.text.number_size


def number_px(zoom: float, size: float) -> float:
    """The font size in logical pixels for numbers of `size` map units, within legible limits."""
    return min(max(size * zoom, 8.4), 11 + 24 * size)


def number_style(patch: Patch, window: Window, size: float) -> TextStyle:
    ink, opacity = patch.style.text.numbers
    # A lighter face where the numbers are close together.
    face = Face.FINE_NUMBER if window.zoom * size < 5.5 else Face.NUMBER
    opacity *= 0.8 if window.zoom < 36 and face is Face.NUMBER else 1
    px = round(number_px(window.zoom, size) * window.ratio)
    halo = patch.style.halo, patch.style.text.halo
    return TextStyle(face, px, ink, 0.11, opacity, 0, *halo)
