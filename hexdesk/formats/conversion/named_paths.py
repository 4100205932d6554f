"""Roads and rivers of which a file says only that they are in certain hexes."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.imported import TOO_MUCH_DRAWING, Report
from hexdesk.grid.hexes import DIRECTIONS, Hex, from_arrays
from hexdesk.world.paths import Way
from hexdesk.world.things import Path, PathKind
from hexdesk.world.world import Layer, World

_MOST_HEXES = 1_000_000


class NamedPath(NamedTuple):
    """A road or river that hexes mention. Neighbours with equal ones are joined."""

    kind: PathKind
    name: str = ""
    gm_only: bool = False


def paths_through(
    world: World,
    named: Mapping[NamedPath, set[Hex]],
    is_water: Callable[[Hex], bool],
    report: Report,
) -> tuple[list[Path], dict[Hex, list[NamedPath]]]:
    """New paths that join neighbouring hexes, and what is left in hexes with nothing to join.

    A hex that such a path crosses already gets no other, so doing this twice adds nothing.
    """
    if sum(map(len, named.values())) > _MOST_HEXES:
        raise Refusal(TOO_MUCH_DRAWING)
    public: set[tuple[PathKind, Hex]] = set()
    for one, places in named.items():
        public.update((one.kind, place) for place in places if not one.gm_only)

    def crossed(one: NamedPath, place: Hex) -> bool:
        masks = (world.paths.masks.get(Way(one.kind, secret)) for secret in (False, True))
        return any(mask is not None and mask[world.grid.cell(place)] for mask in masks)

    def outlet(one: NamedPath, end: Hex, own: set[Hex], *, lone: bool) -> list[Hex]:
        """A neighbour in which the path goes on, or into which the river flows."""
        around = [near for near in map(end.step, DIRECTIONS) if near not in own]
        onward = [
            near
            for near in around
            if (one.kind, near) in public or (lone and world.paths.edges(near, one.kind))
        ]
        return (onward or [at for at in around if one.kind is PathKind.RIVER and is_water(at)])[:1]

    paths: list[Path] = []
    left: dict[Hex, list[NamedPath]] = {}
    for one, places in named.items():
        new = {place for place in places if not crossed(one, place)}
        for run in runs_through(new):
            lone = len(run) == 1
            run += outlet(one, run[-1], new, lone=lone)
            if run[-1] in new:
                run[:0] = outlet(one, run[0], new, lone=lone)
            number = world.grid.number(run[0])
            if len(run) > 1:
                paths.append(Path(hexes=tuple(run), **one._asdict()))
                report.add("Roads and rivers drawn through the hexes that name them", number)
            else:
                left.setdefault(run[0], []).append(one)
                report.add("Roads and rivers in one hex only, put in its notes", number)
    return paths, left


def lone_note(path: NamedPath) -> str:
    return f"{path.kind.capitalize()}: {path.name}" if path.name else f"A {path.kind} runs here."


def draw_terrain_paths(world: World, report: Report) -> None:
    """On a map that is being imported: a hex of the terrain `River` is land with a river."""
    named: dict[NamedPath, set[Hex]] = {}
    for key, terrain in world.terrains.items():
        if not terrain.water and (kind := vocabulary().path_in(terrain.name)):
            cells = np.flatnonzero(world.layers[Layer.TERRAIN] == key)
            named.setdefault(NamedPath(kind), set()).update(from_arrays(*world.grid.hexes(cells)))

    def is_water(place: Hex) -> bool:
        return bool((terrain := world.terrain_at(place)) and terrain.water)

    paths, left = paths_through(world, named, is_water, report)
    world.paths.add_many(paths).apply()
    for place, lone in left.items():
        written = world.key_at(place)
        notes = "\n".join(filter(None, [written.notes, *map(lone_note, lone)]))
        world.set_key(place, written.but(notes=notes)).apply()


def runs_through(places: set[Hex]) -> Iterator[list[Hex]]:
    """Runs that link all touching hexes without a loop, each branching off an earlier one."""
    left = set(places)

    def free(place: Hex) -> list[Hex]:
        return [near for near in map(place.step, DIRECTIONS) if near in left]

    for start in sorted(places, key=lambda place: (len(free(place)), place)):
        if start not in left:
            continue
        left.remove(start)
        if not free(start):
            yield [start]
        forks = [start]
        while forks:
            run = [forks.pop()]
            while onward := free(run[-1]):
                forks.append(run[-1])
                run.append(min(onward, key=lambda place: len(free(place))))
                left.remove(run[-1])
            if len(run) > 1:
                yield run
