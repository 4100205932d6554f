"""Sketched hexes: a torn scrap of paper over the map, with the land drawn on it in pencil."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import as_path
from hexdesk.render.patches.fields import SOFT, HexFields
from hexdesk.render.patches.patch import Patch
from hexdesk.render.patches.ramp import ColourRamp, HardEdge, ramp_cache
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.sketch import sketch_style

_STROKES = 11  # of the shading in one hex
_SHADING_RADIUS = 0.84  # map units


def draw_sketch(
    painter: QPainter, fields: HexFields, draw_land: Callable[[QPainter, HexFields], None]
) -> None:
    """`draw_land` is given the fields in the sketch's own style, and shows only on the paper."""
    patch, window = fields.patch, fields.window
    sketched = patch["sketch"] != 0
    pencilled = copy(fields)
    planes = patch.planes | {"look": np.maximum(patch["sketch"], 1) - 1}
    pencilled.patch = replace(patch, planes=planes, style=sketch_style(patch.style))

    def on_paper(painter: QPainter) -> None:
        _draw_shading(painter, patch, window)
        draw_land(painter, pencilled)

    distance = fields.distance(patch.on_map & ~sketched, sketched, SOFT)
    distance += 0.05 * fields.noise(0.3) + 0.025 * fields.noise(0.1) * (window.zoom >= 20)
    fields.draw_ramp(painter, _paper_ramp(patch.style, window.scale), distance, on_paper)
    fields.draw_ramp(painter, _tear_ramp(patch.style, window.scale), distance)


def _draw_shading(painter: QPainter, patch: Patch, window: Window) -> None:
    """A quick zigzag across each hex in its terrain's colour: level on water, slanted on land."""
    cells, centres = patch.near(window, patch["sketch"], 1.3 * window.scale)
    q, r = patch.hexes(cells)
    turns = np.arange(_STROKES + 1)
    rand = fractions(hash_hexes(q[:, None], r[:, None], turns)) - 0.5
    down = (turns + 0.5 + 0.7 * rand[0]) / (_STROKES + 1) * 2 - 1
    across = (-1.0) ** turns * np.sqrt(1 - down**2) * (1 + 0.3 * rand[1])
    slant = np.where(patch.water.take(cells), 0, -0.9 + 0.4 * rand[2, :, 0])
    reach = np.exp(1j * slant) * _SHADING_RADIUS * window.scale
    zigzags = centres[:, None] + (across + 1j * down) * reach[:, None]
    colours = patch["colour"].take(cells)
    for colour in np.unique(colours).tolist():
        ink = QColor.fromRgb(colour)
        ink.setAlphaF(patch.style.sketch.shading)
        pen = QPen(ink, 0.11 * window.scale, c=Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        # One by one, so that where two cross looks the same in every tile.
        for zigzag in zigzags[colours == colour]:
            painter.strokePath(as_path(zigzag[None]), pen)


@ramp_cache
def _paper_ramp(style: MapStyle, scale: float) -> ColourRamp:
    return ColourRamp(scale).add(style.sketch.paper, HardEdge(1, 0))


@ramp_cache
def _tear_ramp(style: MapStyle, scale: float) -> ColourRamp:
    ramp = ColourRamp(scale)
    ramp.add(style.ink, 1.6 * style.shadow * (1 - ramp.below(0)) * ramp.fade(0, 0.14))
    return ramp.add(style.sketch.pencil, HardEdge(0.75, 0, max(0.02 * scale, 1)))
