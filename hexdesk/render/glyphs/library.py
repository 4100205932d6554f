"""The drawings of trees, peaks and the like, and which of them each terrain look uses."""

import json
import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from hexdesk.base.bundled import RESOURCES
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.patches.patch import Mass, Plane
from hexdesk.render.style.loading import ATLAS
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.seasons import seasonal_glyph
from hexdesk.world.catalogue import stock_terrains

_FOLDER = RESOURCES / "glyphs"
SHEET_UNITS = 100  # to a map unit
_SIZES_PER_OCTAVE = 7  # few enough for nearby zooms to share sprites, and too many to notice
_PEN = "#000"  # in a sheet, stands for the style's ink
_USUAL_LINE = 2  # sheet units
_THINNEST_LINE = 0.85  # pixels
CROWDED_LINE = 0.5  # in a clump or a distant range, which thicker lines would turn black
_TRIO = -0.3j, 0.2j - 0.36, 0.24j + 0.34
_THICKET = -0.26j - 0.27, -0.26j + 0.27, 0.1j - 0.48, 0.1j + 0.48, 0.3j
_COLOUR = re.compile(r"#[0-9a-f]{6}")
_PEN_WIDTH = re.compile(rf'(?<=stroke="{_PEN}" stroke-width=")[\d.]+')
_GROUP = re.compile(r'<g id="([\w-]+)".*?</g>', re.DOTALL)


class Glyph(NamedTuple):
    """Names one drawing: a group in an SVG file of `resources/glyphs`."""

    sheet: str
    name: str


# Glyphs that are placed as one, from the back, each with its foot in map units at size 1.
Clump = tuple[tuple[Glyph, complex], ...]


class ScatterRule(NamedTuple):
    """How one family of glyphs is scattered over a hex. A terrain's look may have several."""

    glyphs: tuple[Glyph, ...]
    slots: int  # places in each hex
    fill: float = 1.0  # the share of them that is taken
    size: float = 1.0
    jitter: float = 0.5  # how far a glyph strays from its place, as a share of the spacing
    radius: float = 0.15  # the room it needs, in map units
    rise: float = 0.12  # from its foot to its middle, in map units
    minor: bool = False  # left out of distant views
    sparse: bool = False  # distant views have a few large ones, and most hexes none
    mass: Mass = Mass.NONE

    @property
    def is_relief(self) -> bool:
        """Hills and mountains, which show from further away than trees do."""
        return self.radius > 0.25 and self.rise > 0.08


_sprites: SpriteCache[tuple[Glyph | Clump, int, MapStyle, float]] = SpriteCache(8)


@cache
def scatter_rules(file: str = ATLAS.glyphs.looks) -> dict[str, tuple[ScatterRule, ...]]:
    """The rules in a file of looks, by look."""
    looks = json.loads((_FOLDER / file).read_bytes())
    return {look: tuple(map(_rule, entries)) for look, entries in looks.items()}


def _rule(entry: dict[str, Any]) -> ScatterRule:
    mass = Mass[entry.get("mass", "none").upper()]
    return ScatterRule(**entry)._replace(glyphs=variants(entry["glyphs"]), mass=mass)


@cache
def look_masses(file: str) -> Plane:
    """The `Mass` of each look in a file of looks, by its number."""
    rules = scatter_rules(file)
    masses = [rules[look][0].mass if rules.get(look) else 0 for look in look_numbers()]
    return np.array([0, *masses], np.uint8)


def sample_glyphs(look: str, style: MapStyle) -> Iterator[tuple[Glyph, float, complex]]:
    """A few of a look's glyphs for a swatch, each with its size and its foot, from the back."""
    for layer, rule in enumerate(scatter_rules(style.glyphs.looks).get(look, ())):
        size = min((0.52 if rule.is_relief else 0.26) / rule.radius, 2.2)
        middles: tuple[complex, ...] = (0,) if rule.is_relief else _TRIO
        if style.glyphs.centred:
            middles, size = (-0.06j,), 1.15
        elif layer:
            middles, size = () if rule.minor else (0.3j - 0.36, 0.36j + 0.34), size * 0.7
        elif rule.slots >= 12:  # a dense wood needs more trees than an open one
            middles, size = _THICKET, size * 0.9
        for turn, middle in enumerate(middles):
            glyph = rule.glyphs[turn * 5 % len(rule.glyphs)]
            yield glyph, size, middle + 1j * rule.rise * size


def glyph_sprite(
    glyph: Glyph, scale: float, style: MapStyle = ATLAS, line: float = _THINNEST_LINE
) -> Sprite:
    """A sprite whose origin is the glyph's foot. `scale` is pixels per map unit."""
    step = round(math.log2(scale) * _SIZES_PER_OCTAVE)
    key, zoom = (glyph, step, style, line), 2 ** (step / _SIZES_PER_OCTAVE) / SHEET_UNITS
    return _sprites.get(key) or _sprites.add(key, _rendered(glyph, zoom, style, line))


