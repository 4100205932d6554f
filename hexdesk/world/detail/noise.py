"""Smooth noise that is a function of the place alone, whichever hexes are being made."""

import random
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_SIDE = 256
_TURN = np.exp(0.9j)  # between octaves, which hides the square lattice


@cache
def _knots() -> Array:
    """From -1 to 1. Python promises the same numbers in every version, and numpy does not."""
    data = random.Random(0).randbytes(_SIDE * _SIDE)
    return np.frombuffer(data, np.uint8).astype(np.float32) / 127.5 - 1


def noise(points: Array, stream: Any, longest: float, shortest: float) -> Array:
    """At complex points, with features between the two sizes. Its deviation is about 1.

    Each `stream`, a number or an array of them, is unlike the others.
    """
    points = points / longest + stream * (37.3 + 91.7j)
    total, weight, power = _octave(points * _TURN), 1.0, 1.0
    while (longest := longest / 2) >= shortest:
        points, weight = points * 2 * _TURN, weight * 0.6
        total += weight * _octave(points * _TURN)
        power += weight**2
    scaled: Array = total / (0.43 * power**0.5)
    return scaled


def _octave(points: Array) -> Array:
    left, top = np.floor(points.real), np.floor(points.imag)
    across, down = (
        (part * part * (3 - 2 * part)).astype(np.float32)
        for part in (points.real - left, points.imag - top)
    )
    first = top.astype(np.int64) * _SIDE + left.astype(np.int64)
    a, b, c, d = (_knots()[(first + by) & (_SIDE * _SIDE - 1)] for by in (0, 1, _SIDE, _SIDE + 1))
    upper, lower = a + (b - a) * across, c + (d - c) * across
    mixed: Array = upper + (lower - upper) * down
    return mixed
