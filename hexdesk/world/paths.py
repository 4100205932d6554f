"""A map's paths, and the per-hex masks of the edges that they cross.

Rules, the renderer and the players' map read only the masks. A hex's mask says nothing about
where a path goes after the next edge, so its far course cannot leak.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PATH_KINDS
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import (
    DIRECTIONS,
    STEPS,
    Hex,
    Ints,
    edge_bit,
    from_arrays,
    length,
    opposite,
    to_arrays,
)
from hexdesk.world.changes import Change, Topic
from hexdesk.world.store import LargeStore, Store
from hexdesk.world.things import OwnKind, Path, PathKind

_MOST_LAID_SINGLY = 100  # past this, it is quicker to work out the whole map's masks afresh


class Way(NamedTuple):
    """All the paths that are drawn and travelled alike."""

    kind: PathKind
    gm_only: bool = False
    own: OwnKind | None = None

    @classmethod
    def of(cls, path: Path) -> "Way":
        return cls(path.kind, path.gm_only, path.own)

    @property
    def name(self) -> str:
        return self.own.name if self.own else self.kind.value

    @property
    def is_river(self) -> bool:
        """One that is drawn as a river, and so ends at open water."""
        return self.kind is PathKind.RIVER and not self.own

    def path(self, hexes: Iterable[Hex], name: str = "") -> Path:
        return Path(**self._asdict(), hexes=tuple(hexes), name=name, lettered=bool(name))

    def __lt__(self, other: Any) -> bool:
        """The GM's own come last, in an order that their looks decide before their ids."""

        def order(way: Way) -> tuple[object, ...]:
            own = way.own and (way.own.name, way.own.colour or "", way.own.width, way.own.line)
            return own or (), way.kind, way.gm_only, repr(way.own)

        return order(self) < order(other)


class Strand(NamedTuple):
    """The paths of a way that have one name lettered along them, or with no name all of them."""

    way: Way
    name: str = ""


Masks = dict[Way, NDArray[np.uint8]]


class Strands(dict[Strand, dict[Hex, int]]):
    """The mask of each hex that each strand runs through. Once made, it is a key for caches."""

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)


_EDGE_BITS = {step: edge_bit(direction) for direction, step in STEPS.items()}


class _Ends:
    """A path can pass only through hexes that lie near enough to both of its ends."""

    def __init__(self, paths: Store[int, Path]) -> None:
        self.revision, self._keys = paths.revision, list(paths)
        courses = [path.hexes for path in paths.values()]
        self._ends = [to_arrays(hexes[end] for hexes in courses) for end in (0, -1)]
        self._steps = np.fromiter(map(len, courses), np.int64) - 1

    def might_pass(self, place: Hex, within: int) -> Iterator[int]:
        detour = sum(length(q - place.q, r - place.r) for q, r in self._ends)
        close = np.flatnonzero(detour <= self._steps + 2 * within)
        return (self._keys[at] for at in close.tolist())


