import pytest
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.ui.maps.adding import MapAdder
from hexdesk.ui.stocking.dialog import StockDialog
from hexdesk.ui.theme import LIGHT, apply_theme
from hexdesk.world.things import Site
from hexdesk.world.world import World

GRID = Grid(columns=16, rows=12)


@pytest.fixture
def window(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    apply_theme(widget, LIGHT)
    return widget


def choose(button, title):
    button.menu().aboutToShow.emit()
    next(at for at in button.menu().actions() if at.text() == title).trigger()


def test_ok_adds_the_preview_with_its_rerolls_and_edited_tables(qtbot, window):
    campaign = Campaign(World.new(GRID, "hills"))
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


def test_a_generated_map_brings_its_people_into_an_open_campaign(window):
    campaign = Campaign(World.new(GRID, "hills"))
    campaign.edit("site", [campaign.world.sites.put(1, Site(hex=GRID.hex(2, 2)))])
    MapAdder(window, campaign, "Abroad", print).generated()
    QApplication.activeModalWidget().accept()
    wiki = campaign.wiki
    assert campaign.map_id == 2 and campaign.stocked.keys() == campaign.world.sites.keys()
    assert not any(map(wiki.dead_links, wiki.pages()))
    for key, site in campaign.world.sites.items():
        assert any(wiki.title(at) in site.notes for at in wiki.residents(wiki.site_page(2, key)))
