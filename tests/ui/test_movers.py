"""Movers in the real window."""

from PySide6.QtWidgets import QApplication, QMenu

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.movers import add_mover, movers_in_focus, new_mover
from hexdesk.export.catalogue import scene_of
from hexdesk.export.job import Version
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.rules.movers.places import centre_on
from hexdesk.ui.time.event_form import EventForm
from hexdesk.world.things import Site
from tests.support import N, add, even_world, fingerprint, hexy, refine
from tests.ui.test_game_night import right_click


def test_placing_routing_editing_and_looking_ahead(launch):
    world = even_world(size=12)
    village = add(world.sites, Site(hex=world.grid.parse("0808"), name="Millbrook", kind="village"))
    gm = launch(Campaign(world))
    campaign, tool, empty = gm.campaign, gm.window.toolbox.mover, fingerprint(gm.campaign)
    gm.press("Shift+V")
    for number in ("0202", "0802", "0808"):
        gm.click_hex(number)
    gm.press("Escape")
    assert len(campaign.history.done) == 3 and len(campaign.movers[1].legs) == 1
    assert "Reaches 0808 on day 2, and stops." in tool.panel.status.text()

    gm.click("Edit…", tool.panel)
    gm.focus(form := QApplication.activeModalWidget())
    gm.type("<b>Red</b>", form.fields["name"])
    gm.type("3", form.speed)
    gm.click("Change a site", form)
    gm.focus(arrival := QApplication.activeModalWidget())
    gm.choose(arrival.effect.site, "Millbrook")
    gm.type("Ashes", arrival.effect.changes["name"])
    gm.confirm(arrival)
    gm.focus(form)
    gm.confirm(form)
    mover = campaign.movers[1]
    assert (mover.name, mover.legs[0].speed) == ("<b>Red</b>", 3)
    assert mover.arrivals[0].effect.site == village

    gm.focus(event := EventForm(gm.window, gm.window.session, 3))
    gm.type("It wakes", event.text)
    gm.choose(event.order, "Sets out")
    gm.confirm(event)
    assert tool.panel.status.text() == "Waiting at 0202 until day 3."

    before, picture = fingerprint(campaign), gm.window.map.grab().toImage()
    gm.menu("movers_ahead")
    gm.click_hex("0505")
    assert tool.marks.spots(tool.marks.moment).keys() == {1} and tool.marks.days_ahead == 7
    assert fingerprint(campaign) == before and gm.window.map.grab().toImage() != picture
    tool.panel.which.put(1)
    tool.panel.which.edited.emit()
    assert tool.panel.status.text() == "Resting at 0808."
    gm.window.map.setFocus()
    gm.press("V")
    assert tool.marks.days_ahead == 0
    while campaign.undo():
        pass
    assert fingerprint(campaign) == empty


def test_at_the_table(launch):
    gm = launch(hexy(even_world(size=20)).campaign)
    campaign, tool = gm.campaign, gm.window.toolbox.mover
    gm.window.players.show()
    gm.focus()
    gm.menu("movers")
    for number in ("1613", "1313", "1310", "1613"):
        gm.click_hex(number)
    gm.click("Done", tool.panel)
    assert campaign.movers[1].legs[0].then == "patrol" and gm.shown_sites() == []
    gm.click("Show", tool.panel)
    assert gm.shown_sites() == [""]
    picture = gm.projected()
    gm.drag("1613", "1010", "0303")
    assert gm.shown_sites() == ["Flying dragon (last seen)"] and gm.projected() != picture
    picture = gm.projected()
    gm.drag("0303", "0305")
    gm.click("Halt", tool.panel)
    assert tool.panel.status.text() == "Waiting at 0305."
    gm.click("Delete this mover", tool.panel)
    assert not campaign.movers and gm.projected() == picture
    gm.menu("clear_last_seen")
    assert gm.shown_sites() == []
    gm.press("V")
    assert tool.panel.isHidden()


def test_a_mover_is_on_the_hex_page_under_a_right_click_and_in_the_gms_picture(launch):
    trip = hexy(even_world(size=20))
    campaign, place = trip.campaign, trip.world.grid.parse("1010")
    gm = launch(campaign)
    menus, versions = gm.window.menus.actions, list(Version)
    assert not menus["movers_ahead"].isVisible()
    before = [scene_of(campaign, version).movers for version in versions]
    dragon = new_mover(campaign, "dragon", place).but(name="Old Smoke", notes="Wants gold")
    campaign.edit("mover", add_mover(campaign, dragon))
    assert menus["movers_ahead"].isVisible()
    after = [[at.name for at in scene_of(campaign, version).movers] for version in versions]
    assert (before, after) == ([(), (), ()], [["Old Smoke"], [], []])
    assert "Old Smoke" in {
        at.name for at in SceneReader(scene_of(campaign, Version.GM)).sites.sites
    }

    gm.click_hex("1010")
    assert "Old Smoke Resting at 1010." in gm.hex_page() and "Wants gold" in gm.hex_page()
    gm.follow(gm.dock.hex_panel.prose, "Show to players")
    assert list(campaign.knowledge.movers) == [1]
    right_click(gm, "1010", "Old Smoke")
    own = gm.window.map_menu.menu.findChild(QMenu)
    assert [at.text().strip() for at in own.actions()][-2:] == ["They meet it", "Edit…"]


def test_a_movers_name_keeps_off_a_sites(launch):
    world = even_world(size=12)
    place = world.grid.parse("0606")
    gm = launch(Campaign(world))
    side_for, spot = gm.window.toolbox.mover.marks.side_for, world.grid.centre(*place)
    gm.window.map.grab()
    assert side_for("Old Smoke", spot) == -1j
    gm.window.session.add_site(Site(hex=place.step(N), name="Millbrook", kind="town"))
    gm.window.map.grab()
    assert side_for("Old Smoke", spot) == 1j


def test_a_mover_placed_on_a_detail_map_travels_by_the_large_hexes(launch):
    campaign = Campaign(even_world(size=12))
    start, goal = map(campaign.world.grid.parse, ("0505", "0506"))
    detail = refine(campaign, start, goal, scale=3)
    gm = launch(campaign)
    campaign.focus(detail.id)
    gm.press("Shift+V")
    for place in (start, goal):
        gm.click_hex(gm.number(centre_on(campaign.maps, detail.id, place).step(N)))
    assert (campaign.movers[1].map, campaign.movers[1].legs[0].hexes) == (1, (start, goal))
    assert movers_in_focus(campaign) == {1: centre_on(campaign.maps, detail.id, start)}
