from pathlib import Path

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.formats.hexkey import merge_key
from hexdesk.formats.registry import import_map
from hexdesk.world.changes import Transaction
from hexdesk.world.world import Layer

DATA = Path(__file__).parent.parent / "data"
CLEAN = """hex,terrain,elevation,site,sextant,visibility,notes
0101,forest,,Café Müller,2,ordinary,Warm
0102,hills,1200,Old mine,1,hidden,A bear
0102,,,Cairn,,secret,
0201,swamp,-20,,,,Mist
"""


@pytest.fixture
def vale():
    return import_map(DATA / "vale.txt").world


@pytest.fixture
def merge(vale, write):
    def merge(text):
        edits, skipped = merge_key(vale, write(text, "key.csv"))
        Transaction().apply_all(edits)
        return "\n".join(skipped)

    return merge


def sites(world):
    return [
        (world.grid.number(s.hex), s.name, s.sextant, s.visibility, s.notes)
        for s in world.sites.values()
    ]


def contents(world):
    layers = [world.layers[layer].tolist() for layer in Layer]
    return world.grid, layers, dict(world.terrains), dict(world.sites), dict(world.key)


def test_a_key_with_terrain_is_a_map(load):
    world, report = load(CLEAN)
    at = world.grid.parse
    assert (world.grid.area, report) == ((1, 1, 2, 2), "")
    assert [world.terrain_at(at(n)).name for n in ("0101", "0102")] == ["forest", "hills"]
    assert world.terrain_at(at("0202")) is None
    assert [world.elevation_at(at(n)) for n in ("0101", "0102", "0201")] == [0, 1200, -20]
    assert sites(world) == [
        ("0101", "Café Müller", 2, "ordinary", "Warm"),
        ("0102", "Old mine", 1, "hidden", "A bear"),
        ("0102", "Cairn", None, "secret", ""),
    ]
    assert [site.kind for site in world.sites.values()] == ["place", "mine", "cairn"]
    assert {world.grid.number(h): key.notes for h, key in world.key.items()} == {"0201": "Mist"}
    assert [t.name for t in world.terrains.values()][:4] == ["forest", "hills", "swamp", "Plains"]


SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title rows": "Hex key,,\nOne row per hex, or more\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,,\n"),
    "padding": CLEAN.replace(",", " , "),
    "dropped zeros": CLEAN.replace("\n0", "\n"),
    "dotted": CLEAN.replace("\n01", "\n01.").replace("\n02", "\n02."),
    "merged cells": CLEAN.replace("0102,,", ",,"),
    "units": CLEAN.replace("1200", '"1,200 ft"'),
    "compass": CLEAN.replace(",2,", ",South-East,").replace(",1,", ",ne,"),
    "centre": CLEAN.replace("Cairn,", "Cairn,Center"),
    "letter case": CLEAN.replace("hidden", "HIDDEN").replace("hex,terrain", "HEX,Terrain"),
    "other headings": "HEX #,Biome,Height (ft),POI,Sector,Visibilty,Description"
    + CLEAN[CLEAN.index("\n") :],
    "pasted twice": CLEAN + CLEAN,
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them_read_like_the_clean_one(load, content):
    assert contents(load(content)[0]) == contents(load(CLEAN)[0])


@pytest.mark.parametrize(
    ("cells", "area"),
    [
        (["1", "12", "101"], (0, 1, 1, 12)),
        (["901.0", "1002.0"], (9, 1, 10, 2)),
        (["901", "902", '"1,204"'], (9, 1, 12, 4)),
        (["3.09", "3.1", "3.11"], (3, 9, 3, 11)),
        (["9120", "10120", "11121"], (9, 120, 11, 121)),
        (["9999", "100.99", "100.100"], (99, 99, 100, 100)),
        (['="0203"', "Hex 0204", "'0205", "#0206"], (2, 3, 2, 6)),
    ],
)
def test_hex_numbers_that_a_spreadsheet_has_mangled(load, cells, area):
    world, report = load("hex,terrain\n" + "".join(f"{cell},sea\n" for cell in cells))
    assert (world.grid.area, report) == (area, "")


@pytest.mark.parametrize(
    ("heading", "cell", "feet"),
    [
        ("elevation", "1.200", 1200),
        ("elevation", "1\u00a0200'", 1200),
        ("elevation", "99,6", 100),
        ("elevation", "0.400", 0),
        ("elevation", "–50", -50),
        ("elevation", "(50)", -50),
        ("elevation", "1.200E+03", 1200),
        ("elevation", "100 m", 328),
        ("Elevation (m)", "100", 328),
        ("Elevation (m)", "100 ft", 100),
    ],
)
def test_elevations(vale, merge, heading, cell, feet):
    assert merge(f"hex;{heading}\n0303;{cell}") == ""
    assert vale.elevation_at(vale.grid.parse("0303")) == feet


def test_faults_are_named_by_line_and_the_rest_comes_over(vale, merge):
    report = merge(
        'hex,elevation,site,sextant,mood\n0101,high,"Two\nlines",E,sad\nB3,,Hut\n0909,,Far\n'
        "0102,40000\n0103,10\n0103,20"
    )
    for part in (
        "ft, left out (2): 'high' on line 2, '40000' on line 6",
        "or centre, left out (1): 'E' on line 2",
        "(1): 'B3' on line 4",
        "0101 to 0605, left out (1): '0909' on line 5",
        "replaces (1): '10' on line 7",
        "'mood'",
    ):
        assert part in report
    assert sites(vale) == [("0101", "Two lines", None, "ordinary", "")]
    assert vale.elevation_at(vale.grid.parse("0103")) == 20


