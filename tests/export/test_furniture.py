import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from hexdesk.campaign.campaign import Campaign
from hexdesk.export.catalogue import scene_of
from hexdesk.export.extent import map_box
from hexdesk.export.furniture.legend import legend_of
from hexdesk.export.job import Options, Version
from hexdesk.export.raster.picture import miniature, picture_plan
from hexdesk.grid.grid import Area, Grid
from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.scene import Scene
from hexdesk.world.things import Backdrop, Path, Site
from hexdesk.world.world import Layer, World, numbered
from tests.support import TERRAIN_IDS

pytestmark = pytest.mark.usefixtures("qapp")
GRID = Grid(columns=12, rows=9)


@pytest.fixture
def world():
    """Plains with a city and a road in the west; a swamp, a secret cave and a river in the east."""
    plains = World.new(GRID, "plains")
    plains.layers[Layer.TERRAIN][:, 8:] = TERRAIN_IDS["swamp"]
    sites = [
        Site(hex=GRID.hex(2, 2), kind="city"),
        Site(hex=GRID.hex(11, 2), kind="cave", visibility="secret"),
    ]
    paths = [
        Path(kind=kind, hexes=(GRID.hex(column, 4), GRID.hex(column, 5)))
        for kind, column in (("road", 2), ("river", 11))
    ]
    return World(
        GRID, plains.terrains, layers=plains.layers, sites=numbered(sites), paths=numbered(paths)
    )


def names(scene, area=None, zoom=30):
    return ", ".join(entry.name for entry in legend_of(scene, map_box(scene, area), zoom))


def test_the_legend_lists_only_what_is_shown(world):
    scene = Scene(world)
    assert names(scene) == "Plains, Swamp, River, Road, Cave, City, Hidden or secret"
    assert names(scene, Area(1, 1, 6, 9)) == "Plains, Road, City"
    assert names(scene, zoom=4) == "Plains, Swamp, River, Road, City"
    assert names(replace(scene, hidden=frozenset({"paths", "gm_only"}))) == "Plains, Swamp, City"
    assert names(scene_of(Campaign(world), Version.PLAYERS)) == ""


def test_terrain_under_a_picture_is_not_listed(world):
    Image.new("RGB", (9, 9), "green").save(stream := io.BytesIO(), "PNG")
    picture, box = world.add_picture(stream.getvalue()), GRID.box(Area(1, 1, 8, 9))
    world.settings = world.settings.but(backdrop=Backdrop(picture=picture, box=box))
    assert names(Scene(world)).startswith("Swamp, River")


@pytest.mark.parametrize(
    ("columns", "hex_size", "hexes"), [(12, 100, 1), (60, 30, 5), (400, 5, 20)]
)
def test_the_scale_bar_spans_a_round_number_of_hexes(columns, hex_size, hexes):
    world = World.new(Grid(columns=columns, rows=2))
    world.settings = world.settings.but(style="ink")
    plan = picture_plan(Scene(world), Options(hex_size=hex_size, scale=True))
    image = miniature(Scene(world), plan, 10_000)
    below = as_pixels(image)[plan.on_map.bottom() + plan.on_map.left() :]  # and below the frame
    inked = below & 255 < 160
    bar = np.flatnonzero(inked[inked.sum(axis=1).argmax()])
    assert np.ptp(bar) == pytest.approx(hexes * hex_size * 3**0.5 / 2, abs=3)


def test_a_legend_of_thousands_stays_small():
    world = World.new(Grid(columns=50, rows=40))
    terrains = numbered(world.terrains[1].but(name=f"{at} {'long ' * 99}") for at in range(2000))
    layer = np.arange(1, 2001, dtype="<u2").reshape(40, 50)
    scene = Scene(World(world.grid, terrains, layers={Layer.TERRAIN: layer}))
    plan = picture_plan(scene, Options(legend=True))
    assert plan.on_map.height() < plan.height < 3 * plan.on_map.height()
