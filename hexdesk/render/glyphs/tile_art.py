"""The GM's own pictures for a terrain, which are drawn in place of its glyphs."""

import hashlib
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from hexdesk.grid.hexes import Ints
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.hashing import Hashes, hash_hexes
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, smooth_scaling, stamp, whole_pixels
from hexdesk.render.graphics.images import checked_size, decoded, resized
from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.patches.patch import Patch
from hexdesk.world.things import TileArt

ART_REACH = 5.5  # no part of a tile is further from its hex's centre, in map units
_TALLEST = 5.0  # a taller one is shrunk to this
_LARGEST_ENLARGED = 400  # pixels across; a larger sprite would only hold more blur

_sprites: SpriteCache[tuple[bytes, int, int]] = SpriteCache(24)


class ArtVariant(NamedTuple):
    """One of a terrain's pictures, with its size on the map."""

    data: bytes
    width: float  # map units
    height: float
    foot: float  # below the hex's centre

    def rect(self, scale: float) -> QRect:
        """In pixels from the hex's centre, and one too large, so that rounding leaves no gaps."""
        width, height = (math.ceil(side * scale) + 1 for side in (self.width, self.height))
        return QRect(-(width // 2), math.ceil(self.foot * scale) - height, width, height)


def variants_of(art: TileArt, layout: Layout, pictures: Mapping[str, bytes]) -> list[ArtVariant]:
    """A terrain's pictures, without those that are damaged."""
    hex_width, hex_height = layout.hex_size
    variants = []
    for key in art.pictures:
        if size := checked_size(pictures.get(key, b"")):
            units = min(art.width * hex_width / size[0], _TALLEST / size[1])
            foot = (0.5 + art.drop) * hex_height
            variants.append(ArtVariant(pictures[key], size[0] * units, size[1] * units, foot))
    return variants


@lru_cache(maxsize=512)
def art_digest(art: TileArt) -> int:
    """A hash that identifies the art in a patch, which holds no ids."""
    return int.from_bytes(hashlib.sha256(art.model_dump_json().encode()).digest()[:8]) | 1


def variant_hashes(q: Ints, r: Ints) -> Hashes:
    """A hash for each hex. Modulo the number of variants, it picks the one shown there."""
    return hash_hexes(q, r, salt=77) >> np.uint64(40)


def draw_art(
    painter: QPainter, patch: Patch, window: Window, arts: Mapping[int, list[ArtVariant]]
) -> None:
    variants, kinds, x, y = _placed(patch, window, arts)
    rects = [one.rect(window.scale) for one in variants]
    if all(rect.width() <= _LARGEST_ENLARGED for rect in rects):
        stamp(painter, lambda kind: _sprite(variants[kind], rects[kind]), kinds, x, y)
    else:
        with smooth_scaling(painter):
            for variant, rect in placed_art(patch, window, arts):
                draw_variant(painter, variant, rect)


def placed_art(
    patch: Patch, window: Window, arts: Mapping[int, list[ArtVariant]]
) -> Iterator[tuple[ArtVariant, QRect]]:
    """Each picture and its place, from the back, so that it overhangs those behind it."""
    variants, *hexes = _placed(patch, window, arts)
    for kind, x, y in zip(*(part.tolist() for part in hexes), strict=True):
        yield variants[kind], variants[kind].rect(window.scale).translated(x, y)


def _placed(
    patch: Patch, window: Window, arts: Mapping[int, list[ArtVariant]]
) -> tuple[list[ArtVariant], Ints, Ints, Ints]:
    """Some variants; then, for each tile that shows, its index among them and its hex's centre."""
    cells = np.flatnonzero(patch["art"])
    digests, owner = np.unique(patch["art"].take(cells), return_inverse=True)
    variants = [one for digest in digests.tolist() for one in arts[digest]]
    counts = np.array([len(arts[digest]) for digest in digests.tolist()], np.int64)
    turns = variant_hashes(*patch.hexes(cells)).astype(np.int64)
    kinds = (counts.cumsum() - counts)[owner] + turns % counts[owner]
    x, y = whole_pixels(patch.centres(cells) * window.scale - window.corner)
    sides = np.array([one.rect(window.scale).getCoords() for one in variants]).reshape(-1, 4)
    left, top, right, bottom = sides[kinds].T
    across = (x + right >= 0) & (x + left < window.width)
    shown = np.flatnonzero(across & (y + bottom >= 0) & (y + top < window.height))
    order = shown[np.lexsort((x[shown], y[shown]))]
    return variants, kinds[order], x[order], y[order]


def draw_variant(painter: QPainter, variant: ArtVariant, rect: QRect) -> None:
    if rect.width() <= max(_LARGEST_ENLARGED, (checked_size(variant.data) or (0, 0))[0]):
        painter.drawImage(rect.topLeft(), _sprite(variant, rect).image)
    else:
        painter.drawImage(rect, _picture(variant))


def _sprite(variant: ArtVariant, rect: QRect) -> Sprite:
    key = variant.data, rect.width(), rect.height()
    sprite = _sprites.get(key)
    if not sprite:
        image = resized(_picture(variant).convertToFormat(CLEAR), *key[1:])
        sprite = _sprites.add(key, Sprite(image, 0, 0))
    return Sprite(sprite.image, rect.left(), rect.top())


def _picture(variant: ArtVariant) -> QImage:
    image = decoded(variant.data)
    assert image  # a damaged picture makes no variant
    return image
