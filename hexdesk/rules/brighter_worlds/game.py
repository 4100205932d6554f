"""Brighter Worlds, as the engine and the dock see it."""

from collections.abc import Sequence

from pydantic import JsonValue

from hexdesk.grid.hexes import Hex
from hexdesk.rules.brighter_worlds import watches
from hexdesk.rules.brighter_worlds.encounters import friend_die
from hexdesk.rules.brighter_worlds.model import (
    WORST_WEATHER,
    BrighterJourney,
    BrighterRules,
    BrighterSituation,
    BrighterTurn,
)
from hexdesk.rules.brighter_worlds.watches import must_rest_now, watch_name, weather_text
from hexdesk.rules.common import (
    CLIMB,
    COMMON_KEYS,
    COMMON_VERBS,
    climb,
    free_actions,
    straight_on,
    vantage,
)
from hexdesk.rules.discovery import WHOLE_HEX, arrive
from hexdesk.rules.game import Game, Stay, Verb
from hexdesk.rules.journal import Action, Entry, Step
from hexdesk.rules.maps.legs import legs_along
from hexdesk.rules.routes import directions
from hexdesk.rules.status import Setting, Sky, Status, WeatherReport
from hexdesk.rules.stay import TIME_VERBS
from hexdesk.rules.travel.move_time import time_share, whole_units
from hexdesk.rules.travel.passage import ANYWAY, BOATS, way_for
from hexdesk.rules.words import capital, counted, percent
from hexdesk.world.things import Terrain

_WEATHER_ICONS = ("sun", "cloud", "wind", "cloud-rain", "cloud-lightning")
_DOUBLES = 1 / 6


def _rests_on_a_route(now: BrighterSituation) -> int:
    """None, if house rules ask for so many a day that a route would never get under way."""
    time = now.rules.time
    return time.rests if time.rests < len(time.watches) else 0


