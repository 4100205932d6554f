"""The handles of a label or a name, and what dragging them or the text itself makes of it."""

import cmath
import math
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from hexdesk.base.limits import MAX_NAME_OFFSET
from hexdesk.grid.grid import Grid
from hexdesk.render.annotations.labels import SMALLEST_TEXT, label_px
from hexdesk.render.annotations.layer import Written
from hexdesk.render.annotations.lettered import gap_unit, name_offset
from hexdesk.render.annotations.placement_cache import step_zoom
from hexdesk.ui.tools.label_outline import half_size, on_map
from hexdesk.ui.tools.tool import Pointer
from hexdesk.world.things import Label, Lettering, Region, Site

Lettered = Label | Site | Region

SIZES, SPACINGS = (0.1, 50), (-0.2, 3)
_APART_PX, _GRASP_PX = 13, 8  # from the text to a handle, and from a handle to the pointer
_SNAP_DEGREES = 15  # with Shift
_LEVEL_WITHIN, _STRAIGHT_WITHIN = 2, 8  # degrees
_ARCS = np.linspace(1e-6, math.pi, 46)
_RISES = (1 - np.cos(_ARCS / 2)) / _ARCS  # of the middle of each above its ends, in its lengths


class Handle(StrEnum):
    SIZE = "Size"
    ANGLE = "Rotation"
    CURVE = "Curve"
    SPACING = "Spacing"


class Reshaping(NamedTuple):
    """What is wanted of a text, from how it lay."""

    shift: complex = 0  # of its middle, in map units
    growth: float = 1
    fields: dict[str, Any] | None = None  # of its lettering


def lettering_of(thing: Lettered) -> Lettering:
    return thing if isinstance(thing, Label) else thing.lettering or Lettering()


def handles(written: Written) -> dict[Handle, complex]:
    half = half_size(written)
    places = {
        Handle.SIZE: half,
        Handle.ANGLE: complex(half.real + _APART_PX, -min(half.imag, 8)),
        Handle.CURVE: -1j * (half.imag + _APART_PX - 4),
        Handle.SPACING: -half.real,
    }
    return {handle: on_map(written, pixels) for handle, pixels in places.items()}


def handle_at(written: Written, pointer: Pointer) -> Handle | None:
    point = complex(*pointer.point)
    apart, handle = min((abs(at - point), handle) for handle, at in handles(written).items())
    return handle if apart * written.zoom <= _GRASP_PX else None


def dragged(written: Written, handle: Handle | None, start: Pointer, now: Pointer) -> Reshaping:
    """With no handle, the text itself is dragged."""
    style, width = written.style, written.style.ems(written.text).real * written.style.px
    was, at = (complex(*pointer.point) - written.middle for pointer in (start, now))
    heading = cmath.rect(1, math.radians(style.angle))
    moved = (at - was) / heading * written.zoom  # pixels along the text, and down from it
    match handle:
        case Handle.SIZE:
            return Reshaping(growth=abs(at) / abs(was))
        case Handle.ANGLE:
            angle = math.remainder(style.angle + math.degrees(cmath.phase(at / was)), 360)
            step = _SNAP_DEGREES if now.shift or abs(angle) <= _LEVEL_WITHIN else 1
            return Reshaping(fields={"angle": round(angle / step) * step})
        case Handle.CURVE:  # the middle follows the pointer, and the ends stay level
            before = _rise(style.curve)
            wanted = before - moved.imag / max(width, 1)
            curve = round(math.degrees(np.interp(abs(wanted), _RISES, _ARCS)))
            curve = (curve if wanted > 0 else -curve) if curve >= _STRAIGHT_WITHIN else 0
            lift = (_rise(curve) - before) * width / written.zoom
            return Reshaping(-1j * heading * lift, fields={"curve": curve})
        case Handle.SPACING:
            gaps = max(max(map(len, written.text.split("\n"))) - 1, 1)
            spacing = style.spacing - 2 * moved.real / (gaps * style.px)
            return Reshaping(fields={"spacing": _within(spacing, SPACINGS)})
    return Reshaping(at - was)


def reshaped(grid: Grid, thing: Lettered, written: Written, wanted: Reshaping) -> Lettered | None:
    """An automatic name is placed by this, even if nothing is wanted. None off the map."""
    middle, size = written.middle + wanted.shift, shown_size(thing, written, wanted.growth)
    fields = {"size": size} | (wanted.fields or {})
    if isinstance(thing, Label):
        return label_at(grid, thing.but(**fields), middle)
    lettering = lettering_of(thing).but(**fields)
    if isinstance(thing, Region):
        placed = thing.but(lettering=lettering.but(offset=_rounded(middle)))
        return placed if grid.contains(grid.hex_at(middle.real, middle.imag)) else None
    px = round(written.style.px * size / lettering_of(thing).size)
    style = written.style._replace(px=px, angle=lettering.angle, spacing=lettering.spacing)
    apart, unit = (middle - written.anchor) * written.zoom, gap_unit(step_zoom(written.zoom))
    offset = np.clip(
        name_offset(apart, written.text, style, unit), -MAX_NAME_OFFSET, MAX_NAME_OFFSET
    )
    return thing.but(lettering=lettering.but(offset=_rounded(complex(*offset))))


def shown_size(thing: Lettered, written: Written, growth: float = 1) -> float:
    """The size at which it would be so many times as large as it looks now."""
    size = lettering_of(thing).size
    if growth == 1 and (written.placed or not isinstance(thing, Region)):
        return size
    if isinstance(thing, Site):
        return _within(size * growth, SIZES)
    # From afar these are raised to the smallest legible size, so their own is no guide.
    unit = label_px(thing.style if isinstance(thing, Label) else "region", step_zoom(written.zoom))
    grown = max(written.style.px * growth, SMALLEST_TEXT) / unit
    shrinks = growth < 1 and (written.placed or isinstance(thing, Label))
    return _within(min(grown, size) if shrinks else grown, SIZES)


def label_at(grid: Grid, label: Label, at: complex) -> Label | None:
    """None off the map, where the players could never come to know it."""
    place = grid.hex_at(at.real, at.imag)
    offset = _rounded(at - complex(*grid.centre(*place)))
    return label.but(hex=place, offset=offset) if grid.contains(place) else None


def _rise(curve: float) -> float:
    return math.copysign(np.interp(math.radians(abs(curve)), _ARCS, _RISES), curve)


def _within(value: float, bounds: tuple[float, float]) -> float:
    return round(min(max(value, bounds[0]), bounds[1]), 2)


def _rounded(point: complex) -> tuple[float, float]:
    return round(point.real, 3), round(point.imag, 3)
