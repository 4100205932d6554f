"""Entering and leaving maps, and travel and sight on a detail map."""

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.maps import add_map, join_sites, remove_map
from hexdesk.grid.hexes import ORIGIN, Hex, disc, from_arrays
from hexdesk.grid.subdivision import scaled_down, scaled_up
from hexdesk.rules.journal import Step
from hexdesk.rules.maps.entering import map_actions
from hexdesk.rules.view import View
from hexdesk.sight.level import Level
from hexdesk.world.maps import MapEntry, SiteOnMap
from hexdesk.world.things import HexKey, Site
from hexdesk.world.world import Layer
from tests.support import (
    HOME,
    NE,
    SE,
    TERRAIN_IDS,
    add,
    away,
    brighter,
    even_world,
    fingerprint,
    hexy,
    paint,
    refine,
)

AROUND = from_arrays(disc(3)[0] + HOME.q, disc(3)[1] + HOME.r)


def small(place, scale=6):
    return Hex(place.q * scale, place.r * scale)


def inside(trip, scale=6, hexes=AROUND):
    refine(trip.campaign, *hexes, scale=scale, name="Secret Vale")
    trip("enter secret vale")
    return trip


def rolled(trip, *lines):
    """The names of the rolls that the lines bring, in order."""
    return [name for line in lines for name, faces in trip(line)["rolls"].items() for _ in faces]


def test_entering_and_leaving_take_no_time_and_name_no_map_aloud():
    trip = hexy()
    trip("go SE navigation=6 check=6")
    inside(trip)
    assert (trip.journey.map, trip.journey.hex, trip.journey.time) == (2, small(away(SE)), 4)
    assert (trip.campaign.map_id, trip.last["map"]) == (2, "Secret Vale")
    assert "Secret Vale" in trip.said
    assert "Vale" not in " ".join(trip.last["aloud"]) + trip.players.caption
    trip("leave")
    assert (trip.journey.map, trip.journey.hex, trip.journey.time) == (1, away(SE), 4)


def test_a_map_is_entered_only_from_where_it_lies():
    trip = hexy()
    refine(trip.campaign, away(SE), name="Vale")
    assert map_actions(trip.now) == []
    for line, why in (
        ("enter Vale", "Nothing at 1616 leads to Vale"),
        ("leave", "within no other"),
    ):
        with pytest.raises(Refusal, match=why):
            trip(line)


@pytest.mark.parametrize("scale", [2, 3, 5, 6, 12])
@pytest.mark.parametrize("look", ["plains", "forest", "mountains", "swamp"])
def test_hexy_crosses_a_hex_in_the_same_time_with_the_same_checks(scale, look):
    line = "go SE foraging navigation=6 check=6"
    outer, inner = hexy(even_world(look), "4,4"), inside(hexy(even_world(look), "4,4"), scale)
    assert rolled(inner, *[line] * scale) == rolled(outer, line)
    assert (inner.now.moment, inner.journey.hex) == (outer.now.moment, small(away(SE), scale))
    assert inner.play.knowledge[1].level(away(SE)) == Level.VISITED


@pytest.mark.parametrize("scale", [2, 3, 6, 7])
def test_brighter_worlds_spends_one_watch_and_one_travel_roll_on_a_hex(scale):
    trip = inside(brighter(), scale)
    assert rolled(trip, *["go SE"] * (scale - 1)) == []
    assert trip.journey.time == 0
    assert rolled(trip, "go SE light=3 dark=4") == ["light", "dark"]
    assert trip.journey.time == 1


def test_nested_detail_maps_multiply():
    trip = inside(brighter(), 2)
    refine(trip.campaign, *(away(*[SE] * n, start=small(HOME, 2)) for n in range(3)), scale=3)
    trip("enter Detail")
    assert (trip.world.settings.miles_per_hex, trip.now.world.settings.miles_per_hex) == (6, 1)
    assert rolled(trip, *["go SE light=3 dark=4"] * 6) == ["light", "dark"]
    trip("leave", "leave")
    assert (trip.journey.map, trip.journey.hex, trip.journey.time) == (1, away(SE), 1)


def test_turning_brings_no_more_navigation_rolls_and_a_circle_takes_a_whole_hex():
    trip = inside(hexy())
    lines = [f"go {way} navigation=6 check=6" for way in ("SE", "NE", "N") * 2]
    assert rolled(trip, *lines) == ["navigation", "check"]
    assert rolled(trip, "go S navigation=1 check=6") == ["navigation", "check"]
    assert trip.journey.time == 8


def test_a_veer_lasts_for_a_hex_and_the_error_goes_out_and_in_again():
    trip = inside(hexy(navigation={"veer_whole_course": False}))
    trip(*["go SE navigation=2 check=6"] * 6)
    assert (trip.journey.hex, trip.journey.believed) == (small(away(NE)), small(away(SE)))
    trip("leave")
    assert (trip.journey.hex, trip.journey.believed) == (away(NE), away(SE))
    assert trip.play.knowledge[1].drawn_at(away(NE)) == [away(SE)]
    trip("fix")
    assert not trip.play.knowledge[2].displaced
    assert trip("enter Secret Vale")["hex"] == trip.last["believed"]


