"""Land and water, and the ranges that stand on the land."""

from dataclasses import dataclass

import numpy as np

from hexdesk.grid.hexes import Bools
from hexdesk.world.generator.lattice import NOWHERE, Array
from hexdesk.world.generator.recipe import LandShape, Recipe
from hexdesk.world.generator.sampling import Sampler, top_threshold
from hexdesk.world.generator.target import TargetArea
from hexdesk.world.generator.tuning import tuning

FLAT, HILLS, MOUNTAINS = range(3)
_CREST = 240  # crests are bytes, which are quick to dilate


@dataclass
class Relief:
    """Land, water and height for each cell. The masks cover only the target's free cells."""

    land: Bools
    sea: Bools
    lake: Bools
    base: Array  # the broad rise of the ground, which is negative under the sea
    rugged: Array  # highest along the crests of ranges
    tier: Array  # FLAT, HILLS or MOUNTAINS


def shape_land(target: TargetArea, recipe: Recipe) -> Relief:
    free = target.free
    share = float(np.interp(recipe.land, (0, 0.5, 1), tuning().shapes[recipe.shape].land))
    base = _landmasses(target, recipe)
    if recipe.shape is LandShape.CONTINENTS:  # a whole world has more sea than one coast does
        share **= min(1 + (target.scale - 1) / 7, 1.7)
    crests = _crests(target, recipe, free & (base > top_threshold(base[free], share * 0.8)))
    base += crests * 0.6  # ranges run out to sea as headlands and chains of islands
    base -= max(top_threshold(base[free], share), float(base.min()) - 1)
    land = free & (((base >= 0) & ~target.wet) | target.dry)

    sampler = Sampler(target.lattice, recipe.seed, "hills")
    rugged = crests + sampler.noise(1.1 * target.scale**0.7, 0.8, 0.7) * 0.1
    lone_hills = np.maximum(
        sampler.noise(2.6 * target.scale, target.scale), 0
    )  # far from any range
    rugged += lone_hills * 0.13
    mountains = 0.2 * recipe.mountains
    tier = np.zeros(target.lattice.size, np.uint8)
    tier[rugged > top_threshold(rugged[land], 0.05 + 2.1 * mountains)] = HILLS
    high = land & (rugged > top_threshold(rugged[land], mountains))
    tier[high] = MOUNTAINS
    tier[(target.lattice.count_around(high) >= 2) & ~high] = HILLS

    land &= ~_lakes(target, recipe, land, tier)
    tier *= land & ~target.rivers
    sea = _sea(target, recipe, free & ~land)
    return Relief(land, sea, free & ~land & ~sea, base, rugged, tier)


def _landmasses(target: TargetArea, recipe: Recipe) -> Array:
    lattice, form = target.lattice, tuning().shapes[recipe.shape]
    sampler = Sampler(lattice, recipe.seed, "land")
    size = max(target.span / (form.masses * target.scale**0.35), 1.2)
    base = sampler.noise(size, 0.9, 0.62)
    if recipe.shape is LandShape.ISLANDS:
        base -= form.straits * _channels(target, sampler, size)
    elif form.straits:
        # A small map shows less than one continent, so it has no straits between them.
        depth = form.straits * min(target.scale / 3, 1) ** 2
        base -= depth * np.exp(-6 * sampler.noise(1.25 * size, size / 20, 0.5) ** 2)
    rows, columns = (np.linspace(-1, 1, side, dtype=np.float32) for side in lattice.grid.shape)
    # A small map is a stretch of a continent's coast: the land may run off some of its sides.
    sides = np.ones(4, np.float32)
    if recipe.shape is LandShape.CONTINENTS and target.scale < 3:
        sides = sampler.rng.permutation(np.array([1, 1, sampler.rng.random(), -0.15], np.float32))
    down, across = (
        line**4 * np.where(line < 0, *pair)
        for line, pair in ((rows, sides[:2]), (columns, sides[2:]))
    )
    base -= form.shore * np.add.outer(down, across).reshape(-1)
    for known, pull in ((target.dry, 2.5), (target.wet, -2.5)):
        if known.any():
            base += pull * lattice.nearness(known, round(3 * target.scale)) ** 2
    return base


