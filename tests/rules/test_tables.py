import re
from typing import get_args

import pytest

from hexdesk.rules import tables
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.roller import Roller
from hexdesk.world.tables import RandomTable, Role, Row, Stocking
from hexdesk.world.things import Family, HexKey, Region
from hexdesk.world.world import Layer
from tests.support import HOME, add, add_table, even_world


def result(world, table, **given):
    roller = Roller("1", given)
    rolls = tables.TableRoller(tables.all_tables(world), lambda *roll: roller.roll(*roll).total)
    return rolls.result(table)


def test_the_table_is_the_hexs_then_the_regions_the_terrains_and_the_default():
    world = even_world()

    def stocked(name):
        return {"stocking": Stocking(tables={"day": add_table(world, name, "x").name})}

    assert tables.table_for(world, HOME, "day").name == "Open country by day"
    world.layers[Layer.REGION].fill(add(world.regions, Region(name="Here")))
    for name, edit in [
        ("Default", world.set_settings(world.settings.but(**stocked("Default")))),
        ("Terrain", world.terrains.put(1, world.terrains[1].but(**stocked("Terrain")))),
        ("Region", world.regions.put(1, Region(name="Here", **stocked("Region")))),
        ("Hex", world.set_key(HOME, HexKey(**stocked("Hex")))),
    ]:
        edit.apply()
        assert tables.table_for(world, HOME, "day").name == name
    assert tables.table_for(world, HOME, "night").name == "Open country by night"
    world.tables.remove("hex").apply()
    assert tables.table_for(world, HOME, "day").name == "Region"


def test_a_row_rolls_its_dice_and_calls_other_tables():
    world = even_world()
    add_table(world, "Loot", "a ring", "1d6x10 coins")
    table = add_table(world, "Foes", r"2d4 orcs with [loot], \d6 damage, \[sic] and [Nothing]")
    text = result(world, table, **{"2d4": [1, 4], "Loot": [2], "1d6x10": [3]})
    assert text == "5 orcs with 30 coins, d6 damage, [sic] and [Nothing]"


def test_a_backslash_leaves_a_whole_sum_unrolled():
    world = even_world()
    assert result(world, add_table(world, "Gear", r"Daggers (\d6+d6)")) == "Daggers (d6+d6)"


@pytest.mark.parametrize(
    "text",
    [
        # In braces, what is rolled.
        "{2d6} wolves",
        "{2d6}",
        "Wolves ({2d6})",
        "Wolves {2d6}",
        "Wolves, {2d6}",
        "Ogre ({1d4})",
        "Giant toad: {1d4}, asleep",
        "Wolves ({2d6}) and bears ({1d4})",
        "Elk (No.: {2d6}) (Damage: 1d8)",
        "Bear, claw 1d6",
        "Owlbear claw 1d6",
        "{1d4} bears (claw 1d6, bite 1d8)",
        "{1d4} bears: 2 claws 1d4 each, bite 1d8 plus poison",
        "{2d4} orcs (HD 1, AC 6, Att 1 × weapon (1d6 or by weapon), NA {2d4} ({1d6x10}))",
        "{1d3} trolls, Dmg 1d6/1d6/1d10",
        "{1d3} trolls, 1d6/1d6/1d10",
        "{2d6} orcs hp 4",
        "{1d6} wolves. Bite: +4 to hit, 7 (2d4+2) piercing damage",
        "Bandit captain, Scimitar +5 (1d6+3 slashing)",
        "Ooze, pseudopod 2d4",
        "Ooze (pseudopod: 2d4)",
        "{d6} rats, 3hp, STR 12, d6 bite",
        "Cat, d6 swipe or d8 claws",
        "Rockfall: save or take 2d6",
        "Rockfall for 2d6 damage",
        "A trap deals 3d6 points of fire damage to {1d4} travellers",
        "Lava, 2d6 fire",
        "An explosion, 2d6 to all nearby",
        "A pit: save or fall, 2d6",
        "Lose 1d4 STR for {1d6} days",
        "A spring heals 1d8 hit points",
        "{1d6} fire beetles",
        "{2d6} arrows and {1d4} daggers",
        "{1d4} sword spiders",
        "Bandits attack {2d6} pilgrims",
        "The crossing takes {1d6} hours",
        "{1d6} goblins deal damage",
        "A sword, {2d6} gp and a ring worth {1d6x10}",
        "A wizard of level {1d6+2}",
        "Spear (d8)",
        "Tabar (d10, bulky)",
        "Two daggers (d6+d6)",
        "Acrobat: poignard (d6); {3d6} gp",
        "Roll a d6",
        "Roll 2d6 on the reaction table",
        "Lost on a 1 on 1d6",
        "Wolf, Biss 1W6, 1d6 Schaden",
        "A {2d6} foot pit",
    ],
)
def test_only_dice_that_count_something_are_rolled(text):
    table = RandomTable(
        name="T", dice="d1", rows=[Row(low=1, high=1, text=re.sub("[{}]", "", text))]
    )
    rolled = tables.TableRoller({}, lambda name, dice: 1 if name == "T" else 77).result(table)
    assert rolled == re.sub("{.*?}", "77", text)


