"""Pseudo-random numbers that depend only on a hex's coordinates, so that the map never varies."""

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.hexes import Floats, Ints

Hashes = NDArray[np.uint64]


def hash_hexes(q: Ints, r: Ints, salt: int | Ints = 0) -> Hashes:
    bits = (q * 0x2545F491 + r * 0x4F6CDD1D7 + salt * 0x9E3779B97F + 0x5851F42D).view(np.uint64)
    for odd in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        bits = (bits ^ bits >> np.uint64(29)) * np.uint64(odd)
    return bits ^ bits >> np.uint64(32)


def fractions(hashes: Hashes) -> Floats:
    """Eight independent numbers from 0 up to 1 for each hash, along a new first axis."""
    digits = np.ascontiguousarray(hashes, "<u8").view(np.uint8).reshape(-1, 8)
    return (digits.T / 256).reshape(8, *hashes.shape)
