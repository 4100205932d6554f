"""Maps that the GM prepares for a party to find or buy, and handing one over."""

from collections.abc import Iterator
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from hexdesk.base.limits import MAX_LAYER_ID, MAX_PREPARED_HEXES
from hexdesk.base.model import Model
from hexdesk.grid.hexes import ORIGIN, Hex, Ints
from hexdesk.sight.appearance import Looks, packed_paths, site_as_seen, sketched_land
from hexdesk.sight.hextable import HexTable, pack, unpack
from hexdesk.sight.knowledge import Finding, Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.seeing import Standpoint, learn_names, see_hexes, see_sites
from hexdesk.sight.strands import strand_digests
from hexdesk.world.changes import Edit
from hexdesk.world.maps import Name
from hexdesk.world.things import Site
from hexdesk.world.world import FIRST_MAP, UNPAINTED, Layer, World

_Axial = Annotated[int, Field(gt=-(1 << 15), lt=1 << 15)]
_Run = tuple[_Axial, _Axial, Annotated[int, Field(ge=1)]]


def _within_limit(runs: tuple[_Run, ...]) -> tuple[_Run, ...]:
    if sum(count for _, _, count in runs) > MAX_PREPARED_HEXES:
        raise ValueError(f"a prepared map can have {MAX_PREPARED_HEXES:,} hexes")
    return runs


# A set of hexes. Each run is a first hex's q and r, and how many there are as r rises.
Runs = Annotated[tuple[_Run, ...], AfterValidator(_within_limit)]


def runs_of(keys: Ints) -> Runs:
    """For packed hexes, in order and each once."""
    firsts = np.flatnonzero(np.diff(keys, prepend=-1) != 1)
    columns = *unpack(keys[firsts]), np.diff(firsts, append=len(keys))
    return tuple(zip(*(column.tolist() for column in columns), strict=True))


def keys_of(runs: Runs) -> Ints:
    q, r, counts = np.array(runs, np.int64).reshape(-1, 3).T
    keys: Ints = np.repeat(pack(q, r) - (counts.cumsum() - counts), counts)
    return keys + np.arange(len(keys))


class PreparedMap(Model):
    """Which parts of a map it shows, and its lies. The true parts are read when it is given."""

    name: Name
    map: int = FIRST_MAP
    hexes: Runs = ()
    sites: tuple[int, ...] = ()
    paths: bool = True
    # It is drawn as seen and offered to each new group. Sight never checks it, so it has no lies.
    common: bool = False
    false_terrain: dict[Annotated[int, Field(ge=1, le=MAX_LAYER_ID)], Runs] = Field({})
    misplaced: dict[int, Hex] = Field({})  # where it puts some of its `sites`
    false_sites: dict[int, Site] = Field({})  # under ids that no true site has

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        _within_limit(tuple(run for runs in self.false_terrain.values() for run in runs))
        if self.common and self.lies:
            raise ValueError("common knowledge cannot be false")
        return self

    @property
    def lies(self) -> bool:
        return bool(self.false_terrain or self.misplaced or self.false_sites)

    def last_ids(self) -> dict[str, int]:
        """By store of the world. A new thing must not take an id that is named here."""
        sites = max([0, *self.sites, *self.false_sites])
        return {"sites": sites, "terrains": max(self.false_terrain, default=0)}

    def false_terrains(self) -> HexTable:
        """Their ids, by hex."""
        parts = [keys_of(runs) for runs in self.false_terrain.values()]
        ids = np.repeat(np.array(list(self.false_terrain), np.int64), list(map(len, parts)))
        return HexTable(np.concatenate(parts), ids) if parts else HexTable()

    def ground(self, world: World) -> tuple[Ints, Ints]:
        """Its packed hexes, and the terrain that it gives each. One without any is left out."""
        keys = np.unique(keys_of(self.hexes))
        keys = keys[world.grid.indices(*unpack(keys))[1]]
        false = self.false_terrains().get(keys)
        terrain = np.where(false, false, world.values(Layer.TERRAIN, *unpack(keys)))
        # The true terrain must not show through where the GM has since deleted the false one.
        shown = (terrain != UNPAINTED) & np.isin(terrain, list(world.terrains))
        return keys[shown], terrain[shown]

    def marks(self, world: World) -> dict[int, Site]:
        """Its sites, true and false, where it puts them."""
        sites = {key: world.sites[key] for key in self.sites if key in world.sites}
        sites |= {key: sites[key].but(hex=at) for key, at in self.misplaced.items() if key in sites}
        sites |= self.false_sites
        return {key: site for key, site in sites.items() if world.grid.contains(site.hex)}


def hand_over(
    world: World, knowledge: Knowledge, prepared: PreparedMap, moment: float = 0
) -> Iterator[Edit]:
    """It changes nothing that they have seen. Apply each edit before taking the next."""
    keys, terrain = prepared.ground(world)
    sites = {
        key: site
        for key, site in prepared.marks(world).items()
        if (key not in knowledge.found or knowledge.found[key].site.sketched)
        and not (key in knowledge.gone and knowledge.gone[key].site.hex == site.hex)
    }
    if prepared.common:
        standpoint = Standpoint(moment=moment)
        new = unpack(keys[~knowledge.is_drawn(*unpack(keys), ORIGIN)])
        yield from see_hexes(world, knowledge, *new, Level.SEEN, standpoint)
        yield from see_sites(knowledge, sites, standpoint, reached=True)
        return
    # Heights, cliffs, realms and regions are left off, since they would give false terrain away.
    ways = (of(world, *unpack(keys)) * prepared.paths for of in (packed_paths, strand_digests))
    looks = Looks(sketched_land(terrain), *ways)
    yield from knowledge.sketch.set(keys, looks)
    yield from learn_names(world, knowledge, looks)
    yield knowledge.found.put_many({key: _sketched(site) for key, site in sites.items()})


def _sketched(site: Site) -> Finding:
    """Without the GM's own icon or lettering, which only a true site can have."""
    return Finding(site=site_as_seen(site).but(icon=None, lettering=None, sketched=True))
