"""The view from here as a file."""

import pytest
from PIL import Image

from hexdesk.__main__ import main
from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.writing import save_campaign
from tests.support import even_world
from tests.vistas import hilltop, twin_hilltops

pytestmark = pytest.mark.usefixtures("qapp")


def convert(campaign, out, *options):
    save_campaign(campaign, source := out.with_suffix(".hexdesk"))
    return main(["convert", str(source), str(out), *options])


@pytest.mark.parametrize(("seed", "style"), [(0, "atlas"), (1, "parchment")])
def test_twins_export_the_same_bytes(seed, style, tmp_path):
    files = tmp_path / "a.png", tmp_path / "b.png"
    for campaign, out in zip(twin_hilltops(seed, style), files, strict=True):
        assert convert(campaign, out, "--view", "north", "--width", "480") == 0
    assert files[0].read_bytes() == files[1].read_bytes()
    with Image.open(files[0]) as picture:
        assert picture.size == (480, 270)


def test_the_recap_has_the_view_only_when_asked(tmp_path):
    out = tmp_path / "recap.html"
    for options, pictures in (((), 1), (("--view", "best"), 2)):
        assert convert(hilltop(), out, "--recap", *options) == 0
        assert out.read_text().count("<img") == pictures


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--view up", "'up' is not a direction"), ("--view N --width 9000", "7,680 pixels")],
)
def test_mistakes_are_named(options, cause, tmp_path, capsys):
    assert convert(hilltop(), tmp_path / "a.png", *options.split()) != 0
    assert cause in capsys.readouterr().err
    assert convert(Campaign(even_world()), tmp_path / "a.png", "--view", "N") != 0
    assert "until a journey has begun" in capsys.readouterr().err
    assert not (tmp_path / "a.png").exists()
