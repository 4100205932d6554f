import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, Hex, disc, line
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs import slots
from hexdesk.render.graphics.canvas import OPAQUE, as_pixels, painting
from hexdesk.render.graphics.colours import packed
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.tiles import repaint
from hexdesk.sight.level import Level
from hexdesk.world.changes import Change, Topic, Transaction
from hexdesk.world.things import Label, Path, PathKind, Site, Terrain
from hexdesk.world.world import Layer, World
from tests.benchmarks.maps import realistic_world


def looking(scale, ratio=1.0):
    return Camera(0.3, -0.2, scale, 400, 280, ratio)


def channels(pixels):
    return pixels.view(np.uint8).reshape(*pixels.shape, 4)[..., :3].astype(int)


def settled(frame, renderer, camera):
    for _ in range(200):
        pixels = frame(renderer, camera, budget_ms=0)
        if frame.complete:
            return pixels
        renderer.refine(0)
    pytest.fail("the picture was never finished")


def random_edits(world, rng):
    def place():
        return Hex(rng.randint(-5, 5), rng.randint(-4, 4))

    def blot(layer, value):
        (q, r), centre = disc(rng.randint(0, 2)), place()
        return world.set_cells(layer, world.grid.indices_inside(q + centre.q, r + centre.r), value)

    for terrain in (32, 0, 17):
        yield blot(Layer.TERRAIN, terrain)
    for layer, value in [(Layer.ELEVATION, 700), (Layer.CLIFFS, 5), (Layer.GM_ONLY, 1)]:
        yield blot(layer, value)
    yield blot(Layer.REGION, 1)
    for kind in PathKind:
        path = Path(kind=kind, hexes=line(place(), Hex(9, -3)), gm_only=rng.random() < 0.3)
        yield world.paths.put(world.paths.next_id(), path)
    yield world.sites.put(999, Site(hex=place(), name="Newton", kind="town", sextant=2))
    yield world.labels.put(999, Label(text="Here", hex=place(), angle=30))
    yield world.terrains.put(17, world.terrains[17].but(colour="#804040", look="hills"))


def known_to_players(world, radius, margin, id_shift):
    """The disc around the origin, on a grid and with ids that the caller chooses."""
    q, r = disc(radius)
    grid = Grid.covering(world.grid, world.grid.area_of(q, r).grown(margin))

    def copied(layer, shift=0):
        cells = np.zeros(grid.shape, layer.dtype)
        cells.put(grid.indices_inside(q, r), world.grid.gather(layer, q, r) + shift)
        return cells

    def renumbered(things):
        return {key + id_shift: things[key] for key in sorted(things, reverse=id_shift > 0)}

    sites = {key: site for key, site in world.sites.items() if site.hex.distance(ORIGIN) <= radius}
    known = World(
        grid,
        renumbered(world.terrains),
        layers={Layer.TERRAIN: copied(world.layers[Layer.TERRAIN], id_shift)},
        sites=renumbered(sites),
        settings=world.settings,
    )
    for way in sorted(world.paths.masks, reverse=id_shift > 0):
        known.paths.masks[way] = copied(world.paths.masks[way])
    levels = copied((world.layers[Layer.TERRAIN] % 3 + 1).astype(np.uint8))
    return Scene(known, for_players=True, levels=levels)


@pytest.mark.parametrize("scale", [2.1, 9, 33])
def test_after_edits_and_their_undoing_the_picture_equals_a_fresh_one(frame, world, scale):
    scene, camera = Scene(world, regions=scale == 9), looking(scale)
    renderer, edits = MapRenderer(scene), Transaction()
    before = frame(renderer, camera)
    for step, edit in enumerate(random_edits(world, random.Random(scale))):
        edits.apply(edit)
        renderer.invalidate(edits.take_changes())
        frame(renderer, camera.panned(step * 9, 0), budget_ms=0)
        if step % 5 == 4:
            assert np.array_equal(settled(frame, renderer, camera), frame(scene, camera))
    edits.reverse()
    renderer.invalidate(edits.take_changes())
    assert np.array_equal(settled(frame, renderer, camera), before)


