import sys
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from hexdesk.campaign.fog import confirm_reveals, handout, hide_hexes, shown_knowledge
from hexdesk.render.geometry.camera import Camera
from hexdesk.sight.players import site_for_players, site_order
from hexdesk.storage.format.packing import campaign_members
from hexdesk.ui.map.context_menu import Clicked
from hexdesk.ui.projector.shot import Framing
from hexdesk.ui.projector.stage import Stage
from hexdesk.world.things import Cue
from hexdesk.world.world import Layer
from tests.support import NW, TERRAIN_IDS, S, away, cells, known_patchwork, twin_campaigns
from tests.ui.hands import LEFT


@pytest.fixture
def table(start):
    """A journey on a clear morning, with the player window open."""
    gm = start("0204")
    gm.roll("Space", "6 6")
    gm.press("Ctrl+P")
    gm.focus()
    return gm


def frames(gm):
    """Both cameras at two sizes, and cards."""
    pictures = []
    for size in ((640, 360), (401, 533)):
        gm.window.players.resize(*size)
        for framing in (Framing.FOLLOW, Framing.FIT):
            gm.window.projector.direct(framing=framing)
            pictures.append(gm.projected())
    found = shown_knowledge(gm.campaign).found
    for site_id in sorted(found, key=lambda key: site_order(site_for_players(found[key])))[:2]:
        gm.window.projector.show_card(site_id)
        pictures.append(gm.projected())
    return pictures


def test_hidden_changes_leave_every_pixel_of_the_player_window_alone(vale, monkeypatch):
    # Only finished pictures are compared, so no time goes on drafts of them.
    monkeypatch.setattr("hexdesk.ui.projector.projector._DETAIL_BUDGET_MS", None)
    vale.window.screens.open_plain()
    seen = []
    for seed in range(20):
        twins = twin_campaigns(seed)
        assert list(campaign_members(twins[0])) != list(campaign_members(twins[1]))
        pictures = []
        for campaign in twins:
            vale.window.session.replace(campaign, None, "Twin")
            pictures.append(frames(vale))
        assert pictures[0] == pictures[1], seed
        assert pictures[0][0] not in seen
        seen.append(pictures[0][0])


def test_a_veer_and_a_true_arrival_look_the_same_on_even_ground(vale):
    dialog = vale.form("new")
    vale.choose(dialog.ground, "Hills")
    vale.confirm(dialog)
    vale.press("Ctrl+2", "Ctrl+D")
    vale.click_hex("1510")
    vale.click("Hexy")
    vale.click("Place the party")
    vale.roll("Space", "6 6")
    vale.press("Ctrl+P")
    vale.focus()
    pictures, places = [vale.projected()], set()
    for navigation in (6, 2, 5):
        vale.roll("W", navigation, 6)
        pictures.append(vale.projected())
        places.add(vale.journey.hex)
        vale.press("Ctrl+Z")
    assert len(places) == 3
    assert pictures[0] != pictures[1] == pictures[2] == pictures[3]


def test_a_fix_visibly_corrects_their_map(start):
    gm = start("0303")
    gm.roll("Space", "1 3")
    gm.press("Ctrl+P")
    gm.focus()
    gm.roll("W", 2, 6)
    lost = gm.projected()
    assert gm.number(gm.window.projector.view.marker) == "0302"
    gm.click("Fix position")
    assert gm.projected() != lost
    assert gm.number(gm.window.projector.view.marker) == "0202"


def test_curtain_and_freeze(table):
    open_view = table.projected()
    table.press("B")
    curtain = table.projected()
    table.roll("E", 6)
    assert table.projected() == curtain != open_view
    table.press("Ctrl+Z", "B", "F")
    table.roll("E", 6)
    assert table.projected() == open_view
    table.press("F")
    assert "Shrine" in table.shown_sites()


