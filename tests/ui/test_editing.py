import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog

from hexdesk.storage.format.packing import campaign_members
from hexdesk.world.things import PathKind, Region, Site
from hexdesk.world.world import Layer
from tests.ui.hands import LEFT, PLAIN, SHIFT


def terrain(gm, *numbers):
    return [(found := gm.world.terrain_at(gm.hex(at))) and found.name for at in numbers]


def paths(gm, kind):
    return [[gm.number(at) for at in p.hexes] for p in gm.world.paths.values() if p.kind is kind]


@pytest.mark.parametrize("key", "TGEHRWNLCD")
def test_a_gesture_is_one_undo_step_and_escape_cancels_it(vale, key):
    before = list(campaign_members(vale.campaign))
    vale.press(key)
    vale.drag("0103", "0305", "0504", release=False)
    vale.press("Escape")
    vale.release("0504")
    assert list(campaign_members(vale.campaign)) == before
    assert not vale.window.isWindowModified()

    vale.drag("0103", "0305", "0504")
    after = list(campaign_members(vale.campaign))
    assert after != before
    assert vale.window.isWindowModified()
    vale.press("Ctrl+Z")
    assert list(campaign_members(vale.campaign)) == before
    assert not vale.window.isWindowModified()
    vale.press("Ctrl+Y")
    assert list(campaign_members(vale.campaign)) == after


def test_a_fast_stroke_leaves_no_gaps(vale):
    vale.press("T")
    vale.choose(vale.window.toolbox.palette, "Desert")
    vale.drag("0501", "0505")
    assert terrain(vale, "0501", "0502", "0503", "0504", "0505", "0403") == ["Desert"] * 5 + [
        "plain"
    ]


def test_shift_click_picks_a_terrain_and_fill_stops_at_others(vale):
    vale.press("T")
    vale.click_hex("0405", modifier=SHIFT)
    assert not vale.campaign.modified
    vale.press("G")
    vale.click_hex("0401")
    assert terrain(vale, "0401", "0402", "0501", "0301") == ["lake", "lake", "lake", "forest"]


def test_a_stroke_raises_each_hex_once(vale):
    vale.press("H")
    vale.drag("0103", "0105", "0103")
    assert vale.world.elevation_at(vale.hex("0104")) == 50
    vale.click_hex("0303", modifier=SHIFT)
    assert vale.world.elevation_at(vale.hex("0303")) == 50


def test_roads_by_clicks_and_rivers_by_dragging(vale):
    vale.press("R")
    for number in ("0501", "0503", "0503", "0101"):
        vale.click_hex(number)
    assert paths(vale, PathKind.ROAD)[1:] == [["0501", "0502", "0503"]]
    vale.press("W")
    vale.drag("0101", "0104", "0103")
    assert paths(vale, PathKind.RIVER)[1:] == [["0101", "0102", "0103"]]


def test_the_eraser_takes_only_what_is_chosen(vale):
    vale.press("E")
    target = vale.window.toolbox.tool.target
    vale.choose(target, "Paths")
    vale.click_hex("0304")
    assert paths(vale, PathKind.ROAD) == [["0105", "0204"]]
    assert len(vale.world.sites.at(vale.hex("0304"))) == 3
    vale.choose(target, "Sites")
    vale.click_hex("0304")
    assert not vale.world.sites.at(vale.hex("0304"))
    assert terrain(vale, "0304") == ["plain"]


def test_typing_in_the_inspector_fires_no_shortcut_and_undoes_as_one(vale):
    vale.click_hex("0502")
    inspector = vale.window.inspector
    vale.type("the wolves <b>den", into=inspector.notes)
    assert vale.world.key_at(vale.hex("0502")).notes == "the wolves <b>den"
    assert vale.window.toolbox.tool is vale.window.toolbox.select
    assert not vale.window.projector.curtained
    vale.press("Escape", "Ctrl+Z")
    assert not vale.campaign.modified
    assert inspector.notes.get() == ""


def test_the_inspector_edits_the_hex_and_its_sites(vale):
    vale.click_hex("0502")
    place, inspector = vale.hex("0502"), vale.window.inspector
    vale.choose(inspector.terrain, "hill")
    assert inspector.elevation.get() == 100
    vale.type("1250", into=inspector.elevation)
    assert vale.world.elevation_at(place) == 1250
    QTest.mouseClick(inspector.picker, LEFT, pos=inspector.picker.position_of(place, 3).toPoint())
    vale.type("Lair")
    vale.choose(inspector.site_form.fields["visibility"], "Hidden")
    vale.click("Smoke")
    (site,) = vale.world.sites.at(place).values()
    assert (site.name, site.sextant, site.visibility, site.cues) == (
        "Lair",
        3,
        "hidden",
        ("smoke",),
    )
    vale.click("Delete this site")
    assert not vale.world.sites.at(place)


def test_regions_are_painted_named_and_deleted(vale):
    vale.press("N")
    tool = vale.window.toolbox.tool
    vale.type("Mirk", into=tool.name)
    vale.drag("0101", "0102")
    assert vale.world.region_at(vale.hex("0102")).name == "Mirk"
    vale.click("Delete region")
    assert not vale.world.regions
    assert not vale.world.layers[Layer.REGION].any()


