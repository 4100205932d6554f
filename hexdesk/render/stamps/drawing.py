"""Painting stamps: small ones from sprites, and large ones as shapes."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from hexdesk.grid.hexes import Ints
from hexdesk.grid.layout import SQRT3
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, clear_image, painting, smooth_scaling
from hexdesk.render.graphics.images import decoded, resized
from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.scene import Scene
from hexdesk.render.stamps.art import ART_EXTENT, Motif, StampArt, art_of
from hexdesk.render.stamps.table import stamp_table
from hexdesk.render.style.map_style import MapStyle
from hexdesk.world.stamps import Stamp

SMALLEST_STAMP = 5  # logical pixels, below which a stamp is left out
_LARGEST_SPRITE = 128  # pixels of a stamp; there is room for only a few larger ones in a tile

_sprites: SpriteCache[tuple[StampArt, int]] = SpriteCache(12)


class PlacedStamp(NamedTuple):
    art: StampArt
    side: float  # the longer one, in pixels
    transform: QTransform  # turns and flips it, and moves its middle into place
    gm_only: bool

    @classmethod
    def of(cls, stamp: Stamp, art: StampArt, at: complex, scale: float) -> "PlacedStamp":
        turn, flip = cmath.rect(1, math.radians(stamp.angle)), -1 if stamp.flipped else 1
        cos, sin = turn.real, turn.imag
        transform = QTransform(flip * cos, flip * sin, -sin, cos, at.real, at.imag)
        return cls(art, stamp.size * SQRT3 * scale, transform, stamp.gm_only)


def motif_of(stamp: Stamp) -> Motif:
    return Motif(stamp.art, stamp.picture, stamp.variant)


def stamps_in(scene: Scene, window: Window, smallest_px: float = SMALLEST_STAMP) -> Ints:
    """Indices into the world's `stamp_table`."""
    table = stamp_table(scene.world)
    return table.touching(window, smallest_px, secrets=scene.shows("stamps", gm_only=True))


def placed_stamps(scene: Scene, window: Window, indices: Ints) -> list[PlacedStamp]:
    table, style, pictures = stamp_table(scene.world), scene.style, scene.world.pictures
    stamps = table.stamps[indices].tolist()
    motifs = list(map(motif_of, stamps))
    arts = {motif: art_of(motif, style, pictures) for motif in set(motifs)}
    middles = (table.points[indices] * window.scale - window.corner).tolist()
    return [
        PlacedStamp.of(stamp, arts[motif], at, window.scale)
        for stamp, motif, at in zip(stamps, motifs, middles, strict=True)
    ]


def draw_stamps(painter: QPainter, stamps: Sequence[PlacedStamp], style: MapStyle) -> None:
    base = painter.transform()
    with smooth_scaling(painter):
        for art, side, transform, gm_only in stamps:
            painter.setTransform(transform * base)
            if side <= _LARGEST_SPRITE or isinstance(art.source, bytes):
                _draw_sprite(painter, art, side)
            else:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                art.draw(painter, side)
            if gm_only:
                mark_secret(painter, art, side, style)


def mark_secret(painter: QPainter, art: StampArt, side: float, style: MapStyle) -> None:
    """A broken line around the drawing, which also tells in a style with no colours."""
    frame, width = QPainterPath(), min(max(side / 50, 1), 3)
    frame.addRoundedRect(art.rect(1.06 * side), side / 8, side / 8)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(frame, QPen(QColor(style.secrets.ink), width, Qt.PenStyle.DashLine))


def _draw_sprite(painter: QPainter, art: StampArt, side: float) -> None:
    # Up to twice too large: that keeps it sharp at any angle, and Qt's filter skips no pixel.
    drawn = round(2 ** (math.floor(2 * math.log2(side)) / 2 + 1))
    if isinstance(art.source, bytes):
        drawn = min(drawn, round(art.longest))
    key = art, max(drawn, 1)
    image = (_sprites.get(key) or _sprites.add(key, _painted(*key))).image
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if isinstance(art.source, bytes):
        painter.drawImage(art.rect(side), image)
    else:
        shrink = side / key[1]
        painter.scale(shrink, shrink)
        painter.drawImage(QPointF(-image.width() / 2, -image.height() / 2), image)
        painter.scale(1 / shrink, 1 / shrink)


def _painted(art: StampArt, side: int) -> Sprite:
    if isinstance(art.source, bytes) and (picture := decoded(art.source)):
        size = art.rect(side).size().toSize()
        width, height = max(size.width(), 1), max(size.height(), 1)
        return Sprite(resized(picture.convertToFormat(CLEAR), width, height), 0, 0)
    half = (art.half + (ART_EXTENT - 0.5) * (1 + 1j)) * side
    image = clear_image(2 * math.ceil(half.real), 2 * math.ceil(half.imag))
    with painting(image) as painter:
        painter.translate(image.width() / 2, image.height() / 2)
        # At half the size and enlarged, so that the pen suits the size at which it is seen.
        painter.scale(1.7, 1.7)
        art.draw(painter, side / 1.7)
    return Sprite(image, 0, 0)
