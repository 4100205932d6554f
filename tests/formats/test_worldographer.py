import gzip
import json
from random import Random

import numpy as np
import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import players_view, reveal_hexes, show_site
from hexdesk.formats.files import parsing
from hexdesk.formats.registry import import_map
from hexdesk.sight.lines import Lookout
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind, Visibility
from hexdesk.world.world import NO_ELEVATION, Layer
from tests.formats import writers as w
from tests.formats.writers import centre, feature, label, note, shape, tag, tile, tiles

VILLAGE = "Classic/Settlement Village"


@pytest.fixture
def wxx(load):
    return lambda ground=None, **parts: load(w.packed(w.wxx_text(ground or tiles(9, 9), **parts)))


def offsets(world, hexes):
    return [world.grid.to_offset(*place) for place in hexes]


def stacked(layer, name, column, row, **attributes):
    x, y = centre(column, row)
    item = tag("terrainAndLocation", name=name, location=f"{x - 150},{y - 150}", **attributes)
    return tag("extraTerrain", tag("mapLayer", item, name=layer))


@pytest.mark.parametrize("flat", [True, False])
def test_things_land_in_their_hexes(wxx, flat):
    spots = [(0, 0), (3, 1), (4, 2)]
    world, _ = wxx(
        tiles(5, 3, {(3, 1): tile(w.HILLS, rest="1\t2\t3\t4\t5\t6\t7\t1.0,0.0,0.0,1.0")}),
        features=[feature(VILLAGE, centre(*at, flat), label("Ely")) for at in spots],
        labels=[label("Wolds", centre(3, 1, flat), style="Geography", rotate=350, scale=90)],
        more=tag("gridandnumbering", numberFirstCol=1, numberFirstRow=10)
        + tag("mapkey", scaleText="1 Hex = 8 km"),
        hexOrientation="COLUMNS" if flat else "ROWS",
    )
    grid, hill = world.grid, world.grid.hex(3, 1)
    assert (grid.flat, grid.shifted, grid.shape) == (flat, "odd", (3, 5))
    assert (world.terrain_at(hill).name, world.terrain_at(hill).look) == (w.HILLS, "hills")
    assert offsets(world, (site.hex for site in world.sites.values())) == spots
    assert {(site.name, site.kind) for site in world.sites.values()} == {("Ely", "village")}
    wolds = world.labels[1]
    assert (wolds.hex, wolds.style, wolds.angle, wolds.size) == (hill, "region", -10, 2)
    assert grid.number(hill) == "04.11"
    assert world.settings.miles_per_hex == 4.97


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_other_programs_containers(load, encoding, pack):
    name = "Öl &#233; &amp;#233; &#55357;&#56832;&#1;"
    text = w.wxx_text(tiles(2, 2), [feature(VILLAGE, centre(1, 1), label(name))])
    world, _ = load(pack(text.replace("\n", "\r\n").encode(encoding)))
    assert world.sites[1].name == "Öl é é 😀"


def in_view(world, column, row):
    place = world.grid.hex(column, row)
    return len(Lookout(world, place, world.elevation_at(place), 12).hexes[0])


@pytest.mark.parametrize("zeros", [False, True])
def test_stock_elevations_leave_sight_as_on_our_own_maps(wxx, zeros):
    rng, level = Random(1), [w.FARM, w.SWAMP, w.MIXED, w.DESERT, w.OCEAN]
    names = {(x, y): rng.choice(level) for x in range(15) for y in range(15)} | {(7, 7): w.HILLS}
    world, _ = wxx(tiles(15, 15, {at: tile(names[at], 0 if zeros else None) for at in names}))
    assert [in_view(world, *at) for at in [(7, 7), (1, 1), (2, 1), (12, 12)]] == [19, 1, 1, 1]


def test_heights_that_the_gm_set_are_kept(wxx):
    odd = {
        (7, 7): tile(w.FARM, 1200),
        (0, 0): tile(w.MOUNTAINS, 8000),
        (1, 0): tile(w.MOUNTAINS),
        (0, 14): tile(w.HILLS, 1500),
        (14, 0): tile(w.MIXED, 1100),
        (14, 14): tile(w.OCEAN, -1),
    }
    world, report = wxx(tiles(15, 15, odd))
    assert [world.elevation_at(world.grid.hex(*at)) for at in odd] == [200, 2300, 300, 50, 100, 0]
    assert in_view(world, 7, 7) == 61 + 1  # and the mountain
    assert "usual height (4)" in report
    world, _ = wxx(tiles(3, 3, {(1, 1): tile(w.FARM, 150)}, tile(w.FARM, 0)))
    assert world.elevation_at(world.grid.hex(1, 1)) == 150


