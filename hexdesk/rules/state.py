"""All that changes for one party at the table. Between steps it is plain, savable data."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from pydantic import Field, JsonValue

from hexdesk.base.model import Model
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.rules.calendar.model import SeasonKind
from hexdesk.rules.encounter_rules import EncounterRules
from hexdesk.rules.party import Party
from hexdesk.rules.words import WeatherWords
from hexdesk.sight.frame import TabletopFrame
from hexdesk.sight.knowledge import Knowledge, KnowledgeByMap
from hexdesk.world.changes import Assign, Edit, Topic
from hexdesk.world.things import Climate, Cue, Height
from hexdesk.world.world import FIRST_MAP

HouseRules = dict[str, dict[str, JsonValue]]

RECORDS = ("current", "held", "evening", "next_evening")  # of what a party knows
TRAIL_LENGTH = 300  # far more hexes than an evening covers


class Footfall(NamedTuple):
    """The players' marker came to a hex."""

    steps: int  # the journey's count by then
    day: int
    hex: Hex
    error: Hex = ORIGIN  # from where they truly were; it never reaches the players
    map: int = FIRST_MAP


class News(NamedTuple):
    """What the players were told when a dated event came due."""

    steps: int  # the journey's count by then
    day: int
    text: str


class Today(Model):
    """A party's day. It outlasts their journey, so that the next one begins where that ended."""

    day: int = Field(1, ge=1)
    due_today: tuple[int, ...] = ()


class Journey(Model):
    """What every game keeps. Each adds its own fields in a subclass."""

    game: str
    seed: int
    steps: int = Field(0, ge=0)  # with the seed, decides the next step's dice
    day: int = Field(1, ge=1)
    first_day: int = Field(1, ge=1)
    due_today: tuple[int, ...] = ()  # the dated events that have come due on this day
    news: tuple[News, ...] = ()  # the latest, oldest first
    time: int = Field(0, ge=0, le=9999)
    fraction: float = Field(0, ge=0, lt=1)  # of a unit of time, which the next move has to pay
    # On a detail map: how much of a hex of the outermost map they have walked since its checks.
    leg: float = Field(0, ge=0, lt=1)
    map: int = FIRST_MAP
    hex: Hex
    believed: Hex
    climb: Height = 0
    # Noted when the weather is rolled, so that the players' strip never reads the hidden map.
    climate: Climate = "temperate"
    cues: tuple[tuple[int, Cue], ...] = ()  # those offered lately, so that each is offered once
    mover_cues: tuple[tuple[int, Cue], ...] = ()
    met: tuple[tuple[int, float], ...] = ()  # movers lately in their hex, and when they last were
    trail: tuple[Footfall, ...] = ()  # where they have lately believed themselves, oldest first

    @property
    def error(self) -> Hex:
        """From where they are to where they think they are."""
        return self.believed.minus(self.hex)

    @property
    def lost(self) -> bool:
        return self.believed != self.hex

    @property
    def footfall(self) -> Footfall:
        return Footfall(self.steps, self.day, self.believed, self.error, self.map)

    def fixed(self, maps: Container[int]) -> "Journey":
        """With their position and their whole trail on these maps put right."""
        trail = tuple(
            at._replace(hex=at.hex.minus(at.error), error=ORIGIN) if at.map in maps else at
            for at in self.trail
        )
        return self.model_copy(update={"believed": self.hex, "trail": trail})

    def with_characters(self, kept: Sequence[int]) -> Self:
        """For a party of only the characters who had these places, in this order."""
        return self

    def joined_by(self, other: "Journey", first: int) -> Self:
        """Taking in another party, of any game, whose characters get the places from `first`."""
        return self

    def tracked(self) -> "Journey":
        """With a trail that ends where they believe they are."""
        if self.trail and (self.trail[-1].hex, self.trail[-1].map) == (self.believed, self.map):
            return self
        return self.model_copy(update={"trail": (*self.trail, self.footfall)[-TRAIL_LENGTH:]})


