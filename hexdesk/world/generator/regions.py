"""Named regions that follow the lie of the land, and names for the seas."""

import numpy as np

from hexdesk.grid.hexes import Bools
from hexdesk.world.generator.climate import Weather
from hexdesk.world.generator.cover import by_terrain, is_any
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.luck import Luck
from hexdesk.world.generator.plot import Plot
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import Relief
from hexdesk.world.generator.tuning import tuning
from hexdesk.world.generator.words import Wordsmith
from hexdesk.world.things import Climate, Label, Region
from hexdesk.world.world import Layer

_MOST_REGIONS = 400


def divide(
    plot: Plot, recipe: Recipe, relief: Relief, weather: Weather, terrain: Array
) -> tuple[Array, list[Region]]:
    """The region layer, and its regions from number 1."""
    lattice, land, grounds = plot.lattice, relief.land, tuning().grounds
    luck, words = Luck(lattice, recipe.seed, "regions"), Wordsmith(recipe.seed, "regions")
    countries = sorted({ground.country for ground in grounds.values()})
    country = by_terrain(lambda look: countries.index(grounds[look].country), np.uint8)[terrain]
    strangers = np.sum([other != country for other in lattice.around(country)], 0, np.uint8)

    area = np.count_nonzero(land)
    count = min(int(area / (68 * plot.scale**2)) + 1, _MOST_REGIONS)
    weights = land * np.float32(0.3) ** strangers
    hearts = luck.scatter(weights, count, round(0.7 * (area / count) ** 0.5))
    # Growth slows where the country changes, so that is where regions meet.
    tolls = np.where(land, 1 + 2 * strangers, 6 * ~is_any(terrain, "ocean")).astype(np.uint8)
    layer = ((lattice.spread(hearts, tolls).source + 1) * land).astype(Layer.REGION.dtype)

    cells = np.flatnonzero(layer)
    owners = layer[cells].astype(np.int64) - 1
    sizes = np.bincount(owners, minlength=len(hearts))
    warmth, rain, shore = (
        np.bincount(owners, field[cells], len(hearts)) / sizes
        for field in (weather.warmth, weather.rain, lattice.swollen(relief.sea))
    )
    tally = np.bincount(
        owners * len(countries) + country[cells], minlength=len(hearts) * len(countries)
    )
    regions = []
    for at, commonest in enumerate(tally.reshape(-1, len(countries)).argmax(axis=1).tolist()):
        kind = countries[commonest]
        climate = climate_of(warmth[at], rain[at])
        if climate == "temperate" and kind in ("mountains", "hills"):
            climate = "highland"
        elif climate == "temperate" and shore[at] * plot.scale > 0.35:
            climate = "maritime"
        theme = "coast" if kind == "open" and climate == "maritime" else kind
        regions.append(Region(name=words.name_from(f"region-{theme}"), climate=climate))
    return layer, regions


def climate_of(warmth: float, rain: float) -> Climate:
    if warmth < 0.3:
        return "cold"
    if rain < 0.25 or (warmth > 0.67 and rain < 0.42):
        return "arid"
    return "tropical" if warmth > 0.7 else "temperate"


def sea_labels(plot: Plot, recipe: Recipe, sea: Bools) -> list[Label]:
    """In the widest waters, where the words have room."""
    lattice = plot.lattice
    luck, words = Luck(lattice, recipe.seed, "seas"), Wordsmith(recipe.seed, "seas")
    size = min(plot.scale**1.5, 12)
    water = sea.reshape(lattice.grid.shape)
    for axis, reach in ((1, round(2 * size)), (0, round(0.8 * size))):
        for _ in range(reach):  # the rim is not sea, so nothing wraps round
            water = water & np.roll(water, 1, axis) & np.roll(water, -1, axis)
    cells = luck.scatter(
        water.ravel(), round(2 * plot.scale), round(max(plot.span * 0.55 / plot.scale**0.4, 8))
    )
    return [
        Label(text=words.name_from("sea"), hex=place, style="water", size=round(1.5 * size, 1))
        for place in lattice.places(cells)
    ]