def test_a_terrains_own_usual_elevation_is_learned(wxx):
    odd = {(0, 0): tile(w.FOREST, 1000), (8, 8): tile(w.SWAMP, 1000), (8, 7): tile(w.SWAMP)}
    world, _ = wxx(tiles(9, 9, odd, tile(w.FOREST, 1500)))
    assert [in_view(world, *at) for at in [(4, 4), (8, 8)]] == [1, 1]


def test_a_generators_scatter_is_a_reading_of_its_own(write):
    odd = {(x, y): tile(w.FARM, 900 + 23 * x + y) for x in range(9) for y in range(9)}
    path = write(w.packed(w.wxx_text(tiles(9, 9, odd))))
    plain = import_map(path)
    assert in_view(plain.world, 4, 4) == 1
    assert list(plain.readings) == ["world", "world+heights"]
    world = import_map(path, "world+heights").world
    assert world.elevation_at(world.grid.hex(1, 2)) == 925


def test_icy_hexes_keep_their_name(wxx):
    odd = {(0, 0): tile(icy=1), (1, 0): tile(w.OCEAN, icy=1), (2, 0): tile(w.MOUNTAINS, icy=1)}
    world, _ = wxx(tiles(4, 1, odd))
    found = [world.terrain_at(world.grid.hex(column, 0)) for column in range(4)]
    assert [(at.name, at.look) for at in found] == [
        (w.FARM, "snow"),
        (w.OCEAN, "ocean"),
        (w.MOUNTAINS, "peaks"),
        (w.FARM, "farmland"),
    ]


def test_the_uppermost_stacked_terrain_counts(wxx):
    more = stacked("Above Terrain", w.HILLS, 1, 0) + stacked("Below All", w.HILLS, 2, 0)
    world, _ = wxx(more=more)
    assert [world.terrain_at(world.grid.hex(x, 0)).name for x in (1, 2)] == [w.HILLS, w.FARM]


@pytest.mark.parametrize("hide", [{"isGMOnly": "true"}, {"mapLayer": "Secrets"}])
def test_players_get_no_secret_with_everything_revealed(wxx, hide):
    world, _ = wxx(
        features=[
            feature(VILLAGE, centre(1, 1), label("SECRET", **hide), uuid="a"),
            feature("Classic/Dungeon", centre(2, 2), label("SECRET"), **hide),
        ],
        labels=[label("SECRET", centre(3, 3), **hide), label("Open", centre(3, 4))],
        shapes=[
            shape("road", centre(0, 0), centre(0, 5), **hide),
            shape("border", (300, 450), (450, 450), (525, 600), **hide),
        ],
        notes=[note("SECRET", "SECRET", parent="a")],
        more=stacked("Secrets", w.HILLS, 5, 5) + stacked("Features", w.SWAMP, 6, 6, gmOnly="true"),
    )
    assert (len(world.paths), len(world.key)) == (2, 3)
    campaign = Campaign(world)
    campaign.edit("reveal", reveal_hexes(campaign, np.arange(81)))
    for key, site in world.sites.items():
        if site.visibility is not Visibility.SECRET:
            campaign.edit("find", show_site(campaign, key, shown=True))
    shown = players_view(campaign).map.world
    assert [(site.name, site.notes) for site in shown.sites.values()] == [("Village", "")]
    assert [at.text for at in shown.labels.values()] == ["Open"]
    assert [at.name for at in shown.terrains.values()] == [w.FARM]
    assert not (shown.key or shown.paths.masks or shown.layers[Layer.BORDERS].any())


def test_gm_only_tiles_and_hidden_terrain_layers(wxx):
    odd = {(0, 0): tile(secret=1), (2, 0): tile(w.OCEAN)}
    world, _ = wxx(tiles(3, 1, odd), hidden=["Terrain Water"])
    assert world.layers[Layer.GM_ONLY].tolist() == [[1, 0, 1]]


