"""The icon of each kind of site."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from hexdesk.base.bundled import RESOURCES
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.world.catalogue import site_kinds


def site_icon(kind: str, colour: QColor | str, px: int) -> QImage:
    """A square silhouette. A kind that is not in the catalogue gets the plain place's."""
    # A shallow copy, so that a caller who sets its pixel ratio leaves the cached one alone.
    return QImage(_site_icon(kind, QColor(colour).rgba(), px))


@lru_cache(maxsize=512)
def _site_icon(kind: str, rgba: int, px: int) -> QImage:
    image = clear_image(px, px)
    with painting(image) as painter:
        draw_site_icon(painter, kind, "#000", image.rect())
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor.fromRgba(rgba))
    return image


def draw_site_icon(painter: QPainter, kind: str, colour: str, square: QRect) -> None:
    """A number in place of a kind is drawn as it is, for the pins of a plan."""
    if kind == UNKNOWN_KIND or kind.isdecimal():
        text, size = (kind, min(1, 1.55 / len(kind))) if kind.isdecimal() else ("?", 1.1)
        painter.setFont(map_font(Face.NUMBER, round(square.height() * size)))
        painter.setPen(QColor(colour))
        painter.drawText(square, Qt.AlignmentFlag.AlignCenter, text)
    else:
        known = kind in site_kinds() or kind == "party"
        _drawing(kind if known else "place", colour).render(painter, QRectF(square))


@cache
def _drawing(kind: str, colour: str) -> QSvgRenderer:
    source = (RESOURCES / "icons" / "sites" / f"{kind}.svg").read_bytes()
    return QSvgRenderer(source.replace(b"currentColor", colour.encode()))
