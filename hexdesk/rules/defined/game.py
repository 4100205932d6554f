"""Any definition, as the engine and the dock see it."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import Any

from pydantic import JsonValue

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_SUPPLIES
from hexdesk.grid.hexes import Hex
from hexdesk.rules.common import COMMON_VERBS, DEFINED, DEFINED_KEYS, climb
from hexdesk.rules.defined import decisions, dock, parts, steps
from hexdesk.rules.defined.checks import Referee
from hexdesk.rules.defined.clock import jump_to
from hexdesk.rules.defined.model import DAY, GO, PUSH, Definition, StockRule, TrackRule
from hexdesk.rules.defined.prices import open_scope, price, travel_hours
from hexdesk.rules.defined.prospects import route_summary
from hexdesk.rules.defined.reading import MOMENT, JourneyReader, Rulebook, in_stock, level
from hexdesk.rules.defined.state import DefinedJourney, DefinedSituation, DefinedTurn
from hexdesk.rules.defined.tallies import set_stock, stock_words
from hexdesk.rules.defined.vocabulary import amount_kind, every_part
from hexdesk.rules.discovery import WHOLE_HEX, arrive
from hexdesk.rules.encounters import meet
from hexdesk.rules.game import Game, Stay, Verb
from hexdesk.rules.journal import Action, Entry, Kind, Step
from hexdesk.rules.party import Party
from hexdesk.rules.state import Rules
from hexdesk.rules.status import Question, Sky, Status, WeatherReport
from hexdesk.rules.stay import TIME_VERBS
from hexdesk.rules.travel.passage import ANYWAY, BOATS
from hexdesk.rules.words import capital, listed, sentence
from hexdesk.world.things import Terrain

_TIMELESS = 1e-4  # of a terrain's hours: what a route counts a move as that takes no time


class DefinedGame(Game[DefinedJourney, Rules]):
    """Plays a definition that has no mistakes."""

    journey_model = DefinedJourney
    rules_model = Rules
    keys = DEFINED_KEYS
    party_fields = ("name",)
    stamps_at_end = False

    def __init__(self, definition: Definition) -> None:
        super().__init__()
        self.definition, self.book = definition, Rulebook(definition)
        self.id, self.title = definition.id, definition.title
        self.blurb, self.credit = definition.blurb, definition.credit
        self.roles = {"day": "By day", "night": "By night"}
        self.own_ways = definition.cost.own_ways
        dice = (getattr(part, "die", "") for _, part in every_part(definition))
        self.roll_names = tuple(dict.fromkeys(filter(None, dice)))
        self.paces = _paces(definition)
        push = (PUSH,) if definition.clock.push else ()
        words = (*filter(None, (*self.paces, definition.cost.usual_pace)), *push, BOATS, ANYWAY)
        self.verbs = {
            **COMMON_VERBS,
            **TIME_VERBS,
            GO: Verb(self._refereed(steps.go), takes_direction=True, words=words),
            "adjust": Verb(self._refereed(_adjust)),
            "choose": Verb(self._refereed(decisions.choose), takes_numbers=True),
            "climb": Verb(climb),
            "encounter": Verb(meet),
            "save": Verb(
                self._refereed(decisions.save),
                words=(decisions.ROLL, decisions.FAILED),
                takes_numbers=True,
            ),
        }
        for action in definition.actions:
            self.verbs[action.word] = Verb(
                self._refereed(partial(steps.act, action=action)),
                words=push if action.hours and action.takes == "hours" else (),
                takes_numbers=bool(action.asks),
            )

    def _refereed(self, play: Callable[[Referee], None]) -> Callable[[DefinedTurn], None]:
        return lambda turn: play(Referee(turn, self.book))

    @property
    def key_set(self) -> str:
        return DEFINED

    @cached_property
    def standard_rules(self) -> dict[str, Any]:
        own = self.definition.model_dump(mode="json", include={"sight", "meetings"})
        return {**own, **json.loads((RESOURCES / "weather.json").read_bytes())}

    def begin(self, turn: DefinedTurn) -> None:
        for stock in self.definition.stocks:
            set_stock(turn, stock, in_stock(stock, turn.party))

    def after_ruling(self, turn: DefinedTurn, before: DefinedJourney) -> None:
        journey, kinds = turn.journey, self.definition.weather
        if (ruled := journey.ruled_weather) is not None:
            known = 0 <= ruled < len(kinds)
            turn.update(weather=kinds[ruled].word if known else journey.weather, ruled_weather=None)
        if (journey.day, journey.hour) != (before.day, before.hour):
            turn.update(day=before.day, just_travelled=False)
            jump_to(turn, self.book, journey.day, min(journey.hour, DAY - 1))

    def supply_words(self, party: Party) -> list[str]:
        return [
            f"{in_stock(at, party):g} {f'{at.unit} of ' * bool(at.unit)}{at.name.lower()}"
            for at in self.definition.stocks
        ]

    def pooled(self, ours: Party, theirs: Party) -> dict[str, Any]:
        """Newcomers from another game bring a starting stock. Of two tracks the higher holds."""
        stocks = {
            at.name: min(in_stock(at, ours) + in_stock(at, theirs), MAX_SUPPLIES)
            for at in self.definition.stocks
        }
        tracks = {
            at.name: level(at, theirs)
            for at in self.definition.tracks
            if at.of == "the party" and level(at, theirs) > level(at, ours)
        }
        return {"stocks": theirs.stocks | ours.stocks | stocks, "tracks": ours.tracks | tracks}

    def halt(self, turn: DefinedTurn) -> None:
        turn.update(work=(), veer=0, set_out=(), last_direction=None, just_travelled=False)

    def arrive(self, turn: DefinedTurn) -> None:
        self.halt(turn)
        turn.note_climate()
        arrive(turn, WHOLE_HEX)

    def sky(self, now: DefinedSituation) -> Sky:
        """By the light of the period just spent travelling, or else of the coming one."""
        book, journey, reader = self.book, now.journey, JourneyReader(now, self.book)
        hour = (journey.hour - 3 * MOMENT * journey.just_travelled) % DAY
        night = book.clock.periods[book.period_at(hour)].dark
        radius = self.definition.radius and round(
            reader.number(self.definition.radius, reader.here())
        )
        sky = Sky(night=night, radius=radius if radius and radius > 0 else None)
        if all(kind.sight is None for kind in book.weather.values()):
            return sky
        if not (journey.day_begun or journey.just_travelled):
            # Showing the view now could give away what the day's weather would have hidden.
            return sky._replace(limit=0, why="the day's weather is not yet rolled")
        kind = book.weather.get(journey.weather.casefold())
        return sky._replace(limit=kind.sight if kind else None)

    def hour(self, now: DefinedSituation) -> float:
        return now.journey.hour

    def first_hour(self, now: DefinedSituation) -> float:
        return self.book.clock.first_hour

    def weather(self, now: DefinedSituation) -> WeatherReport:
        if not dock.weather_known(JourneyReader(now, self.book)):
            return WeatherReport()
        kinds, words = list(self.book.weather), now.journey.weather
        rank = kinds.index(words.casefold()) if words.casefold() in kinds else 0
        return WeatherReport(words, rank / max(len(kinds) - 1, 2))

    def wait_until(self, turn: DefinedTurn, moment: float) -> None:
        if moment > turn.moment or turn.journey.hour >= DAY:  # a stay leaves its days to be turned
            days, hour = divmod(max(moment, turn.moment), DAY)
            jump_to(turn, self.book, int(days) + 1, hour)
            turn.update(just_travelled=False)

    def spend_day(self, turn: DefinedTurn, terms: Stay[DefinedJourney]) -> None:
        referee = Referee(turn, self.book)
        referee.lodged = terms.lodged
        steps.spend_day(referee)

    def end_stay(
        self, turn: DefinedTurn, terms: Stay[DefinedJourney], moment: float | None
    ) -> None:
        super().end_stay(turn, terms, moment)
        if turn.journey.day > terms.before.day:
            # The part of the last day that they have stayed counts as its rest.
            rests = (at for at in self.definition.actions if at.in_stays and at.takes == "hours")
            turn.update(today=tuple(at.word for at in rests if at.hours <= turn.journey.hour))
        if stocks := self.definition.stocks:
            turn.say(
                sentence("; ".join(stock_words(at, in_stock(at, turn.party)) for at in stocks))
            )

    def when(self, now: DefinedSituation) -> str:
        return dock.when(JourneyReader(now, self.book))

    def caption(self, now: DefinedSituation) -> tuple[str, str]:
        reader = JourneyReader(now, self.book)
        period = reader.period.name if len(self.book.ends) > 1 else ""
        period = "daytime" if period == "day" else period  # it follows "Day 3"
        weather = f"{now.journey.weather} weather" if dock.weather_known(reader) else ""
        return period, weather

    def supplies(self, now: DefinedSituation) -> str:
        return dock.supply_words(JourneyReader(now, self.book))

    def status(self, now: DefinedSituation) -> list[Status]:
        return dock.status(JourneyReader(now, self.book))

    def reminders(self, now: DefinedSituation) -> list[str]:
        return dock.reminders(JourneyReader(now, self.book))

    def actions(self, now: DefinedSituation) -> list[Action]:
        return dock.actions(JourneyReader(now, self.book))

    def hex_actions(self, now: DefinedSituation, place: Hex) -> list[Action]:
        step = Step(verb="encounter", hex=place)
        return [Action(label="Call an encounter", step=step, icon="swords")]

    def questions(self, now: DefinedSituation) -> list[Question]:
        return decisions.questions(JourneyReader(now, self.book))

    def before_move(self, now: DefinedSituation, *, plotted: bool) -> Step | None:
        action = dock.due_action(JourneyReader(now, self.book)) if plotted else None
        return dock.action_step(action) if action else None

    def before_route_move(self, now: DefinedSituation, move: Step) -> Step | None:
        return dock.before_route_move(JourneyReader(now, self.book), move)

    def move_cost(self, now: DefinedSituation, terrain: Terrain | None, pace: str) -> float:
        reader = JourneyReader(now, self.book)
        cost = price(reader, open_scope(reader, terrain, pace.split(steps.JOIN)))
        return cost.hours or cost.scope.ground.hours * _TIMELESS

    def guided_share(self, now: DefinedSituation) -> float:
        # Speed on a road, or not getting lost, is worth a small detour.
        return 0.8 if self.definition.cost.guided_when else super().guided_share(now)

    def day_of_travel(self, now: DefinedSituation) -> float:
        clock = self.book.clock
        open_hours = sum(at.hours for at in clock.periods if not clock.is_for_rest(at))
        if clock.travel_hours:
            return travel_hours(JourneyReader(now, self.book))
        return open_hours or DAY

    def move_under_way(self, now: DefinedSituation) -> tuple[int, float] | None:
        work = steps.under_way(now.journey, GO)
        return (work.direction or 0, work.left) if work else None

    def give_up_move(self, turn: DefinedTurn) -> None:
        steps.give_up_move(Referee(turn, self.book))

    def route_summary(self, now: DefinedSituation, route: Sequence[Hex], pace: str) -> list[str]:
        return route_summary(now, self.book, route, pace)

    def report(self, now: DefinedSituation, entry: Entry | None) -> dict[str, JsonValue]:
        party, definition = now.party, self.definition
        met, risks = (entry.facts(kind) if entry else [] for kind in (Kind.ENCOUNTER, Kind.RISK))
        return {
            "time": round(now.journey.hour, 2),
            "weather": now.journey.weather or None,
            "events": ["sign" if facts.get("signs_only") else "encounter" for facts in met],
            "saves": [facts["cause"] for facts in risks if "cause" in facts],
            "waiting": [question.text for question in self.questions(now)],
            "stocks": {stock.name: in_stock(stock, party) for stock in definition.stocks},
            "tracks": {
                track.name: level(track, party)
                if track.of == "the party"
                else [level(track, member) for member in party.characters]
                for track in definition.tracks
            },
        }


def _paces(definition: Definition) -> dict[str, str]:
    """Each pace with each set of options, since the dock has one choice for them all."""
    cost = definition.cost
    paces = {"": capital(f"{cost.usual_pace or 'usual'} pace")}
    paces |= {
        at.word: capital(f"{at.word} pace") for at in cost.paces if at.word != cost.usual_pace
    }
    offered = dict(paces)
    for size in range(1, len(cost.options) + 1):
        for options in combinations(cost.options, size):
            for word, label in paces.items():
                words = filter(None, (word, *(option.word for option in options)))
                labels = [label] * bool(word) + [option.label for option in options]
                offered[steps.JOIN.join(words)] = ", ".join(labels)
    return offered if len(offered) > 1 else {}


def _adjust(referee: Referee) -> None:
    """The step's text is the name of a stock or a track, and then its new value."""
    name, _, value = referee.turn.step.text.strip().rpartition(" ")
    known: dict[str, StockRule | TrackRule] = {**referee.book.stocks, **referee.book.tracks}
    value = {"yes": "1", "no": "0"}.get(value.lower(), value)
    rule = known.get(" ".join(name.casefold().split()))
    if not rule or not value or len(value) > 10 or amount_kind(value) != "number":
        names = listed(f"'{each.name}'" for each in known.values()) or "none"
        raise Refusal(f"write 'adjust NAME NUMBER'; this game's stocks and tracks are {names}")
    referee.turn.say(f"Ruling: {rule.name} → {value}.", Kind.NOTE)
    referee.apply([parts.ChangeNumber(do="set", what=rule.name, amount=value)], referee.here())
    referee.outcomes.end_step()
