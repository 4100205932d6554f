from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage
from PySide6.QtSvg import QSvgRenderer

from hexdesk.campaign.campaign import Campaign
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.furniture.legend import legend_of
from hexdesk.export.furniture.picture_layout import PictureLayout
from hexdesk.export.furniture.samples import draw_site_building
from hexdesk.export.job import Options, Version
from hexdesk.export.printouts.pdf import printout
from hexdesk.export.raster import picture
from hexdesk.grid.grid import Grid
from hexdesk.render.graphics.canvas import OPAQUE, as_pixels, painting
from hexdesk.render.scene import Scene
from hexdesk.render.style.loading import map_style
from hexdesk.world.styles import AdjustedStyle, OrnamentPlaces, StyleName
from hexdesk.world.things import Label, Path, Site
from hexdesk.world.world import World
from tests.support import add, twin_campaigns

pytestmark = pytest.mark.usefixtures("qapp")
FURNISHED = Options(title="The Vale", legend=True, scale=True, compass=True, width=700)
PLACES = OrnamentPlaces(title=(0.5, 0), legend=(0, 1), scale=(0.6, 1), compass=(1, 0.5))


def placed(style="atlas", columns=14, rows=10):
    world = World.new(Grid(columns=columns, rows=rows), "plains")
    world.settings = world.settings.but(style=style, ornaments=PLACES)
    return Campaign(world)


def channels(image):
    image = image.convertToFormat(OPAQUE)
    return as_pixels(image).view(np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


@pytest.mark.parametrize("style", get_args(StyleName))
def test_placed_ornaments_lie_in_their_boxes_in_png_and_svg(tmp_path, monkeypatch, style):
    monkeypatch.setattr(picture, "_BAND_PIXELS", 1)
    request = Request(placed(style), tmp_path / "map.png", FURNISHED)
    KINDS["picture"].write(request)
    KINDS["svg"].write(Request(request.campaign, tmp_path / "map.svg", FURNISHED))
    png = QImage(str(request.out))
    svg = QImage(png.size(), OPAQUE)
    with painting(svg) as painter:
        QSvgRenderer(str(tmp_path / "map.svg")).render(painter)
    layout = PictureLayout(request.job().scene, request.placed_options)
    assert layout.height - layout.map.height() == pytest.approx(700 - layout.map.width(), abs=2)
    shown, accent = layout.arrangement(), QImage(1, 1, OPAQUE)
    accent.fill(map_style(style).ornaments.accent)
    assert shown.boxes.keys() == OrnamentPlaces.model_fields.keys()
    for box in shown.boxes.values():
        box = shown.transform.mapRect(box).toRect()
        first, second = channels(png.copy(box)), channels(svg.copy(box))
        assert np.abs(first - channels(accent)).max(axis=2).min() < 70
        assert np.abs(first.mean(axis=(0, 1)) - second.mean(axis=(0, 1))).max() < 12


@pytest.mark.parametrize("poster_hex_mm", [None, 10, 40])
def test_on_paper_an_ornament_is_where_the_preview_takes_hold_of_it(poster_hex_mm):
    options = FURNISHED.but(places=OrnamentPlaces(title=(1, 0.7)), poster_hex_mm=poster_hex_mm)
    pages = printout(Scene(placed("classic").world), options)
    image = QImage((pages.paper * 3).toSize(), OPAQUE)
    image.fill("white")
    with painting(image) as painter:
        painter.scale(3, 3)
        pages.draw_page(painter, 0, lambda share: None)
    shown = pages.arrangement().scaled(3)
    blue, green, red = channels(
        image.copy(shown.transform.mapRect(shown.boxes["title"]).toRect())
    ).T
    assert np.mean((red > 140) & (green < 70) & (blue < 70)) > 0.25


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (60, 1), (1, 60), (200, 200)])
def test_on_a_map_of_any_shape_they_stay_on_it(columns, rows):
    options = FURNISHED.but(places=PLACES, title="A very long title " * 20)
    shown = PictureLayout(Scene(placed("ink", columns, rows).world), options).arrangement()
    room = QRectF(shown.room).adjusted(-1e-6, -1e-6, 1e-6, 1e-6)
    assert all(room.contains(box) for box in shown.boxes.values())
    assert shown.place_at("compass", QPointF(1e6, -1e6)) == (1, 0)


@pytest.mark.parametrize("seed", range(3))
def test_twins_with_placed_ornaments_give_the_players_the_same_picture(tmp_path, seed):
    pictures = []
    for index, campaign in enumerate(twin_campaigns(seed)):
        world, out = campaign.world, tmp_path / f"{index}.png"
        own = OrnamentPlaces(compass=(index, 0))  # the GM's places may follow the true map
        world.settings = world.settings.but(ornaments=own, players_ornaments=PLACES)
        request = Request(campaign, out, FURNISHED, Version.PLAYERS)
        assert request.job().options.places == PLACES
        KINDS["picture"].write(request)
        pictures.append(out.read_bytes())
    assert pictures[0] == pictures[1]


def test_no_name_is_left_half_under_an_ornament(tmp_path):
    campaign = placed()
    world, out = campaign.world, tmp_path / "map.svg"
    sites = {"Hidden": (7, 1), "Clear": (7, 5)}
    for key, (name, at) in enumerate(sites.items(), 1):
        world.sites.put(key, Site(hex=world.grid.hex(*at), name=name, kind="city")).apply()
    world.labels.put(1, Label(text="Half under the compass", hex=world.grid.hex(12, 5))).apply()
    for options, names in ((FURNISHED.but(places=OrnamentPlaces()), 3), (FURNISHED, 1)):
        KINDS["svg"].write(Request(campaign, out, options))
        text = out.read_text("utf-8")
        assert ">Clear<" in text
        assert sum(name in text for name in (">Clear<", ">Hidden<", ">Half under")) == names


def test_light_ink_is_never_printed_on_bare_paper():
    style = AdjustedStyle(base="ink", paper="#102040", ink="#ffffff")
    pages = printout(Scene(placed(style).world), Options(scale=True))
    image = QImage(pages.paper.toSize(), OPAQUE)
    image.fill("white")
    with painting(image) as painter:
        pages.draw_page(painter, 0, lambda share: None)
    assert np.median(channels(image.copy(pages.arrangement().boxes["scale"].toRect()))) < 100


@pytest.mark.parametrize(("zoom", "close"), [(3, False), (20, True)])
def test_the_legend_lists_things_as_the_map_shows_them(zoom, close):
    world = placed().world
    places = tuple(world.grid.hex(5, row) for row in (4, 5))
    add(world.paths, Path(kind="trail", hexes=places))
    add(world.sites, Site(hex=places[0], kind="city"))
    entries = dict(legend_of(Scene(world), world.grid.box(), zoom))
    assert ("Trail" in entries) == close
    assert (entries["City"].func is draw_site_building) == close
