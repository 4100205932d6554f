"""The GM's orders to a mover. Each gives it a new leg from a moment on, and spares its past."""

from collections.abc import Sequence
from contextlib import suppress

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_MOVER_ROUTE
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex, disc, from_arrays, line
from hexdesk.rules.contents import Contents
from hexdesk.rules.movers.model import Ending, Leg, Mover
from hexdesk.rules.movers.track import Course
from hexdesk.rules.movers.wandering import distances
from hexdesk.rules.travel.search import RouteSearch
from hexdesk.rules.travel.ways import way_with_id
from hexdesk.world.things import Terrain

_ROAD_SHARE, _DIFFICULT = 0.6, 3  # for choosing a route; a mover's own pace is steady


def run_between(contents: Contents, mover: Mover, start: Hex, goal: Hex) -> list[Hex]:
    """With both ends: the easiest by its way of travel, or else, as the GM has asked, straight."""
    world, way = contents.worlds[mover.map], way_with_id(contents.ways, mover.way)

    def cost(terrain: Terrain | None) -> float:
        if terrain is None or way.ignores_cost:
            return 1
        return terrain.cost * (_DIFFICULT if terrain.difficult else 1)

    with suppress(Refusal):
        share = 1 if way.ignores_cost else _ROAD_SHARE
        return RouteSearch(world, way, cost, share).quickest(start, goal)
    # Along an edge of the map, only one of the two straight lines keeps to it.
    lines = [line(start, goal, side) for side in (1, -1)]
    return max(lines, key=lambda hexes: sum(map(world.grid.contains, hexes)))


def _following(
    contents: Contents, mover: Mover, moment: float, hexes: Sequence[Hex], **changes: object
) -> Mover:
    """What is not in `changes` stays as in its present leg, but it starts from the first hex."""
    if len(hexes) > MAX_MOVER_ROUTE:
        raise Refusal(f"a mover's route can have {MAX_MOVER_ROUTE:,} hexes")
    fresh = {"begins": moment, "hexes": hexes, "covered": 0, "patrol_from": 0, "barred": ()}
    leg = mover.leg_at(moment).but(**fresh | changes)
    if leg.then == "wander":
        leg = leg.but(barred=_barred(contents, mover, leg))
    return mover.with_leg(leg)


def _barred(contents: Contents, mover: Mover, leg: Leg) -> list[Hex]:
    world, way = contents.worlds[mover.map], way_with_id(contents.ways, mover.way)
    home, (q, r) = leg.hexes[-1], disc(leg.radius)
    within = from_arrays(q + home.q, r + home.r)
    on_map = set(filter(world.grid.contains, within))
    free = distances(home, lambda at, to: at.step(to) in on_map and way.can_go(world, at, to))
    return [place for place in within if place not in free]


def with_route(contents: Contents, mover: Mover, moment: float, hexes: Sequence[Hex]) -> Mover:
    return _following(contents, mover, moment, hexes)


def put_down(contents: Contents, mover: Mover, moment: float, place: Hex) -> Mover:
    """It rejoins its route or patrol at the nearest hex. With neither, this is its new home."""
    course = Course(mover.leg_at(moment))
    leg, number = course.leg, course.step_at(moment)
    if leg.then == "patrol" and len(circuit := course.circuit) > 1:
        # Of the two passes of a to-and-fro patrol, the one that it would come to first.
        turn = number - course.last
        ahead = [circuit[(turn + at) % len(circuit)] for at in range(len(circuit))]
        join = ahead.index(min(ahead, key=place.distance))
        lead = run_between(contents, mover, place, ahead[join])[:-1]
        hexes = [*lead, *ahead[join:], *ahead[: join + 1]]
        return _following(contents, mover, moment, hexes, patrol_from=len(lead))
    if number >= course.last:
        then = "stop" if leg.then == "leave" else leg.then
        return _following(contents, mover, moment, [place], then=then)
    rest = leg.hexes[number:]
    join = min(range(len(rest)), key=lambda at: (place.distance(rest[at]), -at))
    hexes = [*run_between(contents, mover, place, rest[join]), *rest[join + 1 :]]
    return _following(contents, mover, moment, hexes)


def with_ending(
    contents: Contents, mover: Mover, moment: float, then: Ending, radius: int
) -> Mover:
    """It stays where it is, and finishes its route if it has yet to."""
    course = Course(mover.leg_at(moment))
    leg, number = course.leg, course.step_at(moment)
    here = course.hex(number)
    if here is None or number <= course.last or leg.then == "stop":
        hexes, covered = leg.hexes, min(leg.covered_by(moment), course.last)
        kept = {"covered": covered, "patrol_from": leg.patrol_from}
    else:
        homewards = leg.then == then == "wander"
        hexes = tuple(run_between(contents, mover, here, leg.hexes[-1] if homewards else here))
        kept = {}
    return _following(contents, mover, moment, hexes, then=then, radius=radius, **kept)


def within(mover: Mover, moment: float, grid: Grid) -> Mover | None:
    """For a map that is cropped. None if it is off it; otherwise it keeps to what is left."""
    course = Course(mover.leg_at(moment))
    leg, number = course.leg, course.step_at(moment)
    if (here := course.hex(number)) is None:
        return mover if all(map(grid.contains, leg.hexes)) else None
    if not grid.contains(here):
        return None
    ahead, home, (q, r) = course.ahead(moment), leg.hexes[-1], disc(leg.radius)
    ranged = set(from_arrays(q + home.q, r + home.r)) if leg.then == "wander" else set()
    lost = {at for at in (*ahead, *ranged.difference(leg.barred)) if not grid.contains(at)}
    if not lost:
        return mover
    kept = ahead[: next((at for at, place in enumerate(ahead) if place in lost), None)]
    new = leg.but(begins=moment, covered=0, hexes=kept, patrol_from=0, barred=())
    if leg.then == "wander":
        around = from_arrays(q + kept[-1].q, r + kept[-1].r)
        free = ranged - lost - set(leg.barred)
        new = new.but(barred=[at for at in around if at not in free])
    return mover.with_leg(new)