def test_a_realm_is_painted_over_regions_and_given_a_capital(vale, monkeypatch):
    vale.press("N")
    vale.drag("0101", "0102")
    vale.press("Shift+N")
    tool, world = vale.window.toolbox.tool, vale.world
    assert tool.region.count() == 1
    seat = world.sites.next_id()
    vale.campaign.edit("site", [world.sites.put(seat, Site(hex=vale.hex("0102"), name="Ost"))])
    vale.type("Ostmark", into=tool.name)
    vale.drag("0102", "0103")
    vale.choose(tool.capital, "Capital: Ost")
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
    vale.click("Colour…")
    assert world.regions_at(vale.hex("0102")) == [1, 2]
    assert world.regions[2] == Region(name="Ostmark", colour="#123456", capital=seat)
    vale.click("Delete realm")
    assert world.regions_at(vale.hex("0102")) == [1]
    vale.press("Ctrl+Z")
    assert world.capital_of(2) == seat


def test_a_stray_drag_in_play_mode_never_paints(vale):
    vale.press("T", "Ctrl+2", "T", "G")
    vale.drag("0103", "0305")
    assert not vale.campaign.modified


@pytest.mark.parametrize("hexes", ["Flat", "Pointy"])
@pytest.mark.parametrize("offset", ["Even", "Odd"])
def test_a_new_map_opens_fitted_and_clicks_find_their_sextants(vale, hexes, offset):
    dialog = vale.form("new")
    vale.type("9", into=dialog.columns)
    vale.type("7", into=dialog.rows)
    vale.choose(dialog.orientation, hexes)
    vale.choose(dialog.shifted, offset)
    vale.confirm(dialog)
    grid, session = vale.world.grid, vale.window.session
    assert (grid.shape, grid.orientation, grid.shifted) == ((7, 9), hexes.lower(), offset.lower())
    for number, sextant in (("0101", 6), ("0907", 3), ("0404", None), ("0901", 2)):
        assert vale.window.map.rect().contains(vale.at(number, sextant))
        vale.click_hex(number, sextant)
        assert (vale.number(session.hex), session.sextant) == (number, sextant)


def scroll(view, at, angle, pixels=(0, 0), phase=Qt.ScrollPhase.NoScrollPhase, modifier=PLAIN):
    no_button = Qt.MouseButton.NoButton
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), no_button, modifier, phase, False)
    QApplication.sendEvent(view, event)


def test_wheel_pinch_and_keys_zoom_while_trackpad_and_drag_pan(vale):
    view, at = vale.window.map, QPointF(300, 200)
    fitted, under = view.camera, view.camera.to_map(300, 200)
    scroll(view, at, (0, 120))
    pinch, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(view, QNativeGestureEvent(pinch, device, 2, at, at, at, 0.2, QPointF()))
    assert view.camera.scale == pytest.approx(fitted.scale * 1.25 * 1.2)
    assert view.camera.to_map(300, 200) == pytest.approx(under)

    scroll(view, at, (20, 60), (10, 30), Qt.ScrollPhase.ScrollUpdate)
    assert view.camera.to_map(310, 230) == pytest.approx(under)
    QTest.mousePress(view, LEFT, pos=QPoint(310, 230))
    QTest.mouseMove(view, QPoint(350, 200))
    QTest.mouseRelease(view, LEFT, pos=QPoint(350, 200))
    assert view.camera.to_map(350, 200) == pytest.approx(under)
    assert vale.window.session.hex is None

    vale.press("Ctrl+0", "Ctrl+-", "Ctrl+-", "Ctrl+=")
    assert view.camera.scale == pytest.approx(fitted.scale / 1.25)


def test_the_keyboard_alone_can_paint(vale):
    vale.click_hex("0103")
    vale.press("Down", "T", "Return")
    assert terrain(vale, "0103", "0104") == ["plain", "forest"]


def test_delete_never_wipes_an_area_that_the_gm_has_left(vale):
    vale.press("Ctrl+A", "V")
    vale.click_hex("0304")
    vale.press("Delete")
    assert not vale.campaign.modified


def test_a_move_that_would_lose_a_site_is_refused(vale):
    vale.press("M", "Ctrl+A")
    vale.drag("0303", "0302")
    assert "would fall off the map" in vale.window.banner.message.text()
    assert not vale.campaign.modified


def test_brackets_size_the_brush_and_leave_the_projector_alone(vale):
    shot = vale.window.projector.shot
    vale.press("T", "]")
    vale.click_hex("0504")
    assert terrain(vale, "0503", "0603", "0505") == ["forest"] * 3
    assert vale.window.projector.shot == shot


def test_a_new_label_on_a_known_hex_starts_gm_only(start):
    gm = start("0204")
    gm.press("Ctrl+1", "X")
    gm.click_hex("0204")
    gm.type("The reeve did it")
    assert [label.gm_only for label in gm.world.labels.values()] == [True]
