"""The hexes to be generated, and what exists already in and around them."""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Bools, Hex, Ints, to_arrays
from hexdesk.world.catalogue import TOWN_KINDS
from hexdesk.world.generator.lattice import Array, Lattice
from hexdesk.world.things import PathKind
from hexdesk.world.world import UNPAINTED, Layer, World

_SMALL_MAP = 600  # 30 x 20, for which the generator's distances are written
_KINDS_ON_WATER = ("wreck", "island")


class TargetArea:
    """A whole new map. Masks and cells are those of `lattice`.

    Only `free` cells are generated. Those in `wet` must stay water, and those in `dry` land.
    """

    def __init__(self, grid: Grid) -> None:
        self.lattice = Lattice(grid)
        nothing = self.lattice.mask([])
        self.free = self.lattice.inside
        self.off_map = self.open_sea = ~self.free
        self.wet = self.dry = self.shallows = self.rivers = nothing
        self.road_edges: Array = nothing.astype(np.uint8)
        self.settlements: list[int] = []
        self.sites: list[int] = []  # the settlements too
        self.names: set[str] = set()

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.free))

    @cached_property
    def edge_weights(self) -> Array:
        """A weight that keeps most sites from the map's edge, where their names would be cut."""
        return np.where(self.lattice.dilated(self.off_map), np.float32(0.04), np.float32(1))

    @property
    def span(self) -> float:
        """The side of a square of the same area."""
        return math.sqrt(self.area)

    @property
    def scale(self) -> float:
        """How much larger ranges and forests are than on a small map. There are more, too."""
        return float(max(self.area / _SMALL_MAP, 0.3) ** 0.25)


class SelectedArea(TargetArea):
    """At least one cell of an existing world, to be fitted to its coasts, sites and paths."""

    def __init__(self, world: World, cells: Ints) -> None:
        hexes = world.grid.hexes(cells)
        super().__init__(Grid.covering(world.grid, world.grid.area_of(*hexes)))
        self._world = world
        self.free = self.lattice.mask(self.lattice.grid.indices_inside(*hexes))
        self.off_map = ~self.window(np.broadcast_to(True, world.grid.shape))
        terrain = self.window(world.layers[Layer.TERRAIN])
        water = world.terrain_table("water").astype(bool)[terrain]
        fresh = world.terrain_table("drinkable").astype(bool)[terrain]
        land = ~water & (terrain != UNPAINTED)
        self.open_sea = ~self.free & ~land & ~fresh
        oceans = [key for key, own in world.terrains.items() if own.look == "ocean"]
        self.shallows = ~self.free & water & ~np.isin(terrain, oceans)

        sites = list(world.sites.values())
        self.sites = self._cells(site.hex for site in sites)
        self.settlements = self._cells(site.hex for site in sites if site.kind in TOWN_KINDS)
        self.names = {path.name for path in world.paths.values()}
        self.rivers = self._edges(PathKind.RIVER) > 0
        self.road_edges = self._edges(PathKind.ROAD, PathKind.TRAIL)

        ashore = self.mask(site.hex for site in sites if site.kind not in _KINDS_ON_WATER)
        named = self.mask(label.hex for label in world.labels.values() if label.style == "water")
        occupied = self.lattice.mask(self.sites) | self.rivers | (self.road_edges > 0)
        self.wet = water & (~self.free | occupied | named) & ~ashore
        self.dry = (land & ~self.free) | (self.free & occupied & ~self.wet)

    def window(self, layer: Array) -> Array:
        """A layer of the world under the lattice, with zeros off the map."""
        grid, whole = self.lattice.grid, self._world.grid
        under = np.zeros(grid.shape, layer.dtype)
        under[grid.window(whole.area)] = layer[whole.window(grid.area)]
        return under.ravel()

    def _cells(self, places: Iterable[Hex]) -> list[int]:
        cells = np.unique(self.lattice.grid.indices_inside(*to_arrays(places)))
        return list(cells[self.free[cells]].tolist())

    def mask(self, places: Iterable[Hex]) -> Bools:
        return self.lattice.mask(self._cells(places))

    def _edges(self, *kinds: PathKind) -> Array:
        crossed = np.zeros(self.lattice.size, np.uint8)
        for way, mask in self._world.paths.masks.items():
            if way.kind in kinds:
                crossed |= self.window(mask)
        return crossed * self.free
