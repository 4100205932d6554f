"""Each rule of the shipped definitions that the worked journeys leave untried."""

import pytest

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.cli.play import play_line, report
from hexdesk.rules.engine import GAMES, game_named, shipped_ids
from hexdesk.rules.journal import Step
from hexdesk.rules.regrouping import split_step
from hexdesk.rules.routes import plot, step_along
from hexdesk.world.tables import Stocking
from hexdesk.world.world import Layer
from tests.conftest import ROOT
from tests.support import HOME, NE, NW, TERRAIN_IDS, N, Trip, away, even_world, paint, refine

SEASONS = {"spring": 1, "summer": 91, "autumn": 181, "winter": 271}
CALM = "weather=1 event=6,6,6,6,6,6"


def trip_in(game, look="plains", season="spring", miles=6, **layout):
    world = even_world(look, **layout)
    world.settings = world.settings.but(miles_per_hex=miles)
    trip = Trip(game, world)
    trip.play.journey = trip.journey.but(day=SEASONS[season])
    return trip


def road(trip, kind="road", way=N, length=8):
    trip.path(kind, *(away(*[way] * count) for count in range(length)))
    return trip


def number(trip, place):
    return trip.world.grid.number(place)


def test_no_code_names_a_shipped_game():
    source = " ".join(path.read_text("utf-8") for path in (ROOT / "hexdesk").rglob("*.py")).lower()
    names = [f'"{name}"' for name in shipped_ids()] + ["mausritter", "old-school", "5e "]
    for kind_of_site in ('"standing-stone", "cairn"', '"cairn": (0.1, _cairn)'):
        source = source.replace(kind_of_site, "")  # a heap of stones, not the game
    assert [name for name in names if name in source] == []
    assert not GAMES.keys() & set(shipped_ids())


def test_each_notice_is_in_the_credits():
    credits = (RESOURCES / "CREDITS.md").read_text("utf-8")
    for name in ("mausritter", "5e"):
        assert len(game_named(name).credit) > 100 and game_named(name).credit in credits
    for words in ("Yochai Gal", "licenses/by-sa/4.0", "changed the wording"):
        assert words in game_named("cairn").credit and words in credits


def test_a_party_that_is_just_put_down_plays_free_and_its_clock_stands_still():
    campaign = Campaign(even_world("forest"))
    reports = [
        report(campaign, play_line(campaign, at)) for at in ("start 1616", "go n", "explore")
    ]
    assert campaign.play.journey.game == "free"
    assert [(at["day"], at["time"], at["rolls"]) for at in reports] == [(1, 0, {})] * 3
    assert (reports[-1]["hex"], reports[-1]["stocks"]) == ("1615", {})


def test_free_play_may_follow_the_terrain_and_open_the_fog_by_a_radius():
    trip = trip_in("free", "forest")
    assert len(trip.last["visible"]) == 1
    assert len(trip.overrule("Fog radius", 2)["visible"]) == 19
    assert trip("adjust clock runs yes", "go n")["time"] == 3
    assert trip.players.map.world.terrain_at(away(N, N, N)).look == "forest"


@pytest.mark.parametrize("game", shipped_ids())
def test_entering_finds_ordinary_sites_and_exploring_hidden_ones(game):
    trip = road(trip_in(game))
    for visibility in ("ordinary", "hidden", "secret"):
        trip.site(visibility, away(N), sextant=2, visibility=visibility)
    dice = {"weather": [3, 3], "search": [20]}
    assert trip.step(Step(verb="go", direction=N), **dice)["found"] == ["ordinary"]
    assert trip.step(Step(verb="explore"), **dice)["found"] == ["hidden"]


@pytest.mark.parametrize("game", shipped_ids()[1:])
def test_a_parents_hex_takes_the_same_time_and_checks_on_its_detail_map(game):
    whole, fine = trip_in(game), trip_in(game)
    detail = refine(fine.campaign, HOME, away(N), away(N, N))
    detail.layers[Layer.TERRAIN][:] = TERRAIN_IDS["plains"]
    fine.step(Step(verb="enter", numbers=(detail.id,)))
    dice = {"weather": [3, 3], "check": [6], "navigation": [6], "event": [6]}
    go, rolled = Step(verb="go", direction=N), []
    for _ in range(6):
        rolled += fine.step(go, **dice)["rolls"]
    expected = whole.step(go, **dice)
    assert (fine.last["time"], sorted(rolled)) == (expected["time"], sorted(expected["rolls"]))


