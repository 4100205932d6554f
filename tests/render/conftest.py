import numpy as np
import pytest
from PySide6.QtGui import QImage

from hexdesk.render.graphics.canvas import OPAQUE, as_pixels, painting
from hexdesk.render.renderer import MapRenderer
from tests.benchmarks.maps import realistic_world

UNTOUCHED = 0xFFFF00FF


@pytest.fixture(autouse=True)
def _application(qapp):
    """Fonts need one."""


@pytest.fixture
def frame():
    """Paints a renderer, or a scene with a new one, and gives the pixels."""

    def paint(subject, camera, budget_ms=None):
        renderer = subject if isinstance(subject, MapRenderer) else MapRenderer(subject)
        size = round(camera.width * camera.ratio), round(camera.height * camera.ratio)
        image = QImage(*size, OPAQUE)
        image.setDevicePixelRatio(camera.ratio)
        image.fill(UNTOUCHED)
        with painting(image) as painter:
            paint.complete = renderer.paint(painter, camera, budget_ms)
        pixels = as_pixels(image).copy()
        assert not np.any(pixels == UNTOUCHED), "part of the viewport was left unpainted"
        return pixels

    return paint


@pytest.fixture(
    params=[
        "flat-even-atlas",
        "flat-odd-parchment",
        "pointy-even-ink",
        "pointy-odd-atlas",
        "flat-odd-classic",
    ]
)
def world(request):
    """A busy map around the origin, so that half of its coordinates are negative."""
    orientation, shifted, style = request.param.split("-")
    layout = {"orientation": orientation, "shifted": shifted, "first_column": -19, "first_row": -14}
    world = realistic_world(40, 30, 3, **layout)
    world.settings = world.settings.but(style=style)
    return world
