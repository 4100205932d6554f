"""The drawings of trees, peaks and the like, and which of them each terrain look uses."""

import json
import math
import re
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtSvg import QSvgRenderer

from hexdesk.base.bundled import RESOURCES
from hexdesk.render.cache import Sprite, SpriteCache
from hexdesk.render.canvas import clear_image, painting

_FOLDER = RESOURCES / "glyphs"
_SHEET_UNITS = 100  # to a map unit
_SIZES_PER_OCTAVE = 7  # so few that neighbouring zooms share sprites, and no eye can tell


class Glyph(NamedTuple):
    sheet: str
    name: str


class Planting(NamedTuple):
    """One kind of thing that grows on a look. A look may have several."""

    glyphs: tuple[Glyph, ...]
    slots: int  # places in each hex
    fill: float = 1.0  # the share of them that is taken
    size: float = 1.0
    jitter: float = 0.5  # how far a glyph strays from its place, as a share of the spacing
    radius: float = 0.15  # the room it needs, in map units
    rise: float = 0.12  # from its foot to its middle, in map units
    minor: bool = False  # left out of distant views

    @property
    def towering(self) -> bool:
        """Hills and mountains, which show from further away than trees do."""
        return self.radius > 0.25 and self.rise > 0.08


_sprites: SpriteCache[tuple[Glyph, int]] = SpriteCache(32)


@cache
def plantings() -> dict[str, tuple[Planting, ...]]:
    """By look."""
    looks = json.loads((_FOLDER / "looks.json").read_bytes())
    return {
        look: tuple(
            Planting(**{**entry, "glyphs": _variants(entry["glyphs"])}) for entry in entries
        )
        for look, entries in looks.items()
    }


def glyph_sprite(glyph: Glyph, scale: float) -> Sprite:
    """Placed by its foot; `scale` is pixels per map unit."""
    step = round(math.log2(scale) * _SIZES_PER_OCTAVE)
    return _sprites.get((glyph, step)) or _sprites.add(
        (glyph, step), _rendered(glyph, 2 ** (step / _SIZES_PER_OCTAVE) / _SHEET_UNITS)
    )


def _rendered(glyph: Glyph, zoom: float) -> Sprite:
    bounds = _bounds(glyph)
    left, top = math.floor(bounds.left() * zoom), math.floor(bounds.top() * zoom)
    right, bottom = math.ceil(bounds.right() * zoom), math.ceil(bounds.bottom() * zoom)
    image = clear_image(right - left, bottom - top)
    with painting(image) as painter:
        target = QRectF(bounds.topLeft() * zoom, bounds.size() * zoom).translated(-left, -top)
        _sheet(glyph.sheet).render(painter, glyph.name, target)
    return Sprite(image, left, top)


def _variants(families: list[str]) -> tuple[Glyph, ...]:
    """`trees/oak` stands for `oak-1`, `oak-2`... in `trees.svg`."""
    return tuple(
        Glyph(sheet, name)
        for sheet, family in (entry.split("/") for entry in families)
        for name in _names(sheet)
        if name.rpartition("-")[0] == family
    )


@cache
def _names(sheet: str) -> list[str]:
    return re.findall(r' id="([\w-]+)"', (_FOLDER / f"{sheet}.svg").read_text(encoding="utf-8"))


@cache
def _sheet(name: str) -> QSvgRenderer:
    return QSvgRenderer((_FOLDER / f"{name}.svg").read_bytes())


@cache
def _bounds(glyph: Glyph) -> QRectF:
    return _sheet(glyph.sheet).boundsOnElement(glyph.name)
