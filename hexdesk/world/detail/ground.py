"""The broad shapes of a detail map: its coasts, which terrain lies where, and its heights."""

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, Hex, line
from hexdesk.world.detail.area import DetailArea
from hexdesk.world.detail.noise import Array, noise
from hexdesk.world.world import NO_ELEVATION, Layer, World

_COAST, _OUTLINES, _RELIEF = 1, 100, 2  # streams of noise
_COAST_ROUGHNESS, _OUTLINE_ROUGHNESS = 1.05, 0.55
_TIDE = 1.7  # favours water, so that the detail map of a coastal hex has a shore
_FEET = 10  # heights are rounded to this


def effort_table(world: World) -> Array:
    """By terrain id. Terrains with the same number take the same time to cross."""
    table = np.zeros(max(world.terrains, default=0) + 1)
    for key, terrain in world.terrains.items():
        table[key] = -terrain.cost if terrain.difficult else terrain.cost
    return table


class DetailGround:
    """The parent's terrains by cell, with natural outlines. Paths and harbours alter `wet`."""

    def __init__(self, area: DetailArea) -> None:
        self._area, sources = area, area.by_source(Layer.TERRAIN)
        self.own = sources[:, :1]
        watery = area.parent.terrain_table("water").astype(bool)[sources]
        self.in_water = watery[:, 0]  # by row: is the parent's hex water?
        water = area.blend(watery)
        tide = _TIDE * np.exp(_COAST_ROUGHNESS * area.noise(_COAST, 0.7))
        self.wet: Array = water * tide > area.blend(~watery)

        alike = (sources[:, :, None] == sources[:, None, :]).astype(np.float32)
        claims = area.weights @ alike
        streams = _OUTLINES + sources[:, None, :].astype(np.int64)
        whim = noise(area.points[:, :, None], streams, 0.6, 1.2 / area.scale)
        claims *= np.exp(_OUTLINE_ROUGHNESS * whim) * (area.weights > 0)
        self._as_water, self._as_land = (
            np.take_along_axis(sources, (claims * kept[:, None, :]).argmax(axis=2), axis=1)
            for kept in (watery, ~watery)
        )
        # The straight way across a hex takes as long here as it does on the parent.
        effort = effort_table(area.parent)
        slower = area.on_spoke & (effort[self._as_land] != effort[self.own]) & ~watery[:, :1]
        self._as_land = np.where(slower, self.own, self._as_land)

    @property
    def terrain(self) -> Array:
        return np.where(self.wet, self._as_water, self._as_land)

    def dig_harbour(self, place: Hex) -> None:
        """Bring a neighbour's water up to a small hex."""
        area = self._area
        parent = area.parts.parent(place)
        row = area.rows[parent]
        watery = area.parent.terrain_table("water")[area.by_source(Layer.TERRAIN)[row]]
        open_sides = [at for at in DIRECTIONS if watery[at] and area.weights[row, :, at].any()]
        seas = [area.parts.centre(parent.step(direction)) for direction in open_sides]
        sea = min(seas, key=place.distance, default=place)
        if not self.in_water[row] and place.distance(sea) <= area.scale:  # not past the centre
            for step in line(place, sea)[1:]:
                if area.parts.parent(step) in area.rows:
                    self.wet[area.cell(step)] = True


def heights(area: DetailArea, terrain: Array, palette: World) -> Array:
    """By cell: the ground slopes from centre to centre, and each terrain stands on it.

    Where the GM has set no height nearby, none is set here.
    """
    sources, tops = area.by_source(Layer.TERRAIN), area.source_heights
    rise, water = palette.terrain_table("height"), palette.terrain_table("water").astype(bool)
    floors = tops - rise[sources]
    slope = area.blend(floors)
    off_centre = 1 - area.weights[:, :, 0] ** 2
    feet = slope + rise[terrain] * (1 + 0.2 * off_centre * area.noise(_RELIEF, 0.4))
    nearest_water = (area.weights * water[sources][:, None, :]).argmax(axis=2)
    level = np.take_along_axis(tops, nearest_water, axis=1)
    shore = water[terrain] & (area.blend(water[sources]) > 0)
    feet = np.where(shore, level, tops[:, :1] + np.rint((feet - tops[:, :1]) / _FEET) * _FEET)
    is_set = area.blend(area.by_source(Layer.ELEVATION) != NO_ELEVATION) > 0
    feet = np.clip(feet, NO_ELEVATION + 1, -NO_ELEVATION - 1)
    return np.where(is_set, feet, NO_ELEVATION)
