"""Dragging the party's marker: it travels there, or with a modifier is put there at no cost."""

import math
from functools import partial

from PySide6.QtCore import QTimer

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex
from hexdesk.render.markers.badges import draw_party, party_radius
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import WATER_INK
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Step
from hexdesk.rules.routes import plot
from hexdesk.rules.words import sentence
from hexdesk.ui.forms.long_work import progress
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.tool import Pointer, Tool, has_moved

_PLOT_WHILE_DRAGGING_WITHIN = 20  # hexes


class PartyDrag(Tool):
    """A handle of the Select tool. A lost party sets off the way that its marker is dragged."""

    def __init__(self, driver: Driver) -> None:
        super().__init__(driver.session)
        self.driver = driver
        self._pressed: Pointer | None = None
        self._over: Hex | None = None
        self._route: list[Hex] = []  # from the marker
        self._words = ""

    def grabs(self, pointer: Pointer) -> bool:
        journey = self.session.campaign.journey_here
        if journey is None or self.session.mode is not Mode.PLAY:
            return False
        away = math.dist(pointer.point, self.session.world.grid.centre(*journey.hex))
        return away * pointer.scale <= party_radius(pointer.scale) + 2

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer

    def _is_click(self, pointer: Pointer) -> bool:
        return not (self._pressed and has_moved(self._pressed, pointer))

    def drag(self, pointer: Pointer) -> None:
        now = self.session.campaign.now
        if self._is_click(pointer):
            self._over = None
        elif now and pointer.hex != self._over:
            self._carry_over(now, pointer.hex)

    def _carry_over(self, now: AnySituation, place: Hex) -> None:
        self._over, self._route, self._words = place, [], "Travel here"
        if 0 < now.journey.hex.distance(place) <= _PLOT_WHILE_DRAGGING_WITHIN:
            try:
                route = self._plot(now, place)
            except Refusal as refusal:
                self._words = sentence(str(refusal))
            else:
                self._route = [at.minus(now.journey.error) for at in route]
                self._words = "\n".join(now.game.route_summary(now, route, self.driver.pace)[:1])

    def _plot(self, now: AnySituation, goal: Hex) -> list[Hex]:
        route = [now.journey.believed, goal.plus(now.journey.error)]
        return (
            route if now.journey.hex.distance(goal) == 1 else plot(now, route[1], self.driver.pace)
        )

    def release(self, pointer: Pointer) -> None:
        self.cancel()
        journey = self.session.campaign.journey_here
        if journey and pointer.hex == journey.hex:
            self.session.select(pointer.hex, pointer.sextant)
        elif journey and self._is_click(pointer):
            self.session.select(journey.hex)
        elif journey and self.session.world.grid.contains(pointer.hex):
            # Once the gesture has ended, which the driver would take for an edit, and stop.
            QTimer.singleShot(0, self.driver, partial(self._drop, pointer))

    def _drop(self, pointer: Pointer) -> None:
        if (now := self.session.campaign.now) is None:
            return
        if pointer.shift or pointer.alt:
            self.driver.run(Step(verb="put", hex=pointer.hex))
        elif direction := now.journey.hex.direction_to(pointer.hex):
            self.driver.move(direction)
        else:
            try:
                with progress(None, "Plotting the route…"):
                    route = self._plot(now, pointer.hex)
            except Refusal as refusal:
                self.driver.refuse(str(refusal))
            except Cancelled:
                pass
            else:
                self.driver.travel(route)

    def cancel(self) -> None:
        self._over = None

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        journey, world = self.session.campaign.journey_here, self.session.world
        if not (pointer and journey and self._over) or self._over == journey.hex:
            return
        words = "Put them here, at no cost"
        if not (pointer.shift or pointer.alt):
            overlay.trail(self._route, WATER_INK, 3)
            words = f"{self._words}\nWith Shift, they are put here at no cost."
        overlay.painter.setOpacity(0.75)
        draw_party(
            overlay.painter, overlay.camera, world.grid, self._over, style=world.settings.style
        )
        overlay.painter.setOpacity(1)
        overlay.callout(pointer.point, words)
