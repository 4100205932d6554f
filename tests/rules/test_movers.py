"""Movers: where they are, meeting and seeing them, and what they leave alone."""

import random
from itertools import pairwise

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog, movers
from hexdesk.campaign.calendar import set_event
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.evening import players_evening
from hexdesk.campaign.extent import resize_map
from hexdesk.campaign.maps import add_map, lost_with, remove_map
from hexdesk.export.recap.facts import as_text, compare
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import line
from hexdesk.rules.calendar.events import DatedEvent, MoverEffect, SiteEffect
from hexdesk.rules.engine import all_games
from hexdesk.rules.movers import orders
from hexdesk.rules.movers.model import Arrival, Leg, Mover
from hexdesk.rules.movers.places import on_outermost, places_on
from hexdesk.rules.movers.plans import plans_in_words
from hexdesk.rules.movers.track import Track
from hexdesk.sight.knowledge import KnowledgeByMap
from hexdesk.sight.sharing import share_maps
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.world.changes import Transaction
from hexdesk.world.maps import MapEntry
from tests.support import (
    HOME,
    NE,
    SE,
    N,
    S,
    Trip,
    away,
    begin,
    brighter,
    even_world,
    fingerprint,
    hexy,
    paint,
    random_campaign,
    random_hex,
    random_mover,
    refine,
    wander,
)

QUIET = "navigation=6 check=6"


def north(count, start=HOME):
    return away(*[N if count > 0 else S] * abs(count), start=start)


def put(trip, *corners, leg=None, **fields):
    hexes = [corners[0], *(at for one, other in pairwise(corners) for at in line(one, other)[1:])]
    mover = Mover(**{"name": "Ogre", **fields}, legs=[Leg(hexes=hexes, **leg or {})])
    trip.campaign.edit("add", movers.add_mover(trip.campaign, mover))
    return trip.campaign.last_mover


def drag(trip, key, place):
    campaign = trip.campaign
    moved = orders.put_down(campaign, campaign.movers[key], movers.present(campaign), place)
    campaign.edit("drag", [campaign.movers.put(key, moved)])


def marks(trip):
    sites = trip.players.map.world.sites.values()
    return {site.name: site.hex for site in sites if site.sighting}


@pytest.mark.parametrize(
    ("then", "rows"),
    [
        ("stop", [0, 1, 2, 2, 2, 2, 2]),
        ("patrol", [0, 1, 2, 1, 0, 1, 2]),
        ("leave", [0, 1, 2, None, None, None, None]),
    ],
)
def test_what_follows_a_route(then, rows):
    track = Track((Leg(hexes=line(HOME, north(2)), speed=1, then=then),))
    expected = [None if row is None else north(row) for row in rows]
    assert [track.hex_at(24 * day) for day in range(7)] == expected


def test_a_closed_patrol_goes_round():
    ring = [HOME, away(N), away(NE)]
    track = Track((Leg(hexes=[*ring, HOME], speed=24, then="patrol"),))
    assert [track.hex_at(hour) for hour in range(9)] == ring * 3


@pytest.mark.parametrize("seed", range(12))
def test_it_never_jumps_and_any_moment_can_be_asked_in_any_order(seed):
    rng = random.Random(seed)
    campaign = random_campaign(rng)
    mover = random_mover(rng, campaign).going_on(0, speed=24.0)
    hours = [hour + 0.25 for hour in range(300)]
    places = list(map(Track(mover.legs).hex_at, hours))
    assert list(map(Track(mover.legs).hex_at, hours[::-1])) == places[::-1]
    assert all(one.distance(other) <= 1 for one, other in pairwise(filter(None, places)))
    assert all(map(campaign.world.grid.contains, filter(None, places)))
    times = list(Track(mover.legs).times_in(places[0], 0, 300))
    assert [any(a <= hour <= b for a, b in times) for hour in hours] == [
        place == places[0] for place in places
    ]
    place = random_hex(rng, campaign.world.grid)
    dragged = Track(orders.put_down(campaign, mover, 100, place).legs)
    assert list(map(dragged.hex_at, hours[:100])) == places[:100]
    assert dragged.hex_at(100) == place


