"""After a change that is meant, delete the pictures beside this file: the test draws new ones."""

from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.campaign.vista import Landmark, Perch, vista_of
from hexdesk.grid.hexes import Hex
from hexdesk.render.graphics.canvas import OPAQUE, as_pixels
from hexdesk.render.landscape.buildings import BUILDINGS
from hexdesk.render.landscape.covers import cover_of
from hexdesk.render.landscape.frame import view_picture
from hexdesk.render.landscape.land import SeenLand
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.masonry import Mason
from hexdesk.render.landscape.names import Plates, place_names
from hexdesk.render.landscape.panorama import STRIPS, LandscapePainter
from hexdesk.render.landscape.plants import PLANT_REACH, SHAPES, USUAL_REACH
from hexdesk.render.landscape.relief import PolarGround
from hexdesk.render.landscape.standing import WIDEST
from hexdesk.render.style.loading import ATLAS
from hexdesk.rules.ambience import Ambience, Light
from hexdesk.rules.weather import Air, WeatherLook
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.things import Terrain
from tests.support import HOME, NW, SE, N, S, away, even_world, hexy
from tests.vistas import hilltop

pytestmark = pytest.mark.usefixtures("qapp")
NIGHT = Ambience(23, Light.NIGHT, 1, 0.5, (0.3,))
DUSK = Ambience(18, Light.DUSK, 0.22, 1, season="autumn")
STORM = Ambience(weather=WeatherLook(Air.STORM, 0.9, 1, 0.8))
SNOW = Ambience(season="winter", weather=WeatherLook(Air.SNOW, 0.5, 0.8, 0.4, frost=True))


def level(look):
    world = even_world(look)
    trip = hexy(world)
    trip.path("road", away(S), HOME, away(N))
    trip.path("river", away(NW), HOME, away(SE))
    trip(f"put {world.grid.number(HOME)}")
    return vista_of(trip.campaign)


PICTURES = {
    "hilltop": lambda: replace(vista_of(hilltop()), ambience=Ambience()),
    "parchment": lambda: replace(vista_of(hilltop(style="parchment")), ambience=DUSK),
    "ink": lambda: replace(vista_of(hilltop(style="ink")), ambience=Ambience()),
    "camp": lambda: replace(level("woodland"), ambience=NIGHT),
    "storm-at-sea": lambda: replace(level("sea"), ambience=STORM),
    "tower-in-snow": lambda: replace(vista_of(hilltop()), ambience=SNOW, perch=Perch.TOWER),
}


def channels(image):
    return as_pixels(image).copy().view(np.uint8).reshape(image.height(), -1, 4)[..., 2::-1]


@pytest.mark.parametrize("name", PICTURES)
def test_it_matches_its_reference_picture(name):
    """Without lettering, which each system draws differently."""
    vista = PICTURES[name]()
    landscape, first = LandscapePainter(vista, 360), vista.facing * STRIPS // 360 - 4
    drawn = np.hstack([channels(landscape.strip((first + at) % STRIPS)) for at in range(8)])
    picture, file = Image.fromarray(drawn).reduce(2), Path(__file__).with_name(f"{name}.png")
    if not file.exists():
        picture.save(file, optimize=True)
        pytest.fail(f"{file} is new: look at it")
    with Image.open(file) as reference:
        difference = np.asarray(picture.reduce(4), float) - np.asarray(reference.reduce(4), float)
    assert np.abs(difference).max() < 14
    assert np.abs(difference).mean() < 1


def test_strips_meet_without_a_seam_in_whatever_order():
    vista = vista_of(hilltop())
    one, other = LandscapePainter(vista, 270), LandscapePainter(vista, 270)
    strips = [channels(one.strip(at)) for at in range(STRIPS)]
    assert all((channels(other.strip(at)) == strips[at]).all() for at in (5, 0, 23))
    whole = np.hstack(strips).astype(float)
    steps = np.abs(whole - np.roll(whole, 1, axis=1)).mean(axis=(0, 2))
    assert steps[:: strips[0].shape[1]].mean() < 1.2 * steps.mean()
    assert steps[0] < 2.5 * steps.mean()


@pytest.mark.parametrize("seed", range(4))
def test_no_hill_hides_a_hex_that_the_rules_show(seed):
    vista = vista_of(hilltop(seed))
    land = SeenLand(vista, 5760, 1080)
    ground = PolarGround(land, Lighting(vista.ambience))
    assert len(ground.mounds) > 10
    around = np.append(0, np.outer((0.3, 0.6), np.exp(1j * np.arange(8) * np.pi / 4)))
    cell = ground.cell(land.centres[1:, None] + around)
    assert (ground.rows[cell] <= ground.skyline[cell] + 0.5).any(axis=1).all()


def test_names_keep_clear_of_each_other():
    crowd = [Landmark(Hex(at % 3, -3), at % 7, "keep", f"Keep number {at}") for at in range(14)]
    landscape = LandscapePainter(replace(vista_of(hilltop()), landmarks=tuple(crowd)), 1080)
    placed = [
        at._replace(foot=(at.foot.real + 960) % 5760 + 1j * at.foot.imag)
        for at in landscape.landmarks
    ]
    image, room = QImage(8, 8, OPAQUE), QRectF(0, 60, 1920, 1000)
    with QPainter(image) as painter:
        areas = [area for _, _, area in place_names(Plates(painter, ATLAS), room, placed, [])]
    assert len(areas) >= 10
    assert all(map(room.contains, areas))
    assert not any(one.intersects(other) for one, other in combinations(areas, 2))


def test_every_terrain_and_building_has_its_shapes():
    own = Terrain(name="Glass", colour="#a070e0", look="none")
    for terrain in (*stock_terrains().values(), own):
        for ambience in (Ambience(), DUSK, SNOW):
            cover = cover_of(terrain, ambience)
            assert {at.shape for at in cover.stands + cover.under} <= SHAPES.keys()
    assert (
        cover_of(own, Ambience()).ground[1]
        != cover_of(own.but(colour="#e07070"), Ambience()).ground[1]
    )
    assert BUILDINGS.keys() <= site_kinds().keys()
    figures = [(kind, build(Mason(True, False)), WIDEST) for kind, (_, build) in BUILDINGS.items()]
    for (shape, grow), seed in product(SHAPES.items(), range(12)):
        figure = grow(np.random.default_rng(seed), np.ones(3), False)
        figures.append((shape, figure, PLANT_REACH.get(shape, USUAL_REACH)))
    for name, figure, reach in figures:
        points = np.concatenate([facet.polygons.ravel() for facet in figure])
        assert np.abs(points.real).max() < reach, f"a strip would cut off a {name}"
        assert 0.6 < points.imag.max() < 1.5, name


def test_a_kind_with_no_shape_gets_a_banner():
    vista = level("plains")
    pictures = [
        view_picture(replace(vista, landmarks=(Landmark(Hex(0, -1), 0, kind, ""),)), 0, 480, 270)
        for kind in ("dragon", "web")
    ]
    assert pictures[0] != pictures[1]
