"""Roads, trails, rivers and canyons, drawn on level ground to be draped over the relief."""

import cmath
import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid.hexes import DIRECTIONS, edge_bit
from hexdesk.render.graphics.canvas import OPAQUE, Points, as_path, as_pixels, painting
from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.landscape import noise
from hexdesk.render.landscape.land import SeenLand
from hexdesk.render.landscape.shading import Floats
from hexdesk.sight.appearance import edges_in
from hexdesk.world.things import PathKind

ROAD_SHIFT, RIVER_SHIFT, CANYON_SHIFT = 16, 8, 0  # their channels in a sheet
# The channel, and half the width in map units as seen from above and from the ground.
_KINDS = {
    PathKind.CANYON: (CANYON_SHIFT, 0.11, 0.06),
    PathKind.RIVER: (RIVER_SHIFT, 0.06, 0.045),
    PathKind.TRAIL: (ROAD_SHIFT, 0.011, 0.008),
    PathKind.ROAD: (ROAD_SHIFT, 0.024, 0.019),
}
_SIDE = math.sqrt(3) / 2  # from a hex's centre to an edge
_BANK = 1.35  # times the width: the verge or bank, drawn at half strength


class GroundWays:
    def __init__(self, land: SeenLand) -> None:
        self._land = land
        self._lines = {kind: list(self._curves(kind)) for kind in _KINDS}
        self._quads: list[tuple[int, int, Points, Floats]] = []
        for kind, (shift, above, level) in _KINDS.items():
            half, lines = above if land.projection.raised else level, self._lines[kind]
            for strength, wide in ((110, _BANK), (255, 1)) if lines else ():
                quads = np.concatenate([self._ribbon(at, half * wide) for at in lines])
                self._quads.append((shift, strength, quads, np.ptp(quads.real, axis=1)))

    def _curves(self, kind: PathKind) -> Iterator[Points]:
        """In batches of one length, with most points nearest the party."""
        land, layout = self._land, self._land.vista.layout
        masks = edges_in(land.paths, kind) * ~land.water
        controls: dict[int, list[tuple[complex, complex, complex]]] = {}
        for at in np.flatnonzero(masks).tolist():
            centre = complex(land.centres[at])
            ends = [
                centre + cmath.rect(_SIDE / land.shrink, layout.angle(direction))
                for direction in DIRECTIONS
                if masks[at] & edge_bit(direction)
            ]
            beside = at == 0 and kind in (PathKind.RIVER, PathKind.CANYON) and not land.afloat
            hub = _aside(ends) / land.shrink if beside else centre
            count = 120 if at == 0 else 28 if abs(centre) < 4 else 10
            if len(ends) == 2 and at:
                controls.setdefault(count, []).append((ends[0], hub, ends[1]))
            else:
                along = (ends[-1] - ends[0]) / 4  # so that two of them meet without a corner
                bends = [hub - along, *((hub + end) / 2 for end in ends[1:-1]), hub + along]
                pieces = zip(ends, bends, [hub] * len(ends), strict=False)
                controls.setdefault(count, []).extend(pieces)
        for count, triples in controls.items():
            start, bend, end = np.array(triples).T[..., None]
            t = np.linspace(0, 1, count)
            points = start * (1 - t) ** 2 + 2 * bend * t * (1 - t) + end * t * t
            x, y, size = points.real, points.imag, 0.8 if kind is PathKind.RIVER else 1.1
            sway = land.noise(noise.soft(), x, y, size) + 1j * land.noise(noise.soft(), y, x, size)
            yield points + sway * 0.045 * np.minimum(np.abs(points) * 2.5, 1) / land.shrink

    def _ribbon(self, lines: Points, half: float) -> Points:
        """Four corners for each piece, as columns and depths below the horizon."""
        view = self._land.projection
        distances = np.maximum(np.abs(lines), 1e-4)
        outward, along = np.exp(1j * np.angle(lines)), np.gradient(lines, axis=1)
        normal = np.exp(1j * np.angle(along)) * 1j / outward
        # Seen side-on it would be thinner than a pixel.
        depth = (view.row(distances) - view.row(distances * 1.01)) * 100 / distances
        widened = np.clip(70 * half * view.px / np.maximum(depth, 1e-3), half, 4 * half)
        offset = (normal.real * widened + 1j * normal.imag * half) * outward
        left, right = lines + offset, lines - offset
        corners = np.stack([left[:, :-1], left[:, 1:], right[:, 1:], right[:, :-1]], 2).reshape(
            -1, 4
        )
        corners = corners[np.abs(corners).max(axis=1) > view.near * 0.7]
        columns = view.column(corners)
        columns = columns[:, :1] + view.apart(columns, columns[:, :1])
        quads: Points = columns + 1j * (view.row(np.abs(corners) + 1e-4) - view.horizon)
        return quads

    def sheet(self, left: float, width: int, across: float, down: float) -> Pixels | None:
        """From a column on, scaled, by depth and then by column. None if no way crosses it."""
        view = self._land.projection
        image, drawn = (
            QImage(width, round((view.height - view.horizon) * down * 1.15), OPAQUE),
            False,
        )
        image.fill(0xFF000000)
        with painting(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            painter.scale(across, down)
            for shift, strength, quads, reach in self._quads:
                start = quads[:, 0].real
                aside = view.apart(start, left + width / across / 2)
                near = np.abs(aside) < width / across / 2 + reach
                turns = quads[near] + (aside + width / across / 2 - start)[near, None]
                if len(turns):
                    painter.fillPath(as_path(turns), QColor(strength << shift))
                    drawn = True
        return as_pixels(image).copy() if drawn else None

    def bridges(self) -> list[complex]:
        """Wherever a road meets a river or a canyon."""
        roads, gaps = (
            np.concatenate(
                [np.empty(0), *(at.ravel() for kind in kinds for at in self._lines[kind])]
            )
            for kinds in ((PathKind.ROAD,), (PathKind.RIVER, PathKind.CANYON))
        )
        land, found = self._land, []
        both = edges_in(land.paths, PathKind.ROAD) > 0
        both &= edges_in(land.paths, PathKind.RIVER) | edges_in(land.paths, PathKind.CANYON) > 0
        for centre in land.centres[both & ~land.water]:
            road, gap = (at[np.abs(at - centre) < 0.9 / land.shrink] for at in (roads, gaps))
            apart = np.abs(road[:, None] - gap)
            if apart.size and apart.min() < 0.1:
                found.append(complex(gap[apart.min(axis=0).argmin()]))
        return [point for point in found if abs(point) > land.projection.near]


def _aside(ends: list[complex]) -> complex:
    """Where a river turns in the party's own hex, so that they stand on its bank."""
    between = sum(ends)
    way = between if abs(between) > 0.1 and len(ends) > 1 else ends[0] * 1j
    return way / abs(way) * 0.27
