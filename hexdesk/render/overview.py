"""The map from far away: a dot of colour for each hex, gathered with numpy and scaled by Qt."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.grid import Area
from hexdesk.render.backdrop import WholePicture
from hexdesk.render.boundaries import draw_borders
from hexdesk.render.canvas import CLEAR, OPAQUE, as_image, painting, stretching
from hexdesk.render.hairlines import HAIRLINES, draw_hairlines
from hexdesk.render.palette import Pixels, as_glaze, glazed, mixed, packed
from hexdesk.render.patch import Cover, Patch, Plane, beside, cut, shifted
from hexdesk.render.ruling import draw_ruling
from hexdesk.render.styles import MapStyle
from hexdesk.render.survey import Survey
from hexdesk.render.veils import veil_of
from hexdesk.render.window import Window, pitch
from hexdesk.world.paths import Way
from hexdesk.world.world import Layer

_SLOPES = 3  # shades either side of level ground
_COAST = 2 * _SLOPES + 1  # the shade after those


def overview_reach(scale: float) -> float:
    """How far from its centre, in map units, a hex can change the overview."""
    return 6.0 * _stride(scale)


class Overview:
    """The dots under one window, from which any part of that window can be painted."""

    def __init__(self, survey: Survey, window: Window) -> None:
        self._scene, self._grid = survey.scene, survey.scene.world.grid
        self._style, self._stride = survey.style, _stride(window.scale)
        self._layout, self._picture = survey.layout, survey.picture
        left, top, right, bottom = self._area_under(window)
        # Off the map, and a few dots beyond its rim, there is only the backdrop.
        rim = self._grid.area.grown(4 * self._stride)
        self._area = area = self._aligned(
            Area(
                max(left, rim.left),
                max(top, rim.top),
                min(right, rim.right),
                min(bottom, rim.bottom),
            )
        )
        self._planes: dict[str | Way, Plane] = {}
        if area.left <= area.right and area.top <= area.bottom:
            self._planes = _dots(survey, area, self._stride, window.zoom)

    def image(self, window: Window) -> QImage:
        image = QImage(window.width, window.height, OPAQUE)
        image.fill(QColor(self._scene.backdrop))
        area = self._area_under(window)
        dots = Area(*(side // self._stride for side in shifted(area, self._area)))
        planes = {name: cut(plane, dots) for name, plane in self._planes.items()}
        if planes and planes["cover"].any():
            colours = planes["colour"]
            colours[planes["cover"] == Cover.OUTSIDE.value] = packed(self._scene.backdrop)
            with painting(image) as painter:
                self._spread(painter, colours, OPAQUE, area, window)
                patch = Patch(self._layout, area, planes, self._style)
                if not self._scene.cuttings:
                    draw_ruling(painter, patch, window, self._stride)
                if self._picture:
                    self._draw_picture(painter, self._picture, patch, window)
                if "borders" in planes:
                    draw_borders(painter, patch, window)
                draw_hairlines(painter, patch, window)
        return image

    def _draw_picture(
        self, painter: QPainter, picture: WholePicture, patch: Patch, window: Window
    ) -> None:
        whole = QRectF(0, 0, window.width, window.height)
        painter.setClipRect((window.rect(self._grid.box()) & whole).toRect())
        picture.draw(painter, window)
        if "glaze" in patch.planes:
            place = (window.rect(picture.box) & whole).toRect()
            painter.setClipRect(place, Qt.ClipOperation.IntersectClip)
            self._spread(painter, patch["glaze"], CLEAR, patch.area, window)
        painter.setClipping(False)

    def _area_under(self, window: Window) -> Area:
        return self._aligned(window.area(self._grid, overview_reach(window.scale)))

    def _aligned(self, area: Area) -> Area:
        """Sampling the same hexes whatever the window keeps tiles from disagreeing."""
        return Area(*(side - side % self._stride for side in area))

    def _spread(
        self, painter: QPainter, colours: Pixels, form: QImage.Format, area: Area, window: Window
    ) -> None:
        grid = self._grid
        across, down = pitch(grid)
        height, width = (count * self._stride for count in colours.shape)
        x, y = area.left * across, area.top * down
        if window.scale >= 1.3:  # further out, the stagger of the lines is under a pixel
            first_odd = bool((area.left if grid.flat else area.top) % 2)
            first_shifted = first_odd == (grid.shifted == "odd")
            back = 0.5 if grid.shifted == "even" else 0.0
            if grid.flat:
                colours, y = _staggered(colours, first_shifted), y - back * down
            else:
                colours, x = _staggered(colours.T, first_shifted).T, x - back * across
        corner = complex(x - across / 2, y - down / 2) * window.scale - window.corner
        size = width * across * window.scale, height * down * window.scale
        with stretching(painter):
            painter.drawImage(QRectF(corner.real, corner.imag, *size), as_image(colours, form))


def _stride(scale: float) -> int:
    """Hexes are skipped so that a dot is never smaller than a pixel."""
    return int(0.8 / scale) + 1


def _staggered(colours: Pixels, first_shifted: bool) -> Pixels:
    """Four dots a hex, which keeps edges crisp, with every other column a dot lower."""
    dots = colours.repeat(2, axis=0)
    shifted = slice(0 if first_shifted else 1, None, 2)
    dots[1:, shifted] = dots[:-1, shifted]
    return dots.repeat(2, axis=1)


def _dots(survey: Survey, area: Area, stride: int, zoom: float) -> dict[str | Way, Plane]:
    scene, style = survey.scene, survey.style
    terrain, elevation = survey.ground(area, stride)
    cover = survey.covers.take(terrain, mode="clip")
    shown = cover != Cover.OUTSIDE.value
    shaded = terrain * (_COAST + 1)
    shaded += _shades(cover, elevation)
    colours = _shade_table(style, survey.colours_at(zoom).tobytes()).take(shaded, mode="clip")
    if scene.cuttings:
        colours = glazed(colours, scene.cuttings.colours(area, stride))
    colours = survey.tinted(colours, terrain, elevation, area, stride)
    planes: dict[str | Way, Plane] = {
        "cover": cover,
        "colour": _veiled(survey, colours, cover, area, stride),
    }

    def over_picture(base: Pixels) -> Pixels:
        base = survey.tinted_picture(base, terrain, elevation, area, stride)
        return _veiled(survey, base, cover, area, stride)

    if survey.picture and (glaze := as_glaze(over_picture, cover.shape)).any():
        planes["glaze"] = glaze
    if stride == 1:  # with hexes skipped, a line would fall apart into specks
        for way, mask in survey.ways().items():
            if way.kind in HAIRLINES:
                planes[way] = survey.cut(mask, area) * shown
        if survey.borders is not None and (borders := survey.cut(survey.borders, area)).any():
            planes["borders"] = borders * shown
    return planes


def _veiled(survey: Survey, colours: Pixels, cover: Plane, area: Area, stride: int) -> Pixels:
    """Marks what is GM-only, and what the party does not know. It may change `colours`."""
    scene, style = survey.scene, survey.style
    secret = survey.cut(scene.world.layers[Layer.GM_ONLY], area, 0, stride) != 0
    if scene.shows("gm_only") and secret.any():
        colours[secret] = mixed(colours[secret], packed(style.secrets.ink), 0.3)
    if scene.levels is not None:
        level, veil = veil_of(style, scene.for_players)
        on_map = cover != Cover.OUTSIDE.value
        veiled = (survey.cut(scene.levels, area, 0, stride) == level.value) & on_map
        colours = np.where(veiled, mixed(colours, packed(veil.colour), veil.opacity), colours)
        if not scene.for_players:
            edge, frontier = veiled & beside(on_map & ~veiled), style.knowledge.frontier
            colours[edge] = mixed(colours[edge], packed(frontier.colour), 0.7 * frontier.opacity)
    return colours


def _shades(cover: Plane, elevation: Plane) -> Plane:
    """Light from the north-west, and a dark line along the coast."""
    shades = np.full(cover.shape, _SLOPES, np.int16)
    halves = elevation >> 1  # so that no difference overflows
    rise = halves[1:, 1:] - halves[:-1, :-1]
    slope = np.sign(rise) * np.minimum((np.abs(rise) >> 7) + 1, _SLOPES)
    land, water = cover == Cover.LAND.value, cover == Cover.WATER.value
    shades[1:, 1:] += slope * (land[1:, 1:] & land[:-1, :-1])
    shades[beside(land) & water] = _COAST
    return shades


@lru_cache(maxsize=4)
def _shade_table(style: MapStyle, colours: bytes) -> Pixels:
    """[terrain, shade]"""
    plain, ground = np.frombuffer(colours, np.uint32), style.ground
    dark = [mixed(plain, packed(ground.shade), 0.07 * step) for step in range(_SLOPES, 0, -1)]
    light = [mixed(plain, packed(ground.light), 0.09 * step) for step in range(_SLOPES + 1)]
    coast = mixed(plain, packed(style.coast.line.colour), min(0.4 * style.coast.weight**2, 1))
    return np.stack([*dark, *light, coast], axis=1)
