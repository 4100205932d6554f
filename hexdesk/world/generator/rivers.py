"""Rivers, and the valleys that they cut.

The ground's height is taken to be the cost of climbing to it from the sea. That surface has no
hollows, so water always finds a way down, and ranges are its watersheds.
"""

from itertools import pairwise

import numpy as np

from hexdesk.world.generator.climate import ClimateFields
from hexdesk.world.generator.lattice import CheapestPaths
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import FLAT, HILLS, MOUNTAINS, Relief
from hexdesk.world.generator.sampling import Sampler, top_threshold
from hexdesk.world.generator.target import TargetArea

_MOST_HEXES = 24_000
_SHORTEST = 4
_FROZEN = 0.1


def make_rivers(
    target: TargetArea, recipe: Recipe, relief: Relief, climate: ClimateFields
) -> list[list[int]]:
    """Each runs downstream to water, to an earlier river or off the map. Lowers `relief.tier`."""
    sampler = Sampler(target.lattice, recipe.seed, "rivers")
    slope = _drainage(target, relief, sampler)
    wanted = np.count_nonzero(relief.land) * (0.04 + 0.19 * recipe.wetness) / target.scale**0.5
    wanted = min(wanted, _MOST_HEXES) - np.count_nonzero(target.rivers)
    rising = relief.land & (slope.cost > 0) & (relief.tier < MOUNTAINS) & (climate.warmth > _FROZEN)
    weights = rising * np.clip(climate.rain, 0.05, 1) ** 2 * (1 + 4 * relief.tier) * slope.cost
    springs = sampler.scatter(
        weights, int(1.5 * wanted / target.scale) + 2, round(target.scale**0.7)
    ).tolist()
    # A few long rivers go first, for the others to feed.
    trunks = sorted(
        springs[: int(16 * target.scale**1.6)], key=lambda cell: -len(slope.path_to_source(cell))
    )

    network = _RiverNetwork(target, relief, slope)
    for spring in trunks[: int(3 * target.scale**1.5)] + springs:
        if len(network.downstream) >= wanted:
            break
        network.add_river_from(spring)
    return network.rivers


def _drainage(target: TargetArea, relief: Relief, sampler: Sampler) -> CheapestPaths:
    lattice = target.lattice
    # Winding troughs gather the streams into a few large rivers.
    troughs = np.minimum(np.abs(sampler.noise(4.5 * target.scale**0.8, 1.5, 0.5)), 1)
    knolls = np.clip(sampler.noise(1.3), 0, 2)  # for streams to wind round
    climb = 1 + 5 * troughs + 6 * knolls + 7 * sampler.rng.random(lattice.size, np.float32) ** 2
    entry_costs = climb.astype(np.uint8) + np.array([0, 8, 40], np.uint8)[relief.tier]
    entry_costs[relief.lake] = 1
    # Only the low stretches of the map's edge let water out, or every river would be short.
    outlets = target.off_map & (relief.base < top_threshold(relief.base[target.off_map], 0.8))
    outlets |= (relief.sea & lattice.dilated(~relief.sea)) | target.rivers
    if not outlets.any():
        outlets = relief.lake
    return lattice.cheapest_paths(
        np.flatnonzero(outlets), entry_costs * (relief.land | relief.lake)
    )


class _RiverNetwork:
    def __init__(self, target: TargetArea, relief: Relief, slope: CheapestPaths) -> None:
        self._lattice, self._relief, self._slope = target.lattice, relief, slope
        self._shortest = round(_SHORTEST * target.scale**0.4)
        self._mouths = relief.sea | relief.lake | target.rivers
        self._drained: set[int] = set()  # the hexes of lakes that have an outflow
        self.downstream: dict[int, int] = {}
        self.rivers: list[list[int]] = []

    def add_river_from(self, spring: int) -> None:
        if any(cell in self.downstream for cell in self._lattice.adjacent(spring)):
            return
        run = self._course([spring])
        if len(run) < self._shortest:
            return
        while run:
            self._cut(run)
            run = self._outflow(run[-1])

    def _course(self, run: list[int]) -> list[int]:
        """Follow the slope, but turn into any lower water or river that comes within a hex."""
        height, land, mouths = self._slope.cost.item, self._relief.land.item, self._mouths.item
        while land(cell := run[-1]) and not mouths(cell) and cell not in self.downstream:
            step, here = self._slope.back.item(cell), height(cell)
            for other in self._lattice.adjacent(cell):
                if (other in self.downstream or mouths(other)) and 0 <= height(other) < here:
                    step = other
            run.append(step)
        return run

    def _outflow(self, mouth: int) -> list[int]:
        """The river that leaves the lake here, unless it has one or there is no lake."""
        lake = self._relief.lake.item
        if not lake(mouth) or mouth in self._drained:
            return []
        hexes = [mouth]
        self._drained.add(mouth)
        for cell in hexes:
            more = [
                at for at in self._lattice.adjacent(cell) if lake(at) and at not in self._drained
            ]
            self._drained.update(more)
            hexes += more
        lowest = min(hexes, key=self._slope.cost.item)
        shore = self._slope.back.item(lowest)
        if shore < 0 or not self._relief.land[shore] or shore in self.downstream:
            return []
        return self._course([lowest, shore])

    def _cut(self, run: list[int]) -> None:
        """Add a river, and wear down whatever would have made it run uphill."""
        self.rivers.append(run)
        land, tier = self._relief.land.item, self._relief.tier
        self.downstream.update((cell, below) for cell, below in pairwise(run) if land(cell))
        level, cell = (HILLS, run[0]) if land(run[0]) else (FLAT, run[1])
        own = set(run)
        while cell in self.downstream and (cell in own or tier.item(cell) > level):
            tier[cell] = level = min(level, tier.item(cell))
            cell = self.downstream[cell]
