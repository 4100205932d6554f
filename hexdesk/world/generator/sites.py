"""Placing sites where the land gives them a reason. Their names and texts come later."""

import random
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, Bools, Hex
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.sampling import Sampler
from hexdesk.world.generator.target import TargetArea
from hexdesk.world.generator.terrain import is_any
from hexdesk.world.generator.tuning import SiteTemplate, site_templates
from hexdesk.world.things import Site, Visibility

_MOST_SITES = 2000
_HEXES_EACH = 11.5
_WATER_AS_LAND = 0.06  # how a hex of water counts beside one of land
_CUE_CHANCE = 0.6
# The kinds that stand on the way or the water that runs through the middle of a hex.
_CENTRAL = {"bridge", "ferry", "pass", "waterfall", "inn", "island"}
_ON_THE_SHORE = {"lighthouse", "port", "wreck"}


class LieOfLand(NamedTuple):
    """Arrays over a target's lattice."""

    terrain: Array  # ids of the stock palette, and 0 where nothing may be placed
    land: Bools
    sea: Bools
    river: Bools
    road: Bools


def place_sites(
    target: TargetArea,
    lie: LieOfLand,
    towns: Mapping[int, str],
    seed: int,
    density: float,
    least: float = 0,
) -> list[Site]:
    """These new settlements, by cell and kind, and then the rest.

    Old sites count towards the number wanted, but the share `least` of it is always added.
    """
    lattice, chooser = target.lattice, _KindChooser(seed)
    settled = lattice.nearness(lattice.mask([*target.settlements, *towns]), 2) > 0
    features = {
        "river": lie.river,
        "coast": lattice.dilated(lie.sea) & lie.land,
        "road": lie.road,
        "settled": settled,
        "wild": ~settled & ~lie.road,
    }
    cells = _cells(target, lie, [*target.sites, *towns], seed, density, least)
    families = [stock.family for stock in stock_terrains().values()]
    homes = zip(lattice.places(list(towns)), towns.values(), strict=True)
    sites = [chooser.site(place, None, kind) for place, kind in homes]
    for cell, place in zip(cells, lattice.places(cells), strict=True):
        family = families[lie.terrain.item(cell) - 1]
        tags = [name for name, mask in features.items() if mask.item(cell)]
        kind = chooser.kind_for(("water",) if family == "water" else ("land", family, *tags))
        sextant = None if kind in _CENTRAL else chooser.rng.choice(DIRECTIONS)
        if kind in _ON_THE_SHORE and "coast" in tags:
            sextant = [lie.sea.item(other) for other in lattice.adjacent(cell)].index(True) + 1
        sites.append(chooser.site(place, sextant, kind))
    return sites


def _cells(
    target: TargetArea, lie: LieOfLand, taken: list[int], seed: int, density: float, least: float
) -> list[int]:
    sampler = Sampler(target.lattice, seed, "sites")
    area, water = float(np.count_nonzero(lie.land)), is_any(lie.terrain, "sea", "reef")
    if least:  # asked to stock open water, it must put something there
        water = (lie.terrain > 0) & ~lie.land
        area = max(area, float(np.count_nonzero(water)) / 4)
    wanted = min(area / _HEXES_EACH / target.scale**0.5, _MOST_SITES / 1.3) * 2 * density
    count = min(sampler.round_randomly(wanted), _MOST_SITES)
    gap = int(0.45 * (area / max(count, 1)) ** 0.5)
    weights = lie.land + np.float32(_WATER_AS_LAND) * water
    # The strangest ground should have something in it.
    weights[is_any(lie.terrain, "volcano", "dead-forest", "fungal-forest")] += 1
    weights *= target.edge_weights * (lie.terrain > 0)
    count = max(count - len(target.sites) + len(target.settlements), int(np.ceil(least * wanted)))
    picks = sampler.scatter(weights, count, gap, taken)
    if least and not len(picks):  # the old sites are too close for the usual gap
        picks = sampler.scatter(weights, count, 0, taken)
    return list(picks.tolist())


class _KindChooser:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(f"kinds {seed}")
        self._choices: dict[tuple[str, ...], tuple[list[str], list[float]]] = {}
        self._recent: dict[str, int] = {}
        self._turn = 0

    def kind_for(self, tags: tuple[str, ...]) -> str:
        """Of a few kinds that would suit such a hex, the one that has waited longest."""
        if tags not in self._choices:
            kinds = [
                kind for kind, template in site_templates().items() if _suits(template, set(tags))
            ]
            self._choices[tags] = (
                kinds,
                list(accumulate(site_templates()[kind].weight for kind in kinds)),
            )
        kinds, weights = self._choices[tags]
        drawn = self.rng.choices(kinds, cum_weights=weights, k=3)
        kind = min(drawn, key=lambda kind: self._recent.get(kind, 0))
        self._recent[kind] = self._turn = self._turn + 1
        return kind

    def site(self, place: Hex, sextant: int | None, kind: str) -> Site:
        template, rng = site_templates()[kind], self.rng
        [visibility] = rng.choices(list(template.visibility), list(template.visibility.values()))
        height = 0
        if template.height and visibility is Visibility.ORDINARY:
            height = rng.randrange(template.height[0], template.height[1] + 1, 10)
        cued = template.cues and visibility is not Visibility.SECRET and rng.random() < _CUE_CHANCE
        return Site(
            hex=place,
            sextant=sextant,
            kind=kind,
            visibility=visibility,
            landmark=height > 0,
            height=height,
            cues=template.cues if cued else (),
        )


def _suits(template: SiteTemplate, tags: set[str]) -> bool:
    return any(tags.issuperset(need.split("+")) for need in template.where)
