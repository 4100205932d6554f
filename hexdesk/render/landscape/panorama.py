"""The whole circle of the landscape, painted in upright strips that can come in any order."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from hexdesk.campaign.vista import Vista
from hexdesk.render.graphics.canvas import OPAQUE, painting
from hexdesk.render.landscape.air import FallingWeather
from hexdesk.render.landscape.engraving import engraved
from hexdesk.render.landscape.facets import FigurePainter
from hexdesk.render.landscape.foreground import NEAREST, Foreground
from hexdesk.render.landscape.land import SeenLand
from hexdesk.render.landscape.landmarks import LandmarkLayer
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.projection import DESIGN_HEIGHT, DESIGN_WIDTH
from hexdesk.render.landscape.rays import Rays
from hexdesk.render.landscape.relief import PolarGround
from hexdesk.render.landscape.shading import F, mix
from hexdesk.render.landscape.sky import COARSE, SkyDome
from hexdesk.render.landscape.standing import StandingThings
from hexdesk.render.landscape.surface import GroundSurface
from hexdesk.render.landscape.vegetation import Planter
from hexdesk.render.landscape.ways import GroundWays
from hexdesk.render.style.loading import map_style

STRIPS = 24


class LandscapePainter:
    """Any one thread may use it. A strip depends only on the vista and the height."""

    def __init__(self, vista: Vista, height: int) -> None:
        self._strip_width = 4 * max(round(DESIGN_WIDTH * height / DESIGN_HEIGHT / STRIPS / 4), 1)
        land = SeenLand(vista, self._strip_width * STRIPS, height)
        self._style, self._lighting = style, lighting = (
            map_style(vista.style),
            Lighting(vista.ambience),
        )
        self.projection = view = land.projection
        self.ground, ways = PolarGround(land, lighting), GroundWays(land)
        self._sky, self._air = SkyDome(self.ground, lighting), FallingWeather(land, lighting)
        self._surface = GroundSurface(self.ground, ways, lighting, style)
        figures = FigurePainter(lighting, style, view.px)
        self._things = things = StandingThings(view, figures)
        self._landmarks = LandmarkLayer(self.ground, ways, lighting, things)
        self.landmarks = self._landmarks.placed
        planter = Planter(self.ground, ways, lighting, things)
        planter.plant_trees(self.landmarks)
        if not view.raised:
            planter.plant_nearest_trees(self.landmarks)
            planter.plant_undergrowth()
        self._foreground = Foreground(self.ground, planter, things, figures, self.landmarks)

    def strip(self, number: int) -> QImage:
        """Strip 0 begins at north, and the others follow clockwise."""
        view, width = self.projection, self._strip_width
        left, right, middle = number * width, (number + 1) * width, (number + 0.5) * width
        columns = np.arange(left, right, dtype=F) + 0.5
        coarse = np.arange(left - COARSE, right + COARSE, COARSE, dtype=F) + COARSE / 2
        sky, rays = self._sky.colours(coarse), Rays(self.ground, columns)
        image = QImage(width, view.height, OPAQUE)
        image.fill(0)
        with painting(image) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.translate(-left, 0)
            self._sky.draw(painter, coarse, sky)
            self._air.draw_lightning(painter, middle)
            mirrored = mix(*(layer[..., 1:, :] for layer in sky))
            painter.drawImage(left, rays.top, self._surface.paint(rays, mirrored))
            self._things.draw(painter, left, right, (NEAREST, math.inf))
            self._air.draw_banks(painter, middle)
            self._landmarks.draw_glows(painter, middle)
            self._foreground.draw_ledge(painter, left, right)
            self._things.draw(painter, left, right, (0, NEAREST))
            self._foreground.draw_nearest(painter, left, right)
            self._air.draw(painter, left, right)
        if not self._style.landscape.hatching:
            return image
        lift = rays.look_up(self.ground.heights) * view.scale(rays.distances) * rays.is_land * 0.45
        return engraved(image, columns, lift, view, self._lighting, self._style)
