import io
import json
import random
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

from hexdesk.base.errors import Refusal
from hexdesk.export.job import Job, Options
from hexdesk.export.tiled import write_tiled
from hexdesk.formats.registry import import_map
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.numbers import Numbering
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.players import players_scene, view_with_backdrop
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.world.things import (
    HexKey,
    Label,
    Lettering,
    Path,
    Region,
    Site,
    Terrain,
    TileArt,
    Visibility,
)
from hexdesk.world.world import Layer, World, numbered
from tests.formats.tiled_maps import needs_tiled, rasterized
from tests.support import LAYOUTS, add, adorn, letter, png, random_world, twin_campaigns

pytestmark = pytest.mark.usefixtures("qapp")
COLOURS = ["#c04040", "#40a040", "#4060c0", "#d0c050"]


def export(scene, out, **options):
    scene = Scene(scene) if isinstance(scene, World) else scene
    return write_tiled(Job(scene, out, Options(**{"hex_size": 32} | options)))


def plain_world(**grid):
    terrains = (Terrain(name=colour, colour=colour, look="none") for colour in COLOURS)
    world = World(Grid(columns=6, rows=5, **grid), numbered(terrains))
    world.layers[Layer.TERRAIN][:] = np.random.default_rng(3).integers(1, 5, (5, 6))
    return world


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@needs_tiled
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("area", "name"), [(None, "a.tmx"), (Area(-1, 3, 2, 5), "a.tmj")])
def test_tiled_draws_each_hex_and_site_where_we_do(layout, area, name, tmp_path):
    world = plain_world(first_column=-2, first_row=2, **layout)
    # The GM's own tile is taller than a hex, which changes the size and offset of all tiles.
    tall = np.zeros((40, 20), np.uint32)
    tall[24:34] = 0xFF000000 | int(COLOURS[0][1:], 16)
    art = TileArt(pictures=[world.add_picture(png(tall))], width=0.9)
    world.terrains.put(1, world.terrains[1].but(colour="#000000", art=art)).apply()
    icon = world.add_picture(png(np.full((4, 4), 0xFFFF00FF, np.uint32)))
    site = Site(hex=world.grid.hex(1, 4), sextant=2, icon=icon)
    add(world.sites, site)
    export(world, tmp_path / name, area=area, hex_size=60)

    picture, grid = rasterized(tmp_path / name), Grid.covering(world.grid, area or world.grid.area)
    left, top, right, bottom = grid.box()

    def colour(x, y):
        across, down = (x - left) / (right - left), (y - top) / (bottom - top)
        return picture.getpixel((across * picture.width, down * picture.height))[:3]

    for row, column in np.ndindex(grid.shape):
        place = grid.hex(grid.first_column + column, grid.first_row + row)
        wanted = ImageColor.getrgb(world.terrain_at(place).name)
        assert colour(*grid.centre(*place)) == pytest.approx(wanted, abs=3)
    assert colour(*grid.spot(site.hex, site.sextant)) == (255, 0, 255)


@pytest.mark.parametrize("seed", range(6))
def test_a_map_imports_again_unchanged(seed, tmp_path):
    rng = random.Random(seed)
    world = random_world(rng)
    adorn(rng, world)
    letter(rng, world)
    world.grid = world.grid.but(numbering=Numbering(style="C4", row_shift=seed))
    place, words = world.grid.hex(*world.grid.area[:2]), 'Å <b>&amp;</b> "x"\n\n[1] y'
    add(world.sites, Site(hex=place, name=words, notes=words, hook="[1]", player_text="true"))
    add(world.labels, Label(text=words, hex=place, offset=(1.7, -0.4), angle=-30, size=2))
    world.set_key(place, HexKey(notes=words)).apply()
    out = tmp_path / ("a.tmj" if seed % 2 else "a.tmx")
    export(world, out)
    imported = import_map(out)
    again = imported.world

    assert (imported.skipped, again.grid) == ([], world.grid)
    for layer in set(Layer) - {Layer.TERRAIN}:
        assert (again.layers[layer] == world.layers[layer]).all()
    ids = (one.layers[Layer.TERRAIN].ravel().tolist() for one in (world, again))
    for before, after in set(zip(*ids, strict=True)) - {(0, 0)}:
        old, new = world.terrains[before], again.terrains[after]
        assert old.but(art=None) == new.but(art=None) and bool(old.art) == bool(new.art)
    sites = [
        [(site.but(icon=None, picture=None), bool(site.icon)) for site in one.sites.values()]
        for one in (world, again)
    ]
    assert sites[0] == sites[1]
    for store in ("paths", "labels"):
        assert list(getattr(again, store).values()) == list(getattr(world, store).values())
    for store in ("key", "regions", "tables"):
        assert dict(getattr(again, store)) == dict(getattr(world, store))
    assert again.settings.but(title="") == world.settings.but(title="")