def test_pointing_and_the_frame_move_only_the_picture(table):
    plain, state = table.projected(), list(campaign_members(table.campaign))
    table.click_hex("0303")
    table.press("O")
    assert table.projected() != plain
    table.press("O")
    assert table.projected() == plain
    table.press("Z")
    table.drag("0302", "0605")
    assert table.projected() != plain
    table.menu("follow_camera")
    assert table.projected() == plain
    assert list(campaign_members(table.campaign)) == state


def test_a_reveal_reaches_the_players_only_once_the_stroke_stands(table):
    before, count = table.projected(), table.shown_hexes()
    table.press("U")
    table.drag("0501", "0504", release=False)
    table.window.projector.set_curtain(False)
    assert table.projected() == before
    table.press("Escape")
    table.release("0504")
    assert table.projected() == before
    table.drag("0501", "0504")
    assert table.shown_hexes() == count + 4
    table.press("I")
    table.drag("0501", "0504")
    assert table.projected() == before


def test_repainting_a_hex_in_view_shows_at_once(table):
    before = table.projected()
    table.press("Ctrl+1", "T")
    table.click_hex("0505")
    assert table.projected() == before
    table.click_hex("0204")
    assert table.projected() != before


def test_sites_cards_rumours_and_reset_are_undoable(table):
    before = table.projected()
    table.click_hex("0201")
    table.follow(table.dock.hex_panel.prose, "Show to players")
    assert table.shown_sites() == ["Cave"]
    without_card = table.projected()
    table.follow(table.dock.hex_panel.prose, "Card")
    assert table.projected() != without_card
    table.follow(table.dock.hex_panel.prose, "Hide")
    assert table.projected() == before

    table.press("K")
    table.click_hex("0505")
    table.type("a dead wood", into=QApplication.activePopupWidget().focusWidget())
    table.press("Return")
    table.focus()
    table.press("Return")
    assert table.number(table.journey.hex) == "0204"
    assert table.shown_sites() == ["a dead wood"]
    table.menu("reset_fog")
    assert (table.shown_hexes(), table.shown_sites()) == (1, [])
    table.press(*["Ctrl+Z"] * 4)
    assert table.projected() == before


def test_a_cue_is_offered_and_shown_as_a_nameless_mark(table):
    site_id, site = next(iter(table.world.sites.at(table.hex("0304")).items()))
    table.campaign.edit("cue", [table.world.sites.put(site_id, site.but(cues=[Cue.SMOKE]))])
    table.roll("H", 3, 6)
    assert "Smoke to the north-east" in table.result()
    assert table.shown_sites() == []
    table.follow(table.dock.result, "Show a “?”")
    assert table.shown_sites() == [""]


def test_held_reveals_wait_for_confirmation(table):
    before = table.projected()
    table.menu("hold")
    table.click_hex("0201")
    table.follow(table.dock.hex_panel.prose, "Show to players")
    assert table.window.menus.actions["confirm"].isEnabled()
    table.press("U")
    table.click_hex("0505")
    table.roll("E", 6)
    assert table.projected() == before
    table.press("Y")
    assert table.shown_sites() == ["Cave", "Shrine"]
    table.press("Ctrl+Z")
    assert table.projected() == before


def test_an_error_draws_the_curtain(table, monkeypatch, capsys):
    table.press("B")
    curtain = table.projected()
    table.press("B")
    for owner in (sys, threading):
        monkeypatch.setattr(owner, "excepthook", None)
    table.window.catch_faults()
    monkeypatch.setattr(Stage, "paint", lambda *_: 1 / 0)
    table.window.projector.set_curtain(False)
    assert table.window.players.grab().toImage() == curtain
    assert table.window.projector.curtained
    table.settle()
    assert "ZeroDivisionError" in table.window.banner.details.get()
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_the_thumbnail_is_the_projectors_own_frame(table, qtbot):
    table.roll("E", 6)
    thumbnail, picture = table.window.thumbnail, table.projected()
    modes = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    small = picture.scaled(thumbnail.size(), *modes)
    qtbot.waitUntil(lambda: thumbnail.image.convertToFormat(small.format()) == small)


