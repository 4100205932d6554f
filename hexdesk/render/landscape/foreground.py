"""What the party stands on: a ledge, a treetop, battlements or a deck; and the party itself."""

import math

import numpy as np
from PySide6.QtGui import QLinearGradient, QPainter

from hexdesk.campaign.vista import Perch
from hexdesk.render.graphics.canvas import Points, as_path
from hexdesk.render.landscape.covers import Growth
from hexdesk.render.landscape.facets import (
    LIT,
    SHADE,
    Facet,
    Figure,
    FigurePainter,
    blades,
    box,
    draw_glow,
    polygon,
)
from hexdesk.render.landscape.landmarks import LEDGE_ROW, PlacedLandmark
from hexdesk.render.landscape.masonry import DARK, PLASTER, STONE, TIMBER
from hexdesk.render.landscape.projection import DESIGN_WIDTH, point_at
from hexdesk.render.landscape.props import fire, traveller
from hexdesk.render.landscape.relief import PolarGround
from hexdesk.render.landscape.shading import Floats, rgb
from hexdesk.render.landscape.standing import StandingThings
from hexdesk.render.landscape.vegetation import Planter
from hexdesk.render.style.loading import map_style
from hexdesk.world.things import Cue

NEAREST = 0.05  # things at a lesser distance stand on the ledge
_PARTY = ((-52, 0.88, "#4d6c9c", False), (0, 0.9, "#7c6444", False), (60, 1, "#b8452f", True))
_TREES = ("oak", "fir", "willow", "acacia", "palm", "bare", "mushroom")


class Foreground:
    def __init__(
        self,
        ground: PolarGround,
        planter: Planter,
        things: StandingThings,
        figures: FigurePainter,
        landmarks: list[PlacedLandmark],
    ) -> None:
        land = self._land = ground.land
        self._view, self._figures, self._perch = land.projection, figures, land.vista.perch
        self._cover, self._rng = land.covers[land.terrain[0]], land.rng(4)
        self._ahead = land.vista.facing / 360 * self._view.width
        self._party = self._ahead + (235 if self._view.raised else 330) * self._view.px
        own = [
            at.foot.real
            for at in landmarks
            if at.distance < NEAREST and at.landmark.kind not in tuple(Cue)
        ]
        self._knolls = [self._party, *own]
        self._fire: complex | None = None
        trees = [at for at in self._cover.stands if at.shape in _TREES and at.share > 0.03]
        if self._perch is Perch.TREE and not trees:  # then it was a rock that they climbed
            self._perch = Perch.GROUND
        flying = land.water[0] and not land.afloat
        self._has_ledge = self._view.raised and self._perch is Perch.GROUND and not flying
        self._frame: Figure = []
        if self._perch is Perch.BOAT:
            self._frame = _boat()
        elif self._perch is Perch.TOWER:
            self._frame = _battlements()
        elif self._perch is Perch.TREE:
            self._plant_treetops(planter, things, trees[0])
        elif not flying:
            if self._has_ledge:
                self._plant_ledge(planter, things)
            self._add_party(ground, things)

    def _ledge(self, columns: Floats) -> Floats:
        """The row of its edge."""
        view, turn = self._view, self._view.bearing(columns)
        rows = 1035 + 22 * np.sin(5 * turn) + 12 * np.sin(13 * turn + 1) + 4 * np.sin(47 * turn)
        for column in self._knolls:
            share = np.exp(-((view.apart(columns, column) / (330 * view.px)) ** 4))
            rows = rows + (np.minimum(rows, LEDGE_ROW - 45 + 5 * np.sin(29 * turn)) - rows) * share
        scaled: Floats = rows * view.px
        return scaled

    def _plant_ledge(self, planter: Planter, things: StandingThings) -> None:
        view, count = self._view, 2300
        columns, down = self._rng.random(count) * view.width, self._rng.random(count) ** 1.7
        rows = self._ledge(columns) + (4 + 150 * down) * view.px
        growths = (
            Growth("rock", 0.012, 1.5, self._cover.rock, self._cover.snowline < 0.25),
            *self._cover.under,
        )
        figures, heights = planter.choose([growths], np.zeros(count), self._rng.random(count))
        heights *= (20 + 30 * down) * view.px
        kept = (heights > 0) & (rows - heights < view.height)
        figures = figures + np.where(down > 0.25, 2, self._rng.integers(0, 3, count))
        feet, distances = columns + 1j * rows, 0.03 - 0.029 * down**0.6
        things.add(figures[kept], feet[kept], heights[kept], distances[kept], 0, view.height)

    def _plant_treetops(self, planter: Planter, things: StandingThings, tree: Growth) -> None:
        view, count = self._view, 46
        figures, _ = planter.choose([[tree._replace(share=1)]], np.zeros(count), np.zeros(count))
        columns = (np.arange(count) + self._rng.random(count)) * view.width / count
        heights = self._rng.uniform(330, 460, count) * view.px
        rows = view.height + heights * self._rng.uniform(0.55, 0.8, count)
        things.add(
            figures + np.arange(count) % 3,
            columns + 1j * rows,
            heights,
            self._rng.random(count) * 0.01,
            0,
            view.height,
        )

    def _add_party(self, ground: PolarGround, things: StandingThings) -> None:
        view, night = self._view, self._figures.lighting.night

        def stand(figure: Figure, aside: float, height: float) -> complex:
            column = self._party + aside * view.px
            point = point_at(view.bearing(column), 0.135)
            row = (
                self._ledge(np.array(column)) + 22 * view.px
                if view.raised
                else ground.rows_at(point)
            )
            foot, distance = complex(column % view.width, row), 0.018 if view.raised else 0.135
            things.add(things.learn(figure.copy), foot, height * view.px, distance, 0, view.height)
            return foot

        for aside, height, cloak, staff in _PARTY:
            stand(traveller(cloak, staff), aside + 95 * (night and staff), height * 105)
        if night:
            self._fire = stand(fire(), 78, 62)

    def draw_ledge(self, painter: QPainter, left: int, right: int) -> None:
        if self._has_ledge:
            view, columns = self._view, np.arange(left - 8, right + 12, 4)
            edge = columns + 1j * self._ledge(columns)
            corners = complex(right + 12, view.height + 50), complex(left - 8, view.height + 50)
            outline = polygon(*edge, *corners)
            outlined = self._figures.traced([Facet(outline.conj(), rgb(self._cover.ground[1]))])
            self._figures.draw(painter, outlined, 0, 1)
            gradient = QLinearGradient(0, 940 * view.px, 0, view.height)
            gradient.setColorAt(0, self._figures.colour(rgb(self._cover.ground[1]) * 0.85, 0.3))
            gradient.setColorAt(1, self._figures.colour(rgb(self._cover.ground[0]) * 0.75, 0.1))
            painter.fillPath(as_path(outline), gradient)

    def draw_nearest(self, painter: QPainter, left: int, right: int) -> None:
        view, middle = self._view, (left + right) / 2
        if self._frame:
            ahead, reach = view.apart(self._ahead, middle), (right - left) / view.px
            shown = (_near(at, -ahead / view.px, reach) for at in self._frame)
            foot = complex(middle + ahead, view.height)
            part = self._figures.traced([at for at in shown if len(at.polygons)])
            self._figures.draw(painter, part, foot, view.px)
        if self._fire is not None:
            pen = map_style(self._land.vista.style).landscape.hatching  # a glow would wash it out
            centre = complex(
                middle + view.apart(self._fire.real, middle), self._fire.imag - 22 * view.px
            )
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Screen)
            draw_glow(painter, centre, 520 * view.px, rgb("#ff7a24"), 0.6 - 0.35 * pen, 0.5)
            draw_glow(painter, centre, 90 * view.px, rgb("#ffb050"), 0.6 - 0.5 * pen)
            for spark in range(14):
                drift = complex(math.sin(spark * 2.3) * (5 + spark * 1.6) + spark, -36 - spark * 9)
                draw_glow(painter, centre + drift * view.px, 4 * view.px, rgb("#ffc060"), 1)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)


