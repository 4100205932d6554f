import random
from itertools import pairwise

import numpy as np
import pytest

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, Hex, edge_bit, from_arrays, to_arrays
from hexdesk.world import painting
from hexdesk.world.paths import Paths, Way, traced
from hexdesk.world.things import Path, PathKind, Site
from hexdesk.world.world import Layer, World, numbered
from tests.support import (
    HOME,
    LAYOUTS,
    N,
    add,
    away,
    cells,
    even_world,
    paint,
    random_hex,
    random_run,
    random_world,
)


def searched(world, start):
    reached = [start]
    for place in reached:
        for near in map(place.step, DIRECTIONS):
            alike = world.value(Layer.TERRAIN, near) == world.value(Layer.TERRAIN, start)
            if alike and world.grid.contains(near) and near not in reached:
                reached.append(near)
    return set(reached)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("close_by", [2, 100])
def test_fill_matches_a_plain_search(layout, close_by, monkeypatch):
    monkeypatch.setattr(painting, "_CLOSE_BY", close_by)
    rng = random.Random(1)
    for _ in range(60):
        sides = {"columns": rng.randint(1, 12), "rows": rng.randint(1, 12)}
        grid = Grid(**sides, first_column=rng.randint(-1, 2), first_row=rng.randint(0, 1), **layout)
        world = World.new(grid)
        values = rng.choices(range(rng.randint(1, 3)), k=grid.rows * grid.columns)
        world.layers[Layer.TERRAIN].flat = values
        start = random_hex(rng, grid)
        filled = from_arrays(*grid.hexes(painting.fill_cells(world, start)))
        assert set(filled) == searched(world, start)


@pytest.mark.parametrize("start", [Hex(0, 0), Hex(90, 90)])
def test_a_fill_from_off_the_map_covers_nothing(start):
    assert not len(painting.fill_cells(even_world(None), start))


def test_a_brush_stops_at_the_edge():
    grid = even_world().grid
    assert len(painting.brush_cells(grid, [HOME], 2)) == 19
    assert len(painting.brush_cells(grid, [grid.parse("0101")], 1)) == 3


def test_elevation_follows_the_terrain_until_it_is_set():
    world = even_world("hills")
    assert world.elevation_at(HOME) == 100
    painting.raise_ground(world, cells(world, HOME), 50).apply()
    paint(world, HOME, "mountains")
    paint(world, away(N), "mountains")
    assert (world.elevation_at(HOME), world.elevation_at(away(N))) == (150, 300)


def crossings(world):
    edges = {}
    for path in world.paths.values():
        for run in (path.hexes, path.hexes[::-1]):
            for here, there in pairwise(run):
                if world.grid.contains(here):
                    key = Way(path.kind, path.gm_only, path.own), here
                    edges[key] = edges.get(key, 0) | edge_bit(here.direction_to(there))
    return edges


def masked(grid, masks):
    return {
        (way, place): int(mask[grid.cell(place)])
        for way, mask in masks.items()
        for place in from_arrays(*grid.hexes(np.flatnonzero(mask)))
    }


@pytest.mark.parametrize("seed", range(6))
def test_path_masks_follow_random_edits(seed):
    rng = random.Random(seed)
    campaign = Campaign(world := random_world(rng))
    grid, paths = world.grid, world.paths
    for _ in range(50):
        kind = rng.choice((PathKind.ROAD, PathKind.RIVER))
        path = Path(kind=kind, hexes=random_run(rng, grid), gm_only=rng.random() < 0.3)
        key = rng.choice([*paths, paths.next_id()])
        erasing = painting.erase_paths(world, cells(world, *path.hexes))
        campaign.edit("paths", rng.choice(([paths.put(key, path)], [paths.remove(key)], erasing)))
        if rng.random() < 0.3:
            campaign.undo()
        assert masked(grid, paths.masks) == crossings(world)
    assert masked(grid, Paths(grid, numbered(traced(grid, paths.masks))).masks) == crossings(world)


def test_erasing_cuts_a_path_in_two():
    world = even_world()
    run = [away(*[N] * steps) for steps in range(6)]
    add(world.paths, Path(kind=PathKind.ROAD, hexes=run))
    Campaign(world).edit("erase", painting.erase_paths(world, cells(world, run[2])))
    assert [list(path.hexes) for path in world.paths.values()] == [run[:2], run[3:]]


def test_a_removed_id_is_not_dealt_again():
    sites = even_world().sites
    first = add(sites, Site(hex=HOME))
    sites.remove(first).apply()
    assert add(sites, Site(hex=HOME)) != first
    assert first not in sites.at(HOME)


@pytest.mark.parametrize("seed", range(3))
def test_things_are_found_by_hex_after_edits_of_one_and_of_many(seed):
    rng = random.Random(seed)
    campaign = Campaign(world := random_world(rng))
    for _ in range(12):
        runs = [random_run(rng, world.grid) for _ in range(rng.choice((1, 3, 110)))]
        new_paths = [Path(kind=PathKind.ROAD, hexes=run) for run in runs]
        for store, things in ((world.paths, new_paths), (world.sites, [Site(hex=runs[0][0])] * 3)):
            changed = rng.sample(sorted(store), len(store) // 2)
            replaced = {key: rng.choice((None, things[0])) for key in changed}
            campaign.edit("many", [store.put_many(replaced), store.add_many(things)])
        if rng.random() < 0.4:
            campaign.undo()
        wanted = rng.choice(runs)[: rng.randint(1, 4)]
        through = {key for key, path in world.paths.items() if set(path.hexes) & set(wanted)}
        within = {key for key, site in world.sites.items() if site.hex in wanted}
        assert set(world.paths.among(*to_arrays(wanted))) == through
        assert set(world.sites.among(*to_arrays(wanted))) == within
    assert masked(world.grid, world.paths.masks) == crossings(world)
