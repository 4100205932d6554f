"""Steps as the GM asks for them, and the record of what came of each."""

from enum import StrEnum

from pydantic import Field, JsonValue

from hexdesk.base.errors import Refusal
from hexdesk.base.model import Model
from hexdesk.grid.hexes import Hex
from hexdesk.rules.calendar.events import DatedEvent
from hexdesk.rules.roller import Roll
from hexdesk.world.links import Spot
from hexdesk.world.things import Sextant
from hexdesk.world.world import FIRST_MAP


class Step(Model):
    """A verb of the game, with whichever particulars it takes."""

    verb: str
    direction: Sextant | None = None
    words: tuple[str, ...] = ()
    hex: Hex | None = None
    map: int | None = None  # that the hex is on
    party: int | None = None  # the other one, in a split, a join or a sharing
    numbers: tuple[int, ...] = ()
    text: str = ""
    # The directions of the straight stretch of a plotted route that this move belongs to.
    course: tuple[Sextant, ...] = ()
    # The GM has dismissed whatever this step would meet.
    quiet: bool = False
    event: DatedEvent | None = None  # that this step sets for today


class Action(Model):
    """A step offered to the GM."""

    label: str
    step: Step
    hint: str = ""
    key: str = ""
    second_key: str = ""
    icon: str = ""
    choices: tuple["Action", ...] = ()  # if there are any, the GM picks one of them instead


class Overrulable(Refusal):
    """A refusal that comes with the steps that overrule it."""

    def __init__(self, message: str, *ways_out: Action) -> None:
        super().__init__(message)
        self.ways_out = ways_out


class Kind(StrEnum):
    PLAIN = "plain"
    ROUTINE = "routine"  # meals, watches and the like
    REASON = "reason"  # why a die was or was not rolled
    WEATHER = "weather"
    SIGHT = "sight"
    FOUND = "found"
    ENCOUNTER = "encounter"
    DETAIL = "detail"  # of the encounter before it: its source, surprise, distance or reaction
    WARNING = "warning"
    RISK = "risk"
    SECRET = "secret"  # the players would not know this
    CUE = "cue"
    NOTICE = "notice"
    NOTE = "note"
    DUE = "due"  # a dated event
    KEY = "key"  # the GM's own notes on a place, in Markdown

    @property
    def aloud(self) -> bool:
        """Lines of these kinds are built only from what the players know."""
        return self not in (
            Kind.REASON,
            Kind.DETAIL,
            Kind.SECRET,
            Kind.CUE,
            Kind.NOTICE,
            Kind.NOTE,
            Kind.DUE,
            Kind.KEY,
        )

    @property
    def matters(self) -> bool:
        """Is it worth looking up later?"""
        return self in (Kind.FOUND, Kind.ENCOUNTER, Kind.DETAIL, Kind.NOTE, Kind.DUE)

    @property
    def halts_travel(self) -> bool:
        return self in (
            Kind.FOUND,
            Kind.ENCOUNTER,
            Kind.WARNING,
            Kind.RISK,
            Kind.CUE,
            Kind.NOTICE,
            Kind.DUE,
        )


class Event(Model):
    kind: Kind = Kind.PLAIN
    text: str
    rolls: tuple[Roll, ...] = ()
    offers: tuple[Action, ...] = ()
    facts: dict[str, JsonValue] = Field(default_factory=dict)
    elsewhere: bool = False  # the GM rolled for a hex that the party is not in

    @property
    def aloud(self) -> bool:
        """May the players hear it?"""
        return self.kind.aloud and not self.elsewhere


class Entry(Model):
    day: int
    when: str
    moment: float = 0  # hours since day 1 began
    party: int = 1
    map: int = FIRST_MAP
    hex: Hex
    believed: Hex
    step: Step
    events: tuple[Event, ...]

    @property
    def spot(self) -> Spot:
        """The hex that the step named, or else the party's."""
        if self.step.hex:
            return Spot(self.step.hex, map=self.step.map or self.map)
        return Spot(self.hex, map=self.map)

    @property
    def rolls(self) -> list[Roll]:
        return [roll for event in self.events for roll in event.rolls]

    def facts(self, kind: Kind) -> list[dict[str, JsonValue]]:
        return [event.facts for event in self.events if event.kind is kind and event.facts]