def test_notes_follow_their_feature_and_become_markdown(wxx):
    html = (
        "<html><head><style>p{}</style></head><body><li><h1>Ely<p>An <b>old </b>caf&#233;, 2*3"
        "<img src='x'></p></h1><ol><li>One<ul><li><p>Two</p></li></ul></li></ol>"
        "<table><tr><th>d6<th>Who<tr><td>1<td><i>a|b</i></table><![if x]></body></html>"
    )
    table = tag("table", "<![CDATA[Ale\t2 cp\n]]>", key="Prices", headingA="Item", headingB="Cost")
    world, report = wxx(
        features=[feature(VILLAGE, centre(1, 1), uuid="a")],
        notes=[
            note("Ely", html, w.location(centre(5, 5)), parent="a"),
            note("Inn", "", "/n" + table, viewLevel="WORLD", x=600, y=150, parent="null"),
            note("Keyed", "", key="WORLD,150.0,750.0"),
        ],
    )
    assert {world.grid.to_offset(*at): key.notes for at, key in world.key.items()} == {
        (1, 1): "# Ely\n\nAn **old** café, 2\\*3\n\n1. One\n    - Two\n\n"
        "| d6 | Who |\n| --- | --- |\n| 1 | *a\\|b* |",
        (2, 0): "# Inn\n\n## Prices\n\n| Item | Cost |\n| --- | --- |\n| Ale | 2 cp |",
        (0, 2): "# Keyed",
    }
    assert "Pictures in notes, left out (1)" in report


def test_lines_are_known_by_tag_and_then_by_colour(wxx):
    down = centre(0, 0), centre(0, 2)
    bend = tag("p", type="c", x=1500, y=150, cx1=150, cy1=1800, cx2=1500, cy2=1800)
    world, report = wxx(
        shapes=[
            shape("Red river", *down),
            shape("Dirt/cobble road", centre(0, 0), bend),
            shape("", *down, strokeColor="0.55,0.7,0.85,1.0"),
            shape("coast", *down, strokeColor="0.55,0.7,0.85,1.0"),
            shape("lake", *down, centre(2, 2), type="Polygon"),
            shape("road", centre(0, 0)),
        ]
    )
    assert [path.kind for path in world.paths.values()] == ["river", "road", "river"]
    assert offsets(world, world.paths[1].hexes) == [(0, 0), (0, 1), (0, 2)]
    assert (3, 4) in offsets(world, world.paths[2].hexes)
    assert all(part in report for part in ("'coast'", "'lake' polygon", "fewer than two"))


# Down the edges between columns 2 and 3.
CORNERS = [(675 + 75 * (step % 2), 300 + 150 * step) for step in range(11)]


@pytest.mark.parametrize("seed", range(4))
def test_a_river_along_edges_keeps_to_one_bank(wxx, seed):
    rng = Random(seed)
    shaky = [(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1)) for x, y in CORNERS]
    pieces = [shape("river", *rng.sample(shaky[at : at + 2], 2)) for at in range(10)]
    for shapes in ([shape("river", *shaky)], rng.sample(pieces, 10)):
        (river,) = wxx(shapes=shapes)[0].paths.values()
        assert {place.q for place in river.hexes} == {3}
        assert len(river.hexes) == 6


def test_borders_along_edges_stay_on_them(wxx):
    world, _ = wxx(shapes=[shape("border", *CORNERS), shape("border", centre(6, 0), centre(6, 3))])
    borders = world.layers[Layer.BORDERS]
    assert np.unpackbits(borders).sum() == 20
    assert np.flatnonzero(borders.any(axis=0)).tolist() == [2, 3]
    assert list(world.paths.masks) == [Way(PathKind.BORDER)]


def test_levels_are_readings(write):
    features = [feature(VILLAGE, centre(0, 0)), feature(VILLAGE, centre(4, 4), level="KINGDOM")]
    ground = tiles(2, 2) + tiles(6, 6, level="KINGDOM")
    path = write(w.packed(w.wxx_text(ground, features, lastViewLevel="KINGDOM")))
    for reading, side, site in ((None, 6, (4, 4)), ("world", 2, (0, 0))):
        imported = import_map(path, reading)
        world = imported.world
        assert next(iter(imported.readings)) == (reading or "kingdom")
        assert world.grid.columns == side
        assert offsets(world, (at.hex for at in world.sites.values())) == [site]
        assert any("Features on other map levels" in line for line in imported.skipped)
    with pytest.raises(FileProblem, match="no level 'moon'"):
        import_map(path, "moon")


