"""Arithmetic on colours, singly and as arrays of 0xAARRGGBB."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

Pixels = NDArray[np.uint32]  # 0xAARRGGBB

_BLACK_AND_WHITE = 0xFF000000, 0xFFFFFFFF


def translucent(colour: str, opacity: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(opacity)
    return faded


def packed(colour: str) -> np.uint32:
    return np.uint32(QColor(colour).rgb())


def mixed(base: Pixels, other: Pixels | np.uint32, share: float) -> Pixels:
    """Opaque colours, moved `share` of the way to others."""
    part = np.uint32(round(share * 256))
    rest = np.uint32(256) - part
    red_blue = ((base & 0xFF00FF) * rest + (other & 0xFF00FF) * part) >> 8 & 0xFF00FF
    green = ((base & 0xFF00) * rest + (other & 0xFF00) * part) >> 8 & 0xFF00
    return (red_blue | green | np.uint32(0xFF000000)).astype(np.uint32, copy=False)


def as_tint(blend: Callable[[Pixels], Pixels], shape: tuple[int, ...]) -> Pixels:
    """The translucent, premultiplied colours that, drawn over a picture, do what `blend` does."""
    on_black, on_white = (blend(np.full(shape, base, np.uint32)) for base in _BLACK_AND_WHITE)
    opacity = 255 - ((on_white & 255) - (on_black & 255))
    channels = np.ascontiguousarray(on_black).view(np.uint8).reshape(*shape, 4)
    tint: Pixels = np.minimum(channels, opacity.astype(np.uint8)[..., None]).view(np.uint32)
    return tint[..., 0]


def composited(base: Pixels, tint: Pixels) -> Pixels:
    """Premultiplied colours drawn over opaque ones."""
    rest = 255 - (tint >> 24)
    under = (base & 0xFF00FF) * rest >> 8 & 0xFF00FF | (base & 0xFF00) * rest >> 8 & 0xFF00
    return np.where(tint, under + tint | np.uint32(0xFF000000), base).astype(np.uint32)


def premultiplied(colour: str, opacity: float) -> np.uint32:
    """A translucent colour as one pixel of a `CLEAR` image."""
    ink = QColor(colour)
    channels = 255, ink.red(), ink.green(), ink.blue()
    return np.uint32(int.from_bytes(bytes(round(part * opacity) for part in channels), "big"))


def blended(colour: str, other: str, share: float) -> str:
    """One colour, moved `share` of the way to another."""
    return f"#{int(mixed(np.array([packed(colour)]), packed(other), share)[0]) & 0xFFFFFF:06x}"
