"""Detail maps and unrelated maps in the window."""

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.maps import add_map
from hexdesk.grid.layout import SQRT3
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.storage.reading import load_campaign
from hexdesk.world.maps import MapEntry
from hexdesk.world.tables import Stocking
from hexdesk.world.things import Site
from tests.plans import noise, png
from tests.support import DATA, add, add_table, even_world, fingerprint, refine
from tests.ui.hands import LEFT, PLAIN


def double_click(gm, number, sextant=None):
    at = gm.at(number, sextant)
    QTest.mouseClick(gm.window.map, LEFT, PLAIN, at)
    QTest.mouseDClick(gm.window.map, LEFT, PLAIN, at)
    QTest.mouseRelease(gm.window.map, LEFT, PLAIN, at)
    gm.settle()


def crumbs(gm):
    buttons = sorted(gm.buttons(gm.window.maps.breadcrumb), key=lambda made: made.x())
    return [made.text() for made in buttons if made.text()]


def shown(gm):
    return gm.campaign.map_name(gm.campaign.map_id)


def next_form(gm):
    gm.settle()
    gm.focus(form := QApplication.activeModalWidget())
    return form


def differences(gm):
    for _ in range(4):
        gm.window.maps.breadcrumb.watch.catch_up()
    return [text for text in crumbs(gm) if "difference" in text]


def test_a_detail_map_is_made_entered_painted_and_undone(vale):
    gm, view, before = vale, vale.window.map, fingerprint(vale.campaign)
    assert gm.window.maps.breadcrumb is None
    gm.press("M")
    gm.drag("0203", "0304")
    form = gm.form("detail_map")
    gm.type("R&D <b>")
    gm.type("4", form.scale)
    gm.confirm(form)
    assert crumbs(gm) == ["vale", "R&&D <b>"]
    assert (len(gm.world.sites), gm.world.settings.miles_per_hex) == (3, 1.5)

    gm.menu("zoom_in")
    inner = view.camera
    gm.click("vale")
    assert view.camera != inner
    gm.press("V")
    double_click(gm, "0505")
    assert shown(gm) == "vale"
    double_click(gm, "0304")
    assert (shown(gm), view.camera) == ("R&D <b>", inner)
    assert differences(gm) == []

    gm.press("Alt+Up", "T")
    gm.choose(gm.window.toolbox.palette, "forest")
    gm.click_hex("0203")
    assert differences(gm) == ["1 difference from R&&D <b>…"]
    gm.click("1 difference")
    form = next_form(gm)
    assert form.lines.item(0).text() == "0203: forest on vale, plain on R&D <b>"
    gm.confirm(form)
    assert (shown(gm), differences(gm)) == ("vale", [])
    gm.menu("undo")  # of the repainting, which was on the other map
    assert (shown(gm), differences(gm)) == ("R&D <b>", ["1 difference from vale…"])
    gm.menu("undo")
    assert shown(gm) == "vale"
    gm.menu("undo")
    assert not gm.window.maps.breadcrumb.isVisible()
    assert fingerprint(gm.campaign) == before


def test_maps_are_added_joined_renamed_and_deleted(vale, tmp_path):
    gm = vale
    form = gm.form("add_map")
    gm.type("VALE")
    gm.confirm(form)
    assert "already a map called" in form.complaint.text()
    gm.type("Below", form.name)
    gm.confirm(form)
    gm.confirm(next_form(gm))
    assert (shown(gm), gm.world.grid.columns) == ("Below", 30)
    gm.press("S")
    gm.click_hex("1010")
    gm.type("Stair")
    form = gm.form("join_sites")
    gm.type("cave", form.query)
    gm.confirm(form)
    gm.window.map.setFocus()
    gm.press("V")
    double_click(gm, "1010")
    assert (shown(gm), gm.window.session.site.name) == ("vale", "Cave")

    form = gm.form("add_map")
    gm.click("From a file", form)
    gm.expect(DATA / "vale.txt")
    gm.confirm(form)
    assert (shown(gm), gm.window.session.name) == ("vale 2", "Test")
    assert "vale.txt is imported" in gm.window.banner.message.text()

    gm.menu("maps")
    tree = gm.window.maps.map_list.tree
    rows = [tree.topLevelItem(at) for at in range(3)]
    assert [row.text(1) for row in rows] == ["Joined to Below", "Joined to vale", "Map"]
    gm.choose(tree, "Below")
    gm.click("Rename")
    form = next_form(gm)
    gm.type("The Deeps")
    gm.confirm(form)
    assert gm.window.documents.save_to(tmp_path / "three.hexdesk")
    assert load_campaign(tmp_path / "three.hexdesk").map_names[2] == "The Deeps"

    asked = []

    def agree():
        asked.append((box := QApplication.activeModalWidget()).text())
        gm.click("Delete", box)

    QTimer.singleShot(0, agree)
    gm.click("Delete…")
    assert "• 1 site\n• the way there from vale" in asked[0]
    assert (list(gm.campaign.map_names.values()), len(gm.campaign.joins)) == (["vale", "vale 2"], 0)
    gm.menu("undo")
    assert (shown(gm), len(gm.campaign.joins)) == ("The Deeps", 2)


