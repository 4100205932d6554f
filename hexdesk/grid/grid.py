"""A map's rectangle of hexes, and where each one sits in the map's arrays."""

from itertools import product
from typing import Any, NamedTuple, Self

from numpy.typing import NDArray
from pydantic import Field

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_HEX_NUMBER, MAX_SIDE
from hexdesk.grid.hexes import Bools, Hex, Ints
from hexdesk.grid.layout import Layout


class Area(NamedTuple):
    """A rectangle of printed columns and rows, all four bounds included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, columns: Ints, rows: Ints) -> "Area":
        return cls(int(columns.min()), int(rows.min()), int(columns.max()), int(rows.max()))

    def shared_with(self, other: "Area") -> "Area":
        """Inside out, if they do not meet."""
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, margin: int) -> "Area":
        return Area(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )


class Box(NamedTuple):
    """A rectangle in map units."""

    left: float
    top: float
    right: float
    bottom: float


class Grid(Layout):
    """Per-hex arrays are indexed `[row - first_row, column - first_column]`."""

    columns: int = Field(ge=1)
    rows: int = Field(ge=1)
    first_column: int = 1
    first_row: int = 1

    @classmethod
    def covering(cls, layout: Layout, area: Area) -> Self:
        return cls(
            orientation=layout.orientation,
            shifted=layout.shifted,
            numbering=layout.numbering,
            columns=area.right - area.left + 1,
            rows=area.bottom - area.top + 1,
            first_column=area.left,
            first_row=area.top,
        )

    def within_limits(self) -> Self:
        """This grid, or a refusal. Call it before making arrays of a size that a user chose."""
        if max(self.shape) > MAX_SIDE:
            raise Refusal(
                f"the map would be {self.columns:,} × {self.rows:,} hexes; "
                f"the limit is {MAX_SIDE:,} a side"
            )
        if max(map(abs, self.area)) > MAX_HEX_NUMBER:
            raise Refusal(f"columns and rows can be numbered up to {MAX_HEX_NUMBER:,}")
        return self

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    @property
    def area(self) -> Area:
        left, top = self.first_column, self.first_row
        return Area(left, top, left + self.columns - 1, top + self.rows - 1)

    def contains(self, place: Hex) -> bool:
        row, column = self.cell(place)
        return 0 <= row < self.rows and 0 <= column < self.columns

    def cell(self, place: Hex) -> tuple[int, int]:
        """A hex's array index; check `contains` first."""
        column, row = self.to_offset(*place)
        return row - self.first_row, column - self.first_column

    def indices(self, q: Ints, r: Ints) -> tuple[Ints, Bools]:
        """Flat array indices, and which of the hexes are on the map (the rest get index 0)."""
        column, row = self.to_offset(q, r)
        column, row = column - self.first_column, row - self.first_row
        inside = (column >= 0) & (column < self.columns) & (row >= 0) & (row < self.rows)
        return (row * self.columns + column) * inside, inside

    def indices_inside(self, q: Ints, r: Ints) -> Ints:
        """The flat array indices of those hexes that are on the map."""
        indices, inside = self.indices(q, r)
        return indices[inside]

    def hexes(self, indices: Ints) -> tuple[Ints, Ints]:
        """The axial coordinates of flat array indices."""
        row = indices // self.columns  # several times quicker than divmod
        column = indices - row * self.columns
        column += self.first_column
        row += self.first_row
        return self.to_axial(column, row)

    def gather(self, layer: NDArray[Any], q: Ints, r: Ints, outside: int = 0) -> NDArray[Any]:
        """A layer's values at these hexes."""
        indices, inside = self.indices(q, r)
        values: NDArray[Any] = layer.take(indices)
        values[~inside] = outside
        return values

    def window(self, area: Area) -> tuple[slice, slice]:
        """The array index of the part of an area that is on the map."""
        top, left = area.top - self.first_row, area.left - self.first_column
        bottom, right = area.bottom - self.first_row + 1, area.right - self.first_column + 1
        return slice(max(top, 0), max(bottom, 0)), slice(max(left, 0), max(right, 0))

    def part(self, area: Area) -> Self:
        """The grid of `window(area)`, which must not be empty."""
        return self.covering(self, area.shared_with(self.area))

    def area_of(self, q: Ints, r: Ints) -> Area:
        return Area.around(*self.to_offset(q, r))

    def box(self, area: Area | None = None) -> Box:
        """The tightest rectangle around an area's hexes, or around the whole map's."""
        left, top, right, bottom = area or self.area
        # Two neighbouring lines cover both the shifted and the unshifted extreme.
        columns, rows = (left, min(left + 1, right), right), (top, min(top + 1, bottom), bottom)
        x, y = zip(
            *(self.centre(*self.to_axial(*at)) for at in product(columns, rows)), strict=True
        )
        across, down = (size / 2 for size in self.hex_size)
        return Box(min(x) - across, min(y) - down, max(x) + across, max(y) + down)

    @property
    def span(self) -> str:
        """0101 to 3020"""
        area = self.area
        return f"{self.numbering.format(*area[:2])} to {self.numbering.format(*area[2:])}"

    def parse(self, number: str) -> Hex:
        """The hex with this printed number, which must be on the map."""
        place = self.hex(*self.numbering.parse(number))
        if not self.contains(place):
            raise Refusal(f"hex {number} is not on the map, which runs from {self.span}")
        return place
