import base64
import io
import json
import os
import re
import zlib
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.files.source import Source
from hexdesk.formats.registry import import_map
from hexdesk.formats.tiled.build import read_map
from hexdesk.formats.tiled.stacks import MOST_MIXTURES
from hexdesk.world.things import PathKind, Visibility
from hexdesk.world.world import Layer
from tests.formats.tiled_maps import (
    BLUE,
    GOLD,
    GREEN,
    LAND,
    PACKERS,
    RED,
    encoded,
    layer,
    needs_tiled,
    objects,
    rasterized,
    tmj,
    tmx,
    write_land,
)
from tests.support import fingerprint

CELLS = [1, 2, 0, 4, 2, 1]
NAMES = [["Pine forest", "land#1", None], ["land#3", "land#1", "Pine forest"]]


@pytest.fixture(autouse=True)
def land(tmp_path):
    write_land(tmp_path)


def at(world, column, row):
    return world.grid.hex(world.grid.first_column + column, world.grid.first_row + row)


def names(world):
    terrains = ([world.terrains.get(key) for key in row] for row in world.layers[Layer.TERRAIN])
    return [[terrain and terrain.name for terrain in row] for row in terrains]


def art_colour(world, column, row, x=0, y=0):
    """What a hex's art shows at a point, in map units from its centre."""
    art, (width, height) = world.terrain_at(at(world, column, row)).art, world.grid.hex_size
    image = Image.open(io.BytesIO(world.pictures[art.pictures[0]]))
    scale = image.width / (art.width * width)
    foot = (0.5 + art.drop) * height
    return image.getpixel((image.width / 2 + x * scale, image.height + (y - foot) * scale))[:3]


def everything_revealed(world):
    campaign = Campaign(world)
    campaign.edit("reveal", fog.reveal_hexes(campaign, np.arange(world.layers[Layer.TERRAIN].size)))
    return campaign


ENCODINGS = {
    "csv": tmx(layer(CELLS)),
    "loose elements": tmx(
        layer((), "<data>" + "".join(f"\n <tile gid='{n}'></tile>" for n in CELLS) + "\n</data>")
    ),
    "short elements": tmx(
        layer(
            (),
            "<data>"
            + "".join(f'<tile gid="{n}" />' if n else "<tile/>" for n in CELLS)
            + "</data>",
        )
    ),
    "elements": tmx(layer((), "<data>" + "".join(f'<tile gid="{n}"/>' for n in CELLS) + "</data>")),
    "list": tmj({"data": CELLS}),
    "decimals": tmj({"data": [float(number) for number in CELLS]}),
    "utf-16": tmx(layer(CELLS)).encode("utf-16"),
    "marked": tmj({"data": CELLS}).encode("utf-8-sig"),
}
for packing in PACKERS:
    text = encoded(CELLS, packing)
    data = f'<data encoding="base64" compression="{packing}">\n  {text}\n</data>'
    ENCODINGS[f"xml {packing}"] = tmx(layer((), data))
    ENCODINGS[f"json {packing}"] = tmj({"data": text, "encoding": "base64", "compression": packing})


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_map(load, encoding):
    world, _ = load(ENCODINGS[encoding])
    assert names(world) == NAMES
    assert [art_colour(world, column, 0) for column in (0, 1)] == [GREEN, BLUE]


def test_terrains_get_a_look_from_their_words_or_colours(load):
    world, report = load(tmx(layer(CELLS)))
    assert [world.terrain_at(at(world, n, 0)).look for n in (0, 1)] == ["conifers", "sea"]
    assert "guessed from their colours (2)" in report


