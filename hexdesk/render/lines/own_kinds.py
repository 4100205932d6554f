"""The lines of the GM's own kinds of path. How one is travelled never shows in its look."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.lines.curves import Curves, discs, ribbons
from hexdesk.render.lines.way_painter import WayPainter
from hexdesk.render.style.map_style import MapStyle, Wash
from hexdesk.render.style.palette import washed_colour
from hexdesk.world.things import OwnKind

HALF_WIDTH = 0.04  # in map units, of a kind whose width is 1
_DETAIL_SCALE = 12  # below which ties, towers and a second line would be a blur
_MOST_REPEATS = 16  # in a hex
_SAMPLE_SCALE = 40
_SAMPLE = np.array([[-0.95 + 0.3j, -0.3 - 0.4j, 0.3 + 0.4j, 0.95 - 0.3j, 0]])


def own_ink(own: OwnKind, style: MapStyle) -> str:
    return _washed(own.colour, style.ways.own) if own.colour else style.ink


@lru_cache(maxsize=256)
def _washed(colour: str, wash: Wash) -> str:
    return washed_colour(colour, wash).name()


def draw_own_kind(pen: WayPainter, own: OwnKind) -> None:
    ink, halo = pen.ink(own_ink(own, pen.style)), pen.style.halo
    half = pen.pixels(HALF_WIDTH * own.width, 0.3 + 0.45 * own.width)
    detailed, rim = pen.window.scale >= _DETAIL_SCALE, pen.pixels(0.022, 0.7)

    def repeats(widths: float) -> int:
        """For a pattern that is so many times as long as the line is wide."""
        return min(max(round(1.75 * pen.window.scale / (2 * half * widths)), 1), _MOST_REPEATS)

    def blocks(count: int, half_length: float, half_width: float) -> Points:
        at, aside = pen.repeated(count, (0.5,))
        return ribbons(at + np.array([1j, -1j]) * aside * half_length, aside * half_width)

    if detailed:  # a pale bed, so that any colour shows on any ground
        pen.band(translucent(halo, 0.45), half + rim)
    match own.line:
        case "dashed":
            pen.dashes(ink, half, repeats(5), (0.18, 0.82))
        case "dotted":
            pen.fill(ink, discs(pen.repeated(repeats(2.2), (0.5,))[0].ravel(), 1.15 * half))
        case "dash and dot":
            pen.dashes(ink, 0.8 * half, repeats(7), (0, 0.27), (0.73, 1))
            pen.fill(ink, discs(pen.repeated(repeats(7), (0.5,))[0].ravel(), 1.1 * half))
        case "double" if detailed:
            pen.band(ink, half + rim)
            pen.band(pen.filling(halo), 0.6 * half)
        case "railway" if detailed:
            pen.band(ink, 0.62 * half)
            pen.fill(ink, blocks(repeats(2.8), 0.4 * half, half + pen.pixels(0.05, 1.6)))
        case "wall" if detailed:
            pen.band(ink, half)
            tower = half + pen.pixels(0.055, 1.8)
            towers = repeats(3.2 * tower / half)
            pen.fill(ink, blocks(towers, tower, tower))
            if pen.window.scale >= 2 * _DETAIL_SCALE:
                pen.fill(pen.filling(halo), blocks(towers, 0.45 * tower, 0.45 * tower))
        case _:
            pen.band(ink, half)


def draw_sample(style: MapStyle, own: OwnKind, painter: QPainter) -> None:
    """In the square from -1 to 1."""
    curves = Curves(np.zeros(1, np.int64), np.array([[0, 3]]), _SAMPLE * _SAMPLE_SCALE)
    painter.scale(1 / _SAMPLE_SCALE, 1 / _SAMPLE_SCALE)
    # As if from nearer, since a legend's samples are small.
    window = Window(0, 0, 0, 0, 1.7 * _SAMPLE_SCALE)
    draw_own_kind(WayPainter(painter, style, window, curves, gm_only=False), own)
