"""Tints over hexes: the players' haze, the GM's veil, and the mark on GM-only hexes."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.fog.surround import draw_over_hexes
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, as_image, as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.patches.fields import SOFT, HexFields, Texels
from hexdesk.render.patches.ramp import ColourRamp, HardEdge, ramp_cache
from hexdesk.render.style.map_style import MapStyle, Paint
from hexdesk.sight.level import Level

HATCH_OPACITY = 0.7
_STAR = np.exp(1j * np.pi / 4 * np.arange(9)) * np.resize([1, 0.36], 9)


def veil_paint(style: MapStyle, for_players: bool) -> tuple[Level, Paint]:
    """The level of knowledge that is veiled, and with what."""
    knowledge = style.knowledge
    return (Level.SEEN, knowledge.haze) if for_players else (Level.UNKNOWN, knowledge.veil)


def draw_knowledge(painter: QPainter, fields: HexFields, for_players: bool) -> None:
    """A haze over what the players have only seen, or the GM's veil over what they have not."""
    patch, scale = fields.patch, fields.window.scale
    style = patch.style
    level, veil = veil_paint(style, for_players)
    veiled = patch.on_map & (patch["level"] == level.value)
    clear = patch.on_map & ~veiled & (patch["sketch"] == 0)
    if clear.any():
        ramp = (_haze_ramp if for_players else _veil_ramp)(style, scale, fields.window.ratio)
        draw_over_hexes(painter, fields, veiled, clear, SOFT, ramp)
    elif veiled.any():
        painter.fillRect(0, 0, fields.window.width, fields.window.height, translucent(*veil))
    mapped = np.flatnonzero(patch.painted & (patch["level"] == Level.MAPPED.value))
    if mapped.size and scale >= 5:
        # A compass star, in a corner that no sextant's site stands in.
        corner = np.exp(1j * patch.layout.angle(2.5 if patch.layout.flat else 3.5))
        at = (patch.centres(mapped) + 0.64 * corner)[:, None] * scale - fields.window.corner
        radius = max(0.24 * scale, 3.0)
        painter.fillPath(as_path(at + _STAR * (radius * 1.3 + 2)), translucent(style.halo, 0.9))
        painter.fillPath(as_path(at + _STAR * radius), QColor(style.ink))


# In these ramps the covered hexes lie at negative distances. CRISP measures distances only up to
# about a quarter of a unit and SOFT up to half of one, so nothing may depend on greater ones.


@ramp_cache
def _haze_ramp(style: MapStyle, scale: float, ratio: float) -> ColourRamp:
    ramp = ColourRamp(scale)
    ramp.add_paint(style.knowledge.haze, ramp.fade(-0.14, 0.14))
    width = min(max(0.05 * scale, ratio), 3 * ratio)
    return ramp.add(style.ink, HardEdge(style.knowledge.haze_line, 0, width))


@ramp_cache
def _veil_ramp(style: MapStyle, scale: float, ratio: float) -> ColourRamp:
    """A faint tint that leaves the map readable, with a strong line along its edge."""
    ramp, veil, frontier = ColourRamp(scale), style.knowledge.veil, style.knowledge.frontier
    width = min(max(0.04 * scale, 1.2 * ratio), 2.2 * ratio)
    ramp.add(veil.colour, HardEdge(veil.opacity, 0))
    ramp.add_paint(frontier, 0.3 * ramp.below(0) * ramp.fade(0.05, -0.4))
    ramp.add(style.halo, HardEdge(0.7, min(width / scale, 0.2), width))
    return ramp.add(frontier.colour, HardEdge(frontier.opacity, 0, width))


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
