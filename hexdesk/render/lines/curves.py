"""The curves that a way's edge masks make, for all the hexes of a patch at once.

A hex's curves depend only on its own mask. They meet their neighbours' because the point and the
angle at which they cross an edge come from a hash of that edge.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from hexdesk.grid.hexes import STEPS, Floats, Ints
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.hashing import fractions, hash_hexes
from hexdesk.render.geometry.hexagons import LINKED, edge_middles, normals
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, runs
from hexdesk.render.patches.patch import Patch, Plane

Shares = tuple[float, ...]  # values of a curve's parameter, from 0 to 1

HUB = 6  # in place of an edge: the middle of the hex
_CIRCLE = np.exp(-2j * np.pi * np.arange(14) / 14)
_SMALL_CIRCLE = 1.035 * np.exp(-2j * np.pi * np.arange(8) / 8)  # of the same area
_EDGES = np.arange(6)
_STEP_Q, _STEP_R = np.array([*STEPS.values(), (0, 0)]).T


class CurveStyle(NamedTuple):
    """How one kind of way bends and branches."""

    salt: int
    wander: float  # how far from the middle of an edge a curve may cross it, in map units
    meander: float  # how far it swings aside within a hex
    merges: bool = False  # branches flow into a trunk, rather than meeting at a hub
    lane: float = 0.0  # its offset along an edge that a river crosses too


class Curves(NamedTuple):
    """The pieces of one way within some hexes. Each runs from an edge to an edge or a hub."""

    cells: Ints
    ends: Ints  # [curve, 2]: edges from 0 to 5, or HUB
    # [curve, 5] in the window's pixels: the points of a cubic Bézier, and the swing of a meander.
    controls: Points

    def at(self, shares: Shares) -> tuple[Points, Points]:
        """Points and unit normals, [curve, share]."""
        basis, slopes = _bases(shares)
        return self.controls @ basis, _unit_normals(self.controls @ slopes)

    def points(self, shares: Shares) -> Points:
        points: Points = self.controls @ _bases(shares)[0]
        return points

    def dashes(self, counts: Ints, dash: Shares) -> tuple[Points, Points]:
        """Like `at`, with each curve cut into `counts` equal parts: [part, share of that part]."""
        owner, rank = runs(counts)
        table = _dash_bases(int(counts.max()), dash)[counts[owner] - 1, rank]
        both = (self.controls[owner, None] @ table)[:, 0]
        return both[:, : len(dash)], _unit_normals(both[:, len(dash) :])

    def ribbons(self, shares: Shares, half_widths: Floats | float) -> Points:
        points, aside = self.at(shares)
        return ribbons(points, aside * half_widths)


def _unit_normals(headings: Points) -> Points:
    return headings * (1j / np.maximum(np.abs(headings), 1e-9))


@cache
def evenly(count: int, first: float = 0, last: float = 1) -> Shares:
    return tuple(np.linspace(first, last, count).tolist())


class Junctions:
    """The point in each hex where a later way can join those traced so far."""

    def __init__(self, patch: Patch) -> None:
        self.masks = np.zeros(math.prod(patch.shape), np.uint8)
        self.points: Points = np.zeros(self.masks.size, np.complex128)  # the window's pixels

    def add(self, curves: Curves, masks: Plane) -> None:
        halfway, end = curves.points((0.5, 1)).T
        free = self.masks[curves.cells] == 0
        cells = curves.cells[free]
        self.points[cells] = np.where(curves.ends[:, 1] == HUB, end, halfway)[free]
        self.masks[cells] = masks.take(cells)


def ribbons(points: Points, aside: Points) -> Points:
    """Outlines of bands along curves. All wind the same way, so overlaps fill as one shape."""
    return np.concatenate([points + aside, (points - aside)[..., ::-1]], axis=-1)


def discs(points: Points, radii: Floats | float) -> Points:
    """Outlines of circles, which wind the same way as `ribbons`."""
    circle = _SMALL_CIRCLE if isinstance(radii, float) and radii < 2.5 else _CIRCLE
    outlines: Points = points[:, None] + np.asarray(radii)[..., None] * circle
    return outlines


def curves_of(
    patch: Patch,
    window: Window,
    masks: Plane,
    style: CurveStyle,
    rivers: Plane,
    junctions: Junctions | None = None,
) -> Curves | None:
    """A way's curves that can touch the window, or None."""
    cells, centres = patch.near(window, masks, 1.15 * window.scale + 2)
    if not cells.size:
        return None
    masks = masks.take(cells)
    linked = LINKED[masks]
    trunks = _trunks(patch, cells, masks, linked, style)
    if junctions:
        others = junctions.masks[cells]
        # Ways that share an edge meet there already.
        trunks[(others != 0) & (others & masks == 0)] = HUB
    owner, edge = (linked & (trunks[:, None] != _EDGES)).nonzero()
    cells, centres, ends = cells[owner], centres[owner], np.array([edge, trunks[owner]])
    # Until the end, arrays are [end, curve] and in map units from the hex's centre.
    q, r = patch.hexes(cells)
    # Hash the edge's midpoint, which is the same from both of its hexes.
    rand = fractions(hash_hexes(2 * q + _STEP_Q[ends], 2 * r + _STEP_R[ends], style.salt)) - 0.5
    outward, along, points = _crossings(patch.layout)[:, ends]
    at_hub = ends[1] == HUB
    slide = 2 * style.wander * rand[0]
    if style.lane:
        slide[rivers.take(cells) >> ends & 1 != 0] = style.lane
    points += along * slide
    points[1] += at_hub * style.wander * (rand[0, 1] + 1j * rand[1, 1])
    if junctions:
        joins = (junctions.masks[cells] != 0) & at_hub
        points[1, joins] = (junctions.points[cells] - centres)[joins] / window.scale
    chord = points[1] - points[0]
    length = np.abs(chord)
    inward = -outward * np.exp(4j * style.wander * rand[2])
    inward[1] -= at_hub * chord / length
    handles = points + inward * np.where(at_hub, np.minimum(0.4 * length, 0.3), 0.55)
    swing = np.where(rand[3, 0] * rand[3, 1] > 0, 1j, -1j) * style.meander * chord
    swing *= 1 + (rand[4, 0] + rand[4, 1]) * 0.6
    controls = np.array([points[0], handles[0], handles[1], points[1], swing]) * window.scale
    controls[:4] += centres
    return Curves(cells, ends.T, controls.T)


