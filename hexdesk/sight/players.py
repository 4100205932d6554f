"""The players' map: a separate, smaller world, built from what the party knows.

Of the GM's map it takes only the style, the scale, the numbering and pictures. Ids are dealt
afresh, in an order that depends only on what players can see.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.markdown.links import for_players
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import ORIGIN, Bools, Hex, disc, to_arrays
from hexdesk.grid.layout import Layout
from hexdesk.grid.numbers import Numbering
from hexdesk.sight.appearance import LAND_BITS, UNKNOWN_KIND, edges_in, layer_in
from hexdesk.sight.hextable import pack, unpack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Finding, Knowledge, Sighting
from hexdesk.sight.level import Level
from hexdesk.sight.player_notes import lettered
from hexdesk.sight.strands import lay_strands
from hexdesk.world.catalogue import site_title
from hexdesk.world.names import hexes_under_name, name_hex, name_shifted, name_unplaced
from hexdesk.world.outlines import Outline
from hexdesk.world.paths import Way
from hexdesk.world.plans import point_of
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, MapSettings, PathKind, Region, Site, Terrain
from hexdesk.world.world import REGION_LAYERS, UNPAINTED, Layer, World, layer_of, numbered

LAST_SEEN = " (last seen)"  # after the name of a mover that is out of sight
# On the players' map unpainted means fog, so a blank hex that they have entered needs a terrain.
BLANK = Terrain(name="Blank", colour="#e9e2cf", look="blank")


@dataclass(frozen=True)
class PlayersMap:
    world: World
    levels: NDArray[np.uint8]  # 0 also where a hex is only sketched
    opened: Outline | None = None  # only a plan has one

    @property
    def sketched(self) -> Bools:
        sketched: Bools = (self.world.layers[Layer.TERRAIN] != UNPAINTED) & (self.levels == 0)
        return sketched

    def holds(self, other: "PlayersMap", *, but_movers: bool = False) -> bool:
        """Is all that the other shows still here, as it was? There may be more.

        What was sketched counts as still here once it has been seen.
        """
        new, old = self.world, other.world
        if self.opened is not None and other.opened and not self.opened.covers(other.opened):
            return False
        if not (old.terrains or old.sites or old.labels):
            return True
        if new.grid.area.shared_with(old.grid.area) != old.grid.area:
            return False
        window, drawn = new.grid.window(old.grid.area), other.levels > 0
        drawn |= other.sketched & (self.levels[window] == 0)
        same = np.zeros(len(old.terrains) + 1, Layer.TERRAIN.dtype)
        ids = {terrain: key for key, terrain in new.terrains.items()}
        gone = len(ids) + 1  # which no hex has, not even one in the fog
        same[list(old.terrains)] = [ids.get(terrain, gone) for terrain in old.terrains.values()]
        none = np.zeros(new.grid.shape, np.uint8)
        pairs = [(new.layers[Layer.TERRAIN], same[old.layers[Layer.TERRAIN]])]
        if any(region.colour for region in old.regions.values()):
            realms = np.zeros(len(old.regions) + 1, Layer.REALM.dtype)
            new_ids = {region: key for key, region in new.regions.items()}
            realms[list(old.regions)] = [new_ids.get(at, 0) for at in old.regions.values()]
            then = realms[old.layers[Layer.REALM]]
            if ((new.layers[Layer.REALM][window] != then) & (then != 0)).any():
                return False
        pairs += ((new.layers[at], old.layers[at]) for at in (Layer.CLIFFS, Layer.BORDERS))
        pairs += ((new.paths.masks.get(way, none), mask) for way, mask in old.paths.masks.items())
        return (
            not any(((now[window] != then) & drawn).any() for now, then in pairs)
            and set(old.regions.values()) <= set(new.regions.values())
            and old.paths.strands.keys() <= new.paths.strands.keys()
            and set(old.labels.values()) <= set(new.labels.values())
            and _all_among(old.stamps.values(), new.stamps.values())
            and _marks(old, but_movers) <= _marks(new, but_movers)
        )


def _all_among(some: Iterable[Stamp], others: Collection[Stamp]) -> bool:
    """Most are the very same objects, which is far quicker to see than that they are equal."""
    same = set(map(id, others))
    rest = {stamp for stamp in some if id(stamp) not in same}
    return not rest or rest <= set(others)


def _marks(world: World, but_movers: bool) -> set[tuple[object, ...]]:
    return {
        (at.hex, at.sextant, at.offset, at.name, at.kind, at.icon, at.sighting, at.lettering)
        for at in world.sites.values()
        if not (but_movers and at.sighting)
    }


def players_map(world: World, knowledge: Knowledge) -> PlayersMap:
    if world.settings.plan:
        return _players_plan(world, knowledge)
    sites, chart, sketched = _sites(knowledge), knowledge.chart, knowledge.only_sketched
    places, sketch = np.append(chart.keys, sketched), knowledge.sketch.get(sketched)
    column, row = world.grid.to_offset(*unpack(places))
    notes = list(lettered(knowledge.notes.values(), world.grid))
    marks: list[Site | Label] = [*sites, *notes]
    site_column, site_row = world.grid.to_offset(*to_arrays(mark.hex for mark in marks))
    area = Area(1, 1, 1, 1)
    if len(column) or marks:
        area = Area.around(np.append(column, site_column), np.append(row, site_row))
    grid = Grid.covering(world.grid, area)
    cells = (row - area.top) * grid.columns + (column - area.left)
    cells, sketched_cells = np.split(cells, [len(chart.keys)])
    levels = np.zeros(grid.shape, np.uint8)
    levels.put(cells, chart.values & LEVEL_MASK)

    looks = knowledge.drawn.get(chart.keys)
    values = {layer: looks.layer(layer) for layer in (*LAND_BITS, Layer.REALM)}
    values[Layer.TERRAIN], terrains = _terrains(knowledge, values[Layer.TERRAIN])
    regions: dict[int, Region] = {}
    for layer in REGION_LAYERS:
        values[layer], more = _regions(
            world.grid, knowledge, layer, values[layer], len(regions) + 1
        )
        regions |= more
    sketched_ids, sketched_terrains = _terrains(
        knowledge, layer_in(sketch.land, Layer.TERRAIN), _as_sketched
    )
    built = World(
        grid,
        numbered([*terrains, *sketched_terrains]),
        sites=numbered(sites),
        labels=numbered(sorted([*_anchored(knowledge, "labels"), *notes], key=Label.sort_key)),
        stamps=numbered(sorted(_anchored(knowledge, "stamps"), key=_stamp_order)),
        regions=regions,
        settings=MapSettings(
            **world.settings.model_dump(include={"style", "badges", "miles_per_hex"})
        ),
    )
    for layer, known in values.items():
        if (known != layer.blank).any():
            built.layers[layer].put(cells, known)
    built.layers[Layer.TERRAIN].put(sketched_cells, sketched_ids + len(terrains))
    built.pictures = {key: world.pictures[key] for key in built.pictures_in_use()}
    paths = knowledge.drawn.paths
    crossed = np.append(grid.indices(*unpack(paths.keys))[0], sketched_cells)
    all_paths = np.append(paths.values, sketch.paths)
    for kind in sorted(PathKind):
        if (edges := edges_in(all_paths, kind)).any():
            mask = built.paths.masks[Way(kind)] = np.zeros(grid.shape, np.uint8)
            mask.put(crossed, edges)
    if (digests := np.append(looks.strands, sketch.strands)).any():
        marked = np.append(cells, sketched_cells)[digests != 0]
        lay_strands(built, marked, digests[digests != 0], knowledge.pieces, knowledge.path_kinds)
    return PlayersMap(built, levels)


def _players_plan(world: World, knowledge: Knowledge) -> PlayersMap:
    """Its hexes are numbered from its own corner, which says nothing of the picture's."""
    opened, sites = knowledge.opened_part, _sites(knowledge)
    notes = list(lettered(knowledge.notes.values(), world.grid))
    labels = sorted(
        [*(seen.label for seen in knowledge.labels.values()), *notes], key=Label.sort_key
    )
    points = [point_of(world.grid, site) for site in sites]
    points += (point_of(world.grid, note) for note in notes)
    points += (opened.box[:2], opened.box[2:]) if opened else ()
    area = world.grid.area_of(*world.grid.hexes_at(*np.transpose(points or [(0, 0)]))).grown(1)
    numbering = Numbering(column_shift=1 - area.left, row_shift=1 - area.top)
    built = World(
        Grid.covering(world.grid, area).but(numbering=numbering),
        {},
        sites=numbered(sites),
        labels=numbered(labels),
        settings=MapSettings(plan=True, **world.settings.model_dump(include={"style", "square"})),
    )
    built.pictures = {key: world.pictures[key] for key in built.pictures_in_use()}
    return PlayersMap(built, np.zeros(built.grid.shape, np.uint8), opened)


