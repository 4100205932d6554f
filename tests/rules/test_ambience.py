import random

import pytest

from hexdesk.rules.ambience import Light
from hexdesk.rules.status import WeatherReport
from hexdesk.rules.weather import Air, weather_look
from tests.support import ALL_GAMES, Trip, hexy, wander


@pytest.mark.parametrize(
    ("words", "severity", "season", "air"),
    [
        ("", 0, "spring", Air.CLEAR),
        ("blazing sun", 1, "summer", Air.CLEAR),
        ("fierce wind", 0.8, "spring", Air.CLEAR),
        ("a raw wind and grey cloud", 0.25, "winter", Air.CLEAR),
        ("gusts and passing showers", 0.5, "spring", Air.RAIN),
        ("a sandstorm", 1, "spring", Air.DUST),
        ("a howling storm of sleet and spray", 1, "winter", Air.SNOW),
        ("a black thunderstorm", 1, "spring", Air.STORM),
        ("Thin Mist", 0, "spring", Air.FOG),
        ("fair", 0.2, "spring", Air.CLEAR),
        ("inclement", 0.6, "spring", Air.RAIN),
        ("inclement", 0.6, "winter", Air.SNOW),
        ("catastrophic", 1, "summer", Air.STORM),
    ],
)
def test_weather_looks_as_its_words_say(words, severity, season, air):
    look = weather_look(WeatherReport(words, severity), season)
    assert look.air is air
    assert (look.strength > 0) == (air is not Air.CLEAR)


def test_a_day_runs_from_dawn_to_night():
    trip, lights = hexy(weather="1,2"), []
    for time in (0, 6, 12, 14, 16):
        trip.play.journey = trip.journey.but(time=time)
        lights.append(trip.players.ambience.light)
    assert lights == [Light.DAWN, Light.DAY, Light.DUSK, Light.DUSK, Light.NIGHT]
    ambience = trip.players.ambience
    assert (ambience.hour, ambience.weather.air, ambience.weather.strength) == (22, Air.RAIN, 0.84)


@pytest.mark.parametrize("game", ALL_GAMES)
def test_night_is_the_games_own(game):
    trip, rng = Trip(game), random.Random(1)
    trip.site("Mill")
    for _ in range(12):
        wander(rng, trip.campaign, 1)
        trip.play.held = None
        ambience, night = trip.players.ambience, trip.now.game.sky(trip.now).night
        assert (ambience.light is Light.NIGHT) == night == (ambience.darkness > 0.5)
