"""The players' map: a separate, smaller world, built from what the party knows.

Nothing is copied wholesale. Each field that players may see is named here, and ids are dealt
afresh in an order that depends only on what they know.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex, Ints, to_arrays
from hexdesk.sight.hextable import HexTable, pack, unpack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Finding, Knowledge
from hexdesk.sight.level import Level
from hexdesk.world.things import Label, MapSettings, Region, Site, Terrain
from hexdesk.world.world import Layer, World, numbered

UNKNOWN_KIND = "unknown"
_SHOWN_AS_THEY_ARE = (Layer.ELEVATION, Layer.CLIFFS, Layer.BORDERS)
# On the players' map unpainted means fog, so a blank hex that they have entered needs a terrain.
_BLANK = Terrain(name="Blank", colour="#e9e2cf", look="blank")


@dataclass(frozen=True)
class PlayersMap:
    world: World
    levels: NDArray[np.uint8]


def players_map(world: World, knowledge: Knowledge) -> PlayersMap:
    sources = knowledge.chart.values >> LEVEL_BITS
    q, r = unpack(knowledge.chart.keys)
    true_cells, _ = world.grid.indices(*unpack(sources))
    sites = _sites(world, knowledge)

    site_q, site_r = to_arrays(site.hex for site in sites)
    area = Area(1, 1, 1, 1)
    if len(q) or sites:
        area = world.grid.area_of(np.append(q, site_q), np.append(r, site_r))
    grid = Grid.covering(world.grid, area)
    cells, _ = grid.indices(q, r)

    def laid_out(values: NDArray[Any], like: Layer) -> NDArray[Any]:
        layer = like.empty(grid)
        layer.put(cells, values)
        return layer

    def copied(layer: Layer) -> NDArray[Any]:
        return world.layers[layer].take(true_cells)

    terrain_ids, terrains = _terrains(world, copied(Layer.TERRAIN))
    region_ids, regions = _regions(world, knowledge, copied(Layer.REGION))
    built = World(
        grid,
        terrains,
        layers={
            Layer.TERRAIN: laid_out(terrain_ids, Layer.TERRAIN),
            Layer.REGION: laid_out(region_ids, Layer.REGION),
            **{layer: laid_out(copied(layer), layer) for layer in _SHOWN_AS_THEY_ARE},
        },
        sites=numbered(sites),
        labels=numbered(_labels(world, knowledge, sources)),
        regions=regions,
        settings=MapSettings(**world.settings.model_dump(include={"style", "miles_per_hex"})),
    )
    built.pictures = {key: world.pictures[key] for key in built.pictures_in_use()}
    for way, mask in sorted(world.paths.masks.items()):
        if not way.gm_only and (edges := mask.take(true_cells)).any():
            built.paths.masks[way] = laid_out(edges, Layer.CLIFFS)
    return PlayersMap(built, laid_out(knowledge.chart.values & LEVEL_MASK, Layer.CLIFFS))


def _dealt(ids: NDArray[Any], wanted: NDArray[Any]) -> tuple[Ints, list[int]]:
    """Renumber the wanted ids from 1, in order of first appearance. The others become 0."""
    first_seen = np.full(int(ids.max(initial=0)) + 1, len(ids))
    np.minimum.at(first_seen, ids, np.arange(len(ids)))
    order = np.argsort(first_seen)[: np.count_nonzero(first_seen < len(ids))]
    order = order[np.isin(order, wanted)]
    table = np.zeros(len(first_seen), np.int64)
    table[order] = np.arange(1, len(order) + 1)
    return table[ids], order.tolist()


def _terrains(world: World, ids: NDArray[Any]) -> tuple[Ints, dict[int, Terrain]]:
    dealt, order = _dealt(ids, np.array([0, *world.terrains]))
    shown = {"name", "colour", "look", "height", "water", "art"}
    terrains = (world.terrains.get(terrain_id, _BLANK) for terrain_id in order)
    looks = [Terrain(**terrain.model_dump(include=shown)) for terrain in terrains]
    # Terrains that differ only in their secrets become one, or the border between them would show.
    merged = {look: number for number, look in enumerate(dict.fromkeys(looks), 1)}
    return np.array([0, *map(merged.get, looks)])[dealt], numbered(merged)


def _regions(
    world: World, knowledge: Knowledge, ids: NDArray[Any]
) -> tuple[Ints, dict[int, Region]]:
    visited = knowledge.known.keys[knowledge.known.values & LEVEL_MASK >= Level.VISITED]
    entered = np.unique(world.values(Layer.REGION, *unpack(visited))).tolist()
    named = [key for key in entered if key in world.regions and not world.regions[key].gm_only]
    dealt, order = _dealt(ids, np.array(named))
    return dealt, numbered(Region(name=world.regions[key].name) for key in order)


def _sites(world: World, knowledge: Knowledge) -> list[Site]:
    sites = [
        site_for_players(world.sites[site_id], finding)
        for site_id, finding in knowledge.found.items()
        if site_id in world.sites
    ]
    sites += (
        Site(hex=place, name=text, kind=UNKNOWN_KIND) for place, text in knowledge.rumours.items()
    )
    return sorted(sites, key=site_order)


def site_order(site: Site) -> tuple[object, ...]:
    """By all that players can see of it, so that ids decide nothing."""
    pictures = site.icon or "", site.picture or ""
    return site.hex, site.sextant or 0, site.name, site.kind, site.player_text, pictures


@lru_cache(maxsize=1 << 14)
def site_for_players(site: Site, finding: Finding) -> Site:
    place = site.hex.plus(finding.error)
    if finding.nameless:
        return Site(hex=place, sextant=site.sextant, kind=UNKNOWN_KIND)
    return Site(
        hex=place,
        sextant=site.sextant,
        name=site.player_name or site.name,
        kind=site.kind,
        player_text=site.player_text,
        icon=site.icon,
        picture=site.picture,
    )


def _labels(world: World, knowledge: Knowledge, sources: Ints) -> list[Label]:
    labels = [label for label in world.labels.values() if not label.gm_only]
    if not labels or not len(sources):
        return []
    anchors = pack(*to_arrays(label.hex for label in labels))
    drawn = np.flatnonzero(HexTable(anchors, np.ones_like(anchors)).get(sources))
    places = knowledge.chart.keys[drawn]
    # A lost party may have drawn one hex twice. Its true place comes last here, and so wins.
    order = np.argsort(places == sources[drawn], kind="stable")
    q, r = unpack(places[order])
    place_of = dict(
        zip(sources[drawn][order].tolist(), map(Hex, q.tolist(), r.tolist()), strict=True)
    )
    shown = (
        label if place_of[anchor] == label.hex else label.but(hex=place_of[anchor])
        for label, anchor in zip(labels, anchors.tolist(), strict=True)
        if anchor in place_of
    )
    return sorted(shown, key=lambda label: tuple(label.__dict__.values()))
