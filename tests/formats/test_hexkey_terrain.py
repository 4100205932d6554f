"""Terrain as GMs name it: with rivers, roads and towns in it, and in their own words."""

from itertools import combinations

import pytest

from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.hexkey import merge_key
from hexdesk.formats.hexkey.writing import key_as_csv, key_as_markdown
from hexdesk.formats.imported import Report
from hexdesk.formats.registry import import_map
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.changes import Transaction
from tests.formats.keys import KEYS, merged, notes, paths, terrain

FARMLAND = stock_terrains()["farmland"]


def made(name):
    palette = PaletteBuilder(Report())
    return palette.terrains[palette.id_of(name)]


def test_water_in_a_name_is_not_always_water():
    world = import_map(KEYS / "water-name.csv").world
    assert not any(world.terrains[key].water for key in world.terrain_counts())
    assert paths(world) == [("river", "", "0102", "0202")]


@pytest.mark.parametrize(
    "name",
    [
        *("River", "Riverbank", "Dry lake", "Lake (dry)", "Ocean cliffs"),
        *("Sea caves", "Lake Town", "Lake district", "Lakeside", "Sea of Grass"),
        *("Water meadow", "Coral island", "Ocean/Plains", "Sea stacks", "Breakwater"),
        "Flat Beach",
    ],
)
def test_land(name):
    assert not made(name).water


@pytest.mark.parametrize(
    "name",
    [
        *("Marine", "Coastal waters", "Open sea", "Dead Sea", "Salt lake"),
        *("Lake Evendim", "Sea of Storms", "Kelp Forest", "Arctic Ocean", "Rocky shoals"),
        *("Water River", "Underwater ruins", "Sea route"),
    ],
)
def test_water(name):
    assert made(name).water


@pytest.mark.parametrize(
    ("name", "look"),
    [
        ("Gloomwood", "forest"),
        ("Thornbrush", "scrub"),
        ("Ashlands", "rocky-waste"),
        ("Fernmarshes", "marsh"),
        ("Dusterwald", "forest"),
        ("Cliffside", "rocky-waste"),
        ("Болото", "swamp"),
        ("黑暗森林", "forest"),
        ("Shadowlands", "plains"),
    ],
)
def test_compounds_and_other_languages(name, look):
    assert made(name).look == look


def test_looks():
    world = import_map(KEYS / "looks.csv").world
    found = [terrain(world, number) for number in ("0101", "0102", "0103", "0201", "0202", "0203")]
    looks = "sea rocky-waste badlands marsh grassland marsh"
    assert [one.look for one in found] == looks.split()


def test_terrains_of_one_look_differ_in_colour_and_the_stock_name_keeps_its_own(load):
    names = ["Bogs", "Fens", "Marsh", "Mire", "Quagmires", "Peatlands", "Wetlands"]
    world, _ = load("hex,terrain\n" + "".join(f"010{n},{one}\n" for n, one in enumerate(names)))
    colours = [terrain(world, f"010{n}").colour for n in range(len(names))]
    assert colours[2] == stock_terrains()["marsh"].colour
    for first, second in combinations(map(bytes.fromhex, (one[1:] for one in colours)), 2):
        assert sum(abs(a - b) for a, b in zip(first, second, strict=True)) > 12


def test_towns_are_sites_on_farmland():
    world = import_map(KEYS / "town-terrain.csv").world
    found = [(s.name, s.kind, s.visibility, world.terrain_at(s.hex)) for s in world.sites.values()]
    assert found == [
        ("Ashby", "town", "ordinary", FARMLAND),
        ("Brill", "town", "ordinary", FARMLAND),
        ("Corve", "city", "ordinary", FARMLAND),
    ]
    assert (made("Town").look, made("Town").colour) == ("farmland", FARMLAND.colour)


@pytest.mark.parametrize(
    ("rows", "ground", "sites"),
    [
        ("Village,", "Grassland", [("", "village", "ordinary")]),
        ("Forest village,Elm", "Forest", [("Elm", "village", "ordinary")]),
        (
            "Town,Old mill",
            "Grassland",
            [("Old mill", "mill", "ordinary"), ("", "town", "ordinary")],
        ),
        ("Town,\n0101,Town,Ashby\n0101,hills,", "Hills", [("Ashby", "town", "ordinary")]),
        ("Hills (dragon lair),", "Hills", [("", "lair", "secret")]),
        ("Farm,", "Farmland", []),
        ("Ruins,", "Ruins", []),
        ("Mountain pass,", "Mountain pass", []),
    ],
)
def test_sites_in_a_terrain_cell(write, rows, ground, sites):
    world, _ = merged(write(f"hex,terrain,site\n0101,{rows}", "key.csv"))
    assert terrain(world, "0101").name == ground
    assert [(site.name, site.kind, site.visibility) for site in world.sites.values()] == sites


def test_a_road_in_the_terrain_column():
    world = import_map(KEYS / "path-in-terrain.csv").world
    assert [world.terrains[key].name for key in world.terrain_counts()] == [
        "Plains",
        "Forest",
        "Hills",
    ]
    assert paths(world) == [("road", "Old Highway", "0101", "0102", "0103")]


