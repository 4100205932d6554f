"""Turns the painting into pen and wash, for the styles that are drawn on paper."""

import numpy as np
from PySide6.QtGui import QImage

from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.landscape import noise
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.projection import Projection
from hexdesk.render.landscape.shading import F, Floats, brightness, mix, overlay, picture_of, rgb
from hexdesk.render.style.map_style import MapStyle

_SPACING = 6.5  # design pixels from stroke to stroke


def engraved(
    painting: QImage,
    columns: Floats,
    lift: Floats,
    view: Projection,
    lighting: Lighting,
    style: MapStyle,
) -> QImage:
    """Strokes swell with the shade. `lift` bends those of the last rows over the hills."""
    pixels = np.ascontiguousarray(as_pixels(painting).T)
    colours = np.array([pixels >> shift & 255 for shift in (16, 8, 0)], F)
    # As the eye would, it takes lit ground for white, and keeps only some of the hour's dark.
    exposure = float(brightness(lighting.ambient + lighting.direct * 0.55))
    colours *= mix(1, 1 / exposure, 0.5 if lighting.night else 0.72) / 255
    grey, rows = brightness(colours), np.arange(view.height, dtype=F)
    across = columns[:, None] * F(noise.SIDE * 6 / view.width)
    stain = noise.sample(noise.rough(), across[::4], rows[::4] * F(0.27 / view.px))
    stain = stain.repeat(4, 0).repeat(4, 1)[: len(columns), : view.height]
    spacing = max(_SPACING * view.px, 3.4)
    phase = np.tile(rows, (len(columns), 1))
    phase[:, -lift.shape[1] :] += lift
    phase /= spacing
    away = np.abs(phase - np.floor(phase) - 0.5) * 2
    shade = np.clip((0.9 - grey + 0.012 * stain) * 1.02, 0, 1)
    shade = shade * (0.45 + 0.75 * shade)
    strokes = np.clip((shade - away) * (spacing / 2) + np.minimum(shade * 9, 0.5), 0, 1)
    strokes *= np.minimum(shade * 22, 1) * style.landscape.hatching
    solid = 0.22 if lighting.night else 0.44
    paper = rgb(style.paper)[:, None, None]
    if wash := style.landscape.wash:
        tinted = mix(grey, colours, 0.55)
        colours = paper * mix(1.06, np.minimum(tinted * 1.1, 1.1), wash) * (1 + 0.012 * stain)
    else:
        colours = np.broadcast_to(paper, colours.shape).copy()
    # The pen's own lines stay solid.
    overlay(
        colours,
        rgb(style.ink),
        np.maximum(strokes, np.clip((solid - grey) * 6, 0, 0.55 + 0.45 * style.landscape.hatching)),
    )
    return picture_of(colours)
