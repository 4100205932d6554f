"""Seas, lakes, rivers and pools, which mirror the sky."""

import math

import numpy as np

from hexdesk.render.landscape import noise
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.rays import Rays
from hexdesk.render.landscape.shading import (
    F,
    Floats,
    ease,
    gathered,
    mix,
    overlay,
    rgb,
    scatter,
    stepped,
)
from hexdesk.render.landscape.sky import COARSE


def draw_water(
    colours: Floats,
    rays: Rays,
    wet: Floats,
    depth: Floats,
    terrain: Floats,
    sky: Floats,
    lighting: Lighting,
) -> None:
    """`depth` is 0.5 at the shore of open water, 1 far out, and less for a river or a pool."""
    at = np.flatnonzero(wet > 0)
    if not len(at):
        return
    land, column = rays.ground.land, at // wet.shape[1]
    view, wind = land.projection, lighting.ambience.weather.wind
    depth, terrain, distances = depth.take(at), terrain.take(at), rays.distances.take(at)
    below = np.maximum(rays.y.take(at - column * wet.shape[1]) - view.horizon, 0) / view.px
    bearings = view.bearing(rays.columns)
    open_water = ease(0.45, 0.6, depth)
    waves = mix(0.25, np.array([cover.waves for cover in land.covers], F)[terrain], open_water)
    waves *= (0.75 + 0.8 * wind) * (0.55 if view.raised else 1)
    reach = (distances / view.near) ** 0.75 * (420 if view.raised else 150)
    x, y = np.sin(bearings).take(column) * reach, np.cos(bearings).take(column) * reach
    # Sliding the noise with distance squeezes it into long, level crests.
    chop = noise.sample(noise.rough(), x, y)
    across = bearings.take(column) * F(noise.SIDE * 4 / math.tau) + chop * 1.2
    down = np.log(below + 22) * (420 if view.raised else 330) + chop * 1.6
    swell = noise.sample(noise.ridged(), across, down)
    ripples = 0.9 * swell + 0.3 * chop

    mirrored = (view.horizon - (below * 1.1 + 12 + ripples * waves * 46) * view.px) / COARSE
    cells = column // COARSE * sky.shape[2] + np.clip(mirrored, 0, sky.shape[2] - 1).astype(np.intp)
    water = gathered(sky, cells)
    daylight = lighting.ambient + lighting.direct * 0.55
    own = gathered(np.array([rgb(cover.water) for cover in land.covers]).T, terrain)
    overlay(own, rgb("#58c0b8"), ease(0.85, 0.5, depth) * open_water * 0.55)
    overlay(own, rgb("#2c444c"), np.full(1, 0.6 * lighting.overcast, F))
    own *= daylight[:, None] * (1 + 0.09 * swell * waves)
    body = (
        0.22 + 0.26 * open_water + np.minimum(below / 900, 0.3) - stepped(ripples * 0.2, 5) * waves
    )
    overlay(water, own, np.clip(body, 0, 1))

    surf = ease(0.545, 0.51, depth) + 0.5 * ease(0.03, 0.008, np.abs(depth - 0.62 + 0.02 * ripples))
    caps = ease(0, 0.1, (swell + 0.22 * chop) * np.minimum(waves, 1.1) - 1.72 + 0.2 * wind)
    foam = np.minimum(surf * ease(0.47, 0.5, depth) * 0.7 + caps * 0.85, 1)
    overlay(water, np.minimum(daylight * (1.02 + 0.35 * lighting.overcast), 1), foam)
    strength = (1 - lighting.overcast) * float(
        ease(34, 14, lighting.altitude) * ease(-5, 2, lighting.altitude)
    )
    if strength := strength * (lighting.ambience.moonlight if lighting.night else 1):
        aside = ((bearings - lighting.bearing + math.pi) % math.tau - math.pi).take(column)
        path = 1 / (1 + (aside * 900 / (40 + below * 0.5)) ** 2) ** 2
        glitter = rgb("#dfe8fa") if lighting.night else mix(lighting.glow, 1, 0.4)
        overlay(water, glitter, path * (0.2 + 0.8 * ease(0.1, 0.6, ripples)) * strength)
    scatter(colours, at, mix(gathered(colours, at), water, wet.take(at)))
