"""The map's colours, other than those of its terrains."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

Pixels = NDArray[np.uint32]  # 0xAARRGGBB

FOG = "#23252d"
GM_ONLY = "#6d3fa0"
PARTY = "#c2392b"
PAPER = "#f5efdf"
INK = "#33291f"
HALO = "#faf4e2"
WATER_INK = "#27556e"
SHORE = "#3f6272"
SHALLOWS = "#c3e0e0"
STREAM = "#4f8fb0"  # a river too thin to have banks
RIVER = "#a5d0dc"
ROAD = "#f3e4b8"
ROAD_EDGE = "#74502f"
TRAIL = "#83391f"
ROCK = "#54402e"
CANYON = "#b08a62"
BORDER = "#a8323e"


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
