"""A style as it looks in a season. Only green things change, until snow lies on everything."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from hexdesk.render.graphics.colours import Pixels, packed
from hexdesk.render.style.map_style import MapStyle

SNOW = "snow"  # stands in for the season while it lies
_BROADLEAVED = ("oak", "elder", "willow", "bush")  # families of glyphs
_GREENEST = 36  # by how much a channel must lead for a colour to change in full
_LUMA = np.array([0.3, 0.59, 0.11], np.float32)
_SHIFTS = np.array([16, 8, 0], np.uint32)


class _Turning(NamedTuple):
    ground: str  # the hue that green takes
    share: float
    leaves: tuple[str, ...]  # each kind of tree takes one of these
    leaf_share: float
    frost: float = 0  # how far everything goes to white


_TURNINGS = {
    "spring": _Turning("#8fd45a", 0.3, ("#7fd040", "#8ad448", "#6cc84a", "#9bd84a"), 0.75),
    "summer": _Turning("#b9c23c", 0.3, ("#3f9a30",), 0.3),
    "autumn": _Turning("#d6ac48", 0.62, ("#f09a1c", "#e2701a", "#f0b418", "#d2561a"), 0.95),
    "winter": _Turning("#b4b9ae", 0.72, ("#a39486", "#9a948e"), 0.9, 0.1),
    SNOW: _Turning("#a9bcc4", 0.75, ("#c4d0dc", "#b4bcc8"), 0.95, 0.62),
}


@lru_cache(maxsize=16)
def seasonal_style(style: MapStyle, season: str) -> MapStyle:
    return replace(style, season=season) if season else style


def seasonal_land(colours: Pixels, season: str) -> Pixels:
    turning = _TURNINGS[season]
    return _turned(colours, turning.ground, turning.share, turning.frost)


def seasonal_glyph(colour: str, glyph: str, style: MapStyle) -> str:
    """One of a glyph's colours. Line art has none, so its leaves get a thin wash."""
    turning, leafy = _TURNINGS[style.season], glyph.rpartition("-")[0] in _BROADLEAVED
    hue = turning.leaves[crc32(glyph.encode()) % len(turning.leaves)] if leafy else turning.ground
    if fill := style.glyphs.fill:
        wash = 0.42 * turning.leaf_share * leafy
        return _named(_joined(_split(packed(fill)) * (1 - wash) + _split(packed(hue)) * wash))
    share = turning.leaf_share if leafy else turning.share * (0.25 if "fir" in glyph else 0.8)
    return _named(_turned(packed(colour), hue, share, turning.frost * 0.5, lift=1 + 0.18 * leafy))


def _turned(
    colours: Pixels | np.uint32, hue: str, share: float, frost: float, lift: float = 1
) -> Pixels:
    """Greens take the hue and keep their lightness, so that shading and outlines stay."""
    channels, wanted = _split(colours), _split(packed(hue))
    red, green, blue = np.moveaxis(channels, -1, 0)
    greenness = np.clip(np.minimum(2.2 * (green - 0.93 * red), green - blue) / _GREENEST, 0, 1)
    lightness = (channels @ _LUMA * lift)[..., None]
    # Tinted less as it nears white, or light greens would turn garish.
    room = np.minimum(lightness / (wanted @ _LUMA), (255 - lightness) / 70).clip(0, 1)
    tinted = lightness + (wanted - wanted @ _LUMA) * room
    channels = channels + (tinted - channels) * (greenness * share)[..., None]
    snow = np.array([246, 250, 255], np.float32)
    return _joined(channels + (snow - channels) * frost * np.minimum(lightness / 150, 1))


def _split(colours: Pixels | np.uint32) -> np.ndarray:
    return (np.asarray(colours)[..., None] >> _SHIFTS & 255).astype(np.float32)


def _joined(channels: np.ndarray) -> Pixels:
    whole = (channels.clip(0, 255) + 0.5).astype(np.uint32) << _SHIFTS
    pixels: Pixels = whole.sum(-1, np.uint32) | np.uint32(0xFF000000)
    return pixels


def _named(colour: Pixels) -> str:
    return f"#{int(colour) & 0xFFFFFF:06x}"
