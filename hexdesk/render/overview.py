"""The map from far away: a dot of colour for each hex, gathered with numpy and scaled by Qt."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid.grid import Area
from hexdesk.render.canvas import as_image
from hexdesk.render.palette import GM_ONLY, ROAD_EDGE, SHORE, Pixels, mixed, packed
from hexdesk.render.patch import Cover, Plane
from hexdesk.render.survey import Survey
from hexdesk.render.veils import GM_VEIL, HAZE
from hexdesk.render.window import Window, pitch
from hexdesk.sight.level import Level
from hexdesk.world.things import PathKind
from hexdesk.world.world import Layer

_WAY_TINTS = {PathKind.RIVER: "#4f93b5", PathKind.ROAD: ROAD_EDGE, PathKind.BORDER: "#a8323e"}
_SLOPES = 3  # shades either side of level ground
_COAST = 2 * _SLOPES + 1  # the shade after those


def overview_reach(scale: float) -> float:
    """How far from its centre, in map units, a hex can change the overview."""
    return 6.0 * _stride(scale)


def draw_overview(painter: QPainter, survey: Survey, window: Window) -> None:
    """Covers the window, whose corner is the painter's origin, and a little more."""
    grid, stride = survey.scene.world.grid, _stride(window.scale)
    left, top, right, bottom = window.area(grid, overview_reach(window.scale))
    # Sampling the same hexes whatever the window keeps tiles from disagreeing.
    area = Area(left - left % stride, top - top % stride, right, bottom)
    colours = _colours(survey, area, stride, window.scale)
    across, down = pitch(grid)
    x, y = grid.centre(*grid.hex(area.left, area.top))
    width, height = colours.shape[1] * across * stride, colours.shape[0] * down * stride
    if window.scale < 1.5:  # the stagger of the lines would be under a pixel
        x, y = area.left * across, area.top * down
    else:
        first_line = area.left if grid.flat else area.top
        first_shifted = (first_line % 2 == 0) == (grid.shifted == "even")
        if grid.flat:
            colours, y = _staggered(colours, first_shifted), y - first_shifted * down / 2
        else:
            colours, x = _staggered(colours.T, first_shifted).T, x - first_shifted * across / 2
    corner = complex(x - across / 2, y - down / 2) * window.scale - window.corner
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    target = QRectF(corner.real, corner.imag, width * window.scale, height * window.scale)
    painter.drawImage(target, as_image(colours))
    painter.restore()


def _stride(scale: float) -> int:
    """Hexes are skipped so that a dot is never much smaller than two pixels."""
    return int(1 / scale) + 1


def _staggered(colours: Pixels, first_shifted: bool) -> Pixels:
    """Two dots a hex, with every other column a dot lower."""
    dots = colours.repeat(2, axis=0)
    shifted = slice(0 if first_shifted else 1, None, 2)
    dots[1:, shifted] = dots[:-1, shifted]
    return dots


def _colours(survey: Survey, area: Area, stride: int, scale: float) -> Pixels:
    scene = survey.scene
    terrain, elevation = survey.ground(area, stride)
    cover = survey.covers.take(terrain, mode="clip")
    shown = cover != Cover.OUTSIDE.value
    shades = _shades(cover, elevation)
    colours = _shaded_colours(survey).take(terrain * (_COAST + 1) + shades, mode="clip")
    colours = survey.tinted(colours, terrain, elevation, area, stride)

    def tint(where: Plane, colour: str, share: float) -> None:
        cells = np.flatnonzero(where.astype(bool) & shown)
        if cells.size:
            colours.put(cells, mixed(colours.take(cells), packed(colour), share))

    if stride <= 2:  # with more hexes skipped, a line would fall apart into specks
        for way, mask in sorted(scene.world.paths.masks.items()):
            if way.kind in _WAY_TINTS:
                colour = GM_ONLY if way.gm_only else _WAY_TINTS[way.kind]
                tint(survey.cut(mask, area, 0, stride), colour, 0.5 if scale < 4 else 0.2)
    tint(survey.cut(scene.world.layers[Layer.GM_ONLY], area, 0, stride), GM_ONLY, 0.3)
    if scene.levels is not None:
        level, veil = (Level.SEEN, HAZE) if scene.for_players else (Level.UNKNOWN, GM_VEIL)
        veiled = shown & (survey.cut(scene.levels, area, 0, stride) == level.value)
        colours = np.where(veiled, mixed(colours, packed(veil[0]), veil[1]), colours)
    return colours


def _shades(cover: Plane, elevation: Plane) -> Plane:
    """Light from the north-west, and a dark line along the coast."""
    shades = np.full(cover.shape, _SLOPES, np.int16)
    rise = (elevation[1:, 1:] >> 1) - (elevation[:-1, :-1] >> 1)
    slope = np.sign(rise) + np.clip(rise // 96 + (rise < 0), 1 - _SLOPES, _SLOPES - 1)
    land, water = cover == Cover.LAND.value, cover == Cover.WATER.value
    shades[1:, 1:] += slope * (land[1:, 1:] & land[:-1, :-1])
    beside_land = land[:-2, 1:-1] | land[2:, 1:-1] | land[1:-1, :-2] | land[1:-1, 2:]
    shades[1:-1, 1:-1][beside_land & water[1:-1, 1:-1]] = _COAST
    return shades


@lru_cache(maxsize=4)
def _shade_table(colours: bytes) -> Pixels:
    plain = np.frombuffer(colours, np.uint32)
    dark = [mixed(plain, packed("#3d3a45"), 0.06 * step) for step in range(_SLOPES, 0, -1)]
    light = [mixed(plain, packed("#fffbe8"), 0.09 * step) for step in range(_SLOPES + 1)]
    return np.stack([*dark, *light, mixed(plain, packed(SHORE), 0.45)], axis=1)


def _shaded_colours(survey: Survey) -> Pixels:
    """[terrain, shade]"""
    return _shade_table(survey.colours.tobytes())
