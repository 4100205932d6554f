"""A dungeon in the real window, from its picture to the party's way out."""

import threading

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.plans import is_open
from hexdesk.render.backdrop import pyramid
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import point_of
from tests.plans import CRYPT, HALL, add_room, at, attach, noise, png, rectangle
from tests.support import Trip
from tests.ui.hands import LEFT, PLAIN


def on_screen(gm, pixel):
    return QPointF(*gm.window.map.camera.to_screen(*at(*pixel))).toPoint()


def click(gm, *pixels):
    for pixel in pixels:
        QTest.mouseClick(gm.window.map, LEFT, PLAIN, on_screen(gm, pixel))
        gm.settle()


def drag(gm, start, end):
    QTest.mousePress(gm.window.map, LEFT, PLAIN, on_screen(gm, start))
    QTest.mouseMove(gm.window.map, on_screen(gm, end))
    QTest.mouseRelease(gm.window.map, LEFT, PLAIN, on_screen(gm, end))
    gm.settle()


def alike(one, other):
    return one.covers(other) and other.covers(one)


def test_a_dungeon_is_prepared_and_played(launch, tmp_path):
    trip = Trip("brighter-worlds")
    site = trip.site("The Barrow")
    (picture := tmp_path / "barrow.png").write_bytes(png(noise(1)))
    gm, campaign = launch(trip.campaign), trip.campaign
    window, steps = gm.window, len(campaign.history.done)
    gm.press("Ctrl+1")
    window.session.select_site(site)
    gm.expect(picture)
    gm.click("Add a plan")
    gm.focus()
    plan = gm.world
    assert campaign.map_name(plan.id) == "The Barrow"
    assert not window.menus.actions["terrains"].isEnabled()

    window.map.setFocus()
    gm.press("T")  # the terrain brush has no use here
    assert window.toolbox.tool.title == "Select"
    gm.press("M")
    drag(gm, HALL[:2], (280, 200))
    click(gm, (100, 100))
    drag(gm, (280, 200), HALL[2:])
    assert alike(plan.rooms[1], rectangle(*HALL))
    next(action for action in window.toolbox.actions.values() if action.text() == "Lasso").trigger()
    corners = [CRYPT[:2], (540, 96), (450, 204), (288, 204)]
    click(gm, *corners, corners[0])
    assert alike(plan.rooms[2], Outline.through([at(*corner) for corner in corners]))
    gm.press("S")
    click(gm, (120, 120))
    gm.type("Hall")
    drag(gm, (120, 120), (100, 180))
    (pin,) = plan.sites.values()
    assert (pin.number, pin.name) == (1, "Hall")
    assert abs(complex(*point_of(plan.grid, pin)) - complex(*at(100, 180))) < 0.2
    assert len(campaign.history.done) == steps + 6

    gm.press("Alt+Up", "Ctrl+2", "Ctrl+P")
    gm.focus()
    gm.click("Enter", gm.dock.moves)
    assert gm.world is plan
    assert "see nothing yet" in gm.result() and "from the corner" not in gm.result()
    assert gm.dock.tabs.tabText(1) == "Pin"
    dark = gm.projected()
    window.map.setFocus()
    gm.press("K")
    click(gm, (220, 80))
    assert campaign.knowledge.opened_part == plan.rooms[1]
    hall = gm.projected()
    assert hall != dark
    assert "see nothing yet" not in gm.result()
    click(gm, (400, 130), (400, 130))
    assert gm.projected() == hall
    gm.press("U")
    drag(gm, (100, 260), (300, 320))
    assert campaign.knowledge.opened_part.contains(at(200, 290))
    gm.press("Ctrl+Z")
    assert gm.projected() == hall

    gm.press("Escape", "W")
    assert "no hexes to travel" in gm.result()
    assert "NE" not in [button.text() for button in gm.buttons()]
    click(gm, (200, 120))
    gm.click("Put the party here")
    drag(gm, (200, 120), (250, 200))
    assert gm.journey.hex.distance(plan.grid.hex_at(*at(250, 200))) <= 1
    moment = campaign.now.moment
    gm.press("Space")
    assert campaign.now.moment == moment + 6
    gm.click("Leave", gm.dock.moves)
    assert window.toolbox.tool is window.toolbox.select
    assert gm.shown_hexes() > 0

    campaign.edit("delete site", [gm.world.sites.remove(site)])
    gm.settle()
    assert "1 pin, 2 rooms" in window.banner.message.text()
    gm.click("Delete the plan too")
    assert list(campaign.maps) == [1]


