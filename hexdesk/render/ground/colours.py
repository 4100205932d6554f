"""The blended colours of the terrain, with hill shading and mottling."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.ground.coast import BEACH, Shore, coast_distance
from hexdesk.render.patches.fields import ROUND, SOFT, HexFields, Texels
from hexdesk.render.patches.patch import Mass, Patch, Plane
from hexdesk.render.patches.ramp import FARTHEST
from hexdesk.render.style.map_style import Paint

CoastPainter = Callable[[QPainter, HexFields, Texels], Shore]

_SHOAL_WIDTH = 1.35  # map units; the distance from the coast levels off a little further out
_RAGGED_ZOOM = 21  # further out, glyphs hide the edge of a mass, and it is shaded hex by hex
_MOTTLE_PIXELS = (6.4, 700)  # finer mottles are noise, and broader ones cannot be seen


def draw_ground(painter: QPainter, fields: HexFields, draw_coast: CoastPainter) -> Shore:
    """Fill the window with land and water. Unpainted hexes are covered by a later layer."""
    patch, window = fields.patch, fields.window
    land = patch.painted & ~patch.water
    wet, dry = bool(patch.water.any()), bool(land.any())
    coast = inland = coast_distance(fields, land) if wet and dry else None
    if coast is not None:
        wet, dry = coast.min() <= BEACH, coast.max() >= -FARTHEST
        coast = coast if wet and dry else None
    ground, colours = patch.style.ground, patch["colour"][patch.painted]
    plain = not (ground.relief or ground.mottles or ground.woods or ground.ranges or ground.deeps)
    if plain and np.all(colours == colours[0]):
        painter.fillRect(0, 0, window.width, window.height, QColor.fromRgb(int(colours[0])))
    else:
        channels = _land(fields, land) if dry else _water(fields, inland)
        if coast is not None:
            # Switch to the water's colour just offshore, where the shallows hide the coarse texels.
            ashore = coast > -min(1.1 * fields.texel / window.scale, 0.4)
            channels = np.where(ashore, channels, _water(fields, inland))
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


def _water(fields: HexFields, inland: Texels | None) -> Texels:
    """It deepens away from land. Fog counts for nothing, so no depth hints at what it hides."""
    patch, ground = fields.patch, fields.patch.style.ground
    channels = np.array(_channels(patch), np.float32)
    if ground.deeps:
        _wash(channels, ground.deeps, 1)
    colours = fields.means(list(channels), patch.water, ROUND)
    if ground.shoals and inland is not None:
        _wash(colours, ground.shoals, _eased(inland, -_SHOAL_WIDTH, 0.1))
    return colours


def _masses(patch: Patch) -> list[tuple[Plane, Paint]]:
    """The hexes of the woods and of the ranges, if there are any, and the shade under each."""
    ground = patch.style.ground
    return [
        (within, shade)
        for mass, shade in ((Mass.WOOD, ground.woods), (Mass.RANGE, ground.ranges))
        if shade and (within := patch["mass"] == mass.value).any()
    ]


def _shade(colours: Texels, fields: HexFields, masses: list[tuple[Plane, Paint]]) -> None:
    """With a rounded, ragged edge. Deep inside a mass the weights add up to 0.66."""
    covers = fields.sums(np.array([within for within, _ in masses], np.float32), ROUND)
    covers += 0.14 * fields.noise(0.5)
    soft = max(0.6 * fields.texel / fields.window.scale, 0.09)  # or texels would show as steps
    for share, (_, shade) in zip(_eased(covers, 0.37 - soft, 0.37 + soft), masses, strict=True):
        _wash(colours, shade, share)


def _wash(colours: Texels, paint: Paint, share: Texels | float) -> Texels:
    tone = np.array(QColor(paint.colour).getRgb(), np.float32)[:3, None, None]
    colours += (tone - colours) * (paint.opacity * share)
    return colours


def _eased(values: Texels, none: float, full: float) -> Texels:
    share: Texels = np.clip((values - none) * (1 / (full - none)), 0, 1)
    return share * share * (3 - 2 * share)


def _land(fields: HexFields, land: Plane) -> Texels:
    patch = fields.patch
    channels, relief = _channels(patch), patch.style.ground.relief
    if relief and "raised" in patch.planes:
        # A raised hex is lighter. The curve lets one foot show, and no height turn it white.
        raised = np.sign(patch["raised"]) * (0.05 + 0.012 * np.log1p(np.abs(patch["raised"]) / 30))
        raised *= relief
        channels = [channel * (1 + 0.6 * raised) + 60 * raised for channel in channels]
    masses, ragged = _masses(patch), fields.window.zoom >= _RAGGED_ZOOM
    for within, shade in () if ragged else masses:
        channels = list(_wash(np.array(channels, np.float32), shade, within.astype(np.float32)))
    # Far out, texels are so coarse that a narrow spread would not reach those offshore.
    colours = fields.means(
        channels, land, SOFT if fields.window.scale >= 3.5 * fields.texel else 0.3
    )
    if masses and ragged:
        _shade(colours, fields, masses)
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
