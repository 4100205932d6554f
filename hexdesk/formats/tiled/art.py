"""Tiles drawn as Tiled draws them, but stretched over our regular hex."""

import io
import math
import re
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.tiles import LoadedTile
from hexdesk.grid.hexes import ORIGIN
from hexdesk.world.things import TileArt
from hexdesk.world.world import World

_FLIP_ACROSS, _FLIP_DOWN, _TURN_60, _TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
_TINT = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
_ALL_PIXELS = 24_000_000  # of the hexes in a map's art
_SCALES = 48, 160  # pixels to a map unit, for pixel art and for large paintings
_RISE = 3  # map units above a hex's centre; with a hex below it, as tall as art may be
_FAINT, _SOLID = 16, 250
_MASK_STEPS = 12  # to a map unit


class LayerTile(NamedTuple):
    """A tile as one layer shows it."""

    loaded: LoadedTile
    turns: int = 0  # the top bits of its number
    shift: complex = 0  # map units
    opacity: float = 1
    tint: str = ""


class _DrawnTile(NamedTuple):
    image: Image.Image
    corner: tuple[int, int]  # on the canvas
    # Coarse masks of the canvas, as the bits of a number.
    inked: int
    solid: int


class TileCompositor:
    """Draws stacks of tiles on a canvas as large as a terrain's art may be, hex at the foot."""

    def __init__(self, geometry: TiledGeometry, pictures: int, report: Report) -> None:
        self._geometry, self._report = geometry, report
        largest = math.sqrt(_ALL_PIXELS / max(pictures, 1)) / 2
        self._scale = min(max(*geometry.unit, _SCALES[0]), _SCALES[1], largest)
        width, height = (side * self._scale for side in geometry.layout.hex_size)
        self._hex = width, height
        self._centre = int(width), int(_RISE * self._scale)
        self._size = 2 * self._centre[0], self._centre[1] + int(height)
        self._drawn_tiles: dict[LayerTile, _DrawnTile | None] = {}
        self._inside = Image.new("L", self._size)
        corners = np.array(geometry.layout.corners(ORIGIN, 0.8 * self._scale)) + self._centre
        ImageDraw.Draw(self._inside).polygon(corners.ravel().tolist(), 255)
        self._inside_bits = self._bits(self._inside, 0)

    def drawn(self, layer_tile: LayerTile) -> _DrawnTile | None:
        """None if it has no picture, or nothing of it shows."""
        if layer_tile not in self._drawn_tiles:
            picture = layer_tile.loaded.picture
            self._drawn_tiles[layer_tile] = self._draw(layer_tile, picture) if picture else None
        return self._drawn_tiles[layer_tile]

    def hides(self, upper: LayerTile, lower: LayerTile) -> bool:
        """Whether next to nothing of one tile shows under another."""
        top, bottom = self.drawn(upper), self.drawn(lower)
        if not top:
            return False
        covered = top.solid
        if not self._inside_bits & ~covered:  # a whole tile, whose soft rim counts too
            covered = top.inked
        inked = bottom.inked if bottom else self._inside_bits
        return (inked & ~covered).bit_count() <= inked.bit_count() // 50

    def painted(self, stack: tuple[LayerTile, ...]) -> Image.Image | None:
        drawn_tiles = list(filter(None, map(self.drawn, stack)))
        if not drawn_tiles:
            return None
        canvas = Image.new("RGBA", self._size)
        for drawn in drawn_tiles:
            canvas.alpha_composite(drawn.image, drawn.corner)
        return canvas

    def colour(self, canvas: Image.Image) -> str | None:
        """The average of what lies in the hex."""
        box = self._inside.getbbox()
        pixels = np.asarray(canvas.crop(box))[::2, ::2]
        inside = pixels[(np.asarray(self._inside.crop(box))[::2, ::2] > 0) & (pixels[..., 3] > 127)]
        if not len(inside):
            return None
        return "#" + bytes(inside[:, :3].mean(axis=0).round().astype(np.uint8)).hex()

    def art(self, canvases: list[Image.Image], world: World) -> TileArt:
        """They are cropped alike, with the hex in the middle, and added to the world."""
        (x, y), (width, height) = self._centre, self._hex
        own = x - int(width / 2), y, x, y + int(height / 2)
        lefts, tops, rights, bottoms = zip(
            own, *(canvas.getbbox() or own for canvas in canvases), strict=True
        )
        reach, bottom = max(x - min(lefts), max(rights) - x), max(bottoms)
        box = x - reach, min(tops), x + reach, bottom
        return TileArt(
            pictures=tuple(world.add_picture(as_png(canvas.crop(box))) for canvas in canvases),
            width=round(2 * reach / width, 4),
            drop=round((bottom - y) / height - 0.5, 4),
        )

    def _draw(self, layer_tile: LayerTile, picture: Image.Image) -> _DrawnTile | None:
        layer_tile.loaded.tile_set.files.use(picture.size)
        to_canvas = self._placing(layer_tile, picture)
        if (inked := picture.getbbox()) is None:
            return None
        x, y = np.reshape(inked, (2, 2)).T / [[picture.width], [picture.height]]
        corners = (to_canvas @ [[*x, *x], np.repeat(y, 2), [1, 1, 1, 1]])[:2]
        wanted = np.array([np.floor(corners.min(axis=1)), np.ceil(corners.max(axis=1))])
        box = wanted.clip(0, self._size)
        if np.abs(box - wanted).max() > self._scale / 4:
            cause = "Tile pictures that reach too far beyond their hex, and were cropped"
            self._report.add(cause, quoted(layer_tile.loaded.name))
        (left, top), (right, bottom) = box.astype(int).tolist()
        if left == right or top == bottom:
            return None

        picture = _prepared(picture, float(np.hypot(*to_canvas[:2, 0])) / picture.width)
        back = np.diag([*picture.size, 1]) @ np.linalg.inv(to_canvas) @ _moving(complex(left, top))
        image = picture.transform(
            (right - left, bottom - top),
            Image.Transform.AFFINE,
            back[:2].ravel().tolist(),
            Image.Resampling.BICUBIC,
        )
        if (tint := _tint(layer_tile)) != (255, 255, 255, 255):
            image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
        alpha = Image.new("L", self._size)
        alpha.paste(image.getchannel("A"), (left, top))
        return _DrawnTile(image, (left, top), self._bits(alpha, _FAINT), self._bits(alpha, _SOLID))

    def _placing(self, layer_tile: LayerTile, picture: Image.Image) -> np.ndarray:
        """The matrix from a unit square over the picture to the canvas."""
        geometry, tileset = self._geometry, layer_tile.loaded.tile_set.tileset
        room = size = complex(*picture.size)
        if tileset.tilerendersize == "grid":
            room = size = geometry.tile
            if tileset.fillmode == "preserve-aspect-fit":
                fit = min(room.real / picture.width, room.imag / picture.height)
                size = complex(*picture.size) * fit
        across, down = size.real / picture.width, size.imag / picture.height
        offset = complex(tileset.tileoffset.x * across, tileset.tileoffset.y * down)
        middle = (room - geometry.cell).conjugate() / 2 + offset
        angle = math.radians(
            60 * bool(layer_tile.turns & _TURN_60) + 120 * bool(layer_tile.turns & _TURN_120)
        )
        cos, sin = math.cos(angle), math.sin(angle)
        flips = (-1 if layer_tile.turns & flip else 1 for flip in (_FLIP_ACROSS, _FLIP_DOWN))
        matrix: np.ndarray = (
            _moving(complex(*self._centre) + layer_tile.shift * self._scale)
            @ np.diag([*(self._scale / unit for unit in geometry.unit), 1])
            @ _moving(middle)
            @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
            @ np.diag([size.real * next(flips), size.imag * next(flips), 1])
            @ _moving(-0.5 - 0.5j)
        )
        return matrix

    def _bits(self, alpha: Image.Image, above: int) -> int:
        coarse = np.asarray(alpha.reduce(max(round(self._scale / _MASK_STEPS), 1)))
        return int.from_bytes(np.packbits(coarse > above).tobytes())


def as_png(image: Image.Image) -> bytes:
    """Only the pixels: a file's captions and comments may be the GM's secrets."""
    stream, bare = io.BytesIO(), Image.frombytes(image.mode, image.size, image.tobytes())
    bare.save(stream, "PNG", compress_level=2)
    return stream.getvalue()


def _moving(by: complex) -> np.ndarray:
    return np.array([[1, 0, by.real], [0, 1, by.imag], [0, 0, 1]])


def _prepared(picture: Image.Image, zoom: float) -> Image.Image:
    """Near its final size, so that pixel art stays crisp and a painting does not shimmer."""
    if zoom < 0.5:
        return picture.reduce(min(int(1 / zoom), *picture.size))
    times = min(round(zoom), 1024 // max(picture.size))
    if times < 2:
        return picture
    return picture.resize((picture.width * times, picture.height * times), Image.Resampling.NEAREST)


def _tint(layer_tile: LayerTile) -> tuple[int, ...]:
    alpha, colour = (
        match.groups("ff") if (match := _TINT.fullmatch(layer_tile.tint)) else ("ff", "f" * 6)
    )
    return *bytes.fromhex(colour), round(int(alpha, 16) * min(layer_tile.opacity, 1))
