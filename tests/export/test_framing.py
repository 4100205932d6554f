"""The players' tabletop picture stays put, and owes nothing to the true map's extent."""

import io

import numpy as np
import pytest
from PIL import Image

from hexdesk.__main__ import main
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.extent import resize_map
from hexdesk.export.catalogue import Request, scene_of
from hexdesk.export.job import Options, Version
from hexdesk.export.raster.tabletop import tabletop_plan
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.layout import SQRT3
from hexdesk.sight.frame import TabletopFrame
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from tests.support import DATA, HOME, LAYOUTS, Trip, cells, even_world, fingerprint, hexy

pytestmark = pytest.mark.usefixtures("qapp")


def framed(campaign, wanted=None, **options):
    """The picture's box in map units, and the remarks on its frame."""
    scene = scene_of(campaign, Version.PLAYERS)
    order = Request(
        campaign, DATA / "unwritten.png", Options(**options), Version.PLAYERS, frame=wanted
    )
    options, _, remarks = order.framing(scene)
    return tabletop_plan(scene, options).box, " ".join(remarks)


def reveal(campaign, *places):
    grid = campaign.world.grid
    campaign.edit("reveal", fog.reveal_hexes(campaign, cells(campaign.world, *places)))
    return grid


def test_on_the_command_line_known_ground_keeps_its_pixels(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_campaign(Campaign(even_world()), tmp_path / "a.hexdesk")
    pictures, settings = [], []
    for steps in ("start 1616 brighter-worlds", "put 0505", "put 2828"):
        monkeypatch.setattr("sys.stdin", io.StringIO(steps))
        assert main(["play", "a.hexdesk", "--seed", "1", "--save", "a.hexdesk"]) == 0
        capsys.readouterr()
        line = "convert a.hexdesk a.png --players --tabletop foundry --hex-size 24"
        assert main(line.split()) == 0
        settings.append(capsys.readouterr().out)
        with Image.open("a.png") as picture:
            pictures.append(np.asarray(picture.convert("L")))
    assert settings[0] == settings[1] == settings[2]
    land = [picture > 120 for picture in pictures]
    assert land[0].any() and land[2].sum() > land[0].sum()
    assert land[2][land[0]].mean() > 0.9


@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_stays_put_without_a_journey_and_through_resizing_and_saving(layout, tmp_path):
    campaign = Campaign(even_world(**layout))
    grid = reveal(campaign, campaign.world.grid.hex(16, 16))
    first = framed(campaign)
    reveal(campaign, grid.hex(3, 4), grid.hex(30, 29))
    assert framed(campaign) == first
    for area in (Area(-20, -9, 70, 50), Area(12, 12, 20, 20)):
        campaign.edit("resize", resize_map(campaign, Grid.covering(grid, area)))
        assert framed(campaign) == first
    save_campaign(campaign, tmp_path / "a.hexdesk")
    assert framed(load_campaign(tmp_path / "a.hexdesk")) == first


def test_it_stays_put_while_they_are_lost_and_after_the_fix():
    trip = hexy(even_world("forest"))
    first = framed(trip.campaign)
    trip("go N navigation=2 check=6")
    assert trip.journey.lost
    assert framed(trip.campaign) == first
    trip("fix")
    assert framed(trip.campaign) == first


def test_it_is_the_same_on_any_map_and_runs_past_the_edges():
    small, large = (Trip("hexy", even_world(size=side)).campaign for side in (22, 200))
    assert framed(small) == framed(large)
    assert small.play.frames.get(1).area == Area(-8, -8, 39, 39)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_grows_in_long_steps_and_says_how_far_tokens_move(layout):
    campaign = Campaign(even_world(size=99, **layout))
    grid = reveal(campaign, campaign.world.grid.hex(50, 50))
    first, _ = framed(campaign)
    reveal(campaign, grid.hex(74, 50))
    box, remark = framed(campaign)
    assert box[:2] == first[:2] and box.right > first.right
    assert "leave the tokens" in remark
    reveal(campaign, grid.hex(80, 50), grid.hex(25, 10))
    moved, remark = framed(campaign)
    assert moved.right == pytest.approx(box.right)
    assert "12 columns right and 24 rows down" in remark
    pitch = (1.5, SQRT3) if grid.flat else (SQRT3, 1.5)
    assert np.subtract(first[:2], moved[:2]) == pytest.approx(np.multiply(pitch, (12, 24)))
    fixed, remark = framed(campaign, campaign.play.frames.get(1).but(grows=False))
    assert (fixed, remark) == (first, "Some of what they know lies outside the frame.")


def test_held_reveals_do_not_grow_it():
    campaign = Trip("hexy", even_world(size=99)).campaign
    campaign.edit("hold", fog.confirm_reveals(campaign))
    first = framed(campaign)
    reveal(campaign, campaign.world.grid.hex(90, 90))
    assert framed(campaign) == first


def test_a_reveal_that_is_taken_back_leaves_no_trace():
    campaign = Campaign(even_world(size=99))
    everything, before = np.arange(99 * 99), fingerprint(campaign)
    campaign.edit("reveal", fog.reveal_hexes(campaign, everything))
    campaign.undo()
    assert fingerprint(campaign) == before
    campaign.redo()
    corner = cells(campaign.world, HOME)
    campaign.edit("hide", fog.hide_hexes(campaign, np.setdiff1d(everything, corner)))
    assert campaign.play.frames.get(1) == TabletopFrame.around(campaign.world.grid, HOME)
    exported = TabletopFrame(area=campaign.world.grid.area, exported=True)
    campaign.edit("frame", [campaign.play.set_frame(1, exported)])
    campaign.edit("reset", fog.reset_fog(campaign))
    assert campaign.play.frames.get(1) is None


def test_a_part_is_taken_as_given_so_that_it_stays_put_too():
    campaign = Campaign(even_world())
    grid, part = reveal(campaign, HOME), Area(9, 9, 22, 22)
    first = framed(campaign, area=part)
    reveal(campaign, grid.hex(10, 10))
    assert framed(campaign, area=part) == first


def test_an_older_campaign_gets_a_frame_around_its_party():
    campaign = load_campaign(DATA / "format-1.hexdesk")
    shown = campaign.play.held or campaign.play
    assert campaign.play.frames.get(1).middle(campaign.world.grid) == shown.journey.believed
    assert not campaign.modified
