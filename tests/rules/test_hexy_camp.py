"""Hexy's encounters, nights, supplies and fatigue."""

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.rules.journal import Overrulable, Step
from hexdesk.rules.party import Character
from hexdesk.world.tables import Stocking
from hexdesk.world.things import HexKey, Region
from hexdesk.world.world import Layer
from tests.support import HOME, NW, N, Trip, add, add_table, away, hexy, paint

NORTH = "go N navigation=6 check=6"
NIGHT = "night check=6"
MORNING = "morning weather=6,4"


def levels(trip):
    return [member.fatigue for member in trip.play.party.characters]


def answer(trip, label, *ticked, **dice):
    (question,) = trip.now.game.questions(trip.now)
    step = next(action.step for action in question.answers if action.label.startswith(label))
    return trip.step(step.but(numbers=ticked), **dice)


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    "step", ["go N navigation=6", "go N navigation=1", "explore 1", "hunt", "map push", "night"]
)
def test_a_check_hits_on_a_one(step, face):
    report = hexy()(f"{step} check={face}")
    assert report["rolls"]["check"] == [face]
    assert bool(report["encounter"]) == (face == 1)


def test_terrain_and_region_adjust_the_chance():
    trip = hexy()
    world = trip.world
    world.terrains.put(1, world.terrains[1].but(stocking=Stocking(chance=3))).apply()
    assert [bool(trip(f"check check={face}")["encounter"]) for face in (3, 4)] == [True, False]
    safe = add(world.regions, Region(name="Safe", stocking=Stocking(chance=0)))
    world.layers[Layer.REGION].fill(safe)
    assert trip("check check=1")["encounter"] is None


def test_the_gm_can_call_and_dismiss_encounters():
    trip = hexy()
    assert trip("encounter 0101")["encounter"]
    assert (trip.last["time"], "Encounter at 0101" in trip.said) == (0, True)
    assert trip.step(Step(verb="hunt", quiet=True), check=[1])["encounter"] is None


def test_the_table_is_that_of_the_true_hex_by_day_or_night():
    trip = hexy()
    for name in ("Wolves", "Ghosts"):
        add_table(trip.world, name, name)
    key = HexKey(stocking=Stocking(tables={"day": "Wolves", "night": "Ghosts"}))
    trip.world.set_key(away(NW), key).apply()
    assert trip("go N navigation=2 check=1")["encounter"]["result"] == "Wolves"
    assert list(trip.last["table_rolls"]) == ["Wolves", "surprise", "distance", "reaction"]
    assert list(trip.last["rolls"]) == ["navigation", "check"]
    assert trip("night check=1")["encounter"]["result"] == "Ghosts"


@pytest.mark.parametrize(("face", "met"), [(1, False), (2, True)])
def test_a_table_with_its_own_nothing_rows_needs_no_check(face, met):
    trip = hexy()
    add_table(trip.world, "Own", "Nothing.", "Wolves", own_nothing=True)
    trip.world.set_key(HOME, HexKey(stocking=Stocking(tables={"day": "Own"}))).apply()
    report = trip.step(Step(verb="hunt"), Own=[face])
    assert ("check" in report["rolls"], bool(report["encounter"])) == (False, met)


@pytest.mark.parametrize(("face", "name"), [(1, "Fighter"), (2, "Thief"), (3, "Wizard")])
def test_a_night_encounter_names_who_is_on_watch(face, name):
    trip = hexy()
    trip.afflict(1, watches=False)
    assert trip(f"night check=1 watch={face}")["encounter"]["watch"] == name
    assert "Fighter, Thief, Wizard" in trip.said
    assert f"{name} is on watch" in trip.said


def test_a_night_encounter_says_when_nobody_is_on_watch():
    trip = hexy()
    trip.equip(characters=[Character(name="Sleeper", watches=False)])
    trip("night check=1")
    assert "Nobody is on watch" in trip.said


