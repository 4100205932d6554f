import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import from_arrays
from hexdesk.storage.format.packing import campaign_members
from hexdesk.world.reshape import reshape
from hexdesk.world.world import World
from tests.ui.hands import SHIFT

ALT = Qt.KeyboardModifier.AltModifier


def selected(gm):
    cells = gm.window.toolbox.selection.cells
    return sorted(map(gm.number, from_arrays(*gm.world.grid.hexes(cells))))


def test_shift_adds_alt_subtracts_and_escape_cancels_and_then_clears(vale):
    vale.press("M")
    vale.drag("0101", "0202")
    vale.drag("0505", "0605", modifier=SHIFT)
    vale.click_hex("0201", modifier=ALT)
    assert selected(vale) == ["0101", "0102", "0202", "0505", "0605"]
    vale.drag("0303", "0404", release=False)
    vale.press("Escape")
    vale.release("0404")
    assert len(selected(vale)) == 5
    vale.press("Escape")
    assert not selected(vale)
    vale.press("Ctrl+A")
    assert len(selected(vale)) == 30
    vale.press("Ctrl+Shift+A")
    assert not selected(vale) and not vale.campaign.modified


def test_lasso_and_same_terrain_then_fill(vale):
    vale.press("Q")
    vale.drag("0302", "0402", "0403", "0304", "0203", "0202")
    assert selected(vale) == ["0202", "0203", "0302", "0303", "0304", "0402", "0403"]
    vale.press("A")
    vale.click_hex("0401")
    joined = selected(vale)
    assert {"0401", "0402", "0501"} <= set(joined) and "0301" not in joined
    vale.choose(vale.window.toolbox.palette, "Desert")
    vale.click("Fill with")
    assert {vale.world.terrain_at(vale.hex(at)).name for at in joined} == {"Desert"}


def test_a_move_is_one_step_and_undo_brings_the_selection_back(vale):
    before, sites = (
        list(campaign_members(vale.campaign)),
        vale.world.sites.at(vale.hex("0304")).keys(),
    )
    vale.press("M")
    vale.drag("0304", "0305")
    vale.drag("0304", "0502", release=False)
    vale.press("Escape")
    vale.release("0502")
    assert not vale.campaign.modified
    vale.drag("0304", "0402", "0502")
    assert selected(vale) == ["0502", "0503"]
    assert vale.world.sites.at(vale.hex("0502")).keys() == sites
    vale.press("Ctrl+Z")
    assert (list(campaign_members(vale.campaign)), selected(vale)) == (before, ["0304", "0305"])
    vale.press("Ctrl+Y")
    assert selected(vale) == ["0502", "0503"]


def test_a_cut_is_pasted_into_another_campaign_where_the_click_falls(vale):
    vale.press("M")
    vale.click_hex("0304")
    vale.press("Ctrl+X")
    assert not vale.world.sites.at(vale.hex("0304"))
    other = Campaign(World(Grid(columns=4, rows=4, orientation="pointy"), {}))
    vale.window.session.replace(other, None, "Other")
    assert not selected(vale)
    vale.press("Ctrl+V", "Escape")
    vale.click_hex("0101")
    assert not other.modified
    vale.press("Ctrl+V")
    QTest.mouseMove(vale.window.map, vale.at("0303"))
    vale.window.map.grab()
    vale.click_hex("0202")
    assert selected(vale) == ["0202"]
    assert len(other.world.sites.at(vale.hex("0202"))) == 3
    assert (other.world.terrain_at(vale.hex("0202")).name, len(other.history.done)) == ("plain", 1)


def test_the_selection_keeps_its_hexes_when_the_map_is_cropped(vale):
    vale.press("M")
    vale.drag("0101", "0302")
    grid = vale.world.grid.but(first_column=3, columns=9)
    vale.campaign.edit("crop", reshape(vale.world, grid))
    assert selected(vale) == ["0301", "0302"]
    vale.press("Del")
    assert vale.world.terrain_at(vale.hex("0301")) is None


def test_text_fields_keep_their_own_keys(vale):
    vale.click_hex("0502")
    vale.press("M")
    vale.drag("0101", "0202")
    vale.press("Ctrl+C")
    notes = vale.window.inspector.notes
    vale.type("abc", into=notes)
    vale.press("Ctrl+A", "Ctrl+X", "Ctrl+V", "Ctrl+V", "Backspace", "Left", "Del")
    assert (notes.get(), len(selected(vale))) == ("abca", 4)
    assert vale.world.terrain_at(vale.hex("0101"))
    vale.window.banner.tell("Imported", ["A line to copy"])
    vale.click("Details")
    vale.window.banner.details.setFocus()
    vale.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "A line to copy"
    QApplication.clipboard().clear()


def test_play_mode_cannot_touch_the_selection(vale):
    vale.press("Ctrl+A", "Ctrl+C", "Ctrl+2", "Del", "Ctrl+X", "Ctrl+V")
    vale.click_hex("0303")
    assert not vale.campaign.modified


def test_scatter_and_generate_work_on_the_selection(vale):
    vale.press("M")
    vale.click_hex("0601")
    vale.menu("scatter")
    assert vale.window.banner.isVisible() and not vale.campaign.modified
    dialog = vale.form("generate_into")
    assert dialog.windowTitle().startswith("Generate in the selection")
    dialog.reject()


@pytest.mark.parametrize("scale", [3, 40])
def test_the_selection_is_drawn_only_on_its_hexes(vale, scale):
    view = vale.window.map
    view.zoom(scale / view.camera.scale)
    view.renderer.paint = lambda painter, camera, budget, under, part: (
        painter.fillRect(view.rect(), "white") or under() or True
    )
    vale.press("M")
    vale.drag("0101", "0303")
    image = view.grab().toImage()
    tinted = [image.pixelColor(vale.at(at)).name() != "#ffffff" for at in ("0202", "0505")]
    assert tinted == [True, False]
