"""Which point of the ground each pixel of some columns shows."""

import numpy as np

from hexdesk.render.landscape.relief import BEARINGS, DISTANCES, PolarGround
from hexdesk.render.landscape.shading import F, Floats


class Rays:
    """Arrays have a value for each pixel from the row `top` down, even where it shows the sky."""

    def __init__(self, ground: PolarGround, columns: Floats) -> None:
        view = ground.land.projection
        self.ground, self.columns = ground, columns
        rows = ground.across(ground.rows, columns)
        rows[:, 0] = view.height + 1
        skyline = np.minimum.accumulate(rows, axis=1)
        self.top = max(int(skyline[:, -1].min()) - 2, 0)
        self.y = np.arange(self.top, view.height, dtype=F)
        # Each step outwards fills the pixels between the skyline before it and its own.
        first = np.clip(np.ceil(skyline), self.top, view.height).astype(np.intp)
        counts = -np.diff(first, axis=1, append=self.top)
        steps = np.arange(counts.size).repeat(counts.ravel()).reshape(len(columns), -1)[:, ::-1]
        self.is_land = self.y >= first[:, -1:]
        self._cells = steps - ~self.is_land
        self._skyline = skyline.ravel()
        before, after = rows.take(self._cells), rows.ravel()[1:].take(self._cells)
        self._shares = np.clip((before - self.y) / np.maximum(before - after, 1e-3), 0, 1)
        self._steps = self._cells - np.arange(len(columns))[:, None] * DISTANCES
        self.distances = self.by_distance(ground.distances)

    def by_distance(self, values: Floats) -> Floats:
        """From a value for each of the ground's distances."""
        return _between(values, self._steps, self._shares)

    def look_up(self, grid: Floats, only: Floats | None = None) -> Floats:
        """One of the ground's grids, at all pixels or at some flat indices."""
        values = self.ground.across(grid, self.columns).ravel()
        if only is None:
            return _between(values, self._cells, self._shares)
        return _between(values, self._cells.take(only), self._shares.take(only))

    def reaches(self, grid: Floats, least: float) -> bool:
        """Whether a grid has such a value in these columns."""
        return bool(grid[self._bearings(self.columns[::2]) % BEARINGS].max() > least)

    def _bearings(self, columns: Floats) -> Floats:
        return (columns * (BEARINGS / self.ground.land.projection.width) + BEARINGS).astype(np.intp)

    def terrain(self, jitter: Floats) -> Floats:
        """Its borders are made ragged by noise, which hides the grid."""
        if len(self.ground.land.covers) == 1:
            return np.zeros(jitter.shape, np.intp)
        steps = self._steps.astype(F) + self._shares + jitter * 0.8 + 0.5
        cells = self._bearings(self.columns[:, None] + jitter * 4) * DISTANCES
        cells += np.clip(steps, 0, DISTANCES - 1).astype(np.intp)
        return self.ground.terrain.take(cells, mode="wrap").astype(np.intp)

    def crests(self) -> tuple[Floats, Floats, Floats]:
        """The pixels just above an edge of nearer ground, and how much of each that covers."""
        above, below = self.distances[:, :-1], self.distances[:, 1:]
        skipped = self._cells[:, :-1] - self._cells[:, 1:] > 2
        edge = (skipped & (above > below * 1.06)) | (self.is_land[:, 1:] & ~self.is_land[:, :-1])
        column, row = np.nonzero(edge)
        cells = self._cells[column, row] + ~self.is_land[column, row]
        return column, row, np.clip(self.y[row] + 1 - self._skyline[cells], 0, 1)


def _between(values: Floats, cells: Floats, shares: Floats) -> Floats:
    found: Floats = np.diff(values).take(cells, mode="clip")
    found *= shares
    found += values.take(cells, mode="clip")
    return found
