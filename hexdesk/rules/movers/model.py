"""A mover, and the legs that say where it is at any moment."""

from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from hexdesk.base.limits import (
    MAX_DAY,
    MAX_MOVER_ARRIVALS,
    MAX_MOVER_LEGS,
    MAX_MOVER_RANGE,
    MAX_MOVER_ROUTE,
    MAX_MOVER_SPEED,
)
from hexdesk.base.model import Model
from hexdesk.grid.hexes import Hex
from hexdesk.rules.calendar.events import SiteEffect
from hexdesk.rules.travel.ways import FOOT
from hexdesk.world.catalogue import site_title
from hexdesk.world.things import Cue, Height, PictureKey, Site, Tags, Visibility
from hexdesk.world.world import FIRST_MAP

Ending = Literal["stop", "patrol", "wander", "leave"]
WALKING_SPEED, LEAST_SPEED = 3, 0.1  # hexes a day
_AS_A_SITE = (
    *("name", "kind", "icon", "player_name", "player_text"),
    *("visibility", "landmark", "height", "cues"),
)


class Leg(Model):
    """From a moment on: a route, and what follows at its end.

    It holds all that it needs of the map, so that painting never moves a mover.
    """

    begins: float = Field(0, ge=0, le=24 * MAX_DAY + 24, description="Hours since day 1 began")
    hexes: tuple[Hex, ...] = Field(min_length=1, max_length=MAX_MOVER_ROUTE)
    speed: float = Field(WALKING_SPEED, ge=LEAST_SPEED, le=MAX_MOVER_SPEED)  # hexes a day
    covered: float = Field(0, ge=0, le=1e9, description="Hexes already gone as it begins")
    halted: bool = False
    then: Ending = "stop"
    # A patrol repeats the hexes from this one on: round and round if they close, or to and fro.
    patrol_from: int = Field(0, ge=0)
    radius: int = Field(3, ge=1, le=MAX_MOVER_RANGE, description="Of wandering, from the last hex")
    barred: tuple[Hex, ...] = Field((), description="Within that radius, where it cannot go")
    seed: int = 0

    @model_validator(mode="after")
    def _is_unbroken(self) -> Self:
        if any(one.distance(other) != 1 for one, other in pairwise(self.hexes)):
            raise ValueError("each hex of a mover's route must touch the next")
        if self.patrol_from >= len(self.hexes):
            raise ValueError("a patrol begins beyond the end of its route")
        return self

    def covered_by(self, moment: float) -> float:
        hours = 0 if self.halted else max(moment - self.begins, 0)
        return self.covered + hours * self.speed / 24


class Arrival(Model):
    """What a mover does to a site, the first time that it is in the site's hex after `since`."""

    effect: SiteEffect
    since: float = Field(0, ge=0)
    happened: bool = False


class Mover(Model):
    """A dragon, an army, a caravan or a storm. Fields that a site has too mean the same here."""

    name: str = ""
    kind: str = "beast"
    icon: PictureKey | None = None
    notes: str = ""
    player_name: str = ""
    player_text: str = ""  # they get it when they meet it
    visibility: Visibility = Visibility.ORDINARY
    landmark: bool = True
    height: Height = 0
    cues: tuple[Cue, ...] = ()
    tags: Tags = ()
    way: str = FOOT
    map: int = Field(FIRST_MAP, ge=1, description="The outermost of its land")
    # In order of time. Before the first begins, it waits where that one starts.
    legs: tuple[Leg, ...] = Field(min_length=1, max_length=MAX_MOVER_LEGS)
    arrivals: tuple[Arrival, ...] = Field((), max_length=MAX_MOVER_ARRIVALS)

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if any(one.begins >= other.begins for one, other in pairwise(self.legs)):
            raise ValueError("a mover's legs are out of order")
        return self

    def as_site(self, place: Hex) -> Site:
        """For all that treats it as a site: sight, cues and titles."""
        return Site(hex=place, **{name: self.__dict__[name] for name in _AS_A_SITE})

    @property
    def title(self) -> str:
        return self.name or site_title(self.as_site(self.legs[0].hexes[0]))

    def leg_at(self, moment: float) -> Leg:
        return next((leg for leg in reversed(self.legs) if leg.begins <= moment), self.legs[0])

    def with_leg(self, leg: Leg) -> Self:
        """What came before it stays as it was, and what was to come after gives way."""
        past = (old for old in self.legs if old.begins < leg.begins)
        return self.but(legs=(*past, leg)[-MAX_MOVER_LEGS:])

    def going_on(self, moment: float, **changes: object) -> Self:
        """From just where it is then, with some things changed, such as `speed` or `halted`."""
        leg = self.leg_at(moment)
        if all(getattr(leg, name) == value for name, value in changes.items()):
            return self
        return self.with_leg(leg.but(begins=moment, covered=leg.covered_by(moment), **changes))
