"""The mark on GM-only hexes: a tint with an outline, hatched in styles that have no colour."""

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, as_image
from hexdesk.render.patches.fields import HexFields, Texels
from hexdesk.render.patches.ramp import ColourRamp, HardEdge, ramp_cache
from hexdesk.render.style.map_style import MapStyle

HATCH_OPACITY = 0.7


def draw_gm_only(painter: QPainter, fields: HexFields, distance: Texels) -> None:
    window, style = fields.window, fields.patch.style
    steps = fields.steps(distance)
    pixels = gm_only_ramp(style, window.scale, window.ratio, False).pixels(steps)
    if style.secrets.shaped:
        thickness, spacing = secret_hatching(window)
        diagonal = np.add.outer(np.arange(window.height) + window.top, np.arange(window.width))
        hatch = (diagonal + window.left) % spacing < thickness
        pixels[hatch] = gm_only_ramp(style, window.scale, window.ratio, True).pixels(steps[hatch])
    painter.drawImage(0, 0, as_image(pixels, CLEAR))


def secret_hatching(window: Window) -> tuple[int, int]:
    """The thickness and spacing of the diagonal hatching, along a row of pixels."""
    thickness = max(round(window.ratio), 1)
    return thickness, max(round(min(0.33 * window.zoom, 14)), 5) * thickness


@ramp_cache
def gm_only_ramp(style: MapStyle, scale: float, ratio: float, hatched: bool) -> ColourRamp:
    ramp, secrets = ColourRamp(scale), style.secrets
    opacity = HATCH_OPACITY if hatched else secrets.wash * (1 + 1.25 * ramp.fade(0, -0.16))
    ramp.add(secrets.ink, ramp.below(0) * opacity)
    return ramp.add(secrets.ink, HardEdge(0.9, 0, min(max(0.04 * scale, 1), 3 * ratio)))
