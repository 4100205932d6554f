"""An image pyramid: a large picture, decoded once and kept at every halving of its size."""

import math
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QImage

from hexdesk.render.graphics.canvas import CLEAR, OPAQUE, as_pixels
from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.graphics.images import decode, resized

_MOST_PIXELS_IN_MEMORY = 8_000_000  # of one level


class Pyramid:
    """`levels[0]` is the picture itself, and each later level is half as wide and high."""

    def __init__(self, image: QImage) -> None:
        self.opaque = not image.hasAlphaChannel()
        image.convertTo(OPAQUE if self.opaque else CLEAR)
        self.levels = [_kept(image)]
        while max(image.width(), image.height()) > 1:
            image = halved(image)
            self.levels.append(_kept(image))


@lru_cache(maxsize=2)  # the GM's picture and the players'
def pyramid_of(data: bytes) -> Pyramid | None:
    """None for a damaged picture. The first call is slow, and any thread may make it."""
    image = decode(data)
    return None if image.isNull() else Pyramid(image)


@lru_cache(maxsize=4)  # both pictures of the plan that the GM looks at, and of the projector's
def decoding(data: bytes) -> Future[Pyramid | None]:
    """`pyramid_of`, on another thread."""
    worker = ThreadPoolExecutor(1)
    decoded = worker.submit(pyramid_of, data)
    worker.shutdown(wait=False)  # its thread ends with the work
    return decoded


def halved(image: QImage) -> QImage:
    return resized(image, (image.width() + 1) // 2, (image.height() + 1) // 2)


def halvings(excess: float) -> int:
    """How often to halve a picture that has `excess` pixels across each one of the screen."""
    return max(math.floor(math.log2(excess) + 0.35), 0)


def _kept(image: QImage) -> Pixels:
    """A large level is mapped from a temporary file, so only the parts in use take memory."""
    pixels = as_pixels(image)
    if pixels.size <= _MOST_PIXELS_IN_MEMORY:
        return pixels.copy()
    try:
        with tempfile.TemporaryFile() as file:
            file.write(pixels.data)
            file.flush()
            return np.asarray(np.memmap(file, np.uint32, "r", shape=pixels.shape))
    except OSError:  # the disk is full
        return pixels.copy()
