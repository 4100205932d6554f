"""What lies in and around a site's hex, as the words that a row's `If` can ask for."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from hexdesk.campaign.stocking.phrases import Features
from hexdesk.grid.hexes import STEPS, Hex, length, to_arrays
from hexdesk.world.things import PathKind, Site, Terrain
from hexdesk.world.world import Layer, World

# Kinds of site that the same things can happen in.
SORTS = {
    "settlement": ("city", "town", "village", "hamlet"),
    "hall": ("ruin", "ruined-castle", "dungeon", "cave", "pyramid"),
    "tomb": ("crypt", "barrow", "graveyard", "pyramid"),
    "holy": ("church", "temple", "shrine"),
    "monument": ("altar", "dolmen", "standing-stone", "cairn", "obelisk", "totem"),
    "den": ("lair", "cave"),
    "garrison": ("castle", "fort", "keep", "watchtower", "palisade"),
    "house": ("hut", "lodge", "farm"),
    "crossing": ("bridge", "ferry", "pass"),
    "spring": ("well", "oasis", "waterfall"),
}
_NEIGHBOURS = 12
_REACH = 30  # hexes, beyond which no site is another's neighbour
_AT_A_TIME = 128
_PATHS = {"river": (PathKind.RIVER,), "road": (PathKind.ROAD, PathKind.TRAIL)}


def features_of(world: World, sites: Sequence[Site]) -> list[Features]:
    q, r = to_arrays(site.hex for site in sites)
    terrains = world.values(Layer.TERRAIN, q, r).tolist()
    around = np.stack([world.values(Layer.TERRAIN, q + a, r + b) for a, b in STEPS.values()], 1)
    water, fresh = (world.terrain_table(at).astype(bool)[around] for at in ("water", "drinkable"))
    flags = {"coast": (water & ~fresh).any(1), "lake": (water & fresh).any(1)}
    for name, kinds in _PATHS.items():
        masks = list(world.paths.open_masks(*kinds).values())
        flags[name] = sum((world.grid.gather(at, q, r, 0) > 0 for at in masks), q * 0) > 0
    climates = {key: at.climate for key, at in world.regions.items()}
    present = zip(*(flag.tolist() for flag in flags.values()), strict=True)

    @cache
    def combined(terrain: int, climate: str, kind: str, seen: str, *has: bool) -> Features:
        words = {kind, seen, *(name for name, flag in zip(flags, has, strict=True) if flag)}
        words.update(sort for sort, kinds in SORTS.items() if kind in kinds)
        words.update(_of_ground(world.terrains.get(terrain), climate))
        if "water" in words:
            words -= {"coast", "lake", "river", "road"}
        return frozenset(words | ({"shore"} if words & {"coast", "lake"} else set()))

    regions, usual = world.values(Layer.REGION, q, r).tolist(), world.settings.climate
    return [
        combined(terrain, climates.get(region) or usual, site.kind, site.visibility.value, *has)
        for site, terrain, region, has in zip(sites, terrains, regions, present, strict=True)
    ]


def _of_ground(terrain: Terrain | None, climate: str) -> Iterator[str]:
    if terrain is None:
        return
    if terrain.water:
        yield from ("water",) if terrain.drinkable else ("water", "sea")
        return
    family, look = terrain.family, terrain.look
    yield from ("land", "wetland" if family == "water" else family)
    if terrain.wooded and family != "waste" and look != "fungal-forest":
        yield "trees"
    if family == "cold" or (climate == "cold" and family not in ("jungle", "desert")):
        yield "icy"
    elif family in ("desert", "jungle") or look == "savanna" or climate in ("arid", "tropical"):
        yield "hot"
    elif family not in ("waste", "mountains"):
        yield "mild"


def neighbours(places: Sequence[Hex], among: Sequence[Hex]) -> list[list[int]]:
    """For each place, the positions in `among` of the nearest few, nearest first."""
    if not among:
        return [[] for _ in places]
    (q, r), (other_q, other_r) = to_arrays(places), to_arrays(among)
    found: list[list[int]] = [[] for _ in places]
    order = np.argsort(q, kind="stable")
    for start in range(0, len(places), _AT_A_TIME):
        batch = order[start : start + _AT_A_TIME]
        close = np.flatnonzero(
            (other_q >= q[batch[0]] - _REACH) & (other_q <= q[batch[-1]] + _REACH)
        )
        distances = length(other_q[close] - q[batch, None], other_r[close] - r[batch, None])
        # Each is unique, so that equal distances fall in the same order on any machine.
        ranks = np.sort(distances * len(among) + close)[:, :_NEIGHBOURS]
        for at, row in zip(batch.tolist(), ranks.tolist(), strict=True):
            found[at] = [rank % len(among) for rank in row if rank // len(among) <= _REACH]
    return found