@pytest.mark.parametrize(
    ("text", "visibility"),
    [
        ("hex,site,visibility\n0101,Cave,hiden", "secret"),
        ("hex,site,visibility\n0101,Cave,not visible", "secret"),
        ("hex,site,visibility\n0101,Cave,none", "secret"),
        ("hex,site,visible\n0101,Cave,no", "secret"),
        ("hex,site,visible\n0101,Cave,yes", "ordinary"),
        ("hex,site,Sichtbarkeit\n0101,Cave,hidden", "hidden"),
        ("hex,site,hidden\n0101,Cave,x", "hidden"),
        ("hex,site,hidden\n0101,Cave,no", "ordinary"),
        ("hex,site,GM only\n0101,Cave,ja", "secret"),
        ("hex,site,secret\n0101,Cave,The bear is a prince", "ordinary"),
        ("hex,site\n0101,Cave (secret)", "secret"),
        ("hex,site,sextant,visibility,notes\n0101,Cave, damp,,secret,", "secret"),
        ("hex,site,visibility\n0101,Cave,secret\n0101,Cave,ordinary", "secret"),
    ],
)
def test_doubt_never_reveals(vale, merge, text, visibility):
    merge(text)
    assert [(site.name, site.visibility) for site in vale.sites.values()] == [("Cave", visibility)]


def test_merging_is_unapplied_undoable_and_repeatable(vale, write):
    path = write(CLEAN + "0201,gloom,,,,,More mist\n0102,,,Cairn,3,,Another\n")
    before = contents(vale)
    edits, _ = merge_key(vale, path)
    assert contents(vale) == before
    step = Transaction()
    step.apply_all(edits)
    after = contents(vale)
    assert len(vale.sites) == 4
    assert vale.key_at(vale.grid.parse("0201")).notes == "Mist\nMore mist"
    assert vale.terrain_at(vale.grid.parse("0102")).name == "Hills"
    assert not any(edit.apply() for edit in merge_key(vale, path)[0])
    assert contents(vale) == after
    step.reverse()
    assert contents(vale) == before


def test_terrain_and_elevation_are_one_edit_each(vale, write):
    rows = "".join(f"0{c}0{r},swamp,{c * r}\n" for c in range(1, 7) for r in range(1, 6))
    edits, _ = merge_key(vale, write("hex,terrain,elevation\n" + rows))
    assert len(edits) == 2


def test_a_revised_key_updates_sites_and_blank_cells_change_nothing(vale, merge):
    merge("hex,site,sextant,visibility,notes\n0101,Cave,2,secret,Old\n0102,Cairn,3,secret,")
    merge("hex,site,sextant,visibility,notes\n0101,cave,4,,New\n0102,Cairn,1,,\n0102,Cairn,3,,")
    assert sites(vale) == [
        ("0101", "Cave", 4, "secret", "Old\nNew"),
        ("0102", "Cairn", 3, "secret", ""),
        ("0102", "Cairn", 1, "ordinary", ""),
    ]


def test_further_columns(vale, merge):
    merge(
        "x,y,settlement,icon,landmark,danger,notes\n"
        "1,2,Ely,,yes,high,Wet, cold\n2.0,1,None,ruined castle,,,\n"
    )
    assert [(s.name, s.kind, s.landmark, s.notes) for s in vale.sites.values()] == [
        ("Ely", "village", True, "Wet, cold\ndanger: high"),
        ("", "ruined-castle", False, ""),
    ]
    assert [site[0] for site in sites(vale)] == ["0102", "0201"]


def test_a_table_without_headings_makes_no_sites(load):
    world, report = load("0101,forest,Witch's hut\n0102,hills,\n")
    assert world.terrain_at(world.grid.parse("0102")).name == "hills"
    assert (len(world.sites), world.key_at(world.grid.parse("0101")).notes) == (0, "Witch's hut")
    assert "no headings" in report


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hex,site\n", "no rows"),
        ("hex,site\nA1,Hut", "see line 2"),
        ("name,age\nAnn,30", "no column is headed 'hex'"),
        ("## 12: Hut\nEmpty.", "or matches a label or site"),
        (b"PK\x03\x04....xl/workbook.xml", "damaged or cut short"),
    ],
)
def test_refusals(merge, text, cause):
    with pytest.raises(FileProblem, match=cause):
        merge(text)


def test_the_vales_own_key(vale, merge):
    assert merge((DATA / "vale.csv").read_bytes()) == ""
    assert len(vale.sites) == 6
    assert ("0201", "Cave", 5, "hidden", "A bear sleeps here.") in sites(vale)


def test_a_real_key_with_q_and_r(samples):
    imported = import_map(samples / "hexkeys" / "campaign-qr.csv")
    world = imported.world
    assert (world.grid.area, len(world.sites), len(world.key)) == ((0, 0, 19, 42), 0, 0)
    assert (world.layers[Layer.TERRAIN] == 1).all()
    assert world.terrains[1].name == "Unexplored"
    assert any("not as axial" in line for line in imported.skipped)
