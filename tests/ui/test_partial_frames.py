"""A dab repaints only its surroundings, and what reaches the screen is still the whole truth."""

from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.ui.widgets.steering import ZOOM_STEP
from hexdesk.world.things import Terrain
from tests.benchmarks.maps import realistic_world
from tests.ui.hands import LEFT


def channels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).astype(np.int16)


@pytest.fixture
def painter(launch, qtbot):
    def with_brush(scale, size):
        gm = launch(Campaign(realistic_world(70, 50, 4)))
        view = gm.window.map
        view.setFocus()
        gm.press("T")
        view.tool.size.setCurrentIndex(size)
        view.zoom(scale / view.camera.scale)
        gm.settle()
        qtbot.waitUntil(lambda: view.complete)
        return gm, view

    return with_brush


def on_screen(gm):
    QApplication.sendPostedEvents()  # the frame that is due, but no timer
    place = QRect(gm.window.map.mapTo(gm.window, QPoint()), gm.window.map.size())
    return gm.window.screen().grabWindow(gm.window.winId()).copy(place)


def unlike(one, other):
    # A hairline in a draft may end a pixel away from the finished tile's.
    return np.count_nonzero(abs(channels(one) - channels(other)) > 2) >= 10


def test_at_rest_the_view_prepares_a_zoom_step_either_way(painter, qtbot):
    gm, view = painter(12, 0)
    rested = []
    with patch("hexdesk.ui.map.scheduler.give_back", lambda: rested.append(True)):
        for factor in (ZOOM_STEP, 1 / ZOOM_STEP, 1 / ZOOM_STEP):
            qtbot.waitUntil(lambda: bool(rested), timeout=30_000)
            view.zoom(factor)
            on_screen(gm)
            assert view.complete
            rested.clear()


@pytest.mark.parametrize(("scale", "size"), [(2, 2), (12, 1), (30, 0)])
def test_a_stroke_leaves_no_stale_pixels(painter, qtbot, scale, size):
    gm, view = painter(scale, size)
    middle = view.rect().center()
    QTest.mousePress(view, LEFT, pos=middle)
    for step in (QPoint(30, 10), QPoint(-40, 25), QPoint(-42, 26), QPoint(-500, 0), QPoint(0, -30)):
        QTest.mouseMove(view, middle + step)
        assert not unlike(on_screen(gm), view.grab())
    QTest.mouseRelease(view, LEFT, pos=middle)
    assert gm.campaign.history.done


def test_a_dab_shows_in_its_first_frame_and_is_finished_while_the_button_is_held(painter, qtbot):
    gm, view = painter(40, 0)
    lava = gm.world.terrains.next_id()
    gm.campaign.edit(
        "add", [gm.world.terrains.put(lava, Terrain(name="Lava", colour="#ff0000", look="none"))]
    )
    view.tool.palette.choose(lava)
    start = view.position_of(gm.world.grid.hex_at(view.camera.x, view.camera.y)).toPoint()
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, start + QPoint(240, 0))
    colour = on_screen(gm).toImage().pixelColor(start + QPoint(0, 27))
    assert colour.red() > 210 and colour.green() < 45
    qtbot.waitUntil(lambda: view.complete)
    finished = on_screen(gm)
    view.renderer.set_scene(view.renderer.scene)  # which checks every tile against the map
    assert not unlike(finished, view.grab())
    QTest.mouseRelease(view, LEFT, pos=start)


def test_escape_takes_back_a_stroke(painter, qtbot):
    gm, view = painter(30, 1)
    before, middle = on_screen(gm), view.rect().center()
    QTest.mousePress(view, LEFT, pos=middle)
    QTest.mouseMove(view, middle + QPoint(90, 0))
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view, LEFT, pos=middle)
    QApplication.sendEvent(view, QEvent(QEvent.Type.Leave))
    assert not unlike(on_screen(gm), before)


def test_the_status_bar_follows_a_change_under_a_pointer_that_stays(painter, qtbot):
    gm, view = painter(30, 0)
    gm.press("H")
    for _ in range(2):
        QTest.mouseClick(view, LEFT, pos=view.rect().center())
        feet = f" {gm.world.elevation_at(view.pointer.hex):,} ft"
        qtbot.waitUntil(lambda feet=feet: gm.window.status.under_pointer.text().endswith(feet))


def test_the_brush_shows_again_after_a_pan(painter, qtbot):
    gm, view = painter(30, 1)
    middle, button = view.rect().center(), Qt.MouseButton.MiddleButton
    QTest.mousePress(view, button, pos=middle)
    QTest.mouseMove(view, middle + QPoint(40, 0))
    qtbot.waitUntil(lambda: not unlike(on_screen(gm), view.grab()) and view.complete)
    QTest.mouseRelease(view, button, pos=middle + QPoint(40, 0))
    assert not unlike(on_screen(gm), view.grab())


def test_a_tag_is_as_sharp_as_the_screen_whatever_the_camera_says(qapp):
    def tagged(ratio):
        image = clear_image(60, 60)
        image.setDevicePixelRatio(2)
        with painting(image) as painter:
            Overlay(painter, Camera(0, 0, 1, 30, 30, ratio), Layout()).tag(
                QPointF(9, 9), "3", "red"
            )
        return image

    assert tagged(1) == tagged(2) != clear_image(60, 60)
