"""What a game offers. The dock and the command line know games only through this."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple

from pydantic import JsonValue

from hexdesk.base.bundled import RESOURCES
from hexdesk.grid.hexes import Hex
from hexdesk.rules.journal import Action, Entry, Step
from hexdesk.rules.state import HouseRules
from hexdesk.rules.turn import J, R, Situation, Turn
from hexdesk.world.tables import Role
from hexdesk.world.things import Terrain


@dataclass(frozen=True)
class Verb(Generic[J, R]):
    run: Callable[[Turn[J, R]], object]
    takes_direction: bool = False
    words: tuple[str, ...] = ()  # those that it allows


class Sky(NamedTuple):
    """What light and weather leave of the party's sight."""

    limit: int | None = None  # hexes
    night: bool = False
    why: str = "the weather hides it"


@dataclass(frozen=True)
class Setting:
    """A value that the GM can overrule in place. `path` starts at `journey` or `party`."""

    label: str
    path: str
    value: int | float | str
    choices: Mapping[int, str] = field(default_factory=dict)
    minimum: int = 0


@dataclass(frozen=True)
class Status:
    """One fact at the top of the dock, and the settings behind it."""

    icon: str
    text: str
    settings: Sequence[Setting] = ()
    alert: bool = False


@dataclass(frozen=True)
class Question:
    """Something that waits for the GM, without holding up play.

    The keys of the ticked `boxes` become the `numbers` of the answer's step.
    """

    text: str
    answers: Sequence[Action]
    boxes: Mapping[int, str] = field(default_factory=dict)


class Game(ABC, Generic[J, R]):
    id: str
    title: str
    blurb: str
    journey_model: type[J]
    rules_model: type[R]
    verbs: Mapping[str, Verb[J, R]]
    # The rolls that a step on the command line may name.
    roll_names: tuple[str, ...]
    party_fields: tuple[str, ...] | None = None  # those of the party form that it uses, if not all
    dark_dice: tuple[str, ...] = ()  # those that the dock draws dark
    # The tables that it draws on, with their labels.
    roles: Mapping[Role, str]
    # A choice that goes with every move: step word to label. The empty word is the default.
    paces: Mapping[str, str]
    # Whether the journal dates a step by its end or by its start.
    stamps_at_end: bool

    def __init__(self) -> None:
        self._last_rules: tuple[dict[str, JsonValue], R] | None = None

    @cached_property
    def standard_rules(self) -> dict[str, Any]:
        rules = json.loads((RESOURCES / "games" / f"{self.id}.json").read_bytes())
        return {**rules, "climates": json.loads((RESOURCES / "weather.json").read_bytes())}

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

    @abstractmethod
    def arrive(self, turn: Turn[J, R]) -> None:
        """The GM has put the party in its hex: find what lies in plain view."""

    @abstractmethod
    def sky(self, now: Situation[J, R]) -> Sky: ...

    @abstractmethod
    def when(self, now: Situation[J, R]) -> str:
        """The time of day, for the journal."""

    @abstractmethod
    def caption(self, now: Situation[J, R]) -> str:
        """The players' strip. It may use nothing that the players' map does not show."""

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
        key: _differences(base[key], value) if isinstance(value, dict) else value
        for key, value in changed.items()
        if value != base[key]
    }
