import json
from datetime import datetime

import pytest
from openpyxl import Workbook

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.formats.tables import add_tables, holds_tables, read_tables, tables_from_text
from hexdesk.formats.tables.editing import read_typed, rows_to_text
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.roller import Roller
from hexdesk.rules.tables import TableRoller, range_text
from tests.formats.json_maps import roll_table
from tests.support import add_table, even_world


def brief(found):
    """Each table as `Name d6: 1 text | 2 text`."""
    return [
        f"{table.name} {table.dice}: "
        + " | ".join(f"{range_text(row)} {row.text}" for row in table.rows)
        for table in found.tables
    ]


def piped(*rows):
    return (
        "\n".join(
            [
                f"|{rows[0]}|",
                "|-" * len(rows[0].split("|")) + "|",
                *(f"|{row}|" for row in rows[1:]),
            ]
        )
        + "\n"
    )


@pytest.mark.parametrize(
    ("head", "rolls", "dice", "ranges"),
    [
        ("**d6**", "**1** 2-5 6", "d6", "1 2–5 6"),
        ("`dice:d20`", "1–10 11—20", "d20", "1–10 11–20"),
        ("Roll", "2-5 6-9 10+", "2d6", "2–5 6–9 10–12"),
        ("2d6", "<=4 5-9 >9", "2d6", "2–4 5–9 10–12"),
        ("Roll", "01-50 51-99 00", "d100", "1–50 51–99 100"),
        ("d%", "01-95 96-00", "d100", "1–95 96–100"),
        ("d100", "00-49 50-99", "d100-1", "0–49 50–99"),
        ("d10", "1-9 0", "d10", "1–9 10"),
        ("2d6", "11-15 16–21 22-66", "d66", "11–15 16–21 22–66"),
        ("d66", "00–10 11-36 41-66", "d66", "0–10 11–36 41–66"),
        ("Roll", "111-366 411-666", "d666", "111–366 411–666"),
        ("Roll", "1-30 31-66", "d66k1", "1–30 31–66"),
        ("d6+Terrain modifier", "<=1 2-6 7-8", "d6", "1 2–6 7–8"),
        ("d6/d12", "1-6 7-12", "d12", "1–6 7–12"),
        ("d12+d8", "2-10 11-20", "d12+d8", "2–10 11–20"),
        ("1W6", "1,2 3to4 5/6", "d6", "1–2 3–4 5–6"),
        ("2d6", "04-Feb 5-Aug 9/12/2026", "2d6", "2–4 5–8 9–12"),
        ("d100", "Jan-10 Nov-35 36-100", "d100", "1–10 11–35 36–100"),
        ("d20", "2026-02-01 10.03.2026 2020-11-01", "d20", "1–2 3–10 11–20"),
        ("d4", "4 3 1-2", "d4", "1–2 3 4"),
        ("d6", "1-6", "d6", "1–6"),
    ],
)
def test_the_dice_fit_the_rolls(head, rolls, dice, ranges):
    [table] = tables_from_text(piped(f"{head}|Result", *(f"{at}|x" for at in rolls.split()))).tables
    assert (table.dice, " ".join(map(range_text, table.rows))) == (dice, ranges)


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        (
            "2-4 Wolves (2d6)\n5–11 -1 to morale\n12 Elk",
            ["Pasted table 2d6: 2–4 Wolves (2d6) | 5–11 -1 to morale | 12 Elk"],
        ),
        (
            "Moor (d6)\nd6 Result\n1 - Rain\n2-3. A pedlar with\n10 hens\n4+ Wind\n\nFen\n1 a\n2 b",
            ["Moor d6: 1 Rain | 2–3 A pedlar with 10 hens | 4–6 Wind", "Fen d2: 1 a | 2 b"],
        ),
        ("Beasts:\n- elk\n- 3 hares\n- owl", ["Beasts d3: 1 elk | 2 3 hares | 3 owl"]),
        (
            "d2\tBeast\tNo.\tNotes\n1\tElk\t2d4\tShy\n2\tOwl",
            ["Beast d2: 1 Elk (No.: 2d4): Shy | 2 Owl"],
        ),
        ("1 Elk, 3\n2 Owl, 1", ["Pasted table d2: 1 Elk, 3 | 2 Owl, 1"]),
        ("# T\n1. a\n2-3. b\n4. c\nd", ["T d4: 1 a | 2–3 b | 4 c d"]),
        ("T\nMin,Max,Result\n1,3,a\n4,6,b", ["T d6: 1–3 a | 4–6 b"]),
        (
            "No.,Foe,Type,d2\n2d6,Elk,Beast,1\n1,Imp,Fiend,2",
            ["Foe d2: 1 Elk (No.: 2d6) (Type: Beast) | 2 Imp (No.: 1) (Type: Fiend)"],
        ),
        ("```\n1 a\n2 b\n```", ["Pasted table d2: 1 a | 2 b"]),
        ("Weight,Result\n3,a\n1,b", ["Pasted table d4: 1–3 a | 4 b"]),
        (
            "A;\nd2;Text\n1;a\n;more\n2;b\n\nB;\nd2;Text\n1;c\n2;d",
            ["A d2: 1 a more | 2 b", "B d2: 1 c | 2 d"],
        ),
        (
            "# T\n" + piped("|||", "d4|A|d4|A", "1|a|3|c", "2|b|4|d"),
            ["T d4: 1 a | 2 b | 3 c | 4 d"],
        ),
        (
            "# T\n" + piped("d2|May|June", "1|a|c", "2|b|d"),
            ["T: May d2: 1 a | 2 b", "T: June d2: 1 c | 2 d"],
        ),
        ("# T\nRoll 2d6.\n\n" + piped("||", "2|3-11|12", "a|b|c"), ["T 2d6: 2 a | 3–11 b | 12 c"]),
        ("# T\nRoll 2d2:\n\n1. -\n2. a\n3. b\n   - c\n4. d", ["T 2d2: 2 a | 3 b: c | 4 d"]),
        ("# d3 Smells\n1. a\n1. b\n1. c\n# Steps\n1. x\n2. y", ["Smells d3: 1 a | 2 b | 3 c"]),
        (
            "# T\nRoll a d2.\n## 1. Cook\n- pot\n- pan\n## 2. Monk\nBald.",
            ["T d2: 1 Cook: pot; pan | 2 Monk: Bald."],
        ),
        (
            "# T\n"
            + piped("d2|R", "1|A cart. 1d4: 1=hay (wet, old), 2-4=ale. Slow.", "2|Roll a d6"),
            [
                "T d2: 1 A cart. [T, row 1]. Slow. | 2 Roll a d6",
                "T, row 1 d4: 1 hay (wet, old) | 2–4 ale",
            ],
        ),
    ],
)
def test_tables_as_people_lay_them_out(text, tables):
    assert brief(tables_from_text(text)) == tables


