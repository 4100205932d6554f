"""What a game offers, and the situation and turn that its procedures work with.

The dock and the command line know games only through this.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import JsonValue

from hexdesk.base.bundled import RESOURCES
from hexdesk.grid.hexes import Hex
from hexdesk.rules.calendar.model import SeasonKind
from hexdesk.rules.contents import Contents
from hexdesk.rules.encounter_rules import EncounterRules
from hexdesk.rules.journal import Action, Entry, Event, Kind, Step
from hexdesk.rules.party import Party
from hexdesk.rules.roller import Roll, Roller
from hexdesk.rules.rows import ASIDE
from hexdesk.rules.state import HouseRules, Journey, Rules
from hexdesk.rules.status import Question, Sky, Status, WeatherReport
from hexdesk.rules.tables import TableRoller, all_tables, in_season, table_for
from hexdesk.rules.travel.ways import WayOfTravel, way_with_id
from hexdesk.rules.words import WeatherWords, sentence
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.seeing import Standpoint
from hexdesk.world.changes import Edit, Transaction
from hexdesk.world.maps import scale_of
from hexdesk.world.tables import RandomTable, Role
from hexdesk.world.things import Terrain
from hexdesk.world.world import World

J = TypeVar("J", bound=Journey)
R = TypeVar("R", bound=Rules)

_ROLLED_FOR_ANY_HEX = ("check", "encounter")


class Situation(Generic[J, R]):
    """A journey as it stands. Reading it rolls and reveals nothing."""

    def __init__(self, contents: Contents, party_id: int, game: "Game[J, R]", journey: J) -> None:
        self.contents, self.party_id, self.game, self.journey = contents, party_id, game, journey
        self.play = contents.parties[party_id]
        self.party = self.play.party
        self.rules: R = game.rules(contents.house_rules)
        self._take_map()

    def _take_map(self) -> None:
        self.world: World = self.contents.worlds[self.journey.map]
        self.grid = self.world.grid

    @property
    def knowledge(self) -> Knowledge:
        """Read from the file only now, since a list of parties needs none of it."""
        return self.play.knowledge.of(self.world.id)

    @property
    def moment(self) -> float:
        """Hours since day 1 began, on the clock that all games share."""
        return (self.journey.day - 1) * 24 + self.game.hour(self)

    @property
    def scale(self) -> int:
        """How many moves here cross one hex of the outermost map. Above 1 only on a detail map."""
        return scale_of(self.contents.maps, self.journey.map)

    @property
    def way(self) -> WayOfTravel:
        return way_with_id(self.contents.ways, self.party.way)

    @property
    def standpoint(self) -> Standpoint:
        return Standpoint(self.journey.error, self.moment)

    @property
    def season(self) -> SeasonKind:
        return self.contents.dates.season(self.journey.day)

    @property
    def date(self) -> str:
        """Day 12, or the date that the GM has given it."""
        return self.contents.dates.words(self.journey.day)

    @property
    def weather_words(self) -> WeatherWords:
        climate = self.journey.climate
        return self.rules.seasons.get(self.season, {}).get(climate) or self.rules.climates[climate]

    def table(self, place: Hex, role: Role) -> RandomTable:
        """The one that serves this hex in this role, in this season."""
        return in_season(self.world.tables, table_for(self.world, place, role), self.season)


class Since(NamedTuple):
    """Where a stretch of a party's time began. A night may run to the next day's first moment."""

    day: int
    moment: float


class Turn(Situation[J, R]):
    """One step in progress. The engine takes all of it back if the procedure raises."""

    def __init__(
        self, situation: Situation[J, R], step: Step, roller: Roller, transaction: Transaction
    ) -> None:
        super().__init__(situation.contents, situation.party_id, situation.game, situation.journey)
        self.step = step
        self.events: list[Event] = []
        # The time up to which `passing.catch_up` has let shared things happen.
        self.caught_up = Since(self.journey.day, self.moment)
        self._roller, self._transaction = roller, transaction
        self._unreported: list[Roll] = []
        self._asides: list[str] = []

    @property
    def target(self) -> Hex:
        """The hex that the step names, or else the party's."""
        return self.step.hex or self.journey.hex

    def update(self, **changes: Any) -> None:
        # Unvalidated, so that the undo history shares the fields that did not change.
        self.journey = self.journey.model_copy(update=changes)
        if "map" in changes:
            self._take_map()

    def note_climate(self) -> None:
        region = self.world.region_at(self.journey.hex)
        self.update(climate=(region and region.climate) or self.world.settings.climate)

    def update_party(self, **changes: Any) -> None:
        self.party: Party = self.party.but(**changes)

    def apply(self, edits: Iterable[Edit]) -> None:
        self._transaction.apply_all(edits)

    def roll(
        self, name: str, dice: str = "d6", *, from_table: bool = False, apart: bool = False
    ) -> Roll:
        """The roll is shown beside the next thing said."""
        roll = self._roller.roll(name, dice, from_table=from_table, apart=apart)
        self._unreported.append(roll)
        return roll

    def roll_table(self, table: RandomTable) -> str:
        """Without what it tells the GM alone, which follows the next thing said."""

        def total(name: str, dice: str) -> int:
            return self.roll(name, dice, from_table=True).total

        result = TableRoller(all_tables(self.world), total, self.season).result(table)
        self._asides += filter(None, ASIDE.findall(result))
        return ASIDE.sub("", result)

    def draw(self, place: Hex, role: Role) -> str:
        """A result from the table that serves this hex in this role."""
        return self.roll_table(self.table(place, role))

    def say(
        self, text: str, kind: Kind = Kind.PLAIN, offers: Iterable[Action] = (), **facts: JsonValue
    ) -> None:
        rolls, self._unreported = tuple(self._unreported), []
        self.events.append(
            Event(
                kind=kind,
                text=text,
                rolls=rolls,
                offers=tuple(offers),
                facts=facts,
                elsewhere=self.step.verb in _ROLLED_FOR_ANY_HEX and self.target != self.journey.hex,
            )
        )
        asides, self._asides = self._asides, []
        for aside in asides:
            self.say(sentence(aside), Kind.DETAIL if kind is Kind.ENCOUNTER else Kind.SECRET)


