"""Where the players' map is behind the world, and telling them of it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from hexdesk.grid.hexes import ORIGIN, Hex, Ints, to_arrays
from hexdesk.sight.appearance import Looks, site_as_seen
from hexdesk.sight.hextable import pack, unpack
from hexdesk.sight.knowledge import (
    ANCHORED,
    LEVEL_BITS,
    LEVEL_MASK,
    Knowledge,
    Seen,
    as_seen,
    is_as_seen,
    minute_of,
)
from hexdesk.sight.level import Level
from hexdesk.sight.seeing import learn_names, learn_regions
from hexdesk.world.changes import Edit
from hexdesk.world.plans import point_of
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label
from hexdesk.world.world import World, layer_of

NO_HEXES: Ints = np.empty(0, np.int64)


class Outdated(NamedTuple):
    """Things that have changed since the party saw them, which a sketch's never are.

    Ids map to the true hexes to mark.
    """

    ground: Ints = NO_HEXES  # packed hexes
    sites: Mapping[int, Hex] = {}
    labels: Mapping[int, Hex] = {}
    regions: Mapping[int, Ints] = {}
    stamps: Mapping[int, Hex] = {}

    def __bool__(self) -> bool:
        return bool(len(self.ground) or self.sites or self.labels or self.regions or self.stamps)

    @classmethod
    def of(cls, world: World, knowledge: Knowledge, ground: Ints | None = None) -> "Outdated":
        """Everything. A caller that has kept the outdated `ground` up to date can give it."""
        if ground is None:
            ground = outdated_ground(world, knowledge, knowledge.seen.land.keys)
        labels, stamps = (_anchored(world, knowledge, name) for name in ANCHORED)
        return cls(ground, _sites(world, knowledge), labels, _regions(world, knowledge), stamps)

    def hexes(self) -> Ints:
        """Packed, in order."""
        things = pack(
            *to_arrays([*self.sites.values(), *self.labels.values(), *self.stamps.values()])
        )
        return np.unique(np.concatenate([self.ground, things, *self.regions.values()]))

    def each_at(self, place: Hex) -> Iterator["Outdated"]:
        """The changes in one hex, one by one."""
        key, none = pack(*to_arrays([place])), Outdated()
        if key[0] in self.ground:
            yield none._replace(ground=key)
        yield from (none._replace(sites={at: place}) for at in _keys_of(self.sites, place))
        yield from (none._replace(labels={at: place}) for at in _keys_of(self.labels, place))
        if stamps := _keys_of(self.stamps, place):  # as one, since they have no names
            yield none._replace(stamps=dict.fromkeys(stamps, place))
        regions = (at for at, hexes in self.regions.items() if key[0] in hexes)
        yield from (none._replace(regions={at: key}) for at in regions)


def _keys_of(things: Mapping[int, Hex], place: Hex) -> Iterable[int]:
    return sorted(key for key, at in things.items() if at == place)


def outdated_ground(world: World, knowledge: Knowledge, keys: Ints) -> Ints:
    """Those of these packed hexes that the party has seen, and that look different now."""
    keys = keys[knowledge.seen.land.get(keys) != 0]
    then, now = knowledge.seen.get(keys), Looks.of(world, *unpack(keys))
    differing: Ints = keys[~then.same_as(now)]
    return differing


def _sites(world: World, knowledge: Knowledge) -> dict[int, Hex]:
    return {
        key: finding.site.hex
        for key, finding in knowledge.found.items()
        if not finding.site.sketched
        and (key not in world.sites or site_as_seen(world.sites[key]) != finding.site)
    }


def _anchored(world: World, knowledge: Knowledge, name: str) -> dict[int, Hex]:
    things, seen = getattr(world, name), knowledge.stores[name]
    anchors = to_arrays(things.by_hex)
    known = knowledge.levels(*anchors) > 0
    due = things.among(anchors[0][known], anchors[1][known])
    new = {key: at.hex for key, at in due.items() if not at.gm_only and key not in seen}
    return new | {
        key: at.thing.hex for key, at in seen.items() if not is_as_seen(things.get(key), at)
    }


def _regions(world: World, knowledge: Knowledge) -> dict[int, Ints]:
    """Those whose name, colour or lettering differs, with the hexes of them that were visited.

    For its lettering alone, one hex stands for them all.
    """
    changed = {
        key: layer_of(at)
        for key, name in knowledge.regions.items()
        if (at := world.regions.get(key))
        and (at.name, at.colour, at.lettering)
        != (name, knowledge.realm_colours.get(key), knowledge.region_lettering.get(key))
    }
    if not changed:
        return {}
    chart = knowledge.chart.values  # a lost party has the names of those it believes it entered
    believed = chart[chart & LEVEL_MASK >= Level.VISITED] >> LEVEL_BITS
    visited = np.union1d(_visited(knowledge)[0], believed)
    looks = knowledge.seen.get(visited)
    ids = {layer: looks.layer(layer) for layer in set(changed.values())}
    marks = {key: visited[ids[at] == key] for key, at in changed.items() if key in ids[at]}
    for key, hexes in marks.items():
        at = world.regions[key]
        if (at.name, at.colour) == (knowledge.regions[key], knowledge.realm_colours.get(key)):
            marks[key] = hexes[[len(hexes) // 2]]
    return marks


def _visited(knowledge: Knowledge) -> tuple[Ints, Looks]:
    """Packed hexes, and how they looked."""
    visited = knowledge.known.keys[knowledge.known.values & LEVEL_MASK >= Level.VISITED]
    return visited, knowledge.seen.get(visited)


def tell(
    world: World, knowledge: Knowledge, changes: Outdated, moment: float = 0
) -> Iterator[Edit]:
    """Bring these things up to date, wherever they are drawn. It uncovers no new ground."""
    keys = changes.ground[knowledge.known.get(changes.ground) & LEVEL_MASK > 0]
    looks = Looks.of(world, *unpack(keys))
    yield from learn_regions(world, knowledge, looks.regions() - _visited(knowledge)[1].regions())
    yield from knowledge.seen.set(keys, looks)
    yield knowledge.seen_at.set(keys, minute_of(moment))
    yield from learn_names(world, knowledge, looks)
    sources = knowledge.chart.values >> LEVEL_BITS
    told = np.isin(sources, keys)
    yield from knowledge.drawn.set(knowledge.chart.keys[told], knowledge.seen.get(sources[told]))
    yield knowledge.found.put_many(
        {
            key: finding.but(site=site_as_seen(site), seen_at=minute_of(moment))
            if (site := world.sites.get(key))
            else None
            for key in changes.sites
            if (finding := knowledge.found.get(key)) and not finding.site.sketched
        }
    )
    for name in ANCHORED:
        things, outdated = world.stores[name], getattr(changes, name)
        yield knowledge.stores[name].put_many(
            {key: _told(world, knowledge, things.get(key)) for key in outdated}
        )
    yield from learn_regions(world, knowledge, changes.regions.keys() & knowledge.regions.keys())


def _told(world: World, knowledge: Knowledge, thing: Label | Stamp | None) -> Seen | None:
    if thing is None or thing.gm_only:
        return None
    if world.settings.plan:
        in_view = knowledge.opened_part.contains(point_of(world.grid, thing))
        return as_seen(thing) if in_view else None
    if not knowledge.level(thing.hex):
        return None
    if knowledge.is_drawn(*to_arrays([thing.hex]), ORIGIN)[0]:
        return as_seen(thing)
    place = max(knowledge.drawn_at(thing.hex), default=thing.hex)
    return as_seen(thing, place.minus(thing.hex))
