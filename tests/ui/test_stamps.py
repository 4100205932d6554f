"""The stamp tool and named layers, by hand."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from hexdesk.ui.stamps.handles import StampFrame
from hexdesk.world.plans import point_of
from tests.support import png
from tests.ui.hands import LEFT, PLAIN, SHIFT


@pytest.fixture
def tool(vale):
    vale.press("Shift+S")
    return vale.window.toolbox.tool


def frame_of(gm, key=1):
    view = gm.window.map
    return StampFrame(view.renderer.scene, gm.world.stamps[key], view.camera.scale)


def pull(gm, start, end, modifier=PLAIN):
    """From one point of the map to another."""
    view = gm.window.map
    start, end = (QPointF(*view.camera.to_screen(*at)).toPoint() for at in (start, end))
    QTest.mousePress(view, LEFT, modifier, start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, LEFT, modifier, end)
    gm.settle()


def test_a_stamp_is_placed_moved_scaled_turned_flipped_and_deleted_a_step_at_a_time(vale, tool):
    stamps, steps = vale.world.stamps, len(vale.campaign.history.done)
    vale.choose(tool.palette, "Tower")
    vale.click_hex("0202")
    placed = stamps[1]
    assert (placed.art, placed.hex) == ("tower", vale.hex("0202"))
    vale.drag("0202", "0403")
    assert stamps[1].hex == vale.hex("0403")
    x, y = point_of(vale.world.grid, stamps[1])
    corner = frame_of(vale).corners[0]
    pull(vale, corner, (3 * corner[0] - 2 * x, 3 * corner[1] - 2 * y))
    assert stamps[1].size == pytest.approx(3 * placed.size, rel=0.08)
    pull(vale, frame_of(vale).knob, (x + 2, y))
    assert stamps[1].angle == pytest.approx(90, abs=2)
    vale.click("Flipped")
    assert stamps[1].flipped
    vale.press("Del")
    assert (len(stamps), len(vale.campaign.history.done)) == (0, steps + 6)
    vale.press(*["Ctrl+Z"] * 5)
    assert stamps[1] == placed


def test_escape_drops_a_drag_and_shift_stamps_over_another(vale, tool):
    vale.click_hex("0202")
    placed = vale.world.stamps[1]
    vale.drag("0202", "0403", release=False)
    vale.press("Esc")
    vale.release("0403")
    vale.click_hex("0202")
    assert vale.world.stamps.ordered() == {1: placed}
    vale.click_hex("0202", modifier=SHIFT)
    assert len(vale.world.stamps) == 2


def test_the_gms_own_picture_is_stamped_and_erased(vale, tool, tmp_path):
    (file := tmp_path / "secret lair.png").write_bytes(png(np.full((6, 9), 0xFF203040, np.uint32)))
    vale.expect(file)
    vale.click("Picture…")
    vale.focus()
    vale.click_hex("0303")
    stamp = vale.world.stamps[1]
    assert (stamp.art, vale.world.pictures_in_use()) == ("", [stamp.picture])
    vale.press("E")
    vale.choose(vale.window.toolbox.tool.target, "Stamps")
    vale.click_hex("0303")
    assert not vale.world.stamps


def test_a_layer_is_made_filled_kept_secret_and_locked(vale, tool):
    assert not tool.form.group.isVisible()
    dialog = vale.form("groups")
    vale.click("Add a layer", dialog)
    vale.type("Plot")
    vale.click("GM-only", dialog)
    vale.click("Close", dialog)
    vale.focus()
    assert not tool.form.fields["gm_only"].get()
    vale.choose(tool.form.group, "Plot")
    assert not tool.form.fields["gm_only"].isEnabled()
    vale.click_hex("0202")
    vale.press("R")
    vale.choose(vale.window.toolbox.tool.group, "Plot")
    vale.drag("0501", "0601")
    vale.press("X")
    vale.choose(vale.window.toolbox.tool.fields["group"], "Plot")
    vale.click_hex("0504")
    vale.type("Ambush")
    vale.press("Return", "Esc")
    stores = vale.world.stamps, vale.world.paths, vale.world.labels

    def members():
        return [thing for store in stores for thing in store.values() if thing.group]

    assert [thing.gm_only for thing in members()] == [True] * 3
    dialog = vale.form("groups")
    vale.click("GM-only", dialog)
    vale.click("Locked", dialog)
    vale.click("Close", dialog)
    vale.focus()
    locked = members()
    assert [thing.gm_only for thing in locked] == [False] * 3
    for key, start in (("Shift+S", "0202"), ("R", "0601"), ("X", "0504")):
        vale.press(key)
        vale.drag(start, "0402")
        vale.press("Esc", "Ctrl+0")
    assert members() == locked
