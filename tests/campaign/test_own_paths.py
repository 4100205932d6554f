"""The GM's own kinds of path, and names along paths: travel, memory, and other maps."""

import numpy as np
import pytest

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PATH_KINDS
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import ORIGIN, line, to_arrays
from hexdesk.rules.engine import game_ids
from hexdesk.rules.outdated import describe
from hexdesk.rules.routes import plot
from hexdesk.rules.travel.passage import way_for
from hexdesk.sight.hextable import pack
from hexdesk.sight.knowledge import KnowledgeByMap
from hexdesk.sight.outdated import Outdated
from hexdesk.sight.players import players_map
from hexdesk.sight.prepared import PreparedMap, hand_over, runs_of
from hexdesk.sight.public import public_knowledge
from hexdesk.sight.sharing import share_maps
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.recovery.folder import About, Recorder, recover
from hexdesk.storage.recovery.snapshots import SnapshotTaker
from hexdesk.storage.writing import save_campaign
from hexdesk.world.changes import Transaction
from hexdesk.world.clipping import copy_area, paste
from hexdesk.world.path_kinds import edit_own_kinds, kind_fields, new_kind, own_kinds
from hexdesk.world.things import Path
from hexdesk.world.world import World, numbered
from tests.support import (
    HOME,
    NE,
    N,
    S,
    Trip,
    add,
    away,
    cells,
    even_world,
    fingerprint,
    hexy,
    refine,
)

RAILWAY, WALL = new_kind("Railway"), new_kind("Wall")
NORTHWARD = line(HOME, away(*[N] * 8))


def lay(world, own=RAILWAY, hexes=NORTHWARD, name="", **fields):
    path = Path(hexes=hexes, name=name, lettered=bool(name), **kind_fields(own), **fields)
    return add(world.paths, path)


def set_kinds(campaign, *kinds):
    campaign.edit("kinds", edit_own_kinds(campaign.maps, campaign.worlds, campaign.map_id, kinds))


def change(campaign, key, **fields):
    paths = campaign.world.paths
    campaign.edit("path", [paths.put(key, paths[key].but(**fields))])


def drawn(world):
    """The kinds of path on a players' map, and the names, each with its number of hexes."""
    lines = {way.name: np.count_nonzero(mask) for way, mask in world.paths.masks.items()}
    return lines | {at.name: len(edges) for at, edges in world.paths.strands.items()}


def shown(campaign):
    return drawn(fog.players_view(campaign).map.world)


@pytest.fixture
def known():
    """The players have seen the first three hexes of a named railway, whose id is 1."""
    campaign = Campaign(even_world())
    lay(campaign.world, name="Iron Road")
    campaign.edit("reveal", fog.reveal_hexes(campaign, cells(campaign.world, *NORTHWARD[:3])))
    return campaign


@pytest.mark.parametrize("game", [at for at in game_ids() if at != "free"])  # whose clock is off
def test_a_kind_multiplies_the_price_of_a_move_in_every_game(game):
    def summary(own):
        trip = Trip(game)
        lay(trip.world, own)
        return trip.now.game.route_summary(trip.now, NORTHWARD, "")

    plain = RAILWAY.but(along=1)
    assert summary(plain.but(along=4)) != summary(plain) == summary(plain.but(across=9))


def test_following_and_crossing_have_their_own_prices():
    trip = hexy()
    lay(trip.world, WALL.but(along=0.5, across=3))
    beside = away(S, start=away(N, NE))  # east of the wall
    into = beside.direction_to(away(N))
    assert [way_for(trip.now, *at).path_share for at in ((HOME, N), (beside, into))] == [0.5, 3]
    assert way_for(trip.now, HOME, S).path_share == 1
    trip.go_by("flying")
    assert way_for(trip.now, beside, into).path_share == 1
    trip.go_by("foot")
    trip.path("trail", beside, away(N))
    assert way_for(trip.now, beside, into).path_share == 1


def test_a_railway_guides_and_speeds_a_party_unless_it_is_gm_only():
    def went(**fields):
        trip = hexy()
        lay(trip.world, **fields)
        before = trip.now.moment
        trip("go n")
        return trip.now.moment - before, "following the railway" in trip.said

    usual = went(own=RAILWAY.but(along=1))[0]
    assert went() == (usual / 4, True)
    assert went(gm_only=True) == (usual, False)


def test_a_route_goes_out_of_its_way_for_a_railway_and_round_a_wall():
    trip, goal = hexy(), NORTHWARD[-1]
    bow = [HOME, *line(away(NE), away(NE, *[N] * 7)), goal]
    key = lay(trip.world, RAILWAY.but(counts_as="border"), bow)
    assert plot(trip.now, goal) == bow
    trip.world.paths.remove(key).apply()
    wall = [NORTHWARD[4], NORTHWARD[4].step(NE)]
    lay(trip.world, WALL.but(across=5), wall)
    assert not set(wall) & set(plot(trip.now, goal))


def test_players_get_the_look_and_the_name_of_what_they_have_seen_and_no_rules(known):
    assert shown(known) == {"Railway": 3, "Iron Road": 3}
    (way,) = fog.players_view(known).map.world.paths.masks
    assert (way.kind, way.own.along, way.own.line) == ("border", 1, "railway")
    assert way.own.id != RAILWAY.id


