"""The hour's light and the weather's gloom on the players' map, beneath markers and names."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.campaign.fog import PlayersView
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.style.loading import map_style
from hexdesk.rules.ambience import Ambience, Light
from hexdesk.rules.weather import Air
from hexdesk.ui.projector.living.wash import Field, LightWash
from hexdesk.world.catalogue import kind_of
from hexdesk.world.shapes import sampled
from hexdesk.world.world import UNPAINTED, Layer

_MOST_LAMPS, _LAMPS_WITHIN = 40, 30  # hexes from the middle of the picture
# For twilight: the light on the sun's side, the shade on the other, and the glow in the sky.
_TWILIGHT = {
    Light.DAWN: ("#ffe2c4", "#d2c8f0", "#ff9a58"),
    Light.DUSK: ("#ffc6a8", "#b4aae2", "#f4501a"),
}
_NIGHT, _NIGHT_SKY, _FIRELIGHT, _FLAME = "#6074b0", "#040c30", "#ffd9a0", "#ff9028"
_REMEMBERED, _GLOOM, _CLOUD = "#d4d4dc", "#7e92b4", "#52607a"
_MIST, _DUST, _SUN = "#c6ced8", "#c98f45", "#ffe9a8"


class _Parts(NamedTuple):
    """How much each point of the wash belongs to each, from 0 to 1."""

    ground: Field
    paper: Field  # what takes the light: their map, and the unknown too in a style that has it pale
    sky: Field  # the unknown, where that is dark
    sight: Field


def draw_light(painter: QPainter, camera: Camera, view: PlayersView, ambience: Ambience) -> None:
    wash, world = LightWash(camera), view.map.world
    drawn = sampled(world.grid, world.layers[Layer.TERRAIN], wash.x, wash.y) != UNPAINTED
    ground = np.minimum(wash.softened(drawn, 0.2) * 1.8, 1)
    pale = QColor(map_style(world.settings.style).knowledge.fog).lightnessF() > 0.5
    sight = ground / 2  # without a marker, no place may stand out
    if view.reckoning:
        lit = sampled(world.grid, view.reckoning.in_sight.view(np.uint8), wash.x, wash.y)
        # Against all that is drawn, so that ground in sight is bright right up to the fog.
        sight = ground * wash.softened(lit, 0.35) / np.maximum(wash.softened(drawn, 0.35), 0.02)
        if ambience.light is not Light.NIGHT:
            wash.tint(
                _REMEMBERED,
                (ground - sight)
                * (0.7 if pale or ambience.weather.frost else 1)
                * (1 - ambience.darkness),
            )
    parts = _Parts(ground, 1 - 0.2 * ground if pale else ground, (1 - ground) * (not pale), sight)
    _add_weather(wash, ambience, parts)
    if ambience.light is Light.NIGHT:
        _add_night(wash, view, ambience, parts)
    elif ambience.light in _TWILIGHT:
        _add_twilight(wash, ambience, parts)
    wash.draw(painter)


def _add_weather(wash: LightWash, ambience: Ambience, parts: _Parts) -> None:
    weather, (ground, paper, sky, sight) = ambience.weather, parts
    size = max(wash.camera.height / wash.camera.scale / 16, 1)  # clouds stay large from afar
    drift, by_day = ambience.hour * size * (1 + 3 * weather.wind), 1 - ambience.darkness
    if weather.air in (Air.FOG, Air.DUST, Air.SNOW):
        banks = 0.2 + 0.8 * wash.noise(7 * size, 2.1 * size, drift)
        thickness = (0.3 + 0.3 * weather.strength) * (0.45 if weather.air is Air.SNOW else 1)
        # Or white weather would not show where the unknown is white too.
        wash.tint(_GLOOM, (1.1 - banks) * 0.45 * (1 - sky - ground))
        opacity = thickness * banks * (1 - 0.92 * sight) * (1 - sky * (0.75 - 0.4 * by_day))
        wash.veil(_DUST if weather.air is Air.DUST else _MIST, opacity)
    elif weather.cloud > 0.2:
        shadows = (wash.noise(6 * size, 3.6 * size, drift) + weather.cloud - 0.8).clip(0, 1)
        gloom = 0.36 * shadows + 0.3 * weather.strength
        wash.tint(_GLOOM, gloom * paper * (1 - 0.7 * sight) * by_day)
        if weather.cloud > 0.5:  # over the unknown, the clouds themselves show
            wash.shine(_CLOUD, 0.36 * weather.cloud * shadows * sky * (0.5 + by_day / 2))
    if ambience.light is Light.DAY and weather.cloud < 0.2 and ambience.season != "winter":
        wash.tint(_SUN, 0.22 * sight)


def _add_twilight(wash: LightWash, ambience: Ambience, parts: _Parts) -> None:
    """The sun lies beyond the east or the west of the picture."""
    light, shade, glow = _TWILIGHT[ambience.light]
    box, depth = wash.camera.box, min(0.62 + ambience.darkness, 1)
    across = ((wash.x - box.left) / (box.right - box.left)).clip(0, 1).astype(np.float32)
    down = ((wash.y - box.top) / (box.bottom - box.top)).astype(np.float32)[:, None]
    sunward = across if ambience.light is Light.DAWN else 1 - across
    sunward = sunward * (1 - 1.1 * (down - 0.55) ** 2).clip(0, 1)
    clear, lit = 1 - 0.6 * ambience.weather.cloud**2, np.maximum(sunward, 0.85 * parts.sight)
    wash.tint(shade, depth * parts.paper * (1 - lit))
    wash.tint(light, depth * parts.paper * lit * clear * (1 - 0.3 * parts.sight))
    wash.shine(glow, depth * clear * (sunward**3 * (0.12 + 0.5 * parts.sky) + 0.07 * parts.sight))
    wash.shine("#1e1458", depth * 0.4 * parts.sky * (1 - sunward**2))


def _add_night(wash: LightWash, view: PlayersView, ambience: Ambience, parts: _Parts) -> None:
    """The party has a fire, and the settlements that they know of have lamps."""
    world, camera, lamps = view.map.world, wash.camera, np.zeros_like(parts.paper)
    reach = min(math.ceil(camera.width / camera.scale / 2), _LAMPS_WITHIN)
    near = world.sites.near(world.grid.hex_at(camera.x, camera.y), reach).values()
    homes = [at for at in near if kind_of(at).group == "Settlements" and not at.sketched]
    for site in homes[:_MOST_LAMPS]:
        lamps = np.maximum(lamps, 0.8 * wash.glow(*world.grid.spot(site.hex, site.sextant), 0.85))
    if view.marker:
        lamps = np.maximum(lamps, 1.25 * wash.glow(*world.grid.centre(*view.marker), 1.8))
    lamps, moon = np.minimum(lamps, 1), ambience.moonlight * (1 - ambience.weather.cloud)
    dark = (ambience.darkness - 0.2 * moon) * (1 - 0.4 * parts.sight) * (1 - lamps)
    wash.tint(_NIGHT, dark * parts.paper)
    wash.tint(_FIRELIGHT, 0.8 * lamps * parts.paper)
    wash.shine(_NIGHT_SKY, 0.55 * parts.sky * (1 - lamps))
    wash.shine(_FLAME, lamps**2 * (0.06 + 0.2 * parts.sky))
