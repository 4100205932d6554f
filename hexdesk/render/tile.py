"""Painting one window of the ground, coat by coat."""

from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.grid import Area
from hexdesk.grid.layout import Layout
from hexdesk.render import printing, veils
from hexdesk.render.canvas import OPAQUE, painting
from hexdesk.render.cliffs import draw_cliffs
from hexdesk.render.fields import ROUND, Fields, texel_size, weight_reach
from hexdesk.render.gridlines import draw_grid
from hexdesk.render.ground import draw_ground
from hexdesk.render.hairlines import draw_hairlines
from hexdesk.render.numbers import NUMBER_ZOOM, draw_numbers, number_seats
from hexdesk.render.patch import Patch
from hexdesk.render.scatter import GLYPH_ZOOM, draw_glyphs
from hexdesk.render.scene import Scene
from hexdesk.render.survey import Survey
from hexdesk.render.ways import draw_ways
from hexdesk.render.window import Window

HEX_REACH = weight_reach(ROUND)  # map units from its centre within which a hex shows
_NEAR_ZOOM = 3.6  # logical pixels per map unit below which the overview is the finished picture


def is_near(window: Window) -> bool:
    return min(window.zoom, window.scale) >= _NEAR_ZOOM


def patch_area(layout: Layout, window: Window) -> Area:
    """The hexes that a near window's pixels depend on."""
    texels = 2 * texel_size(window.scale, window.ratio) / window.scale
    # A glyph may lean in from a hex whose own neighbours decide where it stands.
    return window.area(layout, max(HEX_REACH + texels, 3.5))


def survey_patch(survey: Survey, window: Window) -> Patch:
    grid = survey.scene.world.grid
    area = patch_area(grid, window)
    patch = survey.patch(area, window.zoom >= GLYPH_ZOOM, window.zoom).cropped(area)
    if _is_numbered(survey.scene) and window.zoom >= NUMBER_ZOOM and survey.signs_in:
        middles, halves = survey.signs_in(grid.box(area.grown(1)), window.zoom)
        patch.planes["seat"] = number_seats(patch, window.zoom, middles, halves)
    return patch


def _is_numbered(scene: Scene) -> bool:
    return scene.numbers and not scene.for_players


def near_tile(scene: Scene, patch: Patch, window: Window) -> QImage:
    """Reads only the scene's switches: all of its content comes through the patch."""
    image = QImage(window.width, window.height, OPAQUE)
    on_map = "cover" in patch.planes
    with painting(image) as painter:
        if patch.painted.any():
            _draw_map(painter, scene, Fields(patch, window))
        elif on_map:
            image.fill(QColor(patch.style.paper))
            _draw_map(painter, scene, Fields(patch, window))
        else:
            image.fill(QColor(scene.backdrop))
            if scene.for_players and scene.shows("grid"):
                draw_grid(painter, patch.layout, window, *patch.style.knowledge.lattice)
    return image


def _draw_map(painter: QPainter, scene: Scene, fields: Fields) -> None:
    patch, window = fields.patch, fields.window
    shore = None
    if patch.painted.any():
        shore = draw_ground(painter, fields)
        veils.draw_paper(painter, fields)
    if "cliffs" in patch.planes and window.zoom >= GLYPH_ZOOM:
        draw_cliffs(painter, patch, window)
    if "look" in patch.planes:
        painter.setOpacity(0.35 if scene.heights else 1)
        draw_glyphs(painter, patch, window)
        painter.setOpacity(1)
    if scene.shows("grid"):
        opacity = patch.style.grid.players if scene.for_players else patch.style.grid.gm
        draw_grid(painter, patch.layout, window, patch.style.ink, opacity)
    if window.zoom >= GLYPH_ZOOM:
        draw_ways(painter, patch, window, shore)
    else:
        draw_hairlines(painter, patch, window)
    if scene.levels is not None:
        veils.draw_knowledge(painter, fields, scene.for_players)
    veils.draw_gm_only(painter, fields)
    if "region" in patch.planes:
        printing.draw_region_outlines(painter, patch, window)
    if scene.sextants:
        printing.draw_sextants(painter, patch, window)
    if _is_numbered(scene):
        draw_numbers(painter, patch, window)
    if scene.heights:
        printing.draw_heights(painter, patch, window)
    veils.draw_outside(painter, fields, scene)