def test_a_path_stays_as_last_seen_until_they_are_told(known):
    change(known, 1, name="Rust Road", **kind_fields(WALL))
    assert shown(known) == {"Railway": 3, "Iron Road": 3}
    changes = Outdated.of(known.world, known.knowledge)
    words = describe(known.world, known.knowledge, next(changes.each_at(HOME)))
    assert "railway, wall, name “Iron Road” and name “Rust Road”" in words
    known.edit("tell", fog.tell_players(known, changes))
    assert shown(known) == {"Wall": 3, "Rust Road": 3}


def test_a_new_look_and_a_secret_reach_the_players_at_once(known):
    set_kinds(known, RAILWAY.but(name="Tramway"))
    assert shown(known) == {"Tramway": 3, "Iron Road": 3}
    change(known, 1, lettered=False)
    assert shown(known) == {"Tramway": 3}
    known.undo()
    change(known, 1, gm_only=True, name="Renamed")
    assert shown(known) == {}


def test_the_public_map_has_no_secret_kind_and_no_unlettered_name():
    world = even_world()
    lay(world, name="Iron Road")
    lay(world, WALL, name="Old Wall", gm_only=True)
    add(world.paths, Path(kind="river", hexes=NORTHWARD, name="Smugglers' Run"))
    public = players_map(world, public_knowledge(world)).world
    assert drawn(public) == {"river": 9, "Railway": 9, "Iron Road": 9}


def test_they_are_pooled_sketched_and_handed_out(known):
    world, taker, buyer = known.world, KnowledgeByMap(), KnowledgeByMap()
    Transaction().apply_all(share_maps(known.worlds, known.play.knowledge, taker))
    chart = PreparedMap(name="Timetable", hexes=runs_of(known.knowledge.known.keys))
    Transaction().apply_all(hand_over(world, buyer.of(1), chart))
    for record in (taker, buyer):
        assert drawn(players_map(world, record.of(1)).world) == shown(known)
    (path,) = fog.handout(known).world.paths.values()
    assert (path.own.name, path.name, path.lettered) == ("Railway", "Iron Road", True)
    assert set(path.hexes) == set(NORTHWARD[:4])


def test_saving_and_recovery_keep_them(known, tmp_path):
    set_kinds(known, RAILWAY, WALL)
    chart = PreparedMap(name="Timetable", hexes=runs_of(pack(*to_arrays(NORTHWARD[5:6]))))
    known.edit("give", hand_over(known.world, known.knowledge, chart))
    change(known, 1, name="Rust Road")
    save_campaign(known, tmp_path / "a.hexdesk")
    about = About("Vale", None, None, modified=True, time=0, day=None)
    Recorder(tmp_path / "work").write(SnapshotTaker(known).take(), about, lambda: None)
    for back in (load_campaign(tmp_path / "a.hexdesk"), recover(tmp_path / "work")):
        assert fingerprint(back) == fingerprint(known)
        assert shown(back) == {"Railway": 4, "Iron Road": 4}
        assert list(own_kinds(back.world).values()) == [RAILWAY, WALL]


def test_a_paste_brings_its_kind_or_takes_the_maps_namesake(known):
    clipping = copy_area(known.world, np.ones(known.world.grid.shape, bool))
    theirs = new_kind("Railway").but(width=3, counts_as="trail")
    for kinds, expected in (((), RAILWAY), ((theirs,), theirs)):
        other = Campaign(even_world())
        set_kinds(other, *kinds)
        other.edit("paste", paste(other.world, clipping, ORIGIN))
        assert [path.own for path in other.world.paths.values()] == [expected]
        assert list(own_kinds(other.world).values()) == [expected]
    full = Campaign(even_world())
    set_kinds(full, *(new_kind(f"Kind {at}") for at in range(MAX_PATH_KINDS)))
    with pytest.raises(Refusal, match=f"{MAX_PATH_KINDS} kinds"):
        full.edit("paste", paste(full.world, clipping, ORIGIN))


def test_a_detail_map_has_them_and_follows_an_edit_or_a_deletion(known):
    detail, wider = refine(known, away(N)), RAILWAY.but(width=2)
    assert {(path.own, path.name) for path in detail.paths.values()} == {(RAILWAY, "Iron Road")}
    set_kinds(known, wider)
    assert [[way.own for way in at.paths.masks] for at in (known.world, detail)] == [[wider]] * 2
    set_kinds(known)
    assert not (known.world.paths or detail.paths or own_kinds(detail))


@pytest.mark.parametrize("name", ["railway", "Road"])
def test_two_kinds_cannot_share_a_name(known, name):
    with pytest.raises(Refusal, match="two kinds"):
        set_kinds(known, RAILWAY, WALL.but(name=name))


def test_a_map_cannot_be_built_with_too_many_kinds():
    kinds = (new_kind(f"Kind {at}") for at in range(MAX_PATH_KINDS + 1))
    paths = numbered(Path(hexes=NORTHWARD, **kind_fields(own)) for own in kinds)
    with pytest.raises(Refusal, match=f"{MAX_PATH_KINDS} kinds"):
        World(even_world().grid, {}, paths=paths)
