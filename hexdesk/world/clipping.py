"""Copying, pasting, moving and clearing all that lies in a set of hexes.

Each edit is to be applied before the next is taken.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, compress, count, repeat
from typing import Any, TypeVar
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.markdown.pictures import picture_keys
from hexdesk.grid.hexes import Bools, Hex, Ints, from_arrays, to_arrays
from hexdesk.world.changes import Edit
from hexdesk.world.courses import lay_paths, shifted_onto, stretches
from hexdesk.world.edges import EDGE_LAYERS, set_edge_masks
from hexdesk.world.names import name_hex, name_shifted, name_unplaced
from hexdesk.world.path_kinds import adopted
from hexdesk.world.shapes import Shape, cells_mask
from hexdesk.world.stamps import Stamp
from hexdesk.world.store import Store
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import HexKey, Label, Path, Region, Site, Terrain, checked_tags
from hexdesk.world.world import REGION_LAYERS, UNPAINTED, Layer, World

Placed = TypeVar("Placed", Site, Label, Stamp)
Named = TypeVar("Named", Terrain, Region)

_FEW_HEXES = 10_000  # past this, it is as quick to try every path


@dataclass(frozen=True)
class Clipping:
    """Owes nothing to the map that it came from. Axial coordinates keep its shape anywhere."""

    q: Ints
    r: Ints
    layers: dict[Layer, NDArray[Any]]  # one value for each hex
    terrains: dict[int, Terrain]
    regions: dict[int, Region]
    sites: dict[int, Site]
    labels: dict[int, Label]
    stamps: dict[int, Stamp]
    key: dict[Hex, HexKey]
    paths: list[Path]
    pictures: dict[str, bytes]
    tables: dict[str, RandomTable]
    source: "ref[World]"  # only to know that map again


def copy_area(world: World, mask: Bools) -> Clipping:
    shape = Shape(world.grid, mask)
    layers = {layer: world.layers[layer][mask] for layer in Layer}
    terrains = _in_use(world.terrains, layers[Layer.TERRAIN])
    regions = _in_use(world.regions, np.concatenate([layers[at] for at in REGION_LAYERS]))
    key = {place: world.key[place] for place in _keyed_within(world, shape)}
    sites, stamps = _within(world.sites, shape), world.editable(_within(world.stamps, shape))
    pictures = {name for site in sites.values() for name in (site.icon, site.picture)}
    pictures.update(picture_keys([*sites.values(), *key.values(), *regions.values()]))
    pictures.update(name for at in terrains.values() if at.art for name in at.art.pictures)
    pictures.update(stamp.picture for stamp in stamps.values())
    stocked: list[Terrain | Region | HexKey] = [*terrains.values(), *regions.values()]
    stocked += key.values()
    return Clipping(
        *shape.hexes(),
        layers=layers,
        terrains=terrains,
        regions=regions,
        sites=sites,
        labels=world.editable(_within(world.labels, shape)),
        stamps=stamps,
        key=key,
        paths=[
            path if course is path.hexes else path.model_copy(update={"hexes": course})
            for _, path, held in _paths_through(world, shape)
            for course in ([path.hexes] if all(held) else stretches(path.hexes, held))
        ],
        pictures={name: data for name, data in world.pictures.items() if name in pictures},
        tables=_tables(world, [name for at in stocked for name in at.stocking.tables.values()]),
        source=ref(world),
    )


def clear_area(world: World, mask: Bools) -> Iterator[Edit]:
    shape = Shape(world.grid, mask)
    yield world.sites.remove_many(_within(world.sites, shape))
    yield world.labels.remove_many(world.editable(_within(world.labels, shape)))
    yield world.stamps.remove_many(world.editable(_within(world.stamps, shape)))
    yield from _clear_land(world, shape)


def paste(world: World, clipping: Clipping, offset: Hex) -> Iterator[Edit]:
    """The ground is replaced, except under unpainted hexes. What the GM keyed there stays."""
    if clipping.source() is not world:
        clipping = _ungrouped(clipping)
    for data in clipping.pictures.values():
        world.add_picture(data)
    for name, table in clipping.tables.items():
        if name not in world.tables:
            yield world.tables.put(name, table)
    sites, first_new = _moved(world, clipping.sites, offset), world.regions.next_id()
    site_ids = dict(zip(sites, count(world.sites.next_id())))
    yield from _paste_land(world, clipping, offset)
    yield world.sites.add_many(sites.values())
    for key in range(first_new, world.regions.next_id()):
        region = world.regions[key]
        region = region.but(capital=site_ids.get(region.capital or 0))
        named = _holds_name(world, clipping, region)
        region = name_shifted(world.grid, region, offset) if named else name_unplaced(region)
        yield world.regions.put(key, region)
    yield world.labels.add_many(_moved(world, clipping.labels, offset).values())
    yield world.add_stamps(_moved(world, clipping.stamps, offset).values())


def move_area(world: World, mask: Bools, offset: Hex) -> Iterator[Edit]:
    """Sites, labels and stamps keep their ids. What goes over the map's edge is lost."""
    clipping = copy_area(world, mask)
    yield from _clear_land(world, Shape(world.grid, mask))
    yield from _paste_land(world, clipping, offset)
    sites, labels = _moved(world, clipping.sites, offset), _moved(world, clipping.labels, offset)
    yield world.sites.remove_many(clipping.sites.keys() - sites.keys())
    yield world.sites.put_many(sites)
    yield world.labels.put_many({key: labels.get(key) for key in clipping.labels})
    stamps = _moved(world, clipping.stamps, offset)
    yield world.stamps.put_many({key: stamps.get(key) for key in clipping.stamps})
    named = {key: at for key, at in clipping.regions.items() if _holds_name(world, clipping, at)}
    yield world.regions.put_many(
        {k: name_shifted(world.grid, at, offset) for k, at in named.items()}
    )


