"""When the GM's map gets its detail: between frames, in slices that input can interrupt."""

import math
import time

from PySide6.QtCore import QObject, QRect
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.base.memory import give_back
from hexdesk.render.renderer import MapRenderer
from hexdesk.ui.widgets.timers import deferred

_SLICE_MS = 3
_AHEAD_MS = 1  # a shorter slice for looking ahead, since a pan is likely to be under way
_TO_THE_SCREEN_MS = 1  # left to the window system after a frame
_BRUSH_RESTS_MS = 20
_AT_REST_MS = 50
_AFTER_STEP_SECONDS = 1.5  # left to the projector, and to the next step
_PROGRESS_SECONDS = 0.15  # between frames of unfinished detail, each of which delays the rest


class FrameScheduler(QObject):
    """Asks a view for frames, and refines its renderer in the idle time between them."""

    def __init__(self, view: QWidget, renderer: MapRenderer) -> None:
        super().__init__(view)
        self._view, self._renderer = view, renderer
        self.complete = False  # whether the last frame had all its detail
        self._starved = False
        self._painted_at = 0.0
        self._slice = deferred(self, 0, self._work)
        self._at_rest = deferred(self, _AT_REST_MS, self._rest)
        self._zoom_ahead = deferred(self, 0, self._prepare_zooms)
        self._stepped_at = -math.inf

    @property
    def budget_ms(self) -> float:
        """A frame works on detail only if input has left no time for it since the last one."""
        return _SLICE_MS if self._starved else 0

    def request(self) -> None:
        """Ask for a frame, which no work on detail may delay."""
        self._slice.stop()
        self._interrupt_rest()
        self._view.update()

    def request_part(self, part: QRect) -> None:
        """Ask for a frame of one part. A whole frame follows when the brush rests."""
        self.complete = False
        self._slice.start(_BRUSH_RESTS_MS)
        self._interrupt_rest()
        self._view.update(part)

    def painted(self, *, complete: bool, in_gesture: bool) -> None:
        self.complete, self._starved = complete, not complete
        self._painted_at = time.perf_counter()
        self._interrupt_rest()
        self._slice.start(_BRUSH_RESTS_MS if in_gesture else _TO_THE_SCREEN_MS)

    def note_step(self) -> None:
        self._stepped_at = time.perf_counter()

    def _interrupt_rest(self) -> None:
        self._at_rest.stop()
        self._zoom_ahead.stop()

    def _work(self) -> None:
        self._starved = False
        overdue = time.perf_counter() - self._painted_at > _PROGRESS_SECONDS
        if self.complete and self._renderer.look_ahead(_AHEAD_MS):
            self._at_rest.start()
        elif not self.complete and (overdue or self._renderer.refine(_SLICE_MS)):
            self._view.update()
        else:
            self._slice.start(0)

    def _rest(self) -> None:
        self._renderer.drop_spare_tiles()
        wait = self._stepped_at + _AFTER_STEP_SECONDS - time.perf_counter()
        if not QApplication.mouseButtons().value:  # or a drag has only paused
            self._zoom_ahead.start(round(max(wait, 0) * 1000))

    def _prepare_zooms(self) -> None:
        if self._view.isVisible() and not self._renderer.prepare_expected(_AHEAD_MS):
            self._zoom_ahead.start(0)
        else:
            give_back()
