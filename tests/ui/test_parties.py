"""Several parties, and prepared maps, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.rules.journal import Step
from hexdesk.world.shapes import rectangle
from tests.storage.test_recovery import Kept
from tests.support import fingerprint
from tests.ui.hands import LEFT, SHIFT


def choose(gm, submenu, start):
    """An entry of one of the Campaign menu's submenus. Returns the form that it opens."""
    items = (at for at in gm.window.menus.table["&Campaign"] if at and at.title == submenu)
    next(run for title, run in next(items).items() if title.startswith(start))()
    gm.settle()
    return QApplication.activeModalWidget()


def listed(gm):
    rows = gm.dock.parties.list
    items = map(rows.topLevelItem, range(rows.topLevelItemCount()))
    return {item.text(0): item for item in items}


def play(gm, name):
    rows = gm.dock.parties.list
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(listed(gm)[name]).center())
    gm.settle()


def put(gm, number):
    gm.window.driver.run(Step(verb="put", hex=gm.hex(number)))
    gm.settle()


def test_the_projector_follows_a_party_only_when_told(start):
    gm = start(ask=False)
    projector = gm.window.projector
    gm.menu("players")
    gm.focus()
    assert gm.dock.parties.isHidden()
    before = gm.projected()

    form = gm.form("split_party")
    gm.type("the party", form.name)
    gm.confirm(form)
    assert "already a party" in form.complaint.text()
    gm.type("<b>Scouts", form.name)
    form.who.item(2).setCheckState(Qt.CheckState.Unchecked)
    assert form.share.get() == 25
    gm.confirm(form)
    assert [at.name for at in gm.campaign.play.party.characters] == ["Wizard"]
    put(gm, "0602")
    assert [at.text(1) for at in listed(gm).values()] == ["0105", "0602"]
    assert (gm.projected(), projector.party_name) == (before, "The party")
    play(gm, "The party")
    assert "0602" not in gm.result()
    play(gm, "<b>Scouts")
    assert "0602" in gm.result()
    assert gm.projected() == before

    recap = gm.form("recap")
    known = recap.recap.summary
    gm.choose(recap.party, "<b>Scouts")
    assert (recap.recap.summary != known, gm.campaign.audience) == (True, 1)
    recap.reject()
    gm.focus()

    gm.click("Show them this one")
    assert (gm.projected() != before, projector.curtained) == (True, False)
    gm.press("Ctrl+Z")
    assert (projector.curtained, projector.party_name) == (True, "The party")
    gm.menu("curtain")
    assert gm.projected() == before

    form = choose(gm, "Parties", "Join")
    assert "brings The party from 0105 to 0602" in form.outcome.text()
    gm.confirm(form)
    assert (gm.dock.parties.isHidden(), projector.curtained) == (True, False)
    assert len(gm.campaign.play.party.characters) == 4
    gm.press("Ctrl+Z")
    gm.menu("curtain")
    play(gm, "The party")
    form = choose(gm, "Parties", "Delete")
    assert "3 characters" in form.outcome.text()
    gm.confirm(form)
    assert (list(gm.campaign.parties), projector.curtained) == ([2], True)


@pytest.mark.parametrize(("chosen", "left"), [(None, "The party"), ("Scouts", "Scouts")])
def test_scouts_who_rejoin_go_on_as_the_party_unless_the_gm_says_so(start, chosen, left):
    gm = start(ask=False)
    gm.confirm(gm.form("split_party"))
    before, form = fingerprint(gm.campaign), choose(gm, "Parties", "Join")
    if chosen:
        gm.choose(form.going_on, chosen)
    gm.confirm(form)
    assert list(gm.campaign.names_of_parties.values()) == [left]
    assert len(gm.campaign.play.party.characters) == 4
    gm.press("Ctrl+Z")
    gm.campaign.focus(party_id=2)
    assert fingerprint(gm.campaign) == before


def test_a_false_map_is_prepared_handed_over_recovered_and_undone(vale, tmp_path):
    gm, campaign = vale, vale.campaign
    untouched, kept = fingerprint(campaign), Kept(campaign, tmp_path / "work")
    gm.window.toolbox.selection.choose(rectangle(gm.world.grid, gm.hex("0101"), gm.hex("0605")))
    gm.menu("prepared_maps")
    panel = gm.window.key.widget(1)
    gm.click("New", panel)
    gm.type("Old chart")
    assert {gm.world.sites[key].visibility for key in panel.open_map.prepared.sites} == {"ordinary"}
    depth = len(campaign.history.done)
    gm.click_hex("0601", modifier=SHIFT)
    gm.click("False terrain", panel)
    assert "wrongly shows" in gm.window.status.hint.text()
    gm.choose(gm.window.map.tool.terrain, "Desert")
    gm.drag("0501", "0502")
    gm.click("False site", panel)
    gm.type("Gold")
    assert gm.window.map.tool.name.get() == "Gold"
    gm.click_hex("0501")
    gm.click("Sites", panel)
    moved = next(site for site in gm.world.sites.values() if site.kind == "hut")
    gm.drag(gm.number(moved.hex), "0502")
    assert len(campaign.history.done) == depth + 4
    assert panel.summary.text().startswith("29 hexes (2 false)")
    assert fingerprint(campaign)["world.json"] == untouched["world.json"]
    gm.click("Close", panel)
    assert gm.window.map.tool is gm.window.toolbox.select

    form = gm.form("new_party")
    form.maps.item(0).setCheckState(Qt.CheckState.Checked)
    gm.confirm(form)
    assert not gm.window.projector.view.map.world.terrains
    choose(gm, "Parties", "Play The party")
    choose(gm, "Hand over a map", "Old chart")
    assert campaign.play.knowledge.matches(campaign.parties[2].knowledge)
    shown = gm.window.projector.view.map.world
    assert shown.terrain_at(gm.hex("0501")).name == "Sketched desert"
    assert "Gold" in [site.name for site in shown.sites.at(gm.hex("0501")).values()]
    assert moved.kind in [site.kind for site in shown.sites.at(gm.hex("0502")).values()]
    kept.write()
    kept.check()
    while campaign.history.done:
        campaign.undo()
    assert fingerprint(campaign) == untouched