@needs_tiled
def test_each_hex_keeps_the_variant_of_its_art(tmp_path):

    world = plain_world()
    world.layers[Layer.TERRAIN][:] = 1
    shades = (0xFFFF0000, 0xFF00FF00, 0xFF0000FF)
    keys = [world.add_picture(png(np.full((7, 8), shade, np.uint32))) for shade in shades]
    world.terrains.put(1, world.terrains[1].but(art=TileArt(pictures=keys, width=0.7))).apply()
    export(world, tmp_path / "a.tmx")
    again = import_map(tmp_path / "a.tmx").world
    pictures = (
        Image.open(io.BytesIO(again.pictures[key])) for key in again.terrains[1].art.pictures
    )
    middles = [one.getpixel((one.width // 2, one.height // 2))[:3] for one in pictures]
    assert middles == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]

    left, top, right, bottom = (round(16 * side) for side in world.grid.box())
    ours, theirs = clear_image(right - left, bottom - top), rasterized(tmp_path / "a.tmx")
    with painting(ours) as painter:
        window = Window(left, top, ours.width(), ours.height(), 16)
        MapRenderer(Scene(world, numbers=False)).paint_once(painter, window)
    for x, y in zip(*world.grid.centre(*world.grid.hexes(np.arange(30))), strict=True):
        at = round(16 * x) - left, round(16 * y) - top + 3
        assert theirs.getpixel(at) == ours.pixelColor(*at).getRgb()


def test_a_part_keeps_its_numbers_and_holds_nothing_from_outside(tmp_path):
    world = plain_world()
    for column, name in ((1, "Outside"), (4, "Inside")):
        place = world.grid.hex(column, 3)
        add(world.sites, Site(hex=place, name=name))
        add(world.labels, Label(hex=place, text=name))
        world.set_key(place, HexKey(notes=name)).apply()
    add(world.paths, Path(kind="road", hexes=[world.grid.hex(4, row) for row in range(1, 6)]))
    export(world, tmp_path / "a.tmx", area=Area(2, 3, 5, 9))
    again = import_map(tmp_path / "a.tmx").world
    assert again.grid == Grid.covering(world.grid, Area(2, 3, 5, 5))
    assert (again.layers[Layer.TERRAIN] == world.layers[Layer.TERRAIN][2:, 1:5]).all()
    assert [again.grid.number(site.hex) for site in again.sites.values()] == ["0403"]
    assert again.paths[1].hexes == world.paths[1].hexes[1:]
    assert b"Outside" not in (tmp_path / "a.tmx").read_bytes()


def test_changes_made_in_tiled_come_back(tmp_path):
    world, out = plain_world(), tmp_path / "a.tmj"
    world.layers[Layer.ELEVATION][0, 0] = 70
    add(world.sites, Site(hex=world.grid.hex(2, 2), name="Den", visibility=Visibility.HIDDEN))
    export(world, out)
    content = json.loads(out.read_bytes())
    den = next(one for one in content["layers"] if one["name"] == "GM-only sites")["objects"]
    den.append({"id": 99, "name": "New", "x": 16, "y": 14, "point": True})
    content["layers"][0] |= {"height": 1, "encoding": "csv", "data": [2] * 6}
    out.write_text(json.dumps(content | {"height": 4}))
    imported = import_map(out)
    assert [site.visibility for site in imported.world.sites.values()] == ["hidden", "secret"]
    assert imported.world.terrain_at(world.grid.hex(6, 1)) == world.terrains[2]
    assert imported.skipped == ["Layers that no longer fit the map, left out (1): elevation"]


def test_characters_that_xml_forbids_do_not_break_the_file(tmp_path):
    world = plain_world()
    add(world.labels, Label(hex=world.grid.hex(1, 1), text="a\x00b\x0b]]>"))
    export(world, tmp_path / "a.tmx")
    assert ElementTree.parse(tmp_path / "a.tmx").findtext(".//text") == "ab]]>"


@pytest.mark.parametrize("seed", range(70, 76))
def test_twins_export_the_same_files(seed, tmp_path):
    for name, campaign in zip("ab", twin_campaigns(seed), strict=True):
        (tmp_path / name).mkdir()
        export(players_scene(view_with_backdrop(campaign)), tmp_path / name / "map.tmx")
    assert files(tmp_path / "a") == files(tmp_path / "b")
    again, known = (
        import_map(tmp_path / "a" / "map.tmx").world,
        view_with_backdrop(campaign).map.world,
    )
    assert np.array_equal(*(one.layers[Layer.TERRAIN] for one in (again, known)))
    assert [site.name for site in again.sites.values()] == [s.name for s in known.sites.values()]


def test_only_our_own_unedited_picture_is_ever_replaced(tmp_path):
    world, out = plain_world(), tmp_path / "map.tmx"
    (tmp_path / "map.png").write_bytes(b"the GM's own")
    export(world, out)
    (first,) = tmp_path.glob("hexdesk-*.png")
    export(world, out, hex_size=40)
    (second,) = tmp_path.glob("hexdesk-*.png")
    assert second != first and second.name in out.read_text()
    second.write_bytes(b"painted over")
    with pytest.raises(Refusal, match="has been edited"):
        export(world, out, hex_size=40)
    export(world, out)
    assert second.read_bytes() == b"painted over"
    assert (tmp_path / "map.png").read_bytes() == b"the GM's own"


def test_a_cancel_or_failure_leaves_nothing(tmp_path):
    def cancel(share):
        if share == 1:
            raise InterruptedError

    job = Job(Scene(plain_world()), tmp_path / "map.tmx", Options(hex_size=32))
    with pytest.raises(InterruptedError):
        write_tiled(replace(job, progress=cancel))
    job.out.mkdir()
    with pytest.raises(Refusal):
        write_tiled(job)
    assert list(tmp_path.iterdir()) == [job.out]


def test_placed_names_keep_their_place_font_and_colour(tmp_path):
    world = World.new(Grid(columns=8, rows=6), "plains")
    place, looks = world.grid.parse("0404"), {"font": "sans", "colour": "#aa0000", "angle": 20}
    add(world.sites, Site(hex=place, name="Mill", lettering=Lettering(offset=(0, -2), **looks)))
    lettering = Lettering(offset=world.grid.centre(*place), **looks)
    key = add(world.regions, Region(name="Vale", lettering=lettering))
    world.set_value(Layer.REGION, place, key).apply()
    add(world.regions, Region(name="Unpainted", lettering=lettering))
    export(world, tmp_path / "a.tmj")
    layers = json.loads((tmp_path / "a.tmj").read_text("utf-8"))["layers"]
    objects = {at["name"]: at.get("objects") for at in layers}
    (site,), (region,) = objects["Site names"], objects["Region names"]
    for name in (site, region):
        text = name["text"]
        assert (text["fontfamily"], text["color"], name["rotation"]) == ("Arial", "#aa0000", 20)
    assert site["y"] < region["y"]
