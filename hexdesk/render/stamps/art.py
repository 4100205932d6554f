"""What a stamp shows: a glyph or a building in the map's style, or the GM's own picture."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.grid.layout import SQRT3
from hexdesk.render.glyphs.library import Glyph, draw_glyph, glyph_box, scatter_rules, variants
from hexdesk.render.graphics.canvas import clear_image, painting, smooth_scaling
from hexdesk.render.graphics.images import checked_size, decoded
from hexdesk.render.markers.buildings import Building, draw_building, sheet_drawings
from hexdesk.render.style.loading import ATLAS
from hexdesk.render.style.map_style import MapStyle

# No part of a drawing is further from its middle along either axis, as a share of its size.
# It is more than half, for the ground under a building and the width of a pen.
ART_EXTENT = 0.75
_BUILT_SHEETS = ("stamps", "buildings")
_PAINTED_SHEETS = ("relief", "trees", "plants", "water")
_NATURE = (
    *("mountain", "green-mountain", "peak", "volcano", "hill", "green-hill", "mesa", "dune"),
    *("rock", "serac", "oak", "elder", "fir", "willow", "palm", "acacia", "snag", "toadstool"),
    *("bush", "reeds", "cactus", "field", "pool", "coral", "wave"),
)
_TITLES = {"elder": "Old oak", "snag": "Dead tree", "serac": "Ice", "cross": "X marks the spot"}
_STAND_IN = "rock"  # for a damaged picture, or a family that only a later version has


class Motif(NamedTuple):
    """The fields of a stamp that say what it shows."""

    art: str = ""
    picture: str | None = None
    variant: int = 0


class StampArt(NamedTuple):
    source: Glyph | Building | bytes
    style: MapStyle
    size: complex  # as it was drawn: in map units, or a picture's pixels

    @property
    def longest(self) -> float:
        return max(self.size.real, self.size.imag)

    @property
    def half(self) -> complex:
        """Half its width and height, when its longer side is 1."""
        return self.size / self.longest / 2

    @property
    def usual_size(self) -> float:
        """In hexes: larger than the terrain's own glyphs, so that it stands out among them."""
        if isinstance(self.source, bytes):
            return 2
        return max(round(1.5 * self.longest / SQRT3, 1), 0.5)

    def rect(self, side: float) -> QRectF:
        half = self.half * side
        return QRectF(-half.real, -half.imag, 2 * half.real, 2 * half.imag)

    def draw(self, painter: QPainter, side: float) -> None:
        """Around the origin, with its longer side this long."""
        if isinstance(self.source, Building):
            draw_building(painter, self.source, self.half.real * side)
        elif isinstance(self.source, Glyph):
            scale = side / self.longest
            painter.save()
            painter.translate(-glyph_box(self.source).center() * scale)
            draw_glyph(painter, self.source, scale, self.style)
            painter.restore()
        elif image := decoded(self.source):
            with smooth_scaling(painter):
                painter.drawImage(self.rect(side), image)

    def swatch(self, px: int) -> QImage:
        image = clear_image(px, px)
        with painting(image) as painter:
            painter.translate(px / 2, px / 2)
            self.draw(painter, 0.94 * px)
        return image


def stock_titles() -> dict[str, str]:
    """Every family of drawings on offer."""
    figures, buildings = map(sheet_drawings, _BUILT_SHEETS)
    families = *figures, *_NATURE, *buildings
    return {name: _TITLES.get(name) or name.replace("-", " ").capitalize() for name in families}


def art_of(motif: Motif, style: MapStyle, pictures: Mapping[str, bytes]) -> StampArt:
    data = pictures.get(motif.picture or "")
    if data and (size := checked_size(data)):
        return StampArt(data, ATLAS, complex(*size))
    return _stock_art(motif.art, motif.variant, style)


def variant_count(family: str, style: MapStyle) -> int:
    return len(_drawings(family, style))


@lru_cache(maxsize=1024)
def _stock_art(family: str, variant: int, style: MapStyle) -> StampArt:
    drawings = _drawings(family, style)
    source = drawings[variant % len(drawings)]
    if isinstance(source, Building):
        return StampArt(source, style, 2 * source.half)
    return StampArt(source, style, complex(glyph_box(source).width(), glyph_box(source).height()))


@lru_cache(maxsize=256)
def _drawings(family: str, style: MapStyle) -> tuple[Glyph | Building, ...]:
    """A style that has no drawing of its own takes the painted one."""
    if family in _NATURE:
        sheets = *_sheets_of(style.glyphs.looks), *_PAINTED_SHEETS
        return next(filter(None, (variants([f"{sheet}/{family}"]) for sheet in sheets)))
    colours = style.buildings or ATLAS.buildings
    for sheet in _BUILT_SHEETS:
        if colours and (found := sheet_drawings(sheet).get(family)):
            return tuple(Building(name, half, colours, sheet) for name, half in found)
    return _drawings(_STAND_IN, style)


@cache
def _sheets_of(looks: str) -> list[str]:
    rules = (rule for rules in scatter_rules(looks).values() for rule in rules)
    return sorted({glyph.sheet for rule in rules for glyph in rule.glyphs})