def test_a_square_of_six_is_a_d66():
    rows = (f"{tens}," + ",".join(f"r{tens}{units}" for units in "123456") for tens in "123456")
    [table] = tables_from_text("d6,1,2,3,4,5,6\n" + "\n".join(rows)).tables
    assert [row.text for row in table.rows] == [
        f"r{at}" for at in parse_dice(table.dice).outcomes()
    ]


def test_faults_and_other_tables_are_reported():
    text = "# Loot\n" + piped("d6|R", "1-3|a", "3|b", "6|[Gems]", "Sum|4")
    text += "# Levels\n" + piped("Level|XP", "1|0", "2|100") + "# Order\n1. Wake\n2. Walk"
    found = tables_from_text(text)
    assert [table.name for table in found.tables] == ["Loot"]
    for words in (
        "no row for 4–5",
        "more than one row for 3",
        "[Gems]",
        "'Sum 4'",
        "'Levels'",
        "'Order'",
    ):
        assert words in " ".join(found.remarks)


def test_links_become_calls_also_between_files(write):
    links = ["[gems](#rare-gems)", "[[Other#^tag]]", "`dice: [[Other]]`", "[site](https://x.org/a)"]
    links += ["[[Goblin\\|a goblin]]", "Roll on the rare gems table.", "**[Beast]**"]
    main = "# Main\n" + piped("d7|R", *(f"{at}|{text}" for at, text in enumerate(links, 1)))
    main += "# Rare Gems (d2)\n1. opal\n2. jet"
    other = "# Beasts\n" + piped("d2|R", "1|elk", "2|owl") + "\n^tag"
    found = read_tables(write(main, "main.md"), write(other, "Other.md"), write("Hi.", "note.txt"))
    assert [row.text for row in found.tables[0].rows] == [
        *("[Rare Gems]", "[Beasts]", "[Beasts]", "site", "a goblin", "[Rare Gems].", "[Beasts]")
    ]
    assert found.remarks[0].startswith("note.txt is left out")


