"""The GM's hand on the players' map: reveal, hide, rumours and the projector's frame."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from hexdesk.campaign.fog import hide_hexes, reveal_hexes, set_rumour
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Ints
from hexdesk.render.overlays import Overlay
from hexdesk.render.palette import WATER_INK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, StrokeTool, Tool
from hexdesk.ui.widgets.fields import Line
from hexdesk.world.changes import Edit


class RevealTool(StrokeTool):
    title, icon, key = "Reveal", "eye", "U"
    hint = "Drag to reveal hexes. The players see them when you let go; Esc cancels."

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

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.text = Line("What the mark says")

    def options(self) -> list[QWidget]:
        return [self.text]

    def release(self, pointer: Pointer) -> None:
        campaign = self.session.campaign
        if pointer.hex in campaign.play.knowledge.rumours:
            campaign.extend("remove rumour", set_rumour(campaign, pointer.hex, None))
        elif campaign.world.grid.contains(pointer.hex):
            campaign.extend("rumour", set_rumour(campaign, pointer.hex, self.text.get().strip()))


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
