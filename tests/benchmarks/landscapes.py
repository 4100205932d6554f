"""The view from the party's hex, from high enough to see to the horizon."""

from statistics import median

from hexdesk.campaign.fog import reveal_hexes
from hexdesk.render.landscape.frame import view_picture
from hexdesk.rules.view import View
from hexdesk.ui.view_from_here.showing import LandscapeShow
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY


def view_from_here(gm):
    gm.look(PLAY, CLOSE)
    campaign = gm.campaign
    aloft = gm.journey.but(climb=600, phase="day", weather=(6, 4), time=4)
    campaign.edit("climb", [campaign.play.set_journey(aloft)])
    in_sight = campaign.world.grid.indices_inside(*View.of_party(campaign.now).hexes)
    campaign.edit("look", reveal_hexes(campaign, in_sight))
    gm.rest()
    key, figures = gm.window.menus.actions["landscape"].trigger, {}

    figures["key"] = gm.timed(key)
    show = gm.window.projector.findChild(LandscapeShow)
    gm.until(lambda: show.finished, gm.settle)
    require(len(show.vista.hexes) > 100, "they see too little")
    figures["turn"] = median(gm.timed(lambda: (show.drag(3), gm.settle())) for _ in range(30))
    figures["paint"] = gm.timed(view_picture, show.vista, show.facing // 45 * 45, 1920, 1080)
    key()
    gm.rest()
    figures["shown"] = gm.until(lambda: show.panorama, key)
    key()
    gm.take_back()
    return figures