@dataclass(frozen=True)
class Verb(Generic[J, R]):
    run: Callable[[Turn[J, R]], object]
    takes_direction: bool = False
    words: tuple[str, ...] = ()  # those that it allows
    takes_numbers: bool = False
    by_hand: bool = True  # False where it rolls too many dice to ask the GM for


@dataclass(frozen=True)
class Stay(Generic[J]):
    """The terms of a stay, for the game's part in it."""

    before: J  # the journey as it began
    lodged: bool  # fed and safe; or else they live off their supplies in the open
    to_dawn: bool  # it ends as a day begins, whatever the time at which it began


class Game(ABC, Generic[J, R]):
    id: str
    title: str
    blurb: str
    credit: str = ""  # a notice that its source asks for, in Markdown
    journey_model: type[J]
    rules_model: type[R]
    verbs: Mapping[str, Verb[J, R]]
    # Each key that its actions use, with a title for the list of shortcuts. No other key works.
    keys: Mapping[str, str]
    # The rolls that a step on the command line may name.
    roll_names: tuple[str, ...]
    party_fields: tuple[str, ...] | None = None  # those of the party form that it uses, if not all
    dark_dice: tuple[str, ...] = ()  # those that the dock draws dark
    # The tables that it draws on, with their labels.
    roles: Mapping[Role, str]
    # A choice that goes with every move: step word to label. The empty word is the default.
    paces: Mapping[str, str]
    # It has its own rule, in place of a speed, for ways of travel that count as one of these.
    own_ways: tuple[str, ...] = ()
    # Whether the journal dates a step by its end or by its start.
    stamps_at_end: bool

    def __init__(self) -> None:
        self._last_rules: tuple[dict[str, JsonValue], R] | None = None

    @property
    def key_set(self) -> str:
        """Games that have the same one share the bindings of their `keys`."""
        return self.id

    @cached_property
    def standard_rules(self) -> dict[str, Any]:
        rules = json.loads((RESOURCES / "games" / f"{self.id}.json").read_bytes())
        shared = {"meetings": EncounterRules().model_dump(mode="json")}
        return {**shared, **rules, **json.loads((RESOURCES / "weather.json").read_bytes())}

    def rules(self, house_rules: HouseRules) -> R:
        overrides = house_rules.get(self.id, {})
        if self._last_rules is None or self._last_rules[0] != overrides:
            merged = _merged(self.standard_rules, overrides)
            self._last_rules = overrides, self.rules_model.model_validate(merged)
        return self._last_rules[1]

    def overrides(self, rules: R) -> dict[str, JsonValue]:
        """The house rules that turn the standard rules into these."""
        return _differences(self.standard_rules, rules.model_dump(mode="json"))

    def begin(self, turn: Turn[J, R]) -> None:
        """Set up a journey that has only its seed and position."""

    def after_ruling(self, turn: Turn[J, R], before: J) -> None:
        """The GM has set values in place: drop whatever no longer follows."""

    def supply_words(self, party: Party) -> list[str]:
        """Each supply that it counts, such as "12 food"."""
        return []

    def pooled(self, ours: Party, theirs: Party) -> dict[str, Any]:
        """Those fields of two parties that join which this game puts together in its own way."""
        return {}

    def halt(self, turn: Turn[J, R]) -> None:
        """The party leaves its hex other than by a move: drop the work and the course in hand."""

    @abstractmethod
    def arrive(self, turn: Turn[J, R]) -> None:
        """The GM has put the party in its hex: find what lies in plain view."""

    @abstractmethod
    def sky(self, now: Situation[J, R]) -> Sky: ...

    @abstractmethod
    def hour(self, now: Situation[J, R]) -> float:
        """Hours since the journey's day began."""

    def first_hour(self, now: Situation[J, R]) -> float:
        """The time on the clock at which the journey's day begins."""
        return 6

    @abstractmethod
    def weather(self, now: Situation[J, R]) -> WeatherReport: ...

    @abstractmethod
    def wait_until(self, turn: Turn[J, R], moment: float) -> None:
        """Pass to the game's first time that is not before a moment, with no dice or supplies.

        It says nothing and looks at nothing. An earlier moment changes nothing.
        """

    @abstractmethod
    def spend_day(self, turn: Turn[J, R], terms: Stay[J]) -> None:
        """Rest out one day of a stay: its meals, checks and cures. The engine then turns the day.

        It must be quick, so it looks at nothing. Lines of routine and reasons are summed up.
        """

    def end_stay(self, turn: Turn[J, R], terms: Stay[J], moment: float | None) -> None:
        """Go on from the start of a stay's last day to this moment. None: it was cut short."""
        self.wait_until(turn, moment or 0)

    @abstractmethod
    def when(self, now: Situation[J, R]) -> str:
        """The time of day, for the journal."""

    @abstractmethod
    def caption(self, now: Situation[J, R]) -> tuple[str, str]:
        """The time of day and the weather, for the players' strip. They never read the map."""

    def supplies(self, now: Situation[J, R]) -> str:
        """What the party has left, for the dock and the strip. Empty if the game counts nothing."""
        return ""

    def shows_marker(self, now: Situation[J, R]) -> bool:
        return True

    @abstractmethod
    def status(self, now: Situation[J, R]) -> list[Status]: ...

    @abstractmethod
    def reminders(self, now: Situation[J, R]) -> list[str]:
        """Standing effects and warnings."""

    @abstractmethod
    def actions(self, now: Situation[J, R]) -> list[Action]:
        """What is open now, moves aside. The first one with the key Space is the next step."""

    @abstractmethod
    def hex_actions(self, now: Situation[J, R], place: Hex) -> list[Action]:
        """Dice that the GM can roll for any hex."""

    def questions(self, now: Situation[J, R]) -> list[Question]:
        return []

    @abstractmethod
    def before_move(self, now: Situation[J, R], *, plotted: bool) -> Step | None:
        """A step that has to come first, such as the morning, or a rest on a plotted route."""

    def before_route_move(self, now: Situation[J, R], move: Step) -> Step | None:
        """Likewise, for a game to which it matters how long the route's next move takes."""
        return self.before_move(now, plotted=True)

    @abstractmethod
    def move_cost(self, now: Situation[J, R], terrain: Terrain | None, pace: str) -> float:
        """For plotting routes, in any one unit."""

    def guided_share(self, now: Situation[J, R]) -> float:
        """The share of its cost at which a route counts a move along a road or river."""
        return 0.999  # only settles ties

    @abstractmethod
    def day_of_travel(self, now: Situation[J, R]) -> float:
        """How much of `move_cost` a day pays for."""

    def move_under_way(self, now: Situation[J, R]) -> tuple[int, float] | None:
        """The direction and remaining cost of a move that is partly paid."""
        return None

    def give_up_move(self, turn: Turn[J, R]) -> None:
        """Drop a move that is partly paid, if there is one."""

    @abstractmethod
    def route_summary(self, now: Situation[J, R], route: Sequence[Hex], pace: str) -> list[str]:
        """The time that a route takes, and its odds."""

    @abstractmethod
    def report(self, now: Situation[J, R], entry: Entry | None) -> dict[str, JsonValue]:
        """The game's own fields in the output of `hexdesk play`."""


def _merged(base: dict[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in overrides.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if nested else value
    return merged


def _differences(base: dict[str, Any], changed: dict[str, Any]) -> dict[str, JsonValue]:
    return {
        key: _differences(base.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changed.items()
        if value != base.get(key)
    }
