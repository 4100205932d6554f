"""The whole map in small, over a corner of the GM's view."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import HALO, INK, PARTY
from hexdesk.ui import theme
from hexdesk.ui.map.view import MapView
from hexdesk.ui.session import touches
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic

_LARGEST = QSize(184, 138)
_SMALLEST = QSize(40, 40)  # a map one hex wide must still be possible to hit
_MOST_OF_VIEW = 0.35
_MARGIN_PX = 10
_PAUSE_MS = 300
_FRAME_BUDGET_MS = 6
_DRAWN = (Topic.GROUND, Topic.TERRAINS, Topic.PATHS, Topic.GROUPS, Topic.SETTINGS)
_LEFT_OUT = frozenset({"names", "sites", "stamps", "grid"})


class Minimap(QWidget):
    """Shows where a view is on the map, and moves it. It hides while all the map is in view."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.view, self.session = view, view.session
        self.image = QImage()
        self.current = False  # whether the picture shows the map as it now is
        self._enabled = True
        self._renderer: MapRenderer | None = None  # kept only until its picture is complete
        self._followed: Camera | None = None
        self._dragged = False
        self._redraw = deferred(self, _PAUSE_MS, self._draw_picture)
        # The view reports its camera while it paints, when no widget may be shown or moved.
        self._follow = deferred(self, 0, self._arrange)

        self.setAccessibleName("Minimap")
        self.setToolTip(tip("Click or drag to move the view"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        view.overlays.append(self._notice_camera)
        self.session.map_shown.connect(self.rebuild_scene)
        self.session.settled.connect(self._follow_changes)

    def set_enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        self._follow.start()

    def rebuild_scene(self) -> None:
        """Follow a change of campaign, grid or theme, which the old picture does not fit."""
        self.image = QImage()
        self._invalidate(0)
        self._follow.start()

    @property
    def camera(self) -> Camera:
        whole = Camera(0, 0, 1, self.width(), self.height(), self.devicePixelRatioF())
        return whole.fitted(self.session.world.grid.box(), margin_px=4)

    def _follow_changes(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.GRID):
            self.rebuild_scene()
        elif touches(changes, *_DRAWN):
            self._invalidate(_PAUSE_MS)
        if touches(changes, Topic.JOURNEY):
            self.update()

    def _invalidate(self, pause_ms: int) -> None:
        self.current, self._renderer = False, None
        if self.isVisible():
            self._redraw.start(pause_ms)

    def _notice_camera(self, overlay: Overlay) -> None:
        if overlay.camera != self._followed:
            self._followed = overlay.camera
            self._follow.start()

    def _arrange(self) -> None:
        whole, seen = self.session.world.grid.box(), self.view.camera.box
        area = QRectF(QPointF(*whole[:2]), QPointF(*whole[2:]))
        all_in_view = QRectF(QPointF(*seen[:2]), QPointF(*seen[2:])).contains(area)
        room = _LARGEST.boundedTo(self.view.size() * _MOST_OF_VIEW).toSizeF()
        size = area.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        if (size := size.expandedTo(_SMALLEST)) != self.size():
            self.resize(size)
            self._invalidate(0)
        self.move(self.view.width() - size.width() - _MARGIN_PX, _MARGIN_PX)
        # Hidden in the middle of a drag, it would lose the pointer.
        self.setVisible(self._enabled and (not all_in_view or self._dragged))
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.current:
            self._redraw.start(0)

    def _draw_picture(self) -> None:
        if self.current or not self.isVisible():
            return
        if self.session.dragging:
            self._invalidate(_PAUSE_MS)
            return
        camera = self.camera
        self._renderer = self._renderer or MapRenderer(
            Scene(self.session.world, numbers=False, desk=theme.current().desk, hidden=_LEFT_OUT)
        )
        image = QImage(self.size() * camera.ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(camera.ratio)
        with QPainter(image) as painter:
            complete = self._renderer.paint(painter, camera, _FRAME_BUDGET_MS)
        if complete or self.image.isNull():
            self.image = image
            self.update()
        if complete:
            self.current, self._renderer = True, None
        else:
            self._redraw.start(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        camera, seen, bounds = self.camera, self.view.camera.box, QRectF(self.rect())
        frame = QRectF(QPointF(*camera.to_screen(*seen[:2])), QPointF(*camera.to_screen(*seen[2:])))
        frame = frame.intersected(bounds.adjusted(3, 3, -3, -3))
        with QPainter(self) as painter:
            painter.fillRect(bounds, QColor(theme.current().desk))
            painter.drawImage(bounds, self.image)
            outside = QPainterPath()
            outside.addRect(bounds)
            outside.addRect(frame)
            painter.fillPath(outside, translucent(INK, 0.22))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, width in ((translucent(INK, 0.7), 3), (QColor(HALO), 1.5)):
                painter.setPen(QPen(ink, width))
                painter.drawRect(frame)
            for ink, width in ((QColor(HALO), 5), (translucent(INK, 0.8), 2)):
                painter.setPen(QPen(ink, width))
                painter.drawRect(bounds)
            if journey := self.session.campaign.journey_here:
                at = camera.to_screen(*self.session.world.grid.centre(*journey.hex))
                painter.setPen(QPen(QColor(HALO), 1.5))
                painter.setBrush(QColor(PARTY))
                painter.drawEllipse(QPointF(*at), 4, 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged = event.button() == Qt.MouseButton.LeftButton
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged = False
        self._follow.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            at = self.camera.to_map(event.position().x(), event.position().y())
            self.view.look(self.view.camera.centred(*at))
