"""The map from far away: a dot of colour for each hex, gathered with numpy and scaled by Qt."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.grid import Area
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.fog.veils import veil_paint
from hexdesk.render.geometry.hexagons import pitch
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, OPAQUE, as_image, painting, smooth_scaling
from hexdesk.render.graphics.colours import Pixels, as_tint, composited, mixed, packed
from hexdesk.render.ground.coast import draw_water_lines
from hexdesk.render.lines.borders import draw_borders
from hexdesk.render.lines.hairlines import HAIRLINES, draw_hairlines
from hexdesk.render.lines.realms import realm_dots
from hexdesk.render.patches.patch import Patch, Plane, Surface, beside, cut, shifted
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.style.map_style import MapStyle
from hexdesk.world.paths import Way
from hexdesk.world.world import Layer

_SLOPES = 3  # shades either side of level ground
_COAST = 2 * _SLOPES + 1  # the shade after those


def overview_reach(scale: float) -> float:
    """How far from its centre, in map units, a hex can change the overview."""
    return 6.0 * _stride(scale)


class OverviewImage:
    """The dots under one window, from which any part of that window can be painted."""

    def __init__(self, reader: SceneReader, window: Window) -> None:
        self._scene, self._grid = reader.scene, reader.scene.world.grid
        self._style, self._stride = reader.style, _stride(window.scale)
        self._layout, self._picture = reader.layout, reader.picture
        # Beyond a few dots outside the map, there is only the background.
        under, rim = self._area_under(window), self._grid.area.grown(4 * self._stride)
        near = Area(*map(max, under[:2], rim[:2]), *map(min, under[2:], rim[2:]))
        self._area = area = self._aligned(near)
        self._planes: dict[str | Way, Plane] = {}
        if area.left <= area.right and area.top <= area.bottom:
            self._planes = _dots(reader, area, self._stride, window.zoom)

    def image(self, window: Window) -> QImage:
        image = QImage(window.width, window.height, OPAQUE)
        image.fill(QColor(self._scene.background))
        area = self._area_under(window)
        dots = Area(*(side // self._stride for side in shifted(area, self._area)))
        planes = {name: cut(plane, dots) for name, plane in self._planes.items()}
        if planes and planes["surface"].any():
            colours = planes["colour"]
            colours[planes["surface"] == Surface.OUTSIDE.value] = packed(self._scene.background)
            with painting(image) as painter:
                self._spread(painter, colours, OPAQUE, area, window)
                patch = Patch(self._layout, area, planes, self._style)
                if not self._scene.cutouts:
                    draw_water_lines(painter, patch, window, self._stride)
                if self._picture:
                    self._draw_picture(painter, self._picture, patch, window)
                if "borders" in planes:
                    draw_borders(painter, patch, window)
                draw_hairlines(painter, patch, window)
        return image

    def _draw_picture(
        self, painter: QPainter, picture: BackdropPicture, patch: Patch, window: Window
    ) -> None:
        whole = QRectF(0, 0, window.width, window.height)
        painter.setClipRect((window.rect(self._grid.box()) & whole).toRect())
        picture.draw(painter, window)
        if "tint" in patch.planes:
            place = (window.rect(picture.box) & whole).toRect()
            painter.setClipRect(place, Qt.ClipOperation.IntersectClip)
            self._spread(painter, patch["tint"], CLEAR, patch.area, window)
        painter.setClipping(False)

    def _area_under(self, window: Window) -> Area:
        return self._aligned(window.area(self._grid, overview_reach(window.scale)))

    def _aligned(self, area: Area) -> Area:
        """Align an area to the stride, so that every window samples the same hexes."""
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
        with smooth_scaling(painter):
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


def _dots(reader: SceneReader, area: Area, stride: int, zoom: float) -> dict[str | Way, Plane]:
    scene, style = reader.scene, reader.style
    terrain, elevation = reader.ground(area, stride)
    surface = reader.surfaces.take(terrain, mode="clip")
    shown = surface != Surface.OUTSIDE.value
    shaded = terrain * (_COAST + 1)
    shaded += _shades(surface, elevation)
    colours = _shade_table(style, reader.colours_at(zoom).tobytes()).take(shaded, mode="clip")
    if scene.cutouts:
        colours = composited(colours, scene.cutouts.colours(area, stride))
    if (realms := reader.realms(area, stride)) is not None:
        colours = realm_dots(colours, realms * shown, surface)
    colours = reader.tinted(colours, terrain, elevation, area, stride)
    planes: dict[str | Way, Plane] = {
        "surface": surface,
        "colour": _veiled(reader, colours, surface, area, stride),
    }

    def over_picture(base: Pixels) -> Pixels:
        base = reader.tinted_picture(base, terrain, elevation, area, stride)
        return _veiled(reader, base, surface, area, stride)

    if reader.picture and (tint := as_tint(over_picture, surface.shape)).any():
        planes["tint"] = tint
    if stride == 1:  # with hexes skipped, a line would fall apart into specks
        for way, mask in reader.ways().items():
            if way.kind in HAIRLINES:
                planes[way] = reader.cut(mask, area) * shown
        if reader.borders is not None and (borders := reader.cut(reader.borders, area)).any():
            planes["borders"] = borders * shown
    return planes


def _veiled(
    reader: SceneReader, colours: Pixels, surface: Plane, area: Area, stride: int
) -> Pixels:
    """Marks what is GM-only, and what the party does not know. It may change `colours`."""
    scene, style = reader.scene, reader.style
    secret = reader.cut(scene.world.layers[Layer.GM_ONLY], area, 0, stride) != 0
    if scene.shows("gm_only") and secret.any():
        colours[secret] = mixed(colours[secret], packed(style.secrets.ink), 0.3)
    if scene.levels is not None:
        level, veil = veil_paint(style, scene.for_players)
        on_map = surface != Surface.OUTSIDE.value
        veiled = (reader.cut(scene.levels, area, 0, stride) == level.value) & on_map
        colours = np.where(veiled, mixed(colours, packed(veil.colour), veil.opacity), colours)
        if not scene.for_players:
            edge, frontier = veiled & beside(on_map & ~veiled), style.knowledge.frontier
            colours[edge] = mixed(colours[edge], packed(frontier.colour), 0.7 * frontier.opacity)
    return colours


def _shades(surface: Plane, elevation: Plane) -> Plane:
    """Light from the north-west, and a dark line along the coast."""
    shades = np.full(surface.shape, _SLOPES, np.int16)
    halves = elevation >> 1  # so that no difference overflows
    rise = halves[1:, 1:] - halves[:-1, :-1]
    slope = np.sign(rise) * np.minimum((np.abs(rise) >> 7) + 1, _SLOPES)
    land, water = surface == Surface.LAND.value, surface == Surface.WATER.value
    shades[1:, 1:] += slope * (land[1:, 1:] & land[:-1, :-1])
    shades[beside(land) & water] = _COAST
    return shades


@lru_cache(maxsize=4)
def _shade_table(style: MapStyle, colours: bytes) -> Pixels:
    """[terrain, shade]: the colour of a dot."""
    plain, ground = np.frombuffer(colours, np.uint32), style.ground
    dark = [mixed(plain, packed(ground.shade), 0.07 * step) for step in range(_SLOPES, 0, -1)]
    light = [mixed(plain, packed(ground.light), 0.09 * step) for step in range(_SLOPES + 1)]
    if ground.flat:
        dark, light = [plain] * len(dark), [plain] * len(light)
    coast = mixed(plain, packed(style.coast.line.colour), min(0.4 * style.coast.weight**2, 1))
    return np.stack([*dark, *light, coast], axis=1)
