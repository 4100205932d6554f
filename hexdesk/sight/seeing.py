"""Copying from the world into what the party knows. Apply each edit before taking the next.

What a lost party has drawn with another error stays as it is
until a fix, or the change would tell the players where they really are.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from hexdesk.grid.hexes import ORIGIN, Hex, Ints, to_arrays
from hexdesk.sight.appearance import Looks, cue_mark, layer_in, site_as_seen, terrain_as_seen
from hexdesk.sight.hextable import pack
from hexdesk.sight.knowledge import (
    ANCHORED,
    LEVEL_BITS,
    LEVEL_MASK,
    Finding,
    Knowledge,
    Seen,
    as_seen,
    minute_of,
)
from hexdesk.sight.level import Level
from hexdesk.sight.strands import strands_in_sight
from hexdesk.world.changes import Edit
from hexdesk.world.store import HexStore
from hexdesk.world.things import Site
from hexdesk.world.world import Layer, World


class Standpoint(NamedTuple):
    """How far out the party's reckoning is as it sees something, and when that is."""

    error: Hex = ORIGIN
    moment: float = 0


def see_hexes(
    world: World, knowledge: Knowledge, q: Ints, r: Ints, level: Level, standpoint: Standpoint
) -> Iterator[Edit]:
    """Learn hexes as they are now, and draw them where their map has no other ground."""
    order = pack(q, r).argsort()  # tables are far quicker to search and to set in order
    q, r, error = q[order], r[order], standpoint.error
    keys, places = pack(q, r), pack(q + error.q, r + error.r)
    looks = Looks.of(world, q, r)
    yield knowledge.known.set(keys, _raised(knowledge.known.get(keys), level))
    yield from knowledge.seen.set(keys, looks)
    yield knowledge.seen_at.set(keys, minute_of(standpoint.moment))
    old = knowledge.chart.get(places)
    new = _raised(np.where(old != 0, old, keys << LEVEL_BITS), level)
    yield knowledge.chart.set(places, new)
    theirs = new >> LEVEL_BITS == keys
    yield from knowledge.drawn.set(places[theirs], looks.where(theirs))
    yield from learn_names(world, knowledge, looks)
    if level >= Level.VISITED:
        yield from learn_regions(world, knowledge, looks.where(theirs).regions())
    for name in ANCHORED:
        yield _see_anchored(getattr(world, name), knowledge, name, q, r, error)


def _raised(entries: Ints, level: Level) -> Ints:
    raised: Ints = entries & ~LEVEL_MASK | np.maximum(entries & LEVEL_MASK, level)
    return raised


def _ids(looks: Looks, layer: Layer) -> list[int]:
    return [key for key in np.flatnonzero(np.bincount(layer_in(looks.land, layer))).tolist() if key]


def learn_regions(world: World, knowledge: Knowledge, keys: Iterable[int]) -> Iterator[Edit]:
    regions = {key: world.regions[key] for key in sorted(keys)}
    yield knowledge.regions.put_many({key: at.name for key, at in regions.items()})
    yield knowledge.realm_colours.put_many({key: at.colour for key, at in regions.items()})
    yield knowledge.region_lettering.put_many({key: at.lettering for key, at in regions.items()})


def learn_names(world: World, knowledge: Knowledge, looks: Looks) -> Iterator[Edit]:
    """Copy the terrains, strands and regions of these hexes. Only a visit renames a region."""
    terrains = {key: terrain_as_seen(world.terrains[key]) for key in _ids(looks, Layer.TERRAIN)}
    yield knowledge.terrains.put_many(terrains)
    if digests := np.unique(looks.strands[looks.strands != 0]).tolist():
        in_sight = strands_in_sight(world.paths.strands)
        pieces = {digest: in_sight.pieces[digest] for digest in digests}
        ids = {at.kind for each in pieces.values() for at in each if isinstance(at.kind, int)}
        yield knowledge.pieces.put_many(pieces)
        yield knowledge.path_kinds.put_many({key: in_sight.kinds[key] for key in sorted(ids)})
    yield from learn_regions(world, knowledge, looks.regions() - knowledge.regions.keys())


def _see_anchored(
    things: HexStore[int, Any], knowledge: Knowledge, name: str, q: Ints, r: Ints, error: Hex
) -> Edit:
    known: HexStore[int, Seen] = getattr(knowledge, name)

    def stays(key: int) -> bool:
        old = known.get(key)
        if old is None or old.error == error:
            return False
        return bool(knowledge.is_drawn(*to_arrays([old.thing.hex]), old.error)[0])

    seen: dict[int, Seen | None] = dict.fromkeys(known.among(q, r))
    for key, thing in things.among(q, r).items():
        if not thing.gm_only:
            seen[key] = as_seen(thing, error)
    return known.put_many({key: new for key, new in seen.items() if not stays(key)})


def see_sites(
    knowledge: Knowledge,
    sites: Mapping[int, Site],
    standpoint: Standpoint,
    *,
    reached: bool = False,
) -> Iterator[Edit]:
    """Learn sites as they are now. One that has moved leaves its old place on their map."""
    findings, error, seen_at = {}, standpoint.error, minute_of(standpoint.moment)
    for key, site in sites.items():
        old = knowledge.found[key] if knowledge.knows(key, site) else None
        if old is None or old.error == error:
            has_text = reached or (old is not None and old.reached)
            findings[key] = Finding(
                site=site_as_seen(site),
                error=error,
                reached=has_text,
                seen_at=seen_at,
                names=old.names if old else (),
            )
    yield knowledge.found.put_many(findings)
    yield knowledge.settle_cues()


def see_gone(
    knowledge: Knowledge, store: HexStore[int, Finding], keys: Iterable[int], standpoint: Standpoint
) -> Iterator[Edit]:
    """Strike sites off their map. `store` is their `found` or their `cues`."""
    seen_at = minute_of(standpoint.moment)
    gone = {key: Finding(site=cue_mark(store[key].site), seen_at=seen_at) for key in keys}
    yield store.remove_many(gone)
    yield knowledge.gone.put_many(gone)
