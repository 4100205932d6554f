import random
from fractions import Fraction
from functools import cache
from math import floor

import pytest

from hexdesk.grid.hexes import Hex, disc, from_arrays
from hexdesk.sight.lines import Lookout
from hexdesk.world.world import NO_ELEVATION, Layer
from tests.support import (
    HOME,
    N,
    away,
    brighter,
    even_world,
    hexy,
    paint,
    random_hex,
    random_world,
)


def north(hexes):
    return away(*[N] * hexes)


@pytest.mark.parametrize("start", [hexy, brighter])
@pytest.mark.parametrize(
    ("amid", "painted", "count"),
    [
        ("plains", {}, 1),
        ("plains", {HOME: (None, 49)}, 1),
        ("plains", {HOME: ("hills",)}, 19),
        ("hills", {}, 19),
        ("plains", {HOME: ("hills",), north(1): ("mountains",)}, 18),
        ("plains", {HOME: (None, 200)}, 61),
        ("plains", {HOME: ("mountains",)}, 127),
        ("plains", {HOME: (None, 5000)}, 469),
        ("plains", {north(6): ("mountains",)}, 2),
        ("plains", {north(7): ("mountains",)}, 1),
    ],
)
def test_the_table_of_hexes_in_view(start, amid, painted, count):
    world = even_world(amid)
    for place, ground in painted.items():
        paint(world, place, *ground)
    assert len(start(world).last["visible"]) == count


def test_a_plateau_is_no_tower():
    world = even_world()
    world.layers[Layer.ELEVATION].fill(3000)
    assert len(hexy(world).last["visible"]) == 1


@cache
def exact_lines(q, r):
    """The hexes under each point. Of two that tie, one lies left of the line and one right."""
    distance, left, right = Hex(0, 0).distance(Hex(q, r)), [], []
    for step in range(distance + 1):
        x, y = Fraction(q * step, distance), Fraction(r * step, distance)
        near = [Hex(floor(x) + i, floor(y) + j) for i in (0, 1) for j in (0, 1)]
        gaps = {at: (at.q - x) ** 2 + (at.q - x) * (at.r - y) + (at.r - y) ** 2 for at in near}
        under = [at for at in near if gaps[at] == min(gaps.values())]
        under.sort(key=lambda at: at.q * r - at.r * q)
        left.append(under[0])
        right.append(under[-1])
    return left, right


def survey(world, origin, radius):
    """The top and the floor of each painted hex."""
    ground = {}
    for offset in from_arrays(*disc(radius)):
        if terrain := world.terrain_at(origin.plus(offset)):
            chosen = world.value(Layer.ELEVATION, origin.plus(offset))
            top = terrain.height if chosen == NO_ELEVATION else chosen
            ground[offset] = top, top - min(terrain.height, max(top, 0))
    return ground


def oracle_sees(ground, eye, target, height=0):
    top = ground[target][0] + height
    for run in exact_lines(*target):
        distance = len(run) - 1
        low = min(ground[at][1] for at in run if at in ground)
        blocked = any(
            at in ground and ground[at][0] > eye + Fraction((top - eye) * step, distance)
            for step, at in enumerate(run[1:-1], 1)
        )
        if max(eye, top) - low >= 50 * distance and not blocked:
            return True
    return False


@pytest.mark.parametrize("seed", range(25))
def test_the_lookout_agrees_with_exact_arithmetic(seed):
    rng = random.Random(seed)
    world = random_world(rng)
    origin = random_hex(rng, world.grid)
    eye, radius = world.elevation_at(origin) + rng.choice((0, 50, 150, 300, 600)), 12
    lookout, ground = Lookout(world, origin, eye, radius), survey(world, origin, radius)
    targets = [target for target in ground if target != (0, 0)]
    expected = {origin.plus(target) for target in targets if oracle_sees(ground, eye, target)}
    assert set(from_arrays(*lookout.hexes)) == {origin, *expected}
    for target in targets:
        height = rng.choice((0, 50, 250))
        assert lookout.sees(origin.plus(target), height) == oracle_sees(ground, eye, target, height)


def test_either_line_along_an_edge_will_do():
    world, target = even_world(), away(N, 1)
    paint(world, away(N), "mountains")
    assert Lookout(world, HOME, 100, 12).sees(target)
    paint(world, away(1), "mountains")
    assert not Lookout(world, HOME, 100, 12).sees(target)
