"""Rivers, canyons, roads, trails, borders and the GM's own kinds, as filled ribbons."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import cast

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Floats
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, painting
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.ground.coast import Shore
from hexdesk.render.lines.crossings import CROSSING_ZOOM, crossings_of, draw_bridges, draw_fords
from hexdesk.render.lines.curves import (
    HUB,
    Curves,
    CurveStyle,
    Junctions,
    curves_of,
    discs,
    evenly,
    ribbons,
)
from hexdesk.render.lines.own_kinds import draw_own_kind
from hexdesk.render.lines.river_flow import FULL_FLOW
from hexdesk.render.lines.way_painter import WayPainter
from hexdesk.render.patches.patch import Patch
from hexdesk.render.patches.ramp import ColourRamp, ramp_cache
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind

_RIVER_STYLE = CurveStyle(1, wander=0.14, meander=0.065, merges=True)
_CURVE_STYLES = {
    PathKind.CANYON: _RIVER_STYLE,  # the same course, so that a river keeps to its canyon
    PathKind.RIVER: _RIVER_STYLE,
    PathKind.BORDER: CurveStyle(2, wander=0.06, meander=0.0),
    PathKind.TRAIL: CurveStyle(3, wander=0.12, meander=0.035, lane=-0.33),
    PathKind.ROAD: CurveStyle(3, wander=0.08, meander=0.0, lane=0.33),
}
_OWN_STYLE = CurveStyle(4, wander=0.03, meander=0.0, lane=-0.3)
# Where these share a hex, each joins the first of them.
_JOINING = [Way(kind, gm) for gm in (False, True) for kind in (PathKind.ROAD, PathKind.TRAIL)]
_FROM_THE_BOTTOM = [Way(kind, gm_only) for kind in _CURVE_STYLES for gm_only in (True, False)]
_GAPS = [Way(kind, gm) for kind in (PathKind.CANYON, PathKind.RIVER) for gm in (False, True)]
_CANYON_WIDTH = 0.23  # from its middle to a rim, in map units
_DIAMOND = np.array([1, 1j, -1, -1j])


def draw_ways(painter: QPainter, patch: Patch, window: Window, shore: Shore) -> None:
    present = [way for way in _FROM_THE_BOTTOM if way in patch.planes]
    present += sorted(way for way in patch.planes if isinstance(way, Way) and way.own)
    if not present:
        return
    traced = _traced(patch, window, present, shore)
    for way in present:
        if curves := traced[way]:
            pen = WayPainter(painter, patch.style, window, curves, way.gm_only)
            if way.own:
                draw_own_kind(pen, way.own)
            elif way.kind is PathKind.RIVER:
                _draw_river(pen, patch, shore)
            else:
                _PAINTERS[way.kind](pen)
            if way.gm_only and patch.style.secrets.shaped:
                _draw_diamonds(pen)
    if window.zoom >= CROSSING_ZOOM:
        _draw_crossings(painter, patch, window, traced)


def _draw_crossings(
    painter: QPainter, patch: Patch, window: Window, traced: dict[Way, Curves | None]
) -> None:
    """A road has a bridge, and so has a trail over a canyon. A trail fords a river."""
    ways = {way: curves for way, curves in traced.items() if curves}
    widths = cache(lambda river: _river_widths(patch, ways[river]).max(axis=1))
    for gap, way in product(_GAPS, _JOINING):
        if not (gap in ways and way in ways and patch[gap].take(ways[way].cells).any()):
            continue
        if gap.kind is PathKind.RIVER:
            halves = widths(gap) * patch.style.ways.river_width
            # Where it runs in a canyon, the canyon's bridge spans both.
            left_out = patch.water | (patch[_GAPS[0]] | patch[_GAPS[1]] != 0)
        else:
            halves, left_out = np.full(len(ways[gap].cells), _CANYON_WIDTH), patch.water
        if found := crossings_of(ways[way], ways[gap], halves * window.scale, left_out):
            style = patch.style
            line = style.secrets.ink if way.gm_only else style.ink
            if (way.kind, gap.kind) == (PathKind.TRAIL, PathKind.RIVER):
                draw_fords(painter, found, window, style, line)
            else:
                draw_bridges(painter, found, window, style, line)


def _traced(
    patch: Patch, window: Window, ways: list[Way], shore: Shore
) -> dict[Way, Curves | None]:
    rivers = patch[Way(PathKind.RIVER)] | patch[Way(PathKind.RIVER, gm_only=True)]
    joining = [way for way in _JOINING if way in ways]
    junctions = Junctions(patch) if len(joining) > 1 else None
    traced = {}
    for way in joining:
        curves = curves_of(patch, window, patch[way], _CURVE_STYLES[way.kind], rivers, junctions)
        if curves and junctions:
            junctions.add(curves, patch[way])
        traced[way] = curves
    taken = rivers  # the edges at which one of the GM's own kinds must keep to the side
    for way in ways:
        if way.own:
            traced[way] = curves_of(patch, window, patch[way], _OWN_STYLE, taken)
        taken = taken | patch[way]
    for way in set(ways) - set(traced):
        on_land_only = way.kind is PathKind.RIVER and shore is None
        masks = patch[way] * ~patch.water if on_land_only else patch[way]
        traced[way] = curves_of(patch, window, masks, _CURVE_STYLES[way.kind], rivers)
    return traced


def _draw_road(pen: WayPainter) -> None:
    if pen.window.scale < 16:
        pen.band(pen.ink(pen.colours.road_edge), pen.pixels(0.055, 0.6))
    else:
        half = pen.pixels(0.036, 0.8)
        pen.band(pen.ink(pen.colours.road_edge), half + pen.pixels(0.018, 0.85))
        pen.band(pen.filling(pen.colours.road), half)


def _draw_trail(pen: WayPainter) -> None:
    half = pen.pixels(0.021, 0.7)
    if pen.window.scale >= 16:
        bed = pen.colours.trail_bed or pen.colours.road
        pen.band(translucent(bed, 0.6), half + pen.pixels(0.026, 0.8))
    pen.dashes(pen.ink(pen.colours.trail), half, 7 if pen.window.zoom >= 20 else 3, (0.2, 0.8))


def _draw_border(pen: WayPainter) -> None:
    pen.band(pen.ink(pen.colours.border, pen.colours.border_band), pen.pixels(0.12, 2))
    half = pen.pixels(0.022, 0.7)
    pen.dashes(pen.ink(pen.colours.border), half, 3, (0.05, 0.6), (0.77, 0.88))


def _draw_diamonds(pen: WayPainter) -> None:
    at, radius = pen.curves.points((0.5,)), pen.pixels(0.13, 3.5)
    rim = pen.pixels(0.03, 1.2)
    for colour, reach in ((pen.style.halo, radius + rim), (pen.style.secrets.ink, radius)):
        pen.fill(QColor(colour), at + _DIAMOND * reach)


def _draw_canyon(pen: WayPainter) -> None:
    """A dark chasm between ragged, hatched rims. It closes to a point where it ends."""
    scale = pen.window.scale
    shares = np.array(evenly(15))
    points, aside = pen.curves.at(evenly(15))
    rand = fractions(hash_hexes(*np.indices(points.shape[1:] * 2, np.int64)[:, 0]))[:2, None]
    closing = np.where(pen.at_hub[:, None], np.sqrt(1.001 - shares**2), 1)
    rough = np.sin(np.pi * shares) ** 0.3 * (rand - 0.5) * 0.08
    left, right = (aside * closing * (_CANYON_WIDTH + side) * scale for side in rough)

    def chasm(share: float, rim: float = 0) -> Points:
        rims = points + left * share + aside * rim, points - right * share - aside * rim
        return np.hstack([rims[0], rims[1][:, ::-1]])

    pen.fill(pen.ink(pen.colours.rock), chasm(1, pen.pixels(0.02, 0.8)))
    pen.fill(QColor(pen.colours.canyon), chasm(1))
    along = aside * 0.022j * scale * closing
    teeth = [
        np.stack([rim + along * turn, rim - along * turn, points + side * 0.35], axis=-1)[:, 1::2]
        for side, turn in ((left, 1), (-right, -1))
        for rim in [points + side]
    ]
    pen.fill(pen.ink(pen.colours.rock, 0.8), *(part.reshape(-1, 3) for part in teeth))
    pen.fill(QColor(pen.colours.chasm), chasm(0.45))


def _draw_river(pen: WayPainter, patch: Patch, shore: Shore) -> None:
    """Draw a river, and then restore any open water that it has run over."""
    mouths = QRect() if shore is None else _around_mouths(pen, patch)
    if shore is None or mouths.isEmpty():
        _fill_river(pen, patch)
        return
    if isinstance(shore, QPainterPath):
        pen.painter.save()
        pen.painter.setClipPath(shore, Qt.ClipOperation.IntersectClip)
        _fill_river(pen, patch)
        pen.painter.restore()
        return
    sea = cast(QImage, pen.painter.device()).copy(mouths)
    _fill_river(pen, patch)
    left, top, right, bottom = mouths.left(), mouths.top(), mouths.right(), mouths.bottom()
    mask = _sea_ramp(pen.window.scale).image(shore[top : bottom + 1, left : right + 1])
    with painting(mask) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.drawImage(0, 0, sea)
    pen.painter.drawImage(left, top, mask)


def _around_mouths(pen: WayPainter, patch: Patch) -> QRect:
    """The part of the window where a river is in or beside water."""
    cells, window = pen.curves.cells, pen.window
    wet = patch.water.take(cells) | patch.water.take(patch.neighbours(cells)).any(axis=1)
    if not wet.any():
        return QRect()
    at = patch.centres(cells[wet])
    box = Box(at.real.min(), at.imag.min(), at.real.max(), at.imag.max())
    return window.pixels(box, 1.2).translated(-window.left, -window.top)


def _fill_river(pen: WayPainter, patch: Patch) -> None:
    at_ends = _river_widths(patch, pen.curves) * pen.window.scale * pen.colours.river_width
    at_ends = np.maximum(at_ends, 0.25 * pen.window.ratio)
    # Eased, so that the banks are parallel where two hexes' pieces meet.
    shares, first, last = np.array(pen.shares), at_ends[:, :1], at_ends[:, 1:]
    half = first + (last - first) * (shares**2 * (3 - 2 * shares))
    points, aside = pen.curves.at(pen.shares)
    fills = [(pen.ink(pen.colours.bank), pen.pixels(0.017, 0.6))]
    if pen.window.scale >= 12:
        fills.append((pen.filling(pen.colours.river), 0))
    else:
        fills = [(pen.ink(pen.colours.stream), 0.3)]
    for colour, bank in fills:
        springs = discs(pen.hubs, at_ends[pen.at_hub, 1] + bank)
        pen.fill(colour, ribbons(points, aside * (half + bank)), springs)


def _river_widths(patch: Patch, curves: Curves) -> Floats:
    """Half widths at both ends of each curve. An edge has the flow of its upstream hex."""
    cells = curves.cells[:, None]
    around = np.concatenate([patch.neighbours(curves.cells), cells], axis=1)
    beyond = around[np.arange(len(cells))[:, None], curves.ends]
    own, other = patch["flow"].take(cells), patch["flow"].take(beyond)
    flow = np.minimum(own, np.where(other == 0, FULL_FLOW, other))
    widths: Floats = 0.008 + 0.07 * (flow / FULL_FLOW) ** 0.7
    # Only a hex's largest stream widens to the trunk's width; tributaries stay narrow.
    largest = np.zeros(patch["flow"].size)
    np.maximum.at(largest, curves.cells, widths[:, 0])
    tributary = widths[:, 0] < largest[curves.cells]
    widths[tributary, 1] = np.minimum(widths[tributary, 1], 1.2 * widths[tributary, 0])
    widths[patch.water.take(cells) != patch.water.take(beyond)] *= 1.35  # a mouth flares
    widths[(curves.ends == HUB) & ~patch.water.take(cells)] = 0.001
    return widths


@ramp_cache
def _sea_ramp(scale: float) -> ColourRamp:
    ramp = ColourRamp(scale)
    return ramp.add("#ffffff", 1 - ramp.fade(-0.012, -0.04 - 1.5 / scale))


_PAINTERS: dict[PathKind, Callable[[WayPainter], None]] = {
    PathKind.ROAD: _draw_road,
    PathKind.TRAIL: _draw_trail,
    PathKind.BORDER: _draw_border,
    PathKind.CANYON: _draw_canyon,
}