def _holds_name(world: World, clipping: Clipping, region: Region) -> bool:
    """Whether the GM has placed a region's name on a hex of the clipping."""
    place = name_hex(world.grid, region)
    return place is not None and bool(((clipping.q == place.q) & (clipping.r == place.r)).any())


def written_past_edge(world: World, clipping: Clipping, offset: Hex) -> Hex | None:
    """A hex of the clipping with a site, label, stamp, note or whole path that misses the map."""
    written = [site.hex for site in clipping.sites.values()]
    written += [label.hex for label in clipping.labels.values()]
    written += [stamp.hex for stamp in clipping.stamps.values()]
    written += clipping.key
    missing = (place for place in written if not world.grid.contains(place.plus(offset)))
    courses = zip(clipping.paths, shifted_onto(world.grid, clipping.paths, offset), strict=True)
    return next(chain(missing, (path.hexes[1] for path, left in courses if not left)), None)


def unlike_namesakes(world: World, clipping: Clipping) -> list[str]:
    """The terrains, regions and tables for which a paste takes the map's own, which differ."""
    if clipping.source() is world:
        return []

    def unlike(store: Store[int, Named], things: dict[int, Named]) -> list[str]:
        pairs = ((things[key], store[at]) for key, at in _matches(store, things).items())
        return [own.name for theirs, own in pairs if theirs.but(name=own.name) != own]

    tables = [at.name for name, at in clipping.tables.items() if world.tables.get(name, at) != at]
    terrains = unlike(world.terrains, clipping.terrains)
    return terrains + unlike(world.regions, clipping.regions) + tables


def _ungrouped(clipping: Clipping) -> Clipping:
    """Groups belong to one map."""
    return replace(
        clipping,
        labels={key: at.ungrouped() for key, at in clipping.labels.items()},
        stamps={key: at.ungrouped() for key, at in clipping.stamps.items()},
        paths=[path.ungrouped() for path in clipping.paths],
    )


def _clear_land(world: World, shape: Shape) -> Iterator[Edit]:
    for layer in Layer:
        cells = np.flatnonzero(shape.mask & (world.layers[layer] != layer.blank))
        yield from _set_layer(world, layer, cells, np.full(len(cells), layer.blank, layer.dtype))
    yield world.key.remove_many(_keyed_within(world, shape))
    remains = (
        (key, path, [] if all(held) else stretches(path.hexes, (not at for at in held)))
        for key, path, held in _paths_through(world, shape)
    )
    yield lay_paths(world, remains)


def _paste_land(world: World, clipping: Clipping, offset: Hex) -> Iterator[Edit]:
    cells, inside = world.grid.indices(clipping.q + offset.q, clipping.r + offset.r)
    cells = cells[inside].astype(np.int64)
    layers = {layer: values[inside] for layer, values in clipping.layers.items()}
    painted = layers[Layer.TERRAIN] != UNPAINTED
    yield from _adopt(world.terrains, clipping.terrains, layers[Layer.TERRAIN])
    for layer in REGION_LAYERS:
        yield from _adopt(world.regions, _regions_for(world, clipping), layers[layer])
    layers[Layer.GM_ONLY] |= _hiding_something(world).take(cells)
    for layer, values in layers.items():
        lands = values != layer.blank
        lands |= painted & (world.layers[layer].take(cells) != layer.blank)
        yield from _set_layer(world, layer, cells[lands], values[lands])
    for place, key in clipping.key.items():
        if world.grid.contains(target := place.plus(offset)):
            yield world.set_key(target, _joined(world.key_at(target), key))
    paths = adopted(world, clipping.paths)
    yield lay_paths(world, zip(repeat(None), paths, shifted_onto(world.grid, paths, offset)))


