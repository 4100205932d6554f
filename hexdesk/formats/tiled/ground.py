"""A map's tile layers: where they lie, and what terrain they make."""

from functools import partial
from typing import NamedTuple

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.tiled.art import Coat, Easel
from hexdesk.formats.tiled.cells import TILE_BITS, Allowance, Block, Gids, block_of
from hexdesk.formats.tiled.lattice import Lattice
from hexdesk.formats.tiled.model import MapLayer, marked_secret
from hexdesk.formats.tiled.stacks import MOST_MIXTURES, Stack, Stacks, check_variety
from hexdesk.formats.tiled.terrains import Terrains, exported_tiles
from hexdesk.formats.tiled.tiles import Tiles
from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import ORIGIN, Hex, from_arrays
from hexdesk.world.things import Terrain
from hexdesk.world.world import Layer, World

_MOST_LAYERS = 1000
_MOST_HIDDEN_NOTES = 20_000


class Laid(NamedTuple):
    """A layer whose tiles have moved to the hexes over which its offset draws them."""

    layer: MapLayer
    block: Block
    shift: complex  # what is left of the offset, in map units


class Ground:
    def __init__(
        self, layers: list[MapLayer], lattice: Lattice, tiles: Tiles, report: Report
    ) -> None:
        self._lattice, self._tiles, self._report = lattice, tiles, report
        self._allowance = Allowance()
        if len(layers) > _MOST_LAYERS:
            raise Refusal(f"there are too many tile layers; the limit is {_MOST_LAYERS:,}")
        self._allowance.spend(
            sum(part.width * part.height for layer in layers for part in layer.chunks or [layer])
        )
        # The grid is where the lowest visible layer is drawn.
        self.offset = next((_offset(layer) for layer in layers if layer.visible), 0j)
        laid = [one for one in map(self._laid, layers) if one.block.gids.any()]
        self.shown = [one for one in laid if one.layer.visible]
        self._hidden = [one for one in laid if not one.layer.visible]

    def _laid(self, layer: MapLayer) -> Laid:
        layout, block = self._lattice.layout, block_of(layer)
        shift = self._lattice.in_units(_offset(layer) - self.offset)
        if (steps := layout.hex_at(shift.real, shift.imag)) != ORIGIN:
            columns, rows, gids = block.filled()
            q, r = layout.to_axial(columns, rows)
            block = Block.of(*layout.to_offset(q + steps.q, r + steps.r), gids)
        if layer.chunks:
            self._allowance.spend(block.gids.size)
        return Laid(layer, block, shift - complex(*layout.centre(*steps)))

    def extent(self) -> Area | None:
        """Of an infinite map: that of its visible tiles, or else of its hidden ones."""
        if not (areas := [one.block.area for one in self.shown or self._hidden]):
            return None
        return Area.around(*np.reshape(areas, (-1, 2)).T)

    def _cells(self, laid: Laid, area: Area) -> Gids:
        self._allowance.spend((area.right - area.left + 1) * (area.bottom - area.top + 1) // 4)
        cells = laid.block.within(area)
        if lost := int(np.count_nonzero(laid.block.gids) - np.count_nonzero(cells)):
            self._report.add("Tiles off the map, on the layers", quoted(laid.layer.name), lost)
        return cells

    def paint(self, world: World, area: Area) -> dict[int, Terrain]:
        """Fills the world's terrain layer and pictures, and returns the terrains."""
        exported = exported_tiles(self._tiles)
        count = sum(len(np.unique(one.block.gids)) for one in self.shown)
        check_variety(count + len(exported))
        count += min(MOST_MIXTURES * (len(self.shown) - 1), world.grid.rows * world.grid.columns)
        easel = Easel(self._lattice, count, self._report)
        stacks = Stacks(world.grid.rows * world.grid.columns, easel.hides, self._report)
        for laid in self.shown:
            stacks.add(self._cells(laid, area).ravel(), partial(self._coat, laid))
        terrains = Terrains(exported, easel, world, self._report)
        ids = np.array([0, *map(terrains.id_of, stacks.stacks[1:])], Layer.TERRAIN.dtype)
        world.layers[Layer.TERRAIN] = ids[stacks.cells].reshape(world.grid.shape)
        secret = list(map(_is_secret, stacks.stacks))
        if any(secret):
            marked = np.array(secret, Layer.GM_ONLY.dtype)[stacks.cells]
            world.layers[Layer.GM_ONLY] |= marked.reshape(world.grid.shape)
        return terrains.with_stock()

    def _coat(self, laid: Laid, gid: int) -> Coat:
        layer = laid.layer
        return Coat(self._tiles[gid], gid & ~TILE_BITS, laid.shift, layer.opacity, layer.tintcolor)

    def hidden_notes(self, world: World, area: Area) -> list[tuple[Hex, str]]:
        """Tiles on hidden layers are never painted: only the GM's notes tell of them."""
        notes: list[tuple[Hex, str]] = []
        for laid in self._hidden:
            gids, name = self._cells(laid, area), quoted(laid.layer.name)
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
    return any(marked_secret(coat.piece.tile.properties) for coat in stack)


def _offset(layer: MapLayer) -> complex:
    return complex(layer.offsetx, layer.offsety)
