"""The generator's stages in order, for a new map and for a part of an old one alike."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, islice

from hexdesk.world.generator.climate import ClimateFields, make_climate
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import Relief, shape_land
from hexdesk.world.generator.rivers import make_rivers
from hexdesk.world.generator.settlements import place_settlements
from hexdesk.world.generator.sites import LieOfLand, place_sites
from hexdesk.world.generator.target import TargetArea
from hexdesk.world.generator.terrain import choose_terrain, summits
from hexdesk.world.generator.text import TextGenerator
from hexdesk.world.things import Path, PathKind, Site

# Called between stages. It may raise, to abandon a map that is no longer wanted.
Checkpoint = Callable[[], object]


@dataclass
class GeneratedLand:
    """What the stages produced, not yet part of any world. Arrays cover the target's lattice."""

    target: TargetArea
    relief: Relief
    climate: ClimateFields
    terrain: Array  # ids of the stock palette
    elevation: Array
    sites: list[Site]  # as yet without names or texts
    paths: list[Path]
    words: TextGenerator  # knows the names in use


def generate_land(target: TargetArea, recipe: Recipe, checkpoint: Checkpoint) -> GeneratedLand:
    relief = shape_land(target, recipe)
    checkpoint()
    climate = make_climate(target, recipe, relief)
    checkpoint()
    rivers = make_rivers(target, recipe, relief, climate)
    river = (target.lattice.mask(list(chain.from_iterable(rivers))) | target.rivers) & relief.land
    checkpoint()
    terrain = choose_terrain(target, recipe, relief, climate, river)
    checkpoint()
    settlements = place_settlements(target, recipe, relief, terrain, river)
    checkpoint()
    words = TextGenerator(recipe.seed, "names", target.names)
    lie = LieOfLand(terrain, relief.land, relief.sea, river, settlements.travelled)
    sites = place_sites(target, lie, settlements.kinds, recipe.seed, recipe.sites)
    checkpoint()
    paths = []
    for kind, runs in (
        (PathKind.RIVER, rivers),
        (PathKind.ROAD, settlements.roads),
        (PathKind.TRAIL, settlements.trails),
    ):
        hexes = iter(target.lattice.places(list(chain.from_iterable(runs))))
        for run in runs:
            name = words.name_from("river") if kind is PathKind.RIVER else ""
            course = tuple(islice(hexes, len(run)))
            # Unbroken by construction, and validating would copy every hex.
            paths.append(Path.model_construct(kind=kind, hexes=course, name=name))
    return GeneratedLand(
        target, relief, climate, terrain, summits(target, recipe, terrain), sites, paths, words
    )
