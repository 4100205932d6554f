"""Which part of the map the GM sees: panning, zooming and fitting."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import starmap
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QPointF, QRect, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.ui.map.scheduler import FrameScheduler
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.steering import ZOOM_STEP, steered
from hexdesk.world.world import World

_RIM_PX = 12  # more than a brush's outline, or any rounding, adds to a shape
_LARGE_MAP = 500_000  # hexes


class CameraView(QWidget):
    """A widget with a camera on the session's map, which the wheel and a pinch move."""

    resized = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.camera = Camera(0, 0, 30, self.width(), self.height())
        self.renderer = MapRenderer(Scene(session.world))
        self._frames = FrameScheduler(self, self.renderer)
        self._fitting = True  # stay fitted through resizes, until the GM moves the camera
        self._covered = QRect()
        self._last_scale = self.camera.scale  # before the last zoom
        self._cameras: WeakKeyDictionary[World, Camera | None] = WeakKeyDictionary()

    def look(self, camera: Camera) -> None:
        """Move the camera, but never so far that the map is lost."""
        camera = self._allowed(camera)
        if camera.scale != self.camera.scale:
            self._last_scale = self.camera.scale
        self.camera, self._fitting = camera, False
        self._frames.request()

    def _allowed(self, camera: Camera) -> Camera:
        box = self.session.world.grid.box()
        x, y = min(max(camera.x, box.left), box.right), min(max(camera.y, box.top), box.bottom)
        # A step there and back must find its tiles again, whatever the rounding.
        back = math.isclose(camera.scale, self._last_scale)
        return replace(camera, x=x, y=y, scale=self._last_scale if back else camera.scale)

    def _next_zooms(self) -> list[Camera]:
        """A step either way. The direction of the last one comes first."""
        if self.camera.ratio == 1 and math.prod(self.session.world.grid.shape) > _LARGE_MAP:
            return []  # memory is scarcer than time there
        steps = sorted((ZOOM_STEP, 1 / ZOOM_STEP), reverse=self.camera.scale >= self._last_scale)
        return [self._allowed(self.camera.zoomed(step)) for step in steps]

    def _change_camera(self, left: World) -> None:
        """Each map is shown as the GM left it, and at first whole."""
        self._cameras[left] = None if self._fitting else self.camera
        if camera := self._cameras.get(self.session.world):
            self.look(camera.resized(self.width(), self.height(), self.devicePixelRatioF()))
        else:
            self.fit()

    def keep_clear(self, covered: QRect) -> None:
        """Something lies over this part of the view, in its bottom left corner."""
        if covered != self._covered:
            self._covered = covered
            if self._fitting:
                self.fit()

    def fit(self) -> None:
        box, covered = self.session.world.grid.box(), self._covered

        def leaving(left: int, below: int) -> Camera:
            whole = self.camera
            room = replace(whole, width=whole.width - left, height=whole.height - below)
            fitted = room.fitted(box, margin_px=14).panned(left / 2, -below / 2)
            return replace(fitted, width=whole.width, height=whole.height)

        camera = leaving(0, 0)
        left, bottom = camera.to_screen(box.left, box.bottom)
        if covered.isValid() and left < covered.right() and bottom > covered.top():
            ways = leaving(covered.right(), 0), leaving(0, self.height() - covered.top())
            camera = max(ways, key=lambda way: way.scale)
        self.look(camera)
        self._fitting = True

    def zoom(self, factor: float) -> None:
        self.look(self.camera.zoomed(factor))

    def position_of(self, place: Hex, sextant: int | None = None) -> QPointF:
        return QPointF(*self.camera.to_screen(*self.session.world.grid.spot(place, sextant)))

    def bring_into_view(self, place: Hex) -> None:
        margin = round(min(self.camera.scale, self.height() / 4))
        inner = self.rect().adjusted(margin, margin, -margin, -margin)
        at = self.position_of(place).toPoint()
        if not self._fitting and (self._covered.contains(at) or not inner.contains(at)):
            self.look(self.camera.centred(*self.session.world.grid.centre(*place)))

    def go_to(self, place: Hex) -> None:
        """Select a hex and show it close enough to read."""
        self.session.select(place)
        if self.camera.scale < 14 and not self.session.on_plan:
            self.look(
                replace(self.camera, scale=36).centred(*self.session.world.grid.centre(*place))
            )
        self.bring_into_view(place)

    def _rect_around(self, hexes: Iterable[Hex], margin: float) -> QRect:
        x, y = zip(*starmap(self.session.world.grid.centre, hexes), strict=True)
        return self._rect_of(Box(min(x), min(y), max(x), max(y)), margin)

    def _rect_of(self, box: Box, margin: float) -> QRect:
        """Those within a margin of a box, both in map units."""
        left, top = self.camera.to_screen(box.left - margin, box.top - margin)
        right, bottom = self.camera.to_screen(box.right + margin, box.bottom + margin)
        width, height = round(right - left) + 2 * _RIM_PX, round(bottom - top) + 2 * _RIM_PX
        return QRect(round(left) - _RIM_PX, round(top) - _RIM_PX, width, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera = self.camera.resized(self.width(), self.height(), self.devicePixelRatioF())
        if self._fitting:
            self.fit()
        self.resized.emit()

    def event(self, event: QEvent) -> bool:
        if camera := steered(self.camera, event):
            self.look(camera)
            return True
        return super().event(event)
