"""Arithmetic on arrays of colours and shares, from 0 to 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from hexdesk.render.graphics.canvas import CLEAR, OPAQUE, as_image

Floats = NDArray[Any]  # of single precision, wherever they are many
F = np.float32


def rgb(colour: str) -> Floats:
    return np.array([part / 255 for part in bytes.fromhex(colour.removeprefix("#"))], F)


def qt_colour(colour: Floats, opacity: float = 1) -> QColor:
    red, green, blue = (min(max(round(part * 255), 0), 255) for part in colour.tolist())
    return QColor(red, green, blue, min(round(opacity * 255), 255))


def brightness(colour: Floats) -> Floats:
    grey: Floats = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]
    return grey


def ease(start: float, end: float, value: Any) -> Floats:
    """From 0 at `start` smoothly to 1 at `end`, which may be the lesser."""
    share = np.subtract(value, float(start))
    share *= 1 / (end - start)
    share = share.clip(0, 1)
    eased: Floats = share * -2
    eased += 3
    eased *= share
    eased *= share
    return eased


def mix(first: Any, second: Any, share: Any) -> Floats:
    between: Floats = first + (second - first) * share
    return between


def overlay(colours: Floats, other: Floats, share: Floats) -> None:
    """Move a picture's colours towards one colour, or towards another picture's, in place."""
    for plane, target in zip(colours, other, strict=True):
        change = target - plane
        change *= share
        plane += change


def gathered(colours: Floats, at: Floats) -> Floats:
    """The colours at flat indices. Plane by plane is several times quicker than all at once."""
    chosen = np.empty((len(colours), *at.shape), colours.dtype)
    for plane, out in zip(colours, chosen, strict=True):
        plane.take(at, out=out, mode="clip")
    return chosen


def scatter(colours: Floats, at: Floats, part: Floats) -> None:
    for plane, values in zip(colours, part, strict=True):
        plane.ravel()[at] = values


def stepped(value: Floats, steps: int, softness: float = 0.14) -> Floats:
    """In flat bands, as a brush would lay it."""
    scaled = value * steps
    whole = np.floor(scaled)
    banded: Floats = (whole + np.clip((scaled - whole - 0.5) / (2 * softness) + 0.5, 0, 1)) / steps
    return banded


def blurred(values: Floats, passes: int) -> Floats:
    for _ in range(passes):
        wide = np.pad(values, 2, "edge")
        wide = wide[:-4] + wide[1:-3] + wide[2:-2] + wide[3:-1] + wide[4:]
        values = (wide[:, :-4] + wide[:, 1:-3] + wide[:, 2:-2] + wide[:, 3:-1] + wide[:, 4:]) / 25
    return values


def picture_of(colours: Floats, opacity: Floats | None = None) -> QImage:
    strength = 255 if opacity is None else opacity * 255
    pixels = np.full(colours.shape[1:], strength, np.uint32)
    for plane in colours:
        pixels <<= 8
        pixels |= (plane.clip(0, 1) * strength).astype(np.int32).view(np.uint32)
    return as_image(pixels.T, OPAQUE if opacity is None else CLEAR)