def test_foundry_tables_of_every_version(write):
    old = {"type": 1, "collection": "RollTable", "resultId": "x", "text": "Gems"}
    new = {
        "type": "document",
        "name": "Old name",
        "description": "",
        "documentUuid": "RollTable.abc",
    }
    rich = "<p>[[/r 1d6 + 1]] <b>@UUID[Actor.q]{wolves}</b> &amp; @UUID[RollTable.abc]{loot}</p>"
    item = {"type": "pack", "documentCollection": "core.items", "text": "Rope"}
    main = roll_table(
        "Main", (1, 1, old), (2, 2, new), (3, 3, rich), (4, 6, item), (4, 6, "Oil"), formula="1d7"
    )
    gems = roll_table(
        "Gems", (1, 1, {"name": "Opal", "description": "<p>Milky</p>"}), (2, 2, "Jet"), _id="abc"
    )
    found = read_tables(
        write(json.dumps(main), "a.json"), write(json.dumps([gems]).encode("utf-16"), "b.JSON")
    )
    assert brief(found) == [
        "Main d6: 1 [Gems] | 2 [Gems] | 3 1d6+1 wolves & [Gems] | 4–6 Rope; Oil",
        "Gems d2: 1 Opal: Milky | 2 Jet",
    ]
    assert found.remarks == ["Main says d7, but its rows run from 1 to 6, so it takes d6."]


