"""The atlas style's colours, which the windows borrow, and a style's wash over terrain."""

import numpy as np
from PySide6.QtGui import QColor

from hexdesk.render.graphics.colours import Pixels, mixed, packed
from hexdesk.render.style.loading import ATLAS
from hexdesk.render.style.map_style import MapStyle, Wash

FOG = ATLAS.knowledge.fog
GM_ONLY = ATLAS.secrets.ink
PARTY = ATLAS.party
PAPER = ATLAS.paper
INK = ATLAS.ink
HALO = ATLAS.halo
WATER_INK = ATLAS.text.water
STREAM = ATLAS.ways.stream
ROAD_EDGE = ATLAS.ways.road_edge
ROCK = ATLAS.ways.rock
BORDER = ATLAS.ways.border


def washed(colours: Pixels, wash: Wash) -> Pixels:
    red, green, blue = (colours >> shift & 255 for shift in (16, 8, 0))
    greys = ((77 * red + 150 * green + 29 * blue >> 8) * 0x010101).astype(np.uint32)
    if wash.saturation <= 1:
        colours = mixed(greys, colours, wash.saturation)
    else:
        grey = (greys & 255).astype(np.float32)
        brighter = (grey + (part - grey) * wash.saturation for part in (red, green, blue))
        red, green, blue = (part.clip(0, 255).astype(np.uint32) for part in brighter)
        colours = red << 16 | green << 8 | blue
    return mixed(colours, packed(wash.tone), wash.share)


def is_light_on_dark(style: MapStyle) -> bool:
    return QColor(style.ink).lightness() > QColor(style.paper).lightness()


def washed_colour(colour: str, wash: Wash) -> QColor:
    return QColor.fromRgb(int(washed(np.array([packed(colour)]), wash)[0]))
