"""What lies where there is no ground: blank paper, the desk, and the players' fog."""

from PySide6.QtGui import QPainter

from hexdesk.grid.hexes import Bools
from hexdesk.render.patches.fields import CRISP, SOFT, Drawing, HexFields
from hexdesk.render.patches.patch import Surface
from hexdesk.render.patches.ramp import ColourRamp, HardEdge, ramp_cache
from hexdesk.render.scene import Scene
from hexdesk.render.style.map_style import MapStyle


def draw_paper(painter: QPainter, fields: HexFields) -> None:
    patch = fields.patch
    blank = patch["surface"] == Surface.BLANK.value
    ramp = _paper_ramp(patch.style, fields.window.scale)
    draw_over_hexes(painter, fields, blank, patch.painted, CRISP, ramp)


def draw_outside(
    painter: QPainter,
    fields: HexFields,
    scene: Scene,
    overhang: Drawing | None,
    fog_grid: Drawing | None,
) -> None:
    """Draw the GM's desk with `overhang` on it, or the players' fog with `fog_grid` on it."""
    patch, window = fields.patch, fields.window
    outside = ~patch.on_map
    if not scene.for_players:
        ramp = _desk_ramp(patch.style, window.scale, scene.background)
        draw_over_hexes(painter, fields, outside, ~outside, CRISP, ramp, overhang)
    elif outside.any():
        distance = fields.distance(~outside, outside, SOFT)
        fields.draw_ramp(painter, _fog_ramp(patch.style, window.scale), distance, fog_grid)


def draw_over_hexes(
    painter: QPainter,
    fields: HexFields,
    inside: Bools,
    outside: Bools,
    spread: float,
    ramp: ColourRamp,
    atop: Drawing | None = None,
) -> None:
    if inside.any():
        distance = fields.distance(outside, inside, spread)
        if ramp.shows_beyond(distance.min()):
            fields.draw_ramp(painter, ramp, distance, atop)


@ramp_cache
def _paper_ramp(style: MapStyle, scale: float) -> ColourRamp:
    ramp = ColourRamp(scale)
    return ramp.add(style.paper, HardEdge(1, 0))


@ramp_cache
def _desk_ramp(style: MapStyle, scale: float, desk: str) -> ColourRamp:
    ramp = ColourRamp(scale)
    ramp.add(desk, HardEdge(1, 0))
    ramp.add("#000000", style.shadow * ramp.below(0) * ramp.fade(0.04, -0.17))
    rim = min(scale / 20, 1) * style.grid.rim
    return ramp.add(style.ink, HardEdge(rim, 0, max(0.02 * scale, 1)))


@ramp_cache
def _fog_ramp(style: MapStyle, scale: float) -> ColourRamp:
    ramp, knowledge = ColourRamp(scale), style.knowledge
    ramp.add_paint(knowledge.fog_rim, ramp.fade(0.0, 0.5))
    # Opaque a little way into known ground, so that the rounded corners stay out of the fog.
    if not knowledge.fog_line:
        return ramp.add(knowledge.fog, ramp.fade(0.035, 0.19))
    width = max(0.03 * scale, 1)
    edge = min(0.07 + width / scale, 0.35)
    ramp.add(knowledge.fog, HardEdge(1, edge))
    return ramp.add(style.ink, HardEdge(knowledge.fog_line, edge, width))