def _near(facet: Facet, middle: float, reach: float) -> Facet:
    """Those of its polygons that come near a column, taken round the horizon if need be."""
    turns = np.concatenate([facet.polygons + DESIGN_WIDTH * at for at in (-1, 0, 1)])
    return facet._replace(
        polygons=turns[(turns.real.max(1) > middle - reach) & (turns.real.min(1) < middle + reach)]
    )


def _battlements() -> Figure:
    """In design pixels, from straight ahead at the foot of the picture."""
    starts: Floats = np.arange(-DESIGN_WIDTH / 2, DESIGN_WIDTH / 2, 240)[:, None]
    stones = [
        starts + box(x + 2, x + 78, foot + 30, foot) + foot % 64 * 1.25
        for foot in (0, 32)
        for x in (0, 80, 160)
    ]
    stones += [
        starts + box(left, right, foot + 30, foot)
        for left, right, foot in ((2, 78, 64), (82, 138, 64), (2, 48, 96), (52, 138, 96))
    ]
    every = np.concatenate(stones)
    caps = np.concatenate([starts + box(-4, 144, 136, 126), starts + box(140, 240, 70, 62)])
    return [
        Facet(
            np.concatenate([starts + box(0, 241, 64, -5), starts + box(0, 140, 128)]),
            STONE * 0.35,
            SHADE,
        ),
        *(Facet(every[at::5], STONE * (0.56 + 0.035 * at), 0.15) for at in range(5)),
        Facet(caps, STONE * 0.85, 0.8, edged=True),
    ]


def _boat() -> Figure:
    """Likewise. The rail rises to the bow, which is straight ahead."""
    x = np.linspace(-DESIGN_WIDTH / 2, DESIGN_WIDTH / 2, 145)
    rail = x + 1j * (62 + 190 / (1 + np.abs(x) / 330) ** 1.6)

    def strip(top: float, foot: float) -> Points:
        upper, lower = rail + 1j * top, rail + 1j * foot
        return np.stack([upper[:-1], upper[1:] + 1, lower[1:] + 1, lower[:-1]], 1)

    planks = [
        Facet(strip(-at * 34, -at * 34 - 31), TIMBER * (0.82 - 0.07 * (at % 2) - 0.03 * at), 0.2, 0)
        for at in range(8)
    ]
    ribs = rail[::6, None] + box(-9, 9, 0, -300)
    feet = rail[[34, 36, 38, 106, 108, 110]]
    ropes = blades(feet, np.sign(feet.real) * 1440 + 2600j, 3.5, 0)
    stem = polygon(-20, -15 + 330j, -22 + 345j, 372j, 22 + 345j, 15 + 330j, 20)
    return [
        Facet(ropes, PLASTER * 0.4, SHADE),
        Facet(strip(0, -300), DARK, SHADE),
        *planks,
        Facet(ribs, TIMBER * 0.55, 0.1),
        Facet(strip(15, -5), TIMBER * 1.15, LIT),
        Facet(stem, TIMBER * 0.8, 0.2),
        Facet(np.minimum(stem.real, -2) + 1j * stem.imag, TIMBER * 1.1, LIT),
    ]
