"""Where a region's name belongs, and where else it may go."""

from typing import NamedTuple

import numpy as np

from hexdesk.render.geometry.hexagons import centres, pitch
from hexdesk.world.things import Region
from hexdesk.world.world import REGION_LAYERS, Layer, World, layer_of

SEARCH_STEPS = 9
_LATTICE = np.arange(-SEARCH_STEPS, SEARCH_STEPS + 1)
_LATTICE = (_LATTICE + 1j * _LATTICE[:, None]).ravel()
_SEARCH = _LATTICE[np.argsort(np.abs(_LATTICE), kind="stable")]


class RegionAnchor(NamedTuple):
    """The point that a region's name belongs to, and the room that it has there."""

    region: Region
    point: complex  # on one of the region's own hexes
    width: float  # of the region there, in map units
    hexes: int
    key: int  # in its layer


def region_anchors(world: World) -> list[RegionAnchor]:
    """For each region, the middle of a long row of its hexes near its centre of mass."""
    used = set(map(layer_of, world.regions.values()))
    return [anchor for layer in REGION_LAYERS if layer in used for anchor in _anchors(world, layer)]


def _anchors(world: World, which: Layer) -> list[RegionAnchor]:
    grid, layer = world.grid, world.layers[which]
    begins = np.ones(grid.shape, bool)
    np.not_equal(layer[:, 1:], layer[:, :-1], out=begins[:, 1:])
    starts = np.flatnonzero(begins)
    keys, lengths = layer.take(starts), np.diff(starts, append=layer.size)
    middles = centres(grid, *grid.hexes(starts + (lengths - 1) // 2))
    sizes, widths = np.bincount(keys, lengths), lengths * pitch(grid)[0]
    x, y = (np.bincount(keys, lengths * part) for part in (middles.real, middles.imag))
    masses = (x + 1j * y) / np.maximum(sizes, 1)
    merits = np.round(widths - 1.5 * np.abs(middles - masses[keys]), 6)
    highest = np.full(len(sizes), -np.inf)
    np.maximum.at(highest, keys, merits)
    best = np.flatnonzero(merits == highest[keys])[::-1]  # so that the first of equals is kept
    runs = dict(zip(keys[best].tolist(), best.tolist(), strict=True))
    return [
        RegionAnchor(region, complex(middles[run]), float(widths[run]), int(sizes[key]), key)
        for key, region in world.regions.items()
        if key and (run := runs.get(key)) is not None
    ]


def places_over(
    world: World, anchor: RegionAnchor, zoom: float, half_width: float, step: float
) -> list[complex]:
    """Other places for a region's name, in pixels from its anchor.

    The nearest come first, and those where it lies wholly on the region before the rest.
    """
    places = _SEARCH * step
    points = anchor.point + (places[:, None] + np.array([0, -0.7, 0.7]) * half_width).ravel() / zoom
    hexes = world.grid.hexes_at(points.real, points.imag)
    inside = world.values(layer_of(anchor.region), *hexes).reshape(-1, 3) == anchor.key
    wholly = inside.all(axis=1)
    return [*places[wholly].tolist(), *places[inside[:, 0] & ~wholly].tolist()]
