import shutil
from pathlib import Path

from PySide6.QtWidgets import QApplication

from hexdesk.ui.files.documents import SAMPLE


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
