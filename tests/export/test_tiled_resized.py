"""An exported map that was resized in Tiled keeps each hex's secrets and data."""

import base64
import json
import random
import zlib

import numpy as np
import pytest

from hexdesk.export.job import Job, Options
from hexdesk.export.tiled import write_tiled
from hexdesk.formats.registry import import_map
from hexdesk.grid.grid import Area, Grid
from hexdesk.render.scene import Scene
from hexdesk.world.things import HexKey, Label, Path, Region, Site
from hexdesk.world.world import Layer, World
from tests.support import LAYOUTS, add

pytestmark = pytest.mark.usefixtures("qapp")
# Columns and rows added at the left, top, right and bottom.
RESIZES = [
    (0, 0, 2, 1),
    (2, 2, 0, 0),
    (1, 1, 0, 0),
    (-1, -1, 0, 0),
    (3, -1, -3, 1),
    (-2, 0, -1, 0),
]


def busy_world(**layout):
    world = World.new(Grid(columns=7, rows=6, **layout))
    grid, rng = world.grid, np.random.default_rng(5)
    add(world.regions, Region(name="Lair", gm_only=True))
    for layer, top in zip(Layer, (9, 900, 2, 1, 64, 64, 2), strict=True):
        world.layers[layer][:] = rng.integers(0, top, grid.shape)
    for column, row in ((3, 3), (4, 4)):
        place = grid.hex(column, row)
        add(world.sites, Site(hex=place, name="Den", sextant=column, visibility="secret"))
        add(world.labels, Label(hex=place, text="Here", gm_only=True))
        world.set_key(place, HexKey(notes=f"See [[0{row}0{column}]]")).apply()
    add(world.paths, Path(kind="trail", hexes=[grid.hex(3, 3), grid.hex(4, 3)], gm_only=True))
    return world


def exported(world, tmp_path):
    write_tiled(Job(Scene(world), tmp_path / "a.tmj", Options(hex_size=32)))
    return json.loads((tmp_path / "a.tmj").read_bytes())


def cells_of(layer):
    if isinstance(data := layer["data"], str):
        data = np.frombuffer(zlib.decompress(base64.b64decode(data)), "<u4")
    return np.reshape(data, (layer["height"], layer["width"]))


def set_cells(layer, cells):
    layer |= {"encoding": "csv", "data": cells.ravel().tolist()}
    layer["height"], layer["width"] = cells.shape


def corner(content, column, row):
    """Of a cell's box, as Tiled has it."""
    width, height, side = (content[name] for name in ("tilewidth", "tileheight", "hexsidelength"))
    flat = content["staggeraxis"] == "x"
    slipped = (column if flat else row) % 2 == (content["staggerindex"] == "odd")
    if flat:
        return complex(column * (width + side) / 2, (row + slipped / 2) * height)
    return complex((column + slipped / 2) * width, row * (height + side) / 2)


def resize(content, left, top, right, bottom):
    """As Map > Resize Map does in Tiled 1.8."""
    move = corner(content, 0, 0) - corner(content, -left, -top)
    for layer in content["layers"]:
        for thing in layer.get("objects", ()):
            thing["x"], thing["y"] = thing["x"] + move.real, thing["y"] + move.imag
        if layer["type"] == "tilelayer":
            cells = np.pad(cells_of(layer), 9)[9 - top : bottom - 9, 9 - left : right - 9]
            set_cells(layer, cells)
    content["height"], content["width"] = cells.shape


def imported(content, tmp_path, reading=None):
    (tmp_path / "b.tmj").write_text(json.dumps(content))
    return import_map(tmp_path / "b.tmj", reading)


def without(content, *names):
    return content | {"layers": [at for at in content["layers"] if at["name"] not in names]}


def assert_same_hexes(world, again, left, top, right, bottom):
    area = world.grid.area
    area = Area(area.left - left, area.top - top, area.right + right, area.bottom + bottom)
    assert again.grid == Grid.covering(world.grid, area)
    q, r = again.grid.hexes(np.arange(again.grid.rows * again.grid.columns))
    for layer in Layer:
        assert (again.values(layer, q, r) == world.values(layer, q, r)).all(), layer
    for store in ("sites", "labels", "paths", "key", "regions"):
        assert dict(getattr(again, store)) == dict(getattr(world, store))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_everything_stays_with_its_hex(layout, tmp_path):
    world = busy_world(**layout)
    text = json.dumps(exported(world, tmp_path))
    for sides in RESIZES:
        resize(content := json.loads(text), *sides)
        if random.Random(str(sides)).random() < 0.5:
            content = without(content, "GM-only hexes")
        result = imported(content, tmp_path)
        assert_same_hexes(world, result.world, *sides)
        assert ("put back" in str(result.skipped)) == bool(sides[not world.grid.flat] % 2)


def test_also_where_the_gm_has_mended_the_stagger(tmp_path):
    world = busy_world()
    resize(content := exported(world, tmp_path), 1, 0, 0, 0)
    content["staggerindex"] = {"odd": "even", "even": "odd"}[content["staggerindex"]]
    result = imported(content, tmp_path)
    assert_same_hexes(world, result.world, 1, 0, 0, 0)
    assert result.skipped == []


def test_a_new_object_is_in_the_cell_where_tiled_shows_it(tmp_path):
    resize(content := exported(busy_world(), tmp_path), 1, 0, 0, 0)
    for column in (2, 3):
        at = corner(content, column, 1) + 16 + 14j
        content["layers"][-2]["objects"].append({"id": 90 + column, "x": at.real, "y": at.imag})
    again = imported(content, tmp_path).world
    assert [again.grid.number(site.hex) for site in again.sites.values()][2:] == ["0202", "0302"]


def test_gm_only_hexes_can_be_painted_in_tiled(tmp_path):
    content = exported(busy_world(), tmp_path)
    (layer,) = (at for at in content["layers"] if at["name"] == "GM-only hexes")
    set_cells(layer, np.eye(6, 7, dtype=int) * cells_of(layer).max())
    assert (imported(content, tmp_path).world.layers[Layer.GM_ONLY] == np.eye(6, 7)).all()


@pytest.mark.parametrize("damage", ["resized", "garbled"])
def test_where_the_secrets_cannot_be_traced_every_hex_is_one(damage, tmp_path):
    content = without(exported(busy_world(), tmp_path), "GM-only hexes", "Exported rows")
    if damage == "resized":
        resize(content, 2, 0, 0, 0)
    else:
        content["properties"][0]["value"] = "{"
    result = imported(content, tmp_path)
    assert result.world.layers[Layer.GM_ONLY].all() and "every hex" in str(result.skipped)
    assert not imported(content, tmp_path, "ordinary").world.layers[Layer.GM_ONLY].any()


def test_a_saved_grid_past_the_limits_is_damage(tmp_path):
    content = exported(busy_world(), tmp_path)
    saved = json.loads((own := content["properties"][0])["value"])
    saved["grid"]["rows"] = 10**20
    own["value"] = json.dumps(saved)
    assert "hexdesk property is damaged" in "".join(imported(content, tmp_path).skipped)
