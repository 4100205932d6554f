"""Keys in Markdown, plain lines and workbooks."""

import datetime
import io
import random
import zipfile

import pytest
from openpyxl import Workbook

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.formats.files.source import Source, opened
from hexdesk.formats.hexkey import KeyUse, key_use, merge_key, read_map
from hexdesk.formats.registry import import_map
from hexdesk.formats.text import markdown
from hexdesk.formats.text.workbooks import workbook_sheets
from hexdesk.grid.grid import Grid
from hexdesk.world.changes import Transaction
from hexdesk.world.things import Label, Site
from hexdesk.world.world import World
from tests.formats.fuzzing import ROUNDS, garbled
from tests.support import add

TABLES = """---
tags: hex, terrain
---
# The Fens

| Terrain | Hours |
|---|---|
| Swamp | 10 |

| **Hex** | Terrain | Danger | Feature |
|--:|---|---|---|
| **0101** | Swamp | Low | Eel camp (the ferryman lies) |
| 0102 | Hills | | |

## East

| | | |
|-|-|-|
| Hex # | Notes | Biome |
| 0201 | A \\| B<br>*C* | Forest |
"""
HEADINGS = """# Key

### Hex 0101 - Coast
- **Terrain:** coast
- **Elevation (m)**: 100
- **Smell:** tar

Gulls.

### Hex 01.02 – Gull tower (hidden)
Terrain: hills.
- 0101 can be seen from the top.

#### Cellar
| d4 | Find |
|--|--|
| 1 | Rope |

### The Ferry (0201)
* **Terrain:** Swamp, in which the drowned king waits for his heirs
* **Site:** Ferry
* **Sextant:** NE
* **Settlement:** Eelby

## Appendix
Not about a hex.
"""
LINES = """The Fens
0304 Toll house. A troll keeps the bridge.
   He has
1200 gp in a boot.

0305 – St. Anne's well: sweet water
0306 The baron is buried here, and nobody knows.
0307\u00a0Wolves hunt here.
2000 of them.
0304 Toll house. Rooms upstairs.
"""


@pytest.fixture
def world():
    return World.new(Grid(columns=9, rows=9), "plains")


@pytest.fixture
def merge(world, write):
    def merge(content):
        path = write(content)
        edits, skipped = merge_key(world, path)
        Transaction().apply_all(edits)
        assert not any(edit.apply() for edit in merge_key(world, path)[0]), "not repeatable"
        return "\n".join(skipped)

    return merge


def sites(world):
    return [(world.grid.number(s.hex), s.name, s.visibility, s.notes) for s in world.sites.values()]


def notes(world):
    return {world.grid.number(place): key.notes for place, key in world.key.items()}


