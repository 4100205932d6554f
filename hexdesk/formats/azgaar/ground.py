"""Hexes over a part of the world, and the terrain under each."""

import math

import numpy as np
from numpy.typing import ArrayLike

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_LAID_HEXES
from hexdesk.formats.azgaar.cells import COASTAL_WATER
from hexdesk.formats.azgaar.content import AzgaarContent
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.hexing import Hexing
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Bools, Floats, Hex, Ints, to_arrays
from hexdesk.world.catalogue import stock_terrains

# The generator's own biomes, in the order of their numbers from 1.
_LOOKS = {
    "Hot desert": "desert",
    "Cold desert": "rocky-waste",
    "Savanna": "savanna",
    "Grassland": "grassland",
    "Tropical seasonal forest": "woodland",
    "Temperate deciduous forest": "forest",
    "Tropical rainforest": "jungle",
    "Temperate rainforest": "deep-forest",
    "Taiga": "conifers",
    "Tundra": "tundra",
    "Glacier": "glacier",
    "Wetland": "swamp",
}
_USUAL_BIOMES = dict(enumerate(_LOOKS, 1))
_HILLS, _MOUNTAINS, _PEAKS = 50, 71, 86  # heights; the generator draws the first two from there
_WOBBLE = 0.1  # of the spacing of the cells, so that their straight sides do not show
_DEEP = 1.3  # spacings from any cell, where the generator keeps none


class HexGround:
    """Which cell lies under each hex, and where the file's points fall among the hexes."""

    def __init__(self, content: AzgaarContent, hexing: Hexing) -> None:
        self._content, self._cells = content, content.cells
        self.miles = hexing.miles_for(content.miles)
        columns, rows = hexing.size_for(content.miles)
        if columns * rows > MAX_LAID_HEXES:
            raise Refusal(
                f"that would be {columns:,} × {rows:,} hexes, and the limit is {MAX_LAID_HEXES:,} "
                "in all; choose more miles to a hex, or a smaller part"
            )
        self.grid = grid = Grid(columns=columns, rows=rows).within_limits()
        self.radius = self.miles / content.miles_per_pixel / math.sqrt(3)  # in pixels
        size = np.array([content.canvas.width, content.canvas.height])
        middle = np.reshape(hexing.part, (2, 2)).mean(axis=0) / 100 * size
        self._origin = middle - np.reshape(grid.box(), (2, 2)).mean(axis=0) * self.radius
        centres = np.column_stack(grid.centre(*grid.hexes(np.arange(columns * rows))))
        self._points = self._wobbled(centres * self.radius + self._origin)
        self.under = self._cells.nearest(self._points)

    def _wobbled(self, points: Floats) -> Floats:
        at = points / self._cells.spacing
        waves = np.sin(at @ [[2.1, 4.3], [4.9, -2.7]]) + 0.5 * np.sin(at @ [[9.7, -5], [6, 11.3]])
        wobbled: Floats = points + waves * _WOBBLE * self._cells.spacing
        return wobbled

    def on_grid(self, points: ArrayLike) -> Floats:
        """From the file's pixels to map units."""
        moved: Floats = (np.reshape(points, (-1, 2)) - self._origin) / self.radius
        return moved

    def is_water(self, hexes: list[Hex]) -> Bools:
        cells, inside = self.grid.indices(*to_arrays(hexes))
        water: Bools = ~self._cells.land[self.under[cells]] & inside
        return water

    def make_land(self, hexes: list[Hex]) -> None:
        """A port or a coast road may fall in a hex that is mostly water."""
        cells = self.grid.indices_inside(*to_arrays(hexes))
        cells = cells[~self._cells.land[self.under[cells]]]
        self.under[cells] = self._cells.nearest(self._points[cells], on_land=True)

    def terrain(self, palette: PaletteBuilder) -> Ints:
        cells, under = self._cells, self.under
        far = np.hypot(*(self._points - cells.points[under]).T) > _DEEP * cells.spacing
        waters = np.select(
            [cells.lake[under], far | (cells.shore[under] < COASTAL_WATER)], [0, 2], 1
        )
        relief = np.digitize(cells.height[under], [_HILLS, _MOUNTAINS, _PEAKS])
        codes = np.where(cells.land[under], cells.biome[under].clip(0) * 4 + relief, -1 - waters)
        used, positions = np.unique(codes, return_inverse=True)
        ids = np.array([self._terrain_id(code, palette) for code in used.tolist()])
        terrain: Ints = ids[positions].reshape(self.grid.shape)
        return terrain

    def _terrain_id(self, code: int, palette: PaletteBuilder) -> int:
        def stock(look: str) -> int:
            return palette.known(stock_terrains()[look].name, look)

        if code < 0:
            return stock(("lake", "sea", "ocean")[-1 - code])
        biome, relief = divmod(code, 4)
        usual = _USUAL_BIOMES.get(biome, "Grassland")
        name = (biome and self._content.biomes.get(biome)) or usual
        key = palette.known(name, _LOOKS[name]) if name in _LOOKS else palette.id_of(name)
        flat = palette.terrains[key]
        if relief == 3 or (relief == 2 and flat.look == "glacier"):
            return stock("peaks")
        if relief == 2:
            return stock("mountains")
        if not relief or flat.look == "glacier":
            return key
        wooded = "conifer-hills" if flat.look == "conifers" else "wooded-hills"
        return stock(wooded if flat.wooded else "hills")
