"""A tile layer's numbers, in every encoding, as an array."""

import base64
import sys
import zlib
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.records import Many
from hexdesk.formats.imported import quoted
from hexdesk.formats.tiled.model import Gid, TiledChunk, TiledLayer
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Ints

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Gids = NDArray[np.uint32]

TILE_BITS = 0x0FFFFFFF  # the rest flip and turn the tile
_NUMBERS = TypeAdapter[list[int]](Many[Gid])


class CellBlock(NamedTuple):
    """A rectangle of cells, at Tiled's own column and row."""

    left: int
    top: int
    gids: Gids

    @classmethod
    def of(cls, columns: Ints, rows: Ints, gids: Gids) -> Self:
        """The smallest that holds these cells."""
        if not len(gids):
            return cls(0, 0, np.zeros((0, 0), np.uint32))
        left, top, right, bottom = Area.around(columns, rows)
        shape = Grid(columns=right - left + 1, rows=bottom - top + 1).within_limits().shape
        block = cls(left, top, np.zeros(shape, np.uint32))
        block.gids[rows - top, columns - left] = gids
        return block

    @property
    def area(self) -> Area:
        rows, columns = self.gids.shape
        return Area(self.left, self.top, self.left + columns - 1, self.top + rows - 1)

    def filled(self) -> tuple[Ints, Ints, Gids]:
        """The columns, rows and numbers of the cells that hold a tile."""
        rows, columns = np.nonzero(self.gids)
        return columns + self.left, rows + self.top, self.gids[rows, columns]

    def within(self, area: Area) -> Gids:
        """An array of another rectangle, in which cells outside this one are empty."""
        cells = np.zeros((area.bottom - area.top + 1, area.right - area.left + 1), np.uint32)
        across, down = self.left - area.left, self.top - area.top
        target = cells[max(down, 0) :, max(across, 0) :]
        part = self.gids[max(-down, 0) :, max(-across, 0) :]
        rows, columns = np.minimum(target.shape, part.shape)
        target[:rows, :columns] = part[:rows, :columns]
        return cells


class CellBudget:
    """Counts what a file unpacks to, so that a small one cannot take all the memory."""

    def __init__(self) -> None:
        self._bytes = 0

    def spend(self, cells: int) -> None:
        self._bytes += 4 * cells
        if self._bytes > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES >> 20
            raise Refusal(f"the layers are too big once unpacked; the limit is {limit} MB")


def block_of(layer: TiledLayer) -> CellBlock:
    if not layer.chunks:
        return CellBlock(layer.x, layer.y, _decoded(layer, layer))
    chunks = (CellBlock(one.x, one.y, _decoded(layer, one)).filled() for one in layer.chunks)
    columns, rows, gids = map(np.concatenate, zip(*chunks, strict=True))
    return CellBlock.of(columns, rows, gids)


def _decoded(layer: TiledLayer, part: TiledChunk) -> Gids:
    count, name = part.width * part.height, f"the layer {quoted(layer.name)}"
    Grid(columns=part.width or 1, rows=part.height or 1).within_limits()
    try:
        if isinstance(part.data, str) and layer.encoding == "base64":
            data = unpacked(part.data, layer.compression, 4 * count)
            numbers = np.frombuffer(data, "<u4", len(data) // 4)
        else:
            numbers = _listed(part.data, count)
    except ValueError as error:
        raise Refusal(f"{name} is damaged or cut short") from error
    if len(numbers) != count:
        fault = "is cut short of" if len(numbers) < count else "has more than"
        raise Refusal(f"{name} {fault} its {part.width:,} × {part.height:,} tiles")
    gids: Gids = np.where(numbers & TILE_BITS, numbers, 0).reshape(part.height, part.width)
    return gids


def _listed(numbers: object, count: int) -> Gids:
    if isinstance(numbers, str):
        # One cell too many is enough to refuse, and keeps a huge text from being parsed.
        if numbers.count(",") > count:
            return np.zeros(count + 1, np.uint32)
        try:
            numbers = parse_json(f"[{numbers.strip().removesuffix(',')}]")
        except Refusal as error:
            raise ValueError from error
    return np.array(_NUMBERS.validate_python(numbers), np.uint32)


def packed(data: bytes) -> str:
    """With zlib, in base64."""
    return base64.b64encode(zlib.compress(data, 3)).decode()


def unpacked(text: str, compression: str, size: int) -> bytes:
    """Stops just past the expected size. Raises ValueError for damaged data."""
    data = base64.b64decode(text)
    if not compression:
        return data
    if compression not in ("zlib", "gzip", "zstd"):
        raise Refusal(f"the compression {quoted(compression)} is not one of Tiled's")
    either = zlib.MAX_WBITS | 32
    stream = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(either)
    try:
        data = stream.decompress(data, size + 4)
    except (zlib.error, zstd.ZstdError) as error:
        raise ValueError from error
    if len(data) <= size and not stream.eof:
        raise ValueError("the checksum is missing")
    return data
