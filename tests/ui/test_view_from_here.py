from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hexdesk.campaign.vista import vista_of
from hexdesk.cli.play import play_line
from hexdesk.export.catalogue import KINDS
from hexdesk.export.landscape import landscape_picture
from hexdesk.ui.view_from_here.panel import LandscapePanel
from tests.support import NW, away, even_world, hexy, paint
from tests.ui.hands import LEFT
from tests.vistas import hilltop


def at_the_table(launch, campaign):
    gm = launch(campaign)
    gm.press("Ctrl+2", "Ctrl+P")
    gm.focus()
    return gm


def test_the_view_is_shown_turned_and_taken_away(launch, qtbot):
    gm = at_the_table(launch, hilltop())
    their_map = gm.projected()
    gm.press("B")
    curtain = gm.projected()
    gm.press("G")
    panel = gm.window.findChild(LandscapePanel)
    show = panel.landscape
    qtbot.waitUntil(lambda: show.finished, timeout=30_000)
    assert panel.isVisible()
    assert gm.projected() == curtain
    gm.press("B")
    ahead, facing = gm.projected(), show.facing
    assert ahead not in (their_map, curtain)

    gm.press(".")
    qtbot.waitUntil(lambda: show.finished, timeout=5000)
    assert show.facing == facing + 45
    assert gm.projected() != ahead
    QTest.mousePress(panel.picture, LEFT, pos=QPoint(100, 50))
    QTest.mouseMove(panel.picture, QPoint(200, 50))
    QTest.mouseRelease(panel.picture, LEFT, pos=QPoint(200, 50))
    assert facing < show.facing < facing + 45

    gm.press("F")
    frozen = gm.projected()
    gm.press(",")
    play_line(gm.campaign, "go S navigation=6")
    gm.settle()
    assert gm.projected() == frozen
    gm.press("F")
    assert not panel.isVisible()
    gm.press("Ctrl+Z")
    assert gm.projected() == their_map

    gm.press("G")
    assert panel.isVisible()
    gm.press("Escape")
    assert not panel.isVisible()
    assert gm.projected() == their_map


def test_the_gm_is_asked_before_a_lost_party_sees_its_error(launch, qtbot):
    world = even_world("hills")
    paint(world, away(NW), "badlands")
    trip = hexy(world)
    trip("go N navigation=2 check=6")
    gm = at_the_table(launch, trip.campaign)
    gm.press("G")
    show = gm.window.findChild(LandscapePanel).landscape
    assert show.vista is None
    assert "where their map has hills" in gm.window.banner.message.text()
    gm.click("Show it anyway", gm.window.banner)
    assert show.vista.title == "Badlands"
    gm.press("G")
    assert show.vista is None

    recap = gm.form("recap")
    assert recap.recap.landscape is None
    recap.landscape.click()
    assert recap.recap.landscape is None  # the click has not waited for it
    qtbot.waitUntil(lambda: recap.recap.landscape is not None, timeout=30_000)
    assert "where their map has hills" in recap.outcome.text()
    recap.landscape.click()
    assert recap.recap.landscape is None
    recap.close()

    export = gm.form("export")
    export.kinds.setCurrentRow(list(KINDS).index("view"))
    qtbot.waitUntil(lambda: "where their map has hills" in export.remark.text(), timeout=30_000)
    qtbot.waitUntil(lambda: export.pane.image is not None, timeout=30_000)
    assert export.pane.image == landscape_picture(vista_of(gm.campaign), "best", 800)
