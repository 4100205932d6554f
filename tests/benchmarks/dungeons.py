"""A plan of 48 megapixels with 200 rooms and pins, and the party in it."""

from itertools import product

import numpy as np

from hexdesk.campaign.plans import open_part, open_room
from hexdesk.render.backdrop.pyramid import decoding
from hexdesk.rules.journal import Step
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import plan_box
from hexdesk.world.things import Site
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY
from tests.plans import add_pin, add_room, at, attach, noise, rectangle


def in_a_plan(gm):
    gm.look(PLAY, CLOSE)
    campaign, outside, figures = gm.campaign, gm.campaign.map_id, {}
    site = campaign.world.sites.next_id()
    campaign.edit("site", [campaign.world.sites.put(site, Site(hex=gm.journey.hex))])
    plan = attach(campaign, site, np.tile(noise(1, 400, 300), (20, 20)))
    for x, y in product(range(0, 8000, 400), range(0, 6000, 600)):
        add_room(campaign, rectangle(x + 10, y + 10, x + 410, y + 500))
        add_pin(campaign, x + 200, y + 200, name="Room")
    decoding(plan.pictures[plan.settings.backdrop.picture]).result()
    campaign.focus(outside)

    def then_drawn(action, *arguments):
        return gm.timed(lambda: (action(*arguments), gm.settle(), gm.window.projector.picture()))

    figures["enter"] = then_drawn(gm.window.driver.run, Step(verb="enter", numbers=(plan.id,)))
    require(gm.journey.map == plan.id, "the party did not go in")
    rooms = [then_drawn(campaign.edit, "open", open_room(campaign, key)) for key in range(1, 41)]
    figures["room"] = max(rooms[1:])
    stroke = Outline.along([at(x, 3000 + x % 700) for x in range(0, 8000, 90)], 10)
    figures["brush"] = then_drawn(campaign.edit, "brush", open_part(campaign, stroke))
    whole = Outline.of_box(plan_box(plan))
    figures["all"] = then_drawn(campaign.edit, "all", open_part(campaign, whole))
    gm.take_back()
    return figures
