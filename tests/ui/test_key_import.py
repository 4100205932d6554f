import pytest
from PySide6.QtCore import Qt

from hexdesk.formats.hexkey.headings import Field
from hexdesk.formats.hexkey.preview import RowOutcome
from hexdesk.ui.importing.key_import import import_key
from hexdesk.world.things import Visibility


@pytest.fixture
def told():
    return []


@pytest.fixture
def dialog(vale, told):
    campaign = vale.window.session.campaign
    return import_key(vale.window, campaign, told=lambda *said: told.append(said))


@pytest.fixture
def paste(dialog, qtbot):
    def paste(text):
        with qtbot.waitSignal(dialog.model.modelReset):
            dialog.text.setPlainText(text)

    return paste


def rows(dialog):
    model = dialog.model
    return [
        [model.data(model.index(row, column)) for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def choose(choice, value):
    choice.put(value)
    choice.activated.emit(choice.currentIndex())


def test_pasted_lines_are_previewed_and_merge_as_one_undo_step(vale, dialog, paste, told, qtbot):
    assert not dialog.merge_button.isEnabled()
    paste("0101 Old mill. <b>Rats</b>\n0102 Nothing lives here.\n0909 Far tower\n0201 Cave")
    assert rows(dialog) == [
        ["0101", "", "Old mill", "centre", "secret", "<b>Rats</b>", "New site"],
        ["0102", "", "", "", "", "Nothing lives here.", "Notes"],
        ["0909", "", "Far tower", "", "", "", "Left out: off the map"],
        ["0201", "", "Cave", "NW", "hidden", "", "Nothing new"],
    ]
    assert "&lt;b&gt;" in dialog.model.data(dialog.model.index(0, 5), Qt.ItemDataRole.ToolTipRole)
    assert dialog.summary.text() == "1 new site, 1 hex note. 1 row left out."
    assert "off the map" in dialog.remarks.toPlainText()
    choose(dialog.filter, RowOutcome.LEFT_OUT)
    assert [row[0] for row in rows(dialog)] == ["0909"]
    choose(dialog.free_names, Visibility.ORDINARY)
    assert len(vale.world.sites) == 6
    qtbot.mouseClick(dialog.merge_button, Qt.MouseButton.LeftButton)
    assert (vale.world.sites[7].visibility, len(vale.world.key)) == ("ordinary", 1)
    assert told[0][0] == "The pasted key is merged."
    vale.window.session.campaign.undo()
    assert (len(vale.world.sites), len(vale.world.key)) == (6, 0)


def test_the_gm_says_which_column_is_which(dialog, paste):
    paste("Feld\tLand\tOrt\n0101\tswamp\tMühle\n0102\thills\tTurm")
    assert rows(dialog)[0] == ["0101", "swamp", "", "", "", "Mühle", "Notes, terrain"]
    choose(dialog.columns.choices[2], Field.SITE)
    choose(dialog.columns.choices[1], Field.UNKNOWN)
    assert rows(dialog)[0] == ["0101", "", "Mühle", "centre", "ordinary", "", "New site"]
    choose(dialog.columns.choices[0], Field.NOTES)
    assert (rows(dialog), dialog.merge_button.isEnabled()) == ([], False)
    choose(dialog.columns.choices[0], Field.HEX)
    assert dialog.merge_button.isEnabled()


def test_a_bad_file_says_why_and_leaves_nothing_to_merge(dialog, paste, tmp_path):
    paste("0101 Old mill")
    (tmp_path / "key.csv").write_text("hex,site\n")
    dialog.read_file(tmp_path / "key.csv")
    assert "has headings but no rows" in dialog.summary.text()
    assert (rows(dialog), dialog.merge_button.isEnabled()) == ([], False)


def test_merge_takes_what_was_typed_a_moment_ago(vale, dialog, paste):
    paste("0101 Old mill")
    dialog.text.setPlainText("0101 New mill")
    dialog.accept()
    assert vale.world.sites[7].name == "New mill"


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "Мельница"), ("cp932", "古い水車小屋")])
def test_the_gm_says_which_encoding_it_is(dialog, paste, tmp_path, encoding, name):
    (tmp_path / "key.csv").write_bytes(f"hex,site\n0101,{name}".encode(encoding))
    dialog.read_file(tmp_path / "key.csv")
    assert "UTF-8" in dialog.summary.text() + dialog.remarks.toPlainText()
    assert dialog.encoding.isVisible()
    choose(dialog.encoding, encoding)
    assert (rows(dialog)[0][2], dialog.remarks.toPlainText()) == (name, "")
    paste("0101 Old mill")
    assert not dialog.encoding.isVisible()


def test_the_preview_shows_roads_towns_and_secret_hexes(dialog, paste):
    paste("hex;terrain;secret\n0501;Jungle, road;\n0502;Town, road;\n0503;Glacier;x")
    assert [(row[1], row[2], row[-1]) for row in rows(dialog)] == [
        ("Jungle", "", "Terrain, road"),
        ("", "Town", "New site, road"),
        ("Glacier", "", "Terrain, GM-only"),
    ]
    assert "1 new path" in dialog.summary.text()
