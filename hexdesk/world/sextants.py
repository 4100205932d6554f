"""Spreading sites over the sextants of their hexes."""

from collections.abc import Iterator
from random import Random

from hexdesk.grid.hexes import DIRECTIONS, Bools
from hexdesk.world.catalogue import kind_of
from hexdesk.world.changes import Edit
from hexdesk.world.shapes import Shape
from hexdesk.world.world import World


def scatter_sites(world: World, mask: Bools | None, luck: Random) -> Iterator[Edit]:
    """Centre sites other than settlements go to free sextants. No mask means the whole map.

    Apply each edit before taking the next.
    """
    for key, site in world.sites.ordered().items():
        if site.sextant or kind_of(site).settlement:
            continue
        if mask is None or Shape(world.grid, mask).holds(site.hex):
            taken = {other.sextant for other in world.sites.at(site.hex).values()}
            if free := [sextant for sextant in DIRECTIONS if sextant not in taken]:
                yield world.sites.put(key, site.but(sextant=luck.choice(free)))
