import math

import numpy as np
import pytest
from PySide6.QtGui import QImage

from hexdesk.base.errors import Refusal
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.render.canvas import OPAQUE, as_pixels
from hexdesk.render.palette import PARTY, packed
from hexdesk.render.picture import picture_size, write_png
from hexdesk.render.png import write_bands
from hexdesk.render.scene import Scene
from hexdesk.world.changes import Transaction
from hexdesk.world.world import Layer, World


def plains(columns=12, rows=9):
    return Scene(World.new(Grid(columns=columns, rows=rows), "plains"))


def read(path):
    return QImage(str(path)).convertToFormat(OPAQUE)


@pytest.mark.parametrize("width", [1, 37, 1001])
def test_the_width_is_exact(tmp_path, width):
    write_png(plains(), tmp_path / "map.png", width=width)
    size = read(tmp_path / "map.png").size().toTuple()
    assert size == picture_size(plains(), width=width)
    assert size[0] == width


def test_hex_size_is_a_hexes_width():
    assert picture_size(plains(13), 40)[0] - picture_size(plains(11), 40)[0] == 60


@pytest.mark.parametrize("side", [1, 30, 4096])
def test_the_default_size_suits_any_map(side):
    assert 100 < max(picture_size(Scene(World.new(Grid(columns=side, rows=side))))) <= 6001


@pytest.mark.parametrize(
    "size",
    [{"hex_size": value} for value in (0, -3, math.nan, math.inf, 2500)]
    + [{"width": value} for value in (0, 70_000, 10**400)],
)
def test_absurd_sizes_are_refused(tmp_path, size):
    with pytest.raises(Refusal):
        write_png(plains(), tmp_path / "map.png", **size)
    assert not list(tmp_path.iterdir())


def test_cancelling_leaves_the_old_file(tmp_path):
    def cancel(done):
        if done > 0:
            raise KeyboardInterrupt

    (path := tmp_path / "map.png").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_png(plains(), path, progress=cancel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("hex_size", [3, 300])
def test_the_party_shows_at_any_size(tmp_path, hex_size):
    write_png(plains(5, 3), tmp_path / "map.png", hex_size=hex_size, party=Hex(3, 0))
    image = read(tmp_path / "map.png")
    assert np.any(as_pixels(image) == packed(PARTY))


def test_the_players_file_does_not_show_the_extent(tmp_path):
    for side in (6, 40):
        world = World.new(Grid(columns=side, rows=side))
        Transaction().apply(world.set_value(Layer.TERRAIN, Hex(3, 1), 8))
        write_png(Scene(world, for_players=True), tmp_path / f"{side}.png")
    assert (tmp_path / "6.png").read_bytes() == (tmp_path / "40.png").read_bytes()


def test_bands_join_into_the_same_pixels(tmp_path):
    pixels = np.random.default_rng(1).integers(2**24, size=(50, 33), dtype=np.uint32) | 0xFF000000
    whole = QImage(pixels.data, 33, 50, OPAQUE)
    with (tmp_path / "noise.png").open("wb") as stream:
        write_bands(stream, 33, 50, [whole.copy(0, top, 33, 10) for top in range(0, 50, 10)])
    image = read(tmp_path / "noise.png")
    assert np.array_equal(as_pixels(image), pixels)
