"""Filling bands and dashes along the curves of one way."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.lines.curves import HUB, Curves, Shares, discs, evenly, ribbons
from hexdesk.render.style.map_style import MapStyle

_TINY_SCALE = 20  # below which fewer points make curves that look the same


class WayPainter:
    def __init__(
        self, painter: QPainter, style: MapStyle, window: Window, curves: Curves, gm_only: bool
    ) -> None:
        self.painter, self.window, self.curves, self.gm_only = painter, window, curves, gm_only
        self.style, self.colours = style, style.ways
        self.tiny = window.scale < _TINY_SCALE
        self.shares = evenly(int(1.9 * window.scale**0.55) - self.tiny)
        self.at_hub = curves.ends[:, 1] == HUB
        self.hubs: Points = curves.controls[self.at_hub, 3]

    def pixels(self, units: float, least: float) -> float:
        """A width that follows the zoom, but not below `least` logical pixels."""
        return max(units * self.window.scale, least * min(self.window.ratio, self.window.scale / 7))

    def ink(self, colour: str, opacity: float = 1) -> QColor:
        return translucent(self.style.secrets.ink if self.gm_only else colour, opacity)

    def filling(self, colour: str) -> QColor:
        return QColor((self.gm_only and self.style.secrets.fill) or colour)

    def fill(self, colour: QColor, *outlines: Points) -> None:
        self.painter.fillPath(as_path(*outlines), colour)

    def band(self, colour: QColor, half_width: float) -> None:
        hubs = discs(self.hubs, half_width)
        self.fill(colour, self.curves.ribbons(self.shares, half_width), hubs)

    def dashes(
        self, colour: QColor, half_width: float, count: int, *spans: tuple[float, float]
    ) -> None:
        """Repeat a pattern about `count` times across a hex. `spans` are its inked parts."""
        steps = 2 if self.tiny else 3
        dash = tuple(share for span in spans for share in evenly(steps, *span))
        points, aside = (part.reshape(-1, steps) for part in self.repeated(count, dash))
        self.fill(colour, ribbons(points, aside * half_width))

    def repeated(self, count: int, shares: Shares) -> tuple[Points, Points]:
        """Points and normals, [repeat, share], about `count` times across a hex."""
        points = self.curves.points(evenly(5))
        lengths = np.abs(points[:, 1:] - points[:, :-1]).sum(axis=1)
        counts = np.maximum(np.rint(lengths / self.window.scale / 1.75 * count), 1).astype(int)
        return self.curves.dashes(counts, shares)
