"""On a plan: pick a pin, place one, and drag it or the party's marker."""

import math
from collections.abc import Callable, Iterable

from hexdesk.base.errors import Refusal
from hexdesk.render.annotations.sites import pin_radius
from hexdesk.render.markers.badges import party_covers_site, party_radius, pin_head
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import PARTY
from hexdesk.rules.journal import Step
from hexdesk.rules.words import sentence
from hexdesk.ui.session import Mode, Session
from hexdesk.ui.tools.select import SelectTool
from hexdesk.ui.tools.tool import Pointer, Tool, has_moved
from hexdesk.world.changes import Edit
from hexdesk.world.plans import new_pin, on_picture, placed, point_of
from hexdesk.world.world import World


def pin_under(plan: World, pointer: Pointer) -> int | None:
    pins, reach = plan.sites.items(), (pin_radius(pointer.scale) + 2) / pointer.scale
    apart = ((math.dist(point_of(plan.grid, pin), pointer.point), key) for key, pin in pins)
    distance, key = min(apart, default=(math.inf, 0))
    return key if distance <= reach else None


class PlanTool(Tool):
    """It stands in for a tool of hexes, whose key it has. `tell` gets what a limit refuses."""

    follows_closely = True

    def __init__(self, session: Session, tell: Callable[[str], None]) -> None:
        Tool.__init__(self, session)
        self._tell = tell

    def extend(self, label: str, edits: Iterable[Edit]) -> None:
        try:
            self.session.campaign.extend(label, edits)
        except Refusal as refusal:
            self._tell(sentence(str(refusal)))

    def preview(self, overlay: Overlay, pointer: Pointer) -> None: ...


class PickTool(PlanTool, SelectTool):
    hint = "Click a pin to read it. In play, drag the party's marker."
    shows_sextants = False

    def __init__(
        self, session: Session, tell: Callable[[str], None], play: Callable[[Step], None]
    ) -> None:
        super().__init__(session, tell)
        self._play = play
        self._pressed: Pointer | None = None
        self._carries_marker = False

    def _on_marker(self, pointer: Pointer) -> bool:
        world, journey = self.session.world, self.session.campaign.journey_here
        if journey is None or self.session.mode is not Mode.PLAY:
            return False
        apart = (
            complex(*pointer.point) - complex(*world.grid.centre(*journey.hex))
        ) * pointer.scale
        head = party_covers_site(world, journey.hex) * pin_head(pointer.scale)
        return abs(apart - head) <= party_radius(pointer.scale) + 2

    def grabs(self, pointer: Pointer) -> bool:
        return self._on_marker(pointer)

    def press(self, pointer: Pointer) -> None:
        self._pressed, self._carries_marker = pointer, self._on_marker(pointer)

    def release(self, pointer: Pointer) -> None:
        pressed, carried = self._pressed, self._carries_marker
        self.cancel()
        if pressed and carried:
            if has_moved(pressed, pointer) and on_picture(self.session.world, pointer.point):
                self._play(Step(verb="put", hex=pointer.hex))
        elif (pin := pin_under(self.session.world, pointer)) is not None:
            self.session.select_site(pin)
        else:
            self.click(pointer)

    def click(self, pointer: Pointer) -> None:
        """Away from the pins. In play a spot is selected, to put the party there."""
        playing = self.session.mode is Mode.PLAY and on_picture(self.session.world, pointer.point)
        self.session.select(pointer.hex if playing else None)

    def cancel(self) -> None:
        self._pressed, self._carries_marker = None, False

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if pointer and self._carries_marker:
            overlay.ring(pointer.hex, PARTY, party_radius(pointer.scale), 3)


class PinTool(PickTool):
    title, icon = "Pin", "map-pin"
    hint = "Click to add a numbered pin; then type its name. Drag one to move it."

    @property
    def holds_something(self) -> bool:
        return self.session.site is not None

    def delete(self) -> None:
        if self.holds_something and (pin := self.session.site_id):
            self.session.campaign.edit("delete pin", [self.session.world.sites.remove(pin)])

    def grabs(self, pointer: Pointer) -> bool:
        return pin_under(self.session.world, pointer) is not None

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self._carried = pin_under(self.session.world, pointer)

    def drag(self, pointer: Pointer) -> None:
        world, pin = self.session.world, self._carried
        moved = self._pressed and has_moved(self._pressed, pointer)
        if pin and moved and on_picture(world, pointer.point):
            there = placed(world.grid, world.sites[pin], pointer.point)
            self.extend("move pin", [world.sites.put(pin, there)])

    def release(self, pointer: Pointer) -> None:
        self.cancel()
        if self._carried:
            self.session.select_site(self._carried)
        elif on_picture(self.session.world, pointer.point):
            try:
                self.session.add_site(new_pin(self.session.world, pointer.point))
            except Refusal as refusal:
                self._tell(sentence(str(refusal)))
        else:
            self.session.select(None)
