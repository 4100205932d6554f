"""Select many hexes by rectangle, lasso or terrain. Any of the three also moves and pastes."""

import sys

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Bools, Hex, line, to_arrays
from hexdesk.grid.layout import Point
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import INK
from hexdesk.ui.tools.ghost import Ghost
from hexdesk.ui.tools.selection import Selection
from hexdesk.ui.tools.terrain import TerrainUnderPointer
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.ui.widgets.fields import Check
from hexdesk.world.shapes import Shape, encircled, rectangle, same_terrain

_SUBTRACT = "Option or Cmd" if sys.platform == "darwin" else "Alt or Ctrl"
_MODIFIERS = f"Shift adds; {_SUBTRACT} subtracts. Drag the selection to move it."


class AreaTool(Tool):
    def __init__(self, selection: Selection, *options: QWidget) -> None:
        super().__init__(selection.session)
        self.selection = selection
        self._options = list(options)
        self._start: Pointer | None = None
        self._moving: Ghost | None = None

    def options(self) -> list[QWidget]:
        return self._options

    def reach(self, start: Pointer, pointer: Pointer) -> Bools:
        """The hexes of the gesture so far. It is asked at every point of the drag."""
        raise NotImplementedError

    @property
    def waiting(self) -> bool:
        return self.selection.pasting is not None

    def grabs(self, pointer: Pointer) -> bool:
        shape, plain = self.selection.shape, not (pointer.shift or pointer.alt or self.waiting)
        return plain and shape is not None and shape.holds(pointer.hex)

    def press(self, pointer: Pointer) -> None:
        self._start = pointer
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        start = self._start
        if start is None or self.waiting:
            return
        if not self.grabs(start):
            self.selection.proposal = Shape(self.session.world.grid, self._chosen(start, pointer))
        elif self._moving is None and pointer.hex != start.hex:
            self._moving = self.selection.lifted(start.hex)

    def release(self, pointer: Pointer) -> None:
        start, moving = self._start, self._moving
        if self.waiting:
            self.selection.paste_at(pointer.hex)
        elif moving:
            self.selection.move(pointer.hex.minus(moving.grip))
        elif start:
            self.selection.choose(self._chosen(start, pointer))
        self.end_drag()

    def _chosen(self, start: Pointer, pointer: Pointer) -> Bools:
        reached, old = self.reach(start, pointer), self.selection.shape
        if start.alt:
            return (old.mask if old else reached) & ~reached
        return reached | old.mask if old and start.shift else reached

    def end_drag(self) -> None:
        self._start = self._moving = self.selection.proposal = None

    def cancel(self) -> None:
        self.end_drag()
        self.selection.pasting = None

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if not (self._start or self.waiting or self.grabs(pointer)):
            self.preview_click(overlay, pointer)

    def preview_click(self, overlay: Overlay, pointer: Pointer) -> None:
        super().preview(overlay, pointer)

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if pointer and (ghost := self.selection.pasting or self._moving):
            ghost.draw(overlay, pointer.hex)
            if self.waiting:
                overlay.callout(overlay.layout.centre(*pointer.hex), "Click to paste · Esc cancels")


class RectangleTool(AreaTool):
    title, icon, key = "Rectangle", "square-dashed", "M"
    hint = f"Drag to select hexes. {_MODIFIERS}"

    def reach(self, start: Pointer, pointer: Pointer) -> Bools:
        return rectangle(self.session.world.grid, start.hex, pointer.hex)


class LassoTool(AreaTool):
    title, icon, key = "Lasso", "lasso", "Q"
    hint = f"Draw around hexes to select them. {_MODIFIERS}"

    def __init__(self, selection: Selection, *options: QWidget) -> None:
        super().__init__(selection, *options)
        self._loop: list[Point] = []
        self._crossed: list[Hex] = []

    def reach(self, start: Pointer, pointer: Pointer) -> Bools:
        grid, last = self.session.world.grid, (self._crossed or [start.hex])[-1]
        self._loop.append(pointer.point)
        if not self._crossed or pointer.hex != last:
            self._crossed += line(last, pointer.hex)
        reached = encircled(grid, self._loop)
        reached.put(grid.indices_inside(*to_arrays(self._crossed)), True)
        return reached

    def end_drag(self) -> None:
        super().end_drag()
        self._loop, self._crossed = [], []

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        overlay.hairline(self._loop, INK)
        super().annotate(overlay, pointer)


class SameTerrainTool(AreaTool):
    title, icon, key = "Same terrain", "wand-sparkles", "A"
    hint = f"Click to select a stretch of one terrain. {_MODIFIERS}"

    def __init__(self, selection: Selection, *options: QWidget) -> None:
        self.everywhere = Check("All over the map")
        super().__init__(selection, self.everywhere, *options)
        self._under_pointer = TerrainUnderPointer(self.session)
        self._reached: Bools | None = None

    def reach(self, start: Pointer, pointer: Pointer) -> Bools:
        """Dragging gathers each stretch that the pointer passes over."""
        world, reached = self.session.world, self._reached
        if reached is None or not Shape(world.grid, reached).holds(pointer.hex):
            more = same_terrain(world, pointer.hex, joined=not self.everywhere.get())
            reached = self._reached = more if reached is None else more | reached
        return reached

    def end_drag(self) -> None:
        super().end_drag()
        self._reached = None

    def preview_click(self, overlay: Overlay, pointer: Pointer) -> None:
        if shape := self._under_pointer.shape(pointer.hex, joined=not self.everywhere.get()):
            overlay.shape(shape, INK, 0)
