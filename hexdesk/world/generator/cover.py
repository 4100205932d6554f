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
    lattice = plot.lattice
    luck = Luck(lattice, recipe.seed, "cover")
    warmth, rain = weather.warmth, weather.rain + 0.09 * lattice.nearness(river, 1)
    terrain = _by_climate(relief, warmth, rain)
    whim = luck.noise(1.6 * plot.scale**0.6)  # keeps each rule from applying everywhere it could

    def paint(look: str, where: Bools) -> None:
        terrain[where] = stock_ids()[look]

    flat, high = relief.land & (relief.tier == FLAT), relief.tier == MOUNTAINS
    waves = lattice.count_around(relief.sea)
    paint("beach", flat & (waves >= 2) & ~river & (whim < -1.1) & (warmth > 0.35) & (rain < 0.7))
    bleak = lattice.swollen(relief.tier > FLAT) & (whim < 2.2 - 5 * warmth)
    paint("moor", is_any(terrain, "plains", "grassland") & bleak)

    seepage = (lattice.count_around(relief.lake | river) + np.minimum(waves, 2)) / np.float32(13)
    sodden = flat & (warmth > 0.2) & (seepage + 0.8 * np.minimum(rain, 0.8) + 0.2 * whim > 0.93)
    paint("marsh", sodden)
    paint("swamp", sodden & (rain + warmth > 1.22))
    del rain, seepage  # each takes 67 MB on the largest map

    snowline = relief.rugged - 0.5 * warmth
    paint("peaks", high & (snowline > top(snowline[high], 0.36 - 0.4 * recipe.warmth)))
    paint("glacier", flat & lattice.swollen(high) & (warmth < 0.14))
    del snowline
    # Snow has no height, so a river that left it for bare hills would seem to climb.
    paint("conifer-hills", river & ~flat & is_any(terrain, "snow", "glacier"))

    ashore = lattice.nearness(relief.land | plot.dry, round(2 * plot.scale**0.8))
    depth = -(ashore + 0.25 * relief.base + 0.08 * whim)
    clear = relief.sea & (ashore > 0.6) & ~lattice.swollen(river)
    paint("lake", relief.lake)
    paint("sea", relief.sea)
    offing = (ashore < 0.5) & (lattice.nearness(plot.shallows, 3) == 0)
    paint("ocean", relief.sea & offing & (depth > -0.05))
    paint("reef", clear & (whim + 6 * np.minimum(warmth, 0.78) > 5.5))
    del ashore, depth, whim
    _add_wonders(plot, relief, terrain, luck)
    return terrain


def _by_climate(relief: Relief, warmth: Array, rain: Array) -> Array:
    terrain = np.zeros(len(warmth), np.uint8)
    for tier, chart in enumerate((tuning().lowlands, tuning().hills, tuning().mountains)):
        cells = np.flatnonzero(relief.land & (relief.tier == tier))
        table = np.array([[stock_ids()[look] for look in row] for row in chart])
        row, column = (
            np.clip(field.take(cells) * bands, 0, bands - 1).astype(np.uint8)
            for field, bands in zip((warmth, rain), table.shape, strict=True)
        )
        terrain[cells] = table[row, column]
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
