"""Where a world's sites and regions lie, as arrays."""

from typing import NamedTuple

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, to_arrays
from hexdesk.render.canvas import Points
from hexdesk.render.patch import centres
from hexdesk.render.window import pitch
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Region, Site
from hexdesk.world.world import Layer, World

CENTRE = 6  # the spot after the six sextants
ROAMING_STEPS = 9


class SiteTable:
    def __init__(self, world: World, sites: list[Site] | None = None) -> None:
        self.sites = list(world.sites.values()) if sites is None else sites
        q, r = to_arrays([site.hex for site in self.sites])
        self.columns, self.rows = world.grid.to_offset(q, r)
        self.spots = np.array([(site.sextant or 7) - 1 for site in self.sites], np.int64)
        ranks = {key: kind.rank for key, kind in site_kinds().items()}
        self.ranks = np.array([ranks.get(site.kind, 1) for site in self.sites], np.int64)
        _, hexes, counts = np.unique(q * 2**24 + r, return_inverse=True, return_counts=True)
        self.alone = (counts[hexes] == 1) & (self.spots == CENTRE)  # has the whole hex to itself
        offsets = [complex(*world.grid.spot(ORIGIN, sextant)) for sextant in (*DIRECTIONS, None)]
        self.points: Points = centres(world.grid, q, r) + np.take(offsets, self.spots)


class RegionSpot(NamedTuple):
    region: Region
    point: complex  # on one of the region's own hexes
    width: float  # of the region there, in map units
    hexes: int
    key: int  # in the region layer


def region_spots(world: World) -> list[RegionSpot]:
    """For each region, the middle of a long row of its hexes near its centre of mass."""
    if not world.regions:
        return []
    grid, layer = world.grid, world.layers[Layer.REGION]
    begins = np.ones(grid.shape, bool)
    np.not_equal(layer[:, 1:], layer[:, :-1], out=begins[:, 1:])
    starts = np.flatnonzero(begins)
    keys, lengths = layer.take(starts), np.diff(starts, append=layer.size)
    order = np.argsort(keys, kind="stable")
    keys, starts, lengths = keys[order], starts[order], lengths[order]
    middles = centres(grid, *grid.hexes(starts + (lengths - 1) // 2))
    spots = []
    for key, region in world.regions.items():
        runs = slice(*np.searchsorted(keys, [key, key + 1]))
        if key and runs.stop > runs.start:
            points, widths = middles[runs], lengths[runs] * pitch(grid)[0]
            mass = np.average(points, weights=widths)
            best = np.argmax(np.round(widths - 1.5 * np.abs(points - mass), 6))
            size = int(lengths[runs].sum())
            spots.append(RegionSpot(region, complex(points[best]), float(widths[best]), size, key))
    return spots


def places_over(
    world: World, spot: RegionSpot, zoom: float, half_width: float, step: float
) -> list[complex]:
    """Other places for a region's name, in pixels from its spot.

    The nearest come first, and those where it lies wholly on the region before the rest.
    """
    steps = np.arange(-ROAMING_STEPS, ROAMING_STEPS + 1)
    lattice = (steps + 1j * steps[:, None]).ravel()
    places = lattice[np.argsort(np.abs(lattice), kind="stable")] * step
    points = spot.point + (places[:, None] + np.array([0, -0.7, 0.7]) * half_width).ravel() / zoom
    hexes = world.grid.hexes_at(points.real, points.imag)
    inside = world.values(Layer.REGION, *hexes).reshape(-1, 3) == spot.key
    wholly = inside.all(axis=1)
    return [*places[wholly].tolist(), *places[inside[:, 0] & ~wholly].tolist()]
