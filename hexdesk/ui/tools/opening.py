"""The GM's hand on a plan's fog: whole rooms, and a brush."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hexdesk.campaign.plans import close_part, close_room, is_open, open_part, open_room
from hexdesk.grid.layout import Point
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.overlays.plans import draw_outline, draw_stroke
from hexdesk.render.style.palette import INK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.pins import PickTool, PlanTool, pin_under
from hexdesk.ui.tools.tool import Pointer
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import floor_of, room_at

_LIT = "#e8a020"


class OpenRoomTool(PickTool):
    title, icon = "Open rooms", "door-open"
    hint = "Click a room to open it to the players, or to close it again. Drag the party's marker."

    def click(self, pointer: Pointer) -> None:
        campaign, room = self.session.campaign, room_at(self.session.world, pointer.point)
        if room is None:
            super().click(pointer)
        elif is_open(campaign, room):
            self.extend("close room", close_room(campaign, room))
        else:
            self.extend("open room", open_room(campaign, room))

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        world = self.session.world
        free = not (self._carries_marker or self.grabs(pointer) or pin_under(world, pointer))
        if free and (room := room_at(world, pointer.point)):
            closes = is_open(self.session.campaign, room)
            draw_outline(overlay, floor_of(world, room), SELECTED if closes else _LIT, 2.5, 0.22)


def brush_width() -> Choice:
    """In pixels of the screen, so that zooming in makes it finer."""
    width = Choice({8: "Fine", 20: "Medium", 45: "Broad", 100: "Very broad"})
    width.setAccessibleName("Brush size")
    width.put(20)
    return width


class OpenBrush(PlanTool):
    title, icon = "Reveal", "eye"
    hint = "Drag to open the plan. The players see it when you let go. Esc puts the brush down."
    colour = _LIT

    def __init__(self, session: Session, tell: Callable[[str], None], size: Choice) -> None:
        super().__init__(session, tell)
        self.size = size
        self._points: list[Point] = []

    def options(self) -> list[QWidget]:
        return [self.size]

    def press(self, pointer: Pointer) -> None:
        self._points = [pointer.point]

    def drag(self, pointer: Pointer) -> None:
        self._points.append(pointer.point)

    def release(self, pointer: Pointer) -> None:
        points, self._points = [*self._points, pointer.point], []
        self.apply(Outline.along(points, self.size.get() / pointer.scale))

    def apply(self, part: Outline) -> None:
        self.extend("reveal", open_part(self.session.campaign, part))

    def cancel(self) -> None:
        self._points = []

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        draw_stroke(overlay, self._points or [pointer.point], self.colour, self.size.get())


class CloseBrush(OpenBrush):
    title, icon = "Hide", "eye-off"
    hint = "Drag to put a part of the plan, and its pins, back under the fog."
    colour = INK

    def apply(self, part: Outline) -> None:
        self.extend("hide", close_part(self.session.campaign, part))
