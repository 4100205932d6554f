"""The round badges that mark sites and the party."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Layout
from hexdesk.render.cache import Sprite, SpriteCache
from hexdesk.render.camera import Camera
from hexdesk.render.canvas import clear_image, painting
from hexdesk.render.icons import site_icon
from hexdesk.render.palette import GM_ONLY, HALO, INK, PARTY, translucent

_SMALLEST_WITH_ICON = 6  # radius in pixels; a smaller badge is a plain dot
_badges: SpriteCache[tuple[str, int, str, str]] = SpriteCache(8)


def site_badge(kind: str, radius: int, gm_only: bool) -> Sprite:
    return _badge(kind, radius, *((GM_ONLY, HALO) if gm_only else (HALO, INK)))


def draw_party(
    painter: QPainter, camera: Camera, layout: Layout, place: Hex, *, aside: bool = False
) -> None:
    """In logical pixels. The marker never shrinks out of sight."""
    radius = min(max(camera.scale * 0.36, 10), 40)
    sprite = _badge("party", round(radius * camera.ratio), PARTY, HALO)
    x, y = (round(part * camera.ratio) for part in camera.to_screen(*layout.centre(*place)))
    painter.save()
    painter.scale(1 / camera.ratio, 1 / camera.ratio)
    painter.drawImage(QPointF(x + sprite.left, y + sprite.top), sprite.image)
    painter.restore()


def _badge(kind: str, radius: int, face: str, ink: str) -> Sprite:
    key = kind, radius, face, ink
    if sprite := _badges.get(key):
        return sprite
    shadow = max(radius * 0.12, 1)
    half = radius + math.ceil(2 * shadow)
    image = clear_image(2 * half, 2 * half)
    centre = QPointF(half, half)
    with painting(image) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(INK, 0.16))
        for spread in (radius + shadow, radius + shadow * 0.3):
            painter.drawEllipse(centre + QPointF(shadow * 0.3, shadow * 0.7), spread, spread)
        rim = max(radius * 0.09, 1.1)
        painter.setBrush(QColor(face))
        painter.setPen(QPen(QColor(ink), rim))
        painter.drawEllipse(centre, radius - rim / 2, radius - rim / 2)
        if radius >= _SMALLEST_WITH_ICON:
            inset = round(radius * 0.66)
            painter.drawImage(half - inset, half - inset, site_icon(kind, ink, 2 * inset))
        else:
            painter.setBrush(QColor(ink))
            painter.drawEllipse(centre, radius * 0.22, radius * 0.22)
    return _badges.add(key, Sprite(image, -half, -half))
