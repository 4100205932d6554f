"""The light and shade of the overview's dots, which stand in for coasts and glyphs."""

from functools import cache, lru_cache

import numpy as np

from hexdesk.grid.grid import Area
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.graphics.colours import Pixels, mixed, packed
from hexdesk.render.patches.patch import Mass, Plane, Surface, beside
from hexdesk.render.style.map_style import MapStyle, Paint

_SLOPES = 3  # shades either side of level ground
SHOAL, COAST = 2 * _SLOPES + 1, 2 * _SLOPES + 2  # the shades after those
_GRAIN_PERIOD = 64  # dots


def grain(masses: Plane, area: Area, stride: int) -> Plane:
    """Slopes that stand in for the glyphs of hills, ranges and woods."""
    rows, columns = (
        (np.arange(count, dtype=np.int16) + first // stride % _GRAIN_PERIOD) % _GRAIN_PERIOD
        for count, first in zip(masses.shape, (area.top, area.left), strict=True)
    )
    places = masses * np.int16(_GRAIN_PERIOD**2) + columns
    places += rows[:, None] * _GRAIN_PERIOD
    slopes: Plane = _grains().take(places)
    return slopes


@cache
def _grains() -> Plane:
    """[mass, row, column]: peaks are lit on the left and dark on the right, and woods speckled."""
    rand = fractions(hash_hexes(*np.indices((_GRAIN_PERIOD, _GRAIN_PERIOD), np.int64)))
    heights = rand[0] ** 3
    heights += 0.8 * np.roll(heights, 1, axis=0)
    crags = heights - np.roll(heights, 1, axis=1)
    grains = np.zeros((len(Mass), *crags.shape))
    grains[[Mass.HILLS, Mass.RANGE, Mass.WOOD]] = crags, 2.6 * crags, 3 * (rand[1] - 0.5)
    return np.rint(grains).astype(np.int16)


def shades_of(surface: Plane, elevation: Plane, slopes: Plane) -> Plane:
    """Light from the north-west, a dark line along the coast, and shallows beyond that."""
    shades = slopes + np.int16(_SLOPES)
    halves = elevation >> 1  # so that no difference overflows
    rise = halves[1:, 1:] - halves[:-1, :-1]
    slope = np.sign(rise) * np.minimum((np.abs(rise) >> 7) + 1, _SLOPES)
    land, water = surface == Surface.LAND.value, surface == Surface.WATER.value
    shades[1:, 1:] += slope * (land[1:, 1:] & land[:-1, :-1])
    shades.clip(0, 2 * _SLOPES, out=shades)
    coast = beside(land) & water
    shades[beside(coast) & water], shades[coast] = SHOAL, COAST
    return shades


@lru_cache(maxsize=4)
def shade_table(style: MapStyle, colours: bytes, surfaces: bytes, masses: bytes) -> Pixels:
    """[terrain, shade]: the colour of a dot."""
    plain, ground = np.frombuffer(colours, np.uint32), style.ground
    surface, mass = (np.frombuffer(table, np.uint8) for table in (surfaces, masses))
    washes = (
        (surface == Surface.WATER, ground.deeps),
        (mass == Mass.WOOD, ground.woods),
        (mass == Mass.RANGE, ground.ranges),
    )
    for chosen, wash in washes:
        plain = np.where(chosen, _washed(plain, wash), plain)

    def darker(share: float) -> Pixels:
        gentle, steep = (mixed(plain, packed(ground.shade), times * share) for times in (1, 2.4))
        return np.where(mass == Mass.RANGE, steep, gentle)

    def lighter(share: float) -> Pixels:
        gentle, steep = (mixed(plain, packed(ground.light), times * share) for times in (1, 2))
        return np.where(mass == Mass.RANGE, steep, gentle)

    dark = [darker(0.07 * step) for step in range(_SLOPES, 0, -1)]
    light = [lighter(0.09 * step) for step in range(_SLOPES + 1)]
    if ground.flat:
        dark, light = [plain] * len(dark), [plain] * len(light)
    coast = mixed(plain, packed(style.coast.line.colour), min(0.4 * style.coast.weight**2, 1))
    return np.stack([*dark, *light, _washed(plain, ground.shoals, 0.7), coast], axis=1)


def _washed(colours: Pixels, wash: Paint | None, share: float = 1) -> Pixels:
    return mixed(colours, packed(wash.colour), wash.opacity * share) if wash else colours