@pytest.mark.parametrize("scale", [2.1, 30])
def test_an_edit_reaches_tiles_far_down_a_river(frame, scale):
    world = World.new(Grid(columns=40, rows=9, first_column=-20, first_row=-4), "plains")
    river = Path(kind="river", hexes=line(Hex(-12, 6), Hex(18, -9)))
    Transaction().apply(world.paths.put(1, river))
    scene, camera = Scene(world, numbers=False), Camera(0, 0, scale, 1200, 120)
    renderer, edits = MapRenderer(scene), Transaction()
    before = frame(renderer, camera)
    sea = next(key for key, terrain in world.terrains.items() if terrain.water)
    edits.apply(world.set_value(Layer.TERRAIN, Hex(-12, 6), sea))
    renderer.invalidate(edits.take_changes())
    assert not np.array_equal(frame(renderer, camera, budget_ms=0), before)
    assert np.array_equal(settled(frame, renderer, camera), frame(scene, camera))


@pytest.mark.parametrize("scale", [2.1, 24])
def test_work_between_frames_finishes_the_picture_despite_an_edit(frame, world, scale):
    scene, camera = Scene(world), looking(scale)
    renderer, edits = MapRenderer(scene), Transaction()
    frame(renderer, camera, budget_ms=0)
    renderer.refine(0)
    edits.apply(world.set_cells(Layer.TERRAIN, world.grid.indices_inside(*disc(9)), 17))
    renderer.invalidate(edits.take_changes())
    for _ in ("names", "tiles"):
        assert any(renderer.refine(0) for _ in range(200))
        pixels = frame(renderer, camera, budget_ms=0)
    assert frame.complete
    assert np.array_equal(pixels, frame(scene, camera))


@pytest.mark.parametrize("scale", [0.6, 2.1, 5])
def test_distant_sea_in_ink_is_not_blank_paper(frame, scale):
    world = World.new(Grid(columns=60, rows=60, first_column=-30, first_row=-30), "sea")
    world.settings = world.settings.but(style="ink")
    middle = np.s_[130:150, 190:210]
    assert channels(frame(Scene(world), looking(scale))[middle]).min() < 210
    world.layers[Layer.TERRAIN][:] = 0
    assert channels(frame(Scene(world), looking(scale))[middle]).min() == 255


@pytest.mark.parametrize("for_players", [False, True])
def test_the_picture_does_not_depend_on_the_way_there(frame, world, for_players):
    scene = known_to_players(world, 9, 0, 0) if for_players else Scene(world)
    camera = looking(26, ratio=1.25)
    renderer = MapRenderer(scene)
    for detour in (camera.zoomed(0.05), camera.zoomed(1.1), camera.panned(333, -170)):
        frame(renderer, detour)
        frame(renderer, detour.zoomed(1.3), budget_ms=0)
    assert np.array_equal(settled(frame, renderer, camera), frame(scene, camera))


@pytest.mark.parametrize("scale", [1, 5, 30, 200])
@pytest.mark.parametrize("zoom", [1, 1.2])
@pytest.mark.parametrize("swap", [False, True])
def test_what_was_removed_never_shows_in_a_placeholder(frame, scale, zoom, swap):
    grid = Grid(columns=60, rows=60, first_column=-30, first_row=-30)
    world = World.new(grid, "sea")
    paint = Transaction()
    Transaction().apply(world.terrains.put(99, Terrain(name="Red", colour="#ff0000", look="")))
    paint.apply(world.set_cells(Layer.TERRAIN, grid.indices_inside(*disc(3)), 99))
    renderer, camera = MapRenderer(Scene(world)), looking(scale)

    def red(pixels):
        return np.any(channels(pixels)[..., 2] > channels(pixels)[..., 0] + 90)

    frame(renderer, camera.zoomed(1.1))
    assert red(frame(renderer, camera))
    if swap:
        renderer.set_scene(Scene(World.new(grid, "sea")))
    else:
        paint.reverse()
        renderer.invalidate(paint.take_changes())
    assert not red(frame(renderer, camera.zoomed(zoom), budget_ms=0))