class Paths(LargeStore[int, Path]):
    def __init__(self, grid: Grid, items: Mapping[int, Path] | None = None) -> None:
        super().__init__(Topic.PATHS, items)
        check_kind_count(len({path.own for path in self.values() if path.own}))
        self.lay_on(grid)

    def lay_on(self, grid: Grid) -> None:
        self._grid = grid
        # Only the ways that the map has used are present.
        self.masks: Masks = {}
        self._mark(self.values())
        self._ends: _Ends | None = None
        self._part: tuple[object, Paths | None] = None, None
        vars(self).pop("strands", None)

    @cached_property
    def strands(self) -> Strands:
        """The GM's own kinds and the lettered names. It is a new one after they have changed."""
        strands = Strands()
        for path in self.values():
            if path.own:
                add_edges(strands.setdefault(Strand(Way.of(path)), {}), path)
            if path.lettered and path.name:
                add_edges(strands.setdefault(Strand(Way.of(path), path.name), {}), path)
        return strands

    def without(self, groups: frozenset[int]) -> "Paths":
        """For drawing. It is the same object until the paths or the groups change."""
        if not groups:
            return self
        if self._part[0] != (state := (self.revision, groups)):
            rest = {key: at for key, at in self.items() if at.group not in groups}
            self._part = state, Paths(self._grid, rest) if len(rest) < len(self) else None
        return self if self._part[1] is None else self._part[1]

    def at(self, place: Hex) -> dict[int, Path]:
        return self.among(*to_arrays([place]))

    def among(self, q: Ints, r: Ints) -> dict[int, Path]:
        """In key order. An index of every hex of every path would be slow to make, and large."""
        if not len(q):
            return {}
        self._ends = ends = self._ends or _Ends(self)
        hexes = from_arrays(q, r)
        middle, wanted = hexes[len(hexes) // 2], set(hexes)
        keys = set(ends.might_pass(middle, int(length(q - middle.q, r - middle.r).max())))
        keys.update(self.changed_since(ends.revision))
        paths = ((key, self.get(key)) for key in sorted(keys))
        return {key: path for key, path in paths if path and not wanted.isdisjoint(path.hexes)}

    def open_masks(self, *kinds: PathKind) -> Masks:
        """Those of the ways that count as these kinds, GM-only ones aside."""
        return {way: at for way, at in self.masks.items() if way.kind in kinds and not way.gm_only}

    def edges(self, place: Hex, *kinds: PathKind) -> int:
        """The mask of a hex's edges that `open_masks` cross."""
        crossed = 0
        if self._grid.contains(place):
            for mask in self.open_masks(*kinds).values():
                crossed |= int(mask[self._grid.cell(place)])
        return crossed

    def _write(self, items: Mapping[int, Path | None]) -> Change:
        lifted = [self[key] for key in items if key in self]
        change = super()._write(items)
        if len(items) > _MOST_LAID_SINGLY:
            self.lay_on(self._grid)
            return change
        redrawn = {key: path for key, path in items.items() if path}
        if any(path.own or path.lettered for path in (*lifted, *redrawn.values())):
            vars(self).pop("strands", None)
        for path in lifted:
            q, r = to_arrays(path.hexes)
            self.masks[Way.of(path)].put(self._grid.indices_inside(q, r), 0)
            redrawn |= self.among(q, r)
        self._mark(redrawn.values())
        for way in {Way.of(path) for path in lifted if path.own}:
            if not self.masks[way].any():  # or each edit of a kind would leave a mask behind
                del self.masks[way]
        touched = (path.hexes for path in (*lifted, *items.values()) if path)
        return change._replace(hexes=to_arrays(chain.from_iterable(touched)))

    def _mark(self, paths: Iterable[Path]) -> None:
        by_way: dict[Way, list[tuple[Hex, ...]]] = {}
        for path in paths:
            by_way.setdefault(Way.of(path), []).append(path.hexes)
        for way, runs in by_way.items():
            if way not in self.masks:
                self.masks[way] = np.zeros(self._grid.shape, np.uint8)
            mask = self.masks[way].reshape(-1)
            q, r = to_arrays(chain.from_iterable(runs))
            linked = np.ones(len(q) - 1, bool)
            linked[np.cumsum([len(run) for run in runs])[:-1] - 1] = False
            for direction, step in STEPS.items():
                at = np.flatnonzero(linked & (np.diff(q) == step.q) & (np.diff(r) == step.r))
                for end, edge in ((at, direction), (at + 1, opposite(direction))):
                    mask[self._grid.indices_inside(q[end], r[end])] |= edge_bit(edge)


def check_kind_count(count: int) -> None:
    if count > MAX_PATH_KINDS:
        raise Refusal(f"a map can have {MAX_PATH_KINDS} kinds of path of your own")


def add_edges(edges: dict[Hex, int], path: Path) -> dict[Hex, int]:
    """Add those that a path crosses to some hexes' masks."""
    for here, there in pairwise(path.hexes):
        edges[here] = edges.get(here, 0) | _EDGE_BITS[there.minus(here)]
        edges[there] = edges.get(there, 0) | _EDGE_BITS[here.minus(there)]
    return edges


def traced(grid: Grid, masks: Masks, strands: Strands | None = None) -> list[Path]:
    """Paths that cross exactly the edges in these masks, with the names of the strands."""
    paths: list[Path] = []
    for way in sorted(masks):
        cells = np.flatnonzero(mask := masks[way])
        left = dict(zip(from_arrays(*grid.hexes(cells)), mask.take(cells).tolist(), strict=True))
        for (own, name), edges in (strands or {}).items():
            if name and own == way:
                paths += (way.path(run, name) for run in runs_through(edges))
                left |= {at: left[at] & ~edges[at] for at in edges if at in left}
        paths += map(way.path, runs_through(left))
    return paths


def runs_through(edges: Mapping[Hex, int]) -> Iterator[tuple[Hex, ...]]:
    """Runs of hexes that cross each of these edges once."""
    left = dict(edges)
    for start in left:
        while left[start]:
            onward, back = _walk(left, start), _walk(left, start)
            yield (*reversed(back), *onward[1:])


def _walk(left: dict[Hex, int], start: Hex) -> list[Hex]:
    """Follow unused edges as far as they lead, using them up."""
    run = [start]
    while edges := left.get(run[-1], 0):
        direction = next(direction for direction in DIRECTIONS if edges & edge_bit(direction))
        left[run[-1]] &= ~edge_bit(direction)
        run.append(run[-1].step(direction))
        if run[-1] in left:
            left[run[-1]] &= ~edge_bit(opposite(direction))
    return run
