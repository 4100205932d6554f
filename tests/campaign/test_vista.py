"""The view from here is built from what is in sight, and from nothing else."""

import random

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.strip import show_on_strip
from hexdesk.campaign.vista import Perch, contradiction, vista_of
from hexdesk.grid.hexes import ORIGIN, from_arrays
from hexdesk.rules.view import View
from hexdesk.sight.knowledge import Sighting
from hexdesk.world.things import MapSettings, Site
from hexdesk.world.world import Layer
from tests.support import (
    ALL_GAMES,
    HOME,
    NE,
    NW,
    N,
    S,
    away,
    cells,
    even_world,
    hexy,
    paint,
    random_campaign,
    refine,
)
from tests.vistas import hilltop, twin_hilltops


def marks(trip):
    return [(at.kind, at.name) for at in vista_of(trip.campaign).landmarks]


def on_a_hill():
    world = even_world()
    paint(world, HOME, "hills")
    return hexy(world)


@pytest.mark.parametrize("seed", range(4))
def test_twins_see_the_same(seed):
    first, second = twin_hilltops(seed)
    assert first.play.journey.hex != second.play.journey.hex
    assert vista_of(first) == vista_of(second)
    assert len(vista_of(first).hexes) > 20


@pytest.mark.parametrize("game", ALL_GAMES)
def test_it_holds_only_hexes_that_the_rules_show(game):
    campaign = random_campaign(random.Random(3), game, 6)
    campaign.play.held = None
    here = campaign.play.journey.hex
    in_sight = {at.minus(here) for at in from_arrays(*View.of_party(campaign.now).hexes)}
    shown = [(at.q, at.r) for at in vista_of(campaign).hexes]
    assert shown[0] == ORIGIN
    assert set(shown) <= in_sight


def test_by_night_they_see_only_their_own_hex():
    trip = on_a_hill()
    assert len(vista_of(trip.campaign).hexes) == 19
    trip.play.journey = trip.journey.but(time=16)
    assert len(vista_of(trip.campaign).hexes) == 1


def test_smoke_shows_only_once_the_gm_has_shown_it():
    trip = on_a_hill()
    trip.site("Bandits", away(N), cues=["smoke"], visibility="hidden")
    trip.site("Spire", away(S), kind="tower", landmark=True, player_name="A black needle")
    trip(f"put {trip.world.grid.number(HOME)}")
    assert marks(trip) == [("tower", "A black needle")]
    trip.step(trip.offers["Show a “?”"])
    assert marks(trip) == [("smoke", "Smoke"), ("tower", "A black needle")]


def test_a_mover_shows_only_while_it_is_in_sight():
    trip = on_a_hill()
    mark = Sighting(site=Site(hex=away(N), name="Wyrm", kind="dragon"), in_sight=True)
    trip.campaign.knowledge.movers.put(1, mark).apply()
    assert marks(trip) == [("dragon", "Wyrm")]
    trip.campaign.knowledge.movers.put(1, mark.but(in_sight=False)).apply()
    assert marks(trip) == []


def test_held_reveals_and_hidden_hexes_stay_out():
    trip = on_a_hill()
    before = vista_of(trip.campaign)
    trip.campaign.edit("hold", fog.confirm_reveals(trip.campaign))
    trip("go N navigation=6")
    paint(trip.world, away(NE), "desert")
    assert vista_of(trip.campaign) == before
    trip.campaign.edit("hide", fog.hide_hexes(trip.campaign, cells(trip.world, away(S))))
    assert len(vista_of(trip.campaign).hexes) == len(before.hexes) - 1


def test_a_lost_party_sees_what_is_there_and_the_gm_is_told():
    world = even_world("hills")
    paint(world, away(NW), "badlands")
    trip = hexy(world)
    assert contradiction(trip.campaign) is None
    trip("go N navigation=2 check=6")
    assert (trip.journey.hex, trip.journey.believed) == (away(NW), away(N))
    vista = vista_of(trip.campaign)
    assert vista.title == "Badlands"
    assert {at.hex: at.colour for at in vista.inset}[ORIGIN] == world.terrain_at(HOME).colour
    warning = "They would see badlands in this hex, where their map has hills."
    assert contradiction(trip.campaign) == warning


def test_a_party_with_no_marker_gets_no_inset():
    vista = vista_of(hexy(navigation={"marker": "no marker"}).campaign)
    assert (vista.inset, vista.seed) == ((), ORIGIN)


def test_what_they_stand_on():
    assert vista_of(hexy(even_world("sea")).campaign).perch is Perch.BOAT
    trip = hexy(even_world("forest"))
    assert vista_of(trip.campaign).perch is Perch.GROUND
    trip("climb")
    assert vista_of(trip.campaign).perch is Perch.TREE


def test_a_detail_map_has_a_view_and_a_plan_has_none():
    campaign = hilltop()
    detail = refine(campaign, HOME, away(N))
    campaign.edit("end", campaign.play.end_journey())
    campaign.focus(map_id=detail.id)
    campaign.step(start_step("free", detail.middle_of(Layer.GM_ONLY, 0), 1))
    assert vista_of(campaign).scale == 6
    detail.settings = MapSettings(plan=True)
    with pytest.raises(Refusal, match="on a plan"):
        vista_of(campaign)
    with pytest.raises(Refusal, match="until a journey has begun"):
        vista_of(Campaign(even_world()))


def test_the_caption_is_plain_words():
    date, time, *weather = vista_of(on_a_hill().campaign).caption.split(" · ")
    assert date == "Day 1" and time.isalpha() and len(weather) <= 1


@pytest.mark.parametrize("parts", [{"date", "weather"}, {"date"}, {"weather"}, set()])
def test_the_caption_says_what_their_strip_does(parts):
    trip = hexy()
    trip.campaign.edit("strip", [show_on_strip(trip.campaign, parts)])
    caption = vista_of(trip.campaign).caption
    assert caption == trip.players.caption
    assert ("Day 1" in caption) == ("date" in parts)
