"""Hexy's rules as data, and the state of a Hexy journey."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from hexdesk.base.limits import MAX_TOTAL_SCALE
from hexdesk.base.model import Model
from hexdesk.rules.dice import rollable
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.party import DEAD
from hexdesk.rules.state import Journey, Rules
from hexdesk.world.things import Height, Sextant

Ticks = Annotated[int, Field(ge=0, le=240)]
DiceText = Annotated[str, AfterValidator(lambda text: rollable(text).text)]
Face = Annotated[int, Field(ge=1, le=6)]
LONGEST_TASK = 2400  # ticks
PACES = ("normal", "forced", "mounted", "foraging")
Course = Literal["loop back", "veer left", "veer right", "arrive"]


class TimeRules(Model):
    day: int = Field(ge=1, le=24, title="Hours in a travel day")
    first_hour: int = Field(ge=0, le=23, title="The day starts at, o'clock")
    normal: Ticks = Field(title="Hours for a hex at normal pace")
    forced: Ticks = Field(title="… at a forced pace")
    mounted: Ticks = Field(title="… mounted")
    foraging: Ticks = Field(title="… foraging on the way")
    difficult: Ticks = Field(title="… of swamp or mountains, at any pace")
    explore: Ticks = Field(title="Hours to explore")
    hunt: Ticks = Field(title="Hours to hunt")
    map: Ticks = Field(title="Hours to map a hex")
    climb: Ticks = Field(title="Hours to climb")
    dark: Ticks = Field(title="For those who push on, it is dark after, in hours")
    sleepless: Ticks = Field(title="A day longer than this, in hours, costs the night's sleep")


class WeatherType(Model):
    name: str = Field(title="Name", description="{wet} and {harsh} take the climate's word")
    by_night: str = Field("", title="By night", description="Where the name would not fit")
    clear: bool = Field(title="Clear day")
    wearing: bool = Field(title="Can be miserable")


class Severity(Model):
    name: str = Field(title="Name")
    sight: int = Field(ge=0, le=100, title="Hexes of sight, unless clear")
    miserable: bool = Field(title="Miserable")


class WeatherRules(Model):
    types: tuple[WeatherType, ...] = Field(min_length=6, max_length=6, title="Type")
    severities: tuple[Severity, ...] = Field(min_length=6, max_length=6, title="Severity")


class NavigationRules(Model):
    results: tuple[Course, ...] = Field(min_length=6, max_length=6, title="Navigation die")
    veer_whole_course: bool = Field(title="A veer lasts for the whole course, not one step")
    landmark_height: Height = Field(title="A hex is a landmark when higher by, in feet")
    marker: Literal["believed position", "true position", "no marker"] = Field(
        title="The players' marker shows"
    )


class HexyEncounterRules(Model):
    die: int = Field(ge=2, le=20, title="Sides of the check die")
    chance: int = Field(ge=0, le=20, title="A check hits on this or less")
    explore_whole_hex: bool = Field(title="Exploring searches the whole hex")


class SupplyRules(Model):
    tracked: bool = Field(title="Count food and water")
    meal: float = Field(ge=0, le=10, title="Days of food and water in one meal")
    forage: DiceText = Field(title="Days of food from foraging a hex")
    hunt: DiceText = Field(title="Days of food from a hunt")


class FatigueRules(Model):
    die: int = Field(ge=2, le=20, title="Sides of the fatigue die")
    fails_on: int = Field(ge=0, le=20, title="A character tires on this or less")
    slowed_at: int = Field(ge=1, le=DEAD, title="Level that slows the party")
    slowdown: int = Field(ge=1, le=10, title="It multiplies travel time by")
    halted_at: int = Field(ge=1, le=DEAD, title="Level that halts the party")
    cure_all: bool = Field(title="A day of rest cures every level, not one")
    effects: tuple[str, ...] = Field(min_length=DEAD, max_length=DEAD, title="Level")


class HexyRules(Rules):
    time: TimeRules = Field(title="Time")
    weather: WeatherRules = Field(title="Weather")
    navigation: NavigationRules = Field(title="Navigation")
    encounters: HexyEncounterRules = Field(title="Encounters")
    supplies: SupplyRules = Field(title="Supplies")
    fatigue: FatigueRules = Field(title="Fatigue")


class Phase(StrEnum):
    DAWN = "dawn"  # the morning is still to be played
    DAY = "day"
    NIGHT = "night"


class Task(Model):
    """Work in the party's hex that is not fully paid for."""

    verb: str
    direction: Sextant | None = None
    pace: str = ""
    left: int = Field(ge=0, le=LONGEST_TASK)
    begun: bool = False
    # For a move that has begun: where it really leads (None loops back), and the course it is on.
    heading: Sextant | None = None
    course: tuple[Sextant, ...] = ()
    length: float = Field(1, gt=0, le=MAX_TOTAL_SCALE)  # in hexes, which is 1 but for detail maps

    @model_validator(mode="after")
    def _playable(self) -> Self:
        move = self.verb == "go" and self.direction is not None and self.pace in PACES
        if not move and self.verb not in ("explore", "hunt", "map", "climb"):
            raise ValueError("this is not work that can be carried over")
        return self


class Risk(Model):
    cause: str
    who: tuple[int, ...]


class HexyJourney(Journey):
    phase: Phase = Phase.DAWN
    weather: tuple[Face, Face] | None = None
    # The directions that the last navigation roll covers, and the faces by which it veers.
    course: tuple[Sextant, ...] = ()
    veer: int = Field(0, ge=-1, le=1)
    # On a detail map: the veer of the navigation roll that this leg has had, if any.
    leg_veer: int | None = Field(None, ge=-1, le=1)
    last_direction: Sextant | None = None
    tasks: tuple[Task, ...] = ()
    risks: tuple[Risk, ...] = ()  # those that the GM has yet to settle
    risked: tuple[str, ...] = ()  # today's causes, settled or not
    meals_without_food: int = 0
    meals_without_water: int = 0
    sheltered: bool = False
    resting: bool = False

    def with_characters(self, kept: Sequence[int]) -> Self:
        risks = (
            risk.but(who=[new for new, old in enumerate(kept) if old in risk.who])
            for risk in self.risks
        )
        return self.model_copy(update={"risks": tuple(risk for risk in risks if risk.who)})

    def joined_by(self, other: Journey, first: int) -> Self:
        theirs = other.risks if isinstance(other, HexyJourney) else ()
        risks = (risk.but(who=[first + at for at in risk.who]) for risk in theirs)
        return self.model_copy(update={"risks": (*self.risks, *risks)})


HexySituation: TypeAlias = Situation[HexyJourney, HexyRules]
HexyTurn: TypeAlias = Turn[HexyJourney, HexyRules]
