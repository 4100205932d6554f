"""A season of a weekly campaign, played in the real window."""

from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.reading import load_campaign
from hexdesk.world.shapes import rectangle
from hexdesk.world.things import Site
from tests.plans import HALL, noise, png
from tests.support import add, even_world, fingerprint, paint
from tests.ui.test_other_maps import next_form
from tests.ui.test_parties import choose, play
from tests.ui.test_plans import click, drag


def lakeland():
    world = even_world(size=12)
    at = world.grid.parse
    for number in ("0807", "0808"):
        paint(world, at(number), "lake")
    for number, name, kind in (
        ("0303", "Millbrook", "village"),
        ("0806", "Quay", "town"),
        ("0809", "The Barrow", "dungeon"),
    ):
        add(world.sites, Site(hex=at(number), name=name, kind=kind))
    return Campaign(world)


def go(gm, keys):
    gm.window.map.setFocus()
    gm.press(*keys)
    return gm.number(gm.journey.hex)


def place_party(gm, number, game):
    gm.click_hex(number)
    gm.click(game)
    gm.click("Place the party")


def theirs(gm):
    return gm.window.projector.view.map.world


def send_a_dragon(gm):
    panel = gm.window.toolbox.mover.panel
    gm.menu("movers")
    gm.click_hex("0312")
    gm.click_hex("0303")
    gm.click("Done", panel)
    gm.click("Edit…", panel)
    form = next_form(gm)
    gm.type("1", form.speed)
    gm.choose(form.then, "Leaves")
    gm.click("Change a site", form)
    arrival = next_form(gm)
    gm.choose(arrival.effect.site, "Millbrook")
    gm.type("Ashes", arrival.effect.changes["name"])
    gm.confirm(arrival)
    gm.focus(form)
    gm.confirm(form)
    gm.window.map.setFocus()
    gm.press("V")


def sell_a_false_map(gm):
    gm.press("Ctrl+1")
    gm.window.toolbox.selection.choose(rectangle(gm.world.grid, gm.hex("0704"), gm.hex("0909")))
    gm.menu("prepared_maps")
    panel = gm.window.key.widget(1)
    gm.click("New", panel)
    gm.type("Pedlar's chart")
    gm.click("False terrain", panel)
    gm.choose(gm.window.map.tool.terrain, "Desert")
    gm.click_hex("0705")
    gm.click("False site", panel)
    gm.type("Gold", gm.window.map.tool.name)
    gm.click_hex("0705")
    gm.click("Close", panel)
    gm.press("Ctrl+2")
    choose(gm, "Hand over a map", "Pedlar's chart")


def travel_by(gm, way):
    form = gm.form("party")
    gm.choose(form.way, way)
    gm.confirm(form)


def test_a_season(launch, tmp_path):
    gm = launch(lakeland())
    campaign, untouched = gm.campaign, fingerprint(gm.campaign)
    gm.press("Ctrl+2")
    place_party(gm, "0303", "Brighter Worlds")
    gm.menu("players")
    gm.focus()
    assert (go(gm, "DD"), gm.shown_sites()) == ("0504", ["Millbrook"])

    # Scouts go ahead and come back, and a second group plays on another night.
    before = gm.projected()
    form = gm.form("split_party")
    gm.type("Scouts", form.name)
    gm.confirm(form)
    assert go(gm, "WS") == "0504"
    form = gm.form("new_party")
    gm.type("Fridays", form.name)
    gm.confirm(form)
    place_party(gm, "1102", "Hexy")
    assert gm.projected() == before
    play(gm, "The party")
    form = choose(gm, "Parties", "Join")
    gm.choose(form.other, "Scouts")
    gm.confirm(form)
    assert list(campaign.names_of_parties.values()) == ["The party", "Fridays"]
    assert (campaign.now.moment, len(campaign.play.party.characters)) == (24, 4)
    assert theirs(gm).terrain_at(gm.hex("0503")).name == "Plains"

    # They buy a map, and find that it lies.
    sell_a_false_map(gm)
    assert theirs(gm).terrain_at(gm.hex("0705")).name == "Sketched desert"
    assert "Gold" in gm.shown_sites()
    assert go(gm, "DD") == "0705"
    assert theirs(gm).terrain_at(gm.hex("0705")).name == "Plains"
    assert "Gold" not in gm.shown_sites()

    # They winter in town, while a dragon burns the village that they set out from.
    assert go(gm, "DS") == "0806"
    send_a_dragon(gm)
    entries, stay = len(campaign.journal), gm.form("stay")
    assert stay.lodged.isChecked()
    gm.type("280", stay.days)
    gm.confirm(stay)
    assert (campaign.now.season, len(campaign.journal)) == ("winter", entries + 1)
    assert gm.world.sites[1].name == "Ashes"
    assert "Millbrook" in gm.shown_sites() and "Ashes" not in gm.shown_sites()
    assert campaign.parties[3].journey.day == 2

    # They cross the lake, and leave their boat on the far shore.
    assert go(gm, "S") == "0806"
    travel_by(gm, "River boat")
    assert go(gm, "SSS") == "0808"
    gm.follow(gm.dock.result, "Land and go on foot")
    assert (gm.number(gm.journey.hex), campaign.play.party.way) == ("0809", "foot")
    assert [site.way for site in theirs(gm).sites.values() if "boat" in site.kind] == [""]

    # The barrow's hex gets a detail map, and the barrow a plan.
    land = gm.world
    gm.press("Ctrl+1", "M")
    gm.drag("0809", "0809")
    gm.confirm(gm.form("detail_map"))
    detail = gm.world
    gm.window.session.select_site(3)
    (picture := tmp_path / "barrow.png").write_bytes(png(noise(1)))
    gm.expect(picture)
    gm.click("Add a plan")
    gm.focus()
    plan = gm.world
    gm.window.map.setFocus()
    gm.press("M")
    drag(gm, HALL[:2], HALL[2:])
    gm.press("Alt+Up", "Alt+Up", "Ctrl+2")
    assert gm.world is land
    gm.click("Enter…", gm.dock.moves)
    menu = QApplication.activePopupWidget()
    next(at for at in menu.actions() if campaign.map_name(detail.id) in at.text()).trigger()
    menu.close()
    gm.focus()
    assert (gm.world, gm.journey.map) == (detail, detail.id)
    gm.click("Enter", gm.dock.moves)
    assert (gm.world, gm.journey.map) == (plan, plan.id)
    dark = gm.projected()
    gm.window.map.setFocus()
    gm.press("K")
    click(gm, (220, 80))
    assert gm.projected() != dark

    gm.expect(file := tmp_path / "season.hexdesk")
    gm.menu("save")
    gm.focus()
    assert fingerprint(load_campaign(file)) == fingerprint(campaign)
    last = gm.window.projector.view.caption, fingerprint(campaign)
    while gm.window.menus.actions["undo"].isEnabled():
        gm.menu("undo")
    assert fingerprint(campaign) == untouched

    gm.expect("Discard")
    gm.window.documents.open(file)
    gm.settle()
    assert (gm.window.projector.view.caption, fingerprint(gm.campaign)) == last
