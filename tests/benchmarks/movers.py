"""Play with 200 movers near the party, after 1,000 days."""

from hexdesk.campaign.movers import add_mover, new_mover
from hexdesk.grid.hexes import Hex
from hexdesk.rules.journal import Step
from hexdesk.rules.movers.orders import run_between, with_ending, with_route
from hexdesk.rules.stay import LODGED, stay_step
from hexdesk.world.things import Visibility
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY


def crowd(rng, campaign, count=200):
    """Those that can come to the party's hex are secret, so that a stay runs its length."""
    here = campaign.play.journey.hex

    def nearby():
        return here.plus(Hex(rng.randint(-10, 10), rng.randint(-10, 10)))

    for number in range(count):
        start = nearby()
        mover = new_mover(campaign, rng.choice(("dragon", "army", "beast", "storm")), start)
        moment, mover = mover.legs[0].begins, mover.but(name=f"Mover {number}")
        mover = with_route(campaign, mover, moment, run_between(campaign, mover, start, nearby()))
        mover = with_ending(campaign, mover, moment, rng.choice(("patrol", "wander")), 5)
        leg = mover.legs[0]
        if here in leg.hexes or here.distance(leg.hexes[-1]) <= leg.radius:
            mover = mover.but(visibility=Visibility.SECRET)
        yield from add_mover(campaign, mover)


def among_movers(gm):
    gm.look(PLAY, CLOSE)
    campaign, today, run = gm.campaign, gm.journey.day, gm.window.driver.run
    campaign.edit("movers", crowd(gm.rng, campaign))
    run(stay_step(1000, LODGED))
    gm.rest()

    def then_drawn(action, *arguments):
        return gm.timed(lambda: (action(*arguments), gm.settle()))

    figures = {"year": then_drawn(run, stay_step(365, LODGED))}
    require(gm.journey.day == today + 1365, "the days did not pass")
    gm.rest()
    beside = Step(verb="put", hex=gm.journey.hex.step(1))
    figures["step"] = then_drawn(run, beside)
    figures["ahead"] = then_drawn(gm.window.toolbox.mover.marks.look_ahead, 1)
    gm.window.toolbox.mover.marks.clear()
    gm.take_back()
    return figures