def test_a_lost_party_hears_and_sees_the_same_as_one_that_is_not():
    shown = []
    for die in (2, 6):
        trip = hexy()
        trip(f"go SE navigation={die} check=6")
        detail = refine(trip.campaign, trip.journey.hex)
        detail.layers[Layer.TERRAIN][detail.layers[Layer.TERRAIN] > 0] = TERRAIN_IDS["plains"]
        for line in ("enter Detail", "go N navigation=6", "leave"):
            aloud, view = trip(line)["aloud"], trip.players
            shown.append((aloud, view.marker, view.map.world.grid, view.map.levels.tobytes()))
    assert shown[:3] == shown[3:]


def test_the_rim_offers_to_leave_and_the_next_move_is_only_the_rest_of_the_way():
    trip = inside(hexy(), hexes=[HOME])
    trip(*["go SE navigation=6"] * 3)
    with pytest.raises(Refusal, match="must leave it first") as refusal:
        trip("go SE")
    trip.step(refusal.value.ways_out[0].step)
    assert trip.journey.hex == HOME
    assert trip("enter Secret Vale", "leave", "enter Secret Vale")["hex"] == "99.98"
    assert "check" in trip("leave", "go SE navigation=6 check=6")["rolls"]
    assert (trip.journey.hex, trip.journey.time, trip.journey.leg) == (away(SE), 4, 0)


def test_the_parents_notes_are_read_on_crossing_into_its_hex():
    world = even_world()
    world.set_key(away(SE), HexKey(notes="Wolves")).apply()
    trip = inside(brighter(world), 5)
    assert ["Wolves" in trip("go SE")["text"] for _ in range(4)] == [False, False, True, False]


@pytest.mark.parametrize("scale", range(1, 9))
def test_distances_divide_with_halves_rounding_down(scale):
    for distance in range(40):
        assert scaled_down(distance, scale) == -((scale - 2 * distance) // (2 * scale))
        assert scaled_down(scaled_up(distance, scale) + 1, scale) == distance + 1


@pytest.mark.parametrize(
    ("feet", "weather", "horizon", "reach"),
    [(0, "6,4", 12, 3), (100, "6,4", 12, 15), (100, "6,4", 1, 9), (100, "1,6", 12, 9)],
)
def test_sight_reaches_as_far(feet, weather, horizon, reach):
    trip = inside(hexy(weather=weather, sight={"horizon": horizon}))
    detail = trip.now.world
    detail.layers[Layer.TERRAIN].fill(TERRAIN_IDS["plains"])
    paint(detail, small(HOME), feet=feet)
    assert len(View.of_party(trip.now).hexes[0]) == len(disc(reach)[0])


@pytest.fixture
def joined():
    """A cave one hex from home leads to a stair on another map."""
    trip, below = hexy(), even_world(size=5)
    cave, stair = trip.site("Cave", away(NE), sextant=3), below.grid.hex(2, 2)
    add(below.sites, Site(name="Stair", hex=stair, visibility="secret"))
    campaign = trip.campaign
    campaign.edit("map", add_map(campaign, below, MapEntry(name="Below")))
    ends = SiteOnMap(map=1, site=cave), SiteOnMap(map=2, site=cave + 1)
    campaign.edit("join", join_sites(campaign, *ends))
    return trip


def test_joined_sites_lead_both_ways_and_a_lost_party_comes_back_lost(joined):
    joined("go SE navigation=2 check=6")
    (action,) = map_actions(joined.now)
    assert joined.step(action.step)["found"] == ["Cave", "Stair"]
    assert (joined.last["map"], joined.last["hex"], joined.journey.error) == (
        "Below",
        "0202",
        ORIGIN,
    )
    assert "Below" not in " ".join(joined.last["aloud"])
    assert fog.projected_map(joined.campaign) == 2
    joined("leave")
    assert (joined.journey.hex, joined.journey.believed) == (away(NE), away(SE))


def test_a_join_goes_with_either_site_or_map_and_comes_back_with_undo(joined):
    campaign, before = joined.campaign, fingerprint(joined.campaign)
    for edits in ([joined.world.sites.remove(1)], remove_map(campaign, 2)):
        campaign.edit("delete", edits)
        assert not campaign.joins
        campaign.undo()
        assert fingerprint(campaign) == before


def test_the_inside_of_a_site_is_left_for_the_map_that_it_was_entered_from():
    trip = hexy()
    entry = MapEntry(name="Crypt", parent=1, site=trip.site("Barrow"))
    trip.campaign.edit("map", add_map(trip.campaign, even_world(size=3), entry))
    assert trip("enter crypt", "leave")["hex"] == "1616"
    inside(trip)("enter crypt", "leave")
    assert (trip.last["map"], trip.journey.hex) == ("Secret Vale", small(HOME))


def test_an_earlier_step_can_be_amended_across_an_entry():
    trip = hexy()
    refine(trip.campaign, *AROUND)
    trip("go SE navigation=6 check=6", "enter Detail", "go N navigation=6")
    key = len(trip.campaign.journal) - 3
    trip.campaign.amend(key, Step(verb="go", direction=SE), {"navigation": [2], "check": [6]})
    assert trip.journey.error == small(away(SE).minus(away(NE)))
