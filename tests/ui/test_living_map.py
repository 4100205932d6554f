import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.base.markdown.pictures import picture_markdown
from hexdesk.campaign import fog
from hexdesk.campaign.pages.page import PageId
from hexdesk.grid.hexes import disc
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.graphics.images import encoded
from hexdesk.rules.ambience import Ambience, Light
from hexdesk.rules.journal import Step
from hexdesk.rules.weather import Air, WeatherLook
from hexdesk.ui.key.page_view import PageView
from hexdesk.ui.projector.captions import Card
from hexdesk.ui.projector.handout import Handout
from hexdesk.ui.projector.living.finds import FLOURISH_S, new_finds
from hexdesk.ui.projector.living.particles import MOVING_S
from hexdesk.ui.projector.shot import Framing, Shot
from hexdesk.ui.projector.stage import Stage
from hexdesk.world.articles import Article
from hexdesk.world.outlines import PIXELS_PER_UNIT
from tests.support import HOME, N, S, add, away, hexy, twin_campaigns

SCREEN = Camera(0, 0, 1, 320, 180)
SKIES = {
    "day": Ambience(),
    "dawn": Ambience(light=Light.DAWN, darkness=0.3),
    "dusk": Ambience(light=Light.DUSK, darkness=0.45),
    "night": Ambience(light=Light.NIGHT, darkness=1),
    "foul night": Ambience(light=Light.NIGHT, darkness=1, weather=WeatherLook(Air.FOG, 1, 1)),
    "autumn": Ambience(season="autumn"),
    **{air: Ambience(weather=WeatherLook(air, 1, 1, 1)) for air in (Air.RAIN, Air.FOG, Air.DUST)},
    "snow": Ambience(season="winter", weather=WeatherLook(Air.SNOW, 1, 1, 1, frost=True)),
}


