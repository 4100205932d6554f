"""What is guessed where a file does not say: ground from a colour, and the kind of a line."""

from itertools import product

import pytest
from PIL import Image

from hexdesk.formats.conversion.vocabulary import vocabulary
from tests.formats import writers as w
from tests.formats.tiled_maps import layer, objects, tmx

TEAL, BLUE, RED = "0.5,0.7,0.7,1.0", "0.2,0.3,0.9,1.0", "0.8,0.1,0.1,1.0"


def painted(world):
    return [world.terrains[key] for key in world.terrain_counts()]


def test_no_colour_of_a_tile_gives_height_or_trees(load, tmp_path):
    colours = list(product((20, 90, 160, 240), repeat=3))
    sheet = Image.new("RGB", (32 * len(colours), 28))
    for at, colour in enumerate(colours):
        sheet.paste(colour, (32 * at, 0, 32 * at + 32, 28))
    sheet.save(tmp_path / "a.png")
    tileset = '<tileset firstgid="1" tilewidth="32" tileheight="28"><image source="a.png"/>'
    size = {"width": 8, "height": 8}
    world, _ = load(tmx(layer(range(1, 65), **size), tileset=f"{tileset}</tileset>", **size))
    assert len(painted(world)) == 64
    assert not any(at.height or at.wooded or at.difficult for at in painted(world))


@pytest.mark.parametrize("line", ["{:02}01 {}", "{:02}01 {} gloop", "{:02}01,{}"])
def test_nor_does_the_name_of_a_colour(load, line):
    colours = " ".join(vocabulary().colours.values()).split()
    lines = [line.format(at, colour) for at, colour in enumerate(colours, 1)]
    world, _ = load("\n".join(["hex,terrain"] * ("," in line) + lines))
    assert len(painted(world)) > 10
    assert [at.name for at in painted(world) if at.height or at.wooded] == []


LINES = [
    ("Stone bridge", "Roads", TEAL, "road"),
    ("Stone bridge", "Above Terrain", TEAL, "road"),
    ("", "Roads", RED, "road"),
    ("Red gate", "Roads", RED, "road"),
    ("River Gate", "Main roads", RED, "road"),
    ("River Road", "Above Terrain", BLUE, "road"),
    ("Road to the river", "Above Terrain", BLUE, "road"),
    ("Red River", "Above Terrain", RED, "river"),
    ("river", "Roads", RED, "river"),
    ("trail", "Roads", RED, "trail"),
    ("The Aa", "Rivers", RED, "river"),
    ("", "Roads and rivers", BLUE, "river"),
    ("", "Rivers & Roads", "0.4,0.3,0.1,1.0", "road"),
    ("", "Borders", BLUE, "border"),
    ("", "Above Terrain", BLUE, "river"),
    ("coastline", "Rivers", BLUE, None),
    ("", "Coastlines", BLUE, None),
]


@pytest.mark.parametrize(("tags", "on", "colour", "kind"), LINES)
def test_a_line_is_known_by_its_name_then_its_layer_then_its_colour(load, tags, on, colour, kind):
    line = w.shape(tags, w.centre(0, 1), w.centre(3, 1), mapLayer=on, strokeColor=colour)
    world, _ = load(w.wxx_text(w.tiles(4, 4), shapes=[line]))
    assert [path.kind for path in world.paths.values()] == [kind] * bool(kind)


@pytest.mark.parametrize("name", ["River Road", "Red gate", "Bridge over the river"])
def test_so_is_a_line_in_tiled(load, name):
    line = f'<object name="{name}" x="16" y="14"><polyline points="0,0 0,28"/></object>'
    world, _ = load(tmx(objects(line, name="Roads"), tileset=""))
    assert world.paths[1].kind == "road"
