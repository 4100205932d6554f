"""Ten parties, which all have a prepared map of 10,000 hexes."""

from hexdesk.campaign.parties import show_party_in_play
from hexdesk.grid.hexes import Hex
from hexdesk.rules.journal import Step
from hexdesk.rules.regrouping import split_step
from hexdesk.world.shapes import rectangle
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY


def regrouping(gm):
    campaign, run, here, figures = gm.campaign, gm.window.driver.run, gm.journey.hex, {}

    def measure(name, action, *arguments):
        gm.rest()
        figures[name] = gm.timed(lambda: (action(*arguments), gm.settle()))

    gm.look("Ctrl+1", CLOSE)
    corners = here.plus(Hex(-50, -25)), here.plus(Hex(49, 25))
    gm.window.toolbox.selection.choose(rectangle(gm.world.grid, *corners))
    gm.menu("prepared_maps")
    panel = gm.window.key.widget(1)
    measure("prepare", panel.add)
    gm.look(PLAY, CLOSE)
    measure("hand over", panel.give.click)
    panel.dismissed.emit()
    for number in range(9):
        measure("split", run, split_step(campaign, f"Party {number}", [], 10))
    require(len(campaign.parties) == 10, "the parties did not split")
    for direction in (1, 2):  # the first also fills caches
        measure("step", run, Step(verb="put", hex=here.step(direction)))
    measure("choose", campaign.focus, None, 2)
    measure("show", show_party_in_play, campaign)
    for verb in ("share", "join"):
        measure(verb, run, Step(verb=verb, party=1))
    gm.take_back()
    gm.window.projector.set_curtain(False)
    return figures
