"""What lies over the GM's map, and beside it while nothing is selected."""

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QApplication

from hexdesk.base.bundled import SAMPLE_MAPS


@pytest.mark.parametrize("sample", sorted(SAMPLE_MAPS.glob("*.hexdesk")))
def test_the_fitted_map_keeps_clear_of_the_thumbnail(launch, sample):
    gm = launch(sample)
    view, box = gm.window.map, gm.world.grid.box()

    def drawn():
        return QRectF(*(QPointF(*view.camera.to_screen(*at)) for at in (box[:2], box[2:])))

    assert gm.window.thumbnail.isVisible()
    assert not drawn().intersects(QRectF(gm.window.thumbnail.geometry()))
    assert QRectF(view.rect()).contains(drawn())
    gm.menu("thumbnail")
    assert drawn().center().x() == pytest.approx(view.width() / 2)


def test_the_party_is_brought_out_from_under_the_thumbnail(start):
    gm = start("0303", ask=False)
    view, covered = gm.window.map, gm.window.thumbnail.geometry()
    view.zoom(0.8)
    away = covered.topRight() - gm.at("0303")
    view.look(view.camera.panned(away.x() - 5, away.y() + 5))
    assert covered.contains(gm.at("0303"))
    gm.press("Home")
    assert not covered.contains(gm.at("0303"))


def test_the_curtain_and_the_freeze_show_even_with_no_player_window(vale):
    notice, projector = vale.window.notice, vale.window.projector
    assert not notice.isVisible()
    vale.press("F", "B")
    vale.click("Lift the curtain", notice)
    assert (projector.curtained, projector.frozen) == (False, True)
    vale.click("Unfreeze", notice)
    assert not projector.frozen and not notice.isVisible()


def test_with_no_hex_selected_the_inspector_is_about_the_map(vale):
    overview, title = vale.window.side_panel.overview, vale.world.settings.title
    vale.type("The Vale of Owls", overview.title)
    vale.choose(overview.map_style, "Black ink")
    assert (vale.world.settings.title, vale.world.settings.style) == ("The Vale of Owls", "ink")
    vale.menu("undo")
    vale.menu("undo")
    assert overview.title.get() == vale.world.settings.title == title
    vale.click("Key: ", overview)
    assert vale.window.key.is_open()
    for caption in ("6 × 5 hexes", "Terrains", "Random tables", "Merge", "Export"):
        vale.click(caption, overview)
        QApplication.activeModalWidget().reject()
        vale.focus()
    vale.click_hex("0303")
    assert not overview.isVisible()
    vale.press("Esc")
    assert overview.isVisible()


def test_long_weather_is_not_cut_short_and_moves_no_button(launch):
    gm = launch(SAMPLE_MAPS / "kettle-country.hexdesk")
    board, height = gm.dock.status, gm.dock.status.height()
    gm.campaign.edit("weather", [gm.campaign.play.set_journey(gm.journey.but(weather=2))])
    gm.settle()
    assert "2: scorching gusts and dust devils" in [
        " ".join(at.text().split()) for at in board.buttons
    ]
    assert board.height() == height


def test_rendered_notes_follow_the_size_of_their_field(launch):
    gm = launch(SAMPLE_MAPS / "saltmarch.hexdesk")
    gm.click_hex("0907")
    gm.press("Ctrl+1")
    gm.click_hex("0906")
    notes = gm.window.inspector.site_form.fields["notes"]
    assert notes.page.isVisible() and notes.page.size() == notes.size()


def test_the_export_form_fits_a_small_screen(vale):
    assert vale.form("export").height() <= 620
