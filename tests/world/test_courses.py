import random

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex, line
from hexdesk.world.courses import drawn_on, reroute, rerouted
from hexdesk.world.painting import smooth_ground
from hexdesk.world.things import Path, PathKind, Site
from tests.support import HOME, NE, NW, SE, N, S, add, away, cells, even_world, paint

RIVER = line(away(*[N] * 8), away(*[S] * 8))


def with_river():
    campaign = Campaign(even_world())
    add(campaign.world.paths, Path(kind=PathKind.RIVER, hexes=RIVER, name="Wend"))
    return campaign, campaign.world


def test_a_pull_bends_only_the_stretch_nearby():
    _, world = with_river()
    course = rerouted(world, 1, HOME, away(NE, SE))
    assert away(NE, SE) in course and HOME not in course
    assert (list(course[:6]), list(course[-6:])) == (RIVER[:6], RIVER[-6:])


def test_any_pull_leaves_an_unbroken_path_through_its_ends_and_sites():
    campaign, world = with_river()
    add(world.sites, Site(hex=away(N, N)))
    rng = random.Random(1)
    for _ in range(100):
        goal = HOME.plus(Hex(rng.choice([-5, -3, -1, 1, 2, 6]), rng.randint(-6, 6)))
        campaign.edit("", reroute(world, 1, HOME, goal))
        (path,) = world.paths.values()
        assert path.but().name == "Wend"
        assert (path.hexes[0], path.hexes[-1]) == (RIVER[0], RIVER[-1])
        assert away(N, N) in path.hexes
        campaign.undo()


def test_a_tributary_still_meets_its_river():
    campaign, world = with_river()
    brook = add(world.paths, Path(kind=PathKind.RIVER, hexes=line(away(NW, NW, NW), HOME)))
    campaign.edit("", reroute(world, 1, HOME, away(SE, SE, NE)))
    assert world.paths[brook].but().hexes[-1] in world.paths[1].hexes


def test_a_sharp_turn_cuts_no_corner_off_the_old_path():
    run = [away(N), HOME]
    assert drawn_on(run, away(NE)) == [away(N), away(NE)]
    assert drawn_on(run, away(NE), settled=2) == [*run, away(NE)]
    assert drawn_on(run, away(N), settled=2) == [away(N)]


def test_smoothing_averages_the_land_and_leaves_the_sea():
    world = even_world()
    paint(world, HOME, feet=700)
    paint(world, away(S), "sea")
    smooth_ground(world, cells(world, HOME, away(N), away(S))).apply()
    assert [world.elevation_at(at) for at in (HOME, away(N), away(S))] == [100, 100, 0]
