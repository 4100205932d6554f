"""The lesser terrains within a hex: groves, clearings, foothills, beaches, ponds and fields."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.grid.hexes import STEPS
from hexdesk.world.catalogue import kind_of, stock_terrains
from hexdesk.world.detail.area import DetailArea
from hexdesk.world.detail.ground import DetailGround, effort_table
from hexdesk.world.detail.noise import Array
from hexdesk.world.things import Site
from hexdesk.world.world import Layer, World

_DAMP, _RIDGES, _SHORES, _FIELDS = 3, 4, 5, 6  # streams of noise
_FIELD_REACH = {1: 0.2, 2: 0.3, 3: 0.42}  # in the parent's hexes, by the settlement's rank
_PLOUGHED = ("open", "forest", "jungle", "hills")


@cache
def _variants() -> dict[str, dict[str, str]]:
    """By look: the look that it takes in each kind of spot."""
    variants: dict[str, dict[str, str]] = json.loads((RESOURCES / "variants.json").read_bytes())
    return variants


class Variety:
    """Varies `terrain`, by cell. Terrains that it needs are added to the palette's world."""

    def __init__(self, area: DetailArea, ground: DetailGround, palette: World) -> None:
        self._area, self._ground, self._palette = area, ground, palette
        self._broad = ground.terrain
        self.terrain = self._broad.copy()
        self._present = [key for key in np.unique(self._broad).tolist() if key]
        # If a hex must have more of its own terrain, the cells with the least give way first.
        self._firmness = np.where(self._broad == ground.own, 0.0, 9.0)
        self._secret = area.by_source(Layer.GM_ONLY)[:, :1] > 0

    def vary(self, rivers: Array, paths: Array) -> None:
        """The masks are of the cells that players' rivers, and paths of any kind, pass through."""
        area, wet = self._area, self._ground.wet
        banks = rivers | area.most_beside(rivers & ~self._secret)
        damp = area.noise(_DAMP, 0.55) + 0.7 * banks
        ridges = area.noise(_RIDGES, 0.45)
        heights = self._palette.terrain_table("height")
        sources = area.by_source(Layer.TERRAIN)
        lower = area.blend(heights[sources]) < heights[self._broad] * (0.8 + 0.06 * ridges)
        woods = self._palette.terrain_table("wooded")[sources]
        salt = wet & (self._palette.terrain_table("drinkable")[self._broad] == 0)
        coast = np.where(
            wet, area.most_beside(~wet & ~self._secret), area.most_beside(salt & ~self._secret)
        )
        shores = area.noise(_SHORES, 0.5)
        spots = {
            "low": ridges < -0.8,
            "high": (ridges > 0.75) & ~banks,
            "dry": damp < -0.75,
            "damp": damp > 0.65,
            "parched": damp < -1.55,
            "lush": damp > 1.45,
            "pond": (damp > 1.5) & (ridges < 0) & ~paths & ~banks,
            "edge": area.blend(woods) < 0.66 + 0.1 * ridges,
            "foot": lower | (rivers & (heights[self._broad] > 0)),
            "bank": rivers,
            "coast": coast,
            "beach": coast & (shores > 0.45),
            "reef": coast & (shores < -1.25),
        }
        for key in self._present:
            here, looks = self._broad == key, _variants().get(self._palette.terrains[key].look, {})
            for spot, where in spots.items():
                if spot in looks:
                    self._paint(here & where, key, looks[spot])

    def plough(self, settlements: Iterable[Site]) -> None:
        """Lay fields around settlements, which are given as they lie on the detail map."""
        area = self._area
        nearness = np.zeros(self.terrain.shape)
        for site in settlements:
            parent = area.parts.parent(site.hex)
            near = (parent, *map(parent.plus, STEPS.values()))
            rows = [area.rows[place] for place in near if place in area.rows]
            apart = abs(area.points[rows] - area.point(site.hex))
            reach = _FIELD_REACH[kind_of(site).rank]
            nearness[rows] = np.maximum(nearness[rows], 1 - apart / reach / 2)
        fields = (nearness > 0.25) & (nearness + 0.1 * area.noise(_FIELDS, 0.25) > 0.5)
        for key in self._present:
            terrain = self._palette.terrains[key]
            if terrain.family in _PLOUGHED:  # farmland keeps its copses, but for the nearest
                here = (self._broad == key) & (nearness > 0.68 * (terrain.look == "farmland"))
                self._paint(fields & here, key, "farmland")
        self._firmness += fields * nearness

    def _paint(self, cells: Array, base: int, look: str) -> None:
        """A centre keeps its terrain, and the straight ways between centres keep their pace."""
        cells[:, 0] = False
        if cells.any() and (key := self._terrain_like(base, look)):
            terrains, effort = self._palette.terrains, effort_table(self._palette)
            if effort[key] != effort[base] or terrains[key].water != terrains[base].water:
                cells &= ~self._area.on_spoke
            self.terrain[cells] = key

    def _terrain_like(self, base: int, look: str) -> int | None:
        """One that goes with the base: the GM's own tiles and colours are not mixed with ours."""
        terrains, stock = self._palette.terrains, stock_terrains()
        own, wanted = terrains[base], stock[look]
        alike: list[Any] = [
            (other.name != wanted.name, key)
            for key, other in terrains.items()
            if (other.look, other.water, bool(other.art)) == (look, wanted.water, bool(own.art))
        ]
        if alike:
            return int(min(alike)[1])
        key = terrains.next_id()
        named = any(other.name.casefold() == wanted.name.casefold() for other in terrains.values())
        if own.art or own.colour != stock[own.look].colour or named or key > MAX_LAYER_ID:
            return None
        terrains.put(key, wanted).apply()
        return key

    def keep_character(self) -> None:
        """In each of the parent's hexes, no terrain is commoner than the hex's own."""
        owns = self._ground.own[:, 0]
        doubtful = np.flatnonzero(2 * (self.terrain == owns[:, None]).sum(1) < self._area.scale**2)
        for row in doubtful.tolist():
            cells, own = self.terrain[row], owns.item(row)
            for column in np.argsort(self._firmness[row], kind="stable").tolist():
                counts = np.bincount(cells)
                if counts[own] == counts.max():
                    break
                if self._firmness[row, column] < 9 or counts[cells[column]] > counts[own]:
                    cells[column] = own