def test_wandering_covers_its_range_and_keeps_to_its_way_of_travel():
    trip, lake = brighter(), {north(1), away(NE), north(2)}
    for place in lake:
        paint(trip.world, place, "lake")
    key = put(trip, HOME, leg={"speed": 24})
    mover = orders.with_ending(trip.campaign, trip.campaign.movers[key], 0, "wander", 3)
    visited = set(map(Track(mover.legs).hex_at, range(5000)))
    assert len(visited) == 37 - len(lake) and not visited & lake
    assert max(map(HOME.distance, visited)) == 3


def test_a_dragged_patrol_goes_back_to_its_beat():
    trip = brighter()
    key = put(trip, north(3), north(6), leg={"then": "patrol", "speed": 24})
    drag(trip, key, away(SE, SE, SE, start=north(5)))
    track = trip.campaign.tracks[key]
    assert set(map(track.hex_at, range(10, 40))) == set(line(north(3), north(6)))


@pytest.mark.parametrize("speed", [3.1, 6, 13, 40])
def test_passing_each_other_within_a_step_is_an_encounter(speed):
    trip = hexy()
    put(trip, north(1), north(-9), leg={"speed": speed}, player_name="a giant", notes="Hungry")
    report = trip(f"go n {QUIET}")
    assert report["encounter"]["mover"] == "Ogre" and "Hungry" in report["text"]
    assert "Encounter: a giant." in report["aloud"] and "Ogre" not in str(report["aloud"])
    assert "distance" in report["meeting"]


def test_one_that_left_long_before_they_came_is_not_met():
    trip = hexy()
    put(trip, north(1), north(9), leg={"speed": 24})
    assert trip(f"go n {QUIET}")["encounter"] is None


def test_fellow_travellers_are_met_once():
    trip = hexy()
    put(trip, north(1), north(9), leg={"speed": 6, "begins": 3})
    met = [bool(trip(f"go n {QUIET}")["encounter"]) for _ in range(3)]
    assert met == [True, False, False]


@pytest.mark.parametrize("game", [hexy, brighter])
def test_a_meeting_stops_a_stay_and_the_gm_can_halt_it_there(game):
    trip = game()
    key = put(trip, north(13), north(-9))
    report = trip("stay 30 lodged")
    assert (report["day"], report["encounter"]["mover"]) == (6, "Ogre")
    assert trip.step(trip.offers["Halt it here"])["encounter"] is None
    assert trip("stay 30 lodged")["day"] == 36
    assert trip.campaign.tracks[key].hex_at(trip.now.moment) == HOME


def test_players_see_it_while_in_sight_and_then_where_it_was():
    trip = hexy()
    begin(trip.campaign)
    key = put(trip, north(4), height=200, player_text="It limps")
    assert marks(trip) == {}
    assert "They sight Ogre four hexes north." in trip("note look")["aloud"]
    assert marks(trip) == {"Ogre": north(4)}
    drag(trip, key, north(3))
    assert marks(trip) == {"Ogre": north(3)}
    drag(trip, key, north(-9))
    assert marks(trip) == {"Ogre (last seen)": north(3)}
    evening = players_evening(trip.world, trip.play, trip.campaign.dates)
    recap = as_text(compare(evening, trip.players))
    assert "On the move\n1. Ogre (last seen)" in recap and "limps" not in recap
    campaign = trip.campaign
    campaign.edit("name", [campaign.movers.put(key, campaign.movers[key].but(player_name="Big"))])
    campaign.edit("delete", [campaign.movers.remove(key)])
    trip("note still")
    assert marks(trip) == {"Big (last seen)": north(3)}
    campaign.edit("clear", movers.forget_last_seen(campaign))
    assert marks(trip) == {}


def test_a_lost_party_marks_it_where_they_believe_it_is():
    trip = hexy(weather="1,4")
    trip("go n navigation=2 check=6")
    put(trip, trip.journey.hex, leg={"halted": True})
    trip("note look")
    assert trip.journey.lost and marks(trip) == {"Ogre": trip.journey.believed}
    trip("fix")
    assert marks(trip) == {"Ogre": trip.journey.hex}


