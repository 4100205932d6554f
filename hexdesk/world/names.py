"""Where the GM has placed the name of a region or a realm."""

import cmath
import math

import numpy as np

from hexdesk.grid.hexes import Hex, Ints
from hexdesk.grid.layout import Layout
from hexdesk.world.things import Region

REGION_EM = 0.52  # map units, at size 1
REGION_LINE_EMS = 16  # the width at which a name wraps
_LETTER_EMS = 0.8  # about; only the renderer can measure
# From the middle, in widths of the name. Its ends may overhang, as an automatic name's do.
_ALONG = np.linspace(-0.3, 0.3, 9)


def name_hex(layout: Layout, region: Region) -> Hex | None:
    """The hex under the middle of its name. None if that is automatic."""
    offset = region.lettering and region.lettering.offset
    return layout.hex_at(*offset) if offset else None


def hexes_under_name(layout: Layout, region: Region) -> tuple[Ints, Ints]:
    """Some along the length of a name that is placed."""
    lettering = region.lettering
    assert lettering and lettering.offset
    letters = min(len(region.name), REGION_LINE_EMS / _LETTER_EMS)
    width = letters * (_LETTER_EMS + lettering.spacing) * REGION_EM * lettering.size
    line = _ALONG + 0j
    if abs(lettering.curve) >= 1:
        arc = math.radians(lettering.curve)
        line = 1j * (1 - np.exp(1j * _ALONG * arc)) / arc
    points = complex(*lettering.offset) + line * cmath.rect(width, math.radians(lettering.angle))
    return layout.hexes_at(points.real, points.imag)


def name_shifted(layout: Layout, region: Region, by: Hex) -> Region:
    if not (region.lettering and region.lettering.offset and any(by)):
        return region
    point = complex(*region.lettering.offset) + complex(*layout.centre(*by))
    offset = round(point.real, 3), round(point.imag, 3)
    return region.but(lettering=region.lettering.but(offset=offset))


def name_unplaced(region: Region) -> Region:
    """For a map on which that place would mean nothing."""
    return region.but(lettering=region.lettering.unplaced()) if region.lettering else region
