"""The badges that mark sites and the party."""

import cmath
import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Layout
from hexdesk.render.cache import Sprite, SpriteCache
from hexdesk.render.camera import Camera
from hexdesk.render.canvas import CLEAR, as_path, clear_image, painting
from hexdesk.render.icons import site_icon
from hexdesk.render.images import decoded, fitted, sound_size
from hexdesk.render.lettering import halo_of
from hexdesk.render.palette import translucent
from hexdesk.render.styles import ATLAS, MapStyle, map_style
from hexdesk.world.world import World

_SMALLEST_WITH_ICON = 6  # radius in pixels; a smaller badge is a plain dot
_PIN_LEAN = cmath.rect(1, math.radians(-52))  # from the point to the head; names go below
_PIN_LENGTH = 1.65  # radii from the middle of the head to the point


class _Shape(Enum):
    DISC = auto()
    DIAMOND = auto()
    PIN = auto()


class _Badge(NamedTuple):
    kind: str
    radius: int
    face: str
    ink: str
    shape: _Shape
    style: MapStyle
    icon: bytes | None = None
    framed: bool = True


_badges: SpriteCache[_Badge] = SpriteCache(8)


def site_badge(
    kind: str, radius: int, gm_only: bool, style: MapStyle = ATLAS, icon: bytes | None = None
) -> Sprite:
    """`icon` is the GM's own picture, which has a ring only where it is GM-only."""
    colours = (style.secrets.ink, style.halo) if gm_only else (style.halo, style.ink)
    shape = _Shape.DIAMOND if gm_only and style.secrets.shaped else _Shape.DISC
    if icon and sound_size(icon):
        return _sprite(
            _Badge("", radius, style.halo, style.secrets.ink, shape, style, icon, gm_only)
        )
    return _sprite(_Badge(kind, radius, *colours, shape, style))


def stands_aside(world: World, place: Hex) -> bool:
    """Whether the party's marker would hide a site in the middle of this hex."""
    return any(not site.sextant for site in world.sites.at(place).values())


def party_radius(zoom: float) -> float:
    return min(max(zoom * 0.36, 10), 40)


def pin_head(zoom: float) -> complex:
    """From the hex's centre to the middle of a marker that stands aside."""
    return _PIN_LEAN * party_radius(zoom) * (0.85 + _PIN_LENGTH)


def draw_party(
    painter: QPainter,
    camera: Camera,
    layout: Layout,
    place: Hex,
    *,
    aside: bool = False,
    style: str = "atlas",
) -> None:
    """In logical pixels. The marker never shrinks out of sight.

    `aside` makes it a pin that points at the hex's centre from beyond the badge of a site there.
    """
    look, at = map_style(style), complex(*camera.to_screen(*layout.centre(*place)))
    radius = party_radius(camera.scale)
    if aside:
        at += pin_head(camera.scale)
    shape = _Shape.PIN if aside else _Shape.DISC
    pixels = max(round(radius * camera.ratio), 1)
    sprite = _sprite(_Badge("party", pixels, look.party, look.halo, shape, look))
    x, y = round(at.real * camera.ratio), round(at.imag * camera.ratio)
    painter.save()
    painter.scale(1 / camera.ratio, 1 / camera.ratio)
    painter.drawImage(QPointF(x + sprite.left, y + sprite.top), sprite.image)
    painter.restore()


def _sprite(badge: _Badge) -> Sprite:
    return _badges.get(badge) or _badges.add(badge, _painted(badge))


def _painted(badge: _Badge) -> Sprite:
    kind, radius, face, ink, shape, style, icon, framed = badge
    own = decoded(icon) if icon else None
    if own and not framed:
        return _bare(own, radius, style)
    shadow, rim = max(radius * 0.12, 1), max(radius * (0.17 if own else 0.09), 1.1)
    half = math.ceil(radius * (1 if shape is _Shape.DISC else _PIN_LENGTH) + 2 * shadow)
    image = clear_image(2 * half, 2 * half)
    with painting(image) as painter:
        painter.translate(half, half)
        for spread in (radius + shadow, radius + shadow * 0.3):
            cast = _outline(shape, spread).translated(shadow * 0.3, shadow * 0.7)
            painter.fillPath(cast, translucent(style.ink, style.shadow))
        painter.setBrush(QColor(face))
        painter.setPen(QPen(QColor(ink), rim, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPath(_outline(shape, radius - rim / 2))
        if own:
            picture = fitted(own.convertToFormat(CLEAR), max(round(radius * 1.5), 1))
            painter.setClipPath(_outline(shape, radius - rim))
            painter.drawImage(-(picture.width() // 2), -(picture.height() // 2), picture)
        elif radius >= _SMALLEST_WITH_ICON:
            inset = round(radius * (0.58 if shape is _Shape.DIAMOND else 0.66))
            painter.drawImage(-inset, -inset, site_icon(kind, ink, 2 * inset))
        else:
            painter.setBrush(QColor(ink))
            painter.drawEllipse(QPointF(), radius * 0.22, radius * 0.22)
    return Sprite(image, -half, -half)


def _bare(icon: QImage, radius: int, style: MapStyle) -> Sprite:
    """With a thin halo, like text, to lift it off the ground."""
    picture, rim = fitted(icon.convertToFormat(CLEAR), 2 * radius), max(radius * 0.08, 1)
    margin = math.ceil(rim)
    roomy = picture.copy(picture.rect().adjusted(-margin, -margin, margin, margin))
    image = halo_of(roomy, rim, translucent(style.halo, style.text.halo))
    with painting(image) as painter:
        painter.drawImage(0, 0, roomy)
    return Sprite(image, -(image.width() // 2), -(image.height() // 2))


def _outline(shape: _Shape, radius: float) -> QPainterPath:
    if shape is _Shape.DISC:
        path = QPainterPath()
        path.addEllipse(QPointF(), radius, radius)
        return path
    if shape is _Shape.DIAMOND:
        corners = 1.35 * 1j ** np.arange(4)
    else:
        tangent = math.acos(1 / _PIN_LENGTH)
        head = np.exp(1j * np.linspace(tangent, math.tau - tangent, 40))
        corners = -_PIN_LEAN * np.append(_PIN_LENGTH, head)
    path = as_path(np.array([corners * radius], np.complex128))
    path.closeSubpath()
    return path
