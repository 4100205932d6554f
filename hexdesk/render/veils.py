"""What covers the ground: fog, blank paper, the desk, and signs of what the party knows."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid.hexes import Bools
from hexdesk.render.canvas import CLEAR, as_image, as_path
from hexdesk.render.fields import CRISP, SOFT, Drawing, Edge, Field, Fields, Ramp, ramp_cache
from hexdesk.render.palette import translucent
from hexdesk.render.patch import Cover
from hexdesk.render.scene import Scene
from hexdesk.render.styles import MapStyle, Paint
from hexdesk.render.window import Window
from hexdesk.sight.level import Level

HATCH_OPACITY = 0.7
_STAR = np.exp(1j * np.pi / 4 * np.arange(9)) * np.resize([1, 0.36], 9)


def veil_of(style: MapStyle, for_players: bool) -> tuple[Level, Paint]:
    """The level of knowledge that is veiled, and with what."""
    knowledge = style.knowledge
    return (Level.SEEN, knowledge.haze) if for_players else (Level.UNKNOWN, knowledge.veil)


def draw_knowledge(painter: QPainter, fields: Fields, for_players: bool) -> None:
    """A haze over what the players have only seen, or the GM's veil over what they have not."""
    patch, scale = fields.patch, fields.window.scale
    style = patch.style
    level, veil = veil_of(style, for_players)
    veiled = patch.on_map & (patch["level"] == level.value)
    clear = patch.on_map & ~veiled
    if clear.any():
        ramp = (_haze_ramp if for_players else _veil_ramp)(style, scale, fields.window.ratio)
        _cover(painter, fields, veiled, clear, SOFT, ramp)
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


def draw_gm_only(painter: QPainter, fields: Fields, distance: Field) -> None:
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
    """The thickness and spacing of its diagonals, along a row of pixels."""
    thickness = max(round(window.ratio), 1)
    return thickness, max(round(min(0.33 * window.zoom, 14)), 5) * thickness


def draw_paper(painter: QPainter, fields: Fields) -> None:
    patch = fields.patch
    blank = patch["cover"] == Cover.BLANK.value
    ramp = _paper_ramp(patch.style, fields.window.scale)
    _cover(painter, fields, blank, patch.painted, CRISP, ramp)


def draw_outside(
    painter: QPainter,
    fields: Fields,
    scene: Scene,
    overhang: Drawing | None,
    lattice: Drawing | None,
) -> None:
    """`overhang` draws what stands out over the desk. Only `lattice` shows on the fog."""
    patch, window = fields.patch, fields.window
    outside = ~patch.on_map
    if not scene.for_players:
        ramp = _desk_ramp(patch.style, window.scale, scene.backdrop)
        _cover(painter, fields, outside, ~outside, CRISP, ramp, overhang)
    elif outside.any():
        distance = fields.distance(~outside, outside, SOFT)
        fields.lay(painter, _fog_ramp(patch.style, window.scale), distance, lattice)


def _cover(
    painter: QPainter,
    fields: Fields,
    inside: Bools,
    outside: Bools,
    spread: float,
    ramp: Ramp,
    atop: Drawing | None = None,
) -> None:
    if inside.any():
        distance = fields.distance(outside, inside, spread)
        if ramp.shows_beyond(distance.min()):
            fields.lay(painter, ramp, distance, atop)


# In these ramps the covered hexes lie at negative distances. CRISP measures distances only up to
# about a quarter of a unit and SOFT up to half of one, so nothing may depend on greater ones.


@ramp_cache
def _haze_ramp(style: MapStyle, scale: float, ratio: float) -> Ramp:
    ramp = Ramp(scale)
    ramp.paint(style.knowledge.haze, ramp.fade(-0.14, 0.14))
    width = min(max(0.05 * scale, ratio), 3 * ratio)
    return ramp.coat(style.ink, Edge(style.knowledge.haze_line, 0, width))


@ramp_cache
def _veil_ramp(style: MapStyle, scale: float, ratio: float) -> Ramp:
    """The edge does the telling, so that the veil itself can be faint."""
    ramp, veil, frontier = Ramp(scale), style.knowledge.veil, style.knowledge.frontier
    width = min(max(0.04 * scale, 1.2 * ratio), 2.2 * ratio)
    ramp.coat(veil.colour, Edge(veil.opacity, 0))
    ramp.paint(frontier, 0.3 * ramp.below(0) * ramp.fade(0.05, -0.4))
    ramp.coat(style.halo, Edge(0.7, min(width / scale, 0.2), width))
    return ramp.coat(frontier.colour, Edge(frontier.opacity, 0, width))


@ramp_cache
def gm_only_ramp(style: MapStyle, scale: float, ratio: float, hatched: bool) -> Ramp:
    ramp, secrets = Ramp(scale), style.secrets
    opacity = HATCH_OPACITY if hatched else secrets.wash * (1 + 1.25 * ramp.fade(0, -0.16))
    ramp.coat(secrets.ink, ramp.below(0) * opacity)
    return ramp.coat(secrets.ink, Edge(0.9, 0, min(max(0.04 * scale, 1), 3 * ratio)))


@ramp_cache
def _paper_ramp(style: MapStyle, scale: float) -> Ramp:
    ramp = Ramp(scale)
    return ramp.coat(style.paper, Edge(1, 0))


@ramp_cache
def _desk_ramp(style: MapStyle, scale: float, desk: str) -> Ramp:
    ramp = Ramp(scale)
    ramp.coat(desk, Edge(1, 0))
    ramp.coat("#000000", style.shadow * ramp.below(0) * ramp.fade(0.04, -0.17))
    rim = min(scale / 20, 1) * style.grid.rim
    return ramp.coat(style.ink, Edge(rim, 0, max(0.02 * scale, 1)))


@ramp_cache
def _fog_ramp(style: MapStyle, scale: float) -> Ramp:
    ramp, knowledge = Ramp(scale), style.knowledge
    ramp.paint(knowledge.fog_rim, ramp.fade(0.0, 0.5))
    # Opaque a little way into known ground, so that the rounded corners stay out of the fog.
    if not knowledge.fog_line:
        return ramp.coat(knowledge.fog, ramp.fade(0.035, 0.19))
    width = max(0.03 * scale, 1)
    edge = min(0.07 + width / scale, 0.35)
    ramp.coat(knowledge.fog, Edge(1, edge))
    return ramp.coat(style.ink, Edge(knowledge.fog_line, edge, width))
