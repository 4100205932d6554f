"""Reading a picture file of any format into the PNG or JPEG that a campaign stores."""

from pathlib import Path

from PySide6.QtCore import QFile, QIODevice
from PySide6.QtGui import QImageReader

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.limits import MAX_PICTURE_PIXELS
from hexdesk.base.sources import note_source
from hexdesk.pictures.svg import drawn_as_png, is_svg
from hexdesk.render.graphics.images import (
    STORED_FORMATS,
    as_buffer,
    encoded,
    fitted,
    read_image,
    reader_for,
)

_SVG_FORMATS = (b"svg", b"svgz")


def picture_suffixes() -> tuple[str, ...]:
    """What can be read, which differs between systems."""
    return tuple(f".{name.decode()}" for name in (*_qt_formats(), *_SVG_FORMATS))


def _qt_formats() -> list[bytes]:
    names = (bytes(name.data()) for name in QImageReader.supportedImageFormats())
    return [name for name in names if name not in _SVG_FORMATS]


def read_picture(path: Path, longest: int | None = None) -> bytes:
    """A PNG or JPEG for `World.add_picture`: upright, no larger than needed, without metadata."""
    note_source(path)
    try:
        with path.open("rb") as stream:
            svg = is_svg(stream.read(1024))
        device = as_buffer(drawn_as_png(path, longest)) if svg else QFile(path)
    except OSError as error:
        raise FileProblem(path, error) from error
    except Refusal as refusal:
        raise FileProblem(path, str(refusal)) from refusal
    opened = device.isOpen() or device.open(QIODevice.OpenModeFlag.ReadOnly)
    # Nothing marks the start of a TGA file, and its reader complains of all others.
    formats = [name for name in _qt_formats() if name != b"tga" or path.suffix.lower() == ".tga"]
    if not (reader := reader_for(device, [*STORED_FORMATS, *formats]) if opened else None):
        raise FileProblem(path, "this is not a picture that hexdesk can read; try PNG or JPEG")
    reader.setAutoTransform(True)
    size, kind = reader.size(), bytes(reader.format().data())
    if size.width() * size.height() > MAX_PICTURE_PIXELS:
        raise FileProblem(
            path,
            f"the picture is {size.width():,} × {size.height():,} pixels; "
            f"the limit is {MAX_PICTURE_PIXELS // 10**6} megapixels",
        )
    if (image := read_image(reader)).isNull():
        raise FileProblem(path, "the picture is damaged or cut short")
    if longest and max(image.width(), image.height()) > longest:
        image = fitted(image, longest)
    return encoded(image, photo=kind == b"jpeg")
