"""How any game settles the surprise, distance and reaction of an encounter."""

from typing import Annotated, get_args

from pydantic import AfterValidator, Field

from hexdesk.base.limits import MAX_REACTIONS
from hexdesk.base.model import Model
from hexdesk.rules.dice import rollable
from hexdesk.world.things import Family

DiceOrNone = Annotated[str, AfterValidator(lambda text: text.strip() and rollable(text).text)]


class Reaction(Model):
    """A row of the reaction table. The highest row also takes any total above it."""

    up_to: int = Field(ge=-999, le=999, title="Up to")
    text: str = Field(max_length=200, title="They are")


_REACTIONS = {2: "hostile", 5: "wary", 8: "unsure", 11: "willing to talk", 12: "friendly"}


class EncounterRules(Model):
    """What is rolled once something is met. Empty dice, or a chance of 0, leave a part out."""

    surprise_die: int = Field(6, ge=2, le=100, title="Sides of the surprise die")
    surprise_on: int = Field(2, ge=0, le=100, title="Each side is surprised on this or less")
    distance: DiceOrNone = Field("4d6x10", title="Distance")
    distance_by_terrain: dict[Family, DiceOrNone] = Field(
        default_factory=lambda: dict.fromkeys(get_args(Family), ""),
        title="Distance in",
        description="Empty for the usual distance",
    )
    distance_with_surprise: DiceOrNone = Field(
        "d4x10", title="Distance with surprise", description="Empty if surprise changes nothing"
    )
    unit: str = Field("yards", max_length=40, title="Distance is in")
    reaction_dice: DiceOrNone = Field("2d6", title="Reaction dice")
    reactions: tuple[Reaction, ...] = Field(
        default_factory=lambda: tuple(Reaction(up_to=n, text=at) for n, at in _REACTIONS.items()),
        max_length=MAX_REACTIONS,
        title="Reaction",
    )
