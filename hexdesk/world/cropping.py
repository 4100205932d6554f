"""What a crop would remove, worked out quickly enough to follow each keystroke in a form."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, compress, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Bools, Hex, Ints, to_arrays
from hexdesk.world.tables import Stocking
from hexdesk.world.things import PathKind
from hexdesk.world.world import Layer, World

_HEXES_WITH = {
    Layer.TERRAIN: "painted {}",
    Layer.GM_ONLY: "GM-only {}",
    Layer.ELEVATION: "{} with a set height",
    Layer.REGION: "{} of a region",
    Layer.REALM: "{} of a realm",
    Layer.CLIFFS: "{} with a cliff",
    Layer.BORDERS: "{} with a border",
}
_MOST_NAMED = 3
_UNSTOCKED = Stocking()


class Loss(NamedTuple):
    """Things of one kind, with the names of the first few."""

    number: int
    singular: str
    plural: str
    names: Sequence[str] = ()


class CropPreview:
    """For a world that does not change meanwhile.

    `rumours` are the GM's marks on the players' map, and `known` its hexes.
    """

    def __init__(self, world: World, rumours: Mapping[Hex, str], known: tuple[Ints, Ints]) -> None:
        self._world, sites = world, list(world.sites.values())
        # A label that is anchored beyond the edge stays, as `reshape` has it.
        labels = [at for at in world.labels.values() if world.grid.contains(at.hex)]
        noted = [place for place, key in world.key.items() if key.notes]
        stocked = [place for place, key in world.key.items() if key.stocking != _UNSTOCKED]
        # Each kind's singular and plural, with its hexes and their names.
        self._placed: dict[tuple[str, str], tuple[tuple[Ints, Ints], list[str]]] = {
            ("site", "sites"): (to_arrays(at.hex for at in sites), [at.name for at in sites]),
            ("label", "labels"): (to_arrays(at.hex for at in labels), [at.text for at in labels]),
            ("stamp", "stamps"): (to_arrays(at.hex for at in world.stamps.values()), []),
            ("hex note", "hex notes"): (to_arrays(noted), []),
            ("hex with its own tables", "hexes with their own tables"): (to_arrays(stocked), []),
            ("rumour", "rumours"): (to_arrays(rumours.keys()), list(rumours.values())),
            ("hex of the players' map", "hexes of the players' map"): (known, []),
        }
        self._paths = list(world.paths.values())
        self._path_hexes = to_arrays(chain.from_iterable(path.hexes for path in self._paths))
        self._starts = np.cumsum([0, *(len(path.hexes) for path in self._paths)])[:-1]

    def losses(self, grid: Grid) -> list[Loss]:
        old = self._world.grid.area
        if old.shared_with(grid.area) == old:
            return []
        every = chain(self._things(grid), self._cut_paths(grid), self._ground(grid))
        return [loss for loss in every if loss.number]

    def _things(self, grid: Grid) -> Iterator[Loss]:
        for (singular, plural), (hexes, names) in self._placed.items():
            yield _loss(~grid.indices(*hexes)[1], singular, plural, names)

    def _cut_paths(self, grid: Grid) -> Iterator[Loss]:
        if not self._paths:
            return
        before, after = (at.indices(*self._path_hexes)[1] for at in (self._world.grid, grid))
        stays = np.logical_or.reduceat(after, self._starts)
        cut = np.logical_or.reduceat(before & ~after, self._starts) & stays
        names = [path.name for path in self._paths]
        kinds = [path.kind_name.lower() for path in self._paths]
        for kind in dict.fromkeys([*(stock.value for stock in PathKind), *sorted(kinds)]):
            alike = np.array(kinds) == kind
            yield _loss(alike & ~stays, kind, f"{kind}s", names)
            yield _loss(alike & cut, f"{kind} in part", f"{kind}s in part", names)

    def _ground(self, grid: Grid) -> Iterator[Loss]:
        rows, columns = self._world.grid.window(grid.area)
        for layer, words in _HEXES_WITH.items():
            cells: NDArray[Any] = self._world.layers[layer]
            strips = cells[: rows.start], cells[rows.stop :]
            sides = cells[rows, : columns.start], cells[rows, columns.stop :]
            count = sum(int(np.count_nonzero(part != layer.blank)) for part in (*strips, *sides))
            yield Loss(count, words.format("hex"), words.format("hexes"))


def _loss(lost: Bools, singular: str, plural: str, names: Sequence[str]) -> Loss:
    named = islice(filter(None, compress(names, lost.tolist())), _MOST_NAMED)
    return Loss(int(lost.sum()), singular, plural, list(named))