@pytest.mark.parametrize(("visibility", "day"), [("hidden", 2), ("secret", 11)])
def test_one_that_is_not_ordinary_waits_for_the_gm(visibility, day):
    trip = hexy()
    put(trip, north(1), HOME, visibility=visibility, height=500)
    report = trip("stay 10 lodged")
    assert report["day"] == day and marks(trip) == {} and "Ogre" not in str(report["aloud"])
    assert trip("mover meet ogre")["encounter"]["mover"] == "Ogre"
    assert marks(trip) == {"Ogre": HOME}


def test_a_cue_is_offered_once():
    trip = hexy()
    put(trip, north(1), landmark=False, cues=["smoke"])
    assert "Smoke one hex north, from Ogre." in trip("note a")["text"]
    show = trip.offers["Show it"]
    assert trip("note b")["text"] == ["b"] and marks(trip) == {}
    trip.step(show)
    assert marks(trip) == {"Ogre (last seen)": north(1)}


def test_a_dragon_started_by_an_event_burns_a_village_out_of_sight():
    trip = brighter()
    campaign, village = trip.campaign, trip.site("Millbrook", north(6), kind="village")
    campaign.edit("show", fog.show_site(campaign, village, shown=True))
    burn = SiteEffect(action="change", map=1, site=village, name="Ashes", kind="ruin")
    key = put(trip, north(12), north(6), arrivals=[Arrival(effect=burn)])
    wakes = MoverEffect(action="start", mover=key)
    set_event(campaign, DatedEvent(day=10, text="It wakes", stops=False, mover=wakes))
    assert plans_in_words(campaign, key, 0).endswith("until day 10.")
    foreseen, before = (
        [campaign.tracks[key].hex_at(24 * day) for day in range(20)],
        fingerprint(campaign),
    )
    assert foreseen[9:12] == [north(12), north(9), north(6)]
    trip("stay 10 lodged")
    assert trip.world.sites[village].name == "Millbrook"
    trip("stay 5 lodged")
    assert "Ogre has come to Millbrook." in trip.said and "Ashes" not in str(trip.last["aloud"])
    assert [campaign.tracks[key].hex_at(24 * day) for day in range(20)] == foreseen
    assert trip.world.sites[village].name == "Ashes"
    assert [site.name for site in trip.players.map.world.sites.values()] == ["Millbrook"]
    trip("undo", "undo")
    assert fingerprint(campaign) == before


def test_it_crosses_a_detail_map_and_is_met_there():
    trip = hexy()
    campaign, detail = trip.campaign, refine(trip.campaign, HOME, north(1))
    trip("enter Detail")
    key = put(trip, north(3), north(-3))
    crossing = [places_on(campaign, detail.id, hour / 4).get(key) for hour in range(160)]
    assert crossing[0] is None is crossing[-1] and len(set(filter(None, crossing))) >= 12
    for quarter, place in enumerate(crossing):
        outer = campaign.tracks[key].hex_at(quarter / 4)
        assert (place and on_outermost(campaign.maps, detail.id, place)) == (
            outer if outer in (HOME, north(1)) else None
        )
    assert trip("stay 9 lodged")["encounter"]["mover"] == "Ogre"
    for map_id in campaign.maps:
        assert trip.play.knowledge.of(map_id).movers[key].reached


def test_sharing_gives_the_later_sighting_as_last_seen():
    trip = hexy()
    key = put(trip, north(2), north(9), height=500)
    trip("note look")
    other = trip.play.knowledge.copy()
    trip(f"go n {QUIET}")
    for taker in (other, KnowledgeByMap()):
        Transaction().apply_all(share_maps(trip.campaign.worlds, trip.play.knowledge, taker))
        assert taker[1].movers[key].place == north(3) and not taker[1].movers[key].in_sight


