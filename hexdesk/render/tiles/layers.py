"""The order of the map's layers, and painting them into one window."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.base.checkpoints import with_checkpoints
from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import Ints
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.backdrop.cutouts import Cutouts
from hexdesk.render.backdrop.picture import BackdropPicture, draw_tint
from hexdesk.render.fog.sketch import draw_sketch
from hexdesk.render.fog.surround import draw_outside, draw_paper
from hexdesk.render.fog.veils import draw_gm_only, draw_knowledge
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.scatter import draw_glyphs
from hexdesk.render.glyphs.slots import GLYPH_ZOOM, glyph_reach
from hexdesk.render.glyphs.tile_art import ART_REACH, ArtVariant, draw_art
from hexdesk.render.graphics.canvas import OPAQUE, painting
from hexdesk.render.ground.cliffs import draw_cliffs
from hexdesk.render.ground.coast import Shore, coast_distance, draw_coast, draw_water_lines
from hexdesk.render.ground.colours import CoastPainter, draw_ground
from hexdesk.render.ground.flat import draw_flat_coast, draw_flat_hexes
from hexdesk.render.guides.numbers import NUMBER_ZOOM, covered_numbers, draw_numbers
from hexdesk.render.guides.tool_guides import draw_heights, draw_region_edges, draw_sextants
from hexdesk.render.lines.borders import draw_borders, draw_region_borders
from hexdesk.render.lines.grid import draw_grid
from hexdesk.render.lines.hairlines import draw_hairlines
from hexdesk.render.lines.realms import draw_realm_borders
from hexdesk.render.lines.ways import draw_ways
from hexdesk.render.patches.fields import (
    CRISP,
    ROUND,
    Drawing,
    HexFields,
    Texels,
    texel_size,
    weight_reach,
)
from hexdesk.render.patches.patch import Patch
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.scene import Scene
from hexdesk.render.stamps.drawing import PlacedStamp, draw_stamps, placed_stamps, stamps_in
from hexdesk.render.style.map_style import MapStyle

HEX_REACH = weight_reach(ROUND)  # map units from its centre within which a hex's ground shows
PATCH_REACH = ART_REACH + SQRT3  # no patch holds a hex that is further from its window
NEAR_ZOOM = 3.6  # logical pixels per map unit below which the overview is the finished picture
_STAMPS_IN_A_PASS = 40


class Backend(NamedTuple):
    """The layers that are drawn differently in pixels, as by default, and in vector output."""

    coast: CoastPainter = draw_coast
    flat_hexes: Callable[[QPainter, Patch, Window], None] = draw_flat_hexes
    glyphs: Callable[[QPainter, Patch, Window], None] = draw_glyphs
    art: Callable[[QPainter, Patch, Window, Mapping[int, list[ArtVariant]]], None] = draw_art
    picture: Callable[[Cutouts | BackdropPicture, QPainter, Window], None] = (
        lambda picture, painter, window: picture.draw(painter, window)
    )
    grid: Callable[[QPainter, Layout, Window, str, float, float], None] = draw_grid
    stamps: Callable[[QPainter, Sequence[PlacedStamp], MapStyle], None] = draw_stamps
    gm_only: Callable[[QPainter, HexFields, Texels], None] = draw_gm_only
    numbers: Callable[[QPainter, Patch, Window], None] = draw_numbers
    # is given the title of each layer before it is drawn
    begin: Callable[[str], None] = lambda layer: None


def is_near(window: Window) -> bool:
    return min(window.zoom, window.scale) >= NEAR_ZOOM


def hex_reach(reader: SceneReader, zoom: float) -> float:
    """How far from its centre a hex can show: in a neighbour's glyphs, or as tile art."""
    return max(glyph_reach(zoom) + SQRT3, reader.art_reach)


def own_reach(reader: SceneReader, zoom: float) -> float:
    """Like `hex_reach`, for only its own ground and glyphs, which a draft must replace at once."""
    return max(HEX_REACH, glyph_reach(zoom), reader.art_reach)


def patch_area(reader: SceneReader, window: Window) -> Area:
    """The hexes that a near window's pixels depend on."""
    texels = 2 * texel_size(window.scale, window.ratio) / window.scale
    return window.area(
        reader.scene.world.grid, max(HEX_REACH + texels, hex_reach(reader, window.zoom))
    )


