"""Rivers, canyons, roads, trails and borders, as filled ribbons."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid.hexes import Floats
from hexdesk.render import palette
from hexdesk.render.canvas import Points, as_path, clear_image, painting
from hexdesk.render.chance import fractions, scramble
from hexdesk.render.curves import HUB, Curves, Manner, curves_of, discs, ribbons
from hexdesk.render.fields import Ramp, ramp_cache
from hexdesk.render.flow import FULL_FLOW
from hexdesk.render.ground import Shore
from hexdesk.render.palette import GM_ONLY, HALO, translucent
from hexdesk.render.patch import Patch
from hexdesk.render.window import Window
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind

_WATERCOURSE = Manner(1, wander=0.14, meander=0.065, merges=True)
_MANNERS = {
    PathKind.CANYON: _WATERCOURSE,  # the same course, so that a river keeps to its canyon
    PathKind.RIVER: _WATERCOURSE,
    PathKind.BORDER: Manner(2, wander=0.06, meander=0.0),
    PathKind.TRAIL: Manner(3, wander=0.12, meander=0.035, lane=-0.33),
    PathKind.ROAD: Manner(3, wander=0.08, meander=0.0, lane=0.33),
}
_RIVER_BANK = "#4b7f98"


def draw_ways(painter: QPainter, patch: Patch, window: Window, shore: Shore) -> None:
    rivers = patch[Way(PathKind.RIVER)] | patch[Way(PathKind.RIVER, gm_only=True)]
    for kind, manner in _MANNERS.items():
        for way in (Way(kind, gm_only=True), Way(kind)):
            if way not in patch.planes:
                continue
            masks = patch[way]
            if kind is PathKind.RIVER and shore is None:
                masks = masks * ~patch.water
            curves = curves_of(patch, window, masks, manner, rivers)
            if curves is None:
                continue
            brush = _Brush(painter, window, curves, way.gm_only)
            if kind is PathKind.RIVER:
                _draw_river(brush, patch, shore)
            else:
                _PAINTERS[kind](brush)


class _Brush:
    def __init__(self, painter: QPainter, window: Window, curves: Curves, gm_only: bool) -> None:
        self.painter, self.window, self.curves, self.gm_only = painter, window, curves, gm_only
        self.shares = np.linspace(0, 1, int(1.9 * window.scale**0.55))
        self.at_hub = curves.ends[:, 1] == HUB
        self.hubs: Points = curves.controls[self.at_hub, 3]

    def pixels(self, units: float, least: float) -> float:
        """A width that follows the zoom, but not below `least` logical pixels."""
        return max(units * self.window.scale, least * min(self.window.ratio, self.window.scale / 7))

    def ink(self, colour: str, opacity: float = 1) -> QColor:
        return translucent(GM_ONLY if self.gm_only else colour, opacity)

    def fill(self, colour: QColor, *outlines: Points) -> None:
        self.painter.fillPath(as_path(*outlines), colour)

    def band(self, colour: QColor, half_width: float) -> None:
        self.fill(
            colour, self.curves.ribbons(self.shares, half_width), discs(self.hubs, half_width)
        )

    def dashes(self, colour: QColor, half_width: float, count: int, share: float) -> None:
        """About `count` to a hex, with half a gap at each edge so that the rhythm carries on."""
        lengths = np.abs(np.diff(self.curves.at(np.linspace(0, 1, 5))[0])).sum(axis=1)
        counts = np.maximum(np.rint(lengths / self.window.scale / 1.75 * count), 1).astype(int)
        outlines = []
        for each in np.unique(counts).tolist():
            shares = (np.arange(each)[:, None] + 0.5 + np.linspace(-0.5, 0.5, 3) * share) / each
            points, aside = (
                part[counts == each].reshape(-1, 3) for part in self.curves.at(shares.ravel())
            )
            outlines.append(ribbons(points, aside * half_width))
        self.fill(colour, *outlines)


def _draw_road(brush: _Brush) -> None:
    if brush.window.scale < 16:
        brush.band(brush.ink(palette.ROAD_EDGE), brush.pixels(0.055, 0.6))
    else:
        half = brush.pixels(0.036, 0.8)
        brush.band(brush.ink(palette.ROAD_EDGE), half + brush.pixels(0.018, 0.85))
        brush.band(QColor("#dcc8f0" if brush.gm_only else palette.ROAD), half)


def _draw_trail(brush: _Brush) -> None:
    half = brush.pixels(0.021, 0.7)
    if brush.window.scale >= 16:
        brush.band(translucent(palette.ROAD, 0.6), half + brush.pixels(0.026, 0.8))
    brush.dashes(brush.ink(palette.TRAIL), half, 7 if brush.window.zoom >= 20 else 3, 0.6)


def _draw_border(brush: _Brush) -> None:
    brush.band(brush.ink(palette.BORDER, 0.2), brush.pixels(0.12, 2))
    half = brush.pixels(0.022, 0.7)
    brush.dashes(brush.ink(palette.BORDER), half, 3, 0.62)


def _draw_canyon(brush: _Brush) -> None:
    """A dark gash between ragged, hatched rims. It closes to a point where it ends."""
    scale = brush.window.scale
    shares = np.linspace(0, 1, 15)
    points, aside = brush.curves.at(shares)
    luck = fractions(scramble(*np.indices(points.shape[1:] * 2, np.int64)[:, 0]))[:2, None]
    closing = np.where(brush.at_hub[:, None], np.sqrt(1.001 - shares**2), 1)
    rough = np.sin(np.pi * shares) ** 0.3 * (luck - 0.5) * 0.08
    left, right = (aside * closing * (0.23 + side) * scale for side in rough)

    def gash(share: float, rim: float = 0) -> Points:
        rims = points + left * share + aside * rim, points - right * share - aside * rim
        return np.hstack([rims[0], rims[1][:, ::-1]])

    brush.fill(brush.ink(palette.ROCK), gash(1, brush.pixels(0.02, 0.8)))
    brush.fill(QColor("#c9a67a"), gash(1))
    along = aside * 0.022j * scale * closing
    teeth = [
        np.stack([rim + along * turn, rim - along * turn, points + side * 0.35], axis=-1)[:, 1::2]
        for side, turn in ((left, 1), (-right, -1))
        for rim in [points + side]
    ]
    brush.fill(brush.ink(palette.ROCK, 0.8), *(part.reshape(-1, 3) for part in teeth))
    brush.fill(QColor("#6d523b"), gash(0.45))


def _draw_river(brush: _Brush, patch: Patch, shore: Shore) -> None:
    if shore is None:
        _pour(brush, patch)
        return
    # On a sheet of its own, which is then rubbed out wherever there is open water.
    window, below = brush.window, brush.painter
    sheet = clear_image(window.width, window.height)
    with painting(sheet) as brush.painter:
        _pour(brush, patch)
        brush.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        brush.painter.drawImage(0, 0, _mouth_ramp(window.scale).image(shore))
    below.drawImage(0, 0, sheet)


def _pour(brush: _Brush, patch: Patch) -> None:
    at_ends = _river_widths(patch, brush.curves) * brush.window.scale
    at_ends = np.maximum(at_ends, 0.25 * brush.window.ratio)
    # Eased, so that the banks are parallel where two hexes' pieces meet.
    ease = brush.shares**2 * (3 - 2 * brush.shares)
    half = at_ends[:, :1] + np.diff(at_ends) * ease
    points, aside = brush.curves.at(brush.shares)
    coats = [(brush.ink(_RIVER_BANK), brush.pixels(0.017, 0.6))]
    if brush.window.scale >= 12:
        coats.append((QColor("#cdbbe6" if brush.gm_only else palette.RIVER), 0))
    else:
        coats = [(brush.ink(palette.STREAM), 0.3)]
    for colour, bank in coats:
        springs = discs(brush.hubs, at_ends[brush.at_hub, 1] + bank)
        brush.fill(colour, ribbons(points, aside * (half + bank)), springs)


def _river_widths(patch: Patch, curves: Curves) -> Floats:
    """Half widths at both ends of each curve. An edge has the flow of its upstream hex."""
    cells = curves.cells[:, None]
    beyond = np.take_along_axis(np.hstack([patch.neighbours(curves.cells), cells]), curves.ends, 1)
    own, other = patch["flow"].take(cells), patch["flow"].take(beyond)
    flow = np.minimum(own, np.where(other == 0, FULL_FLOW, other))
    widths: Floats = 0.008 + 0.07 * (flow / FULL_FLOW) ** 0.7
    # Only a hex's largest stream swells to the trunk's width; the others slip into it.
    largest = np.zeros(patch["flow"].size)
    np.maximum.at(largest, curves.cells, widths[:, 0])
    tributary = widths[:, 0] < largest[curves.cells]
    widths[tributary, 1] = np.minimum(widths[tributary, 1], 1.2 * widths[tributary, 0])
    widths[patch.water.take(cells) != patch.water.take(beyond)] *= 1.35  # a mouth flares
    widths[(curves.ends == HUB) & ~patch.water.take(cells)] = 0.001
    return widths


@ramp_cache
def _mouth_ramp(scale: float) -> Ramp:
    ramp = Ramp(scale)
    return ramp.coat(HALO, ramp.fade(-0.012, -0.04 - 1.5 / scale))


_PAINTERS: dict[PathKind, Callable[[_Brush], None]] = {
    PathKind.ROAD: _draw_road,
    PathKind.TRAIL: _draw_trail,
    PathKind.BORDER: _draw_border,
    PathKind.CANYON: _draw_canyon,
}
