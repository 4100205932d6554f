"""The Label tool on labels and on the names of sites, regions and realms."""

import pytest
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.ui.tools.label_handles import Handle, handles, lettering_of
from hexdesk.world.things import Label, Lettering, Region, Site
from hexdesk.world.world import World, layer_of
from tests.support import add
from tests.ui.test_game_night import right_click
from tests.ui.test_tools import drag_points


@pytest.fixture
def gm(launch):
    world = World.new(Grid(columns=14, rows=10), "plains")
    add(world.sites, Site(hex=world.grid.parse("0403"), name="Millbrook", kind="town"))
    add(world.labels, Label(hex=world.grid.parse("1003"), text="Grey Fen", size=1.5))
    for region, left in ((Region(name="Weald"), 1), (Region(name="March", colour="#a04040"), 8)):
        world.layers[layer_of(region)][5:9, left : left + 5] = add(world.regions, region)
    hands = launch(Campaign(world))
    hands.press("X")
    return hands


def find(gm, text):
    return next(at for at in gm.window.map.texts_in(None) if at.text == text)


def pull(gm, start, by=0, **more):
    drag_points(gm, *((at.real, at.imag) for at in (start, start + by / 2, start + by)), **more)


@pytest.mark.parametrize("text", ["Millbrook", "Grey Fen", "Weald", "March"])
def test_any_text_is_dragged_and_shaped_by_its_handles(gm, text):
    tool, history, before = gm.window.toolbox.tool, gm.campaign.history, find(gm, text)
    pull(gm, before.middle, 1 + 1j, escape=True)
    assert find(gm, text) == before and not history.done
    pull(gm, before.middle, 1 + 1j)
    pulls = {Handle.SIZE: 0.8, Handle.SPACING: -0.5, Handle.ANGLE: 1j}
    assert tool.written.style == before.style
    for handle, by in pulls.items():
        pull(gm, handles(tool.written)[handle], by)
        assert abs(tool.written.middle - before.middle - (1 + 1j)) * before.zoom < 2.5
    pull(gm, handles(tool.written)[Handle.CURVE], -0.5j)
    style, lettering = tool.written.style, lettering_of(tool.written.subject)
    assert style.px > 1.2 * before.style.px and style.spacing > 0.05
    assert 5 < style.angle < 40 and 20 < style.curve < 120
    for name in ("size", "spacing", "angle", "curve"):
        assert tool.fields[name].get() == pytest.approx(getattr(lettering, name))
    assert len(history.done) == 5
    gm.press(*["Ctrl+Z"] * 5)
    assert find(gm, text) == before


@pytest.mark.parametrize("text", ["Millbrook", "Weald", "March"])
def test_a_name_is_lettered_in_the_options_and_reset(gm, text):
    tool, before = gm.window.toolbox.tool, find(gm, text)
    pull(gm, before.middle)
    assert tool.text.get() == text and not gm.campaign.modified
    whose = {"Millbrook": "site", "Weald": "region", "March": "realm"}[text]
    assert tool.options()[0].remark.text() == f"Typing here renames the {whose}."
    gm.choose(tool.fields["font"], "Handwriting")
    tool.fields["colour"].choose("#003366")
    assert tool.written.subject.lettering == Lettering(font="handwriting", colour="#003366")
    automatic = tool.written
    gm.type("50", into=tool.fields["curve"])
    assert tool.written.placed and tool.written.style == automatic.style._replace(curve=50)
    assert tool.written.middle == pytest.approx(automatic.middle, abs=0.03)
    gm.click("Reset name")
    assert tool.written == before
    gm.press("Ctrl+Z")
    gm.window.map.setFocus()
    gm.press("Del")
    assert tool.written == before


def test_a_name_is_retyped_and_lends_nothing_to_the_next_label(gm):
    tool, middle = gm.window.toolbox.tool, find(gm, "Weald").middle
    pull(gm, middle)
    tool.fields["colour"].choose("#003366")
    pull(gm, middle)
    gm.type("Wold")
    assert gm.world.regions[1].name == "Wold"
    gm.click_hex("0701")
    gm.type("Tarn")
    assert (gm.world.labels[2].colour, gm.world.labels[2].size) == (None, 1)


def test_a_right_click_leads_to_a_sites_name_and_to_a_paths_form(vale):
    number = vale.number(vale.world.sites[1].hex)
    right_click(vale, number, "Move or shape its name")
    assert vale.window.toolbox.tool.written.subject is vale.world.sites[1]
    key, road = next(at for at in vale.world.paths.items() if at[1].kind == "road")
    entry = f"Name or change {road.name or 'the road'} (4 hexes)…"
    right_click(vale, vale.number(road.hexes[2]), entry)
    form = QApplication.activeModalWidget()
    vale.type("Salt Way", form.name)
    vale.confirm(form)
    assert vale.world.paths[key].name == "Salt Way"


def test_a_label_that_starts_gm_only_says_why(start):
    gm = start(ask=False)
    gm.press("Ctrl+1", "X")
    tool = gm.window.toolbox.tool
    remark = tool.options()[0].remark
    gm.click_hex("0105", 4)
    gm.type("Home")
    assert remark.isVisible() and "Untick GM-only" in remark.text()
    gm.click("GM-only", tool.options()[0])
    assert not remark.isVisible()