@pytest.mark.parametrize(
    ("lines", "sleepless"),
    [
        (["hunt", "hunt", "hunt push", "night"], False),
        (["hunt", "hunt", f"{NORTH} push", f"{NORTH} push", "night"], True),
        (["night spoiled"], True),
        (["night", "spoil"], True),
    ],
)
def test_a_night_spent_travelling_or_spoiled_is_without_sleep(lines, sleepless):
    assert hexy()(*lines)["fatigue_risks"] == ["no sleep"] * sleepless


def test_each_meal_is_half_a_day_for_each_character():
    trip = Trip("hexy")
    trip.equip(food=10, water=9)
    assert (trip(MORNING)["food"], trip.last["water"]) == (8, 7)
    assert (trip(NIGHT)["food"], trip.last["water"]) == (6, 5)


@pytest.mark.parametrize(
    ("step", "name", "sides"), [(f"{NORTH} foraging", "forage", 3), ("hunt", "hunt", 6)]
)
def test_every_face_of_foraging_and_hunting(step, name, sides):
    trip = hexy()
    before = trip.last["food"]
    for face in range(1, sides + 1):
        assert trip(f"{step} {name}={face}")["food"] == before + face
        trip("undo")
    with pytest.raises(Refusal, match=f"d{sides}"):
        trip(f"{step} {name}={sides + 1}")


@pytest.mark.parametrize(
    ("source", "refills"),
    [("river", True), ("lake", True), ("village", True), ("sea", False), ("ruin", False)],
)
def test_water_refills_at_rivers_lakes_and_settlements(source, refills):
    trip = hexy()
    trip.equip(water=1, waterskins=20)
    if source == "river":
        trip.path(source, away(N), away(N, N))
    elif source in ("lake", "sea"):
        paint(trip.world, away(N, N), source)
    else:
        trip.site("There", away(N), kind=source)
    assert trip(NORTH)["water"] == (20 if refills else 1)


@pytest.mark.parametrize("store", ["food", "water"])
def test_it_takes_both_meals_without_to_risk_fatigue(store):
    trip = hexy()
    trip.equip(**{store: 0})
    assert trip(NIGHT)["fatigue_risks"] == trip(MORNING)["fatigue_risks"] == []
    assert trip(NIGHT)["fatigue_risks"] == [f"no {store}"]


def test_supplies_need_not_be_tracked():
    trip = hexy(supplies={"tracked": False})
    trip.equip(food=0, water=0)
    assert trip(NIGHT, MORNING, NIGHT)["fatigue_risks"] == []


def test_a_risk_arises_once_for_each_cause_each_day():
    trip = hexy()
    trip.afflict(0, burdened=True)
    trip.afflict(2, injured=True)
    causes = ["forced pace", "heavy burden", "injury"]
    assert trip(f"{NORTH} forced")["fatigue_risks"] == causes
    assert [risk.who for risk in trip.journey.risks] == [(0, 1, 2, 3), (0,), (2,)]
    assert trip(f"{NORTH} forced")["fatigue_risks"] == []
    assert trip(NIGHT, MORNING, f"{NORTH} mounted")["fatigue_risks"] == causes[1:]
    assert levels(trip) == [0, 0, 0, 0]


def test_shelter_spares_them_miserable_weather_until_they_leave():
    trip = hexy(weather="2,1")
    answer(trip, "Sheltered")
    assert trip(NIGHT, "morning weather=2,1")["fatigue_risks"] == []
    assert not trip.journey.risks
    assert trip(NORTH)["fatigue_risks"] == ["miserable weather"]
    answer(trip, "Only the ticked")
    assert trip("shelter", NORTH)["fatigue_risks"] == []


def test_the_gm_ticks_who_failed():
    trip = hexy(weather="2,1")
    answer(trip, "Only the ticked", 1, 3)
    assert levels(trip) == [0, 1, 0, 1]


