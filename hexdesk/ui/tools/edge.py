"""Draw cliffs and borders along the edges of hexes."""

import math

from PySide6.QtWidgets import QWidget

from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import BORDER, HALO, ROCK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.edges import (
    Corner,
    Edge,
    draw_edges,
    edges_along,
    erase_edges,
    from_higher_ground,
    led_on,
)
from hexdesk.world.world import Layer

# In map units. A pointer that crosses the middle of a hex must not jump between its corners.
_CATCHES_WITHIN = 0.7


class EdgeTool(Tool):
    hint = "Drag from corner to corner, or click one edge. Hold Shift to erase."
    follows_closely = True
    layer: Layer
    colour: str

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._run: list[Corner] = []
        self._erasing = self._dragged = False

    def edges(self, pointer: Pointer) -> list[Edge]:
        if self._dragged:
            return edges_along(self._run)
        return [Edge.nearest(self.session.world.grid, pointer.point)]

    def press(self, pointer: Pointer) -> None:
        self._run = [Corner.nearest(self.session.world.grid, pointer.point)]
        self._erasing = pointer.shift

    def drag(self, pointer: Pointer) -> None:
        grid = self.session.world.grid
        corner = Corner.nearest(grid, pointer.point)
        if math.dist(corner.point(grid), pointer.point) < _CATCHES_WITHIN:
            self._run = led_on(grid, self._run, corner)
            self._dragged |= len(self._run) > 1

    def release(self, pointer: Pointer) -> None:
        world, name = self.session.world, self.title.lower()
        if self._dragged:  # a quick drag may end far from any corner
            self._run = led_on(world.grid, self._run, Corner.nearest(world.grid, pointer.point))
        change = erase_edges if self._erasing else draw_edges
        edits = change(world, self.layer, self.edges(pointer))
        self.session.campaign.extend(f"erase {name}" if self._erasing else name, edits)
        self.cancel()

    def cancel(self) -> None:
        self._run, self._dragged = [], False

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        grid, edges = self.session.world.grid, self.edges(pointer)
        erasing = self._erasing if self._run else pointer.shift
        colour = HALO if erasing else self.colour
        if self.layer is Layer.CLIFFS and not erasing:  # a tick falls toward the low side
            ticks = [grid.toward(*edge, reach) for edge in edges for reach in (0.87, 1.15)]
            overlay.segments(ticks, colour, 2)
        ends = [corner.point(grid) for edge in edges for corner in edge.ends]
        overlay.segments(ends, colour, 5 if erasing else 3)
        for corner in self._run[:1] + self._run[-1:] or [Corner.nearest(grid, pointer.point)]:
            overlay.dot(corner.point(grid), self.colour)


class BorderTool(EdgeTool):
    title, icon, key = "Border", "fence", "D"
    layer, colour = Layer.BORDERS, BORDER


class CliffTool(EdgeTool):
    title, icon, key = "Cliff", "triangle-right", "C"
    layer, colour = Layer.CLIFFS, ROCK

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.drop = Choice(
            {
                "lower": "Drops to lower ground",
                "left": "Drops to the left",
                "right": "Drops to the right",
            }
        )
        self.drop.setAccessibleName("Which way it drops")

    def options(self) -> list[QWidget]:
        return [self.drop]

    def edges(self, pointer: Pointer) -> list[Edge]:
        edges, drop = super().edges(pointer), self.drop.get()
        if drop == "lower":
            return from_higher_ground(self.session.world, edges)
        return [edge.flipped for edge in edges] if drop == "right" else edges
