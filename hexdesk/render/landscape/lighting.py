"""The colours of the sky and of the light, for an hour and its weather."""

import math
from typing import Any

import numpy as np

from hexdesk.render.landscape.shading import F, Floats, brightness, ease, mix, rgb
from hexdesk.rules.ambience import Ambience, Light
from hexdesk.rules.weather import Air

# Four colours up the sky towards the sun and four away from it; then the haze, the lit and the
# shaded side of a cloud, direct light, the light in shadow, and the glow around the sun.
_DAY = (
    "f6efd8 cfe4e8 84b8e2 3f80c6 e6eee4 bcdcec 74aee0 3674be "
    "b2cce0 fffcf2 a9bddc b29452 9094ac fff4d0"
)  # fmt: skip
_GOLDEN = (
    "ffd88e f6d8a8 9cb8d0 4a74b0 f2d8bc c6ccd8 7ca2d0 3c68ac "
    "d0bcb4 fff0cc a49cbc dc9840 827c9c ffd88a"
)  # fmt: skip
_SUNSET = (
    "ffb85c f4906a a8688e 33366e e8a898 a888ac 5c629c 2a3468 "
    "b48494 ffb884 6a4c80 e07c30 565682 ffc466"
)  # fmt: skip
_SUNRISE = (
    "ffd48c f8b098 a496bc 46609c f0c0b4 b4a8c8 7488bc 3c5494 "
    "c8a8b4 ffd8b4 8c7ca8 e09458 646c94 ffdc9c"
)  # fmt: skip
_TWILIGHT = (
    "f08c52 b4647c 4e4680 1c2450 7c6c98 54548c 303c74 18204a "
    "665c88 e08878 3a3660 604044 4a5080 c86438"
)  # fmt: skip
_NIGHT = (
    "40587e 253a62 121f42 080e24 33496e 1e3056 0f1a3a 070c20 "
    "2c4268 6c82ab 182442 344460 2c3a62 405478"
)  # fmt: skip
_OVERCAST = (
    "c6ccca aab4b8 84909c 5c6876 bcc4c4 a2acb2 7c8894 56626f "
    "b4bdbe c2cacd 58636f 2c2c28 a0a8b2 000000"
)  # fmt: skip
_DUST = (
    "e6c088 d8ac70 b88c5c 8c6a4c dcb47c cca068 ac8054 846248 "
    "d8b07a e4c494 a07850 6c4c24 b09470 806030"
)  # fmt: skip
_THICKNESS = {Air.FOG: 5.0, Air.DUST: 3.0, Air.SNOW: 2.2, Air.RAIN: 1.3, Air.STORM: 1.0}


def _palette(colours: str) -> Floats:
    return np.array([rgb(colour) for colour in colours.split()])


class Lighting:
    """By night the moon takes the sun's place."""

    def __init__(self, ambience: Ambience) -> None:
        weather, dark, arc = ambience.weather, ambience.darkness, ambience.arc
        self.ambience, self.night = ambience, ambience.light is Light.NIGHT
        self.overcast = float(ease(0.55, 0.95, weather.cloud))
        self.murk = _THICKNESS.get(weather.air, 0) * weather.strength**1.5
        self.lamps = dark > 0.2 or (weather.air is Air.STORM and weather.strength > 0.5)
        self.bearing = math.radians(130 + 100 * arc if self.night else 90 + 180 * arc)
        rise = math.sin(math.pi * arc)
        # In degrees. The sun lingers on the horizon, since a game may have few moments in a day.
        self.altitude = 16 + 5 * rise if self.night else 4.5 + 50 * rise - 60 * max(dark - 0.24, 0)
        colours = self._colours()
        self._sunward, self._away = colours[:4], colours[4:8]
        self._haze, self.cloud_lit, self.cloud_shade = colours[8:11]
        self.direct, self.ambient, self.glow = colours[11:]

    def _colours(self) -> Floats:
        ambience, weather = self.ambience, self.ambience.weather
        low_sun = _SUNRISE if ambience.light is Light.DAWN else _SUNSET
        stops = {
            0: _DAY,
            0.08: _GOLDEN,
            0.22: low_sun,
            0.45: _TWILIGHT,
            0.7: _TWILIGHT,
            0.92: _NIGHT,
        }
        palettes = np.array([_palette(at) for at in stops.values()])
        place = float(np.interp(ambience.darkness, list(stops), range(len(stops))))
        colours = mix(palettes[math.floor(place)], palettes[math.ceil(place)], place % 1)
        if self.night:
            colours[11:] = _palette(_NIGHT)[11:]
            colours[[11, 13]] *= 0.35 + 0.85 * ambience.moonlight
        # Foul weather keeps the hour's brightness and a little of its colour.
        dimming = (colours[12] / _palette(_DAY)[12]) ** 1.1
        gloom = {Air.STORM: 1 - 0.42 * weather.strength, Air.SNOW: 1.13, Air.FOG: 1.12}
        grey = _palette(_OVERCAST) * gloom.get(weather.air, 1)
        grey[12] = mix(grey[12], _palette(_OVERCAST)[12], 0.5)
        colours = mix(colours, grey * dimming, self.overcast * 0.92)
        if weather.air is Air.DUST:
            colours = mix(colours, _palette(_DUST) * brightness(dimming), weather.strength)
        return colours.astype(F)

    def sunward(self, bearings: Any) -> Floats:
        """1 towards the sun, and 0 away from it."""
        share: Floats = (0.5 + 0.5 * np.cos(bearings - self.bearing)) ** 2
        return share

    def sky(self, bearings: Floats, heights: Floats) -> Floats:
        """Heights run from 0 at the horizon to 1 at the top of the picture."""
        away, sunward = (
            np.array([np.interp(heights, (0, 0.17, 0.5, 1), part) for part in at.T], F)[:, None]
            for at in (self._away, self._sunward)
        )
        return mix(away, sunward, self.sunward(bearings)[:, None])

    def horizon(self, bearings: Floats) -> Floats:
        return mix(self._away[0, :, None], self._sunward[0, :, None], self.sunward(bearings))

    def haze(self, bearings: Floats) -> Floats:
        """The colour that far things fade to."""
        return mix(self._haze[:, None], self.horizon(bearings), min(0.3 + self.murk, 0.9))

    def lit(self, colour: Floats, light: float) -> Floats:
        shaded: Floats = colour * (self.ambient + self.direct * light)
        return shaded
