"""Moving pixels and shapes from numpy to Qt in bulk."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from hexdesk.grid.hexes import Ints
from hexdesk.render.graphics.colours import Pixels
from hexdesk.render.graphics.sprites import Sprite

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
def smooth_scaling(painter: QPainter) -> Iterator[None]:
    """Filter scaled images, but keep their edges hard, so that neighbours meet without a seam."""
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
    """An image's pixels, uncopied, and so valid only for as long as the image is."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())


def whole_pixels(points: Points) -> tuple[Ints, Ints]:
    """Round points the same way in every window, even from exactly half a pixel."""
    x, y = (np.floor(part + 0.5001).astype(np.int64) for part in (points.real, points.imag))
    return x, y


def runs(counts: Ints) -> tuple[Ints, Ints]:
    """For consecutive groups of these sizes: each member's group, and its index within that."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) - (counts.cumsum() - counts)[owner]


def stamp(
    painter: QPainter, sprite_of: Callable[[int], Sprite], kinds: Ints, x: Ints, y: Ints
) -> None:
    """Draw many sprites in order. Kinds are small numbers, and each is looked up once."""
    counts = np.bincount(kinds)
    if present := counts.nonzero()[0].tolist():
        images, lefts, tops = zip(*map(sprite_of, present), strict=True)
        index = ((counts > 0).cumsum() - 1)[kinds]
        x, y = x + np.array(lefts)[index], y + np.array(tops)[index]
        chosen = map(images.__getitem__, index.tolist())
        deque(map(painter.drawImage, x.tolist(), y.tolist(), chosen), maxlen=0)


def as_path(*batches: Points) -> QPainterPath:
    """One subpath per row of each batch, read from Qt's stream format to avoid a call a point."""
    count, start = sum(batch.size for batch in batches), 0
    elements = np.empty(count, _ELEMENT)
    is_line, points = elements["is_line"], elements["point"]
    is_line[:] = 1
    for batch in batches:
        end = start + batch.size
        is_line[start : end : batch.shape[1]], points[start:end], start = 0, batch.ravel(), end
    path = QPainterPath()
    if count:
        data = QByteArray(b"".join([count.to_bytes(4, "little"), elements.data, bytes(8)]))
        stream = QDataStream(data)
        stream.setByteOrder(QDataStream.ByteOrder.LittleEndian)
        stream >> path
        path.setFillRule(Qt.FillRule.WindingFill)
    return path
