"""Dice expressions: 2d6, d66, d100, 3d6+1, 1d6x10, 4d6kh3."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, product

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DICE
from hexdesk.rules.totals import Part, split_total

MAX_SIDES = 10_000
MAX_TABLE_SPAN = 100_000
_MAX_LENGTH = 200
_MOST_FACES_COUNTED = 20_000

_TERM = re.compile(
    r"(?P<sign>[+-]?)"
    r"(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%)(?:k(?P<end>[hl]?)(?P<keep>\d{1,9}))?"
    r"|(?P<constant>\d{1,9}))"
    r"(?:[x×*](?P<times>\d{1,9}))?"
)
# Dice as they stand in a sentence.
DICE = r"\d*d(?:\d+|%)(?:k[hl]?\d+)?(?:[x×*]\d+)?(?:[+-](?:\d*d\d+|\d+))*(?![\w%])"


@dataclass(frozen=True)
class _Term:
    count: int
    sides: int
    keep: int
    highest: bool
    digits: bool  # d66: each die is one digit
    times: int

    def value(self, faces: Sequence[int]) -> int:
        if self.digits:
            return self.times * int("".join(map(str, faces)))
        return self.times * sum(sorted(faces, reverse=self.highest)[: self.keep])

    def outcomes(self) -> list[int]:
        totals: Sequence[int] = range(self.keep, self.keep * self.sides + 1)
        if self.digits:
            span = range(int("1" * self.count), int("6" * self.count) + 1)
            totals = [total for total in span if set(str(total)) <= set("123456")]
        return [total * self.times for total in totals]

    def parts(self) -> list[Part]:
        """The sum of the kept dice, or else each digit, with what multiplies it."""
        if self.digits:
            return [(self.times * 10**place, range(1, 7)) for place in reversed(range(self.count))]
        return [(self.times, range(self.keep, self.keep * self.sides + 1))]

    def faces(self, sums: Iterator[int]) -> list[int]:
        """Takes one number for each of its parts, and gives faces that come to those."""
        if self.digits:
            return list(islice(sums, self.count))
        each, extra = divmod(next(sums), self.keep)
        kept = [each + (die < extra) for die in range(self.keep)]
        return kept + [kept[-1] if self.highest else kept[0]] * (self.count - self.keep)


@dataclass(frozen=True)
class Dice:
    text: str
    terms: tuple[_Term, ...]
    bonus: int

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """One entry for each die to roll."""
        return tuple(term.sides for term in self.terms for _ in range(term.count))

    def total(self, faces: Sequence[int]) -> int:
        total, used = self.bonus, 0
        for term in self.terms:
            total += term.value(faces[used : used + term.count])
            used += term.count
        return total

    def outcomes(self) -> list[int]:
        """Every total that can come up, in order."""
        span = sum(
            abs(term.value([term.sides] * term.count) - term.value([1] * term.count))
            for term in self.terms
        )
        if span > MAX_TABLE_SPAN:
            raise Refusal(f"the results of {self.text} lie more than {MAX_TABLE_SPAN:,} apart")
        lowest, reachable = self.bonus, 1  # a bit for each total above the lowest
        for term in self.terms:
            values = term.outcomes()
            least, before, reachable = min(values), reachable, 0
            for value in set(values):
                reachable |= before << (value - least)
            lowest += least
        return [lowest + at for at, bit in enumerate(f"{reachable:b}"[::-1]) if bit == "1"]

    def chances(self) -> dict[int, float]:
        """Of each total. They are exact, unless there are too many ways to roll to count them."""
        most = _MOST_FACES_COUNTED // max(len(self.sides), 1)
        rolls: Iterable[Sequence[int]]
        if math.prod(self.sides) <= most:
            rolls = product(*(range(1, sides + 1) for sides in self.sides))
        else:
            luck = random.Random(0)
            rolls = ([luck.randint(1, sides) for sides in self.sides] for _ in range(most))
        counts = Counter(map(self.total, rolls))
        tried = counts.total()
        return {total: count / tried for total, count in counts.items()}

    @property
    def modified(self) -> bool:
        """Whether anything is added to the dice, or multiplies them."""
        return bool(self.bonus) or any(abs(term.times) != 1 for term in self.terms)

    def faces_from(self, typed: str, *, apart: bool = False) -> list[int]:
        """Read a physical roll: each die's face, or one number for the total with its modifiers.

        Dice that are read `apart` each mean something, so their total will not do.
        """
        typed = typed.strip().replace("−", "-")
        if re.fullmatch(r"[-+]?\d{1,30}", typed):
            if apart:
                raise Refusal("Each of these dice counts by itself, so a total will not do")
            faces = self._faces_totalling(int(typed))
        elif re.fullmatch(r"[\s,+]*(\d{1,9}(?:[\s,+]+|$))+", typed):
            numbers = [int(number) for number in re.findall(r"\d+", typed)]
            faces = self._checked(numbers) or (
                self._checked(numbers[:-1]) if numbers[-1] == self.bonus != 0 else None  # `4+1`
            )
        else:
            raise Refusal(f"Type what {self.text} showed, in numbers")
        if faces is None:
            raise Refusal(f"{self.text} cannot show {typed}")
        return faces

    def _checked(self, numbers: list[int]) -> list[int] | None:
        """None unless these are the faces. A d10 and a d100 show their highest as noughts."""
        if len(numbers) != len(self.sides):
            return None
        pairs = list(zip(numbers, self.sides, strict=True))
        if all(0 < face <= sides or (not face and sides in (10, 100)) for face, sides in pairs):
            return [face or sides for face, sides in pairs]
        return None

    def _faces_totalling(self, total: int) -> list[int] | None:
        sums = split_total(total - self.bonus, [at for term in self.terms for at in term.parts()])
        if sums is not None:
            left = iter(sums)
            return [face for term in self.terms for face in term.faces(left)]
        # A face will do where no face is also a total, as with 4 for d6x10.
        faces = self._checked([total])
        if faces and self.modified:
            totals = {self.total([face]) for face in range(1, self.sides[0] + 1)}
            return faces if totals.isdisjoint(range(1, self.sides[0] + 1)) else None
        return faces


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    if len(text) > _MAX_LENGTH:
        raise Refusal(f"dice are written in at most {_MAX_LENGTH} characters")
    compact = re.sub(r"\s*([-+x×*])\s*", r"\1", text.strip().lower().replace("−", "-"))
    terms, bonus, at = [], 0, 0
    while at < len(compact) or not at:
        match = _TERM.match(compact, at)
        if not match or (at and not match["sign"]):
            raise Refusal(f"'{text}' is not dice such as d6, 2d6+1, d66, 1d6x10 or 4d6kh3")
        at = match.end()
        times = int(match["times"] or 1) * (-1 if match["sign"] == "-" else 1)
        if match["constant"]:
            bonus += int(match["constant"]) * times
        else:
            terms.append(_term(match, times))
    if sum(term.count for term in terms) > MAX_DICE:
        raise Refusal(f"'{text}' is more than the limit of {MAX_DICE:,} dice in a roll")
    return Dice(compact, tuple(terms), bonus)


def rollable(text: str) -> Dice:
    """`parse_dice` for a model's validator, which must raise ValueError."""
    try:
        return parse_dice(text)
    except Refusal as refusal:
        raise ValueError(refusal) from refusal


def _term(match: re.Match[str], times: int) -> _Term:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if sides in (66, 666) and count == 1 and not match["keep"]:
        return _Term(len(str(sides)), 6, len(str(sides)), True, True, times)
    keep = int(match["keep"] or count)
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"a die has from 1 to {MAX_SIDES:,} sides, not {sides:,}")
    if not 1 <= keep <= count:
        raise Refusal(f"'{match[0]}' must roll at least one die, and keep no more than it rolls")
    return _Term(count, sides, keep, match["end"] != "l", False, times)