def test_the_view_and_the_projector_follow_the_party_and_not_the_gm(start):
    gm = start("0304", ask=False)
    refine(gm.campaign, gm.hex("0304"), gm.hex("0303"), name="Ambush")
    gm.press("Ctrl+P")
    gm.focus()
    outside = gm.projected()
    double_click(gm, "0303")
    assert crumbs(gm) == ["vale", "Ambush", "The party: on vale"]
    assert gm.projected() == outside
    gm.click("The party: on")
    gm.press("Space")
    gm.click("Enter", gm.dock.moves)
    assert (shown(gm), gm.journey.map) == ("Ambush", 2)
    inside = gm.projected()
    assert gm.window.projector.view.map.world.settings.miles_per_hex == 1
    gm.press("Alt+Up")
    assert gm.projected() == inside
    gm.press("Home")
    gm.click("Leave", gm.dock.moves)
    assert (shown(gm), gm.journey.map) == ("vale", 1)


def test_the_dock_the_journal_and_the_forms_on_a_map_that_the_party_is_not_on(start):
    gm = start("0304", ask=False)
    campaign, window, home = gm.campaign, gm.window, gm.world
    below = even_world(size=8, first_column=20)
    add(below.sites, Site(hex=below.grid.parse("2202"), name="Well", notes="A troll."))
    add_table(below, "Eels", "one eel")
    below.settings = below.settings.but(stocking=Stocking(tables={"day": "Eels"}))
    campaign.edit("add", add_map(campaign, below, MapEntry(name="Below")))
    (well,) = below.sites
    inner = refine(campaign, gm.hex("0304"), scale=4)
    window.maps.navigator.show(below.id)
    gm.click_hex("2202")
    assert "A troll." in gm.hex_page()
    assert window.thumbnail.isVisible()
    gm.follow(gm.dock.hex_panel.prose, "Show to players")
    window.projector.show_card(well)
    assert window.projector.shot.card is not None
    gm.press("Z")
    gm.drag("2101", "2404")
    assert window.projector.shot.frame is None
    gm.press("V")

    gm.click_hex("2303")
    gm.click("Put the party here")
    assert gm.journey.map == below.id
    gm.dock.tabs.setCurrentWidget(gm.dock.journal)
    gm.follow(gm.dock.journal.prose, "0304, vale")
    assert (gm.world, gm.number(window.session.hex)) == (home, "0304")
    window.key.search()
    gm.type("put at")
    gm.press("Return")
    assert (gm.world, gm.number(window.session.hex)) == (below, "2303")

    window.maps.navigator.show(home.id)
    form = gm.form("tables")
    form.editor.list.setCurrentRow(0)
    gm.type("Lampreys", form.editor.name)
    gm.confirm(form)
    assert below.settings.stocking.tables == {"day": "Lampreys"}
    form = gm.form("setup")
    gm.type("10", form.miles)
    gm.confirm(form)
    assert inner.settings.miles_per_hex == 2.5


def test_a_detail_map_is_outlined_on_its_parent_for_the_gm(vale):
    refine(vale.campaign, vale.hex("0103"), vale.hex("0104"))
    image, view, grid = vale.window.map.grab().toImage(), vale.window.map, vale.world.grid

    def outlined(number, side):
        edge = view.camera.to_screen(*grid.toward(vale.hex(number), side, SQRT3 / 2))
        x, y = (int(at) for at in edge)
        return any(image.pixelColor(x, y + by).name() == GM_ONLY for by in (-1, 0, 1))

    north, south = 6, 3
    assert [outlined("0103", north), outlined("0104", south)] == [True, True]
    assert [outlined("0103", south), outlined("0503", north)] == [False, False]


def test_a_map_is_added_from_a_picture(vale, tmp_path):
    (picture := tmp_path / "below.png").write_bytes(png(noise(1)))
    before, form = fingerprint(vale.campaign), vale.form("add_map")
    vale.click("From a picture", form)
    vale.expect(picture)
    form.accept()
    vale.settle()
    form = next_form(vale)
    for pixel in ((40, 40), (500, 305)):
        at = QPointF(*form.board.camera.to_screen(*pixel)).toPoint()
        QTest.mouseClick(form.board, Qt.MouseButton.LeftButton, pos=at)
    vale.type("0905", into=form.numbers[1])
    vale.confirm(form)
    assert vale.world.id == 2 and vale.world.settings.backdrop.picture in vale.campaign.pictures
    vale.menu("undo")
    assert fingerprint(vale.campaign) == before


@pytest.mark.parametrize("beside", [None, "key"])
def test_a_site_is_added_moved_and_deleted_on_a_detail_map(vale, beside):
    campaign, land = vale.campaign, vale.world
    detail, before = refine(campaign, vale.hex("0502"), scale=3), set(land.sites)
    centre = campaign.maps[detail.id].detail.parts.centre(vale.hex("0502"))
    campaign.focus(detail.id)
    if beside:
        vale.menu(beside)
    vale.click_hex(number := vale.number(centre))
    vale.window.map.setFocus()
    vale.press("S")
    vale.click_hex(number)
    (site,) = land.sites.keys() - before
    vale.drag(number, vale.number(centre.step(1)))
    assert detail.sites[site].hex == centre.step(1)
    vale.menu("delete")
    assert set(land.sites) == before
