"""The few strokes and fills that all ornaments are made of. Points are x + yj."""

import cmath
import math
from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen


def paint(
    painter: QPainter,
    path: QPainterPath,
    fill: str | QColor | None = None,
    line: str | None = None,
    weight: float = 0.06,
    *,
    rounded: bool = False,
) -> None:
    if fill:
        painter.fillPath(path, QColor(fill))
    if line:
        cap = Qt.PenCapStyle.RoundCap if rounded else Qt.PenCapStyle.FlatCap
        join = Qt.PenJoinStyle.RoundJoin if rounded else Qt.PenJoinStyle.MiterJoin
        painter.strokePath(path, QPen(QColor(line), weight, c=cap, j=join))


def lines(*runs: Iterable[complex], closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    for first, *rest in runs:
        path.moveTo(first.real, first.imag)
        for at in rest:
            path.lineTo(at.real, at.imag)
        if closed:
            path.closeSubpath()
    return path


def polygon(*corners: complex) -> QPainterPath:
    return lines(corners, closed=True)


def curve(start: complex, *handles_and_ends: complex) -> QPainterPath:
    """Cubic curves, of three points each."""
    path = QPainterPath(QPointF(start.real, start.imag))
    points = [QPointF(at.real, at.imag) for at in handles_and_ends]
    for first in range(0, len(points), 3):
        path.cubicTo(points[first], points[first + 1], points[first + 2])
    return path


def disc(radius: float, at: complex = 0) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(at.real, at.imag), radius, radius)
    return path


def box(rect: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRect(rect)
    return path


def around(count: int, radius: float, turn: float = 0, at: complex = 0) -> list[complex]:
    """Points on a circle. `turn` is a share of the step from one to the next."""
    return [at + cmath.rect(radius, math.tau * (step + turn) / count) for step in range(count)]


def spiral(middle: complex, start: complex, turns: float) -> list[complex]:
    """From `start` in to its middle; clockwise for positive `turns`."""
    shares = (step / 48 for step in range(49))
    arm = start - middle
    return [middle + arm * cmath.rect(1 - 0.86 * at, math.tau * turns * at) for at in shares]


def notched(half: complex, notch: float) -> QPainterPath:
    """A rectangle around the origin, with a quarter circle bitten from each corner."""
    corners = half, -half.conjugate(), -half, half.conjugate()
    return polygon(
        *(
            corner + cmath.rect(notch, math.pi / 2 * (index - 1 - step / 8))
            for index, corner in enumerate(corners)
            for step in range(9)
        )
    )


def both_sides(painter: QPainter) -> Iterator[None]:
    """Draw the right half in each round of the loop; the second is mirrored."""
    for _ in range(2):
        yield
        painter.scale(-1, 1)
