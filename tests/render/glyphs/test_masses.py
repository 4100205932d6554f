import numpy as np
import pytest

from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.library import glyph_sprite
from hexdesk.render.glyphs.scatter import placed_glyphs
from hexdesk.render.glyphs.slots import glyph_reach
from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.scene import Scene
from hexdesk.render.tiles.layers import hex_reach, paint_near_tile, read_patch
from hexdesk.render.tiles.overview import OverviewImage, overview_reach
from hexdesk.world.world import Layer, World
from tests.support import paint

GRID = Grid(columns=21, rows=21, first_column=-10, first_row=-10)


def _window(zoom, units=8):
    half = round(units * zoom)
    return Window(-half, -half, 2 * half, 2 * half, zoom)


def _glyphs(world, window):
    return list(placed_glyphs(read_patch(SceneReader(Scene(world)), window), window))


def _pixels(world, window):
    reader = SceneReader(Scene(world))
    image = paint_near_tile(reader, read_patch(reader, window), window)
    return as_pixels(image).copy()


def test_a_range_rises_above_a_lone_mountain():
    lone = World.new(GRID, "lake")
    paint(lone, Hex(1, 0), "mountains")
    tallest = [
        max(size for glyph, size, _ in _glyphs(world, _window(30)) if "mountain" in glyph.name)
        for world in (lone, World.new(GRID, "mountains"))
    ]
    assert tallest[1] > 1.5 * tallest[0]


@pytest.mark.parametrize("style", ["atlas", "ink"])
@pytest.mark.parametrize("look", ["mountains", "peaks", "hills", "deep-forest", "jungle"])
@pytest.mark.parametrize("zoom", [5, 9, 16, 31])
def test_no_glyph_outgrows_its_reach(style, look, zoom):
    for place in (ORIGIN, Hex(3, 0), Hex(1, 1), Hex(-2, 1)):
        world = World.new(GRID.but(columns=1, rows=1, **_first(place)), look)
        world.settings = world.settings.but(style=style)
        window = _window(zoom)
        centre = complex(*GRID.centre(*place)) * zoom - window.corner
        glyphs = _glyphs(world, window)  # a mass runs on beyond the map, so they are full size
        assert glyphs
        for glyph, size, foot in glyphs:
            image, left, top = glyph_sprite(glyph, zoom * size, Scene(world).style)
            y, x = np.nonzero(as_pixels(image) >> 24 > 8)
            away = foot - centre + (x + left) + 1j * (y + top)
            assert np.abs([away.real, away.imag]).max() <= glyph_reach(zoom) * zoom


def _first(place):
    column, row = GRID.to_offset(*place)
    return {"first_column": column, "first_row": row}


@pytest.mark.parametrize(
    ("around", "look"), [("sea", "plains"), ("peaks", "sea"), ("forest", "hills")]
)
@pytest.mark.parametrize("zoom", [5, 24])
def test_one_hex_changes_nothing_beyond_its_reach(around, look, zoom):
    world, window = World.new(GRID, around), _window(zoom)
    before = _pixels(world, window).view(np.uint8).astype(int)
    paint(world, ORIGIN, look)
    y, x = np.nonzero(np.abs(_pixels(world, window).view(np.uint8) - before) > 1)
    furthest = np.abs([x // 4 + window.left, y + window.top]).max() / zoom
    assert 1 < furthest <= hex_reach(SceneReader(Scene(world)), zoom)


def test_the_sea_darkens_away_from_land():
    world = World.new(GRID, "sea")
    paint(world, ORIGIN, "plains")
    greens = _pixels(world, _window(10))[80] >> 8 & 255
    near, far = (np.median(greens[80 + first : 86 + first]) for first in (14, 50))
    assert near > far + 5


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("style", ["atlas", "ink"])
@pytest.mark.parametrize("zoom", [5, 9, 16, 31])
def test_no_peak_is_cut_off_at_the_top_of_the_map(orientation, style, zoom):
    world = World.new(Grid(columns=24, rows=3, orientation=orientation), "peaks")
    world.settings = world.settings.but(style=style)
    window = Window(0, -2 * zoom, 50 * zoom, 12 * zoom, zoom)
    glyphs, top = _glyphs(world, window), world.grid.area.top
    assert glyphs
    for glyph, size, foot in glyphs:
        image, left, above = glyph_sprite(glyph, zoom * size, Scene(world).style)
        y, x = np.nonzero(as_pixels(image) >> 24 > 128)
        tip = (foot + window.corner + complex(x[0] + left, y[0] + above + 1)) / zoom
        q, r = world.grid.hexes_at(np.array([tip.real]), np.array([tip.imag]))
        assert world.grid.to_offset(q, r)[1] >= top


@pytest.mark.parametrize(("zoom", "ratio"), [(0.4, 1), (0.7, 2), (1.2, 1), (3.4, 1)])
def test_distant_peaks_keep_to_their_reach_and_to_no_window(zoom, ratio):
    world = World.new(Grid(columns=120, rows=120), "plains")
    window = Window(0, 0, *[round(190 * zoom * ratio)] * 2, zoom * ratio, ratio)

    def drawn(part):
        image = OverviewImage(SceneReader(Scene(world)), part).image(part)
        return as_pixels(image).view(np.uint8).reshape(part.height, -1, 4).astype(int)

    before = drawn(window)
    paint(world, world.grid.hex(1, 1), "peaks")
    terrain = world.layers[Layer.TERRAIN]
    terrain[40:80, 40:80], terrain[0, 0] = terrain[0, 0], terrain[0, 1]
    after = drawn(window)
    y, _ = np.nonzero(np.abs(after - before).max(axis=2) > 1)
    rise = world.grid.box(Area(41, 41, 80, 80)).top - y.min() / window.scale
    assert rise < overview_reach(window)
    for cut in (y.min() + 2, y.min() + 9, y.max() - 3):
        upper = drawn(window._replace(height=int(cut)))
        lower = drawn(window._replace(top=int(cut), height=window.height - int(cut)))
        assert np.abs(np.vstack([upper, lower]) - after).max() < 24  # scaling rounds differently
