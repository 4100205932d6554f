"""The badges that mark sites and the party."""

import cmath
import math
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import CLEAR, as_path, clear_image, painting
from hexdesk.render.graphics.colours import mixed, packed, translucent
from hexdesk.render.graphics.halo import haloed
from hexdesk.render.graphics.images import checked_size, decoded, fitted
from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.markers.icons import draw_site_icon, site_icon
from hexdesk.render.style.loading import ATLAS, map_style
from hexdesk.render.style.map_style import MapStyle
from hexdesk.world.styles import Style
from hexdesk.world.world import World

_SMALLEST_WITH_ICON = 6  # radius in pixels; a smaller badge is a plain dot
_PIN_LEAN = cmath.rect(1, math.radians(-52))  # from the point to the head; names go below
_PIN_LENGTH = 1.65  # radii from the middle of the head to the point


class _Shape(Enum):
    DISC = auto()
    DIAMOND = auto()
    PIN = auto()


class Badge(NamedTuple):
    """All that decides how a marker looks, and so the key of its sprite."""

    kind: str
    radius: int
    face: str
    ink: str
    shape: _Shape
    style: MapStyle
    icon: bytes | None = None
    framed: bool = True


_badges: SpriteCache[Badge] = SpriteCache(4)


def site_badge(
    kind: str,
    radius: int,
    gm_only: bool,
    style: MapStyle = ATLAS,
    icon: bytes | None = None,
    sighting: str = "",
) -> Sprite:
    return _sprite(badge_of(kind, radius, gm_only, style, icon, sighting))


def badge_of(
    kind: str, radius: int, gm_only: bool, style: MapStyle, icon: bytes | None, sighting: str = ""
) -> Badge:
    """`icon` is the GM's own picture, which has a ring only where it is GM-only or a mover's."""
    colours = (style.secrets.ink, style.halo) if gm_only else (style.halo, style.ink)
    shape = _Shape.DIAMOND if gm_only and style.secrets.shaped else _Shape.DISC
    ring = style.secrets.ink
    if sighting and not gm_only:
        ring = style.ink if sighting == "in sight" else faded_ink(style)
        colours = (ring, style.halo) if sighting == "in sight" else (style.halo, ring)
    if icon and checked_size(icon):
        return Badge("", radius, style.halo, ring, shape, style, icon, gm_only or bool(sighting))
    return Badge(kind, radius, *colours, shape, style)


def faded_ink(style: MapStyle) -> str:
    """For where a mover was last seen."""
    return QColor(int(mixed(np.array([packed(style.ink)]), packed(style.halo), 0.45)[0])).name()


def party_badge(zoom: float, ratio: float, aside: bool, style: MapStyle) -> Badge:
    radius = max(round(party_radius(zoom) * ratio), 1)
    shape = _Shape.PIN if aside else _Shape.DISC
    return Badge("party", radius, style.party, style.halo, shape, style)


def party_covers_site(world: World, place: Hex) -> bool:
    """Whether the party's marker would hide a site in the middle of this hex."""
    if world.settings.plan:  # where a pin reaches over several hexes
        return bool(world.sites.near(place, 1))
    return any(not site.sextant for site in world.sites.at(place).values())


def party_radius(zoom: float) -> float:
    return min(max(zoom * 0.36, 10), 40)


def pin_head(zoom: float) -> complex:
    """From the hex's centre to the middle of the party's marker, when that is a pin."""
    return _PIN_LEAN * party_radius(zoom) * (0.85 + _PIN_LENGTH)


def draw_party(
    painter: QPainter,
    camera: Camera,
    layout: Layout,
    place: Hex,
    *,
    aside: bool = False,
    style: Style = "atlas",
) -> None:
    """In logical pixels. The marker never shrinks out of sight.

    `aside` makes it a pin that points at the hex's centre from beyond the badge of a site there.
    """
    look, at = map_style(style), complex(*camera.to_screen(*layout.centre(*place)))
    if aside:
        at += pin_head(camera.scale)
    sprite = _sprite(party_badge(camera.scale, camera.ratio, aside, look))
    x, y = round(at.real * camera.ratio), round(at.imag * camera.ratio)
    painter.save()
    painter.scale(1 / camera.ratio, 1 / camera.ratio)
    painter.drawImage(QPointF(x + sprite.left, y + sprite.top), sprite.image)
    painter.restore()


def _sprite(badge: Badge) -> Sprite:
    return _badges.get(badge) or _badges.add(badge, _painted(badge))


