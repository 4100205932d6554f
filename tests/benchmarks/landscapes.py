"""The view from the party's hex, from high enough to see to the horizon."""

from hexdesk.rules.common import ruling
from hexdesk.rules.status import Setting
from hexdesk.ui.view_from_here.showing import LandscapeShow
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY


def view_from_here(gm):
    gm.look(PLAY, CLOSE)
    gm.window.driver.run(ruling([(Setting("Climb", "journey.climb", 0), 600)]))
    key, figures = gm.window.menus.actions["landscape"].trigger, {}

    figures["key"] = gm.timed(key)
    show = gm.window.projector.findChild(LandscapeShow)
    gm.until(lambda: show.finished, gm.settle)
    require(len(show.vista.hexes) > 100, "they see too little")
    figures["turn"] = gm.timed(lambda: (show.drag(3), gm.settle()))
    key()
    figures["shown"] = gm.until(lambda: show.panorama, key)
    key()
    gm.take_back()
    return figures
