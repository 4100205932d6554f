"""Each tabletop's grid is laid out here from the printed settings alone, as that program would."""

import math
import re
from itertools import product

import numpy as np
import pytest
from PIL import Image

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options
from hexdesk.export.raster.tabletop import tabletop_plan
from hexdesk.grid.grid import Area, Grid
from hexdesk.render.scene import Scene
from hexdesk.world.world import World

pytestmark = pytest.mark.usefixtures("qapp")
ROOT3 = math.sqrt(3)


def numbers(text):
    return [float(number) for number in re.findall(r"[\d.]+", text)]


def foundry(settings, picture, i, j):
    """Lines are counted from 1, and those of the type's parity are pulled back by half a hex."""
    assert numbers(settings["Scene dimensions"]) == list(picture.size)
    (size,), kind = numbers(settings["Grid size"]), settings["Grid type"]
    pulled = (i + 1) % 2 == kind.endswith("Odd")
    across, along = (0.75 * i + 0.5) * size * 2 / ROOT3, (j + (0 if pulled else 0.5)) * size
    return ((across, along) if "Columns" in kind else (along, across)), size


def roll20(settings, picture, i, j):
    """Hexes are 70 page pixels across the flats, and odd lines are pushed on by half of one."""
    width, height = numbers(settings["Picture dimensions"])
    assert np.all(np.array(numbers(settings["Page size"])) >= (width, height))
    across, along = 70 / ROOT3 + i * 70 * ROOT3 / 2, 35 + (j + i % 2 / 2) * 70
    x, y = (across, along) if settings["Grid type"] == "Hex (H)" else (along, across)
    return (x * picture.width / width, y * picture.height / height), 70 * picture.width / width


def owlbear(settings, picture, i, j):
    """Axial hexes around the origin, all moved back by half a side."""
    flat = settings["Grid type"] == "Hex Horizontal"
    size = (
        picture.height / int(settings["Rows"]) if flat else picture.width / int(settings["Columns"])
    )
    assert [size] == numbers(settings["Cell size"])
    side, q, r = size / ROOT3, i + 1, j - i // 2
    across, along = side * 1.5 * q - side / 2, side * ROOT3 * (q / 2 + r)
    return ((across, along) if flat else (along, across)), size


def exported(out, world, **options):
    lines = KINDS["tabletop"].write(
        Request(Campaign(world), out, Options(numbers=False, **options))
    )
    return dict(line.split(": ") for line in lines[1:]), Image.open(out).convert("L")


def blank(**layout):
    world = World.new(Grid(columns=9, rows=9, **layout))
    world.settings = world.settings.but(style="ink")
    return world


@pytest.mark.parametrize("program", [foundry, roll20, owlbear])
@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize(
    ("shifted", "area"), [("even", None), ("odd", None), ("even", Area(2, 2, 9, 9))]
)
def test_the_tabletops_edges_fall_on_ours(tmp_path, program, orientation, shifted, area):
    world = blank(orientation=orientation, shifted=shifted)
    options = {"tabletop": program.__name__, "hex_size": 67, "area": area}
    settings, picture = exported(tmp_path / "map.png", world, **options)
    darkness = 255 - np.asarray(picture, float)
    offsets = np.linspace(-5, 5, 41)
    for i, j, edge in product((1, 2, 6), (2, 6), range(6)):
        (x, y), size = program(settings, picture, i, j)
        angle = math.radians(60 * edge + 30 * (orientation == "flat"))
        reach = size / 2 + offsets
        crossing = darkness[
            (y + reach * math.sin(angle)).astype(int), (x + reach * math.cos(angle)).astype(int)
        ]
        assert abs(np.average(offsets, weights=crossing)) < 1


@pytest.mark.parametrize(
    ("orientation", "shifted"), list(product(("flat", "pointy"), ("even", "odd")))
)
def test_no_hex_is_cut_off(orientation, shifted):
    world = blank(orientation=orientation, shifted=shifted)
    spare = np.subtract(tabletop_plan(Scene(world), Options()).box, world.grid.box()) * (
        -1,
        -1,
        1,
        1,
    )
    assert np.all((spare > -1e-9) & (spare < 1))


def test_the_grid_can_be_left_out(tmp_path):
    _, picture = exported(tmp_path / "map.png", blank(), hex_size=40, grid=False)
    assert np.all(np.asarray(picture)[60:200, 60:200] == 255)


def test_sizes_keep_within_what_a_tabletop_shows():
    def plan(side, **options):
        return tabletop_plan(Scene(World.new(Grid(columns=side, rows=side))), Options(**options))

    assert 8000 < plan(150).height <= 8192
    assert plan(600).scale * ROOT3 == pytest.approx(20)
    with pytest.raises(Refusal, match="choose a part"):
        plan(1000)
    with pytest.raises(Refusal, match="smaller hexes"):
        plan(150, hex_size=200)
    with pytest.raises(Refusal, match="20 pixels or more"):
        plan(5, hex_size=10)