@pytest.mark.parametrize(
    ("season", "worst"), [("spring", 2), ("summer", 5), ("autumn", 5), ("winter", 8)]
)
def test_mausritter_weather_is_poor_by_season(season, worst):
    for total, word in ((worst, "poor"), (worst + 1, "fair")):
        trip = trip_in("mausritter", season=season)
        assert trip(f"rest weather={total // 2},{total - total // 2}")["weather"] == word


def test_mice_save_for_each_watch_travelled_in_poor_weather():
    trip = road(trip_in("mausritter", "hills"))
    moved = trip("go n weather=1,1 check=6")
    assert (moved["time"], len(moved["saves"]), moved["table_rolls"]) == (12, 2, {})
    assert trip("explore check=6")["saves"] == []
    rolled = trip("save roll save=9,10,1,20")
    assert (rolled["rolls"], rolled["tracks"]["Exhausted"]) == ({}, [0, 1, 0, 1])
    assert trip("save 1")["tracks"]["Exhausted"] == [1, 1, 0, 1]
    assert (trip.last["waiting"], trip("rest")["tracks"]["Exhausted"]) == ([], [0] * 4)


def test_the_players_do_not_hear_what_has_left_a_sign():
    rested = trip_in("mausritter")("rest check=2 hour=1")
    what = rested["encounter"]["result"][1:]
    assert (rested["events"], rested["meeting"]) == (["sign"], {})
    assert what in " ".join(rested["text"]) and what not in " ".join(rested["aloud"])


def test_mice_need_a_rest_and_a_meal_each_day():
    trip = trip_in("mausritter")
    tracks = trip("adjust meals 0", *["explore"] * 4)["tracks"]
    assert (tracks["Exhausted"], tracks["Hungry"]) == ([1] * 4, [1] * 4)
    assert trip("forage forage=1,2,3,3")["stocks"] == {"Meals": 9}
    tracks = trip("rest", "explore", "explore")["tracks"]
    assert (tracks["Exhausted"], tracks["Hungry"]) == ([0] * 4, [0] * 4)


@pytest.mark.parametrize(
    ("season", "row"),
    [("spring", "nffuie"), ("summer", "nnfuie"), ("autumn", "ffuiie"), ("winter", "fuiiee")],
)
def test_cairn_weather(season, row):
    trip, words = trip_in("cairn", season=season), []
    for face in range(1, 7):
        words.append(trip(f"explore weather={face}")["weather"])
        trip("undo")
    assert "".join(word[0] for word in words) == row


def test_two_days_of_extreme_weather_stop_travel_but_not_a_move_that_has_begun():
    trip = trip_in("cairn", "forest")
    moved = trip("go n weather=6,6 navigation=6")
    assert (moved["day"], moved["time"], moved["weather"]) == (2, 8, "catastrophic")
    stopped = trip("go n")
    assert (stopped["hex"], stopped["time"], stopped["rolls"]) == (moved["hex"], 8, {})
    assert "catastrophic" in stopped["aloud"][0]
    assert trip("night", "go n weather=6")["rolls"] == {"weather": [6]}
    assert trip("night", "go n weather=1 navigation=6")["time"] == 8


@pytest.mark.parametrize(
    ("weather", "words", "time", "fatigue"),
    [(3, "", 8, 0), (3, "slowly", 8, 0), (4, "", 8, 1), (4, "slowly", 16, 0), (5, "", 16, 2)],
)
def test_bad_weather_in_cairn_costs_fatigue_or_time(weather, words, time, fatigue):
    moved = trip_in("cairn", "forest")(f"go n {words} weather={weather} navigation=6")
    assert (moved["time"], moved["tracks"]["Fatigue"]) == (time, [fatigue] * 4)


def test_extreme_weather_in_cairn_costs_both():
    moved = trip_in("cairn")("go n weather=6 navigation=6")
    assert (moved["time"], moved["tracks"]["Fatigue"]) == (16, [2] * 4)
    assert "Fatigue, up from 1 to 2 for everyone." in moved["aloud"]


@pytest.mark.parametrize(("kind", "time"), [("road", 8), ("trail", 16), ("river", 16)])
def test_any_path_guides_but_only_a_road_is_quicker(kind, time):
    moved = road(trip_in("cairn", "jungle"), kind)(f"go n {CALM}")
    assert (moved["time"], "navigation" in moved["rolls"]) == (time, False)


