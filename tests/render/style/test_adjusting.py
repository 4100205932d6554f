import gc
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from hexdesk.export.paper import on_paper
from hexdesk.grid.hexes import Hex
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.loading import map_style
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.sketch import sketch_style
from hexdesk.world.changes import Transaction
from hexdesk.world.styles import AdjustedStyle, StyleName
from hexdesk.world.things import Label, MapSettings
from hexdesk.world.world import Layer
from tests.render.style.test_styles import CAMERA, plains, things

RED = "#c02060"
CHANGES = {
    **dict.fromkeys(("paper", "ink", "land", "water", "roads", "borders", "fog"), RED),
    **dict.fromkeys(("place_font", "region_font", "water_font"), "handwriting"),
    "saturation": 0.2,
    "grid": RED,
    "grid_opacity": 0.9,
    "grid_weight": 2,
    "numbers": RED,
    "number_size": 1.4,
    "numbers_below": True,
}


def busy():
    world = plains()
    sea = next(key for key, terrain in world.terrains.items() if terrain.look == "sea")
    world.layers[Layer.TERRAIN][:, 8] = sea
    world.layers[Layer.TERRAIN][:, 3] = 0
    world.layers[Layer.BORDERS][3, 5] = 63
    Transaction().apply(
        *things(world, False).values(),
        world.labels.put(2, Label(text="Deep", hex=Hex(2, 1), style="water")),
        world.labels.put(3, Label(text="Wold", hex=Hex(-2, -1), style="region")),
    )
    return world


@pytest.mark.parametrize("base", get_args(StyleName))
def test_with_nothing_adjusted_a_style_is_its_base(base):
    assert vars(map_style(AdjustedStyle(base=base))) == vars(map_style(base))


@pytest.mark.parametrize("field", sorted(AdjustedStyle.model_fields.keys() - {"base"}))
@pytest.mark.parametrize("base", ["parchment", "classic"])
def test_every_adjustment_shows_at_once_and_as_on_a_fresh_map(frame, base, field):
    world, edits = busy(), Transaction()
    world.settings = MapSettings(style=base)
    scene = Scene(world, for_players=field == "fog")
    renderer = MapRenderer(scene)
    before = frame(renderer, CAMERA)
    style = AdjustedStyle(base=base, **{field: CHANGES[field]})
    edits.apply(world.set_settings(MapSettings(style=style)))
    renderer.invalidate(edits.take_changes())
    after = frame(renderer, CAMERA)
    assert np.count_nonzero(after != before) > 50
    assert np.array_equal(after, frame(replace(scene), CAMERA))


def test_styles_that_were_tried_are_not_kept_for_ever():
    world = plains()
    for shade in range(200):
        world.settings = MapSettings(style=AdjustedStyle(base="ink", ink=f"#0000{shade:02x}"))
        sketch_style(on_paper(Scene(world)).style)
    tried = [one for one in gc.get_objects() if type(one) is MapStyle and one.ink[:5] == "#0000"]
    assert len(tried) < 80
