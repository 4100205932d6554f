"""Drawings that a file holds once, however often it shows them."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtGui import QPainter

from hexdesk.base.checkpoints import with_checkpoints
from hexdesk.render.patches.fields import Drawing


class Symbol(NamedTuple):
    """A drawing around the origin that a file can store once and use many times."""

    key: Hashable  # equal for equal drawings
    name: str  # of our own making, never the GM's text
    reach: float  # no part of it is further from the origin
    draw: Drawing


# What, how much larger than it is drawn, and where.
Use = tuple[Symbol, float, complex]


@runtime_checkable
class SymbolDevice(Protocol):
    """A paint device that can refer to a drawing."""

    def stamp(self, painter: QPainter, uses: Iterable[Use]) -> None: ...


def stamp(painter: QPainter, uses: Iterable[Use]) -> None:
    device: object = painter.device()
    uses = with_checkpoints(uses)
    if isinstance(device, SymbolDevice):
        device.stamp(painter, uses)
        return
    for symbol, size, at in uses:
        painter.save()
        painter.translate(at.real, at.imag)
        painter.scale(size, size)
        symbol.draw(painter)
        painter.restore()
