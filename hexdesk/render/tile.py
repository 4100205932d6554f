"""Painting one window of the ground, coat by coat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.grid import Area
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render import printing, veils
from hexdesk.render.art import ART_REACH, Variant, draw_art
from hexdesk.render.backdrop import WholePicture
from hexdesk.render.boundaries import draw_borders, draw_realms
from hexdesk.render.canvas import OPAQUE, painting
from hexdesk.render.cliffs import draw_cliffs
from hexdesk.render.coast import Shore, draw_coast
from hexdesk.render.cuttings import Cuttings
from hexdesk.render.fields import CRISP, ROUND, Drawing, Field, Fields, texel_size, weight_reach
from hexdesk.render.gridlines import draw_grid
from hexdesk.render.ground import CoastPainter, draw_ground
from hexdesk.render.hairlines import draw_hairlines
from hexdesk.render.numbers import NUMBER_ZOOM, covered_numbers, draw_numbers
from hexdesk.render.patch import Patch
from hexdesk.render.ruling import draw_ruling
from hexdesk.render.scatter import GLYPH_ZOOM, draw_glyphs
from hexdesk.render.scene import Scene
from hexdesk.render.survey import Survey
from hexdesk.render.ways import draw_ways
from hexdesk.render.window import Window

HEX_REACH = weight_reach(ROUND)  # map units from its centre within which a hex shows
PATCH_REACH = ART_REACH + SQRT3  # no patch holds a hex that is further from its window
_NEAR_ZOOM = 3.6  # logical pixels per map unit below which the overview is the finished picture


class Medium(NamedTuple):
    """The coats that a tile makes of pixels and sprites, and a vector picture of shapes."""

    coast: CoastPainter = draw_coast
    glyphs: Callable[[QPainter, Patch, Window], None] = draw_glyphs
    art: Callable[[QPainter, Patch, Window, Mapping[int, list[Variant]]], None] = draw_art
    picture: Callable[[Cuttings | WholePicture, QPainter, Window], None] = (
        lambda picture, painter, window: picture.draw(painter, window)
    )
    grid: Callable[[QPainter, Layout, Window, str, float], None] = draw_grid
    gm_only: Callable[[QPainter, Fields, Field], None] = veils.draw_gm_only
    numbers: Callable[[QPainter, Patch, Window], None] = draw_numbers
    begin: Callable[[str], None] = lambda layer: None  # is told the title of what comes next


_PIXELS = Medium()


def is_near(window: Window) -> bool:
    return min(window.zoom, window.scale) >= _NEAR_ZOOM


def hex_reach(survey: Survey) -> float:
    """Further than `HEX_REACH` if the GM's own tiles may overhang."""
    return max(HEX_REACH, survey.art_reach)


def patch_area(survey: Survey, window: Window) -> Area:
    """The hexes that a near window's pixels depend on."""
    texels = 2 * texel_size(window.scale, window.ratio) / window.scale
    # A glyph may lean in from a hex whose own neighbours decide where it stands.
    return window.area(survey.scene.world.grid, max(HEX_REACH + texels, 3.5, survey.art_reach))


def survey_patch(survey: Survey, window: Window) -> Patch:
    grid = survey.scene.world.grid
    area = patch_area(survey, window)
    patch = survey.patch(area, window.zoom >= GLYPH_ZOOM, window.zoom).cropped(area)
    if _is_numbered(survey.scene) and window.zoom >= NUMBER_ZOOM and survey.signs_in:
        middles, halves = survey.signs_in(grid.box(area.grown(1)), window.zoom)
        patch.planes["covered"] = covered_numbers(patch, window.zoom, middles, halves)
    return patch


def _is_numbered(scene: Scene) -> bool:
    return scene.numbers and not scene.for_players


class Easel:
    """A tile that is painted a coat at a time.

    It reads only the scene's switches, the patch, and the pictures that those stand for.
    """

    def __init__(self, survey: Survey, patch: Patch, window: Window) -> None:
        self.image = QImage(window.width, window.height, OPAQUE)
        # A copy, so that what painters work out about the patch is not kept with the tile.
        coats = _Coats(survey, Fields(replace(patch), window), _PIXELS)
        self._to_lay = coats.in_order if "cover" in patch.planes else [coats.beyond]

    def lay_coat(self) -> bool:
        """False once the last is on."""
        with painting(self.image) as painter:
            self._to_lay.pop(0)(painter)
        return bool(self._to_lay)


def near_tile(survey: Survey, patch: Patch, window: Window) -> QImage:
    easel = Easel(survey, patch, window)
    while easel.lay_coat():
        pass
    return easel.image


def draw_coats(painter: QPainter, survey: Survey, fields: Fields, medium: Medium) -> None:
    for coat in _Coats(survey, fields, medium).in_order:
        coat(painter)


def _is_ground_hidden(survey: Survey, patch: Patch, window: Window) -> bool:
    if cuttings := survey.scene.cuttings:
        return bool(cuttings.hiding(patch.area)[patch.painted].all())
    return survey.picture is not None and survey.picture.hides_ground(window)


