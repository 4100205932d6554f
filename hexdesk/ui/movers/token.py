"""A mover's badge, ring and name as one picture, so that a frame can hold hundreds."""

import math
from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QColor, QPen

from hexdesk.render.annotations.sites import styled_text
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.style.loading import map_style
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import text_sprite
from hexdesk.world.styles import Style

ROUTE = "#0d6b66"  # unlike the party's trail, a plotted route, or any path
SIDES = (-1j, 1j, 1, -1)  # above comes first, since sites have their names below


def _name(name: str, style: Style, ratio: float, secret: bool) -> Sprite:
    text, lettering = styled_text(name, Face.PLACE, 10, secret, map_style(style))
    ink = lettering.ink if secret else ROUTE
    return text_sprite(text, lettering._replace(px=round(13 * ratio), halo=0.18, ink=ink))


@lru_cache(maxsize=512)
def name_box(
    name: str, style: Style, radius: int, ratio: float, side: complex
) -> tuple[complex, complex]:
    """Its middle, from that of the badge, and half its size, in device pixels."""
    image, gap = _name(name, style, ratio, secret=False).image, radius + 4 * ratio
    half = complex(image.width() / 2, image.height() / 2.6)
    return complex(side.real * (gap + half.real), side.imag * (gap + half.imag)), half


@lru_cache(maxsize=512)
def mover_token(
    kind: str,
    icon: bytes | None,
    style: Style,
    name: str,
    radius: int,
    ratio: float,
    *,
    secret: bool,
    chosen: bool,
    side: complex,
) -> Sprite:
    """The radius is in device pixels. The name goes on one of the `SIDES`."""
    look, ring = map_style(style), radius + (6 if chosen else 2.5) * ratio
    parts = [site_badge(kind, radius, secret, look, icon, "in sight")]
    if name:
        words = _name(name, style, ratio, secret)
        shift, _ = name_box(name, style, radius, ratio, side)
        parts.append(
            Sprite(words.image, words.left + round(shift.real), words.top + round(shift.imag))
        )
    reach = math.ceil(ring + ratio)
    box = QRect(-reach, -reach, 2 * reach, 2 * reach)
    for part in parts:
        box |= QRect(QPoint(part.left, part.top), part.image.size())
    image = clear_image(box.width(), box.height())
    with painting(image) as painter:
        painter.translate(-box.topLeft())
        painter.setPen(QPen(QColor(look.halo), 1.5 * ratio))
        painter.setBrush(QColor(ROUTE))
        painter.drawEllipse(QPointF(), ring, ring)
        for part in parts:
            painter.drawImage(part.left, part.top, part.image)
    return Sprite(image, box.left(), box.top())
