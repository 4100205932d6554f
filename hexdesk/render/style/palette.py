"""The atlas style's colours, which the windows borrow, and a style's wash over terrain."""

import numpy as np

from hexdesk.render.graphics.colours import Pixels, mixed, packed
from hexdesk.render.style.map_style import ATLAS, Wash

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
    return mixed(mixed(greys, colours, wash.saturation), packed(wash.tone), wash.share)
