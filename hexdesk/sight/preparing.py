"""Changing a prepared map. Each function returns a new one. Hexes are packed."""

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PREPARED_HEXES
from hexdesk.grid.hexes import Hex, Ints, from_arrays
from hexdesk.sight.hextable import unpack
from hexdesk.sight.prepared import PreparedMap, keys_of, runs_of
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import Layer, World


def with_hexes(prepared: PreparedMap, world: World, keys: Ints) -> PreparedMap:
    """New hexes bring their ordinary sites. Hidden and secret ones are the GM's to add."""
    old = keys_of(prepared.hexes)
    new = np.setdiff1d(keys, old)
    if len(old) + len(new) > MAX_PREPARED_HEXES:
        raise Refusal(f"a prepared map can have {MAX_PREPARED_HEXES:,} hexes")
    there = world.sites.among(*unpack(new)).items()
    sites = {key for key, site in there if site.visibility is Visibility.ORDINARY}
    return prepared.but(
        hexes=runs_of(np.union1d(old, new)), sites=sorted({*prepared.sites, *sites})
    )


def without_hexes(prepared: PreparedMap, world: World, keys: Ints) -> PreparedMap:
    """All that it draws in them goes too."""
    places = set(from_arrays(*unpack(keys)))
    drawn = [key for key, site in prepared.marks(world).items() if site.hex in places]
    prepared = without_sites(with_terrain(prepared, world, keys, None), drawn)
    return prepared.but(hexes=runs_of(np.setdiff1d(keys_of(prepared.hexes), keys)))


def with_terrain(
    prepared: PreparedMap, world: World, keys: Ints, terrain_id: int | None
) -> PreparedMap:
    """Give these hexes a false terrain, and put them on the map. None tells the truth again."""
    lies = {key: np.setdiff1d(keys_of(runs), keys) for key, runs in prepared.false_terrain.items()}
    if terrain_id:
        prepared = with_hexes(prepared, world, keys)
        keys = keys[world.values(Layer.TERRAIN, *unpack(keys)) != terrain_id]
        lies[terrain_id] = np.union1d(lies.get(terrain_id, keys), keys)
    return prepared.but(false_terrain={key: runs_of(at) for key, at in lies.items() if len(at)})


def without_sites(prepared: PreparedMap, site_ids: list[int]) -> PreparedMap:
    """True or false ones."""
    gone = set(site_ids)
    return prepared.but(
        sites=[key for key in prepared.sites if key not in gone],
        misplaced={key: at for key, at in prepared.misplaced.items() if key not in gone},
        false_sites={key: at for key, at in prepared.false_sites.items() if key not in gone},
    )


def with_site(prepared: PreparedMap, world: World, site_id: int, place: Hex) -> PreparedMap:
    """Draw a true site in this hex, which need not be its own."""
    prepared = without_sites(prepared, [site_id])
    lie = {} if world.sites[site_id].hex == place else {site_id: place}
    return prepared.but(
        sites=sorted([*prepared.sites, site_id]), misplaced=prepared.misplaced | lie
    )


def with_false_site(prepared: PreparedMap, site_id: int, site: Site) -> PreparedMap:
    return prepared.but(false_sites=prepared.false_sites | {site_id: site})
