"""Growing, cropping and renumbering a map. Every hex that stays keeps its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, filterfalse
from typing import Any

from numpy.typing import NDArray

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, to_arrays
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.courses import lay_paths, shifted_onto
from hexdesk.world.world import Layer, World


def reshape(world: World, grid: Grid, terrain_id: int = 0) -> Iterator[Edit]:
    """Drops what lies outside `grid`, and covers new ground in a terrain."""
    old = world.grid
    grid.within_limits()
    yield world.sites.remove_many(sites_outside(world, grid))
    yield world.labels.remove_many(
        key
        for key, at in world.labels.items()
        if old.contains(at.hex) and not grid.contains(at.hex)
    )
    anchors = to_arrays(stamp.hex for stamp in world.stamps.values())
    yield world.stamps.remove_many(compress(world.stamps, ~grid.indices(*anchors)[1]))
    yield world.key.remove_many(filterfalse(grid.contains, world.key))
    if old.area.shared_with(grid.area) != old.area:
        yield _cut_paths(world, grid)

    layers = {layer: layer.empty(grid) for layer in Layer}
    if terrain_id:
        layers[Layer.TERRAIN].fill(terrain_id)
    for layer, cells in layers.items():
        if layer is Layer.TERRAIN or (world.layers[layer] != layer.blank).any():
            cells[grid.window(old.area)] = world.layers[layer][old.window(grid.area)]
    yield _SetGrid(world, grid, layers)


def renumber(world: World, grid: Grid) -> Iterator[Edit]:
    """For a grid that differs from the world's only in its numbering."""
    yield _SetGrid(world, grid, world.layers)


def sites_outside(world: World, grid: Grid) -> list[int]:
    inside = grid.indices(*to_arrays(site.hex for site in world.sites.values()))[1]
    return list(compress(world.sites, ~inside))


def _cut_paths(world: World, grid: Grid) -> Edit:
    paths = world.paths.ordered()
    plans = zip(paths, paths.values(), shifted_onto(grid, paths.values(), ORIGIN), strict=True)
    return lay_paths(world, [plan for plan in plans if plan[2] != [plan[1].hexes]])


@dataclass(frozen=True, slots=True)
class _SetGrid:
    world: World
    grid: Grid
    layers: dict[Layer, NDArray[Any]]

    def apply(self) -> tuple[Edit, Change] | None:
        world = self.world
        if world.grid == self.grid:
            return None
        inverse = _SetGrid(world, world.grid, world.layers)
        world.grid, world.layers = self.grid, self.layers
        world.paths.lay_on(self.grid)
        return inverse, Change(Topic.GRID, map=world.id)
