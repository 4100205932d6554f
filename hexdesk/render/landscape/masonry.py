"""The parts that buildings are put together from."""

import math

import numpy as np

from hexdesk.render.landscape.facets import (
    GLOWING,
    HALF_LIT,
    LIT,
    SHADE,
    SNOW,
    Facet,
    Figure,
    blobs,
    box,
    moved,
    polygon,
)
from hexdesk.render.landscape.shading import Floats, rgb

STONE, PLASTER, TIMBER = rgb("#c4b8a2"), rgb("#eee2c6"), rgb("#84623e")
TILE, SLATE, THATCH = rgb("#b0523a"), rgb("#5c6478"), rgb("#c2a05a")
DARK, LAMP, RED = rgb("#2a2630"), rgb("#ffd678"), rgb("#c23b2a")


class Mason:
    """Builds with lit windows after dark, and with snow on the roofs in a frost."""

    def __init__(self, lamps: bool, snowy: bool) -> None:
        self.lamps, self.snowy = lamps, snowy

    def windows(self, *places: complex, size: float = 0.03, lived_in: bool = True) -> Figure:
        shape = np.array([-0.5, -0.5 + 1.5j, 2j, 0.5 + 1.5j, 0.5]) * size
        lit = self.lamps and lived_in
        panes = np.array(places)[:, None] + shape
        return [Facet(panes, LAMP if lit else DARK, GLOWING if lit else SHADE, 1)]

    def block(self, half: float, top: float, colour: Floats = STONE, foot: float = 0) -> Figure:
        return [
            Facet(box(-half, half, top, foot), colour * 0.88, SHADE, edged=True),
            Facet(box(-half, half * 0.35, top, foot), colour, 0.85, 1),
        ]

    def cone(self, half: float, foot: float, top: float, colour: Floats = SLATE) -> Figure:
        left, peak = -half + foot * 1j, top * 1j
        colour = SNOW if self.snowy else colour
        return [
            Facet(polygon(left, peak, half + foot * 1j), colour * 0.88, SHADE, edged=True),
            Facet(polygon(left, peak, half * 0.3 + foot * 1j), colour, 0.9, 1),
        ]

    def house(
        self, at: complex, size: float, roof: Floats = TILE, wall: Floats = PLASTER
    ) -> Figure:
        gable = polygon(0.2, 0.2 + 0.6j, 0.5 + 1j, 0.8 + 0.6j, 0.8)
        slope = polygon(-0.9 + 0.54j, -0.6 + 1.04j, 0.5 + 1.04j, 0.2 + 0.54j)
        parts = [
            Facet(box(-0.45, -0.3, 1.22), STONE, HALF_LIT),
            Facet(box(-0.8, 0.2, 0.6), wall, 0.75, edged=True),
            Facet(gable, wall * 0.9, SHADE, edged=True),
            Facet(slope, SNOW if self.snowy else roof, 0.8, edged=True),
            *self.windows(-0.55 + 0.18j, -0.1 + 0.18j, 0.5 + 0.25j, size=0.14),
        ]
        return moved(parts, at, size)

    def wall(self, left: float, right: float, top: float, light: float = HALF_LIT) -> Figure:
        """With battlements."""
        edges = np.linspace(left, right, 2 * max(round((right - left) / 0.11), 2) + 2)
        heights = top + 0.05 * (1 - np.arange(len(edges) - 1) % 2)
        crest = np.stack([edges[:-1], edges[1:]], 1) + 1j * heights[:, None]
        return [Facet(polygon(left, *crest.ravel(), right), STONE * 0.94, light, edged=True)]

    def tower(
        self, at: complex, top: float, half: float = 0.13, roof: Floats | None = None
    ) -> Figure:
        """Round, with battlements unless it has a roof."""
        wide, neck = half * 1.2, top - 0.1
        parts = []
        for right, tone, light in ((1, 0.84, SHADE), (0.5, 0.94, 0.4), (-0.1, 1, LIT)):
            shaft = polygon(
                -half * 1.15, -half + neck * 1j, half * right + neck * 1j, half * 1.15 * right
            )
            parts.append(Facet(shaft, STONE * tone, light, float(right < 1), right == 1))
        courses = np.arange(0.02, neck - 0.05, 0.028).repeat(2)
        across = (np.arange(len(courses)) ** 2 * 0.618 % 1 * 2 - 1) * half * 0.8
        stones = (across + 1j * courses)[:, None] + box(-half * 0.16, half * 0.16, 0.022)
        for which, light in ((across < 0, 0.8), (across >= 0, 0.2)):
            parts.append(Facet(stones[which], STONE * 0.86, light, 110))
        parts.append(Facet(box(-half, half, neck, neck - 0.025), STONE * 0.6, SHADE, 40))
        if roof is None:
            parts += self.block(wide, top - 0.04, foot=neck)
            for share, light in ((-1, LIT), (-0.24, 0.7), (0.52, SHADE)):
                parts.append(
                    Facet(
                        box(wide * share, wide * (share + 0.48), top, top - 0.045),
                        STONE * 0.95,
                        light,
                    )
                )
        else:
            parts += self.cone(wide * 1.1, neck, neck + half * 3, roof)
        parts += self.windows(
            -half * 0.2 + neck * 0.75j, half * 0.25 + neck * 0.45j, size=half * 0.26
        )
        return moved(parts, at)

    def gate(self, half: float, top: float, colour: Floats = DARK, light: float = SHADE) -> Figure:
        arch = np.exp(1j * np.linspace(math.pi, 0, 9)) * half + 1j * (top - half)
        return [Facet(polygon(-half, *arch, half), colour, light, 1)]

    def flag(self, foot: complex, size: float = 0.2) -> Figure:
        cloth = polygon(1j, 0.45 + 0.98j, 0.9 + 0.78j, 0.4 + 0.72j, 0.6j)
        return moved([Facet(box(-0.025, 0.025, 1), DARK), Facet(cloth, RED, LIT)], foot, size)

    def tent(self, at: complex, size: float, colour: Floats = PLASTER) -> Figure:
        door = Facet(
            polygon(-0.25, 0.6j - 0.03, 0.12), LAMP if self.lamps else DARK, -float(self.lamps), 1
        )
        return moved([*self.cone(0.85, 0, 1, colour), door], at, size)

    def ruin(self, left: float, right: float, *tops: float) -> Figure:
        """A wall that is broken off at these heights."""
        edges = np.linspace(left, right, len(tops) + 1)
        crest = np.stack([edges[:-1], edges[1:] - 0.02], 1) + 1j * np.array(tops)[:, None] * (
            1,
            0.94,
        )
        side = box(right - 0.02, right + 0.05, tops[-1] * 0.92)
        return [
            Facet(side, STONE * 0.75, SHADE),
            Facet(polygon(left, *crest.ravel(), right), STONE * 0.9, 0.7, edged=True),
            *self.windows(
                edges[np.argmax(tops)] + 0.05 + max(tops) * 0.5j, size=0.07, lived_in=False
            ),
            Facet(blobs([left + 0.03j, right + 0.02j], 0.09, 0.7, 5), rgb("#52803e"), 0.4, 1),
        ]

    def mound(self, half: float, top: float, colour: Floats) -> Figure:
        dome = np.exp(1j * np.linspace(math.pi, 0, 9))
        rim = (dome.real * half + 1j * dome.imag * top) * (1 + 0.06 * np.sin(np.arange(9) * 2.3))
        return [
            Facet(polygon(*rim), colour * 0.85, SHADE),
            Facet(
                polygon(*rim[:6], half * 0.15 + top * 0.4j, half * 0.3),
                SNOW if self.snowy else colour,
                0.85,
                1,
            ),
        ]
