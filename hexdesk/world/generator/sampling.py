"""Seeded random sampling over a lattice: smooth noise, and well-spaced cells."""

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np

from hexdesk.grid.hexes import Bools, Ints, length
from hexdesk.world.generator.lattice import Array, Lattice, bands

_SAMPLES = 40_000
_CANDIDATES_PER_PICK = 12


class Sampler:
    """One stage's random numbers. Each has its own stream, so a slider changes no other stage."""

    def __init__(self, lattice: Lattice, seed: int, stage: str) -> None:
        self._lattice = lattice
        self.rng = np.random.default_rng(random.Random(f"{stage} {seed}").getrandbits(64))

    def noise(self, longest: float, shortest: float = 1.0, roughness: float = 0.55) -> Array:
        """Octaves whose features measure between these sizes in hexes: mean 0, deviation 1."""
        total, weight = np.zeros(self._lattice.size, np.float32), 1.0
        self._add_octave(total, longest, weight)
        while (longest := longest / 2.1) >= shortest:
            weight *= roughness
            self._add_octave(total, longest, weight)
        total -= total.mean()
        total /= total.std() or 1
        return total

    def _add_octave(self, total: Array, size: float, weight: float) -> None:
        """Cubic B-splines hide the square lattice that plain value noise shows."""
        grid = self._lattice.grid
        pitches = (0.87, 1.0) if grid.flat else (1.0, 0.87)
        axes = [
            np.arange(count, dtype=np.float32) * (pitch / size) + self.rng.random()
            for count, pitch in zip((grid.columns, grid.rows), pitches, strict=True)
        ]
        knots = [int(axis[-1]) + 4 for axis in axes]
        field: Array = self.rng.standard_normal(knots, np.float32)
        across = np.empty((knots[1], grid.columns), np.float32)
        for band, columns in _interpolated(field, axes[0]):
            across[:, band] = columns.T
        for band, rows in _interpolated(across, axes[1]):
            total.reshape(grid.shape)[band] += rows * weight

    def scatter(self, weights: Array, count: int, gap: int, avoid: Sequence[int] = ()) -> Ints:
        """Up to `count` cells, drawn by weight, over `gap` hexes from each other and `avoid`."""
        grid = self._lattice.grid
        cells = np.flatnonzero(weights > 0)
        if count <= 0 or not len(cells):
            return cells[:0]
        # The first arrivals of exponential clocks are a weighted draw without replacement.
        clocks = self.rng.standard_exponential(len(cells), np.float32) / weights.take(cells)
        early = np.flatnonzero(
            clocks <= top_threshold(clocks, 1 - (count * _CANDIDATES_PER_PICK + 200) / len(cells))
        )
        candidates = cells[early[np.argsort(clocks[early], kind="stable")]]

        crowded = np.zeros((grid.rows + 2 * gap, grid.columns + 2 * gap), bool)
        stamps, side = [self._disc(gap, parity) for parity in (0, 1)], 2 * gap + 1

        def claim(row: int, column: int) -> None:
            stamp = stamps[(column if grid.flat else row) % 2]
            crowded[row : row + side, column : column + side] |= stamp

        for cell in avoid:
            claim(*divmod(cell, grid.columns))
        picks: list[int] = []
        for cell in candidates.tolist():
            row, column = divmod(cell, grid.columns)
            if not crowded.item(row + gap, column + gap):
                claim(row, column)
                picks.append(cell)
                if len(picks) == count:
                    break
        return np.array(picks, np.int64)

    def _disc(self, radius: int, parity: int) -> Bools:
        """A disc of hexes in array order, around a cell on an even or an odd line."""
        grid = self._lattice.grid
        column, row = grid.first_column + parity, grid.first_row + parity
        across = np.arange(-radius, radius + 1)
        centre, (q, r) = (
            grid.hex(column, row),
            grid.to_axial(column + across, row + across[:, None]),
        )
        return length(q - centre.q, r - centre.r) <= radius

    def round_randomly(self, count: float) -> int:
        """Rounded up or down by chance, so that rare things still turn up on small maps."""
        return math.floor(count + self.rng.random())


def top_threshold(values: Array, share: float) -> float:
    """The level that about this share of the values exceeds."""
    if share <= 0 or not len(values):
        return math.inf
    if share >= 1:
        return -math.inf
    return float(np.quantile(values[:: len(values) // _SAMPLES + 1], 1 - share))


def _interpolated(knots: Array, at: Array) -> Iterator[tuple[slice, Array]]:
    """The rows at these places between the knots' rows, in bands."""
    first = at.astype(np.int64)
    t = (at - first).astype(np.float32)[:, None]
    weights = (1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, 3 * (1 - t) ** 3 - 6 * (1 - t) ** 2 + 4, t**3
    for band in bands(0, len(at), knots[0].nbytes):
        total = knots[first[band]] * weights[0][band]
        for tap in (1, 2, 3):
            rows = knots[first[band] + tap]
            rows *= weights[tap][band]
            total += rows
        yield band, total
