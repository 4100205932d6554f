"""Lines along hex edges: borders, and the dotted outlines of regions."""

import numpy as np
from PySide6.QtGui import QPainter, QPen

from hexdesk.grid.hexes import Floats, Ints
from hexdesk.render.geometry.hexagons import EDGE_BITS, corners
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.lines.curves import discs, ribbons
from hexdesk.render.patches.patch import Patch, Plane

SECRET_REGION = 1  # the bit of the "region_code" plane that marks a GM-only region
# Logical pixels per map unit from which each thing is drawn; further out, lines are plain.
_BAND_ZOOM, _DOT_ZOOM, _DASH_ZOOM = 3.6, 15, 24
_DASHES = np.array([(0, 0.3), (0.7, 1)])  # as shares of an edge, so each bends round a corner
_DOTS = (np.arange(5) + 0.5) / 5


def draw_borders(painter: QPainter, patch: Patch, window: Window) -> None:
    """A dash at every corner and a dot on every edge, on a band of the same colour."""
    style, ends = patch.style, _border_edges(patch, window)
    colour = translucent(style.ways.border, 1)
    if not len(ends):
        return
    if window.zoom < _BAND_ZOOM:
        painter.strokePath(as_path(ends), QPen(colour, 0))
        return
    half = max(0.03 * window.scale, 0.75 * window.ratio)
    band = max(0.115 * window.scale, 2.4 * half)
    if style.ways.border_band:
        _fill(painter, ends, band, style.ways.border, style.ways.border_band * 1.2)
    if window.zoom < _DASH_ZOOM:
        _fill(painter, ends, half * (1 if style.ways.border_band else 1.4), style.ways.border, 1)
        return
    # Clears away the grid line, which would join the dashes up.
    rim = 0.5 if style.ways.border_band else 1
    _fill(painter, ends, half * (1.3 + rim), style.halo, rim)
    _fill(painter, _along(ends, _DASHES.ravel()).reshape(-1, 2), half, style.ways.border, 1)
    painter.fillPath(as_path(discs(ends.mean(axis=1), 1.35 * half)), colour)


def draw_region_borders(painter: QPainter, patch: Patch, window: Window) -> None:
    """Dotted lines between regions. There are none along a coast or the edge of the map."""
    code, style = patch["region_code"], patch.style
    if code.min() == code.max():
        return
    counted = patch.on_map & ~(patch.water & (code == 0))
    cells = _near(patch, window, counted)
    beyond = patch.neighbours(cells)[:, :3]
    own, other = code.take(cells)[:, None], code.take(beyond)
    owner, edge = np.nonzero((own != other) & counted.take(beyond))
    ends = _ends(patch, window, cells[owner], edge)
    secret = (own | other)[owner, edge] & SECRET_REGION != 0
    for lines, ink in ((ends[~secret], style.text.region), (ends[secret], style.secrets.ink)):
        if window.zoom < _DOT_ZOOM:
            painter.strokePath(as_path(lines), QPen(translucent(ink, 0.42), 1))
        else:
            radius = min(max(0.026 * window.zoom, 0.8), 2.2) * window.ratio
            dots = discs(_along(lines, _DOTS).ravel(), radius)
            painter.fillPath(as_path(dots), translucent(ink, style.grid.regions))


def _border_edges(patch: Patch, window: Window) -> Points:
    """The ends of each border's edge, once, though both of its hexes record it."""
    borders = patch["borders"]
    cells = _near(patch, window, borders)
    drawn = borders.take(cells)[:, None] & EDGE_BITS != 0
    drawn[:, 3:] &= borders.take(patch.neighbours(cells)[:, 3:]) & EDGE_BITS[:3] == 0
    owner, edge = np.nonzero(drawn)
    return _ends(patch, window, cells[owner], edge)


def _near(patch: Patch, window: Window, chosen: Plane) -> Ints:
    return patch.near(window, chosen, 1.15 * window.scale + 2 * window.ratio)[0]


def _ends(patch: Patch, window: Window, cells: Ints, edges: Ints) -> Points:
    """[edge, end]: the ends of some hexes' edges, in the window's pixels."""
    around = corners(patch.layout)[np.stack([edges - 1, edges], axis=1)]
    ends: Points = (patch.centres(cells)[:, None] + around) * window.scale - window.corner
    return ends


def _along(ends: Points, shares: Floats) -> Points:
    points: Points = ends[:, :1] + np.diff(ends) * shares
    return points


def _fill(painter: QPainter, ends: Points, half: float, colour: str, opacity: float) -> None:
    """Round-ended strokes as one shape, so that joints are no darker than the rest."""
    heading = np.diff(ends)
    strokes = ribbons(ends, 1j * heading / np.abs(heading) * half)
    joints = discs(np.unique(ends.round(3)), half)
    painter.fillPath(as_path(strokes, joints), translucent(colour, opacity))
