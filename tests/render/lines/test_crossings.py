import pytest

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN
from hexdesk.render.geometry.window import Window
from hexdesk.render.lines import ways
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.scene import Scene
from hexdesk.render.tiles.layers import paint_near_tile, read_patch
from hexdesk.world.things import Path
from hexdesk.world.world import World
from tests.support import add


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ([("river", 1, 4), ("road", 2, 5)], ["draw_bridges"]),
        ([("river", 1, 4), ("trail", 2, 6)], ["draw_fords"]),
        ([("river", 1, 4), ("canyon", 1, 4), ("trail", 2, 5)], ["draw_bridges"]),
        ([("river", 1, 2), ("road", 4, 5)], []),  # they share a hex, and never meet
    ],
)
def test_ways_that_cross_get_one_bridge_or_ford(paths, expected, monkeypatch):
    world = World.new(Grid(columns=5, rows=5, first_column=-2, first_row=-2), "plains")
    for kind, first, last in paths:
        add(world.paths, Path(kind=kind, hexes=(ORIGIN.step(first), ORIGIN, ORIGIN.step(last))))
    drawn = []
    for name in ("draw_bridges", "draw_fords"):
        monkeypatch.setattr(
            ways, name, lambda _, found, *__, name=name: drawn.extend([name] * len(found.at))
        )
    reader, window = SceneReader(Scene(world)), Window(-60, -60, 120, 120, 30)
    paint_near_tile(reader, read_patch(reader, window), window)
    assert drawn == expected
