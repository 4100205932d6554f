"""Moving a camera by drag, wheel, trackpad and pinch."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from hexdesk.render.geometry.camera import Camera

ZOOM_STEP = 1.25
_PINCH = Qt.NativeGestureType.ZoomNativeGesture


class Grab:
    """A held button: a click until it has moved far enough, and from then on a pan."""

    def __init__(self, at: QPointF) -> None:
        self._at = at
        self.panning = False

    def drag(self, camera: Camera, to: QPointF) -> Camera | None:
        moved = to - self._at
        if not self.panning and moved.manhattanLength() < QApplication.startDragDistance():
            return None
        self._at, self.panning = to, True
        return camera.panned(moved.x(), moved.y())


def steered(camera: Camera, event: QEvent) -> Camera | None:
    """None unless the event is a turn of the wheel, a scroll or a pinch."""
    if isinstance(event, QWheelEvent):
        angle = event.angleDelta()
        trackpad = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
            or abs(angle.x()) > abs(angle.y())
        )
        # Windows reports a pinch as Ctrl with the wheel.
        if trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            pixels = angle * 0.5 if event.pixelDelta().isNull() else event.pixelDelta()
            return camera.panned(pixels.x(), pixels.y())
        factor = ZOOM_STEP ** (angle.y() / 120)
    elif isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
        factor = 1 + event.value()
    else:
        return None
    return camera.zoomed(factor, (event.position().x(), event.position().y()))
