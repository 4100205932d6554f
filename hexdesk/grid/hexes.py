"""Axial hex coordinates, which work the same for flat and pointy hexes.

A direction is a number from 1 to 6, clockwise from north-east. It is also the number of the
sextant and of the edge that face that way.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, repeat
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
# Coordinate functions take one hex or arrays of many.
Coordinate = TypeVar("Coordinate", int, Ints)

# Checked when a file is read; well past any map, and small enough to pack two in a word.
_Axis = Annotated[int, Field(ge=-30_000, le=30_000)]

DIRECTIONS = (1, 2, 3, 4, 5, 6)


class Hex(NamedTuple):
    """A place on the endless lattice. Growing or cropping a map never changes it."""

    q: _Axis
    r: _Axis

    def plus(self, other: "Hex") -> "Hex":
        return Hex(self.q + other.q, self.r + other.r)

    def minus(self, other: "Hex") -> "Hex":
        return Hex(self.q - other.q, self.r - other.r)

    def step(self, direction: int) -> "Hex":
        return self.plus(STEPS[direction])

    def distance(self, other: "Hex") -> int:
        return length(self.q - other.q, self.r - other.r)

    def direction_to(self, other: "Hex") -> int | None:
        """The direction of a neighbour; None for any other hex."""
        return _DIRECTION_OF.get(other.minus(self))


ORIGIN = Hex(0, 0)
STEPS = {1: Hex(1, -1), 2: Hex(1, 0), 3: Hex(0, 1), 4: Hex(-1, 1), 5: Hex(-1, 0), 6: Hex(0, -1)}
_DIRECTION_OF = {step: direction for direction, step in STEPS.items()}


def turned(direction: int, faces: int) -> int:
    """Turn clockwise; a negative count turns left."""
    return (direction - 1 + faces) % 6 + 1


def opposite(direction: int) -> int:
    return turned(direction, 3)


def edge_bit(direction: int) -> int:
    """This direction's bit in a mask of a hex's edges."""
    return 1 << (direction - 1)


def length(q: Coordinate, r: Coordinate) -> Coordinate:
    """The distance from the origin, in hexes."""
    return (abs(q) + abs(r) + abs(q + r)) // 2


def nearest(q: Any, r: Any) -> tuple[Ints, Ints]:
    """Round fractional coordinates to the hex with the nearest centre."""
    whole_q, whole_r = np.rint(q), np.rint(r)
    left_q, left_r = q - whole_q, r - whole_r
    mend_q = abs(left_q) >= abs(left_r)
    return (
        (whole_q + mend_q * np.rint(left_q + left_r / 2)).astype(np.int64),
        (whole_r + ~mend_q * np.rint(left_r + left_q / 2)).astype(np.int64),
    )


def line_points(q: Any, r: Any, fraction: Any, side: int) -> tuple[Ints, Ints]:
    """The hexes at `fraction` of the way from the origin to (q, r).

    A point on an edge falls to the left of the line for `side` -1 and to the right for +1.
    """
    nudge = side * 1e-6 / np.maximum(length(q, r), 1)
    return nearest(q * fraction - (q + 2 * r) * nudge, r * fraction + (2 * q + r) * nudge)


def line(start: Hex, end: Hex, side: int = 1) -> list[Hex]:
    """The straight run of neighbours from `start` to `end`, both included."""
    if (steps := start.distance(end)) <= 1:
        return [start, end][: steps + 1]
    fractions = np.linspace(0, 1, steps + 1)
    q, r = line_points(*end.minus(start), fractions, side)
    return from_arrays(q + start.q, r + start.r)


@lru_cache(maxsize=16)
def disc(radius: int) -> tuple[Ints, Ints]:
    """Every hex within `radius` of the origin, nearest first."""
    q, r = np.indices((2 * radius + 1,) * 2, dtype=np.int64).reshape(2, -1) - radius
    distance = length(q, r)
    order = np.argsort(distance, kind="stable")[: np.count_nonzero(distance <= radius)]
    return q[order], r[order]


def to_arrays(hexes: Iterable[Hex]) -> tuple[Ints, Ints]:
    flat = np.fromiter(chain.from_iterable(hexes), np.int64)
    return flat[::2], flat[1::2]


def from_arrays(q: Ints, r: Ints) -> list[Hex]:
    # Twice as quick as calling Hex, whose constructor is written in Python.
    return list(map(tuple.__new__, repeat(Hex), zip(q.tolist(), r.tolist(), strict=True)))