def frame(stage, progress=1, elapsed=math.inf):
    image = QImage(SCREEN.width, SCREEN.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        stage.paint(painter, SCREEN, progress, elapsed=elapsed)
    return image


def lightness(stage, image, place, sextant=2):
    x, y = stage.camera.to_screen(*stage.view.map.world.grid.spot(place, sextant))
    around = as_pixels(image)[round(y) - 2 : round(y) + 3, round(x) - 2 : round(x) + 3]
    return np.median(
        0.3 * (around >> 16 & 255) + 0.59 * (around >> 8 & 255) + 0.11 * (around & 255)
    )


def on_known_plains():
    trip = hexy()
    q, r = disc(5)
    cells = trip.world.grid.indices_inside(q + HOME.q, r + HOME.r)
    trip.campaign.edit("reveal", fog.reveal_hexes(trip.campaign, cells))
    return trip


@pytest.mark.parametrize("style", ["atlas", "parchment", "ink", "classic"])
def test_every_sky_has_its_own_look_stays_legible_and_can_be_turned_off(qapp, style):
    trip = on_known_plains()
    trip.world.settings = trip.world.settings.but(style=style)
    view, far, pictures = trip.players, away(N, N, N), []
    stage = Stage(replace(view, ambience=None), Shot(rows=8))
    plain = frame(stage)
    for name, sky in SKIES.items():
        stage.show(replace(view, ambience=sky), False)
        picture = frame(stage)
        assert picture not in [plain, *pictures], name
        pictures.append(picture)
        remembered = lightness(stage, picture, far) / lightness(stage, plain, far)
        assert remembered > 0.42, name
        if sky.weather.air is Air.CLEAR:
            assert lightness(stage, picture, HOME) / lightness(stage, plain, HOME) > remembered, (
                name
            )
    stage.direct(replace(stage.shot, ambience=False))
    assert frame(stage) == plain


def test_twins_have_the_same_weather_and_finds_in_every_frame(qapp):
    films = []
    for campaign in twin_campaigns(7):
        view = fog.players_view(campaign)
        stage, film = Stage(view), []
        frame(stage)
        campaign.edit("rumour", [fog.shown_knowledge(campaign).rumours.put(view.party, "Gold")])
        for name in ("night", "snow"):
            stage.show(replace(fog.players_view(campaign), ambience=SKIES[name]), True)
            times = np.arange(0, MOVING_S + 0.04, 0.04).tolist()  # as often as frames are asked for
            film += (
                hash(as_pixels(image := frame(stage, min(at / 0.45, 1), at)).tobytes())
                for at in times
            )
            assert image == frame(stage)
        films.append(film)
    assert films[0] == films[1]
    assert len(set(films[0])) > 400


def test_only_what_is_new_on_their_map_draws_the_eye(qapp):
    trip = on_known_plains()
    campaign, site_id = trip.campaign, trip.site("Well", away(S, S), sextant=1)
    before = trip.players
    campaign.edit("show", fog.show_site(campaign, site_id, shown=True))
    found = trip.players
    assert new_finds(before.map.world, found.map.world) == [trip.world.grid.spot(away(S, S), 1)]
    assert new_finds(found.map.world, before.map.world) == []
    moved = campaign.knowledge.found[site_id].but(error=away(N).minus(HOME))
    campaign.knowledge.found.put(site_id, moved).apply()
    assert new_finds(found.map.world, trip.players.map.world) == []
    stage = Stage(before)
    stage.show(found, True)
    assert stage.moving_s == FLOURISH_S
    assert frame(stage, elapsed=1) != frame(stage) == frame(Stage(found))


@pytest.mark.parametrize("size", [(1, 1), (4000, 3), (3, 4000), (300, 400)])
@pytest.mark.parametrize("words", ["", "<b>word</b> " * 400])
def test_any_card_keeps_within_the_screen(qapp, size, words):
    picture = QImage(*size, QImage.Format.Format_RGB32)
    picture.fill(QColor("white"))
    screen = QImage(480, 330, QImage.Format.Format_RGB32)
    screen.fill(0)
    with QPainter(screen) as painter:
        Handout(Card(words[:200], words, "", picture)).draw(painter, QRectF(screen.rect()), 1)
    light = as_pixels(screen) >> 16 & 255 > 100
    assert light.any()
    assert not (light[[0, -1]].any() or light[:, [0, -1]].any())


def test_an_evening_of_weather_cards_and_miniatures(start):
    gm = start("0204")
    gm.press("Ctrl+P")
    gm.focus()
    projector, now = gm.window.projector, [0.0]
    projector.motion.clock = lambda: now[0]
    gm.projected()

    # Rain falls for a while, and then nothing runs.
    gm.roll("Space", "1 2")
    assert projector.view.ambience.weather.air is not Air.CLEAR
    assert projector.motion.running
    now[0] += MOVING_S
    projector.motion._tick()
    assert not projector.motion.running
    plain = gm.projected()
    for switch in ("ambience", "strip_supplies", "strip_weather"):
        gm.menu(switch)
        assert gm.projected() != plain
        gm.menu(switch)
        assert gm.projected() == plain

    # Cards are a click from where the GM reads.
    gm.campaign.step(gm.campaign.now.game.hex_actions(gm.campaign.now, gm.journey.hex)[1].step)
    gm.dock.refresh()
    gm.follow(gm.dock.result, "Card")
    assert projector.shot.card.title == "Encounter"
    green = QImage(30, 20, QImage.Format.Format_RGB32)
    green.fill(QColor("#00ff00"))
    notes = picture_markdown(gm.world.add_picture(encoded(green)))
    person = Article(kind="person", name="The spy", player_name="Ann", notes=notes)
    gm.window.key.open_page(PageId.of_article(add(gm.campaign.articles, person)))
    gm.settle()
    gm.click("Show the card")
    assert projector.shot.card == Card("Ann", "", "party")
    gm.follow(gm.window.key.findChild(PageView).reader, "Show the picture")
    assert gm.projected().pixelColor(640, 300).name() == "#00ff00"
    projector.put_away()

    # A bar of half the screen's 1280 pixels measures 16 inches, so an inch has 40.
    form = gm.form("fixed_scale")
    assert projector.shot.ruler_px == 640
    form.bar.setValue(16)
    form.cell.setValue(99)
    gm.confirm(form)
    assert "at most" in form.complaint.text()
    form.cell.setValue(1.5)
    gm.confirm(form)
    gm.projected()
    camera = projector._stage.camera
    assert camera.scale * math.sqrt(3) == pytest.approx(60, rel=0.001)
    assert not projector.shot.ruler_px
    gm.campaign.step(Step(verb="put", hex=gm.hex("0304")))
    gm.menu("strip_quests")
    projector.point_at(gm.hex("0601"))
    gm.projected()
    assert projector._stage.camera == camera


def test_a_fixed_scale_follows_only_a_party_that_leaves_the_screen(qapp):
    trip = on_known_plains()
    stage = Stage(trip.players, Shot(Framing.FIXED, cell_px=40))
    middles = []
    for place in (HOME, away(N), away(N, N, N)):
        trip.step(Step(verb="put", hex=place))
        stage.show(trip.players, False)
        frame(stage)
        middles.append(trip.world.grid.hex_at(stage.camera.x, stage.camera.y))
    assert middles == [HOME, HOME, away(N, N, N)]


def test_a_plans_squares_take_the_fixed_size(qapp):
    trip = hexy()
    trip.world.settings = trip.world.settings.but(plan=True, square=50)
    stage = Stage(trip.players, Shot(Framing.FIXED, cell_px=40))
    frame(stage)
    assert stage.camera.scale * 50 / PIXELS_PER_UNIT == pytest.approx(40)