@pytest.mark.parametrize("scale", [0.5, 2.5, 5, 30])
def test_the_players_picture_ignores_extent_ids_and_order(frame, world, scale):
    tight, loose = known_to_players(world, 4, 0, 0), known_to_players(world, 4, 7, 50)
    pixels = frame(tight, looking(scale))
    assert np.any(pixels != packed(tight.background))
    assert np.array_equal(pixels, frame(loose, looking(scale)))


def test_nothing_is_drawn_into_the_fog(frame, world):
    camera = looking(22)
    scene = known_to_players(world, 3, 2, 0)
    Transaction().apply_all([scene.world.sites.remove(key) for key in scene.world.sites])
    pixels = frame(scene, camera)
    bare = frame(Scene(World(world.grid, {}, settings=world.settings), for_players=True), camera)
    q, r = world.grid.hexes_at(*camera.to_map(*np.indices(pixels.shape)[::-1] + 0.5))
    fog = np.maximum.reduce([abs(q), abs(r), abs(q + r)]) > 3
    assert np.abs(channels(pixels) - channels(bare))[fog].max() <= 6


def test_a_new_scene_equals_a_fresh_picture_and_keeps_unchanged_tiles(frame, world, monkeypatch):
    renderer, camera = MapRenderer(known_to_players(world, 2, 0, 0)), looking(30)
    frame(renderer, camera)
    wider = known_to_players(world, 3, 1, 9)
    renderer.set_scene(wider)
    assert np.array_equal(settled(frame, renderer, camera), frame(wider, camera))
    monkeypatch.setattr(repaint, "near_tile_passes", lambda *_: pytest.fail("a tile was repainted"))
    renderer.set_scene(known_to_players(world, 3, 4, 20))
    frame(renderer, camera)


def test_switches_and_knowledge_change_the_picture(frame, world):
    scene, camera = Scene(world, levels=np.zeros(world.grid.shape, np.uint8)), looking(30)
    renderer = MapRenderer(scene)
    before = frame(renderer, camera)
    scene.levels.put(world.grid.indices_inside(*disc(1)), Level.MAPPED)
    renderer.invalidate([Change(Topic.KNOWLEDGE, disc(1))])
    assert not np.array_equal(frame(renderer, camera), before)
    for switch in ("numbers", "sextants", "heights", "regions"):
        before = frame(renderer, camera)
        scene = replace(scene, **{switch: not getattr(scene, switch)})
        renderer.set_scene(scene)
        assert not np.array_equal(frame(renderer, camera), before)
        assert np.array_equal(frame(renderer, camera), frame(scene, camera))


@pytest.mark.parametrize("scale", [2.1, 9, 33])
def test_unpainted_hexes_stay_pale_under_the_veil(frame, scale):
    world = World.new(Grid(columns=200, rows=200, first_column=-100, first_row=-100))
    levels = np.zeros(world.grid.shape, np.uint8)
    world.layers[Layer.TERRAIN].put(world.grid.indices_inside(*disc(1)), 1)
    levels.put(world.grid.indices_inside(*disc(0)), Level.VISITED)
    pixels = frame(Scene(world, levels=levels, numbers=False), looking(scale))
    assert np.mean(channels(pixels).max(axis=-1) < 150) < 0.02


