"""Decoding, scaling and encoding the PNG and JPEG pictures that a campaign holds."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from hexdesk.base.checkpoints import checkpoint, on_another_thread
from hexdesk.base.limits import MAX_PICTURE_PIXELS
from hexdesk.render.graphics.canvas import CLEAR, OPAQUE, as_image, as_pixels

# Longest sides, in pixels: more could never be seen, and would only swell the campaign.
ICON_SIZE, TILE_SIZE, CARD_SIZE = 256, 768, 1920
STORED_FORMATS = (b"png", b"jpeg")
_PIXELS_AT_A_TIME = 3_000_000


def reader_for(device: QIODevice, formats: Iterable[bytes]) -> QImageReader | None:
    """A reader for the first format that fits. Left to choose, Qt might take SVG, and crash."""
    for name in formats:
        device.seek(0)
        reader = QImageReader(device, name)
        reader.setAutoDetectImageFormat(False)
        if reader.canRead():
            return reader
    return None


def as_buffer(data: bytes) -> QBuffer:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    return buffer


def resized(image: QImage, width: int, height: int) -> QImage:
    """Qt holds the GIL while it scales, so a large picture goes in strips: across, then down."""
    count = image.width() * image.height() // _PIXELS_AT_A_TIME
    if count < 2:
        return _scaled(image, width, height)
    form = CLEAR if image.hasAlphaChannel() else OPAQUE
    source = image.convertToFormat(form)
    pixels = as_pixels(source)
    for axis in (0, 1):
        strips = []
        for strip in np.array_split(pixels, min(count, pixels.shape[axis]), axis):
            size = (strip.shape[1], height) if axis else (width, len(strip))
            strips.append(_scaled(as_image(strip, form), *size))
        pixels = np.concatenate([as_pixels(strip) for strip in strips], axis)
    return as_image(pixels, form)


def _scaled(image: QImage, width: int, height: int) -> QImage:
    stretch = Qt.AspectRatioMode.IgnoreAspectRatio
    return image.scaled(width, height, stretch, Qt.TransformationMode.SmoothTransformation)


def fitted(image: QImage, longest: int) -> QImage:
    size = image.size().scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
    return resized(image, max(size.width(), 1), max(size.height(), 1))


def read_image(reader: QImageReader) -> QImage:
    QImageReader.setAllocationLimit(MAX_PICTURE_PIXELS * 8 >> 20)  # Qt's own stops at 64 megapixels
    return reader.read()


def encoded(image: QImage, *, photo: bool = False) -> bytes:
    checkpoint()
    return on_another_thread(lambda: _encoded(image, photo))


def _encoded(image: QImage, photo: bool) -> bytes:
    form = QImage.Format.Format_ARGB32 if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    source = image.convertToFormat(form)
    # Only the pixels: a file's captions and comments may be the GM's secrets.
    bare = QImage(source.constBits(), source.width(), source.height(), source.bytesPerLine(), form)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"jpeg" if photo else b"png")
    writer.setQuality(92 if photo else 70)
    writer.write(bare)
    return bytes(buffer.data().data())


def decode(data: bytes) -> QImage:
    """A null image if the bytes are not a PNG or JPEG within the limit."""
    checkpoint()
    buffer = as_buffer(data)
    if reader := reader_for(buffer, STORED_FORMATS):
        size = reader.size()
        if size.width() * size.height() <= MAX_PICTURE_PIXELS:
            return read_image(reader)
    return QImage()


@lru_cache(maxsize=64)
def decoded(data: bytes) -> QImage | None:
    """A cached `decode` for small pictures, such as icons. None if the picture is damaged."""
    image = decode(data)
    if max(image.width(), image.height()) > CARD_SIZE:  # only in a file made by other means
        image = fitted(image, CARD_SIZE)
    return None if image.isNull() else image


@lru_cache(maxsize=64)
def reduced(data: bytes, longest: int) -> QImage | None:
    """`decoded`, and no larger than this."""
    image = decoded(data)
    return image and fitted(image, min(max(image.width(), image.height()), longest))


@lru_cache(maxsize=4096)
def checked_size(data: bytes) -> tuple[int, int] | None:
    """A small picture's width and height, or None if it is damaged."""
    image = decoded(data)
    return (image.width(), image.height()) if image else None
