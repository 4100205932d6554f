"""Small pictures for lists, palettes and markers."""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from hexdesk.base.bundled import RESOURCES
from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import Layout
from hexdesk.render.art import draw_variant, variants_of
from hexdesk.render.canvas import clear_image, painting
from hexdesk.render.fonts import Face, map_font
from hexdesk.render.glyphs import glyph_sprite, specimen
from hexdesk.render.palette import packed, washed
from hexdesk.render.styles import map_style
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Terrain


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
    if kind == UNKNOWN_KIND:
        painter.setFont(map_font(Face.NUMBER, round(square.height() * 1.1)))
        painter.setPen(QColor(colour))
        painter.drawText(square, Qt.AlignmentFlag.AlignCenter, "?")
    else:
        known = kind in site_kinds() or kind == "party"
        _drawing(kind if known else "place", colour).render(painter, QRectF(square))


@cache
def _drawing(kind: str, colour: str) -> QSvgRenderer:
    source = (RESOURCES / "icons" / "sites" / f"{kind}.svg").read_bytes()
    return QSvgRenderer(source.replace(b"currentColor", colour.encode()))


def terrain_swatch(
    terrain: Terrain,
    layout: Layout,
    px: int,
    style: str = "atlas",
    pictures: Mapping[str, bytes] | None = None,
) -> QImage:
    """One hex with its glyphs, in a square. Given the world's `pictures`, it shows its own art."""
    image = clear_image(px, px)
    if terrain.art and pictures and (variants := variants_of(terrain.art, layout, pictures)):
        tile = variants[0]
        size = QSizeF(tile.width, tile.height).scaled(px, px, Qt.AspectRatioMode.KeepAspectRatio)
        width, height = max(round(size.width()), 1), max(round(size.height()), 1)
        with painting(image) as painter:
            draw_variant(painter, tile, QRect((px - width) // 2, (px - height) // 2, width, height))
        return image
    scale, look = px / 2 - 0.5, map_style(style)
    wash = look.ground.water if terrain.water else look.ground.land
    colour = QColor.fromRgb(int(washed(np.array([packed(terrain.colour)]), wash)[0]))
    with painting(image) as painter:
        painter.translate(px // 2, px // 2)
        painter.setBrush(colour)
        painter.setPen(colour.darker(135))
        painter.drawPolygon(QPolygonF([QPointF(*at) for at in layout.corners(ORIGIN, scale)]))
        for glyph, growth, foot in specimen(terrain.look, look):
            picture, left, top = glyph_sprite(glyph, scale * growth, look)
            x, y = round(foot.real * scale), round(foot.imag * scale)
            painter.drawImage(x + left, y + top, picture)
    return image