def test_a_workbook_whose_ranges_became_dates(tmp_path):
    book = Workbook()
    book.active.title = "Moor"
    for row in [
        (None, "2d6", "Result"),
        (None, datetime(2026, 4, 2), "a"),
        (),
        (None, 5.0, "b"),
        (None, datetime(2026, 6, 12), "c"),
    ]:
        book.active.append(row)
    book.create_sheet("Secret").sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    found = read_tables(tmp_path / "t.xlsx")
    assert brief(found) == ["Moor 2d6: 2–4 a | 5 b | 6–12 c"]
    assert "'Secret'" in found.remarks[0]
    assert holds_tables(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("name", "content", "holds"),
    [
        ("a.csv", "d4;Bête\r\n1-3;é\r\n4;b".encode("cp1252"), True),
        ("a.md", "# T\n" + piped("d2|R", "1|a", "2|b"), True),
        ("a.md", piped("Omen", "Crows", "Bees"), True),
        ("a.json", json.dumps(roll_table("T", (1, 2, "a"))), True),
        ("a.txt", "0101 forest\n0102 hills", False),
        ("a.txt", "eggs\nmilk\nflour", False),
        ("a.csv", "hex,terrain\n0101,forest\n0102,hills", False),
        ("a.json", '{"tilewidth": 3}', False),
    ],
)
def test_a_glance_tells_whether_a_file_holds_tables(write, name, content, holds):
    assert holds_tables(write(content, name)) is holds


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"name": "T", "results": [{"range": [1,', "cut short"),
        ('{"results": [{"range": [1, 1e99]}]}', "damaged"),
        ('{"name": "An actor"}', "not a RollTable"),
        (b"%PDF-1.4", "PDF"),
        ("hex,terrain\n0101,forest\n0102,hills", "no random tables"),
        ("Roll,R\n1,a\n99999999,b", "no dice fit"),
    ],
)
def test_a_file_without_tables_is_refused(write, content, cause):
    with pytest.raises(FileProblem, match=cause):
        read_tables(write(content))


def test_too_many_tables_are_refused():
    with pytest.raises(Refusal, match="limit is 2,000"):
        tables_from_text("1 a\n2 b\n" * 2001)


def test_clashing_names_lose_nothing_and_a_second_import_adds_nothing():
    world = even_world()
    tables = tables_from_text(
        "A\n1 [B]\n2 x\n\nB\n1 [C]\n2 [A]\n\nC\n1 p\n2 q\n\n"
        "D\n1 [B]\n2 y\n\nForest by day\n1 r\n2 s"
    ).tables
    mine = add_table(world, "c", "mine")
    for table in tables[:2]:  # alike in words, but they call the campaign's own C
        world.tables.put(table.name.casefold(), table).apply()
    edits, remarks = add_tables(world, tables)
    for edit in edits:
        edit.apply()
    assert (world.tables["c"], world.tables["a"], len(remarks)) == (mine, tables[0], 4)
    assert [row.text for row in world.tables["b (2)"].rows] == ["[C (2)]", "[A (2)]"]
    assert world.tables["d"].rows[0].text == "[B (2)]"
    assert "forest by day" not in world.tables
    assert add_tables(world, tables)[0] == []


@pytest.mark.parametrize(
    ("pattern", "dice"),
    [
        ("mdtables/cairn-hexcrawls.md", "d6 " * 6),
        ("mdtables/cairn-loadouts*", "d66"),
        ("mdtables/cairn-modular*", "d6 d6 2d6 d10 2d6 d12 d12 d10"),
        ("mdtables/cairn-naming*", "d6 d100 d100 d20 d6 d6 d20 d100 d100"),
        ("mdtables/overworld*", "d8 " * 5),
        ("foundry/*", "d100 d20 d20 d10 d6"),
    ],
)
def test_every_total_of_every_real_table_gives_a_result(samples, pattern, dice):
    found = read_tables(*sorted(samples.glob(pattern)))
    assert [table.dice for table in found.tables if table.name not in found.owners] == dice.split()
    tables, roller = {table.name.casefold(): table for table in found.tables}, Roller("1", {})
    for table in found.tables:
        assert read_typed(rows_to_text(table.rows), table, (), {}, fixed=False).table == table
        for total in parse_dice(table.dice).outcomes():

            def roll(name, dice, table=table, total=total):
                return total if name == table.name else roller.roll(name, dice).total

            text = TableRoller(tables, roll).result(table)
            assert text and not any(mark in text for mark in ("has no row", "**", "\\", "]("))


@pytest.mark.parametrize(
    "rows",
    [
        ("Foe|Fen (d6)|Hills (d6)", "Wolves|1-3|1", "Owls|—|2", "Bats|4-6|3‒6"),
        ("Fen|Hills|Foe", "1-3|1|Wolves", "|2|Owls", "4-6|3−6|Bats"),
    ],
)
def test_columns_of_rolls_that_share_their_results(rows):
    assert brief(tables_from_text(piped(*rows))) == [
        "Fen d6: 1–3 Wolves | 4–6 Bats",
        "Hills d6: 1 Wolves | 2 Owls | 3–6 Bats",
    ]


def test_two_halves_pasted_from_a_book():
    found = tables_from_text("Fen\n1. Owls 4. Orcs\n2. 12 bats 5-7 Elves\n3. Rats 8. Men")
    assert brief(found) == ["Fen d8: 1 Owls | 2 12 bats | 3 Rats | 4 Orcs | 5–7 Elves | 8 Men"]


def test_foundry_markup_of_game_systems_and_nameless_links():
    text = "[[/r 1d4[fire] + 2]] &Reference[prone] @Damage[2d6[acid]] [[/save con]]"
    item = {"type": "document", "documentUuid": "Compendium.a.b.Item.xyz"}
    found = tables_from_text(json.dumps(roll_table("Traps", (1, 1, text), (2, 2, item))))
    assert found.tables[0].rows[0].text == "1d4+2 prone 2d6 acid con save"
    assert "no name, left blank (1): 'Compendium.a.b.Item.xyz'" in found.remarks[-1]
