"""The wash of terrain colours, its relief, and the coast."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainter

from hexdesk.render.fields import FARTHEST, ROUND, SOFT, Field, Fields, Ramp, ramp_cache, texel_size
from hexdesk.render.palette import SHALLOWS, SHORE, Pixels
from hexdesk.render.patch import Patch, Plane

Shore = NDArray[np.int16] | None  # every pixel's step in a coast ramp; None without a coast

_SAND = "#f1e9c9"
_BEACH = 0.18  # map units


def draw_ground(painter: QPainter, fields: Fields) -> Shore:
    """Land and water run on under unpainted hexes, which are covered later."""
    patch, window = fields.patch, fields.window
    land = patch.painted & ~patch.water
    wet = bool(patch.water.any())
    coast = _coast(fields, land) if wet and land.any() else None
    if coast is None:
        channels = _water(fields) if wet else _land(fields, land)
    elif coast.max() < -FARTHEST:
        channels, coast = _water(fields), None
    elif coast.min() > _BEACH:
        channels, coast = _land(fields, land), None
    else:
        # The colours change over just offshore, where the shallows hide the texels.
        ashore = coast > -1.1 * fields.texel / window.scale
        channels = np.where(ashore, _land(fields, land), _water(fields))
    if window.scale >= 7:
        channels *= 1 + 0.022 * fields.noise(1.3) + _grain(fields)
    fields.draw_colours(painter, _packed(channels))
    if coast is None:
        return None
    shore = fields.steps(coast)
    painter.drawImage(0, 0, _coast_ramp(window.scale, window.ratio).image(shore))
    return shore


def _grain(fields: Fields) -> Field | float:
    return 0.012 * fields.noise(0.27) if fields.window.scale >= 24 else 0.0


def _coast(fields: Fields, land: Plane) -> Field:
    """Map units inland, with bays and headlands that the hexes alone would not give."""
    distance = fields.distance(land, fields.patch.water, ROUND)
    if fields.window.scale >= 7:
        bends = 0.12 * fields.noise(0.55)
        if fields.window.scale >= 20:
            # The smallest creases belong to the shore; ripples further out run smooth.
            bends += 0.04 * fields.noise(0.17) * np.maximum(1 - 2.5 * np.abs(distance), 0)
        distance += bends
    return distance


def _water(fields: Fields) -> Field:
    return fields.means(_channels(fields.patch), fields.patch.water, ROUND)


def _land(fields: Fields, land: Plane) -> Field:
    patch = fields.patch
    channels = _channels(patch)
    if "lift" in patch.planes:
        # Even one foot shows, and no height washes the colour out.
        lift = np.sign(patch["lift"]) * (0.05 + 0.012 * np.log1p(np.abs(patch["lift"]) / 30))
        channels = [channel * (1 + 0.6 * lift) + 60 * lift for channel in channels]
    # Small windows' texels lie further out to sea than a narrow spread reaches.
    colours = fields.means(channels, land, SOFT if fields.window.scale >= 7 else 0.3)
    if "elevation" in patch.planes:
        colours *= _light(fields, land)
    return colours


def _light(fields: Fields, land: Plane) -> Field:
    """Slopes that face north-west are brighter, and those that face away darker."""
    patch = fields.patch
    height = np.arcsinh(patch["elevation"] / 250) + 0.3 * np.tanh(patch["lift"] / 15)
    heights = fields.means([height], land, 0.4)[0]
    # The spare texels have no outer neighbours, so their slopes come from a wider grid.
    slope = np.zeros_like(heights)
    slope[1:-1, 1:-1] = heights[2:, 2:] - heights[:-2, :-2]
    slope[0], slope[-1] = 2 * slope[1] - slope[2], 2 * slope[-2] - slope[-3]
    slope[:, 0], slope[:, -1] = 2 * slope[:, 1] - slope[:, 2], 2 * slope[:, -2] - slope[:, -3]
    slope *= 0.028 * fields.window.scale / fields.texel
    light: Field = 1 + slope / (1 + 5 * np.abs(slope))
    return light


def _channels(patch: Patch) -> list[Plane]:
    return [patch["colour"] >> shift & 255 for shift in (16, 8, 0)]


def _packed(channels: Field) -> Pixels:
    red, green, blue = np.minimum(channels + 0.5, 255).astype(np.uint32)
    pixels: Pixels = red << 16 | green << 8 | blue | np.uint32(0xFF000000)
    return pixels


@ramp_cache
def _coast_ramp(scale: float, ratio: float) -> Ramp:
    ramp = Ramp(scale)
    sea = ramp.below(0)
    seam = min(max(1.6 * texel_size(scale) / scale, 0.1), 0.6)
    ramp.coat(_SAND, 0.5 * (1 - sea) * ramp.fade(0.02, _BEACH))
    ramp.coat(SHALLOWS, sea * 0.32 * ramp.fade(0, -0.72))
    ramp.coat(SHALLOWS, sea * 0.8 * ramp.fade(-0.6 * seam, -1.4 * seam))
    if scale >= 12:
        ripples = [(-0.12, 0.6), (-0.25, 0.36), (-0.42, 0.16)] if scale >= 24 else [(-0.42, 0.25)]
        for distance, opacity in ripples:
            ramp.coat("#f4fbf8", opacity * ramp.line(distance, max(0.02 * scale, 1)))
    ramp.coat(SHORE, sea * 0.18 * ramp.fade(0, -0.08))
    return ramp.coat(SHORE, 0.9 * ramp.line(0, max(0.03 * scale, min(scale / 9, 1.25 * ratio))))
