"""The small parts of a definition's rules: conditions, tests and effects."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from hexdesk.base.limits import MAX_NAME, MAX_RULE_PARTS, MAX_RULE_TEXT
from hexdesk.base.model import Model
from hexdesk.rules.dice import rollable

LARGEST = 9999  # of any number in a rule or on a track


def _matching(pattern: str, complaint: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(complaint if text else "this cannot be left empty")
        return text

    return AfterValidator(check)


Short = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_RULE_TEXT)]
Title = Annotated[Short, _matching(r".+", "write it on one line")]
# A dot would end the path of a ruling, and a leading digit would read as an amount.
NumberName = Annotated[
    Short, _matching(r"[^\W\d][^.\n]*", "begin it with a letter, and leave out full stops")
]
_Lower = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=30)]
Word = Annotated[_Lower, _matching(r"[a-z]+", "write one word, in the letters a to z")]
WordOrNone = Annotated[_Lower, _matching(r"[a-z]*", "write one word, in the letters a to z")]
Id = Annotated[
    _Lower, _matching(r"[a-z0-9]+(-[a-z0-9]+)*", "use the letters a to z, digits and hyphens")
]
DiceText = Annotated[Short, AfterValidator(lambda text: rollable(text).text)]
# A number, dice, or the name of a stock, a track, a terrain's number or a count. Empty is 0.
Amount = Short
ROLLED_AMOUNTS = ("amount", "hours")  # the fields that may be dice
AMOUNTS = (*ROLLED_AMOUNTS, "plus", "tries", "number", "number_plus", "by", "radius")
Figure = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]

# What a condition can ask about, besides a number. Each is some words at any moment.
Subject = Literal[
    "terrain",  # its class in the definition, its family, and its own name
    "region",  # its name and climate
    "path",  # road, trail, river: that the move follows, or else that are in the hex
    "place",  # settlement, fresh water
    "course",  # guided, lost
    "season",
    "weather",
    "period",  # its name, and dark or light
    "pace",  # after terrain has capped it
    "way",  # of travel: its name, and mounted or flying
    "step",  # go or an action's word, with the pace and options that were declared
    "today",  # likewise, of all that has taken time today
    "watch",  # likewise, in this period
    "lack",  # the stocks whose lack is harming them
]
SUBJECTS: tuple[str, ...] = get_args(Subject)
HEXES_TODAY, HOURS_TODAY, HOURS_OVER, CHARACTERS = COUNTS = (
    "hexes today",
    "hours today",
    "hours of overtime",
    "characters",
)

Trigger = Literal[
    "a day starts",
    "a period starts",
    "they set out",
    "the course changes",
    "they travel",
    "a hex is entered",
    "an hour of overtime begins",
    "an action is done",
    "a period ends",
    "a day ends",
]


class RulePart(Model):
    """Any piece of a definition. Where text is wanted, a number will do."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


class Condition(RulePart):
    """A subject is, or is not, one of some words. Or a number lies between two others."""

    the: Title = Field(title="The")
    one_of: tuple[Title, ...] = Field((), max_length=MAX_RULE_PARTS, title="is")
    none_of: tuple[Title, ...] = Field((), max_length=MAX_RULE_PARTS, title="is not")
    at_least: Figure | None = Field(None, title="is at least")
    at_most: Figure | None = Field(None, title="is at most")


# All must hold.
Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_RULE_PARTS)]


class DieTest(RulePart):
    """x in N, a die under a score, or a die and a bonus against a number."""

    die: Word = Field(title="Name of the roll")
    dice: DiceText = Field("d6", title="Roll")
    plus: Amount = Field("", title="plus")
    tries: Amount = Field("", title="The best of so many rolls counts")
    needs: Literal["at most", "at least"] = Field("at most", title="for")
    number: Amount = Field("1", title="Number")
    number_plus: Amount = Field("", title="raised by")
    local: bool = Field(False, title="A hex, region or terrain may have its own chance")
    save: bool = Field(False, title="It is a save, and waits for the GM")


class ChangeNumber(RulePart):
    """Of a stock or a track. Where a check is for each character, dice are rolled for each."""

    do: Literal["add", "take", "set"]
    what: Title = Field(title="Stock or track")
    amount: Amount = Field("1", title="Amount")
    times: float = Field(1, gt=0, le=LARGEST, title="times")
    die: WordOrNone = Field("", title="Name of the roll")


class SpendTime(RulePart):
    """The hours pass once the step's own have."""

    do: Literal["spend"]
    hours: Amount = Field("1", title="Hours")


class ChangeWeather(RulePart):
    """To one kind, or else so many places down the list of kinds."""

    do: Literal["weather"]
    to: Short = Field("", title="to")
    by: int = Field(0, ge=-MAX_RULE_PARTS, le=MAX_RULE_PARTS, title="or worse by")


class GoAstray(RulePart):
    """It turns the move that is starting, or else the next, unless that is guided."""

    do: Literal["stray"]
    how: Literal["in a circle", "left", "right", "left or right", "any way"] = "left or right"
    lasts: Literal["one hex", "the day"] = Field("one hex", title="for")
    die: Word = Field("veer", title="Name of the roll")


class Happen(RulePart):
    """An effect that needs no particulars. `stop` ends travel for the day."""

    do: Literal["encounter", "sign", "search", "bearings", "stop"]


class RollTable(RulePart):
    """One of the definition's own tables."""

    do: Literal["roll"]
    table: Title = Field(title="Table")


class Tell(RulePart):
    """Words, then perhaps a result from a random table of the campaign, by its name or role."""

    do: Literal["tell"]
    text: Text = Field("", title="Words")
    table: Short = Field("", title="and a result from")
    to: Literal["the GM", "everyone"] = "the GM"
    halts: bool = Field(False, title="It halts a plotted route")


_Plain = ChangeNumber | SpendTime | ChangeWeather | GoAstray | Happen | RollTable | Tell
PlainEffects = Annotated[
    tuple[Annotated[_Plain, Field(discriminator="do")], ...], Field(max_length=MAX_RULE_PARTS)
]


class Later(RulePart):
    """Periods and days count as they start. Hexes count as entered, up to the day's end."""

    do: Literal["later"]
    after: int = Field(1, ge=1, le=LARGEST, title="After")
    unit: Literal["periods", "hexes", "nights", "days"] = "periods"
    then: PlainEffects = ()


class Alternative(RulePart):
    label: Title = Field(title="Answer")
    then: tuple[Annotated[_Plain | Later, Field(discriminator="do")], ...] = Field(
        (), max_length=MAX_RULE_PARTS
    )


class OfferChoice(RulePart):
    """It waits in the dock."""

    do: Literal["choice"]
    text: Title = Field(title="Question")
    answers: tuple[Alternative, ...] = Field(min_length=2, max_length=6)


Effect = _Plain | Later | OfferChoice
Effects = Annotated[
    tuple[Annotated[Effect, Field(discriminator="do")], ...], Field(max_length=MAX_RULE_PARTS)
]
