"""Typed and pasted text, which the editor and the importer read alike."""

import random

import pytest

from hexdesk.formats.tables import tables_from_text
from hexdesk.formats.tables.editing import read_typed, rows_to_text
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.tables import built_in_tables
from hexdesk.world.tables import RandomTable, Row
from tests.formats.test_tables import brief

FOUR = "1 Wolves | 2 Bears | 3 Elves | 4 Orcs"


def typed(text, dice="", fixed=False):
    return read_typed(text, RandomTable(name="T", dice=dice), (), {}, fixed=fixed)


def shown(text, answers=None):
    """A slash is a new line, and `T` the title of a text that has none."""
    found = tables_from_text(text.replace("/", "\n"), answers)
    return " // ".join(brief(found)).replace("Pasted table", "T")


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        # Numbers that count
        ("Wolves/20 pikemen/Pedlar", "T d3: 1 Wolves | 2 20 pikemen | 3 Pedlar"),
        ("Wolves/2 Bears/Pedlar", "T d3: 1 Wolves | 2 2 Bears | 3 Pedlar"),
        ("3 wolves/20 pikemen/A pedlar", "T d3: 1 3 wolves | 2 20 pikemen | 3 A pedlar"),
        ("3 Wolves/20 Pikemen/A pedlar", "T d3: 1 3 Wolves | 2 20 Pikemen | 3 A pedlar"),
        ("3 wolves/20 pikemen/12 geese", "T d3: 1 3 wolves | 2 20 pikemen | 3 12 geese"),
        ("1 ogre/2 wolves/A pedlar", "T d3: 1 1 ogre | 2 2 wolves | 3 A pedlar"),
        ("1 ogre/3 wolves/6 elves", "T d3: 1 1 ogre | 2 3 wolves | 3 6 elves"),
        ("2 owls/2 elk/3 boar/An imp", "T d4: 1 2 owls | 2 2 elk | 3 3 boar | 4 An imp"),
        (
            "2 owls/3 elk/4 boar/5 rats/An imp/A cow",
            "T d6: 1 2 owls | 2 3 elk | 3 4 boar | 4 5 rats | 5 An imp | 6 A cow",
        ),
        ("2-12 wolves/1-4 ogres/3-18 orcs", "T d3: 1 2-12 wolves | 2 1-4 ogres | 3 3-18 orcs"),
        (
            "1d3 wolves/2d6 orcs/An imp/A cow",
            "T d4: 1 1d3 wolves | 2 2d6 orcs | 3 An imp | 4 A cow",
        ),
        ("d3 Fen/1 ogre/7 rats/3 elk", "Fen d3: 1 1 ogre | 2 7 rats | 3 3 elk"),
        ("## d3 Fen/- 3 wolves/- 20 men/- An imp", "Fen d3: 1 3 wolves | 2 20 men | 3 An imp"),
        ("## d3 Fen/3 wolves/20 men/An imp", "Fen d3: 1 3 wolves | 2 20 men | 3 An imp"),
        ("Wolves, 3/Bears, 12/Elk, 7", "T d3: 1 Wolves, 3 | 2 Bears, 12 | 3 Elk, 7"),
        ("1 Owl/2 Elk/3 Imp/20 pikemen", "T d4: 1 Owl | 2 Elk | 3 Imp | 4 20 pikemen"),
        ("1 ogre/3 elk/2 owls/An imp", "T d4: 1 1 ogre | 2 3 elk | 3 2 owls | 4 An imp"),
        ("10/50/100", "T d3: 1 10 | 2 50 | 3 100"),
        # Titles
        ("Fen/Roll 1d4/Wolves/Bears/Elves/Orcs", f"Fen d4: {FOUR}"),
        ("Who goes there?/Wolves/Bears/Elves/Orcs", f"Who goes there? d4: {FOUR}"),
        ("**Fen**/(1) Wolves/(2) **Bears**/(3) Elves/(4) Orcs", f"Fen d4: {FOUR}"),
        ("Encounter/Wolves/Bears/Elves/Orcs", f"Encounter d4: {FOUR}"),
        ("Forest encounters/Wolves/Bears/Elves/Orcs", f"Forest encounters d4: {FOUR}"),
        ("Monster/Wolves/Bears/Elves/Orcs", f"Monster d4: {FOUR}"),
        ("OLD ROAD/Wolves/Bears/Elves/Orcs", f"OLD ROAD d4: {FOUR}"),
        ("Old road//Wolves/Bears/Elves/Orcs", f"Old road d4: {FOUR}"),
        ("Old road/========/Wolves/Bears/Elves/Orcs", f"Old road d4: {FOUR}"),
        ("Old road/d4 Result/Wolves/Bears/Elves/Orcs", f"Old road d4: {FOUR}"),
        ("d4/Wolves/Bears/Elves/Orcs", f"T d4: {FOUR}"),
        ("Wolves/Bears/Elves/Orcs/Imps", f"T d5: {FOUR} | 5 Imps"),
        ("Monster/Trap/Empty/Special", "T d4: 1 Monster | 2 Trap | 3 Empty | 4 Special"),
        ("Encounter/No encounter", "T d2: 1 Encounter | 2 No encounter"),
        ("Fen:/Owl/Elk//Moor:/Imp/Cow", "Fen d2: 1 Owl | 2 Elk // Moor d2: 1 Imp | 2 Cow"),
        ("Fen/1 Owl/2 Elk//Moor:/Imp/Cow", "Fen d2: 1 Owl | 2 Elk // Moor d2: 1 Imp | 2 Cow"),
        # Headings that come again
        ("Encounter/Wolves/Bears/Encounter/Elves/Orcs", f"Encounter d4: {FOUR}"),
        ("Encounter/Wolves/Bears//Encounter/Elves/Orcs", f"Encounter d4: {FOUR}"),
        ("d4 Foe/1 Wolves/2 Bears/d4 Foe/3 Elves/4 Orcs", f"Foe d4: {FOUR}"),
        ("Fen/1 Wolves/2 Bears/Roll Result/3 Elves/4 Orcs", f"Fen d4: {FOUR}"),
        ("Fen/1 Wolves/2 Bears//47/Fen (cont.)/3 Elves/4 Orcs", f"Fen d4: {FOUR}"),
        ("d4,Foe/1,Wolves/2,Bears/D4,FOE/3,Elves/4,Orcs", f"Foe d4: {FOUR}"),
        (",Foe/1,Wolves/2,Bears/,Foe/3,Elves/4,Orcs", f"Foe d4: {FOUR}"),
        ("d4\tFoe/1\tWolves/2\tBears//d4\tFoe/3\tElves/4\tOrcs", f"Foe d4: {FOUR}"),
        (
            "# Fen/|d4|R|/|-|-|/|1|Wolves|/|2|Bears|//|d4|R|/|-|-|/|3|Elves|/|4|Orcs|",
            f"Fen d4: {FOUR}",
        ),
        ("1 Wolves/2 Bears/Encounter/3 Elves/4 Orcs", f"T d4: {FOUR}"),
        # Rows in any order
        (
            "d4 A/3-4 x/1 y/2 z/d4 B/3-4 x/1 y/2 z",
            "A d4: 1 y | 2 z | 3–4 x // B d4: 1 y | 2 z | 3–4 x",
        ),
        ("2 Bears/4 Orcs/1 Wolves/3 Elves", f"T d4: {FOUR}"),
        ("4 Orcs/3 Elves/2 Bears/1 Wolves", f"T d4: {FOUR}"),
        ("1 Wolves/4 Orcs/2 Bears/3 Elves", f"T d4: {FOUR}"),
        ("1 Wolves/3 Elves/2 Bears/4 Orcs", f"T d4: {FOUR}"),
        ("d4,Foe/2,Bears/4,Orcs/1,Wolves/3,Elves", f"Foe d4: {FOUR}"),
        ("# d4 Fen/2. Bears/4. Orcs/1. Wolves/3. Elves", f"Fen d4: {FOUR}"),
        ("# d4 Fen/2 Bears/4 Orcs/1 Wolves/3 Elves", f"Fen d4: {FOUR}"),
        ("# d4 Fen/- 2: Bears/- 4: Orcs/- 1: Wolves/- 3: Elves", f"Fen d4: {FOUR}"),
        (
            "A/2 Bears/1 Wolves/4 Orcs/3 Elves//B/3 Elves/4 Orcs/1 Wolves/2 Bears",
            f"A d4: {FOUR} // B d4: {FOUR}",
        ),
        (
            "A/2-7 Owl/8-12 Elk/B/1 Wolves/2 Bears/3 Elves/4 Orcs",
            f"A 2d6: 2–7 Owl | 8–12 Elk // B d4: {FOUR}",
        ),
        (
            "A/1-3 Owl/4-6 Elk/B/2-7 Imp/8-12 Cow",
            "A d6: 1–3 Owl | 4–6 Elk // B 2d6: 2–7 Imp | 8–12 Cow",
        ),
        # Lines without a roll among the others
        ("1 Wolves/Bears/3 Elves/Orcs", f"T d4: {FOUR}"),
        ("1 Wolves/Bears/Elves/Orcs", f"T d4: {FOUR}"),
        ("Wolves/2. Bears/3. Elves/4. Orcs", f"T d4: {FOUR}"),
        ("1/Wolves/2/Bears/3/Elves/4/Orcs", f"T d4: {FOUR}"),
        ("1 Wolves/2 Bears/3 Elves/4 Orcs//From the notes of last year's game.", f"T d4: {FOUR}"),
        (
            "1 An owl with/3 chicks/2 Elk/3 A man of/Oxlow",
            "T d3: 1 An owl with 3 chicks | 2 Elk | 3 A man of Oxlow",
        ),
        # Dice
        ("d12/1-4 Owl/5-8 Elk/9-21 Imp", "T d12: 1–4 Owl | 5–8 Elk | 9–21 Imp"),
        ("d100/01-33 Owl/34-66 Elk/67-10 Imp", "T d100: 1–33 Owl | 34–66 Elk | 10–67 Imp"),
        ("2-4 Owl/5-9 Elk/10-12 Imp", "T 2d6: 2–4 Owl | 5–9 Elk | 10–12 Imp"),
        ("1 to 3 Owl/4 to 6 Elk", "T d6: 1–3 Owl | 4–6 Elk"),
        ("1 Owl/3 Elk/6 Imp", "T d6: 1 Owl | 3 Elk | 6 Imp"),
        ("d100/01-33 Owl/3466 Elk/67-00 Imp", "T d100: 1–33 Owl | 67–100 Imp | 3466 Elk"),
        ("01-33 Owl/3466 Elk/67-100 Imp", "T d100: 1–33 Owl | 67–100 Imp | 3466 Elk"),
        ("d100/01-33 Owl/34-66 Elk/6700 Imp", "T d100: 1–33 Owl | 34–66 Elk | 6700 Imp"),
        ("d100/01-33 Owl/34-66 Elk/67-1000 Imp", "T d100: 1–33 Owl | 34–66 Elk | 67–1000 Imp"),
        ("d6,Foe/12,Owl/3-4,Elk/5-6,Imp", "Foe d6: 3–4 Elk | 5–6 Imp | 12 Owl"),
        ("d4/1 Owl/2 Elk/33 Imp/4 Cow", "T d4: 1 Owl | 2 Elk | 4 Cow | 33 Imp"),
        ("3-4. Owl/1-6. Elk", "T d6: 3–4 Owl | 1–6 Elk"),
    ],
)
def test_the_importer_and_the_editor_read_a_text_alike(text, tables):
    assert shown(text) == tables
    text = text.replace("/", "\n")
    edited = typed(text)
    assert [(at.dice, at.rows) for at in (edited.table, *edited.others)] == [
        (at.dice, at.rows) for at in tables_from_text(text).tables
    ]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Encounter/Wolves/Bears/Elves/Orcs", "taken as titles (1): 'Encounter'"),
        ("Old road/Wolves/Bears/Elves/Orcs", "counts its first line, 'Old road', as a row"),
        ("d2/1 Owl/2 Elk/Source: a book", "below a table, left out (1): 'Source: a book'"),
        ("1 Owl/Asleep/2 Elk", "joined to the row above (1): 'Asleep' on line 2"),
        ("d100/01-33 Owl/3466 Elk/67-00 Imp", "Row 3466 never comes up on d100"),
    ],
)
def test_what_is_in_doubt_is_remarked_on(text, remark):
    assert remark in " ".join(tables_from_text(text.replace("/", "\n")).remarks)


