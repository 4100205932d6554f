"""How hexes are laid on a world that has none of its own."""

import math
from dataclasses import dataclass

from hexdesk.base.errors import Refusal

WHOLE = (0.0, 0.0, 100.0, 100.0)
FEWEST_MILES, MOST_MILES = 0.1, 10_000
_USUAL_HEXES = 40_000  # at most, unless the GM chooses the miles
_ROUND_MILES = (6, 12, 18, 24, 36, 48, 72, 100, 150, 250, 500, 1000, MOST_MILES)

Miles = tuple[float, float]  # across and down a whole world


@dataclass(frozen=True)
class Hexing:
    """The GM's choice. The part is its left, top, right and bottom, in hundredths of the world."""

    part: tuple[float, float, float, float] = WHOLE
    miles: float | None = None  # to a hex

    def __post_init__(self) -> None:
        left, top, right, bottom = self.part
        if not (0 <= left < right <= 100 and 0 <= top < bottom <= 100):
            raise Refusal("a part is its left, top, right and bottom, each from 0 to 100 per cent")
        if self.miles is not None and not FEWEST_MILES <= self.miles <= MOST_MILES:
            raise Refusal(f"a hex can be from {FEWEST_MILES} to {MOST_MILES:,} miles across")

    def miles_for(self, world: Miles) -> float:
        """Unless chosen: six, or the first round number that keeps the map a handy size."""
        if self.miles:
            return self.miles
        if min(self._size(world, 6)) < 10:
            return 1
        fitting = (at for at in _ROUND_MILES if math.prod(self._size(world, at)) <= _USUAL_HEXES)
        return next(fitting, MOST_MILES)

    def size_for(self, world: Miles) -> tuple[int, int]:
        """Columns and rows, of flat-topped hexes."""
        return self._size(world, self.miles_for(world))

    def _size(self, world: Miles, miles: float) -> tuple[int, int]:
        left, top, right, bottom = self.part
        across, down = world[0] * (right - left) / 100, world[1] * (bottom - top) / 100
        return max(round(across / miles / math.sqrt(0.75)), 1), max(round(down / miles), 1)
