"""Small images that are drawn many times, and a cache of them."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtGui import QImage

K = TypeVar("K", bound=Hashable)


class Sprite(NamedTuple):
    """An image, and the offset of its corner from the point that it is drawn at."""

    image: QImage
    left: int
    top: int


class SpriteCache(Generic[K]):
    """Holds up to so many megabytes, and drops the sprites that were used longest ago."""

    def __init__(self, megabytes: int) -> None:
        self._room = megabytes * 2**20
        self._sprites: OrderedDict[K, Sprite] = OrderedDict()

    def get(self, key: K) -> Sprite | None:
        sprite = self._sprites.get(key)
        if sprite:
            self._sprites.move_to_end(key)
        return sprite

    def add(self, key: K, sprite: Sprite) -> Sprite:
        """Keep a sprite that `get` did not find."""
        self._sprites[key] = sprite
        self._room -= _cost(sprite)
        while self._room < 0:
            self._room += _cost(self._sprites.popitem(last=False)[1])
        return sprite


def _cost(sprite: Sprite) -> int:
    return sprite.image.sizeInBytes() + 3072  # the objects around a tiny image count too
