"""A map's tile layers: where they lie, and what terrain they make."""

from functools import partial
from typing import NamedTuple

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.tiled.art import LayerTile, TileCompositor
from hexdesk.formats.tiled.cells import TILE_BITS, CellBlock, CellBudget, Gids, block_of
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.model import TiledLayer, marked_secret
from hexdesk.formats.tiled.stacks import MOST_MIXTURES, Stack, TileStacks, check_variety
from hexdesk.formats.tiled.terrains import StackTerrains, exported_tiles
from hexdesk.formats.tiled.tiles import TileLookup
from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import ORIGIN, Hex, from_arrays
from hexdesk.world.things import Terrain
from hexdesk.world.world import Layer, World

_MOST_LAYERS = 1000
_MOST_HIDDEN_NOTES = 20_000


class _PlacedLayer(NamedTuple):
    """A layer whose tiles have moved to the hexes over which its offset draws them."""

    layer: TiledLayer
    block: CellBlock
    shift: complex  # what is left of the offset, in map units


class TileLayers:
    """Decodes a map's tile layers. Visible ones become terrain, and hidden ones the GM's notes."""

    def __init__(
        self, layers: list[TiledLayer], geometry: TiledGeometry, tiles: TileLookup, report: Report
    ) -> None:
        self._geometry, self._tiles, self._report = geometry, tiles, report
        self._budget = CellBudget()
        if len(layers) > _MOST_LAYERS:
            raise Refusal(f"there are too many tile layers; the limit is {_MOST_LAYERS:,}")
        self._budget.spend(
            sum(part.width * part.height for layer in layers for part in layer.chunks or [layer])
        )
        # The grid is where the lowest visible layer is drawn.
        self.offset = next((_offset(layer) for layer in layers if layer.visible), 0j)
        placed = [one for one in map(self._place, layers) if one.block.gids.any()]
        self.shown = [one for one in placed if one.layer.visible]
        self._hidden = [one for one in placed if not one.layer.visible]

    def _place(self, layer: TiledLayer) -> _PlacedLayer:
        layout, block = self._geometry.layout, block_of(layer)
        shift = self._geometry.in_units(_offset(layer) - self.offset)
        if (steps := layout.hex_at(shift.real, shift.imag)) != ORIGIN:
            columns, rows, gids = block.filled()
            q, r = layout.to_axial(columns, rows)
            block = CellBlock.of(*layout.to_offset(q + steps.q, r + steps.r), gids)
        if layer.chunks:
            self._budget.spend(block.gids.size)
        return _PlacedLayer(layer, block, shift - complex(*layout.centre(*steps)))

    def extent(self) -> Area | None:
        """Of an infinite map: that of its visible tiles, or else of its hidden ones."""
        if not (areas := [one.block.area for one in self.shown or self._hidden]):
            return None
        return Area.around(*np.reshape(areas, (-1, 2)).T)

    def _cells(self, placed: _PlacedLayer, area: Area) -> Gids:
        self._budget.spend((area.right - area.left + 1) * (area.bottom - area.top + 1) // 4)
        cells = placed.block.within(area)
        if lost := int(np.count_nonzero(placed.block.gids) - np.count_nonzero(cells)):
            self._report.add("Tiles off the map, on the layers", quoted(placed.layer.name), lost)
        return cells

    def paint(self, world: World, area: Area) -> dict[int, Terrain]:
        """Fills the world's terrain layer and pictures, and returns the terrains."""
        exported = exported_tiles(self._tiles)
        count = sum(len(np.unique(one.block.gids)) for one in self.shown)
        check_variety(count + len(exported))
        count += min(MOST_MIXTURES * (len(self.shown) - 1), world.grid.rows * world.grid.columns)
        compositor = TileCompositor(self._geometry, count, self._report)
        stacks = TileStacks(world.grid.rows * world.grid.columns, compositor.hides, self._report)
        for placed in self.shown:
            stacks.add(self._cells(placed, area).ravel(), partial(self._layer_tile, placed))
        terrains = StackTerrains(exported, compositor, world, self._report)
        ids = np.array([0, *map(terrains.id_of, stacks.stacks[1:])], Layer.TERRAIN.dtype)
        world.layers[Layer.TERRAIN] = ids[stacks.cells].reshape(world.grid.shape)
        secret = list(map(_is_secret, stacks.stacks))
        if any(secret):
            marked = np.array(secret, Layer.GM_ONLY.dtype)[stacks.cells]
            world.layers[Layer.GM_ONLY] |= marked.reshape(world.grid.shape)
        return terrains.with_stock()

    def _layer_tile(self, placed: _PlacedLayer, gid: int) -> LayerTile:
        layer = placed.layer
        return LayerTile(
            self._tiles[gid], gid & ~TILE_BITS, placed.shift, layer.opacity, layer.tintcolor
        )

    def hidden_notes(self, world: World, area: Area) -> list[tuple[Hex, str]]:
        """Tiles on hidden layers are never painted: only the GM's notes tell of them."""
        notes: list[tuple[Hex, str]] = []
        for placed in self._hidden:
            gids, name = self._cells(placed, area), quoted(placed.layer.name)
            cells = np.flatnonzero(gids)
            if len(notes) + len(cells) > _MOST_HIDDEN_NOTES:
                self._report.add("Hidden layers with too many tiles to note, left out", name)
                continue
            self._report.add("Tiles on hidden layers, kept as the GM's notes", name, len(cells))
            places = from_arrays(*world.grid.hexes(cells))
            for place, gid in zip(places, gids.take(cells).tolist(), strict=True):
                notes.append((place, f"On the hidden layer {name}: {self._tiles[gid].name}"))
        return notes


def _is_secret(stack: Stack) -> bool:
    return any(marked_secret(layer_tile.loaded.tile.properties) for layer_tile in stack)


def _offset(layer: TiledLayer) -> complex:
    return complex(layer.offsetx, layer.offsety)
