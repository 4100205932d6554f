"""A mover's badge, ring and name as one picture, so that a frame can hold hundreds."""

import math
from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QColor, QPen

from hexdesk.render.annotations.sites import styled_text
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.style.map_style import map_style
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import text_sprite

ROUTE = "#0d6b66"  # unlike the party's trail, a plotted route, or any path


@lru_cache(maxsize=512)
def mover_token(
    kind: str,
    icon: bytes | None,
    style: str,
    name: str,
    radius: int,
    ratio: float,
    *,
    secret: bool,
    chosen: bool,
) -> Sprite:
    """The radius is in device pixels. The name goes above, since sites have theirs below."""
    look, ring = map_style(style), radius + (6 if chosen else 2.5) * ratio
    parts = [site_badge(kind, radius, secret, look, icon, "in sight")]
    if name:
        text, lettering = styled_text(name, Face.PLACE, 10, secret, look)
        ink = lettering.ink if secret else ROUTE
        words = text_sprite(text, lettering._replace(px=round(13 * ratio), halo=0.18, ink=ink))
        above = round(radius + 4 * ratio + words.image.height() / 2.6)
        parts.append(Sprite(words.image, words.left, words.top - above))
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
