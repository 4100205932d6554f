import cmath
import math
import random
from typing import get_args

import pytest
from PySide6.QtGui import QImage, QPainter

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import DIRECTIONS, line
from hexdesk.render.annotations.layer import AnnotationLayer
from hexdesk.render.annotations.path_names import PathNameTable, path_name_source
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.world.changes import Transaction
from hexdesk.world.path_kinds import kind_fields, new_kind
from hexdesk.world.things import Label, LinePattern, Path
from tests.support import HOME, NE, SW, add, away, even_world, random_run

NAME = "Long Water"


def camera(world, zoom=30):
    return Camera(*world.grid.centre(*HOME), zoom, 700, 700)


def with_path(direction=NE, reach=6, **fields):
    world, end = even_world(), away(*[direction] * reach)
    hexes = line(HOME.minus(end.minus(HOME)), end)
    add(world.paths, Path(**{"kind": "river", "lettered": True, **fields}, hexes=hexes, name=NAME))
    return world


def names(world, zoom=30, **options):
    """Each one's style, and its middle in map units from HOME."""
    view = Window.of(camera(world, zoom))
    placed = AnnotationLayer(SceneReader(Scene(world, **options))).placed(view)
    return [(item.style, (at - 350 - 350j) / zoom) for item, at in placed if item.text == NAME]


def picture(renderer, zoom=30):
    image = QImage(700, 700, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.paint(painter, camera(renderer.scene.world, zoom))
    return image


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_name_lies_just_above_its_line_and_never_upside_down(direction):
    world = with_path(direction)
    ((style, middle),) = names(world)
    heading = cmath.rect(1, math.radians(style.angle))
    assert abs((heading / cmath.rect(1, world.grid.angle(direction))).imag) < 0.02
    assert heading.real > -0.02
    assert -0.6 < (middle / heading).imag < -0.25


def test_a_name_bends_with_its_line():
    world = even_world()
    arch = [away(SW), HOME, away(DIRECTIONS[1])]
    add(world.paths, Path(kind="road", hexes=arch, name=NAME, lettered=True))
    ((style, _),) = names(world)
    assert style.curve > 30


def test_a_name_makes_way_for_other_text_and_is_still_written_once():
    world = with_path()
    ((_, usual),) = names(world)
    add(world.labels, Label(text="Ford\nof the\nKings", hex=HOME))
    ((_, moved),) = names(world)
    assert abs(moved - usual) > 1.5


def test_when_a_name_is_left_out():
    assert not names(with_path(lettered=False))
    assert not names(with_path(), zoom=5)
    assert not names(with_path(reach=1), zoom=10)
    assert names(with_path(gm_only=True))
    for layer in ("names", "paths", "gm_only"):
        assert not names(with_path(gm_only=True), hidden=frozenset({layer}))


def test_an_edited_picture_is_that_of_a_fresh_renderer():
    world, own = with_path(), new_kind("Wall")
    renderer = MapRenderer(Scene(world))
    pictures = [picture(renderer)]
    for fields in ({"name": "Short Cut"}, kind_fields(own), {"lettered": False}):
        edits = Transaction()
        edits.apply(world.paths.put(1, world.paths[1].but(**fields)))
        renderer.invalidate(edits.take_changes())
        assert picture(renderer) == picture(MapRenderer(Scene(world))) != pictures[-1]
        pictures.append(picture(renderer))


def test_each_look_of_a_kind_shows_and_its_rules_do_not():
    def drawn(zoom=30, style="atlas", **fields):
        world = with_path(reach=2, lettered=False, **kind_fields(new_kind("Line").but(**fields)))
        world.settings = world.settings.but(style=style)
        image = picture(MapRenderer(Scene(world)), zoom)
        return bytes(image.constBits())

    looks = [{"line": at} for at in get_args(LinePattern)] + [{"width": 2}, {"colour": "#ff0000"}]
    assert len({drawn(**look) for look in looks}) == len(looks)
    for zoom in (2, 30):
        assert (
            drawn(zoom) == drawn(zoom, counts_as="river", along=3) != drawn(zoom, colour="#ff0000")
        )
    assert drawn(style="ink") == drawn(style="ink", colour="#ff0000")


@pytest.mark.parametrize("seed", range(6))
def test_a_name_is_offered_to_every_box_that_it_reaches(seed):
    rng, world = random.Random(seed), even_world()
    for name in ("W", "Ash", "W" * 30, "The Long and Winding Way " * 4):
        hexes = random_run(rng, world.grid, HOME)
        add(world.paths, Path(kind="canyon", hexes=hexes, name=name, lettered=True))
    zoom = rng.choice((20, 60, 300))
    near = path_name_source(PathNameTable(Scene(world)), zoom, lambda item: item)
    items = list(near(Box(-1e6, -1e6, 1e6, 1e6)))
    assert items
    for item in items:
        for x, y in ((item.left, item.top), (item.right, item.bottom)):
            assert item in near(Box(x, y, x, y))