def test_the_second_screen_is_used_and_a_plain_window_is_remembered(table, launch):
    players = table.window.players
    assert (players.screen().name(), players.isFullScreen()) == ("Projector", True)
    assert table.window.screen().name() == "Laptop"
    table.window.screens.open_plain()
    table.campaign.history.mark_saved()
    table.window.close()
    again = launch()
    again.press("Ctrl+P")
    assert again.window.players.isVisible()
    assert not again.window.players.isFullScreen()


def test_unplugging_hides_the_player_window_and_plugging_in_brings_it_back(table, qapp):
    projector = QGuiApplication.screens()[1]
    qapp.screenRemoved.emit(projector)
    assert not table.window.players.isVisible()
    qapp.screenAdded.emit(projector)
    assert table.window.players.isFullScreen()
    assert table.window.players.screen() is projector
    table.window.screens.close()
    qapp.screenAdded.emit(projector)
    assert not table.window.players.isVisible()


def test_the_gms_window_does_not_stay_on_the_projector(table, qtbot):
    table.window.move(1500, 10)
    qtbot.waitUntil(lambda: table.window.x() < 100)


def test_one_screen_is_covered_only_when_asked_and_plays_on(start, monkeypatch):
    gm = start()
    monkeypatch.setattr(gm.window.screens, "other_screens", list)
    gm.press("Ctrl+P")
    players = gm.window.players
    assert players.isVisible()
    assert not players.isFullScreen()
    gm.settle()
    gm.focus()
    QTest.mouseDClick(players, LEFT, pos=QPoint(50, 50))
    assert players.isFullScreen()
    gm.settle()
    gm.focus(players)
    gm.press("E")  # with nobody to see a prompt, hexdesk rolls
    assert gm.number(gm.journey.hex) == "0204"
    gm.window.projector.point_at(gm.journey.hex)
    gm.press("Escape")
    assert players.isVisible()
    gm.press("Escape")
    assert not players.isVisible()


def test_a_step_fades_in_but_an_undo_is_gone_from_the_very_next_frame(table, monkeypatch):
    fades = []
    show = Stage.show
    monkeypatch.setattr(
        Stage, "show", lambda at, *view: (show(at, *view), fades.append(bool(at._fading)))[0]
    )
    table.projected()
    for action in (lambda: table.roll("E", 6), lambda: table.press("Ctrl+Z")):
        action()
        table.projected()
    table.press("I")
    table.click_hex("0303")
    table.projected()
    assert fades == [True, False, False]


def test_a_card_shows_the_sites_own_picture(table, tmp_path):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("#00ff00"))
    image.save(str(tmp_path / "cave.png"))
    table.press("Ctrl+1")
    table.click_hex("0201")
    table.expect(tmp_path / "cave.png")
    next(at for at in table.buttons() if at.text().startswith("Own card")).click()
    table.focus()
    table.press("Ctrl+2")
    assert not handout(table.campaign).world.pictures
    table.follow(table.dock.hex_panel.prose, "Show to players")
    table.follow(table.dock.hex_panel.prose, "Card")
    assert table.projected().pixelColor(640, 280).name() == "#00ff00"


def test_with_only_the_projector_left_the_gms_window_stays_covered_until_escape(
    table, qapp, monkeypatch
):
    laptop, projector = QGuiApplication.screens()
    monkeypatch.setattr(QGuiApplication, "screens", lambda: [projector])
    qapp.screenRemoved.emit(laptop)
    assert table.window.players.isFullScreen()
    assert table.window.players.isVisible()
    table.press("Escape")
    assert not table.window.players.isVisible()


def test_escape_puts_the_reveal_brush_down(table):
    before = table.projected()
    table.press("U", "Escape")
    table.click_hex("0505")
    assert table.projected() == before


