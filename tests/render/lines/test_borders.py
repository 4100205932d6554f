"""Borders, region outlines, and a grid that changes."""

from dataclasses import replace

import numpy as np
import pytest

from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import ORIGIN, edge_bit, opposite
from hexdesk.grid.numbers import Numbering
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.world.changes import Change, Topic
from hexdesk.world.things import Region, Site
from hexdesk.world.world import Layer, World
from tests.support import LAYOUTS, add

CAMERA = Camera(0, 0, 30, 200, 200)


def plains(**layout):
    return World.new(Grid(columns=11, rows=11, first_column=-5, first_row=-5, **layout), "plains")


@pytest.mark.parametrize(("layout", "scale"), list(zip(LAYOUTS, (3, 9, 30, 80), strict=True)))
@pytest.mark.parametrize("direction", [2, 6])
def test_a_border_lies_on_its_edge_and_is_drawn_once(frame, layout, scale, direction):
    world, camera = plains(**layout), replace(CAMERA, scale=scale)
    scene = Scene(world, hidden=frozenset(["glyphs"]))
    before = frame(scene, camera)
    world.set_value(Layer.BORDERS, ORIGIN, edge_bit(direction)).apply()
    one_sided = frame(scene, camera)
    world.set_value(Layer.BORDERS, ORIGIN.step(direction), edge_bit(opposite(direction))).apply()
    both = frame(scene, camera)
    rows, columns = np.nonzero(both != before)
    middle = camera.to_screen(*world.grid.toward(ORIGIN, direction, 0.866))
    assert (columns.mean(), rows.mean()) == pytest.approx(middle, abs=1.5)
    assert np.abs(both.view(np.uint8).astype(int) - one_sided.view(np.uint8)).max() < 40


@pytest.mark.parametrize("scale", [8, 30])
def test_only_the_gm_sees_region_outlines(frame, scale):
    world, camera = plains(), replace(CAMERA, scale=scale)
    scenes = [
        Scene(world, for_players=players, hidden=frozenset(["names", *hidden]))
        for players, hidden in ((False, []), (False, ["gm_only"]), (True, []))
    ]
    before = [frame(scene, camera) for scene in scenes]
    world.layers[Layer.REGION][:5] = add(world.regions, Region(name="Vale", gm_only=True))
    same = [
        np.array_equal(frame(one, camera), old) for one, old in zip(scenes, before, strict=True)
    ]
    assert same == [False, True, True]


@pytest.mark.parametrize("scale", [2, 30])
def test_a_new_grid_repaints(frame, scale):
    world, camera = plains(), replace(CAMERA, scale=scale)
    add(world.sites, Site(hex=ORIGIN, kind="city"))
    renderer = MapRenderer(Scene(world))
    grids = [Grid.covering(world.grid, Area(-1, -2, 20, 9))]
    if scale > 20:
        numberings = [
            Numbering(row_shift=7),
            *(Numbering(style=at) for at in ("C4", "3,4", "03.04")),
        ]
        grids += [grids[0].but(numbering=numbering) for numbering in numberings]
    for grid in grids:
        before = frame(renderer, camera)
        world.grid, world.layers = grid, World.new(grid, "plains").layers
        renderer.invalidate([Change(Topic.GRID)])
        assert not np.array_equal(frame(renderer, camera), before)
        assert np.array_equal(frame(renderer, camera), frame(Scene(world), camera))
