"""The frame around a map. Lengths are in the frame's own breadth.

A side runs along x from 0 to its length, between y = -1 outside and y = 0 at the map.
"""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.export.furniture.shapes import around, box, curve, disc, lines, paint, polygon
from hexdesk.export.furniture.text import moved
from hexdesk.render.style.map_style import MapStyle

_MOST_REPEATS = 400  # of a pattern along one side


def draw_frame(painter: QPainter, style: MapStyle, on_map: QRectF, breadth: float) -> None:
    side, corner = _FRAMES[style.ornaments.frame]
    starts = on_map.topLeft(), on_map.topRight(), on_map.bottomRight(), on_map.bottomLeft()
    for draw_corners in (False, True):
        for turn, start in enumerate(starts):
            with moved(painter, start.x(), start.y(), breadth):
                painter.rotate(90 * turn)
                if draw_corners:
                    painter.translate(-0.5, -0.5)
                    corner(painter, style)
                else:
                    side(
                        painter, style, (on_map.height() if turn % 2 else on_map.width()) / breadth
                    )


def _repeats(length: float, usual: float, *, odd: bool = False) -> tuple[list[float], float]:
    """Where each of a whole number of repeats starts, and how long they are."""
    count = min(max(round(length / usual), 1), _MOST_REPEATS) | odd
    return [length * index / count for index in range(count)], length / count


def _band(painter: QPainter, colour: str, length: float, outer: float, inner: float) -> None:
    paint(painter, box(QRectF(0, -outer, length, outer - inner)), colour)


def _block(painter: QPainter, fill: str, line: str, weight: float) -> None:
    half = 0.5 - weight / 2
    paint(painter, box(QRectF(-half, -half, 2 * half, 2 * half)), fill, line, weight)


def _graduated(painter: QPainter, style: MapStyle, length: float) -> None:
    accent, trim = style.ornaments.accent, style.ornaments.trim
    _band(painter, accent, length, 1, 0)
    _band(painter, trim, length, 0.84, 0.78)
    _band(painter, style.halo, length, 0.62, 0.05)
    _band(painter, accent, length, 0.32, 0.28)
    starts, step = _repeats(length, 2.4, odd=True)
    bars = ((at - 0.17j, at + step - 0.17j) for at in starts[::2])
    paint(painter, lines(*bars), None, accent, 0.25)
    ticks = (at + step * part / 4 for at in starts for part in range(4))
    paint(painter, lines(*((at - 0.3j, at - 0.48j) for at in ticks)), None, accent, 0.03)


def _star(painter: QPainter, style: MapStyle) -> None:
    _block(painter, style.ornaments.accent, style.ornaments.accent, 0.05)
    paint(painter, disc(0.3), None, style.ornaments.trim, 0.04)
    points = zip(around(4, 0.56, 0.5), around(4, 0.14, 1), strict=True)
    paint(painter, polygon(*(at for pair in points for at in pair)), style.ornaments.trim)
    paint(painter, disc(0.06), style.ornaments.accent)


def _vine(painter: QPainter, style: MapStyle, length: float) -> None:
    _band(painter, style.ink, length, 1, 0)
    _band(painter, style.halo, length, 0.91, 0.05)
    _band(painter, style.ornaments.trim, length, 0.83, 0.13)
    paint(painter, lines(*((y, y + length) for y in (-0.83j, -0.13j))), None, style.ink, 0.025)
    starts, step = _repeats(length, 1.15)
    stem, leaves, berries = lines(), lines(), lines()
    for index, start in enumerate(starts):
        up = 1j if index % 2 else -1j

        def at(x: float, y: float, start: float = start, up: complex = up) -> complex:
            return start + x * step - 0.48j + y * up

        stem.addPath(curve(at(0, 0), at(0.3, 0.33), at(0.7, 0.33), at(1, 0)))
        leaf = at(0.25, 0.2), at(0.6, 0.16), at(0.76, -0.24), at(0.45, -0.3), at(0.2, -0.2)
        leaves.addPath(curve(at(0.08, 0.04), *leaf, at(0.08, 0.04)))
        berries.addPath(disc(0.055, at(0.02, 0.22)))
    paint(painter, leaves, style.ornaments.accent, style.ink, 0.025, rounded=True)
    paint(painter, stem, None, style.ink, 0.05, rounded=True)
    paint(painter, berries, style.ink)


def _rosette(painter: QPainter, style: MapStyle) -> None:
    _block(painter, style.halo, style.ink, 0.09)
    for turn, reach, fill in ((0, 0.38, style.ornaments.trim), (0.5, 0.52, style.ornaments.accent)):
        for tip in around(4, reach, turn):
            sides = (
                tip * (0.3 + 0.4j),
                tip * (0.8 + 0.3j),
                tip,
                tip * (0.8 - 0.3j),
                tip * (0.3 - 0.4j),
            )
            paint(painter, curve(0, *sides, 0), fill, style.ink, 0.025, rounded=True)
    paint(painter, disc(0.09), style.halo, style.ink, 0.03)


def _key(painter: QPainter, style: MapStyle, length: float) -> None:
    _band(painter, style.ink, length, 1, 0)
    _band(painter, style.halo, length, 0.88, 0.05)
    starts, step = _repeats(length, 0.8)
    turns = ((0.1, 0), (0.1, 3), (0.85, 3), (0.85, 1), (0.38, 1), (0.38, 2), (0.62, 2))
    hooks = ([at + x * step - (0.2 + 0.18 * y) * 1j for x, y in turns] for at in starts)
    paint(painter, lines((-0.2j, length - 0.2j), *hooks), None, style.ink, 0.075)


def _squares(painter: QPainter, style: MapStyle) -> None:
    _block(painter, style.halo, style.ink, 0.12)
    paint(painter, polygon(*around(4, 0.36, 0.5)), None, style.ink, 0.075)
    paint(painter, polygon(*around(4, 0.15, 0.5)), style.ink)


def _hexes(painter: QPainter, style: MapStyle, length: float) -> None:
    _band(painter, style.ink, length, 1, 0)
    _band(painter, style.ornaments.accent, length, 0.94, 0.26)
    _band(painter, style.ornaments.trim, length, 0.21, 0.06)
    starts, step = _repeats(length, 1.5)
    links = ((at - 0.6j, at + step - 0.6j) for at in starts)
    paint(painter, lines(*links), None, style.halo, 0.04)
    chain = (around(6, 0.22, 0, at + step / 2 - 0.6j) for at in starts)
    paint(painter, lines(*chain, closed=True), style.ornaments.accent, style.halo, 0.05)


def _hex(painter: QPainter, style: MapStyle) -> None:
    _block(painter, style.ornaments.trim, style.ink, 0.06)
    paint(painter, polygon(*around(6, 0.33, 0.25)), style.ornaments.accent, style.ink, 0.05)


_FRAMES = {
    "graduated": (_graduated, _star),
    "vine": (_vine, _rosette),
    "key": (_key, _squares),
    "hexes": (_hexes, _hex),
}
