"""The rules of Brighter Worlds as data, and the state of a journey."""

from itertools import count
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from hexdesk.base.model import Model
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.state import Journey, Rules
from hexdesk.world.things import Sextant

WORST_WEATHER = 4
WeatherLevel = Annotated[int, Field(ge=0, le=WORST_WEATHER)]
Shift = Annotated[int, Field(ge=-WORST_WEATHER, le=WORST_WEATHER)]
Happening = Literal["past signs", "near signs", "forecast", "normality", "weirdness"]
Who = Literal["friend", "quest", "local", "local or wildlife", "wildlife"]


class TimeRules(Model):
    watches: tuple[str, ...] = Field(
        min_length=1, max_length=24, title="Watches of a day", description="The last one is dark"
    )
    rests: int = Field(ge=0, le=24, title="Watches of rest needed each day")


class WeatherRules(Model):
    start: WeatherLevel = Field(title="Level at the start")
    shifts: tuple[Shift, ...] = Field(min_length=6, max_length=6, title="Change on light die")
    one_hex_from: int = Field(ge=0, le=5, title="Sight is one hex from level")
    own_hex_from: int = Field(ge=0, le=5, title="Sight is their own hex from level")
    eased_by_rest: bool = Field(title="Each rest eases the weather by one")


class TravelRules(Model):
    dark: tuple[Happening, ...] = Field(min_length=6, max_length=6, title="Dark die")


class TravelEncounterRules(Model):
    who: tuple[Who, ...] = Field(min_length=6, max_length=6, title="Who, on light die")
    doing: tuple[str, ...] = Field(min_length=6, max_length=6, title="Doing, on dark die")
    company_on: int = Field(ge=0, le=6, title="The “doing” that adds company (0 for none)")
    road_keeps_lower: bool = Field(title="On a road, roll “who” twice and keep the lower")
    quest_range: int = Field(ge=0, le=100, title="Quests come from sites within, in hexes")
    friend_dice: tuple[Annotated[int, Field(ge=2, le=20)], ...] = Field(
        min_length=1, title="Sizes of the Friend die"
    )


class BrighterRules(Rules):
    time: TimeRules = Field(title="Time")
    weather: WeatherRules = Field(title="Weather")
    travel: TravelRules = Field(title="Travel Roll")
    encounters: TravelEncounterRules = Field(title="Encounters")


class Friend(Model):
    slot: int
    name: str
    last_met: str


class BrighterJourney(Journey):
    weather: WeatherLevel = 1
    forecast: int | None = Field(None, ge=1, le=6)
    rests: int = 0
    deprived: bool = False
    just_travelled: bool = False
    last_direction: Sextant | None = None
    friends: tuple[Friend, ...] = ()
    weirdness: dict[str, str] = Field(default_factory=dict)  # by "q,r", or "q,r,map"

    def joined_by(self, other: Journey, first: int) -> Self:
        """Their friends take the free slots, and the weirdness that they met stays in its hexes."""
        if not isinstance(other, BrighterJourney):
            return self
        names, taken = {at.name for at in self.friends}, {at.slot for at in self.friends}
        free = (slot for slot in count(1) if slot not in taken)
        new = [friend.but(slot=next(free)) for friend in other.friends if friend.name not in names]
        return self.but(
            friends=sorted([*self.friends, *new], key=lambda friend: friend.slot),
            weirdness=other.weirdness | self.weirdness,
            deprived=self.deprived or other.deprived,
        )


BrighterSituation: TypeAlias = Situation[BrighterJourney, BrighterRules]
BrighterTurn: TypeAlias = Turn[BrighterJourney, BrighterRules]
