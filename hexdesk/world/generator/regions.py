"""Named regions that follow the lie of the land, and names for the seas."""

import numpy as np

from hexdesk.grid.hexes import Bools
from hexdesk.world.generator.cover import by_terrain
from hexdesk.world.generator.draft import Draft
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.luck import Luck
from hexdesk.world.generator.plot import Plot
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import MOUNTAINS
from hexdesk.world.generator.tuning import tuning
from hexdesk.world.things import Climate, Label, Region
from hexdesk.world.world import Layer

_MOST_REGIONS = 400


def divide(draft: Draft, recipe: Recipe) -> tuple[Array, list[Region]]:
    """The region layer, and its regions from number 1."""
    plot, land, grounds = draft.plot, draft.relief.land, tuning().grounds
    countries = sorted({ground.country for ground in grounds.values()})
    country = by_terrain(lambda look: countries.index(grounds[look].country), np.uint8)
    country = country.take(draft.terrain)
    layer = _carve(plot, Luck(plot.lattice, recipe.seed, "regions"), land, country)

    cells = np.flatnonzero(layer)
    owners, count = layer[cells].astype(np.int64) - 1, int(layer.max())

    sizes = np.bincount(owners)

    def means(field: Array) -> list[float]:
        return list(np.bincount(owners, field.take(cells), count) / sizes)

    tally = np.bincount(owners * len(countries) + country[cells], minlength=count * len(countries))
    regions = []
    for commonest, warmth, rain, shore, mountains in zip(
        tally.reshape(-1, len(countries)).argmax(axis=1).tolist(),
        means(draft.weather.warmth),
        means(draft.weather.rain),
        means(plot.lattice.swollen(draft.relief.sea)),
        means(draft.relief.tier == MOUNTAINS),
        strict=True,
    ):
        theme, climate = countries[commonest], climate_of(warmth, rain)
        if theme == "hills":
            climate = "highland" if climate == "temperate" else climate
            theme = "mountains" if mountains > 0.2 else theme
        elif shore * plot.scale > 0.35:
            climate = "maritime" if climate == "temperate" else climate
            theme = "coast" if theme == "open" else theme
        regions.append(Region(name=draft.words.name_from(f"region-{theme}"), climate=climate))
    return layer, regions


def _carve(plot: Plot, luck: Luck, land: Bools, country: Array) -> Array:
    """Regions fill the forest or range that they start in, and then share out what is left."""
    lattice = plot.lattice
    size = max(62 * plot.scale**2, np.count_nonzero(land) / _MOST_REGIONS)
    picks = []
    for kind in np.flatnonzero(np.bincount(country[land])).tolist():
        within = land & (country == kind)
        depth = 1 - lattice.nearness(~within, round(2 * plot.scale**0.6))
        count = int(np.count_nonzero(within) / size + 0.65)
        picks += luck.scatter(depth**5, count, round(1.05 * size**0.5)).tolist()
    hearts = np.array(picks or np.flatnonzero(land)[:1], np.int64)
    owner = lattice.spread(hearts, land, round(1.5 * size**0.5), country).source
    owned = owner >= 0
    # Wading a little way out lets a region take in the islets off its coast.
    shallows = ~land & (lattice.nearness(land, round(2 * plot.scale**0.6)) > 0)
    tolls = (land + np.uint8(6) * shallows) * ~owned
    frontier = np.flatnonzero(owned & lattice.swollen(tolls > 0))
    heirs = lattice.spread(frontier, tolls).source
    owner[heirs >= 0] = owner[frontier[heirs[heirs >= 0]]]
    layer: Array = ((owner + 1) * land).astype(Layer.REGION.dtype)
    return layer


def climate_of(warmth: float, rain: float) -> Climate:
    if warmth < 0.3:
        return "cold"
    if rain < 0.25 or (warmth > 0.67 and rain < 0.42):
        return "arid"
    return "tropical" if warmth > 0.7 else "temperate"


def sea_labels(draft: Draft, recipe: Recipe) -> list[Label]:
    """In the widest waters, where the words have room."""
    plot, lattice, words = draft.plot, draft.plot.lattice, draft.words
    luck = Luck(lattice, recipe.seed, "seas")
    size = min(plot.scale**1.5, 12)
    water = draft.relief.sea.reshape(lattice.grid.shape)
    for axis, reach in ((1, round(2.2 * size**1.25)), (0, round(0.8 * size))):
        for _ in range(reach):  # the rim is not sea, so nothing wraps round
            water = water & np.roll(water, 1, axis) & np.roll(water, -1, axis)
    cells = luck.scatter(
        water.ravel(), round(2 * plot.scale), round(max(plot.span * 0.55 / plot.scale**0.4, 8))
    )
    return [
        Label(text=words.name_from("sea"), hex=place, style="water", size=round(1.6 * size, 1))
        for place in lattice.places(cells)
    ]
