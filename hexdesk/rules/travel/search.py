"""Finding the quickest run of hexes that a way of travel can take."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hexdesk.base.checkpoints import checkpoint
from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import STEPS, Hex, edge_bit
from hexdesk.rules.travel.ways import FOOT, GUIDES, WATER, PathShares, WayOfTravel, class_of
from hexdesk.world.painting import brush_cells, joined_cells
from hexdesk.world.things import PathKind, Terrain
from hexdesk.world.world import Layer, World

# Beyond this many hexes the search hurries toward its goal, and may miss a better way round.
_THOROUGH_WITHIN = 30
# A search this long is worth a look at whether any way leads there at all.
_DOUBTFUL_AFTER = 1000
_MOST_HEXES_TRIED = 40_000
# A detour of this many hexes is better than a last step over ground that the way cannot use.
_LAST_RESORT = 3


@dataclass(frozen=True)
class RouteSearch:
    """The goal itself may be ground that the way cannot use: a ship's route can end in a port."""

    world: World
    way: WayOfTravel
    cost: Callable[[Terrain | None], float]  # of entering a hex
    guided_share: float  # of that cost, along a road or river
    # The direction and remaining cost of a first move that is partly paid.
    under_way: tuple[int, float] | None = None

    def quickest(self, start: Hex, goal: Hex) -> list[Hex]:
        """With both ends, or a refusal."""
        world, grid, share = self.world, self.world.grid, self.guided_share
        terrains = dict([(0, None), *world.terrains.items()])
        costs = {key: self.cost(terrain) for key, terrain in terrains.items()}
        usable = {key for key, at in terrains.items() if class_of(at) in self.way.terrain}
        land = {key for key, at in terrains.items() if class_of(at) not in WATER}
        reachable = usable | land if self.way.paths else usable
        terrain_ids = world.layers[Layer.TERRAIN]
        guides, carriers = self._edges(GUIDES), self._edges(self.way.paths)
        cheapest = min((costs[key] for key in reachable), default=0)
        shares, thorough = PathShares(world, self.way), start.distance(goal) <= _THOROUGH_WITHIN
        haste = cheapest * (share * shares.least if thorough else 2)
        across = goal.minus(start)
        rows, columns = grid.shape

        best: dict[Hex, tuple[float, Hex]] = {start: (0.0, start)}
        frontier = [(0.0, start)]
        done: set[Hex] = set()
        while frontier and len(done) < _MOST_HEXES_TRIED:
            here = heapq.heappop(frontier)[1]
            if here == goal:
                route = [goal]
                while route[-1] != start:
                    route.append(best[route[-1]][1])
                return route[::-1]
            if here in done:
                continue
            done.add(here)
            checkpoint()
            if len(done) == _DOUBTFUL_AFTER and not self._joined(reachable, here, goal):
                raise self._no_way()
            guided, carried = guides(here), carriers(here)
            for direction, (dq, dr) in STEPS.items():
                there = Hex(here.q + dq, here.r + dr)
                if there in done:
                    continue
                row, column = grid.cell(there)
                if not (0 <= row < rows and 0 <= column < columns):
                    continue
                terrain_id = terrain_ids.item(row, column)
                cost = costs[terrain_id] * shares.of(here, direction)
                if not (
                    terrain_id in usable or (carried & edge_bit(direction) and terrain_id in land)
                ):
                    if there != goal:
                        continue
                    cost += _LAST_RESORT * cheapest
                if here == start and self.under_way and self.under_way[0] == direction:
                    cost = self.under_way[1] * share
                elif guided & edge_bit(direction):
                    cost *= share
                # Of equally quick routes, take the one that keeps nearest the straight line.
                astray = abs((there.q - start.q) * across.r - (there.r - start.r) * across.q)
                total = best[here][0] + cost + astray * 1e-7
                if there not in best or total < best[there][0]:
                    best[there] = total, here
                    heapq.heappush(frontier, (total + haste * there.distance(goal), there))
        if frontier:
            raise Refusal("That hex is too far round to plot; pick one on the way")
        raise self._no_way()

    def _edges(self, kinds: tuple[PathKind, ...]) -> Callable[[Hex], int]:
        """Like `Paths.edges`, with the masks looked up once."""
        grid, masks = self.world.grid, list(self.world.paths.open_masks(*kinds).values())

        def edges(place: Hex) -> int:
            crossed = 0
            if masks and grid.contains(place):
                for mask in masks:
                    crossed |= mask.item(grid.cell(place))
            return crossed

        return edges

    def _joined(self, passable: set[int], start: Hex, goal: Hex) -> bool:
        world = self.world
        table = np.zeros(max(world.terrains, default=0) + 1, bool)
        table[list(passable)] = True
        if world.value(Layer.TERRAIN, goal) in passable:
            start, goal = goal, start  # an island is quicker to fill than the mainland
        area = joined_cells(world, table.__getitem__, start)
        beside = brush_cells(world.grid, [goal], 1)
        return bool((area.take(np.searchsorted(area, beside), mode="clip") == beside).any())

    def _no_way(self) -> Refusal:
        if self.way.id == FOOT:
            return Refusal("No way over land leads there")
        return Refusal(f"No route leads there by this way of travel ({self.way.name})")
