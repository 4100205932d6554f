import re
from itertools import combinations

import numpy as np
import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.generator.lattice import NOWHERE, Lattice
from hexdesk.world.generator.luck import Luck
from hexdesk.world.generator.recipe import Shape
from hexdesk.world.generator.tuning import ideas, tuning, word_lists


@pytest.fixture(params=[(o, s) for o in ("flat", "pointy") for s in ("even", "odd")], ids=str)
def lattice(request):
    orientation, shifted = request.param
    return Lattice(Grid(columns=11, rows=8, orientation=orientation, shifted=shifted))


def test_neighbours_agree_with_the_grid(lattice):
    for cell in np.flatnonzero(lattice.inside).tolist():
        [place], beside = lattice.places([cell]), lattice.beside(cell)
        assert lattice.places(beside) == [place.step(side) for side in DIRECTIONS]
        grown = lattice.swollen(lattice.mask([cell]))
        assert (grown == lattice.mask([cell, *beside]) & lattice.inside).all()


def test_spreading_finds_the_cheapest_ways(lattice):
    tolls = np.random.default_rng(1).integers(0, 9, lattice.size) * lattice.inside
    sources = np.flatnonzero(tolls)[[3, 50]]
    spread = lattice.spread(sources, tolls)
    for cell in set(np.flatnonzero(tolls).tolist()) - set(sources):
        costs = [cost for cost in spread.cost[lattice.beside(cell)] if cost != NOWHERE]
        assert spread.cost[cell] == (min(costs) + tolls[cell] if costs else NOWHERE)
        assert not costs or spread.way(cell)[-1] == sources[spread.source[cell]]


def test_picks_keep_their_distance(lattice):
    picks = lattice.places(Luck(lattice, 1, "test").scatter(lattice.inside, 50, 2))
    assert min(one.distance(other) for one, other in combinations(picks, 2)) == 3


def test_the_data_names_only_what_exists():
    assert set(ideas()) <= set(site_kinds())
    assert set(tuning().grounds) == set(stock_terrains())
    tags = {"land", "river", "coast", "road", "settled", "wild"}
    tags |= {terrain.family for terrain in stock_terrains().values()}
    assert {
        tag for idea in ideas().values() for need in idea.where for tag in need.split("+")
    } <= tags

    texts = [text for texts in word_lists().values() for text in texts]
    texts += [text for idea in ideas().values() for text in (*idea.names, *idea.notes, *idea.hooks)]
    wanted = set(re.findall(r"\{(.*?)\}", " ".join(texts))) - {"site"}
    wanted |= {f"region-{ground.country}" for ground in tuning().grounds.values()} - {
        "region-water"
    }
    assert wanted | {f"title-{shape}" for shape in Shape} <= set(word_lists())
