"""The stages that a new map and a part of an old one share, in their order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, islice

from hexdesk.world.generator.climate import Weather, make_weather
from hexdesk.world.generator.cover import cover_ground, summits
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.plot import Plot
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import Relief, shape_land
from hexdesk.world.generator.rivers import run_rivers
from hexdesk.world.generator.settlements import settle
from hexdesk.world.generator.sites import stock_sites
from hexdesk.world.generator.words import Wordsmith
from hexdesk.world.things import Path, PathKind, Site

# Called between stages. It may raise, to abandon a map that is no longer wanted.
Checkpoint = Callable[[], object]


@dataclass
class Draft:
    plot: Plot
    relief: Relief
    weather: Weather
    terrain: Array  # ids of the stock palette
    elevation: Array
    sites: list[Site]
    paths: list[Path]
    words: Wordsmith  # knows the names in use


def make_draft(plot: Plot, recipe: Recipe, checkpoint: Checkpoint) -> Draft:
    relief = shape_land(plot, recipe)
    checkpoint()
    weather = make_weather(plot, recipe, relief)
    checkpoint()
    rivers = run_rivers(plot, recipe, relief, weather)
    river = (plot.lattice.mask(list(chain.from_iterable(rivers))) | plot.rivers) & relief.land
    checkpoint()
    terrain = cover_ground(plot, recipe, relief, weather, river)
    checkpoint()
    country = settle(plot, recipe, relief, terrain, river)
    checkpoint()
    words = Wordsmith(recipe.seed, "names", plot.names)
    sites = stock_sites(plot, recipe, relief, terrain, river, country, words)
    checkpoint()
    paths = []
    for kind, runs in (
        (PathKind.RIVER, rivers),
        (PathKind.ROAD, country.roads),
        (PathKind.TRAIL, country.trails),
    ):
        hexes = iter(plot.lattice.places(list(chain.from_iterable(runs))))
        for run in runs:
            name = words.name_from("river") if kind is PathKind.RIVER else ""
            course = tuple(islice(hexes, len(run)))
            # Unbroken by construction, and validating would copy every hex.
            paths.append(Path.model_construct(kind=kind, hexes=course, name=name))
    return Draft(
        plot, relief, weather, terrain, summits(plot, recipe, terrain), sites, paths, words
    )
