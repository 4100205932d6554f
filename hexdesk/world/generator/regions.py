"""Named regions that follow the lie of the land, and names for the seas."""

import numpy as np

from hexdesk.grid.hexes import Bools
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.pipeline import GeneratedLand
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import MOUNTAINS
from hexdesk.world.generator.sampling import Sampler
from hexdesk.world.generator.target import TargetArea
from hexdesk.world.generator.terrain import by_terrain
from hexdesk.world.generator.tuning import tuning
from hexdesk.world.things import Climate, Label, Region
from hexdesk.world.world import Layer

_MOST_REGIONS = 400


def make_regions(generated: GeneratedLand, recipe: Recipe) -> tuple[Array, list[Region]]:
    """The region layer, and its regions from number 1."""
    target = generated.target
    layer, themes = divide_land(target, recipe.seed, generated.relief.land, generated.terrain)
    cells = np.flatnonzero(layer)
    owners, count = layer[cells].astype(np.int64) - 1, int(layer.max())

    sizes = np.bincount(owners)

    def means(field: Array) -> list[float]:
        return list(np.bincount(owners, field.take(cells), count) / sizes)

    regions = []
    for commonest, warmth, rain, shore, mountains in zip(
        themes,
        means(generated.climate.warmth),
        means(generated.climate.rain),
        means(target.lattice.dilated(generated.relief.sea)),
        means(generated.relief.tier == MOUNTAINS),
        strict=True,
    ):
        theme, climate = commonest, climate_of(warmth, rain)
        if theme == "hills":
            climate = "highland" if climate == "temperate" else climate
            theme = "mountains" if mountains > 0.2 else theme
        elif shore * target.scale > 0.35:
            climate = "maritime" if climate == "temperate" else climate
            theme = "coast" if theme == "open" else theme
        regions.append(Region(name=generated.words.name_from(f"region-{theme}"), climate=climate))
    return layer, regions


def divide_land(
    target: TargetArea, seed: int, land: Bools, terrain: Array
) -> tuple[Array, list[str]]:
    """A layer of regions from number 1, and the commonest theme of each."""
    terrains = tuning().terrains
    themes = sorted({one.theme for one in terrains.values()})
    theme_ids = by_terrain(lambda look: themes.index(terrains[look].theme), np.uint8).take(terrain)
    layer = _grow_regions(target, Sampler(target.lattice, seed, "regions"), land, theme_ids)
    cells = np.flatnonzero(layer)
    pairs = (layer[cells].astype(np.int64) - 1) * len(themes) + theme_ids[cells]
    tally = np.bincount(pairs, minlength=int(layer.max()) * len(themes))
    return layer, [themes[at] for at in tally.reshape(-1, len(themes)).argmax(axis=1).tolist()]


def _grow_regions(target: TargetArea, sampler: Sampler, land: Bools, theme_ids: Array) -> Array:
    """Regions fill the forest or range that they start in, and then share out what is left."""
    lattice = target.lattice
    size = max(62 * target.scale**2, np.count_nonzero(land) / _MOST_REGIONS)
    picks = []
    for kind in np.flatnonzero(np.bincount(theme_ids[land])).tolist():
        within = land & (theme_ids == kind)
        depth = 1 - lattice.nearness(~within, round(2 * target.scale**0.6))
        count = int(np.count_nonzero(within) / size + 0.65)
        picks += sampler.scatter(depth**5, count, round(1.05 * size**0.5)).tolist()
    seeds = np.array(picks or np.flatnonzero(land)[:1], np.int64)
    owner = lattice.cheapest_paths(seeds, land, round(1.5 * size**0.5), theme_ids).source
    owned = owner >= 0
    # Crossing shallow water lets a region take in the islets off its coast.
    shallows = ~land & (lattice.nearness(land, round(2 * target.scale**0.6)) > 0)
    entry_costs = (land + np.uint8(6) * shallows) * ~owned
    frontier = np.flatnonzero(owned & lattice.dilated(entry_costs > 0))
    nearest = lattice.cheapest_paths(frontier, entry_costs).source
    owner[nearest >= 0] = owner[frontier[nearest[nearest >= 0]]]
    layer: Array = ((owner + 1) * land).astype(Layer.REGION.dtype)
    return layer


def climate_of(warmth: float, rain: float) -> Climate:
    if warmth < 0.3:
        return "cold"
    if rain < 0.25 or (warmth > 0.67 and rain < 0.42):
        return "arid"
    return "tropical" if warmth > 0.7 else "temperate"


def sea_labels(generated: GeneratedLand, recipe: Recipe) -> list[Label]:
    """In the widest waters, where the words have room."""
    target, lattice, words = generated.target, generated.target.lattice, generated.words
    sampler = Sampler(lattice, recipe.seed, "seas")
    size = min(target.scale**1.5, 12)
    water = generated.relief.sea.reshape(lattice.grid.shape)
    for axis, reach in ((1, round(2.2 * size**1.25)), (0, round(0.8 * size))):
        for _ in range(reach):  # the rim is not sea, so nothing wraps round
            water = water & np.roll(water, 1, axis) & np.roll(water, -1, axis)
    cells = sampler.scatter(
        water.ravel(),
        round(2 * target.scale),
        round(max(target.span * 0.55 / target.scale**0.4, 8)),
    )
    return [
        Label(text=words.name_from("sea"), hex=place, style="water", size=round(1.6 * size, 1))
        for place in lattice.places(cells)
    ]