def test_names_come_from_class_property_or_picture(load, tmp_path):
    Image.new("RGB", (32, 28), GOLD).save(tmp_path / "high dunes.png")
    stream = io.BytesIO()
    Image.new("RGB", (32, 28), RED).save(stream, "PNG")
    tileset = f"""<tileset firstgid="5" name="bits" tilewidth="32" tileheight="28">
     <tile id="1"><image source="high dunes.png"/></tile>
     <tile id="7"><properties><property name="Type" value="Bog"/></properties></tile>
     <tile id="9"><properties><property name="biome" type="class"><properties>
      <property name="type" value="Mountain"/></properties></property></properties></tile>
     <tile id="10"><image format="png"><data encoding="base64">
      {base64.b64encode(stream.getvalue()).decode()}</data></image></tile></tileset>"""
    world, _ = load(tmx(layer([6, 12, 14, 15, 1, 0]), tileset=tileset + LAND))
    assert names(world) == [["high dunes", "Bog", "bits#9"], ["bits#10", "Pine forest", None]]
    assert world.terrain_at(at(world, 2, 0)).height == 300
    assert [art_colour(world, 0, row) for row in (0, 1)] == [GOLD, RED]


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
def test_an_infinite_map_is_cropped_and_keeps_its_shift(load, axis, index):
    chunks = """<data encoding="csv"><chunk x="-4" y="-4" width="2" height="2">0,0,0,1</chunk>
     <chunk x="0" y="-2" width="2" height="2">2,0,0,0</chunk></data>"""
    empty = layer((), '<data encoding="csv"/>')
    text = tmx(layer((), chunks), empty, infinite=1, staggeraxis=axis, staggerindex=index)
    world, _ = load(text)
    assert names(world) == [["Pine forest", None, None, None], [None, None, None, "land#1"]]
    # The first line is Tiled's -3, which is odd.
    first, second = (world.grid.centre(*at(world, *place)) for place in ((0, 0), (1, 1)))
    gap = second[axis == "x"] - first[axis == "x"]
    assert gap == pytest.approx(3**0.5 * (0.5 if index == "odd" else 1.5))


@needs_tiled
@pytest.mark.parametrize("index", ["odd", "even"])
def test_turned_tinted_and_stacked_tiles_look_as_in_tiled(load, tmp_path, index):
    size = {"width": 8, "height": 2}
    turned = [4 | bits << 28 for bits in range(16)]
    upper = layer([3, 0, 0] * 5 + [3], opacity=0.5, tintcolor="#80ffff", **size)
    world, _ = load(tmx(layer(turned, **size), upper, staggerindex=index, **size), "map.tmx")
    picture = rasterized(tmp_path / "map.tmx")
    for row, column in np.ndindex(2, 8):
        middle = 16 + 24 * column, 14 + 28 * row + 14 * (column % 2 == (index == "odd"))
        for x, y in [(-0.4, -0.4), (0.4, -0.4), (-0.4, 0.4), (0.4, 0.4), (0.12, 0.12)]:
            theirs = picture.getpixel((middle[0] + 16 * x, middle[1] + 16.17 * y))[:3]
            assert art_colour(world, column, row, x, y) == pytest.approx(theirs, abs=45)


def test_stacked_tiles_are_named_after_the_top_one_and_show_the_lower(load, write):
    text = tmx(layer([1, 2, 1, 2, 0, 0]), layer([3, 3, 4, 4, 3, 0]))
    world, _ = load(text)
    assert names(world) == [["Tower", "Tower", "land#3"], ["land#3", "Tower", None]]
    assert [art_colour(world, n, 0, 0.5) for n in (0, 1)] == [GREEN, BLUE]
    assert art_colour(world, 0, 0) == RED
    assert world.terrain_at(at(world, 0, 0)).look == "conifers"
    # What a whole tile covers makes no difference.
    assert world.terrain_at(at(world, 2, 0)) is world.terrain_at(at(world, 0, 1))
    lowest = import_map(write(text), "lowest")
    assert names(lowest.world)[0] == ["Pine forest", "land#1", "Pine forest"]
    assert list(lowest.readings) == ["lowest", "all"]


