"""Hexes and sites that the players know only from a prepared map."""

import numpy as np
import pytest

from hexdesk.grid.hexes import disc
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.sight.hextable import pack
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.players import players_map
from hexdesk.sight.prepared import PreparedMap, hand_over
from hexdesk.sight.preparing import with_hexes
from hexdesk.world.changes import Transaction


def given(world, knowledge, radius, *, seen):
    prepared = with_hexes(PreparedMap(name="Chart", common=seen), world, pack(*disc(radius)))
    Transaction().apply_all(hand_over(world, knowledge, prepared))
    built = players_map(world, knowledge)
    return Scene(built.world, for_players=True, levels=built.levels)


@pytest.mark.parametrize("scale", [3, 30])
def test_a_sketch_looks_unlike_the_land_and_gives_way_to_it(frame, world, scale):
    camera, knowledge = Camera(0, 0, scale, 300, 200), Knowledge()
    renderer = MapRenderer(given(world, knowledge, 6, seen=False))
    sketch = frame(renderer, camera)
    land = frame(given(world, Knowledge(), 6, seen=True), camera)
    assert np.count_nonzero(sketch != land) > 50 * scale**2 / 2
    renderer.set_scene(half_seen := given(world, knowledge, 1, seen=True))
    assert np.array_equal(frame(renderer, camera), frame(half_seen, camera))
