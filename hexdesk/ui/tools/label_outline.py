"""Where a label's letters lie on the map, for picking it and for marking it."""

import cmath
import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF

from hexdesk.grid.layout import Layout, Point
from hexdesk.render.annotations.labels import (
    LABEL_EMS,
    LABEL_STYLES,
    LABELS_FROM_PX,
    SMALLEST_TEXT,
    label_px,
)
from hexdesk.render.style.loading import map_style
from hexdesk.render.text.lettering import text_ems, wrapped
from hexdesk.world.things import Label
from hexdesk.world.world import World


def anchor(layout: Layout, label: Label) -> complex:
    return complex(*layout.centre(*label.hex)) + complex(*label.offset)


def label_outline(world: World, label: Label, scale: float) -> list[Point]:
    """A band around the text. `scale` is the view's, in pixels per map unit."""
    half = _half_size(world, label, scale)
    along = np.linspace(-half.real, half.real, 17 if label.curve else 2)
    band = np.concatenate([along - 1j * half.imag, along[::-1] + 1j * half.imag])
    if label.curve:
        radius = 2 * half.real / math.radians(label.curve)
        band = 1j * (band.imag - radius) * np.exp(1j * band.real / radius) + 1j * radius
    band = band * cmath.rect(1, math.radians(label.angle)) + anchor(world.grid, label)
    return list(zip(band.real.tolist(), band.imag.tolist(), strict=True))


def label_at(world: World, point: Point, scale: float) -> int | None:
    """Of overlapping labels, the smallest, which could not be picked anywhere else."""
    hits = [
        (label.size, key)
        for key, label in world.labels.items()
        if label_px(label, scale) >= LABELS_FROM_PX
        and abs(anchor(world.grid, label) - complex(*point)) <= abs(_half_size(world, label, scale))
        and _encloses(label_outline(world, label, scale), point)
    ]
    return min(hits)[1] if hits else None


def _encloses(outline: list[Point], point: Point) -> bool:
    polygon = QPolygonF([QPointF(*corner) for corner in outline])
    return polygon.containsPoint(QPointF(*point), Qt.FillRule.WindingFill)


def _half_size(world: World, label: Label, scale: float) -> complex:
    face = LABEL_STYLES[label.style][0].in_style(map_style(world.settings.style))
    face = face.suited_to(label.text)
    em = max(label_px(label, scale), SMALLEST_TEXT) / scale
    return (text_ems(wrapped(label.text, face, LABEL_EMS), face) / 2 + 0.35 + 0.15j) * em
