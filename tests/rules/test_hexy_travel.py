"""Hexy's time, weather and navigation."""

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.rules.journal import Overrulable, Step
from hexdesk.world.things import Region
from hexdesk.world.world import Layer
from tests.support import HOME, NE, NW, N, S, Trip, add, away, brighter, even_world, hexy, paint

NORTH = "go N navigation=6 check=6"
NEXT_DAY = ("night check=6", "morning weather=6,4")


def rolled(report):
    return "navigation" in report["rolls"]


def test_a_day_runs_morning_day_night():
    trip = Trip("hexy")
    for early in ("go N", "hunt", "rest", "night"):
        with pytest.raises(Refusal, match="morning comes first"):
            trip(early)
    assert trip("morning weather=6,4")["day"] == 1
    assert ["sun" in trip.last["text"][0], "eat" in trip.last["text"][1]] == [True, True]
    assert list(trip(NORTH)["rolls"]) == ["navigation", "check"]
    with pytest.raises(Refusal, match="night comes first"):
        trip("morning")
    night = zip(("camp", "eat", "Watch", "encounter"), trip("night check=6")["text"], strict=True)
    assert all(word in line for word, line in night)
    assert (trip("morning")["day"], trip.last["time"]) == (2, 0)


@pytest.mark.parametrize(
    ("pace", "ticks"), [("", 4), ("forced", 3), ("mounted", 3), ("foraging", 6)]
)
@pytest.mark.parametrize("look", ["plains", "forest", "hills", "swamp", "mountains"])
def test_a_move_is_priced_by_the_hex_entered(look, pace, ticks):
    trip = hexy()
    paint(trip.world, HOME, "swamp")
    paint(trip.world, away(N), look)
    report = trip(f"{NORTH} {pace}")
    slow = look in ("swamp", "mountains")
    assert (report["hex"], report["time"]) == ("1615", 12 if slow else ticks)


def test_a_veer_is_priced_by_the_hex_truly_entered():
    trip = hexy()
    paint(trip.world, away(NW), "swamp")
    assert trip("go N navigation=2")["time"] == 12


def test_a_mounted_party_rides_unless_told():
    trip = hexy()
    trip.go_by("mounted")
    assert (trip(NORTH)["time"], trip("go N normal")["time"]) == (3, 7)


@pytest.mark.parametrize(("work", "ticks"), [("explore 1", 6), ("hunt", 6), ("map push", 24)])
def test_work_takes_its_hours_and_one_check(work, ticks):
    report = hexy()(f"{work} check=5")
    assert (report["time"], report["rolls"]["check"]) == (ticks, [5])


def test_mapping_takes_two_days_and_finds_the_ordinary_sites():
    trip = hexy()
    trip.site("Well", sextant=2)
    trip.site("Den", sextant=2, visibility="hidden")
    assert (trip("map")["found"], trip.last["rolls"]) == ([], {})
    assert (trip(*NEXT_DAY, "map")["found"], trip.last["time"]) == (["Well"], 12)


@pytest.mark.parametrize("work", ["explore 1", "hunt"])
def test_work_carries_over(work):
    trip = hexy()
    assert trip(NORTH, NORTH, work)["rolls"] == {}
    assert (trip(*NEXT_DAY, work)["time"], "check" in trip.last["rolls"]) == (2, True)


def test_foraging_is_refused_along_a_road_but_not_a_river():
    trip = hexy()
    trip.path("road", HOME, away(N))
    trip.path("river", HOME, away(S))
    with pytest.raises(Overrulable, match="road"):
        trip("go N foraging")
    assert trip("go S foraging")["time"] == 6


def test_pushing_finishes_now_and_risks_fatigue():
    trip = hexy()
    assert trip(NORTH, NORTH, f"{NORTH} push")["fatigue_risks"] == []
    report = trip("go N push")
    assert (report["hex"], report["time"], report["fatigue_risks"]) == ("1612", 16, ["pushing"])


