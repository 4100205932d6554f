"""Which stock terrain covers each hex. Terrains are their ids in the stock palette."""

from collections.abc import Callable
from functools import cache

import numpy as np

from hexdesk.grid.hexes import Bools
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.climate import Weather
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.luck import Luck, top
from hexdesk.world.generator.plot import Plot
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import FLAT, MOUNTAINS, Relief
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


def cover_ground(
    plot: Plot, recipe: Recipe, relief: Relief, weather: Weather, river: Bools
) -> Array:
    lattice, ids = plot.lattice, stock_ids()
    luck = Luck(lattice, recipe.seed, "cover")
    warmth, rain = weather.warmth, weather.rain + 0.09 * lattice.nearness(river, 1)
    terrain = np.zeros(lattice.size, np.uint8)
    for tier, chart in enumerate((tuning().lowlands, tuning().hills, tuning().mountains)):
        cells = np.flatnonzero(relief.land & (relief.tier == tier))
        table = np.array([[ids[look] for look in row] for row in chart])
        row, column = (
            np.clip(field.take(cells) * bands, 0, bands - 1).astype(np.uint8)
            for field, bands in zip((warmth, rain), table.shape, strict=True)
        )
        terrain[cells] = table[row, column]

    whim = luck.noise(1.6 * plot.scale**0.6)
    flat, high = relief.land & (relief.tier == FLAT), relief.tier == MOUNTAINS
    coast, ashore = (
        lattice.swollen(relief.sea),
        lattice.nearness(relief.land | plot.dry, round(2 * plot.scale**0.8)),
    )
    wetness = (
        lattice.count_around(relief.lake | river) / np.float32(14) + 0.14 * coast + 0.1 * river
    )
    sodden = flat & (wetness > 0) & (warmth > 0.2) & (wetness + 0.8 * rain + 0.16 * whim > 0.98)
    upland = lattice.swollen(relief.tier > FLAT)
    snowline = relief.rugged - 0.5 * warmth
    peaks = high & (snowline > top(snowline[high], 0.36 - 0.4 * recipe.warmth))
    for look, where in (
        (
            "beach",
            flat
            & coast
            & ~river
            & (whim < -1.1)
            & (lattice.count_around(relief.sea) >= 2)
            & (warmth > 0.35)
            & (rain < 0.7),
        ),
        ("moor", is_any(terrain, "plains", "grassland") & upland & (whim < 2.2 - 5 * warmth)),
        ("marsh", sodden),
        ("swamp", sodden & (rain + warmth > 1.22)),
        ("peaks", peaks),
        ("glacier", flat & lattice.swollen(high) & (warmth < 0.14)),
        ("lake", relief.lake),
        ("sea", relief.sea),
        ("ocean", relief.sea & (ashore < 0.5) & (ashore + 0.25 * relief.base + 0.08 * whim < 0.05)),
        (
            "reef",
            relief.sea
            & (ashore > 0.6)
            & (whim + 4 * np.minimum(warmth, 0.75) > 3.9)
            & ~lattice.swollen(river),
        ),
    ):
        terrain[where] = ids[look]
    _add_wonders(plot, relief, terrain, luck)
    return terrain


def _add_wonders(plot: Plot, relief: Relief, terrain: Array, luck: Luck) -> None:
    """The odd volcano amid its ash, and patches of forest that have gone wrong."""
    lattice, ids = plot.lattice, stock_ids()

    def rare(where: Bools, one_in: int) -> Bools:
        count = luck.about(np.count_nonzero(where) / (one_in * plot.scale**1.5))
        return lattice.mask(luck.scatter(where, count, round(6 * plot.scale)))

    woods = is_any(terrain, "forest", "deep-forest", "conifers", "jungle")
    hearts = woods & (lattice.count_around(woods) >= 5)
    ragged = luck.rng.random(lattice.size, np.float32)
    for look, one_in in (("dead-forest", 70), ("fungal-forest", 110)):
        blight = lattice.nearness(rare(hearts, one_in), round(plot.scale**0.7))
        terrain[woods & (blight > 0.1 + 0.55 * ragged)] = ids[look]
    volcanoes = rare(relief.tier == MOUNTAINS, 70)
    ash = lattice.swollen(volcanoes) & relief.land & (relief.tier == FLAT)
    terrain[ash] = ids["rocky-waste"]
    terrain[ash & woods] = ids["dead-forest"]
    terrain[volcanoes] = ids["volcano"]


def summits(plot: Plot, recipe: Recipe, terrain: Array) -> Array:
    """An elevation layer with a few peaks raised. The terrains' own heights do for the rest."""
    luck = Luck(plot.lattice, recipe.seed, "summits")
    peaks = is_any(terrain, "peaks")
    cells = luck.scatter(
        peaks, luck.about(np.count_nonzero(peaks) / 12), round(8 * plot.scale**0.5)
    )
    elevation = np.full(plot.lattice.size, NO_ELEVATION, Layer.ELEVATION.dtype)
    elevation[cells] = luck.rng.choice(_SUMMIT_FEET, len(cells))
    return elevation
