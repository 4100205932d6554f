"""A hex, label, stamp, path or region is as secret on a detail map as on its parent.

A detail map keeps no note of what it copied, so a copy is known by its likeness and its place.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from hexdesk.grid.hexes import Hex, Ints, to_arrays
from hexdesk.rules.contents import Contents
from hexdesk.sight.hextable import pack
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.detail.generate import small_hex
from hexdesk.world.groups import Grouped
from hexdesk.world.maps import Detail, details_of
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, Path, Region
from hexdesk.world.world import Layer, World

Thing = Label | Stamp | Path | Region
_Places = set[object]
_Index = dict[tuple[object, object], list[_Places]]  # by likeness and place
_STORES = {
    Topic.LABELS: "labels",
    Topic.STAMPS: "stamps",
    Topic.PATHS: "paths",
    Topic.REGIONS: "regions",
}


def secrets_in_step(contents: Contents, changes: Sequence[Change]) -> Iterator[Edit]:
    """Apply each edit before taking the next. Only the maps concerned are read."""
    for change in changes:
        if (
            change.layer is Layer.GM_ONLY
            and change.hexes
            and change.map
            and change.map in contents.maps
        ):
            yield from _hide_small_hexes(contents, change.map, *change.hexes)
    before: dict[tuple[int, str], dict[int, Any]] = {}
    for change in reversed(changes):
        if change.topic in _STORES and change.map and change.map in contents.maps:
            before.setdefault((change.map, _STORES[change.topic]), {}).update(change.replaced or {})
    for (map_id, name), olds in before.items():
        store = contents.worlds[map_id].stores[name]
        pairs = ((old, store.get(key)) for key, old in olds.items() if old)
        # With its old likeness, since one form can rename a thing and make it GM-only.
        turned = [
            old.but(gm_only=new.gm_only) for old, new in pairs if new and new.gm_only != old.gm_only
        ]
        yield from _spread(contents, name, turned, map_id, map_id)


def _hide_small_hexes(contents: Contents, map_id: int, q: Ints, r: Ints) -> Iterator[Edit]:
    """Unticking does not follow, since a small hex may be a secret of its own."""
    secret = contents.worlds[map_id].values(Layer.GM_ONLY, q, r) != 0
    ticked = pack(q[secret], r[secret])
    for target, detail in details_of(contents.maps, map_id).items():
        small_q, small_r = map(np.ravel, detail.parts.covering(*to_arrays(detail.hexes)))
        if (within := np.isin(pack(*detail.parts.parents(small_q, small_r)), ticked)).any():
            world, small = contents.worlds[target], (small_q[within], small_r[within])
            yield world.set_cells(Layer.GM_ONLY, np.unique(world.grid.indices_inside(*small)), 1)
            yield from _hide_small_hexes(contents, target, *small)


def _spread(
    contents: Contents, name: str, turned: list[Thing], source: int, came_from: int
) -> Iterator[Edit]:
    entry, links = contents.maps[source], details_of(contents.maps, source)
    if entry.detail and entry.parent:
        links[entry.parent] = entry.detail
    for target, detail in links.items():
        outwards = target == entry.parent
        near = [thing for thing in turned if outwards or _lies_in(thing, detail)]
        if target != came_from and near:
            here, there = contents.worlds[source], contents.worlds[target]
            copies = _copies(name, near, here, there, detail, outwards=outwards)
            yield there.stores[name].put_many(copies)
            yield from _spread(contents, name, list(copies.values()), target, source)


def _copies(
    name: str, turned: list[Thing], here: World, there: World, detail: Detail, *, outwards: bool
) -> dict[int, Thing]:
    """Those that must change. One that may be the copy of a secret is never made public."""
    outer, inner = (
        partial(_outer_places, there if outwards else here, detail),
        partial(_inner_places, detail),
    )
    places_here, places_there = (inner, outer) if outwards else (outer, inner)

    def index(things: Iterable[Thing]) -> _Index:
        found: _Index = {}
        for thing in things:
            for place in (places := places_here(thing)):
                found.setdefault((_likeness(thing), place), []).append(places)
        return found

    def is_among(copy: Thing, originals: _Index) -> bool:
        own, likeness = places_there(copy), _likeness(copy)
        touching = (other for place in own for other in originals.get((likeness, place), ()))
        return any(other <= own if outwards else own <= other for other in touching)

    originals = here.stores[name] if outwards else _in_area(here, name, detail)
    secret = index(thing for thing in originals.values() if thing.gm_only)
    hidden = index(thing for thing in turned if thing.gm_only)
    shown = index(thing for thing in turned if not thing.gm_only)
    copies = {}
    for key, copy in (_in_area(there, name, detail) if outwards else there.stores[name]).items():
        if not copy.gm_only and is_among(copy, hidden):
            copies[key] = copy.but(gm_only=True)
        elif copy.gm_only and is_among(copy, shown) and not is_among(copy, secret):
            group = there.groups.get(copy.group) if isinstance(copy, Grouped) else None
            if not (group and group.gm_only):
                copies[key] = copy.but(gm_only=False)
    return copies


def _in_area(parent: World, name: str, detail: Detail) -> Any:
    store: Any = parent.stores[name]
    return store if name == "regions" else store.among(*to_arrays(detail.hexes))


def _lies_in(thing: Thing, detail: Detail) -> bool:
    """For a thing of the parent. A detail map has all of its regions."""
    if isinstance(thing, Region):
        return True
    return not detail.refined.isdisjoint(thing.hexes if isinstance(thing, Path) else [thing.hex])


def _likeness(thing: Thing) -> object:
    if isinstance(thing, Label):
        return thing.text
    if isinstance(thing, Stamp):
        return thing.art, thing.picture, thing.variant
    if isinstance(thing, Path):
        return thing.kind_name, thing.name
    return thing.kind, thing.name.casefold()


def _outer_places(parent: World, detail: Detail, thing: Thing) -> _Places:
    """Of the parent: the sides that a path crosses, or the hexes in which a copy may lie."""
    if isinstance(thing, Region):
        return {None}
    if isinstance(thing, Path):
        return _sides(thing.hexes)
    return {thing.hex, detail.parts.parent(small_hex(parent, thing, detail.refined, detail.parts))}


def _inner_places(detail: Detail, thing: Thing) -> _Places:
    """For a thing of the detail map. A copy's are all among those of its original."""
    if isinstance(thing, Region):
        return {None}
    if isinstance(thing, Path):
        return _sides(list(map(detail.parts.parent, thing.hexes)))
    return {detail.parts.parent(thing.hex)}


def _sides(hexes: Sequence[Hex]) -> _Places:
    return {frozenset(pair) for pair in pairwise(hexes) if pair[0] != pair[1]}
