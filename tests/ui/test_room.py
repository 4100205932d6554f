"""No way in for pictures leaves a campaign too large to save. The limit here is 1 MB."""

import random

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.evening import begin_evening
from hexdesk.grid.grid import Grid
from hexdesk.storage.reading import open_file
from hexdesk.storage.room import check_room
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.map_setup import terrains
from hexdesk.world.things import Region, Site
from hexdesk.world.world import Layer, World
from tests.support import add, noise, png, put_backdrop


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    for module in ("room", "writing"):
        monkeypatch.setattr(f"hexdesk.storage.{module}.MAX_FILE_BYTES", 2**20)


@pytest.fixture
def picture(tmp_path):
    """Makes files of about 650 kB, so that one fits and two do not."""
    rng = random.Random(1)

    def make(name, side=460):
        (path := tmp_path / f"{name}.png").parent.mkdir(exist_ok=True)
        path.write_bytes(png(noise(rng, side, side)))
        return path

    return make


@pytest.fixture
def gm(vale, tmp_path):
    yield vale
    save_campaign(vale.campaign, tmp_path / "still fits.hexdesk")


def fill(world, side=460):
    put_backdrop(world, noise(random.Random(2), side, side), world.grid.box())


def test_a_card_is_refused_until_another_is_removed(gm, picture):
    def choose(site_id, path):
        gm.window.session.select_site(site_id)
        gm.expect(path)
        gm.click("Own card picture")

    first, second, *_ = gm.world.sites
    choose(first, one := picture("one"))
    choose(second, other := picture("other"))
    assert "limit of 1 MB" in gm.dismiss_problem()
    assert len(gm.world.pictures) == 1
    choose(second, one)  # stored once
    assert gm.world.sites[second].picture == gm.world.sites[first].picture
    gm.campaign.undo(), gm.campaign.undo()
    choose(second, other)
    assert gm.world.sites[second].picture


def test_tiles_count_before_their_form_is_confirmed(gm, picture, monkeypatch):
    def complaint():
        words = (box := QApplication.activeModalWidget()).text()
        box.close()
        return words

    dialog = gm.form("terrains")
    gm.expect(picture("one", 540))
    gm.click("Add…", dialog)
    gm.expect(picture("tiles/other", 540))
    gm.click("Add…", dialog)
    assert "limit of 1 MB" in complaint()
    monkeypatch.setattr(terrains, "ask_for_folder", lambda *_: picture("tiles/more").parent)
    gm.click("Add a folder", dialog)
    assert "limit of 1 MB" in complaint()
    gm.confirm(dialog)
    assert len(gm.world.pictures_in_use()) == 1


def test_a_backdrop_can_be_swapped_but_not_doubled(gm, picture):
    fill(gm.world)
    dialog = gm.form("backdrop")
    gm.expect(picture("mine"))
    gm.click("Another picture", dialog)
    gm.expect(picture("theirs"))
    gm.click("A separate", dialog)
    gm.confirm(dialog)
    assert "limit of 1 MB" in dialog.complaint.text()
    gm.click("The painted terrain", dialog)
    gm.confirm(dialog)
    assert gm.campaign.modified


def test_a_paste_from_another_campaign_is_refused(gm, picture):
    world, selection = gm.world, gm.window.toolbox.selection
    card = world.add_picture(picture("card").read_bytes())
    add(world.sites, Site(hex=gm.hex("0101"), picture=card))
    selection.choose_all()
    selection.copy()
    fill(other := World.new(world.grid))
    gm.window.session.replace(Campaign(other), None, "Other")
    selection.begin_paste()
    selection.paste_at(gm.hex("0303"))
    assert "Not pasted" in gm.window.banner.message.text()
    assert not gm.campaign.modified


def test_the_map_cannot_grow_into_the_pictures_room(gm):
    fill(gm.world)
    dialog = gm.form("setup")
    for field in dialog.sides.values():
        field.put(40)
    gm.confirm(dialog)
    assert "limit of 1 MB" in dialog.complaint.text()


def test_an_import_is_refused(picture, tmp_path):
    (path := tmp_path / "map.tmx").write_text(
        '<map orientation="hexagonal" width="4" height="4" tilewidth="64" tileheight="56" '
        'hexsidelength="32" staggeraxis="x"><imagelayer><image source="a.png"/></imagelayer></map>'
    )
    picture("a")
    backdrop = open_file(path).campaign.world.settings.backdrop
    assert backdrop.picture and backdrop.players_picture is None
    picture("a", 620)
    with pytest.raises(FileProblem, match="limit of 1 MB"):
        open_file(path)


def test_the_fullest_campaign_can_still_be_painted_and_explored(tmp_path):
    campaign = Campaign(world := World.new(Grid(columns=50, rows=50), "plains"))
    for size in range(2**20, 0, -2000):
        try:
            check_room(campaign, [card := bytes(size)])
            break
        except Refusal as refusal:
            assert "limit" in str(refusal)
    assert size > 400_000  # half is kept for hexes
    add(world.sites, Site(hex=world.grid.hex(1, 1), picture=world.add_picture(card)))
    add(world.regions, Region(name="Moor"))
    for layer in set(Layer) - {Layer.GM_ONLY}:
        world.layers[layer].fill(1)
    campaign.step(start_step("hexy", world.grid.hex(5, 5)))
    campaign.edit("reveal", fog.reveal_hexes(campaign, np.arange(2500)))
    campaign.edit("hold", fog.confirm_reveals(campaign))
    begin_evening(campaign)
    save_campaign(campaign, tmp_path / "full.hexdesk")
