"""Long work lets input through, and cancelling it at any point leaves all as it was."""

import threading
import time
from itertools import count

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog

from hexdesk.base.checkpoints import Cancelled, checkpoint
from hexdesk.export.catalogue import KINDS
from hexdesk.render.graphics import images
from hexdesk.render.graphics.canvas import CLEAR, OPAQUE, as_image, as_pixels
from hexdesk.ui.forms import long_work
from hexdesk.ui.groups.dialog import GroupsDialog
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.groups import Group
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import HexKey
from tests.support import fingerprint
from tests.ui.hands import LEFT


@pytest.fixture
def slow(monkeypatch):
    """Every checkpoint turns the event loop. `slow(n)` presses Escape at the nth turn from now."""
    monkeypatch.setattr(long_work, "PATIENCE_S", 0)
    monkeypatch.setattr(long_work, "_TURN_S", 0)
    turn = long_work._Progress.turn

    def cancel_at(last):
        turns = count(1)

        def counted(shown):
            turn(shown)
            if next(turns) == last:
                QTest.keyClick(shown.dialog, Qt.Key.Key_Escape)
                turn(shown)

        monkeypatch.setattr(long_work._Progress, "turn", counted)

    return cancel_at


def cancelled_at_every_point(gm, slow, attempt, done):
    """Returns how many attempts were cancelled before one got through."""
    before, steps = fingerprint(gm.campaign), len(gm.campaign.history.done)
    for point in range(1, 100):
        slow(point)
        attempt()
        gm.settle()
        assert gm.window.updatesEnabled()
        if done():
            return point - 1
        assert fingerprint(gm.campaign) == before
        assert len(gm.campaign.history.done) == steps
    raise AssertionError("it never got through")


def test_renumbering_can_be_cancelled_while_links_are_rewritten(vale, slow):
    notes = {vale.hex(at): HexKey(notes="See [[0303]].") for at in ("0101", "0202")}
    vale.campaign.edit("links", [vale.world.key.put_many(notes)])
    form, place = vale.form("setup"), vale.hex("0101")
    form.first_column.put(11)
    tries = cancelled_at_every_point(vale, slow, form.accept, lambda: vale.number(place) != "0101")
    assert tries > 8
    assert vale.world.key_at(place).notes == "See [[1303]]."


def test_a_paste_can_be_cancelled(vale, slow):
    vale.press("Ctrl+A", "Ctrl+C")
    steps = len(vale.campaign.history.done)

    def paste():
        vale.focus()
        vale.press("Ctrl+V")
        QTest.mouseClick(vale.window.map, LEFT, pos=vale.at("0404"))

    assert cancelled_at_every_point(
        vale, slow, paste, lambda: len(vale.campaign.history.done) > steps
    )


def test_making_a_layer_secret_can_be_cancelled(start, slow):
    gm = start(ask=False)
    world, stamp = gm.world, Stamp(hex=gm.journey.hex, art="ship", group=1)
    gm.campaign.edit("ship", [world.groups.put(1, Group(name="Ships")), world.stamps.put(1, stamp)])
    assert gm.campaign.knowledge.stamps
    box = GroupsDialog(gm.window, gm.campaign).rows[1]["gm_only"]

    def secret():
        assert box.get() == world.groups[1].gm_only
        return box.get()

    assert cancelled_at_every_point(gm, slow, box.click, secret) > 5
    assert not gm.campaign.knowledge.stamps
    box.window().reject()


def test_changing_the_tables_can_be_cancelled(vale, slow):
    form, tables = vale.form("tables"), vale.world.tables
    before = len(tables)
    form.editor.new.click()
    form.editor.rows.insertPlainText("1 Wolves")
    assert cancelled_at_every_point(vale, slow, form.accept, lambda: len(tables) > before) > 5


def test_plain_text_is_cut_and_copied_in_no_other_form(vale):
    form = vale.form("tables")
    form.editor.new.click()
    rows, clipboard = form.editor.rows, QApplication.clipboard()
    rows.insertPlainText(text := "1 Wolves\n2 Bears")
    rows.setFocus()
    for key, left in (("Ctrl+C", text), ("Ctrl+X", "")):
        clipboard.clear()
        vale.press("Ctrl+A", key)
        assert (clipboard.text(), rows.get()) == (text, left)
        assert not clipboard.mimeData().hasHtml()
    form.reject()


def test_a_stay_can_be_cancelled(start, slow):
    gm = start(ask=False)
    form = gm.form("stay")
    form.days.put(3)
    form.lodged.click()
    assert cancelled_at_every_point(gm, slow, form.accept, lambda: gm.journey.day > 1) >= 3


def test_a_cancelled_save_leaves_the_file_and_the_changes(vale, slow, tmp_path):
    documents, file = vale.window.documents, tmp_path / "saved" / "vale.hexdesk"
    file.parent.mkdir()
    assert documents.save_to(file)
    old = file.read_bytes()
    vale.campaign.edit("note", [vale.world.set_key(vale.hex("0101"), HexKey(notes="New"))])

    def saved():
        assert (file.read_bytes() == old) == vale.campaign.modified
        assert list(file.parent.iterdir()) == [file]
        return not vale.campaign.modified

    assert cancelled_at_every_point(vale, slow, documents.save, saved) > 2


