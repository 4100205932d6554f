"""Moving pixels and shapes from numpy to Qt in bulk."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from hexdesk.grid.hexes import Ints
from hexdesk.render.palette import Pixels

Points = NDArray[np.complex128]  # x + yj, so that turning and scaling are one multiplication

OPAQUE = QImage.Format.Format_RGB32
CLEAR = QImage.Format.Format_ARGB32_Premultiplied

_ELEMENT = np.dtype([("is_line", "<i4"), ("point", "<c16")])


def clear_image(width: int, height: int) -> QImage:
    image = QImage(max(width, 1), max(height, 1), CLEAR)
    image.fill(0)
    return image


@contextmanager
def painting(image: QImage) -> Iterator[QPainter]:
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    try:
        yield painter
    finally:
        painter.end()


@contextmanager
def stretching(painter: QPainter) -> Iterator[None]:
    """Pictures are filtered, and edges are hard so that neighbours abut without a seam."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    try:
        yield
    finally:
        painter.restore()


def as_image(pixels: Pixels, form: QImage.Format = OPAQUE) -> QImage:
    """An image that shares the array's memory and keeps it alive."""
    height, width = pixels.shape
    return QImage(np.ascontiguousarray(pixels).data, width, height, 4 * width, form)


def as_pixels(image: QImage) -> Pixels:
    """A view that is valid for as long as the image is."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())


def whole_pixels(points: Points) -> tuple[Ints, Ints]:
    """Rounded the same way in every window, even from exactly half a pixel."""
    x, y = (np.floor(part + 0.5001).astype(np.int64) for part in (points.real, points.imag))
    return x, y


def as_path(*batches: Points) -> QPainterPath:
    """One subpath per row of each batch, read from Qt's stream format to avoid a call a point."""
    parts = []
    for batch in batches:
        elements = np.ones(batch.shape, _ELEMENT)
        elements["is_line"][:, 0] = 0
        elements["point"] = batch
        parts.append(elements.tobytes())
    count = sum(batch.size for batch in batches)
    path = QPainterPath()
    if count:
        data = QByteArray(b"".join([count.to_bytes(4, "little"), *parts, bytes(8)]))
        stream = QDataStream(data)
        stream.setByteOrder(QDataStream.ByteOrder.LittleEndian)
        stream >> path
        path.setFillRule(Qt.FillRule.WindingFill)
    return path
