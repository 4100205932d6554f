"""Where the letters of a label or a name lie on the map, for picking it and for marking it."""

import cmath
import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF

from hexdesk.grid.layout import Point
from hexdesk.render.annotations.layer import Written
from hexdesk.render.text.lettering import arc_radius
from hexdesk.render.text.shaping import bent


def half_size(written: Written) -> complex:
    """In pixels, with a little room around the letters."""
    return (written.style.ems(written.text) / 2 + 0.15) * written.style.px + 5 + 4j


def on_map(written: Written, pixels: complex) -> complex:
    """Where a point of the text comes to lie, from its middle as if it were straight and level."""
    if written.style.curve:
        pixels = bent(pixels, arc_radius(written.text, written.style))[0]
    return written.middle + pixels * cmath.rect(1 / written.zoom, math.radians(written.style.angle))


def outline(written: Written) -> list[Point]:
    half = half_size(written)
    along = np.linspace(-half.real, half.real, 25 if written.style.curve else 2)
    band = np.concatenate([along - 1j * half.imag, along[::-1] + 1j * half.imag])
    return [(at.real, at.imag) for at in (on_map(written, pixels) for pixels in band.tolist())]


def text_at(texts: Iterable[Written], point: Point) -> Written | None:
    """Of overlapping texts, the shortest, which could not be picked anywhere else."""
    hits = (written for written in texts if _encloses(outline(written), point))
    return min(hits, key=lambda written: abs(half_size(written)), default=None)


def _encloses(corners: list[Point], point: Point) -> bool:
    polygon = QPolygonF([QPointF(*corner) for corner in corners])
    return polygon.containsPoint(QPointF(*point), Qt.FillRule.WindingFill)
