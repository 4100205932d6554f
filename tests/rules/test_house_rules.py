"""Each house rule is changed alone, and shows its effect in a short scene."""

import pytest
from pydantic import ValidationError

from hexdesk.base.errors import Refusal
from hexdesk.rules.engine import GAMES
from tests.support import HOME, N, S, Trip, away, even_world, paint

DAY = "morning weather=6,4; "
GO = DAY + "go N navigation=6 check=6"
TIRE = "morning weather=2,1; fatigue roll fatigue="
MEET, MEET_UNSURPRISED = "encounter", "fix; encounter"  # as the seed has it
WEATHER_TYPES = [{"name": "hail", "clear": False, "wearing": False}] * 6
SEVERITIES = [{"name": "dire", "sight": 0, "miserable": True}] * 6

# By setting: its new value, a scene, and a field of the last report with what it then holds.
HEXY = {
    "sight.horizon": (1, f"put 0808; {DAY}", "seen", 7),
    "sight.feet_per_hex": (100, f"put 0808; {DAY}", "seen", 7),
    "sight.tree": (100, f"{DAY} climb", "seen", 19),
    "sight.cue_height": (100, f"put 2626; {DAY}", "text", "Smoke"),
    "sight.lights_at_night": (False, f"put 2627; {DAY} night", "no text", "Light"),
    "sight.glimpse_neighbours": (True, f"put 2626; {DAY}", "seen", 7),
    "time.day": (3, GO, "hex", "1616"),
    "time.first_hour": (8, GO, "when", "12:00"),
    "time.normal": (5, GO, "time", 5),
    "time.forced": (2, f"{GO} forced", "time", 2),
    "time.mounted": (2, f"{GO} mounted", "time", 2),
    "time.foraging": (8, f"{GO} foraging", "time", 8),
    "time.difficult": (7, f"{DAY} go S navigation=6", "time", 7),
    "time.explore": (2, f"{DAY} explore 1", "time", 2),
    "time.hunt": (2, f"{DAY} hunt", "time", 2),
    "time.map": (2, f"{DAY} map", "time", 2),
    "time.climb": (2, f"{DAY} climb", "time", 2),
    "time.dark": (18, f"put 0808; {DAY} hunt; hunt; hunt push", "seen", 19),
    "time.sleepless": (5, f"{DAY} hunt; night", "fatigue_risks", ["no sleep"]),
    "weather.types": (WEATHER_TYPES, DAY, "text", "Moderate hail: they see only"),
    "weather.severities": (SEVERITIES, "morning weather=3,6", "text", "miserable"),
    "navigation.results": (["arrive"] * 6, f"{DAY} go N navigation=1", "hex", "1615"),
    "navigation.veer_whole_course": (True, f"{DAY} go N navigation=2; go N", "hex", "1415"),
    "navigation.landmark_height": (150, f"put 0809; {GO}", "text", "true course"),
    "navigation.marker": ("true position", f"{DAY} go N navigation=2", "believed", "1516"),
    "encounters.die": (8, f"{DAY} check check=8", "text", "1 in 8"),
    "encounters.chance": (2, f"{DAY} check check=2", "text", "Encounter:"),
    "encounters.explore_whole_hex": (True, f"{DAY} explore", "text", "explore the hex"),
    "meetings.surprise_die": (100, MEET, "text", "Nobody is surprised"),
    "meetings.surprise_on": (0, MEET, "no text", "surprise"),
    "meetings.distance": ("7", MEET_UNSURPRISED, "text", "Distance: 7 yards"),
    "meetings.distance_by_terrain": ({"forest": "7"}, MEET_UNSURPRISED, "text", "Distance: 7 y"),
    "meetings.distance_with_surprise": ("7", MEET, "text", "Distance: 7 yards"),
    "meetings.unit": ("paces", MEET, "text", "0 paces"),
    "meetings.reaction_dice": ("", MEET, "no text", "Reaction"),
    "meetings.reactions": ([{"up_to": 0, "text": "smug"}], MEET, "text", "Reaction: smug"),
    "supplies.tracked": (False, DAY, "food", 40),
    "supplies.meal": (1, DAY, "food", 36),
    "supplies.forage": ("d3+10", f"{GO} foraging forage=1", "food", 49),
    "supplies.hunt": ("2d6", f"{DAY} hunt hunt=6,6", "food", 50),
    "fatigue.die": (20, f"{TIRE}20,1,1,1", "fatigue", 1),
    "fatigue.fails_on": (4, f"{TIRE}4,1,1,1", "fatigue", 2),
    "fatigue.slowed_at": (1, GO, "time", 8),
    "fatigue.slowdown": (3, f"{TIRE}1; go N navigation=6", "time", 12),
    "fatigue.halted_at": (1, GO, "refusal", "Fighter is too fatigued"),
    "fatigue.cure_all": (False, f"{TIRE}1; shelter; rest; night check=6", "fatigue", 1),
    "fatigue.effects": (["yawning"] * 6, DAY, "text", "Fighter: yawning"),
    "climates.temperate": ({"wet": "sleet"}, "morning weather=1,4", "text", "Moderate sleet"),
    **{
        f"seasons.{season}": (
            {"temperate": {"wet": "frogs"}},
            f"stay {days} lodged; morning weather=1,4",
            "text",
            "frogs",
        )
        for season, days in (("summer", 90), ("autumn", 180), ("winter", 270))
    },
}
BRIGHTER = {
    "time.watches": (["day", "dark"], "rest; rest", "day", 2),
    "time.rests": (2, "rest; explore; explore; explore", "deprived", True),
    "weather.start": (3, "rest", "weather", 3),
    "weather.shifts": ([3] * 6, "go N light=1", "weather", 4),
    "weather.one_hex_from": (1, "put 0808", "seen", 7),
    "weather.own_hex_from": (1, "put 0808", "seen", 1),
    "weather.eased_by_rest": (True, "rest", "weather", 0),
    "travel.dark": (["forecast"] * 6, "go N light=3 dark=4", "text", "horizon"),
    "encounters.who": (["friend"] * 6, "encounter who=6 doing=1", "text", "a new friend"),
    "encounters.doing": (["dancing"] * 6, "encounter doing=1", "text", "Dancing"),
    "encounters.company_on": (1, "encounter who=6 doing=1 with=2", "text", "with a new friend"),
    "encounters.road_keeps_lower": (False, "put 2020; encounter who=6,1 doing=1", "who", [6]),
    "encounters.quest_range": (30, "encounter who=3 doing=1", "text", "Rescue"),
    "encounters.friend_dice": ([8], "encounter who=1 doing=1 friend=8", "text", "new friend"),
}


