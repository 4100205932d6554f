"""Places for new sites, and regions, on terrain that is already painted and stays as it is."""

import math
from typing import NamedTuple

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex, Ints
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.regions import divide_land
from hexdesk.world.generator.sampling import Sampler
from hexdesk.world.generator.settlements import (
    scatter_towns,
    scatter_villages,
    settlement_kinds,
    settlements_wanted,
    settlers_appeal,
)
from hexdesk.world.generator.sites import LieOfLand, place_sites
from hexdesk.world.generator.target import SelectedArea
from hexdesk.world.generator.terrain import is_any, stock_ids
from hexdesk.world.generator.text import TextGenerator
from hexdesk.world.things import MapSettings, Region, Site, Terrain
from hexdesk.world.world import Layer, World

_LEAST_ADDED = 1 / 3  # of the usual number, however full the map is
_LEAST_APPEAL = 0.002  # where all the land is harsh, people live in it anyway


class NewRegions(NamedTuple):
    """Regions for land that has none, and for each of some cells of the map its place in them."""

    regions: list[Region]
    cells: Ints
    places: Ints


class PaintedArea:
    """Some cells of a map, seen as the generator sees its own land. It only reads the map."""

    def __init__(self, world: World, cells: Ints) -> None:
        cells = cells[world.layers[Layer.TERRAIN].take(cells) > 0]
        if not len(cells):
            raise Refusal("paint some terrain first: sites go where the land gives them a reason")
        self._world, self._cells = world, cells
        self._target = target = SelectedArea(world, cells)
        ids = np.zeros(max(world.terrains) + 1, np.uint8)
        for key, terrain in world.terrains.items():
            ids[key] = stock_ids()[_likeness(terrain)]
        around = ids[target.window(world.layers[Layer.TERRAIN])]
        self._terrain = around * target.free
        self._water = is_any(around, "lake", "sea", "reef", "ocean")
        self._land = (self._terrain > 0) & ~self._water
        self._sea = self._water & ~is_any(around, "lake")

    def sites(self, seed: int, density: float) -> list[Site]:
        """None lies in a hex that has a site, nor in one with notes if there is other room."""
        noted = [place for place, key in self._world.key.items() if key.notes.strip()]
        return self._sites(seed, density, noted) or self._sites(seed, density, [])

    def _sites(self, seed: int, density: float, avoided: list[Hex]) -> list[Site]:
        target, world = self._target, self._world
        keyed = target.mask(avoided)
        river, road = target.rivers & self._land, (target.road_edges > 0) & self._land
        lie = LieOfLand(self._terrain * ~keyed, self._land, self._sea, river, road)
        # Small hexes lie close together, and the land feeds no more people for that.
        close = min(world.settings.miles_per_hex / MapSettings().miles_per_hex, 1)
        towns = self._towns(lie, seed, density * max(close, 0.3))
        return place_sites(target, lie, towns, seed, density, _LEAST_ADDED)

    def _towns(self, lie: LieOfLand, seed: int, density: float) -> dict[int, str]:
        target = self._target
        sampler = Sampler(target.lattice, seed, "settlements")
        free = lie.land & (lie.terrain > 0)
        appeal: Array = settlers_appeal(target, sampler, lie.terrain, self._water, lie.river)
        harshness = 1 if appeal.sum() > 0.15 * np.count_nonzero(free) else 0.5
        appeal = np.maximum(appeal, np.float32(_LEAST_APPEAL)) * free * (1 + 8 * lie.road)
        appeal[target.sites] = 0
        count, spacing = settlements_wanted(target, lie.land, density * harshness)
        count = max(count - len(target.settlements), math.floor(count * _LEAST_ADDED))
        towns = scatter_towns(target, sampler, appeal, count, spacing)
        homes = [*target.settlements, *towns.tolist()]
        villages = scatter_villages(sampler, appeal, count - len(towns), spacing, homes)
        return settlement_kinds(towns, villages)

    def regions(self, seed: int) -> NewRegions | None:
        """None if the GM has drawn any here, or there is no land."""
        world, target = self._world, self._target
        if world.layers[Layer.REGION].take(self._cells).any() or not self._land.any():
            return None
        layer, themes = divide_land(target, seed, self._land, self._terrain)
        high = layer[is_any(self._terrain, "mountains", "wooded-mountains", "peaks", "volcano")]
        sizes, peaks = (np.bincount(at, minlength=len(themes) + 1)[1:] for at in (layer, high))
        words = TextGenerator(seed, "regions", (at.name for at in world.regions.values()))
        themes = np.where(peaks > 0.4 * sizes, "mountains", themes).tolist()
        regions = [Region(name=words.name_from(f"region-{theme}")) for theme in themes]
        inner = np.flatnonzero(layer)
        cells = world.grid.indices_inside(*target.lattice.grid.hexes(inner))
        return NewRegions(regions, cells, layer[inner].astype(np.int64) - 1)


def _likeness(terrain: Terrain) -> str:
    """The look of the stock terrain that is most like it."""
    if terrain.water:
        return "lake" if terrain.drinkable else "ocean" if terrain.look == "ocean" else "sea"
    alike = [look for look, stock in stock_terrains().items() if stock.family == terrain.family]
    if terrain.family == "water":  # named for water, yet walked on
        return "marsh"
    return terrain.look if terrain.look in alike else alike[0]
