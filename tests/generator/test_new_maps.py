from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign.stocking.stock import generate_stocked
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.world.catalogue import kind_of, stock_terrains
from hexdesk.world.generator.generate import generate
from hexdesk.world.generator.recipe import SLIDERS, LandShape, Recipe
from hexdesk.world.things import Path, PathKind, Visibility
from hexdesk.world.world import NO_ELEVATION, Layer

GRIDS = [
    Grid(columns=30, rows=20),
    Grid(columns=31, rows=24, shifted="odd", first_column=-4, first_row=0),
    Grid(columns=24, rows=31, orientation="pointy"),
    Grid(columns=70, rows=50, orientation="pointy", shifted="odd"),
]


@cache
def made(grid, recipe):
    return generate_stocked(grid, recipe).world


@pytest.fixture(params=range(12))
def world(request):
    seed = request.param
    return made(GRIDS[seed % 4], Recipe(seed=seed, shape=list(LandShape)[seed % 3]))


def contents(world):
    stores = world.sites, world.paths, world.labels, world.regions
    return [layer.tobytes() for layer in world.layers.values()], [*map(dict, stores)]


def paths_of(world, *kinds):
    return [path for path in world.paths.values() if path.kind in kinds]


def is_dry(world, place):
    return world.grid.contains(place) and not world.terrain_at(place).water


def share(world, attribute):
    return (world.terrain_table(attribute)[world.layers[Layer.TERRAIN]] > 0).mean()


def test_a_seed_gives_one_map():
    first, again, other = (
        generate_stocked(GRIDS[0], Recipe(seed=seed)).world for seed in (5, 5, -5)
    )
    assert (contents(first), first.settings) == (contents(again), again.settings)
    assert contents(first) != contents(other)


def test_rivers_descend_to_water_another_river_or_the_edge(world):
    flowing = set()
    for river in paths_of(world, PathKind.RIVER):
        spring, *course, mouth = river.hexes
        assert is_dry(world, spring) or world.terrain_at(spring).look == "lake"
        assert all(is_dry(world, place) for place in course)
        assert mouth in flowing or not is_dry(world, mouth)
        own = [place for place in river.hexes[:-1] if is_dry(world, place)]
        assert len(set(own)) == len(own) and flowing.isdisjoint(own)  # so no fork and no loop
        flowing.update(own)
        heights = [world.elevation_at(place) for place in river.hexes]
        assert heights == sorted(heights, reverse=True)


def test_roads_keep_to_land_and_are_laid_once(world):
    ways = paths_of(world, PathKind.ROAD, PathKind.TRAIL)
    assert all(is_dry(world, place) for way in ways for place in way.hexes)
    edges = Counter(frozenset(edge) for way in ways for edge in pairwise(way.hexes))
    assert set(edges.values()) <= {1}
    homes = {site.hex for site in world.sites.values() if kind_of(site).settlement}
    exits = Counter(place for edge in edges for place in edge)
    assert {place for place, count in exits.items() if count == 1} <= homes


def test_paths_would_pass_validation(world):
    for path in world.paths.values():
        assert Path.model_validate_json(path.model_dump_json()) == path


def test_sites_suit_their_hexes(world):
    sites = list(world.sites.values())
    assert len({site.hex for site in sites}) == len({site.name for site in sites}) == len(sites)
    for site in sites:
        assert world.grid.contains(site.hex)
        assert is_dry(world, site.hex) or site.kind in ("wreck", "island")
        assert site.notes and "{" not in site.name + site.notes + site.hook
        assert site.landmark == (site.height > 0)
        if site.kind == "lighthouse":
            assert world.terrain_at(site.hex.step(site.sextant)).water
        if site.kind == "bridge":
            assert world.paths.edges(site.hex, PathKind.RIVER)
            assert world.paths.edges(site.hex, PathKind.ROAD, PathKind.TRAIL)


def test_the_ground_makes_sense(world):
    assert world.layers[Layer.TERRAIN].all()
    raised = world.layers[Layer.ELEVATION] != NO_ELEVATION
    assert raised.mean() < 0.01
    assert {world.terrains[key].look for key in world.layers[Layer.TERRAIN][raised]} <= {"peaks"}
    for row in range(world.grid.first_row, world.grid.first_row + world.grid.rows, 2):
        for column in range(world.grid.first_column, world.grid.area.right + 1):
            place = world.grid.hex(column, row)
            if world.terrain_at(place).look == "ocean":
                assert not any(is_dry(world, place.step(side)) for side in DIRECTIONS)


def test_regions_lie_on_land_and_sea_names_on_water(world):
    regions = world.layers[Layer.REGION]
    assert set(np.unique(regions)) - {0} == set(world.regions)
    assert not world.terrain_table("water")[world.layers[Layer.TERRAIN]][regions > 0].any()
    assert all(region.name and region.climate for region in world.regions.values())
    assert all(world.terrain_at(label.hex).water for label in world.labels.values())
    assert world.settings.title


@pytest.mark.parametrize("seed", range(5))
def test_a_small_map_is_ready_to_play(seed):
    world = made(GRIDS[0], Recipe(seed=seed))
    sites = list(world.sites.values())
    assert 7 <= 600 * (1 - share(world, "water")) / len(sites) <= 12
    assert len(np.unique(world.layers[Layer.TERRAIN])) >= 12
    assert {path.kind for path in world.paths.values()} >= {PathKind.RIVER, PathKind.TRAIL}
    kinds = Counter(site.kind for site in sites)
    assert kinds["city"] < kinds["village"]
    assert any(site.visibility is Visibility.HIDDEN for site in sites)
    assert any(site.hook for site in sites) and any(site.cues for site in sites)


def test_a_large_map_has_nearly_every_terrain():
    world = generate(Grid(columns=220, rows=200), Recipe())
    assert len(np.unique(world.layers[Layer.TERRAIN])) >= len(stock_terrains()) - 2


def test_sliders_do_what_they_say():
    def ends(slider):
        return [generate(GRIDS[0], Recipe(**{slider: value})) for value in (0, 1)]

    for slider, attribute, sign in (
        ("land", "water", -1),
        ("mountains", "height", 1),
        ("wetness", "wooded", 1),
    ):
        low, high = ends(slider)
        assert sign * (share(high, attribute) - share(low, attribute)) > 0.15
    cold, hot = ends("warmth")
    assert cold.settings.climate == "cold" and hot.settings.climate in ("tropical", "arid")
    empty = generate(GRIDS[0], Recipe(settlement=0, sites=0))
    assert not empty.sites and not paths_of(empty, PathKind.ROAD, PathKind.TRAIL)


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (2, 2), (3, 4), (1, 90), (300, 2)])
@pytest.mark.parametrize("shape", LandShape)
@pytest.mark.parametrize("value", [0, 0.5, 1])
def test_tiny_and_thin_maps(size, shape, value):
    grid = Grid(columns=size[0], rows=size[1], orientation="flat" if value else "pointy")
    world = generate(grid, Recipe(shape=shape, **dict.fromkeys(SLIDERS, value)))
    assert world.layers[Layer.TERRAIN].all()
    assert all(layer.shape == grid.shape for layer in world.layers.values())
    assert all(grid.contains(site.hex) for site in world.sites.values())


def test_a_map_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="limit"):
        generate(Grid(columns=5000, rows=5000), Recipe())
