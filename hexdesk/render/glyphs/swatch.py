"""One hex of a terrain as a small picture, for palettes and lists."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRect, QSizeF, Qt
from PySide6.QtGui import QImage, QPolygonF

from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import Layout
from hexdesk.render.glyphs.library import glyph_sprite, sample_glyphs
from hexdesk.render.glyphs.tile_art import draw_variant, variants_of
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.style.loading import map_style
from hexdesk.render.style.palette import washed_colour
from hexdesk.world.styles import Style
from hexdesk.world.things import Terrain


def terrain_swatch(
    terrain: Terrain,
    layout: Layout,
    px: int,
    style: Style = "atlas",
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
    colour = washed_colour(terrain.colour, wash)
    with painting(image) as painter:
        painter.translate(px // 2, px // 2)
        painter.setBrush(colour)
        painter.setPen(colour.darker(135))
        painter.drawPolygon(QPolygonF([QPointF(*at) for at in layout.corners(ORIGIN, scale)]))
        for glyph, growth, foot in sample_glyphs(terrain.look, look):
            picture, left, top = glyph_sprite(glyph, scale * growth, look)
            x, y = round(foot.real * scale), round(foot.imag * scale)
            painter.drawImage(x + left, y + top, picture)
    return image
