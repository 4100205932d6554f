import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from hexdesk.base.bundled import RESOURCES
from hexdesk.campaign import fog
from hexdesk.campaign.plans import open_part
from hexdesk.export.catalogue import KINDS
from hexdesk.ui.exporting import dialog as dialog_module
from hexdesk.ui.exporting import printing
from tests.plans import HALL, attach, noise, rectangle
from tests.support import Trip


@pytest.fixture
def previewed(qtbot):
    def wait(dialog):
        qtbot.waitUntil(lambda: not dialog._redraw.isActive())
        dialog._landscape.finish()
        return dialog.summary.text()

    return wait


def shown(dialog):
    return {name for name, field in dialog.choices.fields.items() if field.isVisible()}


def export(gm, dialog, path):
    gm.expect(path)
    gm.confirm(dialog)
    return QImage(str(path))


def test_the_picture_is_the_size_that_was_shown_and_choices_are_kept(vale, previewed, tmp_path):
    dialog = vale.form("export")
    vale.choose(dialog.choices.fields["format"], "JPEG")
    vale.choose(dialog.choices.fields["sizing"], "By the picture's")
    vale.type("500", dialog.choices.fields["width"])
    vale.type("The traitor's vale", dialog.choices.fields["title"])
    vale.click("Legend", dialog)
    summary = previewed(dialog)
    image = export(vale, dialog, tmp_path / "map.jpg")
    assert summary == f"500 × {image.height():,} pixels"
    assert "GM's secrets" in vale.window.banner.message.text()
    fields = vale.form("export_players").choices.fields
    kept = [fields[name].get() for name in ("format", "width", "legend", "title")]
    assert kept == [".jpg", 500, True, ""]


def test_the_version_decides_the_pixels_and_the_name(start, previewed, monkeypatch, tmp_path):
    gm = start()
    monkeypatch.setattr(dialog_module, "ask_to_save", lambda *asked: tmp_path / asked[3])
    dialog = gm.form("export_players")
    previewed(dialog)
    assert dialog.pane.image.pixelColor(2, 2).lightness() < 60
    gm.confirm(dialog)
    dialog = gm.form("export_players")
    gm.click("GM's version", dialog)
    gm.confirm(dialog)
    known, whole = (QImage(str(tmp_path / at)) for at in ("Map (players).png", "Test (GM).png"))
    assert known.pixelColor(2, 2).lightness() < 60 < whole.pixelColor(2, 2).lightness()


def test_every_kind_has_a_preview_and_only_its_own_options(start, previewed):
    gm = start()
    dialog, fields = gm.form("export"), {}
    for key, kind in KINDS.items():
        gm.choose(dialog.kinds, kind.title)
        assert previewed(dialog), dialog.complaint.text()
        assert dialog.pane.image or dialog.text.toPlainText()
        assert dialog.versions["players"].isChecked() == (
            key in ("tabletop", "browser", "recap", "view")
        )
        assert dialog.minimumSizeHint().boundedTo(QSize(1200, 620)) == dialog.minimumSizeHint()
        fields[key] = shown(dialog)
    assert fields["tabletop"] == {
        "tabletop",
        "format",
        "frame",
        "frame_grows",
        "grid_sizing",
        "grid",
    }
    assert fields["poster"] - fields["page"] == {"poster_hex_mm", "overlap_mm"}
    assert (fields["key"], fields["campaign"]) == ({"format"}, set())


def test_a_selection_is_clipped_to_what_the_players_know(start, previewed):
    gm = start("0105")
    mask = np.zeros(gm.world.grid.shape, bool)
    mask[:2, 3:5] = True
    gm.window.toolbox.selection.choose(mask)
    dialog = gm.form("export")
    assert previewed(dialog) == "224 × 309 pixels"
    gm.click("Players' version", dialog)
    previewed(dialog)
    assert "know nothing of that part" in dialog.complaint.text()
    assert dialog.pane.image is None
    assert "Export…" not in [button.text() for button in gm.buttons(dialog)]


def test_what_is_in_view_follows_the_camera(vale, previewed):
    vale.window.map.camera = vale.window.map.camera.zoomed(4)
    dialog = vale.form("export")
    whole = previewed(dialog)
    vale.choose(dialog.choices.fields["area"], "What is in view")
    assert int(previewed(dialog).split()[0]) < int(whole.split()[0])


def test_settings_and_the_credit_can_be_copied(vale, previewed):
    dialog = vale.form("export")
    vale.choose(dialog.kinds, "Virtual tabletop")
    vale.choose(dialog.choices.fields["grid_sizing"], "By the grid's")
    vale.type("70", dialog.choices.fields["grid_size"])
    previewed(dialog)
    vale.click("Copy settings", dialog)
    assert "Grid size: 70 px" in QApplication.clipboard().text().splitlines()
    vale.click("Copy icon credit", dialog)
    assert f'"{QApplication.clipboard().text()}"' in (RESOURCES / "CREDITS.md").read_text("utf-8")


def test_the_open_campaign_is_never_replaced(vale, monkeypatch, tmp_path):
    vale.expect(path := tmp_path / "vale.hexdesk")
    vale.menu("save_as")
    saved = path.read_bytes()
    monkeypatch.setattr(dialog_module, "ask_to_save", lambda *_: path)
    dialog = vale.form("export_players")
    vale.choose(dialog.kinds, "hexdesk file")
    vale.confirm(dialog)
    assert "the campaign itself" in dialog.complaint.text()
    assert path.read_bytes() == saved


