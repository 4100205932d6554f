import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage

from hexdesk.base.errors import Refusal
from hexdesk.export.headless import PLATFORM
from hexdesk.export.job import Job, Options
from hexdesk.export.raster import picture, png, second_process
from hexdesk.export.raster.jpeg import write_jpeg_bands
from hexdesk.export.raster.picture import miniature, picture_plan, write_picture
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex
from hexdesk.render.graphics.canvas import OPAQUE, as_pixels
from hexdesk.render.graphics.colours import packed
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import PARTY
from hexdesk.world.changes import Transaction
from hexdesk.world.world import Layer, World
from tests.benchmarks.maps import realistic_world

pytestmark = pytest.mark.usefixtures("qapp")
FURNISHED = {"title": "The Vale", "legend": True, "scale": True, "compass": True}


def plains(columns=12, rows=9):
    return Scene(World.new(Grid(columns=columns, rows=rows), "plains"))


def written(scene, path, **options):
    write_picture(Job(scene, path, Options(**options)))
    image = QImage(str(path)).convertToFormat(OPAQUE)
    return as_pixels(image).copy()


@pytest.mark.parametrize("furniture", [{}, FURNISHED])
@pytest.mark.parametrize(
    ("width", "name"), [(1, "a.png"), (1, "a.jpg"), (37, "a.JPEG"), (701, "a.PNG")]
)
def test_the_width_is_exact(tmp_path, width, name, furniture):
    pixels = written(plains(), tmp_path / name, width=width, **furniture)
    assert pixels.shape == (picture_plan(plains(), Options(width=width, **furniture)).height, width)
    with Image.open(tmp_path / name) as read:
        assert read.format == ("PNG" if "png" in name.lower() else "JPEG")


def test_hex_size_is_a_hexes_width():
    wider, narrower = (picture_plan(plains(at), Options(hex_size=40)).width for at in (13, 11))
    assert wider - narrower == 60


@pytest.mark.parametrize("side", [1, 30, 4096])
def test_the_default_size_suits_any_map(side):
    plan = picture_plan(Scene(World.new(Grid(columns=side, rows=side))), Options())
    assert 100 < max(plan.width, plan.height) <= 6001


@pytest.mark.parametrize(
    "size", [{"hex_size": 1e308}, {"hex_size": 2500}, {"width": 70_000}, {"width": 10**400}]
)
def test_absurd_sizes_are_refused(tmp_path, size):
    with pytest.raises(Refusal, match="the limit is"):
        written(plains(), tmp_path / "map.png", **size)
    assert not list(tmp_path.iterdir())


def test_a_vanishing_size_gives_one_pixel(tmp_path):
    assert written(plains(), tmp_path / "map.png", hex_size=1e-320, **FURNISHED).shape == (1, 1)


