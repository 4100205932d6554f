"""Generating a new map, or a part of one that exists."""

from collections.abc import Iterator

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Ints
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.changes import Edit
from hexdesk.world.generator.pipeline import Checkpoint, GeneratedLand, generate_land
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.regions import climate_of, make_regions, sea_labels
from hexdesk.world.generator.target import SelectedArea, TargetArea
from hexdesk.world.generator.text import TextGenerator
from hexdesk.world.things import MapSettings, Terrain
from hexdesk.world.world import Layer, World, numbered


def never_cancel() -> None:
    pass


def generate(grid: Grid, recipe: Recipe, checkpoint: Checkpoint = never_cancel) -> World:
    """The same grid and recipe always give the same map. Its sites have no names or texts."""
    target = TargetArea(grid.within_limits())
    generated = generate_land(target, recipe, checkpoint)
    checkpoint()
    region_layer, regions = make_regions(generated, recipe)
    layers = {
        Layer.TERRAIN: generated.terrain.astype(Layer.TERRAIN.dtype),
        Layer.ELEVATION: generated.elevation,
        Layer.REGION: region_layer,
    }
    return World(
        grid,
        numbered(stock_terrains().values()),
        layers={layer: target.lattice.cropped(cells) for layer, cells in layers.items()},
        sites=numbered(generated.sites),
        paths=numbered(generated.paths),
        labels=numbered(sea_labels(generated, recipe)),
        regions=numbered(regions),
        settings=MapSettings(
            title=TextGenerator(recipe.seed, "title").name_from(f"title-{recipe.shape}"),
            climate=climate_of(generated.climate.warmth.mean(), generated.climate.rain.mean()),
        ),
    )


def generate_selection(
    world: World, cells: Ints, recipe: Recipe, checkpoint: Checkpoint = never_cancel
) -> GeneratedLand:
    """New ground, sites and paths for these cells. It is slow, and only reads the world."""
    if not len(cells):
        raise Refusal("select the hexes to generate first")
    return generate_land(SelectedArea(world, cells), recipe, checkpoint)


def insert_land(world: World, generated: GeneratedLand) -> Iterator[Edit]:
    """All but its sites. Apply each edit before taking the next."""
    free = np.flatnonzero(generated.target.free)
    cells = world.grid.indices_inside(*generated.target.lattice.grid.hexes(free))
    stock, terrain = numbered(stock_terrains().values()), generated.terrain[free]
    own_ids = np.zeros(len(stock) + 1, Layer.TERRAIN.dtype)
    for stock_id in np.flatnonzero(np.bincount(terrain)).tolist():
        own_id = _matching_terrain(world, stock[stock_id])
        if own_id is None:
            own_id = world.terrains.next_id()
            if own_id > MAX_LAYER_ID:
                raise Refusal(
                    f"there are too many different terrains; the limit is {MAX_LAYER_ID:,}"
                )
            yield world.terrains.put(own_id, _with_unique_name(world, stock[stock_id]))
        own_ids[stock_id] = own_id
    yield world.set_cells(Layer.TERRAIN, cells, own_ids[terrain])
    yield world.set_cells(Layer.ELEVATION, cells, generated.elevation[free])
    yield world.paths.add_many(generated.paths)


def _matching_terrain(world: World, stock: Terrain) -> int | None:
    """The map's own terrain of the same look, preferring one of the same name."""
    alike = [
        (own.name.casefold() != stock.name.casefold(), key)
        for key, own in world.terrains.items()
        if (own.look, own.water) == (stock.look, stock.water)
    ]
    return min(alike)[1] if alike else None


def _with_unique_name(world: World, stock: Terrain) -> Terrain:
    taken = any(own.name.casefold() == stock.name.casefold() for own in world.terrains.values())
    return stock.but(name=f"{stock.name} (generated)") if taken else stock