def test_countless_piles_do_not_make_countless_terrains(tmp_path):
    rng, size = np.random.default_rng(1), {"width": 50, "height": 50}
    lower, upper = rng.integers(1, 41, (2, 2500))
    text = tmx(layer(lower, **size), layer(upper, **size), tileset='<tileset name="m"/>', **size)
    imported = read_map(Source(tmp_path / "a.tmx", text.encode()))
    assert len(imported.world.terrains) < MOST_MIXTURES
    assert [name for row in names(imported.world) for name in row] == [f"m#{n - 1}" for n in upper]
    assert any("piles of tiles" in line for line in imported.skipped)


def test_offsets_move_tiles_and_objects_to_where_they_are_drawn(load):
    inner = layer([2, 0, 2, 0, 0, 0], offsetx=4) + objects('<object x="12" y="14"/>', offsetx=4)
    group = f'<group offsetx="20"><group offsety="14">{inner}</group></group>'
    world, report = load(tmx(layer([1] * 6), group))
    assert names(world)[0] == ["Pine forest", "land#1", "Pine forest"]
    assert world.sites[1].hex == at(world, 1, 0)
    assert "Tiles off the map, on the layers (1)" in report


THINGS = objects(
    """<object id="1" name="Greywatch" type="castle" x="6" y="4" width="20" height="20">
     <properties><property name="description">Two\nlines</property>
      <property name="landmark" type="bool" value="true"/>
      <property name="garrison" type="int" value="40"/></properties></object>""",
    '<object id="2" name="Old mine" x="40" y="47"><point/></object>',
    '<object id="3" gid="3" x="48" y="56" width="32" height="28"/>',
    '<object id="4" name="Turned" x="74" y="4" width="20" height="20" rotation="90"/>',
    '<object id="5" name="Ash River" x="17" y="15"><polyline points="0,0 23,13 47,26"/></object>',
    """<object id="6" x="20" y="18" width="40" height="20">
     <text halign="center" valign="center" pixelsize="6">The Vale</text></object>""",
    """<object id="7" class="note" x="64" y="14"><point/>
     <properties><property name="notes" value="Wolves"/></properties></object>""",
    '<object id="8" name="Far away" x="900" y="14"/>',
)


def test_objects_become_sites_paths_labels_and_notes(load):
    world, report = load(tmx(layer(CELLS), THINGS))
    castle, mine, tower, turned = world.sites.values()
    assert (castle.hex, castle.sextant, castle.kind) == (at(world, 0, 0), None, "castle")
    assert castle.landmark and castle.notes == "Two\nlines\n\n- garrison: 40"
    assert (mine.hex, world.grid.compass(mine.sextant), mine.kind) == (at(world, 1, 1), "N", "mine")
    assert (tower.hex, tower.kind) == (at(world, 2, 1), "tower")
    assert Image.open(io.BytesIO(world.pictures[tower.icon])).size == (8, 8)
    assert turned.hex == at(world, 2, 0)
    (river,), (label,) = world.paths.values(), world.labels.values()
    assert river.kind is PathKind.RIVER
    assert river.hexes == (at(world, 0, 0), at(world, 1, 0), at(world, 2, 1))
    assert (label.text, label.hex, label.offset) == ("The Vale", at(world, 1, 0), (0, 0))
    assert world.key_at(at(world, 2, 0)).notes == "Wolves"
    assert "(1): 'Far away'" in report


@pytest.mark.parametrize(
    "hiding",
    [
        'visible="0">',
        'opacity="0">',
        '><properties><property name="GM_only" type="bool" value="true"/></properties>',
    ],
)
def test_what_is_hidden_changes_nothing_for_players(load, hiding):
    plain, _ = load(tmx(layer(CELLS)))
    group = f"<group {hiding}{layer([3, 0, 3, 0, 0, 4], name='Traps')}{THINGS}</group>"
    world, _ = load(tmx(layer(CELLS), group, objects('<object x="16" y="14" visible="0"/>')))
    assert {site.visibility for site in world.sites.values()} == {Visibility.SECRET}
    assert world.key_at(at(world, 0, 0)).notes == "On the hidden layer 'Traps': Tower"
    one, other = map(everything_revealed, (plain, world))
    assert names(fog.players_view(other).map.world)[1] == NAMES[1]
    assert fingerprint(fog.handout(one)) == fingerprint(fog.handout(other))


