"""How the lattice lies on the page.

Map units: a hex measures 1 from its centre to a corner, and y grows downwards.
"""

import math
from enum import StrEnum
from typing import Any, Literal

from hexdesk.base.errors import Refusal
from hexdesk.base.model import Model
from hexdesk.grid.hexes import DIRECTIONS, Coordinate, Hex, Ints, nearest
from hexdesk.grid.numbers import Numbering

Point = tuple[float, float]
SQRT3 = math.sqrt(3)

COMPASS_POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_POINT_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class Orientation(StrEnum):
    FLAT = "flat"
    POINTY = "pointy"


class Layout(Model):
    orientation: Orientation = Orientation.FLAT
    # Which printed columns sit half a hex lower (flat), or which rows further right (pointy).
    shifted: Literal["even", "odd"] = "even"
    numbering: Numbering = Numbering()

    @property
    def flat(self) -> bool:
        return self.orientation is Orientation.FLAT

    @property
    def hex_size(self) -> Point:
        """A hex's width and height."""
        return (2.0, SQRT3) if self.flat else (SQRT3, 2.0)

    def to_offset(self, q: Coordinate, r: Coordinate) -> tuple[Coordinate, Coordinate]:
        """Axial coordinates to the printed column and row."""
        return (q, r + self._skew(q)) if self.flat else (q + self._skew(r), r)

    def to_axial(self, column: Coordinate, row: Coordinate) -> tuple[Coordinate, Coordinate]:
        if self.flat:
            return column, row - self._skew(column)
        return column - self._skew(row), row

    def _skew(self, line: Coordinate) -> Coordinate:
        return (line + (self.shifted == "even")) >> 1

    def hex(self, column: int, row: int) -> Hex:
        """The hex with this printed column and row."""
        return Hex(*self.to_axial(column, row))

    def number(self, place: Hex) -> str:
        return self.numbering.format(*self.to_offset(*place))

    def centre(self, q: Any, r: Any) -> tuple[Any, Any]:
        """The centre of one hex, or of arrays of them."""
        if self.flat:
            return 1.5 * q, SQRT3 * (r + q / 2)
        return SQRT3 * (q + r / 2), 1.5 * r

    def hexes_at(self, x: Any, y: Any) -> tuple[Ints, Ints]:
        """The axial coordinates under arrays of points."""
        if self.flat:
            return nearest(x / 1.5, y / SQRT3 - x / 3)
        return nearest(x / SQRT3 - y / 3, y / 1.5)

    def hex_at(self, x: float, y: float) -> Hex:
        q, r = self.hexes_at(x, y)
        return Hex(int(q), int(r))

    def angle(self, direction: float) -> float:
        """Radians clockwise from east. Halves point at corners."""
        return math.radians(60 * direction - (90 if self.flat else 120))

    def toward(self, place: Hex, direction: float, distance: float) -> Point:
        """The point `distance` from a hex's centre in a direction."""
        x, y = self.centre(*place)
        angle = self.angle(direction)
        return x + distance * math.cos(angle), y + distance * math.sin(angle)

    def corners(self, place: Hex, radius: float = 1) -> list[Point]:
        """Clockwise; edge `d` runs from corner `d - 1` to corner `d % 6`."""
        return [self.toward(place, direction - 0.5, radius) for direction in DIRECTIONS]

    def spot(self, place: Hex, sextant: int | None) -> Point:
        """Where a site in this sextant, or at the centre, is drawn."""
        return self.toward(place, sextant or 0, 0.56 if sextant else 0)

    def sextant_at(self, x: float, y: float, place: Hex | None = None) -> int | None:
        """The sextant under a point; None near the centre of its hex, which may be given."""
        centre_x, centre_y = self.centre(*(place or self.hex_at(x, y)))
        if math.hypot(x - centre_x, y - centre_y) < 0.28:
            return None
        turns = (math.atan2(y - centre_y, x - centre_x) - self.angle(1)) / math.radians(60)
        return round(turns) % 6 + 1

    def compass(self, direction: int) -> str:
        """A direction's short name, such as NE."""
        names = "NE SE S SW NW N" if self.flat else "NE E SE SW W NW"
        return names.split()[direction - 1]

    def heading(self, direction: int) -> str:
        """A direction in words, such as north-east."""
        return point_words(self.compass(direction))

    def bearing(self, origin: Hex, target: Hex) -> str:
        """The nearest of eight compass points, in words."""
        x, y = self.centre(*target.minus(origin))
        return point_words(COMPASS_POINTS[(round(math.atan2(y, x) / math.radians(45)) + 2) % 8])

    def parse_direction(self, text: str) -> int:
        wanted = text.casefold().replace("-", "").replace(" ", "")
        for direction in DIRECTIONS:
            names = self.compass(direction).lower(), self.heading(direction).replace("-", "")
            if wanted in (*names, str(direction)):
                return direction
        choices = ", ".join(map(self.compass, DIRECTIONS))
        raise Refusal(f"'{text}' is not a direction on {self.orientation} hexes; use {choices}")


def point_words(point: str) -> str:
    return "-".join(_POINT_WORDS[letter] for letter in point)