def test_on_pointy_hexes_the_direction_die_starts_north_west():
    trip = trip_in("cairn", "forest", orientation="pointy")
    moved = trip(f"go e navigation=1 direction=1 {CALM}")
    assert moved["hex"] == number(trip, HOME.step(trip.world.grid.parse_direction("nw")))


@pytest.mark.parametrize(("helpers", "sides"), [("", 4), (1, 6), (2, 8), (3, 10), (4, 12), (9, 12)])
def test_supplying_rolls_a_larger_die_for_each_helper(helpers, sides):
    trip = trip_in("cairn")
    with pytest.raises(Refusal, match=f"is a d{sides},"):
        trip(f"supply {helpers} supply=13")
    supplied = trip(f"supply {helpers} supply={sides}")
    assert (supplied["time"], supplied["stocks"]["Rations"]) == (8, 36 + 3 * sides)


def test_a_cairn_camp_however_late_feeds_them_and_ends_fatigue():
    trip = trip_in("cairn")
    tracks = trip(*[f"explore {CALM}"] * 3)["tracks"]
    assert (tracks["Fatigue"], tracks["Deprived"], trip.last["stocks"]["Rations"]) == (
        [1] * 4,
        1,
        36,
    )
    camped = trip(
        "adjust guide 1", "explore weather=4", "go n", "adjust deprived 0", "go n", "night"
    )
    assert (camped["day"], len(camped["rolls"]["event"])) == (3, 2)
    assert (camped["tracks"]["Fatigue"], camped["stocks"]["Rations"]) == ([0] * 4, 32)


@pytest.mark.parametrize(
    ("look", "hours", "lost", "meets"),
    [
        *[("plains", 2, 1, 1), ("forest", 3, 2, 2), ("hills", 3, 2, 2), ("tundra", 3, 2, 2)],
        *[("rocky-waste", 3, 2, 2), ("desert", 3, 3, 2), ("mountains", 4, 2, 3)],
        *[("jungle", 4, 3, 3), ("swamp", 4, 3, 3), ("lake", 2, 1, 1)],
    ],
)
def test_the_old_school_table(look, hours, lost, meets):
    trip = trip_in("old-school", look)
    hit = trip(f"go n boats navigation={lost} check={meets} when=1")
    assert (hit["time"], hit["hex"] != hit["believed"], hit["events"]) == (hours, 1, ["encounter"])
    missed = trip("undo", f"go n boats navigation={lost + 1} check={meets + 1}")
    assert sorted(missed["rolls"]) == ["check", "navigation"]


@pytest.mark.parametrize(
    ("lead", "miles", "hours"),
    [
        ("adjust movement rate 60", 6, 8),
        ("adjust guide 1", 3, 2),
        ("by flying", 6, 1),
        ("by mounted", 6, 2.67),
    ],
)
def test_old_school_hours_follow_the_slowest_the_miles_and_the_way(lead, miles, hours):
    assert trip_in("old-school", "mountains", miles=miles)(lead, "go n")["time"] == hours


@pytest.mark.parametrize("game", ["old-school", "5e"])
def test_a_move_that_does_not_fit_is_carried_over_with_its_veer(game):
    trip = trip_in(game, miles=30)
    begun = trip("go n navigation=1 veer=1")
    assert (begun["time"], begun["hex"], sorted(begun["rolls"])) == (
        8,
        "1616",
        ["navigation", "veer"],
    )
    assert trip("go n")["rolls"] == {}
    assert trip("night check=1")["events"] == ["encounter"]
    done = trip("go n check=1 when=1")
    assert (done["time"], done["rolls"]) == (2, {"check": [1], "when": [1]})
    assert (trip.journey.hex, trip.journey.believed) == (away(NW), away(N))
    assert trip("go n navigation=6")["rolls"] == {"navigation": [6]}
    assert trip("night", "go s navigation=6")["time"] == 8


@pytest.mark.parametrize("look", ["sea", None])
def test_straying_into_water_or_off_the_map_spends_the_intended_time(look):
    trip = trip_in("old-school", "forest")
    if look:
        paint(trip.world, away(NE), look)
    start = "1616" if look else "3116"
    moved = trip(f"put {start}", "go n navigation=1 veer=6")
    assert (moved["time"], moved["hex"], moved["believed"]) == (3, start, start)
    assert "check" not in moved["rolls"]


