"""Cutting single hexes out of the picture under the map.

A pixel belongs to the hex that holds its centre. Only those are read, straight from the picture as
it was decoded, so no filter ever sees a pixel of another hex.
"""

import math
from functools import lru_cache

import numpy as np

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Floats, Hex, Ints
from hexdesk.grid.layout import SQRT3, Layout
from hexdesk.render.backdrop.cutouts import HexCutout
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.backdrop.pyramid import halved
from hexdesk.render.graphics.canvas import CLEAR, as_image

_MOST_PIXELS = 32_000_000  # of all cutouts together; beyond it, each is scaled down
_MOST_PIXELS_A_HEX = 1_500_000
_RIM = 2  # pixels repeated all round, for filters to reach into
_SLACK = 0.01  # a pixel whose centre is this close to an edge belongs to neither hex


class HexCutter:
    """Cuts hexes out of one picture, and remembers those that it was last asked for."""

    def __init__(self, picture: BackdropPicture, layout: Layout) -> None:
        self._picture, self._layout = picture, layout
        # Rounded, or the last digits would tell the players the size of the whole picture.
        self._across, self._down = (float(f"{side:.9g}") for side in picture.density())
        self._halvings = 0
        self._kept: dict[tuple[int, int], HexCutout | None] = {}

    def cutouts(self, q: Ints, r: Ints) -> list[HexCutout | None]:
        """None for a hex off the picture. Those of the last call are not cut again."""
        room = min(_MOST_PIXELS / max(len(q), 1), _MOST_PIXELS_A_HEX)
        excess = math.prod(self._layout.hex_size) * self._across * self._down / room
        halvings = max(math.ceil(math.log(excess, 4)), 0)
        kept = self._kept if halvings == self._halvings else {}
        self._halvings, places = halvings, list(zip(q.tolist(), r.tolist(), strict=True))
        self._kept = {at: kept[at] if at in kept else self._cut(Hex(*at)) for at in places}
        return [self._kept[at] for at in places]

    def _cut(self, place: Hex) -> HexCutout | None:
        source, box = self._picture.pyramid.levels[0], self._picture.box
        (height, width), (across, down) = source.shape, self._picture.density()
        centre_x, centre_y = self._layout.centre(*place)
        # From here on, pixels are counted from the one under the hex's centre.
        column, x = _whole_and_part((centre_x - box.left) * across)
        row, y = _whole_and_part((centre_y - box.top) * down)
        reach = math.ceil(self._down) + 1
        rows = np.arange(max(-reach, -row), min(reach + 1, height - row))
        halves = self._half_widths((np.abs(rows + 0.5 - y) + _SLACK) / self._down) * self._across
        first = np.maximum(np.ceil(x - 0.5 - halves + _SLACK), -column).astype(np.int64)
        last = np.minimum(np.floor(x - 0.5 + halves - _SLACK), width - 1 - column).astype(np.int64)
        filled = np.flatnonzero(first <= last)
        if not filled.size:
            return None
        left, right = int(first[filled].min()) - _RIM, int(last[filled].max()) + 1 + _RIM
        lines = np.arange(filled[0] - _RIM, filled[-1] + 1 + _RIM)
        top, bottom = int(rows[0] + lines[0]), int(rows[0] + lines[-1]) + 1
        # The corners of the rectangle repeat the hex's own outermost pixels.
        nearest = filled.take(np.searchsorted(filled, lines), mode="clip")[:, None]
        indices = np.clip(np.arange(left, right), first[nearest], last[nearest])
        indices += (rows[nearest] + row) * width + column
        pixels = source.take(indices)
        image = as_image(pixels, CLEAR)
        for _ in range(self._halvings):
            image = halved(image)
        across, down = self._across, self._down
        own = Box((left - x) / across, (top - y) / down, (right - x) / across, (bottom - y) / down)
        hex_width, hex_height = self._layout.hex_size
        whole = (
            min(-own.left, own.right) * 2 >= hex_width
            and min(-own.top, own.bottom) * 2 >= hex_height
        )
        return HexCutout(image, own, whole and int(pixels.min()) >> 24 == 255)

    def _half_widths(self, rise: Floats) -> Floats:
        """A hex's half width this far above or below its centre; negative beyond the hex."""
        if self._layout.flat:
            return np.where(rise < SQRT3 / 2, 1 - rise / SQRT3, -1)
        halves: Floats = np.minimum(SQRT3 / 2, (1 - rise) * SQRT3)
        return halves


@lru_cache(maxsize=1)
def cutter_of(picture: BackdropPicture, layout: Layout) -> HexCutter:
    return HexCutter(picture, layout)


def _whole_and_part(position: float) -> tuple[int, float]:
    whole, part = divmod(round(position * 1024), 1024)
    return whole, part / 1024