def _stamp_order(at: Stamp) -> tuple[object, ...]:
    """Several times quicker than `sort_key`, for a map that has thousands."""
    look = at.art, at.picture or "", at.variant, at.size, at.angle, at.flipped, at.depth
    return *at.hex, at.offset, look


def _first_seen(ids: NDArray[Any]) -> list[int]:
    """Each id once, in order of first appearance."""
    runs = np.append(ids[:1], ids[1:][ids[1:] != ids[:-1]])
    first = np.full(int(runs.max(initial=0)) + 1, len(runs))
    np.minimum.at(first, runs, np.arange(len(runs)))
    order: list[int] = np.argsort(first)[: np.count_nonzero(first < len(runs))].tolist()
    return order


def _dealt(ids: NDArray[Any], new_ids: dict[int, int]) -> NDArray[Any]:
    """Those without a new id become 0."""
    table = np.zeros(int(ids.max(initial=0)) + 1, ids.dtype)
    table[list(new_ids)] = list(new_ids.values())
    return table.take(ids)


def _as_sketched(terrain: Terrain) -> Terrain:
    name = f"Sketched {terrain.name[:1].lower()}{terrain.name[1:]}"
    return terrain.but(name=name, height=0, art=None, sketched=True)


def _terrains(
    knowledge: Knowledge, ids: NDArray[Any], drawn: Callable[[Terrain], Terrain] = lambda at: at
) -> tuple[NDArray[Any], list[Terrain]]:
    """New ids, from 1, and the terrains in that order."""
    looks = {key: drawn(knowledge.terrains.get(key, BLANK)) for key in _first_seen(ids)}
    # Terrains that differ only in their secrets become one, or the border between them would show.
    merged = {look: number for number, look in enumerate(dict.fromkeys(looks.values()), 1)}
    return _dealt(ids, {key: merged[look] for key, look in looks.items()}), list(merged)


