"""Crashes, failing disks, other programs and other copies of hexdesk, in the real window."""

import errno
import os
import shutil
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMessageBox

from hexdesk.storage.backups import backups_of
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.recovery import autosave
from hexdesk.storage.recovery.folder import LOG, read_about, recover
from hexdesk.storage.writing import save_campaign, write_archive
from hexdesk.ui.app import FinderFiles
from hexdesk.ui.files import documents
from hexdesk.ui.safety import campaign_file, restorer
from hexdesk.ui.safety.locks import Lock
from hexdesk.ui.safety.log import log_path
from hexdesk.world.world import Layer
from tests.support import DATA, fingerprint
from tests.ui.hands import Hands


@pytest.fixture
def file(tmp_path):
    (tmp_path / "maps").mkdir()
    return Path(shutil.copyfile(DATA / "format-2.hexdesk", tmp_path / "maps" / "Vale.hexdesk"))


@pytest.fixture
def reply(monkeypatch):
    """Answers the next questions by caption or path, and returns a list of what they will say."""
    remaining, said = [], []

    def press(box):
        said.append(box.text())
        caption = remaining.pop(0)
        next(at for at in box.buttons() if caption in at.text().replace("&", "")).click()

    def ask(box, run=QMessageBox.exec):
        QTimer.singleShot(0, lambda: press(box))
        return run(box)

    def expect(*answers):
        remaining[:], said[:] = answers, []
        return said

    monkeypatch.setattr(QMessageBox, "exec", ask)
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(remaining.pop(0))])
    return expect


@pytest.fixture
def restart(launch, monkeypatch):
    """Starts hexdesk when a dialog is expected to take the focus."""

    def start(source=None):
        with monkeypatch.context() as patch:
            patch.setattr(Hands, "focus", Hands.settle)
            return launch(source), QApplication.activeModalWidget()

    return start


def raise_ground(gm, feet):
    gm.campaign.edit("raise", [gm.world.set_value(Layer.ELEVATION, gm.hex("1414"), feet)])
    gm.settle()


def height(file):
    world = load_campaign(file).world
    return world.elevation_at(world.grid.parse("1414"))


def abandon(gm):
    """Leaves the work as a crash does. `tests/endurance/kills.py` has real ones."""
    state = fingerprint(gm.campaign)
    gm.window.documents.close()
    gm.window.hide()
    return state


def words(widget):
    return " ".join(at.text() for at in widget.findChildren(QLabel) if at.isVisible())


def press(gm, dialog, name):
    next(at for at in gm.buttons(dialog) if name in (at.accessibleName(), at.text())).click()
    gm.settle()


def kept(data_folder):
    """The logs that hold unsaved work."""
    return [at for at in data_folder.glob(f"recovery/*/{LOG}") if read_about(at.parent).modified]


def test_a_step_reaches_the_disk_unasked_with_all_that_belongs_to_it(
    start, qtbot, data_folder, monkeypatch
):
    monkeypatch.setattr(autosave, "GATHER_S", 0.01)
    gm = start(ask=False)
    gm.press("E")
    state = fingerprint(gm.campaign)
    assert gm.campaign.play.evening
    qtbot.waitUntil(
        lambda: [fingerprint(recover(log.parent)) for log in kept(data_folder)] == [state],
        timeout=30_000,
    )


def test_work_is_offered_back_curtained_and_kept_until_saved(launch, restart, file, data_folder):
    gm = launch(file)
    raise_ground(gm, 700)
    state = abandon(gm)
    gm, offer = restart()
    assert "Vale.hexdesk, in maps" in words(offer)
    press(gm, offer, "Decide later")
    abandon(gm)

    gm, offer = restart()
    press(gm, offer, "Restore Vale")
    assert fingerprint(gm.campaign) == state
    assert gm.window.projector.curtained
    assert gm.window.isWindowModified()
    assert height(file) != 700
    assert len(kept(data_folder)) == 1
    assert gm.window.documents.save()
    abandon(gm)
    assert (height(file), list(data_folder.glob("recovery/*"))) == (700, [])


def test_several_campaigns_are_told_apart_and_a_running_one_is_left_alone(
    launch, restart, reply, file, data_folder
):
    running = [launch(file), launch(DATA / "vale.txt"), launch(file)]
    running[1].menu("hold")
    raise_ground(running[0], 700)
    raise_ground(running[2], 900)
    assert running[2].window.documents.autosaver.flush()
    abandon(running[0])
    unsaved, name = abandon(running[1]), running[1].window.session.name
    gm, offer = restart()
    assert words(offer).count("Last changed") == 2
    assert "Never saved" in words(offer)
    for answer, left in (("Cancel", 3), ("Discard", 2)):
        reply(answer)
        press(gm, offer, "Discard Vale")
        assert len(kept(data_folder)) == left
    press(gm, offer, f"Restore {name}")
    assert (fingerprint(gm.campaign), gm.window.session.path) == (unsaved, None)


