"""Tables that turn a signed distance into a colour, such as the bands of a coast."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from hexdesk.grid.hexes import Floats
from hexdesk.render.graphics.canvas import CLEAR, as_image
from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.style.map_style import Paint

FARTHEST = 0.9  # distances are known up to this many map units either side of a boundary
RAMP_STEPS = 2047


class HardEdge(NamedTuple):
    """A layer of a ramp that is even and sharp, so that it can also be drawn as a shape."""

    opacity: float
    distance: float
    pixels: float | None = None  # a line's width; None covers all that lies below the distance


class ColourRamp:
    """Colours by signed distance at one scale. Each layer that is added goes over the others."""

    distances: Floats = np.linspace(-FARTHEST, FARTHEST, RAMP_STEPS + 1)

    def __init__(self, scale: float) -> None:
        self.layers: list[tuple[str, Floats | HardEdge]] = []
        self._scale = scale
        self._channels = np.zeros((RAMP_STEPS + 1, 4), np.float32)
        self._table: Pixels = np.zeros(RAMP_STEPS + 1, np.uint32)

    def add(self, colour: str, opacity: Floats | HardEdge) -> "ColourRamp":
        self.layers.append((colour, opacity))
        if isinstance(opacity, HardEdge):
            full, distance, pixels = opacity
            opacity = full * (self._line(distance, pixels) if pixels else self.below(distance))
        add_paint = QColor(colour)
        self._channels += opacity[:, None] * (
            (add_paint.blue(), add_paint.green(), add_paint.red(), 255) - self._channels
        )
        self._table = np.rint(self._channels).astype(np.uint8).view("<u4")[:, 0]
        return self

    def add_paint(self, add_paint: Paint, share: Floats) -> "ColourRamp":
        return self.add(add_paint.colour, add_paint.opacity * share) if add_paint.opacity else self

    def below(self, distance: float) -> Floats:
        """An opacity that is full up to a distance, with an antialiased edge."""
        return np.clip((distance - self.distances) * self._scale + 0.5, 0, 1)

    def _line(self, distance: float, pixels: float) -> Floats:
        half = pixels / 2 / self._scale
        return self.below(distance + half) - self.below(distance - half)

    def fade(self, full: float, gone: float) -> Floats:
        share: Floats = np.clip((self.distances - gone) / (full - gone), 0, 1)
        return share * share * (3 - 2 * share)

    def shows_beyond(self, distance: float) -> bool:
        first = np.searchsorted(self.distances, distance, side="right") - 1
        return bool(self._table[max(first, 0) :].any())

    def pixels(self, steps: NDArray[np.int16]) -> Pixels:
        return self._table.take(steps, mode="clip")

    def image(self, steps: NDArray[np.int16]) -> QImage:
        return as_image(self.pixels(steps), CLEAR)


def ramp_cache(build: Callable[..., ColourRamp]) -> Callable[..., ColourRamp]:
    """Caches a function that builds one zoom's ramp. A coast has five, and four zooms are used."""
    return lru_cache(maxsize=20)(build)
