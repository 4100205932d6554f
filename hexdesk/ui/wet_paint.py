"""Dabs that show as flat colour for the moment that the renderer needs to catch up with them."""

import time
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject

from hexdesk.grid.hexes import Hex, from_arrays
from hexdesk.render.overlays import Overlay
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic

_MOST_HEXES = 600  # more would take longer to draw flat than in a draft
_OPACITY = 0.85
_SOONEST_MS, _LATEST_MS = 2, 80  # the first lets the wet frame reach the screen


class WetPaint(QObject):
    def __init__(self, parent: QObject, dry: Callable[[], None]) -> None:
        """`dry` is to `take` the changes and show them properly."""
        super().__init__(parent)
        self.hexes: list[Hex] = []
        self._changes: list[Change] = []
        self._colour = ""
        self._drying = deferred(self, _SOONEST_MS, dry)
        self._taken_at: float | None = None
        self._due_at = 0.0

    def add(self, changes: Sequence[Change], colour: str) -> bool:
        """False if these changes cannot be shown as a colour."""
        places = [at.hexes for at in changes if at.topic is Topic.GROUND and at.hexes]
        count = len(self.hexes) + sum(len(q) for q, _ in places)
        if not places or len(places) < len(changes) or count > _MOST_HEXES:
            return False
        self._changes += changes
        self._colour = colour
        for hexes in places:
            self.hexes += from_arrays(*hexes)
        if not self._drying.isActive():
            wait = (self._due_at - time.perf_counter()) * 1000
            self._drying.start(round(min(max(wait, _SOONEST_MS), _LATEST_MS)))
        return True

    def take(self) -> list[Change]:
        changes, self._changes, self.hexes = self._changes, [], []
        self._drying.stop()
        if changes:
            self._taken_at = time.perf_counter()
        return changes

    def draw(self, overlay: Overlay) -> None:
        """Call once the ground of a frame is drawn."""
        if self._taken_at is not None:
            # However wide the brush, drying then gets no more than half of a stroke's time.
            now = time.perf_counter()
            self._due_at, self._taken_at = now + (now - self._taken_at), None
        if self.hexes:
            overlay.fill(self.hexes, self._colour, _OPACITY)