def clump_sprite(clump: Clump, scale: float, style: MapStyle) -> Sprite:
    if len(clump) == 1:
        return glyph_sprite(clump[0][0], scale, style)
    step = round(math.log2(scale) * _SIZES_PER_OCTAVE)
    key = clump, step, style, CROWDED_LINE
    return _sprites.get(key) or _sprites.add(
        key, _joined(clump, 2 ** (step / _SIZES_PER_OCTAVE), style)
    )


def _joined(clump: Clump, scale: float, style: MapStyle) -> Sprite:
    parts = []
    for glyph, foot in clump:
        image, left, top = glyph_sprite(glyph, scale, style, CROWDED_LINE)
        x, y = left + round(foot.real * scale), top + round(foot.imag * scale)
        parts.append((image.rect().translated(x, y), image))
    whole = reduce(QRect.united, (place for place, _ in parts))
    joined = clear_image(whole.width(), whole.height())
    with painting(joined) as painter:
        for place, image in parts:
            painter.drawImage(place.topLeft() - whole.topLeft(), image)
    return Sprite(joined, whole.left(), whole.top())


def draw_glyph(painter: QPainter, glyph: Glyph, scale: float, style: MapStyle) -> None:
    """Draw a glyph as vector shapes, with its foot at the origin."""
    zoom = scale / SHEET_UNITS
    drawing, bounds = _drawing_at(glyph, zoom, style, _THINNEST_LINE)
    drawing.render(painter, glyph.name, QRectF(bounds.topLeft() * zoom, bounds.size() * zoom))


@cache
def glyph_box(glyph: Glyph) -> QRectF:
    """Around its foot, in map units."""
    bounds = _drawing(glyph, ATLAS, 1)[1]
    return QRectF(bounds.topLeft() * (1 / SHEET_UNITS), bounds.size() * (1 / SHEET_UNITS))


def _drawing_at(
    glyph: Glyph, zoom: float, style: MapStyle, line: float
) -> tuple[QSvgRenderer, QRectF]:
    """A glyph's drawing and bounds, with pen lines thickened so that they show when small."""
    # In half octaves, so that neighbouring sizes share a drawing.
    thinnest = 2 ** (round(2 * math.log2(line / zoom)) / 2)
    return _drawing(
        glyph, style, min(max(thinnest / _USUAL_LINE, 1), 2.5) if _has_pen_lines(glyph) else 1
    )


@cache
def _has_pen_lines(glyph: Glyph) -> bool:
    return bool(_PEN_WIDTH.search(sheet_groups(glyph.sheet)[glyph.name]))


def _rendered(glyph: Glyph, zoom: float, style: MapStyle, line: float) -> Sprite:
    drawing, bounds = _drawing_at(glyph, zoom, style, line)
    left, top = math.floor(bounds.left() * zoom), math.floor(bounds.top() * zoom)
    right, bottom = math.ceil(bounds.right() * zoom), math.ceil(bounds.bottom() * zoom)
    image = clear_image(right - left, bottom - top)
    with painting(image) as painter:
        target = QRectF(bounds.topLeft() * zoom, bounds.size() * zoom).translated(-left, -top)
        drawing.render(painter, glyph.name, target)
    return Sprite(image, left, top)


@lru_cache(maxsize=320)
def _drawing(glyph: Glyph, style: MapStyle, boldness: float) -> tuple[QSvgRenderer, QRectF]:
    source = sheet_groups(glyph.sheet)[glyph.name]
    if style.season:
        source = _COLOUR.sub(lambda colour: seasonal_glyph(colour[0], glyph.name, style), source)
    elif style.glyphs.fill:
        source = _COLOUR.sub(style.glyphs.fill, source)
    source = _PEN_WIDTH.sub(lambda width: f"{float(width[0]) * boldness:.2f}", source)
    source = source.replace(f'"{_PEN}"', f'"{style.ink}"')
    drawing = QSvgRenderer(f'<svg xmlns="http://www.w3.org/2000/svg">{source}</svg>'.encode())
    return drawing, drawing.boundsOnElement(glyph.name)


def variants(families: list[str]) -> tuple[Glyph, ...]:
    """`trees/oak` stands for `oak-1`, `oak-2`... in `trees.svg`."""
    return tuple(
        Glyph(sheet, name)
        for sheet, family in (entry.split("/") for entry in families)
        for name in sheet_groups(sheet)
        if name.rpartition("-")[0] == family
    )


@cache
def sheet_groups(name: str) -> dict[str, str]:
    """Each glyph's source. They are parsed one by one, as a view needs only a few."""
    source = (_FOLDER / f"{name}.svg").read_text(encoding="utf-8")
    return {group[1]: group[0] for group in _GROUP.finditer(source)}


@cache
def look_numbers() -> dict[str, int]:
    """A number for each look, from 1. Zero stands for a look that has no glyphs."""
    return {look: number for number, look in enumerate(stock_terrains(), 1)}