def test_dice_in_brackets_are_always_rolled():
    world = even_world()
    table = add_table(world, "Trap", "[1d6] damage on the [1d4+2]th day")
    assert result(world, table, **{"1d6": [5], "1d4+2": [3]}) == "5 damage on the 5th day"
    assert tables.table_problems(table, {}) == []


@pytest.mark.parametrize("depth", [20, 21])
def test_tables_nest_twenty_deep(depth):
    world = even_world()
    chain = [add_table(world, f"T{at}", f"[T{at + 1}]") for at in range(1, depth)]
    add_table(world, f"T{depth}", "end")
    assert ("end" if depth == 20 else "more than 20 deep") in result(world, chain[0])


def test_a_table_that_calls_itself_many_times_still_ends():
    world = even_world()
    assert result(world, add_table(world, "Hydra", "[Hydra]" * 5)).count("20 deep") == 1
    add_table(world, "Crowd", "600d6")
    assert result(world, add_table(world, "Crowds", "[Crowd]" * 5)).count("1,000 dice") == 1
    assert "1,000 dice" in result(world, add_table(world, "Heap", "x", dice="1001d6"))


@pytest.mark.parametrize(
    ("dice", "rows", "problems"),
    [
        ("d6", [(1, 6, "x")], []),
        ("d66", [(11, 36, "x"), (41, 66, "y")], []),
        ("d6", [(1, 2, "x"), (5, 6, "y")], ["Gap: no row for 3–4."]),
        ("d6", [(1, 4, "x"), (4, 6, "y")], ["Overlap: more than one row for 4."]),
        ("2d6", [(1, 1, "x"), (2, 12, "y")], ["Row 1 never comes up on 2d6."]),
        ("d2", [(1, 2, "[Gone]")], ["Row 1–2 calls [Gone], but no table has that name."]),
        ("d2", [(1, 2, "[other]")], ["Cycle: Mine → Other → Mine."]),
    ],
)
def test_faults_in_a_table_are_pointed_out(dice, rows, problems):
    world = even_world()
    add_table(world, "Other", "[Mine]")
    rows = [Row(low=low, high=high, text=text) for low, high, text in rows]
    table = RandomTable(name="Mine", dice=dice, rows=rows)
    assert tables.table_problems(table, world.tables) == problems


def test_renaming_a_table_renames_its_calls():
    table = add_table(even_world(), "Foes", "[ loot ] and [Looters]")
    assert tables.renamed_calls(table, {"loot": "Gold"}).rows[0].text == "[Gold] and [Looters]"


def test_every_family_has_a_built_in_table_for_every_role():
    names = {tables.built_in_name(*pair).casefold() for pair in every_use()}
    assert len(names) == len(every_use())
    assert names <= set(tables.built_in_tables())


def every_use():
    return [(family, role) for family in get_args(Family) for role in get_args(Role)]


def test_every_result_of_every_built_in_table_is_clean():
    built_in, roller = tables.built_in_tables(), Roller("1", {})
    for table in built_in.values():
        assert tables.table_problems(table, built_in) == [], table.name
        for total in parse_dice(table.dice).outcomes():

            def roll(name, dice, table=table, total=total):
                return total if name == table.name else roller.roll(name, dice).total

            text = tables.TableRoller(built_in, roll).result(table)
            assert text and not text.startswith("(") and "[" not in text, (table.name, total)
