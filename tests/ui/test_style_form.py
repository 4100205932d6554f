from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QPushButton

from hexdesk.campaign.fog import players_view
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.map_setup.style import StyleDialog
from hexdesk.world.styles import AdjustedStyle


def opened(vale):
    vale.menu("adjust_style")
    return next(one for one in vale.window.findChildren(StyleDialog) if one.isVisible())


def test_a_style_is_adjusted_undone_saved_and_kept_for_another_campaign(vale, tmp_path):
    vale.window.settings.setValue("styles/kept", "from a later version")
    form = opened(vale)
    vale.choose(form.start, "Classic hexes")
    form.wells["water"].findChild(QPushButton).click()
    picker = form.findChild(QColorDialog)
    picker.setCurrentColor(QColor("#205080"))
    assert form.preview.renderer.scene.style.ways.river == "#205080"
    picker.accept()
    vale.choose(form.fonts["place_font"], "Handwriting")
    vale.choose(form.view, "The players' map")
    assert form.preview.renderer.scene.for_players and vale.world.settings.style == "atlas"
    vale.type("Sea chart", form.name)
    vale.click("Keep", form)
    form.accept()
    own = AdjustedStyle(base="classic", water="#205080", place_font="handwriting")
    campaign = vale.window.session.campaign
    assert vale.world.settings.style == players_view(campaign).map.world.settings.style == own
    assert vale.window.side_panel.overview.map_style.currentText() == "Your own…"
    save_campaign(campaign, tmp_path / "own.hexdesk")
    assert load_campaign(tmp_path / "own.hexdesk").world.settings.style == own

    vale.menu("undo")
    assert vale.world.settings.style == "atlas"
    form = opened(vale)
    assert not form.holds_changes()
    vale.choose(form.start, "Sea chart")
    assert form.adjusted == own
    vale.click("Forget", form)
    assert form.start.findText("Sea chart") < 0 and form.adjusted == own
    assert vale.window.settings.value("styles/kept") == "from a later version"
    form.reject()
    assert vale.world.settings.style == "atlas"
