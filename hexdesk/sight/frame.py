"""The frame of the players' tabletop picture, which stays put so that their tokens can."""

import math
from typing import Self

from pydantic import field_validator

from hexdesk.base.limits import MAX_HEX_NUMBER
from hexdesk.base.model import Model
from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Layout

USUAL_SIDE = 48  # hexes; it fits every tabletop at its usual grid size
_STEP = 12  # an even number, so that the same columns and rows stay the shifted ones
_FARTHEST = 10 * MAX_HEX_NUMBER


class TabletopFrame(Model):
    """Columns and rows of the players' own map. It owes nothing to the true map's extent."""

    area: Area
    grows: bool = True  # to hold all that they know
    exported: bool = False  # until then it is only a proposal, made when their map began

    @field_validator("area")
    @classmethod
    def _is_sound(cls, area: Area) -> Area:
        if area.left > area.right or area.top > area.bottom or max(map(abs, area)) > _FARTHEST:
            raise ValueError("the frame is inside out, or far from any map")
        return area

    @classmethod
    def around(cls, layout: Layout, place: Hex, side: int = USUAL_SIDE) -> Self:
        left, top = (line - side // 2 for line in layout.to_offset(*place))
        return cls(area=Area(left, top, left + side - 1, top + side - 1))

    def middle(self, layout: Layout) -> Hex:
        """The place that it was made `around`."""
        left, top, right, bottom = self.area
        return layout.hex((left + right + 1) // 2, (top + bottom + 1) // 2)

    def holding(self, known: Area) -> Self:
        """Grown, if it may, in long steps: it seldom changes, and never traces the map's edge."""
        if not self.grows:
            return self
        sides = (
            side + outward * _STEP * max(math.ceil(outward * (needed - side) / _STEP), 0)
            # With a hex to spare, for some fog and for names.
            for side, needed, outward in zip(self.area, known.grown(1), (-1, -1, 1, 1), strict=True)
        )
        return self.but(area=Area(*sides))
