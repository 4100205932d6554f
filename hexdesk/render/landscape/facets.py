"""Things that stand on the ground, as flat shapes, and painting one of them."""

import math
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QRadialGradient

from hexdesk.render.graphics.canvas import Points, as_path, clear_image, painting
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.shading import Floats, mix, qt_colour, rgb
from hexdesk.render.style.map_style import MapStyle

SHADE, HALF_LIT, LIT = 0.0, 0.55, 1.0
GLOWING = -1.0  # it gives its own light
SNOW = rgb("#f4f8ff")


class Facet(NamedTuple):
    """Polygons of one colour, one to a row. The foot is 0, the top 1j, the sun on the left."""

    polygons: Points
    colour: Floats
    light: float = HALF_LIT
    least: float = 0  # pixels of height below which it is left out
    edged: bool = False  # a pen goes round it, and not only round the whole


Figure = list[Facet]


def polygon(*corners: complex) -> Points:
    return np.array([corners], complex)


def box(left: float, right: float, top: float, foot: float = 0) -> Points:
    return polygon(left + foot * 1j, left + top * 1j, right + top * 1j, right + foot * 1j)


@cache
def _rim(lobes: int) -> Points:
    turns = np.linspace(0, math.tau, 4 * lobes or 10, endpoint=False)
    rim: Points = np.exp(1j * turns) * (
        0.86 + 0.2 * np.abs(np.sin(turns * lobes / 2)) if lobes else 1
    )
    return rim


def blobs(centres: Any, radii: Any, squash: float = 1, lobes: int = 0) -> Points:
    """Ellipses, with scalloped edges if they have lobes."""
    centres = np.reshape(centres, (-1, 1))
    rim = _rim(lobes) * np.exp(37j * centres.real) if lobes else _rim(0)
    shapes: Points = centres + np.reshape(radii, (-1, 1)) * (rim.real + 1j * squash * rim.imag)
    return shapes


def blades(feet: Any, tips: Any, half: Any, bow: float = 0.25, leafy: bool = False) -> Points:
    """Curved strokes that taper to their tips, or to both ends if they are leaves."""
    feet, tips, half = (np.reshape(at, (-1, 1)) for at in (feet, tips, half))
    along, t = tips - feet, np.arange(13) / 12 if leafy else np.arange(4) / 3
    spine = feet + along * t + (1j * np.abs(along.real) - along.real) * bow * 4 * t * (1 - t)
    width = np.sin(math.pi * t**0.7) * (1 - 0.55 * (np.arange(len(t)) % 2)) if leafy else 1 - t**2
    side = 1j * along / np.abs(along) * half.real * width
    return np.concatenate([spine + side, (spine - side)[:, ::-1]], axis=1)


def moved(figure: Figure, to: complex, scale: float = 1) -> Figure:
    return [at._replace(polygons=at.polygons * scale + to) for at in figure]


class TracedFigure(NamedTuple):
    """A figure as Qt draws it: upside down, in lit colours."""

    facets: list[tuple[QPainterPath, QColor, Facet]]
    bounds: QRectF


class FigurePainter:
    def __init__(self, lighting: Lighting, style: MapStyle, px: float) -> None:
        self.lighting, self._style, self._px = lighting, style.landscape, px
        self._ink = QColor(style.ink)
        self._shadow = qt_colour(rgb("#10202c"), 0.2 * (1 - 0.6 * lighting.overcast))

    def colour(self, colour: Floats, light: float) -> QColor:
        if light == GLOWING:
            return qt_colour(colour)
        return qt_colour(self.lighting.lit(mix(colour, 1, self._style.paleness * 0.8), light))

    def traced(self, figure: Figure, tallest: float = math.inf) -> TracedFigure:
        """Without the details that it would need only above a height in pixels."""
        facets = [
            (as_path(at.polygons.conj()), self.colour(at.colour, at.light), at)
            for at in figure
            if tallest >= at.least * self._px
        ]
        boxes = (path.boundingRect() for path, _, _ in facets)
        return TracedFigure(facets, reduce(QRectF.united, boxes, QRectF()))

    def draw(self, painter: QPainter, figure: TracedFigure, foot: complex, height: float) -> None:
        shown = [at for at in figure.facets if height >= at[2].least * self._px]
        weight = min(0.8 + height / self._px / 130, 2) * max(self._px, 0.7) / height
        pen = QPen(self._ink, weight, j=Qt.PenJoinStyle.BevelJoin)
        painter.save()
        painter.translate(foot.real, foot.imag)
        painter.scale(height, height)
        if self._style.hatching:
            for path in (path for path, _, facet in shown if not facet.least):
                for across, down in ((1, 0.5), (-0.5, 1), (-1, -0.5), (0.5, -1)):
                    # Far quicker than stroking it.
                    painter.fillPath(path.translated(across * weight, down * weight), self._ink)
        for path, colour, facet in shown:
            painter.fillPath(path, colour)
            if facet.edged and self._style.hatching:
                painter.strokePath(path, pen)
        painter.restore()

    def sprite(self, figure: TracedFigure, height: float) -> Sprite:
        """Its foot is in the middle of its width."""
        bounds, margin = figure.bounds, 2 + math.ceil(2 * self._px)
        half = math.ceil(max(-bounds.left(), bounds.right()) * height) + margin
        top, below = math.ceil(-bounds.top() * height) + margin, bounds.bottom() * height
        image = clear_image(2 * half, top + margin + math.ceil(max(below, half * 0.13)))
        with painting(image) as painter:
            if height > 24 * self._px and not self._style.hatching:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self._shadow)
                painter.drawEllipse(QPointF(half * 1.15, top), half * 0.75, half * 0.11)
            self.draw(painter, figure, complex(half, top), height)
        return Sprite(image, -half, -top)


def draw_glow(
    painter: QPainter,
    centre: complex,
    radius: float,
    colour: Floats,
    opacity: float,
    squash: float = 1,
) -> None:
    gradient = QRadialGradient(0, 0, radius)
    for reach, share in ((0, 1), (0.2, 0.6), (0.5, 0.2), (1, 0)):
        gradient.setColorAt(reach, qt_colour(colour, opacity * share))
    painter.save()
    painter.translate(centre.real, centre.imag)
    painter.scale(1, squash)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(gradient)
    painter.drawEllipse(QPointF(), radius, radius)
    painter.restore()
