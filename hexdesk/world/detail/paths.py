"""The parent's roads and rivers, led through the small hexes.

A path crosses from one of the parent's hexes to the next halfway between their centres, as it does
on the parent. Within a hex, all paths of one kind share a tree of routes, so they join as they did.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, STEPS, Hex, edge_bit, to_arrays
from hexdesk.world.catalogue import kind_of
from hexdesk.world.courses import Course, stretches
from hexdesk.world.detail.area import DetailArea
from hexdesk.world.detail.ground import DetailGround
from hexdesk.world.detail.noise import Array
from hexdesk.world.paths import Way
from hexdesk.world.things import Path, PathKind, Site

_STREAMS = {kind: 10 + at for at, kind in enumerate(PathKind)}  # of noise
# How much noise counts in the cost of a route. Roads keep nearly straight, to take the same time.
_WANDER = {PathKind.ROAD: 0.3, PathKind.TRAIL: 0.4, PathKind.BORDER: 0.3}
_MEANDER = 0.8
_WATERCOURSES = (PathKind.RIVER, PathKind.CANYON)
_ROADS = (Way(PathKind.ROAD), Way(PathKind.TRAIL))

Tree = dict[int, int]  # from a column to the next on the way to the root


class PathLayer:
    """Lays the paths of an area. `sites` are its ordinary ones, as they lie on the detail map."""

    def __init__(self, area: DetailArea, ground: DetailGround, sites: Mapping[int, Site]) -> None:
        self._area, self._ground = area, ground
        self._sites: dict[int, dict[int, Site]] = defaultdict(dict)  # by row and column
        for site in sites.values():
            row, column = area.cell(site.hex)
            self._sites[row].setdefault(column, site)
        self._costs: dict[PathKind, Array] = {}
        self._routes: dict[tuple[int, Way], dict[int, list[int]]] = {}
        origin = Hex(0, 0)
        self._gates = {at: area.columns[area.parts.crossing(origin, at)[0]] for at in DIRECTIONS}

    @cached_property
    def _neighbours(self) -> list[list[int]]:
        columns = self._area.columns
        around = (map(offset.plus, STEPS.values()) for offset in columns)
        return [[columns[place] for place in places if place in columns] for places in around]

    def lay(self) -> list[Path]:
        area = self._area
        paths: list[Path] = []
        for path in area.parent.paths.among(*to_arrays(area.hexes)).values():
            copy = path.ungrouped().model_copy
            paths += (copy(update={"hexes": run}) for run in self._courses(path))
        return [*paths, *self._lanes()]

    def _courses(self, path: Path) -> Iterator[tuple[Hex, ...]]:
        way = Way.of(path)
        run: list[Hex] = []
        for here, there in pairwise(path.hexes):
            out, back = here.direction_to(there) or 0, there.direction_to(here) or 0
            step = [*self._to_rim(here, out, way), *self._to_rim(there, back, way)[::-1]]
            if run and run[-1] != step[0]:
                yield tuple(run)
                run = []
            run += step[1:] if run else step
        yield from self._ashore(run) if way.is_river else [tuple(run)]

    def _ashore(self, run: list[Hex]) -> list[Course]:
        """A river ends where it meets open water, once it has crossed into that hex."""
        area, ground = self._area, self._ground
        sides = list(map(area.parts.parent, run))
        wet = [
            side in area.rows and ground.in_water[area.rows[side]] and ground.wet[area.cell(place)]
            for place, side in zip(run, sides, strict=True)
        ]
        near = (slice(max(at - 1, 0), at + 2) for at in range(len(run)))
        return stretches(run, (not all(wet[at]) or len(set(sides[at])) > 1 for at in near))

    def _to_rim(self, parent: Hex, direction: int, way: Way) -> list[Hex]:
        """From where the paths of one of the parent's hexes meet, out to an edge."""
        area = self._area
        if (row := area.rows.get(parent)) is None:
            return [area.parts.crossing(parent, direction)[0]]
        if (row, way) not in self._routes:
            self._routes[row, way] = self._plan(row, way)
        return [area.place(row, column) for column in self._routes[row, way][direction]]

    def _plan(self, row: int, way: Way) -> dict[int, list[int]]:
        """By direction: the columns from the meeting place to that edge."""
        parent = self._area.parent
        edges = parent.paths.masks[way][parent.grid.cell(self._area.hexes[row])]
        gates = {at: self._gates[at] for at in DIRECTIONS if edges & edge_bit(at)}
        costs = self._cost(way.kind)[row].tolist()
        # Roads pass through the centre, where a party enters. Rivers do if a site stands there.
        meanders = way.kind in _WATERCOURSES and 0 not in self._sites[row]
        hub = self._bend(costs, list(gates.values())) if meanders else 0
        tree = self._tree([hub], costs)
        routes = {direction: _branch(tree, gate)[::-1] for direction, gate in gates.items()}
        if not meanders and len(gates) == 2:  # it goes through the centre, not there and back
            (_, one), (second, other) = routes.items()
            if one[1:2] == other[1:2]:
                dearer = [cost + 9 * (column in one) for column, cost in enumerate(costs)]
                routes[second] = _branch(self._tree([hub], dearer), gates[second])[::-1]
        if meanders and len(gates) == 2:  # a mere bend has no spur and no sharp corner
            (first, one), (second, other) = routes.items()
            whole = self._straightened([*one[::-1], *other[1:]])
            middle = len(whole) // 2
            routes = {first: whole[: middle + 1][::-1], second: whole[middle:]}
        return routes

    def _bend(self, costs: list[float], gates: list[int]) -> int:
        """The lowest ground that is off the straight way and clear of the rim."""
        offsets, reach = self._area.offsets, self._area.scale / 3
        inner = [at for at, offset in enumerate(offsets) if offset.distance(offsets[0]) <= reach]
        clear = [at for at in inner if all(offsets[at].distance(offsets[g]) > 1 for g in gates)]
        return min(clear[1:] or [0], key=costs.__getitem__)

    def _straightened(self, columns: list[int]) -> list[int]:
        run: list[int] = []
        for column in columns:
            for at, earlier in enumerate(run):
                if earlier == column or earlier in self._neighbours[column]:
                    del run[at + (earlier != column) :]
                    break
            run.append(column)
        return run

    def _cost(self, kind: PathKind) -> Array:
        if kind not in self._costs:
            area, ground = self._area, self._ground
            lie = area.noise(_STREAMS[kind], 0.4)
            hard = area.parent.terrain_table("difficult")[ground.terrain]
            astray = ground.wet != ground.in_water[:, None]
            costs = np.exp(_WANDER.get(kind, _MEANDER) * lie) + 0.5 * hard + 6 * astray
            self._costs[kind] = costs * (1 + area.on_spoke * (kind in _WATERCOURSES))
        return self._costs[kind]

    def _tree(self, roots: list[int], costs: list[float]) -> Tree:
        """Dijkstra's search. Costs belong to cells, so the first way to a cell is its cheapest."""
        tree, frontier = {root: root for root in roots}, [(0.0, root) for root in sorted(roots)]
        while frontier:
            spent, column = heapq.heappop(frontier)
            for beside in self._neighbours[column]:
                if beside not in tree:
                    tree[beside] = column
                    heapq.heappush(frontier, (spent + costs[beside], beside))
        return tree

    def _homes(self, row: int) -> list[int]:
        """The columns of the settlements and strongholds, the greatest first."""
        kinds = {column: kind_of(site) for column, site in self._sites[row].items()}
        homes = (at for at, kind in kinds.items() if kind.group in ("Settlements", "Strongholds"))
        return sorted(homes, key=lambda column: (-kinds[column].rank, column))

    def _lanes(self) -> Iterator[Path]:
        """From each settlement to the road through its hex, or else to the greatest one there."""
        for row in list(self._sites):
            if self._ground.in_water[row] or not (homes := self._homes(row)):
                continue
            roads, trails = (self._routes.get((row, way), {}).values() for way in _ROADS)
            reached = {column for route in (*roads, *trails) for column in route} or {homes[0]}
            costs = self._cost(PathKind.TRAIL)[row].tolist()
            for home in homes:
                if home not in reached:
                    lane = _branch(self._tree(list(reached), costs), home)
                    reached.update(lane)
                    paved = roads and kind_of(self._sites[row][home]).rank > 1
                    hexes = tuple(self._area.place(row, column) for column in lane)
                    yield Path(kind=PathKind.ROAD if paved else PathKind.TRAIL, hexes=hexes)


def _branch(tree: Tree, column: int) -> list[int]:
    """From a column to its root."""
    run = [column]
    while tree[run[-1]] != run[-1]:
        run.append(tree[run[-1]])
    return run
