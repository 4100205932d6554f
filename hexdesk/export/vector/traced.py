"""Coasts, fog and veils: their sharp layers become shapes, and only the soft ones stay pictures."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from hexdesk.export.extent import overlap
from hexdesk.export.vector.contours import outline_below
from hexdesk.grid.hexes import Bools, Floats
from hexdesk.render.fog.veils import HATCH_OPACITY, gm_only_ramp, secret_hatching
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, Points, as_image, as_path, smooth_scaling
from hexdesk.render.graphics.colours import Pixels, packed, translucent
from hexdesk.render.ground.coast import Shore, coast_ramp, hatch_rows
from hexdesk.render.patches.fields import SOFT, Drawing, HexFields, Texels
from hexdesk.render.patches.patch import Patch, shifted
from hexdesk.render.patches.ramp import FARTHEST, ColourRamp, HardEdge
from hexdesk.render.tiles.layers import HEX_REACH

# The weight of a hex 1.45 map units away. Beyond that, a later layer covers all.
_FAINTEST = math.exp(-(1.45**2) / SOFT)
_PHOTO_PIXELS = 250_000
_FINE_PIXELS = 12_000_000
_BLOCK = 200  # texels a side
_MOUTH = -0.035  # how far out to sea a river runs, in map units


class TracedFields(HexFields):
    """For a window of any size. `pause` is called often, and may raise to cancel."""

    def __init__(self, patch: Patch, window: Window, pause: Callable[[], None]) -> None:
        super().__init__(patch, window)
        self._pause = pause

    def sums(self, values: Texels, spread: float) -> Texels:
        def part(fields: HexFields) -> Texels:
            left, top, right, bottom = shifted(fields.patch.area, self.patch.area)
            return fields.sums(values[:, top : bottom + 1, left : right + 1], spread)

        return self._in_blocks(part)

    def noise(self, wavelength: float) -> Texels:
        return self._in_blocks(lambda fields: fields.noise(wavelength))

    def _in_blocks(self, work: Callable[[HexFields], Texels]) -> Texels:
        """Done at once, the work would grow with the cube of the window's side."""
        return np.block([[work(one)[..., 1:-1, 1:-1] for one in row] for row in self._blocks()])

    def _blocks(self) -> Iterator[list[HexFields]]:
        """Row by row. They cover all the texels, even the spare ones."""
        texel, layout = self.texel, self.patch.layout

        def spans(centres: Floats, origin: int) -> list[tuple[int, int]]:
            start = round(origin + centres[0] - texel / 2)
            firsts = range(0, len(centres), _BLOCK)
            return [(start + at * texel, min(_BLOCK, len(centres) - at) * texel) for at in firsts]

        def block(left: int, width: int, top: int, height: int) -> HexFields:
            window = self.window._replace(left=left, top=top, width=width, height=height)
            area = overlap(window.area(layout, HEX_REACH), self.patch.area) or self.patch.area
            return HexFields(Patch(layout, area, {}), window)

        columns, rows = map(spans, self.texel_centres(), self.window[:2])
        for row in rows:
            self._pause()
            yield [block(*column, *row) for column in columns]

    def distance(self, inside: Bools, outside: Bools, spread: float) -> Texels:
        """Far from both sets it would hover around zero, and be traced as a maze."""
        distance = super().distance(inside, outside, spread)
        if not (either := inside | outside).all():
            distance[self._far_from(either)] = FARTHEST
        return distance

    def draw_colours(self, painter: QPainter, colours: Pixels) -> None:
        """Where there is no ground they are black, which would show at the rim of its cover."""
        colours[self._far_from(self.patch.painted)] = packed(self.patch.style.paper)
        with compressed(painter, colours.size):
            super().draw_colours(painter, colours)

    def draw_ramp(
        self, painter: QPainter, ramp: ColourRamp, distance: Texels, atop: Drawing | None = None
    ) -> None:
        for sharp, layers in groupby(ramp.layers, lambda layer: isinstance(layer[1], HardEdge)):
            soft = ColourRamp(self.window.scale)
            for colour, opacity in layers:
                self._pause()
                if isinstance(opacity, HardEdge):
                    self._draw_edge(painter, colour, opacity, distance)
                else:
                    soft.add(colour, opacity)
            if not sharp and soft.shows_beyond(distance.min()):
                self._draw_soft(painter, soft, distance)
        if atop:
            opacities = ramp.pixels(np.arange(len(ramp.distances), dtype=np.int16)) >> 24
            with _clipped(painter, self._outline(distance, ramp.distances[opacities > 200].max())):
                atop(painter)

    def _draw_soft(self, painter: QPainter, ramp: ColourRamp, distance: Texels) -> None:
        """One picture, since viewers show seams. A large one has only every other pixel."""
        stride = 1 + (self.window.width * self.window.height > _FINE_PIXELS)
        padded = np.pad(distance, 1, "edge")

        def part(row: int, column: int, block: HexFields) -> Pixels:
            texels = padded[row * _BLOCK :, column * _BLOCK :][: _BLOCK + 2, : _BLOCK + 2]
            return ramp.pixels(block.steps(texels)[::stride, ::stride])

        pixels = np.block(
            [
                [part(row, column, block) for column, block in enumerate(blocks)]
                for row, blocks in enumerate(self._blocks())
            ]
        )
        rows, columns = (np.flatnonzero(pixels.any(axis=axis)).tolist() for axis in (1, 0))
        if rows:
            pixels = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            left, top = (axis[0] - (self.texel + stride - 1) / 2 for axis in self.texel_centres())
            with smooth_scaling(painter):
                painter.translate(left, top)
                painter.scale(stride, stride)
                place = QRectF(columns[0], rows[0], *pixels.shape[::-1])
                painter.drawImage(place, as_image(pixels, CLEAR))

    def _outline(self, field: Texels, level: float) -> QPainterPath:
        return outline_below(field, level, *self.texel_centres())

    def _draw_edge(self, painter: QPainter, colour: str, edge: HardEdge, distance: Texels) -> None:
        if edge.opacity:
            path, paint = self._outline(distance, edge.distance), translucent(colour, edge.opacity)
            if edge.pixels:
                painter.strokePath(path, round_pen(paint, edge.pixels))
            else:
                painter.fillPath(path, paint)

    def _far_from(self, hexes: Bools) -> Bools:
        far: Bools = self.sums(hexes[None].astype(np.float32), SOFT)[0] < _FAINTEST
        return far


