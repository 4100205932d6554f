"""Where a detail map and its parent have come to disagree.

Nothing is remembered: the detail map is summed up hex by hex, and compared with the parent. So
painting that is too fine to show on the parent is no difference.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, Hex, edge_bit, to_arrays
from hexdesk.world.detail.generate import outer_edges
from hexdesk.world.detail.noise import Array
from hexdesk.world.edges import EDGE_LAYERS
from hexdesk.world.maps import Detail
from hexdesk.world.names import name_unplaced
from hexdesk.world.paths import Way
from hexdesk.world.things import Region
from hexdesk.world.world import REGION_LAYERS, Layer, World

NAMED_LAYERS = {Layer.TERRAIN: "terrains", Layer.REGION: "regions", Layer.REALM: "regions"}
_BITS = np.array(list(map(edge_bit, DIRECTIONS)))


class Difference(NamedTuple):
    """With the value on each map: a layer's number, a mask of edges, or a thing's id."""

    aspect: Layer | Way | Literal["terrains", "regions", "labels"]
    hex: Hex | None  # of the parent; None for a thing that both maps have, such as a terrain
    outer: int
    inner: int


def carried_over(thing: Any, own: Any = None) -> Any:
    """A terrain or region for the other map, in place of its `own`. Each map letters its names."""
    if not isinstance(thing, Region):
        return thing
    return thing.but(lettering=own.lettering) if own else name_unplaced(thing)


def counterparts(things: Mapping[int, Any], others: Mapping[int, Any]) -> dict[int, int]:
    """From ids of terrains or regions to the other map's: by name, or a renamed terrain's id."""

    def named(thing: Any) -> tuple[str, str]:
        return thing.name.casefold(), getattr(thing, "kind", "")

    by_name = {named(other): key for key, other in sorted(others.items(), reverse=True)}
    names, pairs = set(map(named, things.values())), {}
    for key, thing in things.items():
        other, name = others.get(key), named(thing)
        if other and named(other) == name:
            pairs[key] = key
        elif name in by_name:
            pairs[key] = by_name[name]
        elif (
            other
            and named(other) not in names
            and getattr(other, "look", 0) == getattr(thing, "look", 1)
        ):
            pairs[key] = key
    return pairs


class Comparison:
    """Of the two maps as they are when it is first asked. It changes neither."""

    def __init__(self, parent: World, world: World, detail: Detail) -> None:
        self.parent, self.world, self.detail = parent, world, detail
        self._hexes = to_arrays(detail.hexes)
        self._cells = world.grid.indices(*detail.parts.children(*self._hexes))[0]
        self._sides = outer_edges(detail.parts)

    @cached_property
    def differences(self) -> list[Difference]:
        """Things first, then hexes in the order in which they were chosen."""
        terrain = list(self._commonest(Layer.TERRAIN))
        repainted = {difference.hex for difference in terrain}
        found = [*terrain, *(at for at in self._heights() if at.hex not in repainted)]
        for layer in (*REGION_LAYERS, Layer.GM_ONLY):
            found += self._commonest(layer)
        found += (*self._edges(), *self._paths())
        order: dict[Hex | None, int] = {place: at for at, place in enumerate(self.detail.hexes)}
        return [*self._things(), *sorted(found, key=lambda difference: order[difference.hex])]

    def _listed(
        self, aspect: Layer | Way, outer: Array, inner: Array, rows: Array
    ) -> Iterator[Difference]:
        for row in np.flatnonzero(rows).tolist():
            yield Difference(aspect, self.detail.hexes[row], int(outer[row]), int(inner[row]))

    def _commonest(self, layer: Layer) -> Iterator[Difference]:
        outer, cells = (
            self.parent.values(layer, *self._hexes),
            self.world.layers[layer].take(self._cells),
        )
        as_outer = np.arange(int(cells.max()) + 1)
        if name := NAMED_LAYERS.get(layer):
            pairs = counterparts(self.world.stores[name], self.parent.stores[name])
            as_outer[1:] = [pairs.get(key, -1) for key in range(1, len(as_outer))]
        agreeing = (as_outer[cells] == outer[:, None]).sum(axis=1)
        inner, differs = np.zeros(len(outer), int), np.zeros(len(outer), bool)
        for row in np.flatnonzero(2 * agreeing < cells.shape[1]).tolist():
            counts = np.bincount(cells[row])
            inner[row], differs[row] = counts.argmax(), counts.max() > agreeing[row]
        return self._listed(layer, outer, inner, differs)

    def _heights(self) -> Iterator[Difference]:
        """At the centres. Another terrain on the same ground is no difference of height."""
        centres = self.world.grid.hexes(self._cells[:, 0])
        tops, floors = [], []
        for world, hexes in ((self.parent, self._hexes), (self.world, centres)):
            tops.append(world.elevations(*hexes))
            floors.append(
                tops[-1] - world.terrain_table("height")[world.values(Layer.TERRAIN, *hexes)]
            )
        differs = (tops[0] != tops[1]) & (floors[0] != floors[1])
        return self._listed(Layer.ELEVATION, tops[0], tops[1], differs)

    def _marked(self, masks: Array) -> Array:
        """By hex and direction: how many of the small edges on that side the masks mark."""
        cells = masks.take(self._cells)
        counts = [np.bitwise_count(cells & side).sum(axis=1) for side in self._sides.T]
        return np.stack(counts, axis=1)

    def _edges(self) -> Iterator[Difference]:
        lengths = np.bitwise_count(self._sides).sum(axis=0)
        for layer in EDGE_LAYERS:
            outer = self.parent.values(layer, *self._hexes)
            inner = (2 * self._marked(self.world.layers[layer]) > lengths) @ _BITS
            yield from self._listed(layer, outer, inner, outer != inner)

    def _paths(self) -> Iterator[Difference]:
        above, below = self.parent.paths.masks, self.world.paths.masks
        none = np.zeros(len(self._cells), int)
        for way in sorted({*above, *below}):
            outer = self.parent.grid.gather(above[way], *self._hexes) if way in above else none
            inner = (self._marked(below[way]) > 0) @ _BITS if way in below else none
            yield from self._listed(way, outer, inner, outer != inner)

    def _things(self) -> Iterator[Difference]:
        parent, world = self.parent, self.world
        for name in ("terrains", "regions"):
            inner, outer = world.stores[name], parent.stores[name]
            for key, other in sorted(counterparts(inner, outer).items()):
                if carried_over(inner[key], outer[other]) != outer[other]:
                    yield Difference(name, None, other, key)
        labels = {label.text: key for key, label in parent.labels.among(*self._hexes).items()}
        for key, label in world.labels.ordered().items():
            if label.text in labels and parent.labels[labels[label.text]].gm_only != label.gm_only:
                yield Difference("labels", None, labels[label.text], key)
