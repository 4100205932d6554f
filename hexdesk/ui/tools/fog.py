"""The GM's hand on the players' map: reveal, hide, rumours and the projector's frame."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from hexdesk.campaign.fog import hide_hexes, reveal_hexes, set_rumour
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex, Ints
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import WATER_INK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, StrokeTool, Tool
from hexdesk.ui.widgets.basics import column, panel
from hexdesk.ui.widgets.fields import Line
from hexdesk.world.changes import Edit


class RevealTool(StrokeTool):
    title, icon, key = "Reveal", "eye", "U"
    hint = "Drag to reveal hexes. The players see them when you let go. Esc puts the brush down."

    def options(self) -> list[QWidget]:
        return [self.size]

    def edits(self, cells: Ints, pointer: Pointer) -> Iterable[Edit]:
        return reveal_hexes(self.session.campaign, cells)


class HideTool(RevealTool):
    title, icon, key = "Hide", "eye-off", "I"
    hint = "Drag to put hexes, and the sites in them, back under the fog."

    def edits(self, cells: Ints, pointer: Pointer) -> Iterable[Edit]:
        return hide_hexes(self.session.campaign, cells)


class RumourTool(Tool):
    title, icon, key = "Rumour", "circle-help", "K"
    hint = "Click to mark a rumoured place on the players' map, or a mark to remove it."
    pans = True

    def __init__(self, session: Session, view: QWidget) -> None:
        super().__init__(session)
        self.text = Line("What they have heard; Enter marks it")
        # A popup takes every key, so that the words cannot play steps.
        self._prompt = panel(column(self.text, margin=4), "prompt")
        self._prompt.setParent(view, Qt.WindowType.Popup)
        self._prompt.setFixedWidth(280)
        self._view, self._place = view, Hex(0, 0)
        self.text.returnPressed.connect(self._mark)

    def release(self, pointer: Pointer) -> None:
        campaign = self.session.campaign
        if pointer.hex in campaign.knowledge.rumours:
            campaign.extend("remove rumour", set_rumour(campaign, pointer.hex, None))
        elif campaign.world.grid.contains(pointer.hex):
            self._place, view = pointer.hex, self._view
            at = view.mapFromGlobal(QCursor.pos())
            left = min(max(at.x(), 0), view.width() - self._prompt.width())
            self._prompt.move(view.mapToGlobal(QPoint(left, min(max(at.y(), 0), view.height()))))
            self._prompt.show()
            self.text.setFocus()
            self.text.selectAll()  # words that were left unmarked last time

    def _mark(self) -> None:
        campaign = self.session.campaign
        self._prompt.hide()
        campaign.edit("rumour", set_rumour(campaign, self._place, self.text.get().strip()))
        self.text.clear()


class FrameTool(Tool):
    title, icon, key = "Frame", "frame", "Z"
    hint = "Drag a frame around what the player window should show."

    def __init__(self, session: Session, framed: Callable[[Box], None]) -> None:
        super().__init__(session)
        self._framed = framed
        self._start: Pointer | None = None

    def _box(self, end: Pointer) -> Box | None:
        if self._start is None:
            return None
        (left, right), (top, bottom) = (
            sorted((self._start.x, end.x)),
            sorted((self._start.y, end.y)),
        )
        return Box(left, top, right, bottom) if max(right - left, bottom - top) >= 1 else None

    def press(self, pointer: Pointer) -> None:
        self._start = pointer

    def release(self, pointer: Pointer) -> None:
        if box := self._box(pointer):
            self._framed(box)
        self.cancel()

    def cancel(self) -> None:
        self._start = None

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if box := self._box(pointer):
            overlay.frame(box, WATER_INK)