def test_a_carried_move_keeps_its_veer_and_is_not_rolled_again():
    trip = hexy()
    report = trip("hunt", "go S navigation=6", "go N navigation=2")
    assert (report["hex"], report["time"], "check" in report["rolls"]) == ("1617", 12, False)
    report = trip(*NEXT_DAY, "go N forced navigation=6")
    assert (trip.journey.hex, trip.journey.believed) == (away(S, NW), HOME)
    assert (report["time"], rolled(report)) == (2, False)
    assert not rolled(trip("go N"))


def test_another_direction_gives_up_a_carried_move():
    trip = hexy()
    trip("hunt", NORTH, NORTH, *NEXT_DAY)
    assert trip("go S navigation=6")["time"] == 4
    assert trip(NORTH)["time"] == 8


def test_unused_hours_are_lost_and_a_move_with_none_left_waits():
    trip = hexy()
    report = trip(NORTH, *NEXT_DAY, NORTH, NORTH, NORTH, NORTH)
    assert (report["hex"], report["time"], report["rolls"]) == ("1612", 12, {})
    assert (rolled(trip(*NEXT_DAY, NORTH)), trip.last["time"]) == (True, 4)


def test_open_water_is_refused_unless_the_gm_allows_it():
    trip = hexy()
    paint(trip.world, away(N), "lake")
    with pytest.raises(Overrulable, match="open water") as refusal:
        trip(NORTH)
    assert trip.step(refusal.value.ways_out[0].step, navigation=[6])["hex"] == "1615"


def test_a_move_off_the_map_is_refused():
    with pytest.raises(Refusal, match="off the map"):
        hexy(even_world(size=16))("go S")


@pytest.mark.parametrize("move", ["go N navigation=2", "go N navigation=4"])
def test_a_veer_into_water_or_off_the_map_is_a_loop(move):
    trip = hexy(even_world(size=16))
    paint(trip.world, away(NW), "lake")
    report = trip(move)
    assert (report["hex"], report["believed"], report["time"]) == ("1616", "1616", 4)
    assert rolled(trip("go N"))


def test_sustaining_camp_spends_the_day_without_navigation():
    trip = hexy()
    assert (trip("rest")["time"], trip.last["rolls"]) == (12, {})
    assert trip("night", "morning")["day"] == 2


@pytest.mark.parametrize("kind", range(1, 7))
@pytest.mark.parametrize("severity", range(1, 7))
def test_every_weather_roll(kind, severity):
    trip = hexy(weather=f"{kind},{severity}")
    kinds = ("rain", "storm", "wind", "cold", "cloud", "sun")
    severities = ("Epic", "Fierce", "Intense", "Moderate", "Gentle", "Perfect")
    assert trip.last["weather"] == [kind, severity]
    if (severity == 4 and kind < 6) or (severity < 4 and kind < 5):
        assert trip.said.startswith(f"{severities[severity - 1]} {kinds[kind - 1]}")
    assert ("the view is clear" in trip.said) == (kind >= 3)
    assert trip.last["fatigue_risks"] == ["miserable weather"] * (kind <= 4 and severity <= 2)


@pytest.mark.parametrize(("dice", "words"), [("2,6", "Distant storm"), ("5,6", "Wispy cloud")])
def test_the_mildest_weather_is_not_called_perfect_when_it_is_not(dice, words):
    assert hexy(weather=dice).said.startswith(words)


@pytest.mark.parametrize(
    ("climate", "kind", "word"), [("cold", 1, "snow"), ("highland", 1, "fog"), ("arid", 4, "heat")]
)
def test_the_regions_climate_picks_the_word(climate, kind, word):
    world = even_world()
    world.layers[Layer.REGION].fill(add(world.regions, Region(name="Here", climate=climate)))
    assert hexy(world, f"{kind},4").said.startswith(f"Moderate {word}")


@pytest.mark.parametrize(
    ("face", "place"),
    [(1, HOME), (2, away(NW)), (3, away(NW)), (4, away(NE)), (5, away(NE)), (6, away(N))],
)
def test_every_navigation_face(face, place):
    trip = hexy()
    report = trip(f"go N navigation={face} check=3")
    assert (trip.journey.hex, trip.journey.believed) == (place, HOME if face == 1 else away(N))
    assert (report["time"], report["rolls"]) == (4, {"navigation": [face], "check": [3]})