SMALL = w.wxx_text(tiles(2, 2))
REFUSED = {
    "square grid": w.packed(SMALL.replace("COLUMNS", "SQUARE")),
    "battlemat": w.packed(
        SMALL.replace('type="WORLD"', 'type="BATTLEMAT"').replace("COLUMNS", "SQUARE")
    ),
    "byte-order mark": gzip.compress(SMALL.encode("utf-16-be")),
    "icon set": b'<map type="WORLD-CONFIG"></map>',
    "cut short": w.packed(SMALL)[:-20],
    "4,096 a side": w.packed(SMALL.replace('tilesWide="2"', 'tilesWide="5000"'))[:-9],
    "2 columns of 3": w.packed(SMALL.replace('tilesWide="2"', 'tilesWide="3"')),
    "2 hexes of 3": w.packed(SMALL.replace('tilesHigh="2"', 'tilesHigh="3"')),
    "out of range": w.packed(SMALL.replace("1000", "nan")),
    "too long to follow": w.packed(
        w.wxx_text(tiles(999, 1), shapes=[shape("road", *[(0, 150), (220_000, 150)] * 800)])
    ),
    "entities": w.packed(SMALL.replace("<map ", '<!DOCTYPE map [<!ENTITY a "b">]><map ')),
    "or attributes": w.packed(
        SMALL.replace("<map ", '<!DOCTYPE map [<!ATTLIST a b ID "c">]><map ')
    ),
    "a file of its size": gzip.compress((SMALL + "<a/>" * 300_000).encode()),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(load, cause):
    with pytest.raises(FileProblem) as caught:
        load(REFUSED[cause])
    assert cause in caught.value.cause


def test_the_unpacked_size_is_limited(load, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(FileProblem, match="too big once unpacked"):
        load(w.packed(SMALL + " " * 2**20))


def test_the_synthetic_map(load):
    world, _ = load(w.synthetic_wxx(40, 30))
    assert (world.grid.shape, len(world.sites), len(world.labels)) == ((30, 40), 24, 2)
    assert world.layers[Layer.TERRAIN].all() and world.paths and world.key


def test_real_files_match_their_facts(samples):
    files = json.loads((samples / "FACTS.json").read_text(encoding="utf-8"))["files"]
    names = [name for name in files if name.endswith((".wxx", ".hxm"))]
    assert names
    for name in names:
        if not files[name]["is_hex_map"]:
            with pytest.raises(FileProblem, match=r"battlemat|square"):
                import_map(samples / name)
        else:
            check_facts(import_map(samples / name).world, files[name])


def check_facts(world, facts):
    grid, counts = world.grid, dict(facts["terrain_counts"])
    assert [grid.orientation, *grid.shape] == [
        facts[at] for at in ("orientation", "rows", "columns")
    ]
    for extra in facts.get("extra_terrain", ()):
        counts[extra["terrain"]] = 1
    for key, count in zip(*np.unique(world.layers[Layer.TERRAIN], return_counts=True), strict=True):
        if key:
            counts[world.terrains[key].name] -= count
    assert not any(counts.values())
    assert (world.layers[Layer.ELEVATION] == NO_ELEVATION).all()
    for entry in facts.get("note_list", ()):
        assert world.key_at(grid.hex(*entry["parent_hex"])).notes
    for check in facts["spot_checks"]:
        if "path" in check:
            assert offsets(world, world.paths[1].hexes) == [tuple(at) for at in check["hexes"]]
        elif "feature" in check:
            sites = world.sites.at(grid.hex(*check["hex"])).values()
            assert check["label"] in [site.name for site in sites]
        else:
            terrain = world.terrain_at(grid.hex(*check["hex"]))
            assert (terrain and terrain.name) == check["terrain"]


def test_a_battlemat_on_hexes_is_a_map(wxx):
    assert wxx(type="BATTLEMAT")[0].grid.shape == (9, 9)
