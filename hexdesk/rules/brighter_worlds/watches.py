"""The three ways to spend a watch, and the Travel Roll."""

import math

from hexdesk.rules.brighter_worlds.encounters import Encounter
from hexdesk.rules.brighter_worlds.model import WORST_WEATHER, BrighterSituation, BrighterTurn
from hexdesk.rules.discovery import WHOLE_HEX, arrive, cover, enter, look_around, mention_unfound
from hexdesk.rules.journal import Kind
from hexdesk.rules.maps.legs import move_length, walk_leg
from hexdesk.rules.maps.outer_maps import MapPosition, outer_positions
from hexdesk.rules.travel.move_time import charge_move, time_share
from hexdesk.rules.travel.passage import (
    change_before_move,
    check_passage,
    followed,
    followed_name,
    way_for,
)
from hexdesk.rules.travel.ways import ROADS
from hexdesk.rules.words import named, sentence
from hexdesk.world.world import FIRST_MAP


def coming_watch(now: BrighterSituation) -> int:
    """House rules may have shortened the day since it began."""
    return min(now.journey.time, len(now.rules.time.watches) - 1)


def watch_name(now: BrighterSituation) -> str:
    return now.rules.time.watches[coming_watch(now)]


def rest_is_due(rests_owed: int, watches_left: int, taking: int) -> bool:
    """Would anything else that takes this many watches leave too few of the day's for rest?"""
    return rests_owed >= max(watches_left - max(taking, 1) + 1, 1)


def must_rest_now(now: BrighterSituation, taking: int = 1) -> bool:
    time = now.rules.time
    return rest_is_due(time.rests - now.journey.rests, len(time.watches) - now.journey.time, taking)


def is_dark(now: BrighterSituation, watch: int) -> bool:
    count = len(now.rules.time.watches)
    return count > 1 and watch % count == count - 1


def weather_text(now: BrighterSituation, level: int | None = None) -> str:
    """For the coming watch."""
    level = now.journey.weather if level is None else level
    if level == 0 and is_dark(now, coming_watch(now)):
        return now.weather_words.calm_night
    return now.weather_words.levels[level]


def shifted_weather(now: BrighterSituation, light: int) -> int:
    return min(max(now.journey.weather + now.rules.weather.shifts[light - 1], 0), WORST_WEATHER)


def _pass_watch(turn: BrighterTurn, *, travelling: bool = False) -> None:
    journey, time = turn.journey, turn.rules.time
    turn.update(time=journey.time + 1, just_travelled=travelling)
    if turn.journey.time >= len(time.watches):
        turn.update(day=journey.day + 1, time=0, rests=0)
        if journey.rests < time.rests:
            turn.update(deprived=True)
            turn.say(
                "The day ends without rest: they are deprived, and cannot recover.", Kind.WARNING
            )


def wait_until(turn: BrighterTurn, moment: float) -> None:
    """Waiting is rest enough to keep them from being deprived, though it ends no deprivation."""
    count, journey = len(turn.rules.time.watches), turn.journey
    watches = math.ceil(round(moment * count / 24, 6))
    if (waited := watches - (journey.day - 1) * count - coming_watch(turn)) > 0:
        days, time = divmod(watches, count)
        rests = time if days >= journey.day else journey.rests + waited
        turn.update(day=days + 1, time=time, rests=rests, just_travelled=False)


def _road_name(turn: BrighterTurn, direction: int) -> str:
    name = followed_name(turn, turn.journey.hex, direction)
    return "road" if name in ROADS else name


def go(turn: BrighterTurn) -> None:
    direction = turn.step.direction or 0
    change_before_move(turn)
    place, length = check_passage(turn, direction), move_length(turn, direction)
    cost = time_share(turn, way_for(turn, turn.journey.hex, direction)) * length
    on_road = followed(turn, turn.journey.hex, direction) in ROADS
    road = f" by the {_road_name(turn, direction)}" if on_road else ""
    turn.say(f"They travel {turn.grid.heading(direction)}{road} to {named(turn.world, place)}.")
    enter(turn, place, place)
    turn.update(last_direction=direction)
    turn.note_climate()
    arrive(turn, WHOLE_HEX)
    for _ in range(walk_leg(turn, length)):
        _travel_roll(turn, on_road=on_road)
    watches = charge_move(turn, cost)
    for _ in range(watches):
        _pass_watch(turn, travelling=True)
    if not watches:
        turn.update(just_travelled=False)
        turn.say(f"It is still the {watch_name(turn)} watch.", Kind.ROUTINE)
    look_around(turn)


