"""The travellers and what they carry."""

from typing import Annotated

from pydantic import Field

from hexdesk.base.limits import MAX_QUEST_TEXT, MAX_QUESTS, MAX_SUPPLIES
from hexdesk.base.model import Model
from hexdesk.rules.travel.ways import FOOT
from hexdesk.world.things import Site

DEAD = 6
# Those of defined games, by name. One that is left out is as its definition starts it.
Tracks = dict[str, Annotated[float, Field(ge=-MAX_SUPPLIES, le=MAX_SUPPLIES)]]
Stocks = dict[str, Annotated[float, Field(ge=0, le=MAX_SUPPLIES)]]


class Character(Model):
    name: str = Field(title="Name")
    fatigue: int = Field(0, ge=0, le=DEAD, title="Fatigue")
    watches: bool = Field(True, title="Stands watch")
    burdened: bool = Field(False, title="Heavy burden")
    injured: bool = Field(False, title="Injured")
    carried: bool = Field(False, title="Carried")
    dying: bool = False  # has reached the last level of fatigue, which the GM has yet to confirm
    tracks: Tracks = {}

    @property
    def alive(self) -> bool:
        return self.fatigue < DEAD


class Vehicle(Model):
    """A mount or boat as it was on the map, so that it keeps its name and notes when it is left."""

    id: int = Field(ge=1)
    map: int
    site: Site


class Quest(Model):
    """A hook that a party has heard. It holds nothing that the players do not know."""

    text: str = Field(min_length=1, max_length=MAX_QUEST_TEXT)
    day: int = Field(1, ge=1)  # on which they heard it
    done: bool = False


class Party(Model):
    """Characters stand in watch order. Supplies count days for one character."""

    characters: tuple[Character, ...] = tuple(
        Character(name=name) for name in ("Fighter", "Cleric", "Thief", "Wizard")
    )
    food: float = Field(
        40, ge=0, le=MAX_SUPPLIES, title="Food", description="Days, for one character"
    )
    water: float = Field(
        28, ge=0, le=MAX_SUPPLIES, title="Water", description="Days, for one character"
    )
    waterskins: float = Field(
        28,
        ge=0,
        le=MAX_SUPPLIES,
        title="Most water carried",
        description="What a refill brings it to",
    )
    compass: bool = Field(False, title="Compass", description="They never roll navigation")
    spell: bool = Field(False, title="Guiding spell", description="They never roll navigation")
    way: str = FOOT  # the id of their way of travel
    vehicle: Vehicle | None = None
    stocks: Stocks = {}
    tracks: Tracks = {}
    quests: tuple[Quest, ...] = Field((), max_length=MAX_QUESTS)

    @property
    def living(self) -> dict[int, Character]:
        return {at: member for at, member in enumerate(self.characters) if member.alive}

    def with_character(self, index: int, **changes: object) -> "Party":
        characters = list(self.characters)
        characters[index] = characters[index].but(**changes)
        return self.but(characters=characters)
