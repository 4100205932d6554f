"""Where people live, the fields that feed them and the ways between them."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from hexdesk.grid.hexes import Bools
from hexdesk.world.generator.cover import by_terrain, is_any, stock_ids
from hexdesk.world.generator.lattice import NOWHERE, Array
from hexdesk.world.generator.luck import Luck
from hexdesk.world.generator.plot import Plot
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import Relief
from hexdesk.world.generator.roads import Network
from hexdesk.world.generator.tuning import tuning

_MOST_SETTLEMENTS = 2400
_HEXES_EACH = 27
_ARABLE = ("plains", "grassland", "woodland", "forest", "savanna", "scrub")


@dataclass
class Country:
    kinds: dict[int, str]  # of the new settlements, by cell
    roads: list[list[int]]
    trails: list[list[int]]
    travelled: Bools
    homes: list[int]  # every settlement, old or new
    points: Array  # where they are, as complex numbers
    markets: Array  # for each cell, the index of the home that is quickest to reach, or NOWHERE

    def nearest_home(self, cell: int, point: complex) -> int:
        """By land if there is a way, or else as the crow flies. NOWHERE on an empty map."""
        index = self.markets.item(cell)
        if index == NOWHERE and self.homes:
            index = np.abs(self.points - point).argmin()
        return self.homes[index] if self.homes else NOWHERE


def settle(plot: Plot, recipe: Recipe, relief: Relief, terrain: Array, river: Bools) -> Country:
    """Clears farmland in `terrain`."""
    lattice, grounds = plot.lattice, tuning().grounds
    luck = Luck(lattice, recipe.seed, "settlements")
    area = np.count_nonzero(relief.land)
    count = (
        min(area / _HEXES_EACH / plot.scale**0.6, _MOST_SETTLEMENTS / 1.3) * 2 * recipe.settlement
    )
    count = min(round(count), _MOST_SETTLEMENTS)
    spacing = (area / max(count, 1)) ** 0.5
    count = max(count - len(plot.settlements), 0)

    coast = lattice.swollen(relief.sea | relief.lake)
    appeal = by_terrain(lambda look: grounds[look].appeal, np.float32).take(terrain)
    # Some parts of the map are heartland and others wilderness.
    appeal *= np.exp(0.9 * luck.noise(7 * plot.scale, 5 * plot.scale))
    appeal *= np.where(river, np.float32(14), np.float32(1)) * (1 + 5 * coast.astype(np.float32))
    appeal *= plot.elbow_room
    appeal[plot.sites] = 0
    tolls = by_terrain(lambda look: grounds[look].toll, np.uint8).take(terrain)
    # Roads keep a hex away from rivers where they can, and never run quite straight.
    tolls += (2 * river.astype(np.uint8) + luck.rng.integers(0, 3, lattice.size, np.uint8)) * (
        tolls > 0
    )
    tolls[(plot.road_edges > 0) & relief.land] = 1

    network = Network(lattice, plot.road_edges)
    towns = luck.scatter(appeal**2, round(count * 0.28), round(1.15 * spacing), [*plot.settlements])
    roads = network.join(lattice.spread(towns, tolls, round(14 * spacing)))
    paved = lattice.mask(list(chain.from_iterable(roads))) | (plot.road_edges > 0)
    tolls[paved & relief.land] = 1
    appeal[paved] *= 3
    homes = [*plot.settlements, *towns.tolist()]
    villages = luck.scatter(appeal, count - len(towns), max(round(0.45 * spacing), 1), homes)
    reach = lattice.spread(np.array([*homes, *villages], np.int64), tolls, round(7 * spacing))
    trails = network.join(reach, joined=len(homes))

    cities = towns[: round(len(towns) / 4.5)]
    kinds = dict.fromkeys(towns.tolist(), "town") | dict.fromkeys(cities.tolist(), "city")
    kinds |= {
        cell: "hamlet" if at % 3 == 2 else "village" for at, cell in enumerate(villages.tolist())
    }
    fields = lattice.nearness(lattice.mask(cities), 2)
    for cells, share in ((towns, 1.25), (villages, 0.7)):
        fields = np.maximum(fields, share * lattice.nearness(lattice.mask(cells), 1))
    farmed = is_any(terrain, *_ARABLE) & (
        fields > 0.15 + 0.6 * luck.rng.random(lattice.size, np.float32)
    )
    terrain[farmed] = stock_ids()["farmland"]
    travelled = paved | lattice.mask(list(chain.from_iterable(trails)))
    homes += villages.tolist()
    return Country(kinds, roads, trails, travelled, homes, lattice.points(homes), reach.source)
