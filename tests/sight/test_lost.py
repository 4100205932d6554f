import random

import pytest

from hexdesk.campaign import fog
from hexdesk.rules.journal import Step
from tests.support import (
    HOME,
    LAYOUTS,
    NE,
    NW,
    N,
    S,
    away,
    cells,
    even_world,
    fingerprint,
    hexy,
    known_patchwork,
    paint,
)

VEER_LEFT = "go N navigation=2 check=6"


def drawn(trip, place):
    terrain = trip.players.map.world.terrain_at(place)
    return terrain and terrain.look


def test_errors_add_up_and_a_six_removes_none():
    trip = hexy()
    trip(VEER_LEFT, "go NE navigation=2", "go S navigation=6")
    assert (trip.journey.hex, trip.journey.believed) == (away(NW, N, S), away(N, NE, S))
    assert trip.players.marker == away(N, NE, S)


def test_what_they_learn_is_displaced_until_a_fix():
    trip = hexy(weather="6,6")
    paint(trip.world, away(NW), "desert")
    trip.site("Well", away(NW))
    trip(VEER_LEFT)
    assert (drawn(trip, away(N)), drawn(trip, away(NW))) == ("desert", None)
    assert trip.players.map.world.sites.at(away(N))
    trip("fix")
    assert (drawn(trip, away(N)), drawn(trip, away(NW))) == (None, "desert")
    assert trip.players.map.world.sites.at(away(NW))
    assert trip.players.marker == away(NW)


def test_not_even_the_hex_that_they_stand_in_is_drawn_over_their_map():
    world = even_world("hills")
    paint(world, away(NW), "badlands")
    paint(world, away(NW, N), "wooded-hills")
    trip = hexy(world)
    trip(VEER_LEFT)
    assert (drawn(trip, away(N)), drawn(trip, away(N, N))) == ("hills", "hills")
    assert "They travel north to 1615 (hills) in 4 hours." in trip.last["aloud"]
    assert "Your map shows hills here, but you see badlands." in trip.said


def test_the_gms_brush_does_not_change_the_ground_under_a_lost_party():
    trip = hexy()
    paint(trip.world, away(NW), "desert")
    trip(VEER_LEFT)
    trip.campaign.edit("reveal", fog.reveal_hexes(trip.campaign, cells(trip.world, away(N))))
    assert drawn(trip, away(N)) == "desert"


@pytest.mark.parametrize("clue", [None, "road", "river", "Well", "but you see"])
def test_the_gm_is_told_when_they_could_notice(clue):
    trip = hexy(even_world("hills"))
    if clue in ("road", "river"):
        trip.path(clue, away(NW), away(NW, NW))
    elif clue == "Well":
        key = trip.site("Well", away(NW))
        trip.campaign.edit("show", fog.show_site(trip.campaign, key, shown=True))
    elif clue:
        paint(trip.world, away(NW), "badlands")
    trip(VEER_LEFT)
    notices = [line for line in trip.last["text"] if "could notice" in line]
    assert [clue in line for line in notices] == ([True] if clue else [])
    if clue:
        assert trip.step(trip.offers["They notice: fix their map"])["believed"] == "1516"


def test_a_road_that_they_drew_while_lost_is_a_clue_too():
    trip = hexy()
    trip.path("road", away(NW), away(NW, NW))
    trip(VEER_LEFT, "go S navigation=6", "go NE navigation=2")
    assert trip.journey.hex == away(NW)
    assert "You know this road, but your map has it elsewhere" in trip.said


def test_mapping_gives_a_fix():
    trip = hexy()
    assert trip(VEER_LEFT, "map push")["believed"] == "1516"


@pytest.mark.parametrize(
    ("setting", "marker"),
    [("believed position", away(N)), ("true position", away(NW)), ("no marker", None)],
)
def test_the_marker_setting(setting, marker):
    trip = hexy(navigation={"marker": setting})
    trip(VEER_LEFT)
    assert trip.players.marker == marker


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("look", ["plains", "forest", "hills"])
def test_on_even_ground_a_veer_and_a_true_arrival_look_the_same(look, layout):
    rng = random.Random(look)
    true, veering = (hexy(even_world(look, 45, **layout)) for _ in range(2))
    for move in range(7):
        step = Step(verb="go", direction=rng.randint(1, 6))
        true.step(step, navigation=[6])
        veering.step(step, navigation=[rng.randint(2, 5)])
        assert move or veering.journey.lost
        handouts = (fingerprint(fog.handout(trip.campaign)) for trip in (true, veering))
        assert next(handouts) == next(handouts)
        first, second = true.players, veering.players
        assert (first.map.levels == second.map.levels).all()
        assert (first.marker, first.caption) == (second.marker, second.caption)
        assert first.reckoning == second.reckoning
        if move % 3 == 2:
            for trip in (true, veering):
                trip("night", "morning weather=5,5")


def test_a_fix_does_not_bring_back_a_hex_that_the_gm_has_hidden():
    trip = hexy()
    trip.campaign.edit("hide", fog.hide_hexes(trip.campaign, cells(trip.world, HOME)))
    trip(VEER_LEFT, "fix")
    assert drawn(trip, HOME) is None


@pytest.mark.parametrize("seed", range(8))
def test_on_known_ground_a_veer_changes_neither_the_map_nor_the_words(seed):
    rng, trips = random.Random(seed), (known_patchwork(seed), known_patchwork(seed))
    for _ in range(3):
        step = Step(verb="go", direction=rng.randint(1, 6))
        for trip, die in zip(trips, (6, rng.randint(2, 5)), strict=True):
            trip.step(step, navigation=[die], check=[6])
        true, veering = trips
        assert true.last["aloud"] == veering.last["aloud"] != []
        assert fingerprint(fog.handout(true.campaign)) == fingerprint(fog.handout(veering.campaign))
        assert (true.players.map.levels == veering.players.map.levels).all()
    assert any(trail.error != (0, 0) for trail in veering.journey.trail)


def test_a_known_site_that_they_blunder_into_is_reached_only_after_a_fix():
    trip = hexy(weather="1,4")
    well = trip.site("Well", away(NW), landmark=True, player_text="Deep")
    trip.campaign.edit("reveal", fog.reveal_hexes(trip.campaign, cells(trip.world, away(NW))))
    assert "Well" not in " ".join(trip(VEER_LEFT)["aloud"])
    assert not trip.campaign.knowledge.found[well].reached
    trip("fix")
    trip.step(trip.offers["Go to Well"])
    assert trip.players.map.world.sites[1].player_text == "Deep"


def test_the_gm_is_told_when_a_site_on_their_map_is_missing():
    trip = hexy(weather="1,4")
    trip.campaign.edit("show", fog.show_site(trip.campaign, trip.site("Inn", away(N)), shown=True))
    trip(VEER_LEFT)
    assert "By your map Inn should be here" in trip.said