def test_a_generated_map_is_kept_even_without_sites(vale, data_folder):
    form = vale.form("generate")
    for slider in form.sliders.values():
        slider.setValue(0)
    form.columns.put(2)
    form.rows.put(2)
    vale.confirm(form)
    assert not vale.world.sites
    assert vale.window.documents.autosaver.flush()
    assert fingerprint(recover(kept(data_folder)[0].parent)) == fingerprint(vale.campaign)


def test_discarding_takes_effect_only_when_the_campaign_really_goes(launch, file, data_folder):
    gm = launch(file)
    raise_ground(gm, 700)
    gm.expect("Discard")
    gm.menu("new")
    QApplication.activeModalWidget().reject()
    raise_ground(gm, 800)
    abandon(gm)
    assert len(kept(data_folder)) == 1
    gm.window.documents.take_up(gm.campaign, "Again")
    gm.expect("Discard")
    assert gm.window.documents.may_close()
    abandon(gm)
    assert len(kept(data_folder)) == 1


def test_a_recovery_that_crashes_or_is_damaged_traps_nobody(
    launch, restart, file, data_folder, monkeypatch, qtbot
):
    gm = launch(file)
    raise_ground(gm, 700)
    abandon(gm)
    gm, offer = restart()
    monkeypatch.setattr(restorer, "recover", lambda _: 1 / 0)
    with qtbot.captureExceptions():
        press(gm, offer, "Restore Vale")
    offer.reject()
    gm.menu("recover")
    offer = QApplication.activeModalWidget()
    assert "stopped when it last restored" in words(offer)
    offer.reject()
    (log := kept(data_folder)[0]).write_bytes(b"rubbish")
    gm.menu("recover")
    offer = QApplication.activeModalWidget()
    assert "damaged" in words(offer)
    press(gm, offer, "Decide later")
    assert (gm.window.session.path, log.exists()) == (file, True)


def test_after_a_crash_the_last_campaign_is_not_opened_by_itself(launch, file):
    abandon(launch(file))
    (stale := Lock("work-crashed").path).touch()
    os.utime(stale, (1e9, 1e9))
    gm = launch()
    assert gm.window.cover.covering
    assert gm.window.projector.curtained
    assert not stale.exists()


def test_a_lock_that_nobody_holds_is_taken_whatever_qt_makes_of_it():
    """This one is new and names a live process. On a full disk Qt takes over none at all."""
    held, left = Lock("held"), Lock("left")
    assert held.take()
    shutil.copyfile(held.path, left.path)
    assert left.take()
    assert not Lock("held").take()


@pytest.mark.parametrize("cause", ["disk is full", "read-only", "folder is gone"])
def test_a_failed_save_names_the_cause_and_offers_another_place(
    launch, reply, file, tmp_path, monkeypatch, cause
):
    def full(path, mode="r", *rest, open_file=Path.open, **options):
        if path.parent == file.parent and mode == "xb":
            raise OSError(errno.ENOSPC, "No space left on device")
        return open_file(path, mode, *rest, **options)

    gm = launch(file)
    raise_ground(gm, 700)
    {
        "disk is full": lambda: monkeypatch.setattr(Path, "open", full),
        "read-only": lambda: file.chmod(0o444),
        "folder is gone": lambda: shutil.rmtree(file.parent),
    }[cause]()
    said = reply("Save", "Cancel")
    gm.menu("quit")
    assert cause in said[1]
    assert gm.window.isVisible()
    reply("Save", "Save elsewhere", tmp_path / "other.hexdesk")
    gm.menu("quit")
    assert not gm.window.isVisible()
    assert height(tmp_path / "other.hexdesk") == 700
    assert not file.exists() or file.read_bytes() == (DATA / "format-2.hexdesk").read_bytes()


def test_a_file_changed_outside_is_replaced_only_when_asked_and_then_backed_up(launch, reply, file):
    gm, other = launch(file), load_campaign(file)
    other.edit("raise", [other.world.set_value(Layer.ELEVATION, gm.hex("1414"), 50)])
    save_campaign(other, file)
    raise_ground(gm, 700)
    said = reply("Cancel", "Replace")
    gm.menu("save")
    assert "has changed" in said[0]
    assert height(file) == 50
    gm.menu("save")
    raise_ground(gm, 800)
    os.utime(file, (1e9, 1e9))  # as a sync service may, without changing it
    gm.menu("save")
    assert [height(at.path) for at in backups_of(file)[:3]] == [800, 700, 50]


def test_a_file_replaced_just_after_a_save_is_not_taken_for_ones_own(
    launch, reply, file, monkeypatch
):
    def overtaken(campaign, path):
        stamp = save_campaign(campaign, path)
        shutil.copyfile(DATA / "format-1.hexdesk", path)
        return stamp

    gm = launch(file)
    monkeypatch.setattr(campaign_file, "save_campaign", overtaken)
    gm.menu("save")
    said = reply("Cancel")
    gm.menu("save")
    assert "has changed" in said[0]


