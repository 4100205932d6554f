"""What every tool is, and the stroke that the painting tools share."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Hex, Ints, line
from hexdesk.grid.layout import Point
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import INK
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.fields import Choice, Line
from hexdesk.world.changes import Edit
from hexdesk.world.painting import brush_cells
from hexdesk.world.shapes import Shape

_DRAG_FROM_PX = 4


@dataclass(frozen=True)
class Pointer:
    hex: Hex
    sextant: int | None
    x: float
    y: float
    shift: bool = False
    alt: bool = False
    scale: float = 30  # of the view, in pixels per map unit

    @property
    def point(self) -> Point:
        return self.x, self.y


def has_moved(start: Pointer, now: Pointer) -> bool:
    """Tells a drag from a click. Hexes cannot: from afar, one marker covers many."""
    return math.dist(start.point, now.point) * now.scale >= _DRAG_FROM_PX


class Tool:
    """The view commits the campaign's gesture after `release`, and cancels it on Escape."""

    title: str
    icon: str
    key: str
    hint: str
    pans = False  # a drag moves the map, and only a click reaches the tool
    shows_sextants = False
    follows_closely = False  # its preview changes within a sextant
    hides_movers = False  # they would cover what it works on
    scene_option = ""  # a switch of the Scene that is on while the tool is in hand
    lines: tuple[Line, ...] = ()  # among its options; Enter in one returns to the map

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def binding(self) -> str:
        """Its name in the keymap, where `key` is only its standard key."""
        return f"tool_{self.title.lower().replace(' ', '_')}"

    def options(self) -> list[QWidget]:
        """Shown while the tool is in hand. Tools may share a widget."""
        return []

    @property
    def waiting(self) -> bool:
        """Whether, between clicks, it has something for Escape to end."""
        return False

    @property
    def holds_something(self) -> bool:
        """Whether Delete goes to the tool, rather than to the selected area."""
        return False

    def delete(self) -> None: ...

    def grabs(self, pointer: Pointer) -> bool:
        """Whether a drag from here would move something. If so, it never pans."""
        return False

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def cancel(self) -> None: ...

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        """Draws over markers and names, even when the pointer has left the map."""

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        """Draws under markers and names."""
        if self.session.world.grid.contains(pointer.hex):
            overlay.outline([pointer.hex], INK, 1.5)
            if self.shows_sextants:
                overlay.sextants(pointer.hex, INK, numbered=False)


def brush_size() -> Choice:
    size = Choice({0: "1 hex", 1: "7 hexes", 2: "19 hexes", 4: "61 hexes", 8: "217 hexes"})
    size.setAccessibleName("Brush size")
    return size


class StrokeTool(Tool):
    """Touches each hex under the brush once, however fast the pointer moves."""

    def __init__(self, session: Session, size: Choice) -> None:
        super().__init__(session)
        self.size = size
        self._last = Hex(0, 0)
        self._touched: set[int] = set()

    def edits(self, cells: Ints, pointer: Pointer) -> Iterable[Edit]:
        raise NotImplementedError

    def press(self, pointer: Pointer) -> None:
        self._last, self._touched = pointer.hex, set()
        self._dab(pointer)

    def drag(self, pointer: Pointer) -> None:
        if pointer.hex != self._last:
            self._dab(pointer)

    def _dab(self, pointer: Pointer) -> None:
        under = brush_cells(self.session.world.grid, line(self._last, pointer.hex), self.size.get())
        fresh = sorted(set(under.tolist()) - self._touched)
        self._last = pointer.hex
        self._touched.update(fresh)
        if fresh:
            self.session.campaign.extend(self.title.lower(), self.edits(np.array(fresh), pointer))

    def covered(self, pointer: Pointer) -> Shape | None:
        """The hexes of the map that lie under the brush."""
        grid = self.session.world.grid
        cells = brush_cells(grid, [pointer.hex], self.size.get())
        return Shape.of(grid, *grid.hexes(cells)) if len(cells) else None

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if shape := self.covered(pointer):
            overlay.shape(shape, INK, 0)
