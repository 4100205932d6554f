"""Settlements, their farmland and the roads between them."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from hexdesk.grid.hexes import Bools, Ints
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import Relief
from hexdesk.world.generator.roads import RoadNetwork
from hexdesk.world.generator.sampling import Sampler
from hexdesk.world.generator.target import TargetArea
from hexdesk.world.generator.terrain import by_terrain, is_any, stock_ids
from hexdesk.world.generator.tuning import tuning

_MOST_SETTLEMENTS = 1200
_HEXES_EACH = 27
_ARABLE = ("plains", "grassland", "woodland", "forest", "savanna", "scrub")


@dataclass
class Settlements:
    """The new settlements and their roads."""

    kinds: dict[int, str]  # by cell
    roads: list[list[int]]
    trails: list[list[int]]
    travelled: Bools


def settlements_wanted(target: TargetArea, land: Bools, density: float) -> tuple[int, float]:
    """How many the land should have, old ones included, and how many hexes apart."""
    area = np.count_nonzero(land)
    count = min(area / _HEXES_EACH / target.scale**0.6, _MOST_SETTLEMENTS / 1.3) * 2 * density
    count = min(round(count), _MOST_SETTLEMENTS)
    return count, (area / max(count, 1)) ** 0.5


def settlers_appeal(
    target: TargetArea, sampler: Sampler, terrain: Array, water: Bools, river: Bools
) -> Array:
    coast = target.lattice.dilated(water)
    appeal = by_terrain(lambda look: tuning().terrains[look].appeal, np.float32).take(terrain)
    # Some parts of the map are heartland and others wilderness.
    appeal *= np.exp(0.9 * sampler.noise(7 * target.scale, 5 * target.scale))
    appeal *= np.where(river, np.float32(14), np.float32(1)) * (1 + 5 * coast.astype(np.float32))
    appeal *= target.edge_weights
    appeal[target.sites] = 0
    return appeal


def scatter_towns(
    target: TargetArea, sampler: Sampler, appeal: Array, count: int, spacing: float
) -> Ints:
    """Their share of `count` settlements."""
    gap = round(1.15 * spacing)
    return sampler.scatter(appeal**2, round(count * 0.28), gap, [*target.settlements])


def scatter_villages(
    sampler: Sampler, appeal: Array, count: int, spacing: float, homes: list[int]
) -> Ints:
    return sampler.scatter(appeal, count, max(round(0.45 * spacing), 1), homes)


def settlement_kinds(towns: Ints, villages: Ints) -> dict[int, str]:
    cities = towns[: round(len(towns) / 4.5)]
    kinds = dict.fromkeys(towns.tolist(), "town") | dict.fromkeys(cities.tolist(), "city")
    return kinds | {
        cell: "hamlet" if at % 3 == 2 else "village" for at, cell in enumerate(villages.tolist())
    }


def place_settlements(
    target: TargetArea, recipe: Recipe, relief: Relief, terrain: Array, river: Bools
) -> Settlements:
    """Clears farmland in `terrain`."""
    lattice, terrains = target.lattice, tuning().terrains
    sampler = Sampler(lattice, recipe.seed, "settlements")
    count, spacing = settlements_wanted(target, relief.land, recipe.settlement)
    count = max(count - len(target.settlements), 0)
    appeal = settlers_appeal(target, sampler, terrain, relief.sea | relief.lake, river)
    entry_costs = by_terrain(lambda look: terrains[look].road_cost, np.uint8).take(terrain)
    # Roads keep a hex away from rivers where they can, and never run quite straight.
    entry_costs += (
        2 * river.astype(np.uint8) + sampler.rng.integers(0, 3, lattice.size, np.uint8)
    ) * (entry_costs > 0)
    entry_costs[(target.road_edges > 0) & relief.land] = 1

    network = RoadNetwork(lattice, target.road_edges)
    towns = scatter_towns(target, sampler, appeal, count, spacing)
    roads = network.join(lattice.cheapest_paths(towns, entry_costs, round(14 * spacing)))
    paved = lattice.mask(list(chain.from_iterable(roads))) | (target.road_edges > 0)
    entry_costs[paved & relief.land] = 1
    appeal[paved] *= 3
    homes = [*target.settlements, *towns.tolist()]
    villages = scatter_villages(sampler, appeal, count - len(towns), spacing, homes)
    reach = lattice.cheapest_paths(
        np.array([*homes, *villages], np.int64), entry_costs, round(7 * spacing)
    )
    trails = network.join(reach, joined=len(homes))

    kinds = settlement_kinds(towns, villages)
    cities = [cell for cell, kind in kinds.items() if kind == "city"]
    farming = lattice.nearness(lattice.mask(cities), 2)
    for cells, share in ((towns, 1.25), (villages, 0.7)):
        farming = np.maximum(farming, share * lattice.nearness(lattice.mask(cells), 1))
    farmed = is_any(terrain, *_ARABLE) & (
        farming > 0.15 + 0.6 * sampler.rng.random(lattice.size, np.float32)
    )
    terrain[farmed] = stock_ids()["farmland"]
    travelled = paved | lattice.mask(list(chain.from_iterable(trails)))
    return Settlements(kinds, roads, trails, travelled)