def read_patch(reader: SceneReader, window: Window) -> Patch:
    grid = reader.scene.world.grid
    area = patch_area(reader, window)
    patch = reader.patch(area, window.zoom >= GLYPH_ZOOM, window.zoom).cropped(area)
    if _is_numbered(reader.scene) and window.zoom >= NUMBER_ZOOM and reader.annotations_in:
        middles, halves = reader.annotations_in(grid.box(area.grown(1)), window.zoom)
        patch.planes["covered"] = covered_numbers(patch, window.zoom, middles, halves)
    return patch


def _is_numbered(scene: Scene) -> bool:
    return scene.numbers and not scene.for_players


def near_tile_passes(reader: SceneReader, patch: Patch, window: Window) -> Iterator[QImage]:
    """Paint a tile, yielding its image after each pass so that the caller can attend to input.

    It reads only the scene's options, the patch, and what the patch has hashes of.
    """
    image = QImage(window.width, window.height, OPAQUE)
    # A copy, so that the patch's cached properties are not kept with the tile.
    layers = _Layers(reader, HexFields(replace(patch), window), Backend())
    for draw in layers.in_order if "surface" in patch.planes else [layers.beyond]:
        with painting(image) as painter:
            draw(painter)
        yield image


def paint_near_tile(reader: SceneReader, patch: Patch, window: Window) -> QImage:
    return list(with_checkpoints(near_tile_passes(reader, patch, window)))[-1]


def draw_layers(
    painter: QPainter, reader: SceneReader, fields: HexFields, backend: Backend
) -> None:
    for draw in _Layers(reader, fields, backend).in_order:
        draw(painter)


def _is_ground_hidden(reader: SceneReader, patch: Patch, window: Window) -> bool:
    if cutouts := reader.scene.cutouts:
        return bool(cutouts.hiding(patch.area)[patch.painted].all())
    return reader.picture is not None and reader.picture.hides_ground(window)