def draw_badge(painter: QPainter, badge: Badge, *, sharp: bool) -> None:
    """Draw a badge around the origin. `sharp` uses vector shapes, for output that is enlarged."""
    own = decoded(badge.icon) if badge.icon else None
    if own and not badge.framed:
        _draw_custom_icon(painter, own, 2 * badge.radius, sharp)
    else:
        _draw_plate(painter, badge)
        _draw_icon(painter, badge, sharp)


def _draw_plate(painter: QPainter, badge: Badge) -> None:
    _, radius, face, _, shape, style, *_ = badge
    shadow, pen = _shadow(radius), _rim_pen(badge)
    if style.shadow:
        for spread in (radius + shadow, radius + shadow * 0.3):
            cast = _outline(shape, spread).translated(shadow * 0.3, shadow * 0.7)
            painter.fillPath(cast, translucent(style.ink, style.shadow))
    else:  # without shadows, a pale margin sets it off from the ground
        painter.fillPath(_outline(shape, radius + min(2 * shadow, 3)), QColor(style.halo))
    if style.freehand:
        # A loop that overshoots its own start.
        turns = np.linspace(0, 1.22, 44)
        loop = (1.1 - 0.17 * turns + 0.04 * np.sin(turns * 11)) * np.exp(
            1j * (turns * math.tau - 2.6)
        )
        painter.strokePath(as_path(loop[None] * radius), pen)
        return
    painter.setBrush(QColor(face))
    painter.setPen(pen)
    painter.drawPath(_outline(shape, radius - pen.widthF() / 2))


def _draw_icon(painter: QPainter, badge: Badge, sharp: bool) -> None:
    kind, radius, _, ink, shape, _, icon, _ = badge
    if icon and (own := decoded(icon)):
        painter.setClipPath(
            _outline(shape, radius - _rim_pen(badge).widthF()), Qt.ClipOperation.IntersectClip
        )
        _draw_custom_icon(painter, own, max(round(radius * 1.5), 1), sharp)
    elif radius >= _SMALLEST_WITH_ICON:
        inset = round(radius * (0.58 if shape is _Shape.DIAMOND else 0.66))
        if sharp:
            draw_site_icon(painter, kind, ink, QRect(-inset, -inset, 2 * inset, 2 * inset))
        else:
            painter.drawImage(-inset, -inset, site_icon(kind, ink, 2 * inset))
    else:
        painter.setPen(_rim_pen(badge))
        painter.setBrush(QColor(ink))
        painter.drawEllipse(QPointF(), radius * 0.22, radius * 0.22)


def _draw_custom_icon(painter: QPainter, icon: QImage, side: int, sharp: bool) -> None:
    small = fitted(icon.convertToFormat(CLEAR), side)
    place = small.rect().translated(-(small.width() // 2), -(small.height() // 2))
    painter.drawImage(place, icon if sharp else small)


def _rim_pen(badge: Badge) -> QPen:
    width = max(badge.radius * (0.17 if badge.icon else 0.09), 1.1)
    return QPen(QColor(badge.ink), width, j=Qt.PenJoinStyle.RoundJoin)


def _shadow(radius: int) -> float:
    return max(radius * 0.12, 1)


def _painted(badge: Badge) -> Sprite:
    radius = badge.radius
    if badge.icon and not badge.framed and (own := decoded(badge.icon)):
        return _bare(own, radius, badge.style)
    image = _plate(badge._replace(kind="")).copy()
    half = image.width() // 2
    with painting(image) as painter:
        painter.translate(half, half)
        _draw_icon(painter, badge, sharp=False)
    return Sprite(image, -half, -half)


@lru_cache(maxsize=16)
def _plate(badge: Badge) -> QImage:
    """A badge without its icon, which is most of the work and the same for every kind."""
    reach = badge.radius * (1 if badge.shape is _Shape.DISC else _PIN_LENGTH)
    half = math.ceil(reach + 2 * _shadow(badge.radius))
    image = clear_image(2 * half, 2 * half)
    with painting(image) as painter:
        painter.translate(half, half)
        _draw_plate(painter, badge)
    return image


def _bare(icon: QImage, radius: int, style: MapStyle) -> Sprite:
    """The GM's own icon without a plate, and with a thin halo like that of text."""
    picture, rim = fitted(icon.convertToFormat(CLEAR), 2 * radius), max(radius * 0.08, 1)
    margin = math.ceil(rim)
    roomy = picture.copy(picture.rect().adjusted(-margin, -margin, margin, margin))
    image = haloed(roomy, rim, translucent(style.halo, style.text.halo))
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