def _travel_roll(turn: BrighterTurn, *, on_road: bool) -> None:
    forecast = turn.journey.forecast
    light = forecast or turn.roll("light").total
    before, level = turn.journey.weather, shifted_weather(turn, light)
    turn.update(weather=level, forecast=None)
    trend = "holds" if level == before else "worsens" if level > before else "eases"
    foretold = f", as forecast (light die {light})" if forecast else ""
    turn.say(f"The weather {trend}{foretold}: {weather_text(turn)}.", Kind.WEATHER)
    _happen(turn, light, on_road=on_road)


def _happen(turn: BrighterTurn, light: int, *, on_road: bool) -> None:
    dark = turn.roll("dark").total
    happening, place = turn.rules.travel.dark[dark - 1], turn.target
    if happening == "forecast":
        _forecast(turn)
    elif happening == "normality":
        turn.say(sentence(turn.draw(place, "normality")))
    elif happening == "weirdness":
        # It belongs to a hex of the outermost map.
        map_id, (q, r), _ = [MapPosition(turn.journey.map, place), *outer_positions(turn, place)][
            -1
        ]
        key = f"{q},{r}" if map_id == FIRST_MAP else f"{q},{r},{map_id}"
        if kept := turn.journey.weirdness.get(key):
            turn.say(f"Strange as ever: {kept}", Kind.WARNING)
        else:
            weird = sentence(turn.draw(place, "weirdness"))
            turn.update(weirdness={**turn.journey.weirdness, key: weird})
            turn.say(f"Something strange: {weird}", Kind.WARNING)
    signs = happening if happening.endswith("signs") else ""
    if light == dark:
        turn.say(f"Double {dark}: a Travel Encounter.", Kind.REASON)
    elif signs:
        turn.say("Signs only: they meet nobody.", Kind.REASON)
    if signs or light == dark:
        Encounter(turn, on_road=on_road, signs=signs, meets=light == dark).play()


def _forecast(turn: BrighterTurn) -> None:
    if turn.target != turn.journey.hex:
        turn.say("Weather gathers on the horizon there.", Kind.WEATHER)
        return
    # One that they have been given already must still come true.
    face = turn.journey.forecast or turn.roll("forecast").total
    turn.update(forecast=face)
    coming = weather_text(turn, shifted_weather(turn, face))
    turn.say(f"On the horizon, for their next move: {coming}.", Kind.WEATHER)


def _road_here(turn: BrighterTurn) -> bool:
    return bool(turn.world.paths.edges(turn.target, *ROADS))


def travel_dice(turn: BrighterTurn) -> None:
    """A Travel Roll for any hex, which moves neither the party nor the weather."""
    light = turn.roll("light").total
    turn.say(f"Travel dice for {named(turn.world, turn.target)}.", Kind.REASON)
    _happen(turn, light, on_road=_road_here(turn))


def call_encounter(turn: BrighterTurn) -> None:
    Encounter(turn, on_road=_road_here(turn), signs="", meets=True).play()


def explore(turn: BrighterTurn) -> None:
    turn.say(f"They explore {named(turn.world, turn.journey.hex)}.")
    if not cover(turn, WHOLE_HEX, searching=True):
        turn.say("They find nothing new.")
    mention_unfound(turn, "Still unfound here:")
    _pass_watch(turn)
    look_around(turn)


def recover(turn: BrighterTurn, resting: str, kind: Kind = Kind.ROUTINE) -> None:
    if turn.journey.deprived:
        turn.say(f"{resting}, and are no longer deprived.")
        turn.update(deprived=False)
    else:
        turn.say(f"{resting}.", kind)
    if turn.rules.weather.eased_by_rest and turn.journey.weather:
        turn.update(weather=turn.journey.weather - 1)
        turn.say(f"The weather eases: {weather_text(turn)}.", Kind.WEATHER)


def rest(turn: BrighterTurn) -> None:
    recover(turn, f"They rest through the {watch_name(turn)} watch", Kind.PLAIN)
    turn.update(rests=turn.journey.rests + 1)
    _pass_watch(turn)
    look_around(turn)
