import random
from collections import Counter
from itertools import product

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.roller import Roller


@pytest.mark.parametrize(
    ("text", "sides", "faces", "total"),
    [
        ("2d6", (6, 6), (3, 5), 8),
        ("d66", (6, 6), (5, 3), 53),
        ("d100", (100,), (73,), 73),
        ("D%", (100,), (100,), 100),
        ("3d6 + 1", (6, 6, 6), (1, 2, 3), 7),
        ("1d6x10", (6,), (4,), 40),
        ("4d6kh3", (6, 6, 6, 6), (2, 6, 1, 4), 12),
        ("2d6kl1", (6, 6), (5, 2), 2),
        ("d8-d4-2", (8, 4), (1, 4), -5),
        ("7", (), (), 7),
    ],
)
def test_dice_expressions(text, sides, faces, total):
    dice = parse_dice(text)
    assert (dice.sides, dice.total(faces)) == (sides, total)
    every_roll = product(*(range(1, each + 1) for each in sides))
    assert dice.outcomes() == sorted(set(map(dice.total, every_roll)))


@pytest.mark.parametrize("text", ["", "d", "2d", "d0", "0d6", "2d6kh3", "2d6 3", "d6+", "six"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


def test_the_limit_of_dice_is_named():
    assert len(parse_dice("1000d6").sides) == 1000
    with pytest.raises(Refusal, match="1,000 dice"):
        parse_dice("1000d6+d4")


@pytest.mark.parametrize(
    ("text", "typed", "total"),
    [
        *[("2d6", "3 5", 8), ("2d6", "11", 11), ("d66", "41", 41), ("d100", "00", 100)],
        *[("2d6kl1", "4", 4), ("4d6kh3", "17", 17), ("d6+d8", "13", 13), ("d6+d8", "2+8", 10)],
        *[("2d6+1", "13", 13), ("2d6+1", "3 4", 8), ("d6+1", "4", 4), ("d6+1", "4+1", 5)],
        *[("d6x10", "40", 40), ("d6x10", "4", 40), ("d4-d6", "−3", -3), ("d100-1", "00", 0)],
        *[("d10", "0", 10), ("2d10", "0 3", 13), ("1000d10000kh999", "5000001", 5000001)],
        ("300d10000x1001+300d10000x997-400d10000kl7x13", "3000000001", 3000000001),
    ],
)
def test_a_physical_roll_can_be_typed(text, typed, total):
    assert parse_dice(text).total(parse_dice(text).faces_from(typed)) == total


def test_a_total_is_taken_if_and_only_if_the_dice_can_give_it():
    rng = random.Random(1)
    terms = ["d6", "d8", "3d4", "2d6kl1", "4d6kh3", "3d8kl2"]
    terms += ["d66", "d4x10", "2d3x7", "d3x6", "2d2x15", "d6x0", "3"]
    for _ in range(120):
        dice = parse_dice("2d2" + "".join(rng.choice("++-") + at for at in rng.sample(terms, 3)))
        outcomes = dice.outcomes()
        for total in range(outcomes[0] - 2, outcomes[-1] + 3):
            if total in outcomes:
                faces = dice.faces_from(str(total))
                assert dice.total(faces) == total
                assert all(0 < face <= sides for face, sides in zip(faces, dice.sides, strict=True))
            else:
                with pytest.raises(Refusal, match="cannot show"):
                    dice.faces_from(str(total))


def test_dice_that_count_by_themselves_take_no_total():
    assert parse_dice("2d6").faces_from("1 6", apart=True) == [1, 6]
    with pytest.raises(Refusal, match="total will not do"):
        parse_dice("2d6").faces_from("7", apart=True)


@pytest.mark.parametrize(
    ("text", "typed"),
    [("d6", "7"), ("2d6", "1"), ("d66", "17"), ("d6", "x"), ("d6+1", "1"), ("2d6kl1", "7")],
)
def test_an_impossible_roll_is_refused(text, typed):
    with pytest.raises(Refusal):
        parse_dice(text).faces_from(typed)


def test_seeded_dice_are_fair():
    counts = Counter(Roller(f"1/{step}", {}).roll("check", "d6").total for step in range(3000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(430 < count < 570 for count in counts.values())


def test_giving_one_die_leaves_the_others_as_they_fell():
    free, fixed = Roller("1", {}), Roller("1", {"first": [7]})
    assert fixed.roll("first", "2d100").faces == (7, free.roll("first", "2d100").faces[1])
    assert fixed.roll("second", "9d100") == free.roll("second", "9d100")


def test_chances_are_exact_for_a_few_dice_and_close_for_many():
    assert parse_dice("2d6").chances()[7] == pytest.approx(1 / 6)
    many = parse_dice("10d6").chances()
    assert sum(total * chance for total, chance in many.items()) == pytest.approx(35, abs=0.5)
