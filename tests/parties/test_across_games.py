"""Splitting and joining in defined games, between games, and on plans."""

import pytest

from hexdesk.campaign.movers import add_mover, new_mover
from hexdesk.rules.defined.parts import Later
from hexdesk.rules.defined.state import Delayed
from hexdesk.rules.engine import game_ids
from hexdesk.rules.movers.orders import run_between, with_route
from tests.plans import attach, noise
from tests.support import HOME, N, Trip, add, away, refine


def test_one_of_three_takes_a_whole_third():
    trip = Trip("cairn")
    trip.equip(characters=trip.play.party.characters[:3], stocks={"Rations": 27})
    assert trip("split Scouts")["stocks"] == {"Rations": 18}
    assert trip("party Scouts")["stocks"] == {"Rations": 9}


def test_joining_cures_nothing_and_keeps_the_guide():
    trip = Trip("old-school")
    trip("split Scouts", "adjust days without rest 2", "party Scouts")
    trip("adjust days without rest 6", "adjust guide yes", "adjust rations 0", "night")
    scouts = trip.campaign.play
    poison = Later(do="later", unit="days", then=[{"do": "set", "what": "Hungry"}])
    scouts.journey = scouts.journey.but(delayed=[Delayed(effect=poison, who=[1])])
    rested = trip.last["tracks"]["Days without rest"]
    tracks = trip("party The party", "join Scouts")["tracks"]
    assert (tracks["Hungry"], tracks["Guide"]) == (1, 1)
    assert tracks["Days without rest"] == max(rested, 2)
    assert trip.journey.going_without == {"Rations": 1}
    assert [at.who for at in trip.journey.delayed] == [(3,)]


def test_newcomers_from_another_game_bring_food_and_the_gm_is_told():
    trip = Trip("cairn")
    trip("party Fridays", "start 1616 hexy", "party The party")
    assert trip("join Fridays")["stocks"] == {"Rations": 72}
    assert "They played Hexy, and now play Cairn" in trip.said


@pytest.mark.usefixtures("qapp")
def test_mounts_wait_outside_a_plan():
    trip = Trip("free")
    plan = attach(trip.campaign, trip.site("Barrow"), noise(1))
    stair = add(plan.sites, trip.world.sites[1].but(name="Stair", hex=plan.grid.hex(3, 3)))
    deeper = attach(trip.campaign, stair, noise(2), "Deep")
    trip("by mounted", "enter Barrow", "enter Deep", "split Scouts", "by on foot")
    assert "They leave the riding horses at 1616." in trip.said
    assert trip("by mounted")["aloud"][0] == "They take the riding horses."
    trip("by on foot", "leave", "leave", "join Scouts")
    assert "You have brought Scouts here from inside Deep." in trip.said
    assert (len(plan.sites), len(deeper.sites)) == (1, 0)
    assert [at.way for at in trip.world.sites.at(HOME).values()] == ["", "mounted", "mounted"]


def test_the_players_strip_has_only_the_date_where_a_game_says_nothing_more():
    assert Trip("free").players.caption == "Day 1"


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("closer", [False, True])
def test_a_mover_that_comes_by_ends_a_stay_in_any_game_and_on_a_detail_map(game, closer):
    trip = Trip(game)
    campaign, start = trip.campaign, away(*[N] * 7)
    caravan = new_mover(campaign, "wagon", start).but(name="Caravan", way="foot")
    caravan = with_route(campaign, caravan, 0, run_between(campaign, caravan, start, HOME))
    campaign.edit("mover", add_mover(campaign, caravan))
    if closer:
        refine(campaign, HOME, scale=3)
        trip("enter Detail")
    report = trip("stay 30 lodged")
    assert report["day"] < 5 and "Caravan" in " ".join(report["aloud"])
