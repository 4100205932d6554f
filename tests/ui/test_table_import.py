import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hexdesk.ui.tables.importing import import_tables

TWO = "Moor (2d6)\n2-4 Wolves <b>(2d6)</b>\n5+ [Fen]\n\nFen\n1 Frogs\n2 1d2: 1=eels, 2=mud"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "moor.txt"
    path.write_text(TWO)
    return path


def test_pasted_tables_are_previewed_and_come_as_one_undo_step(vale, qtbot):
    told = []
    dialog = import_tables(vale.window, vale.campaign, told=lambda *words: told.append(words))
    dialog.pasted.setPlainText(TWO)
    qtbot.waitUntil(lambda: dialog.list.rowCount() == 2)
    assert [dialog.list.item(0, at).text() for at in range(3)] == ["Moor", "2d6", "2"]
    assert "Wolves <b>(2d6)</b>" in dialog.rows.toPlainText()
    vale.confirm(dialog)
    assert set(vale.world.tables) == {"moor", "fen", "fen, row 2"}
    assert told[0][0].startswith("Imported 3 tables")
    vale.press("Ctrl+Z")
    assert not vale.world.tables


def test_only_ticked_tables_come_and_none_comes_twice(vale, file):
    for complaint in ("", "The campaign has these tables already."):
        dialog = import_tables(vale.window, vale.campaign, [file])
        dialog.list.item(1, 0).setCheckState(Qt.CheckState.Unchecked)
        assert "Moor calls Fen, which is not ticked." in dialog.remarks.toPlainText()
        if complaint:
            vale.confirm(dialog)
            assert dialog.complaint.text() == complaint
            dialog.reject()
        else:
            vale.confirm(dialog)
        assert list(vale.world.tables) == ["moor"]


def test_a_bad_file_is_named_and_text_can_still_be_pasted(vale, file):
    file.write_bytes(b"%PDF-1.4")
    dialog = import_tables(vale.window, vale.campaign, [file])
    assert dialog.complaint.text().startswith("moor.txt: this is a PDF")
    dialog.pasted.setPlainText("1 a\n2 b")
    vale.confirm(dialog)  # before the preview has caught up
    assert list(vale.world.tables) == ["pasted table"]


def test_the_tables_form_imports_into_its_own_copy(vale, file):
    form = vale.form("tables")
    vale.click("Import…", form)
    dialog = QApplication.activeModalWidget()
    vale.expect(file)
    vale.click("Choose files…", dialog)
    vale.confirm(dialog)
    assert form.editor.name.get() == "Moor"
    assert not vale.world.tables
    vale.confirm(form)
    assert len(vale.world.tables) == 3


def test_a_list_that_was_passed_over_is_taken_with_a_tick(vale, qtbot, tmp_path):
    (file := tmp_path / "fen.md").write_text("# Fen\nIt is wet.\n\n1. Owl\n2. Elk\n3. Imp")
    dialog = import_tables(vale.window, vale.campaign, [file])
    assert "Under Guesses" in dialog.complaint.text()
    dialog.guesses.item(0).setCheckState(Qt.CheckState.Checked)
    qtbot.waitUntil(lambda: dialog.list.rowCount() == 1)
    vale.confirm(dialog)
    assert vale.world.tables["fen"].dice == "d3"
