"""Tables as Obsidian, Foundry and Hex Describe keep them."""

import json

import pytest

from hexdesk.formats.hexkey import key_use
from hexdesk.formats.tables import holds_tables, read_tables, tables_from_text
from hexdesk.formats.text.html_to_markdown import markdown_of
from hexdesk.rules.tables import TableRoller
from tests.formats.json_maps import roll_table
from tests.formats.test_tables import brief, piped


def two(one="a", other="b"):
    return piped("dice: 1d2|Result", f"1|{one}", f"2|{other}")


@pytest.mark.parametrize(
    ("above", "below", "link"),
    [
        ("", "^table", "`dice: [[{}#^table]]`"),
        ("", "\n^a1b2c3", "`dice: [[{}^a1b2c3]]`"),
        ("", "^main", "`dice: [[Tables/{}.md#^main\\|nice]]`"),
        ("## Part\n", "", "[[{}#Part]]"),
        ("## Part\n### Detail\n", "", "[[{}#Part\\|see there]]"),
        ("## Table\n", "", "[there](../Tables/{}.md#table)"),
        ("## Part\n", "", "![[{}]]"),
    ],
)
def test_a_link_calls_the_table_in_the_note_that_it_names(write, tmp_path, above, below, link):
    notes = {"Beasts": ("Boar",) * 2, "Folk": ("Pedlar",) * 2}
    notes["A main note"] = link.format("Beasts"), link.format("Folk")
    for name, rows in notes.items():
        write(above + two(*rows) + below, f"{name}.md")
    found = read_tables(tmp_path)
    tables = {table.name.casefold(): table for table in found.tables}
    results = [TableRoller(tables, lambda *_, at=at: at).result(found.tables[0]) for at in (1, 2)]
    assert (results, found.remarks) == (["Boar", "Pedlar"], [])
    assert all(note in table.name for note, table in zip(sorted(notes), found.tables, strict=True))


def test_a_link_to_a_missing_note_calls_no_other_table(write):
    text = (
        "# Main\n" + two("`dice: [[B#Part]]`", "`dice: [[B#^loot]]`") + "# Part\n" + two() + "^loot"
    )
    found = read_tables(write(text, "A.md"))
    assert brief(found)[0] == "Main d2: 1 [B: Part] | 2 [B: loot]"
    assert "No table here answers to [B: Part] and [B: loot]" in found.remarks[0]


def test_notes_of_one_name_are_told_apart_by_their_folders(write, tmp_path):
    for folder in ("Fen", "Moor"):
        (tmp_path / folder).mkdir()
        write(f"# {folder} beasts\n" + two(), f"{folder}/Beasts.md")
    write(two("[[Moor/Beasts]]", "`dice: 2[[Fen/Beasts]]`"), "Main.md")
    assert (
        brief(read_tables(tmp_path))[0] == "Main d2: 1 [Moor beasts] | 2 [Fen beasts], [Fen beasts]"
    )


def test_a_link_chooses_a_column():
    text = "# Main\n" + two("`dice: [[#^inn]]\\|Noun`", "b")
    text += "# Inn\n" + piped("d2|Colour|Noun", "1|Red|Hart", "2|Blue|Bell") + "^inn"
    assert tables_from_text(text).tables[0].rows[0].text == "[Inn: Noun]"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"## Tables\n{two()}^BeastActivity\n\n{two()}^HillWeather", "Beast activity|Hill weather"),
        (f"{two()}\n^beast-activity\n\n{two()}\n^hill_weather", "Beast activity|Hill weather"),
        (f"## Random table\n{two()}^omens", "Omens"),
        (f"## Hill weather\n{two()}^hw", "Hill weather"),
        (f"## Fen\n{two()}^3fa9c1\n\n{two()}^77be02", "Fen|Fen (2)"),
        (f"# Fen\n## Day\n{two()}# Moor\n## Day\n{two()}", "Fen: Day|Moor: Day"),
        ("## Tables\n1. a\n2. b\n\n^Omens\n\n- c\n- d\n\n^Smells", "Omens|Smells"),
        (
            f"## Fen\n{piped('d2|Sight', '1|a', '2|b')}\n{piped('d2|Sound', '1|a', '2|b')}",
            "Fen: Sight|Fen: Sound",
        ),
    ],
)
def test_a_table_is_named_by_what_tells_it_apart(write, text, names):
    assert "|".join(table.name for table in read_tables(write(text, "n.md")).tables) == names