@pytest.mark.parametrize(
    ("text", "about", "turned"),
    [
        ("Old road/Wolves/Bears/Elves/Orcs", "title", f"Old road d4: {FOUR}"),
        ("Encounter/Trap/Empty", "title", "T d3: 1 Encounter | 2 Trap | 3 Empty"),
        ("1 ogre/2 wolves/A pedlar", "are rolls", "T d3: 1 ogre | 2 wolves | 3 A pedlar"),
        ("d2/1 Owl/2 Elk/Imp", "a row", "T d3: 1 Owl | 2 Elk | 3 Imp"),
        ("d2,Foe,Mood/1,Owl,Shy/2,Elk,Mad", "columns", "Foe d2: 1 Owl: Shy | 2 Elk: Mad"),
        (
            "d2,,/1,Red,Hart/2,Old,Bell",
            "columns",
            "Column 1 d2: 1 Red | 2 Old // Column 2 d2: 1 Hart | 2 Bell",
        ),
        (
            "# Fen/|Foe|Notes|/|-|-|/|Owl|Shy|/|Elk|Mad|",
            "to roll on",
            "Fen d2: 1 Owl: Shy | 2 Elk: Mad",
        ),
    ],
)
def test_the_gm_overrules_a_guess(text, about, turned):
    guesses = tables_from_text(text.replace("/", "\n"), {}).guesses
    [statement] = [statement for statement in guesses if about in statement]
    assert shown(text, {statement: not guesses[statement]}) == turned


