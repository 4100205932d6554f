"""Plotting a route from where the party believes it is, and walking it step by step."""

import heapq
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import STEPS, Hex, edge_bit, line, turned
from hexdesk.rules.common import GUIDES, barrier
from hexdesk.rules.game import Situation
from hexdesk.rules.journal import Step
from hexdesk.world.painting import brush_cells, joined_cells
from hexdesk.world.paths import Way
from hexdesk.world.world import Layer, World

# Beyond this many hexes the search hurries toward its goal, and may miss a better way round.
_THOROUGH_WITHIN = 30
# A search this long is worth a look at whether any way leads there at all.
_DOUBTFUL_AFTER = 1000
_MOST_HEXES_TRIED = 40_000
_NO_WAY = "No way over land leads there"


def plot(now: Situation[Any, Any], goal: Hex, pace: str = "") -> list[Hex]:
    """The quickest run of hexes from the believed position to the goal, both included."""
    if problem := barrier(now, goal):
        raise Refusal(f"That route leads {problem}")
    # A lost party may believe that it is off the map, and then heads straight back.
    straight = line(now.journey.believed, goal)
    outside = next(at for at, place in enumerate(straight) if now.grid.contains(place))
    begin = max(outside - 1, 0)
    return straight[:begin] + _search(now, straight[begin], goal, pace)


def _search(now: Situation[Any, Any], start: Hex, goal: Hex, pace: str) -> list[Hex]:
    grid, world, share = now.grid, now.world, now.game.guided_share(now)
    costs = {
        terrain_id: now.game.move_cost(now, terrain, pace)
        for terrain_id, terrain in [(0, None), *world.terrains.items()]
        if now.party.boats or not (terrain and terrain.water)
    }
    terrain_ids = world.layers[Layer.TERRAIN]
    guides = [world.paths.masks.get(Way(kind)) for kind in GUIDES]
    masks = [mask for mask in guides if mask is not None]
    under_way = now.game.move_under_way(now) if start == now.journey.believed else None
    haste = min(costs.values()) * (share if start.distance(goal) <= _THOROUGH_WITHIN else 2)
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
        if len(done) == _DOUBTFUL_AFTER and not _joined(world, list(costs), start, goal):
            raise Refusal(_NO_WAY)
        guided = 0
        if grid.contains(here):
            for mask in masks:
                guided |= mask.item(grid.cell(here))
        for direction, (dq, dr) in STEPS.items():
            there = Hex(here.q + dq, here.r + dr)
            if there in done:
                continue
            row, column = grid.cell(there)
            if not (0 <= row < rows and 0 <= column < columns):
                continue
            cost = costs.get(terrain_ids.item(row, column))
            if cost is None:
                continue
            if here == start and under_way and under_way[0] == direction:
                cost = under_way[1] * share
            elif guided & edge_bit(direction):
                cost *= share
            # Of equally quick routes, take the one that keeps nearest the straight line.
            astray = abs((there.q - start.q) * across.r - (there.r - start.r) * across.q)
            total = best[here][0] + cost + astray * 1e-7
            if there not in best or total < best[there][0]:
                best[there] = total, here
                heapq.heappush(frontier, (total + haste * there.distance(goal), there))
    raise Refusal("That hex is too far round to plot; pick one on the way" if frontier else _NO_WAY)


def _joined(world: World, passable: list[int], start: Hex, goal: Hex) -> bool:
    table = np.zeros(max(world.terrains, default=0) + 1, bool)
    table[passable] = True
    land = joined_cells(world, table.__getitem__, goal)
    beside = brush_cells(world.grid, [start], 1)
    return bool((land.take(np.searchsorted(land, beside), mode="clip") == beside).any())


def directions(route: Sequence[Hex]) -> list[int]:
    return [here.direction_to(there) or 0 for here, there in pairwise(route)]


def straight_course(ahead: Sequence[int]) -> tuple[int, ...]:
    """The one or two neighbouring directions in which a route's first straight stretch runs."""
    first = ahead[0]
    other = next((direction for direction in ahead if direction != first), None)
    return (first, other) if other in (turned(first, -1), turned(first, 1)) else (first,)


def step_along(now: Situation[Any, Any], route: Sequence[Hex], pace: str = "") -> Step | None:
    """The next step on a plotted route. None once they have arrived, or have left it."""
    if now.journey.believed not in route[:-1]:
        return None
    ahead = directions(route[route.index(now.journey.believed) :])
    words = (pace,) if pace else ()
    move = Step(verb="go", direction=ahead[0], words=words, course=straight_course(ahead))
    return now.game.before_move(now, plotted=True) or move