def holds(game, house_rules, scene, field, expected):
    world = even_world()
    grid = world.grid
    for place, look in ((HOME, "forest"), (away(S), "swamp"), (grid.parse("0808"), "hills")):
        paint(world, place, look)
    trip = Trip(game, world, **house_rules)
    trip.site("Camp", grid.parse("2628"), cues=["smoke", "light"], hook="Rescue")
    trip.path("road", grid.parse("2020"), grid.parse("2020").step(N))
    trip.afflict(0, fatigue=1)
    try:
        report = trip(*filter(None, map(str.strip, scene.split(";"))))
    except Refusal as refusal:
        return field == "refusal" and expected in str(refusal)
    if field in ("text", "no text", "refusal"):
        return (expected in trip.said) == (field != "no text")
    facts = report | {
        "seen": len(report["visible"]),
        "when": trip.now.game.when(trip.now),
        "fatigue": trip.play.party.characters[0].fatigue,
        "who": (report["encounter"] or {}).get("who"),
    }
    return facts[field] == expected


@pytest.mark.parametrize(
    ("game", "setting"),
    [*(("hexy", name) for name in HEXY), *(("brighter-worlds", name) for name in BRIGHTER)],
)
def test_each_house_rule_has_its_effect(game, setting):
    value, *scene = (HEXY if game == "hexy" else BRIGHTER)[setting]
    group, name = setting.split(".")
    assert holds(game, {group: {name: value}}, *scene)
    assert not holds(game, {}, *scene)


@pytest.mark.parametrize(("game", "tried"), [("hexy", HEXY), ("brighter-worlds", HEXY | BRIGHTER)])
def test_no_house_rule_is_left_untried(game, tried):
    groups = GAMES[game].rules({}).model_dump(exclude={"climates"})
    assert {f"{group}.{name}" for group in groups for name in groups[group]} <= set(tried)


def test_only_differences_are_stored():
    game = GAMES["hexy"]
    assert game.overrides(game.rules({})) == {}
    changed = {"time": {"normal": 5}}
    assert game.overrides(game.rules({"hexy": changed})) == changed


@pytest.mark.parametrize("overrides", [{"supplies": {"hunt": "lots"}}, {"time": {"day": 0}}])
def test_an_unplayable_house_rule_is_invalid(overrides):
    with pytest.raises(ValidationError):
        GAMES["hexy"].rules({"hexy": overrides})
