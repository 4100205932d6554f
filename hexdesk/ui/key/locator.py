"""A small map of the land around a page."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Hex
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import HALO
from hexdesk.ui import theme
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.world import World

_HEIGHT_PX, _BUDGET_MS = 150, 8
_HEX_PX, _PLAN_PX = 25, 8  # to a unit of the map


class Locator(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self._shown: tuple[World, Hex] | None = None
        self._renderer: MapRenderer | None = None  # kept only until its picture is complete
        self._soon = deferred(self, 30, self._draw)
        self.setFixedHeight(_HEIGHT_PX)
        self.setAccessibleName("Where it lies")
        self.setToolTip(tip("Show it on the map"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def point_at(self, world: World, place: Hex, *, afresh: bool) -> None:
        if afresh or self._shown != (world, place):
            self._shown, self._renderer = (world, place), None
            self._soon.start()

    def _draw(self) -> None:
        if not (self._shown and self.isVisible()):
            return
        world, place = self._shown
        ratio = self.devicePixelRatioF()
        scale = _PLAN_PX if world.settings.plan else _HEX_PX
        marked = [] if world.settings.plan else [place]  # a plan shows no hexes
        camera = Camera(*world.grid.centre(*place), scale, self.width(), self.height(), ratio)
        self._renderer = self._renderer or MapRenderer(
            Scene(world, numbers=False, desk=theme.current().desk, hidden=frozenset({"names"}))
        )
        self.image = QImage(self.size() * ratio, QImage.Format.Format_RGB32)
        self.image.setDevicePixelRatio(ratio)
        with QPainter(self.image) as painter:
            complete = self._renderer.paint(painter, camera, _BUDGET_MS)
            overlay = Overlay(painter, camera, world.grid)
            overlay.outline(marked, HALO, 4)
            overlay.outline(marked, theme.LIGHT.accent, 2)
        if complete:
            self._renderer = None
        else:
            self._soon.start()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rounded = QPainterPath()
        rounded.addRoundedRect(QRectF(self.rect()), 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(rounded)
            painter.drawImage(QRectF(self.rect()), self.image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
