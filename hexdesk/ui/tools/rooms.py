"""Drawing a plan's rooms, and reshaping them."""

import math
from collections.abc import Callable

from hexdesk.campaign.plans import put_room
from hexdesk.grid.grid import Box
from hexdesk.grid.layout import Point
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.overlays.plans import draw_outline
from hexdesk.ui.session import Session
from hexdesk.ui.tools.pins import PlanTool
from hexdesk.ui.tools.tool import Pointer, has_moved
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import room_at

_SNAP_PX = 6
_GRIP_PX = 9


class RoomTool(PlanTool):
    title, icon = "Room", "square-dashed"
    hint = (
        "Drag a rectangle around a room, walls and doors included. "
        "Click a room to drag its corners or delete it."
    )

    def __init__(self, session: Session, tell: Callable[[str], None]) -> None:
        super().__init__(session, tell)
        self._selected: int | None = None
        self._pressed: Pointer | None = None
        self._corner: int | None = None  # of the selected room, while it is dragged
        session.map_shown.connect(self.cancel)

    @property
    def _corners(self) -> list[Point]:
        room = self.session.world.rooms.get(self._selected or 0)
        return room.rings[0] if room else []

    @property
    def waiting(self) -> bool:
        return bool(self._corners)

    @property
    def holds_something(self) -> bool:
        return bool(self._corners)

    def delete(self) -> None:
        if self._corners and self._selected:
            rooms = self.session.world.rooms
            self.session.campaign.edit("delete room", [rooms.remove(self._selected)])

    def snapped(self, pointer: Pointer, more: tuple[Point, ...] = ()) -> Point:
        """In line with a nearby room's corner, so that no gap is left. Alt leaves it free."""
        reach, rooms = 0 if pointer.alt else _SNAP_PX / pointer.scale, self.session.world.rooms
        dragged = None if self._corner is None else self._selected
        near = [*more]
        for key, room in rooms.items():
            left, top, right, bottom = room.box
            across = left - reach <= pointer.x <= right + reach
            if key != dragged and across and top - reach <= pointer.y <= bottom + reach:
                near += room.rings[0]

        def along(axis: int) -> float:
            own = pointer.point[axis]
            best = min((at[axis] for at in near), key=lambda at: abs(at - own), default=own)
            return best if abs(best - own) <= reach else own

        return along(0), along(1)

    def _corner_under(self, pointer: Pointer) -> int | None:
        apart = (math.dist(corner, pointer.point) * pointer.scale for corner in self._corners)
        return next((at for at, pixels in enumerate(apart) if pixels <= _GRIP_PX), None)

    def grabs(self, pointer: Pointer) -> bool:
        return self._corner_under(pointer) is not None

    def press(self, pointer: Pointer) -> None:
        self._pressed, self._corner = pointer, self._corner_under(pointer)

    def _dragged(self, pointer: Pointer) -> Outline | None:
        """The room that letting go would make."""
        if not (self._pressed and has_moved(self._pressed, pointer)):
            return None
        end, corners, at = self.snapped(pointer), self._corners, self._corner
        if at is None:
            return Outline.of_box(Box(*self.snapped(self._pressed), *end))
        if len(corners) == 4 and all(len(set(axis)) == 2 for axis in zip(*corners, strict=True)):
            return Outline.of_box(Box(*corners[at - 2], *end))
        return Outline.through([*corners[:at], end, *corners[at + 1 :]])

    def release(self, pointer: Pointer) -> None:
        world, room, reshaped = self.session.world, self._dragged(pointer), self._corner is not None
        self._pressed = self._corner = None
        if room is None:
            self._selected = self._selected if reshaped else room_at(world, pointer.point)
        elif reshaped:
            self.extend("reshape room", put_room(world, room, self._selected))
        else:
            self._selected = None
            self.extend("room", put_room(world, room))

    def cancel(self) -> None:
        self._selected = self._pressed = self._corner = None

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if dragged := pointer and self._dragged(pointer):
            draw_outline(overlay, dragged, SELECTED, 2, 0.15)
        elif room := self.session.world.rooms.get(self._selected or 0):
            draw_outline(overlay, room, SELECTED, 2.5, 0.15)
            for corner in self._corners:
                overlay.dot(corner, SELECTED)


class PolygonTool(RoomTool):
    title, icon = "Room of any shape", "lasso"
    hint = "Click each corner of a room in turn. Click the first or the last again to finish."
    pans = True

    def __init__(self, session: Session, tell: Callable[[str], None]) -> None:
        super().__init__(session, tell)
        self._points: tuple[Point, ...] = ()

    @property
    def waiting(self) -> bool:
        return bool(self._points)

    @property
    def holds_something(self) -> bool:
        return bool(self._points)

    def delete(self) -> None:
        self._points = self._points[:-1]

    def release(self, pointer: Pointer) -> None:
        points, self._pressed = self._points, None
        ends = (*points[:1], *points[-1:])
        if not any(math.dist(end, pointer.point) * pointer.scale <= _GRIP_PX for end in ends):
            self._points += (self.snapped(pointer, ends),)
        elif len(points) >= 3:
            self._points = ()
            self.extend("room", put_room(self.session.world, Outline.through(points)))

    def cancel(self) -> None:
        super().cancel()
        self._points = ()

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if points := self._points:
            onward = [self.snapped(pointer, (points[0], points[-1]))] if pointer else []
            overlay.loop([*points, *onward], SELECTED, 2)
            for corner in points:
                overlay.dot(corner, SELECTED)
