"""The shape of text that the GM has placed: the room that it takes, and how it hangs on a site."""

import cmath
import math

from hexdesk.render.text.lettering import TextStyle, arc_radius
from hexdesk.render.text.shaping import bent
from hexdesk.world.things import Lettering

# Between these zooms markers grow with the map, and so does the gap from a site to its name.
_GAP_ZOOMS = 24, 110
_CENTRED_WITHIN = 0.3  # of a site's offset; further out, a name hangs on by its edge


def shaped(style: TextStyle, lettering: Lettering, px: int) -> TextStyle:
    curve = lettering.curve if abs(lettering.curve) >= 1 else 0
    return style._replace(px=px, angle=lettering.angle % 360, curve=curve)


def boxes_over(text: str, style: TextStyle, half: complex) -> tuple[tuple[complex, ...], complex]:
    """The middles and the half size of upright boxes that cover text, whose own is `half`."""
    if not (style.angle or style.curve):
        return (0,), half
    heading, count = cmath.rect(1, math.radians(style.angle)), math.ceil(half.real / half.imag)
    radius, link = arc_radius(text, style) if style.curve else None, half.real / count
    middles = [complex(link * (2 * i + 1 - count)) for i in range(count)]
    links = [bent(middle, radius) if radius else (middle, 1 + 0j) for middle in middles]
    turns = [(abs((heading * turn).real), abs((heading * turn).imag)) for _, turn in links]
    across = max(link * cos + half.imag * sin for cos, sin in turns)
    down = max(link * sin + half.imag * cos for cos, sin in turns)
    return tuple(heading * middle for middle, _ in links), complex(across, down)


def gap_unit(zoom: float) -> float:
    """Pixels to one unit of the offset of a site's name."""
    return min(max(zoom, _GAP_ZOOMS[0]), _GAP_ZOOMS[1])


def name_middle(offset: tuple[float, float], text: str, style: TextStyle, unit: float) -> complex:
    """In pixels from its site.

    The offset is to the name's nearer edge, so that no zoom or longer name puts it over the site.
    """
    x, y = (
        along * unit + half * min(max(along / _CENTRED_WITHIN, -1), 1)
        for along, half in zip(offset, _half_extent(text, style), strict=True)
    )
    return complex(x, y)


def name_offset(middle: complex, text: str, style: TextStyle, unit: float) -> tuple[float, float]:
    """The inverse of `name_middle`."""
    x, y = (
        math.copysign(max(abs(at) / (unit + half / _CENTRED_WITHIN), (abs(at) - half) / unit), at)
        for at, half in zip((middle.real, middle.imag), _half_extent(text, style), strict=True)
    )
    return x, y


def _half_extent(text: str, style: TextStyle) -> tuple[float, float]:
    half, turn = style.ems(text) * style.px / 2, math.radians(style.angle)
    cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
    return half.real * cos + half.imag * sin, half.real * sin + half.imag * cos