def test_a_road_gives_its_speed_to_a_party_that_strays_onto_it():
    trip = road(trip_in("old-school", "forest"), way=NE)
    assert trip("go n navigation=1 veer=6")["time"] == 2


def test_a_region_or_terrain_may_have_its_own_chance():
    trip = road(trip_in("old-school"))
    trip.world.settings = trip.world.settings.but(stocking=Stocking(chance=5))
    assert trip("go n check=5 when=1")["events"] == ["encounter"]


def test_a_forced_march_adds_half_to_that_day_and_calls_for_rest():
    trip = trip_in("old-school", "forest", miles=10)
    assert trip("adjust guide 1", "go n forced", "go n")["time"] == 10
    assert trip("go n forced")["time"] == 12
    assert "a day of rest must follow" in trip("night")["text"][-1]
    assert trip("go n", "go n")["time"] == 8
    assert "must follow" in trip("night")["text"][-1]
    rested = trip("rest")
    assert (rested["time"], rested["tracks"]["Spent"], trip("go n")["time"]) == (8, 0, 8)


def test_six_days_of_travel_without_rest_give_a_penalty():
    trip = road(trip_in("old-school"))
    assert "-1" not in trip(*["go n", "night"] * 5)["text"][-1]
    assert "at -1" in trip("go n", "night")["text"][-1]
    assert "at -1" not in " ".join(trip("rest")["text"])


def test_old_school_foraging_and_hunting_succeed_one_time_in_six():
    trip = road(trip_in("old-school"))
    assert trip("go n forced foraging forage=1,5 check=6")["stocks"]["Rations"] == 33
    assert trip("go n foraging")["rolls"] == {}
    assert trip("night", "go n foraging forage=2 check=6")["rolls"]["forage"] == [2]
    hunted = trip("night", "hunt hunt=1")
    assert (hunted["time"], hunted["rolls"], "come upon game" in trip.said) == (8, {"hunt": [1]}, 1)
    assert "no game" in " ".join(trip("undo", "hunt hunt=2")["aloud"])


def test_an_encounters_own_dice_are_table_rolls():
    trip = road(trip_in("old-school"))
    dice = {"check": [1], "when": [1], "surprise": [3, 2], "distance": [4], "reaction": [1, 1]}
    met = trip.step(Step(verb="go", direction=N), **dice)
    assert met["meeting"] == {"surprise": "others", "distance": 40, "reaction": "attacks"}
    assert met["rolls"] == {"check": [1], "when": [1]}


@pytest.mark.parametrize(
    ("look", "hours", "navigate", "forage", "search", "distance"),
    [
        *[
            ("plains", 1.6, 5, 15, 15, 6),
            ("forest", 2, 15, 10, 15, 2),
            ("jungle", 2, 15, 10, 15, 2),
        ],
        *[("hills", 2, 10, 15, 15, 2), ("desert", 2, 10, 20, 10, 6), ("snow", 2, 10, 20, 10, 6)],
        *[("rocky-waste", 2, 10, 20, 10, 6), ("mountains", 2.67, 15, 20, 20, 4)],
        *[("swamp", 2.67, 15, 10, 20, 2), ("sea", 2, 10, 15, 15, 6)],
    ],
)
def test_the_5e_table(look, hours, navigate, forage, search, distance):
    trip = trip_in("5e", look)
    trip.site("Cache", visibility="hidden")
    for fails in (1, 0):
        moved = trip(f"go n fast boats navigation={navigate - 2 - fails} check=6")
        assert (moved["time"], "veer" in moved["rolls"]) == (hours, fails)
        searched = trip("undo", f"explore search={search - 2 - fails}")
        assert (searched["time"], searched["found"]) == (4, ["Cache"] * (not fails))
        foraged = trip("undo", f"forage forage=1,1,1,{forage - 2 - fails}")
        assert (foraged["stocks"]["Food"] > 40, trip("forage")["rolls"]) == (not fails, {})
        trip("undo", "undo")
    met = trip.step(Step(verb="encounter"), distance=[1] * 6)
    assert met["meeting"]["distance"] == distance * 10


def test_skis_lift_the_cap_and_the_gm_is_reminded_of_the_pace():
    trip = trip_in("5e", "snow")
    assert trip("adjust skis 1", "adjust guide 1", "go n fast")["time"] == 1.6
    assert "hampers Perception, Survival and Stealth" in trip.said


