import pytest
from PySide6.QtCore import QPointF

from hexdesk.grid.grid import Box, Grid
from hexdesk.render.geometry.camera import MAX_SCALE, MIN_SCALE, Camera

CAMERA = Camera(5, -3, 20, 800, 600, 1.5)


@pytest.mark.parametrize("factor", [1e-9, 0.7, 1.013, 1e9])
def test_zooming_keeps_the_anchor_in_place(factor):
    zoomed = CAMERA.zoomed(factor, (100, 450))
    assert MIN_SCALE <= zoomed.scale <= MAX_SCALE
    assert zoomed.to_map(100, 450) == pytest.approx(CAMERA.to_map(100, 450))


def test_the_content_follows_the_pointer():
    assert CAMERA.panned(30, -10).to_screen(5, -3) == pytest.approx((430, 290))


def test_the_transform_agrees_with_to_screen():
    assert CAMERA.transform().map(QPointF(7, 2)).toTuple() == pytest.approx(CAMERA.to_screen(7, 2))


def test_the_largest_map_fits():
    box = Grid(columns=4096, rows=4096).box()
    view = CAMERA.fitted(box).box
    assert view.left < box.left < box.right < view.right
    assert view.top < box.top < box.bottom < view.bottom


def test_fitting_a_point_stops_at_the_largest_scale_asked_for():
    assert CAMERA.fitted(Box(1, 1, 1, 1), max_scale=50).scale == 50