def terrains(world, *numbers):
    return [world.terrain_at(world.grid.parse(number)).name for number in numbers]


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def repacked(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return out.getvalue()


def test_tables_among_other_tables(load):
    world, report = load(TABLES)
    assert terrains(world, "0101", "0102", "0201") == ["Swamp", "Hills", "Forest"]
    assert sites(world) == [("0101", "Eel camp (the ferryman lies)", "ordinary", "Danger: Low")]
    assert world.sites[1].player_name == "Eel camp"
    assert notes(world) == {"0201": "A | B\n*C*"}
    assert "Swamp | 10" in report


def test_a_sentence_is_no_public_name(world, merge):
    merge("hex,feature\n0101,The kind old miller is really a werewolf")
    assert world.sites[1].visibility == "secret"


def test_a_heading_for_each_hex(load):
    world, report = load(HEADINGS)
    assert terrains(world, "0101", "0102", "0201") == ["coast", "hills", "Swamp"]
    assert world.elevation_at(world.grid.parse("0101")) == 328
    assert notes(world) == {"0101": "- **Smell:** tar\n\nGulls."}
    tower, ferry, village = sites(world)
    assert tower[:3] == ("0102", "Gull tower", "hidden")
    assert tower[3] == HEADINGS[HEADINGS.index("- 0101 can") : HEADINGS.index("\n\n### The F")]
    assert ferry[:3] == ("0201", "Ferry", "ordinary")
    assert ferry[3].startswith("The Ferry\n")
    assert "drowned king" in ferry[3]
    assert (world.sites[2].sextant, village[1]) == (1, "Eelby")
    assert "'Not about a hex.' on line 26" in report


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_lines_of_free_text_show_players_nothing(world, merge, encoding):
    report = merge(LINES.replace("\n", "\r\n").encode(encoding))
    troll = "A troll keeps the bridge.\n   He has\n1200 gp in a boot.\nRooms upstairs."
    assert sites(world) == [
        ("0304", "Toll house", "secret", troll),
        ("0305", "St. Anne's well", "secret", "sweet water"),
    ]
    assert notes(world) == {
        "0306": "The baron is buried here, and nobody knows.",
        "0307": "Wolves hunt here.\n2000 of them.",
    }
    assert "'The Fens' on line 1" in report
    assert "kept secret" in report


@pytest.mark.parametrize(
    "text",
    [
        "0304 Toll house. A troll.",
        "304: Toll house - A troll.",
        "Hex key\nHEX 03.04 Toll house: A troll.",
        "- **0304** - Toll house — A troll.",
        "* **0304 Toll house:** A troll.",
        "- 0304: **Toll house**. A troll.",
        "**0304.** **Toll house** A troll.",
        "[[0304]] Toll house\n\tA troll.",
        "0304 Toll house\n===\nA troll.\n\n---\n",
        "## **0304**: Toll house\n> A troll.",
        "##\u00a00304\u00a0Toll house\nA troll.",
        "## Hex 3,4\n**Feature:** Toll house\n**Description:** A troll.",
        "## Toll house\n- **Hex:** 0304\n\nA troll.",
    ],
)
def test_ways_to_write_an_entry(world, merge, text):
    merge(text)
    assert sites(world) == [("0304", "Toll house", "secret", "A troll.")]


def test_free_text_adds_to_a_site_and_leaves_its_visibility(world, merge):
    add(world.sites, Site(hex=world.grid.parse("0304"), name="Toll House", notes="Old."))
    merge("0304 Toll house. New.")
    assert sites(world) == [("0304", "Toll House", "ordinary", "Old.\nNew.")]


@pytest.mark.parametrize(
    "text",
    [
        "## 1：Mill\nRats.\n1. One\n2. Two\n## 12：Barrow\nBones.\n## 13：Far\n## 7：Twice",
        "1. Mill: Rats.\n   1. One\n12. Barrow: Bones.\n13. Far\n7. Twice",
        "No.;Name;Notes\n01;Mill;Rats.\n12;Barrow;Bones.\n13;Far\n7;Twice",
        "| # | Name | Notes |\n|-|-|-|\n|1|Mill|Rats.|\n|12|Barrow|Bones.|\n|13|Far|\n|7|Twice|",
    ],
)
def test_serial_numbers_find_their_labels(world, merge, text):
    at = world.grid.parse
    for mark, number in (("1", "0505"), ("12.", "0203"), ("7", "0101"), ("7", "0909")):
        add(world.labels, Label(text=mark, hex=at(number)))
    add(world.sites, Site(hex=at("0203"), kind="barrow"))
    report = merge(text)
    barrow, mill = world.sites.values()
    assert (mill.hex, mill.name, mill.notes[:5]) == (at("0505"), "Mill", "Rats.")
    assert (barrow.name, barrow.notes) == ("Barrow", "Bones.")
    assert "on the map, left out (1): '13'" in report
    assert "several hexes, left out (1): '7'" in report


def test_letter_numbers_are_labels_or_site_names_or_else_the_maps_own_style(world, merge):
    at = world.grid.parse
    add(world.labels, Label(text="b3", hex=at("0707")))
    add(world.sites, Site(hex=at("0808"), name="C1"))
    merge("- **B3** - Mist hangs here all day.\n- **C1** - Lich's tomb: Bones.\n\nThe end.")
    assert notes(world) == {"0707": "Mist hangs here all day."}
    tomb = world.sites[1]
    assert (tomb.name, tomb.player_name, tomb.notes) == ("Lich's tomb", "C1", "Bones.")
    world.grid = world.grid.but(numbering=world.grid.numbering.but(style="C4"))
    merge("- **D2** - Wind blows here all day.")
    assert world.key_at(at("0402")).notes == "Wind blows here all day."


@pytest.mark.parametrize(
    "text",
    [
        "0101 forest\n0102 hill\n# Terrain: made up\n# |--|--|",
        "| Hex | Terrain |\n|--|--|\n| 0909 | sea |\n```text-mapper\n0101 forest\n```",
        '0101 Forest "Ely"\n0102\thill',
    ],
)
def test_text_mapper_files_are_not_keys(write, text):
    with opened(write(text, "map.md")) as source:
        assert read_map(source) is None
        assert key_use(source.path) is None


@pytest.mark.parametrize(
    ("content", "use"),
    [
        (LINES, KeyUse.MERGE),
        ('hex,site\n0101,"' + "long\n" * 20_000 + '"', KeyUse.MERGE),
        ("# Key\n## 12: Mill", KeyUse.MERGE),
        (TABLES, KeyUse.MERGE_OR_OPEN),
        (HEADINGS + "2000 soldiers camp here.", KeyUse.MERGE_OR_OPEN),
        (workbook(Key=[["hex", "terrain"], [101, "sea"]]), KeyUse.MERGE_OR_OPEN),
        ("Shopping\n1. Eggs\n2. Dice", None),
        (b"\x89PNG\r\n\x1a\n\0", None),
    ],
    ids=range(8),
)
def test_what_a_dropped_file_is_good_for(world, write, content, use):
    add(world.labels, Label(text="12", hex=world.grid.parse("0505")))
    assert key_use(write(content), world) is use


BOOK = workbook(
    Notes=[["Read me"]],
    North=[
        ["The north"],
        [],
        ["Hex", "Terrain", "Site"],
        [101.0, "forest", "Hut"],
        [None, None, 7],
    ],
    South=[
        ["Name", "HEX #", "Elevation"],
        ["Nowhere"],
        ["Mine", 3.04, 1200.0],
        ["Pit", datetime.date(2024, 4, 3)],
    ],
    Hidden=[["hex", "site"], [101, "Draft"]],
)


def test_a_workbook_of_several_sheets(load):
    world, report = load(BOOK, "key.xlsx")
    assert [s[:2] for s in sites(world)] == [("0101", "Hut"), ("0101", "7"), ("0304", "Mine")]
    assert world.elevation_at(world.grid.parse("0304")) == 1200
    for part in ("'Notes'", "Hidden sheets", "'The north'", "'Nowhere' on line 2 of 'South'"):
        assert part in report
    assert "made dates of, left out (1): '2024-04-03'" in report


def test_a_formula_that_was_never_calculated_is_reported(merge):
    assert "read as blanks (1)" in merge(workbook(Key=[["hex", "notes"], [101, "=A1"]]))


def test_a_text_mapper_map_is_not_merged_as_notes(merge):
    with pytest.raises(FileProblem, match="open it as a map"):
        merge("0101 forest\n0102 light-green hill")


def test_cells_of_a_workbook_read_as_they_look(tmp_path):
    book, data = Workbook(), io.BytesIO()
    book.active.append([101, 3.1, 0.1 + 0.2, True, "=1+1", "a_x000D_\nb"])
    book.active["A1"].number_format, book.active["B1"].number_format = "0000", "00.00"
    book.save(data)

    def as_excel_would(_, part):
        part = part.replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>")
        return part.replace(b'ref="A1:F1"', b'ref="A1"')

    [sheet] = workbook_sheets(Source(tmp_path, repacked(data.getvalue(), as_excel_would)))
    assert list(sheet.rows) == [(1, ["0101", "03.10", "0.3", "yes", "2", "a\nb"])]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda part: part + b" " * 3_000_000, "unpacks to"),
        (lambda part: part[:-40], "damaged"),
        (lambda part: b'<!DOCTYPE a [<!ENTITY b "c">]>' + part, "damaged"),
    ],
)
def test_bad_workbooks(merge, change, cause):
    with pytest.raises(FileProblem, match=cause):
        merge(repacked(BOOK, lambda name, part: change(part) if "sheets/" in name else part))