def _channels(target: TargetArea, sampler: Sampler, size: float) -> Array:
    """1 along a network of channels that keeps islands apart, falling to 0 away from them."""
    lattice = target.lattice
    crowding = np.exp(1.5 * sampler.noise(2 * size, size)) * lattice.inside
    middles = sampler.scatter(
        crowding, round(lattice.size / (3.3 * size) ** 2) + 1, round(1.4 * size)
    )
    entry_costs = np.clip(4 + 3 * sampler.noise(size / 2, size / 10), 1, 12).astype(np.uint8)
    mesh = lattice.cheapest_paths(middles, entry_costs).source
    return lattice.nearness(lattice.dilated(mesh + 1) > mesh + 1, round(1.2 * target.scale)) ** 2


def _crests(target: TargetArea, recipe: Recipe, inland: Bools) -> Array:
    """From 0 on the plains to about 1 along spines, which wander, taper and put out spurs."""
    grid, scale = target.lattice.grid, target.scale
    sampler = Sampler(target.lattice, recipe.seed, "ranges")
    length, width = 17 * scale**1.2, 2.8 * scale**0.95
    count = round(
        np.count_nonzero(inland) * (0.25 + 0.65 * recipe.mountains) / (length * width * 1.7)
    )
    middles = sampler.scatter(inland, max(count, 1), round(length * 0.4))
    crests = np.zeros(target.lattice.size, np.uint8)

    def raise_spine(middle: complex, heading: float, length: float, height: float) -> Array:
        steps = int(2 * length) + 3
        bends = sampler.rng.normal(0, 0.38, int(length / (2.5 * scale**0.7)) + 2)
        headings = heading + np.interp(
            np.linspace(0, len(bends) - 1, steps), np.arange(len(bends)), bends + bends.cumsum() / 3
        )
        points: Array = np.cumsum(np.exp(1j * headings)) * 0.87
        points += middle - points[steps // 2]
        cells, inside = grid.indices(*grid.hexes_at(points.real, points.imag))
        heights = height * (1 - 0.55 * np.linspace(-1, 1, steps) ** 2) * _CREST
        np.maximum.at(crests, cells[inside], heights[inside].astype(np.uint8))
        return points

    for middle in target.lattice.points(middles):
        heading, size = sampler.rng.uniform(0, np.pi), sampler.rng.uniform(0.6, 1.4)
        spine = raise_spine(middle, heading, length * size, 0.72 + 0.2 * size)
        for fork in sampler.rng.choice(spine, int(size * scale)):
            aside = heading + sampler.rng.choice((-1, 1)) * sampler.rng.uniform(0.5, 1.1)
            reach = length * sampler.rng.uniform(0.15, 0.35)
            raise_spine(fork + np.exp(1j * aside) * reach * 0.8, aside, reach, 0.7)

    slope = round(_CREST / width)
    for _ in range(int(width) + 1):
        lower = np.maximum(target.lattice.dilated(crests), slope) - slope
        np.maximum(crests, lower, out=crests)
    return crests / np.float32(_CREST)


def _lakes(target: TargetArea, recipe: Recipe, land: Bools, tier: Array) -> Bools:
    lattice = target.lattice
    sampler = Sampler(lattice, recipe.seed, "lakes")
    room = land & ~target.dry & (tier < MOUNTAINS) & (lattice.nearness(~land, 2) == 0)
    count = sampler.round_randomly(
        np.count_nonzero(land) * (0.2 + 1.6 * recipe.wetness) / (260 * target.scale**2)
    )
    middles = sampler.scatter(room, count, round(5 * target.scale))
    entry_costs = (
        np.clip(3 + 2 * sampler.noise(1.3 * target.scale**0.5), 1, 9).astype(np.uint8) * room
    )
    reach = round(3.5 * target.scale**0.8)
    flood = lattice.cheapest_paths(middles, entry_costs, reach)
    sizes = np.append(sampler.rng.uniform(0.2, 1, len(middles)) * reach, NOWHERE - 1)
    lakes: Bools = flood.cost <= sizes.astype(np.int8)[flood.source]
    return lakes


def _sea(target: TargetArea, recipe: Recipe, water: Bools) -> Bools:
    """The water that is open to the world's seas, or too wide to be a lake."""
    lattice = target.lattice
    inlets = (
        target.open_sea & ~target.off_map if recipe.shape is LandShape.INLAND else target.open_sea
    )
    wide = water & (lattice.nearness(~water, round(2 * target.scale**0.7)) == 0)
    sources = inlets | (wide & lattice.dilated(water & ~wide))
    sea: Bools = water & (
        wide | (lattice.cheapest_paths(np.flatnonzero(sources), water & ~wide).cost >= 0)
    )
    return sea
