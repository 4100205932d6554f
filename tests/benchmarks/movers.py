"""Play with 200 movers after 1,000 days."""

import statistics

from hexdesk.campaign.movers import add_mover, new_mover
from hexdesk.grid.hexes import DIRECTIONS, Hex
from hexdesk.rules.journal import Step
from hexdesk.rules.movers.orders import run_between, with_ending, with_route
from hexdesk.rules.stay import LODGED, stay_step
from hexdesk.world.things import Visibility
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY


def crowd(rng, campaign, count=200, reach=10):
    """Those that can come to the party's hex are secret, so that a stay runs its length."""
    here, grid = campaign.play.journey.hex, campaign.world.grid

    def near(place, reach):
        other = place.plus(Hex(rng.randint(-reach, reach), rng.randint(-reach, reach)))
        return other if grid.contains(other) else near(place, reach)

    for number in range(count):
        start = near(here, reach)
        mover = new_mover(campaign, rng.choice(("dragon", "army", "beast", "storm")), start)
        moment, mover = mover.legs[0].begins, mover.but(name=f"Mover {number}")
        mover = with_route(
            campaign, mover, moment, run_between(campaign, mover, start, near(start, 10))
        )
        mover = with_ending(campaign, mover, moment, rng.choice(("patrol", "wander")), 5)
        leg = mover.legs[0]
        if here in leg.hexes or here.distance(leg.hexes[-1]) <= leg.radius:
            mover = mover.but(visibility=Visibility.SECRET)
        yield from add_mover(campaign, mover)


def among_movers(reach, gm):
    gm.look(PLAY, CLOSE)
    campaign, today, run = gm.campaign, gm.journey.day, gm.window.driver.run
    campaign.edit("movers", crowd(gm.rng, campaign, reach=reach))
    run(stay_step(1000, LODGED))
    gm.rest()

    def then_drawn(action, *arguments):
        return gm.timed(lambda: (action(*arguments), gm.settle()))

    figures = {"year": then_drawn(run, stay_step(365, LODGED))}
    require(gm.journey.day == today + 1365, "the days did not pass")
    gm.rest()
    steps, here = [], gm.journey.hex
    for direction in DIRECTIONS * 2:
        steps.append(then_drawn(run, Step(verb="put", hex=here.step(direction))))
        gm.rest()
    figures["step"] = statistics.median(steps)
    figures["ahead"] = then_drawn(gm.window.toolbox.mover.marks.look_ahead, 1)
    gm.window.toolbox.mover.marks.clear()
    gm.take_back()
    return figures
