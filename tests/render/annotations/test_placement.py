import random
from itertools import combinations

import numpy as np
import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Hex, disc, from_arrays
from hexdesk.render.annotations.layer import AnnotationLayer, draw_annotations
from hexdesk.render.annotations.region_anchors import region_anchors
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import as_pixels, clear_image, painting
from hexdesk.render.markers.badges import draw_party, party_covers_site
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import text_ems, wrapped
from hexdesk.world.changes import Transaction
from hexdesk.world.things import Label, Region, Site
from hexdesk.world.world import Layer, World, numbered

GRID = Grid(columns=41, rows=41, first_column=-20, first_row=-20)


def with_things(sites=(), labels=()):
    return World(GRID, {}, sites=numbered(sites), labels=numbered(labels))


def sprites(world, camera, **switches):
    return AnnotationLayer(SceneReader(Scene(world, **switches))).sprites(Window.of(camera), None)[
        0
    ]


def crowded():
    rng = random.Random(4)

    def place():
        return Hex(rng.randint(-9, 9), rng.randint(-9, 9))

    kinds, sextants = ["city", "village", "cave"], [None, None, *DIRECTIONS]
    sites = [
        Site(
            hex=place(),
            name=" ".join(["Name"] * rng.randint(1, 4)),
            kind=rng.choice(kinds),
            sextant=rng.choice(sextants),
        )
        for _ in range(150)
    ]
    labels = [Label(text="A label", hex=place(), angle=rng.choice([0, 40])) for _ in range(15)]
    return with_things(sites, labels)


@pytest.mark.parametrize("scale", [4, 13.4, 22.5, 53.7])
@pytest.mark.parametrize("for_players", [False, True])
def test_text_touches_no_other_text_and_no_marker(scale, for_players):
    drawn = sprites(crowded(), Camera(0, 0, scale, 900, 700), for_players=for_players)
    assert any(sprite.item.style for sprite in drawn)
    boxes = [
        (sprite.item, complex(sprite.x, sprite.y) + part)
        for sprite in drawn
        for part in sprite.item.parts
    ]
    for (one, here), (other, there) in combinations(boxes, 2):
        if one is not other and (one.style or other.style):
            gap, room = here - there, one.half + other.half - (1 + 1j)  # less the rounding
            assert abs(gap.real) >= room.real or abs(gap.imag) >= room.imag


def test_nothing_moves_while_panning():
    world, camera = crowded(), Camera(0, 0, 32, 600, 400)

    def in_the_overlap(shift):
        return {
            (sprite.item.text, sprite.x - shift, sprite.y)
            for sprite in sprites(world, camera.panned(shift, 0))
            if 0 < sprite.x - shift < 300 and 0 < sprite.y < 400
        }

    assert in_the_overlap(0) == in_the_overlap(288) != set()


@pytest.mark.parametrize("scale", [20, 60, 300])
def test_every_marker_of_a_full_hex_is_visible(scale):
    sites = [Site(hex=ORIGIN, sextant=sextant, kind="city") for sextant in (None, 2, *DIRECTIONS)]
    drawn = sprites(with_things(sites), Camera(0, 0, scale, 900, 700))
    assert len(drawn) == len(sites)  # and, having no names, they have no text
    for one, other in combinations(drawn, 2):
        apart = abs(complex(one.x - other.x, one.y - other.y))
        assert apart >= one.item.half.real + other.item.half.real - 1.5


def test_minor_sites_go_first_when_zooming_out():
    world = with_things([Site(hex=ORIGIN, kind="city"), Site(hex=Hex(9, 0), kind="cave")])
    assert [sprite.item.text for sprite in sprites(world, Camera(0, 0, 5, 900, 700))] == ["city"]


def test_a_label_too_small_to_read_is_left_out():
    labels = [Label(text="Ocean", hex=ORIGIN, size=3), Label(text="Pond", hex=Hex(0, 9))]
    drawn = sprites(with_things(labels=labels), Camera(0, 0, 6, 900, 700))
    assert [sprite.item.text for sprite in drawn] == ["Ocean"]


def test_gm_only_things_are_purple():
    site = Site(hex=ORIGIN, name="Lair", visibility="secret")
    world = with_things([site], [Label(text="Trap", hex=Hex(3, 0), gm_only=True)])
    marker, *texts = (sprite.item for sprite in sprites(world, Camera(0, 0, 40, 900, 700)))
    assert marker.gm_only
    assert [text.style.ink for text in texts] == [GM_ONLY] * 2


@pytest.mark.parametrize(
    "text", ["x" * 100_000, "東京" * 300, "a\n" * 999, "<b>\0\t</b>", "مدينة"], ids=len
)
def test_any_text_is_kept_to_a_small_block(frame, text):
    size = text_ems(wrapped(text, Face.PLACE, 8), Face.PLACE)
    assert size.real < 12 and size.imag < 5
    label = Label(text=text, hex=ORIGIN, size=50, angle=10)
    frame(Scene(with_things([Site(hex=ORIGIN, name=text)], [label])), Camera(0, 0, 80, 200, 200))


