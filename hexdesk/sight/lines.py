"""Sight lines over the height of the land."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.hexes import Bools, Hex, Ints, disc, line_points
from hexdesk.grid.subdivision import scaled_down
from hexdesk.world.world import UNPAINTED, Layer, World

_OUT_OF_IT = 10**6  # feet: keeps unpainted hexes from lowering or blocking a line
# The dock, the map and the next step all ask for the view that the last step ended with.
_last_view: dict[tuple[object, ...], Bools] = {}


@dataclass(frozen=True)
class Obstacle:
    """Why a hex within range is out of sight: ground in the way, or too little height."""

    blocker: Hex | None
    missing_feet: int = 0


class Lookout:
    """What can be seen from one hex, with the eye at `eye` feet, out to `radius` hexes.

    On a detail map, `scale` hexes take as much height to see across as one does elsewhere.
    """

    def __init__(
        self,
        world: World,
        origin: Hex,
        eye: int,
        radius: int,
        feet_per_hex: int = 50,
        scale: int = 1,
    ) -> None:
        self.origin, self.eye, self.radius, self.feet_per_hex = origin, eye, radius, feet_per_hex
        self._scale = scale
        q, r = disc(radius)
        self._q, self._r = q + origin.q, r + origin.r
        terrain = world.values(Layer.TERRAIN, self._q, self._r)
        self._painted = terrain != UNPAINTED
        self._tops = world.elevations(self._q, self._r).astype(np.int32)
        rise = np.minimum(world.terrain_table("height")[terrain], np.maximum(self._tops, 0))
        self._floors = np.where(self._painted, self._tops - rise, _OUT_OF_IT).astype(np.int32)
        self._walls = np.where(self._painted, self._tops, -_OUT_OF_IT).astype(np.int32)
        # No line can do better than the lowest floor anywhere, which rules most targets out.
        self._lowest = int(self._floors.min())

    @cached_property
    def hexes(self) -> tuple[Ints, Ints]:
        """The hexes in view, nearest first. The origin is always one of them."""
        arrays = self._tops, self._floors, self._painted
        key = self.eye, self.feet_per_hex, self._scale, *(at.tobytes() for at in arrays)
        if (seen := _last_view.get(key)) is None:
            seen = self._seen()
            _last_view.clear()
            _last_view[key] = seen
        return self._q[seen], self._r[seen]

    def _seen(self) -> Bools:
        seen = np.zeros(len(self._q), bool)
        seen[0] = True
        best_reach = (np.maximum(self._tops, self.eye) - self._lowest) // self.feet_per_hex
        best_reach = best_reach * self._scale + self._scale // 2
        for distance in range(1, min(self.radius, int(best_reach.max())) + 1):
            ring = slice(_ring_start(distance), _ring_start(distance + 1))
            open_targets = self._painted[ring] & (best_reach[ring] >= distance)
            left, right, forked = _ring_lines(distance)
            for lines in (left, right):
                if open_targets.any():
                    tried = lines[:, open_targets]
                    seen[tried[-1]] = self._clear(tried, self._tops[tried[-1]])
                open_targets &= forked & ~seen[ring]
        return seen

    def sees(self, target: Hex, height: int = 0) -> bool:
        """Is something `height` feet above the target's ground in view?"""
        distance = self.origin.distance(target)
        if not 0 < distance <= self.radius:
            return distance == 0
        top = int(self._tops[self._index(target, distance)]) + height
        needed = self.feet_per_hex * scaled_down(distance, self._scale)
        return max(top, self.eye) - self._lowest >= needed and not self.obstacle(target, height)

    def _index(self, target: Hex, distance: int) -> int:
        return int(_index_table(1 << distance.bit_length())[target.minus(self.origin)])

    def obstacle(self, target: Hex, height: int = 0) -> Obstacle | None:
        """For a target within the radius: None if it is in view."""
        distance = self.origin.distance(target)
        if distance == 0:
            return None
        on_ring = self._index(target, distance) - _ring_start(distance)
        lines = np.stack([side[:, on_ring] for side in _ring_lines(distance)[:2]], axis=1)
        top = self._tops[lines[-1]] + height
        if self._clear(lines, top).any():
            return None
        shortfall, excess = self._shortfall(lines, top), self._excess(lines, top)
        best = int(shortfall.argmin())
        if shortfall[best] > 0 and (distance == 1 or excess[:, best].max() <= 0):
            return Obstacle(None, int(shortfall[best]))
        wall = lines[1 + excess[:, best].argmax(), best]
        return Obstacle(Hex(int(self._q[wall]), int(self._r[wall])))

    def _clear(self, lines: NDArray[np.int32], tops: NDArray[np.int32]) -> Bools:
        """`lines` has one column for each line, from the origin down to its target."""
        clear: Bools = self._excess(lines, tops).max(axis=0, initial=0) <= 0
        clear[clear] = self._shortfall(lines[:, clear], tops[clear]) <= 0
        return clear

    def _shortfall(self, lines: NDArray[np.int32], tops: NDArray[np.int32]) -> Ints:
        height = np.maximum(tops, self.eye) - self._floors.take(lines).min(axis=0)
        shortfall: Ints = self.feet_per_hex * scaled_down(len(lines) - 1, self._scale) - height
        return shortfall

    def _excess(self, lines: NDArray[np.int32], tops: NDArray[np.int32]) -> NDArray[np.int32]:
        """How far each hex on the way rises above the line, times the distance to stay whole."""
        distance = len(lines) - 1
        excess: NDArray[np.int32] = self._walls.take(lines[1:-1])
        excess -= self.eye
        excess *= distance
        excess -= np.arange(1, distance, dtype=np.int32)[:, None] * (tops - self.eye)
        return excess


def _ring_start(distance: int) -> int:
    return 3 * distance * (distance - 1) + 1


@cache
def _index_table(radius: int) -> NDArray[np.int32]:
    q, r = disc(radius)
    table = np.zeros((2 * radius + 1,) * 2, np.int32)
    table[q, r] = np.arange(len(q))
    return table


def _disc_index(q: Ints, r: Ints, distance: int) -> NDArray[np.int32]:
    """Positions in `disc`, whose order is the same for every radius."""
    return _index_table(1 << distance.bit_length())[q, r]


@cache
def _ring_lines(distance: int) -> tuple[NDArray[np.int32], NDArray[np.int32], Bools]:
    """The left and the right line to each hex of a ring, and where the two differ."""
    ring = slice(_ring_start(distance), _ring_start(distance + 1))
    q, r = (axis[ring] for axis in disc(1 << distance.bit_length()))
    fractions = np.linspace(0, 1, distance + 1)[:, None]
    left, right = (_disc_index(*line_points(q, r, fractions, side), distance) for side in (-1, 1))
    return left, right, (left != right).any(axis=0)
