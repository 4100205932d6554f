"""Settling differences between a detail map and its parent, either way.

Apply each edit before taking the next.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ELEVATION, MAX_LAYER_ID
from hexdesk.grid.hexes import DIRECTIONS, Hex, Ints, edge_bit, opposite, to_arrays
from hexdesk.world.changes import Edit
from hexdesk.world.courses import Course, lay_paths
from hexdesk.world.detail.differences import (
    NAMED_LAYERS,
    Comparison,
    Difference,
    carried_over,
    counterparts,
)
from hexdesk.world.detail.generate import generate_detail, outer_edges
from hexdesk.world.detail.noise import Array
from hexdesk.world.edges import EDGE_LAYERS, set_edge_masks
from hexdesk.world.paths import Way, traced
from hexdesk.world.things import Path
from hexdesk.world.world import Layer, World

Step = tuple[Hex, Hex]


def repaint_detail(comparison: Comparison, differences: Sequence[Difference]) -> Iterator[Edit]:
    """Each aspect that differs is made afresh in its hex. All else there stays as it was."""
    parent, world, parts = comparison.parent, comparison.world, comparison.detail.parts
    yield from _copy_things(parent, world, ((at.aspect, at.outer, at.inner) for at in differences))
    if not (hexes := list(dict.fromkeys(at.hex for at in differences if at.hex))):
        return
    fresh = generate_detail(parent, hexes, parts.scale)
    for aspect, chosen in _by_aspect(differences).items():
        if isinstance(aspect, Way):

            def touches(step: Step, chosen: dict[Hex, Difference] = chosen) -> bool:
                return any(parts.parent(place) in chosen for place in step)

            yield _cut(world, aspect, touches)
            paths = _of_way(fresh, aspect).values()
            yield lay_paths(world, [(None, path, _runs(path, touches)) for path in paths])
            continue
        q, r = parts.children(*to_arrays(chosen))
        cells, values = world.grid.indices(q, r)[0].ravel(), fresh.values(aspect, q, r)
        if aspect in EDGE_LAYERS:
            outline = np.bitwise_or.reduce(outer_edges(parts), axis=1)
            values |= world.values(aspect, q, r) & ~outline
        yield from _paint(fresh, world, aspect, cells, values.ravel())
        if aspect is Layer.TERRAIN:
            heights = fresh.values(Layer.ELEVATION, q, r).ravel()
            yield world.set_cells(Layer.ELEVATION, cells, heights)


def repaint_parent(comparison: Comparison, differences: Sequence[Difference]) -> Iterator[Edit]:
    parent, world, parts = comparison.parent, comparison.world, comparison.detail.parts
    yield from _copy_things(world, parent, ((at.aspect, at.inner, at.outer) for at in differences))
    for aspect, chosen in _by_aspect(differences).items():
        if isinstance(aspect, Way):
            yield from _cross_edges(parent, aspect, chosen)
            continue
        cells = parent.grid.indices(*to_arrays(chosen))[0]
        values = np.array([difference.inner for difference in chosen.values()])
        if aspect is Layer.ELEVATION:
            values = values.clip(-MAX_ELEVATION, MAX_ELEVATION)
        yield from _paint(world, parent, aspect, cells, values.astype(aspect.dtype))
        if aspect is Layer.TERRAIN:  # a height that was set for the old terrain goes with it
            heights = world.values(Layer.ELEVATION, *to_arrays(map(parts.centre, chosen)))
            yield parent.set_cells(Layer.ELEVATION, cells, heights)


def _by_aspect(differences: Iterable[Difference]) -> dict[Layer | Way, dict[Hex, Difference]]:
    grouped: dict[Layer | Way, dict[Hex, Difference]] = defaultdict(dict)
    for difference in differences:
        if difference.hex and isinstance(difference.aspect, Layer | Way):
            grouped[difference.aspect][difference.hex] = difference
    return grouped


def _copy_things(
    source: World, target: World, things: Iterable[tuple[object, int, int]]
) -> Iterator[Edit]:
    for name, key, target_key in things:
        if name == "labels":
            secrecy = source.labels[key].gm_only
            yield target.labels.put(target_key, target.labels[target_key].but(gm_only=secrecy))
        elif name in NAMED_LAYERS.values():
            thing, own = source.stores[str(name)][key], target.stores[str(name)]
            yield own.put(target_key, carried_over(thing, own[target_key]))


def _paint(
    source: World, target: World, layer: Layer, cells: Ints, values: Array
) -> Iterator[Edit]:
    """The values are the source's. Terrains and regions that the target lacks are added to it."""
    if name := NAMED_LAYERS.get(layer):
        things, own = source.stores[name], target.stores[name]
        ids = {0: 0} | counterparts(things, own)
        used, positions = np.unique(values, return_inverse=True)
        for key in used.tolist():
            if key not in ids:
                if (new := own.next_id()) > MAX_LAYER_ID:
                    raise Refusal(f"there are too many {name}; the limit is {MAX_LAYER_ID:,}")
                ids[key] = new
                yield own.put(new, carried_over(things[key]))
        values = np.array([ids[key] for key in used.tolist()])[positions]
    if layer in EDGE_LAYERS:
        yield from set_edge_masks(target, layer, cells, values)
    else:
        yield target.set_cells(layer, cells, values)


def _of_way(world: World, way: Way) -> dict[int, Path]:
    return {key: at for key, at in world.paths.ordered().items() if Way.of(at) == way}


def _runs(path: Path, wanted: Callable[[Step], bool]) -> list[Course]:
    groups = (list(steps) for keep, steps in groupby(pairwise(path.hexes), wanted) if keep)
    return [(steps[0][0], *(there for _, there in steps)) for steps in groups]


def _cut(world: World, way: Way, unwanted: Callable[[Step], bool]) -> Edit:
    paths = _of_way(world, way).items()
    plans = ((key, path, _runs(path, lambda step: not unwanted(step))) for key, path in paths)
    return lay_paths(world, [plan for plan in plans if plan[2] != [plan[1].hexes]])


def _cross_edges(parent: World, way: Way, chosen: dict[Hex, Difference]) -> Iterator[Edit]:
    """Have the parent's paths cross the edges that the detail map's do, and no others."""
    gone, new = set(), np.zeros(parent.grid.shape, np.uint8)
    for place, difference in chosen.items():
        for direction in DIRECTIONS:
            beyond = place.step(direction)
            if difference.outer & ~difference.inner & edge_bit(direction):
                gone |= {(place, beyond), (beyond, place)}
            elif difference.inner & ~difference.outer & edge_bit(direction):
                new[parent.grid.cell(place)] |= edge_bit(direction)
                if parent.grid.contains(beyond):
                    new[parent.grid.cell(beyond)] |= edge_bit(opposite(direction))
    yield _cut(parent, way, gone.__contains__)
    yield parent.paths.add_many(traced(parent.grid, {way: new}))
