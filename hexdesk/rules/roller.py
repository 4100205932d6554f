"""Where one step's dice come from: the GM's hand first, then the seed."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self

from pydantic import model_validator

from hexdesk.base.errors import Refusal
from hexdesk.base.model import Model
from hexdesk.rules.dice import Dice, parse_dice, rollable

# Faces by roll name, used up in order.
GivenDice = Mapping[str, Sequence[int]]


class Roll(Model):
    name: str
    dice: str
    faces: tuple[int, ...]
    from_table: bool = False
    apart: bool = False  # each die means something of its own, and their total nothing

    @model_validator(mode="after")
    def _one_face_a_die(self) -> Self:
        if len(rollable(self.dice).sides) != len(self.faces) or min(self.faces, default=1) < 1:
            raise ValueError(f"these are not the faces of {self.dice}")
        return self

    @property
    def total(self) -> int:
        return parse_dice(self.dice).total(self.faces)


class DiceWanted(Exception):
    """The step is undone, and waits for a physical roll. Play it again with these faces given."""

    def __init__(
        self, name: str, dice: Dice, *, apart: bool, from_table: bool = False, first: int = 0
    ) -> None:
        super().__init__(name)
        self.name, self.dice, self.apart, self.from_table = name, dice, apart, from_table
        self.first = first  # how many faces of this name come before its own


# For a die that is not given: False rolls it, True raises DiceWanted, and a function answers.
Ask = bool | Callable[[DiceWanted], Sequence[int]]


def with_answer(given: Sequence[int], first: int, faces: Sequence[int]) -> list[int]:
    """The faces of one name, with a roll's own in their place. A d1 is never asked for."""
    return [*given[:first], *[1] * (first - len(given)), *faces]


def unused_faces(given: GivenDice, rolls: Iterable[Roll]) -> dict[str, list[int]]:
    used = faces_by_name(rolls)
    return {name: list(faces[len(used.get(name, ())) :]) for name, faces in given.items()}


def faces_by_name(rolls: Iterable[Roll]) -> dict[str, list[int]]:
    faces: dict[str, list[int]] = {}
    for roll in rolls:
        faces.setdefault(roll.name, []).extend(roll.faces)
    return faces


class Roller:
    """Each die has a stream of its own, so changing one leaves the others as they fell."""

    def __init__(self, seed: str, given: GivenDice, *, ask: Ask = False) -> None:
        self._seed, self._given, self._ask = seed, given, ask
        self._used: Counter[str] = Counter()

    def roll(self, name: str, dice: str, *, from_table: bool = False, apart: bool = False) -> Roll:
        parsed, given = parse_dice(dice), self._given.get(name, ())
        first = self._used[name]
        if (
            self._ask
            and max(parsed.sides, default=1) > 1
            and first + len(parsed.sides) > len(given)
        ):
            wanted = DiceWanted(name, parsed, apart=apart, from_table=from_table, first=first)
            if not callable(self._ask):
                raise wanted
            given = with_answer(given, first, self._ask(wanted))
        faces = []
        for sides in parsed.sides:
            turn = self._used[name]
            self._used[name] += 1
            # An amended step may come to a table with smaller dice than the one that it had.
            if turn < len(given) and not (from_table and given[turn] > sides):
                if not 1 <= given[turn] <= sides:
                    raise Refusal(f"the {name} die is a d{sides}, and cannot show {given[turn]}")
                faces.append(given[turn])
            else:
                # Only random() is promised to give the same numbers in every Python.
                faces.append(1 + int(random.Random(f"{self._seed}/{name}/{turn}").random() * sides))
        return Roll(
            name=name, dice=parsed.text, faces=tuple(faces), from_table=from_table, apart=apart
        )