def test_markdown_blocks():
    text = "---\na: b\n---\n# H\na|b\n-|-\n1|2\\|3|4\n\n3. x\n   - y\n\n> q\n\n```z\n```"
    assert markdown.blocks(text) == [
        markdown.MarkdownHeading(4, 4, 1, "H"),
        markdown.MarkdownTable(5, 7, [(5, ["a", "b"]), (7, ["1", "2|3", "4"])]),
        markdown.ListItem(9, 9, "x", 3, 0, True),
        markdown.ListItem(10, 10, "y", None, 1, True),
        markdown.MarkdownParagraph(12, 12, "q"),
        markdown.CodeBlock(14, 15, "z"),
    ]
    assert markdown.plain("**a** `b` [c](d) &lt;i> \\*") == "a b c <i> *"


def mutant(seed):
    rng = random.Random(seed)
    if seed % 12 == 0:
        target = rng.choice(("sheet2.xml", "sheet3.xml", "workbook.xml", "styles.xml", ""))
        if not target:
            return garbled(rng, BOOK)
        return repacked(BOOK, lambda name, part: garbled(rng, part) if target in name else part)
    sheet = (
        "hex,x,y,terrain,elevation,site,sextant,visibility,kind,site height,cues,namesake,grid\n"
        '0101,,,sea,"1,200",Hut,1,hidden,hut,30,smoke,2,flat odd\n,2,2,hills,3 m,Cave,NE\nB3'
    )
    serials = "## 1: Mill\nRats\n## 2\n- **B3** - Mist\n| # | Name |\n|-|-|\n| 1 | Hut |"
    return garbled(rng, rng.choice((TABLES, HEADINGS, LINES, sheet, serials)).encode())


def test_mutants_are_read_or_refused_cleanly(world, write):
    add(world.labels, Label(text="1", hex=world.grid.parse("0505")))
    read = refused = 0
    for seed in range(ROUNDS * 2):
        path = write(mutant(seed))
        key_use(path)
        try:
            step = Transaction()
            step.apply_all(merge_key(world, path)[0])
            step.reverse()
            with opened(path) as source:
                read += bool(read_map(source))
        except Refusal as refusal:
            assert "\n" not in str(refusal)
            refused += 1
    assert min(read, refused) > ROUNDS / 10


def test_a_real_markdown_table(samples):
    world = import_map(samples / "hexkeys" / "dimmark.md").world
    assert (world.grid.area, len(world.sites)) == ((1, 1, 7, 5), 35)
    assert terrains(world, "0101", "0705") == ["Mountains", "Forest"]


def test_a_real_serial_key_finds_every_label_of_its_map(samples):
    world = import_map(samples / "hexfriend" / "river-valley-v14.hexfriend").world
    key = samples / "hexkeys" / "river-valley-numbered.md"
    Transaction().apply_all(merge_key(world, key)[0])
    keyed = {site.hex for site in world.sites.values() if site.notes}
    assert keyed == {label.hex for label in world.labels.values()}
    assert len(keyed) == 25