@pytest.mark.parametrize("face", range(1, 7))
def test_one_click_rolls_three_in_six_for_everyone(face):
    trip = hexy(weather="2,1")
    answer(trip, "Roll", fatigue=[face, 6, 1, face])
    assert levels(trip) == [face <= 3, 0, 1, face <= 3]


@pytest.mark.parametrize(("level", "ticks"), [(1, 4), (2, 8), (3, 8), (4, 8)])
def test_the_slowest_sets_the_pace_of_travel(level, ticks):
    trip = hexy()
    trip.afflict(3, fatigue=level)
    assert trip(NORTH)["time"] == ticks
    assert trip("undo", "hunt")["time"] == 6


def test_level_five_halts_the_party_unless_carried():
    trip = hexy()
    trip.afflict(3, fatigue=5)
    with pytest.raises(Overrulable, match="Wizard") as refusal:
        trip(NORTH)
    trip.step(refusal.value.ways_out[0].step)
    assert trip(NORTH)["hex"] == "1615"
    trip(NIGHT, MORNING, "rest", NIGHT)
    assert not trip.play.party.characters[3].carried


def test_effects_add_up_as_standing_reminders():
    trip = hexy()
    trip.afflict(0, fatigue=4)
    (reminder,) = trip.now.game.reminders(trip.now)
    assert all(word in reminder for word in ("Fighter", "skills", "speed", "attacks", "bulky"))


@pytest.mark.parametrize(("choice", "level"), [("Confirm death", 6), ("Spare", 5)])
def test_level_six_needs_the_gms_confirmation(choice, level):
    trip = hexy(weather="2,1")
    trip.afflict(0, fatigue=5)
    answer(trip, "Only the ticked", 0)
    assert levels(trip)[0] == 5
    answer(trip, choice)
    assert levels(trip)[0] == level


def test_lowering_fatigue_withdraws_the_question_of_death():
    trip = hexy()
    trip.afflict(0, fatigue=5, dying=True)
    trip.overrule("Fatigue of Fighter", 1)
    assert not trip.now.game.questions(trip.now)


@pytest.mark.parametrize(
    ("weather", "party", "lines", "level"),
    [
        ("6,4", {}, ["rest", NIGHT], 0),
        ("6,4", {}, ["rest", "rest", NIGHT], 0),
        ("2,1", {}, ["shelter", "rest", NIGHT], 0),
        ("2,1", {}, ["rest", NIGHT], 3),
        ("6,4", {"food": 0}, ["rest", NIGHT], 3),
        ("6,4", {"water": 0}, ["rest", NIGHT], 3),
        ("6,4", {}, ["rest", "night check=1"], 3),
        ("6,4", {}, ["hunt", "rest", NIGHT], 3),
        ("6,4", {}, ["rest", "hunt push", NIGHT], 3),
    ],
)
def test_only_a_fed_watered_safe_day_of_rest_cures(weather, party, lines, level):
    trip = hexy(weather=weather)
    trip.equip(**party)
    trip.afflict(0, fatigue=3)
    trip(*lines)
    assert levels(trip)[0] == level


def test_the_gm_can_set_time_weather_supplies_and_fatigue():
    trip = hexy()
    for label, value in [("Day", 9), ("Time", 5), ("Severity", 2), ("Food, in days for one", 3.5)]:
        report = trip.overrule(label, value)
    assert [report[key] for key in ("day", "time", "weather", "food")] == [9, 5, [6, 2], 3.5]
    with pytest.raises(Refusal):
        trip.overrule("Fatigue of Thief", 7)
    with pytest.raises(Refusal):
        trip.step(Step(verb="set", words=("party.characters.9.fatigue", "1")))


def test_space_takes_the_next_step_of_the_day():
    trip = hexy()
    trip(NORTH)
    verbs = []
    for _ in range(5):
        step = next(item.step for item in trip.now.game.actions(trip.now) if item.key == "Space")
        trip.step(step, navigation=[6], weather=[6, 6])
        verbs.append(step.verb)
    assert verbs == ["go", "go", "night", "morning", "go"]
