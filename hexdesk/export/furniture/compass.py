"""The compass rose, around the painter's origin and on a ground of its own. Lengths are ems."""

import cmath
import math

from PySide6.QtGui import QPainter

from hexdesk.export.furniture.shapes import around, both_sides, curve, disc, lines, paint, polygon
from hexdesk.export.furniture.text import moved, write
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.text.fonts import Face

COMPASS_SIDE = 10.0

_RIM = 4.85


def draw_compass(painter: QPainter, style: MapStyle) -> None:
    _ROSES[style.ornaments.rose](painter, style)


def _points(
    painter: QPainter, style: MapStyle, tips: list[complex], waist: float, dark: str
) -> None:
    """Each is lit on one side."""
    for tip in tips:
        for side, colour in ((-1, dark), (1, style.halo)):
            shoulder = tip / abs(tip) * cmath.rect(waist, side * math.pi / 4)
            paint(painter, polygon(0, tip, shoulder), colour, style.ink, 0.04, rounded=True)


def _letters(
    painter: QPainter, letters: str, radius: float, size: float, ink: str, face: Face
) -> None:
    for letter, at in zip(letters, around(4, radius, -1), strict=False):
        write(painter, letter.strip(), face, size, at, ink)


def _ticks(
    painter: QPainter, count: int, inner: float, outer: float, ink: str, weight: float
) -> None:
    paint(
        painter,
        lines(*zip(around(count, inner), around(count, outer), strict=True)),
        None,
        ink,
        weight,
    )


def _mariners(painter: QPainter, style: MapStyle) -> None:
    accent, trim = style.ornaments.accent, style.ornaments.trim
    paint(painter, disc(_RIM), accent, accent, 0.1)
    paint(painter, disc(_RIM - 0.16), None, trim, 0.08)
    paint(painter, disc(3.55), style.halo, trim, 0.14)
    _letters(painter, "NESW", 4.14, 0.95, style.halo, Face.UNSPACED_REGION)
    for index, at in enumerate(around(16, 4.14)):
        if index % 4:
            paint(painter, polygon(*around(4, 0.13 if index % 2 else 0.26, index / 4, at)), trim)
    _ticks(painter, 96, 3.25, 3.5, accent, 0.03)
    for radius in (3.25, 2.05, 1.9):
        paint(painter, disc(radius), None, accent, 0.035)
    _points(painter, style, around(8, 2.35, 0.5), 0.42, trim)
    _points(painter, style, around(4, 2.9, 0.5), 0.62, trim)
    _points(painter, style, around(4, 3.6), 0.8, accent)
    _points(painter, style, [-3.6j], 0.8, style.party)
    paint(painter, disc(0.26), trim, style.ink, 0.05)


def _portolan(painter: QPainter, style: MapStyle) -> None:
    """With a lily for north."""
    accent, trim, ink = style.ornaments.accent, style.ornaments.trim, style.ink
    paint(painter, disc(_RIM), style.halo, ink, 0.1)
    paint(painter, disc(_RIM - 0.2), None, ink, 0.03)
    _ticks(painter, 32, 0, _RIM - 0.2, trim, 0.04)
    paint(painter, disc(2.6), None, ink, 0.5)
    paint(painter, disc(2.6), None, trim, 0.4)
    for at in around(16, 2.6, 0.5):
        paint(painter, disc(0.08, at), ink)
    _points(painter, style, around(8, 2.35, 0.5), 0.5, trim)
    _points(painter, style, around(4, 3.7, 0.5), 0.72, accent)
    _points(painter, style, [-3.1j, *around(4, 3.55)[:3]], 0.9, ink)
    paint(painter, disc(0.5), style.halo, ink, 0.06)
    paint(painter, disc(0.26), accent)
    _letters(painter, " ESW", 4.08, 0.9, ink, Face.UNSPACED_REGION)
    with moved(painter, 0, -3.35):
        for _ in both_sides(painter):
            petal = 0.2 - 1.1j, 1.15 - 0.9j, 0.85 - 0.1j, 0.8 - 0.5j, 0.4 - 0.45j, 0.3
            paint(painter, curve(0.08, *petal), accent, ink, 0.04, rounded=True)
            foot = 0.2 + 0.5j, 0.5 + 0.5j, 0.6 + 0.3j, 0.4 + 0.3j, 0.3 + 0.2j, 0.3
            paint(painter, curve(0.05, *foot), accent, ink, 0.04, rounded=True)
        heart = -0.1 - 0.4j, -0.6 - 0.8j, -1.45j, 0.6 - 0.8j, 0.1 - 0.4j, 0.05
        paint(painter, curve(-0.05, *heart), accent, ink, 0.04, rounded=True)
        paint(painter, lines((-0.36, 0.36)), None, ink, 0.16, rounded=True)


def _engraved(painter: QPainter, style: MapStyle) -> None:
    ink = style.ink
    paint(painter, disc(_RIM), style.halo, ink, 0.16)
    paint(painter, disc(_RIM - 0.24), None, ink, 0.04)
    _letters(painter, "NESW", 4.05, 1, ink, Face.UNSPACED_REGION)
    for at in around(4, 4.05, 0.5):
        paint(painter, polygon(*around(4, 0.22, 0.5, at)), ink)
    _ticks(painter, 128, 1.2, 2.45, ink, 0.022)
    rim = around(64, 3.1)
    paint(painter, lines(*(rim[first : first + 3] for first in range(0, 64, 4))), None, ink, 0.24)
    for radius in (3.22, 2.98, 2.45):
        paint(painter, disc(radius), None, ink, 0.05)
    _points(painter, style, around(4, 2.95, 0.5), 0.66, ink)
    _points(painter, style, around(4, 3.55), 0.82, ink)
    paint(painter, disc(0.3), style.halo, ink, 0.08)


def _six_ways(painter: QPainter, style: MapStyle) -> None:
    """An arrow in a hex."""
    accent, trim, ink = style.ornaments.accent, style.ornaments.trim, style.ink
    paint(painter, polygon(*around(6, _RIM, 0.5)), accent, ink, 0.12)
    paint(painter, polygon(*around(6, _RIM - 0.45, 0.5)), trim, ink, 0.06)
    paint(painter, polygon(*around(6, _RIM - 0.75, 0.5)), style.halo, ink, 0.06)
    write(painter, "N", Face.SANS, 1.5, -2.7j, ink)
    with moved(painter, 0, 0.75):
        paint(painter, disc(1.55), None, ink, 0.1)
        _points(painter, style, around(4, 1.55, 0.5), 0.5, trim)
        _points(painter, style, around(4, 2.5), 0.74, ink)
        _points(painter, style, [-2.6j], 0.74, accent)


_ROSES = {"mariner": _mariners, "portolan": _portolan, "engraved": _engraved, "hex": _six_ways}
