"""Keys as GMs lay them out for themselves: their own headings, hex numbers and asides."""

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.formats.hexkey import key_use, merge_key
from hexdesk.formats.hexkey.files import pasted_table
from hexdesk.formats.hexkey.merge import KeyMerge
from hexdesk.formats.hexkey.preview import MergePreview
from hexdesk.formats.hexkey.row_hexes import RowHexes
from hexdesk.formats.hexkey.sheet import KeySheet
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.world.changes import Transaction
from hexdesk.world.world import World


@pytest.fixture
def merged(write):
    def merged(text, name="key.txt"):
        world = World(Grid(columns=40, rows=20), {})
        edits, remarks = merge_key(world, write(text, name))
        Transaction().apply_all(edits)
        return world, "\n".join(remarks)

    return merged


def notes(world):
    return {world.grid.number(place): key.notes for place, key in world.key.items()}


def sites(world):
    return [(site.name, site.visibility) for site in world.sites.values()]


@pytest.mark.parametrize(
    ("cell", "numbers"),
    [
        ("03-04", "0304"),
        ("3_4", "0304"),
        ("0304–0306", "0304 0305 0306"),
        ("03.04 to 05.04", "0304 0404 0504"),
        ("0304, 0907", "0304 0907"),
        ("0304/0305 & 0601-0602", "0304 0305 0601 0602"),
    ],
)
def test_a_cell_may_name_several_hexes(merged, cell, numbers):
    world, _ = merged(f'hex,terrain,notes\n"{cell}",marsh,Hags\n0101,sea,\n0102,,', "key.csv")
    assert notes(world) == dict.fromkeys(numbers.split(), "Hags")
    assert {world.terrain_at(place).name for place in world.key} == {"marsh"}
    assert world.terrain_at(world.grid.parse("0101")).name == "sea"


def test_a_slanting_range_is_reported_and_endless_ones_are_refused(merged):
    world, remarks = merged("hex,notes\n0101-0303,Hags\n0404,Owls", "key.csv")
    assert notes(world) == {"0404": "Owls"}
    assert "no column or row" in remarks
    with pytest.raises(FileProblem, match="ranges of hexes are too long"):
        merged("hex,notes\n" + "0100-0199,Hags\n" * 1100, "key.csv")


def test_a_written_entry_may_be_about_several_hexes(merged):
    world, _ = merged("0101 Owls\n0304–0305 Hags\n0401, 0402 Bats\n0501, 2000 orcs\nHex 06-01 Rats")
    assert list(notes(world)) == ["0101", "0304", "0305", "0401", "0402", "0501", "0601"]
    assert list(notes(world).values()) == [
        "Owls",
        *["Hags"] * 2,
        *["Bats"] * 2,
        "2000 orcs",
        "Rats",
    ]


def test_written_numbers_may_have_a_comma_but_rolls_are_no_hexes(merged, write):
    assert notes(merged("33,14 Owls\n3,4 Bats")[0]) == {"3314": "Owls", "0304": "Bats"}
    assert key_use(write("1,2 Owls\n3,4 Bats\n5,6 Rats")) is None
    assert key_use(write("#,Name\n1-5,Owls\n6-8,Bats", "table.csv")) is None


def test_cube_coordinates_keep_their_neighbours(load):
    world, remarks = load("q,r,s,terrain\n0,0,0,sea\n2,-1,-1,hills\n-3,2,1,marsh", "key.csv")
    found = [world.terrain_at(Hex(*at)).name for at in ((0, 0), (2, -1), (-3, 2))]
    assert (found, remarks) == (
        ["sea", "hills", "marsh"],
        "q, r and s were read as cube coordinates",
    )


@pytest.mark.parametrize(
    "headings",
    [
        "Location,Terrain,Name,Description",
        "Hex location,Main terrain,Site name,Site description",
        "Feld,Gelände,Ort,Notizen",
    ],
)
def test_headings_in_other_words(load, headings):
    world, _ = load(f"{headings}\n0101,Wald,Mill,Rats\n0102,hills,,", "key.csv")
    [site] = world.sites.values()
    assert (site.name, site.notes[-4:], world.terrain_at(site.hex).look) == (
        "Mill",
        "Rats",
        "forest",
    )


@pytest.mark.parametrize(
    ("heading", "shown", "kept"),
    [("GM?", "", "x"), ("Player visible", "TRUE", "FALSE"), ("Visible", "x", "")],
)
def test_any_column_of_ticks_keeps_its_secrets(merged, heading, shown, kept):
    world, _ = merged(f"hex,site,{heading}\n0101,Inn,{shown}\n0102,Cave,{kept}", "key.csv")
    assert sites(world) == [("Inn", "ordinary"), ("Cave", "secret")]


@pytest.mark.parametrize("heading", ["Secret", "Secret location"])
def test_a_secret_named_beside_a_site_is_a_note(merged, heading):
    [site] = merged(f"hex,site,{heading}\n0101,Inn,Lich tomb", "key.csv")[0].sites.values()
    assert (site.name, site.visibility, site.notes) == ("Inn", "ordinary", f"{heading}: Lich tomb")


@pytest.mark.parametrize("name", ["Secret: Cave", "[GM] Cave", "Cave (DM only)", "Cave – secret"])
def test_a_tag_hides_a_site_wherever_it_stands(merged, name):
    world, _ = merged(f"hex,site\n0101,{name}\n0102,Hidden Valley", "key.csv")
    assert sites(world) == [("Cave", "secret"), ("Hidden Valley", "ordinary")]


@pytest.mark.parametrize("name", ["Inn %%a cult%%", "[[Cult\\|Inn]] <!-- a cult -->"])
def test_comments_in_markdown_are_no_part_of_a_name(merged, name):
    [site] = merged(f"|Hex|Site|\n|-|-|\n|0101|{name}|", "key.md")[0].sites.values()
    assert (site.name, site.notes) == ("Inn", "a cult")


def test_dots_after_a_name(merged):
    assert sites(merged("0304 Toll house ...")[0]) == [("Toll house", "secret")]


def test_wide_letters_and_a_true_minus_in_a_tiny_file(load):
    world, remarks = load("hex,terrain,elevation\n0101,sea,−20\n0102,ｓｅａ,", "key.csv")
    first, second = map(world.grid.parse, ("0101", "0102"))
    assert (world.elevation_at(first), world.terrain_at(second).name, remarks) == (-20, "sea", "")
    world, _ = load("hex,terrain,elevation\n0101,sea,−20\n", "key.csv")
    assert world.elevation_at(first) == -20


def test_the_preview_of_a_row_that_changes_only_its_first_hex(merged):
    world, _ = merged("0103 Hags")
    sheet = KeySheet(pasted_table("Location,Name,Notes\n0101-0103,,Hags\n0103,,Hags"))
    preview = MergePreview(KeyMerge(world, sheet, RowHexes(sheet, world)))
    assert [(row.hex, row.outcome) for row in map(preview.row, (0, 1))] == [
        ("0101 +2", "Notes"),
        ("0103", "Nothing new"),
    ]