class _Layers:
    def __init__(self, reader: SceneReader, fields: HexFields, backend: Backend) -> None:
        self._reader, self._fields, self._backend = reader, fields, backend
        self._scene, self._patch, self._window = reader.scene, fields.patch, fields.window
        self._picture = self._scene.cutouts or reader.picture
        self._grounded = False
        self._shore: Shore = None

    @property
    def in_order(self) -> list[Drawing]:
        return [self._ground, self._terrain, self._lines, self._ways, *self._stamps(), self._veils]

    def beyond(self, painter: QPainter) -> None:
        """The only pass of a window that shows no hex."""
        self._fill(painter, self._scene.background)
        if self._scene.for_players and self._scene.shows("grid"):
            self._fog_grid(painter)

    def _fill(self, painter: QPainter, colour: str) -> None:
        painter.fillRect(0, 0, self._window.width, self._window.height, QColor(colour))

    def _ground(self, painter: QPainter) -> None:
        scene, patch = self._scene, self._patch
        self._backend.begin("Ground")
        if patch.painted.any() and not _is_ground_hidden(self._reader, patch, self._window):
            self._grounded = True
            if patch.style.ground.flat:
                self._backend.flat_hexes(painter, patch, self._window)
                draw_flat_coast(painter, patch, self._window)
            else:
                shore = draw_ground(painter, self._fields, self._backend.coast)
                self._shore = None if self._picture else shore  # a picture has its own coasts
            draw_water_lines(painter, patch, self._window)
            draw_paper(painter, self._fields)
        else:
            self._fill(painter, scene.background if scene.for_players else patch.style.paper)

    def _terrain(self, painter: QPainter) -> None:
        """Glyphs and cliffs, or the GM's own pictures in place of ground and glyphs."""
        scene, patch, window, backend = self._scene, self._patch, self._window, self._backend
        cliffs = "cliffs" in patch.planes and window.zoom >= GLYPH_ZOOM
        # Glyphs stand in front of cliffs, but pictures would hide them altogether.
        cliffs_last = bool(self._picture or self._reader.art_reach) or not self._grounded
        if cliffs and not cliffs_last:
            draw_cliffs(painter, patch, window)
        if self._grounded:
            backend.begin("Terrain")
            painter.setOpacity(0.35 if scene.heights else 1)
            if "look" in patch.planes:
                backend.glyphs(painter, patch, window)
            if "art" in patch.planes:
                if scene.regions:  # their tints lie in the ground
                    painter.setOpacity(0.5)
                self._art(painter)
            painter.setOpacity(1)
        if self._picture:
            backend.begin("Picture")
            backend.picture(self._picture, painter, window)
        if "tint" in patch.planes:
            draw_tint(painter, patch, window)
        if cliffs and cliffs_last:
            draw_cliffs(painter, patch, window)

    def _lines(self, painter: QPainter) -> None:
        scene, patch, window, backend = self._scene, self._patch, self._window, self._backend
        backend.begin("Grid")
        self._grid(painter, patch.style, scene.for_players)
        backend.begin("Borders")
        if "realm" in patch.planes:
            draw_realm_borders(painter, patch, window)
        if "region_code" in patch.planes and not scene.regions:
            draw_region_borders(painter, patch, window)
        if "borders" in patch.planes:
            draw_borders(painter, patch, window)

    def _ways(self, painter: QPainter) -> None:
        patch, window = self._patch, self._window
        self._backend.begin("Paths")
        if window.zoom >= GLYPH_ZOOM:
            draw_ways(painter, patch, window, self._shore)
        else:
            draw_hairlines(painter, patch, window)

    def _stamps(self) -> Iterator[Drawing]:
        """In several passes, since a tile can hold thousands. The fog comes over them."""
        if "stamps" in self._patch.planes:
            indices = stamps_in(self._scene, self._window)
            for start in range(0, len(indices), _STAMPS_IN_A_PASS):
                some = indices[start : start + _STAMPS_IN_A_PASS]
                yield partial(self._some_stamps, some, first=not start)

    def _some_stamps(self, indices: Ints, painter: QPainter, *, first: bool) -> None:
        if first:
            self._backend.begin("Stamps")
        placed = placed_stamps(self._scene, self._window, indices)
        self._backend.stamps(painter, placed, self._patch.style)

    def _veils(self, painter: QPainter) -> None:
        scene, patch, window, backend = self._scene, self._patch, self._window, self._backend
        fields = self._fields
        backend.begin("Veils")
        if scene.levels is not None:
            draw_knowledge(painter, fields, scene.for_players)
        if "sketch" in patch.planes and window.zoom >= GLYPH_ZOOM:
            draw_sketch(painter, fields, self._sketched_land)
        if "gm_only" in patch.planes:
            secret = patch["gm_only"] != 0
            backend.gm_only(painter, fields, fields.distance(~secret, secret, CRISP))
        if "region_tint" in patch.planes:
            draw_region_edges(painter, patch, window)
        if scene.sextants:
            draw_sextants(painter, patch, window)
        backend.begin("Hex numbers")
        if _is_numbered(scene) and window.zoom >= NUMBER_ZOOM:
            backend.numbers(painter, patch, window)
        if scene.heights:
            draw_heights(painter, patch, window)
        backend.begin("Fog" if scene.for_players else "Surround")
        overhang = self._art if "art" in patch.planes and not self._reader.picture else None
        fog_grid = self._fog_grid if scene.shows("grid") else None
        draw_outside(painter, fields, scene, overhang, fog_grid)

    def _sketched_land(self, painter: QPainter, fields: HexFields) -> None:
        patch, window, backend, shore = fields.patch, self._window, self._backend, None
        if patch.water.any() and (land := patch.painted & ~patch.water).any():
            shore = backend.coast(painter, fields, coast_distance(fields, land))
        backend.glyphs(painter, patch, window)
        self._grid(painter, patch.style, True)
        draw_ways(painter, patch, window, shore)

    def _grid(self, painter: QPainter, style: MapStyle, for_players: bool) -> None:
        if self._scene.shows("grid"):
            grid, layout = style.grid, self._patch.layout
            paint = grid.colour or style.ink, grid.players if for_players else grid.gm
            self._backend.grid(painter, layout, self._window, *paint, grid.weight)

    def _art(self, painter: QPainter) -> None:
        self._backend.art(painter, self._patch, self._window, self._reader.arts)

    def _fog_grid(self, painter: QPainter) -> None:
        patch = self._patch
        self._backend.grid(painter, patch.layout, self._window, *patch.style.knowledge.fog_grid, 1)
