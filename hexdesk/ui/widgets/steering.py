"""Moving a camera by drag, wheel, touchpad and pinch."""

from dataclasses import dataclass, field
from enum import StrEnum

from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from hexdesk.render.geometry.camera import Camera
from hexdesk.ui.system.mac import on_mac

ZOOM_STEP = 1.25
_SETTING = "input/scrolling"
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_NOTCH = 120  # of a wheel, in Qt's unit of angle
_FINEST_TURN = _NOTCH // 8  # that a smooth wheel commonly reports
_PIXELS_PER_ANGLE = 0.5
_PAUSE_MS = 250  # that ends a run of scrolling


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


class Scrolling(StrEnum):
    BY_DEVICE = "by_device"  # a wheel zooms, and a touchpad pans
    ZOOMS = "zooms"
    PANS = "pans"


@dataclass
class _Run:
    """Scroll events with no pause between them, which therefore come from one device."""

    last_ms: int = 0
    touchpad: bool = False
    zoom: float = 1  # so far, and the angle that gave it
    angle: QPoint = field(default_factory=QPoint)


class Wheel:
    """Decides whether scrolling zooms or pans.

    macOS marks a touchpad's events with a phase, and X11 names their device. Windows does
    neither, but a wheel turns in even steps where fingers move by any amount.
    """

    def __init__(self) -> None:
        self.scrolling = Scrolling.BY_DEVICE
        self._run = _Run()

    def restore(self, settings: QSettings) -> None:
        stored = settings.value(_SETTING)
        self.scrolling = next((at for at in Scrolling if at == stored), Scrolling.BY_DEVICE)

    def choose(self, scrolling: Scrolling, settings: QSettings) -> None:
        self.scrolling = scrolling
        settings.setValue(_SETTING, scrolling.value)

    def steer(self, camera: Camera, event: QWheelEvent) -> Camera:
        angle, by_device = event.angleDelta(), self.scrolling is Scrolling.BY_DEVICE
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:  # also a pinch, on Windows
            return _zoomed(camera, event)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not angle.x():
            return _panned(camera, angle.transposed())  # macOS turns it sideways by itself
        if self.scrolling is Scrolling.PANS or (by_device and _said_to_be_touchpad(event)):
            if event.phase() == Qt.ScrollPhase.NoScrollPhase:  # then its pixels are a guess
                return _panned(camera, angle)
            return camera.panned(event.pixelDelta().x(), event.pixelDelta().y())
        if by_device and not on_mac():
            return self._guess(camera, event)
        return _turned(camera, event)

    def _guess(self, camera: Camera, event: QWheelEvent) -> Camera:
        angle = event.angleDelta()
        if not 0 <= event.timestamp() - self._run.last_ms < _PAUSE_MS:
            self._run = _Run()
        run = self._run
        run.last_ms = event.timestamp()
        if not run.touchpad and (angle.x() % _FINEST_TURN or angle.y() % _FINEST_TURN):
            # The run's first steps were even by chance, and are taken back.
            run.touchpad, angle = True, angle + run.angle
            camera = camera.zoomed(1 / run.zoom, _spot(event))
        if run.touchpad:
            return _panned(camera, angle)
        turned = _turned(camera, event)
        run.zoom *= turned.scale / camera.scale
        run.angle += QPoint(0, angle.y())
        return turned


def _said_to_be_touchpad(event: QWheelEvent) -> bool:
    # On macOS, Qt may give a mouse and a touchpad one device, and calls it a touchpad for good.
    named = event.deviceType() == QInputDevice.DeviceType.TouchPad and not on_mac()
    return named or event.phase() != Qt.ScrollPhase.NoScrollPhase


def _zoomed(camera: Camera, event: QWheelEvent) -> Camera:
    return camera.zoomed(ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), _spot(event))


def _panned(camera: Camera, angle: QPoint) -> Camera:
    return camera.panned(angle.x() * _PIXELS_PER_ANGLE, angle.y() * _PIXELS_PER_ANGLE)


def _turned(camera: Camera, event: QWheelEvent) -> Camera:
    """As a mouse wheel has it: turning zooms, and tilting pans."""
    angle = event.angleDelta()
    return _panned(camera, angle) if abs(angle.x()) > abs(angle.y()) else _zoomed(camera, event)


wheel = Wheel()  # one for all maps, as there is one pointer


def steered(camera: Camera, event: QEvent) -> Camera | None:
    """None unless the event is a turn of the wheel, a scroll or a pinch."""
    # Fingers that rest on a Mac's touchpad send events that move nothing.
    if isinstance(event, QWheelEvent) and not event.angleDelta().isNull():
        return wheel.steer(camera, event)
    if isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
        return camera.zoomed(1 + event.value(), _spot(event))
    return None


def _spot(event: QWheelEvent | QNativeGestureEvent) -> tuple[float, float]:
    return event.position().x(), event.position().y()
