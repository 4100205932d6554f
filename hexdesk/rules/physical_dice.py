"""The GM's own dice: which of them to ask for together, and reading what is typed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ROLLS_ASKED
from hexdesk.rules.contents import Contents
from hexdesk.rules.engine import perform
from hexdesk.rules.journal import Step
from hexdesk.rules.roller import DiceWanted, GivenDice, unused_faces
from hexdesk.world.changes import Transaction

# In each trial: where the first die falls, from 0 for its lowest face to 5 for its highest, and
# how much further on each later die does. Every die thus tries both extremes and all between.
_TRIALS = ((5, 0), (0, 0), (1, 1), (2, 3), (3, 1), (4, 3), (0, 5), (5, 1))
_MOST_TRIED = 60  # rolls in a trial

Answer = list[int] | None  # None leaves the roll to hexdesk


def sure_dice(
    contents: Contents, party_id: int, steps: Sequence[Step], given: GivenDice
) -> list[DiceWanted]:
    """The rolls that these steps still need however the dice fall, in order. Nothing changes.

    No game has to list them: the steps are tried with different faces, and taken back.
    """
    trials = (_trial(contents, party_id, steps, given, *trial) for trial in _TRIALS)
    sure = next(trials)
    while len(sure) > 1 and (other := next(trials, None)) is not None:
        sure = {key: wanted for key, wanted in sure.items() if key in other}
    # Faces are given by name, in order, so one that is in doubt holds back its namesakes.
    ends = {name: len(faces) for name, faces in given.items()}
    asked: list[DiceWanted] = []
    for (name, first, _), wanted in sure.items():
        if first <= ends.get(name, 0) or not asked:
            ends[name] = first + len(wanted.dice.sides)
            asked.append(wanted)
    return asked[:MAX_ROLLS_ASKED]


def _trial(
    contents: Contents,
    party_id: int,
    steps: Sequence[Step],
    given: GivenDice,
    start: int,
    stride: int,
) -> dict[tuple[str, int, str], DiceWanted]:
    """By name, the place of its first face among all of that name, and dice."""
    rolls: dict[tuple[str, int, str], DiceWanted] = {}
    falls, transaction = count(start, stride), Transaction()
    earlier: list[str] = []  # a name for each face that the earlier steps have used

    def answer(wanted: DiceWanted) -> list[int]:
        if len(rolls) >= _MOST_TRIED:  # a die may be rolled until it differs, which these never do
            raise Refusal("That is enough to go by")
        wanted.first += earlier.count(wanted.name)
        rolls[wanted.name, wanted.first, wanted.dice.text] = wanted
        fall = next(falls) % 6
        return [1 + round(fall * (sides - 1) / 5) for sides in wanted.dice.sides]

    try:
        with suppress(Refusal):
            for step in steps:
                entry = perform(contents, party_id, step, transaction, given, ask=answer)
                given = unused_faces(given, entry.rolls)
                earlier += (roll.name for roll in entry.rolls for _ in roll.faces)
    finally:
        transaction.reverse()
    return rolls


def read_answers(typed: str, asked: Sequence[DiceWanted]) -> list[Answer]:
    """For the first rolls or all of them: each die's face or a total, or a dash to skip one."""
    if not typed.strip():
        return [None] * len(asked)
    if len(asked) == 1:
        return [_answer([typed.strip()], asked[0])]
    words = re.findall(r"[^\s,;]+", typed)
    sides = [sides for wanted in asked for sides in wanted.dice.sides]
    if len(words) == 1 and len(words[0]) == len(sides) and max(sides) < 10:
        words = list(words[0])
    problems: dict[int, Refusal] = {}
    if readings := list(_readings(words, asked, problems)):
        return max(readings, key=len)
    raise problems[min(problems)]


def _readings(
    words: Sequence[str], asked: Sequence[DiceWanted], problems: dict[int, Refusal]
) -> Iterator[list[Answer]]:
    """Those that use every word, faces before totals. Problems go by the words left over."""
    if not words:
        yield []
        return
    if not asked:
        problems.setdefault(len(words), Refusal("Those are more numbers than there are dice"))
        return
    for taken in dict.fromkeys((min(len(asked[0].dice.sides), len(words)), 1)):
        try:
            answer = _answer(words[:taken], asked[0])
        except Refusal as refusal:
            problems.setdefault(len(words), refusal)
        else:
            for rest in _readings(words[taken:], asked[1:], problems):
                yield [answer, *rest]


def _answer(words: Sequence[str], wanted: DiceWanted) -> Answer:
    if list(words) in (["-"], ["?"]):
        return None
    return wanted.dice.faces_from(" ".join(words), apart=wanted.apart)
