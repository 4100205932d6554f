"""The state of a journey in a defined game."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self, TypeAlias

from pydantic import Field

from hexdesk.base.limits import MAX_TASK_HOURS, MAX_TOTAL_SCALE, MAX_WAITING
from hexdesk.base.model import Model
from hexdesk.rules.defined.model import DAY, CheckRule
from hexdesk.rules.defined.parts import Later, OfferChoice
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.state import Journey, Rules
from hexdesk.world.things import Sextant

Hours = Annotated[float, Field(ge=0, le=MAX_TASK_HOURS)]
Who: TypeAlias = tuple[int, ...] | None  # places in the party; None for the party as one


class Work(Model):
    """A move or an action that has been begun, and priced."""

    verb: str
    left: Hours
    number: int = 0  # that an action asked for
    direction: Sextant | None = None
    heading: Sextant | None = None  # where a move really leads; None comes back round
    pace: str = ""
    length: float = Field(1, gt=0, le=MAX_TOTAL_SCALE)  # in hexes, which is 1 but for detail maps


class Delayed(Model):
    """Its `after` counts down."""

    effect: Later
    who: Who = None


class Decision(Model):
    """A save or a choice that waits for the GM. It has its own copy of the rule."""

    rule: CheckRule | OfferChoice
    who: Who = None
    numbers: dict[str, float] = {}  # the terrain's and the counts, as they were when it arose


class DefinedJourney(Journey):
    hour: float = Field(0, ge=0, le=DAY)  # since the day began
    # The day and the period begin, with their dice, in the first step that needs them.
    day_begun: bool = False
    period_begun: int | None = None
    weather: str = ""
    ruled_weather: int | None = None  # its place in the list, on its way from a ruling
    # The words of the steps that have taken time, and the checks that are made only once.
    today: tuple[str, ...] = ()
    watch: tuple[str, ...] = ()
    made_today: tuple[str, ...] = ()
    made_in_watch: tuple[str, ...] = ()
    hexes_today: int = Field(0, ge=0)
    stopped: bool = False
    # Faces by which an unguided move turns, for this leg and for the day. None is a circle.
    veer: int | None = 0
    veer_today: int | None = 0
    # Whether guided and unguided moves have set out in this leg, which is one move on most maps.
    set_out: tuple[bool, ...] = ()
    last_direction: Sextant | None = None
    just_travelled: bool = False
    work: tuple[Work, ...] = ()
    owed: Hours = 0  # that effects have cost, and that have yet to pass
    going_without: dict[str, int] = {}  # by stock: how many times running
    delayed: tuple[Delayed, ...] = Field((), max_length=MAX_WAITING)
    decisions: tuple[Decision, ...] = Field((), max_length=MAX_WAITING)

    def with_characters(self, kept: Sequence[int]) -> Self:
        def moved(items: Sequence[Delayed | Decision]) -> tuple[Delayed | Decision, ...]:
            places = (
                item.who and tuple(new for new, old in enumerate(kept) if old in item.who)
                for item in items
            )
            return tuple(
                at.but(who=who) for at, who in zip(items, places, strict=True) if who != ()
            )

        changes = {"delayed": moved(self.delayed), "decisions": moved(self.decisions)}
        return self.model_copy(update=changes)

    def joined_by(self, other: Journey, first: int) -> Self:
        """Their hunger, and all that waits for their characters, come along.

        What was to befall them as a party, such as an encounter, does not.
        """
        if not isinstance(other, DefinedJourney) or other.game != self.game:
            return self
        changes: dict[str, object] = {}
        for field in ("delayed", "decisions"):
            theirs = (item for item in getattr(other, field) if item.who)
            moved = (item.but(who=[first + at for at in item.who]) for item in theirs)
            changes[field] = (*getattr(self, field), *moved)[-MAX_WAITING:]
        without = Counter(self.going_without) | Counter(other.going_without)
        return self.model_copy(update={**changes, "going_without": dict(without)})


DefinedSituation: TypeAlias = Situation[DefinedJourney, Rules]
DefinedTurn: TypeAlias = Turn[DefinedJourney, Rules]
