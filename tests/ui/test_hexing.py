from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.formats.azgaar_worlds import Island


def test_the_gm_picks_a_part_of_a_world_and_its_scale(vale, qtbot, tmp_path):
    (path := tmp_path / "oval.map").write_bytes(Island().saved().encode())
    vale.window.intake.take([path])
    dialog = QApplication.activeModalWidget()
    qtbot.waitUntil(lambda: "62 × 33 hexes · 4 sites · 2 realms" in dialog.caption.text())
    picker = dialog.picker
    QTest.mousePress(picker, Qt.MouseButton.LeftButton, pos=QPoint(picker.width() * 3 // 5, 0))
    QTest.mouseMove(picker, picker.rect().bottomRight())
    QTest.mouseRelease(picker, Qt.MouseButton.LeftButton)
    assert picker.part[1:] == (0, 100, 100)
    vale.type("4", dialog.miles)
    vale.confirm(dialog)
    assert (vale.world.settings.miles_per_hex, vale.world.grid.rows) == (4, 50)
    assert [realm.name for realm in vale.world.regions.values()] == ["Eastmark"]
    assert "oval.map is imported" in vale.window.banner.message.text()
