"""The title's cartouche, and the plain panels of legend and scale. Lengths are ems.

Each is drawn around the painter's origin.
"""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from hexdesk.export.furniture.shapes import (
    both_sides,
    box,
    curve,
    disc,
    lines,
    notched,
    paint,
    polygon,
    spiral,
)
from hexdesk.export.furniture.text import advance, moved, write
from hexdesk.render.graphics.colours import blended, translucent
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.text.fonts import Face

CARTOUCHE_HEIGHT = 6.4
PANEL_MARGIN = 1.1

_TITLE = 2.2
_END = 6.0  # from the last letter to the tip of the ornament


def cartouche_width(title: str, style: MapStyle, most: float) -> float:
    return min(max(advance(title, Face.REGION.in_style(style)) * _TITLE, 4) + 2 * _END, most)


def draw_cartouche(painter: QPainter, style: MapStyle, title: str, width: float) -> None:
    """A title that is too long for the width is set smaller, and at last cut short."""
    face, room = Face.REGION.in_style(style), max(width - 2 * _END, 2)
    ink = _CARTOUCHES[style.ornaments.cartouche](painter, style, room / 2)
    size = min(max(room / max(advance(title, face), 0.1), 0.9), _TITLE)
    trailing = face.suited_to(title).spacing * size / 2  # the last letter is spaced too
    write(painter, title, face, size, trailing, ink, room=room)


def draw_panel(painter: QPainter, style: MapStyle, size: complex) -> None:
    half, ornaments = size / 2, style.ornaments
    outline = notched(half - (0.08 + 0.08j), ornaments.notch)
    _cast_shadow(painter, style, outline)
    paint(painter, outline, ornaments.panel or style.halo, ornaments.accent, 0.14)
    paint(painter, notched(half - (0.38 + 0.38j), ornaments.notch), None, ornaments.trim, 0.06)


def _cast_shadow(painter: QPainter, style: MapStyle, outline: QPainterPath) -> None:
    if style.shadow:
        paint(painter, outline.translated(0.12, 0.2), translucent(style.ink, 1.5 * style.shadow))


def _plaque(painter: QPainter, style: MapStyle, half: float) -> str:
    """A dark plate in a gilt rim, with leafy scrolls at its ends and a crest."""
    accent, trim, end = style.ornaments.accent, style.ornaments.trim, half + 2

    def gilt(path: QPainterPath) -> None:
        paint(painter, path, trim, accent, 0.08, rounded=True)

    def tendril(points: list[complex]) -> None:
        paint(painter, lines(points), None, accent, 0.42, rounded=True)
        paint(painter, lines(points), None, trim, 0.26, rounded=True)

    for _ in both_sides(painter):
        with moved(painter, end, 0):
            gilt(curve(0, 1.6 - 0.2j, 2.3 - 1j, 3.9, 2.3 + 1j, 1.6 + 0.2j, 0))
            paint(painter, lines((0, 3.1)), None, accent, 0.06, rounded=True)
            for up in (1, -1):
                tendril(spiral(0.85 + 1.15j * up, -0.1 + 0.75j * up, -1.6 * up))
        for y in (-1, 1):
            sweep = 1.4 + 3.3j, 2.4 + 2.2j, 5 + 2.15j, 3 + 2j, 1 + 2j, 2j
            gilt(curve(2.1j * y, *(complex(at.real, at.imag * y) for at in sweep)))
    for gem in (-2.45j, 2.45j):
        gilt(polygon(gem - 0.7j, gem + 0.5, gem + 0.7j, gem - 0.5))
    plate = notched(end + 2.05j, 0.6)
    _cast_shadow(painter, style, plate)
    paint(painter, plate, accent, accent, 0.1)
    paint(painter, notched(end - 0.22 + 1.83j, 0.6), None, trim, 0.13)
    paint(painter, notched(end - 0.48 + 1.57j, 0.6), None, trim, 0.04)
    return style.halo