def test_tile_sets_in_other_folders_and_the_other_syntax(write, tmp_path):
    (tmp_path / "my maps").mkdir()
    write(LAND.replace('firstgid="1"', ""), "land set.tsx")
    write(json.dumps(json.loads(tmj())["tilesets"][0]), "land.tsj")
    first = tmj({"data": CELLS}, tilesets=[{"firstgid": 1, "source": "../land set.tsx"}])
    second = tmx(layer(CELLS), tileset='<tileset firstgid="1" source="..\\land.tsj"/>')
    for text in (first, second):
        world = import_map(write(text, "my maps/map.json")).world
        assert (names(world), art_colour(world, 1, 0)) == (NAMES, BLUE)


def test_json_from_before_tiled_1_2(load):
    old = {"tiles": {"0": {"type": "Pine forest"}}, "tileproperties": {"1": {"type": "Lake"}}}
    world, _ = load(tmj({"data": CELLS}, tilesets=[json.loads(tmj())["tilesets"][0] | old]))
    assert names(world)[0] == ["Pine forest", "Lake", None]


def test_a_picture_cannot_be_used_without_end(load, monkeypatch):
    monkeypatch.setattr("hexdesk.formats.tiled.files.MAX_PICTURE_PIXELS", 5000)
    assert names(load(tmx(layer(CELLS)))[0]) == NAMES
    with pytest.raises(Refusal, match="tiles in use are too big"):
        load(tmx(layer([4 | bits << 28 for bits in range(16)], width=8), width=8))


def test_a_moved_map_finds_its_pictures_beside_it(load):
    world, _ = load(tmx(layer(CELLS), tileset=LAND.replace("land.png", "C:/Users/ann/land.png")))
    assert art_colour(world, 1, 0) == BLUE


def test_a_colour_can_stand_for_transparency(load):
    keyed = LAND.replace("/>", ' trans="f0c83c"/>', 1)
    world, _ = load(tmx(layer([2] * 6), layer([4] * 6), tileset=keyed))
    assert [art_colour(world, 0, 0, n, n) for n in (-0.4, 0.4)] == [RED, BLUE]


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("gone.png", "were not found"),
        ("folder", "were not found"),
        ("pipe", "were not found"),
        ("map.tmx", "could not be read"),
        ("file:land.png", "are web or network addresses"),
        ("/{folder}/land.png", "are web or network addresses"),
    ],
)
def test_a_map_opens_without_the_files_that_it_may_not_read(load, tmp_path, reference, cause):
    (tmp_path / "folder").mkdir()
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
    reference = reference.format(folder="/" + tmp_path.as_posix().lstrip("/"))
    for tileset, what in [
        (LAND.replace("land.png", reference), "Tile pictures"),
        (f'<tileset firstgid="1" source="{reference}"/>', "Tile sets"),
    ]:
        world, report = load(tmx(layer(CELLS), tileset=tileset), "map.tmx")
        assert f"{what} that {cause}" in report
        assert np.count_nonzero(world.layers[Layer.TERRAIN]) == 5 and not world.pictures


def test_templates_and_image_layers_are_read_only_in_the_maps_folder(write, tmp_path):
    (tmp_path / "maps").mkdir()
    write('<template><object name="Inn" width="32" height="28"/></template>', "inn.tx")

    def parts(up):
        picture = f'<imagelayer name="Scan"><image source="{up}land.png"/></imagelayer>'
        return tmx(picture, objects(f'<object template="{up}inn.tx" x="16" y="14"/>'), tileset="")

    near = import_map(write(parts(""), "map.tmx")).world
    assert (near.sites[1].name, near.sites[1].visibility) == ("Inn", Visibility.ORDINARY)
    left, _, right, _ = near.settings.backdrop.box
    assert (left, right - left) == pytest.approx((near.grid.box().left, 68 / 16))
    far = import_map(write(parts("../"), "maps/map.tmx"))
    assert (far.world.sites[1].name, far.world.sites[1].visibility) == ("", Visibility.SECRET)
    assert not far.world.pictures
    assert "\n".join(far.skipped).count("outside the map's folder") == 2


