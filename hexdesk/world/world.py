"""One map: numpy arrays for per-hex data, and stores of models for everything else."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_STAMPS
from hexdesk.base.markdown.pictures import picture_keys
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex, Ints, to_arrays
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.changes import Assign, Change, Edit, Topic
from hexdesk.world.groups import Group, Grouped
from hexdesk.world.outlines import Outline
from hexdesk.world.paths import Paths
from hexdesk.world.stamps import Stamp
from hexdesk.world.store import HexStore, Store
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import HexKey, Label, MapSettings, Path, Region, Site, Terrain

T = TypeVar("T")
G = TypeVar("G", bound=Grouped)

FIRST_MAP = 1
UNPAINTED = 0
NO_ELEVATION = -32768
ROWS_IN_BAND = 32


class Layer(StrEnum):
    TERRAIN = "terrain"  # a key of `World.terrains`, or UNPAINTED
    ELEVATION = "elevation"  # feet, or NO_ELEVATION to follow the terrain's height
    REGION = "region"  # a key of `World.regions`, or 0
    REALM = "realm"  # likewise, of one that is a realm
    CLIFFS = "cliffs"  # a mask of the edges where this hex drops to its neighbour
    BORDERS = "borders"  # a mask of the edges along which a border runs, set on both sides
    GM_ONLY = "gm_only"  # 1 where sight alone never shows the hex

    @property
    def dtype(self) -> np.dtype[Any]:
        wide = self is Layer.TERRAIN or self in REGION_LAYERS
        return np.dtype("<i2" if self is Layer.ELEVATION else "<u2" if wide else "u1")

    @property
    def blank(self) -> int:
        return NO_ELEVATION if self is Layer.ELEVATION else 0

    def empty(self, grid: Grid) -> NDArray[Any]:
        cells = np.zeros(grid.shape, self.dtype)  # untouched zeros take no memory
        if self.blank:
            cells.fill(self.blank)
        return cells


REGION_LAYERS = (Layer.REGION, Layer.REALM)


def layer_of(region: Region) -> Layer:
    return Layer(region.kind)


def numbered(things: Iterable[T]) -> dict[int, T]:
    """Give things the ids 1, 2, 3..."""
    return dict(enumerate(things, 1))


# Named, since a lambda would keep a world from being pickled for another process.
def _own_hex(_key: int, thing: Site | Label | Stamp) -> Hex:
    return thing.hex


def _hex_as_key(place: Hex, _key: HexKey) -> Hex:
    return place


class World:
    """Once a campaign holds a world, it changes only through edits."""

    def __init__(
        self,
        grid: Grid,
        terrains: Mapping[int, Terrain],
        *,
        layers: Mapping[Layer, NDArray[Any]] | None = None,
        sites: Mapping[int, Site] | None = None,
        paths: Mapping[int, Path] | None = None,
        labels: Mapping[int, Label] | None = None,
        stamps: Mapping[int, Stamp] | None = None,
        groups: Mapping[int, Group] | None = None,
        regions: Mapping[int, Region] | None = None,
        key: Mapping[Hex, HexKey] | None = None,
        rooms: Mapping[int, Outline] | None = None,
        tables: Iterable[RandomTable] = (),
        settings: MapSettings | None = None,
        pictures: Mapping[str, bytes] | None = None,
    ) -> None:
        self.grid = grid
        given = layers or {}
        self.layers = {
            layer: given[layer] if layer in given else layer.empty(grid) for layer in Layer
        }
        self.terrains: Store[int, Terrain] = Store(Topic.TERRAINS, terrains)
        self.sites: HexStore[int, Site] = HexStore(Topic.SITES, sites, _own_hex)
        self.paths = Paths(grid, paths)
        self.labels: HexStore[int, Label] = HexStore(Topic.LABELS, labels, _own_hex)
        self.stamps: HexStore[int, Stamp] = HexStore(Topic.STAMPS, stamps, _own_hex)
        self.groups: Store[int, Group] = Store(Topic.GROUPS, groups)
        self.regions: Store[int, Region] = Store(Topic.REGIONS, regions)
        self.key: HexStore[Hex, HexKey] = HexStore(Topic.KEY, key, _hex_as_key)
        self.rooms: Store[int, Outline] = Store(Topic.ROOMS, rooms)  # of a plan
        # By name in folded case, which is how tables call each other.
        self.tables: Store[str, RandomTable] = Store(
            Topic.TABLES, {table.name.casefold(): table for table in tables}
        )
        self.settings = settings or MapSettings()
        # PNG or JPEG files, by a hash of their bytes. Only those in use are saved.
        self.pictures = dict(pictures or {})
        self.id = FIRST_MAP
        self.revision = 0  # of the layers
        self.rows_changed_at: dict[int, int] = {}  # the revision, by band of ROWS_IN_BAND

    @property
    def stores(self) -> dict[str, Store[Any, Any]]:
        """Its own. The tables are the whole campaign's."""
        names = ("terrains", "regions", "sites", "paths", "labels", "key", "rooms")
        return {name: getattr(self, name) for name in (*names, "stamps", "groups")}

    @property
    def hidden_groups(self) -> frozenset[int]:
        return frozenset(key for key, group in self.groups.items() if group.hidden)

    @property
    def shown_paths(self) -> Paths:
        """Those in hidden groups are not drawn, but still count for travel and sight."""
        return self.paths.without(self.hidden_groups)

    @property
    def shown_labels(self) -> dict[int, Label]:
        hidden = self.hidden_groups
        return {key: at for key, at in self.labels.items() if at.group not in hidden}

    def is_editable(self, thing: Grouped) -> bool:
        """No tool picks or changes what lies in a locked or hidden group."""
        group = self.groups.get(thing.group) if thing.group else None
        return not (group and (group.locked or group.hidden))

    def editable(self, things: Mapping[int, G]) -> dict[int, G]:
        return {key: thing for key, thing in things.items() if self.is_editable(thing)}

    def add_stamps(self, stamps: Collection[Stamp]) -> Edit:
        if len(self.stamps) + len(stamps) > MAX_STAMPS:
            raise Refusal(f"a map can have {MAX_STAMPS:,} stamps")
        return self.stamps.add_many(stamps)

    def last_ids(self) -> dict[str, int]:
        return {"sites": max(self.sites, default=0)}

    @classmethod
    def new(cls, grid: Grid, look: str | None = None) -> Self:
        """A map with the stock palette, blank or covered in the terrain with this look."""
        world = cls(grid.within_limits(), numbered(stock_terrains().values()))
        if look:
            world.layers[Layer.TERRAIN].fill(list(stock_terrains()).index(look) + 1)
        return world

    def add_picture(self, data: bytes) -> str:
        """Needs no undoing: a picture is no part of the map until something names its key."""
        key = hashlib.sha256(data).hexdigest()[:32]
        self.pictures[key] = data
        return key

    def pictures_in_use(self) -> list[str]:
        keys = {key for site in self.sites.values() for key in (site.icon, site.picture)}
        keys.update(key for at in self.terrains.values() if at.art for key in at.art.pictures)
        keys.update(stamp.picture for stamp in self.stamps.values())
        if backdrop := self.settings.backdrop:
            keys.update((backdrop.picture, backdrop.players_picture))
        keys.update(self.pictures.keys() & self.pictures_in_notes())
        return sorted(filter(None, keys))

    def pictures_in_notes(self) -> Iterable[str]:
        return picture_keys(chain(self.sites.values(), self.key.values(), self.regions.values()))

    def value(self, layer: Layer, place: Hex) -> int:
        if not self.grid.contains(place):
            return layer.blank
        return int(self.layers[layer][self.grid.cell(place)])

    def values(self, layer: Layer, q: Ints, r: Ints) -> NDArray[Any]:
        return self.grid.gather(self.layers[layer], q, r, layer.blank)

    def terrain_counts(self) -> dict[int, int]:
        """How many hexes each terrain has, by id, for those that are painted anywhere."""
        counts = np.bincount(self.layers[Layer.TERRAIN].ravel()).tolist()
        return {key: count for key, count in enumerate(counts) if count and key != UNPAINTED}

    def middle_of(self, layer: Layer, value: int) -> Hex | None:
        """The hex with this value that is nearest to the middle of them all."""
        cells = np.flatnonzero(self.layers[layer] == value)
        if not len(cells):
            return None
        q, r = self.grid.hexes(cells[:: len(cells) // 10_000 + 1])
        x, y = self.grid.centre(q, r)
        middle = np.hypot(x - x.mean(), y - y.mean()).argmin()
        return Hex(int(q[middle]), int(r[middle]))

    def terrain_at(self, place: Hex) -> Terrain | None:
        return self.terrains.get(self.value(Layer.TERRAIN, place))

    def region_at(self, place: Hex) -> Region | None:
        return self.regions.get(self.value(Layer.REGION, place))

    def regions_at(self, place: Hex) -> list[int]:
        """The ids of its region and its realm, if it has them."""
        return [key for layer in REGION_LAYERS if (key := self.value(layer, place))]

    def capital_of(self, realm_id: int) -> int | None:
        """The id of the site, for as long as that stands in the realm."""
        key = self.regions[realm_id].capital
        site = self.sites.get(key or 0)
        return key if site and self.value(Layer.REALM, site.hex) == realm_id else None

    def key_at(self, place: Hex) -> HexKey:
        return self.key.get(place) or HexKey()

    def terrain_table(self, attribute: str) -> Ints:
        """One number or flag of every terrain, to be indexed by the terrain layer."""
        table = np.zeros(max(self.terrains, default=0) + 1, np.int64)
        for terrain_id, terrain in self.terrains.items():
            table[terrain_id] = getattr(terrain, attribute)
        return table

    def elevations(self, q: Ints, r: Ints) -> Ints:
        """In feet: what the GM has set, or else the terrain's height."""
        chosen = self.values(Layer.ELEVATION, q, r)
        heights = self.terrain_table("height")[self.values(Layer.TERRAIN, q, r)]
        return np.where(chosen == NO_ELEVATION, heights, chosen)

    def elevation_at(self, place: Hex) -> int:
        return int(self.elevations(*to_arrays([place]))[0])

    def set_cells(self, layer: Layer, indices: Ints, values: int | NDArray[Any]) -> Edit:
        return _SetCells(self, layer, indices, np.asarray(values, layer.dtype))

    def set_value(self, layer: Layer, place: Hex, value: int) -> Edit:
        return self.set_cells(layer, self.grid.indices_inside(*to_arrays([place])), value)

    def set_key(self, place: Hex, key: HexKey) -> Edit:
        return self.key.remove(place) if key == HexKey() else self.key.put(place, key)

    def set_settings(self, settings: MapSettings) -> Edit:
        return Assign(self, "settings", settings, Topic.SETTINGS, self.id)


@dataclass(frozen=True, slots=True)
class _SetCells:
    """Its inverse keeps only the cells that really changed."""

    world: World
    layer: Layer
    indices: NDArray[Any]
    values: NDArray[Any]

    def apply(self) -> tuple[Edit, Change] | None:
        cells = self.world.layers[self.layer]
        old = cells.take(self.indices)
        differs = old != self.values
        if not differs.any():
            return None
        cells.put(self.indices, self.values)
        indices = self.indices[differs].astype(np.int32)
        topic = Topic.REGIONS if self.layer in REGION_LAYERS else Topic.GROUND
        world, band_cells = self.world, ROWS_IN_BAND * self.world.grid.columns
        world.revision += 1
        bands = range(indices.min() // band_cells, indices.max() // band_cells + 1)
        world.rows_changed_at |= dict.fromkeys(bands, world.revision)
        change = Change(topic, world.grid.hexes(indices), world.id, layer=self.layer)
        return _SetCells(self.world, self.layer, indices, old[differs]), change