@pytest.mark.parametrize(
    ("cell", "kinds"),
    [
        ("Forest + Road", "road"),
        ("Forest road", "road"),
        ("Forest (trail)", "trail"),
        ("Road; Forest", "road"),
        ("River/Forest", "river"),
        ("forest w/ stream", "river"),
        ("Forest with river and road", "river road"),
        ("Forest (no road)", ""),
    ],
)
def test_ways_to_name_a_path(write, cell, kinds):
    world, _ = merged(write(f'hex,terrain\n0101-0102,"{cell}"', "key.csv"))
    assert terrain(world, "0101").name == "Forest"
    assert paths(world) == [(kind, "", "0101", "0102") for kind in kinds.split()]


def test_a_river_finds_the_water_and_a_lone_one_is_noted(load):
    world, report = load("hex,terrain\n0101,River\n0102,Lake\n0505,River\n0707,Hills + road")
    assert paths(world) == [("river", "", "0101", "0102")]
    assert terrain(world, "0505").drinkable
    assert notes(world) == {"0505": "A river runs here.", "0707": "A road runs here."}
    assert "in one hex only" in report


def test_a_later_key_lengthens_a_road_and_can_be_undone(write):
    world, _ = merged(write("hex,terrain\n0101-0102,Road"))
    step = Transaction()
    step.apply_all(merge_key(world, write("hex,terrain\n0101-0104,Road"))[0])
    assert paths(world)[1:] == [("road", "", "0102", "0103", "0104")]
    assert terrain(world, "0104").name == "Grassland"
    step.reverse()
    assert len(world.paths) == 1


def test_the_river_hexes_of_other_programs_are_land_with_a_river(load):
    world, _ = load("0101 river\n0102 river\n0201 grass\n0202 Marine")
    assert [terrain(world, number).water for number in ("0101", "0202")] == [False, True]
    assert paths(world) == [("river", "", "0101", "0102", "0202")]


@pytest.mark.parametrize("writer", [key_as_csv, key_as_markdown])
@pytest.mark.parametrize("name", ["Town", "River valley", "Forest, road", "Hills (secret)"])
def test_the_gms_own_terrains_come_back_as_they_are(load, write, writer, name):
    world, _ = load("hex,terrain\n0101-0102,Gloom")
    world.terrains.put(1, world.terrains[1].but(name=name)).apply()
    again = import_map(write(writer(world))).world
    assert (terrain(again, "0101").name, len(again.paths), len(again.sites)) == (name, 0, 0)


def test_entries_that_lead_with_their_terrain():
    world = import_map(KEYS / "terrain-lead.txt").world
    assert [terrain(world, n).look for n in ("0304", "0305", "0404")] == [
        "forest",
        "swamp",
        "hills",
    ]
    assert notes(world) == {
        "0304": "Charcoal kilns, a fallen bridge",
        "0305": "Eel weir",
        "0404": "Watch cairn",
    }


@pytest.mark.parametrize(
    "form",
    [
        "{hex} {terrain}: {text}",
        "{hex} {lower}: {text}",
        "{hex} - {terrain} - {text}",
        "{hex}: {terrain}. {text}",
        "{hex} ({terrain}) {text}",
        "{hex} [{lower}]: {text}",
        "{hex} {terrain}, {text}",
        "- **{hex}** *{terrain}* — {text}",
        "**{hex} {terrain}:** {text}",
        "## Hex {hex}: {terrain}\n{text}\n",
        "({column}, {row}) {terrain}: {text}",
        "{column}, {row} {terrain}: {text}",
        "0{column}.0{row} {terrain} | {text}",
    ],
)
def test_ways_to_lead_with_a_terrain(load, form):
    entries = [(3, 4, "Dense forest", "Owls hunt here."), (3, 5, "Hills", "Goats graze here.")]
    world, _ = load(
        "\n".join(
            form.format(hex=f"0{c}0{r}", column=c, row=r, terrain=t, lower=t.lower(), text=text)
            for c, r, t, text in entries
        )
    )
    assert [terrain(world, n).look for n in ("0304", "0305")] == ["deep-forest", "hills"]
    assert notes(world) == {"0304": "Owls hunt here.", "0305": "Goats graze here."}


def test_a_terrain_in_brackets_after_a_name(load):
    world, _ = load("## 0101 Old Mill (forest)\nRats.\n## 0102 Gull Tower (hills)\nGulls.")
    found = [(s.name, s.notes, world.terrain_at(s.hex).look) for s in world.sites.values()]
    assert found == [("Old Mill", "Rats.", "forest"), ("Gull Tower", "Gulls.", "hills")]


@pytest.mark.parametrize(
    "text",
    [
        "0101 Pond. Frogs.",
        "0101 Lake: cold.\n0102 Old mill: rats.\n0103 Toll house: a troll.",
        "0101 Forest Shrine: moss.\n0102 Sea Tower: gulls.",
        "0101 Hill giants: six.\n0102 Swamp hag: one.",
        "0101 Wolves roam the forest.\n0102 Goats love hills.",
    ],
)
def test_names_and_sentences_repaint_nothing(write, text):
    world, _ = merged(write(text))
    assert len(world.terrain_counts()) == 1