def test_a_dropped_picture_is_offered_and_a_slow_one_blocks_nothing(
    launch, tmp_path, monkeypatch, qtbot
):
    trip = Trip("hexy")
    site = trip.site("The Barrow")
    slow = attach(trip.campaign, site, noise(7), "Deep")
    trip.campaign.focus(1)
    pyramid.decoding.cache_clear()  # other tests have the same picture
    pyramid.pyramid_of.cache_clear()
    gm, decode, gate = launch(trip.campaign), pyramid.decode, threading.Event()
    monkeypatch.setattr(pyramid, "decode", lambda data: gate.wait(20) and decode(data))
    try:
        trip.campaign.focus(slow.id)
        gm.window.map.repaint()
        assert not gm.window.map.complete
    finally:
        gate.set()
    qtbot.waitUntil(lambda: gm.window.map.complete)

    trip.campaign.focus(1)
    gm.window.session.select_site(site)
    (picture := tmp_path / "barrow.png").write_bytes(png(noise(1)))
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().defaultButton().click())
    gm.window.intake.take([picture])
    assert trip.campaign.maps[gm.world.id].site == site
    assert len(trip.campaign.maps) == 3


def right_click(gm, pixel, entry):
    QTest.mouseClick(gm.window.map, Qt.MouseButton.RightButton, pos=on_screen(gm, pixel))
    menu = QApplication.activePopupWidget()
    entries = {at.text().partition("\t")[0]: at for at in menu.actions()}
    menu.close()
    entries[entry].trigger()
    gm.focus()


def test_a_plan_has_its_own_right_click_and_no_tips_about_hexes(launch):
    trip = Trip("free")
    gm, campaign = launch(trip.campaign), trip.campaign
    assert gm.window.help.guide.lesson.name == "move"
    assert not gm.window.menus.actions["open_plan"].isVisible()
    plan = attach(campaign, trip.site("Barrow"), noise(1))
    room = add_room(campaign, rectangle(*HALL))
    trip("enter Barrow")
    assert gm.window.help.guide.lesson.name == "project"
    right_click(gm, (200, 200), "Open the room")
    right_click(gm, (200, 200), "Put the party here")
    assert is_open(campaign, room) and trip.journey.hex == plan.grid.hex_at(*at(200, 200))
    gm.menu("edit")
    right_click(gm, (100, 100), "Add a pin here")
    right_click(gm, (105, 103), "Make it secret")
    assert [pin.visibility for pin in plan.sites.values()] == ["secret"]
    right_click(gm, (100, 100), "Delete the pin")
    right_click(gm, (100, 100), "Delete the room")
    assert not plan.sites and not plan.rooms


def test_a_plan_first_seen_in_play_leaves_the_tool_panel_clear(launch):
    trip = Trip("hexy")
    plan = attach(trip.campaign, trip.site("The Barrow"), noise(7), "Deep")
    trip.campaign.focus(1)
    gm = launch(trip.campaign)
    gm.press("Ctrl+2")
    trip.campaign.focus(plan.id)
    gm.press("Ctrl+1")
    toolbox = gm.window.toolbox
    options = [widget for tool in toolbox._stand_ins.values() for widget in tool.options()]
    assert options
    assert [widget for widget in options if widget.isVisible()] == []
