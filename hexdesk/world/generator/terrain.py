"""Which stock terrain covers each hex. Terrains are their ids in the stock palette."""

from collections.abc import Callable
from functools import cache

import numpy as np

from hexdesk.grid.hexes import Bools
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.climate import ClimateFields
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import FLAT, MOUNTAINS, Relief
from hexdesk.world.generator.sampling import Sampler, top_threshold
from hexdesk.world.generator.target import TargetArea
from hexdesk.world.generator.tuning import tuning
from hexdesk.world.world import NO_ELEVATION, Layer

_SUMMIT_FEET = (400, 450, 500, 600)


@cache
def stock_ids() -> dict[str, int]:
    return {look: number for number, look in enumerate(stock_terrains(), 1)}


def by_terrain(value: Callable[[str], float], dtype: type) -> Array:
    """A value of each look, as a table for terrain ids to index."""
    return np.array([0, *map(value, stock_ids())], dtype)


def is_any(terrain: Array, *looks: str) -> Bools:
    return by_terrain(looks.__contains__, bool).take(terrain)


def choose_terrain(
    target: TargetArea, recipe: Recipe, relief: Relief, climate: ClimateFields, river: Bools
) -> Array:
    lattice = target.lattice
    sampler = Sampler(lattice, recipe.seed, "cover")
    warmth, rain = climate.warmth, climate.rain + 0.09 * lattice.nearness(river, 1)
    terrain = _by_climate(relief, warmth, rain)
    variation = sampler.noise(
        1.6 * target.scale**0.6
    )  # keeps each rule from applying everywhere it could

    def paint(look: str, where: Bools) -> None:
        terrain[where] = stock_ids()[look]

    flat, high = relief.land & (relief.tier == FLAT), relief.tier == MOUNTAINS
    sea_sides = lattice.count_around(relief.sea)
    paint(
        "beach",
        flat & (sea_sides >= 2) & ~river & (variation < -1.1) & (warmth > 0.35) & (rain < 0.7),
    )
    exposed = lattice.dilated(relief.tier > FLAT) & (variation < 2.2 - 5 * warmth)
    paint("moor", is_any(terrain, "plains", "grassland") & exposed)

    damp = (lattice.count_around(relief.lake | river) + np.minimum(sea_sides, 2)) / np.float32(13)
    waterlogged = (
        flat & (warmth > 0.2) & (damp + 0.8 * np.minimum(rain, 0.8) + 0.2 * variation > 0.93)
    )
    paint("marsh", waterlogged)
    paint("swamp", waterlogged & (rain + warmth > 1.22))
    del rain, damp  # each takes 67 MB on the largest map

    snowline = relief.rugged - 0.5 * warmth
    paint("peaks", high & (snowline > top_threshold(snowline[high], 0.36 - 0.4 * recipe.warmth)))
    paint("glacier", flat & lattice.dilated(high) & (warmth < 0.14))
    del snowline
    # Snow has no height, so a river that left it for bare hills would seem to climb.
    paint("conifer-hills", river & ~flat & is_any(terrain, "snow", "glacier"))

    near_land = lattice.nearness(relief.land | target.dry, round(2 * target.scale**0.8))
    depth = -(near_land + 0.25 * relief.base + 0.08 * variation)
    clear = relief.sea & (near_land > 0.6) & ~lattice.dilated(river)
    paint("lake", relief.lake)
    paint("sea", relief.sea)
    offshore = (near_land < 0.5) & (lattice.nearness(target.shallows, 3) == 0)
    paint("ocean", relief.sea & offshore & (depth > -0.05))
    paint("reef", clear & (variation + 6 * np.minimum(warmth, 0.78) > 5.5))
    del near_land, depth, variation
    _add_rare_terrain(target, relief, terrain, sampler)
    return terrain


def _by_climate(relief: Relief, warmth: Array, rain: Array) -> Array:
    terrain = np.zeros(len(warmth), np.uint8)
    for tier, looks in enumerate((tuning().lowlands, tuning().hills, tuning().mountains)):
        cells = np.flatnonzero(relief.land & (relief.tier == tier))
        table = np.array([[stock_ids()[look] for look in row] for row in looks])
        row, column = (
            np.clip(field.take(cells) * bands, 0, bands - 1).astype(np.uint8)
            for field, bands in zip((warmth, rain), table.shape, strict=True)
        )
        terrain[cells] = table[row, column]
    return terrain


def _add_rare_terrain(target: TargetArea, relief: Relief, terrain: Array, sampler: Sampler) -> None:
    """A few volcanoes with ash around them, and patches of dead or fungal forest."""
    lattice, ids = target.lattice, stock_ids()

    def rare(where: Bools, one_in: int) -> Bools:
        count = sampler.round_randomly(np.count_nonzero(where) / (one_in * target.scale**1.5))
        return lattice.mask(sampler.scatter(where, count, round(6 * target.scale)))

    woods = is_any(terrain, "forest", "deep-forest", "conifers", "jungle")
    interior = woods & (lattice.count_around(woods) >= 5)
    jitter = sampler.rng.random(lattice.size, np.float32)
    for look, one_in in (("dead-forest", 70), ("fungal-forest", 110)):
        blight = lattice.nearness(rare(interior, one_in), round(target.scale**0.7))
        terrain[woods & (blight > 0.1 + 0.55 * jitter)] = ids[look]
    volcanoes = rare(relief.tier == MOUNTAINS, 70)
    ash = lattice.dilated(volcanoes) & relief.land & (relief.tier == FLAT)
    terrain[ash] = ids["rocky-waste"]
    terrain[ash & woods] = ids["dead-forest"]
    terrain[volcanoes] = ids["volcano"]


def summits(target: TargetArea, recipe: Recipe, terrain: Array) -> Array:
    """An elevation layer with a few peaks raised. The terrains' own heights do for the rest."""
    sampler = Sampler(target.lattice, recipe.seed, "summits")
    peaks = is_any(terrain, "peaks")
    cells = sampler.scatter(
        peaks, sampler.round_randomly(np.count_nonzero(peaks) / 12), round(8 * target.scale**0.5)
    )
    elevation = np.full(target.lattice.size, NO_ELEVATION, Layer.ELEVATION.dtype)
    elevation[cells] = sampler.rng.choice(_SUMMIT_FEET, len(cells))
    return elevation
