"""Importing a map that hexdesk exported, which Tiled may since have resized or shifted.

Its per-hex data is packed in a property, which Tiled does not move. So two hidden tile layers hold
the column and row at which each cell was exported, and those move with the tiles.
"""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.formats.imported import Report
from hexdesk.formats.presumed_secrets import KEPT_FROM_PLAYERS, PresumedSecrets
from hexdesk.formats.tiled.cells import TILE_BITS, CellBlock, CellBudget, block_of
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.model import TiledLayer, TiledMap, TiledObject
from hexdesk.formats.tiled.properties import (
    COLUMNS,
    GM_ONLY,
    OWN,
    ROWS,
    RoundTripData,
    unpacked_layer,
)
from hexdesk.formats.tiled.tiles import TileLookup
from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import Bools
from hexdesk.world.edges import EDGE_LAYERS
from hexdesk.world.shapes import Shape
from hexdesk.world.world import REGION_LAYERS, Layer, World, layer_of

_SAMPLED = 10_000  # cells, to find how far most have moved


class DataLayers:
    """The tile layers that hold data and no terrain. Any of them may have been deleted."""

    def __init__(self, tiled: TiledMap, layers: list[TiledLayer], tiles: TileLookup) -> None:
        # One of another size than the map's has been left behind by whatever resized that.
        size = tiled.width, tiled.height
        layers = [one for one in layers if tiled.infinite or (one.width, one.height) == size]
        CellBudget().spend(
            sum(at.width * at.height for one in layers for at in one.chunks or [one])
        )
        blocks = {layer.properties[OWN]: block_of(layer) for layer in layers}
        self.gm_only = blocks.get(GM_ONLY)
        self._origins = [
            _counted(blocks[role], tiles) for role in (COLUMNS, ROWS) if role in blocks
        ]

    @property
    def has_origins(self) -> bool:
        """Whether the cells say where they came from."""
        return len(self._origins) == 2

    def origins(self, area: Area) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The exported column and row of each cell in an area; -1 where it is new."""
        columns, rows = (block.within(area).astype(np.int32) - 1 for block in self._origins)
        return columns, rows

    def shift(self) -> tuple[int, int]:
        """How many columns and rows most cells have moved."""
        if not (self.has_origins and all(block.gids.any() for block in self._origins)):
            return 0, 0
        area = self._origins[0].area
        columns, rows = self.origins(area)
        cells = np.flatnonzero((columns >= 0) & (rows >= 0))
        cells = cells[:: len(cells) // _SAMPLED + 1]
        down, across = np.divmod(cells, columns.shape[1])
        moves = across + area.left - columns.take(cells), down + area.top - rows.take(cells)
        counts = Counter(zip(moves[0].tolist(), moves[1].tolist(), strict=True))
        return max(counts, key=counts.__getitem__, default=(0, 0))


def _counted(block: CellBlock, tiles: TileLookup) -> CellBlock:
    """Numbered from 1 within their tile set. A stray tile of another set becomes an empty cell."""
    gids = block.gids & TILE_BITS
    if not gids.any():
        return block
    filled = gids[gids > 0]
    usual = int(np.median(filled[:: len(filled) // _SAMPLED + 1]))
    first = max(tiles[usual].tile_set.entry.firstgid, 1)
    return block._replace(gids=np.where(gids >= first, gids - np.uint32(first - 1), 0))


class StaggerRepair:
    """Undoes what Tiled does to a map that gains or loses an odd number of staggered lines.

    It keeps the same lines lowered, so every other one slips past its neighbours, while all objects
    move alike and so half of them leave their hexes.
    """

    def __init__(
        self,
        tiled: TiledMap,
        saved: RoundTripData,
        shift: tuple[int, int],
        items: list[TiledObject],
    ) -> None:
        self._shown, self._anchors = TiledGeometry(tiled), saved.anchors
        odd, even = (
            TiledGeometry(tiled.model_copy(update={"staggerindex": index}))
            for index in ("odd", "even")
        )
        first = saved.grid.first_column, saved.grid.first_row
        odd_at_export = first[not saved.grid.flat] % 2 != (saved.grid.shifted == "odd")
        exported, self._repaired = (odd, even) if odd_at_export else (even, odd)
        self.tiled = tiled.model_copy(update={"staggerindex": self._repaired.layout.shifted})
        self._right = self._repaired.centre(*shift) - exported.centre(0, 0)
        moves = Counter(self._move(item) for item in items if item.id in self._anchors)
        reach = max(exported.cell.real, exported.cell.imag) / 2 + 1
        near = (move for move, _ in moves.most_common() if abs(move - self._right) <= reach)
        self._by_resizing = next(near, None)

    def _move(self, item: TiledObject) -> complex:
        x, y = self._anchors[item.id]
        return complex(round(item.x - x), round(item.y - y))

    def repaired(self, item: TiledObject, pixels: Any) -> Any:
        """An object stays with the hex that it had, or else with the one where the GM put it."""
        if item.id in self._anchors and self._move(item) == self._by_resizing:
            return pixels - self._move(item) + self._right
        points, layout = self._shown.from_tiled(pixels), self._shown.layout
        cell = layout.to_offset(*layout.hexes_at(points.real, points.imag))
        return pixels - self._shown.centre(*cell) + self._repaired.centre(*cell)


def restore_layers(
    world: World,
    saved: RoundTripData | None,
    data_layers: DataLayers,
    area: Area,
    report: Report,
) -> PresumedSecrets:
    """Put the packed layers back. `saved` is None if they are damaged."""
    packed = saved.layers if saved else {}
    placed = _place(world, saved, data_layers, area) if saved else set()
    if data_layers.gm_only:
        world.layers[Layer.GM_ONLY] = (data_layers.gm_only.within(area) > 0).astype(
            Layer.GM_ONLY.dtype
        )
        placed.add(Layer.GM_ONLY)
    for layer in sorted(packed.keys() - placed - {Layer.GM_ONLY}):
        report.add("Layers that no longer fit the map, left out", layer)
    if Layer.GM_ONLY in placed or (saved and Layer.GM_ONLY not in packed):
        return PresumedSecrets()
    report.add(f"{KEPT_FROM_PLAYERS}: every hex, since the file no longer tells which were GM-only")
    world.layers[Layer.GM_ONLY].fill(1)
    return PresumedSecrets(hexes=Shape(world.grid, np.ones(world.grid.shape, bool)))


def _place(world: World, saved: RoundTripData, data_layers: DataLayers, area: Area) -> set[Layer]:
    """The layers that could be put back."""
    old, grid = saved.grid, world.grid
    kept: Bools | bool = True
    cells: Any = slice(None)
    if data_layers.has_origins and saved.layers:
        columns, rows = data_layers.origins(area)
        kept = (columns >= 0) & (columns < old.columns) & (rows >= 0) & (rows < old.rows)
        cells = rows * kept, columns * kept
    elif grid.area != old.area:
        return set()
    same_neighbours = (grid.orientation, grid.shifted) == (old.orientation, old.shifted)
    placed: set[Layer] = set()
    for layer, text in saved.layers.items():
        if layer is Layer.TERRAIN or (layer in EDGE_LAYERS and not same_neighbours):
            continue
        try:
            values = unpacked_layer(text, layer, old)[cells]
        except ValueError:
            continue
        if layer in REGION_LAYERS:
            defined = [key for key, region in saved.regions.items() if layer_of(region) is layer]
            values[~np.isin(values, defined)] = 0
        if layer in EDGE_LAYERS:
            values &= 0b111111
        world.layers[layer] = np.where(kept, values, layer.blank).astype(layer.dtype)
        placed.add(layer)
    return placed
