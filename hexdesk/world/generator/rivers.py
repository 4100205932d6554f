"""Rivers, and the valleys that they cut.

The ground's height is taken to be the cost of climbing to it from the sea. That surface has no
hollows, so water always finds a way down, and ranges are its watersheds.
"""

from itertools import pairwise

import numpy as np

from hexdesk.world.generator.climate import Weather
from hexdesk.world.generator.lattice import Spread
from hexdesk.world.generator.luck import Luck, top
from hexdesk.world.generator.plot import Plot
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import FLAT, HILLS, MOUNTAINS, Relief

_MOST_HEXES = 24_000
_SHORTEST = 4
_FROZEN = 0.1


def run_rivers(plot: Plot, recipe: Recipe, relief: Relief, weather: Weather) -> list[list[int]]:
    """Each runs downstream to water, to an earlier river or off the map. Lowers `relief.tier`."""
    luck = Luck(plot.lattice, recipe.seed, "rivers")
    slope = _drainage(plot, relief, luck)
    wanted = np.count_nonzero(relief.land) * (0.04 + 0.19 * recipe.wetness) / plot.scale**0.5
    wanted = min(wanted, _MOST_HEXES) - np.count_nonzero(plot.rivers)
    rising = relief.land & (slope.cost > 0) & (relief.tier < MOUNTAINS) & (weather.warmth > _FROZEN)
    weights = rising * np.clip(weather.rain, 0.05, 1) ** 2 * (1 + 4 * relief.tier) * slope.cost
    springs = luck.scatter(
        weights, int(1.5 * wanted / plot.scale) + 2, round(plot.scale**0.7)
    ).tolist()
    # A few long rivers go first, for the others to feed.
    trunks = sorted(springs[: int(16 * plot.scale**1.6)], key=lambda cell: -len(slope.way(cell)))

    basin = _Basin(plot, relief, slope)
    for spring in trunks[: int(3 * plot.scale**1.5)] + springs:
        if len(basin.downstream) >= wanted:
            break
        basin.rise_at(spring)
    return basin.rivers


def _drainage(plot: Plot, relief: Relief, luck: Luck) -> Spread:
    lattice = plot.lattice
    # Winding troughs gather the streams into a few large rivers.
    troughs = np.minimum(np.abs(luck.noise(4.5 * plot.scale**0.8, 1.5, 0.5)), 1)
    knolls = np.clip(luck.noise(1.3), 0, 2)  # for streams to wind round
    climb = 1 + 5 * troughs + 6 * knolls + 7 * luck.rng.random(lattice.size, np.float32) ** 2
    tolls = climb.astype(np.uint8) + np.array([0, 8, 40], np.uint8)[relief.tier]
    tolls[relief.lake] = 1
    # Only the low stretches of the map's edge let water out, or every river would be short.
    outlets = plot.off_map & (relief.base < top(relief.base[plot.off_map], 0.8))
    outlets |= (relief.sea & lattice.swollen(~relief.sea)) | plot.rivers
    if not outlets.any():
        outlets = relief.lake
    return lattice.spread(np.flatnonzero(outlets), tolls * (relief.land | relief.lake))


class _Basin:
    def __init__(self, plot: Plot, relief: Relief, slope: Spread) -> None:
        self._lattice, self._relief, self._slope = plot.lattice, relief, slope
        self._shortest = round(_SHORTEST * plot.scale**0.4)
        self._mouths = relief.sea | relief.lake | plot.rivers
        self._drained: set[int] = set()  # the hexes of lakes that have an outflow
        self.downstream: dict[int, int] = {}
        self.rivers: list[list[int]] = []

    def rise_at(self, spring: int) -> None:
        if any(cell in self.downstream for cell in self._lattice.beside(spring)):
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
            for other in self._lattice.beside(cell):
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
            more = [at for at in self._lattice.beside(cell) if lake(at) and at not in self._drained]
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
