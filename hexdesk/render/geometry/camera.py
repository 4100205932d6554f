"""Which part of the map a view shows."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QTransform

from hexdesk.grid.grid import Box
from hexdesk.grid.layout import Point

MIN_SCALE = 0.04  # the largest map is then under 300 pixels across
MAX_SCALE = 300.0


@dataclass(frozen=True)
class Camera:
    """Converts between map units and a view's logical pixels. Moving it gives a new one."""

    x: float  # the centre, in map units
    y: float
    scale: float  # logical pixels per map unit
    width: float  # logical pixels
    height: float
    ratio: float = 1.0  # device pixels per logical pixel

    def resized(self, width: float, height: float, ratio: float) -> "Camera":
        return replace(self, width=width, height=height, ratio=ratio)

    def centred(self, x: float, y: float) -> "Camera":
        return replace(self, x=x, y=y)

    def panned(self, dx_px: float, dy_px: float) -> "Camera":
        """The content follows the pointer."""
        return self.centred(self.x - dx_px / self.scale, self.y - dy_px / self.scale)

    def zoomed(self, factor: float, anchor_px: Point | None = None) -> "Camera":
        """What lies under the anchor, or else in the middle, stays where it is."""
        zoomed = replace(self, scale=_allowed(self.scale * factor))
        if anchor_px is None:
            return zoomed
        moved_x, moved_y = zoomed.to_screen(*self.to_map(*anchor_px))
        return zoomed.panned(anchor_px[0] - moved_x, anchor_px[1] - moved_y)

    def fitted(self, box: Box, margin_px: float = 24, max_scale: float = 90) -> "Camera":
        across = max(self.width - 2 * margin_px, 1) / max(box.right - box.left, 1e-9)
        down = max(self.height - 2 * margin_px, 1) / max(box.bottom - box.top, 1e-9)
        return replace(
            self,
            x=(box.left + box.right) / 2,
            y=(box.top + box.bottom) / 2,
            scale=_allowed(min(across, down, max_scale)),
        )

    def to_screen(self, x: float, y: float) -> Point:
        return (
            (x - self.x) * self.scale + self.width / 2,
            (y - self.y) * self.scale + self.height / 2,
        )

    def to_map(self, px: float, py: float) -> Point:
        return (
            (px - self.width / 2) / self.scale + self.x,
            (py - self.height / 2) / self.scale + self.y,
        )

    def transform(self) -> QTransform:
        """From map units to logical pixels."""
        return QTransform(self.scale, 0, 0, self.scale, *self.to_screen(0, 0))

    @property
    def box(self) -> Box:
        return Box(*self.to_map(0, 0), *self.to_map(self.width, self.height))


def _allowed(scale: float) -> float:
    return min(max(scale, MIN_SCALE), MAX_SCALE)
