"""The map looks as it did. After a change that is meant, run `python -m tests.render.look`."""

import importlib
import inspect
import pkgutil
import re

import pytest

from hexdesk import render
from hexdesk.export import furniture
from hexdesk.render.backdrop.cutouts import Cutouts
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.ground import colours as ground
from hexdesk.render.tiles import overview
from tests.render.look.pictures import PICTURES, POSTERS

# Parts of sprites, which a cache would keep for later tests; what only legends or other programs
# draw; and what tools draw over the map.
_NOT_LAYERS = {
    "draw_badge",
    "draw_building",
    "_draw_plate",
    "_draw_icon",
    "_draw_custom_icon",
    "draw_site_icon",
    "draw_glyph",
    "draw_variant",
    "draw_outlined",
    "draw_sample",
    "draw_layers",
    "draw_outline",
    "draw_stroke",
}


# One style shows most layers, and so spares drawing the rest.
_ATLAS_FIRST = sorted(PICTURES, key=lambda picture: picture.style != "atlas")


def _nothing(*_, **__):
    return None


def _layers():
    """Every function named `draw_...`, so that a new layer needs a picture that shows it."""
    for found in pkgutil.walk_packages(render.__path__, "hexdesk.render."):
        if found.name.startswith("hexdesk.render.landscape"):  # which has pictures of its own
            continue
        for name, function in vars(importlib.import_module(found.name)).items():
            own = inspect.isfunction(function) and function.__module__ == found.name
            if own and re.match("_?draw_", name) and name not in _NOT_LAYERS:
                yield function, _nothing
    yield from (
        (BackdropPicture.draw, _nothing),
        (Cutouts.draw, _nothing),
        (ground._mottle, _nothing),
        (ground._light, lambda *_: 1),
        (overview.shades_of, lambda *_: 3),  # level ground
        (overview._veiled, lambda reader, colours, *_: colours),
    )


@pytest.mark.parametrize("picture", PICTURES + POSTERS, ids=lambda picture: picture.name)
def test_the_map_matches_its_reference_picture(picture, tmp_path):
    image = picture.drawn()
    if (excess := picture.excess(image)) > 1:
        image.save(drawn := tmp_path / picture.file.name)
        pytest.fail(f"{drawn} differs from {picture.file} by {excess:.1f} times the tolerance")


@pytest.mark.parametrize(
    ("layer", "stub"),
    [pytest.param(layer, stub, id=layer.__qualname__) for layer, stub in _layers()],
)
def test_leaving_out_any_layer_fails_a_picture(layer, stub, monkeypatch):
    monkeypatch.setattr(layer, "__code__", stub.__code__)  # wherever it has been imported
    assert any(picture.excess(picture.drawn()) > 1 for picture in _ATLAS_FIRST)


@pytest.mark.parametrize(
    "ornament",
    [
        furniture.draw_frame,
        furniture.draw_cartouche,
        furniture.draw_compass,
        furniture.draw_scale,
        furniture.draw_panel,
        furniture.LegendColumns.draw,
    ],
    ids=lambda ornament: ornament.__qualname__,
)
def test_leaving_out_any_ornament_fails_a_picture(ornament, monkeypatch):
    monkeypatch.setattr(ornament, "__code__", _nothing.__code__)
    assert any(poster.excess(poster.drawn()) > 1 for poster in POSTERS)
