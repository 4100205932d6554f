"""The light, season and weather that the players perceive, in any game."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from hexdesk.rules.calendar import sky
from hexdesk.rules.calendar.model import SeasonKind
from hexdesk.rules.game import Situation
from hexdesk.rules.weather import WeatherLook, weather_look

_TWILIGHT = 1.25  # hours after sunrise, or before sunset, in which the light is low
_DIMMEST_DAY, _PALEST_NIGHT = 0.45, 0.8


class Light(StrEnum):
    DAWN = "dawn"
    DAY = "day"
    DUSK = "dusk"
    NIGHT = "night"


@dataclass(frozen=True)
class Ambience:
    """Made from the clock, the calendar and the words of the players' strip, never from a map.

    It is night exactly when the game's sight says so. If the calendar's sun is down at any other
    time, it is twilight.
    """

    hour: float = 12  # since midnight
    light: Light = Light.DAY
    darkness: float = 0  # 0 by day, up to 0.45 in twilight, and from 0.8 to 1 by night
    # From 0 to 1: how far the sun is from rising to setting, or by night from setting to rising.
    arc: float = 0.5
    moons: tuple[float, ...] = ()  # how far each is through its cycle: 0 when new, 0.5 when full
    season: SeasonKind = "spring"
    weather: WeatherLook = field(default_factory=WeatherLook)

    @property
    def moonlight(self) -> float:
        """From 0 to 1, by the fullest moon."""
        return max((math.sin(math.pi * age) ** 2 for age in self.moons), default=0)


def ambience_of(now: Situation[Any, Any]) -> Ambience:
    game, dates, day = now.game, now.contents.dates, now.journey.day
    hour = (game.first_hour(now) + game.hour(now)) % 24
    sunrise, sunset = (minutes / 60 for minutes in sky.sun(dates, day))
    daylight = min(max((sunset - sunrise) % 24, 1), 23)
    past_noon = (hour - sunrise - daylight / 2 + 12) % 24 - 12
    sun_up = daylight / 2 - abs(past_noon)  # hours from the nearer of sunrise and sunset
    if game.sky(now).night:
        light, darkness = Light.NIGHT, _PALEST_NIGHT + (1 - _PALEST_NIGHT) * _share(-sun_up / 2)
        arc = (past_noon % 24 - daylight / 2) / (24 - daylight)
    else:
        # A day that has run on past midnight is still ending.
        rising = past_noon < 0 and game.hour(now) < 12
        light = Light.DAY if sun_up >= _TWILIGHT else Light.DAWN if rising else Light.DUSK
        darkness = _DIMMEST_DAY * _share((_TWILIGHT - sun_up) / (2 * _TWILIGHT))
        arc = 0.5 + past_noon / daylight if sun_up > 0 else float(not rising)
    return Ambience(
        hour=round(hour, 2),
        light=light,
        darkness=round(darkness, 2),
        arc=round(_share(arc), 3),
        moons=tuple(round(sky.age(dates, moon, day), 3) for moon in dates.calendar.moons),
        season=now.season,
        weather=weather_look(game.weather(now), now.season),
    )


def _share(value: float) -> float:
    return min(max(value, 0), 1)