def test_each_hour_begun_past_eight_asks_for_a_harder_save():
    trip = road(trip_in("5e"))
    assert trip(*["go n push"] * 4)["waiting"] == []
    pushed = trip("go n slow push")
    assert (pushed["time"], len(pushed["saves"])) == (10.67, 3)
    assert len(trip("go n fast push")["saves"]) == 2
    for need in (11, 12, 13):
        assert f"at least {need})" in trip.last["waiting"][0]
        levels = trip(f"save roll save={need},{need - 1},20,20")["tracks"]["Exhaustion"]
    assert (levels, trip("night")["tracks"]["Exhaustion"]) == ([0, 3, 0, 0], [0, 2, 0, 0])


@pytest.mark.parametrize(
    ("stock", "left", "levels"),
    [("water", 2, [0, 1, 2]), ("water", 1.5, [1, 2, 3]), ("food", 0, [0, 0, 0, 0, 1, 2])],
)
def test_going_without_exhausts_them(stock, left, levels):
    trip = trip_in("5e")
    trip(f"adjust {stock} {left}")
    assert [trip("night")["tracks"]["Exhaustion"][0] for _ in levels] == levels


def test_six_levels_kill_and_a_river_refills_their_water():
    trip = road(trip_in("5e"), "river")
    trip.afflict(0, tracks={"Exhaustion": 6})
    camped = trip("adjust water 0", "night")
    assert (camped["stocks"], camped["tracks"]["Exhaustion"][0]) == ({"Food": 37, "Water": 21}, 6)
    assert "Fighter: dead of exhaustion." in camped["text"]


@pytest.mark.parametrize(
    ("game", "summary"),
    [
        ("free", ["6 hexes."]),
        ("mausritter", ["6 hexes: arriving on day 2 at 00:00.", "52% to meet something."]),
        ("cairn", ["6 hexes: arriving on day 3 at 22:00.", "14% to stay", "77% to meet"]),
        ("old-school", ["6 hexes: arriving on day 3 at 08:00.", "44% to stay", "70% to meet"]),
        ("5e", ["6 hexes: arriving on day 2 at 10:00.", "16% to stay", "56% to meet"]),
    ],
)
def test_a_route_has_its_time_and_odds_and_is_walked_in_that_time(game, summary):
    trip = trip_in(game, "forest")
    route = plot(trip.now, away(*[N] * 6))
    lines = trip.now.game.route_summary(trip.now, route, "")
    assert [line[: len(start)] for line, start in zip(lines, summary, strict=True)] == summary
    while step := step_along(trip.now, route):
        trip.step(step, weather=[3, 3, 3], navigation=[20 if game == "5e" else 6])
        assert not any(
            trip.last["tracks"].get(at) in (1, [1] * 4) for at in ("Exhausted", "Deprived")
        )
    assert trip.journey.hex == route[-1]
    clock = trip.now.game.book.time_words(trip.journey.hour)
    assert game == "free" or f"day {trip.journey.day} at {clock}" in lines[0]


@pytest.mark.parametrize("game", shipped_ids()[1:])
def test_a_stay_eats_and_checks_in_the_open_and_is_safe_in_lodgings(game):
    trip = trip_in(game)
    before = trip.last["stocks"]
    lodged = trip("stay 30 lodged")
    assert (lodged["stocks"], lodged["rolls"], lodged["events"]) == (before, {}, [])
    camped = trip("stay 3")
    assert camped["stocks"] == {name: had - 12 for name, had in before.items()}
    assert len(camped["rolls"].get("check") or camped["rolls"]["event"]) in (3, 6, 9)
    assert not trip.now.game.reminders(trip.now)


def test_a_split_shares_out_the_stocks_and_the_saves_and_a_join_pools_them():
    trip = trip_in("mausritter")
    trip("go n weather=1,1 check=6")
    trip.step(split_step(trip.campaign, "Scouts", [3], 25))
    (asked,) = trip.now.game.questions(trip.now)
    assert (trip.last["stocks"], len(asked.boxes)) == ({"Meals": 21}, 3)
    joined = trip("join Scouts", "save failed", "save failed")
    assert (joined["stocks"], joined["tracks"]["Exhausted"]) == ({"Meals": 28}, [1] * 4)
