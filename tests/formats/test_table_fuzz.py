"""Damaged tables are read or refused, and whatever is read works."""

import faulthandler
import json
import os
import random
from contextlib import suppress

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.formats.tables import addition, tables_from_text
from hexdesk.formats.tables.editing import read_typed
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.roller import Roller
from hexdesk.rules.tables import TableRoller, table_problems
from hexdesk.world.tables import RandomTable
from tests.formats import json_maps as own
from tests.formats.fuzzing import ROUNDS, garbled, swapped

TEXTS = [
    "Moor (2d6)\n2-4 Wolves (2d6)\n5–9 [Fen]\n10+ 1d4: 1=a, 2-4=b.\n\nFen\n1 a\n2 [Moor]",
    "Title;;\nd100;A;No.;d100;A\n04-Feb;a;2d6;51-99;c\n5-50;b;1;00;d",
    "Min,Max,Result\n1,3,a\n4,6,b",
    "Weight,Result\n3,a\n1,b",
    "Encounter\n3 wolves\n20 pikemen\nA pedlar\n\nd2 Folk\n---\nElves\n1-2 Orcs",
    "# note\n;a\n3,[b] and [same b], [x|y]\n1,[2d6]gp, 1d6 orcs\n\n;b\n0,*c*\n1,[a]",
    "# Tables\n|Omen|\n|-|\n|a|\n|`dice: 2[[N#^b]]`|\n^b\n\n"
    "|d2|R|Weight|\n|-|-|-|\n|1|a|1|\n|2|b|3|",
    "# A\nRoll d4.\n\n|||\n|-|-|\n|d4|R|\n|<=2|[b](#b) [[N^x]]|\n|3+|**c**|\n^x\n"
    "# B d2\n1. a\n   - b\n2. c",
    "# T\nd3\n## 1. a\n- b\n## 2-3. c\n# U\n**1. a**\n\n**2. b**\n\n|2|3-5|\n|-|-|\n|a|b|",
]


@pytest.fixture(autouse=True)
def cap():
    """A runaway regular expression never returns, so only a watchdog can end it."""
    with os.fdopen(os.dup(2), "w") as errors:
        faulthandler.dump_traceback_later(60 + ROUNDS, exit=True, file=errors)
        yield
        faulthandler.cancel_dump_traceback_later()


def imports_and_rolls(text):
    try:
        found = tables_from_text(text)
    except Refusal:
        return False
    tables, roller = {table.name.casefold(): table for table in found.tables}, Roller("1", {})
    assert len(tables) == len(found.tables)
    for table in found.tables:
        assert parse_dice(table.dice).outcomes() and table.rows, text
        assert "\\u0001" not in table.model_dump_json()
        TableRoller(tables, lambda name, dice: roller.roll(name, dice).total).result(table)
    added = addition({}, found.tables).tables
    assert not addition({table.name.casefold(): table for table in added}, found.tables).tables
    return True


@pytest.mark.parametrize("seed", range(len(TEXTS)))
def test_garbled_tables(seed):
    rng = random.Random(seed)
    assert sum(imports_and_rolls(garbled(rng, TEXTS[seed])) for _ in range(ROUNDS)) > ROUNDS / 10


def test_damaged_foundry_tables():
    rng = random.Random(1)
    link = {"type": 1, "collection": "RollTable", "text": "T", "resultId": "a"}
    table = own.roll_table(
        "T", (1, 2, "<p>[[1d6]] @UUID[RollTable.a]{b}</p>"), (3, 4, link), formula="1d4"
    )
    assert (
        sum(imports_and_rolls(json.dumps(swapped(rng, table))) for _ in range(ROUNDS)) > ROUNDS / 10
    )


def test_garbled_dice_and_typed_rows():
    rng, roller, sound = random.Random(3), Roller("1", {}), 0
    for _ in range(ROUNDS * 4):
        text = garbled(rng, rng.choice(["2d6+1", "d66", "4d6kh3", "1d6x10-d4", "d%"]))
        table = RandomTable(name="A", dice=text.encode(errors="replace").decode())
        with suppress(Refusal):
            rows = garbled(rng, rng.choice(TEXTS))
            table = read_typed(rows, table, (), {}, fixed=rng.random() < 0.5).table
        table_problems(table, {"a": table})
        TableRoller({"a": table}, lambda name, dice: roller.roll(name, dice).total).result(table)
        with suppress(Refusal):
            dice = parse_dice(text)
            assert roller.roll("a", text).total in dice.outcomes()
            sound += 1
            assert len(dice.faces_from(garbled(rng, "3 4"))) == len(dice.sides)
    assert sound


@pytest.mark.parametrize(
    "piece",
    [" ", "1", "1 ", "[", "[[", "(", "d6+", "<p ", "@a[", "|-", "-", "roll on ", "d4: 1=", "*"],
)
def test_long_runs_do_not_stall_the_patterns(piece):
    run = piece * (20_000 // len(piece))
    assert imports_and_rolls(f"# T {run}\n\n{run}x\n\n|d2|R|\n|-|-|\n|1|{run}x|\n|2|b|")
    assert imports_and_rolls(f"T\n1 x{run}x\n2 b")
    assert imports_and_rolls(json.dumps(own.roll_table(run, (1, 2, run), formula=run)))
    with pytest.raises(Refusal):
        parse_dice(f"d6{run}x")
    with pytest.raises(Refusal):
        parse_dice("2d6").faces_from(f"{run}x")