@pytest.mark.parametrize(
    ("above", "head"),
    [
        ("", "Description|Description"),
        ("", "Name|Name"),
        ("", "Result 1|Result 2"),
        ("", "Detail A|Detail B"),
        ("Roll once on each column.\n\n", "Type|Description"),
        ("Roll twice and combine.\n\n", "|"),
    ],
)
def test_columns_that_are_rolled_separately(above, head):
    found = tables_from_text(f"# Inn\n{above}" + piped(f"d2|{head}", "1|Red|Hart", "2|Old|Bell"))
    assert [[row.text for row in table.rows] for table in found.tables] == [
        ["Red", "Old"],
        ["Hart", "Bell"],
    ]


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        (("d6|Result|Weight", "1–3|Mist|3", "4–5|Sleet|2", "6|Hail|1"), "1–3 Mist"),
        (("d6|Weight|Result", "1–3|3|Mist", "4–5|2|Sleet", "6|1|Hail"), "1–3 Mist"),
        (("d6|Result|Chance", "1–3|Mist|50%", "4–5|Sleet|33%", "6|Hail|17%"), "1–3 Mist"),
        (("d6|Result|Odds", "1–3|Mist|3 in 6", "4–5|Sleet|2 in 6", "6|Hail|1 in 6"), "1–3 Mist"),
        (("2d6|Result|%", "2–6|Mist|41.7", "7|Sleet|16.7", "8-12|Hail|41.7"), "2–6 Mist"),
        (("d20|Result|Weight", "1–10|Mist|3", "11–17|Sleet|2", "18-20|Hail|1"), "1–10 Mist"),
        (("d2|Result|Weight", "1|Mist|1", "2|Sleet|1"), "1 Mist"),
        (("Result|Weight|Notes", "Mist|3|Cold", "Sleet|1|Wet"), "1–3 Mist: Cold"),
        (("d3|Item|Weight", "1|Axe|3", "2|Bow|2", "3|Cup|1"), "1 Axe (Weight: 3)"),
        (("d6|Foe|Lair chance", "1-5|Elk|10%", "6|Imp|60%"), "1–5 Elk (Lair chance: 10%)"),
    ],
)
def test_weights_that_repeat_the_rolls_are_no_part_of_a_row(rows, first):
    [table] = brief(tables_from_text(piped(*rows)))
    assert f": {first} |" in table


@pytest.mark.parametrize(
    "text",
    [
        "`dice: [[Omens#^omens]]`\n\n" + piped("Omen", "Crows", "3 hares", "Bees") + "^omens",
        piped("Omen", "Crows", "3 hares", "Bees"),
        piped("d3", "Crows", "3 hares", "Bees"),
        piped(" ", "Crows", "3 hares", "Bees"),
        piped("Omen", "1. Crows", "2. 3 hares", "3. Bees"),
        piped("Omen|", "Crows|", "3 hares|", "Bees|"),
        "Signs of the season.\n\n- Crows\n- 3 hares\n- Bees\n\n^table",
        "# Omens\n\n- **Crows**\n- 3 hares\n- Bees",
    ],
)
def test_a_single_column_or_a_named_list_is_a_table(write, text):
    assert brief(read_tables(write(text, "Omens.md"))) == ["Omens d3: 1 Crows | 2 3 hares | 3 Bees"]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Sky,\n\nResult,Weight\nMist,3\nHail,1", ""),
        ("Result,Weight\nMist,3.0\nResult,Weight\nHail,1.0", ""),
        ("Result;Chance\nMist;0,75\nHail;0,25", ""),
        ("Result,Weight\nMist,3\nHail,1\nTotal,4", "Total"),
        ("Result,Weight\nMist,3\nSnow,n/a\nHail,1", "Snow"),
    ],
)
def test_weights_in_a_sheet_become_rolls(write, text, left_out):
    found = read_tables(write(text, "sky.csv"))
    assert brief(found) == ["Sky d4: 1–3 Mist | 4 Hail"]
    assert [left_out in remark for remark in found.remarks] == [True] * bool(left_out)


