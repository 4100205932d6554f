"""What covers the ground: fog, blank paper, the desk, and signs of what the party knows."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid.hexes import Bools
from hexdesk.render.canvas import as_path, painting
from hexdesk.render.fields import CRISP, SOFT, Fields, Ramp, ramp_cache
from hexdesk.render.gridlines import draw_grid
from hexdesk.render.palette import FOG, GM_ONLY, HALO, INK, PAPER, translucent
from hexdesk.render.patch import Cover
from hexdesk.render.scene import Scene
from hexdesk.sight.level import Level

# Colour and opacity.
HAZE = ("#dde1e6", 0.38)
GM_VEIL = ("#474b60", 0.25)
FOG_LATTICE = ("#aab4d0", 0.07)

_STAR = np.exp(1j * np.pi / 4 * np.arange(9)) * np.resize([1, 0.36], 9)


def draw_knowledge(painter: QPainter, fields: Fields, for_players: bool) -> None:
    """A haze over what the players have only seen, or the GM's veil over what they have not."""
    patch, scale = fields.patch, fields.window.scale
    level, veil = (Level.SEEN, HAZE) if for_players else (Level.UNKNOWN, GM_VEIL)
    veiled = patch.painted & (patch["level"] == level.value)
    clear = patch.painted & ~veiled
    if clear.any():
        _cover(painter, fields, veiled, clear, SOFT, _veil_ramp(scale, veil, for_players))
    elif veiled.any():
        painter.fillRect(0, 0, fields.window.width, fields.window.height, translucent(*veil))
    mapped = np.flatnonzero(patch.painted & (patch["level"] == Level.MAPPED.value))
    if mapped.size and scale >= 5:
        # A compass star, in a corner that no sextant's site stands in.
        corner = np.exp(1j * patch.layout.angle(2.5 if patch.layout.flat else 3.5))
        at = (patch.centres(mapped) + 0.68 * corner)[:, None] * scale - fields.window.corner
        radius = max(0.15 * scale, 3.0)
        painter.fillPath(as_path(at + _STAR * (radius * 1.3 + 2)), translucent(HALO, 0.9))
        painter.fillPath(as_path(at + _STAR * radius), QColor(INK))


def draw_gm_only(painter: QPainter, fields: Fields) -> None:
    secret = fields.patch["gm_only"] != 0
    if secret.any():
        window = fields.window
        _cover(painter, fields, secret, ~secret, CRISP, _gm_only_ramp(window.scale, window.ratio))


def draw_paper(painter: QPainter, fields: Fields) -> None:
    patch = fields.patch
    blank = patch["cover"] == Cover.BLANK.value
    _cover(painter, fields, blank, patch.painted, CRISP, _paper_ramp(fields.window.scale))


def draw_outside(painter: QPainter, fields: Fields, scene: Scene) -> None:
    outside, scale = fields.patch["cover"] == Cover.OUTSIDE.value, fields.window.scale
    if not scene.for_players:
        _cover(painter, fields, outside, ~outside, CRISP, _desk_ramp(scale, scene.desk))
    elif outside.any():
        fog = _fog_ramp(scale).image(fields.steps(fields.distance(~outside, outside, SOFT)))
        with painting(fog) as on_fog:
            on_fog.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            draw_grid(on_fog, fields.patch.layout, fields.window, *FOG_LATTICE)
        painter.drawImage(0, 0, fog)


def _cover(
    painter: QPainter, fields: Fields, inside: Bools, outside: Bools, spread: float, ramp: Ramp
) -> None:
    if inside.any():
        distance = fields.distance(outside, inside, spread)
        if ramp.shows_beyond(distance.min()):
            painter.drawImage(0, 0, ramp.image(fields.steps(distance)))


# In these ramps the covered hexes lie at negative distances. CRISP measures distances only up to
# about a quarter of a unit and SOFT up to half of one, so nothing may depend on greater ones.


@ramp_cache
def _veil_ramp(scale: float, veil: tuple[str, float], soft: bool) -> Ramp:
    ramp = Ramp(scale)
    blur = 0.14 if soft else 0.06
    return ramp.coat(veil[0], veil[1] * ramp.fade(-blur, blur))


@ramp_cache
def _gm_only_ramp(scale: float, ratio: float) -> Ramp:
    ramp = Ramp(scale)
    ramp.coat(GM_ONLY, ramp.below(0) * (0.2 + 0.25 * ramp.fade(0, -0.16)))
    return ramp.coat(GM_ONLY, 0.9 * ramp.line(0, min(max(0.04 * scale, 1), 3 * ratio)))


@ramp_cache
def _paper_ramp(scale: float) -> Ramp:
    ramp = Ramp(scale)
    return ramp.coat(PAPER, ramp.below(0))


@ramp_cache
def _desk_ramp(scale: float, desk: str) -> Ramp:
    ramp = Ramp(scale)
    ramp.coat(desk, ramp.below(0))
    ramp.coat("#000000", 0.16 * ramp.below(0) * ramp.fade(0.04, -0.17))
    return ramp.coat(INK, min(scale / 30, 0.6) * ramp.line(0, max(0.02 * scale, 1)))


@ramp_cache
def _fog_ramp(scale: float) -> Ramp:
    ramp = Ramp(scale)
    # Opaque a little way into known ground, so that the rounded corners stay out of the fog.
    return ramp.coat(FOG, 0.42 * ramp.fade(0.0, 0.5)).coat(FOG, ramp.fade(0.035, 0.19))
