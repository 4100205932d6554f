"""The blended colours of the terrain, with hill shading and mottling."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.ground.coast import BEACH, Shore, coast_distance
from hexdesk.render.patches.fields import ROUND, SOFT, HexFields, Texels
from hexdesk.render.patches.patch import Patch, Plane
from hexdesk.render.patches.ramp import FARTHEST

CoastPainter = Callable[[QPainter, HexFields, Texels], Shore]

_MOTTLE_PIXELS = (6.4, 700)  # finer mottles are noise, and broader ones cannot be seen


def draw_ground(painter: QPainter, fields: HexFields, draw_coast: CoastPainter) -> Shore:
    """Fill the window with land and water. Unpainted hexes are covered by a later layer."""
    patch, window = fields.patch, fields.window
    land = patch.painted & ~patch.water
    wet, dry = bool(patch.water.any()), bool(land.any())
    coast = coast_distance(fields, land) if wet and dry else None
    if coast is not None:
        wet, dry = coast.min() <= BEACH, coast.max() >= -FARTHEST
        coast = coast if wet and dry else None
    ground, colours = patch.style.ground, patch["colour"][patch.painted]
    if not ground.relief and not ground.mottles and np.all(colours == colours[0]):
        painter.fillRect(0, 0, window.width, window.height, QColor.fromRgb(int(colours[0])))
    else:
        channels = _land(fields, land) if dry else _water(fields)
        if coast is not None:
            # Switch to the water's colour just offshore, where the shallows hide the coarse texels.
            ashore = coast > -min(1.1 * fields.texel / window.scale, 0.4)
            channels = np.where(ashore, channels, _water(fields))
        _mottle(channels, fields)
        fields.draw_colours(painter, _packed(channels))
    return None if coast is None else draw_coast(painter, fields, coast)


def _mottle(channels: Texels, fields: HexFields) -> None:
    ground, (finest, broadest) = fields.patch.style.ground, _MOTTLE_PIXELS
    octaves = [
        strength * fields.noise(wavelength)
        for wavelength, strength in ground.mottles
        if finest <= wavelength * fields.window.zoom < broadest
    ]
    if octaves:
        nearness = min(fields.window.zoom / 20, 1) ** 0.6  # from afar, stains look like terrain
        stain = np.array(ground.stain, np.float32)[:, None, None] * nearness
        channels *= 1 + stain * sum(octaves)


def _water(fields: HexFields) -> Texels:
    return fields.means(_channels(fields.patch), fields.patch.water, ROUND)


def _land(fields: HexFields, land: Plane) -> Texels:
    patch = fields.patch
    channels, relief = _channels(patch), patch.style.ground.relief
    if relief and "raised" in patch.planes:
        # A raised hex is lighter. The curve lets one foot show, and no height turn it white.
        raised = np.sign(patch["raised"]) * (0.05 + 0.012 * np.log1p(np.abs(patch["raised"]) / 30))
        raised *= relief
        channels = [channel * (1 + 0.6 * raised) + 60 * raised for channel in channels]
    # Far out, texels are so coarse that a narrow spread would not reach those offshore.
    colours = fields.means(
        channels, land, SOFT if fields.window.scale >= 3.5 * fields.texel else 0.3
    )
    if relief and "elevation" in patch.planes:
        colours *= _light(fields, land)
    return colours


def _light(fields: HexFields, land: Plane) -> Texels:
    """Hill shading: slopes that face north-west are brighter, and the others darker."""
    patch = fields.patch
    height = np.arcsinh(patch["elevation"] / 250) + 0.3 * np.tanh(patch["raised"] / 15)
    heights = fields.means([height], land, 0.4)[0]
    # The outermost texels have no neighbours beyond, so their slopes are extrapolated.
    slope = np.zeros_like(heights)
    slope[1:-1, 1:-1] = heights[2:, 2:] - heights[:-2, :-2]
    slope[0], slope[-1] = 2 * slope[1] - slope[2], 2 * slope[-2] - slope[-3]
    slope[:, 0], slope[:, -1] = 2 * slope[:, 1] - slope[:, 2], 2 * slope[:, -2] - slope[:, -3]
    slope *= 0.028 * patch.style.ground.relief * fields.window.scale / fields.texel
    light: Texels = 1 + slope / (1 + 5 * np.abs(slope))
    return light


def _channels(patch: Patch) -> list[Plane]:
    return [patch["colour"] >> shift & 255 for shift in (16, 8, 0)]


def _packed(channels: Texels) -> Pixels:
    red, green, blue = np.minimum(channels + 0.5, 255).astype(np.uint32)
    pixels: Pixels = red << 16 | green << 8 | blue | np.uint32(0xFF000000)
    return pixels