def trace_coast(painter: QPainter, fields: HexFields, distance: Texels) -> Shore:
    style, window = fields.patch.style, fields.window
    xs, ys = fields.texel_centres()
    for rows, length in hatch_rows(style, window):
        levels = np.flatnonzero(rows).astype(np.float64) + 0.5
        above, share = np.divmod(np.interp(levels, ys, np.arange(len(ys))), 1)
        upper, lower = (distance[above.astype(int) + step] for step in (0, 1))
        along = upper + (lower - upper) * share[:, None]
        strokes = _runs((along < 0) & (along > -0.8 * length), along, xs, levels, -0.8 * length)
        ink = translucent(style.coast.ripple, style.coast.hatching)
        painter.strokePath(as_path(strokes), round_pen(ink, 0.8))
    fields.draw_ramp(painter, coast_ramp(style, window.scale, window.ratio, 0), distance)
    return outline_below(-distance, -_MOUTH, xs, ys)


def trace_gm_only(painter: QPainter, fields: HexFields, distance: Texels) -> None:
    style, window = fields.patch.style, fields.window
    fields.draw_ramp(painter, gm_only_ramp(style, window.scale, window.ratio, False), distance)
    if style.secrets.shaped:
        thickness, spacing = secret_hatching(window)
        first = -(window.left + window.top) % spacing
        tops = np.arange(first, window.width + window.height, spacing)[:, None]
        lines = as_path(tops + np.array([0, window.height * (1j - 1)]))
        with _clipped(painter, outline_below(distance, 0, *fields.texel_centres())):
            ink = translucent(style.secrets.ink, HATCH_OPACITY)
            painter.strokePath(lines, round_pen(ink, thickness / math.sqrt(2)))


@contextmanager
def compressed(painter: QPainter, pixels: float) -> Iterator[None]:
    """An opaque picture of that many pixels is kept as a JPEG, unless it is small."""
    with smooth_scaling(painter):
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, pixels < _PHOTO_PIXELS)
        yield


@contextmanager
def _clipped(painter: QPainter, path: QPainterPath) -> Iterator[None]:
    painter.save()
    painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
    try:
        yield
    finally:
        painter.restore()


def round_pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def _runs(inked: Bools, along: Texels, xs: Floats, ys: Floats, far: float) -> Points:
    """[run, end] of the inked texels in each row, ending where the field crosses 0 or `far`."""
    inked[:, [0, -1]] = False
    row, column = np.nonzero(np.diff(inked))
    before, after = along[row, column], along[row, column + 1]
    level = np.where(np.maximum(before, after) >= 0, 0, far)
    share = np.clip((level - before) / np.where(after == before, 1, after - before), 0, 1)
    ends: Points = xs[column] + share * (xs[1] - xs[0]) + 1j * ys[row]
    return ends.reshape(-1, 2)