class BrighterWorlds(Game[BrighterJourney, BrighterRules]):
    id = "brighter-worlds"
    title = "Brighter Worlds"
    blurb = "Four watches, one Travel Roll a hex, and friends on the road."
    journey_model = BrighterJourney
    rules_model = BrighterRules
    keys = COMMON_KEYS
    roll_names = ("light", "dark", "forecast", "who", "doing", "with", "friend")
    dark_dice = ("dark", "doing")
    party_fields = ("name",)
    stamps_at_end = False

    def __init__(self) -> None:
        super().__init__()
        self.paces = {}
        self.roles = {
            "locals": "Locals",
            "wildlife": "Wildlife",
            "normality": "Normality",
            "weirdness": "Weirdness",
        }
        self.verbs = {
            **COMMON_VERBS,
            **TIME_VERBS,
            "go": Verb(watches.go, takes_direction=True, words=(BOATS, ANYWAY)),
            "explore": Verb(watches.explore),
            "rest": Verb(watches.rest),
            "climb": Verb(climb),
            "check": Verb(watches.travel_dice),
            "encounter": Verb(watches.call_encounter),
        }

    def begin(self, turn: BrighterTurn) -> None:
        turn.update(weather=turn.rules.weather.start)

    def after_ruling(self, turn: BrighterTurn, before: BrighterJourney) -> None:
        if turn.journey.time != before.time:
            turn.update(just_travelled=False)

    def halt(self, turn: BrighterTurn) -> None:
        turn.update(last_direction=None)

    def arrive(self, turn: BrighterTurn) -> None:
        turn.update(just_travelled=False, last_direction=None)
        turn.note_climate()
        arrive(turn, WHOLE_HEX)

    def sky(self, now: BrighterSituation) -> Sky:
        journey, weather = now.journey, now.rules.weather
        watch = watches.coming_watch(now) - journey.just_travelled
        limit = None
        if journey.weather >= min(weather.one_hex_from, weather.own_hex_from):
            limit = 0 if journey.weather >= weather.own_hex_from else 1
        return Sky(limit, night=watches.is_dark(now, watch))

    def hour(self, now: BrighterSituation) -> float:
        return watches.coming_watch(now) * 24 / len(now.rules.time.watches)

    def weather(self, now: BrighterSituation) -> WeatherReport:
        return WeatherReport(weather_text(now), now.journey.weather / WORST_WEATHER)

    def wait_until(self, turn: BrighterTurn, moment: float) -> None:
        watches.wait_until(turn, moment)

    def spend_day(self, turn: BrighterTurn, terms: Stay[BrighterJourney]) -> None:
        watches.recover(turn, "They rest")  # nothing is eaten or rolled, lodged or not

    def when(self, now: BrighterSituation) -> str:
        return watch_name(now)

    def caption(self, now: BrighterSituation) -> tuple[str, str]:
        return watch_name(now), weather_text(now)

    def status(self, now: BrighterSituation) -> list[Status]:
        journey = now.journey
        time = [
            Setting("Day", "journey.day", journey.day, minimum=1),
            Setting("Watch", "journey.time", journey.time, dict(enumerate(now.rules.time.watches))),
        ]
        levels = {at: f"{at}, {words}" for at, words in enumerate(now.weather_words.levels)}
        rest = [
            Setting("Deprived", "journey.deprived", int(journey.deprived), {0: "no", 1: "yes"}),
            Setting("Watches rested today", "journey.rests", journey.rests),
        ]
        rested = "Rested today" if journey.rests >= now.rules.time.rests else "Not yet rested"
        friends = [
            Setting(f"Friend {friend.slot}", f"journey.friends.{at}.name", friend.name)
            for at, friend in enumerate(journey.friends)
        ]
        return [
            Status("clock", f"Day {journey.day} · {watch_name(now)} watch", time),
            Status(
                _WEATHER_ICONS[journey.weather],
                f"{journey.weather}: {weather_text(now)}",
                [Setting("Weather", "journey.weather", journey.weather, levels)],
            ),
            Status("tent", "Deprived" if journey.deprived else rested, rest, journey.deprived),
            Status("users", f"{counted(len(friends), 'friend')} on a d{friend_die(now)}", friends),
        ]

    def reminders(self, now: BrighterSituation) -> list[str]:
        lines = []
        if must_rest_now(now):
            lines.append("Unless they rest now, the day leaves them deprived.")
        if now.journey.deprived:
            lines.append("Deprived: no recovery until they rest.")
        if face := now.journey.forecast:
            coming = weather_text(now, watches.shifted_weather(now, face))
            lines.append(f"Forecast for the next move: {coming}.")
        return lines

    def actions(self, now: BrighterSituation) -> list[Action]:
        hint = "One watch"
        rest = Action(label="Rest", step=Step(verb="rest"), key="N", icon="tent", hint=hint)
        offered = [rest]
        if must_rest_now(now):
            offered = [rest.but(key="Space", second_key="N")]
        else:
            offered[:0] = straight_on(now, now.journey.last_direction)
        hint = "Search the hex for hidden sites: one watch"
        offered.append(
            Action(label="Explore", step=Step(verb="explore"), key="X", icon="search", hint=hint)
        )
        if high := vantage(now):
            offered.append(CLIMB.but(hint=f"{capital(high[1])}, {high[0]} ft: free"))
        return [*offered, *free_actions(now)]

    def hex_actions(self, now: BrighterSituation, place: Hex) -> list[Action]:
        return [
            Action(label="Roll travel dice", step=Step(verb="check", hex=place), icon="dices"),
            Action(
                label="Call an encounter", step=Step(verb="encounter", hex=place), icon="swords"
            ),
        ]

    def before_move(self, now: BrighterSituation, *, plotted: bool) -> Step | None:
        taking = whole_units(now.journey.fraction, time_share(now))[0]
        rests = plotted and _rests_on_a_route(now) and must_rest_now(now, taking)
        return Step(verb="rest") if rests else None

    def move_cost(self, now: BrighterSituation, terrain: Terrain | None, pace: str) -> float:
        return time_share(now)

    def day_of_travel(self, now: BrighterSituation) -> float:
        return len(now.rules.time.watches) - _rests_on_a_route(now)

    def route_summary(self, now: BrighterSituation, route: Sequence[Hex], pace: str) -> list[str]:
        moves, rules = len(route) - 1, now.rules.time
        day, rests, spent, left = now.journey.day, now.journey.rests, 0, moves
        time, needed = watches.coming_watch(now), _rests_on_a_route(now)
        fraction = now.journey.fraction
        ways = [way_for(now, *move) for move in zip(route, directions(route), strict=False)]
        while left:
            taking, carried = whole_units(fraction, time_share(now, ways[-left]))
            if watches.rest_is_due(needed - rests, len(rules.watches) - time, taking):
                rests, taking = rests + 1, 1
            else:
                left, fraction = left - 1, carried
            spent += taking
            days, time = divmod(time + taking, len(rules.watches))
            if days:
                day, rests = day + days, 0
        on_day = (
            "today" if day == now.journey.day else f"on {now.contents.dates.within_sentence(day)}"
        )
        return [
            f"{counted(moves, 'hex', 'hexes')}, {counted(spent, 'watch', 'watches')}: "
            f"there {on_day} by the {rules.watches[time]} watch.",
            f"{percent(1 - (1 - _DOUBLES) ** len(legs_along(now, moves)))} to meet someone.",
        ]

    def report(self, now: BrighterSituation, entry: Entry | None) -> dict[str, JsonValue]:
        return {"weather": now.journey.weather, "deprived": now.journey.deprived}