def _regions(
    layout: Layout, knowledge: Knowledge, layer: Layer, ids: NDArray[Any], first_id: int
) -> tuple[NDArray[Any], dict[int, Region]]:
    """Those that they have entered, by their own reckoning."""
    entered = set(ids[knowledge.chart.values & LEVEL_MASK >= Level.VISITED].tolist())
    seen = {
        key: Region(
            name=knowledge.regions[key],
            colour=knowledge.realm_colours.get(key),
            lettering=knowledge.region_lettering.get(key),
        )
        for key in _first_seen(ids)
        if key in entered and key in knowledge.regions
    }
    seen = {key: region for key, region in seen.items() if layer_of(region) is layer}
    dealt = _dealt(ids, {key: number for number, key in enumerate(seen, first_id)})
    named = (_name_on_chart(layout, knowledge, region) for region in seen.values())
    return dealt, dict(enumerate(named, first_id))


def _name_on_chart(layout: Layout, knowledge: Knowledge, region: Region) -> Region:
    """A placed name lies where they have drawn the land under it. Until then it is automatic.

    Its place, size and slant would tell how far the region reaches into the fog.
    """
    middle = name_hex(layout, region)
    if middle is None:
        return region

    def has_ground(error: Hex) -> bool:
        """Under its middle, and within a hex all along it, as it may overhang the map's rim."""
        q, r = hexes_under_name(layout, region)
        near_q, near_r = disc(1)
        drawn = knowledge.is_drawn(
            (q[:, None] + near_q).ravel(), (r[:, None] + near_r).ravel(), error
        )
        return bool(drawn.reshape(len(q), -1).any(axis=1).all())

    if knowledge.level(middle):
        truly = knowledge.is_drawn(*to_arrays([middle]), ORIGIN)[0]
        for place in [middle] if truly else knowledge.drawn_at(middle):
            if has_ground(error := place.minus(middle)):
                return name_shifted(layout, region, error)
    return name_unplaced(region)


def _sites(knowledge: Knowledge) -> list[Site]:
    sites = list(map(site_for_players, (*knowledge.found.values(), *knowledge.cues.values())))
    sites += (
        Site(hex=place, name=for_players(text), kind=UNKNOWN_KIND)
        for place, text in knowledge.rumours.items()
    )
    sites += map(_mark_of_mover, knowledge.movers.values())
    return sorted(sites, key=site_order)


@lru_cache(maxsize=1 << 10)
def _mark_of_mover(sighting: Sighting) -> Site:
    site = site_for_players(sighting)
    if sighting.in_sight:
        return site.but(sighting="in sight")
    return site.but(sighting="last seen", name=f"{site_title(site)}{LAST_SEEN}")


def site_order(site: Site) -> tuple[object, ...]:
    """By all that players can see of it, so that ids decide nothing."""
    pictures = site.icon or "", site.picture or ""
    return (
        site.hex,
        site.sextant or 0,
        site.offset,
        site.name,
        site.kind,
        site.player_text,
        pictures,
        site.sketched,
        site.lettering.sort_key() if site.lettering else "",
    )


@lru_cache(maxsize=1 << 14)
def site_for_players(finding: Finding) -> Site:
    site, names = finding.site, (words for _, words in finding.names)
    return Site(
        hex=finding.place,
        sextant=site.sextant,
        offset=site.offset,
        name=for_players(site.player_name) or site.name,
        kind=site.kind,
        icon=site.icon,
        player_text=for_players(site.player_text, names) if finding.reached else "",
        picture=site.picture if finding.reached else None,
        sketched=site.sketched,
        lettering=site.lettering,
    )


def _anchored(knowledge: Knowledge, name: str) -> list[Any]:
    """Labels or stamps. A lost party may have had no room on their map for the hex under one."""
    seen = list(getattr(knowledge, name).values())
    things, errors = [at.thing for at in seen], [at.error for at in seen]
    (q, r), (off_q, off_r) = to_arrays(thing.hex for thing in things), to_arrays(errors)
    drawn = knowledge.chart.get(pack(q + off_q, r + off_r)) >> LEVEL_BITS == pack(q, r)
    return [
        thing.but(hex=thing.hex.plus(error)) if any(error) else thing
        for thing, error, has_ground in zip(things, errors, drawn.tolist(), strict=True)
        if has_ground
    ]
