"""Sites that suit their hexes, with names, notes and hooks that point at each other."""

from collections.abc import Mapping
from itertools import accumulate

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, Bools, Hex
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.cover import is_any
from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.luck import Luck
from hexdesk.world.generator.plot import Plot
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import Relief
from hexdesk.world.generator.settlements import Country
from hexdesk.world.generator.tuning import Idea, ideas, word_lists
from hexdesk.world.generator.words import Wordsmith
from hexdesk.world.things import Site, Visibility

_MOST_SITES = 6000
_HEXES_EACH = 11.5
_HOOK_CHANCE = 0.35
_CUE_CHANCE = 0.6
# The kinds that stand on the way or the water that runs through the middle of a hex.
_CENTRAL = {"bridge", "ferry", "pass", "waterfall", "inn", "island"}
_ON_THE_SHORE = {"lighthouse", "port", "wreck"}


def stock_sites(
    plot: Plot,
    recipe: Recipe,
    relief: Relief,
    terrain: Array,
    river: Bools,
    country: Country,
    words: Wordsmith,
) -> list[Site]:
    """The settlements, and then the rest."""
    lattice = plot.lattice
    writer = _Writer(words)
    coast = lattice.swollen(relief.sea) & relief.land
    homes = {
        cell: words.name_from("port" if coast[cell] else "ford" if river[cell] else "place")
        for cell in country.kinds
    }
    settled = lattice.nearness(lattice.mask(country.homes), 2) > 0
    features = {
        "river": river,
        "coast": coast,
        "road": country.travelled,
        "settled": settled,
        "wild": ~settled & ~country.travelled,
    }
    cells = _cells(plot, recipe, relief, terrain, country)
    families = [stock.family for stock in stock_terrains().values()]
    home_names = plot.settlements | homes
    sites, rumours = [], {}
    for cell, place, point in zip(cells, lattice.places(cells), lattice.points(cells), strict=True):
        family = families[terrain.item(cell) - 1]
        tags = [name for name, mask in features.items() if mask.item(cell)]
        kind = writer.kind_for(("water",) if family == "water" else ("land", family, *tags))
        home = country.nearest_home(cell, point)
        sextant = None if kind in _CENTRAL else words.chance.choice(DIRECTIONS)
        if kind in _ON_THE_SHORE and "coast" in tags:
            sextant = [relief.sea.item(other) for other in lattice.beside(cell)].index(True) + 1
        name = words.name(ideas()[kind].names)
        site = writer.site(place, sextant, kind, name, {"town": home_names.get(home, "")})
        sites.append(site)
        if site.visibility is Visibility.HIDDEN:
            rumours[home] = name.replace("The ", "the ", 1)
    settlements = [
        writer.site(place, None, country.kinds[cell], name, {"site": rumours.get(cell, "")})
        for (cell, name), place in zip(homes.items(), lattice.places(list(homes)), strict=True)
    ]
    return settlements + sites


def _cells(
    plot: Plot, recipe: Recipe, relief: Relief, terrain: Array, country: Country
) -> list[int]:
    luck = Luck(plot.lattice, recipe.seed, "sites")
    area = np.count_nonzero(relief.land)
    count = min(area / _HEXES_EACH / plot.scale**0.5, _MOST_SITES / 1.3) * 2 * recipe.sites
    count = min(luck.about(count), _MOST_SITES)
    gap = int(0.45 * (area / max(count, 1)) ** 0.5)
    weights = relief.land + np.float32(0.06) * is_any(terrain, "sea", "reef")
    # The strangest ground should have something in it.
    weights[is_any(terrain, "volcano", "dead-forest", "fungal-forest")] += 1
    weights *= plot.elbow_room
    taken = [*plot.sites, *country.kinds]
    count -= len(plot.sites) - len(plot.settlements)
    return list(luck.scatter(weights, count, gap, taken).tolist())


class _Writer:
    def __init__(self, words: Wordsmith) -> None:
        self.words = words
        self._menus: dict[tuple[str, ...], tuple[list[str], list[float]]] = {}
        self._recent: dict[str, int] = {}
        self._turn = 0

    def kind_for(self, tags: tuple[str, ...]) -> str:
        """Of two kinds that would suit such a hex, the one that has waited longer for its turn."""
        if tags not in self._menus:
            kinds = [kind for kind, idea in ideas().items() if _suits(idea, set(tags))]
            self._menus[tags] = kinds, list(accumulate(ideas()[kind].weight for kind in kinds))
        kinds, weights = self._menus[tags]
        drawn = self.words.chance.choices(kinds, cum_weights=weights, k=2)
        kind = min(drawn, key=lambda kind: self._recent.get(kind, 0))
        self._recent[kind] = self._turn = self._turn + 1
        return kind

    def site(
        self, place: Hex, sextant: int | None, kind: str, name: str, given: Mapping[str, str]
    ) -> Site:
        idea, words, chance = ideas()[kind], self.words, self.words.chance
        [visibility] = chance.choices(list(idea.visibility), list(idea.visibility.values()))
        height = 0
        if idea.height and visibility is Visibility.ORDINARY:
            height = chance.randrange(idea.height[0], idea.height[1] + 1, 10)
        hook = ""
        if given.get("site"):
            hook = words.write(word_lists()["rumour"], given)
        elif idea.hooks and visibility is not Visibility.SECRET and chance.random() < _HOOK_CHANCE:
            hook = words.write(idea.hooks, given)
        cued = idea.cues and visibility is not Visibility.SECRET and chance.random() < _CUE_CHANCE
        return Site(
            hex=place,
            sextant=sextant,
            name=name,
            kind=kind,
            visibility=visibility,
            landmark=height > 0,
            height=height,
            cues=idea.cues if cued else (),
            notes=_capitalised(words.write(idea.notes, given)),
            hook=_capitalised(hook),
        )


def _suits(idea: Idea, tags: set[str]) -> bool:
    return any(tags.issuperset(need.split("+")) for need in idea.where)


def _capitalised(text: str) -> str:
    return ". ".join(sentence[:1].upper() + sentence[1:] for sentence in text.split(". "))