def test_a_recent_folder_that_cannot_be_asked_about_stops_no_start_or_save(launch, reply, tmp_path):
    """A name that is too long fails as a lost network drive or a forbidden folder does."""
    first = launch(DATA / "vale.txt")
    first.window.settings.setValue("files/recent", str(tmp_path / ("x" * 300) / "Vale.hexdesk"))
    assert launch().window.cover.covering
    reply(tmp_path / "other.hexdesk")
    assert first.window.documents.save()


def test_a_second_copy_cannot_save_over_the_first_ones_file(launch, reply, file, data_folder):
    first = launch(file)
    for lock in data_folder.glob("locks/*"):  # a whole evening old, yet not stale
        os.utime(lock, (1e9, 1e9))
    second = launch(file)
    assert "another hexdesk" in second.window.banner.message.text()
    raise_ground(second, 700)
    said = reply("Cancel")
    second.menu("save")
    assert "another hexdesk" in said[0]
    abandon(first)
    second.menu("save")
    assert height(file) == 700


def test_a_name_has_one_lock_and_one_recent_entry_however_its_accents_are_stored(launch, file):
    one, other = (file.with_stem(stem) for stem in ("For\u00eat", "Fore\u0302t"))
    for path in (one, other):
        shutil.copyfile(file, path)
    launch(one)
    second = launch(other)
    assert "another hexdesk" in second.window.banner.message.text()
    assert second.window.documents.recent == [other]


def test_a_title_is_offered_as_a_name_that_any_system_takes(launch, monkeypatch):
    gm, offered = launch(DATA / "vale.txt"), []
    gm.window.session.name = 'North/South: "why?"'
    monkeypatch.setattr(QFileDialog, "selectFile", lambda _, name: offered.append(name))
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    gm.window.documents.save_as()
    assert offered == ["North-South- -why--.hexdesk"]


def test_a_saved_mistake_is_not_final(launch, file):
    gm = launch(file)
    before = fingerprint(gm.campaign)
    raise_ground(gm, 700)
    gm.menu("save")
    dialog = gm.form("backups")
    dialog.list.setCurrentItem(dialog.list.topLevelItem(1))
    gm.confirm(dialog)
    assert (fingerprint(gm.campaign), gm.window.session.path, height(file)) == (before, None, 700)


def test_a_damaged_file_offers_its_backup_and_a_newer_one_does_not(launch, reply, file):
    gm = launch(file)
    raise_ground(gm, 700)
    gm.menu("save")
    state, manifest = fingerprint(gm.campaign), '{"format": "hexdesk", "version": 9, '
    file.write_bytes(damaged := file.read_bytes()[:900])
    said = reply("Open the backup")
    assert gm.window.documents.open(file)
    assert "damaged" in said[0]
    assert (fingerprint(gm.campaign), gm.window.session.path) == (state, None)
    assert file.read_bytes() == damaged
    write_archive(file, [("manifest.json", manifest + '"written_by": "hexdesk 7.1"}')])
    assert not gm.window.documents.open(file)
    assert "hexdesk 7.1" in gm.dismiss_problem()


def test_an_unusable_data_folder_is_reported_and_stops_no_work(launch, file, data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.touch()
    gm = launch(file)
    raise_ground(gm, 700)
    assert not any(gm.window.documents.autosaver.flush() for _ in range(3))
    gm.settle()
    assert "cannot keep its recovery copy" in gm.window.banner.message.text()
    gm.menu("save")
    assert "no backup could be kept" in gm.window.banner.message.text()
    assert height(file) == 700


def test_a_fault_on_any_thread_keeps_the_work_even_without_a_console(
    launch, file, data_folder, monkeypatch
):
    gm = launch(file)
    raise_ground(gm, 700)
    for owner, name in ((sys, "excepthook"), (threading, "excepthook"), (sys, "stderr")):
        monkeypatch.setattr(owner, name, None)
    gm.window.catch_faults()
    for _ in range(2):
        (thread := threading.Thread(target=lambda: 1 / 0)).start()
        thread.join()
        gm.settle()
    assert gm.window.projector.curtained
    assert str(log_path()) in gm.window.banner.message.text()
    assert log_path().read_text().count("ZeroDivisionError") == 1
    assert fingerprint(recover(kept(data_folder)[0].parent)) == fingerprint(gm.campaign)


def test_a_campaign_that_hexdesk_chokes_on_does_not_end_the_start(vale, file, monkeypatch):
    faults = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: faults.append(kind))
    monkeypatch.setattr(documents, "open_file", lambda *_: 1 / 0)
    FinderFiles().start(vale.window.documents, file)
    assert faults == [ZeroDivisionError]
    assert vale.window.cover.covering


def test_a_file_from_finder_waits_for_the_window_and_for_an_open_form(vale, file, qtbot):
    files, session = FinderFiles(), vale.window.session
    files.receive(str(file))
    vale.settle()
    files.start(vale.window.documents, None)
    assert session.path == file
    form = vale.form("party")
    files.receive(str(DATA / "vale.txt"))
    vale.settle()
    assert session.path == file
    form.reject()
    qtbot.waitUntil(lambda: session.path is None)