class _Coats:
    def __init__(self, survey: Survey, fields: Fields, medium: Medium) -> None:
        self._survey, self._fields, self._medium = survey, fields, medium
        self._scene, self._patch, self._window = survey.scene, fields.patch, fields.window
        self._picture = self._scene.cuttings or survey.picture
        self._grounded = False
        self._shore: Shore = None

    @property
    def in_order(self) -> list[Drawing]:
        return [self._ground, self._terrain, self._lines, self._ways, self._veils]

    def beyond(self, painter: QPainter) -> None:
        """The only coat of a window that shows no hex."""
        self._fill(painter, self._scene.backdrop)
        if self._scene.for_players and self._scene.shows("grid"):
            self._lattice(painter)

    def _fill(self, painter: QPainter, colour: str) -> None:
        painter.fillRect(0, 0, self._window.width, self._window.height, QColor(colour))

    def _ground(self, painter: QPainter) -> None:
        scene, patch = self._scene, self._patch
        self._medium.begin("Ground")
        if patch.painted.any() and not _is_ground_hidden(self._survey, patch, self._window):
            self._grounded = True
            shore = draw_ground(painter, self._fields, self._medium.coast)
            self._shore = None if self._picture else shore  # a picture has coasts of its own
            draw_ruling(painter, patch, self._window)
            veils.draw_paper(painter, self._fields)
        else:
            self._fill(painter, scene.backdrop if scene.for_players else patch.style.paper)

    def _terrain(self, painter: QPainter) -> None:
        """Glyphs and cliffs, or the GM's own pictures in place of ground and glyphs."""
        scene, patch, window, medium = self._scene, self._patch, self._window, self._medium
        cliffs = "cliffs" in patch.planes and window.zoom >= GLYPH_ZOOM
        # Glyphs stand in front of cliffs, but pictures would hide them altogether.
        cliffs_last = bool(self._picture or self._survey.art_reach) or not self._grounded
        if cliffs and not cliffs_last:
            draw_cliffs(painter, patch, window)
        if self._grounded:
            medium.begin("Terrain")
            painter.setOpacity(0.35 if scene.heights else 1)
            if "look" in patch.planes:
                medium.glyphs(painter, patch, window)
            if "art" in patch.planes:
                if scene.regions:  # their tints lie in the ground
                    painter.setOpacity(0.5)
                self._art(painter)
            painter.setOpacity(1)
        if self._picture:
            medium.begin("Picture")
            medium.picture(self._picture, painter, window)
        if "glaze" in patch.planes:
            printing.draw_glaze(painter, patch, window)
        if cliffs and cliffs_last:
            draw_cliffs(painter, patch, window)

    def _lines(self, painter: QPainter) -> None:
        scene, patch, window, medium = self._scene, self._patch, self._window, self._medium
        medium.begin("Grid")
        if scene.shows("grid"):
            opacity = patch.style.grid.players if scene.for_players else patch.style.grid.gm
            medium.grid(painter, patch.layout, window, patch.style.ink, opacity)
        medium.begin("Borders")
        if "realm" in patch.planes and not scene.regions:
            draw_realms(painter, patch, window)
        if "borders" in patch.planes:
            draw_borders(painter, patch, window)

    def _ways(self, painter: QPainter) -> None:
        patch, window = self._patch, self._window
        self._medium.begin("Paths")
        if window.zoom >= GLYPH_ZOOM:
            draw_ways(painter, patch, window, self._shore)
        else:
            draw_hairlines(painter, patch, window)

    def _veils(self, painter: QPainter) -> None:
        scene, patch, window, medium = self._scene, self._patch, self._window, self._medium
        fields = self._fields
        medium.begin("Veils")
        if scene.levels is not None:
            veils.draw_knowledge(painter, fields, scene.for_players)
        if "gm_only" in patch.planes:
            secret = patch["gm_only"] != 0
            medium.gm_only(painter, fields, fields.distance(~secret, secret, CRISP))
        if "region" in patch.planes:
            printing.draw_region_outlines(painter, patch, window)
        if scene.sextants:
            printing.draw_sextants(painter, patch, window)
        medium.begin("Hex numbers")
        if _is_numbered(scene) and window.zoom >= NUMBER_ZOOM:
            medium.numbers(painter, patch, window)
        if scene.heights:
            printing.draw_heights(painter, patch, window)
        medium.begin("Fog" if scene.for_players else "Surround")
        overhang = self._art if "art" in patch.planes and not self._survey.picture else None
        lattice = self._lattice if scene.shows("grid") else None
        veils.draw_outside(painter, fields, scene, overhang, lattice)

    def _art(self, painter: QPainter) -> None:
        self._medium.art(painter, self._patch, self._window, self._survey.arts)

    def _lattice(self, painter: QPainter) -> None:
        patch = self._patch
        self._medium.grid(painter, patch.layout, self._window, *patch.style.knowledge.lattice)