@pytest.mark.parametrize(
    ("scale", "ratio"),
    [(2.5, 1), (5, 1), (16, 1), (45, 1), (130, 1), (31, 1.25), (12, 1.5), (22, 2)],
)
def test_tiles_leave_no_seams_and_are_never_resampled(frame, world, scale, ratio):
    Transaction().apply_all(random_edits(world, random.Random(1)))
    scene, camera = Scene(world), looking(scale, ratio)
    whole = QImage(round(400 * ratio), round(280 * ratio), OPAQUE)
    with painting(whole) as painter:
        MapRenderer(scene).paint_once(painter, Window.of(camera))
    difference = np.abs(channels(frame(scene, camera)) - channels(as_pixels(whole))).max(axis=-1)
    # Qt antialiases a hairline a little differently where it clips it.
    assert np.mean(difference > 12) < 0.002
    for axis in (0, 1):
        assert difference.mean(axis=axis).max() < 2.5


@pytest.mark.parametrize("style", ["atlas", "ink"])
def test_far_tiles_do_not_depend_on_which_others_were_due(frame, style):
    world = realistic_world(700, 300, 2)
    world.settings = world.settings.but(style=style)
    scene, camera = Scene(world), Camera(500, 250, 0.6, 900, 280)
    renderer = MapRenderer(scene)
    frame(renderer, camera.panned(890, 0))  # so that the rest comes by a pan
    assert np.array_equal(frame(renderer, camera), frame(scene, camera))


@pytest.mark.parametrize("scale", [0.5, 0.3])
@pytest.mark.parametrize("upright", [False, True])
def test_a_stroke_one_hex_wide_shows_where_hexes_are_skipped(frame, scale, upright):
    plain = Terrain(name="plain", look="plains", colour="#00ff00")
    terrains = {1: plain, 2: plain.but(colour="#ff0000")}
    grid = Grid(columns=60, rows=60)
    for place in range(28, 32):
        cells = np.ones(grid.shape, Layer.TERRAIN.dtype)
        (cells.T if upright else cells)[place] = 2
        world = World(grid, terrains, layers={Layer.TERRAIN: cells})
        _, green, red = channels(frame(Scene(world), Camera(45, 52, scale, 80, 80))).T
        assert np.count_nonzero(red > green + 60) > 15


def test_dropping_spare_tiles_keeps_the_view_complete(frame, world):
    renderer = MapRenderer(Scene(world))
    frame(renderer, looking(30))
    whole = frame(renderer, looking(12))
    renderer.drop_spare_tiles()
    assert np.array_equal(frame(renderer, looking(12), budget_ms=0), whole)
    assert frame.complete
    frame(renderer, looking(30), budget_ms=0)
    assert not frame.complete


@pytest.mark.parametrize("scale", [2.1, 9, 33])
def test_after_looking_ahead_a_pan_lacks_nothing(frame, world, scale):
    scene, camera = Scene(world), looking(scale)
    renderer = MapRenderer(scene)
    settled(frame, renderer, camera)
    assert any(renderer.look_ahead(0) for _ in range(500))
    renderer.drop_spare_tiles()
    for moved in (camera.panned(75, -75), camera.panned(-75, 75)):
        pixels = frame(renderer, moved, budget_ms=0)
        assert frame.complete
        assert np.array_equal(pixels, frame(scene, moved))


@pytest.mark.parametrize("scale", [4, 22])
def test_an_expected_zoom_is_whole_in_its_first_frame_and_follows_edits(frame, scale):
    world = realistic_world(24, 16, 3, first_column=-12, first_row=-8)
    scene, camera, edits = Scene(world), looking(scale), Transaction()
    renderer, steps = MapRenderer(scene), [camera.zoomed(1.25), camera.zoomed(0.8)]
    for edit in list(random_edits(world, random.Random(1)))[2::6]:
        edits.apply(edit)
        renderer.invalidate(edits.take_changes())
        assert np.array_equal(settled(frame, renderer, camera), frame(scene, camera))
        renderer.expect(steps)
        assert any(renderer.prepare_expected(0) for _ in range(2000))
        renderer.drop_spare_tiles()
        for step in steps:
            pixels = frame(renderer, step, budget_ms=0)
            assert frame.complete
            assert np.array_equal(pixels, frame(scene, step))