@pytest.mark.parametrize("name", ["map.png", "map.jpg"])
def test_cancelling_leaves_the_old_file(tmp_path, name):
    def cancel(done):
        if done > 0:
            raise KeyboardInterrupt

    (path := tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_picture(Job(plains(), path, Options(hex_size=64), cancel))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("hex_size", [3, 300])
def test_the_party_shows_at_any_size(tmp_path, hex_size):
    scene = replace(plains(5, 3), party=Hex(3, 0))
    assert np.any(written(scene, tmp_path / "map.png", hex_size=hex_size) == packed(PARTY))


def test_the_players_file_does_not_show_the_extent(tmp_path):
    for side in (6, 40):
        world = World.new(Grid(columns=side, rows=side))
        Transaction().apply(world.set_value(Layer.TERRAIN, Hex(3, 1), 8))
        scene = Scene(world, for_players=True)
        written(scene, tmp_path / f"{side}.png", area=Area(1, 1, side, side), **FURNISHED)
    assert (tmp_path / "6.png").read_bytes() == (tmp_path / "40.png").read_bytes()


def test_a_part_is_cut_from_the_same_picture(tmp_path):
    scene, area = plains(), Area(4, 3, 7, 6)
    whole = written(scene, tmp_path / "whole.png", hex_size=48)
    part = written(scene, tmp_path / "part.png", hex_size=48, area=area)
    left = (
        round(scene.world.grid.box(area).left * 24) - round(scene.world.grid.box().left * 24) + 12
    )
    top = round(scene.world.grid.box(area).top * 24) - round(scene.world.grid.box().top * 24) + 12
    assert part.shape == (187, 156)  # four and a half hexes down, and 6.5 units across
    assert np.mean(part == whole[top : top + 187, left : left + 156]) > 0.99


def test_a_part_off_the_map_is_refused():
    with pytest.raises(Refusal, match="0101 to 1209"):
        picture_plan(plains(), Options(area=Area(13, 1, 20, 5)))


def test_furniture_covers_none_of_the_map(tmp_path):
    bare = written(plains(), tmp_path / "bare.png", hex_size=40)
    furnished = written(plains(), tmp_path / "furnished.png", hex_size=40, **FURNISHED)
    left, top, width, height = picture_plan(
        plains(), Options(hex_size=40, **FURNISHED)
    ).on_map.getRect()
    assert np.array_equal(furnished[top : top + height, left : left + width], bare)


def test_furniture_has_no_seams_between_bands(tmp_path, monkeypatch):
    monkeypatch.setattr(picture, "_BAND_PIXELS", 1)
    options = {"hex_size": 40, **FURNISHED}
    banded = written(plains(), tmp_path / "map.png", **options)
    whole = miniature(plains(), picture_plan(plains(), Options(**options)), 10_000)
    difference = as_pixels(whole).view(np.uint8).astype(int) - banded.view(np.uint8)
    assert np.mean(np.abs(difference) > 16) < 0.001


@pytest.mark.skipif(PLATFORM != "offscreen", reason="the tests run on another of Qt's platforms")
def test_a_second_process_changes_no_byte_even_if_it_fails(tmp_path, monkeypatch):
    scene, options = Scene(realistic_world(12, 30)), Options(hex_size=44, **FURNISHED)
    alone, shared, answers = tmp_path / "alone.png", tmp_path / "shared.png", []
    write_picture(Job(scene, alone, options))

    class Eager(second_process.SecondProcess):
        def band(self, index):
            if index == 1:  # the first band is the caller's, and the rest are left to it
                self.wait()
            answers.append(super().band(index))
            return answers[-1]

        def _take(self):
            if (taken := super()._take()) == 2:
                self._process.kill()
            return taken

    monkeypatch.setattr(second_process, "_FEWEST_PIXELS", 0)
    monkeypatch.setattr(second_process.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(picture, "SecondProcess", Eager)
    write_picture(Job(scene, shared, options))
    assert [bool(answer) for answer in answers] == [False, False, False, True]
    assert shared.read_bytes() == alone.read_bytes()


def noise(height, width):
    pixels = np.random.default_rng(1).integers(2**24, size=(height, width), dtype=np.uint32)
    pixels |= 0xFF000000
    return pixels, QImage(pixels.data, width, height, OPAQUE)


def test_png_bands_join_into_the_same_pixels(monkeypatch):
    monkeypatch.setattr(png, "_SLICE_PIXELS", 100)
    (pixels, whole), stream = noise(50, 33), io.BytesIO()
    png.write_png_bands(stream, 33, 50, [whole.copy(0, top, 33, 10) for top in range(0, 50, 10)])
    image = QImage.fromData(stream.getvalue()).convertToFormat(OPAQUE)
    assert np.array_equal(as_pixels(image), pixels)


def test_jpeg_bands_join_into_the_file_that_one_piece_gives():
    (_, whole), banded, at_once = noise(203, 33), io.BytesIO(), io.BytesIO()
    bands = [whole.copy(0, top, 33, height) for top, height in ((0, 128), (128, 64), (192, 11))]
    write_jpeg_bands(banded, 33, 203, bands)
    write_jpeg_bands(at_once, 33, 203, [whole])
    assert banded.getvalue() == at_once.getvalue()
    assert QImage.fromData(banded.getvalue()).size() == whole.size()