@cache
def _crossings(layout: Layout) -> Points:
    """[3, end]: the normal, direction and middle of each edge, and zeros for the hub."""
    outward = np.append(normals(layout), 0)
    along = outward * np.where(np.arange(7) < 3, 1j, -1j)
    return np.array([outward, along, np.append(edge_middles(layout), 0)])


def _trunks(patch: Patch, cells: Ints, masks: Plane, linked: Plane, style: CurveStyle) -> Ints:
    """The edge that each hex's other edges run to, or HUB."""
    count = np.bitwise_count(masks)
    merit = _straightness()[masks]
    if not style.merges:
        return np.where(count == 2, merit.argmax(axis=1), HUB)
    around = patch.neighbours(cells)
    downstream = patch["flow"].take(around) + 20 * (patch.water | ~patch.painted).take(around)
    return np.where(count >= 2, (merit + 10.0 * downstream * linked).argmax(axis=1), HUB)


@cache
def _straightness() -> Floats:
    """[mask, edge]: how gently the mask's other edges can turn into this one."""
    gentleness = np.sqrt(1 - np.cos((np.arange(6)[:, None] - np.arange(6)) * math.pi / 3))
    return np.where(LINKED, np.round(LINKED @ gentleness, 6), -1.0)


@cache
def _bases(shares: Shares) -> Points:
    """The Bézier weights and a meander that dies away at both ends, then their derivatives."""

    def basis(t: Floats) -> Floats:
        meander = np.sin(math.tau * t) * np.sin(math.pi * t)
        return np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3, meander])

    t = np.array(shares)
    return np.array([basis(t), basis(t + 1e-4) - basis(t - 1e-4)], np.complex128)


@cache
def _dash_bases(most: int, dash: Shares) -> Points:
    """[parts - 1, part] gives `_bases` of a dash in that part, with the derivatives alongside."""
    table = np.zeros((most, most, 5, 2 * len(dash)), np.complex128)
    for parts in range(1, most + 1):
        for part in range(parts):
            shares = tuple((part + at) / parts for at in dash)
            table[parts - 1, part] = np.hstack(list(_bases(shares)))
    return table
