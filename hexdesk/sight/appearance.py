"""How a hex, a site or a terrain looks to players. Each field that they may see is named here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.markdown.links import for_players, without_targets
from hexdesk.grid.hexes import Bools, Ints
from hexdesk.sight.hextable import HexTable
from hexdesk.sight.strands import strand_digests
from hexdesk.world.changes import Edit
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind, Site, Terrain
from hexdesk.world.world import REGION_LAYERS, Layer, World

UNKNOWN_KIND = "unknown"

# Where each layer lies in a hex's `land` number: its lowest bit, and how many bits it takes.
LAND_BITS = {
    Layer.TERRAIN: (0, 16),
    Layer.ELEVATION: (16, 16),
    Layer.REGION: (32, 16),
    Layer.CLIFFS: (48, 6),
    Layer.BORDERS: (54, 6),
}
_PRESENT = 1 << 60  # so that even a blank hex has an entry
# Where each kind's mask of edges lies in a hex's `paths` number.
PATH_BITS = {kind: 6 * at for at, kind in enumerate(PathKind)}
_REALM_BIT = 47  # `land` is full, so the realm's 16 bits lie at the top of `paths`
REALM_MASK = 0xFFFF << _REALM_BIT


def land_mask(layer: Layer) -> int:
    shift, width = LAND_BITS[layer]
    return (1 << width) - 1 << shift


def layer_in(land: Ints, layer: Layer) -> NDArray[Any]:
    values: Ints = ((land & land_mask(layer)) >> LAND_BITS[layer][0]) + layer.blank
    return values.astype(layer.dtype)


def sketched_land(terrain_ids: Ints) -> Ints:
    """The land values of hexes of which only the terrain is known."""
    return terrain_ids.astype(np.int64) << LAND_BITS[Layer.TERRAIN][0] | _PRESENT


def edges_in(paths: Ints, kind: PathKind) -> NDArray[np.uint8]:
    return (paths >> PATH_BITS[kind] & 0b111111).astype(np.uint8)


class Looks(NamedTuple):
    """All that can be seen of some hexes, packed into three numbers for each."""

    land: Ints
    paths: Ints
    strands: Ints  # as `sight.strands` digests them

    @classmethod
    def of(cls, world: World, q: Ints, r: Ints) -> "Looks":
        cells, inside = world.grid.indices(q, r)
        land = np.zeros(len(q), np.int64)
        for layer, (shift, _) in LAND_BITS.items():
            land |= _in_sight(world, layer, cells) << shift & land_mask(layer)
        realms = _in_sight(world, Layer.REALM, cells) * inside << _REALM_BIT
        paths = packed_paths(world, q, r) | realms
        return cls(land * inside | _PRESENT, paths, strand_digests(world, q, r))

    def layer(self, layer: Layer) -> NDArray[Any]:
        if layer is Layer.REALM:
            return (self.paths >> _REALM_BIT).astype(layer.dtype)
        return layer_in(self.land, layer)

    def regions(self) -> set[int]:
        """The ids of the regions and realms among them."""
        ids = np.concatenate([self.layer(layer) for layer in REGION_LAYERS])
        return set(np.flatnonzero(np.bincount(ids)).tolist()) - {0}

    def where(self, which: NDArray[Any]) -> "Looks":
        return Looks(*(column[which] for column in self))

    def same_as(self, other: "Looks") -> Bools:
        same: Bools = (self.land == other.land) & (self.paths == other.paths)
        same &= self.strands == other.strands
        return same


def _in_sight(world: World, layer: Layer, cells: Ints) -> Ints:
    values: Ints = world.layers[layer].take(cells).astype(np.int64) - layer.blank
    if layer in REGION_LAYERS:
        ids = np.flatnonzero(np.bincount(values)).tolist()
        values[np.isin(values, [key for key in ids if key and world.regions[key].gm_only])] = 0
    return values


def packed_paths(world: World, q: Ints, r: Ints, *, gm_only: bool = False) -> Ints:
    cells, inside = world.grid.indices(q, r)
    paths = np.zeros(len(q), np.int64)
    for kind, shift in PATH_BITS.items():
        if (mask := world.paths.masks.get(Way(kind, gm_only))) is not None:
            paths |= mask.take(cells).astype(np.int64) << shift
    return paths * inside


@dataclass(eq=False)
class LooksTable:
    """Keeps `Looks` by hex."""

    land: HexTable = field(default_factory=HexTable)
    paths: HexTable = field(default_factory=HexTable)
    strands: HexTable = field(default_factory=HexTable)

    def get(self, keys: Ints) -> Looks:
        return Looks(self.land.get(keys), self.paths.get(keys), self.strands.get(keys))

    def set(self, keys: Ints, looks: Looks) -> Iterator[Edit]:
        yield self.land.set(keys, looks.land)
        yield self.paths.set(keys, looks.paths)
        yield self.strands.set(keys, looks.strands)

    def remove(self, keys: Ints) -> Iterator[Edit]:
        yield self.land.set(keys, 0)
        yield self.paths.set(keys, 0)
        yield self.strands.set(keys, 0)


@lru_cache(maxsize=1 << 10)
def terrain_as_seen(terrain: Terrain) -> Terrain:
    shown = {"name", "colour", "look", "height", "water", "art"}
    return Terrain(**terrain.model_dump(include=shown))


@lru_cache(maxsize=1 << 14)
def site_as_seen(site: Site) -> Site:
    """What the party can learn of a site. A name for players hides the true one."""
    return Site(
        hex=site.hex,
        sextant=site.sextant,
        offset=site.offset,
        name="" if site.player_name else site.name,
        kind=site.kind,
        landmark=site.landmark,
        height=site.height,
        player_name=for_players(site.player_name),
        player_text=without_targets(site.player_text),
        icon=site.icon,
        picture=site.picture,
        lettering=site.lettering,
    )


def cue_mark(site: Site) -> Site:
    """The nameless "?" that stands for a site."""
    return Site(hex=site.hex, sextant=site.sextant, kind=UNKNOWN_KIND)
