from itertools import product

import pytest

from hexdesk.rules.brighter_worlds.encounters import friend_die
from hexdesk.world.tables import Stocking
from hexdesk.world.things import Region
from hexdesk.world.world import Layer
from tests.support import HOME, N, S, add, add_table, away, brighter, even_world

CALM = "light=3 dark=4"
MEETING = "go N light=4 dark=4"
FACES = range(1, 7)


@pytest.fixture
def trip():
    """In a region whose every table gives its own role in capitals."""
    world = even_world()
    roles = ("locals", "wildlife", "normality", "weirdness")
    for role in roles:
        add_table(world, role, role.upper())
    stocking = Stocking(tables={role: role for role in roles})
    world.layers[Layer.REGION].fill(add(world.regions, Region(name="Here", stocking=stocking)))
    return brighter(world)


@pytest.mark.parametrize("look", ["plains", "mountains", "swamp"])
def test_travel_exploring_and_rest_each_take_one_of_four_watches(look):
    trip = brighter(even_world(look))
    reports = [trip(step) for step in ("go N", "explore", "rest", "go S")]
    assert [(each["day"], each["time"]) for each in reports] == [(1, 1), (1, 2), (1, 3), (2, 0)]
    assert [bool(each["rolls"]) for each in reports] == [True, False, False, True]
    assert [entry.when for entry in trip.campaign.journal.values()][1:] == [
        *("morning", "noon", "evening", "night")
    ]


def test_nobody_gets_lost_or_eats_and_climbing_is_free():
    trip = brighter(even_world("forest"))
    party = trip.play.party
    report = trip(f"go N {CALM}", "climb")
    assert (report["hex"], report["believed"], report["time"]) == ("1615", "1615", 1)
    assert len(report["visible"]) == 7
    trip(*["rest"] * 8)
    assert trip.play.party == party


def test_sight_is_that_of_the_watch_just_travelled_or_else_the_coming_one():
    trip = brighter(even_world("hills"))
    assert len(trip("rest", "rest", "rest")["visible"]) == 1
    assert len(trip("undo", f"go N {CALM}")["visible"]) == 19
    assert len(trip(f"go N {CALM}")["visible"]) == 1
    assert len(trip(f"go N {CALM}")["visible"]) == 19
    assert len(trip.overrule("Watch", 0)["visible"]) == 19


def test_a_day_without_rest_deprives_them_after_a_warning(trip):
    trip("explore", "explore")
    assert "deprived" not in trip.said
    assert not trip("explore")["deprived"]
    assert "Unless they rest now" in trip.said
    assert trip("explore")["deprived"]
    assert trip("explore")["deprived"]
    assert not trip("rest")["deprived"]
    assert not trip("explore", "explore")["deprived"]


@pytest.mark.parametrize(("light", "dark"), list(product(FACES, FACES)))
def test_every_travel_roll(trip, light, dark):
    report = trip(f"go N light={light} dark={dark} who=6 doing=1")
    assert report["weather"] == (0, 0, 1, 1, 2, 2)[light - 1]
    assert ("forecast" in report["rolls"]) == (dark == 3)
    assert ("NORMALITY" in trip.said) == (dark in (4, 5))
    assert ("WEIRDNESS" in trip.said) == (dark == 6)
    if light == dark or dark <= 2:
        assert report["encounter"]["signs_only"] == (light != dark)
        assert report["rolls"]["who"] == [6], "signs and the meeting are one encounter"
        assert ("Recent" in trip.said, "close by" in trip.said) == (dark == 1, dark == 2)
    else:
        assert report["encounter"] is None


def test_weather_has_memory_from_0_to_4(trip):
    levels = [trip(f"go N light={light} dark=4")["weather"] for light in (1, 1, 5, 6, 5, 6, 5, 2)]
    assert levels == [0, 0, 1, 2, 3, 4, 4, 3]
    assert trip("rest")["weather"] == 3


def test_the_regions_climate_supplies_the_words(trip):
    trip.world.regions.put(1, trip.world.regions[1].but(climate="arid")).apply()
    trip.overrule("Weather", 4)
    trip(f"go N {CALM}")
    assert "sandstorm" in trip.said


