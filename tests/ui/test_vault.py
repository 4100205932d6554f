from PySide6.QtWidgets import QApplication

from hexdesk.formats.vault.differences import Keep
from hexdesk.ui.importing import intake
from hexdesk.ui.vault import writing
from tests.support import fingerprint


def test_an_evening_between_the_map_and_a_notes_app(vale, tmp_path, monkeypatch):
    window, campaign = vale.window, vale.window.session.campaign
    (tmp_path / "Diary.md").write_text("Mine.")
    monkeypatch.setattr(writing, "ask_for_folder", lambda *_: tmp_path)
    assert not window.menus.actions["write_vault"].isEnabled()
    vale.menu("export_vault")
    QApplication.activeModalWidget().accept()
    root, wiki = tmp_path / "Test key", campaign.wiki
    assert campaign.vault.folder == str(root)
    vale.menu("write_vault")
    assert window.banner.message.text() == "Test key is up to date."

    cave = wiki.follow("Cave")
    campaign.edit("notes", [wiki.write(cave, notes="Bears.")])
    with (root / "Sites/Cave.md").open("a") as note:
        note.write("\n<b>Bats.</b>\n")
    (root / "Odo.md").write_text("A miller.")
    before = fingerprint(campaign)
    vale.menu("read_vault")
    preview = QApplication.activeModalWidget()
    assert preview.summary.text().startswith("1 note changed and 1 note added. Both sides changed")
    assert (preview.ours.get(), preview.theirs.get()[-12:]) == ("Bears.", "<b>Bats.</b>")
    assert preview.way.get() is Keep.BOTH
    preview.table.selectRow(1)
    preview.way.put(Keep.CAMPAIGN)
    preview.way.activated.emit(0)
    assert preview.rows.data(preview.rows.index(1, 2)) == "Leave it out"
    preview.accept()
    assert all(word in wiki.item(cave).notes for word in ("Bears", "Bats"))
    assert not campaign.articles
    vale.menu("undo")
    assert fingerprint(campaign) == before
    vale.menu("redo")
    vale.menu("write_vault")
    assert "Bears." in (root / "Sites/Cave.md").read_text()

    campaign.history.mark_saved()
    monkeypatch.setattr(intake, "choose", lambda *_: "Open as a new map")
    window.intake.take([root])
    copy = window.session.campaign
    assert copy is not campaign
    assert dict(copy.world.sites) == dict(campaign.world.sites)
    assert window.banner.message.text().startswith("Test key is imported")
