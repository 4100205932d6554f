"""The curves that a way's edge masks make, for all the hexes of a patch at once.

A hex's curves depend only on its own mask. They meet their neighbours' because the point and the
angle at which they cross an edge come from a hash of that edge.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from hexdesk.grid.hexes import STEPS, Floats, Ints
from hexdesk.render.canvas import Points
from hexdesk.render.chance import fractions, scramble
from hexdesk.render.patch import EDGE_BITS, Patch, Plane, edge_middles, normals
from hexdesk.render.window import Window

HUB = 6  # in place of an edge: the middle of the hex
_STEP_Q, _STEP_R = np.array([*STEPS.values(), (0, 0)]).T


class Manner(NamedTuple):
    salt: int
    wander: float  # how far from the middle of an edge a curve may cross it, in map units
    meander: float  # how far it swings aside within a hex
    merges: bool = False  # branches flow into a trunk, rather than meeting at a hub
    lane: float = 0.0  # where it crosses an edge that a river crosses too


class Curves(NamedTuple):
    cells: Ints
    ends: Ints  # [curve, 2]: edges from 0 to 5, or HUB
    controls: Points  # [curve, 4]: cubic Béziers in the window's pixels
    swing: Points  # the meander, in pixels

    def at(self, shares: Floats) -> tuple[Points, Points]:
        """Points and unit normals, [curve, share]."""
        basis, slopes = _bases(tuple(shares.tolist()))
        weights = np.column_stack([self.controls, self.swing])
        headings = np.einsum("ck,ks->cs", weights, slopes)
        points: Points = np.einsum("ck,ks->cs", weights, basis)
        return points, headings * 1j / np.maximum(np.abs(headings), 1e-9)

    def ribbons(self, shares: Floats, half_widths: Floats | float) -> Points:
        points, aside = self.at(shares)
        return ribbons(points, aside * half_widths)


class Junctions:
    """Where the ways traced so far can be joined. A way that bends misses its hex's middle."""

    def __init__(self, patch: Patch) -> None:
        self.masks = np.zeros(math.prod(patch.shape), np.uint8)
        self.points: Points = np.zeros(self.masks.size, np.complex128)  # the window's pixels

    def add(self, curves: Curves, masks: Plane) -> None:
        halfway, end = curves.at(np.array([0.5, 1]))[0].T
        free = self.masks[curves.cells] == 0
        cells = curves.cells[free]
        self.points[cells] = np.where(curves.ends[:, 1] == HUB, end, halfway)[free]
        self.masks[cells] = masks.take(cells)


def ribbons(points: Points, aside: Points) -> Points:
    """Outlines that all wind the same way, so that overlaps fill as one shape."""
    return np.concatenate([points + aside, (points - aside)[..., ::-1]], axis=-1)


def discs(points: Points, radii: Floats | float) -> Points:
    """Wound like `ribbons`."""
    circle = np.exp(-2j * np.pi * np.arange(14) / 14)
    outlines: Points = points[:, None] + np.reshape(radii, (-1, 1)) * circle
    return outlines


def curves_of(
    patch: Patch,
    window: Window,
    masks: Plane,
    manner: Manner,
    rivers: Plane,
    junctions: Junctions | None = None,
) -> Curves | None:
    """Those that can touch the window."""
    cells = np.flatnonzero(masks)
    centres = patch.centres(cells) * window.scale - window.corner
    near = window.touches(centres, 1.15 * window.scale + 2)
    cells, centres = cells[near], centres[near]
    if not cells.size:
        return None
    linked = masks.take(cells)[:, None] & EDGE_BITS != 0
    trunks = _trunks(patch, cells, masks.take(cells), linked, manner)
    if junctions:
        others = junctions.masks[cells]
        # Ways that share an edge meet there already.
        trunks[(others != 0) & (others & masks.take(cells) == 0)] = HUB
    owner, edge = np.nonzero(linked & (np.arange(6) != trunks[:, None]))
    cells, ends = cells[owner], np.column_stack([edge, trunks[owner]])
    q, r = (part[:, None] for part in patch.hexes(cells))
    # Twice an edge's midpoint names it, whichever of its two hexes asks.
    luck = fractions(scramble(2 * q + _STEP_Q[ends], 2 * r + _STEP_R[ends], manner.salt)) - 0.5
    outward = np.append(normals(patch.layout), 0)[ends]
    along = outward * np.where(ends < 3, 1j, -1j)
    slide = 2 * manner.wander * luck[0]
    if manner.lane:
        slide = np.where(rivers.take(cells)[:, None] >> ends & 1, manner.lane, slide)
    points = np.append(edge_middles(patch.layout), 0)[ends] + along * slide
    points += (ends == HUB) * (luck[0] + 1j * luck[1]) * manner.wander
    if junctions:
        joins = (junctions.masks[cells] != 0) & (ends[:, 1] == HUB)
        points[joins, 1] = (junctions.points[cells] - centres[owner])[joins] / window.scale
    chord = points[:, 1] - points[:, 0]
    inward = -outward * np.exp(4j * manner.wander * luck[2])
    inward[:, 1] -= (ends[:, 1] == HUB) * chord / np.abs(chord)
    pull = np.where(ends[:, 1] == HUB, np.minimum(0.4 * np.abs(chord), 0.3), 0.55)
    handles = points + inward * pull[:, None]
    controls = np.column_stack([points[:, 0], handles, points[:, 1]])
    swing = 1j * chord * manner.meander * np.where(luck[3, :, 0] * luck[3, :, 1] > 0, 1, -1)
    swing *= 1 + luck[4].sum(axis=1) * 0.6
    return Curves(cells, ends, controls * window.scale + centres[owner, None], swing * window.scale)


def _trunks(patch: Patch, cells: Ints, masks: Plane, linked: Plane, manner: Manner) -> Ints:
    """The edge that each hex's other edges run to, or HUB."""
    count = linked.sum(axis=1)
    merit = _straightness()[masks]
    if not manner.merges:
        return np.where(count == 2, merit.argmax(axis=1), HUB)
    around = patch.neighbours(cells)
    downstream = patch["flow"].take(around) + 20 * (patch.water | ~patch.painted).take(around)
    return np.where(count >= 2, (merit + 10.0 * downstream * linked).argmax(axis=1), HUB)


@cache
def _straightness() -> Floats:
    """[mask, edge]: how gently the mask's other edges can turn into this one."""
    linked = np.arange(64)[:, None] & EDGE_BITS != 0
    gentleness = np.sqrt(1 - np.cos((np.arange(6)[:, None] - np.arange(6)) * math.pi / 3))
    return np.where(linked, np.round(linked @ gentleness, 6), -1.0)


@cache
def _bases(shares: tuple[float, ...]) -> tuple[Floats, Floats]:
    """The Bézier weights and a meander that dies away at both ends, then their derivatives."""

    def basis(t: Floats) -> Floats:
        meander = np.sin(math.tau * t) * np.sin(math.pi * t)
        return np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3, meander])

    t = np.array(shares)
    return basis(t), basis(t + 1e-4) - basis(t - 1e-4)