def test_printing_sends_the_chosen_version(start, monkeypatch):
    sent = []
    monkeypatch.setattr(printing, "print_map", lambda _, *job: sent.append(job) or True)
    gm = start()
    dialog = gm.form("print")
    gm.click("Players' version", dialog)
    gm.click("Compass", dialog)
    gm.press("Return")
    ((scene, options),) = sent
    assert (scene.for_players, options.compass, options.poster_hex_mm) == (True, True, None)
    assert QApplication.activeModalWidget() is None


def test_a_key_is_written(vale, tmp_path):
    dialog = vale.form("export")
    vale.choose(dialog.kinds, "Hex key")
    vale.choose(dialog.choices.fields["format"], "Markdown")
    export(vale, dialog, tmp_path / "key.md")
    assert all(site.name in (tmp_path / "key.md").read_text() for site in vale.world.sites.values())


def test_a_tabletop_picture_always_starts_as_the_players(start, tmp_path):
    gm = start()
    dialog = gm.form("export")
    gm.click("GM's version", dialog)
    gm.choose(dialog.kinds, "Virtual tabletop")
    assert dialog.versions["players"].isChecked()
    gm.click("GM's version", dialog)
    assert shown(dialog) == {"tabletop", "format", "area", "grid_sizing", "grid", "numbers"}
    export(gm, dialog, tmp_path / "mine.jpg")
    assert "GM's secrets" in gm.window.banner.message.text()
    assert not gm.campaign.play.frames.get(1).exported
    dialog = gm.form("export_players")
    assert dialog.kinds.currentItem().text() == "Virtual tabletop"
    gm.click("GM's version", dialog)
    for kind in ("Picture", "Virtual tabletop"):
        gm.choose(dialog.kinds, kind)
        assert dialog.versions["players"].isChecked()
    dialog.reject()
    assert gm.form("export").versions["players"].isChecked()


def test_the_gms_title_does_not_carry_over_to_the_players(start, monkeypatch):
    sent = []
    monkeypatch.setattr(printing, "print_map", lambda _, scene, options: sent.append(options.title))
    gm = start()
    dialog = gm.form("print")
    gm.type("The traitor's vale", dialog.choices.fields["title"])
    gm.click("Players' version", dialog)
    gm.click("Print", dialog)
    gm.type("Our map", dialog.choices.fields["players_title"])
    gm.click("Print", dialog)
    gm.click("GM's version", dialog)
    gm.click("Print", dialog)
    assert sent == ["", "Our map", "The traitor's vale"]


def test_a_frame_is_kept_by_its_export_and_can_be_undone(start, previewed, tmp_path):
    gm = start()
    proposed, dialog = gm.campaign.play.frames.get(1), gm.form("export")
    gm.choose(dialog.kinds, "Virtual tabletop")
    gm.choose(dialog.choices.fields["frame"], "A new one")
    gm.type("8", dialog.choices.fields["frame_side"])
    gm.click("Grows", dialog)
    size = previewed(dialog)
    first = export(gm, dialog, tmp_path / "first.jpg")
    frame = gm.campaign.play.frames.get(1)
    assert (frame.area, frame.grows, frame.exported) == ((-3, 1, 4, 8), False, True)
    gm.campaign.edit("reveal", fog.reveal_hexes(gm.campaign, np.arange(30)))
    gm.window.toolbox.selection.choose_all()
    dialog = gm.form("export")
    assert previewed(dialog) == size
    assert "outside the frame" in dialog.remark.text()
    assert export(gm, dialog, tmp_path / "second.jpg").size() == first.size()
    gm.menu("undo"), gm.menu("undo")
    assert gm.campaign.play.frames.get(1) == proposed


def test_an_ornament_is_dragged_on_to_the_map_and_back(vale, previewed, qtbot):
    dialog = vale.form("export")
    vale.click("Compass", dialog)
    previewed(dialog)
    pane, left = dialog.pane, Qt.MouseButton.LeftButton

    def drag(to):
        start, end = (
            pane.to_widget.map(at).toPoint()
            for at in (pane.arrangement.boxes["compass"].center(), to)
        )
        qtbot.mousePress(pane, left, pos=start)
        qtbot.mouseMove(pane, end)
        pane.grab()  # with the ornament in the hand
        qtbot.mouseRelease(pane, left, pos=end)
        previewed(dialog)
        return vale.world.settings.ornaments.compass

    height = pane.image.height() / pane.image.width()
    assert drag(pane.arrangement.room.center()) == pytest.approx((0.5, 0.5), abs=0.02)
    assert pane.image.height() / pane.image.width() < height
    assert vale.world.settings.players_ornaments.compass is None
    qtbot.keyClick(pane, Qt.Key.Key_Right)
    previewed(dialog)
    moved = vale.world.settings.ornaments.compass
    assert moved == pytest.approx((0.6, 0.5), abs=0.02)
    assert drag(pane.arrangement.room.bottomRight() * 1.1) is None
    dialog.reject()
    vale.menu("undo")
    assert vale.world.settings.ornaments.compass == moved


def test_a_plan_with_an_opened_part_is_not_called_unknown(launch, previewed):
    trip = Trip("hexy")
    campaign = trip.campaign
    campaign.focus(attach(campaign, trip.site("The Barrow"), noise(7), "Deep").id)
    gm = launch(campaign)
    campaign.edit("reveal", open_part(campaign, rectangle(*HALL)))
    assert "know nothing" not in previewed(gm.form("export_players"))