def test_foundry_draws_every_result_whose_range_holds_the_total():
    table = roll_table("T", (1, 6, "Rain"), (3, 4, "Wind"), (4, 8, "Cold"), formula="1d8")
    found = tables_from_text(json.dumps(table))
    assert brief(found) == [
        "T d8: 1–2 Rain | 3 Rain; Wind | 4 Rain; Wind; Cold | 5–6 Rain; Cold | 7–8 Cold"
    ]
    assert found.remarks == []


@pytest.mark.parametrize("raw", ["\t", "\n", "\r\n", "\x0b", "\x1f "])
def test_foundry_text_may_hold_raw_control_characters(write, raw):
    text = json.dumps(roll_table("T", (1, 1, "A@well"), (2, 2, "b"))).replace("@", raw)
    assert brief(read_tables(write(text, "t.json"))) == ["T d2: 1 A well | 2 b"]


def test_hex_describe(write):
    path = write(
        "# My marsh\n\n;marsh\n3,[beast] among the *reeds*, at [dawn|dusk]\n1,[1d6 ogres]\n"
        '# more to come\n;beast\n2,a heron<img src="[[redirect https://x.org/a]]" />\n'
        "1,[2d6] leeches\nstray\n\n;1d6 ogres\n0,[same beast] with [1d4]gp, 1d6 days away\n"
    )
    found = read_tables(path)
    assert brief(found) == [
        "marsh d4: 1–3 [beast] among the reeds, at [dawn or dusk] | 4 [1d6 ogres]",
        "beast d3: 1–2 a heron | 3 2d6 leeches",
        "1d6 ogres d1: 1 [beast] with [1d4]gp, \\1d6 days away",
        "dawn or dusk d2: 1 dawn | 2 dusk",
    ]
    assert "'stray' on line 10" in found.remarks[0]
    assert "[same beast]" in found.remarks[1]
    assert holds_tables(path)


def test_hex_describes_own_calls(write):
    path = write(";lair\n1,A tunnel to hex [adjacent hex], and a [level 1d4+1] witch\n")
    found = read_tables(path)
    assert TableRoller({}, lambda name, _: 1 if name == "lair" else 3).result(found.tables[0]) == (
        "A tunnel to an adjacent hex, and a level 3 witch"
    )
    assert not any("answers" in remark for remark in found.remarks)


def test_a_real_file_of_hex_describe(samples):
    path = samples / "hexdescribe/seckler.txt"
    names = [line[1:].strip() for line in path.read_text("utf-8").split("\n") if line[:1] == ";"]
    found = read_tables(path)
    assert [table.name for table in found.tables] == names
    assert sum(len(table.rows) for table in found.tables) == 7710
    assert not any("answers" in remark for remark in found.remarks)
    assert key_use(path) is None


def test_an_entity_with_an_endless_number_stays_text():
    text = f"&#{'3' * 5000};"
    found = tables_from_text(json.dumps(roll_table("T", (1, 1, f"&eacute; {text}"), (2, 2, "b"))))
    assert found.tables[0].rows[0].text == f"é {text}"
    assert markdown_of(f"<p>{text}</p>") == (text, 0)
