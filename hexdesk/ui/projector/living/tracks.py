"""The players' trail, and the sextants that they have crossed and searched."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from hexdesk.campaign.reckoning import TRAIL_SHOWN, Reckoning
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.style.map_style import MapStyle
from hexdesk.sight.knowledge import CROSSED, SEARCHED, sextant_mask

_SEXTANTS_FROM = 20  # logical pixels to a map unit
_ALL_SIX = sextant_mask(DIRECTIONS)
_PRINTS = 6  # to a move
_HATCHES = (0.4, 0.52, 0.64, 0.76)  # how far out each line of a searched sextant lies


def draw_tracks(
    painter: QPainter, camera: Camera, grid: Grid, reckoning: Reckoning, style: MapStyle
) -> None:
    painter.save()
    painter.scale(1 / camera.ratio, 1 / camera.ratio)
    if camera.scale >= _SEXTANTS_FROM:
        _draw_sextants(painter, camera, grid, reckoning, style)
    _draw_trail(painter, camera, grid, reckoning, style)
    painter.restore()


def _stamp(painter: QPainter, camera: Camera, x: float, y: float, sprite: QImage) -> None:
    left, top = (round(at * camera.ratio - sprite.width() / 2) for at in camera.to_screen(x, y))
    painter.drawImage(left, top, sprite)


def _draw_sextants(
    painter: QPainter, camera: Camera, grid: Grid, reckoning: Reckoning, style: MapStyle
) -> None:
    cells, box = np.flatnonzero(reckoning.sextants), camera.box
    x, y = grid.centre(*grid.hexes(cells))
    shown = (abs(x - camera.x) < box.right - camera.x + 1) & (
        abs(y - camera.y) < box.bottom - camera.y + 1
    )
    marks = zip(x[shown], y[shown], reckoning.sextants.take(cells[shown]).tolist(), strict=True)
    for across, down, bits in marks:
        crossed, searched = bits >> CROSSED & _ALL_SIX, bits >> SEARCHED & _ALL_SIX
        # A game without sextants crosses them all at once, which says no more than "visited".
        crossed = 0 if crossed == _ALL_SIX else crossed & ~searched
        if crossed or searched:
            scale = round(camera.scale * camera.ratio)
            sprite = _sextants(grid.orientation, crossed, searched, scale, style.text.hand)
            _stamp(painter, camera, across, down, sprite)


@lru_cache(maxsize=48)
def _sextants(
    orientation: Orientation, crossed: int, searched: int, scale: int, ink: str
) -> QImage:
    """A line across the outer end of each that is crossed. One that is searched is hatched."""
    layout, image = Layout(orientation=orientation), clear_image(2 * scale, 2 * scale)
    with painting(image) as painter:
        painter.translate(scale, scale)
        pen = QPen(translucent(ink, 0.62), max(scale / 30, 1), c=Qt.PenCapStyle.RoundCap)
        for sextant in DIRECTIONS:
            lines = (
                _HATCHES if searched >> sextant & 1 else _HATCHES[-1:] * (crossed >> sextant & 1)
            )
            ends = [
                QPointF(*layout.toward(ORIGIN, sextant + side, 1.08 * radius * scale))
                for radius in lines
                for side in (-0.38, 0.38)
            ]
            if len(lines) > 1:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(translucent(ink, 0.1))
                painter.drawPolygon(QPolygonF([ends[0], ends[1], ends[-1], ends[-2]]))
            if ends:
                painter.setPen(pen)
                painter.drawLines(ends)
    return image


def _draw_trail(
    painter: QPainter, camera: Camera, grid: Grid, reckoning: Reckoning, style: MapStyle
) -> None:
    """Footprints, which keep to one side of a move so that the way back shows beside it."""
    length = max(round(camera.scale * camera.ratio * 0.2), 3)
    box = camera.box
    for age, (start, end) in zip(range(len(reckoning.trail))[::-1], reckoning.trail, strict=True):
        one, other = complex(*grid.centre(*start)), complex(*grid.centre(*end))
        if not (
            box.left - 3 < one.real < box.right + 3 and box.top - 3 < one.imag < box.bottom + 3
        ):
            continue
        move = other - one
        angle = round(math.degrees(math.atan2(move.imag, move.real)))
        sprite = _footprint(length, angle, style.party, style.halo)
        painter.setOpacity(1 - 0.65 * age / TRAIL_SHOWN)
        for step in range(_PRINTS):
            along = (step + 0.5) / _PRINTS
            aside = 0.1 * math.sin(math.pi * along) + 0.035 * (-1) ** step
            at = one + move * complex(along, aside)
            _stamp(painter, camera, at.real, at.imag, sprite)


@lru_cache(maxsize=24)
def _footprint(length: int, angle: int, ink: str, halo: str) -> QImage:
    side = math.ceil(1.4 * length) + 2
    image, sole = clear_image(side, side), QPainterPath()
    sole.addEllipse(QPointF(0.17, 0), 0.34, 0.22)
    sole.addEllipse(QPointF(-0.38, 0), 0.14, 0.16)
    with painting(image) as painter:
        painter.translate(side / 2, side / 2)
        painter.rotate(angle)
        painter.scale(length, length)
        painter.strokePath(sole, QPen(translucent(halo, 0.85), 0.2))
        painter.fillPath(sole, QColor(ink))
    return image
