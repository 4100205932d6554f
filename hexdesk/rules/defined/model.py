"""A game's definition and its seven kinds of block. `mistakes.py` checks that they fit together."""

from itertools import accumulate
from typing import Annotated, Literal

from pydantic import Field

from hexdesk.base.limits import MAX_RULE_PARTS, MAX_RULES, MAX_SUPPLIES
from hexdesk.rules.defined.parts import (
    LARGEST,
    Amount,
    Conditions,
    DiceText,
    DieTest,
    Effects,
    Figure,
    Id,
    NumberName,
    RulePart,
    Short,
    Text,
    Title,
    Trigger,
    Word,
    WordOrNone,
)
from hexdesk.rules.encounter_rules import EncounterRules
from hexdesk.rules.state import SightRules
from hexdesk.world.things import Family

DAY = 24  # hours
GO, PUSH = "go", "push"
ActionKey = Literal["", "N", "X", "H", "1", "2", "3", "4", "5", "6"]


class Period(RulePart):
    name: Title = Field(title="Name")
    hours: float = Field(ge=0.25, le=DAY, title="Hours")
    dark: bool = Field(False, title="Dark")


class ClockRule(RulePart):
    """Without `travel_hours` a step runs on across the day's end. With them it carries over."""

    first_hour: int = Field(6, ge=0, lt=DAY, title="The day begins at")
    periods: tuple[Period, ...] = Field(
        default_factory=lambda: (Period(name="day", hours=DAY),), min_length=1, max_length=DAY
    )
    travel_hours: float = Field(0, ge=0, lt=DAY, title="Hours of travel in a day")
    push: bool = Field(False, title="They may push on past them")
    by_night: bool = Field(False, title="They travel in the dark, and rest in the light")

    def is_for_rest(self, period: Period) -> bool:
        return period.dark != self.by_night

    @property
    def ends(self) -> list[float]:
        """Of each period, in hours since the day began."""
        return [*accumulate(period.hours for period in self.periods[:-1]), DAY]


class Ground(RulePart):
    """A class of terrain. Classes run from the easiest, which takes any family that none names."""

    name: Title = Field(title="Name")
    families: tuple[Family, ...] = Field((), max_length=MAX_RULE_PARTS, title="Terrain")
    hours: float = Field(gt=0, le=LARGEST, title="Hours")
    fastest: WordOrNone = Field("", title="Fastest pace")
    # Such as a chance of getting lost, for tests to use by name.
    numbers: dict[NumberName, Figure] = Field({}, max_length=MAX_RULE_PARTS)


class Pace(RulePart):
    word: Word = Field(title="Name")
    speed: float = Field(1, ge=0.01, le=100, title="Speed")


class MoveOption(RulePart):
    """A word that may go with any move. Conditions give it its meaning."""

    word: Word = Field(title="Word")
    label: Title = Field(title="Label")


class Modifier(RulePart):
    """`by` over `per` multiplies, or is a number of steps along the classes or the paces."""

    only: Conditions = ()
    changes: Literal[
        "time", "speed", "class", "fastest pace", "travel hours", "ignore terrain", "no travel"
    ]
    by: Amount = Field("1", title="by")
    per: float = Field(1, gt=0, le=LARGEST, title="divided by")
    why: Short = Field("", title="Reason given")


class CostRule(RulePart):
    """The time to enter a hex. Modifiers apply in order."""

    miles: float = Field(0, ge=0, le=LARGEST, title="Hours are for this many miles (0: a hex)")
    classes: tuple[Ground, ...] = Field(min_length=1, max_length=MAX_RULE_PARTS)
    paces: tuple[Pace, ...] = Field((), max_length=6)
    usual_pace: WordOrNone = Field("", title="Usual pace")
    options: tuple[MoveOption, ...] = Field((), max_length=3)
    modifiers: tuple[Modifier, ...] = Field((), max_length=MAX_RULES)
    # Ways of travel whose own speed gives way to the modifiers.
    own_ways: tuple[Literal["mounted", "flying"], ...] = Field((), max_length=2)
    guided_when: Conditions = Field((), title="A move is guided when any of these holds")


class CheckRule(RulePart):
    """When something happens, if conditions hold, make a test: `then` if it is met."""

    name: Title = Field(title="Name")
    when: Trigger = Field(title="When")
    action: WordOrNone = Field("", title="Action")
    only: Conditions = ()
    once: Literal["", "a period", "a day"] = Field("", title="At most once")
    who: Literal["the party", "each character"] = Field("the party", title="For")
    test: DieTest | None = None
    then: Effects = ()
    otherwise: Effects = ()


class TableRow(RulePart):
    low: int = Field(ge=-LARGEST, le=LARGEST, title="From")
    high: int = Field(ge=-LARGEST, le=LARGEST, title="to")
    only: Conditions = ()
    then: Effects = ()


