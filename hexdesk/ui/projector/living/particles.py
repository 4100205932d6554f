"""Rain, snow, dust, leaves and stars. They move for a while after each change, and come to rest.

Each lives a whole number of lives in that while, so they always rest as they began.
"""

import cmath
import math
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen

from hexdesk.campaign.fog import PlayersView
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.colours import translucent
from hexdesk.rules.ambience import Ambience, Light
from hexdesk.rules.weather import Air
from hexdesk.world.world import UNPAINTED, Layer

MOVING_S = 10.0
_SLOWING = 0.3  # the last share of that time
_MOST = 260
_SIZES = (0.6, 0.8, 1.0, 1.25)


class _Form(Enum):
    STREAK = auto()
    FLAKE = auto()
    LEAF = auto()
    STAR = auto()


class _Swarm(NamedTuple):
    """Lengths are shares of the screen's height."""

    form: _Form
    colours: tuple[str, ...]
    many: float
    size: float
    travel: complex  # in one life
    lives: int
    opacity: float
    sway: float = 0


def _swarm(ambience: Ambience) -> _Swarm | None:
    weather, night = ambience.weather, ambience.light is Light.NIGHT
    wind, strength = weather.wind, weather.strength
    if weather.air in (Air.RAIN, Air.STORM):
        fall = cmath.rect(0.3, math.radians(98 + 22 * wind))
        size = 0.028 + 0.026 * strength
        return _Swarm(_Form.STREAK, ("#dcebff",), 60 + 190 * strength, size, fall, 13, 0.75)
    if weather.air is Air.SNOW:
        fall = complex(-0.22 * wind, 0.2)
        return _Swarm(_Form.FLAKE, ("#ffffff",), 70 + 180 * strength, 0.011, fall, 3, 0.95, 0.012)
    if weather.air is Air.DUST:
        return _Swarm(_Form.STREAK, ("#f3d29a",), 50 + 110 * strength, 0.06, 0.02j - 0.4, 7, 0.6)
    if weather.air is Air.FOG:
        return None
    if night and weather.cloud < 0.7:
        count = 230 * (1 - weather.cloud)
        return _Swarm(_Form.STAR, ("#ffffff", "#cfe0ff", "#ffe9c0"), count, 0.011, 0, 2, 1)
    blown = complex(-0.12 - 0.3 * wind, 0.13)
    if ambience.season == "autumn" and not night:
        colours = "#e58a1f", "#c9481c", "#e6b422"
        return _Swarm(_Form.LEAF, colours, 22 + 26 * wind, 0.02, blown, 2, 0.95, 0.02)
    return None


def has_particles(ambience: Ambience | None) -> bool:
    return ambience is not None and _swarm(ambience) is not None


def draw_particles(
    painter: QPainter, camera: Camera, view: PlayersView, ambience: Ambience, elapsed: float
) -> None:
    """`elapsed` is in seconds since the last change."""
    if (swarm := _swarm(ambience)) is None:
        return
    count, height = min(round(swarm.many), _MOST), camera.height
    across, down, born, kind, pace = _lots()[:, :count]
    life = (born + (swarm.lives + (pace > 0.5)) * _phase(elapsed)) % 1
    at = across * camera.width + 1j * down * height + (life - 0.5) * swarm.travel * height
    at += swarm.sway * height * np.sin(math.tau * (life + kind * 9))
    opacity = swarm.opacity * np.minimum(1.7 * np.sin(math.pi * life), 1)
    if swarm.form is _Form.STAR:  # only over the unknown
        world, (x, y) = view.map.world, camera.to_map(at.real, at.imag)
        clear = world.values(Layer.TERRAIN, *world.grid.hexes_at(x, y)) == UNPAINTED
        opacity = (0.3 + 0.7 * opacity) * (0.35 + 0.65 * pace) * clear
    turns = (life * 12 + kind * 40).astype(int) % 12 * (swarm.form is _Form.LEAF)
    ratio = camera.ratio
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    for point, alpha, lot, turn in zip(
        (at * ratio).tolist(), opacity.tolist(), (kind * 60).tolist(), turns.tolist(), strict=True
    ):
        if alpha > 0.02:
            pixels = max(round(swarm.size * height * ratio * _SIZES[int(lot) % len(_SIZES)]), 2)
            angle = 30 * turn + round(math.degrees(cmath.phase(swarm.travel)))
            colour = swarm.colours[int(lot) % len(swarm.colours)]
            sprite = _sprite(swarm.form, colour, pixels, angle)
            painter.setOpacity(alpha)
            left, top = point.real - sprite.width() / 2, point.imag - sprite.height() / 2
            painter.drawImage(round(left), round(top), sprite)
    painter.restore()


def _phase(elapsed: float) -> float:
    """From 0 to 1 at a steady pace, which then slows to nothing. At rest it is 0 again."""
    share = elapsed / MOVING_S
    if share >= 1:
        return 0
    late = max(share - (1 - _SLOWING), 0)
    return (share - late**2 / (2 * _SLOWING)) / (1 - _SLOWING / 2)


@lru_cache(maxsize=1)
def _lots() -> np.ndarray:
    return np.random.default_rng(2).random((_MOST, 5)).T


@lru_cache(maxsize=160)
def _sprite(form: _Form, colour: str, length: int, angle: int) -> QImage:
    """Each has a dark side as well as a light one, to show on any ground."""
    half, side = length / 2, length + 4
    image = clear_image(side, side)
    with painting(image) as painter:
        painter.translate(side / 2, side / 2)
        painter.rotate(angle)
        painter.setPen(Qt.PenStyle.NoPen)
        if form is _Form.STREAK:
            width = max(length / 19, 1)
            for ink, offset in ((QColor(colour).darker(260).name(), width), (colour, 0)):
                fading = QLinearGradient(-half, 0, half, 0)
                fading.setStops([(0, translucent(ink, 0)), (1, QColor(ink))])
                painter.fillRect(QRectF(-half, offset - width, length, width), fading)
        elif form is _Form.FLAKE:
            for shade, radius in (
                (translucent("#5f7896", 0.42), half),
                (QColor(colour), 0.72 * half),
            ):
                painter.setBrush(shade)
                painter.drawEllipse(QPointF(), radius, radius)
        elif form is _Form.LEAF:
            leaf = QPainterPath(QPointF(-half * 0.7, 0))
            leaf.quadTo(-half * 0.1, -half, half, 0)
            leaf.quadTo(-half * 0.1, half, -half * 0.7, 0)
            painter.fillPath(leaf, QColor(colour))
            painter.setPen(QPen(QColor(colour).darker(170), max(length / 18, 0.7)))
            painter.drawLine(QPointF(-half, 0), QPointF(half * 0.6, 0))
        else:
            star = QPainterPath(QPointF(half, 0))
            for tip in (1j, -1, -1j, 1):
                star.quadTo(0, 0, half * tip.real, half * tip.imag)
            painter.fillPath(star, QColor(colour))
    return image
