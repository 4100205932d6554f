from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.world.things import Site
from hexdesk.world.world import World
from tests.stocking.test_window import choose


def test_stock_the_map_then_reroll_a_site_in_the_inspector(launch, qtbot):
    campaign = Campaign(world := World.new(Grid(columns=12, rows=9), "hills"))
    campaign.edit("site", [world.sites.put(1, Site(hex=world.grid.hex(2, 2), name="Mine"))])
    gm = launch(campaign)
    dialog = gm.form("stock")
    qtbot.waitUntil(lambda: not dialog.busy)
    gm.confirm(dialog)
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