def test_a_ring_shaped_region_is_named_on_its_own_hexes():
    world = World(GRID, {}, regions={3: Region(name="Ring"), 4: Region(name="Nowhere")})
    world.layers[Layer.REGION][5:30, 5:30] = 3
    world.layers[Layer.REGION][8:27, 8:27] = 0
    [spot] = region_anchors(world)
    assert world.region_at(GRID.hex_at(spot.point.real, spot.point.imag)).name == "Ring"


@pytest.mark.parametrize("scale", [20, 40, 90])
def test_a_regions_name_finds_room_beside_a_village(scale):
    world = World(GRID, {}, regions={1: Region(name="The Long Vale")})
    world.layers[Layer.REGION][18:23, 16:25] = 1
    [spot] = region_anchors(world)
    middle = GRID.hex_at(spot.point.real, spot.point.imag)
    for key, place in enumerate([middle, middle.step(1), middle.step(4)]):
        Transaction().apply(world.sites.put(key + 1, Site(hex=place, name="Ham", kind="village")))
    camera = Camera(0, 0, scale, 1400, 900)
    [name] = [sprite for sprite in sprites(world, camera) if "Vale" in sprite.item.text]
    assert world.region_at(GRID.hex_at(*camera.to_map(name.x, name.y)))


@pytest.mark.parametrize("scale", [20, 45, 120])
def test_the_party_can_stand_aside_from_a_site(scale):
    camera, image = Camera(0, 0, scale, 400, 400), clear_image(400, 400)
    world = with_things([Site(hex=ORIGIN, kind="city")])
    world.settings = world.settings.but(badges=True)  # whose rim the pin points at
    [badge] = sprites(world, camera, for_players=True)
    with painting(image) as painter:
        draw_party(painter, camera, GRID, ORIGIN, aside=True)
    y, x = np.nonzero(as_pixels(image) >> 24 > 128)
    assert 0.5 < np.hypot(x - badge.x, y - badge.y).min() / badge.item.half.real < 1.2


def inked(drawn, size=(900, 700)):
    image = clear_image(*size)
    with painting(image) as painter:
        draw_annotations(painter, [sprite for sprite in drawn if sprite.item.style])
    return as_pixels(image) >> 24 > 128


@pytest.mark.parametrize("size", [2, 9])  # a sprite, and too large for one
@pytest.mark.parametrize("curve", [90, -90])
def test_a_curved_label_arches_or_sags(curve, size):
    world = with_things(labels=[Label(text="m" * 14, hex=ORIGIN, curve=curve, size=size)])
    rows, columns = np.nonzero(inked(sprites(world, Camera(0, 0, 36, 1800, 900)), (1800, 900)))
    ends = np.abs(columns - 900) > 0.4 * np.ptp(columns)
    assert rows[np.abs(columns - 900) < 20].mean() == pytest.approx(450, abs=3 * size)
    assert (rows[ends].mean() - 450) * np.sign(curve) > 12 * size


@pytest.mark.parametrize("scale", [13.4, 22.5, 53.7])
def test_no_name_lies_under_the_party(scale):
    world, camera = crowded(), Camera(0, 0, scale, 900, 700)
    for place in from_arrays(*disc(1)):
        marker = clear_image(900, 700)
        with painting(marker) as painter:
            draw_party(painter, camera, GRID, place, aside=party_covers_site(world, place))
        drawn = sprites(world, camera, party=place)
        assert not np.any(inked(drawn) & (as_pixels(marker) >> 24 > 128))


@pytest.mark.parametrize("scale", [20, 45, 120])
@pytest.mark.parametrize("sextant", [None, 1, 3])
def test_a_site_keeps_its_name_while_the_party_is_there(scale, sextant):
    world = with_things([Site(hex=ORIGIN, sextant=sextant, name="Lair", kind="cave")])
    drawn = sprites(world, Camera(0, 0, scale, 900, 700), party=ORIGIN)
    assert [sprite.item.text for sprite in drawn] == ["cave", "Lair"]


def test_moving_the_party_equals_a_fresh_picture(frame):
    world, camera = with_things(labels=[Label(text="Here", hex=ORIGIN)]), Camera(0, 0, 22, 200, 200)
    renderer = MapRenderer(Scene(world))
    before = frame(renderer, camera)
    renderer.set_party(ORIGIN)
    assert not np.array_equal(frame(renderer, camera), before)
    assert np.array_equal(frame(renderer, camera), frame(Scene(world, party=ORIGIN), camera))


@pytest.mark.parametrize("scale", [12, 21, 37])
def test_text_stays_inside_a_pictures_frame(scale):
    corners = [GRID.hex(column, row) for column in (-8, 8) for row in (-6, 6)]
    sites = [Site(hex=place, name="Much Binding", kind="city") for place in corners]
    labels = [Label(text="The Long Western Ocean", hex=GRID.hex(-8, 0), curve=40, size=1.2)]
    whole = Window.of(Camera(0, 0, scale, 27 * scale, 24 * scale))
    roomy = Window.of(Camera(0, 0, scale, 1400, 1100))
    drawn = AnnotationLayer(SceneReader(Scene(with_things(sites, labels))), whole).sprites(
        roomy, None
    )[0]
    rows, columns = np.nonzero(inked(drawn, (1400, 1100)))
    assert len(drawn) == 9
    assert np.abs(columns - 700).max() <= whole.width / 2
    assert np.abs(rows - 550).max() <= whole.height / 2
