import re
from itertools import combinations

import numpy as np
import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.generator.lattice import NOWHERE, Lattice
from hexdesk.world.generator.recipe import LandShape
from hexdesk.world.generator.sampling import Sampler
from hexdesk.world.generator.tuning import site_templates, tuning, word_lists


@pytest.fixture(params=[(o, s) for o in ("flat", "pointy") for s in ("even", "odd")], ids=str)
def lattice(request):
    orientation, shifted = request.param
    return Lattice(Grid(columns=11, rows=8, orientation=orientation, shifted=shifted))


def test_neighbours_agree_with_the_grid(lattice):
    for cell in np.flatnonzero(lattice.inside).tolist():
        [place], adjacent = lattice.places([cell]), lattice.adjacent(cell)
        assert lattice.places(adjacent) == [place.step(side) for side in DIRECTIONS]
        grown = lattice.dilated(lattice.mask([cell]))
        assert (grown == lattice.mask([cell, *adjacent]) & lattice.inside).all()


def test_spreading_finds_the_cheapest_ways(lattice):
    entry_costs = np.random.default_rng(1).integers(0, 9, lattice.size) * lattice.inside
    sources = np.flatnonzero(entry_costs)[[3, 50]]
    spread = lattice.cheapest_paths(sources, entry_costs)
    for cell in set(np.flatnonzero(entry_costs).tolist()) - set(sources):
        costs = [cost for cost in spread.cost[lattice.adjacent(cell)] if cost != NOWHERE]
        assert spread.cost[cell] == (min(costs) + entry_costs[cell] if costs else NOWHERE)
        assert not costs or spread.path_to_source(cell)[-1] == sources[spread.source[cell]]


def test_picks_keep_their_distance(lattice):
    picks = lattice.places(Sampler(lattice, 1, "test").scatter(lattice.inside, 50, 2))
    assert min(one.distance(other) for one, other in combinations(picks, 2)) == 3


def test_the_data_names_only_what_exists():
    assert set(site_templates()) <= set(site_kinds())
    assert set(tuning().terrains) == set(stock_terrains())
    tags = {"land", "river", "coast", "road", "settled", "wild"}
    tags |= {terrain.family for terrain in stock_terrains().values()}
    assert {
        tag
        for template in site_templates().values()
        for need in template.where
        for tag in need.split("+")
    } <= tags

    texts = [text for texts in word_lists().values() for text in texts]
    wanted = set(re.findall(r"\{(.*?)\}", " ".join(texts)))
    wanted |= {f"region-{ground.theme}" for ground in tuning().terrains.values()} - {"region-water"}
    assert wanted | {f"title-{shape}" for shape in LandShape} <= set(word_lists())
