"""How far points are from paths, sites, cliffs and shores, which glyphs must not cover."""

from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import combinations

import numpy as np

from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Floats, Ints
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.hexagons import EDGE_BITS, edge_middles, normals
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.patches.patch import Patch
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind

# Takes indices into the cells, and points from their centres. Gives the clearance in map units.
RoomAt = Callable[[Ints, Points], Floats]

_SIDE, _SPAN = 33, 1.2  # a table has this many samples a side, out to this many map units
_OPEN = 2.0
_HALF_WIDTHS = {
    PathKind.ROAD: 0.07,
    PathKind.TRAIL: 0.04,
    PathKind.RIVER: 0.1,
    PathKind.CANYON: 0.2,
}


def _half_width(way: Way) -> float:
    return round(0.04 + 0.05 * way.own.width, 2) if way.own else _HALF_WIDTHS.get(way.kind, 0)


def clearance(patch: Patch, cells: Ints) -> RoomAt | None:
    """Measures clearance within some hexes. None if nothing is in the way in any of them."""
    layout, surface = patch.layout, patch["surface"]
    around = patch.neighbours(cells)
    walls = (surface.take(around) != surface.take(cells)[:, None]) @ EDGE_BITS
    if "cliffs" in patch.planes:
        walls |= (patch["cliffs"].take(around) & np.roll(EDGE_BITS, 3) != 0) @ EDGE_BITS
        walls |= patch["cliffs"].take(cells) & 63
    if "borders" in patch.planes:
        walls |= patch["borders"].take(cells) & 63
    obstacles = [(_edge_room, walls, 0.06), (_spot_room, patch["spots"].take(cells), 0.33)]
    obstacles += [
        (_course_room, plane.take(cells), _half_width(way))
        for way, plane in patch.planes.items()
        if isinstance(way, Way) and _half_width(way)
    ]
    present = [
        (_narrowed(table, layout, width), masks.astype(np.intp) * _SIDE**2)
        for table, masks, width in obstacles
        if np.count_nonzero(masks)
    ]
    if not present:
        return None

    def room_at(owner: Ints, points: Points) -> Floats:
        x, y = (
            (part * (_SIDE // 2 / _SPAN) + _SIDE / 2).clip(0, _SIDE - 1).astype(np.intp)
            for part in (points.real, points.imag)
        )
        sample = y * _SIDE + x
        rooms = (table.take(rows[owner] + sample) for table, rows in present)
        room: Floats = reduce(np.minimum, rooms)
        return room

    return room_at


@lru_cache(maxsize=16)
def _narrowed(table: Callable[[Layout], Floats], layout: Layout, half_width: float) -> Floats:
    """A table less an obstacle's half width, in single precision to fit the processor's cache."""
    room: Floats = (table(layout) - half_width).astype(np.float32)
    return room


def _samples() -> Points:
    steps = np.linspace(-_SPAN, _SPAN, _SIDE)
    samples: Points = (steps + 1j * steps[:, None]).ravel()
    return samples


def _room_around(points: Points) -> Floats:
    room: Floats = np.abs(_samples()[:, None] - points).min(axis=1)
    return room


def _by_mask(rooms: list[Floats]) -> Floats:
    """[mask, sample]: the least clearance from the obstacles whose bits are set in the mask."""
    table = np.full((1, _SIDE**2), _OPEN)
    for room in rooms:
        table = np.vstack([table, np.minimum(table, room)])
    return table


def _edge_room(layout: Layout) -> Floats:
    """[mask, sample]: clearance from a mask's edges, which is negative beyond one."""
    local = _samples() * normals(layout).conj()[:, None] - abs(edge_middles(layout)[0])
    return _by_mask(list(-local.real + np.maximum(np.abs(local.imag) - 0.6, 0)))


def _spot_room(layout: Layout) -> Floats:
    spots = [complex(*layout.spot(ORIGIN, sextant)) for sextant in (*DIRECTIONS, None)]
    return _by_mask([_room_around(np.array([spot])) for spot in spots])


@lru_cache(maxsize=2)
def _course_room(layout: Layout) -> Floats:
    """[mask, sample]: clearance from the course of a way, ignoring its random wander."""
    middles, shares = edge_middles(layout), np.linspace(0, 1, 11)
    table = _by_mask([_room_around(middle * shares * 1.25) for middle in middles])
    for one, other in combinations(range(6), 2):
        bend = middles[one] * shares**2 + middles[other] * (1 - shares) ** 2
        ends = middles[[one, other]] * 1.2
        table[1 << one | 1 << other] = _room_around(np.append(bend, ends))
    return table
