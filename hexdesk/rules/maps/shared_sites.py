"""A site is one thing on a map and on its detail maps, and so is each party's finding of it.

Each function takes the changes that a command or a step has made, and gives the edits that bring
the other maps into step. Apply each before taking the next. Only the maps concerned are read.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from hexdesk.grid.hexes import Hex, from_arrays
from hexdesk.rules.contents import Contents
from hexdesk.sight.knowledge import Finding, Knowledge, KnowledgeByMap
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.detail.sites import on_detail, on_parent
from hexdesk.world.maps import Detail, details_of, outermost
from hexdesk.world.store import HexStore
from hexdesk.world.things import Site
from hexdesk.world.world import World

_FINDINGS = ("found", "cues", "gone")
StoreOfMap = Callable[[int], HexStore[int, Any]]


def sites_in_step(contents: Contents, changes: Sequence[Change]) -> Iterator[Edit]:
    """A site that is deleted also stops leading anywhere."""
    for change in reversed(changes):  # of two maps that were both edited, the later wins
        if change.topic is Topic.SITES and change.map and change.map in contents.maps:
            yield from _spread(contents, lambda at: contents.worlds[at].sites, change.map, change)
            for key in contents.joins.keys() & change.keys:
                if key not in contents.worlds[outermost(contents.maps, change.map)].sites:
                    yield contents.unjoin(key)


def findings_in_step(contents: Contents, changes: Sequence[Change]) -> Iterator[Edit]:
    written = [change for change in changes if change.topic is Topic.FINDINGS and change.keys]
    if written and any(entry.detail for entry in contents.maps.values()):
        owners = {
            id(getattr(knowledge, name)): (partial(_findings, record, name), map_id)
            for record in _records(contents)
            for map_id, knowledge in record.as_held().items()
            if isinstance(knowledge, Knowledge) and map_id in contents.maps
            for name in _FINDINGS
        }
        for change in reversed(written):
            if owner := owners.get(id(change.store)):
                yield from _spread(contents, *owner, change)


def findings_for_new_detail(contents: Contents, parent: int, map_id: int) -> Iterator[Edit]:
    """What each party has found in the hexes that a new detail map refines."""
    for record in _records(contents):
        for name in _FINDINGS if parent in record else ():
            store_of = partial(_findings, record, name)
            yield store_of(map_id).put_many(
                _copies(contents, store_of, parent, map_id, list(store_of(parent)))
            )


def _records(contents: Contents) -> Iterator[KnowledgeByMap]:
    return (at for play in contents.parties.values() for at in play.knowledge_by_record.values())


def _findings(record: KnowledgeByMap, name: str, map_id: int) -> HexStore[int, Finding]:
    store: HexStore[int, Finding] = getattr(record.of(map_id), name)
    return store


def _spread(
    contents: Contents, store_of: StoreOfMap, source: int, change: Change
) -> Iterator[Edit]:
    if not (contents.maps[source].detail or details_of(contents.maps, source)) or not change.hexes:
        return
    waiting = [(source, source, change.keys, set(from_arrays(*change.hexes)))]
    for map_id, came_from, keys, hexes in waiting:
        for other in _concerned(contents, map_id, hexes):
            if other != came_from and (items := _copies(contents, store_of, map_id, other, keys)):
                store = store_of(other)
                touched = filter(None, (*map(store.get, items), *items.values()))
                waiting.append((other, map_id, tuple(items), {_site(at).hex for at in touched}))
                yield store.put_many(items)


def _concerned(contents: Contents, map_id: int, hexes: Collection[Hex]) -> Iterator[int]:
    entry = contents.maps[map_id]
    if entry.detail and entry.parent:
        yield entry.parent
    details = details_of(contents.maps, map_id).items()
    yield from (key for key, detail in details if not detail.refined.isdisjoint(hexes))


def _site(item: Site | Finding) -> Site:
    return item if isinstance(item, Site) else item.site


def _copies(
    contents: Contents, store_of: StoreOfMap, source: int, target: int, keys: Iterable[int]
) -> dict[int, Any]:
    """What the target should have under these keys, where it differs. None removes."""
    outwards = contents.maps[source].parent == target
    detail = contents.maps[source if outwards else target].detail
    assert detail is not None
    originals, copies, differing = store_of(source), store_of(target), {}
    for key in keys:
        item, old = originals.get(key), copies.get(key)
        if item and outwards:
            item = _outwards(item, detail)
        elif item:
            item = _inwards(key, item, old, detail, contents.worlds[target])
        if item != old:
            differing[key] = item
    return differing


def _outwards(item: Site | Finding, detail: Detail) -> Site | Finding:
    if isinstance(item, Site):
        return on_parent(item, detail)
    error = detail.error_on_parent(item.site.hex, item.error)
    return item.model_copy(update={"site": on_parent(item.site, detail), "error": error})


def _inwards(
    key: int, item: Site | Finding, old: Any, detail: Detail, world: World
) -> Site | Finding | None:
    # A sketch is no more exact about a true site than about a false one.
    true = None if _site(item).sketched else world.sites.get(key)
    site = on_detail(_site(item), detail, world, old and _site(old), true)
    if site is None or isinstance(item, Site):
        return site
    agrees = old and detail.error_on_parent(site.hex, old.error) == item.error
    error = old.error if agrees else detail.parts.centre(item.error)
    return item.model_copy(update={"site": site, "error": error})
