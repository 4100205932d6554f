"""Sites drawn as small buildings. All styles share the shapes, and colour them in their own way."""

import math
import re
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from hexdesk.render.glyphs.library import SHEET_UNITS, sheet_groups
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.style.map_style import BuildingStyle, MapStyle

_SHEET = "buildings"
_THINNEST_LINE = 0.75  # pixels
_HATCHED_SCALE = 42  # pixels per map unit, below which hatching would run together
_OVERHANG = 0.14  # map units by which the ground under a building may reach beyond it
_VARIABLE = re.compile(r"var\(--(\w+)\)")
_HALF = re.compile(r'data-half="([\d.]+) ([\d.]+)"')
_HATCHING = re.compile(r"<path[^>]*--hatch[^>]*>")


class Building(NamedTuple):
    """One drawing in one style's colours."""

    name: str
    half: complex  # half its width and height, in map units
    colours: BuildingStyle
    sheet: str = _SHEET


_sprites: SpriteCache[tuple[Building, int]] = SpriteCache(4)


def building_of(kind: str, gm_only: bool, style: MapStyle, variant: int = 0) -> Building | None:
    """None where a badge is needed: the kind has no drawing, or only a shape can show secrecy."""
    drawings, colours = sheet_drawings(_SHEET).get(kind), style.buildings
    if not (drawings and colours) or (gm_only and style.secrets.shaped):
        return None
    return Building(*drawings[variant % len(drawings)], _secret(style) if gm_only else colours)


def building_sprite(building: Building, half_width: int) -> Sprite:
    key = building, half_width
    return _sprites.get(key) or _sprites.add(key, _painted(*key))


def building_reach(building: Building, half_width: float) -> complex:
    """No part of it is further from its middle, along either axis."""
    return (building.half + _OVERHANG * (1 + 1j)) * half_width / building.half.real + (1 + 1j)


def draw_building(painter: QPainter, building: Building, half_width: float) -> None:
    """As shapes, around the origin."""
    scale = half_width / building.half.real
    # In steps, so that neighbouring sizes share a drawing.
    weight = max(building.colours.weight, round(2 * _THINNEST_LINE * SHEET_UNITS / scale) / 2)
    half = building.half * scale
    drawing = _drawing(building, min(weight, 3), scale >= _HATCHED_SCALE)
    drawing.render(painter, QRectF(-half.real, -half.imag, 2 * half.real, 2 * half.imag))


def _painted(building: Building, half_width: int) -> Sprite:
    reach = building_reach(building, half_width)
    across, down = math.ceil(reach.real), math.ceil(reach.imag)
    image = clear_image(2 * across, 2 * down)
    with painting(image) as painter:
        painter.translate(across, down)
        draw_building(painter, building, half_width)
    return Sprite(image, -across, -down)


@lru_cache(maxsize=128)
def _drawing(building: Building, weight: float, hatched: bool) -> QSvgRenderer:
    source, half = sheet_groups(building.sheet)[building.name], building.half * SHEET_UNITS
    if not hatched or building.colours.hatch == "none":
        source = _HATCHING.sub("", source)
    values = {**building.colours._asdict(), "weight": weight}
    if not hatched:  # dark roofs are what shows of a small town
        values["roof"] = building.colours.roof_shade
    source = _VARIABLE.sub(lambda variable: str(values[variable[1]]), source)
    box = f"{-half.real:g} {-half.imag:g} {2 * half.real:g} {2 * half.imag:g}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{source}</svg>'
    return QSvgRenderer(svg.encode())


@cache
def sheet_drawings(sheet: str) -> dict[str, list[tuple[str, complex]]]:
    """The name and half size of each variant, by kind of site."""
    kinds: dict[str, list[tuple[str, complex]]] = {}
    for name, source in sheet_groups(sheet).items():
        half = complex(*map(float, _HALF.findall(source[:100])[0])) / SHEET_UNITS
        kinds.setdefault(name.rpartition("-")[0], []).append((name, half))
    return kinds


@lru_cache(maxsize=8)
def _secret(style: MapStyle) -> BuildingStyle:
    """All in the colour of secrets, and on a patch of it, as their badges are."""
    assert style.buildings
    ink, tint = style.secrets.ink, style.secrets.fill or style.halo
    colours = {
        name: tint for name, value in style.buildings._asdict().items() if type(value) is str
    }
    colours |= dict.fromkeys(("wall", "stone", "wood"), style.halo)
    colours |= dict.fromkeys(("line", "hatch", "margin", "ground"), ink)
    return BuildingStyle(**colours, cleared=1, weight=style.buildings.weight)
