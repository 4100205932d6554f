import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from hexdesk.storage.format.packing import campaign_members
from hexdesk.storage.reading import load_campaign
from hexdesk.ui.files.documents import SAMPLE

DATA = Path(__file__).parents[1] / "data"


def scribble(gm):
    gm.press("Ctrl+1", "H")
    gm.click_hex("0103")
    assert gm.window.isWindowModified()


def test_a_first_start_is_playable_and_never_saves_over_the_sample(launch):
    gm = launch()
    gm.press("Return")
    assert gm.window.session.path is None
    gm.press("Space")
    assert gm.journey.weather
    assert load_campaign(SAMPLE).play.journey.weather is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.hexdesk", None, "No such file"),
        ("cut.hexdesk", SAMPLE.read_bytes()[:900], "cut short"),
        ("letter.txt", b"Dear <b>Sir</b>,\n", "No hexes found"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause_and_leaves_the_campaign(vale, tmp_path, name, content, cause):
    scribble(vale)
    campaign, before = vale.campaign, list(campaign_members(vale.campaign))
    if content:
        (tmp_path / name).write_bytes(content)
    assert not vale.window.documents.open(tmp_path / name)
    message = vale.dismiss_problem()
    assert name in message
    assert cause in message
    assert vale.campaign is campaign
    assert list(campaign_members(campaign)) == before
    assert vale.window.isWindowModified()


def test_unsaved_work_is_asked_about_on_open_new_and_quit(vale):
    scribble(vale)
    campaign = vale.campaign
    for command, answers in (("open", [DATA / "vale.txt"]), ("new", []), ("quit", [])):
        vale.expect(*answers, "Cancel")
        vale.menu(command)
        assert vale.campaign is campaign
        assert vale.window.isVisible()
        assert QApplication.activeModalWidget() is None
    vale.expect(DATA / "vale.txt", "Discard")
    vale.menu("open")
    assert vale.campaign is not campaign


def test_saving_an_import_never_touches_its_source(launch, tmp_path):
    source = Path(shutil.copy(DATA / "vale.txt", tmp_path))
    gm = launch(source)
    scribble(gm)
    gm.expect(tmp_path / "mine")
    gm.menu("save")
    assert source.read_bytes() == (DATA / "vale.txt").read_bytes()
    assert load_campaign(tmp_path / "mine.hexdesk").world.elevation_at(gm.hex("0103")) == 50
    assert not gm.window.isWindowModified()