def animation(gm):
    """Frames all through the glide, the weather and the finds that the last change began."""
    projector, pictures = gm.window.projector, []
    stage = projector._current_stage()
    gliding = projector._glide.state() == projector._glide.State.Running
    for progress in (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1):
        picture = QImage(320, 180, QImage.Format.Format_RGB32)
        with QPainter(picture) as painter:
            stage.paint(painter, Camera(0, 0, 1, 320, 180), progress, elapsed=2 * progress)
        pictures.append(picture)
    projector.finish_glide()
    return (gliding, stage.moving_s), pictures


@pytest.mark.parametrize("hold", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_every_frame_of_a_veer_is_that_of_a_true_course(vale, seed, hold):
    films = []
    for navigation in (6, 2):
        trip = known_patchwork(seed)
        campaign, world = trip.campaign, trip.world
        # Only part is known: a veer comes to new ground, and a true course does not.
        campaign.edit("hide", hide_hexes(campaign, cells(world, away(NW), away(S, S))))
        if navigation == 2:
            campaign.edit("burn", [world.set_value(Layer.TERRAIN, away(S), TERRAIN_IDS["swamp"])])
        if hold:
            campaign.edit("hold", confirm_reveals(campaign))
        vale.window.session.replace(campaign, None, "Twin")
        vale.window.projector.animated = True
        film = [animation(vale)]
        trip(f"go N navigation={navigation} check=6")
        film.append(animation(vale))
        if hold:
            campaign.edit("confirm", confirm_reveals(campaign))
            film.append(animation(vale))
        films.append(film)
    assert films[0] == films[1]
    assert films[0][-1][1][1] != films[0][-1][1][-1]


@pytest.mark.parametrize("seed", range(4))
def test_twins_animate_alike_when_the_same_thing_is_shown_or_hidden(vale, seed):
    films = []
    for campaign in twin_campaigns(seed):
        vale.window.session.replace(campaign, None, "Twin")
        vale.window.projector.animated = True
        film, place = [animation(vale)], vale.window.projector.view.party
        for text in ("Gold", None):
            shown = shown_knowledge(campaign).rumours
            campaign.edit("rumour", [shown.put_many({place: text})])
            film.append(animation(vale))
        films.append(film)
    assert films[0] == films[1]


def test_a_change_behind_their_backs_is_marked_until_they_are_told(table):
    before, notice = table.projected(), table.window.outdated
    table.press("U")
    table.click_hex("0505")
    known = table.projected()
    table.press("Ctrl+1", "T")
    table.click_hex("0505")
    table.window.session.select(table.hex("0505"))
    notice.catch_up()
    assert table.projected() == known != before
    assert notice.isVisible()
    table.click("Tell them")
    assert (table.projected() != known, notice.isVisible()) == (True, False)
    table.press("Ctrl+Z")
    notice.catch_up()
    assert table.projected() == known
    table.menu("tell")
    assert table.projected() != known


def test_with_one_screen_the_gm_is_told_of_mirrors_and_offered_a_cover(start, monkeypatch):
    gm = start()
    monkeypatch.setattr(gm.window.screens, "other_screens", list)
    gm.press("Ctrl+P")
    assert "the table sees your map" in gm.window.banner.message.text()
    gm.focus()
    gm.click("Show only the players' map")
    assert gm.window.screens.covering


def test_the_players_own_note_is_written_changed_and_rubbed_out(table):
    plain = table.projected()
    table.click_hex("0505")
    form = table.form("player_note")
    table.type("Trolls & <b>worse")
    table.confirm(form)
    written = table.projected()
    assert written != plain
    for deed in ("Change…", "Rub out"):
        menu = QMenu(table.window)
        for contribute in table.window.map_menu.contributors:
            contribute(menu, Clicked(table.hex("0505"), None, None, False, (0, 0)))
        (entry,) = (at for at in menu.findChildren(QMenu) if "Trolls && <b>" in at.title())
        next(at for at in entry.actions() if at.text() == deed).trigger()
        if form := QApplication.activeModalWidget():
            table.choose(form.pin, "None")
            table.confirm(form)
            assert table.projected() not in (plain, written)
    assert table.projected() == plain
    table.press("Ctrl+Z", "Ctrl+Z")
    assert table.projected() == written