def test_a_forecast_is_the_next_light_die_and_counts_for_doubles(trip):
    trip("go N light=4 dark=3 forecast=5", "rest", "check light=1 dark=3 forecast=1")
    report = trip("go N light=1 dark=5")
    assert (report["weather"], "light" in report["rolls"]) == (2, False)
    assert not report["encounter"]["signs_only"]
    assert trip(f"go N {CALM}")["rolls"]["light"] == [3]


def test_travel_dice_for_another_hex_leave_the_journey_alone(trip):
    report = trip("check 0101 light=6 dark=3 forecast=6")
    assert (report["time"], report["weather"], trip.journey.forecast) == (0, 1, None)


def test_a_hex_keeps_its_weirdness(trip):
    trip("go N light=3 dark=6", f"go S {CALM}")
    add_table(trip.world, "weirdness", "OTHER")
    trip("go N light=3 dark=6")
    assert "WEIRDNESS" in trip.said
    trip("go N light=3 dark=6")
    assert "OTHER" in trip.said


@pytest.mark.parametrize(("who", "doing"), list(product(FACES, FACES)))
def test_every_travel_encounter(trip, who, doing):
    trip.site("Mill", hook="QUEST")
    report = trip(f"{MEETING} who={who} doing={doing} with=1")
    assert report["encounter"] == {
        "who": [who, 1] if doing == 6 else [who],
        "doing": doing,
        "intensified": who == doing,
        "signs_only": False,
    }
    told = {word for word in ("QUEST", "LOCALS", "WILDLIFE") if word in trip.said}
    assert told == {3: {"QUEST"}, 4: {"LOCALS"}, 5: {"LOCALS", "WILDLIFE"}, 6: {"WILDLIFE"}}.get(
        who, set()
    )
    assert ("friend" in report["rolls"]) == (who <= 2 or doing == 6)
    assert ("move", "easy", "trouble", "work", "ordinary", "company")[doing - 1] in trip.said


def test_after_a_move_along_a_road_each_who_die_keeps_the_lower_of_two(trip):
    trip.path("road", HOME, away(N))
    trip.path("road", away(N, N), away(N, N, N))
    report = trip(f"{MEETING} who=6,4 doing=6 with=5,6")
    assert (report["encounter"]["who"], report["encounter"]["intensified"]) == ([4, 5], False)
    assert trip(f"{MEETING} who=6,4 doing=1")["encounter"]["who"] == [6]


def test_company_does_not_chain(trip):
    report = trip(f"{MEETING} who=6 doing=6 with=6")
    assert (report["encounter"]["who"], report["rolls"]["doing"]) == ([6, 6], [6])


def test_a_filled_slot_names_the_friend_and_the_last_meeting(trip):
    trip(f"{MEETING} who=1 doing=1 friend=3")
    (friend,) = trip.journey.friends
    trip(f"{MEETING} who=2 doing=1 friend=3")
    assert f"{friend.name} (last met on day 1 at 1615)" in trip.said
    assert [each.last_met for each in trip.journey.friends] == ["on day 1 at 1614"]


def test_the_friend_die_grows_when_full_up_to_a_d12(trip):
    sizes = []
    for slot in range(1, 13):
        trip(f"encounter who=1 doing=1 friend={slot}")
        sizes.append(friend_die(trip.now))
    assert sizes == [4, 4, 4, 6, 6, 8, 8, 10, 10, 12, 12, 12]


def test_the_same_friend_does_not_come_twice_to_one_meeting(trip):
    trip(f"{MEETING} who=1 doing=6 with=1 friend=2,2,4")
    assert [friend.slot for friend in trip.journey.friends] == [2, 4]


def test_signs_alone_make_no_friend(trip):
    trip("go N light=3 dark=1 who=1 doing=1")
    assert not trip.journey.friends


def test_a_local_quest_offers_hooks_within_three_hexes_nearest_first(trip):
    for name, distance in (("THIRD", 3), ("FIRST", 1), ("FOURTH", 4)):
        trip.site("Site", away(N, *[S] * distance), hook=name)
    trip(f"{MEETING} who=3 doing=1")
    assert trip.said.index("FIRST") < trip.said.index("THIRD")
    assert "FOURTH" not in trip.said


def test_the_sun_does_not_shine_in_the_night_watch():
    trip = brighter(weather={"start": 0})
    assert trip.players.caption == "Day 1 · morning · still and sunny"
    trip("rest", "rest", "rest")
    assert trip.players.caption == "Day 1 · night · still and starry"
