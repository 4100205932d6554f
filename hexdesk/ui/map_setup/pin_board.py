"""A picture to click two pins into, with the grid that they give drawn over it."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexdesk.grid.grid import Box, Grid
from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import Point
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import as_path
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import PARTY
from hexdesk.ui import theme
from hexdesk.ui.widgets.steering import Grab, steered

_MOST_HEXES_DRAWN = 6000


class PinBoard(QWidget):
    """Its camera's units are the pixels of a picture of `extent`."""

    pinned = Signal()

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self.image = image
        self.extent = QRectF(image.rect())
        self.pins: list[Point] = []
        self.fit: tuple[Grid, Box] | None = None
        self.camera = Camera(0, 0, 1, 1, 1)
        self._grab: Grab | None = None
        self.setMinimumSize(560, 400)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName("The picture")

    def resizeEvent(self, event: QResizeEvent) -> None:
        whole = Box(0, 0, self.extent.width(), self.extent.height())
        self.camera = self.camera.resized(self.width(), self.height(), 1).fitted(whole, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().desk))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.camera.transform().mapRect(self.extent), self.image)
            overlay = Overlay(painter, self.camera, Grid(columns=1, rows=1))
            if self.fit:
                self._draw_grid(painter, *self.fit)
            for number, pin in enumerate(self.pins, 1):
                overlay.tag(overlay.point(pin), str(number), PARTY)

    def _draw_grid(self, painter: QPainter, grid: Grid, box: Box) -> None:
        cells = np.arange(grid.columns * grid.rows)
        x, y = grid.centre(*grid.hexes(cells))
        corners = np.array([complex(*corner) for corner in grid.corners(ORIGIN)] * 2)[:7]
        shown = self.camera.transform().mapRect(self.extent)
        across, down = (
            shown.width() / (box.right - box.left),
            shown.height() / (box.bottom - box.top),
        )
        x, y = shown.left() + (x - box.left) * across, shown.top() + (y - box.top) * down
        inside = (
            (x > -across) & (x < self.width() + across) & (y > -down) & (y < self.height() + down)
        )
        if inside.sum() <= _MOST_HEXES_DRAWN:
            shape = corners.real * across + 1j * corners.imag * down
            painter.setPen(translucent(PARTY, 0.6))
            painter.drawPath(as_path((x + 1j * y)[inside, None] + shape))

    def _look(self, camera: Camera) -> None:
        self.camera = camera
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grab = Grab(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab and (camera := self._grab.drag(self.camera, event.position())):
            self._look(camera)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grab, self._grab = self._grab, None
        if grab and not grab.panning:
            pin = self.camera.to_map(event.position().x(), event.position().y())
            if len(self.pins) < 2:
                self.pins.append(pin)
            else:  # a further click corrects the nearer pin
                self.pins[math.dist(pin, self.pins[1]) < math.dist(pin, self.pins[0])] = pin
            self.pinned.emit()

    def event(self, event: QEvent) -> bool:
        if camera := steered(self.camera, event):
            self._look(camera)
            return True
        return super().event(event)
