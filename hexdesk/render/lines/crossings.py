"""Bridges and fords, where a road or trail crosses a river or canyon."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid.hexes import Bools, Floats
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.lines.curves import Curves, discs, evenly, ribbons
from hexdesk.render.style.map_style import MapStyle

CROSSING_ZOOM = 14

_SHARES = evenly(9)
_FLATTEST = 0.6  # the sine of the smallest angle that a span is lengthened for
_ALONG = np.array([-1.25, -1, -0.55, 0, 0.55, 1, 1.25])  # a bridge's outline, in half spans
_SPLAY = np.array([1.75, 1.05, 1, 1, 1, 1.05, 1.75])  # its parapets turn out at both ends
_STONES = np.array([-1, 0.18j, 1])


class Crossings(NamedTuple):
    """Where one way crosses another, in the window's pixels."""

    at: Points
    heading: Points  # of the upper way, one pixel long
    span: Floats  # from there to either bank


def crossings_of(upper: Curves, lower: Curves, halves: Floats, left_out: Bools) -> Crossings | None:
    """At most one for each upper curve. `halves` has the half width of each lower one."""
    shared = (upper.cells[:, None] == lower.cells) & ~left_out.take(upper.cells)[:, None]
    over, under = shared.nonzero()
    if not over.size:
        return None
    # [pair, piece of the upper curve, piece of the lower]
    road, river = upper.points(_SHARES)[over, :, None], lower.points(_SHARES)[under, None]
    step, flow, apart = np.diff(road, axis=1), np.diff(river), river[..., :-1] - road[:, :-1]
    turn = (step.conj() * flow).imag
    turn[turn == 0] = 1e-12
    along, across = (apart.conj() * flow).imag / turn, (apart.conj() * step).imag / turn
    met = np.nonzero((np.abs(along - 0.5) <= 0.5) & (np.abs(across - 0.5) <= 0.5))
    if not met[0].size:
        return None
    pair, piece, other = (part[np.unique(over[met[0]], return_index=True)[1]] for part in met)
    step, flow = step[pair, piece, 0], flow[pair, 0, other]
    sine = np.abs(turn[pair, piece, other] / step / flow)
    at = road[pair, piece, 0] + along[pair, piece, other] * step
    return Crossings(at, step / np.abs(step), halves[under[pair]] / np.maximum(sine, _FLATTEST))


def draw_bridges(
    painter: QPainter, crossings: Crossings, window: Window, style: MapStyle, line: str
) -> None:
    at, heading, span = crossings.at[:, None], crossings.heading[:, None], crossings.span[:, None]
    half, wall = max(0.085 * window.scale, 1.9 * window.ratio), max(0.021 * window.scale, 0.6)
    middles = at + heading * _ALONG * (span + max(0.09 * window.scale, 2.2 * window.ratio))
    aside = 1j * heading * half * _SPLAY
    deck = ribbons(middles[:, 1:-1], aside[:, 1:-1])
    if style.shadow:
        shade = translucent(style.ink, 2.2 * style.shadow)
        painter.fillPath(as_path(deck + half * (0.45 + 0.7j)), shade)
    painter.fillPath(as_path(deck), QColor(style.halo))
    parapets = (ribbons(middles + side * aside, aside * wall / half) for side in (1, -1))
    painter.fillPath(as_path(*parapets), QColor(line))


def draw_fords(
    painter: QPainter, crossings: Crossings, window: Window, style: MapStyle, line: str
) -> None:
    """Stepping stones, on a patch of shallows."""
    at, heading, span = crossings.at[:, None], crossings.heading[:, None], crossings.span[:, None]
    radius, rim = max(0.03 * window.scale, 1.1 * window.ratio), max(0.013 * window.scale, 0.6)
    reach = np.maximum(span, 2.2 * radius + rim)
    ring = discs(np.zeros(1, np.complex128), 1)
    shallows = at + heading * (ring.real * (reach + radius) + 3.2j * radius * ring.imag)
    painter.fillPath(as_path(shallows), translucent(style.halo, 0.7))
    stones = (at + heading * _STONES * reach).ravel()
    painter.fillPath(as_path(discs(stones, radius + rim)), QColor(line))
    painter.fillPath(as_path(discs(stones, radius)), QColor(style.halo))
