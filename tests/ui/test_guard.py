"""No export from the window replaces a file that the campaign was made from."""

import random
import shutil

import pytest
from PySide6.QtWidgets import QApplication

from hexdesk.storage.backups import backups_of
from hexdesk.ui.exporting import dialog as dialog_module
from hexdesk.ui.files import documents
from tests.support import DATA, noise, png


@pytest.fixture
def export(monkeypatch):
    """Gives the form's complaint, which is empty if the file was written."""

    def over(gm, path, kind, command="export"):
        monkeypatch.setattr(dialog_module, "ask_to_save", lambda *_: path)
        before, dialog = path.read_bytes(), gm.form(command)
        gm.choose(dialog.kinds, kind)
        gm.confirm(dialog)
        if not QApplication.activeModalWidget():
            return ""
        complaint = dialog.complaint.text()
        dialog.reject()
        gm.focus()
        assert path.read_bytes() == before
        return complaint

    return over


@pytest.fixture
def copied(tmp_path):
    return lambda name: shutil.copyfile(DATA / name, tmp_path / name)


def test_the_key_that_was_opened_is_spared_also_after_a_save(launch, export, tmp_path):
    (key := tmp_path / "key.csv").write_text("hex,terrain\n0101,forest\n0102,hills\n")
    gm = launch(key)
    assert "made from" in export(gm, key, "Hex key")
    assert gm.window.documents.save_to(tmp_path / "vale.hexdesk")
    assert "made from" in export(gm, key, "Hex key", "export_players")
    gm.window.documents.open(DATA / "vale.txt")
    assert export(gm, key, "Hex key") == ""


def test_a_merged_key_and_imported_tables_are_spared(launch, export, copied, tmp_path):
    gm, key = launch(DATA / "vale.txt"), copied("vale.csv")
    (tables := tmp_path / "beasts.csv").write_text("d2,Beast\n1,Wolf\n2,Elk\n")
    gm.window.intake.merge_key(key)
    gm.confirm(QApplication.activeModalWidget())
    gm.window.intake.import_tables([tables])
    gm.confirm(QApplication.activeModalWidget())
    assert "made from" in export(gm, key, "Hex key")
    assert "made from" in export(gm, tables, "Hex key")


def test_the_picture_that_a_map_was_started_from_is_spared(launch, export, tmp_path):
    (picture := tmp_path / "map.png").write_bytes(png(noise(random.Random(1), 200, 200)))
    gm = launch(DATA / "vale.txt")
    gm.window.documents.from_picture(picture)
    dialog = QApplication.activeModalWidget()
    dialog.board.pins += [(20, 20), (170, 170)]
    dialog.numbers[1].put("0505")
    gm.confirm(dialog)
    assert gm.world.settings.backdrop
    assert "made from" in export(gm, picture, "Picture")


def test_a_players_file_backs_up_the_campaign_that_it_replaces(vale, export, copied):
    old = (other := copied("format-2.hexdesk")).read_bytes()
    assert export(vale, other, "hexdesk file", "export_players") == ""
    assert [at.path.read_bytes() for at in backups_of(other)] == [old]
    assert "before it was replaced" in vale.form("backups").list.topLevelItem(0).text(0)


def test_save_as_replaces_another_campaign_only_with_a_backup(vale, copied, monkeypatch):
    old, said = (other := copied("format-2.hexdesk")).read_bytes(), []
    with monkeypatch.context() as broken:
        broken.setenv("HEXDESK_DATA", str(other))
        broken.setattr(documents, "choose", lambda *words: said.append(words[2]))
        assert not vale.window.documents.save_to(other)
    assert "cannot be backed up" in said[0] and other.read_bytes() == old
    assert vale.window.documents.save_to(other)
    assert [at.path.read_bytes() for at in backups_of(other) if at.replaced] == [old]
