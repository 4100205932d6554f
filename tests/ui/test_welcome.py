import shutil
from pathlib import Path

from PySide6.QtWidgets import QApplication

from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.ui.files.documents import SAMPLE
from hexdesk.ui.files.welcome import _Preview


def test_a_first_start_offers_both_games(launch):
    gm = launch()
    assert gm.window.cover.covering
    assert not gm.window.cover.welcome.back.isVisible()
    gm.press("Escape", "Ctrl+S", "Ctrl+K")
    assert gm.window.cover.covering
    assert QApplication.activeModalWidget() is None
    gm.click("Kettle Country")
    assert not gm.window.cover.covering
    gm.press("D")
    assert (gm.journey.game, gm.number(gm.journey.hex)) == ("brighter-worlds", "0706")


def test_a_named_file_and_the_last_campaign_never_build_it(launch, tmp_path):
    mine = Path(shutil.copy(SAMPLE, tmp_path / "mine.hexdesk"))
    assert launch(mine).window.cover.welcome is None
    assert launch().window.cover.welcome is None
    mine.unlink()
    assert launch().window.cover.covering


def test_no_key_reaches_the_campaign_that_it_covers(launch):
    gm = launch(SAMPLE)
    gm.press("Space")
    last, tool = gm.campaign.history.last, gm.window.toolbox.tool
    gm.menu("welcome")
    gm.press("W", "T", "Ctrl+Z", "Ctrl+1", "Delete", "R", "H")
    gm.window.screens.open_plain()
    gm.focus(gm.window.players)
    gm.press("Space", "W", "Ctrl+Z")
    assert gm.campaign.history.last is last
    assert gm.window.toolbox.tool is tool
    gm.focus()
    gm.press("Escape", "W")
    assert gm.campaign.history.last is not last


def test_it_opens_recent_files_and_stays_when_a_form_is_cancelled(launch, tmp_path):
    mine = Path(shutil.copy(SAMPLE, tmp_path / "Salt & sea.hexdesk"))
    gm = launch(mine)
    gm.window.documents.open(SAMPLE)
    gm.menu("welcome")
    gm.click("New map")
    QApplication.activeModalWidget().reject()
    assert gm.window.cover.covering
    gm.click("Salt && sea")
    assert gm.window.session.path == mine
    assert not gm.window.cover.covering


def test_no_name_is_cut_off_by_the_edge_of_a_preview(launch):
    gm = launch()
    previews = gm.window.cover.welcome.findChildren(_Preview)
    assert previews
    for preview in previews:
        preview.grab()
        renderer = preview._renderer
        camera = Camera(0, 0, 1, preview.width(), preview.height())
        view = Window.of(camera.fitted(renderer.scene.world.grid.box(), margin_px=6))
        names = [at for at in renderer._annotations.placed(view) if at[0].style]
        assert names
        for name, middle in names:
            reach = name.style.ems(name.text).real * name.style.px / 2
            assert len(name.parts) > 1 or reach <= middle.real <= view.width - reach, name.text
