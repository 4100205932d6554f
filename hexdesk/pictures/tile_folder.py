"""A folder of hex tiles that the GM already owns, read as terrains."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QImage

from hexdesk.base.errors import FileProblem
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import Layout
from hexdesk.pictures.files import picture_suffixes, read_picture
from hexdesk.render.graphics.canvas import as_pixels, clear_image, painting
from hexdesk.render.graphics.images import TILE_SIZE, decode, encoded
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import Terrain

MOST_VARIANTS = 12
MOST_TERRAINS = 200
_MOST_FILES = 20_000
_SERIAL = re.compile(r"[\s_\-.]*\(?\d+\)?[a-z]?$")


@dataclass
class TileFolder:
    """The terrains read from a folder, each with its pictures, and notes on what was skipped."""

    terrains: list[tuple[Terrain, list[bytes]]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def read_tile_folder(folder: Path, layout: Layout) -> TileFolder:
    """Pictures in one folder whose names differ only in a number are one terrain's variants."""
    files = list(islice(folder.rglob("*"), _MOST_FILES + 1))
    if len(files) > _MOST_FILES:
        raise FileProblem(folder, f"it holds more than the limit of {_MOST_FILES:,} files")
    groups: dict[tuple[Path, str], list[Path]] = {}
    for file in sorted(files):
        if file.suffix.lower() in picture_suffixes() and not file.name.startswith("."):
            groups.setdefault((file.parent, _SERIAL.sub("", file.stem)), []).append(file)
    if not groups:
        raise FileProblem(folder, "there are no pictures in it")
    if len(groups) > MOST_TERRAINS:
        raise FileProblem(
            folder,
            f"it would make {len(groups):,} terrains, and the limit is {MOST_TERRAINS}; "
            "choose one of the folders inside it",
        )

    tiles = TileFolder()
    for (parent, stem), variants in groups.items():
        alone = parent != folder and sum(at == parent for at, _ in groups) == 1
        name = " ".join(parent.relative_to(folder).parts) if alone else stem or parent.name
        name = " ".join(name.replace("_", " ").split())
        if variants[MOST_VARIANTS:]:
            tiles.skipped.append(f"{name}: took {MOST_VARIANTS} of its {len(variants)} pictures")
        images = []
        for file in variants[:MOST_VARIANTS]:
            try:
                images.append(decode(read_picture(file, TILE_SIZE)))
            except FileProblem as problem:
                tiles.skipped.append(f"{file.name}: {problem.cause}")
        if images:
            look = vocabulary().look(name) or vocabulary().look(parent.name) or "plains"
            terrain = stock_terrains()[look].but(name=name, colour=average_colour(images[0]))
            tiles.terrains.append((terrain, trimmed(images, layout)))
    return tiles


def _pixels(image: QImage) -> np.ndarray:
    plain = image.convertToFormat(QImage.Format.Format_ARGB32)
    return as_pixels(plain).copy()


def average_colour(image: QImage) -> str:
    """The terrain's colour, which shows when the map is zoomed far out."""
    pixels = _pixels(image)
    solid = pixels[pixels >> 24 > 127]
    channels = ((solid >> shift & 0xFF).mean() if len(solid) else 200 for shift in (16, 8, 0))
    return "#" + bytes(round(channel) for channel in channels).hex()


def _hex_shaped(image: QImage, layout: Layout) -> QImage:
    """A picture with no clear pixel, such as a photo, is cut to the largest hex in its middle."""
    if (_pixels(image) >> 24 < 255).any():
        return image
    width, height = layout.hex_size
    radius = min(image.width() / width, image.height() / height)
    tile = clear_image(round(radius * width), round(radius * height))
    with painting(tile) as painter:
        painter.translate(tile.width() / 2, tile.height() / 2)
        painter.setBrushOrigin(-image.width() // 2, -image.height() // 2)
        painter.setBrush(image)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawPolygon([QPointF(*at) for at in layout.corners(ORIGIN, radius + 1)])
    return tile


def trimmed(images: Sequence[QImage], layout: Layout) -> list[bytes]:
    """Encode tiles without their transparent margins. Variants of one size stay aligned."""
    images = [_hex_shaped(image, layout) for image in images]
    boxes: dict[tuple[int, int], QRect] = {}
    for image in images:
        solid, size = _pixels(image) >> 24 > 16, (image.width(), image.height())
        columns, rows = np.flatnonzero(solid.any(axis=0)), np.flatnonzero(solid.any(axis=1))
        box = image.rect()
        if len(rows):
            box.setCoords(int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1]))
        boxes[size] = boxes.get(size, box).united(box)
    return [encoded(image.copy(boxes[image.width(), image.height()])) for image in images]