def test_names_prepared_for_a_pan_follow_an_edit(frame, world):
    scene, camera, edits = Scene(world), looking(33), Transaction()
    renderer = MapRenderer(scene)
    settled(frame, renderer, camera)
    assert any(renderer.look_ahead(0) for _ in range(500))
    edits.apply(world.sites.remove_many(list(world.sites)))
    edits.apply(world.labels.put(999, Label(text="New", hex=world.grid.hex_at(-7, 0))))
    renderer.invalidate(edits.take_changes())
    assert any(renderer.look_ahead(0) for _ in range(500))
    moved = camera.panned(70, 0)
    assert np.array_equal(settled(frame, renderer, moved), frame(scene, moved))


@pytest.mark.parametrize("offset", [0.5, 1.5, 2.25])
def test_a_view_that_begins_between_two_pixels_has_no_gap(frame, world, offset):
    scene, camera, first = Scene(world), looking(20, ratio=1.25), int(offset + 0.5)
    image = QImage(500 + first, 350 + first, OPAQUE)
    image.setDevicePixelRatio(1.25)
    image.fill(0)
    with painting(image) as painter:
        painter.translate(offset / 1.25, offset / 1.25)
        MapRenderer(scene).paint(painter, camera)
    assert np.array_equal(as_pixels(image)[first:, first:], frame(scene, camera))


def test_painters_keep_no_tables_for_each_extent_of_the_players_map(frame, world):
    frame(known_to_players(world, 3, 0, 0), looking(30))
    kept = slots._slots.cache_info().misses
    frame(known_to_players(world, 4, 7, 0), looking(30))
    assert slots._slots.cache_info().misses == kept


def test_raising_a_hex_by_a_foot_shows(frame):
    world = World.new(Grid(columns=5, rows=5, first_column=-2, first_row=-2), "plains")
    before = frame(Scene(world), looking(40))
    Transaction().apply(world.set_value(Layer.ELEVATION, ORIGIN, 1))
    assert np.abs(channels(frame(Scene(world), looking(40))) - channels(before)).max() >= 8


@pytest.mark.parametrize("scale", [0.04, 0.3, 3.7, 7, 300])
@pytest.mark.parametrize("ratio", [0.2, 1, 1.5, 2])
def test_any_view_is_filled(frame, scale, ratio):
    scene = Scene(World.new(Grid(columns=1, rows=1), "volcano"), heights=True, regions=True)
    for x in (1, 1e5):
        for budget in (0, None):
            frame(scene, Camera(x, 2, scale, 100, 60, ratio), budget)


def test_hex_numbers_follow_a_label_that_comes_and_goes(frame):
    world = World.new(Grid(columns=9, rows=9, first_column=-4, first_row=-4), "plains")
    renderer, camera, edits = MapRenderer(Scene(world)), looking(21), Transaction()
    before = frame(renderer, camera)
    assert not np.array_equal(before, frame(Scene(world, numbers=False), camera))
    edits.apply(world.labels.put(1, Label(text="i", hex=ORIGIN, offset=(0, -0.6))))
    renderer.invalidate(edits.take_changes())
    labelled = settled(frame, renderer, camera)
    assert np.array_equal(labelled, frame(Scene(world), camera))
    x, y = map(round, camera.to_screen(0, -0.55))
    its_number = np.s_[y - 6 : y + 6, x - 12 : x + 12]
    unnumbered = frame(Scene(world, numbers=False), camera)
    assert np.array_equal(labelled[its_number], unnumbered[its_number])
    edits.reverse()
    renderer.invalidate(edits.take_changes())
    assert np.array_equal(settled(frame, renderer, camera), before)
