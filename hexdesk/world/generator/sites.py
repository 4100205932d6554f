"""Sites that suit their hexes, with names, notes and hooks that point at each other."""

from collections.abc import Mapping
from itertools import accumulate

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, Bools, Hex
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import Relief
from hexdesk.world.generator.sampling import Sampler
from hexdesk.world.generator.settlements import Settlements
from hexdesk.world.generator.target import TargetArea
from hexdesk.world.generator.terrain import is_any
from hexdesk.world.generator.text import TextGenerator
from hexdesk.world.generator.tuning import SiteTemplate, site_templates, word_lists
from hexdesk.world.things import Site, Visibility

_MOST_SITES = 6000
_HEXES_EACH = 11.5
_HOOK_CHANCE = 0.35
_CUE_CHANCE = 0.6
# The kinds that stand on the way or the water that runs through the middle of a hex.
_CENTRAL = {"bridge", "ferry", "pass", "waterfall", "inn", "island"}
_ON_THE_SHORE = {"lighthouse", "port", "wreck"}


def stock_sites(
    target: TargetArea,
    recipe: Recipe,
    relief: Relief,
    terrain: Array,
    river: Bools,
    settlements: Settlements,
    words: TextGenerator,
) -> list[Site]:
    """The settlements, and then the rest."""
    lattice = target.lattice
    writer = _SiteWriter(words)
    coast = lattice.dilated(relief.sea) & relief.land
    homes = {
        cell: words.name_from("port" if coast[cell] else "ford" if river[cell] else "place")
        for cell in settlements.kinds
    }
    settled = lattice.nearness(lattice.mask(settlements.homes), 2) > 0
    features = {
        "river": river,
        "coast": coast,
        "road": settlements.travelled,
        "settled": settled,
        "wild": ~settled & ~settlements.travelled,
    }
    cells = _cells(target, recipe, relief, terrain, settlements)
    families = [stock.family for stock in stock_terrains().values()]
    home_names = target.settlements | homes
    sites, rumours = [], {}
    for cell, place, point in zip(cells, lattice.places(cells), lattice.points(cells), strict=True):
        family = families[terrain.item(cell) - 1]
        tags = [name for name, mask in features.items() if mask.item(cell)]
        kind = writer.kind_for(("water",) if family == "water" else ("land", family, *tags))
        home = settlements.nearest_home(cell, point)
        sextant = None if kind in _CENTRAL else words.rng.choice(DIRECTIONS)
        if kind in _ON_THE_SHORE and "coast" in tags:
            sextant = [relief.sea.item(other) for other in lattice.adjacent(cell)].index(True) + 1
        name = words.name(site_templates()[kind].names)
        site = writer.site(place, sextant, kind, name, {"town": home_names.get(home, "")})
        sites.append(site)
        if site.visibility is Visibility.HIDDEN:
            rumours[home] = name.replace("The ", "the ", 1)
    settlement_sites = [
        writer.site(place, None, settlements.kinds[cell], name, {"site": rumours.get(cell, "")})
        for (cell, name), place in zip(homes.items(), lattice.places(list(homes)), strict=True)
    ]
    return settlement_sites + sites


def _cells(
    target: TargetArea, recipe: Recipe, relief: Relief, terrain: Array, settlements: Settlements
) -> list[int]:
    sampler = Sampler(target.lattice, recipe.seed, "sites")
    area = np.count_nonzero(relief.land)
    count = min(area / _HEXES_EACH / target.scale**0.5, _MOST_SITES / 1.3) * 2 * recipe.sites
    count = min(sampler.round_randomly(count), _MOST_SITES)
    gap = int(0.45 * (area / max(count, 1)) ** 0.5)
    weights = relief.land + np.float32(0.06) * is_any(terrain, "sea", "reef")
    # The strangest ground should have something in it.
    weights[is_any(terrain, "volcano", "dead-forest", "fungal-forest")] += 1
    weights *= target.edge_weights
    taken = [*target.sites, *settlements.kinds]
    count -= len(target.sites) - len(target.settlements)
    return list(sampler.scatter(weights, count, gap, taken).tolist())


class _SiteWriter:
    def __init__(self, words: TextGenerator) -> None:
        self.words = words
        self._choices: dict[tuple[str, ...], tuple[list[str], list[float]]] = {}
        self._recent: dict[str, int] = {}
        self._turn = 0

    def kind_for(self, tags: tuple[str, ...]) -> str:
        """Of two kinds that would suit such a hex, the one that has waited longer for its turn."""
        if tags not in self._choices:
            kinds = [
                kind for kind, template in site_templates().items() if _suits(template, set(tags))
            ]
            self._choices[tags] = (
                kinds,
                list(accumulate(site_templates()[kind].weight for kind in kinds)),
            )
        kinds, weights = self._choices[tags]
        drawn = self.words.rng.choices(kinds, cum_weights=weights, k=2)
        kind = min(drawn, key=lambda kind: self._recent.get(kind, 0))
        self._recent[kind] = self._turn = self._turn + 1
        return kind

    def site(
        self, place: Hex, sextant: int | None, kind: str, name: str, given: Mapping[str, str]
    ) -> Site:
        template, words, rng = site_templates()[kind], self.words, self.words.rng
        [visibility] = rng.choices(list(template.visibility), list(template.visibility.values()))
        height = 0
        if template.height and visibility is Visibility.ORDINARY:
            height = rng.randrange(template.height[0], template.height[1] + 1, 10)
        hook = ""
        if given.get("site"):
            hook = words.write(word_lists()["rumour"], given)
        elif template.hooks and visibility is not Visibility.SECRET and rng.random() < _HOOK_CHANCE:
            hook = words.write(template.hooks, given)
        cued = template.cues and visibility is not Visibility.SECRET and rng.random() < _CUE_CHANCE
        return Site(
            hex=place,
            sextant=sextant,
            name=name,
            kind=kind,
            visibility=visibility,
            landmark=height > 0,
            height=height,
            cues=template.cues if cued else (),
            notes=_capitalised(words.write(template.notes, given)),
            hook=_capitalised(hook),
        )


def _suits(template: SiteTemplate, tags: set[str]) -> bool:
    return any(tags.issuperset(need.split("+")) for need in template.where)


def _capitalised(text: str) -> str:
    return ". ".join(sentence[:1].upper() + sentence[1:] for sentence in text.split(". "))
