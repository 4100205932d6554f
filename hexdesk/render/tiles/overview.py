"""The map from far away: a dot of colour for each hex, gathered with numpy and scaled by Qt."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import Ints
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.fog.veils import veil_paint
from hexdesk.render.geometry.hexagons import centres, pitch
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.distant import (
    PEAK_REACH,
    PEAK_ZOOM,
    DistantPeaks,
    distant_peaks,
    draw_distant_peaks,
    peak_stride,
)
from hexdesk.render.graphics.canvas import (
    CLEAR,
    OPAQUE,
    Points,
    as_image,
    clear_image,
    painting,
    smooth_scaling,
)
from hexdesk.render.graphics.colours import Pixels, as_tint, composited, mixed, packed
from hexdesk.render.ground.coast import draw_distant_coast, draw_water_lines
from hexdesk.render.lines.borders import draw_borders
from hexdesk.render.lines.hairlines import draw_hairlines, has_hairline
from hexdesk.render.lines.realms import realm_dots
from hexdesk.render.patches.patch import Patch, Plane, Surface, beside, cut, shifted
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.stamps.drawing import draw_stamps, placed_stamps, stamps_in
from hexdesk.render.tiles.layers import NEAR_ZOOM
from hexdesk.render.tiles.shading import COAST, SHOAL, grain, shade_table, shades_of
from hexdesk.world.paths import Way
from hexdesk.world.world import Layer

_SMALLEST_STAMP = 14  # logical pixels; a far tile is painted in one go, so it takes only the large
_ERASING = QPainter.CompositionMode.CompositionMode_DestinationOut
_COAST_ZOOM = 1.5  # from which coasts are lines


def overview_reach(window: Window) -> float:
    """How far from its centre, in map units, a hex can change the overview."""
    return max(_dot_reach(window.scale), PEAK_REACH * peak_stride(window.zoom))


class _Dots(Patch):
    def centres(self, cells: Ints) -> Points:
        """Lines touch so few of the hexes that a table of them all would be wasted."""
        return centres(self.layout, *self.hexes(cells))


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
        self._has_coast = _is_drawn(reader, window, _COAST_ZOOM)
        self._peaks = _peaks(reader, window) if _is_drawn(reader, window, PEAK_ZOOM) else None
        if area.left <= area.right and area.top <= area.bottom:
            self._planes = _dots(reader, area, self._stride, window.zoom, self._has_coast)

    def image(self, window: Window) -> QImage:
        image = QImage(window.width, window.height, OPAQUE)
        area = self._area_under(window)
        dots = Area(*(side // self._stride for side in shifted(area, self._area)))
        shown = bool(self._planes) and cut(self._planes["surface"], dots).any()
        planes = {name: cut(plane, dots) for name, plane in self._planes.items() if shown}
        patch = _Dots(self._layout, area, planes, self._style)
        with painting(image) as painter:
            if shown:
                self._draw_ground(painter, patch, window)
            else:
                painter.fillRect(image.rect(), QColor(self._scene.background))
            if self._peaks:
                draw_distant_peaks(painter, self._peaks, window)
            if self._picture and shown:
                self._draw_picture(painter, self._picture, patch, window)
            if "borders" in planes:
                draw_borders(painter, patch, window)
            draw_hairlines(painter, patch, window)
            if shown and self._scene.has_stamps and window.scale >= window.zoom:  # so not a draft
                self._draw_stamps(painter, patch, window)
        return image

    def _draw_ground(self, painter: QPainter, patch: Patch, window: Window) -> None:
        colours, on_map, area = patch["colour"], patch.on_map, patch.area
        if not on_map.all():  # scaling is slow, so leave out the dots that are only background
            background = self._scene.background
            painter.fillRect(0, 0, window.width, window.height, QColor(background))
            rows, columns = (_span(on_map.max(axis)) for axis in (1, 0))
            colours = np.where(on_map[rows, columns], colours[rows, columns], packed(background))
            left, top = columns.start * self._stride, rows.start * self._stride
            area = area._replace(left=area.left + left, top=area.top + top)
        self._spread(painter, colours, OPAQUE, area, window)
        if not self._scene.cutouts:
            draw_water_lines(painter, patch, window, self._stride)
        if self._has_coast:
            draw_distant_coast(painter, patch, window)

    def _draw_stamps(self, painter: QPainter, patch: Patch, window: Window) -> None:
        """The dots hold the fog and the desk, so stamps are cut back to the map."""
        if len(indices := stamps_in(self._scene, window, _SMALLEST_STAMP)):
            stamps = clear_image(window.width, window.height)
            with painting(stamps) as on_stamps:
                draw_stamps(on_stamps, placed_stamps(self._scene, window, indices), self._style)
                on_stamps.setCompositionMode(_ERASING)
                self._spread(
                    on_stamps, ~patch.on_map * packed("#000000"), CLEAR, patch.area, window
                )
            painter.drawImage(0, 0, stamps)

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
        return self._aligned(window.area(self._grid, _dot_reach(window.scale)))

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


def _span(chosen: Plane) -> slice:
    """From the first that is chosen to the last, and far enough beyond for the edge to blend."""
    first, last = np.flatnonzero(chosen)[[0, -1]].tolist()
    return slice(max(first - 2, 0), last + 3)


def _is_drawn(reader: SceneReader, window: Window, least_zoom: float) -> bool:
    """Not for a draft, which is smaller than its zoom."""
    return (
        window.scale >= window.zoom >= least_zoom
        and window.zoom < NEAR_ZOOM
        and not reader.scene.cutouts
    )


def _peaks(reader: SceneReader, window: Window) -> DistantPeaks | None:
    stride = peak_stride(window.zoom)
    coarse = window._replace(scale=window.scale * stride)
    area = coarse.area(reader.layout, PEAK_REACH + 1)
    sampled = Area(*(side * stride for side in area))
    terrain = reader.cut(reader.scene.world.layers[Layer.TERRAIN], sampled, reader.outside, stride)
    planes: dict[str | Way, Plane] = {
        "peak": reader.peaks.take(terrain, mode="clip"),
        "surface": reader.surfaces.take(terrain, mode="clip"),
    }
    return distant_peaks(Patch(reader.layout, area, planes, reader.style), coarse)


def _dot_reach(scale: float) -> float:
    return 6.0 * _stride(scale)


def _stride(scale: float) -> int:
    """Hexes are skipped so that a dot is never smaller than a pixel."""
    return int(0.8 / scale) + 1


def _staggered(colours: Pixels, first_shifted: bool) -> Pixels:
    """Four dots a hex, which keeps edges crisp, with every other column a dot lower."""
    dots = colours.repeat(2, axis=0)
    shifted = slice(0 if first_shifted else 1, None, 2)
    dots[1:, shifted] = dots[:-1, shifted]
    return dots.repeat(2, axis=1)


def _dots(
    reader: SceneReader, area: Area, stride: int, zoom: float, has_coast: bool
) -> dict[str | Way, Plane]:
    scene, style = reader.scene, reader.style
    terrain, elevation = reader.ground(area, stride)
    surface = reader.surfaces.take(terrain, mode="clip")
    shown = surface != Surface.OUTSIDE.value
    shaded = terrain * (COAST + 1)
    slopes = grain(reader.masses.take(terrain, mode="clip"), area, stride)
    shades = shades_of(surface, elevation, slopes)
    shaded += np.minimum(shades, SHOAL) if has_coast else shades
    tables = reader.colours_at(zoom), reader.surfaces, reader.masses
    colours = shade_table(style, *(table.tobytes() for table in tables)).take(shaded, mode="clip")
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
            if has_hairline(way):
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
