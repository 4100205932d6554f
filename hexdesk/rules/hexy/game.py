"""Hexy, as the engine and the dock see it."""

from collections.abc import Sequence

from pydantic import JsonValue

from hexdesk.grid.hexes import DIRECTIONS, Hex
from hexdesk.rules.common import COMMON_KEYS, COMMON_VERBS
from hexdesk.rules.discovery import arrive
from hexdesk.rules.game import Game, Stay, Verb
from hexdesk.rules.hexy import camp, conditions, dock, encounters, fatigue, labour, stay, travel
from hexdesk.rules.hexy.model import PACES, HexyJourney, HexyRules, HexySituation, HexyTurn, Phase
from hexdesk.rules.hexy.prospects import route_summary
from hexdesk.rules.journal import Action, Entry, Kind, Step
from hexdesk.rules.party import Party
from hexdesk.rules.status import Question, Sky, Status, WeatherReport
from hexdesk.rules.stay import TIME_VERBS
from hexdesk.rules.travel.passage import ANYWAY, BOATS
from hexdesk.world.things import Terrain

_PUSH = ("push",)
_PARTS_OF_DAY = {0: "morning", 11: "midday", 14: "afternoon", 18: "evening"}  # from the hour


class Hexy(Game[HexyJourney, HexyRules]):
    id = "hexy"
    title = "Hexy"
    blurb = "Hours, rations, fatigue, and a party that gets lost."
    journey_model = HexyJourney
    rules_model = HexyRules
    keys = COMMON_KEYS | {
        **{str(at): f"Explore sextant {at}" for at in DIRECTIONS},
        "H": "Hunt",
        "M": "Map the hex",
        "P": "Push on",
        "R": "Roll a risk of fatigue",
    }
    roll_names = ("weather", "navigation", "check", "forage", "hunt", "watch", "fatigue")
    own_ways = ("mounted",)
    stamps_at_end = True

    def __init__(self) -> None:
        super().__init__()
        self.roles = {"day": "By day", "night": "By night"}
        self.paces = {"": "Usual pace"} | {pace: pace.capitalize() for pace in PACES}
        self.paces["normal"] = "Walking pace"  # the usual pace, but for a mounted party
        self.verbs = {
            **COMMON_VERBS,
            **TIME_VERBS,
            "morning": Verb(camp.morning),
            "go": Verb(travel.go, takes_direction=True, words=(*PACES, "push", BOATS, ANYWAY)),
            "explore": Verb(labour.explore, words=_PUSH),
            "hunt": Verb(labour.hunt, words=_PUSH),
            "map": Verb(labour.map_hex, words=_PUSH),
            "climb": Verb(labour.climb, words=_PUSH),
            "rest": Verb(camp.sustain),
            "shelter": Verb(camp.shelter),
            "night": Verb(camp.night, words=("spoiled",)),
            "spoil": Verb(camp.spoil),
            "check": Verb(encounters.check),
            "encounter": Verb(encounters.encounter),
            "fatigue": Verb(fatigue.settle, words=("roll",)),
            "fate": Verb(fatigue.decide_fate, words=("dies",)),
            "cure": Verb(fatigue.cure),
        }

    def supply_words(self, party: Party) -> list[str]:
        return [f"{party.food:g} food", f"{party.water:g} water"]

    def halt(self, turn: HexyTurn) -> None:
        turn.update(
            tasks=(), course=(), veer=0, leg_veer=None, sheltered=False, last_direction=None
        )

    def arrive(self, turn: HexyTurn) -> None:
        self.halt(turn)
        arrive(turn, [None])

    def sky(self, now: HexySituation) -> Sky:
        return conditions.sky(now)

    def hour(self, now: HexySituation) -> float:
        time = now.journey.time
        return min(max(time, now.rules.time.day) if now.journey.phase is Phase.NIGHT else time, 24)

    def first_hour(self, now: HexySituation) -> float:
        return now.rules.time.first_hour

    def weather(self, now: HexySituation) -> WeatherReport:
        if now.journey.weather is None:
            return WeatherReport()
        mildest = len(now.rules.weather.severities)
        severity = (mildest - now.journey.weather[1]) / (mildest - 1)
        return WeatherReport(conditions.weather_text(now), severity)

    def wait_until(self, turn: HexyTurn, moment: float) -> None:
        camp.wait_until(turn, moment)

    def spend_day(self, turn: HexyTurn, terms: Stay[HexyJourney]) -> None:
        stay.spend_day(turn, terms)

    def end_stay(self, turn: HexyTurn, terms: Stay[HexyJourney], moment: float | None) -> None:
        stay.end_stay(turn, terms, moment)

    def when(self, now: HexySituation) -> str:
        return dock.when(now)

    def caption(self, now: HexySituation) -> tuple[str, str]:
        journey = now.journey
        hour = now.rules.time.first_hour + journey.time
        part = _PARTS_OF_DAY[max(start for start in _PARTS_OF_DAY if start <= hour)]
        if journey.phase is not Phase.DAY or conditions.is_dark(now):
            part = "dawn" if journey.phase is Phase.DAWN else "night"
        return part, conditions.weather_text(now)

    def supplies(self, now: HexySituation) -> str:
        return dock.supply_words(now)

    def shows_marker(self, now: HexySituation) -> bool:
        return now.rules.navigation.marker != "no marker"

    def status(self, now: HexySituation) -> list[Status]:
        return dock.status(now)

    def reminders(self, now: HexySituation) -> list[str]:
        return dock.reminders(now)

    def actions(self, now: HexySituation) -> list[Action]:
        return dock.actions(now)

    def hex_actions(self, now: HexySituation, place: Hex) -> list[Action]:
        return [
            Action(label="Roll a check", step=Step(verb="check", hex=place), icon="dices"),
            Action(
                label="Call an encounter", step=Step(verb="encounter", hex=place), icon="swords"
            ),
        ]

    def questions(self, now: HexySituation) -> list[Question]:
        return fatigue.questions(now)

    def before_move(self, now: HexySituation, *, plotted: bool) -> Step | None:
        if now.journey.phase is not Phase.DAY:
            return Step(verb="morning")
        return Step(verb="night") if plotted and not conditions.hours_left(now) else None

    def move_cost(self, now: HexySituation, terrain: Terrain | None, pace: str) -> float:
        return travel.cost(now, terrain, travel.usual_pace(now, pace), now.way) or 1

    def guided_share(self, now: HexySituation) -> float:
        # Not getting lost is worth a small detour.
        return super().guided_share(now) if now.party.compass or now.party.spell else 0.8

    def day_of_travel(self, now: HexySituation) -> float:
        return now.rules.time.day

    def move_under_way(self, now: HexySituation) -> tuple[int, float] | None:
        moves = (task for task in now.journey.tasks if task.verb == "go" and task.begun)
        return next(((task.direction or 0, task.left) for task in moves), None)

    def give_up_move(self, turn: HexyTurn) -> None:
        travel.give_up_move(turn)

    def route_summary(self, now: HexySituation, route: Sequence[Hex], pace: str) -> list[str]:
        return route_summary(now, route, pace)

    def report(self, now: HexySituation, entry: Entry | None) -> dict[str, JsonValue]:
        weather = now.journey.weather
        return {
            "weather": list(weather) if weather else None,
            "fatigue_risks": [facts["cause"] for facts in entry.facts(Kind.RISK)] if entry else [],
            "food": now.party.food,
            "water": now.party.water,
        }
