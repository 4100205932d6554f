"""Stamps in an SVG or PDF file, from which anyone can lift the fog."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtGui import QImage, QPainter, QTransform

from hexdesk.export.vector.symbols import Symbol, stamp
from hexdesk.render.geometry.hexagons import corners
from hexdesk.render.graphics.canvas import as_path, clear_image, painting, smooth_scaling
from hexdesk.render.graphics.images import decoded
from hexdesk.render.patches.fields import HexFields
from hexdesk.render.stamps.art import ART_EXTENT
from hexdesk.render.stamps.drawing import PlacedStamp, mark_secret
from hexdesk.render.style.map_style import MapStyle

_FINEST = 3  # pixels of a cut picture to one of the drawing, since each cut is a copy


def draw_stamps(
    painter: QPainter, stamps: Sequence[PlacedStamp], style: MapStyle, fogged: HexFields | None
) -> None:
    """Of the GM's own pictures, only what lies on the known hexes of `fogged` is written."""
    for placed in stamps:
        art, side, transform, gm_only = placed
        painter.save()
        painter.setTransform(transform, combine=True)
        if not isinstance(art.source, bytes):
            drawn = 2.0 ** round(math.log2(side))  # near its size: small ones get a bolder pen
            draw = partial(art.draw, side=drawn)
            symbol = Symbol((art, drawn), "stamp", ART_EXTENT * drawn, draw)
            stamp(painter, [(symbol, side / drawn, 0j)])
        elif fogged and (picture := decoded(art.source)):
            with smooth_scaling(painter):
                painter.drawImage(art.rect(side), _known_part(picture, placed, fogged))
        else:
            art.draw(painter, side)
        if gm_only:
            mark_secret(painter, art, side, style)
        painter.restore()


def _known_part(picture: QImage, placed: PlacedStamp, fields: HexFields) -> QImage:
    patch, window, rect = fields.patch, fields.window, placed.art.rect(placed.side)
    middles = patch.centres(np.flatnonzero(patch.on_map)) * window.scale - window.corner
    away = np.abs(middles - complex(placed.transform.dx(), placed.transform.dy()))
    near = middles[away < placed.side + window.scale, None]
    known = as_path(near + corners(patch.layout) * window.scale)
    scale = min(placed.art.longest / placed.side, _FINEST)
    image = clear_image(math.ceil(rect.width() * scale), math.ceil(rect.height() * scale))
    onto = QTransform.fromScale(image.width() / rect.width(), image.height() / rect.height())
    with painting(image) as painter, smooth_scaling(painter):
        painter.setTransform(onto.translate(-rect.left(), -rect.top()))
        painter.setClipPath(placed.transform.inverted()[0].map(known))
        painter.drawImage(rect, picture)
    return image