def _regions_for(world: World, clipping: Clipping) -> dict[int, Region]:
    """On their own map, they are as the GM has changed them since: perhaps GM-only."""
    own = world.regions if clipping.source() is world else {}
    return {key: own.get(key, region) for key, region in clipping.regions.items()}


def _hiding_something(world: World) -> NDArray[Any]:
    """GM_ONLY, only where it covers something that outlasts a paste."""
    secret = world.layers[Layer.GM_ONLY]
    if not secret.any():
        return secret
    things: list[Site | Label | Stamp] = [*world.sites.values(), *world.labels.values()]
    things += world.stamps.values()
    held = cells_mask(world.grid, world.grid.indices_inside(*to_arrays(at.hex for at in things)))
    for edges in world.paths.masks.values():
        held |= edges != 0
    hiding: NDArray[Any] = secret * held
    return hiding


def _set_layer(world: World, layer: Layer, cells: Ints, values: NDArray[Any]) -> Iterable[Edit]:
    if layer in EDGE_LAYERS:
        return set_edge_masks(world, layer, cells, values)
    return [world.set_cells(layer, cells, values)]


def _adopt(store: Store[int, Named], used: dict[int, Named], ids: NDArray[Any]) -> Iterator[Edit]:
    """Turn `ids` into the store's own, in place, adding the things that it has no match for."""
    translated = np.zeros(int(ids.max(initial=0)) + 1, ids.dtype)
    present = _in_use(used, ids)
    matches = _matches(store, present)
    for key, thing in present.items():
        translated[key] = match = matches.get(key) or store.next_id()
        if key not in matches:
            yield store.put(match, thing)
    ids[:] = translated.take(ids)


def _matches(store: Store[int, Named], things: dict[int, Named]) -> dict[int, int]:
    """The store's own id for each thing that it has under that name, and no more or less secret."""

    def identity(thing: Named) -> tuple[str, object]:
        return thing.name.casefold(), isinstance(thing, Region) and (thing.gm_only, thing.kind)

    namesakes: dict[tuple[str, object], list[int]] = {}
    for at, thing in store.ordered().items():
        namesakes.setdefault(identity(thing), []).append(at)
    return {
        key: max(ats, key=lambda at: (store[at] == thing, at == key))
        for key, thing in things.items()
        if (ats := namesakes.get(identity(thing)))
    }


def _moved(world: World, things: dict[int, Placed], offset: Hex) -> dict[int, Placed]:
    """Only those that land on the map."""
    q, r = to_arrays(thing.hex for thing in things.values())
    q, r = q + offset.q, r + offset.r
    landed = compress(zip(things, from_arrays(q, r), strict=True), world.grid.indices(q, r)[1])
    return {key: things[key].model_copy(update={"hex": place}) for key, place in landed}


def _joined(there: HexKey, pasted: HexKey) -> HexKey:
    notes = "\n\n".join(dict.fromkeys(filter(None, (there.notes, pasted.notes))))
    stocked = pasted.stocking != HexKey().stocking
    tags = checked_tags((*there.tags, *pasted.tags))
    return HexKey(notes=notes, stocking=(pasted if stocked else there).stocking, tags=tags)


def _in_use(things: Mapping[int, Named], ids: NDArray[Any]) -> dict[int, Named]:
    present = np.flatnonzero(np.bincount(ids)).tolist()
    return {key: things[key] for key in present if key in things}


def _within(store: Store[int, Placed], shape: Shape) -> dict[int, Placed]:
    held = shape.holds_each(thing.hex for thing in store.values())
    return {key: store[key] for key in sorted(compress(store, held))}


def _keyed_within(world: World, shape: Shape) -> list[Hex]:
    return list(compress(world.key, shape.holds_each(world.key)))


def _paths_through(world: World, shape: Shape) -> Iterator[tuple[int, Path, list[bool]]]:
    """With which of its hexes are in the shape. An end off the map goes with the hex before it."""
    small = np.count_nonzero(shape.mask) <= _FEW_HEXES
    paths = world.editable(world.paths.among(*shape.hexes()) if small else world.paths.ordered())
    every = shape.holds_each(chain.from_iterable(path.hexes for path in paths.values()))
    stop = 0
    for key, path in paths.items():
        start, stop = stop, stop + len(path.hexes)
        if any(held := every[start:stop]):
            for end, before in ((0, 1), (-1, -2)):
                held[end] = held[end] or (held[before] and not world.grid.contains(path.hexes[end]))
            yield key, path, held


def _tables(world: World, names: list[str]) -> dict[str, RandomTable]:
    """The map's own tables with these names, and those that their rows call on."""
    found: dict[str, RandomTable] = {}
    while names:
        name = names.pop().casefold()
        if name in world.tables and name not in found:
            found[name] = world.tables[name]
            rows = " ".join(row.text for row in found[name].rows).casefold()
            names += re.findall(r"\[([^\[\]]+)\]", rows)
    return found
