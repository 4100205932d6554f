import random
import re

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import DIRECTIONS, from_arrays
from hexdesk.rules.journal import Overrulable
from hexdesk.rules.routes import plot, step_along
from hexdesk.world.painting import brush_cells
from hexdesk.world.tables import Stocking
from hexdesk.world.things import HexKey
from hexdesk.world.world import Layer
from tests.support import (
    HOME,
    NE,
    NW,
    SE,
    TERRAIN_IDS,
    N,
    S,
    add_table,
    away,
    brighter,
    even_world,
    hexy,
    paint,
    random_hex,
    random_run,
)


def patchwork(rng):
    """Level ground, so that no landmark spares a roll that the summary counts."""
    world = even_world(size=22)
    looks = [TERRAIN_IDS[look] for look in ["plains"] * 5 + ["swamp", "swamp", "lake"]]
    world.layers[Layer.TERRAIN].flat = rng.choices(looks, k=22 * 22)
    paint(world, HOME, "plains")
    goal = random_hex(rng, world.grid)
    paint(world, goal, "plains")
    return world, goal


def walk(trip, route, pace="", **dice):
    reports = []
    while step := step_along(trip.now, route, pace):
        try:
            reports.append(trip.step(step, **dice))
        except Overrulable as refusal:
            reports.append(trip.step(refusal.ways_out[0].step, **dice))
    return reports


@pytest.mark.parametrize("seed", range(16))
def test_a_hexy_summary_matches_the_walk(seed):
    rng = random.Random(seed)
    world, goal = patchwork(rng)
    trip, pace = hexy(world), rng.choice(("", "forced", "foraging"))
    trip.go_by(("foot", "flying", "mounted")[seed % 3])
    trip.path("road", *random_run(rng, world.grid, HOME))
    trip(*rng.choice((["note Off we go"], ["hunt"], ["hunt", "hunt"], ["night"])))
    route = plot(trip.now, goal, pace)
    time, navigation, odds = trip.now.game.route_summary(trip.now, route, pace)
    reports = walk(trip, route, pace, navigation=[6])

    assert trip.journey.hex == goal
    day = "today" if trip.journey.day == 1 else f"on day {trip.journey.day}"
    assert time.endswith(f"arriving {day} at {6 + trip.journey.time:02}:00.")
    rolls, checks = (
        sum(name in report["rolls"] for report in reports) for name in ("navigation", "check")
    )
    assert navigation.startswith(f"Up to {rolls} " if rolls else "No navigation")
    chance = 1 - (5 / 6) ** checks
    assert odds.startswith("over 99%" if chance > 0.99 else f"{chance:.0%}")


@pytest.mark.parametrize("seed", range(8))
def test_a_brighter_worlds_summary_matches_the_walk(seed):
    world, goal = patchwork(random.Random(seed))
    trip = brighter(world)
    trip.go_by(("foot", "flying", "mounted")[seed % 3])
    trip("note Off we go", *["explore"] * (seed % 4))
    route = plot(trip.now, goal)
    summary, _ = trip.now.game.route_summary(trip.now, route, "")
    began, reports = trip.now.moment, walk(trip, route)
    assert trip.journey.hex == goal
    assert not any(report["deprived"] for report in reports)
    assert re.search(r"(\d+) watch", summary)[1] == f"{(trip.now.moment - began) / 6:g}"
    day = "today" if trip.journey.day == 1 else f"on day {trip.journey.day}"
    assert summary.endswith(f"{day} by the {trip.now.game.when(trip.now)} watch.")


@pytest.mark.parametrize("seed", range(6))
def test_a_route_is_the_quickest(seed):
    world, goal = patchwork(random.Random(seed))

    def hours(place):
        return 12 if world.terrain_at(place).difficult else 4

    best, frontier = {HOME: 0}, [HOME]
    for here in frontier:
        for there in map(here.step, DIRECTIONS):
            terrain = world.terrain_at(there)
            if terrain and not terrain.water and best[here] + hours(there) < best.get(there, 1e9):
                best[there] = best[here] + hours(there)
                frontier.append(there)
    assert sum(map(hours, plot(hexy(world).now, goal)[1:])) == best[goal]


def test_a_road_is_worth_a_detour_only_to_those_who_can_get_lost():
    road = [away(*[NE, *[N] * 7, NW][:steps]) for steps in range(10)]
    for trip, hexes in ((hexy(), 10), (brighter(), 9)):
        trip.path("road", *road)
        assert len(plot(trip.now, road[-1])) == hexes


def test_a_straight_route_is_one_course_though_it_zigzags():
    trip = hexy()
    reports = walk(trip, plot(trip.now, away(NE, SE, NE)), navigation=[6])
    assert ["navigation" in report["rolls"] for report in reports] == [True, False, False]


def test_a_route_is_plotted_from_the_believed_hex_and_walked_from_the_true_one():
    trip = hexy()
    trip("go N navigation=2")
    route = plot(trip.now, away(N, N, N))
    assert route[0] == away(N)
    walk(trip, route)
    assert (trip.journey.hex, trip.journey.believed) == (away(NW, N, N), away(N, N, N))


def test_a_party_that_believes_it_is_off_the_map_can_plot_a_way_back():
    trip = hexy(even_world(size=16))
    trip.play.journey = trip.journey.but(believed=away(S, S, S))
    assert plot(trip.now, away(N)) == [away(S, S, S), away(S, S), away(S), HOME, away(N)]


@pytest.mark.parametrize("size", [20, 60])
def test_a_route_to_an_island_needs_a_way_over_water(size):
    trip = hexy(even_world(size=size))
    island = trip.world.grid.parse("0505")
    for place in from_arrays(*trip.world.grid.hexes(brush_cells(trip.world.grid, [island], 1))):
        paint(trip.world, place, "plains" if place == island else "sea")
    with pytest.raises(Refusal, match="No way over land"):
        plot(trip.now, island)
    trip.go_by("flying")
    assert plot(trip.now, island)[-1] == island


@pytest.mark.parametrize(("dice", "odds"), [("d3", "33%"), ("2d3-1", "22%")])
def test_a_routes_odds_follow_a_table_with_its_own_nothing_rows(dice, odds):
    trip = hexy()
    rows = "Nothing.", "Wolves", "No encounter", "-", "None"
    add_table(trip.world, "Own", *rows, dice=dice, own_nothing=True)
    trip.world.set_key(away(N), HexKey(stocking=Stocking(tables={"day": "Own"}))).apply()
    summary = trip.now.game.route_summary(trip.now, [HOME, away(N)], "")
    assert summary[-1] == f"{odds} to meet something."