def _ribbon(painter: QPainter, style: MapStyle, half: float) -> str:
    """A banner whose forked tails fold behind it."""
    ink, accent, end = style.ink, style.ornaments.accent, half + 1.5
    for _ in both_sides(painter):
        with moved(painter, end, 0):
            tail = curve(-1.6 - 0.6j, 0.6 - 1.3j, 2 + 0.2j, 4.3 - 0.9j)
            tail.lineTo(3, 1.15)
            tail.lineTo(4.4, 2.6)
            tail.connectPath(curve(4.4 + 2.6j, 2.2 + 3.6j, 0.6 + 2.2j, -1.6 + 2.8j))
            tail.closeSubpath()
            _cast_shadow(painter, style, tail)
            paint(painter, tail, accent, ink, 0.1, rounded=True)
            for hem in (
                curve(-0.5j, 1.3 - 0.4j, 2.2 + 0.05j, 3.7 - 0.35j),
                curve(2.35j, 1.3 + 2.4j, 2.3 + 2.85j, 3.7 + 2.45j),
            ):
                paint(painter, hem, None, style.ornaments.trim, 0.07, rounded=True)
            fold = curve(
                1.6j, 0.1 + 2.3j, -0.8 + 2.5j, -1.6 + 2.8j, -2 + 2.6j, -2 + 2j, -1.6 + 1.6j
            )
            paint(painter, fold, blended(style.ornaments.trim, ink, 0.55), ink, 0.1, rounded=True)

    def edge(y: complex, reach: float) -> QPainterPath:
        return curve(y - reach, y - reach / 2 - 0.5j, y + reach / 2 - 0.5j, y + reach)

    face = edge(-1.75j, end)
    face.connectPath(curve(end - 1.75j, end + 0.4 - 0.7j, end - 0.3 + 0.9j, end + 2j))
    face.connectPath(edge(2j, -end))
    face.connectPath(curve(2j - end, 0.3 + 0.9j - end, -0.4 - 0.7j - end, -1.75j - end))
    _cast_shadow(painter, style, face)
    paint(painter, face, blended(style.halo, "#ffffff", 0.25), ink, 0.12, rounded=True)
    for y in (-1.42j, 1.68j):
        paint(painter, edge(y, end - 0.15), None, accent, 0.05)
    for _ in both_sides(painter):  # the pen shades where it curls away
        levels = [complex(end - 0.1, row * 0.24 - 1.15) for row in range(12)]
        strokes = ((at, at - 0.55 - 0.4 * (row % 2)) for row, at in enumerate(levels))
        paint(painter, lines(*strokes), None, ink, 0.03)
    return style.text.region


def _scroll(painter: QPainter, style: MapStyle, half: float) -> str:
    """An engraved sheet between two rollers."""
    ink, end = style.ink, half + 2
    paint(painter, box(QRectF(-end, -1.8, 2 * end, 4)), ink)
    paint(painter, box(QRectF(-end, -2, 2 * end, 3.95)), style.halo, ink, 0.12)
    paint(painter, lines(*((y - end, y + end) for y in (-1.65j, 1.6j))), None, ink, 0.04)
    for _ in both_sides(painter):
        with moved(painter, end + 0.65, 0):
            for y in (-1j, 1j):
                paint(painter, polygon(2.2 * y - 0.3, 2.2 * y + 0.3, 2.8 * y), ink)
                paint(painter, disc(0.27, 2.85 * y), style.halo, ink, 0.1)
                paint(
                    painter,
                    lines(spiral(1.55 + 0.85 * y, 0.7 + 0.45 * y, -1.6 * y.imag)),
                    None,
                    ink,
                    0.11,
                    rounded=True,
                )
            paint(painter, curve(0.7, 1.8, 2.2 - 0.55j, 3.3, 2.2 + 0.55j, 1.8, 0.7), ink, ink, 0.06)
            roll = QPainterPath()
            roll.addRoundedRect(QRectF(-0.7, -2.35, 1.4, 4.7), 0.6, 0.22)
            paint(painter, roll, style.halo, ink, 0.12)
            for x in (-0.52, 0.14, 0.3, 0.43, 0.54):
                paint(painter, lines((x - 2.2j, x + 2.2j)), None, ink, 0.04)
            shade = (
                (complex(-0.7, row * 0.2 - 1.4), complex(-1.2 - 0.3 * (row % 2), row * 0.2 - 1.4))
                for row in range(15)
            )
            paint(painter, lines(*shade), None, ink, 0.035)
    return ink


def _long_hex(painter: QPainter, style: MapStyle, half: float) -> str:
    """A stretched hex, with chevrons."""
    accent, trim, end = style.ornaments.accent, style.ornaments.trim, half + 1

    def outline(rise: float) -> QPainterPath:
        right = complex(end, -rise), end + rise * 0.6, complex(end, rise)
        return polygon(*right, *(-at for at in right))

    for _ in both_sides(painter):
        for x, rise, fill in ((3.7, 1.2, accent), (2.7, 1.7, trim), (1.4, 2.1, accent)):
            tip = end + x + 1.1
            back = tip - rise * 0.6
            corners = -rise * 1j, back - rise * 1j, tip, back + rise * 1j, rise * 1j
            paint(painter, polygon(*corners), fill, style.ink, 0.1)
    paint(painter, outline(2.5), trim, style.ink, 0.12)
    paint(painter, outline(2.15), accent, style.ink, 0.08)
    return style.halo


# Each takes half the title's width, and gives the colour of its letters.
_CARTOUCHES = {"plaque": _plaque, "ribbon": _ribbon, "scroll": _scroll, "hex": _long_hex}
