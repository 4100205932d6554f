"""The hexes in sight as seen from above, and the projection that suits them."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from hexdesk.campaign.vista import Landmark, Perch, Vista
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Ints
from hexdesk.render.landscape import noise
from hexdesk.render.landscape.covers import cover_of
from hexdesk.render.landscape.projection import Projection, point_at
from hexdesk.render.landscape.shading import F, Floats, blurred

_CELLS = 256  # across the grids
_FURTHEST = 24  # map units; a longer view is shrunk to fit
_LEVEL_EDGE = 2.6


class SeenLand:
    """Hexes are arrays in the order of the vista's. Ground that is out of sight is `unseen`."""

    def __init__(self, vista: Vista, width: int, height: int) -> None:
        self.vista = vista
        self.covers = [cover_of(terrain, vista.ambience) for terrain in vista.terrains]
        self.q, self.r, self.terrain, feet, self.cliffs, self.paths = np.array(vista.hexes).T
        x, y = vista.layout.centre(self.q, self.r)
        reach = float(np.hypot(x, y).max())
        # A detail map's hexes are small, but a few of them still fill the picture.
        self.shrink = max(min(vista.scale, reach / 5), reach / _FURTHEST, 1)
        self.centres = (x + 1j * y) / self.shrink
        self.water = np.array([at.water for at in vista.terrains])[self.terrain]
        self.rise = np.array([at.height for at in vista.terrains])[self.terrain]
        self.feet = feet - (feet - self.rise).min()  # above the lowest ground in sight
        self.eye = int(self.feet[0]) + vista.climb
        distances = np.abs(self.centres)
        edge = float(distances[self.feet <= self.eye].max()) + 0.75
        raised = edge > 3 or (edge > 2 and self.eye > 0)
        edge = edge + 0.4 if raised else _LEVEL_EDGE
        far = max(float(distances.max()) + 2, edge + 0.5)
        self.projection = Projection(width, height, raised, edge, far)
        self.seed = [part % (1 << 32) for part in vista.seed]
        self._drift = complex(*vista.layout.centre(*vista.seed)) / self.shrink

    def rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([purpose, *self.seed])

    def noise(self, texture: Floats, x: Any, y: Any, size: float) -> Floats:
        """Fixed to their own map, with blobs about `size` map units apart."""
        cells = noise.SIDE / 4 / size
        across, down = (part * cells % noise.SIDE for part in (self._drift.real, self._drift.imag))
        return noise.sample(texture, x * cells + across, y * cells + down)

    @cached_property
    def _hex_of_cell(self) -> tuple[Ints, Floats]:
        """The hex in sight that is nearest to each cell, and whether it is only that."""
        line = (np.arange(_CELLS) / (_CELLS - 1) * 2 - 1) * self.projection.far * self.shrink
        q, r = self.vista.layout.hexes_at(*np.meshgrid(line, line, indexing="ij"))
        span = int(max(np.abs(q).max(), np.abs(r).max())) + 1
        seen = np.full((2 * span + 1,) * 2, -1)
        seen[self.q + span, self.r + span] = np.arange(len(self.q))
        filled = seen
        for _ in range(math.ceil(3 * self.shrink)):
            before = filled
            for direction in DIRECTIONS:
                filled = np.where(
                    filled < 0, np.roll(before, ORIGIN.step(direction), (0, 1)), filled
                )
        return np.maximum(filled, 0)[q + span, r + span], seen[q + span, r + span] < 0

    def cells(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        far, last = self.projection.far, _CELLS - 1
        across, down = (np.clip((part / far + 1) * (last / 2), 0, last) for part in (x, y))
        return across, down

    def terrain_at(self, cells: tuple[Floats, Floats]) -> Floats:
        terrains = self.terrain[self._hex_of_cell[0]].astype(np.int16)
        return noise.nearest(terrains, cells[0] + 0.5, cells[1] + 0.5)

    def smooth(self, by_terrain: Any, cells: tuple[Floats, Floats]) -> Floats:
        """A number for each terrain, blended across the edges of hexes."""
        values = np.array(by_terrain, F)
        if values.min() == values.max():
            return np.full(cells[0].shape, values[0])
        return self._blended(values[self.terrain][self._hex_of_cell[0]], cells)

    def unseen(self, cells: tuple[Floats, Floats]) -> Floats:
        return self._blended(self._hex_of_cell[1].astype(F), cells)

    def _blended(self, grid: Floats, cells: tuple[Floats, Floats]) -> Floats:
        passes = min(max(round((15 / self.projection.far) ** 2 / 2), 1), 10)
        return noise.sample(blurred(grid, passes), *cells)

    def spot(self, landmark: Landmark) -> complex:
        """Where it stands. Those of the party's own hex are put where they can be seen."""
        point = complex(*self.vista.layout.spot(landmark.hex, landmark.sextant)) / self.shrink
        if landmark.hex != ORIGIN:
            return point * max(1, 1.5 * self.projection.near / abs(point))
        distance = 0.9 if self.projection.raised else 0.36
        if landmark.sextant:
            return point / abs(point) * distance
        others = [at for at in self.vista.landmarks if at.hex == ORIGIN and not at.sextant]
        turn = (0.56 if self.projection.raised else -0.25) - 1.1 * others.index(landmark)
        return complex(point_at(math.radians(self.vista.facing) + turn, distance))

    @property
    def afloat(self) -> bool:
        return self.vista.perch is Perch.BOAT