def test_cropping_and_deleting_a_map():
    trip = brighter()
    campaign = trip.campaign
    put(trip, north(12), name="Far")
    cut = put(trip, north(2), north(12), name="Cut", leg={"then": "patrol"})
    rover = put(trip, north(4), name="Rover", leg={"then": "wander", "radius": 4})
    grid = Grid.covering(trip.world.grid, Area(1, 10, 31, 31))
    losses = [(loss.singular, loss.names) for loss in movers.mover_losses(campaign, grid)]
    assert losses == [("mover", ["Far"]), ("mover's route in part", ["Cut", "Rover"])]
    campaign.edit("crop", resize_map(campaign, grid))
    assert sorted(campaign.movers) == [cut, rover]
    assert all(
        grid.contains(at.hex_at(hour)) for at in campaign.tracks.values() for hour in range(3000)
    )
    campaign.edit("map", add_map(campaign, even_world(size=40), MapEntry(name="Other")))
    put(trip, HOME, map=2)
    assert trip("note none here")["encounter"] is None
    assert lost_with(campaign, 2) == ["1 mover"]
    campaign.edit("delete", remove_map(campaign, 2))
    assert sorted(campaign.movers) == [cut, rover]


def test_saved_with_marks_and_no_id_is_given_twice(tmp_path):
    trip = hexy()
    put(trip, north(1), north(5), leg={"then": "wander"}, height=50)
    gone = put(trip, north(-1), name="Slain", height=50)
    trip("note look")
    drag(trip, gone, north(-9))
    trip.campaign.edit("delete", [trip.campaign.movers.remove(gone)])
    save_campaign(trip.campaign, tmp_path / "a.hexdesk")
    opened = open_file(tmp_path / "a.hexdesk").campaign
    assert fingerprint(opened) == fingerprint(trip.campaign) and len(opened.knowledge.movers) == 2
    assert movers.next_mover_id(opened) > gone


def test_no_new_site_takes_the_place_of_one_that_a_mover_was_to_change(tmp_path):
    trip = brighter()
    site = trip.site("Millbrook", north(6))
    put(trip, north(9), arrivals=[Arrival(effect=SiteEffect(action="remove", map=1, site=site))])
    trip.campaign.edit("delete", [trip.world.sites.remove(site)])
    save_campaign(trip.campaign, tmp_path / "a.hexdesk")
    assert open_file(tmp_path / "a.hexdesk").campaign.world.sites.next_id() > site


@pytest.mark.parametrize("game", all_games())
def test_every_game_meets_them(game):
    trip = Trip(game)
    put(trip, north(7), north(-9))
    assert trip("stay 30 lodged")["encounter"]["mover"] == "Ogre"
    assert trip.journey.day == 4


def test_the_limit_is_named(monkeypatch):
    monkeypatch.setattr(movers, "MAX_MOVERS", 1)
    trip = brighter()
    put(trip, north(5))
    with pytest.raises(Refusal, match="can have 1 movers"):
        put(trip, north(5))


@pytest.mark.parametrize("seed", range(6))
def test_random_play_among_movers_undoes_to_the_start(seed):
    rng = random.Random(seed)
    campaign: Campaign = random_campaign(rng)
    for _ in range(8):
        campaign.edit("add", movers.add_mover(campaign, random_mover(rng, campaign)))
    before, done = fingerprint(campaign), len(campaign.history.done)
    wander(rng, campaign, 40)
    while len(campaign.history.done) > done:
        campaign.undo()
    assert fingerprint(campaign) == before


@pytest.mark.parametrize("game", [hexy, brighter])
def test_movers_out_of_sight_change_nothing_that_players_get(game):
    trips = game(), game()
    put(trips[1], north(14), away(SE, start=north(14)), leg={"then": "patrol"}, height=900)
    put(trips[1], north(-1), landmark=False, cues=["smoke", "light"])
    put(trips[1], north(2), north(-2), leg={"then": "patrol"}, visibility="secret", height=900)
    for step in ("go se", "stay 3 lodged", "go se", "go nw"):
        heard = [trip(step)["aloud"] for trip in trips]
        assert heard[0] == heard[1]
        assert fingerprint(fog.handout(trips[0].campaign)) == fingerprint(
            fog.handout(trips[1].campaign)
        )
