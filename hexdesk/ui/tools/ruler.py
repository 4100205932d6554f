"""Measure in hexes, miles and days."""

from itertools import pairwise

from hexdesk.grid.hexes import Hex, line
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import INK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.measure import measure
from hexdesk.ui.tools.tool import Pointer, Tool


class RulerTool(Tool):
    title, icon, key = "Ruler", "ruler", "/"
    hint = "Drag, or click two hexes, to measure a distance. Shift-click adds a leg; Esc clears."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stops: list[Hex] = []
        self._open = False  # one hex has been clicked, and the other end follows the pointer

    @property
    def waiting(self) -> bool:
        return bool(self._stops)

    def run(self, pointer: Pointer | None = None) -> list[Hex]:
        stops = [self._stops[0], pointer.hex] if self._open and pointer else self._stops
        return stops[:1] + [place for leg in pairwise(stops) for place in line(*leg)[1:]]

    def press(self, pointer: Pointer) -> None:
        continues = self._stops and (self._open or pointer.shift)
        self._stops = [*(self._stops if continues else [pointer.hex]), pointer.hex]
        self._open = False

    def drag(self, pointer: Pointer) -> None:
        self._stops[-1] = pointer.hex

    def release(self, pointer: Pointer) -> None:
        self._open = len(set(self._stops)) == 1

    def cancel(self) -> None:
        self._stops, self._open = [], False

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        run, centre = self.run(pointer), overlay.layout.centre
        overlay.trail(run, INK, 2)
        for place in (*self._stops, *run[-1:]):
            overlay.dot(centre(*place), INK)
        if len(run) > 1:
            overlay.callout(centre(*run[-1]), str(measure(self.session.campaign, run)))
