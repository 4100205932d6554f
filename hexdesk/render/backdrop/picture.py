"""The picture under the GM's map."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid.grid import Box
from hexdesk.render.backdrop.pyramid import Pyramid, halvings, pyramid_of
from hexdesk.render.geometry.hexagons import corners
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import CLEAR, OPAQUE, as_image, as_path, smooth_scaling
from hexdesk.render.patches.patch import Patch
from hexdesk.world.world import World


@dataclass(frozen=True)
class BackdropPicture:
    """A whole picture, and the box of the map that it is stretched over."""

    pyramid: Pyramid
    box: Box

    @classmethod
    def of(cls, world: World, *, for_players: bool = False) -> "BackdropPicture | None":
        """A missing or damaged players' picture gives None, and never the GM's in its place."""
        backdrop = world.settings.backdrop
        if backdrop is None:
            return None
        key = backdrop.players_picture if for_players else backdrop.picture
        pyramid = pyramid_of(world.pictures.get(key, b"")) if key else None
        return cls(pyramid, Box(*backdrop.box)) if pyramid else None

    def density(self, level: int = 0) -> tuple[float, float]:
        """Pixels per map unit, across and down."""
        (height, width), box = self.pyramid.levels[level].shape, self.box
        return width / (box.right - box.left), height / (box.bottom - box.top)

    def hides_ground(self, window: Window) -> bool:
        box, seen = self.box, window.box
        across = box.left <= seen.left and seen.right <= box.right
        return self.pyramid.opaque and across and box.top <= seen.top and seen.bottom <= box.bottom

    def draw(self, painter: QPainter, window: Window) -> None:
        if not window.overlaps(self.box, 0):
            return
        level = min(halvings(max(self.density()) / window.scale), len(self.pyramid.levels) - 1)
        (across, down), box, seen = self.density(level), self.box, window.box
        columns = _span(seen.left - box.left, seen.right - box.left, across)
        rows = _span(seen.top - box.top, seen.bottom - box.top, down)
        part = self.pyramid.levels[level][rows, columns].copy()
        left, top = box.left + columns.start / across, box.top + rows.start / down
        place = Box(left, top, left + part.shape[1] / across, top + part.shape[0] / down)
        with smooth_scaling(painter):
            image = as_image(part, OPAQUE if self.pyramid.opaque else CLEAR)
            painter.drawImage(window.rect(place), image)


def draw_tint(painter: QPainter, patch: Patch, window: Window) -> None:
    """Each hex's own translucent colour, over the picture under the map."""
    cells, at = patch.near(window, patch["tint"], window.scale)
    tints, outline = patch["tint"].take(cells), corners(patch.layout) * window.scale
    with smooth_scaling(painter):
        for tint in np.unique(tints).tolist():
            *channels, opacity = tint.to_bytes(4, "little")
            blue, green, red = (channel * 255 // opacity for channel in channels)
            hexes = as_path(at[tints == tint, None] + outline)
            painter.fillPath(hexes, QColor(red, green, blue, opacity))


def prepare_pictures(world: World) -> None:
    """Decode a world's backdrops, on any thread, so that the first frame does not have to."""
    for for_players in (False, True):
        BackdropPicture.of(world, for_players=for_players)


def _span(start: float, end: float, density: float) -> slice:
    """A range of pixels with two to spare, so that neighbouring windows filter edges alike."""
    return slice(max(math.floor(start * density) - 2, 0), math.ceil(end * density) + 2)
