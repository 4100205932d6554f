"""Where a point of the ground falls in the panorama."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from hexdesk.render.landscape.shading import Floats

DESIGN_HEIGHT = 1080  # sizes are written in the pixels of a picture this high
DESIGN_WIDTH = 5760  # all the way round: a 16:9 screen shows 120 degrees


@dataclass(frozen=True)
class Projection:
    """A cylinder, bent so that the edge of sight is the horizon and far peaks still stand tall."""

    width: int
    height: int
    raised: bool  # they look down on the land, and their own hex is only a ledge
    edge: float  # the distance at which level ground meets the horizon
    far: float  # and that of the last thing to stand above it

    @property
    def px(self) -> float:
        """A design pixel."""
        return self.height / DESIGN_HEIGHT

    @property
    def horizon(self) -> int:
        return round((480 if self.raised else 610) * self.px / 2) * 2

    @property
    def near(self) -> float:
        """The distance at the foot of the picture."""
        return 0.8 if self.raised else 0.1

    def row(self, distance: Any) -> Floats:
        """Of level ground."""
        power = -0.55 if self.raised else -0.8
        share = (distance**power - self.edge**power) / (self.near**power - self.edge**power)
        rows: Floats = self.horizon + (self.height - self.horizon) * np.maximum(share, 0)
        return rows

    def scale(self, distance: Any) -> Floats:
        """Pixels to a map unit of height."""
        pixels: Floats = 600 * self.px * distance**-0.8
        return pixels

    def column(self, points: Any) -> Floats:
        columns: Floats = np.angle(points * 1j) / math.tau % 1 * self.width
        return columns

    def bearing(self, columns: Any) -> Any:
        """In radians, clockwise from north."""
        return columns * (math.tau / self.width)

    def apart(self, columns: Any, origin: Any) -> Any:
        """How far to the right of a column others are, by the shorter way round."""
        return (columns - origin + self.width / 2) % self.width - self.width / 2


def point_at(bearing: Any, distance: Any) -> Any:
    return -1j * distance * np.exp(1j * bearing)
