"""Names that the GM has placed, and the fonts, colours and spacing of all text."""

import random
from itertools import product

import pytest

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.render.annotations.layer import AnnotationLayer
from hexdesk.render.annotations.lettered import name_middle, name_offset
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import TextStyle
from hexdesk.world.things import Label, Lettering, Region, Site
from hexdesk.world.world import layer_of
from tests.render.annotations.test_placement import GRID, crowded, sprites, with_things
from tests.support import add

pytestmark = pytest.mark.usefixtures("qapp")


def texts(world, zoom=32, **switches):
    layer = AnnotationLayer(SceneReader(Scene(world, **switches)))
    return layer.texts_in(Box(-40, -40, 40, 40), zoom)


def with_region(world, **fields):
    region = Region(name="Vale", **fields)
    world.layers[layer_of(region)][15:25, 15:25] = add(world.regions, region)
    return world


@pytest.mark.parametrize("placed", [False, True])
def test_every_kind_of_text_takes_a_font_a_colour_and_spacing(placed):
    looks = {"font": "sans bold", "colour": "#aa0000", "spacing": 0.5}
    lettering = Lettering(offset=(0, 2) if placed else None, **looks)
    site = Site(hex=Hex(-9, 0), name="Mill", lettering=lettering)
    world = with_things([site], [Label(hex=Hex(9, 0), text="Fen", **looks)])
    with_region(with_region(world, lettering=lettering), colour="#00ff00", lettering=lettering)
    styles = [(at.style.face, at.style.ink, at.style.spacing) for at in texts(world)]
    assert styles == [(Face.SANS, "#aa0000", 0.5)] * 4


def test_spacing_lies_between_letters_and_spares_joined_scripts():
    plain = TextStyle(Face.PLACE, 20, "#000000")
    wider = plain._replace(spacing=1).ems("Moon") - plain.ems("Moon")
    assert wider == pytest.approx(3, abs=0.02)
    (arabic,) = texts(with_things(labels=[Label(hex=ORIGIN, text="بحر", spacing=1)]))
    assert arabic.style.spacing == 0


def test_coloured_text_can_be_read_and_is_still_told_as_gm_only():
    label = Label(hex=ORIGIN, text="Trap", colour="#ffffff", gm_only=True)
    (written,) = texts(world := with_things(labels=[label]))
    assert (written.text, written.style.halo_colour) == ("[Trap]", Scene(world).style.ink)


@pytest.mark.parametrize("zoom", [12, 32, 90])
def test_a_sites_name_keeps_its_gap_when_the_site_is_moved_or_renamed(zoom):
    site, gaps = Site(hex=ORIGIN, name="Ash", kind="town", lettering=Lettering(offset=(1, 0))), []
    for each in (site, site.but(hex=Hex(3, 2), name="Ashington Cross")):
        (at,) = texts(with_things([each]), zoom)
        apart = (at.middle - complex(*GRID.centre(*each.hex))) * zoom
        gaps.append(apart - at.style.ems(at.text).real * at.style.px / 2)
    assert gaps[0] == pytest.approx(gaps[1]) and gaps[0].real > 20


def test_an_offset_can_be_found_for_any_middle():
    rng, style = random.Random(1), TextStyle(Face.PLACE, 16, "#000000", angle=20)
    for _ in range(100):
        middle = complex(rng.uniform(-90, 90), rng.uniform(-60, 60))
        offset = name_offset(middle, "Millbrook", style, 30)
        assert name_middle(offset, "Millbrook", style, 30) == pytest.approx(middle)


@pytest.mark.parametrize("scale", [13.4, 32])
def test_other_text_makes_way_for_placed_names(scale):
    world = with_region(crowded(), lettering=Lettering(offset=(1, -3), size=2, curve=60))
    add(world.sites, Site(hex=ORIGIN, name="Mine", kind="town", lettering=Lettering(offset=(2, 2))))
    drawn = [at for at in sprites(world, Camera(0, 0, scale, 700, 500)) if at.item.style]
    placed, others = ([at for at in drawn if at.item.placed is so] for so in (True, False))
    assert sorted(at.item.text for at in placed) == ["Mine", "Vale"] and len(others) > 10
    for one, other in product(placed, others):
        room = one.item.half + other.item.half - (1 + 1j)  # less the rounding
        for ours, theirs in product(one.item.parts, other.item.parts):
            gap = complex(one.x - other.x, one.y - other.y) + ours - theirs
            assert abs(gap.real) >= room.real or abs(gap.imag) >= room.imag


def test_a_name_shows_when_its_site_is_far_out_of_view():
    site = Site(hex=ORIGIN, name="Far", lettering=Lettering(offset=(12, 0), size=3))
    drawn = sprites(with_things([site]), Camera(12.5, 0, 100, 200, 200))
    assert [at.item.text for at in drawn] == ["Far"]


def test_a_huge_name_hides_no_sites_name_and_lies_beneath_it():
    world = with_things([Site(hex=ORIGIN, name="Mill")])
    with_region(world, lettering=Lettering(offset=(0, 0), size=12))
    assert [at.text for at in texts(world)] == ["Mill", "Vale"]


def test_a_regions_name_is_automatic_off_the_map_and_lasts_as_long_as_that_would():
    automatic = texts(with_region(with_things()))[0]
    cropped = texts(with_region(with_things(), lettering=Lettering(offset=(99, 0), size=3)))[0]
    assert cropped[1:] == automatic[1:]
    small = with_region(with_things(), lettering=Lettering(offset=(1, 1), size=0.5))
    assert [at.middle for at in texts(small, 8)] == [pytest.approx(1 + 1j)]
