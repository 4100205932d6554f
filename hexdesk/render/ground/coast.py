"""The shoreline, with its beach, shallows, ripples and hatching, and lines on distant water."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainter, QPainterPath, QPen

from hexdesk.grid.hexes import Bools
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.hexagons import edge_middles, pitch
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, as_image, as_path
from hexdesk.render.graphics.colours import premultiplied, translucent
from hexdesk.render.patches.fields import ROUND, HexFields, Texels, texel_size
from hexdesk.render.patches.patch import Patch, Plane, beside
from hexdesk.render.patches.ramp import ColourRamp, HardEdge, ramp_cache
from hexdesk.render.style.map_style import MapStyle

_SPACING = 4  # of the lines on distant water, in their own thickness
# Where the land is: each pixel's index in the coast's ramp, or an outline. None without a coast.
Shore = NDArray[np.int16] | QPainterPath | None

BEACH = 0.18  # map units
_HATCH_ZOOM = 7
_HATCH_LENGTHS = (0.5, 0.3, 0.62, 0.24)  # map units: long and short strokes take turns


def coast_distance(fields: HexFields, land: Plane) -> Texels:
    """Map units inland, with bays and headlands that the hexes alone would not give."""
    distance = fields.distance(land, fields.patch.water, ROUND)
    if fields.window.zoom >= 7:
        bends = 0.12 * fields.noise(0.55)
        if fields.window.zoom >= 20:
            # Fine noise fades away from the shore, so that ripples further out run smooth.
            bends += 0.04 * fields.noise(0.17) * np.maximum(1 - 2.5 * np.abs(distance), 0)
        distance += bends
    return distance


def draw_coast(painter: QPainter, fields: HexFields, distance: Texels) -> Shore:
    style, window = fields.patch.style, fields.window
    shore = fields.steps(distance)
    pixels = coast_ramp(style, window.scale, window.ratio, 0).pixels(shore)
    for rows, length in hatch_rows(style, window):
        pixels[rows] = coast_ramp(style, window.scale, window.ratio, length).pixels(shore[rows])
    painter.drawImage(0, 0, as_image(pixels, CLEAR))
    return shore


def hatch_rows(style: MapStyle, window: Window) -> Iterator[tuple[Bools, float]]:
    """For each length of hatching stroke, the rows of pixels that have it."""
    if not style.coast.hatching or window.zoom < _HATCH_ZOOM:
        return
    thickness = max(round(window.ratio * 0.8), 1)
    spacing = max(round(min(0.07 * window.scale, 7 * window.ratio)), 3 * thickness)
    stroke, phase = np.divmod(np.arange(window.height) + window.top, spacing)
    kinds = stroke % 2 + 2 * (fractions(hash_hexes(stroke, stroke))[0] < 0.4)
    for kind, length in enumerate(_HATCH_LENGTHS):
        yield (kinds == kind) & (phase < thickness), length


@ramp_cache
def coast_ramp(style: MapStyle, scale: float, ratio: float, hatch_length: float) -> ColourRamp:
    coast, ramp, zoom = style.coast, ColourRamp(scale), scale / ratio
    sea = ramp.below(0)
    seam = min(max(1.6 * texel_size(scale, ratio) / scale, 0.1), 0.64)
    ramp.add_paint(coast.beach, (1 - sea) * ramp.fade(0.02, BEACH))
    ramp.add_paint(coast.shelf, sea * ramp.fade(0, -0.72))
    ramp.add_paint(coast.shallows, sea * ramp.fade(-0.6 * seam, -1.4 * seam))
    for distance, opacity in coast.ripples if zoom >= 24 else coast.far_ripples:
        if distance * zoom >= 2.5:  # any nearer, it would only blur the shoreline
            ramp.add(coast.ripple, HardEdge(opacity, -distance, max(0.016 * scale, 1)))
    if hatch_length:
        stroke = sea * ramp.fade(-0.4 * hatch_length, -hatch_length)
        ramp.add(coast.ripple, coast.hatching * stroke)
    ramp.add(coast.line.colour, sea * coast.shadow * ramp.fade(0, -0.08))
    width = coast.weight * max(0.03 * scale, min(scale / 9, 1.25 * ratio))
    return ramp.add(coast.line.colour, HardEdge(coast.line.opacity, 0, width))


def draw_distant_coast(painter: QPainter, patch: Patch, window: Window) -> None:
    """For the overview: a hairline through the middle of every edge between land and water."""
    land, water = patch.painted & ~patch.water, patch.water
    cells = np.flatnonzero(land & beside(water | beside(water)))
    wet = water.take(patch.neighbours(cells))
    owner, edge = wet.nonzero()
    middles, following = edge_middles(patch.layout), (edge + 1) % 6
    # On to the hex's next edge, or else to the one between the two neighbours.
    ends = middles[following] + ~wet[owner, following] * middles[edge]
    lines = patch.centres(cells)[owner, None] + np.stack([middles[edge], ends], axis=1)
    pen = QPen(translucent(*patch.style.coast.line), 0)
    painter.strokePath(as_path(lines * window.scale - window.corner), pen)


def draw_water_lines(painter: QPainter, patch: Patch, window: Window, stride: int = 1) -> None:
    """For a style whose sea is as white as its paper. The patch holds every `stride`th hex."""
    distant = patch.style.ground.distant
    water_lines = distant.water_lines if distant and window.zoom < distant.zoom else None
    thickness = round(window.ratio)  # 0 in a draft, which is painted smaller
    if not (water_lines and thickness and patch.water.any()):
        return
    rows = np.flatnonzero((np.arange(window.height) + window.top) // thickness % _SPACING == 0)
    across, down = pitch(patch.layout)
    column, row = (
        (np.rint((pixels + 0.5) / window.scale / step).astype(int) - first) // stride
        for pixels, step, first in (
            (np.arange(window.width) + window.left, across, patch.area.left),
            (rows + window.top, down, patch.area.top),
        )
    )
    offshore = (patch.water & ~beside(~patch.water)) * premultiplied(*water_lines)
    levels = rows.tolist()
    pixels = offshore.take(row, axis=0, mode="clip").take(column, axis=1, mode="clip")
    lines = as_image(pixels, CLEAR)
    for line in np.flatnonzero(pixels.any(axis=1)).tolist():
        painter.drawImage(0, levels[line], lines, 0, line, window.width, 1)
