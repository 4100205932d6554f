"""SVG, PDF and the shapes that both are made of."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import CancelledError
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPen

from hexdesk.__main__ import main
from hexdesk.base.errors import Refusal
from hexdesk.export.extent import map_box
from hexdesk.export.job import Job, Options
from hexdesk.export.printouts.pdf import printout, write_pdf
from hexdesk.export.svg import write_svg
from hexdesk.export.vector.contours import outline_below
from hexdesk.export.vector.drawing import MapDrawing
from hexdesk.export.vector.pdf_device import pdf_pages
from hexdesk.grid.grid import Area
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import OPAQUE, as_path, as_pixels, painting
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.players import players_scene, view_with_backdrop
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.storage.writing import save_campaign
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, Site, TileArt
from hexdesk.world.world import Layer
from tests.benchmarks.maps import realistic_world
from tests.support import HOME, add, even_world, hexy, png

SVG = "{http://www.w3.org/2000/svg}"
pytestmark = pytest.mark.usefixtures("qapp")
poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
librsvg = pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs rsvg-convert")


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def written(out, scene, **options):
    (write_svg if out.suffix == ".svg" else write_pdf)(Job(scene, out, Options(**options)))
    return out


def channels(image):
    plain = image.convertToFormat(OPAQUE)
    return as_pixels(plain).view(np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


def difference(one, other):
    """Between blocks of 4 by 4 pixels, as edges are smoothed differently."""
    height, width = (min(sides) // 4 for sides in zip(one.shape[:2], other.shape[:2], strict=True))
    gap = one[: 4 * height, : 4 * width] - other[: 4 * height, : 4 * width]
    return np.abs(gap.reshape(height, 4, width, 4, 3).mean(axis=(1, 3))).mean()


def busy_scene(style="atlas", orientation="flat"):
    world = realistic_world(14, 10, 3, orientation=orientation)
    world.settings = world.settings.but(style=style)
    world.layers[Layer.GM_ONLY][3:5, 4:6] = 1
    return Scene(world, desk="#ffffff")


def as_shapes(scene, box, zoom, width, height):
    image = QImage(width, height, OPAQUE)
    with painting(image) as painter:
        MapDrawing(scene, box, zoom).draw(painter, QRectF(image.rect()))
    return channels(image)


def named_world(*names):
    world = even_world(size=9)
    for row, name in enumerate(names):
        place = world.grid.hex(*(side + 1 + 3 * row for side in world.grid.area[:2]))
        add(world.sites, Site(hex=place, kind="town", name=name))
    return world


def test_an_outline_follows_its_level_and_keeps_holes():
    axis = np.arange(-20.0, 21)
    ring = np.abs(np.hypot(axis, axis[:, None]) - 10).astype(np.float32)
    path = outline_below(ring, 3, axis, axis)
    inside = [path.contains(QPointF(x, 0.3)) for x in (0, 6.8, 7.2, 12.8, 13.2)]
    assert inside == [False, False, True, True, False]
    assert outline_below(ring, -1, axis, axis).isEmpty()
    assert outline_below(ring, 99, axis, axis).contains(QRectF(-20, -20, 40, 40))


@pytest.mark.parametrize(
    ("style", "orientation"),
    [("atlas", "flat"), ("parchment", "pointy"), ("ink", "flat"), ("classic", "pointy")],
)
def test_shapes_look_like_the_screen(style, orientation):
    scene, window = busy_scene(style, orientation), Window(20, 30, 900, 600, 40)
    image = QImage(window.width, window.height, OPAQUE)
    with painting(image) as painter:
        MapRenderer(scene, window).paint_once(painter, window)
    assert difference(channels(image), as_shapes(scene, window.box, 40, 900, 600)) < 4


@pytest.mark.parametrize(
    "suffix", [pytest.param("svg", marks=librsvg), pytest.param("pdf", marks=poppler)]
)
def test_stamps_are_turned_and_flipped_as_on_the_screen(tmp_path, suffix):
    world = even_world("sea", size=7)
    own = world.add_picture(png(np.repeat([[0xFFD02020] * 30 + [0xFF102080] * 10], 20, axis=0)))
    scene = Scene(world, numbers=False, desk="#ffffff", hidden=frozenset({"glyphs", "grid"}))
    box, (left, top, *_) = map_box(scene), world.grid.area
    for at, shows in ((2, {"art": "ship"}), (4, {"picture": own, "gm_only": True})):
        place = world.grid.hex(left + at, top + at)
        add(world.stamps, Stamp(hex=place, size=3, angle=30, flipped=True, **shows))
    window = Window(*(round(32 * side) for side in box[:2]), 340, 400, 32)
    if suffix == "svg":
        width = round(32 * (box.right - box.left))
        data = run("rsvg-convert", "-w", width, written(tmp_path / "a.svg", scene))
        page = channels(QImage.fromData(data))
    else:
        out = written(tmp_path / "a.pdf", scene, poster_hex_mm=8 * 3**0.5)
        page = channels(QImage.fromData(run("pdftoppm", "-r", 101.6, out)))[40:, 40:]

    def off_by():
        with painting(image := QImage(window.width, window.height, OPAQUE)) as painter:
            MapRenderer(scene).paint_once(painter, window)
        return difference(page, channels(image))

    assert (alike := off_by()) < 3
    for key, stamp in list(world.stamps.items()):
        world.stamps.put(key, stamp.but(flipped=False)).apply()
        assert off_by() > alike + 1
        world.stamps.put(key, stamp).apply()


@librsvg
def test_an_svg_shows_what_was_painted(tmp_path):
    scene = replace(busy_scene(), numbers=False, hidden=frozenset({"names"}))
    image = QImage.fromData(run("rsvg-convert", "-w", 600, written(tmp_path / "a.svg", scene)))
    assert (
        difference(channels(image), as_shapes(scene, map_box(scene), 56, 600, image.height())) < 3
    )


@poppler
def test_a_pdf_shows_what_was_painted(tmp_path):
    scene = busy_scene()
    out = written(tmp_path / "a.pdf", scene, poster_hex_mm=8 * 3**0.5)
    box, margin = map_box(scene), 40
    width, height = round((box.right - box.left) * 32), round((box.bottom - box.top) * 32)
    page = channels(QImage.fromData(run("pdftoppm", "-r", 101.6, out)))[margin:, margin:]
    assert difference(page, as_shapes(scene, box, 56, width, height)) < 5


@poppler
@pytest.mark.parametrize("points", [2, 40])
def test_a_faint_stroke_in_a_pdf_is_faint_however_long_its_path(tmp_path, points):
    line = np.linspace(1200 + 1200j, 3600 + 1200j, points)[None]
    with pdf_pages(tmp_path / "a.pdf", "a4") as (_, painter):
        painter.strokePath(as_path(line), QPen(translucent("#000000", 0.25), 600))
        painter.strokePath(as_path(line + 1200j), QPen(QColor("#000000"), 600))
    page = channels(QImage.fromData(run("pdftoppm", "-r", 12, tmp_path / "a.pdf")))
    assert page[[6, 12, 24], 24, 0] == pytest.approx([255, 191, 0], abs=2)


def test_large_soft_coats_stay_in_place_at_half_the_pixels(monkeypatch):
    scene, window = busy_scene(), Window(21, 30, 900, 600, 40)
    fine = as_shapes(scene, window.box, 40, 900, 600)
    monkeypatch.setattr("hexdesk.export.vector.traced._FINE_PIXELS", 0)
    monkeypatch.setattr("hexdesk.export.vector.traced._BLOCK", 70)
    assert 0 < difference(fine, as_shapes(scene, window.box, 40, 900, 600)) < 0.2


@pytest.mark.parametrize("style", ["atlas", "parchment"])
def test_the_players_fog_takes_no_ink(style):
    campaign = hexy().campaign
    campaign.world.settings = campaign.world.settings.but(style=style)
    page = printout(players_scene(view_with_backdrop(campaign)), Options(), QSizeF(200, 200))
    image = QImage(200, 200, OPAQUE)
    image.fill("white")
    with painting(image) as painter:
        page.draw_page(painter, 0, lambda share: None)
    assert channels(image)[15:35, 15:185].mean() > 245 > channels(image)[90:110, 90:110].mean()


def test_furniture_adds_at_most_one_row_to_a_poster():
    scene, paper = Scene(realistic_world(40, 30)), QSizeF(210, 297)
    bare = Options(poster_hex_mm=50)
    furnished = bare.but(legend=True, scale=True, compass=True, title="The realm")
    columns = 10
    assert printout(scene, furnished, paper).count <= printout(scene, bare, paper).count + columns


def test_a_legend_adds_no_pictures_to_an_svg(tmp_path):
    bare, furnished = (
        written(tmp_path / "a.svg", Scene(named_world("Town")), legend=legend).read_text("utf-8")
        for legend in (False, True)
    )
    assert ">Plains<" in furnished
    assert furnished.count("<image") == bare.count("<image")


def test_an_svg_has_layers_and_keeps_text_as_text(tmp_path):
    world = named_world("<a>&\x07\uffff</text>", "Far Farm")
    out = written(tmp_path / "a.svg", Scene(world), title="]]> \x00<b>", compass=True, scale=True)
    root = ElementTree.parse(out).getroot()
    layers = {group.get("id"): group for group in root.findall(f"{SVG}g")}
    assert {"margin", "ground", "terrain", "grid", "hex-numbers", "sites", "names"} <= set(layers)
    names = {"".join(text.itertext()) for text in layers["names"].iter(f"{SVG}text")}
    assert names == {"<a>& </text>", "Far Farm"}
    assert root.findtext(f"{SVG}title") == "]]> <b>"
    used = {
        link for use in root.iter(f"{SVG}use") for link in use.attrib.values() if link[0] == "#"
    }
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    assert used <= {f"#{name}" for name in ids}


def test_a_part_holds_no_names_from_elsewhere(tmp_path):
    world = named_world("Near", "Beside", "Yonder")
    left, top, right, bottom = world.grid.area
    add(world.labels, Label(hex=world.grid.hex(right, bottom), text="Elsewhere"))
    out = written(tmp_path / "a.svg", Scene(world), area=Area(left, top, left + 3, top + 3))
    assert re.findall(">(Near|Beside|Yonder|Elsewhere)<", out.read_text("utf-8")) == ["Near"]


@pytest.mark.parametrize(("name", "mark"), [("a.svg", b'width="7" h'), ("a.pdf", b"/Width 7\n")])
def test_a_tile_is_held_once(tmp_path, name, mark):
    world = even_world(size=5)
    art = TileArt(pictures=[world.add_picture(png(np.full((7, 7), 0xFF336699, np.uint32)))])
    for key, terrain in list(world.terrains.items()):
        world.terrains.put(key, terrain.but(art=art)).apply()
    assert written(tmp_path / name, Scene(world)).read_bytes().count(mark) == 1


def test_a_posters_file_is_well_formed_and_has_no_scaffolding_left(tmp_path):
    scene, options = Scene(named_world("Town")), {"poster_hex_mm": 30, "legend": True}
    data = written(tmp_path / "a.pdf", scene, **options).read_bytes()
    table = data[int(data.split()[-2]) :]
    starts = [int(start) for start in re.findall(rb"(\d{10}) 00000 n", table)]
    assert all(data.startswith(b"%d 0 obj" % number, at) for number, at in enumerate(starts, 1))
    assert max(map(int, re.findall(rb"\b(\d+) 0 R\b", data))) == len(starts)
    pages = printout(scene, Options(**options)).count
    assert len(re.findall(rb"/Type /Page\b", data)) == pages > 2
    assert b"/Subtype /Form" in data
    assert b"/Width 5\n/Height 1\n" not in data


@poppler
def test_a_pdf_can_be_searched(tmp_path):
    world = named_world("The Bailiff", "Plain")
    place = world.grid.hex(world.grid.area.left + 4, world.grid.area.bottom - 1)
    add(world.labels, Label(hex=place, text="Wide Waste", style="region", curve=60))
    out = written(tmp_path / "a.pdf", Scene(world), title="The Fens (é)")
    words = run("pdftotext", "-enc", "UTF-8", out, "-").decode()
    assert all(name in words for name in ("The Bailiff", "Plain", "Wide Waste", "The Fens (é)"))
    assert re.search(rb"Pages:\s+1\s", run("pdfinfo", out))


@poppler
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_posters_hexes_and_overlap_have_the_sizes_asked_for(tmp_path, paper):
    scene, options = Scene(even_world(size=7)), {"poster_hex_mm": 50, "paper": paper}
    out = written(tmp_path / "a.pdf", scene, overlap_mm=50, **options)
    pages = run("pdftotext", "-bbox", out, "-").decode().split("<page ")[1:]
    assert len(pages) == printout(scene, Options(overlap_mm=50, **options)).count > 2
    pattern = r'xMin="([\d.]+)" yMin="[\d.]+" xMax="([\d.]+)"[^>]*>(-?\d\d)-?\d\d<'
    first, second = (
        {int(column): (float(a) + float(b)) / 2 / 72 * 25.4 for a, b, column in found}
        for found in (re.findall(pattern, page) for page in pages[1:3])
    )
    column = min(first)
    assert first[column + 3] - first[column] == pytest.approx(3 * 3**0.5 / 2 * 50, abs=0.1)
    width = float(re.match(r'width="([\d.]+)', pages[1])[1]) / 72 * 25.4
    shared = min(first.keys() & second.keys())
    assert first[shared] - second[shared] == pytest.approx(width - 20 - 50, abs=0.3)


@pytest.mark.parametrize(
    ("size", "cause"), [(900, "limit is 200"), (1e300, "limit"), (0.1, "1 mm")]
)
def test_an_impossible_poster_is_refused(size, cause):
    with pytest.raises(Refusal, match=cause):
        printout(Scene(even_world()), Options(poster_hex_mm=size))


@pytest.mark.parametrize("write", [write_svg, write_pdf])
def test_a_huge_map_is_flattened_and_says_so(tmp_path, write, monkeypatch):
    monkeypatch.setattr("hexdesk.export.vector.drawing._MOST_PIXELS", 40_000)
    (remark,) = write(Job(Scene(even_world()), tmp_path / "out", Options()))
    assert "part of the map" in remark


@pytest.mark.parametrize("write", [write_svg, write_pdf])
def test_cancelling_leaves_no_file(tmp_path, write):
    def progress(share):
        if share > 0.3:
            raise CancelledError

    with pytest.raises(CancelledError):
        write(Job(Scene(even_world(size=5)), tmp_path / "out", Options(), progress))
    assert not list(tmp_path.iterdir())


def test_a_picture_may_be_larger_than_pypdf_allows_strangers(tmp_path):
    with pypdf.apply_configuration(maximum_declared_stream_length=100):
        assert written(tmp_path / "a.pdf", Scene(even_world(size=5))).stat().st_size


@pytest.mark.parametrize("title", ["Forêt (1) \\", "龍 🐉"])
def test_a_pdf_names_its_title_and_nothing_else_and_asks_not_to_be_scaled(tmp_path, title):
    out = written(tmp_path / "a.pdf", Scene(even_world(size=3)), title=title)
    reader = pypdf.PdfReader(out, strict=True)
    assert reader.metadata == {"/Title": title, "/Creator": "hexdesk"}
    assert (reader.xmp_metadata, reader.viewer_preferences.print_scaling) == (None, "/None")


def test_a_pdf_does_not_depend_on_the_text_that_was_drawn_before(tmp_path):
    world, files = named_world("Bailiff"), set()
    place = world.grid.hex(5, 6)
    add(world.labels, Label(hex=place, text="Wide Waste", style="region", curve=60))
    for px, offset in ((41, 0), (42, 0.25), (43, 0.75)):
        image = QImage(99, 99, OPAQUE)
        with painting(image) as painter:
            for face in Face:
                painter.setFont(map_font(face, px))
                painter.drawText(QPointF(offset, 50), "Q")
        files.add(written(tmp_path / "a.pdf", Scene(world), title="Realm").read_bytes())
    assert len(files) == 1


def test_a_pdf_is_the_same_in_every_launch(tmp_path):
    """Qt keeps its fonts in a hash table, whose order differs from one process to the next."""
    script = """if True:
        import pathlib, sys
        from PySide6.QtCore import QPointF
        from PySide6.QtGui import QGuiApplication
        from hexdesk.export.vector.pdf_device import pdf_pages
        from hexdesk.render.text.fonts import Face, map_font
        application = QGuiApplication(["", "-platform", "offscreen"])
        with pdf_pages(pathlib.Path(sys.argv[1]), "a4") as (_, painter):
            for face in Face:
                painter.setFont(map_font(face, 99))
                painter.drawText(QPointF(99, 99), "Word")
    """
    for name in "ab":
        subprocess.run([sys.executable, "-c", script, tmp_path / name], check=True)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize("suffix", [".svg", ".pdf", ".html"])
def test_a_stamped_picture_is_in_the_players_file_only_where_they_know_the_land(tmp_path, suffix):
    files = []
    for name, rim, middle in (("a", 0xFFFF0000, 0), ("b", 0xFF0000FF, 0), ("c", 0xFF0000FF, 99)):
        pixels = np.full((60, 60), rim, np.uint32)
        pixels[18:42, 18:42] = 0xFF00FF00 + middle
        campaign = hexy().campaign
        stamp = Stamp(hex=HOME, picture=campaign.world.add_picture(png(pixels)), size=30, angle=20)
        campaign.edit("stamp", [campaign.world.add_stamps([stamp])])
        source, out = tmp_path / f"{name}.hexdesk", tmp_path / f"{name}{suffix}"
        save_campaign(campaign, source)
        assert main(["convert", str(source), str(out), "--players"]) == 0
        files.append(out.read_bytes())
    assert files[0] == files[1] != files[2]
