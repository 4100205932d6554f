"""The GM's own pictures: reading them from files, and decoding those in a campaign."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QFile, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.limits import MAX_PICTURE_PIXELS
from hexdesk.base.sources import note_source
from hexdesk.render.svg import drawn_as_png, is_svg

# Longest sides, in pixels: more could never be seen, and would only swell the campaign.
ICON_SIZE, TILE_SIZE, CARD_SIZE = 256, 768, 1920
_STORED_FORMATS = (b"png", b"jpeg")
_SVG_FORMATS = (b"svg", b"svgz")


def picture_suffixes() -> tuple[str, ...]:
    """What can be read, which differs between systems."""
    return tuple(f".{name.decode()}" for name in (*_qt_formats(), *_SVG_FORMATS))


def _qt_formats() -> list[bytes]:
    names = (bytes(name.data()) for name in QImageReader.supportedImageFormats())
    return [name for name in names if name not in _SVG_FORMATS]


def _reader(device: QIODevice, formats: Iterable[bytes]) -> QImageReader | None:
    """For the first format that fits. Left to choose, Qt might take its SVG reader, and crash."""
    for name in formats:
        device.seek(0)
        reader = QImageReader(device, name)
        reader.setAutoDetectImageFormat(False)
        if reader.canRead():
            return reader
    return None


def _buffer(data: bytes) -> QBuffer:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    return buffer


def read_picture(path: Path, longest: int | None = None) -> bytes:
    """A PNG or JPEG for `World.add_picture`: upright, no larger than needed, without metadata."""
    note_source(path)
    try:
        with path.open("rb") as stream:
            svg = is_svg(stream.read(1024))
        device = _buffer(drawn_as_png(path, longest)) if svg else QFile(path)
    except OSError as error:
        raise FileProblem(path, error) from error
    except Refusal as refusal:
        raise FileProblem(path, str(refusal)) from refusal
    opened = device.isOpen() or device.open(QIODevice.OpenModeFlag.ReadOnly)
    # Nothing marks the start of a TGA file, and its reader complains of all others.
    formats = [name for name in _qt_formats() if name != b"tga" or path.suffix.lower() == ".tga"]
    if not (reader := _reader(device, [*_STORED_FORMATS, *formats]) if opened else None):
        raise FileProblem(path, "this is not a picture that hexdesk can read; try PNG or JPEG")
    reader.setAutoTransform(True)
    size, kind = reader.size(), bytes(reader.format().data())
    if size.width() * size.height() > MAX_PICTURE_PIXELS:
        raise FileProblem(
            path,
            f"the picture is {size.width():,} × {size.height():,} pixels; "
            f"the limit is {MAX_PICTURE_PIXELS // 10**6} megapixels",
        )
    if (image := _read(reader)).isNull():
        raise FileProblem(path, "the picture is damaged or cut short")
    if longest and max(image.width(), image.height()) > longest:
        image = fitted(image, longest)
    return encoded(image, photo=kind == b"jpeg")


def resized(image: QImage, width: int, height: int) -> QImage:
    stretch = Qt.AspectRatioMode.IgnoreAspectRatio
    return image.scaled(width, height, stretch, Qt.TransformationMode.SmoothTransformation)


def fitted(image: QImage, longest: int) -> QImage:
    size = image.size().scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
    return resized(image, max(size.width(), 1), max(size.height(), 1))


def _read(reader: QImageReader) -> QImage:
    QImageReader.setAllocationLimit(MAX_PICTURE_PIXELS * 8 >> 20)  # Qt's own stops at 64 megapixels
    return reader.read()


def encoded(image: QImage, *, photo: bool = False) -> bytes:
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
    buffer = _buffer(data)
    if reader := _reader(buffer, _STORED_FORMATS):
        size = reader.size()
        if size.width() * size.height() <= MAX_PICTURE_PIXELS:
            return _read(reader)
    return QImage()


@lru_cache(maxsize=64)
def decoded(data: bytes) -> QImage | None:
    """For the small pictures, which are asked for again and again."""
    image = decode(data)
    if max(image.width(), image.height()) > CARD_SIZE:  # only in a file made by other means
        image = fitted(image, CARD_SIZE)
    return None if image.isNull() else image


@lru_cache(maxsize=4096)
def sound_size(data: bytes) -> tuple[int, int] | None:
    """A small picture's width and height, or None if it is damaged."""
    image = decoded(data)
    return (image.width(), image.height()) if image else None
