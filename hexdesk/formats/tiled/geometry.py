"""Tiled's pixels and ours. Its hexes may be squashed; ours are regular."""

from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.formats.tiled.model import TiledMap
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.layout import SQRT3, Layout, Orientation


class TiledGeometry:
    """Converts points, as x + yj, between Tiled's pixels and our map units."""

    def __init__(self, tiled: TiledMap) -> None:
        flat = tiled.staggeraxis == "x"
        # Tiled's own columns and rows.
        self.layout = Layout(
            orientation=Orientation.FLAT if flat else Orientation.POINTY, shifted=tiled.staggerindex
        )
        self.tile = complex(tiled.tilewidth, tiled.tileheight)
        width, height, side = tiled.tilewidth & ~1, tiled.tileheight & ~1, tiled.hexsidelength
        step = ((tiled.tilewidth if flat else tiled.tileheight) - side) // 2 + side
        if step < 1:
            raise Refusal(f"hexes cannot have sides of {side} pixels")
        self.unit = (step / 1.5, height / SQRT3) if flat else (width / SQRT3, step / 1.5)
        # The box of a hex, at whose bottom left corner a tile's picture stands.
        self.cell = complex(2 * step - side, height) if flat else complex(width, 2 * step - side)
        self._first_centre = self.cell / 2
        if tiled.staggerindex == "even":
            self._first_centre += 1j * height / 2 if flat else width / 2
        self._origin = 0j

    def cover(self, area: Area, first: tuple[int, int], offset: complex = 0) -> Grid:
        """Lay a grid over Tiled's cells, drawn `offset` pixels away, numbered from `first`."""
        across, down = first[0] - area.left, first[1] - area.top
        swapped = (across if self.layout.flat else down) % 2 == 1
        layout = self.layout.but(
            shifted="odd" if (self.layout.shifted == "odd") != swapped else "even"
        )
        self._origin = complex(*layout.centre(*layout.hex(across, down))) - self.in_units(offset)
        return Grid.covering(layout, Area(*first, area.right + across, area.bottom + down))

    def in_units(self, pixels: Any) -> Any:
        """For distances, where `from_tiled` is for places."""
        return pixels.real / self.unit[0] + 1j * pixels.imag / self.unit[1]

    def from_tiled(self, pixels: Any) -> Any:
        return self._origin + self.in_units(pixels - self._first_centre)

    def to_tiled(self, points: Any) -> Any:
        units = points - self._origin
        return self._first_centre + units.real * self.unit[0] + 1j * units.imag * self.unit[1]

    def centre(self, column: Any, row: Any) -> Any:
        """Of one of Tiled's own cells, in pixels."""
        x, y = self.layout.centre(*self.layout.to_axial(column, row))
        return self._first_centre + x * self.unit[0] + 1j * y * self.unit[1]
