from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.ui.maps.adding import MapAdder
from hexdesk.ui.stocking.dialog import StockDialog
from hexdesk.world.things import Site
from hexdesk.world.world import World

GRID = Grid(columns=16, rows=12)


def choose(button, title):
    button.menu().aboutToShow.emit()
    next(at for at in button.menu().actions() if at.text() == title).trigger()


def test_ok_adds_the_preview_with_its_rerolls_and_edited_tables(qtbot, launch):
    window = launch(campaign := Campaign(World.new(GRID, "hills"))).window
    dialog = StockDialog(window, campaign, None)
    dialog.tables.click()
    tables = QApplication.activeModalWidget()
    titles = [tables.editor.list.item(at).text() for at in range(tables.editor.list.count())]
    tables.editor.list.setCurrentRow(titles.index("Stock manners"))
    tables.editor.rows.setPlainText("Hums.")
    tables.accept()
    qtbot.waitUntil(lambda: not dialog.busy)
    assert list(campaign.tables) == ["stock manners"] and not campaign.world.sites

    before = dialog.list.currentItem().text()
    choose(dialog.reroll, "The whole site")
    shown = [dialog.list.item(at).text() for at in range(dialog.list.count())]
    assert shown[0] != before and shown[0][6:] in dialog.page.toPlainText()
    dialog.accept()
    sites, wiki = campaign.world.sites.values(), campaign.wiki
    assert sorted(f"{GRID.number(site.hex)}  {site.name}" for site in sites) == shown
    assert not any(map(wiki.dead_links, wiki.pages()))
    assert all("Hums." in at.notes for at in campaign.articles.values() if at.kind == "person")
    campaign.undo()
    assert not (campaign.world.sites or campaign.articles or campaign.world.regions)


def test_a_generated_map_brings_its_people_into_an_open_campaign(launch):
    window = launch(campaign := Campaign(World.new(GRID, "hills"))).window
    campaign.edit("site", [campaign.world.sites.put(1, Site(hex=GRID.hex(2, 2)))])
    MapAdder(window, campaign, "Abroad", print).generated()
    QApplication.activeModalWidget().accept()
    wiki = campaign.wiki
    assert campaign.map_id == 2 and campaign.stocked.keys() == campaign.world.sites.keys()
    assert not any(map(wiki.dead_links, wiki.pages()))
    for key, site in campaign.world.sites.items():
        assert any(wiki.title(at) in site.notes for at in wiki.residents(wiki.site_page(2, key)))


def test_stock_the_map_then_reroll_a_site_in_the_inspector(launch, qtbot):
    campaign = Campaign(world := World.new(Grid(columns=12, rows=9), "hills"))
    campaign.edit("site", [world.sites.put(1, Site(hex=world.grid.hex(2, 2), name="Mine"))])
    gm = launch(campaign)
    gm.click("Stock with sites and people", gm.window.side_panel)
    dialog = QApplication.activeModalWidget()
    qtbot.waitUntil(lambda: not dialog.busy)
    gm.confirm(dialog)
    assert gm.window.banner.message.text().startswith(f"Added {len(world.sites) - 1} site")
    site, form = world.sites[2], gm.window.inspector.site_form
    gm.window.session.select_site(2)
    gm.settle()
    assert not form.reroll.isHidden()
    choose(form.reroll, "Name")
    gm.settle()
    assert form.name.get() == world.sites[2].name != site.name
    gm.window.session.select_site(1)
    gm.settle()
    assert form.reroll.isHidden()
