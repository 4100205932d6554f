"""The cells that a brush or a fill covers, and the edits that painting makes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Bools, Hex, Ints, disc, from_arrays, length, to_arrays
from hexdesk.world.changes import Edit
from hexdesk.world.courses import lay_path, stretches
from hexdesk.world.world import NO_ELEVATION, Layer, World

_CLOSE_BY = 100  # hexes


def brush_cells(grid: Grid, centres: Sequence[Hex], radius: int) -> Ints:
    (q, r), (around_q, around_r) = to_arrays(centres), disc(radius)
    cells = grid.indices_inside(np.add.outer(q, around_q), np.add.outer(r, around_r))
    return np.array(sorted(set(cells.tolist())), np.int64)  # np.unique would import numpy.ma


def fill_cells(world: World, start: Hex) -> Ints:
    """The hexes joined to `start` by its own terrain."""
    own = world.value(Layer.TERRAIN, start)
    return joined_cells(world, lambda terrain: terrain == own, start)


def joined_cells(world: World, alike: Callable[[NDArray[Any]], Bools], start: Hex) -> Ints:
    """The hexes joined to `start` by terrain ids that are alike, as its own must be. In order."""
    grid, terrain = world.grid, world.layers[Layer.TERRAIN]
    if not grid.contains(start):
        return np.empty(0, np.int64)
    # Most stretches are small, so look close by first.
    near = grid.area_of(*to_arrays([start])).grown(_CLOSE_BY)
    part = grid.part(near)
    q, r = part.hexes(_joined_on(part, alike(terrain[grid.window(near)]), start))
    bordering = grid.area_of(q, r).grown(1)
    if bordering.shared_with(near) == bordering:
        return grid.indices_inside(q, r)
    return _joined_on(grid, alike(terrain), start)


def _joined_on(grid: Grid, same: Bools, start: Hex) -> Ints:
    # Work on runs along each row, of which there are far fewer than hexes.
    starts = same.copy()
    starts[:, 1:] &= ~same[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32)

    above = np.flatnonzero(same[:-1] & same[1:] & (starts[:-1] | starts[1:]))
    pairs = [(above, above + grid.columns)]
    # Cells that touch only at a corner of the array are neighbours on every second line.
    crossed = (same[:-1, :-1] == same[1:, 1:]) & (same[:-1, 1:] == same[1:, :-1])
    rows, columns = np.nonzero(crossed & (same[:-1, :-1] != same[:-1, 1:]))
    rightward = same[rows, columns]
    upper = rows * grid.columns + columns + ~rightward
    lower = (rows + 1) * grid.columns + columns + rightward
    (upper_q, upper_r), (lower_q, lower_r) = grid.hexes(upper), grid.hexes(lower)
    touching = length(upper_q - lower_q, upper_r - lower_r) == 1
    pairs.append((upper[touching], lower[touching]))

    first, second = (runs[np.concatenate(ends)] for ends in zip(*pairs, strict=True))
    groups = _connected(int(runs[-1]) + 1, first, second)
    wanted = groups == groups[runs.reshape(grid.shape)[grid.cell(start)]]
    return np.flatnonzero(wanted[runs] & same.reshape(-1))


def _connected(count: int, first: NDArray[Any], second: NDArray[Any]) -> Ints:
    """For each node of a graph, the lowest node that it is joined to."""
    group = np.arange(count)
    while len(first):
        np.minimum.at(group, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(higher := group[group], group):
            group = higher
        apart = group[first] != group[second]
        first, second = group[first[apart]], group[second[apart]]
    return group


def paint_terrain(world: World, cells: Ints, mix: Mapping[int, int], rng: Random) -> Edit:
    """Each cell draws one of the terrain ids in `mix`, which gives their shares."""
    if len(mix) == 1:
        return world.set_cells(Layer.TERRAIN, cells, *mix)
    lots = np.repeat(np.array(list(mix), Layer.TERRAIN.dtype), list(mix.values()))
    draws = np.frombuffer(rng.randbytes(2 * len(cells)), "<u2")
    return world.set_cells(Layer.TERRAIN, cells, lots[draws % len(lots)])


def set_elevations(world: World, cells: Ints, feet: Ints | int) -> Edit:
    """A hex that comes out at its terrain's own height goes back to following its terrain."""
    feet = np.clip(np.broadcast_to(feet, cells.shape), -MAX_ELEVATION, MAX_ELEVATION)
    natural = world.terrain_table("height")[world.layers[Layer.TERRAIN].take(cells)]
    return world.set_cells(Layer.ELEVATION, cells, np.where(feet == natural, NO_ELEVATION, feet))


def raise_ground(world: World, cells: Ints, feet: int) -> Edit:
    return set_elevations(world, cells, world.elevations(*world.grid.hexes(cells)) + feet)


def smooth_ground(world: World, cells: Ints) -> Edit:
    """Each hex takes the mean of itself and its neighbours. Open water stays level."""
    cells = cells[world.terrain_table("water")[world.layers[Layer.TERRAIN].take(cells)] == 0]
    (q, r), (around_q, around_r) = world.grid.hexes(cells), disc(1)
    q, r = np.add.outer(q, around_q), np.add.outer(r, around_r)
    inside = world.grid.indices(q, r)[1]
    mean = (world.elevations(q, r) * inside).sum(axis=1) / inside.sum(axis=1)
    return set_elevations(world, cells, np.rint(mean).astype(np.int64))


def erase_ground(world: World, cells: Ints) -> Iterator[Edit]:
    for layer in (Layer.TERRAIN, Layer.ELEVATION, Layer.CLIFFS):
        yield world.set_cells(layer, cells, layer.blank)


def erase_paths(world: World, cells: Ints) -> Iterator[Edit]:
    """Cut these hexes out of the paths through them. Apply each edit before taking the next."""
    q, r = world.grid.hexes(cells)
    erased = set(from_arrays(q, r))
    for key, path in sorted(world.editable(world.paths.among(q, r)).items()):
        kept = (place not in erased for place in path.hexes)
        yield from lay_path(world, key, path, stretches(path.hexes, kept))
