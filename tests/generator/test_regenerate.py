from itertools import chain, pairwise

import numpy as np
import pytest

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import from_arrays, line
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.generate import generate, generate_selection, insert_land
from hexdesk.world.generator.recipe import LandShape, Recipe
from hexdesk.world.painting import brush_cells
from hexdesk.world.things import HexKey, Label, Path, PathKind, Site
from hexdesk.world.world import Layer, World

GRID = Grid(columns=36, rows=28, first_column=3)
MIDDLE = GRID.hex(20, 14)
DISC = brush_cells(GRID, [MIDDLE], 10)
EVERYWHERE = np.arange(36 * 28)


def snapshot(world):
    stores = world.terrains, world.sites, world.paths, world.labels, world.regions, world.key
    return {layer: cells.tolist() for layer, cells in world.layers.items()}, [*map(dict, stores)]


def regenerated(world, cells, **recipe):
    campaign = Campaign(world)
    land = generate_selection(world, cells, Recipe(**recipe))
    campaign.edit("generate", chain(insert_land(world, land), [world.sites.add_many(land.sites)]))
    return campaign


@pytest.mark.parametrize("shape", LandShape)
@pytest.mark.parametrize("look", [None, "plains", "sea"])
def test_only_the_selection_changes(shape, look):
    world = World.new(GRID, look)
    before = {layer: cells.copy() for layer, cells in world.layers.items()}
    regenerated(world, DISC, shape=shape)
    for layer, cells in world.layers.items():
        assert (np.delete(cells, DISC) == np.delete(before[layer], DISC)).all()
    assert len(np.unique(world.layers[Layer.TERRAIN].take(DISC))) > 5
    inside = set(from_arrays(*GRID.hexes(DISC)))
    assert world.sites and inside >= {site.hex for site in world.sites.values()}
    assert inside >= {place for path in world.paths.values() for place in path.hexes}


@pytest.mark.parametrize("seed", range(4))
def test_the_gms_work_stays_and_stays_dry(seed):
    road = line(GRID.hex(4, 10), GRID.hex(35, 18))
    places = [GRID.hex(column, 9) for column in range(16, 25, 2)]
    world = World.new(GRID, "plains")
    edits = [
        world.sites.put(key, Site(hex=place, kind="town")) for key, place in enumerate(places, 1)
    ]
    edits += [
        world.paths.put(1, Path(kind=PathKind.ROAD, hexes=road)),
        world.labels.put(1, Label(text="Here be geese", hex=MIDDLE)),
        world.set_key(MIDDLE, HexKey(notes="Geese")),
    ]
    Campaign(world).edit("write", edits)
    _, before = snapshot(world)
    regenerated(world, DISC, seed=seed, shape=LandShape.ISLANDS, land=0)
    for old, new in zip(before, snapshot(world)[1], strict=True):
        assert all(new[key] == value for key, value in old.items())
    assert not any(world.terrain_at(place).water for place in (*places, *road))
    assert all(len(world.sites.at(place)) == 1 for place in places)


def test_a_town_at_sea_gets_an_island_and_a_wreck_does_not():
    world, offing = World.new(GRID, "sea"), GRID.hex(24, 14)
    sites = Site(hex=MIDDLE, kind="town"), Site(hex=offing, kind="wreck")
    Campaign(world).edit("write", map(world.sites.put, (1, 2), sites))
    regenerated(world, DISC, shape=LandShape.INLAND)
    assert not world.terrain_at(MIDDLE).water and world.terrain_at(offing).water


def test_one_undo_takes_it_all_back():
    world = generate(GRID, Recipe(seed=2))
    before = snapshot(world)
    campaign = regenerated(world, DISC, seed=3, sites=1)
    assert snapshot(world) != before
    campaign.undo()
    assert snapshot(world) == before


def test_generating_again_does_not_pile_up_sites_or_roads():
    world = generate(GRID, Recipe(shape=LandShape.INLAND))
    count = len(world.sites)
    for seed in range(3):
        regenerated(world, EVERYWHERE, seed=seed, shape=LandShape.INLAND)
    assert len(world.sites) < 1.2 * count
    regenerated(world, EVERYWHERE, settlement=1)
    ways = [path.hexes for path in world.paths.values() if path.kind is not PathKind.RIVER]
    edges = [frozenset(edge) for way in ways for edge in pairwise(way)]
    assert len(edges) == len(set(edges))


def test_a_palette_gains_only_what_it_lacks():
    stock = stock_terrains()
    own = {4: stock["forest"].but(name="Greenwood"), 9: stock["desert"].but(name="Hills")}
    world = World(GRID, own)
    regenerated(world, EVERYWHERE)
    terrains = list(world.terrains.values())
    assert (world.terrains[4], world.terrains[9]) == (own[4], own[9])
    assert (
        len({each.look for each in terrains})
        == len({each.name for each in terrains})
        == len(terrains)
    )
    assert set(np.unique(world.layers[Layer.TERRAIN])) | {9} == set(world.terrains)


@pytest.mark.parametrize("cells", [[0], [0, 36 * 28 - 1], [5, 5, 6], range(36), range(0, 900, 7)])
def test_odd_selections(cells):
    world = World.new(GRID)
    regenerated(world, np.array(cells, np.int64))
    assert set(np.flatnonzero(world.layers[Layer.TERRAIN])) == set(cells)
