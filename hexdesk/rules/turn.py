"""What a procedure works with: the situation to read, and a turn in which to change it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import JsonValue

from hexdesk.grid.hexes import Hex
from hexdesk.rules.journal import Action, Event, Kind, Step
from hexdesk.rules.party import Party
from hexdesk.rules.roller import Roll, Roller
from hexdesk.rules.state import Journey, Play, Rules
from hexdesk.rules.tables import TableRoller, all_tables, table_for
from hexdesk.rules.words import WeatherWords
from hexdesk.world.changes import Edit, Transaction
from hexdesk.world.tables import RandomTable, Role
from hexdesk.world.world import World

if TYPE_CHECKING:
    from hexdesk.rules.game import Game

J = TypeVar("J", bound=Journey)
R = TypeVar("R", bound=Rules)

_ROLLED_FOR_ANY_HEX = ("check", "encounter")


class Situation(Generic[J, R]):
    """A journey as it stands. Reading it rolls and reveals nothing."""

    def __init__(self, world: World, play: Play, game: "Game[J, R]", journey: J) -> None:
        self.world, self.play, self.game, self.journey = world, play, game, journey
        self.grid, self.knowledge, self.party = world.grid, play.knowledge, play.party
        self.rules: R = game.rules(play.house_rules)

    @property
    def weather_words(self) -> WeatherWords:
        return self.rules.climates[self.journey.climate]


class Turn(Situation[J, R]):
    """One step in progress. The engine takes all of it back if the procedure raises."""

    def __init__(
        self, situation: Situation[J, R], step: Step, roller: Roller, transaction: Transaction
    ) -> None:
        super().__init__(situation.world, situation.play, situation.game, situation.journey)
        self.step = step
        self.events: list[Event] = []
        self._roller, self._transaction = roller, transaction
        self._unreported: list[Roll] = []

    @property
    def target(self) -> Hex:
        """The hex that the step names, or else the party's."""
        return self.step.hex or self.journey.hex

    def update(self, **changes: Any) -> None:
        # Unvalidated, so that the undo history shares the fields that did not change.
        self.journey = self.journey.model_copy(update=changes)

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
        def total(name: str, dice: str) -> int:
            return self.roll(name, dice, from_table=True).total

        return TableRoller(all_tables(self.world), total).result(table)

    def draw(self, place: Hex, role: Role) -> str:
        """A result from the table that serves this hex in this role."""
        return self.roll_table(table_for(self.world, place, role))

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