class TableRule(RulePart):
    """The first row that fits the roll, and whose conditions hold, takes effect."""

    name: Title = Field(title="Name")
    die: Word = Field(title="Name of the roll")
    dice: DiceText = Field("d6", title="Roll")
    plus: Amount = Field("", title="plus")
    rows: tuple[TableRow, ...] = Field(max_length=MAX_RULES)


class StockRule(RulePart):
    """A supply that the party shares. Its amounts here are for one character, or for them all."""

    name: NumberName = Field(title="Name")
    unit: Short = Field("", title="Counted in")
    of: Literal["each character", "the party"] = Field("each character", title="Amounts are for")
    start: float = Field(0, ge=0, le=MAX_SUPPLIES, title="At the start")
    use: float = Field(1, ge=0, le=LARGEST, title="Amount used")
    when: Trigger = Field("a day ends", title="When")
    action: WordOrNone = Field("", title="Action")
    only: Conditions = ()
    refills: Conditions = Field((), title="It is free, and refilled, when any of these holds")
    enough: float = Field(1, ge=0, le=1, title="The share of that which will do")
    after: int = Field(1, ge=1, le=LARGEST, title="Going without tells from this time on")
    without: Effects = ()
    otherwise: Effects = ()

    def shares(self, characters: int) -> int:
        return characters if self.of == "each character" else 1


class Threshold(RulePart):
    """From this value up to the next threshold, the GM is reminded of it."""

    at: Figure = Field(title="From")
    text: Title = Field(title="Reminder")
    dead: bool = Field(False, title="The character is dead")


class TrackRule(RulePart):
    """A counter, a score, or with a range of 0 to 1 a flag."""

    name: NumberName = Field(title="Name")
    of: Literal["the party", "each character"] = Field("the party", title="Kept for")
    start: Figure = Field(0, title="Starts at")
    least: Figure = Field(0, title="At least")
    most: Figure = Field(1, title="At most")
    # A condition shows in the dock once it has risen, a setting always, a score never.
    kind: Literal["condition", "setting", "score"] = Field("condition", title="Kind")
    thresholds: tuple[Threshold, ...] = Field((), max_length=MAX_RULE_PARTS)

    @property
    def flag(self) -> bool:
        return (self.least, self.most) == (0, 1)

    def reached(self, value: float) -> Threshold | None:
        passed = (each for each in self.thresholds if value >= each.at)
        return max(passed, key=lambda each: each.at, default=None)


class ActionRule(RulePart):
    """A step other than a move. Its effects, and the checks that name it, come as it ends."""

    word: Word = Field(title="Word")
    label: Title = Field(title="Label")
    says: Text = Field("", title="Read out")
    key: ActionKey = Field("", title="Key")
    takes: Literal["hours", "the hours of travel", "the rest of the day"] = "hours"
    hours: float = Field(0, ge=0, le=LARGEST, title="Hours")
    asks: Short = Field("", title="It asks for a number of")
    asks_up_to: int = Field(4, ge=1, le=20, title="up to")
    daily: bool = Field(False, title="A plotted route stops for it each day")
    in_stays: bool = Field(False, title="It is done on each day of a stay")
    then: Effects = ()


class WeatherKind(RulePart):
    word: Title = Field(title="Name")
    sight: Annotated[int, Field(ge=0, le=100)] | None = Field(None, title="Limits sight to")


def _usual_sight() -> SightRules:
    heights = dict.fromkeys(("feet_per_hex", "tree", "cue_height"), 50)
    return SightRules(horizon=12, lights_at_night=True, glimpse_neighbours=False, **heights)


class Definition(RulePart):
    """A whole game. Read one with `mistakes.checked`, which also sees that its names agree."""

    id: Id = Field(title="Short name")
    title: Title = Field(title="Title")
    blurb: Text = Field("", title="In a line")
    credit: Text = Field("", title="Credit")
    clock: ClockRule = Field(default_factory=ClockRule)
    cost: CostRule
    weather: tuple[WeatherKind, ...] = Field((), max_length=MAX_RULE_PARTS)  # from the best
    stocks: tuple[StockRule, ...] = Field((), max_length=MAX_RULE_PARTS)
    tracks: tuple[TrackRule, ...] = Field((), max_length=MAX_RULE_PARTS)
    actions: tuple[ActionRule, ...] = Field((), max_length=MAX_RULE_PARTS)
    checks: tuple[CheckRule, ...] = Field((), max_length=MAX_RULES)
    tables: tuple[TableRule, ...] = Field((), max_length=MAX_RULES)
    meetings: EncounterRules = Field(default_factory=EncounterRules)
    sight: SightRules = Field(default_factory=_usual_sight)
    radius: Amount = Field("", title="Fog opens by a radius of (0: by sight)")