@pytest.mark.parametrize("kind", ["svg", "tiled"])
def test_an_export_that_is_cancelled_while_a_picture_is_packed_writes_nothing(
    kind, vale, slow, tmp_path, monkeypatch
):
    out, packing = tmp_path / "out" / f"map{next(iter(KINDS[kind].formats))}", threading.Event()
    out.parent.mkdir()
    monkeypatch.setattr("hexdesk.ui.exporting.dialog.ask_to_save", lambda *_, **__: out)
    form = vale.form("export")
    form.kinds.setCurrentRow(list(KINDS).index(kind))

    def endless(*_):
        packing.set()
        for _ in range(10_000):
            time.sleep(0.001)
            checkpoint()

    def cancel():
        if packing.is_set() and (dialog := form.findChild(QProgressDialog)):
            QTest.keyClick(dialog, Qt.Key.Key_Escape)

    monkeypatch.setattr(images, "_encoded", endless)
    QTimer(form, interval=1, timeout=cancel).start()
    form.accept()
    assert packing.is_set()
    assert not list(out.parent.iterdir())
    form.reject()


def test_the_windows_stand_still_during_an_edit_and_catch_up_after_it(vale, slow, qtbot):
    fired = []
    deferred(vale.window, 0, lambda: fired.append("timer")).start()
    QTimer.singleShot(1, vale.window, lambda: fired.append("single shot"))
    with long_work.changing(vale.window, "Working…"):
        time.sleep(0.01)
        checkpoint()
        checkpoint()
        assert isinstance(QApplication.activeModalWidget(), QProgressDialog)
        assert not vale.window.updatesEnabled()
        assert not fired
    qtbot.waitUntil(lambda: len(fired) == 2)
    assert QApplication.activeWindow() is vale.window


def test_letters_that_are_typed_ahead_are_kept_and_do_not_cancel(vale, slow):
    form = vale.form("tables")
    form.editor.filter.setFocus()
    with long_work.progress(form, "Working…"):
        checkpoint()
        QTest.keyClicks(QApplication.activeModalWidget(), "a b")
        checkpoint()
    vale.settle()
    assert form.editor.filter.get() == "a b"
    form.reject()


def test_cancelled_work_on_another_thread_ends(vale, slow):
    ended = threading.Event()

    def endless():
        try:
            for _ in range(10_000):
                time.sleep(0.001)
                checkpoint()
        finally:
            ended.set()

    slow(1)
    with pytest.raises(Cancelled):
        long_work.in_background(vale.window, "Working…", endless)
    assert ended.wait(10)


def test_a_route_that_is_being_plotted_gives_way_to_the_next_selection(
    start, slow, monkeypatch, qtbot
):
    gm = start(ask=False)
    monkeypatch.setattr("hexdesk.ui.play.hex_panel._PLOT_AT_ONCE_WITHIN", 0)
    panel, session, routes = gm.dock.hex_panel, gm.window.session, []
    panel.redrawn.connect(lambda: routes.extend(panel.route[-1:]))
    session.select(gm.hex("0303"))
    QTimer.singleShot(0, gm.window, lambda: session.select(gm.hex("0204")))
    panel._later.timeout.emit()
    qtbot.waitUntil(lambda: bool(routes))
    assert routes == [gm.hex("0204")]


def test_a_long_table_is_highlighted_read_and_checked_between_frames(vale, qtbot):
    form = vale.form("tables")
    editor = form.editor
    editor.new.click()
    rows = (f"{at} 2d6 wolves{' and [Nothing]' * (at == 600)}" for at in range(1, 601))
    editor.rows.insertPlainText("\n".join(rows))
    document = editor.rows.document()
    assert not document.lastBlock().layout().formats()
    qtbot.waitUntil(lambda: "Row 600 calls [Nothing]" in editor.problems.text(), timeout=20_000)
    qtbot.waitUntil(lambda: bool(document.lastBlock().layout().formats()))
    assert all(document.findBlockByNumber(at).layout().formats() for at in range(600))
    form.reject()


@pytest.mark.parametrize("form", [OPAQUE, CLEAR])
@pytest.mark.parametrize("size", [(151, 100), (77, 41), (1, 1)])
def test_a_picture_that_is_scaled_in_strips_has_no_seams(form, size, monkeypatch):
    pixels = np.random.default_rng(1).integers(0, 1 << 24, (199, 301), np.uint32) | 0xFF000000
    pixels[:50] *= form == OPAQUE
    whole = images.resized(as_image(pixels, form), *size)
    monkeypatch.setattr(images, "_PIXELS_AT_A_TIME", 5000)
    in_strips = images.resized(as_image(pixels, form), *size)
    assert in_strips.format() == whole.format()
    first, second = (as_pixels(at).view(np.uint8).astype(int) for at in (whole, in_strips))
    assert abs(first - second).max() <= 2