class SightRules(Model):
    horizon: int = Field(ge=0, le=100, title="Horizon, in hexes")
    feet_per_hex: int = Field(ge=1, le=10_000, title="Feet of height for each hex of sight")
    tree: Height = Field(title="Height of a climbed tree, in feet")
    cue_height: Height = Field(title="Smoke and light carry like a landmark of, in feet")
    lights_at_night: bool = Field(title="At night, lights are seen as far as by day")
    glimpse_neighbours: bool = Field(title="Always glimpse the six neighbours from open ground")


class Rules(Model):
    """A game's numbers and tables. Field titles are the labels of the house rules form."""

    sight: SightRules = Field(title="Sight")
    climates: dict[Climate, WeatherWords] = Field(title="Climates")
    seasons: dict[SeasonKind, dict[Climate, WeatherWords]] = Field(title="Climates by season")
    meetings: EncounterRules = Field(default_factory=EncounterRules, title="Meetings")


@dataclass(frozen=True)
class Held:
    """What the players see while reveals wait for the GM to confirm them."""

    knowledge: KnowledgeByMap
    journey: Journey | None
    supplies: str = ""  # as their strip words them


@dataclass(frozen=True)
class Evening:
    """What the players had been shown when the evening began. The recap tells what came after."""

    knowledge: KnowledgeByMap
    start: Footfall | None  # None before a journey
    seed: int | None  # tells that journey from a later one
    last_step_at: int | None = None  # seconds since 1970; None until a step is played


@dataclass(eq=False)
class Play:
    """One party: who they are, their journey, and what they know."""

    journey: Journey | None = None
    party: Party = field(default_factory=Party)
    knowledge: KnowledgeByMap = field(default_factory=KnowledgeByMap)
    frames: dict[int, TabletopFrame] = field(default_factory=dict)  # by map
    held: Held | None = None
    evening: Evening | None = None
    # Begun by a reveal between two evenings. It takes over at the next step.
    next_evening: Evening | None = None
    recap_words: str = ""  # the GM's own, for this evening's recap
    ended: Today | None = None  # when their last journey did

    @property
    def today(self) -> Today:
        if journey := self.journey:
            return Today.model_construct(day=journey.day, due_today=journey.due_today)
        return self.ended or Today.model_construct()

    @property
    def records(self) -> "list[Play | Held]":
        """The journey and knowledge as they are, and as they are shown if that is held back."""
        return [self, self.held] if self.held else [self]

    @property
    def shown(self) -> "Play | Held":
        return self.held or self

    @property
    def knowledge_by_record(self) -> dict[str, KnowledgeByMap]:
        records = self, self.held, self.evening, self.next_evening
        return {name: at.knowledge for name, at in zip(RECORDS, records, strict=True) if at}

    def memories(self, map_id: int) -> list[Knowledge]:
        """Every record of one map. What the GM hides or rewords does so in them all."""
        return [at[map_id] for at in self.knowledge_by_record.values() if map_id in at]

    def set_journey(self, journey: Journey | None) -> Edit:
        return Assign(self, "journey", journey and journey.tracked(), Topic.JOURNEY)

    def end_journey(self) -> list[Edit]:
        return [Assign(self, "ended", self.today, Topic.JOURNEY), self.set_journey(None)]

    def set_party(self, party: Party) -> Edit:
        return Assign(self, "party", party, Topic.PARTY)

    def set_frame(self, map_id: int, frame: TabletopFrame | None) -> Edit:
        frames = {key: at for key, at in {**self.frames, map_id: frame}.items() if at}
        return Assign(self, "frames", frames, Topic.FRAME)

    def set_held(self, held: Held | None) -> Edit:
        return Assign(self, "held", held, Topic.HELD)

    def set_evening(self, evening: Evening | None) -> Edit:
        return Assign(self, "evening", evening, Topic.EVENING)

    def set_recap_words(self, words: str) -> Edit:
        return Assign(self, "recap_words", words, Topic.EVENING)

    def set_next_evening(self, evening: Evening | None) -> Edit:
        return Assign(self, "next_evening", evening, Topic.EVENING)