def test_when_navigation_is_rolled():
    trip = hexy(time={"normal": 1})
    trip.path("road", away(N, N, NE), away(N, N, NE, NE))
    true = "navigation=6"
    assert rolled(trip(NORTH))
    assert not rolled(trip(NORTH))
    assert rolled(trip(f"go NE {true}")), "a new direction"
    assert not rolled(trip(f"go NE {true}")), "the road"
    assert rolled(trip("go NE navigation=1")), "the road has ended"
    assert rolled(trip(f"go NE {true}")), "after a loop"
    assert rolled(trip(*NEXT_DAY, f"go NE {true}")), "a new day"


def test_only_a_plotted_course_may_zigzag_on_one_roll():
    trip = hexy()
    assert rolled(trip.step(Step(verb="go", direction=N, course=(N, NE)), navigation=[6]))
    assert not rolled(trip.step(Step(verb="go", direction=NE, course=(NE, N))))
    assert rolled(trip(NORTH))


@pytest.mark.parametrize("whole_course", [False, True])
def test_a_veer_lasts_one_step_or_the_whole_course(whole_course):
    trip = hexy(navigation={"veer_whole_course": whole_course})
    trip("go N navigation=3 foraging", "go N", "go N", *NEXT_DAY, "go N", "go N")
    assert trip.journey.hex == (away(NW, NW, NW, NW) if whole_course else away(NW, N, N, N))


@pytest.mark.parametrize("kind", ["road", "trail", "river"])
def test_a_way_spares_the_roll_only_between_the_hexes_that_it_joins(kind):
    trip = hexy(weather="2,3")
    trip.path(kind, HOME, away(NE), away(N))
    assert rolled(trip(NORTH))
    assert not rolled(trip("undo", "go NE"))
    assert f"No navigation roll: following the {kind}." in trip.said


@pytest.mark.parametrize("aid", ["compass", "spell"])
def test_a_compass_or_spell_spares_the_roll(aid):
    trip = hexy(weather="2,3")
    trip.equip(**{aid: True})
    assert not rolled(trip("go N"))
    assert aid in trip.said


@pytest.mark.parametrize(
    ("weather", "place", "feet", "spared"),
    [
        ("6,4", away(N), 50, True),
        ("3,3", away(N, N, N), 150, True),
        ("6,4", away(N), 49, False),
        ("6,4", away(N, N, N), 149, False),
        ("6,4", away(N, N, NE), 300, False),
        ("6,4", away(S), 300, False),
        ("1,6", away(N), 50, False),
    ],
)
@pytest.mark.parametrize("is_site", [False, True])
def test_a_landmark_dead_ahead_spares_the_roll_on_a_clear_day(
    is_site, weather, place, feet, spared
):
    trip = hexy(weather=weather)
    if is_site:
        trip.site("Spire", place, landmark=True, height=feet)
    else:
        paint(trip.world, place, feet=feet)
    assert rolled(trip(NORTH)) != spared
    assert ("steering by" in trip.said) == spared


def test_those_who_push_on_are_in_the_dark_after_fourteen_hours():
    world = even_world()
    paint(world, away(*[N] * 6), "mountains")
    trip = hexy(world, weather="6,2")
    assert len(trip(*["go N check=6"] * 3)["visible"]) == 2
    assert trip.players.caption == "Day 1 · evening · fierce sun"
    assert len(trip("go N push check=6")["visible"]) == 1
    assert trip.players.caption == "Day 1 · night · clear sky"
    assert "navigation" in trip("go N push")["rolls"]


@pytest.mark.parametrize("start", [hexy, brighter])
@pytest.mark.parametrize("ahead", ["the edge", "lake"])
def test_the_big_button_offers_no_move_that_would_be_refused(start, ahead):
    trip = start()
    trip.equip(compass=True)
    if ahead == "lake":
        paint(trip.world, away(N, N), "lake")
    else:
        trip("put 1602")
    trip("go N")
    assert not [at for at in trip.now.game.actions(trip.now) if at.step.verb == "go"]