def packed(data):
    text = base64.b64encode(data).decode()
    return tmx(layer((), f'<data encoding="base64" compression="zlib">{text}</data>'))


FAR_APART = [{"x": x, "y": 0, "width": 1, "height": 1, "data": [1]} for x in (0, 10**9)]
REFUSED = [
    (tmx(orientation="orthogonal"), "not a hex map: it has square tiles"),
    (tmj(orientation="staggered"), "not a hex map: it has diamond tiles"),
    (LAND, "a Tiled tile set"),
    (tmx(layer(CELLS))[:-30], "cut short"),
    (tmj({"data": CELLS})[:-9], "cut short"),
    (tmx(layer(CELLS[:4])), "cut short of its 3 × 2 tiles"),
    (tmx(layer([*CELLS, 1, 1])), "more than its 3 × 2 tiles"),
    (packed(zlib.compress(bytes(10**6))), "more than its 3 × 2 tiles"),
    (packed(zlib.compress(bytes(24))[:-4]), "damaged or cut short"),
    (tmj({"data": [1, 2, 3, 4, 5, 2**40]}), "'Land' is damaged"),
    (tmj({"data": CELLS}, height=None), "no width or no height"),
    (tmx(width=5000), "the limit is 4,096"),
    (tmj({"chunks": FAR_APART}, infinite=True), "the limit is 4,096"),
    (tmx(layer([1], width=4096, height=4096) * 9), "too big once unpacked"),
    (tmx(tilewidth="nan"), "tilewidth"),
    (tmx("<group>" * 500, "</group>" * 500), "nested too deeply"),
    (tmx("<objectgroup>", "<object/>" * 500_001, "</objectgroup>"), "too many objects"),
    (tmj({"type": "objectgroup", "objects": [{}] * 500_001}), "the limit is 500,000"),
    (tmj({"data": CELLS, "properties": {"a": "\ud800"}}), "bad characters"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_refusals_name_the_cause(load, text, cause):
    with pytest.raises(Refusal, match=cause):
        load(text)


def test_samples_match_their_facts(samples):
    listed = json.loads((samples / "FACTS.json").read_text(encoding="utf-8"))["files"]
    maps = {name: facts for name, facts in listed.items() if facts["format"] == "tiled"}
    assert maps
    for name, facts in maps.items():
        world = import_map(samples / name).world
        grid, cells = world.grid, names(world)
        assert (grid.orientation, *grid.shape) == tuple(
            facts[key] for key in ("orientation", "rows", "columns")
        )
        assert not facts["shifted"].startswith(grid.shifted)  # the facts count from 0, we from 1
        assert Counter(name for row in cells for name in row if name) == facts["terrain_counts"]
        assert len(world.sites) == facts["features"]
        for check in facts["spot_checks"]:
            column, row = check["hex"]
            if "terrain" in check:
                assert cells[row][column] == check["terrain"]
            else:
                wanted = re.sub(r"^id \d+$", "", check["point_object"])
                sites = world.sites.at(at(world, column, row)).values()
                assert wanted in [site.name for site in sites]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_map_saved_again_in_a_text_editor(write, encoding):
    text = tmx(layer(CELLS), objects('<object id="1" name="Öl" x="16" y="14"/>'))
    data = text.replace('"1.0"?', '"1.0" encoding="UTF-8"?').encode(encoding)
    assert import_map(write(data, "a.tmx")).world.sites[1].name == "Öl"
