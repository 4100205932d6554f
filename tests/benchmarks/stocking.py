"""Stocking a painted map of 100 x 100, and rerolling one of its sites."""

from hexdesk.campaign.maps import add_map
from hexdesk.campaign.stocking.reroll import reroll_in
from hexdesk.grid.grid import Grid
from hexdesk.ui.stocking.dialog import StockDialog
from hexdesk.world.maps import MapEntry
from hexdesk.world.world import World
from tests.benchmarks.plan import require


def stocking(gm):
    campaign, figures, forms = gm.campaign, {}, []
    world = World.new(Grid(columns=100, rows=100), "forest")
    campaign.edit("add map", add_map(campaign, world, MapEntry(name="To stock")))
    campaign.focus(world.id)
    gm.rest()

    def preview():
        forms.append(StockDialog(gm.window, campaign, None))
        while forms[0].busy:
            gm.settle()

    figures["preview"] = gm.timed(preview)
    figures["accept"] = gm.timed(lambda: (forms[0].accept(), gm.settle()))
    require(len(world.sites) > 500, "the map was not stocked")
    gm.rest()
    figures["reroll"] = gm.timed(
        lambda: (reroll_in(campaign, max(world.sites), "", 1), gm.settle())
    )
    gm.take_back()
    return figures
