"""Scroll events as each of Qt's platforms builds them."""

from itertools import count

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QWheelEvent

from hexdesk.render.geometry.camera import Camera
from hexdesk.ui.widgets import steering
from hexdesk.ui.widgets.steering import Scrolling, Wheel, steered

START, AT = Camera(0, 0, 30, 800, 600), (100, 50)
Phase, Held = Qt.ScrollPhase, Qt.KeyboardModifier


@pytest.fixture
def scroll(qapp, monkeypatch):
    """Where a run of events, each an angle, takes the camera. A pause follows each run."""
    monkeypatch.setattr(steering, "wheel", Wheel())
    clock = count(1000, 8)

    def run(*angles, per_pixel=0, phase=Phase.NoScrollPhase, pad=False, held=Held.NoModifier):
        kind = QInputDevice.DeviceType.TouchPad if pad else QInputDevice.DeviceType.Mouse
        generic, scrolls = QPointingDevice.PointerType.Generic, QInputDevice.Capability.Scroll
        device, camera = QPointingDevice("", 1, kind, generic, scrolls, 1, 3), START
        for angle in (QPoint(*at) if isinstance(at, tuple) else QPoint(0, at) for at in angles):
            pixels = angle * (1 / per_pixel) if per_pixel else QPoint()
            where = QPointF(*AT), QPointF(*AT), pixels, angle, Qt.MouseButton.NoButton, held
            event = QWheelEvent(*where, phase, False, device=device)
            event.setTimestamp(next(clock))
            camera = steered(camera, event) or camera
        for _ in range(100):
            next(clock)
        return pytest.approx((camera.x, camera.y, camera.scale))

    return run


def zoomed(notches):
    camera = START.zoomed(1.25**notches, AT)
    return camera.x, camera.y, camera.scale


def panned(x, y):
    camera = START.panned(x, y)
    return camera.x, camera.y, camera.scale


def test_windows_gives_only_angles(scroll, platform):
    platform("windows")
    assert scroll(120, 120, -120) == zoomed(1)
    assert scroll(30, 15, 15, 60) == zoomed(1)  # a smooth wheel
    assert scroll(-3, -17, -120, -60) == panned(0, -100)  # fingers
    assert scroll(120) == zoomed(1)
    assert scroll(120, 30, 50, (40, 0)) == panned(20, 100)  # fingers that start like a wheel
    assert scroll((120, 0)) == panned(60, 0)  # a tilt
    assert scroll(7, 113, held=Held.ControlModifier) == zoomed(1)  # a pinch
    assert scroll(120, held=Held.ShiftModifier) == panned(60, 0)


def test_macos_marks_fingers_with_a_phase_and_may_call_a_mouse_a_touchpad(scroll, platform):
    platform("cocoa")
    for phase in (Phase.ScrollUpdate, Phase.ScrollMomentum):
        assert scroll(120, (20, 0), per_pixel=2, phase=phase, pad=True) == panned(10, 60)
    for pad in (False, True):
        assert scroll(120, per_pixel=60, pad=pad) == zoomed(1)
    assert scroll(14, 106, per_pixel=2, pad=True) == zoomed(1)  # a smooth wheel
    assert scroll((120, 0), per_pixel=60, held=Held.ShiftModifier) == panned(60, 0)


def test_x11_names_the_device(scroll, platform):
    platform("xcb")
    assert (scroll(120), scroll(120, pad=True)) == (zoomed(1), panned(0, 60))


@pytest.mark.parametrize("system", ["windows", "cocoa"])
def test_the_setting_overrules_the_device(scroll, platform, system):
    platform(system)
    steering.wheel.scrolling = Scrolling.ZOOMS
    assert scroll(7, 113) == zoomed(1)
    assert scroll(120, per_pixel=2, phase=Phase.ScrollUpdate) == zoomed(1)
    steering.wheel.scrolling = Scrolling.PANS
    assert scroll(120, per_pixel=60) == panned(0, 60)
    assert scroll(120, held=Held.ControlModifier) == zoomed(1)


def test_fingers_at_rest_steer_nothing(qapp):
    still = QPointF(), QPointF(), QPoint(), QPoint(), Qt.MouseButton.NoButton, Held.NoModifier
    assert steered(START, QWheelEvent(*still, Phase.ScrollBegin, False)) is None