@pytest.mark.parametrize(
    ("dice", "text", "rows"),
    [
        ("d6", "1  -2 to all rolls", [(1, 1, "-2 to all rolls")]),
        ("2d6", "<=4 x", [(2, 4, "x")]),
        ("d100", "00 x", [(100, 100, "x")]),
        ("d100-1", "00-10 x", [(0, 10, "x")]),
        ("d66", "15 a\nb\nc", [(15, 15, "a"), (16, 16, "b"), (21, 21, "c")]),
        ("d100", "01–50. a\n\n51 - 00 b", [(1, 50, "a"), (51, 100, "b")]),
        ("2d6", "a\n3-9: b\n10+ c", [(2, 2, "a"), (3, 9, "b"), (10, 12, "c")]),
        ("2d6", "Owl\n20 men", [(2, 2, "Owl"), (3, 3, "20 men")]),
        ("d2", "1 Owl\n2 Elk\nImp", [(1, 1, "Owl"), (2, 2, "Elk"), (3, 3, "Imp")]),
    ],
)
def test_rows_under_dice_that_the_gm_chose(dice, text, rows):
    table = typed(text, dice, fixed=True).table
    assert (table.dice, [(at.low, at.high, at.text) for at in table.rows]) == (dice, rows)


@pytest.mark.parametrize(
    ("had", "text", "dice"),
    [
        ("d6", "2-4 a\n5-9 b\n10-12 c", "2d6"),
        ("d6", "1-3  a\n4-6  b\nElves", "d7"),
        ("d12+d8", "2-10  a\n11-20  b", "d12+d8"),
        ("2d6", "2-4  a\n5-11  b", "2d6"),
    ],
)
def test_other_dice_follow_the_rows(had, text, dice):
    assert typed(text, had).table.dice == dice


def test_rows_survive_being_shown_as_text():
    rng = random.Random(1)
    texts = "Owl|3 wolves|20|2-4 orcs|a, 3|a; 4|a \\| b|# 1|Result|d6 Result|-1 to hit||x:|1. a"
    texts = [text.replace("\\", "|") for text in texts.replace("\\|", "\\").split("|")]
    tables = list(built_in_tables().values())
    for dice in ("d2", "d6", "2d6", "d66", "d4-3", "d6x10", "d20") * 20:
        totals = parse_dice(dice).outcomes()
        kept = sorted(rng.sample(totals, rng.randint(1, len(totals))))
        rows = [Row(low=at, high=at, text=rng.choice(texts)) for at in kept]
        tables.append(RandomTable(name="T", dice=dice, rows=rows))
    for table in tables:
        edited = read_typed(rows_to_text(table.rows), table, (), {}, fixed=True)
        assert (edited.table, edited.others, edited.guesses) == (table, [], {})
