"""Realms: a faint wash of each one's colour, which deepens towards its border."""

import colorsys
import zlib

import numpy as np
from PySide6.QtGui import QPainter, QPen

from hexdesk.render.geometry.hexagons import corners
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.graphics.colours import Pixels, mixed, packed, translucent
from hexdesk.render.lines.curves import discs
from hexdesk.render.patches.patch import Patch, Plane, Surface
from hexdesk.world.things import Region

_OPAQUE, _SECRET = np.uint32(0xFF000000), 1 << 24
_WASH, _DISTANT_WASH, _DISTANT_BORDER = 0.1, 0.16, 0.55  # shares of the realm's colour
_BANDS = ((0.62, 0.16), (0.4, 0.2), (0.2, 0.42))  # the depth in hex radii, and the opacity
_BOLD_ZOOM = 16  # below which the bands deepen, to stay in view
_DOT_ZOOM = 9  # from which a GM-only realm's border is dotted
_DOTS = (np.arange(3) + 0.5) / 3


def realm_code(realm: Region) -> int:
    """Since a patch holds no ids: a hash of its name, whether it is GM-only, and its colour."""
    name = zlib.crc32(realm.name.encode(errors="replace")) % 127 + 1
    return name << 25 | realm.gm_only * _SECRET | int(packed(realm.colour or "")) & 0xFFFFFF


def realm_ink(colour: str) -> str:
    """A shade of a realm's colour that is dark enough to write in."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))
    channels = colorsys.hls_to_rgb(hue, min(lightness, 0.27), min(saturation, 0.6))
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def realm_washed(colours: Pixels, codes: Pixels, share: float = _WASH) -> Pixels:
    return np.where(codes, mixed(colours, codes | _OPAQUE, share), colours)


def realm_dots(colours: Pixels, codes: Pixels, surface: Plane) -> Pixels:
    """For a map so far away that a hex is a dot."""
    rim, inner = np.zeros_like(codes), np.s_[1:-1, 1:-1]
    bounding = _bounding(surface, codes)
    for side in (np.s_[:-2, 1:-1], np.s_[2:, 1:-1], np.s_[1:-1, :-2], np.s_[1:-1, 2:]):
        np.copyto(rim[inner], codes[inner], where=bounding[side] & (codes[side] != codes[inner]))
    return realm_washed(realm_washed(colours, codes, _DISTANT_WASH), rim, _DISTANT_BORDER)


def _bounding(surface: Plane, codes: Pixels) -> Plane:
    """The hexes that a border can run beside: not the fog, nor water that is nobody's."""
    bounding: Plane = (surface != Surface.OUTSIDE.value) & (
        (surface != Surface.WATER.value) | (codes != 0)
    )
    return bounding


def draw_realm_borders(painter: QPainter, patch: Patch, window: Window) -> None:
    codes = patch["realm"]
    if codes.min() == codes.max():
        return
    cells = patch.near(window, codes, 1.15 * window.scale + 2 * window.ratio)[0]
    beyond = patch.neighbours(cells)
    border = codes.take(beyond) != codes.take(cells)[:, None]
    border &= _bounding(patch["surface"], codes).take(beyond)
    owner, edge = np.nonzero(border)
    around = corners(patch.layout) * window.scale
    ends = around[np.stack([edge - 1, edge], axis=1)]
    # A band's end slants towards the hex's centre if the border turns round the hex there, and
    # else along the next edge, where it meets the band of the hex beyond.
    further = around[np.stack([edge - 2, (edge + 1) % 6], axis=1)]
    turns = border[owner[:, None], np.stack([edge - 1, (edge + 1) % 6], axis=1)]
    inwards = np.where(turns, 0, further) - ends
    ends += (patch.centres(cells[owner]) * window.scale - window.corner)[:, None]
    whose = codes.take(cells[owner])
    realms = [(code, whose == code) for code in np.unique(whose).tolist()]
    bolder = min(max(_BOLD_ZOOM / window.zoom, 1), 1.6)
    for code, own in realms:
        for depth, opacity in _BANDS:
            band = np.hstack([ends[own], (ends[own] + bolder * depth * inwards[own])[:, ::-1]])
            painter.fillPath(as_path(band), translucent(_colour(code), bolder * opacity))
    for code, own in realms:
        _draw_line(painter, ends[own], code, patch, window)


def _draw_line(painter: QPainter, ends: Points, code: int, patch: Patch, window: Window) -> None:
    width = min(max(0.045 * window.zoom, 1.1), 2.4) * window.ratio
    ink = patch.style.secrets.ink if code & _SECRET else realm_ink(_colour(code))
    if code & _SECRET and window.zoom >= _DOT_ZOOM:
        dots = discs((ends[:, :1] + np.diff(ends) * _DOTS).ravel(), 1.3 * width)
        painter.fillPath(as_path(dots), translucent(ink, 1))
    else:
        painter.strokePath(as_path(ends), QPen(translucent(ink, 0.6), width))


def _colour(code: int) -> str:
    return f"#{code & 0xFFFFFF:06x}"
