"""Place a mover, draw its route, or drag it."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.movers import add_mover, new_mover, next_mover_id, present
from hexdesk.grid.hexes import Hex
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.rules.movers.model import Mover
from hexdesk.rules.movers.orders import put_down, run_between, with_ending, with_route
from hexdesk.rules.movers.places import centre_on, on_outermost
from hexdesk.rules.movers.track import Course
from hexdesk.ui.map.view import MapView
from hexdesk.ui.movers.marks import MoverMarks, badge_radius
from hexdesk.ui.movers.token import ROUTE
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.tool import Pointer, Tool, has_moved
from hexdesk.world.maps import outermost

if TYPE_CHECKING:
    from hexdesk.ui.movers.panel import MoverPanel


class MoverTool(Tool):
    """In Edit mode its panel is among the options. In Play mode one floats over the map."""

    title, icon, key = "Mover", "paw-print", "Shift+V"
    hint = "Click to place a mover, and click on to draw its route. Drag one to move it."
    pans = True

    def __init__(self, view: MapView) -> None:
        super().__init__(view.session)
        self.marks = MoverMarks(view)
        self._carried: int | None = None
        self._pressed: Pointer | None = None
        self._floating: MoverPanel | None = None

    def _new_panel(self) -> "MoverPanel":
        from hexdesk.ui.movers.panel import MoverPanel

        return MoverPanel(self.marks)

    @cached_property
    def _docked(self) -> "MoverPanel":
        return self._new_panel()

    @property
    def panel(self) -> "MoverPanel":
        if self.session.mode is Mode.EDIT:
            return self._docked
        if self._floating is None:
            self._floating = self._new_panel()
            self._floating.float_over(self.marks.view)
        return self._floating

    def options(self) -> list[QWidget]:
        return [self._docked] if self.session.mode is Mode.EDIT else []

    def set_in_hand(self, in_hand: bool) -> None:
        """Putting it down returns the map to the present."""
        if self._floating:
            self._floating.hide()
        if not in_hand:
            self.marks.clear()
        elif self.session.mode is Mode.PLAY:
            self.panel.show()

    @property
    def waiting(self) -> bool:
        return self.marks.drawing

    @property
    def holds_something(self) -> bool:
        return self.marks.chosen is not None

    def delete(self) -> None:
        self.panel.delete()

    def _under(self, pointer: Pointer) -> int | None:
        spots = self.marks.spots(self.marks.moment)
        key = min(spots, key=lambda at: math.dist(spots[at], pointer.point), default=None)
        reach = (badge_radius(pointer.scale) + 3) / pointer.scale
        return key if key and math.dist(spots[key], pointer.point) <= reach else None

    def grabs(self, pointer: Pointer) -> bool:
        marks = self.marks
        return not (marks.drawing or marks.days_ahead) and self._under(pointer) is not None

    def press(self, pointer: Pointer) -> None:
        self._carried = self._under(pointer) if self.grabs(pointer) else None
        self._pressed = pointer

    def _outer(self, pointer: Pointer) -> Hex | None:
        campaign = self.session.campaign
        place = on_outermost(campaign.maps, campaign.map_id, pointer.hex)
        land = campaign.worlds[outermost(campaign.maps, campaign.map_id)]
        return (
            place
            if campaign.world.grid.contains(pointer.hex) and land.grid.contains(place)
            else None
        )

    def release(self, pointer: Pointer) -> None:
        carried, self._carried, marks, place = self._carried, None, self.marks, self._outer(pointer)
        try:
            if carried:
                marks.choose(carried)
                start = self._pressed or pointer
                if place and pointer.hex != start.hex and has_moved(start, pointer):
                    self._order("move mover", put_down, place)
            elif marks.drawing and place:
                self._order("draw route", self._extended, place)
                marks.draw_route(afresh=False)
            elif marks.days_ahead or place is None:
                marks.choose(self._under(pointer))
            else:
                self._place(place)
        except Refusal as refusal:
            self.panel.complain(refusal)

    def _order(self, label: str, order: Callable[..., Mover], place: Hex) -> None:
        campaign = self.session.campaign
        if key := self.marks.chosen:
            mover = order(campaign, campaign.movers[key], present(campaign), place)
            campaign.extend(label, [campaign.movers.put(key, mover)])

    def _drawn(self, mover: Mover) -> tuple[Hex, ...]:
        """The route that the next click adds to."""
        course = Course(mover.leg_at(moment := present(self.session.campaign)))
        number = course.step_at(moment)
        rest = () if self.marks.afresh else course.leg.hexes[number:]
        return rest or (course.hex(number) or course.leg.hexes[-1],)

    def _extended(self, _: object, mover: Mover, moment: float, place: Hex) -> Mover:
        """A route that comes back to its start is a patrol."""
        campaign, drawn = self.session.campaign, self._drawn(mover)
        hexes = [*drawn, *run_between(campaign, mover, drawn[-1], place)[1:]]
        mover = with_route(campaign, mover, moment, hexes)
        if len(hexes) > 1 and place == hexes[0]:
            return with_ending(campaign, mover, moment, "patrol", mover.legs[-1].radius)
        return mover

    def _place(self, place: Hex) -> None:
        campaign = self.session.campaign
        key, mover = next_mover_id(campaign), new_mover(campaign, self.panel.kind.get(), place)
        campaign.extend("add mover", add_mover(campaign, mover))
        self.marks.choose(key)
        self.marks.draw_route(afresh=True)

    def cancel(self) -> None:
        self._carried = None
        self.marks.end_route()

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        campaign, mover = self.session.campaign, self.marks.mover
        if pointer and (carried := campaign.movers.get(self._carried or 0)):
            spot = overlay.layout.centre(*pointer.hex)
            self.marks.draw_badges(overlay, [(carried, spot)], 0.8)
        elif pointer and mover and self.marks.drawing and (place := self._outer(pointer)):
            ends = (
                centre_on(campaign.maps, campaign.map_id, at)
                for at in (self._drawn(mover)[-1], place)
            )
            overlay.trail(list(ends)[::-1], ROUTE, 2, dotted=True)
